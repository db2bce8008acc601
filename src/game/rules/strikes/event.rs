use serde::{Deserialize, Serialize};

use super::arsenal::Counts;
use super::{Strike, StrikeForce};
use crate::content::schema::is_default;
use crate::game::rules::logistics::Goods;
use crate::game::{Side, State, UnitId};
use crate::grid::Hex;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum StrikesEvent {
    Struck(Box<Strike>),
    /// The unit's target is no longer where it was last seen.
    StrikeWasted {
        unit: UnitId,
        target: UnitId,
        hex: Hex,
    },
    /// A store loses `goods`, and is left with this percent of damage.
    StoreBurnt {
        unit: UnitId,
        damage: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        goods: Goods,
    },
    StoreMended {
        unit: UnitId,
        damage: u8,
    },
    PlaceMended {
        hex: Hex,
        damage: u8,
    },
    /// A place's garrison gains these weapons and rounds.
    Garrisoned {
        hex: Hex,
        #[serde(default, skip_serializing_if = "is_default")]
        weapons: Counts,
        #[serde(default, skip_serializing_if = "is_default")]
        rounds: Counts,
    },
    /// The side sees the weapons that guard an enemy's place, and the magazines that are too low for all to fire.
    GarrisonSighted {
        side: Side,
        hex: Hex,
        weapons: Counts,
        #[serde(default, skip_serializing_if = "is_default")]
        rounds: Counts,
    },
}

impl StrikesEvent {
    /// The unit that it changes, if it concerns just one.
    pub(crate) fn subject(&self) -> Option<UnitId> {
        match *self {
            Self::StrikeWasted { unit, .. } | Self::StoreBurnt { unit, .. } | Self::StoreMended { unit, .. } => {
                Some(unit)
            }
            _ => None,
        }
    }

    /// Whether it tells its side something, and so bars undo. A sighting need not: it follows a look.
    pub(crate) fn teaches(&self) -> bool {
        matches!(self, Self::Struck(_) | Self::StrikeWasted { .. })
    }

    /// The event as `side` sees it, if at all. `state` is the truth just before it.
    pub(crate) fn as_seen_by(&self, side: Side, state: &State) -> Option<Self> {
        let own = |unit: UnitId| state.unit(unit).is_some_and(|unit| unit.side == side);
        let visible = match *self {
            Self::Struck(ref strike) => {
                let known = |unit: &UnitId| own(*unit) || state.intel[side].spotted(*unit).is_some();
                let hide = |force: &StrikeForce| StrikeForce { unit: force.unit.filter(known), ..force.clone() };
                let forces = strike.forces.iter().map(hide).collect();
                let absent = if side == strike.side { Vec::new() } else { strike.absent.clone() };
                return Some(Self::Struck(Box::new(Strike {
                    forces,
                    absent,
                    rounds: strike.rounds.clone(),
                    ..**strike
                })));
            }
            Self::Garrisoned { hex, .. } => state.owner(hex) == Some(side),
            Self::GarrisonSighted { side: whose, .. } => whose == side,
            // A place's damage is as public as its flag.
            _ => self.subject().is_none_or(own),
        };
        visible.then(|| self.clone())
    }
}
