//! Watching other people's games. A spectator loads a copy of the save, so the players do not wait for them.

use std::cmp::Reverse;
use std::sync::Arc;

use super::game_meta::GameMeta;
use super::hosted_game::HostedGame;
use super::players::PlayerId;
use super::registry::Registry;
use crate::game::{Event, OrderEntry, Side, View};
use crate::save::Record;
use crate::sort::StableSort;
use crate::ui::screens::lobby::{GameId, SpectatorScreen, WatchListing};

/// The list has the live games, and then the newest finished ones.
const MAX_LISTED: usize = 100;

pub enum WatchedGame {
    Finished(Box<Record>),
    Live(Box<LiveSpectator>),
}

pub struct LiveSpectator {
    hosted: Arc<HostedGame>,
    /// The half-turn that is on the screen.
    shown: (u16, Side),
    pub screen: SpectatorScreen,
}

impl Registry {
    pub fn watch_listings(&self, player: PlayerId) -> Vec<WatchListing> {
        let mut games = self.games();
        games.retain(|hosted| hosted.read_meta(|meta| meta.is_watchable() && meta.side_of(player).is_none()));
        games.stable_sort_by_key(|hosted| (hosted.read_meta(|meta| meta.verdict.is_some()), Reverse(hosted.id)));
        games.truncate(MAX_LISTED);
        let mut listings = Vec::new();
        for hosted in games {
            listings.push(hosted.read_meta(|meta| WatchListing {
                id: hosted.id,
                battle: meta.battle.clone(),
                players: self.shared.player_names(meta),
                turn: meta.turn,
                turns: meta.turns,
                result: meta.verdict,
            }));
        }
        listings
    }

    pub fn watch(&self, game: GameId) -> Result<WatchedGame, String> {
        let hosted = self.game(game).filter(|hosted| hosted.read_meta(GameMeta::is_watchable));
        let hosted = hosted.ok_or_else(|| format!("Game {game} cannot be watched."))?;
        if hosted.read_meta(|meta| meta.verdict.is_some()) {
            hosted.save_resignation();
            return Ok(WatchedGame::Finished(Box::new(hosted.read_save()?)));
        }
        let shown = hosted.read_meta(half_turn);
        let players = hosted.read_meta(|meta| self.shared.player_names(meta));
        let screen = SpectatorScreen::new(spectator_view(&hosted.read_save()?), players);
        Ok(WatchedGame::Live(Box::new(LiveSpectator { hosted, shown, screen })))
    }
}

impl LiveSpectator {
    /// Moves on to the present half-turn. Fails with the reason if the game can no longer be watched live.
    pub fn refresh(&mut self) -> Result<(), String> {
        let game = self.hosted.id;
        let meta = self.hosted.read_meta(GameMeta::clone);
        if let Some(ending) = meta.ending_in_words(game) {
            return Err(ending);
        }
        if !meta.is_watchable() {
            return Err(format!("Game {game} is closed to spectators now."));
        }
        if half_turn(&meta) != self.shown {
            self.shown = half_turn(&meta);
            self.screen.set_view(spectator_view(&self.hosted.read_save()?));
        }
        Ok(())
    }
}

fn half_turn(meta: &GameMeta) -> (u16, Side) {
    (meta.turn, meta.to_move)
}

/// What both sides knew as the latest half-turn began.
pub fn spectator_view(record: &Record) -> View {
    let begins_half_turn =
        |entry: &OrderEntry| entry.events.iter().any(|event| matches!(event, Event::HalfTurnBegan { .. }));
    let orders = record.entries().iter().rposition(begins_half_turn).unwrap_or(0);
    record.game_at(orders).spectator_view()
}
