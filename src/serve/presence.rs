//! Who is connected, and how to wake them.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use super::lock;
use super::mailbox::Mailbox;
use super::players::PlayerId;
use crate::ui::screens::lobby::GameId;

#[derive(Default)]
pub struct Presence(Mutex<Vec<(PlayerId, Arc<Mailbox>)>>);

impl Presence {
    pub fn arrive(&self, player: PlayerId, mailbox: &Arc<Mailbox>) {
        {
            let mut present = lock(&self.0);
            present.retain(|(_, other)| !Arc::ptr_eq(other, mailbox));
            present.push((player, mailbox.clone()));
        }
        self.wake(|_| true);
    }

    pub fn depart(&self, mailbox: &Arc<Mailbox>) {
        lock(&self.0).retain(|(_, other)| !Arc::ptr_eq(other, mailbox));
        self.wake(|_| true);
    }

    pub fn players(&self) -> BTreeSet<PlayerId> {
        lock(&self.0).iter().map(|(player, _)| *player).collect()
    }

    /// Rings the bell on each of the player's terminals, whatever they show.
    pub fn ring_bell(&self, player: PlayerId, game: GameId) {
        for (present, mailbox) in lock(&self.0).iter() {
            if *present == player {
                mailbox.waiting_game(game);
            }
        }
    }

    /// Tells some players that their lobby is out of date.
    pub fn wake(&self, concerned: impl Fn(PlayerId) -> bool) {
        let is_concerned = |(player, _): &&(PlayerId, _)| concerned(*player);
        let woken: Vec<_> = lock(&self.0).iter().filter(is_concerned).cloned().collect();
        for (_, mailbox) in &woken {
            mailbox.wake();
        }
    }
}
