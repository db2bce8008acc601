//! A game together with its log: saving, loading, undoing, seeking and verifying.

mod course;
mod file;
mod layout;
mod read;
#[cfg(test)]
mod tests;
mod verify;
mod write;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use course::{Course, Reading, Standing};
pub use file::SaveFile;
pub use read::{Loaded, Summary, is_save, load, opening_under, summarise};
pub use verify::{Difference, Divergence, verify_from};

#[cfg(test)]
pub use self::{read::from_bytes, verify::verify};

use crate::ai::Player;
use crate::content::War;
use crate::game::{Corrupt, Entry, Game, Order, Refusal, Report, Seen, Side};

/// The version of the save format that is written, and the newest that is read.
const FORMAT: i64 = 2;
/// How many entries go by between checkpoints.
const CHECKPOINT_EVERY: usize = 64;
/// A position can take megabytes, so older checkpoints are thinned out to keep to this number.
const MOST_CHECKPOINTS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub seed: u64,
    pub players: [Player; 2],
}

impl Header {
    pub fn is_human(&self, side: Side) -> bool {
        self.players[side] == Player::Human
    }
}

/// A game and every entry that led to it. Entry 0 is `start`, so entry N is the Nth order.
#[derive(Clone)]
pub struct Record {
    header: Header,
    game: Game,
    entries: Vec<Entry>,
    /// One for each entry.
    stamps: Vec<Stamp>,
    /// The game after so many orders, earliest first.
    checkpoints: Vec<(usize, Arc<Game>)>,
    /// The distance between the checkpoints that are kept. The newest is kept in any case.
    stride: usize,
    courses: Vec<Course>,
}

/// Tells an entry from any that takes its place after an undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stamp(u64);

impl Stamp {
    fn fresh() -> Self {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        Self(ISSUED.fetch_add(1, Ordering::Relaxed))
    }
}

impl Record {
    /// A new game, with the order `start` given.
    pub fn begin(war: impl Into<War>, header: Header) -> Self {
        let mut record = Self::blank(&war.into(), header);
        record.give(&Order::Start).expect("a new game can be started");
        record
    }

    fn blank(war: &War, header: Header) -> Self {
        let game = Game::of(war, header.seed);
        let (entries, stamps, checkpoints, courses) = Default::default();
        Self { header, game, entries, stamps, checkpoints, stride: CHECKPOINT_EVERY, courses }
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Whether this is the same game as `earlier`, at the same point or a later one.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.entries.starts_with(&earlier.entries) && write::header(self) == write::header(earlier)
    }

    /// The side of the person who is next to move, if a person is playing.
    pub fn next_human(&self) -> Option<Side> {
        let active = self.game.state().active;
        [active, active.enemy()].into_iter().find(|&side| self.header.is_human(side))
    }

    /// How each battle that is over went.
    pub fn courses(&self) -> impl Iterator<Item = &Course> {
        self.courses.iter().filter(|course| course.last_entry().is_some())
    }

    /// The course of the battle that the last order ended, if it ended one.
    pub fn just_ended(&self) -> Option<&Course> {
        self.courses.last().filter(|course| course.last_entry() == Some(self.orders()))
    }

    /// How many orders have been given, not counting `start`.
    pub fn orders(&self) -> usize {
        self.entries.len().saturating_sub(1)
    }

    /// The game before any entry.
    pub fn opening(&self) -> Game {
        Game::of(&self.game.war(), self.header.seed)
    }

    /// Applies an entry again, to a game that stands just before it.
    pub fn reapply(&self, number: usize, game: &mut Game) -> Seen {
        game.replay(&self.entries[number]).expect("an entry that applied once applies again")
    }

    /// Carries out an order and logs it, or refuses it and changes nothing.
    pub fn give(&mut self, order: &Order) -> Result<Seen, Refusal> {
        let Report { entry, seen } = self.game.give(order)?;
        self.log(entry);
        Ok(seen)
    }

    /// Like `give`, but for a script, which may also edit the game.
    pub fn direct(&mut self, order: &Order) -> Result<(), Refusal> {
        self.game.direct(order).map(|report| self.log(report.entry))
    }

    pub fn is_edited(&self) -> bool {
        self.entries.iter().any(|entry| matches!(entry.order, Order::Edit(_)))
    }

    /// A new game that is this one up to so many orders, with a person in charge of `side`.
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

    /// Forgets all but so many orders.
    fn rewind(&mut self, orders: usize) {
        self.entries.truncate(orders + 1);
        self.stamps.truncate(orders + 1);
        self.checkpoints.retain(|&(at, _)| at <= orders);
        course::cut(&mut self.courses, orders);
        self.game = self.game_at(orders);
    }

    /// Applies and logs an entry from a save. An error spoils the record, and comes with the faulty event's index.
    fn replay(&mut self, entry: Entry) -> Result<(), (usize, Corrupt)> {
        if let Err(corrupt) = self.game.replay(&entry) {
            let mut game = self.game_at(self.orders());
            let alone = |event| Entry { order: Order::Start, events: vec![event], dice: None, digest: None };
            let faulty = entry.events.into_iter().position(|event| game.replay(&alone(event)).is_err());
            return Err((faulty.unwrap_or(0), corrupt));
        }
        self.log(entry);
        Ok(())
    }

    fn log(&mut self, entry: Entry) {
        course::follow(&mut self.courses, self.entries.len(), &entry, self.game.state());
        self.entries.push(entry);
        self.stamps.push(Stamp::fresh());
        let orders = self.orders();
        if orders > 0 && orders.is_multiple_of(CHECKPOINT_EVERY) {
            if self.checkpoints.len() >= MOST_CHECKPOINTS {
                self.stride *= 2;
            }
            self.checkpoints.retain(|(at, _)| at.is_multiple_of(self.stride));
            self.checkpoints.push((orders, Arc::new(self.game.clone())));
        }
    }

    /// Keeps only the newest checkpoint from now on. That serves undo, and makes seeking slow.
    #[cfg(feature = "serve")]
    pub fn travel_light(&mut self) {
        self.stride = usize::MAX;
        self.checkpoints.drain(..self.checkpoints.len().saturating_sub(1));
    }

    pub fn can_undo(&self) -> bool {
        self.entries.last().is_some_and(Entry::can_undo)
    }

    /// Takes back the last order, if it may be taken back.
    pub fn undo(&mut self) -> Option<Order> {
        let entry = self.entries.pop_if(|entry| entry.can_undo())?;
        self.rewind(self.orders());
        Some(entry.order)
    }

    /// The game after so many orders, or after the last if there are fewer.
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
