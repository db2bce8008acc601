//! The replay viewer.

use super::*;
use crate::game::Side;

/// Seven orders over three turns, of which the fourth is the only attack.
fn viewer() -> TestPlayer {
    let header = SaveHeader { seed: 7, players: [Player::Greedy; 2] };
    let mut record = Record::begin(field(&[ARMY, PICKET, LURKER], "turns = 5"), header);
    for order in ["move 1 2,2", "end", "end", "attack 1 3,2", "end", "end", "sleep 2"] {
        record.give(&order.parse().unwrap()).unwrap();
    }
    let mut player = TestPlayer::at_menu();
    player.app = App::replay(profile(&player.folder), record, None);
    player
}

#[test]
fn it_plays_pauses_and_stops_at_the_end() {
    let mut player = viewer();
    assert_eq!(player.app.next_tick(), None);
    player.press(" ").sees("pause").app.tick();
    assert_eq!(player.sees("Order 1 of").press(" ").app.next_tick(), None);
    player.press(" ").settle().sees("Order 7 of 7").sees("play");
}

#[test]
fn it_goes_by_turns_and_to_any_order_or_turn() {
    let mut player = viewer();
    player.press("}").sees("Order 3 of").sees("Turn 2/5").press("}").sees("Order 6 of").press("{").sees("Order 3 of");
    player.press("g5<Enter>").sees("Order 5 of").press("gt2<Enter>").sees("Order 3 of");
    player.press("g99<Enter>").sees("Order 7 of").press("gx<Enter>").sees("Go to");
}

#[test]
fn the_log_is_searched_and_the_dice_inspected() {
    let mut player = viewer();
    player.press("/hammer attacks").sees("1 line").press("<Enter>").sees("Order 4 of 7: attack 1 3,2");
    player.press("x").sees("rolls").sees("It drew words").press("<Esc><n").sees("Order 4 of");
}

#[test]
fn taking_over_starts_a_new_save_from_that_order() {
    let mut player = viewer();
    player.press("}t").sees("as Axis").press("<Enter>").settle().gave(&["move 1 2,2", "end", "end"]);
    assert_eq!(player.saved().header().players, [Player::Human, Player::Greedy]);
    assert_eq!(player.saved().game().state().active, Side::First);
}

#[test]
fn a_player_cannot_edit_the_game() {
    TestPlayer::solo(field(&[ARMY, LURKER], "")).order("set 1 strength 15").sees("only a script").gave(&[]);
}

#[test]
fn the_cursor_goes_to_the_unit_of_an_order_that_leaves_no_mark() {
    viewer().press(">").sees("sleep 2").sees("1,4 Clear").press(";").sees("▸Infanterie");
}

#[test]
fn in_a_campaign_it_goes_from_battle_to_battle_and_a_turn_is_one_of_this_battle() {
    use crate::game::rules::campaign::testing::{FIELD, WAR, war};
    let mut record = Record::begin(war(WAR, FIELD).unwrap(), SaveHeader { seed: 7, players: HOT_SEAT });
    for order in ["end", "move 1 3,0", "end", "end", "choose 2", "end", "end", "end"] {
        record.give(&order.parse().unwrap()).unwrap();
    }
    let mut player = TestPlayer::at_menu();
    player.app = App::replay(profile(&player.folder), record, None);
    player.press("gt2<Enter>").sees("Order 4 of").sees("(Field,").press(")").sees("Order 5 of").sees("Field again");
    player.press("gt2<Enter>").sees("Order 8 of").press("(").sees("Order 5 of").press("(").sees("Order 0 of");
}
