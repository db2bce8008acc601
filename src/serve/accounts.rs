//! Changes to a player's keys and standing, with their effects on connections and offers.

use russh::keys::PublicKey;

use super::key_access::{BANNED, KEY_DROPPED};
use super::keys;
use super::mailbox::Notice;
use super::players::PlayerId;
use super::registry::Registry;

impl Registry {
    /// Gives a new key to the player whose code this is.
    pub fn link_key(&self, key: &PublicKey, code: &str) -> Result<PlayerId, String> {
        let shared = &self.shared;
        shared.players.check_unowned(key)?;
        let player = self.link_codes.redeem(code, shared.clock.now());
        let player =
            player.ok_or("That code is wrong, used or over ten minutes old. Make another with k in the lobby.")?;
        shared.players.add_key(&shared.folder, player, key)?;
        shared.presence.tell(player, &Notice::general(format!("You have a new key: {}", keys::fingerprint(key))));
        Ok(player)
    }

    /// `in_use` is the key of the connection that asks.
    pub fn drop_key(&self, player: PlayerId, in_use: &PublicKey, fingerprint: &str) -> Result<(), String> {
        let shared = &self.shared;
        let dropped = shared.players.drop_key(&shared.folder, player, in_use, fingerprint)?;
        shared.presence.disconnect(|_, key| key.key_data() == dropped.key_data(), KEY_DROPPED);
        // Whoever had the key may have made a code to get back in with.
        self.link_codes.cancel(player);
        Ok(())
    }

    /// Their games stay, for their opponents to claim or the host to adjudicate. Their offers are withdrawn.
    pub fn ban(&self, player: PlayerId) -> Result<(), String> {
        let shared = &self.shared;
        shared.players.set_banned(&shared.folder, player, true)?;
        shared.presence.disconnect(|connected, _| connected == player, BANNED);
        self.link_codes.cancel(player);
        for hosted in self.games() {
            if hosted.read_meta(|meta| meta.side_of(player).is_some() && meta.open_side().is_some()) {
                // If someone has just accepted it, it is a game like their others.
                let _ = self.remove(player, hosted.id);
            }
        }
        shared.presence.wake_lobbies();
        Ok(())
    }
}
