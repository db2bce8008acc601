//! The boundaries between modules.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may import only those before it.
const MODULES: [&str; 17] = [
    "platform", "grid", "dice", "content", "game", "ai", "store", "record", "import", "generate", "ui", "app", "term",
    "serve", "cli", "api", "bench",
];

/// A source file, without its comments and its tests.
struct File {
    /// From `src`.
    path: PathBuf,
    module: String,
    code: String,
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

fn sources() -> Vec<File> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |full: PathBuf| {
        let path = full.strip_prefix(&root).unwrap().to_owned();
        let names: Vec<_> = path.with_extension("").iter().map(|name| name.to_str().unwrap().to_owned()).collect();
        let exempt =
            names.iter().any(|name| name == "tests" || name == "testing") || names == ["lib"] || names == ["main"];
        (!exempt && path.extension()? == "rs").then(|| File {
            path,
            module: names[0].clone(),
            code: code_of(&fs::read_to_string(&full).unwrap()),
        })
    };
    files_in(&root).into_iter().filter_map(read).collect()
}

fn code_of(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The modules that code names by a path from the crate's root, which is `depth` modules up.
fn imports(code: &str, depth: usize) -> Vec<&'static str> {
    let up = "super::".repeat(depth);
    let paths = code.split("crate::").skip(1).chain(code.split(&up).skip(1));
    let named = paths.flat_map(|path| match path.starts_with('{') {
        true => words(path.split(';').next().unwrap()).collect(),
        false => Vec::from_iter(words(path).next()),
    });
    named.filter_map(|word| MODULES.into_iter().find(|&module| module == word)).collect()
}

#[test]
fn imports_are_found_however_they_are_written() {
    let code = code_of("use crate::ui::Map;\n// crate::cli\nuse crate::{app, term::Tty};\nsuper::super::store::f();");
    assert_eq!(imports(&code, 2), ["ui", "app", "term", "store"]);
}

#[test]
fn a_module_imports_only_those_before_it() {
    for File { path, module, code } in sources() {
        let rank = MODULES.iter().position(|&known| known == module);
        let allowed = &MODULES[..=rank.unwrap_or_else(|| panic!("give `{module}` its place in MODULES"))];
        let depth = path.iter().count() - usize::from(path.ends_with("mod.rs"));
        for import in imports(&code, depth) {
            assert!(allowed.contains(&import), "{} imports `{import}`, which comes after it", path.display());
        }
    }
}

#[track_caller]
fn assert_unnamed(modules: &[&str], banned: &[&str]) {
    let files: Vec<_> = sources().into_iter().filter(|file| modules.contains(&file.module.as_str())).collect();
    assert!(!files.is_empty());
    for File { path, code, .. } in files {
        // Text in quotes is for the player, and names nothing.
        let code = code.replace("'\"'", "").replace("\\\\", "").replace("\\\"", "");
        let found = code.split('"').step_by(2).flat_map(words).find(|word| banned.contains(word));
        assert_eq!(found, None, "in {}", path.display());
    }
}

#[test]
fn the_screen_and_the_computer_see_only_a_view() {
    assert_unnamed(&["ui", "ai"], &["Game"]);
}

#[test]
fn the_rules_use_no_clock_file_or_unordered_collection() {
    assert_unnamed(&["game"], &["HashMap", "HashSet", "Instant", "SystemTime", "fs", "env"]);
}

#[test]
fn only_the_platform_module_names_an_operating_system() {
    let others: Vec<&str> = MODULES.into_iter().filter(|&module| module != "platform").collect();
    assert_unnamed(&others, &["unix", "target_os", "target_family", "rustix", "signal_hook", "crossterm"]);
    // Slices have a method called `windows`, so the word alone proves nothing.
    for File { path, code, .. } in sources().into_iter().filter(|file| file.module != "platform") {
        assert!(!code.contains("(windows") && !code.contains("os::windows"), "in {}", path.display());
    }
}

/// What docs/hosting.md promises of `ForceCommand` and of the server rests on this.
#[test]
fn nothing_that_a_remote_player_can_reach_starts_a_program() {
    for File { path, code, .. } in sources().into_iter().filter(|file| file.module != "cli") {
        assert!(!code.contains("process::Command") && !code.contains("Command::new"), "in {}", path.display());
    }
}
