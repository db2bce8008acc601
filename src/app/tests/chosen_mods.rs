//! The mods that are switched on in the menu stay on.

use std::fs;

use super::menus::install;
use super::*;

fn cost_in_a_new_battle(seat: &mut TestPlayer) -> u32 {
    seat.restart().choose("New battle").choose("Sedan").press("<Enter>");
    seat.record().game().state().scenario.catalog.unit_type("panzer_3e").unwrap().cost
}

#[test]
fn mods_are_on_at_the_next_start_in_the_order_that_they_were_switched_on() {
    let mut seat = TestPlayer::at_menu();
    install(&seat, "cheap", "[unit_types.panzer_3e]\ncost = 12");
    install(&seat, "dear", "[unit_types.panzer_3e]\ncost = 900");
    seat.restart().choose("Mods").choose("dear").choose("cheap");
    seat.restart().sees("2 of 2 on");
    assert_eq!(cost_in_a_new_battle(&mut seat), 12);
    seat.restart().choose("Mods").choose("cheap");
    assert_eq!(cost_in_a_new_battle(&mut seat), 900);
}

#[test]
fn a_mod_that_has_broken_or_gone_is_explained_and_stops_nothing() {
    let mut seat = TestPlayer::at_menu();
    for name in ["broken", "gone", "sound"] {
        install(&seat, name, "");
    }
    seat.restart().choose("Mods").choose("broken").choose("gone").choose("sound");
    install(&seat, "broken", "[unit_types.panzer_3e]\ncots = 1");
    fs::remove_dir_all(seat.home().mods().join("gone")).unwrap();
    seat.restart().sees("`broken`").sees("cots").sees("`gone`").press("<Esc>").sees("1 of 2 on");
    seat.restart().sees("1 of 2 on");
}

#[test]
fn a_damaged_list_of_mods_is_explained_and_left_alone() {
    let mut seat = TestPlayer::at_menu();
    install(&seat, "sound", "");
    fs::write(seat.home().chosen_mods(), "mods = [").unwrap();
    seat.restart().sees("correct or delete").press("<Esc>");
    seat.choose("Mods").choose("sound").sees("only until you leave").press("<Esc>").sees("[x] sound");
    assert_eq!(fs::read_to_string(seat.home().chosen_mods()).unwrap(), "mods = [");
}

#[test]
fn a_mod_from_the_command_line_is_for_that_run_only() {
    let mut seat = TestPlayer::at_menu();
    install(&seat, "chosen", "");
    install(&seat, "passing", "");
    seat.app = App::menu(Profile::open(seat.home(), vec![seat.home().mods().join("passing")]).unwrap());
    seat.choose("Mods").choose("chosen").sees("[x] passing");
    seat.restart().choose("Mods").sees("[x] chosen").does_not_see("[x] passing");
}
