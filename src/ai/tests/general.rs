//! The general's orders are legal, repeatable and independent of what is hidden, and are what a good player would give.

use strum::VariantArray;

use super::*;
use crate::ai::new_bot;
use crate::content::schema::System;
use crate::game::{Side, UnitId, testing};
use crate::grid::Hex;

fn small(seed: u64, systems: &[System]) -> Arc<Scenario> {
    let systems = systems.iter().copied().collect();
    generated(&GeneratorOptions { size: Size { width: 18, height: 12 }, units: 8, seed, mirror: false, systems })
}

/// The first side's orders in turn 1, on open ground with a French objective at 11,2.
fn opening(units: &str, more: &str) -> (Game, Vec<String>) {
    let toml = format!(
        "places = [{{ hex = '11,2', nation = 'france', objective = true }}]
         units = [{units}, {{ type = 'french_infantry', hex = '11,4', arrives = 99 }}]\n{more}"
    );
    let mut game = Game::started(&testing::scenario(&"............\n".repeat(5), &toml), 1);
    let orders = play_first_half_turn(&mut game, Player::General);
    (game, orders)
}

#[test]
fn a_fresh_one_gives_the_order_that_the_old_one_would_under_every_system() {
    let cases: [(_, &[System]); 3] =
        [(Player::General, &[]), (Player::Captain, &[]), (Player::General, System::VARIANTS)];
    for (seed, (player, systems)) in (0..).zip(cases) {
        play(&small(seed, systems), [player, Player::Greedy], seed, |view, order| {
            if view.side() == Side::First && view.orders_given() % 3 == 1 {
                assert_eq!(new_bot(player, seed).unwrap().order(view), *order, "{player}, turn {}", view.turn);
            }
        });
    }
}

#[test]
fn a_replayed_game_has_the_view_that_the_plan_was_made_from() {
    let scenario = small(5, &[]);
    let mut views = Vec::new();
    let (_, log) = play(&scenario, [Player::Random; 2], 5, |view, _| views.push(view.turn_start()));
    let mut game = Game::started(&scenario, 5);
    for (entry, dawn) in log.iter().zip(views) {
        assert_eq!(game.view(game.state().active).turn_start(), dawn);
        game.replay(entry).unwrap();
    }
}

#[test]
fn an_enemy_that_it_has_never_seen_changes_no_order_in_a_whole_fight() {
    let fight = |kind: &str, hex: &str| {
        let toml = format!(
            "turns = 3
             places = [{{ hex = '0,0', nation = 'germany' }}, {{ hex = '8,2', nation = 'france', objective = true }}]
             units = [{{ type = 'panzer_3e', hex = '1,1' }}, {{ type = 'german_infantry', hex = '3,3' }},
                      {{ type = 'lefh_18', hex = '3,2' }}, {{ type = 'french_infantry', hex = '5,2' }},
                      {{ type = '{kind}', hex = '{hex}' }}]
             sides.axis.prestige = 300"
        );
        let mut game = Game::started(&testing::scenario(&format!("C{}\n", ".".repeat(39)).repeat(5), &toml), 1);
        let mut general = new_bot(Player::General, 1).unwrap();
        let mut orders = Vec::new();
        while !game.state().is_over() {
            let view = game.view(Side::First);
            orders.push(if view.active == Side::First { general.order(view) } else { Order::End });
            game.give(orders.last().unwrap()).unwrap();
        }
        orders
    };
    let orders = fight("french_reservists", "39,4");
    assert!(orders.iter().any(|order| matches!(order, Order::Attack { .. })));
    assert_eq!(orders, fight("char_b1", "24,0"));
}

#[test]
fn guns_fire_before_the_assault_on_the_same_target() {
    let units = "{ type = 'german_infantry', hex = '4,2' }, { type = 'lefh_18', hex = '3,2' },
                 { type = 'french_reservists', hex = '5,2', strength = 7 }";
    let (_, orders) = opening(units, "");
    assert_eq!(orders[..2], ["attack 2 5,2", "attack 1 5,2"]);
}

#[test]
fn it_finishes_a_weak_unit_off_rather_than_wound_a_strong_one() {
    let units = "{ type = 'panzer_4d', hex = '4,2' }, { type = 'french_infantry', hex = '4,1' },
                 { type = 'french_infantry', hex = '4,3', strength = 2 }";
    assert_eq!(opening(units, "").1[0], "attack 1 4,3");
}

#[test]
fn a_mauled_unit_leaves_the_fight_and_a_safe_one_refits() {
    let prestige_held = "sides.axis.prestige = 50";
    // With three enemies beside it, it can take no replacements where it is.
    let beset = "{ type = 'panzer_3e', hex = '7,2', strength = 2 },
                 { type = 'pak_40', nation = 'france', hex = '8,2' },
                 { type = 'pak_40', nation = 'france', hex = '8,3' },
                 { type = 'pak_40', nation = 'france', hex = '7,1' }";
    let (game, _) = opening(beset, prestige_held);
    // The guns move one hex and fire at the next.
    let refuge = game.unit_by_number(1).hex().unwrap();
    assert!([2, 3, 4].iter().all(|&gun| game.unit_by_number(gun).hex().unwrap().distance(refuge) > 2));
    assert_eq!(opening("{ type = 'panzer_3e', hex = '0,2', strength = 2 }", prestige_held).1[0], "replace 1");
}

#[test]
fn a_mod_changes_its_judgement() {
    let tank = "{ type = 'panzer_3e', hex = '0,2' }";
    assert!(opening(tank, "").0.unit_by_number(1).hex().unwrap().col > 0);
    assert_eq!(opening(tank, "rules.general.ground.advance = 0").0.unit_by_number(1).hex().unwrap().col, 0);
}

#[test]
fn on_the_last_turn_it_takes_the_flag_at_any_risk() {
    let units = "{ type = 'sdkfz_231', hex = '8,2', strength = 1 }, { type = 'char_b1', hex = '11,4' }";
    let toml =
        format!("turns = 1\nplaces = [{{ hex = '11,2', nation = 'france', objective = true }}]\nunits = [{units}]");
    let game = Game::started(&testing::scenario(&"............\n".repeat(5), &toml), 1);
    let order = new_bot(Player::General, 1).unwrap().order(game.view(Side::First));
    assert_eq!(order, Order::Move { unit: UnitId(1), to: Hex::new(11, 2) });
}

#[test]
#[ignore = "plays every built-in battle at every level"]
fn no_level_is_refused_or_stuck_in_any_built_in_battle() {
    let battles: Vec<_> = Library::builtin().scenario_ids().cloned().collect();
    let pairings = [[Player::General, Player::Captain], [Player::Colonel, Player::General]];
    for number in crate::testing::seeds(0..2 * battles.len() as u64) {
        let number = number as usize;
        play(&builtin(battles[number / 2 % battles.len()].as_str()), pairings[number % 2], 1, |_, _| ());
    }
}

#[test]
fn infantry_relieves_a_tank_on_a_threatened_town() {
    let toml = "places = [{ hex = '2,2', nation = 'germany', objective = true }]
                sides.axis.stance = 'defend'
                units = [{ type = 'panzer_3e', hex = '2,2' }, { type = 'german_infantry', hex = '1,2' },
                         { type = 'french_infantry', hex = '11,2' }]";
    let grid = "............\n............\n..C.........\n............\n";
    let mut game = Game::started(&testing::scenario(grid, toml), 1);
    let mut general = new_bot(Player::General, 1).unwrap();
    while game.state().active == Side::First {
        game.give(&general.order(game.view(Side::First))).unwrap();
    }
    assert_eq!(game.unit_by_number(2).hex(), Some(Hex::new(2, 2)));
}

#[test]
fn an_army_that_is_planned_as_a_large_one_still_beats_random_orders_with_every_system() {
    let size = Size { width: 20, height: 14 };
    let systems = System::VARIANTS.iter().copied().collect();
    let whole = generated(&GeneratorOptions { size, units: 22, seed: 1, mirror: true, systems });
    let mut scenario = whole.modified(|def, _, _| def.turns = 4);
    scenario.catalog.rules.general.plan.large_army = 1;
    let (game, _) = play(&Arc::new(scenario), [Player::General, Player::Random], 1, |_, _| ());
    assert_eq!(game.state().outcome.unwrap().winner, Some(Side::First));
}
