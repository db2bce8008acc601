//! A copy that the player has named never changes.

use std::fs;
use std::path::Path;

use super::*;

fn under_way() -> TestPlayer {
    let mut player = TestPlayer::solo(field(&[ARMY, LURKER], ""));
    player.order("sleep 1");
    player
}

fn load(player: &mut TestPlayer, save: &Path) {
    player.quit();
    player.app = App::load(profile(&player.folder), save).unwrap();
}

/// Gives an order, and checks that it is saved somewhere other than in the copy.
#[track_caller]
fn play_on_from(player: &mut TestPlayer, copy: &Path) {
    let before = fs::read(copy).unwrap();
    player.order("sleep 2").gave(&["sleep 1", "sleep 2"]);
    assert!(fs::read(copy).unwrap() == before, "{} was played over", copy.display());
    let farewell = player.app.exit_message().unwrap();
    let save = farewell.strip_prefix("The game is saved in ").unwrap();
    assert_eq!(save::load(Path::new(save)).unwrap().record.orders(), 2);
}

#[test]
fn a_copy_is_not_played_over_whatever_its_name_and_however_it_is_loaded() {
    for name in ["dawn", "test-1940", "test-2"] {
        let mut player = under_way();
        let copy = player.press(&format!("S{name}<Enter>")).home().save_named(name).unwrap();
        play_on_from(player.restart().choose("Load").choose(name), &copy);
        load(&mut player, &copy);
        play_on_from(&mut player, &copy);

        let moved = player.folder.path().join("moved.toml");
        fs::rename(&copy, &moved).unwrap();
        load(&mut player, &moved);
        play_on_from(&mut player, &moved);
    }
}

#[test]
fn a_copy_that_bears_no_mark_is_known_by_its_name() {
    for name in ["dawn", "test-1940", "test-01"] {
        let mut player = under_way();
        let copy = player.home().save_named(name).unwrap();
        fs::copy(player.save(), &copy).unwrap();
        load(&mut player, &copy);
        play_on_from(&mut player, &copy);
    }
}

#[test]
fn the_library_does_not_save_over_a_copy() {
    let mut player = under_way();
    let copy = player.press("Sdawn<Enter>").home().save_named("dawn").unwrap();
    let before = fs::read(&copy).unwrap();
    assert!(crate::Game::open(&copy).unwrap().save(&copy).is_err());
    assert!(fs::read(&copy).unwrap() == before);
}

#[test]
fn a_game_kept_elsewhere_goes_on_in_its_own_file() {
    let mut player = under_way();
    let file = player.folder.path().join("dawn.toml");
    fs::rename(player.quit().save(), &file).unwrap();
    load(&mut player, &file);
    player.order("sleep 2");
    assert_eq!(save::load(&file).unwrap().record.orders(), 2);
    assert_eq!(player.home().list_saves(), []);
}

#[test]
fn starting_a_lesson_again_removes_no_copy() {
    let mut player = TestPlayer::at_menu();
    let profile = profile(&player.folder);
    let lesson = profile.library.lesson("1").unwrap();
    let name = format!("{}-2", lesson.id);
    player.app = App::lesson(profile, lesson);
    let AppStage::Battle(session) = &mut player.app.stage else { panic!("no lesson is on") };
    session.save_as(&name);

    let copy = player.home().save_named(&name).unwrap();
    load(&mut player, &copy);
    player.app.leave_lesson(crate::ui::screens::tutorial::LessonExit::Again).unwrap();
    assert!(fs::read_to_string(copy).unwrap().contains("\ncopy = true\n"));
}

#[test]
fn a_game_moves_to_a_new_save_if_another_file_takes_the_place_of_its_own() {
    let mut player = under_way();
    let save = player.save();
    fs::remove_file(&save).unwrap();
    fs::write(&save, "Another game").unwrap();
    player.order("sleep 2").sees("test-2.toml");
    assert_eq!(fs::read_to_string(&save).unwrap(), "Another game");
    assert_eq!(save::load(&player.home().save_named("test-2").unwrap()).unwrap().record.orders(), 2);
}
