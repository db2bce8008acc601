//! Who is connected, and how to reach them.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use russh::keys::PublicKey;

use super::lock;
use super::mailbox::{Mailbox, Notice};
use super::players::PlayerId;

#[derive(Default)]
pub struct Presence(Mutex<Vec<ConnectedPlayer>>);

struct ConnectedPlayer {
    player: PlayerId,
    key: PublicKey,
    mailbox: Arc<Mailbox>,
}

impl Presence {
    pub fn arrive(&self, player: PlayerId, key: &PublicKey, mailbox: &Arc<Mailbox>) {
        {
            let mut present = lock(&self.0);
            present.retain(|other| !Arc::ptr_eq(&other.mailbox, mailbox));
            present.push(ConnectedPlayer { player, key: key.clone(), mailbox: mailbox.clone() });
        }
        self.wake_lobbies();
    }

    pub fn depart(&self, mailbox: &Arc<Mailbox>) {
        lock(&self.0).retain(|other| !Arc::ptr_eq(&other.mailbox, mailbox));
        self.wake_lobbies();
    }

    pub fn players(&self) -> BTreeSet<PlayerId> {
        lock(&self.0).iter().map(|connected| connected.player).collect()
    }

    pub fn is_connected(&self, player: PlayerId) -> bool {
        lock(&self.0).iter().any(|connected| connected.player == player)
    }

    /// Shows the notice on each of the player's terminals, whatever screen they are on.
    pub fn tell(&self, player: PlayerId, notice: &Notice) {
        for mailbox in self.mailboxes(|connected| connected.player == player) {
            mailbox.post_notice(notice.clone());
        }
    }

    /// Tells some connections that their screens are out of date. The test is given the player, and whether that
    /// connection follows the lobby.
    pub fn wake(&self, is_concerned: impl Fn(PlayerId, bool) -> bool) {
        for mailbox in self.mailboxes(|connected| is_concerned(connected.player, connected.mailbox.follows_lobby())) {
            mailbox.wake();
        }
    }

    pub fn wake_lobbies(&self) {
        self.wake(|_, follows_lobby| follows_lobby);
    }

    pub fn disconnect(&self, is_concerned: impl Fn(PlayerId, &PublicKey) -> bool, reason: &str) {
        for mailbox in self.mailboxes(|connected| is_concerned(connected.player, &connected.key)) {
            mailbox.close(reason);
        }
    }

    /// They are copied out, so that the lock is not held while other threads are woken.
    fn mailboxes(&self, is_wanted: impl Fn(&ConnectedPlayer) -> bool) -> Vec<Arc<Mailbox>> {
        let present = lock(&self.0);
        present.iter().filter(|connected| is_wanted(connected)).map(|connected| connected.mailbox.clone()).collect()
    }
}
