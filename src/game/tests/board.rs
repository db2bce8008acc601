//! The rules read the ground from the state, and not from the scenario.

use super::*;
use crate::game::rules::classic::movement::Reach;

#[test]
fn a_unit_cannot_cross_a_river_once_its_bridge_is_gone() {
    let game = field(".r....").with("map.roads = ['0,0 5,0']").axis("tank 0,0").start();
    let before = game.view(AXIS);
    let reaches_far_bank = |view: &crate::game::View| Reach::of(view, game.unit_by_number(1)).contains(hex("3,0"));
    assert!(before.terrain(hex("1,0")).has(Feature::River) && reaches_far_bank(before));

    let mut after = before.clone();
    assert!(after.has_board(&before.board), "a copy shares the board");
    after.board_mut().remove_roads(hex("1,0"));
    assert!(!reaches_far_bank(&after));
    assert!(!after.board.road_leads(hex("0,0"), hex("0,0").direction_to(hex("1,0")).unwrap()));
    assert!(!after.has_board(&before.board) && reaches_far_bank(before), "the original is unchanged");
}

#[test]
fn terrain_is_read_from_the_board() {
    let game = field(".r.").axis("tank 0,0").start();
    let mut view = game.view(AXIS).clone();
    let river = view.board.terrain(hex("1,0"));
    view.board_mut().set_terrain(hex("2,0"), river);
    assert!(view.terrain(hex("2,0")).has(Feature::River));
    assert!(!view.scenario.terrain(hex("2,0")).has(Feature::River));
}
