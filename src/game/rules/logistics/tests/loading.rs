use super::*;
use crate::content::schema::Carrier;
use crate::game::Refusal;
use crate::game::rules::logistics::{DeliveryProblem, PendingLoad};

fn rides(game: &Game, unit: u32) -> &str {
    game.unit_by_number(unit).stats().id.as_str()
}

#[test]
fn a_train_runs_only_on_its_railway() {
    let mut game = row("foot 1,0; foot 25,0; depot 0,0", "map.railways = ['0,0 15,0']\nsides.axis.trains.count = 2");
    assert_eq!(game.refusal("load 2 train"), Refusal::NoRailway(hex("25,0")));
    assert_eq!(game.refusal("load 2"), Refusal::NoPool(Carrier::Trucks));
    assert_eq!(game.refusal("load 3 train"), Refusal::Immobile);
    assert_eq!(game.refusal("unload 1"), Refusal::NotLoaded);
    game.play("load 1 train");
    assert_eq!(game.refusal("land 1 2,0"), Refusal::NotEmbarked);
    assert!(matches!(game.refusal("move 1 16,0"), Refusal::Impassable { .. }));
    game.play("move 1 15,0; end; end");
    assert_eq!((rides(&game, 1), game.state().pools(AXIS)[2].free()), ("troop_train", 1));
    game.play("unload 1; move 1 16,0");
    assert_eq!((rides(&game, 1), game.state().pools(AXIS)[2].free()), ("foot", 2));
}

#[test]
fn the_enemy_meets_a_loaded_unit_as_its_transport() {
    let mut game = row("foot 1,0; foe 2,0", "");
    game.play("load 1");
    assert_eq!(game.view(ALLIES).unit(UnitId(1)).unwrap().stats().id.as_str(), "supply_trucks");
}

#[test]
fn an_order_to_load_waits_for_a_point_to_come_free() {
    for release in ["unload 3", "priority 4 off", "disband 3"] {
        let units = "depot 0,0; hq 3,0; foot 4,0; foot 5,0 ammo = 0; foot 6,0; foot 7,0";
        let mut game = row(units, "sides.axis.trucks.count = 2");
        game.play("load 3; load 6; load 5");
        assert_eq!(game.state().waiting(game.unit_by_number(6)), Some(PendingLoad::Load(Carrier::Trucks)));
        game.play(release);
        assert_eq!((rides(&game, 6), rides(&game, 5)), ("supply_trucks", "foot"), "after {release}");
    }
}

#[test]
fn a_waiting_unit_gets_nothing_and_its_order_lapses() {
    let mut game = row("depot 0,0; hq 3,0; foot 4,0 ammo = 0", "sides.axis.trucks.count = 1");
    assert!(game.play("load 3; end").contains(&withheld(3, DeliveryProblem::Busy)));
    assert_eq!((game.state().waiting(game.unit_by_number(3)), game.ammo(3), game.account(3).isolated), (None, 0, None));
    game.play("end; load 3; move 3 5,0; end");
    assert_eq!((rides(&game, 3), game.ammo(3)), ("foot", 12));
}

#[test]
fn a_loaded_unit_keeps_its_point_from_the_convoys_until_it_is_off() {
    let mut game =
        row("depot 0,0; hq 3,0; foot 4,0; foot 5,0 ammo = 0, priority = 'off'", "sides.axis.trucks.count = 1");
    game.play("load 3; priority 4 normal; end; end; move 3 7,0; unload 3; end");
    assert_eq!((rides(&game, 3), game.ammo(4)), ("supply_trucks", 0));
    game.play("end; end");
    assert_eq!((rides(&game, 3), game.ammo(4)), ("foot", 12));
}
