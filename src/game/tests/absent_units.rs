//! A unit that is off the map keeps its side in the battle only while it could still enter.

use super::*;

/// Five turns, which France wins by lasting. Germany has the town on 0,0 and France the one on 4,0.
/// France's only unit on the map is number 2.
fn battle(absent: &str, more: &str) -> Game {
    let towns = field("C...C.").places("0,0 nation='germany'; 4,0 nation='france'");
    let towns = towns.with("turns = 5\nvictory = [{ side = 'allies' }]").with(more);
    towns.axis("tank 2,0").allies("infantry 5,0").allies(absent).start()
}

/// The winner and the last turn, if France disbands unit 2 on turn 1 and then nobody does anything.
fn ending(mut game: Game, first_orders: &str) -> (Option<Side>, u16) {
    game.play(first_orders);
    game.play("disband 2");
    while !game.state().is_over() {
        game.play("end");
    }
    (game.state().outcome.unwrap().winner, game.state().turn.0)
}

const ON_CALL: &str = "infantry 5,0 awaits='alarm'";

#[test]
fn a_unit_that_awaits_a_message_that_cannot_come_does_not_save_its_side() {
    for trigger in ["captured = '0,0'", "captured = '4,0', by = 'allies'", "turn = 4, delay = 2"] {
        let game = battle(ON_CALL, &format!("messages.alarm = {{ side = 'allies', {trigger} }}"));
        assert_eq!(ending(game, "end"), (Some(AXIS), 1), "{trigger}");
    }
}

#[test]
fn a_unit_that_could_be_called_saves_its_side_until_it_is_too_late() {
    let game = battle(ON_CALL, "messages.alarm = { side = 'allies', captured = '4,0' }");
    assert_eq!(ending(game.clone(), "end"), (Some(AXIS), 5));
    assert_eq!(ending(game, "move 1 4,0; end"), (Some(ALLIES), 5));
}

#[test]
fn a_unit_that_is_due_in_time_saves_its_side() {
    assert_eq!(ending(battle("infantry 5,0 arrives=5", ""), "end"), (Some(ALLIES), 5));
    let game = battle(ON_CALL, "messages.alarm = { side = 'allies', turn = 3, delay = 2 }");
    assert_eq!(ending(game, "end"), (Some(ALLIES), 5));
}

#[test]
fn a_reserve_saves_its_side_only_while_it_has_a_place_to_enter_at() {
    assert_eq!(ending(battle("infantry", ""), "move 1 4,0; end"), (Some(AXIS), 1));
    assert_eq!(ending(battle("fighter", ""), "end"), (Some(AXIS), 1));

    let mut game = battle("infantry", "");
    game.play("end; disband 2; end; end; deploy 3 4,0; end");
    assert!(!game.state().is_over());
}

#[test]
fn a_side_cannot_win_by_keeping_its_last_unit_in_reserve() {
    assert_eq!(ending(battle("infantry", ""), "end"), (Some(AXIS), 5));
}

#[test]
fn a_unit_that_never_came_adds_nothing_to_the_value_of_an_army() {
    let terms = "victory = [{ side = 'allies', most = 'value' }, { side = 'axis' }]";
    let mut game = battle(ON_CALL, &format!("{terms}\nmessages.alarm = {{ side = 'allies', captured = '0,0' }}"));
    while !game.state().is_over() {
        game.play("end");
    }
    assert_eq!(game.state().outcome.unwrap().winner, Some(AXIS));
}
