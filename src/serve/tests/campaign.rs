//! A campaign on the server.

use super::*;
use crate::game::rules::campaign::testing::{FIELD, WAR, war};

#[test]
fn two_players_go_from_battle_to_battle_in_one_game() {
    let server = TestServer::new("");
    let mut ada = server.enrol(1, "Ada");
    let mut bob = server.enrol(2, "Bob");
    let game = server
        .registry
        .begin(server.player(1), &war(WAR, FIELD).unwrap(), Side::First, &Opponent::Anyone, GameTerms::default())
        .unwrap();
    bob.press("<End><Enter><Enter><Enter>");
    ada.press("<End>").sees("Field (campaign)").press("<Enter>").sees("Take the prize.");
    ada.press("<Enter><Enter>").sees("Your core army").press("<Enter>e").settle().order("move 1 3,0").order("end");
    ada.settle()
        .sees("Splendid.")
        .press("c")
        .sees("Strength")
        .does_not_see("replay")
        .does_not_see("Review")
        .press("<Esc>");
    bob.settle().sees("when your opponent is ready").does_not_see("Splendid.").press("<Enter>");
    assert!(server.exec(2, &format!("save {game}")).is_err(), "the save stays shut between battles");

    ada.press("<Enter>").settle().sees("Which way?").press("<Down><Enter>").settle().sees("Battle 2: Field again");
    assert_eq!(server.orders(game), ["end", "move 1 3,0", "end", "end", "choose 2"]);
    assert_eq!(server.after_a_crash().saved(game).game().unit_by_number(3).title(), "3rd Tank");
}

#[test]
fn the_lobby_offers_the_built_in_campaign() {
    let server = TestServer::new("");
    let mut ada = server.enrol(1, "Ada");
    ada.press("<Down><Down><Enter>").sees("The Long Road").press("<Enter>").sees("How a campaign goes");
}
