//! Formations and units as an indented list.

use super::name;
use crate::content::FormationId;
use crate::game::rules::command::{ChainOfCommand, UnitOrFormation};
use crate::game::{State, Unit, UnitId};
use crate::ui::kit::page::{Row, fit_name};
use crate::ui::kit::theme;

#[derive(Clone)]
pub struct OutlineEntry {
    pub member: UnitOrFormation,
    pub depth: usize,
    /// The listed units in this formation, or just this unit.
    pub units: Vec<UnitId>,
}

/// Each formation, then its own units, then its subformations. Units in none of the formations are at the top level.
pub fn outline(state: &State, formations: &[FormationId], units: &[&Unit]) -> Vec<OutlineEntry> {
    let children = |parent: Option<FormationId>| {
        let is_child = |its_parent: Option<FormationId>| its_parent.filter(|id| formations.contains(id)) == parent;
        let mut members = Vec::new();
        for unit in units {
            if is_child(state.formation_of(unit)) {
                members.push(UnitOrFormation::Unit(unit.id));
            }
        }
        for &id in formations {
            if is_child(state.formation(id).and_then(|formation| formation.parent)) {
                members.push(UnitOrFormation::Formation(id));
            }
        }
        members
    };

    let mut top_level = children(None);
    top_level.sort_unstable();
    // A depth-first walk. Members are pushed in reverse, so that they are popped in order.
    let mut to_visit: Vec<_> = top_level.into_iter().rev().map(|member| (member, 0)).collect();
    let mut entries = Vec::new();
    while let Some((member, depth)) = to_visit.pop() {
        let units = match member {
            UnitOrFormation::Unit(id) => vec![id],
            UnitOrFormation::Formation(id) => {
                let last_first = children(Some(id)).into_iter().rev();
                to_visit.extend(last_first.map(|child| (child, depth + 1)));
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

/// These units, under only the formations that are needed to hold them.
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

    /// Its indent, a sign and its name, in `width` columns.
    pub fn label(&self, state: &State, sign: &str, width: usize) -> Row {
        let lead = format!("{}{sign}", " ".repeat(self.depth.min(6)));
        let text = fit_name(name(state, self.member), width.saturating_sub(lead.chars().count()));
        let row = Row::new().coloured(lead, theme::ACCENT);
        if self.is_formation() { row.bold(text, theme::WHITE) } else { row.text(text) }
    }
}
