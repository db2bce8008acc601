//! `salient import` as a user runs it. The ignored tests need other games' data: see docs/dev/testing.md.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;
use rayon::prelude::*;
use serde_json::Value;
use tempfile::TempDir;

const LGENERAL: &str = "/usr/share/games/lgeneral";

/// Each scenario's width, height, turns, units by side, and objectives by the side that starts with them.
const SCENARIOS: [(&str, [u64; 7]); 22] = [
    ("bosnia", [65, 52, 22, 12, 11, 1, 1]),
    ("serbia_1914", [65, 52, 34, 35, 28, 3, 4]),
    ("carpathians", [56, 56, 22, 107, 146, 4, 5]),
    ("gorlice", [56, 56, 26, 103, 145, 1, 7]),
    ("ancona", [65, 52, 10, 33, 13, 1, 6]),
    ("isonzo_1915", [58, 40, 26, 61, 84, 4, 1]),
    ("pelagosa", [65, 52, 12, 27, 26, 5, 1]),
    ("serbia_1915", [65, 52, 24, 51, 37, 4, 6]),
    ("gallipolli", [62, 42, 15, 46, 47, 6, 2]),
    ("albania", [65, 52, 18, 36, 29, 1, 2]),
    ("south_tyrol", [58, 40, 16, 81, 98, 4, 2]),
    ("brusilov", [56, 56, 16, 89, 105, 7, 1]),
    ("romania", [51, 41, 24, 51, 73, 2, 6]),
    ("isonzo_1917", [58, 40, 10, 76, 99, 2, 2]),
    ("otranto_1917", [65, 52, 22, 33, 40, 1, 1]),
    ("kerensky", [56, 56, 20, 94, 110, 2, 3]),
    ("caporetto", [58, 40, 34, 110, 135, 1, 9]),
    ("otranto_1918", [65, 52, 12, 31, 29, 1, 1]),
    ("piave", [58, 40, 24, 101, 107, 2, 5]),
    ("balkans", [65, 52, 20, 59, 59, 2, 1]),
    ("verona", [58, 40, 28, 85, 64, 1, 4]),
    ("the_collapse", [58, 40, 16, 103, 120, 3, 1]),
];

const EQUIPMENT: &str =
    "7\tCyclists\t0\t3\t1\t0\t1\t5\t6\t0\t3\t1\t0\t2\t0\t4\t0\t7\t60\t1\t1\t1\t39\t46\t0\t0\t0\t1\t1\t0\t0\t0\t2\n";

/// A folder to work in, which is also the user's home.
struct Workdir(TempDir);

impl Workdir {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// What the command prints, on standard output and on standard error, having ended with this status.
    #[track_caller]
    fn run(&self, args: &[&str], status: i32) -> (String, String) {
        let mut command = cargo_bin_cmd!("salient");
        let output =
            command.current_dir(self.0.path()).env("SALIENT_HOME", self.path("home")).args(args).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{args:?}: {out}{err}");
        (out, err)
    }

    #[track_caller]
    fn json(&self, args: &[&str], status: i32) -> Value {
        serde_json::from_str(&self.run(&[args, &["--json"]].concat(), status).0).unwrap()
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

#[test]
fn an_equipment_file_becomes_a_mod_that_says_what_it_lacks() {
    let workdir = Workdir::new();
    workdir.write("small.pgeqp", EQUIPMENT);
    let (out, err) = workdir.run(&["import", "small.pgeqp", "--out", "mod", "--prefix", "Low"], 0);
    assert!(out.contains("Not carried over:\n  - pictures") && err.contains("small.pgeqp: warning: no licence"));
    assert!(workdir.read("mod/data/low_unit_types.toml").starts_with("[unit_types.low_cyclists_7]"));

    workdir.write("game/Scenario/equipment.pgeqp", EQUIPMENT);
    workdir.write("game/COPYING", "Share alike.");
    let report = workdir.json(&["import", "game", "--out", "other"], 0);
    assert!(report["unit_types"] == 1 && items(&report["warnings"]).is_empty());
    assert!(!items(&report["not_carried_over"]).is_empty());
    assert!(workdir.read("other/mod.toml").contains("licence = \"See LICENCE.txt\""));
    assert_eq!(workdir.read("other/LICENCE.txt"), "Share alike.");
}

#[test]
fn nobodys_work_is_overwritten() {
    let workdir = Workdir::new();
    workdir.write("small.pgeqp", EQUIPMENT);
    workdir.write("mine/mod.toml", "[mod]\n");
    assert!(workdir.run(&["import", "small.pgeqp", "--out", "mine", "--force"], 1).1.contains("holds other files"));
    assert_eq!((workdir.read("mine/mod.toml").as_str(), workdir.path("mine/data").exists()), ("[mod]\n", false));

    let again = ["import", "small.pgeqp", "--out", "mod"];
    workdir.run(&again, 0);
    workdir.run(&again, 0);
    workdir.write("mod/data/pgf_unit_types.toml", "# edited");
    assert!(workdir.run(&again, 1).1.contains("--force"));
    assert_eq!(workdir.read("mod/data/pgf_unit_types.toml"), "# edited");
    workdir.run(&[&again[..], &["--force"]].concat(), 0);
    assert!(workdir.read("mod/data/pgf_unit_types.toml").contains("Cyclists"));
}

#[test]
fn a_faulty_scenario_fails_the_run_but_not_the_rest() {
    let workdir = Workdir::new();
    workdir.write("game/equipment.pgeqp", EQUIPMENT);
    workdir.write("game/001.pgscn", "# Cut short\n\nName\tNothing\n");
    let report = workdir.json(&["import", "game", "--out", "mod"], 1);
    assert!(report["errors"][0]["line"] == 3 && report["unit_types"] == 1, "{report}");
    assert!(workdir.path("mod/mod.toml").exists());
}

#[test]
fn nothing_is_written_for_what_is_no_games_data() {
    let workdir = Workdir::new();
    workdir.write("letters/notes.pgeqp.txt", "Dear \x1b[2J");
    for (path, words) in
        [("letters", "neither game's data"), ("absent", "cannot read"), ("letters/notes.pgeqp.txt", ":1: error")]
    {
        let (_, err) = workdir.run(&["import", path, "--out", "mod"], 1);
        assert!(err.contains(words) && !err.contains('\x1b') && !workdir.path("mod").exists(), "{err}");
    }
}

fn lgeneral() -> (Workdir, Value) {
    assert!(Path::new(LGENERAL).is_dir(), "install Debian's lgeneral-data");
    let workdir = Workdir::new();
    let report = workdir.json(&["import", LGENERAL, "--out", "mod"], 0);
    (workdir, report)
}

#[test]
#[ignore = "needs Debian's lgeneral-data"]
fn lgeneral_scenarios_keep_their_sizes_units_and_objectives() {
    let (workdir, report) = lgeneral();
    assert!(items(&report["scenarios"]).len() == 22 && report["unit_types"] == 467, "{report}");
    assert!(report["licence"] == "CC-BY-SA-3.0" && report["authors"].as_str().unwrap().contains("Steve McGuba"));
    let warned = |words| {
        items(&report["warnings"]).iter().filter(|note| note["message"].as_str().unwrap().contains(words)).count()
    };
    assert_eq!((warned("could not enter"), warned("cannot be carried"), warned("is moved")), (17, 12, 0));

    SCENARIOS.par_iter().for_each(|(name, expected)| {
        let file = format!("mod/scenarios/{name}.toml");
        let shown = workdir.json(&["--mod", "mod", "show", &file], 0);
        let written: Value = toml::from_str(&workdir.read(&file)).unwrap();
        let units = |side: u8| items(&shown["units"]).iter().filter(|unit| unit["side"] == side).count() as u64;
        let held = |side: usize| {
            let nations = items(&written["sides"].as_object().unwrap().values().nth(side).unwrap()["nations"]);
            let holds = |place: &&Value| place["objective"] == true && nations.contains(&place["nation"]);
            items(&written["places"]).iter().filter(holds).count() as u64
        };
        let [width, height, turns] =
            [&shown["width"], &shown["height"], &written["turns"]].map(|n| n.as_u64().unwrap());
        assert_eq!([width, height, turns, units(0), units(1), held(0), held(1)], *expected, "{name}");
        assert_eq!(items(&shown["objectives"]).len() as u64, expected[5] + expected[6], "{name}");
    });
}

#[test]
#[ignore = "needs Debian's lgeneral-data"]
fn lgeneral_scenarios_play_to_the_end_with_no_refused_order() {
    let (workdir, _) = lgeneral();
    SCENARIOS.par_iter().for_each(|(name, _)| {
        let file = format!("mod/scenarios/{name}.toml");
        let save = format!("{name}.save.toml");
        let played = workdir.json(&["sim", &file, "--players", "greedy,greedy", "--seed", "1", "--save", &save], 0);
        assert!(played["games"] == 1 && played["refused_orders"] == 0, "{name}: {played}");
        assert!(played["orders"].as_u64() > played["half_turns"].as_u64(), "{name}: {played}");
        assert_eq!(workdir.json(&["show", &save], 0)["over"], true, "{name}");
    });
}

#[test]
#[ignore = "needs Debian's lgeneral-data"]
fn lgeneral_s_campaign_plays_to_an_ending() {
    let (workdir, report) = lgeneral();
    assert_eq!(report["campaigns"], serde_json::json!(["kukgen"]));
    let played = workdir.json(&["--mod", "mod", "sim", "kukgen", "--players", "greedy,greedy", "--seed", "1"], 0);
    assert!(played["unfinished"] == 0 && played["refused_orders"] == 0, "{played}");
    assert!(played["steps"].as_object().unwrap().len() == 17 && played["steps"]["first"]["reached"] == 1);
}

#[test]
#[ignore = "needs Debian's lgeneral-data"]
fn lgeneral_data_leaves_a_built_in_scenario_as_it_was() {
    let (workdir, _) = lgeneral();
    let play = ["sim", "sedan", "--players", "greedy,greedy", "--seed", "1", "--turns", "3"];
    let plain = workdir.json(&play, 0);
    let modded = workdir.json(&[&["--mod", "mod"], &play[..]].concat(), 0);
    assert!(plain["orders"].as_u64() > Some(6));
    assert_eq!((&plain["orders"], &plain["events"]), (&modded["orders"], &modded["events"]));
}

#[test]
#[ignore = "needs a real equipment.pgeqp, named by SALIENT_PGF_EQUIPMENT"]
fn real_pgf_equipment_imports_with_every_type() {
    let source = std::env::var("SALIENT_PGF_EQUIPMENT").expect("SALIENT_PGF_EQUIPMENT names an equipment.pgeqp");
    let source = fs::canonicalize(source).unwrap();
    let workdir = Workdir::new();
    workdir.json(&["import", source.to_str().unwrap(), "--out", "mod"], 0);

    let bytes = fs::read(source).unwrap();
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let rows = text.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let rows: Vec<_> = rows.filter(|row| row[0].parse::<u32>().is_ok_and(|id| id > 0)).collect();
    let written: Value = toml::from_str(&workdir.read("mod/data/pgf_unit_types.toml")).unwrap();
    let types = written["unit_types"].as_object().unwrap();
    assert_eq!(types.len(), rows.len());
    for ((id, kind), row) in types.iter().zip(rows) {
        assert!(id.ends_with(&format!("_{}", row[0])), "{id}");
        let figures = [&kind["attack"]["soft"], &kind["defence"]["air"], &kind["movement"], &kind["cost"]];
        assert_eq!(figures.map(Value::to_string), [row[3], row[8], row[15], row[18]], "{id}");
    }
}
