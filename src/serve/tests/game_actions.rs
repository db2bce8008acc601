//! Draws, aborts, pairs and rematches.

use super::data::reopen;
use super::*;

const SECOND: GameId = GameId(2);
const PAIR: GameTerms = GameTerms { pair: true, ..RATED };

#[test]
fn a_draw_needs_both_players_and_an_offer_lapses_when_the_other_moves() {
    let server = TestServer::new("");
    let (mut ada, mut bob) = server.duel_on(field("15,5", ""), RATED);
    assert!(server.act(2, FIRST, GameAction::AcceptDraw).is_err());
    server.act(1, FIRST, GameAction::OfferDraw).unwrap();
    assert!(server.act(1, FIRST, GameAction::AcceptDraw).is_err());
    bob.sees("Ada offers a draw").press("<Esc><Down><Enter><Down><Enter>");
    ada.sees("Bob declines the draw");
    assert!(server.act(1, FIRST, GameAction::OfferDraw).is_err(), "one offer a half-turn");

    ada.order("end");
    server.act(1, FIRST, GameAction::OfferDraw).unwrap();
    bob.settle().sees("DRAW OFFERED").order("end").does_not_see("DRAW OFFERED");
    assert!(server.act(2, FIRST, GameAction::AcceptDraw).is_err());

    server.act(1, FIRST, GameAction::OfferDraw).unwrap();
    ada.settle().order("end");
    bob.press("qa").sees("Accept the draw").press("<Enter>").sees("drawn");
    ada.sees("a draw was agreed");
    assert!(server.exec(1, "save 1").is_ok());
}

#[test]
fn a_game_can_be_aborted_until_its_first_order() {
    let server = TestServer::new("");
    let (mut ada, _bob) = server.duel_on(field("15,5", ""), RATED);
    server.after_a_crash().act(2, FIRST, GameAction::Abort).unwrap();
    ada.order("sleep 1");
    assert!(server.act(1, FIRST, GameAction::Abort).is_err());
    assert!(server.after_a_crash().act(2, FIRST, GameAction::Abort).is_err());
}

#[test]
fn a_stranger_can_do_nothing_about_a_game() {
    let server = TestServer::new("");
    let _players = server.duel_on(field("15,5", ""), RATED);
    server.enrol(3, "Eve");
    for action in [GameAction::Abort, GameAction::OfferDraw, GameAction::AllowSpectators] {
        assert_eq!(server.act(3, FIRST, action).unwrap_err(), "You have no game 1.");
    }
    assert!(server.registry.view_offer(server.player(3), FIRST).is_err());
}

#[test]
fn a_rematch_swaps_the_sides_and_a_handicap_goes_with_its_player() {
    let server = TestServer::new("");
    let (mut ada, mut bob) = server.duel_on(field("15,5", ""), GameTerms { handicaps: [0, 50], ..RATED });
    assert!(server.act(1, FIRST, GameAction::Rematch).is_err());
    ada.press("qx<Enter>a").sees("Ask for a rematch").press("<Enter>").sees("not joined");
    bob.sees("Ada offers you a rematch");
    assert!(server.act(2, FIRST, GameAction::Rematch).is_err());

    server.registry.join(server.player(2), SECOND).unwrap();
    let game = server.json(2, SECOND);
    assert_eq!((&game["army"], &game["seconds_left"]), (&"Axis".into(), &600.into()));
    let scenario = server.saved(SECOND).game().state().scenario.clone();
    assert_eq!(Side::BOTH.map(|side| scenario.side(side).handicap), [50, 0]);
    assert_ne!(server.saved(FIRST).header().seed, server.saved(SECOND).header().seed);
}

#[test]
fn a_pair_is_aborted_whole_or_not_at_all() {
    let server = TestServer::new("");
    let (mut ada, _bob) = server.duel_on(field("15,5", ""), PAIR);
    let restarted = server.after_a_crash();
    restarted.act(2, SECOND, GameAction::Abort).unwrap();
    assert_eq!([FIRST, SECOND].map(|game| restarted.json(1, game)["result"].clone()), ["aborted"; 2]);

    ada.press("q<Home><Down><Down><Down><Enter><Enter>").sees("Axis").order("sleep 1");
    for player in [1, 2] {
        assert!(server.act(player, SECOND, GameAction::Abort).unwrap_err().contains("one of a pair"));
    }
}

#[test]
fn a_crash_as_a_pair_is_accepted_leaves_exactly_two_games() {
    for is_second_written in [false, true] {
        let server = TestServer::new("");
        drop(server.duel_on(field("15,5", ""), PAIR));
        let server = reopen(server, |folder| {
            let first = std::fs::read_to_string(folder.join("games/1.toml")).unwrap();
            std::fs::write(folder.join("games/1.toml"), first.replace("paired_with = 2", "")).unwrap();
            if !is_second_written {
                std::fs::remove_file(folder.join("games/2.toml")).unwrap();
            }
        });
        let server = server.unwrap();
        server.registry.resume();
        let games = server.registry.game_listings(server.player(1));
        assert_eq!(games.iter().map(|game| game.side).collect::<Vec<_>>(), Side::BOTH);
    }
}

#[test]
fn a_pair_takes_room_for_two_games_on_each_list() {
    let server = TestServer::new("--max-games 2");
    let _players = [server.enrol(1, "Ada"), server.enrol(2, "Bob")];
    server.offer_on(1, field("15,5", ""), Opponent::Anyone, PAIR);
    let war = field("15,5", "").into();
    assert!(server.registry.begin(server.player(1), &war, Side::First, &GREEDY, GameTerms::default()).is_err());
    server.offer(2, field("15,5", ""), GREEDY);
    assert!(server.registry.join(server.player(2), FIRST).unwrap_err().contains("limit of games"));
}

#[test]
fn a_new_game_never_takes_the_number_of_a_deleted_game_of_a_pair() {
    let server = TestServer::new("");
    drop(server.duel_on(field("15,5", ""), PAIR));
    server.admin("adjudicate 2 abort").unwrap();
    for number in [1, 2] {
        server.registry.remove(server.player(number), SECOND).unwrap();
    }
    assert_eq!(server.after_a_crash().offer(1, field("15,5", ""), GREEDY), GameId(3));
}
