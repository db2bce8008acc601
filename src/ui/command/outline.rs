//! Formations and units as an indented list, and such a list with boxes to tick.

use std::collections::BTreeSet;

use super::name;
use crate::content::FormationId;
use crate::game::command::{Hierarchy, Member};
use crate::game::{State, Unit, UnitId};
use crate::ui::page::{Row, fit};
use crate::ui::widgets::{Choice, toggle};
use crate::ui::{Key, theme};

#[derive(Clone)]
pub struct Entry {
    pub member: Member,
    pub depth: usize,
    /// The listed units that it is or holds.
    pub units: Vec<UnitId>,
}

/// Each formation, then its own units, then its subformations. Units of none of the formations come last.
pub fn outline(state: &State, formations: &[FormationId], units: &[&Unit]) -> Vec<Entry> {
    let listed = |id: Option<FormationId>| id.filter(|id| formations.contains(id));
    let below = |parent| {
        let own = units.iter().filter(move |unit| listed(state.formation_of(unit)) == parent);
        let subordinate =
            formations.iter().filter(move |&&id| listed(state.formation(id).and_then(|it| it.parent)) == parent);
        let mut members: Vec<Member> =
            own.map(|unit| Member::Unit(unit.id)).chain(subordinate.map(|&id| Member::Formation(id))).collect();
        if parent.is_none() {
            members.sort_unstable();
        }
        members.into_iter().rev()
    };
    let (mut entries, mut waiting) = (Vec::new(), below(None).map(|member| (member, 0)).collect::<Vec<_>>());
    while let Some((member, depth)) = waiting.pop() {
        let units = match member {
            Member::Unit(id) => vec![id],
            Member::Formation(id) => {
                waiting.extend(below(Some(id)).map(|member| (member, depth + 1)));
                units.iter().filter(|unit| state.is_under(unit, id)).map(|unit| unit.id).collect()
            }
        };
        entries.push(Entry { member, depth, units });
    }
    entries
}

/// The units under the formations of a chain of command.
pub fn of_chain(state: &State, chain: &Hierarchy, units: &[&Unit]) -> Vec<Entry> {
    let formation = |head| if let Member::Formation(id) = head { Some(id) } else { None };
    outline(state, &chain.layers.iter().filter_map(|layer| formation(layer.head)).collect::<Vec<_>>(), units)
}

/// Some units under just the formations that it takes to hold them.
pub fn of_units(state: &State, units: &[&Unit]) -> Vec<Entry> {
    of_chain(state, &Hierarchy::of(state, units, &[]), units)
}

impl Entry {
    pub fn is_formation(&self) -> bool {
        matches!(self.member, Member::Formation(_))
    }

    pub fn troops<'a>(&self, state: &'a State) -> impl Iterator<Item = &'a Unit> {
        self.units.iter().filter_map(|&id| state.unit(id))
    }

    /// Its indent, a sign and its name, in so many columns.
    pub fn label(&self, state: &State, sign: &str, width: usize) -> Row {
        let lead = format!("{}{sign}", " ".repeat(self.depth.min(6)));
        let text = fit(name(state, self.member), width.saturating_sub(lead.chars().count()));
        let row = Row::new().ink(lead, theme::ACCENT);
        if self.is_formation() { row.bold(text, theme::WHITE) } else { row.text(text) }
    }
}

pub struct Ticklist {
    pub entries: Vec<Entry>,
    pub ticked: BTreeSet<UnitId>,
    pub choice: Choice,
}

impl Ticklist {
    pub fn new(state: &State, units: &[&Unit], ticked: impl Fn(&Unit) -> bool) -> Self {
        let ticked: BTreeSet<UnitId> = units.iter().filter(|unit| ticked(unit)).map(|unit| unit.id).collect();
        let entries = of_units(state, units);
        let first = entries.iter().position(|entry| entry.units.iter().any(|unit| ticked.contains(unit)));
        Self { entries, ticked, choice: Choice(first.unwrap_or(0)) }
    }

    pub fn chosen(&self) -> Option<&Entry> {
        self.entries.get(self.choice.0)
    }

    /// Space ticks or clears the chosen line, and `a` every line.
    pub fn steer(&mut self, key: Key) {
        let units: Vec<UnitId> = match key {
            Key::Char(' ') => self.chosen().map(|entry| entry.units.clone()).unwrap_or_default(),
            Key::Char('a') => self.entries.iter().flat_map(|entry| entry.units.clone()).collect(),
            _ => return self.choice.steer(key, self.entries.len()),
        };
        toggle(&mut self.ticked, &units);
    }

    pub fn label(&self, state: &State, entry: &Entry, width: usize) -> Row {
        let sign = match entry.units.iter().filter(|unit| self.ticked.contains(unit)).count() {
            0 => "[ ] ",
            some if some < entry.units.len() => "[-] ",
            _ => "[x] ",
        };
        entry.label(state, sign, width)
    }
}

/// The page of a list that holds the chosen row, for a box that shows so many.
pub fn window(rows: impl Iterator<Item = Row>, choice: Choice, height: usize) -> Vec<Row> {
    let rows: Vec<Row> = rows.enumerate().map(|(index, row)| row.choice(index == choice.0)).collect();
    let (first, all) = (choice.0 / height * height, rows.len());
    let mut shown: Vec<Row> = rows.into_iter().skip(first).take(height).collect();
    if all > height {
        let position = format!("  {}-{} of {all}", first + 1, first + shown.len());
        shown.resize(height, Row::new());
        shown.push(Row::new().faint(position));
    }
    shown
}
