//! Typing in a text box.

use super::*;

fn player() -> TestPlayer {
    TestPlayer::solo(field(&[ARMY, LURKER], ""))
}

#[test]
fn a_long_order_is_taken_whole_and_its_end_is_in_view() {
    let padding = " ".repeat(200);
    let mut player = player();
    player.press(&format!(":move 1{padding}2,1")).sees(" 2,1").press("<Home>").sees(":move 1").press("<Enter>");
    player.press(":").paste(&format!("sleep{padding}2")).press("<Enter>");
    player.gave(&["move 1 2,1", "sleep 2"]);
}

#[test]
fn an_order_can_be_corrected_at_the_cursor() {
    let mut player = player();
    player.press(":ove 3 2,<Home>m<End>1<Left><Left><Left><Left><Left><Right><Backspace>1<Enter>");
    player.gave(&["move 1 2,1"]);
}
