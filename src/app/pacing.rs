//! How long each step of the playback stays on the screen.

use std::time::{Duration, Instant};

const STEP_DURATION: Duration = Duration::from_millis(650);

#[derive(Default)]
pub struct Pacing {
    /// When the step on the screen has been seen for long enough.
    next_step: Option<Instant>,
}

impl Pacing {
    /// A step with nothing worth watching takes no time.
    pub fn start_step(&mut self, is_worth_watching: bool) {
        self.next_step = is_worth_watching.then(|| Instant::now() + STEP_DURATION);
    }

    pub fn remaining(&self) -> Duration {
        self.next_step.map_or(Duration::ZERO, |time| time.saturating_duration_since(Instant::now()))
    }
}
