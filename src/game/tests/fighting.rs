//! Losses, suppression, retreat and surrender.

use super::*;

/// A tank that always fires first and suppresses with every roll.
fn assault(grid: &str) -> TestScenario {
    field(grid).with(STUNNING).types("tank.initiative = 9")
}

#[test]
fn kills_are_lasting_and_suppression_is_not() {
    for (table, strength) in [(LETHAL, 6), (STUNNING, 10)] {
        let mut game = field("...").with(table).axis("artillery 0,0 strength=4").allies("tank 2,0").start();
        game.play("attack 1 2,0");
        assert_eq!((game.unit_by_number(2).strength_points(), game.unit_by_number(2).suppressed), (strength, 0));
    }
}

#[test]
fn over_strength_points_fire_but_hits_never_exceed_the_target() {
    for (table, hits) in [(LETHAL, (3, 0)), (STUNNING, (0, 3))] {
        let mut game = field("...").with(table).axis("artillery 0,0 strength=13").allies("tank 2,0 strength=3").start();
        let volley = fight(&mut game, "attack 1 2,0").volleys.remove(0);
        assert_eq!((volley.rolls.len(), (volley.killed, volley.suppressed)), (13, hits));
    }
}

#[test]
fn a_part_of_a_point_fires_with_that_chance_and_dies_like_a_whole_one() {
    let mut game = field("...").with(LETHAL).axis("artillery 0,0").allies("tank 2,0").start();
    wear_down(&mut game, 1, 2300);
    wear_down(&mut game, 2, 2001);
    assert_eq!([1, 2].map(|unit| game.unit_by_number(unit).strength_points()), [3, 3]);
    let destroyed = reseeded(&game, 1000).map(|mut game| {
        game.play("attack 1 2,0");
        game.state().unit(UnitId(2)).inspect(|tank| assert_eq!(tank.strength, Strength(1))).is_none()
    });
    assert_rate(destroyed, 0.3);
}

#[test]
fn a_wholly_suppressed_defender_retreats_straight_back_and_loses_its_trenches() {
    let open = assault(".../.../...").with(NEVER_RUGGED);
    let mut game = open.axis("tank 1,0").allies("infantry 1,1 entrenchment=4").start();
    assert_close(forecast(&game, 1, 2).odds().retreat, 1.0);
    game.play("attack 1 1,1");
    assert_eq!([1, 2].map(|unit| place_of(&game, unit)), ["1,0", "1,2"]);
    assert_eq!((game.unit_by_number(2).entrenchment.level, game.unit_by_number(2).strength_points()), (0, 10));
}

#[test]
fn a_retreat_goes_as_far_as_it_can_to_an_empty_hex_that_it_can_enter() {
    for (grid, friends, refuge) in
        [(".../.../~~.", "", "2,2"), (".../.../..~", "infantry 1,2; fighter 0,2", "0,2"), (".../~../~~~", "", "2,1")]
    {
        let mut game = assault(grid).axis("tank 1,0").allies("infantry 1,1").allies(friends).start();
        game.play("attack 1 1,1");
        assert_eq!(place_of(&game, 2), refuge, "{grid}");
    }
}

#[test]
fn a_unit_that_cannot_retreat_surrenders() {
    for (grid, defenders) in [("..~", "infantry 1,0"), ("...", "infantry 1,0; tank 2,0"), ("...", "fortification 1,0")]
    {
        let mut game = assault(grid).axis("tank 0,0").allies(defenders).start();
        assert_close(forecast(&game, 1, 2).odds().surrender, 1.0);
        game.play("attack 1 1,0");
        assert_eq!((fate(&game, 2), prestige(&game, AXIS)), (Some(Fate::Surrendered), 100 / 24), "{defenders}");
    }
}

#[test]
fn nobody_retreats_with_a_point_left_from_afar_from_aircraft_or_from_a_spent_attacker() {
    for (attacker, defender) in [
        ("tank 1,0 strength=9", "infantry 2,0"),
        ("artillery 0,0", "infantry 2,0"),
        ("fighter 2,0", "infantry 2,0 ammo=0"),
        ("anti_aircraft 2,0", "fighter 2,0 ammo=0"),
        ("recon 1,0", "infantry 2,0"),
        ("recon 1,0", "tank 2,0"),
    ] {
        let mut game = assault("....").with("rules.initiative.die = 1").axis(attacker).allies(defender).start();
        let before = [1, 2].map(|unit| place_of(&game, unit));
        game.play("attack 1 2,0");
        assert_eq!([1, 2].map(|unit| place_of(&game, unit)), before, "{attacker} against {defender}");
    }
}
