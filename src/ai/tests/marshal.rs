//! The marshal's search: what it finds, and that it sees only its view and repeats from its seed.

use strum::VariantArray;

use super::*;
use crate::content::schema::System;
use crate::game::{Side, testing};
use crate::grid::Hex;

/// With no margin, and no battle too decided, the search's guesses decide most of its plans.
const EAGER: &str = "rules.marshal.search = { margin = 0, guesses = 1, decided = 100 }";

/// Germany's orders for its first half-turn, and the game after them.
fn first_half_turn(grid: &str, toml: &str, seed: u64) -> (Game, Vec<Order>) {
    let mut game = Game::started(&testing::scenario(grid, toml), 1);
    let mut marshal = new_bot(Player::Marshal, seed).unwrap();
    let mut orders = Vec::new();
    while orders.last() != Some(&Order::End) {
        let order = marshal.order(game.view(Side::First));
        game.give(&order).unwrap();
        orders.push(order);
    }
    (game, orders)
}

#[test]
fn hidden_units_change_no_decision() {
    let grid = format!("{}\n", ".".repeat(30)).repeat(7);
    let orders = |hidden: &str, search: &str, seed| {
        let toml = format!(
            "{search}
             victory = [{{ side = 'axis', most = 'objectives' }}, {{ side = 'allies' }}]
             places = [{{ hex = '0,3', nation = 'germany', objective = true }},
                       {{ hex = '7,1', nation = 'france', objective = true }},
                       {{ hex = '9,6', nation = 'france', objective = true }}]
             units = [{{ type = 'panzer_3e', hex = '3,1' }}, {{ type = 'german_infantry', hex = '4,3' }},
                      {{ type = 'lefh_18', hex = '3,3' }}, {{ type = 'german_infantry', hex = '3,5' }},
                      {{ type = 'french_infantry', hex = '6,3' }}, {hidden}]"
        );
        first_half_turn(&grid, &toml, seed).1
    };
    let few = "{ type = 'french_reservists', hex = '29,6' }";
    let many =
        "{ type = 'char_b1', hex = '20,0' }, { type = 'ms_406', hex = '22,3' }, { type = 'french_75', hex = '19,5' }";
    let unsearched = orders(few, "rules.marshal.search.guesses = 0", 0);
    let mut changed_by_search = 0;
    for seed in 0..6 {
        let searched = orders(few, EAGER, seed);
        assert_eq!(searched, orders(many, EAGER, seed), "seed {seed}");
        changed_by_search += usize::from(searched != unsearched);
    }
    assert!(changed_by_search > 0, "the search decided nothing, so this shows nothing about it");
}

#[test]
fn it_sees_that_its_usual_advance_would_lose_the_battle() {
    // Its weights tell it to march on for the enemy's town, but then the armoured car walks in and wins.
    let home_is_held = |guesses: u8| {
        let toml = format!(
            "rules.marshal.search = {{ guesses = {guesses}, decided = 100, hold.advance = 0 }}
             rules.marshal.ground = {{ garrison = 2, advance = 200, contact = 0, watch = 0 }}
             rules.marshal.plan = {{ garrison_march = 0, alarm = 0, endgame = 0, peril = 0 }}
             turns = 10
             unit_types.german_infantry.spotting = 30
             victory = [{{ side = 'allies', hold = ['5,1'], by_turn = 9 }}, {{ side = 'axis' }}]
             places = [{{ hex = '5,1', nation = 'germany', objective = true }},
                       {{ hex = '19,1', nation = 'france', objective = true }}]
             units = [{{ type = 'german_infantry', hex = '6,1' }},
                      {{ type = 'sdkfz_231', nation = 'france', hex = '0,1' }}]"
        );
        let grid = "....................\n.....C..............\n....................";
        first_half_turn(grid, &toml, 1).0.unit_by_number(1).hex() == Some(Hex::new(5, 1))
    };
    assert!(!home_is_held(0) && home_is_held(4));
}

#[test]
fn a_new_one_that_joins_in_mid_turn_gives_the_order_that_the_old_one_would() {
    let mut scenario = skirmish(12, 5, 3).modified(|def, _, _| def.turns = 4);
    scenario.catalog.rules.marshal.search.margin.0 = 0;
    scenario.catalog.rules.marshal.search.guesses = 1;
    let mut compared = 0;
    play(&Arc::new(scenario), [Player::Marshal, Player::Greedy], 3, |view, order| {
        if view.side() == Side::First && view.orders_this_turn().len() == 3 {
            assert_eq!(new_bot(Player::Marshal, 3).unwrap().order(view), *order, "turn {}", view.turn);
            compared += 1;
        }
    });
    assert!(compared >= 2);
}

#[test]
fn it_has_its_own_weights_and_leaves_the_generals_alone() {
    let column = |weights: &str| {
        let toml = format!(
            "{weights}
             places = [{{ hex = '29,1', nation = 'france', objective = true }}]
             units = [{{ type = 'panzer_3e', hex = '0,1' }}, {{ type = 'french_infantry', hex = '29,2' }}]"
        );
        let grid = format!("{}\n", ".".repeat(30)).repeat(3);
        first_half_turn(&grid, &toml, 1).0.unit_by_number(1).hex().unwrap().col
    };
    assert!(column("rules.general.ground.advance = 0") > 0);
    assert_eq!(column("rules.marshal.ground.advance = 0"), 0);
}

#[test]
fn a_trial_battle_can_be_played_on_from_any_half_turn_with_every_system() {
    for seed in 0..2 {
        let size = Size { width: 18, height: 12 };
        let systems = System::VARIANTS.iter().copied().filter(|&it| seed == 0 || it != System::Navy).collect();
        let scenario = generated(&GeneratorOptions { size, units: 8, seed, mirror: false, systems });
        play_searching_eagerly(&scenario, 5, seed);
    }
}

#[test]
#[ignore = "searches in every half-turn of the built-in battles"]
fn a_trial_battle_can_be_played_on_from_any_half_turn_of_the_built_in_battles() {
    let battles: Vec<_> = Library::builtin().scenario_ids().cloned().collect();
    for seed in crate::testing::seeds(0..battles.len() as u64) {
        play_searching_eagerly(&builtin(battles[seed as usize % battles.len()].as_str()), 5, seed);
    }
}

/// The marshal plays both sides for some turns, with the least search that still tries other plans.
fn play_searching_eagerly(scenario: &Scenario, turns: u16, seed: u64) {
    let mut scenario = scenario.modified(|def, _, _| def.turns = def.turns.min(turns));
    let search = &mut scenario.catalog.rules.marshal.search;
    search.guesses = 1;
    search.concentrations = 0;
    search.decided.0 = 100;
    let (game, _) = play(&Arc::new(scenario), [Player::Marshal; 2], seed, |_, _| ());
    assert!(game.state().outcome.is_some());
}

#[test]
fn a_fighter_that_does_not_scout_waits_for_what_the_troops_spot() {
    let attacks = |scouts: u8| {
        let toml = format!(
            "rules.marshal = {{ search.guesses = 0, plan.air_scouts = {scouts} }}
             unit_types.bf_109e.spotting = 1
             places = [{{ hex = '19,1', nation = 'france', objective = true }}, {{ hex = '0,1', nation = 'germany' }}]
             units = [{{ type = 'bf_109e', hex = '1,1' }}, {{ type = 'panzer_3e', hex = '4,1' }},
                      {{ type = 'leo_451', hex = '10,1' }}, {{ type = 'french_infantry', hex = '19,1' }}]"
        );
        let grid = "....................\nA...................\n....................";
        let (_, orders) = first_half_turn(grid, &toml, 1);
        orders.iter().any(|order| order.to_string().starts_with("attack 1 "))
    };
    assert!(attacks(0));
    assert!(!attacks(1));
}

#[test]
fn a_tank_that_cannot_hurt_the_garrison_makes_way_for_the_engineers() {
    let engineers_attack = |weights: &str| {
        let toml = format!(
            "{weights}
             rules.marshal.search.guesses = 0
             turns = 2
             places = [{{ hex = '5,0', nation = 'france', objective = true }}]
             units = [{{ type = 'german_pioneers', hex = '3,0' }}, {{ type = 'panzer_3e', hex = '4,0' }},
                      {{ type = 'french_infantry', hex = '5,0', entrenchment = 8 }}]"
        );
        let (_, orders) = first_half_turn(".....C", &toml, 1);
        orders.iter().any(|order| order.to_string() == "attack 1 5,0")
    };
    assert!(engineers_attack(""));
    assert!(!engineers_attack("rules.marshal.attack.make_way = 0"));
}
