//! The computer players use bridges, airlifts, new headquarters and standing orders.

use super::*;
use crate::game::Side;
use crate::game::testing::scenario;

/// The orders that each of the two main players gives in a short battle against a side that only ends its turns.
fn orders_of_each_player(grid: &str, toml: &str) -> [Vec<String>; 2] {
    let scenario = scenario(grid, &format!("turns = 8\n{toml}"));
    [Player::Greedy, Player::General].map(|player| {
        let mut bot = new_bot(player, 1).unwrap();
        let mut game = Game::started(&scenario, 1);
        let mut orders = Vec::new();
        while !game.state().is_over() {
            let side = game.state().active;
            let order = if side == Side::First { bot.order(game.view(side)) } else { Order::End };
            game.give(&order).unwrap();
            orders.push(order.to_string());
        }
        orders
    })
}

#[track_caller]
fn assert_both_give(grid: &str, toml: &str, start: &str) {
    for orders in orders_of_each_player(grid, toml) {
        assert!(orders.iter().any(|order| order.starts_with(start)), "no `{start}` in {orders:?}");
    }
}

#[test]
fn a_defender_blows_the_bridge_in_front_of_the_enemy() {
    let toml = "bridges = true\nmap.roads = ['0,0 8,0']\nsides.axis.stance = 'defend'\n\
                places = [{ hex = '0,0', nation = 'germany', objective = true }]\n\
                units = [{ type = 'german_pioneers', hex = '3,0' }, { type = 'french_infantry', hex = '5,0' }]";
    assert_both_give("C...r....", toml, "blow 1 4,0");
}

#[test]
fn an_attackers_engineers_go_to_a_fallen_bridge_and_rebuild_it() {
    let toml = "bridges = true\nbridges_down = ['4,0']\nmap.roads = ['0,0 11,0']\nsides.axis.stance = 'attack'\n\
                places = [{ hex = '11,0', nation = 'france', objective = true }]\n\
                units = [{ type = 'german_pioneers', hex = '1,0' }, { type = 'french_infantry', hex = '11,0' }]";
    assert_both_give("....r......C", toml, "rebuild 1 4,0");
}

#[test]
fn a_pocket_is_fed_through_its_airfield() {
    let toml = "systems = ['logistics']\nsides.axis.edges = ['west']\nsides.axis.air_transports = { type = 'ju_52', count = 2 }\n\
                places = [{ hex = '1,0', nation = 'germany' }, { hex = '9,0', nation = 'germany' }]\n\
                units = [{ type = 'supply_depot', nation = 'germany', hex = '0,0' }, { type = 'german_infantry', hex = '10,0' }, \
                { type = 'french_infantry', hex = '5,0' }]";
    assert_both_give(".A.......A.", toml, "airlift 9,0 2");
}

#[test]
fn a_lost_headquarters_is_replaced_before_anything_else_is_bought() {
    let toml = "systems = ['logistics']\nturns = 3\nsides.axis = { edges = ['west'], prestige = 200 }\n\
                places = [{ hex = '3,0', nation = 'germany' }]\n\
                units = [{ type = 'supply_depot', nation = 'germany', hex = '0,0' }, { type = 'german_hq', hex = '4,0' }, \
                { type = 'pillbox', nation = 'germany', hex = '7,0' }, { type = 'french_infantry', hex = '10,0' }]";
    for player in [Player::Greedy, Player::General] {
        let mut game = Game::started(&scenario("...C.....~.", toml), 1);
        game.play("disband 2");
        let mut bot = new_bot(player, 1).unwrap();
        while game.state().active == Side::First {
            game.give(&bot.order(game.view(Side::First))).unwrap();
        }
        assert_eq!(game.unit_by_number(5).kind.id.as_str(), "german_hq", "{player}");
    }
}

#[test]
fn a_threatened_objective_is_held_at_all_costs() {
    let toml = "systems = ['command']\nsides.axis.stance = 'defend'\n\
                places = [{ hex = '0,0', nation = 'germany', objective = true }]\n\
                units = [{ type = 'german_infantry', hex = '0,0' }, { type = 'french_infantry', hex = '2,0' }]";
    assert_both_give("C...", toml, "defend 1 hold");
}
