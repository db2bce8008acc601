//! Watches the games' clocks: it warns players, has their screens show the time, and saves the running time.

use std::sync::Arc;
use std::time::Duration;

use super::clock::RunningTime;
use super::game_meta::{ClockWarning, GameMeta};
use super::hosted_game::HostedGame;
use super::notifier::NotifierEvent;
use super::registry::Registry;
use crate::ui::screens::lobby::clock_reading;

const CHECK_EVERY: Duration = Duration::from_millis(500);
/// A server that is killed gives each player back at most this much time.
const SAVE_EVERY: Duration = Duration::from_secs(10);

pub struct Timekeeper {
    registry: Arc<Registry>,
    checked: RunningTime,
    saved: RunningTime,
}

impl Timekeeper {
    pub fn new(registry: Arc<Registry>) -> Self {
        // The clocks have been running since the server opened its folder, which may be some time ago.
        let start = registry.shared.clock.time_at_start;
        Self { registry, checked: start, saved: start }
    }

    pub fn run(mut self) -> ! {
        loop {
            std::thread::sleep(CHECK_EVERY);
            self.check();
        }
    }

    pub fn check(&mut self) {
        let shared = &self.registry.shared;
        let now = shared.clock.now();
        let mut is_any_running = false;
        for hosted in self.registry.games() {
            let Some(left) = hosted.read_meta(|meta| meta.time_left(now)) else { continue };
            is_any_running = true;
            if hosted.read_meta(|meta| meta.warning_due(now).is_some()) {
                self.warn(&hosted, now);
            }
            let before = hosted.read_meta(|meta| meta.time_left(self.checked));
            if before.map(clock_reading) != Some(clock_reading(left)) {
                let players = hosted.read_meta(GameMeta::players);
                shared.presence.wake(|player, _| players.contains(&Some(player)));
            }
        }
        self.checked = now;
        if is_any_running && now.since(self.saved) >= SAVE_EVERY {
            shared.clock.save(&shared.folder);
            self.saved = now;
        }
    }

    /// The warning is saved first, so that a restart does not repeat it.
    fn warn(&self, hosted: &HostedGame, now: RunningTime) {
        let mut due = None;
        // A failure is in the log, and is tried again at the next check.
        let saved = hosted.update_meta(|meta| {
            due = meta.warning_due(now).map(|warning| (meta.warned, warning));
            meta.warned = due.map_or(meta.warned, |(_, warning)| warning);
            Ok(())
        });
        let (Ok(meta), Some((earlier, warning))) = (saved, due) else { return };
        let announcer = self.registry.shared.announcer(hosted.id, &meta);
        let late = meta.to_move;
        if earlier == ClockWarning::None {
            announcer.notify_if_absent(late, NotifierEvent::ShortOfTime);
        }
        if warning == ClockWarning::OutOfTime {
            announcer.tell(late, "your time has run out.");
            announcer.tell(late.enemy(), &format!("{} is out of time.", announcer.name(late)));
        } else {
            announcer.tell(late, &format!("you have {} left.", clock_reading(meta.time_left(now).unwrap_or_default())));
        }
    }
}
