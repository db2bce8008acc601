//! Whether positions that are given some chance are won that often.

use serde::Serialize;

use super::fit::ObservedPosition;
use crate::content::schema::WinModelRules;

#[derive(Serialize)]
pub struct Calibration {
    /// One for each tenth of the scale, from the lowest chances up.
    pub tenths: [CalibrationTenth; 10],
    /// The mean squared error of the chances. Always saying a half scores 0.25.
    pub brier: f64,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct CalibrationTenth {
    pub positions: usize,
    /// The mean chance that they were given.
    pub given: f64,
    /// The share of them that were won, with a draw as half a win.
    pub won: f64,
}

impl Calibration {
    pub fn of(model: &WinModelRules, positions: &[&ObservedPosition]) -> Self {
        let mut tenths = [CalibrationTenth::default(); 10];
        let mut squared_errors = 0.0;
        for position in positions {
            let chance = position.features.chance(model);
            let tenth = &mut tenths[((10.0 * chance) as usize).min(9)];
            tenth.positions += 1;
            tenth.given += chance;
            tenth.won += position.score;
            squared_errors += (chance - position.score).powi(2);
        }
        for tenth in &mut tenths {
            tenth.given /= tenth.positions.max(1) as f64;
            tenth.won /= tenth.positions.max(1) as f64;
        }
        Self { tenths, brier: squared_errors / positions.len().max(1) as f64 }
    }
}
