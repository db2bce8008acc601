//! Checks on what an event names. An event may come from an edited save, so nothing in it can be trusted.

use std::sync::Arc;

use crate::content::schema::Id;
use crate::content::{NationId, Scenario, UnitType};
use crate::game::{Side, State, Strength, Unit, UnitId};
use crate::grid::Hex;

/// Why an event cannot be applied to a state.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ApplyError {
    #[error("there is no unit {0}")]
    NoSuchUnit(UnitId),
    #[error("there already is a unit {0}")]
    DuplicateUnit(UnitId),
    #[error("{0} is off the map")]
    NoSuchHex(Hex),
    #[error("there is no place on {0}")]
    NoSuchPlace(Hex),
    #[error("there is no {0} `{1}`")]
    UnknownId(&'static str, Id),
    #[error("{0} is not a possible {1}")]
    BadValue(u32, &'static str),
    #[error("{0}")]
    Impossible(String),
    #[error("this battle is played without logistics")]
    NoLogistics,
    #[error("unit {0} cannot {1}")]
    Logistics(UnitId, &'static str),
}

/// Fails with `message` unless `condition` holds.
pub(in crate::game) fn ensure(condition: bool, message: impl FnOnce() -> String) -> Result<(), ApplyError> {
    if condition { Ok(()) } else { Err(ApplyError::Impossible(message())) }
}

pub(in crate::game) fn checked_hex(scenario: &Scenario, hex: Hex) -> Result<Hex, ApplyError> {
    if scenario.map.size().contains(hex) { Ok(hex) } else { Err(ApplyError::NoSuchHex(hex)) }
}

pub(in crate::game) fn checked_unit_type(scenario: &Scenario, id: &Id) -> Result<Arc<UnitType>, ApplyError> {
    let kind = scenario.catalog.unit_type(id.as_str());
    kind.cloned().ok_or_else(|| ApplyError::UnknownId("unit type", id.clone()))
}

pub(in crate::game) fn checked_transport(
    scenario: &Scenario,
    id: Option<&Id>,
) -> Result<Option<Arc<UnitType>>, ApplyError> {
    id.map(|id| checked_unit_type(scenario, id)).transpose()
}

/// The nation with this id and its side, if it takes part in the battle.
pub(in crate::game) fn checked_nation(scenario: &Scenario, id: &Id) -> Result<(Side, NationId), ApplyError> {
    if let Some(nation) = scenario.catalog.nation_named(id.as_str())
        && let Some(side) = scenario.side_of(nation)
    {
        return Ok((side, nation));
    }
    Err(ApplyError::UnknownId("nation at war", id.clone()))
}

pub(in crate::game) fn checked_strength(strength: Strength) -> Result<Strength, ApplyError> {
    if strength <= Strength::LIMIT { Ok(strength) } else { Err(ApplyError::BadValue(strength.0.into(), "strength")) }
}

impl State {
    pub(in crate::game) fn existing_unit(&self, id: UnitId) -> Result<&Unit, ApplyError> {
        self.unit(id).ok_or(ApplyError::NoSuchUnit(id))
    }

    pub(in crate::game) fn check_hexes<'a>(&self, hexes: impl IntoIterator<Item = &'a Hex>) -> Result<(), ApplyError> {
        for &hex in hexes {
            checked_hex(&self.scenario, hex)?;
        }
        Ok(())
    }
}
