//! Simulations built from a view in the middle of a game: what they know, and that they can be played on.

use super::{SweepCounts, built_in, game_in_progress, generated, sweep, sweep_at_length};
use crate::ai::new_bot;
use crate::content::War;
use crate::dice::Dice;
use crate::game::rules::classic::combat::{self, AttackForecast};
use crate::game::{Contact, Game, Order, Refusal, Side, Sim, State, View};
use crate::player::Player;

/// The number of the first generated scenario that has every system on.
const EVERY_SYSTEM: u64 = 15;
const HALF_TURNS: u32 = 6;
const MAX_ORDERS_PER_HALF_TURN: u32 = 40;

/// The simulation agrees with the view on all that the view holds, and has nothing of the truth besides.
fn assert_knows_only_the_view(sim: &State, view: &View, truth: &State, counts: &mut SweepCounts) {
    let side = view.side();
    let enemy = side.enemy();
    assert!(sim.units().map(|unit| unit.id).eq(view.units().map(|unit| unit.id)));
    assert_eq!((&sim.places, sim.weather, &sim.losses), (&view.places, view.weather, &view.losses));
    assert_eq!(sim.sides[side], truth.sides[side]);
    assert_eq!(sim.sides[enemy].prestige.0, 0);
    assert!(sim.missions(enemy).is_empty() && sim.pending_reorganisations(enemy).is_empty());
    assert!(sim.convoys(enemy).next().is_none());
    assert!(
        sim.size().hexes().all(|hex| sim.holder(hex) == view.holder(hex) && sim.garrison(hex) == view.garrison(hex))
    );

    for (unit, hex) in sim.units_on_map(enemy) {
        let seen = view.unit(unit.id).unwrap();
        assert_eq!(Contact::of(unit, hex, sim), Contact::of(seen, hex, view));
        assert_eq!((unit.stocks, &unit.name, unit.standing_order), (seen.stocks, &None, None));
        counts.count("spotted enemies");
    }
    counts.add("hidden enemies", truth.units().filter(|unit| sim.unit(unit.id).is_none()).count());

    for (unit, _) in view.units_on_map(side) {
        assert_eq!(sim.unit(unit.id), Some(unit));
        for target in combat::targets(view, unit) {
            let simulated = AttackForecast::of(sim, unit, sim.unit(target.id).unwrap());
            assert_eq!(simulated, AttackForecast::of(view, unit, target));
            counts.count("forecasts");
        }
    }
}

/// Plays both sides with the random and the greedy player.
fn play_on(sim: &mut Sim, seed: u64, counts: &mut SweepCounts) {
    let dice = &mut Dice::stream(seed, 1);
    for _ in 0..HALF_TURNS {
        let player = *dice.pick(&[Player::Random, Player::Random, Player::Greedy]).unwrap();
        let mut bot = new_bot(player, seed).unwrap();
        for given in 1..=MAX_ORDERS_PER_HALF_TURN {
            if sim.state().outcome.is_some() || sim.state().is_between_battles() {
                assert_eq!(sim.give(&Order::End), Err(Refusal::GameOver));
                return counts.count("battles finished");
            }
            let view = View::omniscient(sim.state().clone());
            let order = if given == MAX_ORDERS_PER_HALF_TURN { Order::End } else { bot.order(&view) };
            counts.doing = format!("`{order}` by {player} on turn {}", view.turn);
            let Ok(events) = sim.give(&order) else {
                assert_ne!(order, Order::End);
                counts.count("orders refused");
                continue;
            };
            for event in events {
                counts.count(event.kind());
            }
            if order == Order::End {
                break;
            }
        }
    }
}

fn check(war: War, seed: u64, counts: &mut SweepCounts) {
    let record = game_in_progress(war, [Player::Human; 2], 150, &mut Dice::new(seed));
    let game = record.game();
    for side in Side::BOTH {
        counts.doing = format!("the view of side {side}");
        let original = Sim::from_view(game.view(side), Dice::new(seed));
        assert_knows_only_the_view(original.state(), game.view(side), game.state(), counts);
        let before = original.state().clone();
        play_on(&mut original.clone(), seed, counts);
        assert!(*original.state() == before, "playing on a clone changed the original");
    }
}

#[test]
fn a_sim_from_a_view_knows_only_the_view_and_can_be_played_by_both_sides() {
    let counts = sweep(0..6, |seed, counts| check(generated(EVERY_SYSTEM + 16 * seed).into(), seed, counts));
    counts.assert_reached(&["spotted enemies", "hidden enemies", "forecasts", "turn_began", "fought", "delivered"]);
}

#[test]
fn an_enemy_with_no_spotted_unit_is_not_taken_to_be_wiped_out() {
    let units = "units = [{ type = 'german_infantry', hex = '0,0' }, { type = 'french_infantry', hex = '11,0' }]";
    let game = Game::started(&crate::game::testing::scenario("............", units), 1);
    let mut sim = Sim::from_view(game.view(Side::First), Dice::new(1));
    assert_eq!(sim.state().units().count(), 1);
    for _ in 0..4 {
        sim.give(&Order::End).unwrap();
    }
    assert_eq!((sim.state().turn.0, sim.state().outcome), (3, None));
}

#[test]
#[ignore = "a thousand positions"]
fn sims_at_length() {
    sweep_at_length(1000, |seed, counts| {
        let war = match seed % 10 {
            0 => built_in(seed / 10),
            1..4 => generated(seed).into(),
            _ => generated(EVERY_SYSTEM + 16 * seed).into(),
        };
        check(war, seed, counts);
    });
}
