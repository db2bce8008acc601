//! The clock of a game, which here is ten minutes a turn.

use super::data::reopen;
use super::*;

#[test]
fn a_win_can_be_claimed_only_when_the_opponents_time_is_gone() {
    let server = TestServer::new("");
    let (mut ada, mut bob) = server.duel_on(field("15,5", ""), RATED);
    ada.sees("10:00 left");
    server.pass(449);
    ada.sees("2:31 left").does_not_see("you have");
    server.pass(1);
    ada.sees("Game 1: you have 2:30 left.");
    server.pass(149);
    bob.sees("0:01 on their clock");
    assert!(server.act(2, FIRST, GameAction::ClaimWin).is_err());

    server.pass(1);
    assert!(server.act(1, FIRST, GameAction::ClaimWin).is_err());
    bob.sees("Ada is out of time").press("<Esc><Down><Enter>").sees("Claim the win").press("<Enter>");
    ada.sees("the Axis ran out of time");
    assert_eq!(server.json(2, FIRST)["result"], "won");
    assert_eq!(server.orders(FIRST), ["resign 0"]);
}

#[test]
fn a_late_player_may_move_until_the_claim_and_each_turn_has_its_whole_time() {
    let server = TestServer::new("");
    let (mut ada, _bob) = server.duel_on(field("15,5", ""), RATED);
    server.pass(5000);
    ada.order("end");
    assert!(server.act(2, FIRST, GameAction::ClaimWin).is_err() && server.act(1, FIRST, GameAction::ClaimWin).is_err());
    assert_eq!(server.json(2, FIRST)["seconds_left"], 600);
}

#[test]
fn orders_and_undoing_them_gain_no_time() {
    let server = TestServer::new("");
    let (mut ada, _bob) = server.duel_on(field("15,5", ""), RATED);
    server.pass(100);
    ada.order("sleep 1").press("uq<Enter>");
    assert_eq!(server.json(1, FIRST)["seconds_left"], 500);
}

#[test]
fn a_clock_survives_a_restart_and_stands_still_while_the_server_is_down() {
    let server = TestServer::new("");
    let (mut ada, bob) = server.duel_on(field("15,5", ""), RATED);
    server.pass(70);
    ada.order("end");
    server.pass(200);
    assert_eq!(server.after_a_crash().json(2, FIRST)["seconds_left"], 400);

    drop((ada, bob));
    let server = reopen(server, |folder| std::fs::write(folder.join(CLOCK), "9000000").unwrap()).unwrap();
    server.pass(15);
    assert_eq!(server.json(2, FIRST)["seconds_left"], 385);
}

#[test]
fn a_move_that_a_crash_left_only_in_the_save_still_stops_a_claim() {
    let server = TestServer::new("");
    let (mut ada, bob) = server.duel_on(field("15,5", ""), RATED);
    server.pass(600);
    let meta_file = server.registry.shared.folder.game_meta(FIRST);
    let before = std::fs::read(&meta_file).unwrap();
    ada.order("end");
    drop((ada, bob));
    let server = reopen(server, |_| std::fs::write(meta_file, before).unwrap()).unwrap();
    assert!(server.act(2, FIRST, GameAction::ClaimWin).is_err());
    assert_eq!(server.json(2, FIRST)["status"], "your_move");
}

#[test]
fn one_who_never_came_back_to_their_offer_has_it_aborted_and_loses_nothing() {
    let server = TestServer::new("");
    drop(server.enrol(1, "Ada"));
    let mut bob = server.enrol(2, "Bob");
    let war = field("15,5", "").into();
    server.registry.begin(server.player(1), &war, Side::Second, &Opponent::Anyone, RATED).unwrap();
    server.pass(5000);
    bob.press("<End><Enter><Enter><Enter>").sees("10:00 left").order("end");
    assert!(server.act(2, FIRST, GameAction::Abort).is_err());
    server.pass(600);
    assert!(server.act(2, FIRST, GameAction::ClaimWin).is_err());
    server.act(2, FIRST, GameAction::Abort).unwrap();
    assert!(server.registry.shared.results.current().ratings.is_empty());
}

#[test]
fn one_who_comes_to_either_game_of_a_pair_can_lose_both_on_time() {
    let server = TestServer::new("");
    let (_ada, mut bob) = server.duel_on(field("15,5", ""), GameTerms { pair: true, ..RATED });
    bob.press("q<Home><Down><Down><Down><Enter><Enter>").order("end");
    server.pass(600);
    for game in [FIRST, GameId(2)] {
        server.act(2, game, GameAction::ClaimWin).unwrap();
    }
}
