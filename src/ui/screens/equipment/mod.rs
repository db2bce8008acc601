//! The equipment encyclopedia: every unit type, to filter, sort, read about and compare.

mod card;
mod draw;
mod entries;
mod filter;

use std::sync::Arc;

use self::entries::EquipmentEntries;
use self::filter::{EquipmentFilter, FACTS};
use crate::content::{Diagnostics, Library, UnitType};
use crate::game::{Unit, View};
use crate::grid::Hex;
use crate::ui::kit::screen::{Screen, SharedState, Transition};
use crate::ui::kit::text_input::TextInput;
use crate::ui::kit::widgets::{ListCursor, Scroll};

use crate::ui::{Canvas, Key, UiContext};

pub struct EquipmentScreen {
    entries: EquipmentEntries,
    /// The name of the battle whose types are listed. `None` for the types that all battles share.
    battle: Option<String>,
    /// Outside a battle, the library and which of its scenarios is listed. Position 0 is the shared types.
    scenarios: Option<(Library, ListCursor)>,
    filter: EquipmentFilter,
    listed: Vec<Arc<UnitType>>,
    cursor: ListCursor,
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
    fn of(entries: EquipmentEntries, battle: Option<String>, scenarios: Option<(Library, ListCursor)>) -> Self {
        let filter = EquipmentFilter { column: ListCursor(1), ..EquipmentFilter::default() };
        let listed = filter.apply(&entries);
        Self {
            entries,
            battle,
            scenarios,
            filter,
            listed,
            cursor: ListCursor(0),
            compared: None,
            mode: EquipmentMode::Browsing,
        }
    }

    pub fn of_library(library: &Library) -> Result<Self, Diagnostics> {
        let entries = EquipmentEntries::whole(library.catalog()?);
        let scenarios = (library.clone(), ListCursor(0));
        Ok(Self::of(entries, None, Some(scenarios)))
    }

    fn chosen(&self) -> Option<&Arc<UnitType>> {
        self.listed.get(self.cursor.0)
    }

    /// Applies the filter again, and keeps the cursor on the chosen type if it is still listed.
    fn refresh_list(&mut self) {
        let chosen = self.chosen().cloned();
        self.listed = self.filter.apply(&self.entries);
        self.cursor = ListCursor(self.listed.iter().position(|kind| Some(kind) == chosen.as_ref()).unwrap_or(0));
    }

    /// Lists the types of the next or previous scenario that loads.
    fn cycle_scenario(&mut self, key: Key) {
        let Some((library, cursor)) = &mut self.scenarios else { return };
        let ids: Vec<_> = library.scenario_ids().collect();
        let mut next = |_| {
            cursor.handle_key(key, ids.len() + 1);
            match cursor.0.checked_sub(1).map(|index| library.scenario(ids[index].as_str())) {
                Some(scenario) => scenario
                    .ok()
                    .map(|scenario| (EquipmentEntries::of_scenario(&scenario), Some(scenario.name.clone()))),
                None => library.catalog().ok().map(|catalog| (EquipmentEntries::whole(catalog), None)),
            }
        };
        if let Some((entries, battle)) = (0..=ids.len()).find_map(&mut next) {
            self.entries = entries;
            self.battle = battle;
            // A type makes sense only with its own catalog, so the compared one is looked up again.
            self.compared =
                self.compared.take().and_then(|kind| self.entries.catalog.unit_type(kind.id.as_str()).cloned());
            self.filter.clear();
            self.filter.column.keep_within(FACTS.len() + self.entries.ratings.len());
            self.refresh_list();
        }
    }

    fn browse(&mut self, key: Key) {
        match key {
            Key::Enter if self.chosen().is_some() => self.mode = EquipmentMode::Reading(Scroll::default()),
            Key::Char('/') => self.mode = EquipmentMode::Typing,
            Key::Char(' ') => {
                self.compared = self.chosen().filter(|&kind| Some(kind) != self.compared.as_ref()).cloned()
            }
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
                let has_changed_column = self.filter.column.cycle(key, FACTS.len() + self.entries.ratings.len());
                self.filter.is_reversed = !has_changed_column && !self.filter.is_reversed;
                self.listed = self.filter.apply(&self.entries);
                self.cursor = ListCursor(0);
            }
            _ => self.cursor.handle_key(key, self.listed.len()),
        }
    }

    /// The types that a side knows of. It opens on the type of a unit on the hex, compared with the selected unit's.
    pub fn at_hex(view: &View, hex: Hex, selected: Option<&Unit>) -> Self {
        let on_hex = view.units_at(hex).min_by_key(|&unit| Some(unit) != selected);
        let subject = on_hex.or(selected).map(|unit| &unit.kind);
        let mut screen = Self::of(EquipmentEntries::known_to(view), Some(view.scenario.name.clone()), None);
        screen.cursor = ListCursor(screen.listed.iter().position(|kind| Some(kind) == subject).unwrap_or(0));
        screen.compared = selected.map(|unit| unit.kind.clone()).filter(|kind| Some(kind) != subject);
        screen
    }

    fn handle_search_key(&mut self, key: Key) {
        match key {
            Key::Enter => self.mode = EquipmentMode::Browsing,
            Key::Esc => {
                self.filter.query = TextInput::default();
                self.mode = EquipmentMode::Browsing;
                self.refresh_list();
            }
            _ if TextInput::is_editing_key(key) => {
                self.filter.query.handle_key(key);
                self.refresh_list();
            }
            _ => self.cursor.handle_key(key, self.listed.len()),
        }
    }
}

impl<S: SharedState> Screen<S> for EquipmentScreen {
    fn handle_key(&mut self, key: Key, _: &mut S, _: &UiContext) -> Transition<S> {
        match (&mut self.mode, key) {
            (EquipmentMode::Browsing, Key::Esc | Key::Char('q')) => return Transition::close(),
            (EquipmentMode::Browsing, _) => self.browse(key),
            (EquipmentMode::Typing, _) => self.handle_search_key(key),
            (EquipmentMode::Reading(_), Key::Enter | Key::Esc) => self.mode = EquipmentMode::Browsing,
            (EquipmentMode::Reading(scroll), _) => {
                scroll.handle_key(key);
                self.cursor.cycle(key, self.listed.len());
            }
        }
        Transition::stay()
    }

    fn handle_paste(&mut self, text: &str, _: &mut S) {
        if matches!(self.mode, EquipmentMode::Typing) {
            self.filter.query.paste(text);
            self.refresh_list();
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut S) {
        self.draw_mode(canvas);
    }
}
