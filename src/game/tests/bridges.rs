//! Blowing, bombing and rebuilding bridges. A road runs along the row, and crosses a river on 5,0.

use super::*;
use crate::game::rules::classic::bridges::{self, BridgeRefusal};
use crate::game::rules::classic::movement::Reach;
use crate::game::rules::logistics::SupplyNetwork;

fn valley() -> TestScenario {
    field(".....r..........")
        .with("bridges = true\nmap.roads = ['0,0 15,0']")
        .types("sappers = { based_on = 'infantry', traits = ['ignores_entrenchment'] }")
}

fn is_down(state: &crate::game::State) -> bool {
    state.board.repairs_needed(hex("5,0")) > 0
}

fn tank_can_cross(game: &Game, tank: u32) -> bool {
    Reach::of(game.state(), game.unit_by_number(tank)).contains(hex("6,0"))
}

#[test]
fn engineers_blow_a_bridge_at_once_and_rebuild_it_in_two_turns() {
    let mut game = valley().axis("sappers 3,0; tank 2,0").start();
    assert!(tank_can_cross(&game, 2));
    assert_eq!(game.refusal("blow 1 5,0"), Refusal::NotAdjacent(hex("5,0")));
    assert_eq!(game.refusal("rebuild 1 5,0"), BridgeRefusal::Standing(hex("5,0")).into());
    game.play("move 1 4,0; blow 1 5,0");
    assert!(!tank_can_cross(&game, 2));
    assert_eq!(stocks(&game, 1).1, 4);
    assert_eq!(game.refusal("rebuild 1 5,0"), Refusal::AlreadyFired);

    game.play("end; end; rebuild 1 5,0; end; end");
    assert!(!tank_can_cross(&game, 2));
    game.play("rebuild 1 5,0");
    assert!(tank_can_cross(&game, 2));
    assert!(*game.state().board == *crate::game::State::new(game.state().scenario.clone()).board);
}

#[test]
fn other_units_must_stay_put_may_fail_and_cannot_rebuild() {
    let mut game = valley().axis("infantry 3,0").start();
    game.play("move 1 4,0");
    assert_eq!(game.refusal("blow 1 5,0"), BridgeRefusal::NotHeld.into());
    game.play("end; end");
    let blows = |seed| {
        let mut trial = game.with_dice(seed);
        trial.play("blow 1 5,0");
        is_down(trial.state())
    };
    assert!((120..=160).contains(&(0..200).filter(|&seed| blows(seed)).count()));

    let mut fallen = valley().with("bridges_down = ['5,0']").axis("infantry 4,0").start();
    assert_eq!(fallen.refusal("rebuild 1 5,0"), BridgeRefusal::NotEngineers.into());
}

#[test]
fn no_bridge_is_blown_under_an_enemy_or_in_a_battle_without_the_rule() {
    let mut held = valley().axis("sappers 4,0").allies("infantry 5,0").start();
    assert_eq!(held.refusal("blow 1 5,0"), BridgeRefusal::EnemyOnIt.into());
    assert_eq!(held.refusal("blow 1 4,0"), BridgeRefusal::NoBridge(hex("4,0")).into());
    let mut classic = valley().with("bridges = false").axis("sappers 4,0").start();
    assert_eq!(classic.refusal("blow 1 5,0"), BridgeRefusal::Off.into());
}

#[test]
fn a_bombers_chance_goes_by_its_class_strength_stars_and_the_guards() {
    let chance = |bomber: &str, guards: &str| {
        let game = valley().axis(bomber).allies(guards).start();
        bridges::chance_to_destroy(game.view(AXIS), game.unit_by_number(1), hex("5,0")).unwrap()
    };
    assert_eq!(chance("tactical_bomber 5,0", ""), 40);
    assert_eq!(chance("level_bomber 5,0 experience=100 strength=5", ""), 15);
    assert_eq!(chance("tactical_bomber 5,0", "air_defence 6,0"), 26);

    let mut game = valley().with("rules.bridges.tactical_bomber_chance = 100").axis("tactical_bomber 1,0").start();
    assert_eq!(game.refusal("blow 1 5,0"), Refusal::NotOverhead);
    game.play("move 1 5,0; blow 1 5,0");
    assert!(is_down(game.state()));
}

#[test]
fn the_enemy_learns_of_it_only_by_seeing_it_and_a_move_stops_short_at_it() {
    let mut game = valley().types("tank.spotting = 1").axis("sappers 4,0").allies("tank 9,0").start();
    game.play("blow 1 5,0; end; end; move 1 1,0; end");
    assert!(is_down(game.state()) && !is_down(game.view(ALLIES)));
    game.play("move 2 4,0");
    assert_eq!(place_of(&game, 2), "6,0");
    assert!(is_down(game.view(ALLIES)));

    let mut watched = valley().axis("sappers 4,0").allies("tank 8,0").start();
    watched.play("blow 1 5,0");
    assert!(is_down(watched.view(ALLIES)));
}

#[test]
fn a_fallen_bridge_is_plain_river_for_supply() {
    let mut game = valley()
        .with("systems = ['logistics']\nsides.axis.edges = ['west']")
        .axis("sappers 6,0; division_hq 2,0; supply_depot 0,0")
        .start();
    let points = |game: &Game| {
        SupplyNetwork::of(game.view(AXIS), AXIS).tactical(UnitId(2), game.unit_by_number(1)).unwrap().points
    };
    assert_eq!(points(&game), 4);
    game.play("blow 1 5,0");
    // Two hexes of road, the river as hard going, and a hex of open ground.
    assert_eq!(points(&game), 2 + 4 + 1);
}
