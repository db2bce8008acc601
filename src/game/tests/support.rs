//! Support fire and interception.

use super::*;

/// The units that support the defender of 2,2, in the order that they fire.
fn supporters(game: &mut Game, orders: &str) -> Vec<u32> {
    let volleys = fight(game, orders).volleys.into_iter();
    let support = volleys.filter(|volley| matches!(volley.role, VolleyRole::Support | VolleyRole::Interception));
    support.map(|volley| volley.firer.unwrap().0).collect()
}

/// 2,2 is ringed by 2,1, 3,1, 3,2, 2,3, 1,2 and 1,1.
fn plain() -> TestScenario {
    field("...../...../...../...../.....").with(BLANKS)
}

#[test]
fn every_gun_beside_the_defender_fires_for_as_long_as_it_has_shells() {
    let guns = "mortar 2,3 ammo=1; artillery 1,2; artillery 2,4; air_defence 3,2";
    let field = plain().types("mortar = { based_on = 'artillery', range = 1 }").axis("tank 2,1; tank 3,1");
    let mut game = field.allies("infantry 2,2").allies(guns).start();
    assert_eq!(supporters(&mut game, "attack 1 2,2"), [4, 5]);
    assert_eq!(supporters(&mut game, "attack 2 2,2"), [5]);
    assert_eq!([4, 5, 6, 7].map(|gun| stocks(&game, gun).1), [0, 3, 5, 5]);
    assert_eq!(stocks(&game, 1).1, 4, "support fire is not answered");
}

#[test]
fn guns_do_not_support_against_ranged_fire_or_aircraft_nor_from_their_trucks() {
    let field = plain().axis("artillery 2,0; fighter 2,2; tank 2,1");
    let mut game = field.allies("infantry 2,2; artillery 2,3 transport='land_transport'").start();
    assert_eq!(supporters(&mut game, "attack 1 2,2"), [0; 0]);
    assert_eq!(supporters(&mut game, "attack 2 2,2"), [0; 0]);
    assert_eq!(supporters(&mut game.clone(), "attack 3 2,2"), [5]);
    assert_eq!(supporters(&mut game, "end; mount 5; end; attack 3 2,2"), [0; 0]);
}

#[test]
fn air_defence_covers_surface_units_within_its_range() {
    let field = plain().types("short = { based_on = 'air_defence', range = 0 }; anti_aircraft.range = 1");
    let guns = "air_defence 2,3; short 1,2; anti_aircraft 3,2; air_defence 2,4";
    let mut game = field.axis("fighter 2,2; fighter 2,1").allies("infantry 2,2; level_bomber 3,1").allies(guns).start();
    assert_eq!(supporters(&mut game, "attack 1 2,2"), [5]);
    assert_eq!(
        supporters(&mut game, "move 1 1,2; move 2 2,2; attack 2 3,1"),
        [0; 0],
        "never in a fight between aircraft"
    );
}

#[test]
fn the_strongest_fighter_intercepts_and_each_only_once_a_half_turn() {
    let raid = plain().axis("fighter 2,1; fighter 3,1; fighter 1,1");
    let mut game = raid.allies("level_bomber 2,2; fighter 2,3 strength=4; fighter 1,2; tactical_bomber 3,2").start();
    assert_eq!(supporters(&mut game, "attack 1 2,2"), [6]);
    assert_eq!(supporters(&mut game, "attack 2 2,2"), [5]);
    assert_eq!(supporters(&mut game, "attack 3 2,2"), [0; 0]);
    assert_eq!(supporters(&mut game, "end; end; attack 1 2,2"), [6]);
}

#[test]
fn fighters_cover_ground_units_but_not_fighters() {
    let mut game = plain().axis("tactical_bomber 2,2").allies("infantry 2,2; air_defence 2,3; fighter 2,1").start();
    assert_eq!(supporters(&mut game, "attack 1 2,2"), [3, 4]);
    let mut game = plain().axis("fighter 2,1").allies("fighter 2,2; fighter 2,3").start();
    assert_eq!(supporters(&mut game, "attack 1 2,2"), [0; 0]);
}

#[test]
fn support_hits_carry_into_the_fight_and_can_break_it_up() {
    for table in [LETHAL, STUNNING] {
        let attack = |guns| {
            let field =
                plain().with(table).with(NEVER_RUGGED).axis("tank 2,1").allies("infantry 2,2 ammo=0 entrenchment=2");
            let mut game = field.allies(guns).start();
            (fight(&mut game, "attack 1 2,2"), game.unit_by_number(2).entrenchment.level)
        };
        let (weakened, _) = attack("artillery 2,3 strength=3");
        assert_eq!(
            (volleys(&weakened), weakened.broken_up),
            (vec![(VolleyRole::Support, 3), (VolleyRole::Attack, 7)], false)
        );
        let (stopped, entrenchment) = attack("artillery 2,3");
        assert_eq!((volleys(&stopped), stopped.broken_up, entrenchment), (vec![(VolleyRole::Support, 10)], true, 1));
    }
}

#[test]
fn an_unspotted_gun_is_left_out_of_the_forecast_but_fires_all_the_same() {
    let mut game = plain().types("tank.spotting = 1").axis("tank 2,1").allies("infantry 2,2; artillery 2,3").start();
    assert_eq!(forecast(&game, 1, 2).support, []);
    assert_eq!(supporters(&mut game, "attack 1 2,2"), [3]);
}
