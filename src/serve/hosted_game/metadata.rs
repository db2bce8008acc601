//! Reading and changing a hosted game's metadata. Every change is made under the lock of the loaded game.

use std::time::Duration;

use super::{GameUpdate, HostedGame, LoadedGame};
use crate::game::Side;
use crate::serve::game_meta::{GameMeta, MAX_CHAT_MESSAGES};
use crate::serve::{folder, lock, write_failed};
use crate::ui::screens::battle::HelpTaken;
use crate::ui::screens::lobby::ChatMessage;

impl HostedGame {
    pub fn read_meta<T>(&self, look: impl FnOnce(&GameMeta) -> T) -> T {
        look(&lock(&self.meta))
    }

    pub fn send_chat(&self, side: Side, text: String) -> Result<(), String> {
        let meta = self.update_meta(|meta| {
            // The chat has a limit, and no message may be dropped before it is read.
            if meta.chairs[side.enemy()].unread >= MAX_CHAT_MESSAGES {
                return Err(format!(
                    "Your opponent has {MAX_CHAT_MESSAGES} unread messages from you. This one was not sent."
                ));
            }
            meta.add_chat_message(ChatMessage { side, text: text.clone() });
            Ok(())
        })?;
        let announcer = self.shared.announcer(self.id, &meta);
        announcer.tell_unless_at_map(side.enemy(), &format!("{} says: {text}", announcer.name(side)));
        if let Some(loaded) = &*lock(&self.loaded) {
            loaded.send(side.enemy(), GameUpdate::Chat(text.clone()));
        }
        Ok(())
    }

    /// Marks a side's chat as read. If that cannot be saved, the only harm is that it shows as unread again.
    pub fn mark_chat_read(&self, side: Side) {
        if self.read_meta(|meta| meta.chairs[side].unread > 0) {
            let _ = self.update_meta(|meta| {
                meta.chairs[side].unread = 0;
                Ok(())
            });
        }
    }

    pub fn note_arrival(&self, side: Side) -> Result<(), String> {
        if self.read_meta(|meta| meta.is_between_people() && !meta.chairs[side].arrived) {
            self.update_meta(|meta| {
                meta.chairs[side].arrived = true;
                Ok(())
            })?;
        }
        Ok(())
    }

    pub fn add_help_taken(&self, side: Side, taken: HelpTaken) -> Result<(), String> {
        self.update_meta(|meta| {
            meta.chairs[side].help_taken.add(taken);
            Ok(())
        })?;
        Ok(())
    }

    /// What the side to move has left, if a clock is running.
    pub fn time_left(&self) -> Option<Duration> {
        self.read_meta(|meta| meta.terms.clock)?;
        let now = self.shared.clock.now();
        self.read_meta(|meta| meta.time_left(now))
    }

    /// Changes the metadata on disk, and only then in memory. Returns it as it now is. Once the game is on nobody's
    /// list, its files are deleted.
    pub fn update_meta(&self, change: impl FnOnce(&mut GameMeta) -> Result<(), String>) -> Result<GameMeta, String> {
        let mut loaded = lock(&self.loaded);
        let before = self.read_meta(GameMeta::clone);
        if before.is_abandoned() {
            return Err(format!("Game {} has been removed.", self.id));
        }
        let mut meta = before.clone();
        change(&mut meta)?;
        let folder = &self.shared.folder;
        if meta.is_abandoned() {
            self.shared.results.count(folder, self.id, &meta).map_err(write_failed)?;
            self.dismiss_players(&mut loaded, "That game has been removed.");
            std::fs::remove_file(folder.game_meta(self.id)).map_err(write_failed)?;
            let _ = std::fs::remove_file(folder.save(self.id));
        } else {
            folder::write(&folder.game_meta(self.id), &meta).map_err(write_failed)?;
        }
        *lock(&self.meta) = meta.clone();
        if let (None, Some(ending)) = (before.verdict, meta.ending_in_words(self.id)) {
            self.count_result();
            self.dismiss_players(&mut loaded, &ending);
        }
        self.shared.wake_for(&before);
        self.shared.wake_for(&meta);
        Ok(meta)
    }

    /// A failure is only logged, since it is tried again at the next start and before the game is deleted.
    pub fn count_result(&self) {
        let meta = self.read_meta(GameMeta::clone);
        if let Err(error) = self.shared.results.count(&self.shared.folder, self.id, &meta) {
            tracing::error!(game = %self.id, "{error}");
        }
    }

    /// Writes the metadata as it is in memory. A failure is only logged, since the save has what matters.
    pub(super) fn write_meta(&self) {
        if let Err(error) = folder::write(&self.shared.folder.game_meta(self.id), &self.read_meta(GameMeta::clone)) {
            tracing::error!(game = %self.id, "{error}");
        }
    }

    /// Brings the metadata up to date with the game, and announces a change of turn or a result.
    pub(super) fn refresh_meta(&self, loaded: &LoadedGame) {
        let now = self.shared.clock.now();
        let meta = {
            let mut meta = lock(&self.meta);
            meta.unstarted &= loaded.record.orders() == 0;
            if !meta.update(loaded.record.game().state(), now) {
                return;
            }
            meta.clone()
        };
        // The save does not say when a turn began, which a clock must know after a crash.
        if meta.is_between_people() {
            self.write_meta();
        }
        let announcer = self.shared.announcer(self.id, &meta);
        announcer.announce_move();
        if let Some(verdict) = meta.verdict.filter(|verdict| verdict.is_played_out()) {
            tracing::info!(game = %self.id, ?verdict, "finished");
            self.count_result();
            for side in Side::BOTH {
                announcer.announce_result(side);
            }
        }
        self.shared.wake_for(&meta);
    }
}
