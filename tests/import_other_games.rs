//! The files of a related game that cannot be imported are recognised, and the error names the game.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;

const OPEN_PANZER_MAP: &[u8] =
    b"<?xml version=\"1.0\"?>\n<map name=\"Ford\" rows=\"4\" cols=\"4\"><hex row=\"0\" col=\"0\"/></map>";

/// What `salient import` says on standard error of `path`, in a folder that holds this one file.
fn refusal(file: &str, contents: &[u8], path: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(file);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, contents).unwrap();
    let run = cargo_bin_cmd!("salient").current_dir(&folder).args(["import", path, "--out", "mod"]).assert().code(1);
    assert!(!folder.path().join("mod").exists());
    String::from_utf8_lossy(&run.get_output().stderr).into_owned()
}

#[test]
fn the_format_is_named_whether_a_file_or_a_folder_is_given() {
    let cases: [(&str, &[u8], &[&str]); 6] = [
        ("game/DAT/PANZEQUP.EQP", b"\x01\x00Tank\x00\x00", &["1994", "lgc-pg"]),
        ("game/dat/game001.scn", b"\x01\x02\x00\x00", &["1994", "lgc-pg"]),
        ("game/Scenario/Ford.lgscn", b"@\nname=Ford\n", &["LGeneral Deluxe"]),
        ("game/Scenario/Ford.lgdscn", b"Ford\t1\n", &["LGeneral Deluxe"]),
        ("game/resources/scenarios/data/ford.xml", OPEN_PANZER_MAP, &["OpenPanzer"]),
        ("game/scenarios/ford.xml", OPEN_PANZER_MAP, &["OpenPanzer"]),
    ];
    for (file, contents, words) in cases {
        let (folder, _) = file.rsplit_once('/').unwrap();
        for path in [file, folder, "game"] {
            let said = refusal(file, contents, path);
            assert!(words.iter().all(|word| said.contains(word)), "{path}: {said}");
            assert_eq!(said.lines().count(), 1, "{path}: {said}");
        }
    }
}

#[test]
fn other_xml_is_not_taken_for_a_game() {
    assert!(refusal("game/notes.xml", b"<notes/>", "game").contains("neither game's data"));
}
