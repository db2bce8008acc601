//! An option takes effect or is refused.

use super::*;

fn with_save() -> Workdir {
    let workdir = Workdir::new();
    workdir.write("end.txt", "end");
    workdir.run("run field --mod base --seed 1 --script end.txt --save game.toml", 0);
    workdir
}

#[test]
fn a_mod_is_refused_where_it_would_change_nothing() {
    let workdir = with_save();
    for line in [
        "run game.toml --script end.txt",
        "show game.toml",
        "load game.toml",
        "replay game.toml",
        "diff game.toml game.toml",
        "list saves",
        "export out",
        "new mod out",
        "import base --out out",
        "schema",
        "settings",
        "completions bash",
        "man",
    ] {
        workdir.assert_stderr(&format!("{line} --mod base"), 2, &["leave --mod out"]);
    }
    workdir.assert_stderr("--mod base export out", 2, &["leave --mod out"]);
    assert!(!workdir.0.path().join("out").exists());
}

#[test]
fn mods_before_and_after_the_command_are_all_used() {
    let workdir = Workdir::new();
    workdir.write("top/scenarios/field.toml", "turns = 9");
    assert_eq!(workdir.json("--mod base show field --mod top")["turns"], 9);
}

#[test]
fn json_is_refused_where_none_is_printed() {
    let workdir = with_save();
    for line in [
        "play sedan",
        "tutorial",
        "load game.toml",
        "replay game.toml",
        "preview sedan",
        "completions bash",
        "man",
        "settings --export-theme standard",
    ] {
        workdir.assert_stderr(&format!("{line} --json"), 2, &["leave --json out"]);
    }
    workdir.assert_stderr("--json", 2, &["leave --json out"]);
    workdir.run("--json sim field --mod base --players greedy,greedy --csv", 2);
}

#[test]
fn screen_options_are_refused_where_no_screen_is_drawn() {
    let workdir = Workdir::new();
    for (line, option, value) in [
        ("show sedan", "--colours", "16"),
        ("list units", "--characters", "ascii"),
        ("settings --export-theme standard", "--theme", "standard"),
    ] {
        workdir.assert_stderr(&format!("{line} {option} {value}"), 2, &[&format!("leave {option} out")]);
    }
    assert_eq!(workdir.json("settings --colours 16")["settings"]["colours"], "16");
}

#[test]
fn odds_refuses_more_entrenchment_than_the_defender_can_have() {
    let workdir = Workdir::new();
    let odds = "odds --attacker panzer_4g --defender tiger_1 --entrenchment";
    workdir.run(&format!("{odds} 2"), 0);
    workdir.assert_stderr(&format!("{odds} 3"), 1, &["at most 2"]);
}

#[test]
fn ladder_refuses_scenarios_that_it_would_not_come_to() {
    let workdir = Workdir::new();
    workdir.assert_stderr("ladder field field --mod base --players random,random --games 2", 2, &["--games 4"]);
}

#[test]
fn force_is_refused_where_no_file_is_written() {
    let workdir = Workdir::new();
    for line in ["play sedan", "sim sedan --players random,random", "run sedan --script end.txt", "schema", "man"] {
        workdir.assert_stderr(&format!("{line} --force"), 2, &["leave --force out"]);
    }
}
