//! The boundaries between modules, and between the layers inside them.

mod ai;
mod game;
mod imports;
mod layers;
mod ui;

use std::collections::BTreeMap;

use imports::{SOURCES, SourceFile};
use layers::{assert_layers, assert_no_import, matches};

#[test]
fn a_module_imports_only_those_before_it() {
    let modules: &[&[&str]] = &[
        &["platform"],
        &["sort"],
        &["grid"],
        &["dice"],
        &["player"],
        &["atlas"],
        &["content"],
        &["game"],
        &["ai"],
        &["store"],
        &["save"],
        &["review"],
        &["json"],
        &["import"],
        &["generate"],
        &["train"],
        &["graphics"],
        &["ui"],
        &["app"],
        &["term"],
        &["serve"],
        &["cli"],
        &["api"],
        &["bench"],
    ];
    assert_layers("*", modules);
}

#[test]
fn the_screens_never_call_the_operating_system() {
    assert_no_import("ui", "platform");
}

/// Fails if any of the files uses one of these words outside its comments and strings.
#[track_caller]
fn assert_unnamed<'a>(files: impl Iterator<Item = &'a SourceFile>, banned: &[&str]) {
    let files: Vec<_> = files.collect();
    assert!(!files.is_empty());
    for file in files {
        // Text in quotes is for the player, and names nothing.
        let code = file.code.replace("'\"'", "").replace("\\\\", "").replace("\\\"", "");
        let outside_quotes = code.split('"').step_by(2);
        let mut words = outside_quotes.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_'));
        assert_eq!(words.find(|word| banned.contains(word)), None, "in {}", file.path);
    }
}

fn files_in(pattern: &str) -> impl Iterator<Item = &'static SourceFile> {
    SOURCES.iter().filter(move |file| matches(pattern, &file.path))
}

fn files_outside(pattern: &str) -> impl Iterator<Item = &'static SourceFile> {
    SOURCES.iter().filter(move |file| !matches(pattern, &file.path))
}

#[test]
fn the_screen_and_the_computer_see_only_a_view() {
    assert_unnamed(files_in("ui").chain(files_in("ai")), &["Game"]);
}

#[test]
fn the_rules_use_no_clock_file_or_unordered_collection() {
    assert_unnamed(files_in("game"), &["HashMap", "HashSet", "Instant", "SystemTime", "fs", "env"]);
}

#[test]
fn only_the_platform_module_names_an_operating_system() {
    let banned = ["unix", "target_os", "target_family", "rustix", "signal_hook", "crossterm"];
    assert_unnamed(files_outside("platform"), &banned);
    // Slices have a method called `windows`, so the word alone proves nothing.
    for file in files_outside("platform") {
        assert!(!file.code.contains("(windows") && !file.code.contains("os::windows"), "in {}", file.path);
    }
}

/// The name of the struct, enum or trait that a line declares.
fn declared_type(line: &str) -> Option<&str> {
    let (before, after) = ["struct ", "enum ", "trait "].iter().find_map(|keyword| line.split_once(keyword))?;
    let before = before.trim();
    if !before.is_empty() && before != "pub" && !before.starts_with("pub(") {
        return None;
    }
    // A macro declares its types with a variable, which gives no name here.
    after.split(|c: char| !c.is_alphanumeric()).next().filter(|name| !name.is_empty())
}

/// The library's types wrap private ones of the same name, and each platform's file has the same types.
#[test]
fn no_two_types_share_a_name() {
    let mut files_by_name = BTreeMap::new();
    for file in files_outside("api").filter(|file| file.path != "platform/windows.rs") {
        for line in file.code.lines() {
            if let Some(name) = declared_type(line) {
                let other = files_by_name.insert(name, &file.path);
                assert_eq!(other, None, "{name} is also declared in {}", file.path);
            }
        }
    }
    assert!(files_by_name.contains_key("State"));
}

/// What the hosting manual promises of `ForceCommand` and of the server rests on this. The notifier runs only the
/// program that the host names on the command line, with no arguments.
#[test]
fn nothing_that_a_remote_player_can_reach_starts_a_program() {
    for file in files_outside("cli").filter(|file| file.path != "serve/notifier.rs") {
        assert!(!file.code.contains("process::Command") && !file.code.contains("Command::new"), "in {}", file.path);
    }
}

/// Each use of these compiles the whole sort again. `import` sorts an `IndexMap`, whose methods have the same names.
#[test]
fn slices_are_sorted_by_the_one_shared_sort() {
    let files = files_outside("sort").filter(|file| !matches("import", &file.path));
    assert_unnamed(files, &["sort_by", "sort_by_key", "sort_by_cached_key"]);
}
