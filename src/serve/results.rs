//! The results of games between two people, and the Elo ratings that follow from them.
//!
//! A result is first saved with its game. It is counted here afterwards, and again at each start in case a crash came
//! between. The file lists the games that it has counted, so none counts twice.

use std::collections::BTreeSet;
use std::io;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::folder::{self, DataFolder};
use super::game_meta::GameMeta;
use super::lock;
use super::players::PlayerId;
use crate::content::Diagnostic;
use crate::game::Side;
use crate::ui::screens::lobby::{GameId, GameResult};

const FIRST_RATING: i32 = 1500;
/// The most that one game can move a rating.
const MOST_POINTS: f64 = 32.0;
/// A player who is this much stronger is expected to score ten times as much.
const TENFOLD_GAP: f64 = 400.0;
/// Older results are dropped. The ratings keep their effect.
const MAX_RECENT: usize = 100;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ResultsFile {
    counted: BTreeSet<GameId>,
    pub ratings: Vec<PlayerRating>,
    /// Oldest first.
    pub recent: Vec<RecentResult>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerRating {
    pub player: PlayerId,
    pub rating: i32,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecentResult {
    pub game: GameId,
    pub battle: String,
    pub players: [PlayerId; 2],
    pub result: GameResult,
    /// The rating that changed hands, if the game was rated.
    pub points: Option<u32>,
}

impl ResultsFile {
    pub fn rating_of(&self, player: PlayerId) -> PlayerRating {
        let known = self.ratings.iter().find(|rating| rating.player == player);
        known.copied().unwrap_or(PlayerRating { player, rating: FIRST_RATING, won: 0, drawn: 0, lost: 0 })
    }

    /// Changes both ratings, and returns the points that changed hands.
    fn rate(&mut self, players: [PlayerId; 2], winner: Option<Side>) -> u32 {
        let mut ratings = players.map(|player| self.rating_of(player));
        let gap = f64::from(ratings[1].rating) - f64::from(ratings[0].rating);
        let expected = 1.0 / (1.0 + 10f64.powf(gap / TENFOLD_GAP));
        let score = match winner {
            Some(Side::First) => 1.0,
            Some(Side::Second) => 0.0,
            None => 0.5,
        };
        let gain = (MOST_POINTS * (score - expected)).round() as i32;

        for (side, change) in [(Side::First, gain), (Side::Second, -gain)] {
            let rating = &mut ratings[side];
            rating.rating = rating.rating.saturating_add(change);
            let tally = match winner {
                None => &mut rating.drawn,
                Some(winner) if winner == side => &mut rating.won,
                Some(_) => &mut rating.lost,
            };
            *tally = tally.saturating_add(1);
        }
        self.ratings.retain(|rating| !players.contains(&rating.player));
        self.ratings.extend(ratings);
        gain.unsigned_abs()
    }

    /// No new game may take this number or a lower one.
    pub fn highest_game(&self) -> Option<GameId> {
        self.recent.iter().map(|recent| recent.game).chain(self.counted.last().copied()).max()
    }

    pub fn highest_player(&self) -> Option<PlayerId> {
        let in_recent = self.recent.iter().flat_map(|recent| recent.players);
        self.ratings.iter().map(|rating| rating.player).chain(in_recent).max()
    }
}

pub struct Results {
    current: Mutex<Arc<ResultsFile>>,
    /// Held through a whole change, so that lobbies can read `current` during the write.
    writing: Mutex<()>,
}

impl Results {
    pub fn read(folder: &DataFolder) -> Result<Self, Diagnostic> {
        let file: ResultsFile = folder::read_or_default(&folder.results())?;
        Ok(Self { current: Mutex::new(Arc::new(file)), writing: Mutex::new(()) })
    }

    pub fn current(&self) -> Arc<ResultsFile> {
        lock(&self.current).clone()
    }

    /// Counts a game if two people have won or drawn it, and it has not been counted.
    pub fn count(&self, folder: &DataFolder, game: GameId, meta: &GameMeta) -> io::Result<()> {
        let (Some(result), [Some(first), Some(second)]) = (meta.verdict, meta.players()) else { return Ok(()) };
        let _writing = lock(&self.writing);
        if !result.counts() || !meta.public || self.current().counted.contains(&game) {
            return Ok(());
        }
        let mut file = ResultsFile::clone(&self.current());
        let players = [first, second];
        let points = if meta.terms.is_rated() { Some(file.rate(players, result.winner())) } else { None };
        file.recent.push(RecentResult { game, battle: meta.battle.clone(), players, result, points });
        file.recent.drain(..file.recent.len().saturating_sub(MAX_RECENT));
        // A game that has been deleted cannot come up to be counted again.
        file.counted.retain(|&counted| folder.game_meta(counted).exists());
        file.counted.insert(game);

        folder::write(&folder.results(), &file)?;
        *lock(&self.current) = Arc::new(file);
        Ok(())
    }
}
