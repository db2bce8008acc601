//! Everything that can wake a client's thread. Posting never blocks, and posts that pile up are merged.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::lock;
use crate::ui::screens::lobby::GameId;

/// If more notices are waiting to be taken, the oldest are dropped.
const MAX_NOTICES: usize = 20;

/// News for a player, which is shown on whatever screen they are on.
#[derive(Clone)]
pub struct Notice {
    pub text: String,
    pub game: Option<GameId>,
    /// The game's map shows this news itself.
    pub is_shown_at_map: bool,
}

impl Notice {
    /// One that is about no game.
    pub fn general(text: String) -> Self {
        Self { text, game: None, is_shown_at_map: false }
    }
}

/// A client's window, as it reports it. Either pair is zeros if the client does not know it.
#[derive(Clone, Copy, PartialEq)]
pub struct ClientWindow {
    /// Columns and rows.
    pub cells: (u32, u32),
    pub pixels: (u32, u32),
}

#[derive(Default)]
pub struct Mailbox {
    post: Mutex<PendingInput>,
    changed: Condvar,
    notices: Mutex<Vec<Notice>>,
    /// The screen shows other people's games or who is online, so it must be woken when those change.
    follows_lobby: AtomicBool,
}

#[derive(Default, PartialEq)]
pub struct PendingInput {
    pub typed: Vec<u8>,
    /// The terminal's latest size.
    pub size: Option<ClientWindow>,
    /// The frame that was being sent has gone out.
    pub sent: bool,
    /// Something has changed in the lobby or in the game.
    pub has_news: bool,
    /// The session must end, for this reason.
    pub closed: Option<String>,
}

impl Mailbox {
    pub fn post<T>(&self, add: impl FnOnce(&mut PendingInput) -> T) -> T {
        let result = add(&mut lock(&self.post));
        self.changed.notify_one();
        result
    }

    pub fn wake(&self) {
        self.post(|pending| pending.has_news = true);
    }

    pub fn post_notice(&self, notice: Notice) {
        {
            let mut notices = lock(&self.notices);
            if notices.len() == MAX_NOTICES {
                notices.remove(0);
            }
            notices.push(notice);
        }
        self.wake();
    }

    pub fn take_notices(&self) -> Vec<Notice> {
        std::mem::take(&mut lock(&self.notices))
    }

    pub fn follows_lobby(&self) -> bool {
        self.follows_lobby.load(Ordering::SeqCst)
    }

    pub fn set_follows_lobby(&self, follows: bool) {
        self.follows_lobby.store(follows, Ordering::SeqCst);
    }

    /// If it is already closed, the first reason is kept.
    pub fn close(&self, reason: &str) {
        self.post(|pending| pending.closed = pending.closed.take().or_else(|| Some(reason.into())));
    }

    /// Waits until something has been posted, or for at most `timeout`, and takes all of it.
    pub fn collect(&self, timeout: Option<Duration>) -> PendingInput {
        let pending = lock(&self.post);
        let is_empty = |pending: &mut PendingInput| *pending == PendingInput::default();
        let mut pending = match timeout {
            Some(timeout) => {
                self.changed.wait_timeout_while(pending, timeout, is_empty).unwrap_or_else(PoisonError::into_inner).0
            }
            None => self.changed.wait_while(pending, is_empty).unwrap_or_else(PoisonError::into_inner),
        };
        std::mem::take(&mut pending)
    }
}
