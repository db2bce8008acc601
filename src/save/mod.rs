//! A game together with its log: saving, loading, undoing, seeking and verifying.

mod battle_stats;
mod file;
mod layout;
mod read;
#[cfg(test)]
mod tests;
mod verify;
mod war_cache;
mod write;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use battle_stats::{BattleStats, SideStats, TurnStats};
pub use file::SaveFile;
pub use read::{LoadedSave, SaveSummary, is_save, load, opening_with_mods, summarise};
pub use verify::{Divergence, DivergenceKind, verify_from};
pub use war_cache::WarCache;

#[cfg(test)]
pub use read::from_bytes;
#[cfg(feature = "serve")]
pub use read::load_bytes;
#[cfg(test)]
pub use verify::verify;

use crate::content::War;
use crate::game::{ApplyError, Game, Order, OrderEntry, OrderReport, Refusal, SeenEvents, Side};
use crate::player::Player;

/// The version of the save format that is written, and the newest that is read.
const FORMAT: i64 = 2;
/// The number of entries between checkpoints.
const CHECKPOINT_EVERY: usize = 64;
/// A position can take megabytes, so checkpoints are thinned out to stay within this number.
const MAX_CHECKPOINTS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SaveHeader {
    pub seed: u64,
    pub players: [Player; 2],
}

impl SaveHeader {
    pub fn is_human(&self, side: Side) -> bool {
        self.players[side] == Player::Human
    }
}

/// A game and every entry that led to it. Entry 0 is `start`, so entry N is the Nth order.
#[derive(Clone)]
pub struct Record {
    header: SaveHeader,
    game: Game,
    entries: Vec<OrderEntry>,
    /// One for each entry.
    entry_ids: Vec<EntryId>,
    /// Whether each entry could be undone if it were the last.
    undoable: Vec<bool>,
    /// Copies of the game, each with its number of orders, earliest first. They make undo and seeking fast.
    checkpoints: Vec<(usize, Arc<Game>)>,
    /// The number of orders between the checkpoints that are kept. The newest is always kept.
    checkpoint_spacing: usize,
    /// If not, there is at most one, which an undo makes.
    keeps_checkpoints: bool,
    battle_stats: Vec<BattleStats>,
}

/// Tells an entry apart from another that takes its number after an undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct EntryId(u64);

impl EntryId {
    fn fresh() -> Self {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        Self(ISSUED.fetch_add(1, Ordering::Relaxed))
    }
}

impl Record {
    /// A new game, with the order `start` given.
    pub fn begin(war: impl Into<War>, header: SaveHeader) -> Self {
        let mut record = Self::blank(&war.into(), header);
        record.give(&Order::Start).expect("a new game can be started");
        record
    }

    fn blank(war: &War, header: SaveHeader) -> Self {
        let game = Game::of(war, header.seed);
        let (entries, entry_ids, checkpoints, all_stats) = Default::default();
        Self {
            header,
            game,
            entries,
            entry_ids,
            undoable: Vec::new(),
            checkpoints,
            checkpoint_spacing: CHECKPOINT_EVERY,
            keeps_checkpoints: true,
            battle_stats: all_stats,
        }
    }

    pub fn header(&self) -> &SaveHeader {
        &self.header
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn entries(&self) -> &[OrderEntry] {
        &self.entries
    }

    /// Whether this is the same game as `earlier`, at the same point or a later one.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.entries.starts_with(&earlier.entries) && write::header(self) == write::header(earlier)
    }

    /// The side of the human player who moves next, if any human is playing.
    pub fn next_human(&self) -> Option<Side> {
        let active = self.game.state().active;
        [active, active.enemy()].into_iter().find(|&side| self.header.is_human(side))
    }

    /// The statistics of each battle that is over.
    pub fn battle_stats(&self) -> impl Iterator<Item = &BattleStats> {
        self.battle_stats.iter().filter(|stats| stats.last_entry().is_some())
    }

    /// The statistics of the battle that the last order ended, if it ended one.
    pub fn just_ended(&self) -> Option<&BattleStats> {
        self.battle_stats.last().filter(|stats| stats.last_entry() == Some(self.orders()))
    }

    /// How many orders have been given, not counting `start`.
    pub fn orders(&self) -> usize {
        self.entries.len().saturating_sub(1)
    }

    /// The game before any entry.
    pub fn opening(&self) -> Game {
        Game::of(&self.game.war(), self.header.seed)
    }

    /// Applies entry `number` to a game that is just before it.
    pub fn reapply(&self, number: usize, game: &mut Game) -> SeenEvents {
        game.replay(&self.entries[number]).expect("an entry that applied once applies again")
    }

    /// Carries out an order and logs it, or refuses it and changes nothing.
    pub fn give(&mut self, order: &Order) -> Result<SeenEvents, Refusal> {
        let OrderReport { entry, seen, can_undo } = self.game.give(order)?;
        self.log(entry, can_undo);
        Ok(seen)
    }

    /// Like `give`, but for a script, which may also edit the game.
    pub fn give_or_edit(&mut self, order: &Order) -> Result<SeenEvents, Refusal> {
        let report = self.game.give_or_edit(order)?;
        self.log(report.entry, report.can_undo);
        Ok(report.seen)
    }

    pub fn is_edited(&self) -> bool {
        self.entries.iter().any(|entry| matches!(entry.order, Order::Edit(_)))
    }

    /// A copy of this game up to `orders` orders, in which a human plays `side`.
    pub fn branch(&self, orders: usize, side: Side) -> Self {
        let mut branch = self.up_to(orders);
        branch.header.players[side] = Player::Human;
        branch
    }

    pub fn up_to(&self, orders: usize) -> Self {
        let mut earlier = self.clone();
        earlier.rewind(orders);
        earlier
    }

    /// Drops every order after the first `orders`.
    fn rewind(&mut self, orders: usize) {
        self.entries.truncate(orders + 1);
        self.entry_ids.truncate(orders + 1);
        self.undoable.truncate(orders + 1);
        self.checkpoints.retain(|&(at, _)| at <= orders);
        battle_stats::truncate(&mut self.battle_stats, orders);
        self.game = self.game_at(orders);
    }

    /// Applies and logs an entry from a save. An error includes the index of the faulty event, and leaves the record
    /// unusable.
    fn replay(&mut self, entry: OrderEntry) -> Result<(), (usize, ApplyError)> {
        let side = self.game.state().active;
        let seen = match self.game.replay(&entry) {
            Ok(seen) => seen,
            Err(corrupt) => {
                let mut game = self.game_at(self.orders());
                let alone = |event| OrderEntry { order: Order::Start, events: vec![event], dice: None, digest: None };
                let faulty = entry.events.into_iter().position(|event| game.replay(&alone(event)).is_err());
                return Err((faulty.unwrap_or(0), corrupt));
            }
        };
        let can_undo = entry.can_undo(&seen[side]);
        self.log(entry, can_undo);
        Ok(())
    }

    fn log(&mut self, mut entry: OrderEntry, can_undo: bool) {
        entry.events.shrink_to_fit();
        battle_stats::update(&mut self.battle_stats, self.entries.len(), &entry, self.game.state());
        self.entries.push(entry);
        self.entry_ids.push(EntryId::fresh());
        self.undoable.push(can_undo);
        let orders = self.orders();
        if self.keeps_checkpoints && orders > 0 && orders.is_multiple_of(CHECKPOINT_EVERY) {
            if self.checkpoints.len() >= MAX_CHECKPOINTS {
                self.checkpoint_spacing *= 2;
            }
            self.checkpoints.retain(|(at, _)| at.is_multiple_of(self.checkpoint_spacing));
            self.checkpoints.push((orders, Arc::new(self.game.clone())));
        }
    }

    /// Saves memory from here on, but makes seeking and the first undo slow.
    #[cfg(feature = "serve")]
    pub fn drop_checkpoints(&mut self) {
        self.keeps_checkpoints = false;
        self.checkpoints.clear();
    }

    pub fn can_undo(&self) -> bool {
        self.undoable.last() == Some(&true)
    }

    /// Takes back the last order, if it may be taken back.
    pub fn undo(&mut self) -> Option<Order> {
        if !self.can_undo() {
            return None;
        }
        if !self.keeps_checkpoints {
            // No undo can go back past this entry, so one checkpoint there serves all that follow.
            let last_final = self.undoable.iter().rposition(|&can_undo| !can_undo).unwrap_or(0);
            self.checkpoints = vec![(last_final, Arc::new(self.game_at(last_final)))];
        }
        let entry = self.entries.pop()?;
        self.rewind(self.orders());
        Some(entry.order)
    }

    /// The game after `orders` orders, or after the last order if there are fewer.
    pub fn game_at(&self, orders: usize) -> Game {
        let (applied, mut game) = match self.checkpoints.iter().rfind(|&&(at, _)| at <= orders) {
            Some((at, game)) => (at + 1, Game::clone(game)),
            None => (0, self.opening()),
        };
        for number in applied..self.entries.len().min(orders.saturating_add(1)) {
            self.reapply(number, &mut game);
        }
        game
    }

    /// The whole save.
    #[cfg(test)]
    pub fn to_text(&self) -> String {
        let entries = self.entries.iter().enumerate().map(|(number, entry)| write::entry(number, entry));
        std::iter::once(write::header(self)).chain(entries).collect()
    }
}
