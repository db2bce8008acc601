//! Delayed units, draws and faulty terrain are read as LGeneral reads them.

use super::*;

/// Unit 6. LGeneral ignores the position of a delayed unit.
const DELAYED: &str = "unit { id = 1 nation = north x = 3 y = 1 delay = 1 }";

#[test]
fn delayed_units_are_left_out_where_the_players_can_buy() {
    let (lea, notes) = lea("[more]", DELAYED);
    assert_eq!(lea.units.len(), 5);
    assert!(notes.not_carried_over.iter().any(|what| what.contains("--no-purchases")));
}

#[test]
fn a_condition_that_is_labelled_a_draw_is_no_victory() {
    let (lea, notes) = lea("result = minor", "result = draw");
    let winners: Vec<_> = lea.victory.iter().map(|term| term.side.as_ref().map(|side| side.as_str())).collect();
    assert_eq!(winners, [Some("red"), Some("blue")]);
    assert_warns(&notes, "cannot end in a draw");
}

#[test]
fn a_movement_type_with_no_costs_is_an_error_in_the_terrain_file() {
    let mut files = game(SCENARIO);
    files[2].1 = latin1(&TERRAIN.replace("leg {", "legs {"));
    assert_fails(&files, "test.tdb", line_of(TERRAIN, "terrain {"), "movement type `leg`");
}

#[test]
fn a_terrain_that_lacks_some_costs_is_named() {
    let mut files = game(SCENARIO);
    files[2].1 = latin1(&TERRAIN.replace("leg { fair = 1 rain = 2 snow = A }", "leg { rain = 2 snow = A }"));
    let (_, notes) = imported(&files, "lea_1915");
    assert_warns(&notes, "Meadow lacks costs for `leg`");
}
