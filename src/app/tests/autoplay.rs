//! What the general is handed, and that nothing interrupts it.

use super::*;
use crate::game::Turn;

#[test]
fn the_general_buys_without_a_dialog_about_formations() {
    let wing = "{ type = 'panzer_3e', hex = '5,1', formation = 'wing' },";
    let mut player =
        TestPlayer::solo(field(&[wing, LURKER], "systems = ['command']\nformations.wing = { name = 'Wing' }"));
    player.press("$$").settle();
    assert!(player.orders().iter().any(|order| order.starts_with("buy")), "{:?}", player.orders());
    assert_eq!(player.record().game().state().turn, Turn(2));
}

#[test]
fn a_stack_in_hand_is_handed_over_whole() {
    let pair = "{ type = 'german_infantry', hex = '1,2' },".repeat(2);
    let mut player = TestPlayer::solo(field(&[&pair, LURKER], "systems = ['command']\nstacking = 4"));
    player.point(1, 2).press("<Enter>@").settle();
    assert!(player.unit(1).moved && player.unit(2).moved, "{:?}", player.orders());
}
