//! The general at sea, and its strikes.

use super::*;
use crate::ai::new_bot;
use crate::game::{Side, UnitId, testing};
use crate::grid::Hex;

/// A port on each shore, and an island with a third between them.
const ISLAND: &str = "
...~~~~~~~~~~~~~~...
..P~~~~P..~~~~~~~P..
...~~~~...~~~~~~~...
...~~~~~~~~~~~~~~...";

fn island(units: &str, turns: u16) -> Arc<Scenario> {
    let toml = format!(
        "turns = {turns}\nsystems = ['navy']
         victory = [{{ side = 'axis', most = 'objectives' }}, {{ side = 'allies', most = 'objectives' }}]
         places = [
           {{ hex = '2,1', nation = 'germany', objective = true }}, {{ hex = '7,1', objective = true }},
           {{ hex = '17,1', nation = 'france', objective = true }},
         ]
         units = [{units}, {{ type = 'french_infantry', hex = '17,1' }}]"
    );
    testing::scenario(ISLAND, &toml)
}

/// The general's orders, against an enemy who gives none.
fn unopposed(scenario: &Arc<Scenario>, turns: u16) -> (Game, Vec<Order>) {
    let mut game = Game::started(scenario, 1);
    let mut orders = Vec::new();
    let mut general = new_bot(Player::General, 1).unwrap();
    while !game.state().is_over() && game.state().turn.0 <= turns {
        let view = game.view(Side::First);
        orders.push(if view.active == Side::First { general.order(view) } else { Order::End });
        game.give(orders.last().unwrap()).unwrap();
    }
    (game, orders)
}

#[test]
fn it_takes_a_free_island_and_leaves_a_garrison_at_home() {
    let units = "{ type = 'german_infantry', hex = '2,1' }, { type = 'german_infantry', hex = '1,1' },
                 { type = 'german_infantry', hex = '2,2' }, { type = 'troopship', nation = 'germany', hex = '3,1' }";
    let (game, _) = unopposed(&island(units, 8), 8);
    assert_eq!(game.state().outcome.unwrap().winner, Some(Side::First));
    let columns = [1, 2, 3].map(|id| game.unit_by_number(id).hex().unwrap().col);
    assert!(columns[0] == 2 && columns[1..].iter().all(|col| (7..=9).contains(col)), "{columns:?}");
}

#[test]
fn once_the_race_is_over_it_does_not_load_under_the_guns_of_a_stronger_fleet() {
    let late = "{ type = 'german_infantry', hex = '2,1' }, { type = 'german_infantry', hex = '1,1', arrives = 3 },
                { type = 'troopship', nation = 'germany', hex = '3,1' }, { type = 'bf_109e', hex = '5,1' }";
    let sails = |enemy: &str| {
        let (_, orders) = unopposed(&island(&format!("{late}{enemy}"), 20), 3);
        orders.iter().any(|order| order.to_string().starts_with("transfer"))
    };
    assert!(sails(""));
    assert!(!sails(", { type = 'light_cruiser', nation = 'france', hex = '3,2' }"));
}

#[test]
fn its_ships_go_first_for_the_enemy_that_they_can_sink() {
    let units = "{ type = 'light_cruiser', nation = 'germany', hex = '11,0' },
                 { type = 'light_cruiser', nation = 'germany', hex = '11,3' },
                 { type = 'corvette', nation = 'france', hex = '13,1', strength = 4 },
                 { type = 'corvette', nation = 'france', hex = '13,2' }";
    let (game, orders) = unopposed(&island(units, 8), 1);
    let first = orders.iter().find(|order| matches!(order, Order::Attack { .. })).unwrap();
    assert!(matches!(first, Order::Attack { hex, .. } if *hex == Hex::new(13, 1)), "{first}");
    assert!(game.state().unit(UnitId(3)).is_none_or(|corvette| corvette.strength_points() < 4));
}

#[test]
fn it_flies_into_range_for_a_strike_on_those_whom_the_terms_name() {
    let (game, orders) = unopposed(&builtin("taranto"), 2);
    assert!(orders.iter().filter(|order| order.to_string().starts_with("strike")).count() >= 3);
    // The battleships are units 11 to 16.
    assert!((11..=16).any(|id| game.state().unit(UnitId(id)).is_none_or(|ship| ship.strength_points() < 10)));
}

#[test]
fn it_keeps_clear_of_a_minefield_that_it_cannot_hurt() {
    let toml = "turns = 6\nsides.axis.stance = 'defend'
                units = [{ type = 'corvette', nation = 'germany', hex = '11,0' }, { type = 'mines', hex = '13,1' }]
                [unit_types.mines]
                based_on = 'corvette'
                nation = 'france'
                movement = 0
                attack.naval = 25
                defence.ground = 30";
    for turns in 1..6 {
        let (game, _) = unopposed(&testing::scenario(ISLAND, toml), turns);
        assert!(game.unit_by_number(1).hex().unwrap().distance(Hex::new(13, 1)) > 1, "turn {turns}");
    }
}

#[test]
fn with_room_ashore_for_only_some_it_ships_its_best_troops_and_a_gun() {
    let toml = "systems = ['navy']
        victory = [{ side = 'axis', all_objectives = true }, { side = 'allies' }]
        places = [{ hex = '2,1', nation = 'germany' }, { hex = '10,1', nation = 'france', objective = true }]
        units = [{ type = 'german_infantry', hex = '2,1', strength = 3 }, { type = 'german_infantry', hex = '2,2', strength = 3 },
                 { type = 'german_infantry', hex = '1,1', experience = 300 }, { type = 'lefh_18', hex = '1,0' },
                 { type = 'troopship', nation = 'germany', hex = '3,1' }, { type = 'french_infantry', hex = '10,1' }]";
    let scenario = testing::scenario("...~~~~~~..~\n..P~~~~~~.C~\n...~~~~~~..~", toml);
    let (game, orders) = unopposed(&scenario, 1);
    // An island of six hexes is sent two units.
    assert_eq!(game.view(Side::First).missions(Side::First)[0].sailing.troops, [UnitId(3), UnitId(4)], "{orders:?}");
}

/// The marshal's first orders across a strait, where it has an airfield and the side with more objectives wins.
fn first_orders_across_a_strait(sea_weights: &str, units: &str) -> Vec<String> {
    let toml = format!(
        "systems = ['navy', 'strikes']
         sides.axis.prestige = 250
         for_sale = ['german_infantry', 'bf_109e']
         rules.marshal.search.guesses = 0
         rules.marshal.sea = {{ {sea_weights} }}
         victory = [{{ side = 'axis', most = 'objectives' }}, {{ side = 'allies', most = 'objectives' }}]
         places = [{{ hex = '2,1', nation = 'germany', objective = true }}, {{ hex = '0,2', nation = 'germany' }},
                   {{ hex = '10,1', nation = 'france', objective = true }}]
         units = [{{ type = 'german_infantry', hex = '2,1' }}, {{ type = 'ms_406', hex = '4,2' }}, {units}]"
    );
    let mut game = Game::started(&testing::scenario("...~~~~~~...\n..P~~~~~~.C.\nA..~~~~~~...", &toml), 1);
    play_first_half_turn(&mut game, Player::Marshal)
}

#[test]
fn with_a_transport_offshore_it_buys_a_guard_unless_its_weights_want_none() {
    let first_purchase = |weights| {
        let orders = first_orders_across_a_strait(weights, "{ type = 'troopship', nation = 'france', hex = '4,1' }");
        orders.into_iter().find(|order| order.starts_with("buy")).unwrap_or_default()
    };
    assert!(first_purchase("guards = 2").starts_with("buy german_infantry"));
    assert!(first_purchase("guards = 0, bombers = 20, saving_turns = 2").starts_with("buy bf_109e"));
}

#[test]
fn it_bombs_an_objective_if_the_fine_counts_for_enough() {
    let bombs = |weights| {
        let launcher = "{ type = 'flying_bomb_battery', nation = 'germany', hex = '1,0' }";
        first_orders_across_a_strait(weights, launcher).contains(&"strike 3 10,1".to_owned())
    };
    assert!(bombs("fines = 100"));
    assert!(!bombs("fines = 15"));
}
