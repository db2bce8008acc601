//! All that can wake a visitor's thread. Posting never waits, and what piles up is merged.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::lock;
use crate::ui::lobby::GameId;

#[derive(Default)]
pub struct Mailbox {
    post: Mutex<Post>,
    bell: Condvar,
    /// The last game in which another player gave this visitor something to do.
    call: Mutex<Option<GameId>>,
}

#[derive(Default, PartialEq)]
pub struct Post {
    pub typed: Vec<u8>,
    /// The terminal's latest columns and rows.
    pub size: Option<(u32, u32)>,
    /// The frame that was in flight has gone.
    pub sent: bool,
    /// Something has happened in the lobby or at the table.
    pub stirred: bool,
    /// The visit must end, for this reason.
    pub closed: Option<String>,
}

impl Mailbox {
    pub fn post<T>(&self, add: impl FnOnce(&mut Post) -> T) -> T {
        let result = add(&mut lock(&self.post));
        self.bell.notify_one();
        result
    }

    pub fn stir(&self) {
        self.post(|post| post.stirred = true);
    }

    pub fn call(&self, game: GameId) {
        *lock(&self.call) = Some(game);
        self.stir();
    }

    pub fn take_call(&self) -> Option<GameId> {
        lock(&self.call).take()
    }

    /// The first reason stands.
    pub fn close(&self, reason: &str) {
        self.post(|post| post.closed = post.closed.take().or_else(|| Some(reason.into())));
    }

    /// Takes all that has come, after waiting for something for as long as `patience` allows, or for ever.
    pub fn collect(&self, patience: Option<Duration>) -> Post {
        let (post, is_empty) = (lock(&self.post), |post: &mut Post| *post == Post::default());
        let mut post = match patience {
            Some(patience) => {
                self.bell.wait_timeout_while(post, patience, is_empty).unwrap_or_else(PoisonError::into_inner).0
            }
            None => self.bell.wait_while(post, is_empty).unwrap_or_else(PoisonError::into_inner),
        };
        std::mem::take(&mut post)
    }
}
