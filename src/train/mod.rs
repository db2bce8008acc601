//! Fitting the win model and tuning the general's weights, by games between computer players.
//!
//! Every game has its own seed, and results are combined in order, so the outcome is the same on any number of cores.

mod calibration;
mod fit;
mod games;
mod tune;

pub use calibration::Calibration;
pub use fit::{fit_model, observe_game};
pub use games::{MapSource, load_generated};
pub use tune::WeightTuner;
