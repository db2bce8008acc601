use super::*;
use crate::content::schema::Grade::{self, Major, Minor};

type ExpectedEnding = (Option<Side>, Grade, u16);

/// Three turns for two French objectives, on 1,0 and 2,0, and a town on 3,0. Unit 3 can destroy unit 4 or 5.
fn battle(conditions: &str) -> Game {
    let places = "1,0 nation='france' objective=true; 2,0 nation='france' objective=true; 3,0 nation='france'";
    let field = field(".CCC.....").places(places).with(LETHAL).with(&format!("turns = 3\nvictory = [{conditions}]"));
    let axis = "tank 0,0 tag='column'; tank 4,0 tag='column'; artillery 5,0";
    field.axis(axis).allies("infantry 7,0 tag='guard'; infantry 8,0 tag='guard' strength=15").start()
}

/// The winner, the grade and the last turn, if after these orders nobody does anything.
fn ending(mut game: Game, orders: &str) -> ExpectedEnding {
    game.play(orders);
    while !game.state().is_over() {
        game.play("end");
    }
    assert_eq!(game.refusal("end"), Refusal::GameOver);
    assert!(Side::BOTH.iter().all(|&side| game.view(side).outcome == game.state().outcome));
    let outcome = game.state().outcome.unwrap();
    (outcome.winner, outcome.grade, game.state().turn.0)
}

/// Checks which orders meet an Axis condition that is tried after the last turn.
#[track_caller]
fn assert_wins(test: &str, cases: &[(&str, bool)]) {
    let game = battle(&format!("{{ side = 'axis', {test} }}"));
    for &(orders, wins) in cases {
        assert_eq!(ending(game.clone(), orders), (wins.then_some(AXIS), Minor, 3), "{test}: {orders}");
    }
}

#[test]
fn conditions_are_tried_in_order_and_a_deadline_counts_its_own_turn() {
    let game = battle(
        "{ side = 'axis', grade = 'major', all_objectives = true, by_turn = 2 }, \
         { side = 'axis', all_objectives = true }, { side = 'allies' }",
    );
    for (wait, expected) in [(0, (Some(AXIS), Major, 1)), (1, (Some(AXIS), Major, 2)), (2, (Some(AXIS), Minor, 3))] {
        assert_eq!(ending(game.clone(), &format!("{}move 1 1,0; move 2 2,0", "end; end; ".repeat(wait))), expected);
    }
    assert_eq!(ending(game, "move 1 1,0"), (Some(ALLIES), Minor, 3));
}

#[test]
fn victory_is_judged_as_a_half_turn_ends_and_time_runs_out_after_the_second() {
    let mut game = battle("{ side = 'axis', objectives = 1, by_turn = 1 }");
    game.play("move 1 1,0");
    assert!(!game.state().is_over());
    game.play("end");
    assert_eq!(game.state().outcome.map(|outcome| outcome.condition), Some(Some(0)));

    let mut game = battle("{ side = 'axis', hold = ['3,0'] }");
    game.play("move 2 3,0; end; end; move 2 2,0; disband 3; end; move 4 4,0; end; end");
    assert_eq!(ending(game, "move 4 3,0"), (None, Minor, 3));
}

#[test]
fn objectives_by_number_and_by_name() {
    assert_wins("objectives = 1", &[("move 2 3,0", false), ("move 1 1,0", true)]);
    assert_wins("objectives = 1, hold = ['2,0']", &[("move 1 1,0", false), ("move 1 2,0", true)]);
    assert_wins("most = 'objectives'", &[("move 1 1,0", false), ("move 1 1,0; move 2 2,0", true)]);
}

#[test]
fn destroying_damaging_and_preserving() {
    assert_wins("destroy = { tag = 'guard', count = 1 }", &[("attack 3 8,0", false), ("attack 3 7,0", true)]);
    assert_wins("destroy = { tag = 'guard' }", &[("attack 3 7,0", false)]);
    let all = battle("{ side = 'axis', destroy = { tag = 'guard' }, by_turn = 3 }");
    assert_eq!(ending(all, "attack 3 7,0; end; disband 5"), (Some(AXIS), Minor, 1));
    // Ten points of twenty-five.
    assert_wins(
        "damage = { tag = 'guard', percent = 40 }",
        &[("end", false), ("attack 3 8,0", true), ("attack 3 7,0", true)],
    );
    assert_wins("damage = { tag = 'guard', percent = 41 }", &[("attack 3 8,0", false)]);
    assert_wins("preserve = { tag = 'column' }", &[("disband 3", true), ("disband 1", false)]);
    assert_wins("preserve = { tag = 'column', count = 1 }", &[("disband 1", true), ("disband 1; disband 2", false)]);
}

#[test]
fn the_greater_value_counts_price_and_strength() {
    // 300 against 250.
    assert_wins("most = 'value'", &[("end", true), ("disband 1", false), ("disband 1; attack 3 8,0", true)]);
}

#[test]
fn tagged_units_leave_by_their_exits_and_are_not_lost() {
    let exit = "exit = { tag = 'column', hexes = ['2,0'] }, preserve = { tag = 'column' }";
    assert_wins(exit, &[("move 1 2,0", false), ("move 1 2,0; move 2 1,0", false), ("move 1 2,0; move 2 2,0", true)]);
    let mut game = battle("{ side = 'axis', exit = { tag = 'column', count = 1, hexes = ['6,0'] } }");
    game.clone().play("move 3 6,0; end; end; move 3 5,0");
    game.play("move 2 6,0");
    assert_eq!(fate(&game, 2), Some(Fate::Exited));
    assert_eq!(ending(game, "end"), (Some(AXIS), Minor, 3));
}

#[test]
fn an_army_that_has_all_left_by_its_exits_is_judged_at_once() {
    let game = battle("{ side = 'axis', exit = { tag = 'column', hexes = ['2,0'] } }, { side = 'allies' }");
    assert_eq!(ending(game.clone(), "disband 3; move 1 2,0; move 2 2,0"), (Some(AXIS), Minor, 1));
    assert_eq!(ending(game, "disband 3; move 1 2,0; disband 2"), (Some(ALLIES), Minor, 1));
}

#[test]
fn a_side_with_no_units_loses_whatever_it_holds() {
    for default in ["{ side = 'allies' }", "{}"] {
        assert_eq!(ending(battle(default), "end; disband 4; disband 5"), (Some(AXIS), Major, 1));
        assert_eq!(ending(battle(default), "end; end; end; end; end; disband 4; disband 5"), (Some(AXIS), Major, 3));
    }
    let duel = field("..").with(LETHAL).with("rules.initiative.die = 1").axis("tank 0,0").allies("tank 1,0");
    assert_eq!(ending(duel.start(), "attack 1 1,0"), (None, Minor, 1));
}

#[test]
fn a_condition_without_a_side_is_a_draw() {
    assert_eq!(ending(battle("{}, { side = 'allies' }"), "end"), (None, Minor, 3));
}
