//! The rules read the ground from the state, and not from the scenario.

use super::*;

#[test]
fn terrain_is_read_from_the_board() {
    let game = field(".r.").axis("tank 0,0").start();
    let mut view = game.view(AXIS).clone();
    let river = view.board.terrain(hex("1,0"));
    view.board_mut().set_terrain(hex("2,0"), river);
    assert!(view.terrain(hex("2,0")).has(Feature::River));
    assert!(!view.scenario.terrain(hex("2,0")).has(Feature::River));
}
