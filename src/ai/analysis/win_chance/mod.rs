//! The first side's chance of winning, from a model that is fitted to games between computer players.
//!
//! One logistic model gives each contested place's chance of ending in the first side's hands. `terms` turns those into
//! a chance of meeting the victory terms, and a second model corrects that. No feature names a unit type, so the model
//! serves any mod. Every feature changes its sign when the sides are swapped.

mod features;
mod terms;

pub use features::PositionFeatures;

use crate::content::schema::{ModelWeight, PlaceModel, WinModelRules};
use crate::game::{Side, State};

/// No chance of meeting the terms is taken to be nearer than this to 0 or 1, so that its log-odds are finite.
const MIN_CHANCE: f64 = 0.001;

/// A draw counts as half a win.
pub fn of(state: &State) -> f64 {
    match state.outcome {
        Some(outcome) => score_of(outcome.winner),
        None => PositionFeatures::of(state).chance(&state.rules().win_model),
    }
}

/// The chance of the side that is more likely to win.
pub fn of_favourite(state: &State) -> f64 {
    let chance = of(state);
    chance.max(1.0 - chance)
}

/// 1 for the first side, 0 for the second, and a half for neither.
pub fn score_of(side: Option<Side>) -> f64 {
    side.map_or(0.5, |side| f64::from(side == Side::First))
}

/// It uses `libm`, whose results are the same on every machine.
pub fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

fn predict<const N: usize>(weights: [ModelWeight; N], features: [f64; N]) -> f64 {
    logistic(weights.into_iter().zip(features).map(|(weight, feature)| weight.value() * feature).sum())
}

impl PositionFeatures {
    pub fn chance(&self, model: &WinModelRules) -> f64 {
        predict(model.battle.weights(), self.battle_features(&model.place))
    }

    /// In the order of `BattleModel::weights`.
    pub fn battle_features(&self, model: &PlaceModel) -> [f64; 11] {
        let places: Vec<f64> = self.places.iter().map(|place| predict(model.weights(), place.features)).collect();
        let chance = self.terms.chance(&places).clamp(MIN_CHANCE, 1.0 - MIN_CHANCE);
        let log_odds = libm::log(chance / (1.0 - chance));
        [
            log_odds,
            log_odds * (1.0 - self.time_left),
            self.army * self.time_left,
            self.attacker * self.time_left,
            terms::sign_of(self.terms.default_winner) * self.time_left,
            self.to_move,
            self.moves_last,
            self.freshness * self.time_left,
            self.ammunition * self.time_left,
            self.trenches * self.time_left,
            self.prey,
        ]
    }
}
