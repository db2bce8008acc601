//! Saves on disk.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::*;
use crate::store::IfExists;

fn scratch() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.toml");
    (folder, path)
}

#[track_caller]
fn assert_synced(file: &mut SaveFile, record: &Record) {
    file.sync(record).unwrap();
    assert!(fs::read_to_string(file.path()).unwrap() == record.to_text(), "the file is out of step");
}

#[test]
fn the_file_follows_orders_and_undos() {
    let (folder, _) = scratch();
    let mut record = scripted();
    let mut file = SaveFile::create(&folder.path().join("new/folder/game.toml"), &record).unwrap();
    give(&mut record, "sleep 1");
    assert_synced(&mut file, &record);
    record.undo().unwrap();
    assert_synced(&mut file, &record);

    // As many entries as before, and the same last one.
    give(&mut record, "sleep 1; sleep 4");
    assert_synced(&mut file, &record);
    for _ in 0..2 {
        record.undo().unwrap();
    }
    give(&mut record, "sleep 2; sleep 4");
    assert_synced(&mut file, &record);

    assert_synced(&mut file, &skirmish(8, [Player::Human; 2]));
    assert_eq!(fs::read_dir(file.path().parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn a_torn_tail_goes_before_anything_is_appended() {
    let (_folder, path) = scratch();
    let text = scripted().to_text();
    for (cut, torn) in [(1, false), (2, true), (30, true)] {
        let left = &text[..text.len() - cut];
        fs::write(&path, left).unwrap();
        let (mut file, LoadedSave { mut record, notice, .. }) = SaveFile::open(&path).unwrap();
        assert!(notice.is_some() == torn && fs::read_to_string(&path).unwrap() == left);
        for order in ["skip 1", "end"] {
            give(&mut record, order);
            assert_synced(&mut file, &record);
        }
    }
}

#[test]
fn a_save_from_windows_can_be_played_on() {
    let (_folder, path) = scratch();
    fs::write(&path, format!("\u{feff}{}", scripted().to_text().replace('\n', "\r\n"))).unwrap();
    let (mut file, LoadedSave { mut record, .. }) = SaveFile::open(&path).unwrap();
    record.undo().unwrap();
    give(&mut record, "end");
    file.sync(&record).unwrap();
    assert_eq!(load(&path).unwrap().record.entries(), record.entries());
}

#[test]
fn after_a_failed_write_the_file_opens_and_the_next_sync_catches_up() {
    let (_folder, path) = scratch();
    let mut record = scripted();
    let mut file = SaveFile::create(&path, &record).unwrap();
    let mut writable = file.swap_handle(File::open(&path).unwrap());
    give(&mut record, "end");
    assert!(file.sync(&record).unwrap_err().to_string().contains("game.toml"));
    write!(writable, "\n[[log]]\nnumber = 8\n# {}", "x".repeat(9000)).unwrap();
    assert_eq!(load(&path).unwrap().record.orders(), 7);

    file.swap_handle(writable);
    give(&mut record, "skip 6");
    assert_synced(&mut file, &record);
}

#[test]
fn a_save_that_is_removed_in_play_is_written_again() {
    let (_folder, path) = scratch();
    let record = scripted();
    let mut file = SaveFile::create(&path, &record).unwrap();
    fs::remove_file(&path).unwrap();
    assert_synced(&mut file, &record);
    assert!(SaveFile::open(&path).is_err());
}

#[test]
fn a_save_in_use_can_be_read_but_not_opened_or_replaced() {
    let (_folder, path) = scratch();
    let record = scripted();
    let holders: [&dyn Fn() -> SaveFile; 2] =
        [&|| SaveFile::create(&path, &record).unwrap(), &|| SaveFile::open(&path).unwrap().0];
    for hold in holders {
        let _held = hold();
        assert!(SaveFile::open(&path).err().unwrap().to_string().contains("in use"));
        let other = skirmish(1, [Player::Human; 2]);
        assert_eq!(SaveFile::write(&path, &other, IfExists::Replace).unwrap_err().kind(), ErrorKind::ResourceBusy);
        assert_eq!(load(&path).unwrap().record.entries(), record.entries());
    }
    SaveFile::write(&path, &record, IfExists::Replace).unwrap();
}

#[test]
fn a_save_in_a_newer_format_is_refused_as_that_and_left_alone_whatever_its_log_holds() {
    let (_folder, path) = scratch();
    let newer = scripted().to_text().replace("format = 2", "format = 3").replace("done = true", "whole = true");
    fs::write(&path, &newer).unwrap();
    for problems in [SaveFile::open(&path).err(), load(&path).err(), summarise(&path).err()] {
        let told = problems.unwrap().to_string();
        assert!(told.contains("game.toml:2: error: this save is in format 3"), "{told}");
    }
    assert!(fs::read_to_string(&path).unwrap() == newer);
}

#[test]
fn a_new_save_takes_the_place_of_no_file_but_an_empty_one() {
    let (folder, path) = scratch();
    let record = scripted();
    for old in [SKIRMISH, &record.to_text()] {
        fs::write(&path, old).unwrap();
        assert_eq!(SaveFile::create(&path, &record).unwrap_err().kind(), ErrorKind::AlreadyExists);
        assert!(fs::read_to_string(&path).unwrap() == old);
    }
    assert!(SaveFile::create(folder.path(), &record).is_err());
    fs::write(&path, "").unwrap();
    assert_synced(&mut SaveFile::create(&path, &record).unwrap(), &record);
}

#[test]
fn a_game_whose_save_was_moved_spares_another_that_has_taken_the_name() {
    let (folder, path) = scratch();
    let record = scripted();
    let mut file = SaveFile::create(&path, &record).unwrap();
    fs::rename(&path, folder.path().join("moved.toml")).unwrap();
    let other = skirmish(1, [Player::Human; 2]).to_text();
    fs::write(&path, &other).unwrap();
    assert!(file.sync(&record).is_err());
    assert!(fs::read_to_string(&path).unwrap() == other);
}

#[cfg(unix)]
#[test]
fn saving_through_a_link_keeps_the_link() {
    let (folder, path) = scratch();
    let link = folder.path().join("link.toml");
    fs::write(&path, "").unwrap();
    std::os::unix::fs::symlink(&path, &link).unwrap();
    SaveFile::create(&link, &scripted()).unwrap();
    assert!(link.is_symlink() && is_save(&path));
}

#[test]
fn a_summary_agrees_with_the_game() {
    let (_folder, path) = scratch();
    let players = [Player::Human, Player::Random];
    let mut record = skirmish(1, players);
    let mut file = SaveFile::create(&path, &record).unwrap();
    for half_turns in 0..12 {
        let turn = half_turns / 2 + 1;
        assert_eq!(
            summarise(&path),
            Ok(SaveSummary { scenario: "Test".into(), turn, turns: 6, players, over: false, edited: false })
        );
        give(&mut record, "end");
        file.sync(&record).unwrap();
    }
    assert!(matches!(summarise(&path), Ok(SaveSummary { turn: 6, over: true, .. })));
    assert!(summarise(Path::new("Cargo.toml")).unwrap_err().to_string().contains("not a saved game"));
}
