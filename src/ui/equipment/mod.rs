//! The equipment encyclopedia: every unit type, to filter, sort, read about and compare.

mod card;
mod draw;
pub mod ratings;
mod sieve;
mod stock;

use std::sync::Arc;

use self::ratings::RATINGS;
use self::sieve::{FACTS, Sieve};
use self::stock::Stock;
use super::widgets::{Choice, Field, Scroll};
use super::{Input, Key};
use crate::content::{Library, Problems, UnitType};
use crate::game::View;

pub struct Encyclopedia {
    stock: Stock,
    /// The battle whose types these are, unless they are those common to all.
    battle: Option<String>,
    /// Outside a battle: where other battles' types come from, and which is on show, after the common ones.
    shelf: Option<(Library, Choice)>,
    sieve: Sieve,
    listed: Vec<Arc<UnitType>>,
    choice: Choice,
    /// The type that the chosen one is compared with.
    yardstick: Option<Arc<UnitType>>,
    mode: Mode,
}

enum Mode {
    Browsing,
    Typing,
    Reading(Scroll),
}

impl Encyclopedia {
    fn of(stock: Stock, battle: Option<String>, shelf: Option<(Library, Choice)>) -> Self {
        let sieve = Sieve { column: Choice(1), ..Sieve::default() };
        let listed = sieve.sift(&stock);
        Self { stock, battle, shelf, sieve, listed, choice: Choice(0), yardstick: None, mode: Mode::Browsing }
    }

    pub fn of_library(library: &Library) -> Result<Self, Problems> {
        Ok(Self::of(Stock::whole(library.catalog()?), None, Some((library.clone(), Choice(0)))))
    }

    /// It opens on `subject`, compared with `yardstick`.
    pub fn in_battle(view: &View, subject: Option<&Arc<UnitType>>, yardstick: Option<&Arc<UnitType>>) -> Self {
        let mut book = Self::of(Stock::known_to(view), Some(view.scenario.name.clone()), None);
        book.choice = Choice(book.listed.iter().position(|kind| Some(kind) == subject).unwrap_or(0));
        book.yardstick = yardstick.filter(|_| yardstick != subject).cloned();
        book
    }

    fn chosen(&self) -> Option<&Arc<UnitType>> {
        self.listed.get(self.choice.0)
    }

    /// Lists the types afresh, and keeps to the chosen one if it is still there.
    fn sift(&mut self) {
        let chosen = self.chosen().cloned();
        self.listed = self.sieve.sift(&self.stock);
        self.choice = Choice(self.listed.iter().position(|kind| Some(kind) == chosen.as_ref()).unwrap_or(0));
    }

    /// Goes on to the types of the next battle that loads.
    fn turn_battle(&mut self, key: Key) {
        let Some((library, choice)) = &mut self.shelf else { return };
        let ids: Vec<_> = library.scenario_ids().collect();
        let mut next = |_| {
            choice.steer(key, ids.len() + 1);
            match choice.0.checked_sub(1).map(|index| library.scenario(ids[index].as_str())) {
                Some(scenario) => scenario.ok().map(|it| (Stock::of_scenario(&it), Some(it.name.clone()))),
                None => library.catalog().ok().map(|catalog| (Stock::whole(catalog), None)),
            }
        };
        if let Some(found) = (0..=ids.len()).find_map(&mut next) {
            (self.stock, self.battle) = found;
            // A type can be read only with the catalog that it came from.
            self.yardstick = self.yardstick.take().and_then(|it| self.stock.catalog.unit_type(it.id.as_str()).cloned());
            self.sieve.widen();
            self.sift();
        }
    }

    /// False when the player leaves.
    pub fn handle(&mut self, input: &Input) -> bool {
        match (&mut self.mode, input) {
            (Mode::Typing, _) if Field::takes(input) => {
                self.sieve.sought.edit(input);
                self.sift();
            }
            (Mode::Typing, Input::Key(Key::Esc)) => {
                (self.sieve.sought, self.mode) = (Default::default(), Mode::Browsing);
                self.sift();
            }
            (Mode::Typing | Mode::Reading(_), Input::Key(Key::Enter | Key::Esc)) => self.mode = Mode::Browsing,
            (Mode::Typing, &Input::Key(key)) => self.choice.steer(key, self.listed.len()),
            (Mode::Reading(scroll), &Input::Key(key)) => {
                scroll.steer(key);
                self.choice.turn(key, self.listed.len());
            }
            (Mode::Browsing, Input::Key(Key::Esc | Key::Char('q'))) => return false,
            (Mode::Browsing, &Input::Key(key)) => self.browse(key),
            (_, Input::Paste(_)) => {}
        }
        true
    }

    fn browse(&mut self, key: Key) {
        match key {
            Key::Enter if self.chosen().is_some() => self.mode = Mode::Reading(Scroll::default()),
            Key::Char('/') => self.mode = Mode::Typing,
            Key::Char(' ') => self.yardstick = self.chosen().filter(|&it| Some(it) != self.yardstick.as_ref()).cloned(),
            Key::Char('b') => self.turn_battle(Key::Down),
            Key::Char('B') => self.turn_battle(Key::Up),
            Key::Char(key @ ('n' | 'N' | 'c' | 'C' | 'y' | 'Y')) => {
                self.sieve.turn(key, &self.stock);
                self.sift();
            }
            Key::Char('a') => {
                self.sieve.widen();
                self.sift();
            }
            Key::Left | Key::Right | Key::Char('r') => {
                let has_turned = self.sieve.column.turn(key, FACTS.len() + RATINGS.len());
                self.sieve.is_reversed = !has_turned && !self.sieve.is_reversed;
                (self.listed, self.choice) = (self.sieve.sift(&self.stock), Choice(0));
            }
            _ => self.choice.steer(key, self.listed.len()),
        }
    }
}
