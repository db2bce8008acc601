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
const TUNED_TABLES: [&str; 10] =
    ["worth", "attack", "danger", "ground", "plan", "sea", "air", "air/fighter", "air/bomber", "buying"];
/// A smaller weight is too coarse to scale. One that is 0 stays so.
const MIN_TUNED: u64 = 3;
/// Too few of the battles depend on these, so they would only drift. `spotted` could leave its range.
const UNTUNED_KEYS: [&str; 7] =
    ["obedience", "right_of_way", "raid", "sufficiency", "large_army", "air_scouts", "spotted"];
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
            for (key, value) in start.pointer(&format!("/{table}")).and_then(Value::as_object).into_iter().flatten() {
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
        for (signs, raised_lead) in trials.collect::<Result<Vec<_>, String>>()? {
            self.learn(&signs, raised_lead);
        }
        Ok(())
    }

    /// Moves each weight towards the side that did better in a trial. `raised_lead` is from -1 to 1.
    fn learn(&mut self, signs: &[f64], raised_lead: f64) {
        for ((_, logarithm), sign) in self.weights.iter_mut().zip(signs) {
            *logarithm += sign * raised_lead * LEARNING_RATE;
        }
    }

    /// For each weight, 1 if a trial raises it and -1 if it lowers it.
    fn signs(&self, seed: u64) -> Vec<f64> {
        let dice = &mut Dice::stream(seed, u64::MAX);
        self.weights.iter().map(|_| if dice.chance(1, 2) { 1.0 } else { -1.0 }).collect()
    }

    /// Plays a pair of games with sides swapped, and returns the signs and the lead of the raised weights.
    fn trial(&self, maps: &MapSource, seed: u64) -> Result<(Vec<f64>, f64), String> {
        let scenario = maps.battle(BATTLES, seed)?;
        let signs = self.signs(seed);
        let (raised, lowered) = (self.shifted(&signs, PERTURBATION)?, self.shifted(&signs, -PERTURBATION)?);
        let bot = |rules: &GeneralRules| -> Box<dyn Bot> {
            let general = new_bot(Player::General, seed).expect("the general is a computer player");
            Box::new(ReweightedBot::new(general, &scenario, rules, &scenario.rules().marshal))
        };
        let first_lead =
            |first, second| lead(&play_battle(scenario.clone(), [bot(first), bot(second)], seed, stop_if_decided));
        let raised_lead = (first_lead(&raised, &lowered) - first_lead(&lowered, &raised)) / 2.0;
        Ok((signs, raised_lead))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Library;
    use crate::game::testing;

    #[test]
    fn the_weights_that_win_games_rise_and_the_rest_barely_move() {
        let start = Library::builtin().catalog().unwrap().rules.general;
        let mut tuner = WeightTuner::new(&start);
        assert!(tuner.rules().unwrap() == start);
        // In these games, the bolder attacker always wins.
        for seed in 0..60 {
            let signs = tuner.signs(seed);
            let [raised, lowered] = [PERTURBATION, -PERTURBATION].map(|size| tuner.shifted(&signs, size).unwrap());
            tuner.learn(&signs, if raised.ground.advance > lowered.ground.advance { 1.0 } else { -1.0 });
        }
        let tuned = tuner.rules().unwrap();
        let growth = |weight: fn(&GeneralRules) -> u16| f64::from(weight(&tuned)) / f64::from(weight(&start));
        // Sixty steps of 0.015 multiply it by 2.46. Steps at random go about an eighth as far.
        assert!((growth(|rules| rules.ground.advance) - 2.46).abs() < 0.05);
        assert!((0.7..1.4).contains(&growth(|rules| rules.ground.objective)));
        assert!(tuned.ground.obedience == start.ground.obedience);
    }

    #[test]
    fn a_trial_in_which_the_weights_decide_nothing_favours_neither() {
        let toml = "turns = 2
            victory = [{ side = 'allies' }]
            units = [{ type = 'bunker', nation = 'germany', hex = '0,0' }, { type = 'bunker', nation = 'france', hex = '9,0' }]";
        let library = Library::builtin();
        let catalog = library.catalog().unwrap();
        let tuner = WeightTuner::new(&catalog.rules.general);
        let maps = MapSource::new(library, catalog, vec![testing::scenario("..........", toml)]);
        // The second side wins both games, so each set of weights wins one.
        assert_eq!(tuner.trial(&maps, 0).unwrap().1, 0.0);
    }
}
