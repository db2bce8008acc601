//! A game: starting, loading, saving and playing it.

use std::fmt;
use std::path::{Path, PathBuf};

use super::{Bot, Error, Order, Outcome, Phase, Refusal, Side, View};
use crate::ai::driver::{BotFault, OrderGuard};
use crate::content::Library;
use crate::player::Player;
use crate::save::{self, DivergenceKind, Record, SaveFile, SaveHeader};
use crate::store::IfExists;
use crate::{game, json};

/// A battle or a campaign, with every order given in it so far.
///
/// It holds the whole truth and the dice. A player is given only a [`View`].
#[derive(Clone)]
pub struct Game {
    record: Record,
    notice: Option<String>,
}

impl Game {
    /// Starts a scenario or campaign, by its built-in id or the path of its file. A file in a mod finds that mod's data.
    ///
    /// The same seed and orders give the same game on every machine.
    pub fn start(scenario: &str, seed: u64) -> Result<Self, Error> {
        Self::start_with_mods(scenario, [""; 0], seed)
    }

    /// Like [`start`](Self::start), with these mod folders laid over the built-in data in turn.
    pub fn start_with_mods(
        scenario: &str,
        mods: impl IntoIterator<Item = impl AsRef<Path>>,
        seed: u64,
    ) -> Result<Self, Error> {
        let mods: Vec<PathBuf> = mods.into_iter().map(|folder| folder.as_ref().into()).collect();
        let war = Library::open(&mods).and_then(|library| library.war(scenario)).map_err(Error::new)?;
        Ok(Self { record: Record::begin(war, SaveHeader { seed, players: [Player::Human; 2] }), notice: None })
    }

    /// Reads a save. One that was cut short opens at its last complete order, with a [`notice`](Self::notice).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let loaded = save::load(path.as_ref()).map_err(Error::new)?;
        Ok(Self { record: loaded.record, notice: loaded.notice })
    }

    /// What was wrong with the file that this game was opened from, if anything.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// Writes a save that `salient` can load and replay.
    ///
    /// A file in the way is replaced only if nothing is lost by that: it is empty, or holds this game at this or an
    /// earlier point. Any other is an error, as is a copy that a player has named.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let is_continued = |saved: save::LoadedSave| saved.copy != Some(true) && self.record.continues(&saved.record);
        let is_earlier_save = save::is_save(path) && save::load(path).is_ok_and(is_continued);
        let if_exists = if is_earlier_save { IfExists::Replace } else { IfExists::Refuse };
        SaveFile::write(path, &self.record, if_exists).map(drop).map_err(Error::new)
    }

    /// Like [`save`](Self::save), but replaces any file, unless it is read-only or a running game is using it.
    pub fn save_replacing(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        SaveFile::write(path.as_ref(), &self.record, IfExists::Replace).map(drop).map_err(Error::new)
    }

    /// Gives every order again under the current rules. The error names the first order whose result differs.
    pub fn verify(&self) -> Result<(), Error> {
        save::verify_from(self.record.opening(), &self.record).map_err(|divergence| {
            let number = divergence.number;
            let order = &self.record.entries()[divergence.number].order;
            Error::new(match divergence.kind {
                DivergenceKind::Refused(refusal) => format!("order {number}, `{order}`, is now refused: {refusal}"),
                DivergenceKind::Outcome(_) => {
                    format!("order {number}, `{order}`, does not come out as it was recorded")
                }
            })
        })
    }

    fn state(&self) -> &game::State {
        self.record.game().state()
    }

    /// The side that gives the next order, unless the game is over.
    pub fn to_move(&self) -> Option<Side> {
        (!self.state().is_over()).then(|| Side::of(self.state().active))
    }

    /// The result, once the game is over. A campaign's result is its ending, in which the player's army is the first side.
    pub fn outcome(&self) -> Option<Outcome> {
        if !self.state().is_over() {
            return None;
        }
        self.state().outcome.map(Outcome)
    }

    /// What one side knows.
    pub fn view(&self, side: Side) -> View<'_> {
        View { inner: self.record.game().view(side.inner()), players: self.record.header().players }
    }

    /// Carries out an order for the side to move, or refuses it and changes nothing.
    pub fn give(&mut self, order: &Order) -> Result<(), Refusal> {
        self.record.give(&order.0).map(drop).map_err(Refusal::new)
    }

    /// Lets a bot give the orders of the side to move, up to its `end`.
    ///
    /// It is an error if an order is refused, or if the bot gives 1,000 orders, and 20 more for each unit in its view,
    /// without ending. The orders that it has given by then stand. If the bot panics, so does this.
    pub fn play_half_turn(&mut self, bot: &mut dyn Bot) -> Result<(), Error> {
        let side = Side::of(self.state().active);
        let phase = Phase::of(self.state());
        let mut guard = OrderGuard::default();
        while self.to_move() == Some(side) && Phase::of(self.state()) == phase {
            let view = self.view(side);
            let answer = guard.ask(view.inner, || Some(bot.order(&view).0));
            let order = answer.map_err(|fault| self.bot_error(fault))?.unwrap_or(game::Order::End);
            if let Err(refusal) = self.record.give(&order) {
                return Err(self.bot_error(BotFault::Refused(order.into(), refusal)));
            }
            if order == game::Order::End {
                break;
            }
        }
        Ok(())
    }

    /// The caller wrote the bot, so its faults are reported to the caller instead of costing it the half-turn.
    fn bot_error(&self, fault: BotFault) -> Error {
        let cause = match fault {
            BotFault::Panicked(payload) => std::panic::resume_unwind(payload),
            BotFault::Refused(order, refusal) => format!("`{order}` is refused: {refusal}"),
            BotFault::TooManyOrders(count) => format!("{count} orders, and no `end`"),
        };
        Error::new(format!("turn {}, side {}: {cause}", self.state().turn, self.state().active))
    }

    /// Lets two bots play the rest of the game, with the errors of [`play_half_turn`](Self::play_half_turn).
    pub fn play(&mut self, first: &mut dyn Bot, second: &mut dyn Bot) -> Result<Outcome, Error> {
        loop {
            match (self.outcome(), self.to_move()) {
                (Some(outcome), _) => return Ok(outcome),
                (_, Some(Side::First)) => self.play_half_turn(first)?,
                _ => self.play_half_turn(second)?,
            }
        }
    }

    /// The orders given so far, by both sides.
    pub fn orders(&self) -> Vec<Order> {
        self.record.entries().iter().skip(1).map(|entry| Order(entry.order.clone())).collect()
    }

    /// The game as it was after this many orders, which can be played on. `None` if there have been fewer.
    pub fn after(&self, orders: usize) -> Option<Self> {
        (orders <= self.record.orders()).then(|| Self { record: self.record.up_to(orders), notice: None })
    }

    /// The position with nothing hidden, as `salient show --json` prints it.
    pub fn to_json(&self) -> String {
        json::position(&self.record, self.record.orders()).to_string()
    }

    /// The events of an order with nothing hidden, as `salient run --json` prints them.
    ///
    /// Orders count from 1, and 0 is the opening of the game. `None` if there is no such order.
    pub fn events_json(&self, order: usize) -> Option<String> {
        let events = serde_json::to_value(&self.record.entries().get(order)?.events).ok()?;
        Some(events.to_string())
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let scenario = self.state().scenario.id.as_str();
        let orders = self.record.orders();
        f.debug_struct("Game").field("scenario", &scenario).field("orders", &orders).finish_non_exhaustive()
    }
}
