//! The way from the main menu to a game.

use std::fs;

use super::*;

#[test]
fn a_battle_is_begun_with_the_sides_chosen() {
    let mut seat = TestPlayer::at_menu();
    seat.does_not_see("Continue").choose("New battle").choose("Sedan").sees("victory").press("s<Enter>");
    assert_eq!(seat.record().header().players, [Player::General, Player::Human]);
    seat.sees("French").press("<Enter><Esc>").choose("Main menu").find("Continue").sees("Sedan, turn 1");
    assert!(seat.press("q").app.is_finished());
}

#[test]
fn a_skirmish_is_made_to_the_size_asked_and_can_be_continued() {
    let mut seat = TestPlayer::at_menu();
    seat.choose("Skirmish").find("Size").press("<Left>").sees("small");
    seat.find("Armies").press("<Left><Left>").sees("8 units").press("<Enter><Enter>");
    let begun = seat.record().game().state().clone();
    assert_eq!((begun.size().width, begun.size().height, begun.units().count()), (20, 16, 16));
    assert_eq!(seat.restart().choose("Continue").record().game().state().units().count(), 16);
}

#[test]
fn continue_passes_over_a_newer_save_that_cannot_be_played() {
    let mut seat = TestPlayer::solo(field(&[ARMY, LURKER], ""));
    seat.order("sleep 1").quit();
    fs::write(seat.home().saves().join("a.toml"), "junk").unwrap();
    seat.restart().choose("Continue").gave(&["sleep 1"]);
}

pub fn install(seat: &TestPlayer, name: &str, units: &str) {
    let folder = seat.home().mods().join(name);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("mod.toml"), format!("[mod]\nname = '{name}'")).unwrap();
    fs::write(folder.join("units.toml"), units).unwrap();
}

#[test]
fn a_mod_is_switched_on_and_off_and_a_broken_one_is_explained() {
    let mut seat = TestPlayer::at_menu();
    install(&seat, "broken", "\n[unit_types.panzer_3e]\ncots = 1");
    install(&seat, "cheap", "[unit_types.panzer_3e]\ncost = 12");
    seat.restart().choose("Mods").choose("broken").sees("units.toml:3").sees("cots").press("<Esc>").does_not_see("[x]");
    seat.choose("cheap").sees("[x] cheap").choose("cheap").does_not_see("[x]").choose("cheap").press("<Esc>");
    seat.choose("New battle").choose("Sedan").press("<Enter>");
    let cost = |seat: &TestPlayer| seat.record().game().state().scenario.catalog.unit_type("panzer_3e").unwrap().cost;
    assert_eq!(cost(&seat), 12);
    assert_eq!(cost(seat.restart().choose("Continue")), 12, "the save needs no mod");
}

#[test]
fn empty_lists_say_so_and_take_no_harm_from_keys() {
    let mut seat = TestPlayer::at_menu();
    seat.choose("Load").press("<Down><End>r<Enter>").sees("no games").press("<Esc>");
    seat.choose("Mods").press("<Up> <Enter>").sees("new mod").press("<Esc>").sees("Skirmish");
}
