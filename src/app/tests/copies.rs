//! A copy that the player has named never changes.

use std::fs;
use std::path::Path;

use super::*;

fn under_way() -> TestPlayer {
    let mut seat = TestPlayer::solo(field(&[ARMY, LURKER], ""));
    seat.order("sleep 1");
    seat
}

fn load(seat: &mut TestPlayer, save: &Path) {
    seat.quit();
    seat.app = App::load(profile(&seat.folder), save).unwrap();
}

/// Gives an order, and checks that it is saved somewhere other than in the copy.
#[track_caller]
fn play_on_from(seat: &mut TestPlayer, copy: &Path) {
    let before = fs::read(copy).unwrap();
    seat.order("sleep 2").gave(&["sleep 1", "sleep 2"]);
    assert!(fs::read(copy).unwrap() == before, "{} was played over", copy.display());
    let farewell = seat.app.exit_message().unwrap();
    let save = farewell.strip_prefix("The game is saved in ").unwrap();
    assert_eq!(save::load(Path::new(save)).unwrap().record.orders(), 2);
}

#[test]
fn a_copy_is_not_played_over_whatever_its_name_and_however_it_is_loaded() {
    for name in ["dawn", "test-1940", "test-2"] {
        let mut seat = under_way();
        let copy = seat.press(&format!("S{name}<Enter>")).home().save_named(name).unwrap();
        play_on_from(seat.restart().choose("Load").choose(name), &copy);
        load(&mut seat, &copy);
        play_on_from(&mut seat, &copy);

        let moved = seat.folder.path().join("moved.toml");
        fs::rename(&copy, &moved).unwrap();
        load(&mut seat, &moved);
        play_on_from(&mut seat, &moved);
    }
}

#[test]
fn a_copy_that_bears_no_mark_is_known_by_its_name() {
    for name in ["dawn", "test-1940", "test-01"] {
        let mut seat = under_way();
        let copy = seat.home().save_named(name).unwrap();
        fs::copy(seat.save(), &copy).unwrap();
        load(&mut seat, &copy);
        play_on_from(&mut seat, &copy);
    }
}

#[test]
fn the_library_does_not_save_over_a_copy() {
    let mut seat = under_way();
    let copy = seat.press("Sdawn<Enter>").home().save_named("dawn").unwrap();
    let before = fs::read(&copy).unwrap();
    assert!(crate::Game::open(&copy).unwrap().save(&copy).is_err());
    assert!(fs::read(&copy).unwrap() == before);
}

#[test]
fn a_game_kept_elsewhere_goes_on_in_its_own_file() {
    let mut seat = under_way();
    let file = seat.folder.path().join("dawn.toml");
    fs::rename(seat.quit().save(), &file).unwrap();
    load(&mut seat, &file);
    seat.order("sleep 2");
    assert_eq!(save::load(&file).unwrap().record.orders(), 2);
    assert_eq!(seat.home().list_saves(), []);
}

#[test]
fn starting_a_lesson_again_removes_no_copy() {
    let mut seat = TestPlayer::at_menu();
    let profile = profile(&seat.folder);
    let lesson = profile.library.lesson("1").unwrap();
    let name = format!("{}-2", lesson.id);
    seat.app = App::lesson(profile, lesson);
    let AppStage::Battle(session) = &mut seat.app.stage else { panic!("no lesson is on") };
    session.save_as(&name);

    let copy = seat.home().save_named(&name).unwrap();
    load(&mut seat, &copy);
    seat.app.leave_lesson(crate::ui::screens::tutorial::LessonExit::Again).unwrap();
    assert!(fs::read_to_string(copy).unwrap().contains("\ncopy = true\n"));
}

#[test]
fn a_game_moves_to_a_new_save_if_another_file_takes_the_place_of_its_own() {
    let mut seat = under_way();
    let save = seat.save();
    fs::remove_file(&save).unwrap();
    fs::write(&save, "Another game").unwrap();
    seat.order("sleep 2").sees("test-2.toml");
    assert_eq!(fs::read_to_string(&save).unwrap(), "Another game");
    assert_eq!(save::load(&seat.home().save_named("test-2").unwrap()).unwrap().record.orders(), 2);
}
