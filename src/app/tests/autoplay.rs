//! What the general is handed, and that nothing interrupts it.

use super::*;
use crate::game::Turn;

#[test]
fn the_general_buys_without_a_dialog_about_formations() {
    let wing = "{ type = 'panzer_3e', hex = '5,1', formation = 'wing' },";
    let mut seat =
        TestPlayer::solo(field(&[wing, LURKER], "systems = ['command']\nformations.wing = { name = 'Wing' }"));
    seat.press("$$").settle();
    assert!(seat.orders().iter().any(|order| order.starts_with("buy")), "{:?}", seat.orders());
    assert_eq!(seat.record().game().state().turn, Turn(2));
}

#[test]
fn a_stack_in_hand_is_handed_over_whole() {
    let pair = "{ type = 'german_infantry', hex = '1,2' },".repeat(2);
    let mut seat = TestPlayer::solo(field(&[&pair, LURKER], "systems = ['command']\nstacking = 4"));
    seat.point(1, 2).press("<Enter>@").settle();
    assert!(seat.unit(1).moved && seat.unit(2).moved, "{:?}", seat.orders());
}
