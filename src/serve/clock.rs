//! The time that the games' clocks go by. It counts only while the server runs.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::folder::{self, DataFolder};
use crate::content::Diagnostic;

/// The seconds for which servers have run on this folder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RunningTime(pub u64);

impl RunningTime {
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_secs(self.0.saturating_sub(earlier.0))
    }
}

/// Where the passing of time is learned from.
pub enum TimeSource {
    /// The system's steady clock, which setting the date does not move.
    Steady(Instant),
    /// A file that holds a number of seconds, so that a test can make days pass.
    File(PathBuf),
}

impl TimeSource {
    fn seconds(&self) -> u64 {
        match self {
            Self::Steady(origin) => origin.elapsed().as_secs(),
            Self::File(path) => {
                let text = std::fs::read_to_string(path).unwrap_or_default();
                text.trim().parse().unwrap_or(0)
            }
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ClockFile {
    running_seconds: RunningTime,
}

pub struct ServerClock {
    source: TimeSource,
    source_at_start: u64,
    pub time_at_start: RunningTime,
}

impl ServerClock {
    /// Goes on from the time that was last saved, or from the latest in any game if that is later.
    pub fn open(folder: &DataFolder, source: TimeSource, latest_in_games: RunningTime) -> Result<Self, Diagnostic> {
        let saved: ClockFile = folder::read_or_default(&folder.clock())?;
        let time_at_start = saved.running_seconds.max(latest_in_games);
        Ok(Self { source_at_start: source.seconds(), source, time_at_start })
    }

    pub fn now(&self) -> RunningTime {
        let elapsed = self.source.seconds().saturating_sub(self.source_at_start);
        RunningTime(self.time_at_start.0.saturating_add(elapsed))
    }

    /// A failure is only logged, since its one effect is to give players some time back after a restart.
    pub fn save(&self, folder: &DataFolder) {
        if let Err(error) = folder::write(&folder.clock(), &ClockFile { running_seconds: self.now() }) {
            tracing::error!("{error}");
        }
    }
}
