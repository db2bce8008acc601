//! The order of battle: formations, their commanders, and the units in them. It is kept even if the system is off.
//!
//! A view holds its own side's formations as they are. It holds the enemy's as the scenario lists them, with any changes
//! that spotting has shown since.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::content::schema::{Class, CommanderDef, Leadership};
use crate::content::{CommanderId, FormationId, MAX_COMMAND_DEPTH, NationId, Scenario};
use crate::game::{Side, State, Unit};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formation {
    pub id: FormationId,
    pub name: Arc<str>,
    pub side: Side,
    pub nation: NationId,
    pub parent: Option<FormationId>,
    pub post: CommandPost,
}

/// Who leads a formation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandPost {
    /// An officer whom the scenario does not name, and who cannot be moved to another post.
    Unknown,
    Vacant,
    Held(CommanderId),
}

pub(super) fn opening(scenario: &Scenario) -> BTreeMap<FormationId, Formation> {
    let ids = (1..=scenario.formations.len() as u32).map(FormationId);
    ids.filter_map(|id| Some((id, from_scenario(scenario, id)?))).collect()
}

/// One of the scenario's formations, as the battle begins.
pub(super) fn from_scenario(scenario: &Scenario, id: FormationId) -> Option<Formation> {
    let number = |index: usize| index as u32 + 1;
    let index = id.0.checked_sub(1)? as usize;
    let (_, def) = scenario.formations.get_index(index)?;
    let (nation, side) = (*scenario.command_owners.formations.get(index)?)?;
    let parent = def.parent.as_ref().and_then(|id| scenario.formations.get_index_of(id));
    let commander = def.commander.as_ref().and_then(|id| scenario.commanders.get_index_of(id));
    let post = commander.map_or(CommandPost::Unknown, |index| CommandPost::Held(CommanderId(number(index))));
    let parent = parent.map(|index| FormationId(number(index)));
    Some(Formation { id, name: def.name.as_str().into(), side, nation, parent, post })
}

/// Whether the id is one that only this side could give a new formation.
pub(super) fn is_valid_new_id(scenario: &Scenario, side: Side, id: FormationId) -> bool {
    let beyond = id.0.checked_sub(scenario.formations.len() as u32 + 1);
    beyond.is_some_and(|beyond| beyond % 2 == side as u32) && id.0 < u32::MAX / 2
}

impl State {
    pub fn formation(&self, id: FormationId) -> Option<&Formation> {
        self.command.formations.get(&id)
    }

    /// All of a side's formations, in order of id.
    pub fn formations(&self, side: Side) -> impl Iterator<Item = &Formation> {
        self.command.formations.values().filter(move |formation| formation.side == side)
    }

    /// The formations directly under one.
    #[cfg(test)]
    pub fn subformations(&self, id: FormationId) -> impl Iterator<Item = &Formation> {
        self.command.formations.values().filter(move |formation| formation.parent == Some(id))
    }

    /// A formation and all those above it, upwards.
    pub fn formation_and_parents(&self, id: Option<FormationId>) -> impl Iterator<Item = &Formation> {
        std::iter::successors(id.and_then(|id| self.formation(id)), |formation| self.formation(formation.parent?))
    }

    /// The formation that a unit is directly in, as far as is known.
    pub fn formation_of(&self, unit: &Unit) -> Option<FormationId> {
        if self.knows(unit.side) {
            return unit.formation;
        }
        match self.visible_state(unit.id).and_then(|seen| seen.chain.as_ref()) {
            Some(chain) => chain.first().map(|link| link.formation),
            None => self.placement(unit.id)?.formation,
        }
    }

    /// Whether a unit is in a formation, at any depth.
    pub fn is_under(&self, unit: &Unit, id: FormationId) -> bool {
        self.formation_and_parents(self.formation_of(unit)).any(|formation| formation.id == id)
    }

    /// The units directly in a formation, on the map or not.
    pub fn units_in(&self, id: FormationId) -> impl Iterator<Item = &Unit> {
        self.units().filter(move |unit| self.formation_of(unit) == Some(id))
    }

    /// The units of a formation and of all those under it, on the map or not.
    pub fn units_under(&self, id: FormationId) -> impl Iterator<Item = &Unit> {
        self.units().filter(move |unit| self.is_under(unit, id))
    }

    /// The lowest formation that holds all of these, each of which is a formation or none.
    pub fn common_formation(&self, ids: impl IntoIterator<Item = Option<FormationId>>) -> Option<FormationId> {
        let meet = |one, other| {
            let mut above = self.formation_and_parents(one).map(|formation| formation.id);
            above.find(|&id| self.formation_and_parents(other).any(|formation| formation.id == id))
        };
        ids.into_iter().reduce(meet).flatten()
    }

    /// A formation's headquarters: the first unit of that class directly in it.
    pub fn formation_headquarters(&self, id: FormationId) -> Option<&Unit> {
        self.units_in(id).find(|unit| unit.kind.is(Class::Headquarters))
    }

    /// The id of the side's next new formation. The sides alternate, so that a side's own ids say nothing of the
    /// enemy's.
    pub fn next_formation(&self, side: Side) -> FormationId {
        let first = self.scenario.formations.len() as u32 + 1 + side as u32;
        FormationId(self.command.last_formation_id[side].map_or(first, |newest| newest.0.saturating_add(2)))
    }

    /// How many layers of formations a nation may have.
    pub fn depth_limit(&self, nation: NationId) -> usize {
        self.scenario.catalog.nation(nation).1.command_depth.map_or(MAX_COMMAND_DEPTH, usize::from)
    }

    pub fn commander(&self, id: CommanderId) -> Option<(&CommanderDef, Side)> {
        let index = id.0.checked_sub(1)? as usize;
        Some((self.scenario.commanders.get_index(index)?.1, self.scenario.command_owners.commanders[index]?.1))
    }

    /// A side's commanders, with a post or without.
    pub fn commanders(&self, side: Side) -> impl Iterator<Item = (CommanderId, &CommanderDef)> {
        let ids = (1..=self.scenario.commanders.len() as u32).map(CommanderId);
        ids.filter_map(move |id| self.commander(id).filter(|&(_, owner)| owner == side).map(|(def, _)| (id, def)))
    }

    /// The formation that a commander leads.
    pub fn post_of(&self, commander: CommanderId) -> Option<&Formation> {
        self.command.formations.values().find(|formation| formation.post == CommandPost::Held(commander))
    }

    /// The base penalty and the tactical modifier that go with a post.
    pub fn leadership(&self, post: CommandPost) -> Leadership {
        let rules = &self.rules().command;
        let graded = |id| rules.abilities.get(&self.commander(id)?.0.ability).copied();
        match post {
            CommandPost::Unknown => rules.unknown,
            CommandPost::Vacant => rules.vacant,
            CommandPost::Held(id) => graded(id).unwrap_or(rules.unknown),
        }
    }
}
