//! The modder's commands, run as a user would, and every example in the modding guides.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_salient");
const GUIDE: &str = include_str!("../docs/modding/mods.md");

/// An empty working folder, with the player's home in it.
struct Workdir(tempfile::TempDir);

struct RunOutput {
    status: i32,
    out: String,
    err: String,
}

impl Workdir {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, line: &str) -> RunOutput {
        let mut command = std::process::Command::new(PROGRAM);
        let output = command.args(line.split(' ')).current_dir(&self.0).env("SALIENT_HOME", "home").output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        RunOutput { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    fn json(&self, line: &str, status: i32) -> Value {
        let ran = self.run(&format!("{line} --json"));
        assert_eq!(ran.status, status, "{line}: {}{}", ran.out, ran.err);
        serde_json::from_str(&ran.out).unwrap()
    }

    #[track_caller]
    fn assert_check_passes(&self, targets: &str) {
        assert_eq!(
            self.json(&format!("check {targets}"), 0),
            serde_json::json!({ "errors": [], "warnings": [], "left_out": 0 })
        );
    }

    /// Starts a game in a terminal, and waits for it to take over the screen.
    fn play(&self, line: &str) {
        let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(PROGRAM);
        command.args(line.split(' '));
        command.cwd(self.0.path());
        command.env("SALIENT_HOME", "home");
        command.env("TERM", "xterm-256color");
        let mut game = terminal.slave.spawn_command(command).unwrap();
        drop(terminal.slave);
        let mut output = terminal.master.try_clone_reader().unwrap();
        let (sender, chunks) = mpsc::channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while output.read(&mut buffer).is_ok_and(|n| n > 0 && sender.send(buffer[..n].to_vec()).is_ok()) {}
        });
        let mut parser = vt100::Parser::default();
        let started = std::iter::from_fn(|| chunks.recv_timeout(Duration::from_secs(60)).ok()).any(|chunk| {
            parser.process(&chunk);
            parser.screen().alternate_screen() && !parser.screen().contents().trim().is_empty()
        });
        game.kill().and_then(|()| game.wait()).ok();
        assert!(started, "{line}:\n{}", parser.screen().contents());
    }
}

/// Whether `text` matches `shown`, in which `...` stands for anything.
fn matches_shown(text: &str, shown: &str) -> bool {
    if !shown.contains("...") {
        return text.trim() == shown.trim();
    }
    shown.split("...").map(str::trim).try_fold(text, |rest, part| Some(rest.split_once(part)?.1)).is_some()
}

#[test]
fn every_example_in_the_guide_works() {
    follow(GUIDE).assert_check_passes("ardennes stock");
}

#[test]
fn every_example_of_events_sharing_and_other_wars_works() {
    follow(include_str!("../docs/modding/events.md")).assert_check_passes("meuse.toml");
    follow(include_str!("../docs/modding/any-war.md")).assert_check_passes("waterloo");
    follow(include_str!("../docs/modding/sharing.md")).assert_check_passes("winter");
}

/// Writes each file that a page shows, and runs each command. A file's first line gives its name.
fn follow(page: &str) -> Workdir {
    let workdir = Workdir::new();
    let mut commands = 0;
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("toml" | "csv", text) => {
                let name = text.lines().next().unwrap().strip_prefix("# ").unwrap();
                match name.strip_suffix(", continued") {
                    Some(name) => workdir.write(name, &format!("{}\n{text}", workdir.read(name))),
                    None => workdir.write(name, text),
                }
            }
            // These are parts of files, and commands that need Salient's source.
            ("text" | "sh", _) => {}
            ("console", session) => {
                for (line, shown) in session.split("$ salient ").skip(1).map(|step| step.split_once('\n').unwrap()) {
                    commands += 1;
                    if line.starts_with("play ") {
                        workdir.play(line);
                        continue;
                    }
                    let RunOutput { status, out, err } = workdir.run(line);
                    assert_eq!(status, i32::from(shown.contains("failed:")), "{line}: {err}");
                    assert!(shown.is_empty() || matches_shown(&format!("{err}{out}"), shown), "{line}:\n{err}{out}");
                }
            }
            (language, _) => panic!("an example in {language:?} cannot be run"),
        }
    }
    assert_eq!(commands, page.matches("\n$ ").count());
    workdir
}

#[test]
fn the_guide_gives_every_terrain_its_symbol() {
    let data: toml::Table = include_str!("../data/terrain.toml").parse().unwrap();
    for (id, terrain) in data["terrain"].as_table().unwrap() {
        assert!(GUIDE.contains(&format!("| `{}` | `{id}` |", terrain["symbol"].as_str().unwrap())), "{id}");
    }
}

#[test]
fn new_files_are_faultless_even_with_their_suggestions_taken() {
    let workdir = Workdir::new();
    assert_eq!(workdir.json("new scenario maps/river_crossing", 0)["files"][0], "maps/river_crossing.toml");
    assert!(workdir.read("maps/river_crossing.toml").contains("name = \"River crossing\""));
    workdir.json("new mod \"Süd\\", 0);
    workdir.json("new mod m", 0);
    workdir.json("new scenario m/scenarios/second.toml", 0);
    for file in
        ["m/mod.toml", "m/units.toml", "m/rules.toml", "m/scenarios/first_battle.toml", "m/scenarios/second.toml"]
    {
        let text = workdir.read(file);
        let schema = text.lines().next().unwrap().strip_prefix("#:schema ").unwrap();
        assert!(workdir.read(Path::new(file).with_file_name(schema)).contains("draft-07"));
        workdir.write(file, &text.replace("# [", "[").replace("# cost", "cost").replace("# initiative", "initiative"));
    }
    workdir.assert_check_passes("m maps/river_crossing.toml \"Süd\\");
}

#[test]
fn nothing_is_ever_overwritten() {
    let workdir = Workdir::new();
    workdir.write("m/rules.toml", "mine");
    for line in ["new mod m", "new scenario m/rules.toml", "export m"] {
        let ran = workdir.run(line);
        assert!(ran.status == 1 && ran.err.contains("m/rules.toml is there already"), "{line}: {}", ran.err);
        assert_eq!(
            (workdir.read("m/rules.toml").as_str(), fs::read_dir(workdir.0.path().join("m")).unwrap().count()),
            ("mine", 1)
        );
    }
}

#[test]
fn the_export_is_the_built_in_data() {
    let workdir = Workdir::new();
    let written = workdir.json("export .", 0);
    let files: Vec<_> = written["files"].as_array().unwrap().iter().map(|file| file.as_str().unwrap()).collect();
    assert!(files.contains(&"./scenarios/sedan.toml"));
    for file in files.into_iter().filter(|&file| file != "./mod.toml") {
        assert_eq!(
            workdir.read(file),
            fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("data").join(file)).unwrap()
        );
    }
}

#[test]
fn check_fails_on_errors_only_and_lists_them_for_scripts() {
    let workdir = Workdir::new();
    workdir.write("warns.toml", "[terrain.forest]\nsymbol = \"s\"");
    workdir.write("errs.toml", "\n[rules.fire]\ndie = 1");
    let warned = workdir.json("check warns.toml", 0);
    assert_eq!((&warned["warnings"][0]["line"], &warned["errors"][0]), (&2.into(), &Value::Null));

    let failed = workdir.json("check sedan errs.toml sedna --mod nowhere", 1);
    let expected = serde_json::json!({
        "file": "errs.toml", "line": 3, "column": 7, "message": "1 is out of range for `die`",
        "excerpt": "die = 1", "remedy": "use 2 to 100",
    });
    assert_eq!(failed["errors"][0], expected);
    assert_eq!(failed["errors"][1]["file"], "nowhere");
    assert_eq!(failed["errors"][2]["remedy"], "did you mean `sedan`?");
    assert_eq!(workdir.run("check").status, 2);
}

#[test]
fn an_installed_mod_is_found_by_name() {
    let workdir = Workdir::new();
    workdir.json("new mod home/mods/winter", 0);
    workdir.assert_check_passes("winter");
    workdir.assert_check_passes("first_battle --mod Winter");
    assert_eq!(workdir.run("check first_battle").status, 1);
}

#[test]
fn schemas_for_editors_allow_parts_of_tables_but_not_of_list_items() {
    let workdir = Workdir::new();
    for (line, has, lacks) in [("schema data", "mod", "map"), ("schema scenario", "map", "mod"), ("schema", "mod", "")]
    {
        let schema = workdir.json(line, 0);
        let keys = &schema["properties"];
        let tables = &schema["definitions"];
        assert!(keys[has].is_object() && keys["unit_types"].is_object() && keys[lacks].is_null(), "{line}");
        assert!([&schema, &tables["Rules"], &tables["UnitTypeDef"]].iter().all(|table| table["required"].is_null()));
        assert_eq!(tables["Climate"]["required"].as_array().unwrap().len(), 4);
        assert_eq!(tables["UnitTypeDef"]["additionalProperties"], false);
        let text = schema.to_string();
        assert!(!text.contains("null"), "TOML has no null");
        for target in text.split("\"$ref\":\"#").skip(1).map(|rest| rest.split('"').next().unwrap()) {
            assert!(schema.pointer(target).is_some(), "{target}");
        }
    }
}
