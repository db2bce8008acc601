//! Tells a game's players what has happened in it: on their screens or, if they are away, through the host's program.

use super::ServerShared;
use super::game_meta::GameMeta;
use super::mailbox::Notice;
use super::notifier::{Notification, NotifierEvent};
use crate::game::Side;
use crate::ui::screens::lobby::GameId;

pub struct Announcer<'a> {
    shared: &'a ServerShared,
    game: GameId,
    meta: &'a GameMeta,
}

impl ServerShared {
    pub fn announcer<'a>(&'a self, game: GameId, meta: &'a GameMeta) -> Announcer<'a> {
        Announcer { shared: self, game, meta }
    }

    /// Has the game shown afresh to its players, and in every lobby that lists it.
    pub fn wake_for(&self, meta: &GameMeta) {
        let is_watchable = meta.is_watchable();
        self.presence.wake(|player, follows_lobby| {
            meta.side_of(player).is_some() || (follows_lobby && (is_watchable || meta.is_listed_for(player)))
        });
    }
}

impl Announcer<'_> {
    pub fn name(&self, side: Side) -> String {
        self.shared.opponent(self.meta.chairs[side].holder).to_string()
    }

    pub fn tell(&self, side: Side, news: &str) {
        self.send(side, news, false);
    }

    /// For news that the game's own map shows.
    pub fn tell_unless_at_map(&self, side: Side, news: &str) {
        self.send(side, news, true);
    }

    fn send(&self, side: Side, news: &str, is_shown_at_map: bool) {
        if let Some(player) = self.meta.chairs[side].holder.person() {
            let text = format!("Game {}: {news}", self.game);
            self.shared.presence.tell(player, &Notice { text, game: Some(self.game), is_shown_at_map });
        }
    }

    /// Tells the side to move that it is, if two people are playing.
    pub fn announce_move(&self) {
        if self.meta.awaited_player().is_some() {
            let side = self.meta.to_move;
            self.tell_unless_at_map(side, &format!("your move against {}.", self.name(side.enemy())));
            self.notify_if_absent(side, NotifierEvent::YourMove);
        }
    }

    pub fn announce_result(&self, side: Side) {
        if let Some(result) = self.meta.verdict {
            self.tell_unless_at_map(side, &format!("{}.", result.in_words(&self.meta.armies())));
        }
    }

    pub fn notify_if_absent(&self, side: Side, event: NotifierEvent) {
        let shared = self.shared;
        let (Some(notifier), Some(player)) = (&shared.notifier, self.meta.players()[side]) else { return };
        if shared.presence.is_connected(player) || shared.players.is_banned(player) {
            return;
        }
        notifier.send(Notification {
            event,
            player: self.name(side),
            player_id: player,
            game: self.game,
            battle: self.meta.battle.clone(),
            turn: self.meta.turn,
            opponent: self.name(side.enemy()),
            seconds_left: self.meta.time_left(shared.clock.now()).map(|left| left.as_secs()),
            ssh: shared.ssh.clone(),
        });
    }
}
