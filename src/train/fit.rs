//! Fits the win model's two parts by logistic regression.

use std::ops::ControlFlow;

use super::games::BattleKind::{Classic, Listed, Mirrored, Strait};
use super::games::{BattleMix, MapSource, play_battle};
use crate::ai::new_bot;
use crate::ai::win_chance::{self, PositionFeatures};
use crate::content::schema::{BattleModel, ModelWeight, PlaceModel, WinModelRules};
use crate::player::Player;

const BATTLES: &BattleMix = &[Listed, Mirrored, Classic, Strait, Listed, Mirrored, Classic, Classic];
/// The passes over all the weights.
const SWEEPS: usize = 150;
/// It draws each weight towards 0, so that a feature which the games say little about gets no wild weight.
const RIDGE: f64 = 1.0;

/// A position of a game, with how that game ended.
pub struct ObservedPosition {
    pub features: PositionFeatures,
    /// The first side's score for each of the position's places.
    places: Vec<f64>,
    /// The first side's score for the battle.
    pub score: f64,
}

/// Lets the general play both sides, and returns each half-turn's opening position.
pub fn observe_game(maps: &MapSource, seed: u64) -> Result<Vec<ObservedPosition>, String> {
    let bots = [(); 2].map(|()| new_bot(Player::General, seed).expect("the general is a computer player"));
    let mut positions = Vec::new();
    let end = play_battle(maps.battle(BATTLES, seed)?, bots, seed, |state| {
        positions.push(PositionFeatures::of(state));
        ControlFlow::Continue(())
    });
    let observe = |features: PositionFeatures| {
        let places = features.places.iter().map(|place| win_chance::score_of(end.owner(place.hex))).collect();
        ObservedPosition { features, places, score: win_chance::of(&end) }
    };
    Ok(positions.into_iter().map(observe).collect())
}

pub fn fit_model(positions: &[&ObservedPosition]) -> WinModelRules {
    let mut places = Vec::new();
    for position in positions {
        let features = position.features.places.iter().map(|place| place.features);
        places.extend(features.zip(position.places.iter().copied()));
    }
    let place = PlaceModel::from_weights(logistic_regression(&places));
    let battles: Vec<_> = positions.iter().map(|it| (it.features.battle_features(&place), it.score)).collect();
    WinModelRules { place, battle: BattleModel::from_weights(logistic_regression(&battles)) }
}

/// Takes a Newton step for one weight at a time. Each example has its features and a score from 0 to 1.
fn logistic_regression<const N: usize>(examples: &[([f64; N], f64)]) -> [ModelWeight; N] {
    let mut weights = [0.0; N];
    let mut log_odds = vec![0.0; examples.len()];
    for index in (0..N).cycle().take(N * SWEEPS) {
        let mut slope = -RIDGE * weights[index];
        let mut curvature = RIDGE;
        for ((features, score), &log_odds) in examples.iter().zip(&log_odds) {
            let chance = win_chance::logistic(log_odds);
            slope += (score - chance) * features[index];
            curvature += chance * (1.0 - chance) * features[index] * features[index];
        }
        let step = (slope / curvature).clamp(-1.0, 1.0);
        weights[index] += step;
        for ((features, _), log_odds) in examples.iter().zip(&mut log_odds) {
            *log_odds += step * features[index];
        }
    }
    weights.map(|weight| ModelWeight((1000.0 * weight).round() as i16))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_that_made_the_scores_are_found_again() {
        let example = |number: i32| {
            let features = [f64::from(number % 7 - 3), f64::from(number % 5 - 2)];
            (features, win_chance::logistic(0.8 * features[0] - 0.3 * features[1]))
        };
        let examples: Vec<_> = (0..1400).map(example).collect();
        let [first, second] = logistic_regression(&examples).map(ModelWeight::value);
        assert!((first - 0.8).abs() < 0.005 && (second + 0.3).abs() < 0.005, "{first}, {second}");
    }
}
