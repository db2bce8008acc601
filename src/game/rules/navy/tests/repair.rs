use super::*;
use crate::game::rules::navy::{repair_options, schedule};

/// A scenario whose home port has these keys. A level of 1 is the least that a port has.
fn port(keys: &str, ships: &str, more: &str) -> Game {
    sea(ships, &format!("places = [{{ hex = '2,2', nation = 'germany', {keys} }}]\n{more}"))
}

/// The turns until the first ship has no effects left, if that is within 40. It must be what was foretold.
#[track_caller]
fn days(mut game: Game) -> Option<u16> {
    let own = schedule(game.view(AXIS), AXIS).into_iter().filter(|job| job.ship == UnitId(1) && job.effect.is_some());
    let foretold = own.map(|job| job.ready).collect::<Option<Vec<Turn>>>().and_then(|turns| turns.into_iter().max());
    let taken = (1..=40).find(|_| {
        game.wait(1);
        game.effects(1).is_empty()
    });
    assert_eq!(taken, foretold.map(|turn| turn.0));
    taken
}

#[test]
fn a_level_five_port_restores_a_knot_in_four_days_and_never_pumps_out_flooding() {
    assert_eq!(days(port("level = 5", "escort 2,2 damage = ['knot']", "")), Some(4));
    assert_eq!(days(port("level = 5", "escort 2,2 damage = ['flooding']", "")), None);
}

#[test]
fn a_level_three_yard_pumps_out_3000_tonnes_in_seven_days_and_3001_not_at_all() {
    assert_eq!(days(port("yard = 3", "escort 2,2 damage = ['flooding']", "")), Some(7));
    assert_eq!(days(port("yard = 3", "heavy 2,2 damage = ['flooding']", "")), None);
    // Its points still serve for normal jobs, with the port's 100.
    assert_eq!(days(port("yard = 3", "heavy 2,2 damage = ['knot']", "")), Some(5));
}

#[test]
fn the_tables_jobs_cost_what_it_says() {
    let game = sea("escort 2,2", "");
    let table = &game.state().rules().damage.effects;
    let job = |id: &str| table[id].repair.map(|job| (job.points, job.priority, job.major));
    for (effects, expected) in [
        ("flooding shaft", Some((2000, 100, true))),
        ("engine boiler", Some((2000, 75, false))),
        ("damage_control", Some((2000, 50, false))),
        ("knot gun_mount", Some((2000, 25, false))),
        ("fire_control", Some((1000, 20, false))),
        ("torpedo_mount", Some((2000, 15, false))),
        ("searchlight", Some((100, 1, false))),
        ("fire smoke shock", None),
    ] {
        for id in effects.split(' ') {
            assert_eq!(job(id), expected, "{id}");
        }
    }
}

#[test]
fn only_ships_in_or_beside_the_hex_are_mended() {
    assert_eq!(days(port("level = 5", "escort 3,2 damage = ['knot']", "")), Some(4));
    assert_eq!(days(port("level = 5", "escort 4,2 damage = ['knot']", "")), None);
    assert_eq!(days(port("level = 5", "escort 12,2 damage = ['knot']", "")), None);
}

#[test]
fn a_repair_ship_gives_100_at_sea_and_pools_it_in_port() {
    assert_eq!(days(sea("escort 7,2 damage = ['fire_control']; tender 7,3", "")), Some(10));
    assert_eq!(days(sea("escort 7,2 damage = ['flooding']; tender 7,3", "")), None);
    assert_eq!(days(port("level = 4", "escort 3,2 damage = ['knot']; tender 2,2", "")), Some(4));
}

#[test]
fn points_follow_the_days_in_a_turn_the_scale_and_the_ports_damage() {
    let knot = |keys, more| days(port(keys, "escort 2,2 damage = ['knot']", more));
    assert_eq!(knot("level = 5", "days_per_turn = 2"), Some(2));
    assert_eq!(knot("level = 5", "turns_per_day = 2"), Some(8));
    assert_eq!(knot("level = 5", "rules.repair.scale = 400"), Some(1));
    assert_eq!(knot("level = 5, damage = 50", ""), Some(8));
    assert_eq!(knot("level = 2, yard = 3, damage = 100", ""), None);
}

#[test]
fn a_ship_that_moves_or_fights_gets_nothing_and_nothing_is_banked() {
    let mut game = port("level = 5", "escort 2,2 damage = ['knot']; raider 9,6 strength = 1", &only("smoke"));
    let done = |game: &Game| game.state().ship_condition(UnitId(1)).hits[0].done;
    game.wait(1);
    assert_eq!(done(&game), 500);
    game.play("move 1 3,2; end; attack 2 3,2; end; end; end");
    assert_eq!(done(&game), 500);
    game.wait(1);
    assert_eq!(done(&game), 1000);
}

#[test]
fn the_yards_points_are_kept_for_major_jobs() {
    // The knot comes first, being the player's choice, and still leaves the yard to the flooding.
    let mut game = port("level = 20, yard = 10", "escort 2,2 damage = ['flooding']; escort 2,2 damage = ['knot']", "");
    game.play("repair 2 high");
    assert_eq!(days(game), Some(2));
}

#[test]
fn jobs_go_by_the_players_priority_and_then_by_the_table() {
    let ships = "escort 2,2 damage = ['knot', 'boiler']; escort 2,2 damage = ['damage_control'], strength = 9";
    let mended = |orders: &str| {
        let mut game = port("level = 10", ships, "");
        game.play(orders);
        let finished = naval(game.wait(9)).filter_map(|event| match event {
            NavyEvent::ShipRepaired { mended, .. } => mended.first().map(ToString::to_string),
            _ => None,
        });
        (finished.collect::<Vec<_>>().join(" "), game.unit_by_number(2).strength_points())
    };
    assert_eq!(mended("skip 1"), ("boiler damage_control knot".into(), 10));
    assert_eq!(mended("repair 2 high"), ("damage_control boiler knot".into(), 10));
    assert_eq!(mended("repair 2 off"), ("boiler knot".into(), 9));
}

#[test]
fn the_hull_takes_500_a_point_and_replaces_classic_replacements() {
    let mut game = port("level = 4", "escort 2,2 strength = 7", "sides.axis.prestige = 999");
    assert_eq!(game.refusal("replace 1"), Refusal::Navy(NavyRefusal::ByDockyard));
    let strengths = [(); 5].map(|()| (game.wait(1), game.unit_by_number(1).strength_points()).1);
    assert_eq!(strengths, [7, 8, 9, 10, 10]);
    assert_eq!(game.effects(1).len(), 0);
}

#[test]
fn a_ship_at_sea_is_told_where_and_by_when_it_can_be_mended() {
    let places = "places = [{ hex = '2,2', nation = 'germany', level = 2, yard = 3 }, { hex = '13,2', nation = 'germany', level = 9 }]";
    let mut game = sea("escort 11,2 damage = ['flooding', 'knot']", places);
    let offers = repair_options(game.view(AXIS), game.unit_by_number(1));
    let offers: Vec<_> = offers.iter().map(|it| (it.dock.hex, it.passage, it.undone(), it.ready())).collect();
    // Eight hexes at six a turn; then the yard needs 7 days for the flooding, and a day more to finish the knot.
    assert_eq!(offers, [(hex("2,2"), 2, 0, Some(Turn(10))), (hex("13,2"), 1, 1, Some(Turn(4)))]);
    game.play("move 1 5,2; end; end; move 1 3,2");
    game.wait(8);
    assert_eq!(game.effects(1), ["knot"]);
    game.wait(1);
    assert_eq!(game.effects(1).len(), 0);
}

#[test]
fn a_ship_idle_in_port_refills_and_with_logistics_draws_on_the_depot() {
    let ammo = |units: &str, more: &str| {
        let mut game = sea(&format!("escort 3,2 ammo = 1; escort 4,2 ammo = 1; escort 2,2 ammo = 1; {units}"), more);
        game.play("move 3 3,1; end");
        let stock = game.state().account(game.unit_by_number(4)).stock.supply;
        ([1, 2, 3].map(|id| game.unit_by_number(id).stocks.ammo), stock)
    };
    let logistics = "systems = ['navy', 'logistics']";
    assert_eq!(ammo("foot 0,0", ""), ([6, 1, 1], 0));
    assert_eq!(ammo("depot 0,0", logistics), ([6, 1, 1], 19_500));
    assert_eq!(ammo("depot 0,0 stock.supply = 2, rate.supply = 0", logistics), ([3, 1, 1], 0));
    assert_eq!(ammo("depot 14,0", logistics), ([1, 1, 1], 20_000));
}
