//! What players learn of each other: the bell, names and talk.

use super::*;

#[test]
fn a_player_at_another_map_hears_the_bell_and_is_told_which_game_calls() {
    let server = TestServer::new("");
    let (mut ada, mut bob) = server.duel(field("15,5", ""));
    let other = server.offer(2, field("15,5", "name = 'Elsewhere'"), GREEDY);
    bob.press("q<Home><Down><Down><Down><Enter>").sees("Elsewhere: Axis").press("<Enter>");
    assert_eq!(other, GameId(2));
    // Ada was called when Bob joined her game.
    assert!(ada.session.rings_bell());

    ada.order("sleep 1");
    bob.settle();
    assert!(!bob.session.rings_bell());
    ada.order("end");
    bob.settle();
    assert!(bob.session.rings_bell());
    bob.sees("Game 1: your move against Ada.");
    assert!(!ada.settle().session.rings_bell());

    server.offer(1, field("15,5", ""), Opponent::Player("Bob".into()));
    assert!(bob.settle().session.rings_bell());
}

#[test]
fn a_player_on_any_other_screen_hears_the_bell_too() {
    let server = TestServer::new("");
    let mut ada = server.enrol(1, "Ada");
    let mut bob = server.enrol(2, "Bob");
    server.offer(1, field("15,5", ""), Opponent::Anyone);
    ada.press("n").sees("Your name");
    bob.press("<End><Enter><Enter>");
    assert!(ada.settle().session.rings_bell());
}

#[test]
fn news_is_shown_over_any_screen_until_a_key_comes_after_three_seconds() {
    let server = TestServer::new("");
    let (mut ada, mut bob) = server.duel(field("15,5", ""));
    for (number, keys) in ["?", "<Esc>qs", "<Esc>n", "<Esc>t<Enter>"].into_iter().enumerate() {
        bob.press(keys);
        ada.press(&format!("Q{number}<Enter><Esc>"));
        bob.sees(&format!("Game 1: Ada says: {number}"));
    }
    server.pass(2);
    bob.press("<Left>").sees("Ada says");
    server.pass(1);
    bob.sees("Ada says").press("<Left>").does_not_see("Ada says");
}

#[test]
fn a_name_that_looks_like_one_in_use_is_refused() {
    let server = TestServer::new("");
    server.enrol(1, "Ada");
    server.enrol(2, "Bob");
    server.enrol(3, "Zoé");
    // Cyrillic А, а and ВОВ, Greek ο, a zero, and full-width letters.
    for name in ["\u{410}da", "Ad\u{430}", "\u{412}\u{41e}\u{412}", "B\u{3bf}b", "B0b", "Ａｄａ", "Z\u{43e}é"] {
        server.enrol(4, name).sees("already");
    }
    server.enrol(4, "\u{430}nyone").sees("means something else");
    server.enrol(4, "Ада").sees("Salient lobby");
    server.enrol(5, "Zoe").sees("Salient lobby");
}

#[test]
fn no_message_is_dropped_before_it_is_read() {
    let server = TestServer::new("");
    let _players = server.duel(field("15,5", ""));
    let (hosted, side) = server.registry.game_of(server.player(1), FIRST).unwrap();
    for number in 1..=100 {
        hosted.send_chat(side, number.to_string()).unwrap();
    }
    assert!(hosted.send_chat(side, "one more".into()).unwrap_err().contains("100 unread"));
    assert_eq!(hosted.read_meta(|meta| meta.talk[0].text.clone()), "1");
    hosted.mark_chat_read(side.enemy());
    hosted.send_chat(side, "one more".into()).unwrap();
}
