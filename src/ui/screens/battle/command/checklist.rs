//! A list of formations and units with boxes to tick.

use std::collections::BTreeSet;

use crate::game::{State, Unit, UnitId};
use crate::ui::Key;
use crate::ui::kit::page::Row;
use crate::ui::kit::widgets::{ListCursor, toggle};
use crate::ui::text::command::outline::{OutlineEntry, of_units};

pub struct UnitChecklist {
    pub entries: Vec<OutlineEntry>,
    pub ticked: BTreeSet<UnitId>,
    pub cursor: ListCursor,
}

impl UnitChecklist {
    pub fn new(state: &State, units: &[&Unit], ticked: impl Fn(&Unit) -> bool) -> Self {
        let ticked: BTreeSet<UnitId> = units.iter().filter(|unit| ticked(unit)).map(|unit| unit.id).collect();
        let entries = of_units(state, units);
        let first = entries.iter().position(|entry| entry.units.iter().any(|unit| ticked.contains(unit)));
        Self { entries, ticked, cursor: ListCursor(first.unwrap_or(0)) }
    }

    pub fn chosen(&self) -> Option<&OutlineEntry> {
        self.entries.get(self.cursor.0)
    }

    /// Space ticks or clears the chosen line, and `a` every line.
    pub fn handle_key(&mut self, key: Key) {
        let units: Vec<UnitId> = match key {
            Key::Char(' ') => self.chosen().map(|entry| entry.units.clone()).unwrap_or_default(),
            Key::Char('a') => self.entries.iter().flat_map(|entry| entry.units.clone()).collect(),
            _ => return self.cursor.handle_key(key, self.entries.len()),
        };
        toggle(&mut self.ticked, &units);
    }

    pub fn label(&self, state: &State, entry: &OutlineEntry, width: usize) -> Row {
        let sign = match entry.units.iter().filter(|unit| self.ticked.contains(unit)).count() {
            0 => "[ ] ",
            some if some < entry.units.len() => "[-] ",
            _ => "[x] ",
        };
        entry.label(state, sign, width)
    }
}

/// The page of a list that holds the chosen row, for a dialog that shows `height` rows.
pub fn visible_rows(rows: impl Iterator<Item = Row>, cursor: ListCursor, height: usize) -> Vec<Row> {
    let rows: Vec<Row> = rows.enumerate().map(|(index, row)| row.list_item(index == cursor.0)).collect();
    let first = cursor.0 / height * height;
    let all = rows.len();
    let mut shown: Vec<Row> = rows.into_iter().skip(first).take(height).collect();
    if all > height {
        let position = format!("  {}-{} of {all}", first + 1, first + shown.len());
        shown.resize(height, Row::new());
        shown.push(Row::new().faint(position));
    }
    shown
}
