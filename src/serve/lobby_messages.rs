//! What everyone in the lobby reads: the chat, and the host's message of the day.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::clock::RunningTime;
use super::folder::{self, DataFolder};
use super::players::PlayerId;
use super::{lock, one_line, write_failed};
use crate::content::Diagnostic;

/// Older lines are dropped.
const MAX_CHAT_LINES: usize = 100;
const MAX_CHARACTERS: usize = 300;
const MAX_LINES_A_MINUTE: usize = 10;
const MINUTE: Duration = Duration::from_secs(60);

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LobbyFile {
    pub motd: String,
    /// Oldest first.
    pub chat: Vec<StoredChatLine>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredChatLine {
    pub player: PlayerId,
    pub text: String,
}

pub struct LobbyMessages {
    current: Mutex<Arc<LobbyFile>>,
    /// Who has spoken in the last minute, and when. Its lock is held through a whole change, so that lobbies can read
    /// `current` during the write.
    recent_speakers: Mutex<VecDeque<(PlayerId, RunningTime)>>,
}

impl LobbyMessages {
    pub fn read(folder: &DataFolder) -> Result<Self, Diagnostic> {
        let file: LobbyFile = folder::read_or_default(&folder.lobby())?;
        Ok(Self { current: Mutex::new(Arc::new(file)), recent_speakers: Mutex::default() })
    }

    pub fn current(&self) -> Arc<LobbyFile> {
        lock(&self.current).clone()
    }

    pub fn say(&self, folder: &DataFolder, player: PlayerId, text: &str, now: RunningTime) -> Result<(), String> {
        let text = checked_text(text)?;
        let mut speakers = lock(&self.recent_speakers);
        speakers.retain(|&(_, when)| now.since(when) < MINUTE);
        if speakers.iter().filter(|&&(speaker, _)| speaker == player).count() >= MAX_LINES_A_MINUTE {
            return Err(format!("The lobby takes {MAX_LINES_A_MINUTE} lines a minute from a player. Not sent: {text}"));
        }
        self.change(folder, |file| {
            file.chat.push(StoredChatLine { player, text });
            file.chat.drain(..file.chat.len().saturating_sub(MAX_CHAT_LINES));
        })?;
        speakers.push_back((player, now));
        Ok(())
    }

    pub fn set_motd(&self, folder: &DataFolder, text: &str) -> Result<(), String> {
        let text = checked_text(text)?;
        let _writing = lock(&self.recent_speakers);
        self.change(folder, |file| file.motd = text)
    }

    fn change(&self, folder: &DataFolder, change: impl FnOnce(&mut LobbyFile)) -> Result<(), String> {
        let mut file = LobbyFile::clone(&self.current());
        change(&mut file);
        folder::write(&folder.lobby(), &file).map_err(write_failed)?;
        *lock(&self.current) = Arc::new(file);
        Ok(())
    }
}

fn checked_text(text: &str) -> Result<String, String> {
    let length = text.chars().count();
    if length > MAX_CHARACTERS {
        return Err(format!("A line in the lobby may have {MAX_CHARACTERS} characters, and that has {length}."));
    }
    Ok(one_line(text))
}
