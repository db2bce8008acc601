//! Following the disk, and losing nothing.

use std::fs;

use super::{FIELD, TestEditor, with};
use crate::app::Program;
use crate::app::editor::EditorApp;
use crate::content::builtin_files;

const MOVE: &str = "m→\n";

fn moved(text: &str) -> String {
    with(text, &[("hex = \"0,0\"", "hex = \"1,0\"")])
}

fn renamed() -> String {
    with(FIELD, &[("\"Field\"", "\"Meadow\"")])
}

#[test]
fn shows_an_error_over_the_last_good_map_and_recovers() {
    let mut editor = TestEditor::new(FIELD);
    editor.rewrite(&with(FIELD, &[("french_75", "french_76")]));
    editor.shows("field.toml:12: error").shows("did you mean `french_75`?").shows("Goal");
    editor.press("x").shows("mend the errors").lacks("unsaved");
    editor.rewrite(&renamed());
    editor.shows("Meadow").lacks("error");
}

#[test]
fn opens_on_a_broken_file() {
    let mut editor = TestEditor::new(with(FIELD, &[("turns = 8", "turns = ")]));
    editor.shows("field.toml:4: error").press("tax\nlu");
    editor.rewrite(FIELD);
    editor.shows("Goal").lacks("error");
}

#[test]
fn tells_of_the_warning_that_an_edit_causes() {
    let mut editor = TestEditor::new(FIELD);
    editor.lacks("warning").press("↓↓→agerman_infantry\ntocean\n\n").app.tick();
    editor.shows("Warning: `german_infantry` stands on ocean at 1,2").shows("1 warning");
}

#[test]
fn follows_the_mod_and_keeps_edits() {
    let mut editor =
        TestEditor::among(&[("scenarios/field.toml", FIELD.as_bytes()), ("mod.toml", b"[mod]\nname = \"M\"\n")]);
    editor.press(MOVE);
    for (data, shown) in [("cost = -1", "units.toml:2: error"), ("name = \"Stubby\"", "Stubby")] {
        fs::write(editor.folder.path().join("units.toml"), format!("[unit_types.panzer_4d]\n{data}\n")).unwrap();
        editor.app.tick();
        editor.shows(shown);
    }
    assert_eq!(editor.press("s").file(), moved(FIELD));
}

#[test]
fn leaves_alone_a_list_that_another_file_gives() {
    let patch = "turns = 30\n";
    let mut editor =
        TestEditor::among(&[("scenarios/sedan.toml", patch.as_bytes()), ("mod.toml", b"[mod]\nname = \"M\"\n")]);
    editor.app = EditorApp::open("sedan", vec![editor.folder.path().into()]).unwrap();
    editor.lacks("built in").press("g0,0\nagerman_infantry\n").shows("`units` comes from another file");
    assert_eq!(editor.press("s").file(), patch);
}

#[test]
fn asks_before_overwriting_what_changed_on_disk() {
    let mut editor = TestEditor::new(FIELD);
    editor.press(MOVE);
    // Saved between two looks at the file.
    fs::write(&editor.path, renamed()).unwrap();
    assert_eq!(editor.press("s").shows("has changed on disk").file(), renamed());
    assert_eq!(editor.press("o").file(), moved(FIELD));
    assert_eq!(editor.press("us").file(), renamed());
}

#[test]
fn a_reload_waits_for_unsaved_edits_and_can_be_undone() {
    let mut editor = TestEditor::new(FIELD);
    editor.press(MOVE).rewrite(&renamed());
    editor.shows("unsaved  changed on disk").lacks("Meadow");
    assert!(!editor.press("qs").app.is_finished());
    editor.press("r").shows("Meadow").lacks("unsaved");
    assert_eq!(editor.press("us").file(), moved(FIELD));
}

#[test]
fn leaving_asks_about_unsaved_edits() {
    assert!(TestEditor::new(FIELD).press("©").app.is_finished());
    for (keys, file, rescued) in [("qs", moved(FIELD), false), ("©d", FIELD.into(), false), ("©©", FIELD.into(), true)]
    {
        let mut editor = TestEditor::new(FIELD);
        assert!(!editor.press(MOVE).press("t©").shows("Unsaved edits").press("⎋").app.is_finished());
        assert!(editor.press(keys).app.is_finished());
        assert_eq!(editor.file(), file);
        assert_eq!(editor.app.close().unwrap().is_some(), rescued);
        let copy = fs::read_to_string(editor.folder.path().join("field.toml.unsaved-1"));
        assert_eq!(copy.ok(), rescued.then(|| moved(FIELD)));
    }
}

#[test]
fn a_deleted_file_can_be_written_again() {
    let mut editor = TestEditor::new(FIELD);
    fs::remove_file(&editor.path).unwrap();
    editor.app.tick();
    assert_eq!(editor.shows("gone from disk").shows("Goal").press("s").lacks("gone").file(), FIELD);
}

#[test]
fn a_built_in_scenario_is_saved_under_a_new_name() {
    let mut editor = TestEditor::new(FIELD);
    editor.app = EditorApp::open("sedan", Vec::new()).unwrap();
    let copy = editor.folder.path().join("mine.toml");
    let taken = editor.path.clone();
    editor.shows("built in").press(&format!("s⌧{}\n", taken.display()));
    assert_eq!(editor.shows("taken").file(), FIELD);
    editor.press(&format!("s⌧{}\n", copy.with_extension("").display())).lacks("built in");
    let (_, original) = builtin_files().into_iter().find(|(path, _)| path.ends_with("sedan.toml")).unwrap();
    assert_eq!(fs::read(copy).unwrap(), original);
}

#[test]
fn keeps_the_encoding() {
    let forms: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let text = with(FIELD, &[("A field", "Un pré, 野原")]);
    for form in forms {
        let mut editor = TestEditor::new(form(&text));
        assert_eq!(fs::read(&editor.press(MOVE).press("s").path).unwrap(), form(&moved(&text)));
    }
}

#[cfg(unix)]
#[test]
fn respects_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let mut editor = TestEditor::new(FIELD);
    let link = editor.folder.path().join("link.toml");
    symlink(&editor.path, &link).unwrap();
    editor.app = EditorApp::open(link.to_str().unwrap(), Vec::new()).unwrap();
    fs::set_permissions(&editor.path, PermissionsExt::from_mode(0o444)).unwrap();
    assert_eq!(editor.press(MOVE).press("s").shows("read-only").file(), FIELD);
    fs::set_permissions(&editor.path, PermissionsExt::from_mode(0o600)).unwrap();
    assert_eq!(editor.press("s").file(), moved(FIELD));
    assert!(link.is_symlink());
    assert_eq!(editor.path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
