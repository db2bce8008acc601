//! A campaign at a table.

use super::*;
use crate::game::campaign::testing::{FIELD, WAR, war};

#[test]
fn two_players_go_from_battle_to_battle_in_one_game() {
    let club = Club::new("");
    let (mut ada, mut bob) = (club.enrol(1, "Ada"), club.enrol(2, "Bob"));
    let game = club.hall.begin(club.player(1), war(WAR, FIELD).unwrap(), Side::First, &Opponent::Anyone).unwrap();
    bob.press("<End><Enter><Enter><Enter>");
    ada.press("<End>").sees("Field (campaign)").press("<Enter>").sees("Take the prize.");
    ada.press("<Enter><Enter>").sees("Your core army").press("<Enter>e").settle().order("move 1 3,0").order("end");
    ada.settle().sees("Splendid.").press("c").sees("Strength").misses("replay").press("<Esc>");
    bob.settle().sees("when your opponent is ready").misses("Splendid.").press("<Enter>");
    assert!(club.errand(2, &format!("save {game}")).is_err(), "the save stays shut between battles");

    ada.press("<Enter>").settle().sees("Which way?").press("<Down><Enter>").settle().sees("Battle 2: Field again");
    assert_eq!(club.orders(game), ["end", "move 1 3,0", "end", "end", "choose 2"]);
    assert_eq!(club.after_a_crash().saved(game).game().numbered(3).title(), "3rd Tank");
}

#[test]
fn the_lobby_offers_the_built_in_campaign() {
    let club = Club::new("");
    let mut ada = club.enrol(1, "Ada");
    ada.press("<Down><Down><Enter>").sees("The Long Road").press("<Enter>").sees("How a campaign goes");
}
