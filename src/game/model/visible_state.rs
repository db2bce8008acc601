//! What spotting shows of a unit besides its type and strength: everything else that changes a fight with it.
//!
//! Forecasts run on a view, so a rule that reads some state of an enemy unit gives false odds unless that state is
//! here. `interactions::visible_state` fills it in.

use serde::{Deserialize, Serialize};

use crate::content::schema::{DefenceOrder, Id, is_default};
use crate::game::rules::command::{ChainLink, UnitCondition};
use crate::game::rules::strikes::Counts;
use crate::game::{State, Turn, UnitId};

/// The default is an unharmed unit that is still organised as in the scenario.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VisibleState {
    /// Shown only when it could run out in the next attack or assault.
    #[serde(skip_serializing_if = "is_default")]
    pub ammo: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub out_of_fuel: bool,
    /// The turn on which it was cut off.
    #[serde(skip_serializing_if = "is_default")]
    pub isolated: Option<Turn>,
    /// The turn on which it went hungry.
    #[serde(skip_serializing_if = "is_default")]
    pub hungry: Option<Turn>,
    /// The effects of a ship's damage.
    #[serde(skip_serializing_if = "is_default")]
    pub damage: Vec<Id>,
    #[serde(skip_serializing_if = "is_default")]
    pub condition: UnitCondition,
    /// It has been told to stay out of its neighbours' battles.
    #[serde(skip_serializing_if = "is_default")]
    pub stays_out: bool,
    /// Its standing order for defence.
    #[serde(skip_serializing_if = "is_default")]
    pub defence: DefenceOrder,
    /// Its formation and those above it, if they differ from the scenario's.
    #[serde(skip_serializing_if = "is_default")]
    pub chain: Option<Vec<ChainLink>>,
    /// Its weapons, if it has lost more of some kinds than of others.
    #[serde(skip_serializing_if = "is_default")]
    pub weapons: Option<Counts>,
    /// Only the magazines that are too low for every weapon to fire once.
    #[serde(skip_serializing_if = "is_default")]
    pub rounds: Counts,
}

impl State {
    /// In a view, what an enemy unit showed when it was last seen. `None` for one's own units, and in the whole truth.
    pub fn visible_state(&self, unit: UnitId) -> Option<&VisibleState> {
        let sighting = self.intel[self.viewer?].sightings.get(&unit)?;
        Some(&sighting.contact.state)
    }
}
