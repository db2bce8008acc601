//! Resolves and checks a scenario's formations and commanders.

use super::scenario::ScenarioChecker;
use crate::content::catalog::IdLookup;
use crate::content::load::inheritance;
use crate::content::schema::{Id, System};
use crate::content::{CommandOwners, MAX_COMMAND_DEPTH};
use crate::content::{NationId, Placement, Side};

impl ScenarioChecker<'_, '_> {
    /// Works out who owns each formation and commander, and checks the order of battle.
    pub fn resolve_formations(&mut self, placements: &[Placement]) -> CommandOwners {
        let def = self.def;
        let table = self.tree.at("formations");
        let order = match self.tree.get("formations") {
            Some(table) => inheritance::parents_first(table, "parent", "formation", self.lookup.diagnostics),
            None => Vec::new(),
        };
        let order = inheritance::as_indices(&order, &def.formations);

        let mut owners: Vec<_> = (def.formations.iter())
            .map(|(id, formation)| self.nation_and_side(formation.nation.as_ref()?, table.at(id.as_str()).at("nation")))
            .collect();
        // If a unit was dropped because of an error, the indices of `placements` do not match those of the file.
        let units_are_valid = placements.len() == def.units.len() && !self.tree.has_invalid("units");
        for (number, unit) in placements.iter().enumerate() {
            let Some(index) = unit.formation.map(|id| id.0 as usize - 1) else { continue };
            let (_, side) = *owners[index].get_or_insert((unit.nation, unit.side));
            if side != unit.side && units_are_valid {
                let message = format!("{} belongs to the other side", def.formations[index].name);
                self.error(self.tree.at("units").item(number).at("formation"), message, "name a friendly formation");
            }
        }
        // A formation with no nation and no units of its own takes the owner of a subformation.
        let stated = owners.clone();
        for &(index, parent) in order.iter().rev() {
            if let Some(parent) = parent
                && stated[parent].is_none()
                && owners[index].is_some()
            {
                owners[parent] = owners[index];
            }
        }

        let mut depths = vec![0; owners.len()];
        for &(index, parent) in &order {
            let (id, _) = def.formations.get_index(index).expect("the index is from this table");
            let at = table.at(id.as_str());
            let above = parent.and_then(|parent| owners[parent]);
            depths[index] = parent.map_or(1, |parent| depths[parent] + 1);
            owners[index] = owners[index].or(above);
            let Some((nation, side)) = owners[index] else {
                if units_are_valid && def.has(System::Command) && !self.lookup.diagnostics.has_errors() {
                    self.warn(at, format!("`{id}` has no units and takes no part"), "give it units, or a `nation`");
                }
                continue;
            };
            let (_, nation) = self.catalog.nation(nation);
            let limit = match nation.command_depth {
                Some(depth) if def.has(System::Command) => usize::from(depth),
                _ => MAX_COMMAND_DEPTH,
            };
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
            } else if let (Some((_, commander_side)), Some((_, side))) = (owners[index], owner)
                && commander_side != side
            {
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
