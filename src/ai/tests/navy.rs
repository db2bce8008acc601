//! The computer at sea.

use std::collections::BTreeSet;

use super::*;
use crate::content::schema::System;
use crate::game::rules::navy::{MissionKind, MissionStage, NavyEvent, NavyOrder};
use crate::game::{Event, Side, UnitId, testing};

const STRAIT: &str = "
...~~~~~~~~~~....
..P~~~~~~~~~~P..C
...~~~~~~~~~~....
...~~~~~~~~~~....
..P~~~~~~~~~~...~
...~~~~~~~~~~..~.";

/// The enemy's only troops are on a small island, and its town is the objective. The home port has a dockyard, and the
/// port south of it has none.
fn strait(units: &str, more: &str) -> Arc<Scenario> {
    let toml = format!(
        "turns = 24\nunits = [{units} {{ type = 'pillbox', nation = 'france', hex = '16,5' }}]
         places = [
           {{ hex = '2,1', nation = 'germany', level = 5, yard = 10 }}, {{ hex = '2,4', nation = 'germany', level = 9 }},
           {{ hex = '13,1', nation = 'germany' }}, {{ hex = '16,1', nation = 'france', objective = true }},
         ]
         sides.allies.stance = 'defend'
         formations.division.name = 'Division'
         unit_types.troopship.displacement = 3000
         unit_types.german_infantry.men = 500
         {more}"
    );
    testing::scenario(STRAIT, &toml)
}

fn events(log: &[OrderEntry]) -> impl Iterator<Item = &NavyEvent> {
    log.iter()
        .flat_map(|entry| &entry.events)
        .filter_map(|it| if let Event::Navy(event) = it { Some(event) } else { None })
}

#[test]
fn it_ships_a_division_under_escort_in_several_trips_to_an_objective_that_it_cannot_walk_to() {
    let division = "{ type = 'german_infantry', hex = '1,1', formation = 'division' },".repeat(7);
    let ships = "{ type = 'troopship', nation = 'germany', hex = '4,2' }, { type = 'german_destroyer', hex = '5,2' },";
    for player in [Player::Greedy, Player::General] {
        let scenario = strait(&(division.clone() + ships), "systems = ['navy']\nstacking = 9");
        let (game, _) = play(&scenario, [player, Player::Greedy], 1, |_, _| {});
        let mission = &game.state().missions(Side::First)[0];
        assert_eq!((&mission.sailing.fleet, mission.trips > 0), (&vec![UnitId(8), UnitId(9)], true), "{player}");
        assert_eq!(game.state().objectives_held(Side::First), 1, "{player}");
    }
    // The first troops to land cannot take the objective, so the rest must follow.
    let held = "{ type = 'fort', nation = 'france', hex = '16,1', ammo = 0 },";
    let more = "systems = ['navy']\nstacking = 9\nunit_types.fort.defence = { ground = 99, close = 99 }\nunit_types.fort.ammo = 0";
    let (game, _) = play(&strait(&(division + ships + held), more), [Player::Greedy; 2], 1, |_, _| {});
    let mission = &game.state().missions(Side::First)[0];
    assert_eq!((mission.stage, mission.trips, mission.landed.len()), (MissionStage::Completed, 2, 7));
}

#[test]
fn it_sends_a_flooded_ship_past_a_nearer_port_to_a_yard_and_keeps_it_there() {
    let ship = "{ type = 'german_destroyer', hex = '5,5', strength = 5, damage = ['flooding', 'gun_mount'] },";
    let (game, log) = play(&strait(ship, "systems = ['navy']"), [Player::Greedy; 2], 1, |_, _| {});
    let mended =
        events(&log).flat_map(|it| if let NavyEvent::ShipRepaired { mended, .. } = it { &mended[..] } else { &[] });
    assert!(mended.map(|id| id.as_str()).take(2).eq(["flooding", "gun_mount"]));
    assert!(game.unit_by_number(1).hex().unwrap().col > 8, "it has gone back to sea");
}

#[test]
fn it_runs_stock_to_a_depot_overseas() {
    let units = "{ type = 'supply_depot', nation = 'germany', hex = '1,1' }, { type = 'troopship', nation = 'germany', hex = '4,2' },
                 { type = 'supply_depot', nation = 'germany', hex = '14,0', stock = {} },";
    let more = "systems = ['navy', 'logistics']\nsides.axis.overseas = ['13,1']";
    let (game, _) = play(&strait(units, more), [Player::Greedy; 2], 1, |_, _| {});
    assert_eq!(game.state().missions(Side::First)[0].sailing.purpose, MissionKind::Supply);
    assert_eq!(game.state().account(game.unit_by_number(3)).stock.supply, 20_000);
}

fn generated(seed: u64, systems: &[System]) -> Arc<Scenario> {
    let library = Library::builtin();
    let size = Size { width: 18, height: 10 };
    let recipe = GeneratorOptions {
        size,
        units: 12,
        seed,
        mirror: seed.is_multiple_of(2),
        systems: systems.iter().copied().collect(),
    };
    let made = generate::scenario(&library.catalog().unwrap(), &recipe).unwrap();
    library.scenario_from("strait".parse().unwrap(), &SourceFile::new("strait.toml", made.document())).unwrap()
}

#[test]
fn on_generated_maps_no_army_can_walk_to_the_other_and_greedy_crosses() {
    for seed in 1..=2 {
        let scenario = generated(seed, &[System::Navy]);
        let state = crate::game::State::new(scenario.clone());
        let soldier =
            |side| state.units_on_map(side).find(|(unit, _)| unit.kind.is(crate::content::schema::Class::Infantry));
        let [(unit, _), (_, enemy)] = Side::BOTH.map(|side| soldier(side).unwrap());
        assert_eq!(crate::game::rules::classic::standing_orders::itinerary(&state, unit, enemy), None);
        assert_eq!(Side::BOTH.map(|side| state.units_on_map(side).count()), [12; 2]);
        let (_, log) = play(&scenario, [Player::Greedy; 2], seed, |_, _| {});
        assert!(events(&log).any(|event| matches!(event, NavyEvent::Disembarked { .. })), "seed {seed}");
    }
}

fn random_verbs(seeds: std::ops::RangeInclusive<u64>) -> BTreeSet<String> {
    let mut verbs = BTreeSet::new();
    let units: String = ["1,0", "1,1", "1,2", "0,1"]
        .map(|hex| format!("{{ type = 'german_infantry', hex = '{hex}', formation = 'division' }},"))
        .concat();
    let units = units + &"{ type = 'troopship', nation = 'germany', hex = '3,1' },".repeat(3)
        + "{ type = 'supply_depot', nation = 'germany', hex = '0,0' }, { type = 'field_depot', nation = 'germany', hex = '14,0' },
           { type = 'le_fantasque', hex = '9,3' }, { type = 'french_infantry', hex = '15,2' }, { type = 'german_destroyer', hex = '4,3' },";
    let scenario =
        strait(&units, "systems = ['navy', 'logistics', 'command']\nstacking = 3\nsides.axis.overseas = ['13,1']");
    for seed in seeds {
        play(&scenario, [Player::Random; 2], seed, |_, order| {
            assert_eq!(order.to_string().parse().as_ref(), Ok(order));
            verbs.extend(order.to_string().split(' ').next().map(String::from));
        });
    }
    verbs
}

#[test]
fn random_gives_every_naval_order() {
    let verbs = random_verbs(1..=6);
    for (form, _) in NavyOrder::SYNTAX {
        assert!(verbs.contains(form.split(' ').next().unwrap()), "{form}");
    }
}

#[test]
#[ignore = "a longer sweep"]
fn no_player_breaks_the_rules_at_sea() {
    for seed in crate::testing::seeds(1..25) {
        random_verbs(6 * seed + 1..=6 * seed + 6);
        let players = [[Player::Greedy; 2], [Player::Random, Player::Greedy]][seed as usize / 4 % 2];
        let systems = [System::Navy, System::Logistics, System::Command];
        play(&generated(seed, &systems[..1 + seed as usize % 3]), players, seed, |_, _| {});
    }
}

#[test]
#[ignore = "a whole campaign"]
fn in_1894_japan_ships_its_army_and_stock_and_a_ship_is_mended_in_time_to_fight_again() {
    let (game, log) = play(&builtin("korea"), [Player::Greedy; 2], 1, |_, _| {});
    let missions = game.state().missions(Side::First);
    assert!(missions.iter().any(|mission| mission.trips > 1 && mission.landed.len() >= 12));
    assert!(missions.iter().any(|mission| !mission.delivered.is_empty()));
    let mut mended = BTreeSet::new();
    let fights_again = log.iter().flat_map(|entry| &entry.events).any(|event| {
        if let Event::Navy(NavyEvent::ShipRepaired { ship, toe: crate::game::Strength::FULL, hits, .. }) = event {
            mended.extend(hits.is_empty().then_some(*ship));
        }
        matches!(event, Event::Fought(fight) if fight.attacker.is_some_and(|ship| mended.contains(&ship)))
    });
    assert!(fights_again);
}
