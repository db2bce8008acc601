//! The computer and places: ports that ships lie in, objectives that it stands on without owning, and pockets.

use super::*;
use crate::ai::new_bot;
use crate::game::{Side, testing};

/// Whether Germany, played by `player` against a France that does nothing, takes the objective within four turns.
fn takes_objective(player: Player, mut game: Game) -> bool {
    let mut commander = new_bot(player, 1).unwrap();
    while game.state().turn.0 <= 4 && !game.state().is_over() {
        let order = match game.state().active {
            Side::First => commander.order(game.view(Side::First)),
            Side::Second => Order::End,
        };
        game.give(&order).unwrap();
    }
    game.state().objectives_held(Side::First) == 1
}

#[test]
fn it_takes_a_port_that_a_ship_lies_in() {
    for rules in ["", "systems = ['command', 'navy']\nstacking = 4"] {
        let toml = format!(
            "{rules}
             victory = [{{ side = 'axis', all_objectives = true }}]
             places = [{{ hex = '3,1', nation = 'france', objective = true }}]
             units = [
               {{ type = 'german_infantry', hex = '1,1' }},
               {{ type = 'u_class', nation = 'france', hex = '3,1' }},
             ]"
        );
        let scenario = testing::scenario("....~~\n...P~~\n....~~", &toml);
        for player in [Player::Greedy, Player::General] {
            assert!(takes_objective(player, Game::started(&scenario, 1)), "{player}, {rules}");
        }
    }
}

#[test]
fn it_steps_off_an_objective_that_it_stands_on_without_owning_and_takes_it() {
    for rules in ["", "systems = ['command']\nstacking = 4"] {
        let toml = format!(
            "{rules}
             victory = [{{ side = 'axis', all_objectives = true }}]
             places = [{{ hex = '1,1', nation = 'france', objective = true }}]
             units = [{{ type = 'german_infantry', hex = '1,1' }}, {{ type = 'french_infantry', hex = '9,1' }}]"
        );
        let scenario = testing::scenario("...~~~~~~.\n.C.~~~~~~.\n...~~~~~~.", &toml);
        for player in [Player::Greedy, Player::General] {
            assert!(takes_objective(player, Game::started(&scenario, 1)), "{player}, {rules}");
        }
    }
}

#[test]
fn it_spends_its_prestige_outside_a_pocket() {
    let toml = "systems = ['logistics']
        turns = 3
        sides.axis = { prestige = 2000, edges = ['west'], stance = 'defend' }
        places = [{ hex = '0,0', nation = 'germany' }, { hex = '11,0', nation = 'germany', objective = true }]
        units = [{ type = 'panzer_2', hex = '11,0' }, { type = 'french_infantry', hex = '6,0' }]";
    let scenario = testing::scenario("C..........C..", toml);
    for player in [Player::Greedy, Player::General] {
        let mut game = Game::started(&scenario, 1);
        let mut commander = new_bot(player, 1).unwrap();
        while game.state().active == Side::First {
            let order = commander.order(game.view(Side::First));
            assert!(!matches!(order, Order::Upgrade { .. }), "{player}: {order}");
            assert!(!matches!(order, Order::Buy { hex, .. } if hex.col > 6), "{player}: {order}");
            game.give(&order).unwrap();
        }
        assert!(game.state().sides[Side::First].bought > 0, "{player}");
    }
}
