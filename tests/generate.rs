//! `salient generate`, as a user runs it.

use std::fs;
use std::path::Path;

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::tempdir;

fn salient(folder: &Path, line: &str) -> Assert {
    cargo_bin_cmd!("salient").current_dir(folder).env("SALIENT_HOME", folder).args(line.split(' ')).assert()
}

fn json(run: Assert) -> Value {
    serde_json::from_slice(&run.success().get_output().stdout).unwrap()
}

#[test]
fn the_file_has_the_size_and_units_asked_for() {
    let folder = tempdir().unwrap();
    let report =
        json(salient(folder.path(), "generate --size 18X11 --units 7 --systems Classic --out new/a.toml --json"));
    let file: toml::Table = fs::read_to_string(folder.path().join("new/a.toml")).unwrap().parse().unwrap();
    let rows = file["map"]["grid"].as_str().unwrap().lines().map(|row| row.split(' ').count());
    assert_eq!(rows.collect::<Vec<_>>(), [18; 11], "{report}");
    assert_eq!(file["units"].as_array().unwrap().len(), 14, "{report}");
    assert_eq!(report["name"].as_str(), file["name"].as_str());
}

#[test]
fn the_command_recorded_in_a_file_makes_it_again() {
    let folder = tempdir().unwrap();
    salient(folder.path(), "generate --size 15x12 --units 9 --mirror --out a.toml").success();
    let first = fs::read_to_string(folder.path().join("a.toml")).unwrap();
    let file: toml::Table = first.parse().unwrap();
    let command = file["authors"].as_str().unwrap().strip_prefix("salient ").unwrap();
    salient(folder.path(), &format!("{command} --out b.toml")).success();
    assert_eq!(fs::read_to_string(folder.path().join("b.toml")).unwrap(), first);
}

#[test]
fn a_refusal_names_its_cause_and_leaves_the_file_alone() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.toml"), "mine").unwrap();
    for (options, status, cause) in [
        ("--size 513x20 --units 5", 1, "from 4 to 512"),
        ("--size 20x3 --units 5", 1, "from 4 to 512"),
        ("--size 20 --units 5", 2, "such as 40x30"),
        ("--size 99999x20 --units 5", 2, "from 4 to 512"),
        ("--size 20x20 --units 0", 1, "from 1 to 10000"),
        ("--size 512x512 --units 10001", 1, "from 1 to 10000"),
        // Four columns of ten behind the line, of which three quarters may be filled.
        ("--size 10x10 --units 31", 1, "at most 30"),
        ("--size 20x20 --units 5 --systems classic,cavalry", 1, "`cavalry`: choose from classic"),
    ] {
        let run = salient(folder.path(), &format!("generate {options} --out a.toml")).code(status).stdout("");
        let said = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(said.contains(cause), "{options}: {said}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("a.toml")).unwrap(), "mine");
}

#[test]
fn check_finds_nothing_to_say_of_what_is_generated() {
    let folder = tempdir().unwrap();
    for (seed, options) in
        ["4x4 --units 3", "5x9 --units 4 --mirror", "30x22 --units 25", "16x24 --units 90 --mirror"].iter().enumerate()
    {
        salient(folder.path(), &format!("generate --size {options} --seed {seed} --out {seed}.toml")).success();
    }
    let report = json(salient(folder.path(), "check 0.toml 1.toml 2.toml 3.toml --json"));
    assert_eq!((&report["errors"], &report["warnings"]), (&Value::Array(vec![]), &Value::Array(vec![])));
}

#[test]
fn long_narrow_maps_are_supplied_and_have_room_for_their_fleets() {
    let folder = tempfile::tempdir().unwrap();
    for (name, options) in [
        ("supplied.toml", "--size 512x4 --units 300 --seed 2 --systems logistics"),
        ("naval.toml", "--size 200x4 --units 150 --seed 1 --systems navy"),
    ] {
        let salient = |line: String| {
            let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_salient"));
            let output = command.args(line.split(' ')).current_dir(&folder).env("SALIENT_HOME", ".").output().unwrap();
            assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{line}");
        };
        salient(format!("generate {options} --out {name}"));
        // It would warn of any unit that starts isolated.
        salient(format!("check {name}"));
    }
}
