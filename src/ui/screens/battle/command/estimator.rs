//! Runs the trial battles behind an assault's estimate, a few at a time so that keys are still answered.

use crate::game::rules::command::{AssaultEstimate, AssaultTrials, Lineup};
use crate::game::{Turn, View};

/// How many trial battles an estimate comes from.
pub const TRIALS: u32 = 400;
/// How many are fought between two checks for input.
const TRIALS_PER_BATCH: u32 = 10;

#[derive(Default)]
pub struct AssaultEstimator {
    job: Option<EstimateJob>,
}

struct EstimateJob {
    turn: Turn,
    lineup: Lineup,
    trials: AssaultTrials,
}

impl AssaultEstimator {
    /// Starts on another assault, or stops. The trials so far are kept if it is the same assault in the same turn.
    pub fn set_lineup(&mut self, view: &View, lineup: Option<Lineup>) {
        let Some(lineup) = lineup else {
            self.job = None;
            return;
        };
        let is_same = self.job.as_ref().is_some_and(|job| job.turn == view.turn && job.lineup == lineup);
        if !is_same {
            self.job = Some(EstimateJob { turn: view.turn, trials: lineup.trials(view), lineup });
        }
    }

    /// The estimate from the trials so far.
    pub fn estimate(&self) -> Option<AssaultEstimate> {
        self.job.as_ref().map(|job| job.trials.estimate())
    }

    pub fn is_running(&self) -> bool {
        self.estimate().is_some_and(|estimate| estimate.trials < TRIALS)
    }

    pub fn run_batch(&mut self) {
        if let Some(job) = &mut self.job {
            job.trials.run(TRIALS_PER_BATCH);
        }
    }
}
