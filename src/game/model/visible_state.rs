//! What a spotted unit shows besides its type and strength: everything else that changes a fight with it.
//!
//! Forecasts run on a view, so a rule that reads some state of the enemy gives false odds unless that state is here.

use serde::{Deserialize, Serialize};

use crate::content::schema::{Id, is_default};
use crate::game::engine::apply::ensure;
use crate::game::rules::command::{self, ChainLink, UnitCondition};
use crate::game::rules::strikes::{self, Counts};
use crate::game::rules::{logistics, navy};
use crate::game::{ApplyError, Side, State, Turn, Unit, UnitId};

/// The default is a unit in good order, organised as the scenario set it out.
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
    /// The effects of a ship's damage.
    #[serde(skip_serializing_if = "is_default")]
    pub damage: Vec<Id>,
    #[serde(skip_serializing_if = "is_default")]
    pub condition: UnitCondition,
    /// It has been told to stay out of its neighbours' battles.
    #[serde(skip_serializing_if = "is_default")]
    pub stays_out: bool,
    /// Its formation and those above it, if they are no longer as the scenario set them out.
    #[serde(skip_serializing_if = "is_default")]
    pub chain: Option<Vec<ChainLink>>,
    /// Its weapons, if it has lost more of some kinds than of others.
    #[serde(skip_serializing_if = "is_default")]
    pub weapons: Option<Counts>,
    /// Only the magazines that are too low for every weapon to fire once.
    #[serde(skip_serializing_if = "is_default")]
    pub rounds: Counts,
}

impl VisibleState {
    pub(super) fn of(state: &State, unit: &Unit) -> Self {
        let ammo = unit.stocks.ammo;
        let ammo_is_low = ammo < unit.capacity().ammo && ammo <= command::ammo_spent_before_last_turn(state, unit);
        Self {
            ammo: ammo_is_low.then_some(ammo),
            out_of_fuel: unit.burns_fuel() && unit.stocks.fuel == 0,
            isolated: logistics::isolated_since(state, unit),
            damage: navy::damage_effects(state, unit).cloned().collect(),
            condition: state.unit_condition(unit.id),
            stays_out: !state.gives_aid(unit.id),
            chain: command::changed_chain(state, unit),
            weapons: strikes::uneven_weapons(state, unit),
            rounds: strikes::low_rounds_of_unit(state, unit),
        }
    }

    /// Refuses what no unit of `side` could show, since it may come from an edited save.
    pub(crate) fn check(&self, state: &State, side: Side) -> Result<(), ApplyError> {
        ensure(self.condition.is_possible(), || "a unit cannot be seen in that condition".into())?;
        if let Some(chain) = &self.chain {
            command::check_chain(state, side, chain)?;
        }
        let weapons = self.weapons.clone().unwrap_or_default();
        state.check_arsenal(&strikes::Arsenal { weapons, rounds: self.rounds.clone() })
    }
}

impl State {
    /// In a view, what an enemy unit showed when it was last seen. `None` for one's own units, and in the whole truth.
    pub fn visible_state(&self, unit: UnitId) -> Option<&VisibleState> {
        let sighting = self.intel[self.viewer?].sightings.get(&unit)?;
        Some(&sighting.contact.state)
    }
}
