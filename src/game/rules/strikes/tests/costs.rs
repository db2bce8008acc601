//! Losses, casualties and the nations' records.

use super::*;

#[test]
fn a_lost_weapon_costs_its_share_of_strength_and_its_crew() {
    let enemy = "weapons = { launcher = 10, shield = 30 }, magazines.shell = 0";
    let mut game = range().rockets("sure = 4").unit("france rockets 8,0", enemy).game();
    game.play("strike 1 2");
    assert_eq!(game.unit_by_number(2).strength, Strength(9000));
    assert_eq!(["launcher", "shield"].map(|kind| game.arsenal(2).count(&id(kind))), [6, 30]);
    // Four crews of 8 and 4, of whom one in four dies.
    let NationRecord { casualties, weapons, .. } = game.record("france");
    assert_eq!(
        (casualties.soldiers, casualties.officers),
        (DeadAndWounded { dead: 8, wounded: 24 }, DeadAndWounded { dead: 4, wounded: 12 })
    );
    assert_eq!((weapons["launcher"].lost, game.record("germany").ammunition["missile"].spent), (4, 4));

    game.play("end; replace 2");
    assert_eq!(["launcher", "shield"].map(|kind| game.arsenal(2).count(&id(kind))), [10, 30]);
}

#[test]
fn hits_wear_down_a_body_of_troops_with_its_men_and_weapons() {
    let mut game =
        range().rockets("sure = 5").unit("france foot 8,0", "weapons.counter = 8, magazines.shell = 0").game();
    game.play("strike 1 2");
    // 50 of 200: 200 of its 800 men, 10 of them officers.
    assert_eq!((game.unit_by_number(2).strength, game.arsenal(2).total()), (Strength(7500), 6));
    let casualties = game.record("france").casualties;
    assert_eq!((casualties.soldiers.total(), casualties.officers.total()), (190, 10));
}

#[test]
fn structure_follows_from_defence_unless_it_is_given() {
    let ship = "defence.ground = 15, weapons = { naval_guns = 0, heavy_flak = 0, light_flak = 0 }";
    let mut game = range().rockets("sure = 5").unit("britain british_cruiser 8,2", ship).game();
    assert_eq!(game.strike("strike 1 8,2").forces[1].loss, Strength(2000), "50 of 100 + 150");
}

#[test]
fn a_strike_is_one_attack_on_an_entrenched_unit() {
    let mut game = range().rockets("sure = 6").unit("france foot 8,0 entrenchment = 5", "").game();
    game.play("strike 1 2");
    // 60 of 200 + 50%.
    assert_eq!((game.unit_by_number(2).strength, game.unit_by_number(2).entrenchment.level), (Strength(8000), 4));
    assert_eq!((game.unit_by_number(1).experience.0, game.unit_by_number(2).experience.0), (2 * 6, 2 * 2));
    assert_eq!(game.refusal("strike 1 2"), Refusal::AlreadyFired);
}

#[test]
fn a_destroyed_unit_pays_the_classic_bounty() {
    let mut game = range().rockets("sure = 20").unit("france foot 8,0", "").game();
    game.play("strike 1 2");
    assert!(game.state().unit(UnitId(2)).is_none());
    let record = game.record("france");
    assert_eq!((game.prestige(Side::First), record.units_lost, record.casualties.military().total()), (1002, 1, 800));
}

#[test]
fn hits_on_a_city_cost_civilians_and_the_strikers_prestige() {
    let mut game = range().rockets("sure = 10").game();
    game.play("strike 1 9,0");
    // 100 damage of 1,000, at four people each and 10 prestige a hundred.
    assert_eq!(game.state().places[&hex("9,0")].damage, 10);
    assert_eq!(game.record("france").casualties.civilians, DeadAndWounded { dead: 100, wounded: 300 });
    assert_eq!(Side::BOTH.map(|side| game.prestige(side)), [960, 1000]);

    game.play("end; end; strike 1 11,0");
    assert_eq!((game.record("france").casualties.civilians.total(), game.prestige(Side::First)), (400, 960));
}

#[test]
fn damage_to_an_objective_costs_its_owner() {
    let mut game = range().rockets("sure = 10").city("objective = true").game();
    game.play("strike 1 9,0");
    assert_eq!(game.prestige(Side::Second), 980);
}

#[test]
fn a_sortie_burns_fuel_for_each_hex() {
    let mut game = range().bombers(4).game();
    game.play("strike 1 9,0");
    assert_eq!(game.unit_by_number(1).stocks.fuel, 82);
}

#[test]
fn resupply_fills_the_magazines_in_step_with_ammunition() {
    let range =
        range().unit("germany rockets 1,0 ammo = 1", "weapons.launcher = 10").with("rules.supply.blocking_enemies = 2");
    let mut game = range.unit("france foot 2,0", "").game();
    assert_eq!(game.arsenal(1).held(&id("missile")), 10);
    // An enemy beside it lets half of its four points through.
    game.play("resupply 1");
    assert_eq!((game.unit_by_number(1).stocks.ammo, game.arsenal(1).held(&id("missile"))), (3, 30));
    assert_eq!(game.record("germany").ammunition["missile"].issued, 30);
}

#[test]
fn classic_fights_cost_weapons_too_and_men_in_any_game() {
    let fight = |systems| {
        let mut game = range().rockets("launcher = 20").unit("france foot 2,0", "").with(systems).game();
        game.play("end; attack 2 1,0");
        let left = game.state().unit(UnitId(1)).map_or(0, |unit| u32::from(unit.strength_points()));
        assert!((1..10).contains(&left), "the dice must leave it hurt, not {left}");
        (10 - left, game.record("germany"))
    };
    let (points, record) = fight("");
    assert_eq!(
        (record.weapons["launcher"].lost, record.casualties.military().total()),
        (u64::from(2 * points), 24 * points)
    );
    let (points, record) = fight("systems = []");
    assert_eq!((record.weapons.len(), record.casualties.military().total()), (0, 40 * points));
}

#[test]
fn what_is_disbanded_is_withdrawn_and_not_lost() {
    let mut game = range().rockets("launcher = 20").unit("germany foot 2,0", "").game();
    game.play("disband 1");
    let NationRecord { weapons, casualties, units_lost, .. } = game.record("germany");
    assert_eq!((weapons["launcher"].withdrawn, weapons["launcher"].lost, units_lost), (20, 0, 0));
    assert_eq!(casualties, Casualties::default());
}
