//! The line of news that is shown over whatever screen a player is on.

use std::time::Duration;

use super::clock::RunningTime;
use super::mailbox::Notice;
use crate::ui::screens::lobby::GameId;

/// A player who is typing must have time to notice it, so a key takes it away only after this long.
const LEAST_SHOWN: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Banner {
    /// Only the latest notice is shown, with when it came.
    latest: Option<(Notice, RunningTime)>,
    /// How many earlier ones it has replaced. The lobby has what they said.
    replaced: usize,
}

impl Banner {
    pub fn show(&mut self, notice: Notice, now: RunningTime) {
        let is_about_another = self.latest.as_ref().is_some_and(|(shown, _)| shown.game != notice.game);
        self.replaced += usize::from(is_about_another);
        self.latest = Some((notice, now));
    }

    pub fn key_pressed(&mut self, now: impl FnOnce() -> RunningTime) {
        if self.latest.as_ref().is_some_and(|&(_, came)| now().since(came) >= LEAST_SHOWN) {
            *self = Self::default();
        }
    }

    /// For a player who is now looking at that game.
    pub fn forget_game(&mut self, game: GameId) {
        if self.latest.as_ref().is_some_and(|(notice, _)| notice.game == Some(game)) {
            *self = Self::default();
        }
    }

    pub fn text(&self) -> Option<String> {
        let (notice, _) = self.latest.as_ref()?;
        Some(match self.replaced {
            0 => notice.text.clone(),
            replaced => format!("(+{replaced}) {}", notice.text),
        })
    }
}
