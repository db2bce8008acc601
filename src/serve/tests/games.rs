//! Playing on the server: live, by correspondence, and when things go wrong.

use std::sync::Mutex;

use super::*;
use crate::app::controller::GiveResult;
use crate::game::{Order, View};
use crate::ui::UiContext;

#[test]
fn two_players_take_turns_and_each_sees_the_others_moves_as_they_are_made() {
    let server = TestServer::new("");
    let (mut ada, mut bob) = server.duel(field("15,5", ""));
    bob.sees("Ada is at the map").order("end");
    assert_eq!(server.orders(FIRST), [""; 0], "Bob moved out of turn");

    ada.order("attack 2 3,2");
    bob.settle().sees("attacks").does_not_see("e end turn");
    assert!(!bob.session.rings_bell());
    ada.order("end").sees("Bob is at the map");
    bob.settle().sees("e end turn");
    assert!(bob.session.rings_bell());
    bob.press("q");
    ada.sees("Bob is away");
    assert_eq!(server.orders(FIRST), ["attack 2 3,2", "end"]);
}

#[test]
fn what_a_player_missed_is_played_back_once_even_after_a_crash() {
    let server = TestServer::new("");
    let (mut ada, mut bob) = server.duel(field("15,5", ""));
    ada.order("end").press("q");
    bob.settle().order("move 3 2,1").order("end");

    let crashed = server.after_a_crash();
    for server in [&server, &crashed] {
        assert_eq!(server.exec(1, "games").unwrap(), "1\tyour move\tTest\tAxis\tBob\tturn 2/99\n");
        let mut ada = server.connect(1);
        ada.press("<Enter>").sees("while you were away").sees("Turn 1/99");
        ada.press("<Enter>").session.tick();
        ada.sees("2,1").sees("Turn 1/99").settle().sees("Turn 2/99");
        ada.press("q<Enter>").does_not_see("while you were away").sees("Turn 2/99");
    }
}

#[test]
fn what_is_out_of_sight_changes_no_byte_that_is_sent() {
    let sent = |lurker: &str, moves: &[&str]| {
        let server = TestServer::new("");
        let (mut ada, mut bob) = server.duel(field(lurker, ""));
        let mut screens = vec![ada.order("end").bytes("xterm")];
        bob.settle();
        for order in moves {
            bob.order(order);
        }
        assert_eq!(server.orders(FIRST)[1..], *moves);
        screens.push(ada.settle().bytes("xterm"));
        bob.order("end");
        for keys in ["", "v", "c", "<Esc>o", "<Esc>l", "<Esc>q", "<Enter>"] {
            screens.push(ada.settle().press(keys).bytes("xterm"));
        }
        screens
    };
    assert!(sent("15,5", &[]) == sent("13,1", &["move 4 12,3", "sleep 3"]));
}

#[test]
fn dice_cannot_be_undone_but_a_harmless_order_can_even_while_it_is_watched() {
    let server = TestServer::new("");
    let (mut ada, mut bob) = server.duel(field("15,5", ""));
    let before = bob.settle().text();
    ada.order("sleep 1");
    bob.settle().press("u");
    assert_eq!(server.orders(FIRST), ["sleep 1"]);
    ada.press("u").sees("Undone");
    assert_eq!(bob.settle().text(), before);

    ada.order("attack 2 3,2").press("u").sees("rolled no dice");
    server.connect(1).press("<Enter>u").sees("rolled no dice");
    assert_eq!(server.orders(FIRST), ["attack 2 3,2"]);
}

#[test]
fn the_save_and_the_replay_wait_for_the_end_and_are_only_for_the_players() {
    let server = TestServer::new("");
    let (mut ada, mut bob) = server.duel(field("15,5", "turns = 1\nvictory = [{ side = 'allies' }]"));
    let mut eve = server.enrol(3, "Eve");
    ada.press("S").sees("until the game").press("<Enter>qr").sees("is not over").press("<Enter><Enter><Enter>");
    assert!(server.exec(1, "save 1").unwrap_err().contains("is not over"));

    ada.order("end");
    bob.settle().order("end").settle().sees("20 : 20").press("<Down><Enter>").sees("Order 0 of 2");
    bob.press("r").settle().sees("Chance of winning");
    ada.settle().sees("20 : 20").press("<Esc>q<Enter>").sees("20 : 20");
    ada.press("<Esc>q").sees("lost").sees("ssh here save 1 > game-1.toml");
    assert_eq!(server.exec(2, "save 1").unwrap(), server.saved(FIRST).to_text());
    assert_eq!(server.after_a_crash().exec(2, "games").unwrap(), "1\tfinished\tTest\tAllies\tAda\twon\n");

    eve.does_not_see("Test");
    assert_eq!(server.exec(3, "save 1"), Err("You have no game 1.".into()));
    for command in ["save ../host_key", "save 1 2", "save -1", "save", "", "cat saves/1.toml", "games; id"] {
        assert!(server.exec(1, command).is_err(), "{command}");
    }
    assert!(server.exec(9, "save 1").unwrap_err().contains("has not played here"));
}

#[test]
fn the_seed_is_too_long_to_guess() {
    let server = TestServer::new("");
    let _ada = server.enrol(1, "Ada");
    let scenario = field("15,5", "");
    let seeds = [(); 2].map(|()| server.saved(server.offer(1, scenario.clone(), GREEDY)).header().seed);
    assert!(seeds[0] != seeds[1] && seeds.iter().any(|&seed| seed > u32::MAX.into()), "{seeds:?}");
}

#[test]
fn a_second_connection_takes_the_seat_over() {
    let server = TestServer::new("");
    let (mut ada, mut bob) = server.duel(field("15,5", ""));
    ada.press(":end");
    let mut again = server.connect(1);
    again.press("<Enter><Enter>");
    // The old connection gives its order before it has heard.
    ada.session.handle(&Input::Key(Key::Enter), &UiContext::for_test());
    ada.sees("on another terminal");
    drop(ada);
    bob.sees("Ada is at the map");
    again.order("sleep 1");
    assert_eq!(server.orders(FIRST), ["sleep 1"]);
}

#[test]
fn the_computer_plays_its_turn_whether_or_not_anyone_watches() {
    let server = TestServer::new("");
    let mut ada = server.enrol(1, "Ada");
    server.offer(1, field("15,5", ""), GREEDY);
    ada.press("<End><Enter><Enter>").order("end").awaits("Turn 2/99");
    ada.order("end").press("q").awaits("turn 3/99").sees("Your move");
    assert!(!ada.session.rings_bell());
    assert!(save::verify(&server.saved(FIRST)).is_ok());
}

#[test]
fn a_computer_that_thinks_for_ever_or_panics_holds_up_nobody() {
    static BRAKE: Mutex<()> = Mutex::new(());
    struct SlowThenPanickingBot;
    impl Bot for SlowThenPanickingBot {
        fn order(&mut self, _: &View) -> Order {
            drop(BRAKE.lock());
            panic!("as the test intends");
        }
    }
    let server = TestServer::with("", |player, seed| match player {
        Player::Random => Some(Box::new(SlowThenPanickingBot)),
        _ => new_bot(player, seed),
    });
    let mut ada = server.enrol(1, "Ada");
    let mut bob = server.enrol(2, "Bob");
    let brake = BRAKE.lock();
    server.offer(1, field("15,5", ""), Opponent::Computer(Player::Random));
    server.offer(2, field("15,5", ""), GREEDY);
    ada.press("<End><Enter><Enter>").order("end").press("q").sees("Waiting").press("<Enter>l").sees("Hammer");
    bob.press("<End><Enter><Enter>").order("end").awaits("Turn 2/99");
    drop(brake);
    ada.press("<Esc>").awaits("Turn 2/99");
    assert_eq!(server.orders(FIRST), ["end", "end"]);
}

#[test]
fn a_panic_in_a_game_sends_its_players_to_the_lobby_and_loses_nothing() {
    let server = TestServer::new("");
    let (mut ada, mut bob) = server.duel(field("15,5", ""));
    ada.order("attack 2 3,2").press("q");
    let (hosted, side) = server.registry.game_of(server.player(1), FIRST).unwrap();
    let token = hosted.join(side, &Arc::default()).unwrap().token;
    assert!(hosted.with_token::<()>(token, |_| panic!("as the test intends")).is_none());

    bob.sees("met a fault");
    ada.press("<Enter>").order("end");
    assert_eq!(server.orders(FIRST), ["attack 2 3,2", "end"]);
}

#[test]
fn an_order_that_cannot_be_saved_is_shown_to_nobody() {
    let server = TestServer::new("");
    let (mut ada, mut bob) = server.duel(field("15,5", ""));
    let saves = server.folder.path().join("saves");
    let aside = server.folder.path().join("aside");
    std::fs::rename(&saves, &aside).unwrap();
    std::fs::write(&saves, "").unwrap();
    for client in [ada.order("attack 2 3,2"), bob.settle()] {
        client.sees("could not save").does_not_see("attacks").does_not_see("/saves");
    }
    std::fs::remove_file(&saves).unwrap();
    std::fs::rename(&aside, &saves).unwrap();
    ada.press("<Enter><Enter><Enter>").order("sleep 1");
    assert_eq!(server.orders(FIRST), ["sleep 1"]);
}

#[test]
fn free_orders_cannot_fill_the_disk() {
    let server = TestServer::new("");
    let _ada = server.enrol(1, "Ada");
    let (hosted, side) =
        server.registry.game_of(server.player(1), server.offer(1, field("15,5", ""), Opponent::Anyone)).unwrap();
    let token = hosted.join(side, &Arc::default()).unwrap().token;
    let give = |order: &str| match hosted.give(token, &order.parse().unwrap()) {
        GiveResult::Accepted(_) => Ok(()),
        GiveResult::Refused(reason) => Err(reason),
        GiveResult::Ignored => panic!("the token has lapsed"),
    };
    let refusal = ["sleep 1", "wake 1"].into_iter().cycle().take(2000).find_map(|order| give(order).err());
    // A thousand, and ten for each of two units.
    assert_eq!(refusal.as_deref(), Some("this server allows 1020 orders a turn: end the turn"));
    assert!(give("end").is_ok());
}

#[test]
fn games_of_one_battle_share_its_data_and_others_do_not() {
    let server = TestServer::new("");
    server.enrol(1, "Ada");
    let scenarios = ["15,5", "15,5", "15,4"].map(|lurker| {
        let game = server.offer(1, field(lurker, ""), GREEDY);
        server.registry.game(game).unwrap().read_save().unwrap().game().state().scenario.clone()
    });
    assert!(Arc::ptr_eq(&scenarios[0], &scenarios[1]));
    assert_eq!(scenarios[2].placements[3].def.hex, Some(crate::grid::Hex::new(15, 4)));
}

#[test]
fn a_screen_that_finds_no_room_for_effects_shows_the_result_at_once() {
    for (flags, has_effects) in [("--max-effects 1", true), ("--max-effects 0", false)] {
        let server = TestServer::new(flags);
        let (mut ada, _bob) = server.duel(field("15,5", ""));
        ada.order("move 1 2,2").settle().order("attack 1 3,2");
        assert_eq!(server.orders(FIRST).len(), 2);
        assert_eq!(ada.session.next_tick().is_some(), has_effects, "{flags}");
        assert_eq!(ada.settle().session.next_tick(), None);
        assert_eq!(server.registry.shared.effects.admit().is_some(), has_effects, "the room was not given back");
    }
}
