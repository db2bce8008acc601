//! Deployment, reserves and arrivals.

use super::*;
use crate::game::Phase;

#[test]
fn each_side_with_a_zone_deploys_blind_before_the_first_turn() {
    let zones =
        "sides.axis = { deployment = ['0,0', '1,0', '2,0'], prestige = 100 }\nsides.allies.deployment = ['5,0']";
    let field = field("..~...").with(zones).types("heavy = { based_on = 'tank' }");
    let mut game = field.axis("tank; infantry 0,0; infantry 3,0").allies("tank; tank 4,0").start();
    assert_eq!(game.refusal("move 2 1,0"), Refusal::Deploying);
    assert_eq!(game.refusal("deploy 1 5,0"), Refusal::NotDeploymentHex(hex("5,0")));
    assert_eq!(game.refusal("deploy 1 0,0"), Refusal::Occupied(hex("0,0")));
    assert_eq!(game.refusal("deploy 1 2,0"), Refusal::Impassable { hex: hex("2,0"), terrain: "ocean".into() });
    assert_eq!(game.refusal("deploy 3 1,0"), Refusal::NotInReserve);
    game.play("upgrade 1 heavy; deploy 2 1,0; deploy 1 0,0");
    assert!(!spots(&game, AXIS, 5));

    game.play("end");
    assert_eq!((game.state().phase, game.state().active), (Phase::Deployment, ALLIES));
    game.play("deploy 4 5,0; end");
    assert_eq!((game.state().phase, game.state().active, game.state().turn), (Phase::Battle, AXIS, Turn(1)));
    assert!(spots(&game, AXIS, 4) && !game.unit_by_number(1).has_acted());
}

#[test]
fn deploying_on_to_a_hidden_enemy_fails_without_showing_it() {
    let mut game = field("..").with("sides.axis.deployment = ['0,0', '1,0']").axis("tank").allies("tank 1,0").start();
    assert_eq!(game.play("deploy 1 1,0"), [Event::Foiled { side: AXIS, hex: hex("1,0") }]);
    game.play("deploy 1 0,0");
}

#[test]
fn a_reserve_enters_later_like_a_purchase_but_free() {
    let mut game = field("C...").places("0,0 nation='germany'").axis("tank").start();
    assert_eq!(game.refusal("move 1 1,0"), Refusal::OffMap(UnitId(1)));
    assert_eq!(game.refusal("deploy 1 2,0"), Refusal::NoMuster { hex: hex("2,0"), facility: Feature::City });
    game.play("deploy 1 1,0");
    assert_eq!(game.refusal("move 1 2,0"), Refusal::AlreadyMoved);
    assert_eq!(game.refusal("deploy 1 0,0"), Refusal::NotInReserve);
}

#[test]
fn an_arrival_enters_ready_on_its_turn_on_its_hex_or_the_nearest_with_room() {
    let units = "tank 0,0 arrives=2; tank 0,0 arrives=2; tank 0,0 arrives=2";
    let mut game = field("..~~..").axis(units).allies("infantry 5,0 arrives=1").start();
    assert_eq!(game.refusal("deploy 1 0,0"), Refusal::NotInReserve);
    assert_eq!(place_of(&game, 4), "off the map");
    game.play("end");
    assert_eq!([1, 4].map(|unit| place_of(&game, unit)), ["off the map", "5,0"]);
    game.play("end");
    assert_eq!([1, 2, 3].map(|unit| place_of(&game, unit)), ["0,0", "1,0", "off the map"]);
    assert!(spots(&game, AXIS, 4) && spots(&game, ALLIES, 2));
    game.play("disband 1; end; end");
    assert_eq!(place_of(&game, 3), "0,0", "one without room waits");
}
