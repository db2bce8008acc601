//! Resolves and checks a scenario's formations and commanders.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::units::ScenarioChecker;
use crate::content::catalog::IdLookup;
use crate::content::load::inheritance;
use crate::content::schema::{Id, System};
use crate::content::{NationId, Placement, Side};

/// The number by which orders name a formation, as `f3`. A scenario's formations count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FormationId(pub u32);

/// The number by which orders name a commander, as `c3`. A scenario's commanders count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CommanderId(pub u32);

impl FormationId {
    pub(super) fn from_index(index: usize) -> Self {
        Self(index as u32 + 1)
    }
}

impl fmt::Display for FormationId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("f{}", self.0))
    }
}

impl fmt::Display for CommanderId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("c{}", self.0))
    }
}

/// Whose each formation and commander is, in the scenario's order. One that is nobody's takes no part.
#[derive(Clone, Debug, Default)]
pub struct CommandOwners {
    pub formations: Vec<Option<(NationId, Side)>>,
    pub commanders: Vec<Option<(NationId, Side)>>,
}

/// No order of battle has more layers, whatever the nation.
pub const MAX_COMMAND_DEPTH: usize = 12;

impl ScenarioChecker<'_, '_> {
    pub fn resolve_formations(&mut self, placements: &[Placement]) -> CommandOwners {
        let def = self.def;
        let table = self.tree.at("formations");
        let index = |id: &str| def.formations.get_index_of(id);
        let descent = self
            .tree
            .get("formations")
            .map(|_| inheritance::parents_first(table, "parent", "formation", self.lookup.diagnostics));
        let descent: Vec<(usize, Option<usize>)> = (descent.iter().flatten())
            .filter_map(|(id, parent)| Some((index(id)?, parent.as_deref().and_then(index))))
            .collect();

        let mut owners: Vec<_> = (def.formations.iter())
            .map(|(id, formation)| self.nation_and_side(formation.nation.as_ref()?, table.at(id.as_str()).at("nation")))
            .collect();
        // Where a unit was lost to an error, the others no longer match their entries.
        let whole = placements.len() == def.units.len() && !self.tree.has_invalid("units");
        for (number, unit) in placements.iter().enumerate() {
            let Some(index) = unit.formation.map(|id| id.0 as usize - 1) else { continue };
            if owners[index].get_or_insert((unit.nation, unit.side)).1 != unit.side && whole {
                let message = format!("{} belongs to the other side", def.formations[index].name);
                self.error(self.tree.at("units").item(number).at("formation"), message, "name a friendly formation");
            }
        }
        let stated = owners.clone();
        for (index, parent) in descent.iter().rev().filter_map(|&(index, parent)| Some((index, parent?))) {
            owners[parent] = stated[parent].or(owners[index]).or(owners[parent]);
        }

        let mut depths = vec![0; owners.len()];
        for &(index, parent) in &descent {
            let (id, _) = def.formations.get_index(index).expect("the index is from this table");
            let at = table.at(id.as_str());
            let above = parent.and_then(|parent| owners[parent]);
            depths[index] = parent.map_or(1, |parent| depths[parent] + 1);
            owners[index] = owners[index].or(above);
            let Some((nation, side)) = owners[index] else {
                if whole && def.has(System::Command) && !self.lookup.diagnostics.has_errors() {
                    self.warn(at, format!("`{id}` has no units and takes no part"), "give it units, or a `nation`");
                }
                continue;
            };
            let (_, nation) = self.catalog.nation(nation);
            let limit =
                nation.command_depth.filter(|_| def.has(System::Command)).map_or(MAX_COMMAND_DEPTH, usize::from);
            if above.is_some_and(|(_, other)| other != side) {
                self.error(at.at("parent"), format!("`{id}` and its parent are enemies"), "name a friendly formation");
            } else if depths[index] == limit + 1 {
                let message = format!("`{id}` is {} layers deep, and {} may have {limit}", limit + 1, nation.name);
                self.error(at.at("parent"), message, "give it a higher parent, or raise the nation's `command_depth`");
            }
        }
        CommandOwners { commanders: self.resolve_commanders(&owners), formations: owners }
    }

    fn resolve_commanders(&mut self, formations: &[Option<(NationId, Side)>]) -> Vec<Option<(NationId, Side)>> {
        let def = self.def;
        let table = self.tree.at("commanders");
        let mut owners: Vec<_> = (def.commanders.iter())
            .map(|(id, commander)| self.nation_and_side(commander.nation.as_ref()?, table.at(id.as_str()).at("nation")))
            .collect();
        let mut posts: Vec<Option<&Id>> = vec![None; owners.len()];
        for ((id, formation), &owner) in def.formations.iter().zip(formations) {
            let Some(name) = &formation.commander else { continue };
            let at = self.tree.at("formations").at(id.as_str()).at("commander");
            let mut lookup = IdLookup { tree: self.tree, diagnostics: self.lookup.diagnostics };
            let Some(index) = lookup.find(&def.commanders, "commanders", name, at) else { continue };
            if let Some(other) = posts[index].replace(id) {
                self.error(at, format!("`{name}` already commands `{other}`"), "give each formation its own");
            } else if owners[index].zip(owner).is_some_and(|(his, its)| his.1 != its.1) {
                self.error(at, format!("`{name}` serves the other side"), "name a friendly commander");
            }
            owners[index] = owners[index].or(owner);
        }
        for ((id, commander), post) in def.commanders.iter().zip(posts) {
            if post.is_none() && commander.nation.is_none() && !self.lookup.diagnostics.has_errors() {
                let remedy = "make him a formation's `commander`, or give him a `nation` to wait for a post";
                self.warn(table.at(id.as_str()), format!("`{id}` serves neither side"), remedy);
            }
        }
        owners
    }
}
