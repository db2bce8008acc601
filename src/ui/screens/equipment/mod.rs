//! The equipment encyclopedia: every unit type, to filter, sort, read about and compare.

mod card;
mod draw;
mod entries;
mod filter;

use std::sync::Arc;

use crate::content::{Diagnostics, Library, UnitType};
use crate::game::View;
use crate::ui::kit::widgets::{ListCursor, Scroll, TextInput};
use crate::ui::text::ratings::RATINGS;
use crate::ui::{Input, Key};
use entries::EquipmentEntries;
use filter::{EquipmentFilter, FACTS};

pub struct EquipmentScreen {
    entries: EquipmentEntries,
    /// The battle whose types these are, unless they are those common to all.
    battle: Option<String>,
    /// Outside a battle: where other battles' types come from, and which is on show, after the common ones.
    scenarios: Option<(Library, ListCursor)>,
    filter: EquipmentFilter,
    listed: Vec<Arc<UnitType>>,
    choice: ListCursor,
    /// The type that the chosen one is compared with.
    compared: Option<Arc<UnitType>>,
    mode: EquipmentMode,
}

enum EquipmentMode {
    Browsing,
    Typing,
    Reading(Scroll),
}

impl EquipmentScreen {
    fn of(entries: EquipmentEntries, battle: Option<String>, contents: Option<(Library, ListCursor)>) -> Self {
        let filter = EquipmentFilter { column: ListCursor(1), ..EquipmentFilter::default() };
        let listed = filter.apply(&entries);
        Self {
            entries,
            battle,
            scenarios: contents,
            filter,
            listed,
            choice: ListCursor(0),
            compared: None,
            mode: EquipmentMode::Browsing,
        }
    }

    pub fn of_library(library: &Library) -> Result<Self, Diagnostics> {
        Ok(Self::of(EquipmentEntries::whole(library.catalog()?), None, Some((library.clone(), ListCursor(0)))))
    }

    /// It opens on `subject`, compared with `yardstick`.
    pub fn in_battle(view: &View, subject: Option<&Arc<UnitType>>, compared: Option<&Arc<UnitType>>) -> Self {
        let mut book = Self::of(EquipmentEntries::known_to(view), Some(view.scenario.name.clone()), None);
        book.choice = ListCursor(book.listed.iter().position(|kind| Some(kind) == subject).unwrap_or(0));
        book.compared = compared.filter(|_| compared != subject).cloned();
        book
    }

    fn chosen(&self) -> Option<&Arc<UnitType>> {
        self.listed.get(self.choice.0)
    }

    /// Lists the types afresh, and keeps to the chosen one if it is still there.
    fn refresh_list(&mut self) {
        let chosen = self.chosen().cloned();
        self.listed = self.filter.apply(&self.entries);
        self.choice = ListCursor(self.listed.iter().position(|kind| Some(kind) == chosen.as_ref()).unwrap_or(0));
    }

    /// Goes on to the types of the next battle that loads.
    fn cycle_scenario(&mut self, key: Key) {
        let Some((library, choice)) = &mut self.scenarios else { return };
        let ids: Vec<_> = library.scenario_ids().collect();
        let mut next = |_| {
            choice.handle_key(key, ids.len() + 1);
            match choice.0.checked_sub(1).map(|index| library.scenario(ids[index].as_str())) {
                Some(scenario) => scenario.ok().map(|it| (EquipmentEntries::of_scenario(&it), Some(it.name.clone()))),
                None => library.catalog().ok().map(|catalog| (EquipmentEntries::whole(catalog), None)),
            }
        };
        if let Some(found) = (0..=ids.len()).find_map(&mut next) {
            (self.entries, self.battle) = found;
            // A type can be read only with the catalog that it came from.
            self.compared = self.compared.take().and_then(|it| self.entries.catalog.unit_type(it.id.as_str()).cloned());
            self.filter.clear();
            self.refresh_list();
        }
    }

    /// False when the player leaves.
    pub fn handle(&mut self, input: &Input) -> bool {
        match (&mut self.mode, input) {
            (EquipmentMode::Typing, _) if TextInput::is_editing_input(input) => {
                self.filter.query.edit(input);
                self.refresh_list();
            }
            (EquipmentMode::Typing, Input::Key(Key::Esc)) => {
                (self.filter.query, self.mode) = (Default::default(), EquipmentMode::Browsing);
                self.refresh_list();
            }
            (EquipmentMode::Typing | EquipmentMode::Reading(_), Input::Key(Key::Enter | Key::Esc)) => {
                self.mode = EquipmentMode::Browsing
            }
            (EquipmentMode::Typing, &Input::Key(key)) => self.choice.handle_key(key, self.listed.len()),
            (EquipmentMode::Reading(scroll), &Input::Key(key)) => {
                scroll.handle_key(key);
                self.choice.cycle(key, self.listed.len());
            }
            (EquipmentMode::Browsing, Input::Key(Key::Esc | Key::Char('q'))) => return false,
            (EquipmentMode::Browsing, &Input::Key(key)) => self.browse(key),
            (_, Input::Paste(_)) => {}
        }
        true
    }

    fn browse(&mut self, key: Key) {
        match key {
            Key::Enter if self.chosen().is_some() => self.mode = EquipmentMode::Reading(Scroll::default()),
            Key::Char('/') => self.mode = EquipmentMode::Typing,
            Key::Char(' ') => self.compared = self.chosen().filter(|&it| Some(it) != self.compared.as_ref()).cloned(),
            Key::Char('b') => self.cycle_scenario(Key::Down),
            Key::Char('B') => self.cycle_scenario(Key::Up),
            Key::Char(key @ ('n' | 'N' | 'c' | 'C' | 'y' | 'Y')) => {
                self.filter.cycle(key, &self.entries);
                self.refresh_list();
            }
            Key::Char('a') => {
                self.filter.clear();
                self.refresh_list();
            }
            Key::Left | Key::Right | Key::Char('r') => {
                let has_turned = self.filter.column.cycle(key, FACTS.len() + RATINGS.len());
                self.filter.is_reversed = !has_turned && !self.filter.is_reversed;
                (self.listed, self.choice) = (self.filter.apply(&self.entries), ListCursor(0));
            }
            _ => self.choice.handle_key(key, self.listed.len()),
        }
    }
}
