//! What players learn of each other: the bell, names and talk.

use super::*;

#[test]
fn a_player_at_another_map_hears_the_bell_and_is_told_which_game_calls() {
    let club = Club::new("");
    let (mut ada, mut bob) = club.duel(field("15,5", ""));
    let other = club.offer(2, field("15,5", "name = 'Elsewhere'"), GREEDY);
    bob.press("q<Home><Down><Down><Down><Enter>").sees("Elsewhere: Axis").press("<Enter>");
    assert_eq!(other, GameId(2));
    // Ada was called when Bob joined her game.
    assert!(ada.visit.is_called());

    ada.order("sleep 1");
    bob.settle();
    assert!(!bob.visit.is_called());
    ada.order("end");
    bob.settle();
    assert!(bob.visit.is_called());
    bob.sees("Game 1 is waiting for you");
    assert!(!ada.settle().visit.is_called());

    club.offer(1, field("15,5", ""), Opponent::Player("Bob".into()));
    assert!(bob.settle().visit.is_called());
}

#[test]
fn a_player_on_any_other_screen_hears_the_bell_too() {
    let club = Club::new("");
    let mut ada = club.enrol(1, "Ada");
    let mut bob = club.enrol(2, "Bob");
    club.offer(1, field("15,5", ""), Opponent::Anyone);
    ada.press("n").sees("Your name");
    bob.press("<End><Enter><Enter>");
    assert!(ada.settle().visit.is_called());
}

#[test]
fn a_name_that_looks_like_one_in_use_is_refused() {
    let club = Club::new("");
    club.enrol(1, "Ada");
    club.enrol(2, "Bob");
    club.enrol(3, "Zoé");
    // Cyrillic А, а and ВОВ, Greek ο, a zero, and full-width letters.
    for name in ["\u{410}da", "Ad\u{430}", "\u{412}\u{41e}\u{412}", "B\u{3bf}b", "B0b", "Ａｄａ", "Z\u{43e}é"] {
        club.enrol(4, name).sees("already");
    }
    club.enrol(4, "\u{430}nyone").sees("means something else");
    club.enrol(4, "Ада").sees("Salient lobby");
    club.enrol(5, "Zoe").sees("Salient lobby");
}

#[test]
fn no_message_is_dropped_before_it_is_read() {
    let club = Club::new("");
    let _players = club.duel(field("15,5", ""));
    let (table, side) = club.hall.own(club.player(1), FIRST).unwrap();
    for number in 1..=100 {
        table.say(side, number.to_string()).unwrap();
    }
    assert!(table.say(side, "one more".into()).unwrap_err().contains("100 unread"));
    assert_eq!(table.read(|card| card.talk[0].text.clone()), "1");
    table.hear(side.enemy());
    table.say(side, "one more".into()).unwrap();
}
