//! The chain of command of a spotted unit, which its enemy must know to estimate an assault.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{CommandPost, Formation, formations};
use crate::content::schema::is_default;
use crate::content::{CommanderId, FormationId, MAX_COMMAND_DEPTH};
use crate::game::model::validate::ensure;
use crate::game::{ApplyError, Side, State, Unit};

/// The name of a formation that the enemy made during the battle. Its real name is not seen.
const NEW_FORMATION: &str = "New formation";

/// One formation above a unit, and who leads it. With no commander and no vacancy, the officer is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChainLink {
    pub formation: FormationId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub commander: Option<CommanderId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub vacant: bool,
}

impl ChainLink {
    fn new(formation: FormationId, post: CommandPost) -> Self {
        let commander = match post {
            CommandPost::Held(commander) => Some(commander),
            CommandPost::Unknown | CommandPost::Vacant => None,
        };
        Self { formation, commander, vacant: post == CommandPost::Vacant }
    }

    fn post(self) -> CommandPost {
        match self.commander {
            Some(commander) => CommandPost::Held(commander),
            None if self.vacant => CommandPost::Vacant,
            None => CommandPost::Unknown,
        }
    }
}

/// The unit's formations from its own upwards, as the scenario lists them.
fn opening_chain(state: &State, unit: &Unit) -> Vec<ChainLink> {
    let mut chain = Vec::new();
    let mut next = state.placement(unit.id).and_then(|placement| placement.formation);
    while let Some(formation) = next.and_then(|id| formations::from_scenario(&state.scenario, id)) {
        chain.push(ChainLink::new(formation.id, formation.post));
        next = formation.parent;
    }
    chain
}

/// The unit's formations from its own upwards, or `None` if they are still as the scenario lists them.
pub(in crate::game) fn changed_chain(state: &State, unit: &Unit) -> Option<Vec<ChainLink>> {
    if !super::is_on(state) {
        return None;
    }
    let formations = state.formation_and_parents(state.formation_of(unit));
    let chain: Vec<ChainLink> = formations.map(|formation| ChainLink::new(formation.id, formation.post)).collect();
    if chain == opening_chain(state, unit) { None } else { Some(chain) }
}

/// Passes if the chain has no loop, and names only formations and commanders that `side` could have.
pub(in crate::game) fn check_chain(state: &State, side: Side, chain: &[ChainLink]) -> Result<(), ApplyError> {
    let formations: BTreeSet<FormationId> = chain.iter().map(|link| link.formation).collect();
    ensure(formations.len() == chain.len() && chain.len() <= MAX_COMMAND_DEPTH, || {
        "a chain of command cannot be that".into()
    })?;
    for link in chain {
        let id = link.formation;
        let set_out = formations::from_scenario(&state.scenario, id).is_some_and(|formation| formation.side == side);
        ensure(set_out || formations::is_valid_new_id(&state.scenario, side, id), || {
            format!("side {side} has no formation {id}")
        })?;
        if let Some(commander) = link.commander {
            let serves = state.commander(commander).is_some_and(|(_, his_side)| his_side == side);
            ensure(serves, || format!("side {side} has no commander {commander}"))?;
        }
    }
    Ok(())
}

impl State {
    /// Brings a view's copy of the enemy's tree up to date with the chain that a spotted unit shows.
    pub(in crate::game) fn learn_chain(&mut self, unit: &Unit, shown: Option<&[ChainLink]>) {
        if !super::is_on(self) {
            return;
        }
        let chain = shown.map_or_else(|| opening_chain(self, unit), <[ChainLink]>::to_vec);
        for (index, link) in chain.iter().enumerate() {
            // The view has not seen who took over the commander's old post.
            let old_post = link.commander.and_then(|commander| self.post_of(commander)).map(|old| old.id);
            if let Some(old) = old_post.and_then(|id| self.command.formations.get_mut(&id)) {
                old.post = CommandPost::Unknown;
            }
            let formation = self.command.formations.entry(link.formation).or_insert_with(|| Formation {
                id: link.formation,
                name: NEW_FORMATION.into(),
                side: unit.side,
                nation: unit.nation,
                parent: None,
                post: CommandPost::Unknown,
            });
            formation.parent = chain.get(index + 1).map(|above| above.formation);
            formation.post = link.post();
        }
    }
}
