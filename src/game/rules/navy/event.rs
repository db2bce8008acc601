//! The events of the navy, and who sees them.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use serde::{Deserialize, Serialize};

use super::{CancelReason, MissionDelay, MissionId, MissionOrders, MissionStage, ShipDamage, ShippedGroup};
use crate::content::FormationId;
use crate::content::schema::{Id, Priority, is_default};
use crate::game::rules::logistics::Goods;
use crate::game::{Event, Side, State, Strength, UnitId};
use crate::grid::Hex;

/// A side sees only the events of its own ships and missions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum NavyEvent {
    /// A new mission, or new orders for one. With `called_off` they are for its last passage.
    MissionSet {
        side: Side,
        mission: MissionId,
        sailing: Box<MissionOrders>,
        #[serde(default, skip_serializing_if = "is_default")]
        station: usize,
        #[serde(default, skip_serializing_if = "is_default")]
        called_off: Option<CancelReason>,
    },
    MissionStaged {
        side: Side,
        mission: MissionId,
        stage: MissionStage,
    },
    /// The fleet moves to another position in its lane, or is delayed.
    FleetSailed {
        side: Side,
        mission: MissionId,
        station: usize,
        #[serde(default, skip_serializing_if = "is_default")]
        delay: Option<MissionDelay>,
    },
    /// No ship that the mission still has can lift the unit.
    LeftBehind {
        unit: UnitId,
    },
    Boarded {
        ship: UnitId,
        parts: Vec<ShippedGroup>,
    },
    Disembarked {
        unit: UnitId,
        hex: Hex,
    },
    /// Troops share their ship's losses.
    Drowned {
        unit: UnitId,
        toe: Strength,
    },
    /// The group that stood for the formation is lost, and the group that holds `unit` takes its place.
    FormationRallied {
        formation: FormationId,
        unit: UnitId,
    },
    /// The ship takes this much from a store.
    Freighted {
        ship: UnitId,
        store: UnitId,
        goods: Goods,
    },
    /// The ship gives this much to a store.
    Discharged {
        ship: UnitId,
        store: UnitId,
        goods: Goods,
    },
    FreightLost {
        ship: UnitId,
        goods: Goods,
    },

    /// The effects of the strength that the ship has lost, which is now `toe`.
    ShipDamaged {
        ship: UnitId,
        toe: Strength,
        #[serde(default, skip_serializing_if = "is_default")]
        effects: Vec<Id>,
    },
    /// These temporary effects are over.
    ShipTrimmed {
        ship: UnitId,
        effects: Vec<Id>,
    },
    /// The ship's condition after a half-turn of repairs, which finished the jobs in `mended`.
    ShipRepaired {
        ship: UnitId,
        toe: Strength,
        #[serde(default, skip_serializing_if = "is_default")]
        plating: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        hits: Vec<ShipDamage>,
        #[serde(default, skip_serializing_if = "is_default")]
        mended: Vec<Id>,
    },
    ShipPrioritised {
        ship: UnitId,
        priority: Priority,
    },
    /// The ship takes this many rounds from a store.
    ShipRearmed {
        ship: UnitId,
        store: UnitId,
        rounds: u16,
    },
}

impl NavyEvent {
    /// The unit that the event changes, if there is exactly one.
    pub(crate) fn subject(&self) -> Option<UnitId> {
        match *self {
            Self::MissionSet { .. } | Self::MissionStaged { .. } | Self::FleetSailed { .. } => None,
            Self::LeftBehind { unit }
            | Self::Disembarked { unit, .. }
            | Self::Drowned { unit, .. }
            | Self::FormationRallied { unit, .. } => Some(unit),
            Self::Boarded { ship, .. }
            | Self::Freighted { ship, .. }
            | Self::Discharged { ship, .. }
            | Self::FreightLost { ship, .. }
            | Self::ShipDamaged { ship, .. }
            | Self::ShipTrimmed { ship, .. }
            | Self::ShipRepaired { ship, .. }
            | Self::ShipPrioritised { ship, .. }
            | Self::ShipRearmed { ship, .. } => Some(ship),
        }
    }

    /// Whether an order that caused this event may still be undone.
    pub(in crate::game) fn allows_undo(&self) -> bool {
        match self {
            // Orders cause these directly. `ShipRepaired` is a campaign's refit, and `ShipDamaged` a change of strength.
            Self::MissionSet { .. }
            | Self::MissionStaged { .. }
            | Self::FreightLost { .. }
            | Self::ShipPrioritised { .. }
            | Self::ShipRepaired { .. }
            | Self::ShipDamaged { .. } => true,
            // These follow from a loss, whose own event decides.
            Self::Drowned { .. } | Self::FormationRallied { .. } => true,
            // These happen only at the end of a half-turn.
            Self::FleetSailed { .. }
            | Self::LeftBehind { .. }
            | Self::Boarded { .. }
            | Self::Disembarked { .. }
            | Self::Freighted { .. }
            | Self::Discharged { .. }
            | Self::ShipTrimmed { .. }
            | Self::ShipRearmed { .. } => false,
        }
    }

    /// The event as `side` sees it, if it does. `truth` is the state just before the event.
    pub(in crate::game) fn as_seen_by(&self, side: Side, truth: &State) -> Option<Self> {
        let is_seen = match *self {
            Self::MissionSet { side: owner, .. }
            | Self::MissionStaged { side: owner, .. }
            | Self::FleetSailed { side: owner, .. } => owner == side,
            Self::LeftBehind { unit }
            | Self::Disembarked { unit, .. }
            | Self::Drowned { unit, .. }
            | Self::FormationRallied { unit, .. } => truth.belongs_to(unit, side),
            Self::Boarded { ship, .. }
            | Self::Freighted { ship, .. }
            | Self::Discharged { ship, .. }
            | Self::FreightLost { ship, .. }
            | Self::ShipDamaged { ship, .. }
            | Self::ShipTrimmed { ship, .. }
            | Self::ShipRepaired { ship, .. }
            | Self::ShipPrioritised { ship, .. }
            | Self::ShipRearmed { ship, .. } => truth.belongs_to(ship, side),
        };
        is_seen.then(|| self.clone())
    }
}

impl From<NavyEvent> for Event {
    fn from(event: NavyEvent) -> Self {
        Self::Navy(event)
    }
}
