//! Marching as one.

use super::*;

const ONE: &str = "formations.a.name = 'A'\n";

#[test]
fn a_stack_marches_at_its_slowest_units_pace_until_it_arrives() {
    let mut game = row("horse 0,0 formation='a'; foot 0,0 formation='a'; foe 23,0", &format!("{STACKS}{ONE}"));
    game.play("march f1 8,0");
    for reached in ["3,0", "6,0", "8,0", "8,0"] {
        game.play(TURN);
        assert_eq!([1, 2].map(|unit| place(&game, unit)), [reached; 2]);
    }
    assert!(game.unit_by_number(1).standing_order.is_none() && game.state().column_of(UnitId(1)).is_none());
}

#[test]
fn scattered_units_keep_the_same_pace_and_gather_round_the_goal() {
    let mut game = row("horse 1,0 formation='a'; foot 0,0 formation='a'; foe 23,0", ONE);
    game.play("march f1 7,0");
    assert_eq!([1, 2].map(|unit| place(&game, unit)), ["4,0", "3,0"]);
    game.play("end; end; end; end; end; end");
    assert_eq!([1, 2].map(|unit| place(&game, unit)), ["7,0", "6,0"]);
    assert!(game.unit_by_number(2).standing_order.is_none());
}

#[test]
fn a_column_goes_round_what_any_of_it_cannot_cross() {
    let grid = ".....~./.sss.~./.sss.~./.sss.~.";
    let barred = "terrain.swamp.cost.horse_drawn = 'X'\nterrain.clear.cost.horse_drawn = '1'";
    let mut game = field(grid, "foot 0,3; gun 0,3; foe 6,3", &format!("{STACKS}{barred}"));
    game.play("march 1 2 4,3");
    for _ in 0..6 {
        game.play(TURN);
        assert_eq!(place(&game, 1), place(&game, 2));
    }
    assert_eq!(place(&game, 1), "4,3");
    assert_eq!(game.refusal("march 1 2 6,0"), refused(CommandRefusal::NoWayTogether(hex("6,0"))));
}

#[test]
fn a_stack_splits_and_joins_within_the_stacking_limit() {
    let mut game = row("2*foot 0,0; 2*foot 3,0; foe 23,0", "stacking = 3");
    game.play("march 1 2 3,0");
    assert_eq!([1, 2].map(|unit| place(&game, unit)), ["2,0"; 2], "there is no room for both");
    game.play("end; end; march 1 3,0");
    assert_eq!([1, 2].map(|unit| place(&game, unit)), ["3,0", "2,0"]);
    assert_eq!(game.state().column_of(UnitId(2)), Some(&[UnitId(2)][..]));
}

#[test]
fn the_whole_column_halts_when_any_of_it_sees_the_enemy() {
    let mut game = row("foot 0,0; scout 0,0; foe 5,0", STACKS);
    game.play("march 1 2 12,0; end; end");
    assert_eq!([1, 2].map(|unit| game.unit_by_number(unit).standing_order), [None; 2]);
}

#[test]
fn a_skip_holds_a_standing_march_but_not_a_fresh_order() {
    let mut game = row("2*foot 0,0; foe 23,0", STACKS);
    game.play("skip 1; skip 2; march 1 2 9,0; end; end; skip 1; skip 2; end; end");
    assert_eq!([1, 2].map(|unit| place(&game, unit)), ["3,0"; 2]);
    game.play(TURN);
    assert_eq!([1, 2].map(|unit| place(&game, unit)), ["6,0"; 2]);
}
