//! What one player is told of the server's games and players.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use russh::keys::PublicKey;

use super::clock::RunningTime;
use super::game_meta::{GameMeta, SlotHolder};
use super::hosted_game::HostedGame;
use super::keys;
use super::players::PlayerId;
use super::registry::Registry;
use crate::sort::StableSort;
use crate::store::Home;
use crate::ui::screens::lobby::{
    ChatLine, GameId, GameListing, GameStatus, KeyListing, LobbyData, PastResult, Standing,
};

/// The table has this many places, and the player's own if that is lower.
const MAX_STANDINGS: usize = 100;

impl Registry {
    /// What the player's lobby shows, on the connection that has this key.
    pub fn lobby_data(&self, player: PlayerId, key: &PublicKey) -> LobbyData {
        let shared = &self.shared;
        let online = shared.presence.players();
        let names = shared.players.not_banned();
        let others = names.iter().filter(|&(&other, _)| other != player);
        let mut others: Vec<_> = others.map(|(other, name)| (name.clone(), online.contains(other))).collect();
        others.stable_sort_by_key(|(name, online)| (!online, name.to_lowercase()));

        let messages = self.messages.current();
        let mut chat = Vec::new();
        for line in &messages.chat {
            if let Some(speaker) = names.get(&line.player) {
                chat.push(ChatLine { speaker: speaker.clone(), text: line.text.clone() });
            }
        }
        let in_use = keys::fingerprint(key);
        let key_listing = |fingerprint| KeyListing { is_in_use: fingerprint == in_use, fingerprint };
        let home = Home::at(shared.folder.settings(key));
        LobbyData {
            name: shared.players.name(player),
            others,
            games: self.game_listings(player),
            ssh: shared.ssh.clone(),
            motd: messages.motd.clone(),
            chat,
            standings: self.standings(player, &names),
            results: self.past_results(),
            watchable: self.watch_listings(player),
            keys: shared.players.fingerprints(player).into_iter().map(key_listing).collect(),
            link_code: self.link_codes.current(player, shared.clock.now()),
            finished_lessons: self
                .library()
                .lesson_ids()
                .filter(|id| home.has_finished(id.as_str()))
                .cloned()
                .collect(),
        }
    }

    /// The player's games, and those that are offered to them.
    pub fn game_listings(&self, player: PlayerId) -> Vec<GameListing> {
        let online = self.shared.presence.players();
        let now = self.shared.clock.now();
        let mut games: Vec<_> =
            self.games().iter().filter_map(|hosted| self.listing(hosted, player, &online, now)).collect();
        games.stable_sort_by_key(|game| (game.status.rank(), Reverse(game.id)));
        games
    }

    pub fn game_listing(&self, player: PlayerId, game: GameId) -> Option<GameListing> {
        self.listing(&*self.game(game)?, player, &self.shared.presence.players(), self.shared.clock.now())
    }

    fn listing(
        &self,
        hosted: &HostedGame,
        player: PlayerId,
        online: &BTreeSet<PlayerId>,
        now: RunningTime,
    ) -> Option<GameListing> {
        let meta: GameMeta = hosted.read_meta(|meta| meta.is_listed_for(player).then(|| meta.clone()))?;
        let side = meta.side_of(player).or(meta.side_offered_to(player))?;
        let own = &meta.chairs[side];
        let other = &meta.chairs[side.enemy()];
        let status = match (meta.verdict, own.holder) {
            (Some(verdict), _) => GameStatus::Over(verdict),
            (None, SlotHolder::Anyone) => GameStatus::Open,
            (None, SlotHolder::Invited(_)) => GameStatus::Invited,
            _ if meta.open_side().is_some() => GameStatus::Unanswered,
            _ if meta.to_move == side => GameStatus::YourMove,
            _ => GameStatus::TheirMove,
        };
        Some(GameListing {
            id: hosted.id,
            status,
            side,
            armies: meta.armies(),
            opponent: self.shared.opponent(other.holder),
            online: other.holder.person().is_some_and(|other| online.contains(&other)),
            unread: own.unread,
            age: meta.age(),
            turn: meta.turn,
            turns: meta.turns,
            terms: meta.terms,
            time_left: meta.time_left(now),
            draw_offer: meta.draw_offer,
            help_taken: meta.chairs.each_ref().map(|slot| slot.help_taken),
            actions: meta.actions(side, now),
            battle: meta.battle,
            chat: meta.talk,
        })
    }

    fn standings(&self, player: PlayerId, names: &BTreeMap<PlayerId, String>) -> Vec<Standing> {
        let mut ratings = self.shared.results.current().ratings.clone();
        ratings.retain(|rating| names.contains_key(&rating.player));
        ratings.stable_sort_by_key(|rating| (Reverse(rating.rating), rating.player));
        let mut standings = Vec::new();
        for (rating, place) in ratings.into_iter().zip(1..) {
            if place <= MAX_STANDINGS || rating.player == player {
                standings.push(Standing {
                    place,
                    name: names[&rating.player].clone(),
                    rating: rating.rating,
                    won: rating.won,
                    drawn: rating.drawn,
                    lost: rating.lost,
                });
            }
        }
        standings
    }

    fn past_results(&self) -> Vec<PastResult> {
        let mut results = Vec::new();
        for recent in self.shared.results.current().recent.iter().rev() {
            results.push(PastResult {
                game: recent.game,
                battle: recent.battle.clone(),
                players: recent.players.map(|player| self.shared.players.name(player)),
                result: recent.result,
                points: recent.points,
            });
        }
        results
    }
}
