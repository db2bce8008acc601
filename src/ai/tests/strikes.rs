//! The computer players, with strikes on.

use std::collections::BTreeSet;

use super::*;
use crate::ai::new_bot;
use crate::content::schema::{Class, System};
use crate::game::{Side, testing};
use Player::{Greedy, Random};

/// A half-turn's strikes and garrison orders by a Germany whose flying bombs see and reach the whole map.
fn orders(units: &str, home: &str) -> Vec<String> {
    let toml = format!(
        "systems = ['strikes', 'logistics']
         units = [{{ type = 'flying_bomb_battery', nation = 'germany', hex = '0,1' }}, {units}]
         places = [{{ hex = '0,0', nation = 'germany', {home} }}, {{ hex = '11,0', nation = 'france', level = 3 }}]
         sides.axis = {{ prestige = 200, auxiliary_limit = 0 }}
         unit_types.flying_bomb_battery.spotting = 30"
    );
    let mut game = Game::started(&testing::scenario("A..........C\n............\n............", &toml), 1);
    let mut greedy = new_bot(Greedy, 1).unwrap();
    let mut given = Vec::new();
    loop {
        let order = greedy.order(game.view(Side::First));
        match order {
            Order::End => return given,
            Order::Strikes(_) => given.push(order.to_string()),
            _ => {}
        }
        game.give(&order).unwrap();
    }
}

#[test]
fn greedy_prefers_a_depot_to_troops_and_leaves_a_town_alone() {
    let foot = "{ type = 'french_infantry', hex = '9,1' }";
    assert_eq!(
        orders(&format!("{foot}, {{ type = 'supply_depot', nation = 'france', hex = '10,2' }}"), ""),
        ["strike 1 3"]
    );
    assert!(orders("{ type = 'char_b1', hex = '9,1' }", "").is_empty());
}

#[test]
fn greedy_restocks_a_garrison_and_guards_a_base_that_has_been_hit() {
    let bombers = "{ type = 'leo_451', hex = '9,1' }";
    assert!(orders(bombers, "garrison.light_flak = 4").is_empty());
    assert_eq!(orders(bombers, "garrison.light_flak = 4, magazines.light_flak = 0"), ["restock 0,0"]);
    // Half of its limit of 40, four at a time.
    let bought = orders(bombers, "damage = 20");
    assert!(bought.len() == 5 && bought.iter().all(|order| order.ends_with("_flak 4")), "{bought:?}");
}

fn generated(units: u32, seed: u64, mirror: bool) -> Arc<Scenario> {
    let library = Library::builtin();
    let systems = [System::Strikes].into_iter().collect();
    let recipe = GeneratorOptions { size: Size { width: 16, height: 12 }, units, seed, mirror, systems };
    let made = generate::scenario(&library.catalog().unwrap(), &recipe).unwrap();
    library.scenario_from("skirmish".parse().unwrap(), &SourceFile::new("skirmish.toml", made.document())).unwrap()
}

#[test]
fn a_generated_battle_has_launchers_garrisons_and_an_ally_with_a_wing() {
    for seed in 0..4 {
        let scenario = generated(14, seed, seed % 2 == 0);
        for side in Side::BOTH {
            let units = || scenario.placements.iter().filter(|unit| unit.side == side);
            let def = scenario.side(side);
            let ally = scenario.catalog.nation_named(def.nations[1].as_str());
            assert_eq!((units().count(), def.pledges.len()), (14, 1));
            assert!(units().any(|unit| unit.kind.id.as_str() == "flying_bomb_battery"));
            assert!(units().any(|unit| Some(unit.nation) == ally && unit.kind.is(Class::Fighter)), "seed {seed}");
        }
        assert!(scenario.places.iter().all(|it| !it.objective || it.nation.is_none() || it.garrison.len() == 2));
    }
}

#[test]
fn both_players_give_every_order_of_strikes_and_none_is_refused() {
    for player in [Random, Greedy] {
        let mut verbs = BTreeSet::new();
        for (scenario, seed) in [(builtin("taranto"), 1), (generated(10, 1, false), 2), (generated(10, 2, true), 3)] {
            play(&scenario, [player; 2], seed, |view, order| {
                if let Order::Strikes(_) = order {
                    verbs.extend(order.to_string().split(' ').next().map(String::from));
                    assert_eq!(new_bot(player, seed).unwrap().order(view), *order);
                }
            });
        }
        assert_eq!(Vec::from_iter(verbs), ["garrison", "restock", "strike"], "{player:?}");
    }
}
