//! Hints and handing over to the general, which think on the player's view and give orders as the player would.

use super::*;

#[test]
fn a_hint_gives_no_order_until_it_is_followed_and_is_not_for_the_side_that_waits() {
    let server = TestServer::new("");
    let (mut ada, mut bob) = server.duel(field("15,5", ""));
    bob.press("!").does_not_see("Hint").press("!$$").settle();
    ada.press("!").sees("Hint").sees("! again");
    assert_eq!(server.orders(FIRST), [""; 0]);
    ada.press("!");
    assert_eq!(server.orders(FIRST).len(), 1);
}

#[test]
fn a_hint_tells_nothing_of_what_is_out_of_sight() {
    let hint = |lurker| TestServer::new("").duel(field(lurker, "")).0.press("!").sees("Hint").bytes("xterm");
    assert!(hint("15,5") == hint("7,2"));
}

#[test]
fn a_unit_is_handed_over_alone() {
    let server = TestServer::new("");
    let (mut ada, _bob) = server.duel(field("15,5", ""));
    ada.press("<Tab>#").sees("no formation");
    ada.press("@").settle().sees("The general has finished");
    let record = server.saved(FIRST);
    let mut units: Vec<_> = record.entries()[1..].iter().map(|entry| entry.order.unit()).collect();
    units.dedup();
    assert!(matches!(units[..], [Some(_)]), "{:?}", server.orders(FIRST));
    assert_eq!(record.game().state().active, Side::First);
}

#[test]
fn the_turn_is_handed_over_on_a_second_press_and_ends_with_the_opponent_called() {
    let server = TestServer::new("");
    let (mut ada, mut bob) = server.duel(field("15,5", ""));
    ada.press("$").sees("again").press("$<Esc>").settle();
    assert_eq!(server.orders(FIRST), [""; 0], "command was taken back before the first order");

    ada.press("$$").settle();
    let orders = server.orders(FIRST);
    assert!(orders.len() > 1 && orders.iter().position(|order| order == "end") == Some(orders.len() - 1), "{orders:?}");
    bob.settle().sees("e end turn");
    assert!(bob.session.rings_bell());

    bob.order("end");
    ada.settle();
    assert_eq!(server.orders(FIRST).len(), orders.len() + 1, "the general keeps command for one turn only");
}

#[test]
fn terms_without_hints_allow_no_kind_of_help() {
    let server = TestServer::new("");
    let (mut ada, _bob) = server.duel_on(field("15,5", ""), RATED);
    for keys in ["!!", "<Tab>@", "<Tab>#", "$$"] {
        ada.press(keys).settle().sees("allow no hints");
    }
    assert_eq!(server.orders(FIRST), [""; 0]);
}

#[test]
fn help_that_is_taken_is_recorded_for_the_opponent_to_see() {
    let server = TestServer::new("");
    let (mut ada, _bob) = server.duel(field("15,5", ""));
    ada.press("!<Left>!<Left>$$");
    server.after_a_crash().connect(2).press("<End>a").sees("Ada took 2 hints and 1 hand-over.");
}
