//! Tunes the general's weights by simultaneous perturbation (SPSA).
//!
//! Each trial raises a random half of the weights and lowers the rest, and plays that against the opposite. All the
//! weights then move a little towards the winner. They are scaled and not added to, since their sizes differ so much.

use std::ops::ControlFlow;

use rayon::prelude::*;
use serde_json::Value;

use super::games::BattleKind::{Classic, Listed, Mirrored, Strait};
use super::games::{BattleMix, MapSource, play_battle};
use crate::ai::{Bot, ReweightedBot, new_bot, win_chance};
use crate::content::schema::GeneralRules;
use crate::dice::Dice;
use crate::game::rules::victory;
use crate::game::{Side, State};
use crate::player::Player;

const BATTLES: &BattleMix = &[Listed, Strait, Mirrored, Strait, Mirrored, Strait, Classic, Strait, Mirrored, Strait];
/// The tables of which the marshal has its own.
const TUNED_TABLES: [&str; 7] = ["worth", "attack", "danger", "ground", "plan", "sea", "buying"];
/// A smaller weight is too coarse to scale. One that is 0 stays so.
const MIN_TUNED: u64 = 3;
/// Too few of the battles depend on these, so they would only drift.
const UNTUNED_KEYS: [&str; 4] = ["obedience", "right_of_way", "raid", "sufficiency"];
/// A game is stopped once one side's chance of winning is above this.
const DECIDED: f64 = 0.965;
/// The logarithm of the factor by which a trial raises or lowers each weight.
const PERTURBATION: f64 = 0.3;
/// What a trial that is won outright adds to the logarithm of each weight.
const LEARNING_RATE: f64 = 0.015;
/// The trials between two changes of the weights. They can be played at the same time.
const TRIALS_A_ROUND: u64 = 20;

pub struct WeightTuner {
    start: Value,
    /// The JSON pointer of each weight that is tuned, and the logarithm of its present value.
    weights: Vec<(String, f64)>,
}

/// From -1 to 1, for the first side. The armies that are left count too, which tells more than the winner alone.
fn lead(end: &State) -> f64 {
    let [first, second] = Side::BOTH.map(|side| victory::army_value(end, side) as f64);
    win_chance::of(end) - 0.5 + (first - second) / (first + second).max(1.0) / 2.0
}

fn stop_if_decided(state: &State) -> ControlFlow<()> {
    // The model knows least as a battle opens.
    let is_under_way = 3 * state.turn.0 > state.last_turn;
    if is_under_way && win_chance::of_favourite(state) > DECIDED {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}

impl WeightTuner {
    pub const GAMES_A_ROUND: u64 = 2 * TRIALS_A_ROUND;

    pub fn new(start: &GeneralRules) -> Self {
        let start = serde_json::to_value(start).expect("weights are plain data");
        let mut weights = Vec::new();
        for table in TUNED_TABLES {
            for (key, value) in start[table].as_object().into_iter().flatten() {
                let value = value.as_u64().unwrap_or(0);
                if value >= MIN_TUNED && !UNTUNED_KEYS.contains(&key.as_str()) {
                    weights.push((format!("/{table}/{key}"), libm::log(value as f64)));
                }
            }
        }
        Self { start, weights }
    }

    /// The weights as they stand.
    pub fn rules(&self) -> Result<GeneralRules, String> {
        self.shifted(&vec![0.0; self.weights.len()], 0.0)
    }

    fn shifted(&self, signs: &[f64], size: f64) -> Result<GeneralRules, String> {
        let mut rules = self.start.clone();
        for ((pointer, logarithm), sign) in self.weights.iter().zip(signs) {
            if let Some(value) = rules.pointer_mut(pointer) {
                *value = (libm::exp(logarithm + sign * size).round() as u16).into();
            }
        }
        serde_json::from_value(rules).map_err(|error| format!("a tuned weight is out of range: {error}"))
    }

    /// Plays `GAMES_A_ROUND` games, on the seeds from this one on.
    pub fn play_round(&mut self, maps: &MapSource, seed: u64) -> Result<(), String> {
        let trials = (0..TRIALS_A_ROUND as usize)
            .into_par_iter()
            .with_max_len(1)
            .map(|index| self.trial(maps, seed.wrapping_add(index as u64)));
        for steps in trials.collect::<Result<Vec<_>, String>>()? {
            for ((_, logarithm), step) in self.weights.iter_mut().zip(steps) {
                *logarithm += step;
            }
        }
        Ok(())
    }

    /// Plays a pair of games with sides swapped, and returns the step for each weight.
    fn trial(&self, maps: &MapSource, seed: u64) -> Result<Vec<f64>, String> {
        let scenario = maps.battle(BATTLES, seed)?;
        let dice = &mut Dice::stream(seed, u64::MAX);
        let signs: Vec<f64> = self.weights.iter().map(|_| if dice.chance(1, 2) { 1.0 } else { -1.0 }).collect();
        let (raised, lowered) = (self.shifted(&signs, PERTURBATION)?, self.shifted(&signs, -PERTURBATION)?);
        let bot = |rules: &GeneralRules| -> Box<dyn Bot> {
            let general = new_bot(Player::General, seed).expect("the general is a computer player");
            Box::new(ReweightedBot::new(general, &scenario, rules, &scenario.rules().marshal))
        };
        let first_lead =
            |first, second| lead(&play_battle(scenario.clone(), [bot(first), bot(second)], seed, stop_if_decided));
        let raised_lead = (first_lead(&raised, &lowered) - first_lead(&lowered, &raised)) / 2.0;
        Ok(signs.into_iter().map(|sign| sign * raised_lead * LEARNING_RATE).collect())
    }
}
