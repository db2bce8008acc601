//! What the marshal does otherwise than the general across a strait.

use super::*;
use crate::game::testing;

/// Two ports on each shore, and two islands that are as far from the one shore as from the other.
const STRAIT: &str = "
..........P~~~~P.~~~~P...
...........~~~~~~~~~~....
...........~~~~~~~~~~....
...........~~~~~~~~~~....
A.........P~~~~~~~~~~....
...........~~~~~~~~~~....
...........~~~~~~~~~~....
...........~~~~~~~~~~....
...........~~~~P.~~~~P...";

/// A German first half-turn without the search. `levels` are those of the French ports in the north and the south.
fn first_half_turn(player: Player, units: &str, levels: [u8; 2], more: &str) -> (Game, Vec<String>) {
    let [north, south] = levels;
    let toml = format!(
        "turns = 20
         systems = ['navy', 'strikes']
         rules.marshal.search.guesses = 0
         victory = [{{ side = 'axis', most = 'objectives' }}, {{ side = 'allies', most = 'objectives' }}]
         places = [{{ hex = '0,4', nation = 'germany' }}, {{ hex = '10,4', nation = 'germany' }},
                   {{ hex = '15,0', objective = true }}, {{ hex = '15,8', objective = true }},
                   {{ hex = '21,0', nation = 'france', level = {north}, objective = true }},
                   {{ hex = '21,8', nation = 'france', level = {south} }}]
         units = [{units}, {{ type = 'french_infantry', hex = '24,4' }}]
         {more}"
    );
    let mut game = Game::started(&testing::scenario(STRAIT, &toml), 1);
    let orders = play_first_half_turn(&mut game, player);
    (game, orders)
}

#[test]
fn its_bomber_waits_behind_the_fleet_until_there_is_a_target() {
    let units = "{ type = 'ju_87b', hex = '1,4' }, { type = 'light_cruiser', nation = 'germany', hex = '12,4' }";
    let distance_from_the_cruiser = |player| {
        let (game, _) = first_half_turn(player, units, [1, 1], "");
        let [bomber, cruiser] = [1, 2].map(|id| game.unit_by_number(id).hex().unwrap());
        bomber.distance(cruiser)
    };
    // The marshal's bomber gains nothing by coming within seven hexes of its ships, and it compares only every other hex.
    assert!(distance_from_the_cruiser(Player::Marshal) >= 6);
    assert!(distance_from_the_cruiser(Player::General) <= 1);
}

#[test]
fn it_races_for_the_island_that_is_far_from_the_enemys_largest_port() {
    let units = "{ type = 'german_infantry', hex = '9,4' }, { type = 'troopship', nation = 'germany', hex = '10,4' }";
    for (levels, island) in [([5, 1], "15,8"), ([1, 5], "15,0")] {
        let (_, orders) = first_half_turn(Player::Marshal, units, levels, "");
        assert_eq!(orders[0], format!("transfer 1 2 10,4 {island}"));
    }
}

#[test]
fn a_fine_that_it_cannot_pay_does_not_keep_it_from_a_strike() {
    let units = "{ type = 'flying_bomb_battery', nation = 'germany', hex = '10,1' }";
    let strikes = |prestige: u32| {
        let more = format!(
            "sides.axis = {{ prestige = {prestige}, auxiliary_limit = 0 }}
             ammunition.flying_bombs.scarce = false
             rules.strikes.civilian_fine = 255"
        );
        let (_, orders) = first_half_turn(Player::Marshal, units, [1, 1], &more);
        orders.contains(&"strike 1 21,0".to_owned())
    };
    assert!(strikes(0));
    assert!(!strikes(5000));
}
