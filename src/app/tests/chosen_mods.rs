//! The mods that are switched on in the menu stay on.

use std::fs;

use super::menus::install;
use super::*;

fn cost_in_a_new_battle(player: &mut TestPlayer) -> u32 {
    player.restart().choose("New battle").choose("Sedan").press("<Enter>");
    player.record().game().state().scenario.catalog.unit_type("panzer_3e").unwrap().cost
}

#[test]
fn mods_are_on_at_the_next_start_in_the_order_that_they_were_switched_on() {
    let mut player = TestPlayer::at_menu();
    install(&player, "cheap", "[unit_types.panzer_3e]\ncost = 12");
    install(&player, "dear", "[unit_types.panzer_3e]\ncost = 900");
    player.restart().choose("Mods").choose("dear").choose("cheap");
    player.restart().sees("2 of 2 on");
    assert_eq!(cost_in_a_new_battle(&mut player), 12);
    player.restart().choose("Mods").choose("cheap");
    assert_eq!(cost_in_a_new_battle(&mut player), 900);
}

#[test]
fn a_mod_that_has_broken_or_gone_is_explained_and_stops_nothing() {
    let mut player = TestPlayer::at_menu();
    for name in ["broken", "gone", "sound"] {
        install(&player, name, "");
    }
    player.restart().choose("Mods").choose("broken").choose("gone").choose("sound");
    install(&player, "broken", "[unit_types.panzer_3e]\ncots = 1");
    fs::remove_dir_all(player.home().mods().join("gone")).unwrap();
    player.restart().sees("`broken`").sees("cots").sees("`gone`").press("<Esc>").sees("1 of 2 on");
    player.restart().sees("1 of 2 on");
}

#[test]
fn a_damaged_list_of_mods_is_explained_and_left_alone() {
    let mut player = TestPlayer::at_menu();
    install(&player, "sound", "");
    fs::write(player.home().chosen_mods(), "mods = [").unwrap();
    player.restart().sees("correct or delete").press("<Esc>");
    player.choose("Mods").choose("sound").sees("only until you leave").press("<Esc>").sees("[x] sound");
    assert_eq!(fs::read_to_string(player.home().chosen_mods()).unwrap(), "mods = [");
}

#[test]
fn a_mod_from_the_command_line_is_for_that_run_only() {
    let mut player = TestPlayer::at_menu();
    install(&player, "chosen", "");
    install(&player, "passing", "");
    player.app = App::menu(Profile::open(player.home(), vec![player.home().mods().join("passing")]).unwrap());
    player.choose("Mods").choose("chosen").sees("[x] passing");
    player.restart().choose("Mods").sees("[x] chosen").does_not_see("[x] passing");
}
