//! The events of strikes, and who sees them.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use serde::{Deserialize, Serialize};

use super::Strike;
use super::arsenal::Counts;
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
    /// The unit takes these scarce rounds from its side's stock.
    Rearmed {
        unit: UnitId,
        rounds: Counts,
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
    /// The unit that the event changes, if there is exactly one.
    pub(crate) fn subject(&self) -> Option<UnitId> {
        match *self {
            Self::StrikeWasted { unit, .. }
            | Self::StoreBurnt { unit, .. }
            | Self::StoreMended { unit, .. }
            | Self::Rearmed { unit, .. } => Some(unit),
            Self::Struck(_) | Self::PlaceMended { .. } | Self::Garrisoned { .. } | Self::GarrisonSighted { .. } => None,
        }
    }

    /// Whether an order that caused this event may still be undone.
    pub(in crate::game) fn allows_undo(&self) -> bool {
        match self {
            Self::Struck(_) | Self::StrikeWasted { .. } | Self::StoreBurnt { .. } => false,
            // The player's own side only sights a garrison after `Looked`.
            Self::GarrisonSighted { .. } => true,
            Self::Garrisoned { .. } | Self::StoreMended { .. } | Self::PlaceMended { .. } | Self::Rearmed { .. } => {
                true
            }
        }
    }

    /// The event as `side` sees it, if it does. `truth` is the state just before the event.
    pub(in crate::game) fn as_seen_by(&self, side: Side, truth: &State) -> Option<Self> {
        let is_seen = match *self {
            Self::Struck(ref strike) => {
                let mut seen = strike.clone();
                for force in &mut seen.forces {
                    force.unit = force.unit.filter(|&unit| truth.is_known_to(unit, side));
                }
                if side == strike.side {
                    seen.absent.clear();
                }
                return Some(Self::Struck(seen));
            }
            Self::StrikeWasted { unit, .. }
            | Self::StoreBurnt { unit, .. }
            | Self::StoreMended { unit, .. }
            | Self::Rearmed { unit, .. } => truth.belongs_to(unit, side),
            Self::Garrisoned { hex, .. } => truth.owner(hex) == Some(side),
            Self::GarrisonSighted { side: observer, .. } => observer == side,
            // A place's damage is public, like its owner.
            Self::PlaceMended { .. } => true,
        };
        is_seen.then(|| self.clone())
    }
}
