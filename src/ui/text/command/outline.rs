//! Formations and units as an indented list, and such a list with boxes to tick.

use std::collections::BTreeSet;

use super::name;
use crate::content::FormationId;
use crate::game::rules::command::{ChainOfCommand, UnitOrFormation};
use crate::game::{State, Unit, UnitId};
use crate::ui::Key;
use crate::ui::kit::page::{Row, fit};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::{ListCursor, toggle};

#[derive(Clone)]
pub struct OutlineEntry {
    pub member: UnitOrFormation,
    pub depth: usize,
    /// The listed units that it is or holds.
    pub units: Vec<UnitId>,
}

/// Each formation, then its own units, then its subformations. Units of none of the formations come last.
pub fn outline(state: &State, formations: &[FormationId], units: &[&Unit]) -> Vec<OutlineEntry> {
    let listed = |id: Option<FormationId>| id.filter(|id| formations.contains(id));
    let below = |parent| {
        let own = units.iter().filter(move |unit| listed(state.formation_of(unit)) == parent);
        let subordinate =
            formations.iter().filter(move |&&id| listed(state.formation(id).and_then(|it| it.parent)) == parent);
        let mut members: Vec<UnitOrFormation> = own
            .map(|unit| UnitOrFormation::Unit(unit.id))
            .chain(subordinate.map(|&id| UnitOrFormation::Formation(id)))
            .collect();
        if parent.is_none() {
            members.sort_unstable();
        }
        members.into_iter().rev()
    };
    let mut entries = Vec::new();
    let mut waiting = below(None).map(|member| (member, 0)).collect::<Vec<_>>();
    while let Some((member, depth)) = waiting.pop() {
        let units = match member {
            UnitOrFormation::Unit(id) => vec![id],
            UnitOrFormation::Formation(id) => {
                waiting.extend(below(Some(id)).map(|member| (member, depth + 1)));
                units.iter().filter(|unit| state.is_under(unit, id)).map(|unit| unit.id).collect()
            }
        };
        entries.push(OutlineEntry { member, depth, units });
    }
    entries
}

/// The units under the formations of a chain of command.
pub fn of_hierarchy(state: &State, hierarchy: &ChainOfCommand, units: &[&Unit]) -> Vec<OutlineEntry> {
    let formation = |head| if let UnitOrFormation::Formation(id) = head { Some(id) } else { None };
    outline(state, &hierarchy.layers.iter().filter_map(|layer| formation(layer.head)).collect::<Vec<_>>(), units)
}

/// Some units under just the formations that it takes to hold them.
pub fn of_units(state: &State, units: &[&Unit]) -> Vec<OutlineEntry> {
    of_hierarchy(state, &ChainOfCommand::of(state, units, &[]), units)
}

impl OutlineEntry {
    pub fn is_formation(&self) -> bool {
        matches!(self.member, UnitOrFormation::Formation(_))
    }

    pub fn troops<'a>(&self, state: &'a State) -> impl Iterator<Item = &'a Unit> {
        self.units.iter().filter_map(|&id| state.unit(id))
    }

    /// Its indent, a sign and its name, in so many columns.
    pub fn label(&self, state: &State, sign: &str, width: usize) -> Row {
        let lead = format!("{}{sign}", " ".repeat(self.depth.min(6)));
        let text = fit(name(state, self.member), width.saturating_sub(lead.chars().count()));
        let row = Row::new().coloured(lead, theme::ACCENT);
        if self.is_formation() { row.bold(text, theme::WHITE) } else { row.text(text) }
    }
}

pub struct UnitChecklist {
    pub entries: Vec<OutlineEntry>,
    pub ticked: BTreeSet<UnitId>,
    pub choice: ListCursor,
}

impl UnitChecklist {
    pub fn new(state: &State, units: &[&Unit], ticked: impl Fn(&Unit) -> bool) -> Self {
        let ticked: BTreeSet<UnitId> = units.iter().filter(|unit| ticked(unit)).map(|unit| unit.id).collect();
        let entries = of_units(state, units);
        let first = entries.iter().position(|entry| entry.units.iter().any(|unit| ticked.contains(unit)));
        Self { entries, ticked, choice: ListCursor(first.unwrap_or(0)) }
    }

    pub fn chosen(&self) -> Option<&OutlineEntry> {
        self.entries.get(self.choice.0)
    }

    /// Space ticks or clears the chosen line, and `a` every line.
    pub fn handle_key(&mut self, key: Key) {
        let units: Vec<UnitId> = match key {
            Key::Char(' ') => self.chosen().map(|entry| entry.units.clone()).unwrap_or_default(),
            Key::Char('a') => self.entries.iter().flat_map(|entry| entry.units.clone()).collect(),
            _ => return self.choice.handle_key(key, self.entries.len()),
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

/// The page of a list that holds the chosen row, for a box that shows so many.
pub fn visible_rows(rows: impl Iterator<Item = Row>, choice: ListCursor, height: usize) -> Vec<Row> {
    let rows: Vec<Row> = rows.enumerate().map(|(index, row)| row.list_item(index == choice.0)).collect();
    let first = choice.0 / height * height;
    let all = rows.len();
    let mut shown: Vec<Row> = rows.into_iter().skip(first).take(height).collect();
    if all > height {
        let position = format!("  {}-{} of {all}", first + 1, first + shown.len());
        shown.resize(height, Row::new());
        shown.push(Row::new().faint(position));
    }
    shown
}
