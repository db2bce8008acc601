//! How the computer players use logistics.

use std::collections::BTreeSet;

use super::*;
use crate::ai::new_bot;
use crate::game::{Side, Turn, UnitId, testing};

/// Thirty hexes of open ground, with the objective at the far end. Units 1 to 3 are Germany's headquarters and stores.
fn march(units: &str) -> Arc<Scenario> {
    let toml = format!(
        "systems = ['logistics']
         turns = 12
         places = [{{ hex = '29,2', nation = 'france', objective = true }}]
         units = [{{ type = 'field_depot', nation = 'germany', hex = '0,1' }},
                  {{ type = 'fuel_column', nation = 'germany', hex = '0,3' }},
                  {{ type = 'division_hq', nation = 'germany', hex = '1,2' }},
                  {units}
                  {{ type = 'supply_head', nation = 'france', hex = '29,0' }}]
         sides.axis.edges = ['west']
         sides.allies = {{ edges = ['east'], stance = 'defend' }}"
    );
    testing::scenario(&format!("{}\n", ".".repeat(30)).repeat(5), &toml)
}

#[test]
fn greedy_brings_its_headquarters_up_behind_the_advance() {
    let units = "{ type = 'german_infantry', hex = '3,1' }, { type = 'german_infantry', hex = '3,3' },";
    let mut farthest = 0;
    play(&march(units), [Player::Greedy; 2], 1, |view, order| {
        if view.side() == Side::First && *order == Order::End && view.turn <= Turn(7) {
            let [staff, left, right] = [3, 4, 5].map(|id| view.unit(UnitId(id)).unwrap());
            assert!([staff, left, right].iter().all(|unit| view.account(unit).isolated.is_none()), "{}", view.turn);
            farthest = staff.hex().unwrap().col;
        }
    });
    // Seven moves of 3 hexes take the infantry far beyond the headquarters' first range of 10 points, so it must
    // follow.
    assert!(farthest > 11, "the headquarters got to column {farthest}");
}

#[test]
fn greedy_takes_its_headquarters_away_from_enemy_tanks() {
    let scenario = march("{ type = 'german_infantry', hex = '1,1' }, { type = 'char_b1', hex = '3,3' },");
    let mut game = Game::started(&scenario, 1);
    let mut greedy = new_bot(Player::Greedy, 1).unwrap();
    let gap = |game: &Game| game.unit_by_number(3).hex().unwrap().distance("3,3".parse().unwrap());
    let before = gap(&game);
    while game.state().active == Side::First {
        game.give(&greedy.order(game.view(Side::First))).unwrap();
    }
    assert!(gap(&game) > before);
}

#[test]
fn random_gives_every_service_order() {
    let units = "{ type = 'german_infantry', hex = '3,1', strength = 5, ammo = 0 },";
    let scenario = march(units);
    let mut verbs = BTreeSet::new();
    for seed in 0..10 {
        play(&scenario, [Player::Random; 2], seed, |_, order| {
            verbs.extend(order.to_string().split(' ').next().map(String::from))
        });
    }
    for verb in ["attach", "priority", "request", "convoy", "load", "unload"] {
        assert!(verbs.contains(verb), "{verb}");
    }
}
