//! The events of logistics, and who sees them.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use serde::{Deserialize, Serialize};

use super::{
    AirliftProblem, AirliftResult, Allotment, BreakCause, DeliveryProblem, Goods, LineBreak, Obstacle, PendingLoad,
    RationIssue, RationUpdate, ReplacementRequest,
};
use crate::content::schema::{Carrier, Id, Priority, is_default};
use crate::game::{Event, Side, State, Strength, UnitId};
use crate::grid::Hex;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum LogisticsEvent {
    /// The side takes `hexes`. It also takes those in `unawares` without knowing it, and wrongly believes that it takes
    /// those in `supposed`.
    Occupied {
        side: Side,
        #[serde(default, skip_serializing_if = "is_default")]
        hexes: Vec<Hex>,
        #[serde(default, skip_serializing_if = "is_default")]
        unawares: Vec<Hex>,
        #[serde(default, skip_serializing_if = "is_default")]
        supposed: Vec<Hex>,
    },
    /// The side learns who holds these hexes.
    Surveyed {
        side: Side,
        #[serde(default, skip_serializing_if = "is_default")]
        ours: Vec<Hex>,
        #[serde(default, skip_serializing_if = "is_default")]
        theirs: Vec<Hex>,
        #[serde(default, skip_serializing_if = "is_default")]
        open: Vec<Hex>,
    },
    /// Supplies on their way to the unit meet an enemy that the side did not know of.
    Stopped {
        unit: UnitId,
        hex: Hex,
        obstacle: Obstacle,
    },
    /// A store gains this much.
    Restocked {
        unit: UnitId,
        gain: Goods,
    },
    /// At the start of its half-turn, a store has lost its strategic link, or another unit has lost all its supply.
    Cut {
        unit: UnitId,
        at: LineBreak,
    },
    /// The link or the supply that `Cut` reported is back.
    Restored {
        unit: UnitId,
    },
    /// These are all the side's places that have no supply line at the start of its half-turn.
    PlacesCut {
        side: Side,
        #[serde(default, skip_serializing_if = "is_default")]
        hexes: Vec<Hex>,
    },
    /// The unit's convoy takes this path. `cut` is what closed its last one.
    Dispatched {
        unit: UnitId,
        headquarters: UnitId,
        carrier: Carrier,
        path: Vec<Hex>,
        #[serde(default, skip_serializing_if = "is_default")]
        cut: Option<BreakCause>,
    },
    /// These units' convoys go back to their pools.
    Recalled {
        side: Side,
        units: Vec<UnitId>,
    },
    /// Stores reserve what each unit is due in this half-turn.
    Allotted {
        side: Side,
        allotments: Vec<Allotment>,
    },
    /// The unit gets `goods` out of its allotment. A `Reinforced` event follows if that includes replacements.
    Delivered {
        unit: UnitId,
        goods: Goods,
        ammo: u16,
        fuel: u16,
        #[serde(default, skip_serializing_if = "is_default")]
        carried: Goods,
    },
    /// The unit does not get some or all of its allotment.
    Withheld {
        unit: UnitId,
        reason: DeliveryProblem,
    },
    /// The side's deliveries are over, and what is still reserved goes back into stock.
    Returned {
        side: Side,
        #[serde(default, skip_serializing_if = "is_default")]
        goods: Goods,
    },
    Isolated {
        unit: UnitId,
    },
    Relieved {
        unit: UnitId,
    },
    /// An isolated unit suffers attrition.
    Withered {
        unit: UnitId,
        toe: Strength,
    },
    /// The side's units eat, and its stores give them rations. Units whose packs are as full as before are left out.
    Fed {
        side: Side,
        #[serde(default, skip_serializing_if = "is_default")]
        stores: Vec<RationIssue>,
        #[serde(default, skip_serializing_if = "is_default")]
        units: Vec<RationUpdate>,
    },
    WentHungry {
        unit: UnitId,
    },
    /// A hungry unit has had enough to eat.
    AteAgain {
        unit: UnitId,
    },
    /// A hungry unit wastes away.
    Starved {
        unit: UnitId,
        toe: Strength,
    },
    /// This many aircraft of the side's pool fly supply to the hex from now on. With none, the airlift ends.
    AirliftOrdered {
        side: Side,
        hex: Hex,
        aircraft: u16,
    },
    /// An airlift takes supply from a store. `Fed` and `Resupplied` events follow for the units that get it.
    Airlifted {
        side: Side,
        hex: Hex,
        result: AirliftResult,
    },
    AirliftGrounded {
        side: Side,
        hex: Hex,
        problem: AirliftProblem,
    },
    /// The side sees the enemy's transports fly to the hex.
    AirliftSeen {
        side: Side,
        hex: Hex,
        #[serde(default, skip_serializing_if = "is_default")]
        shot_down: bool,
    },
    /// The unit is given a headquarters, or left to the nearest.
    Attached {
        unit: UnitId,
        #[serde(default, skip_serializing_if = "is_default")]
        headquarters: Option<UnitId>,
    },
    Prioritised {
        unit: UnitId,
        priority: Priority,
    },
    /// The unit's standing request for replacements.
    Requested {
        unit: UnitId,
        #[serde(default, skip_serializing_if = "is_default")]
        request: Option<ReplacementRequest>,
    },
    /// The waypoints of the unit's convoy.
    Routed {
        unit: UnitId,
        #[serde(default, skip_serializing_if = "is_default")]
        waypoints: Vec<Hex>,
    },
    /// The unit waits to load or unload, or no longer does.
    Waited {
        unit: UnitId,
        #[serde(default, skip_serializing_if = "is_default")]
        order: Option<PendingLoad>,
    },
    /// The unit boards trucks or a train of the pool.
    Loaded {
        unit: UnitId,
        carrier: Carrier,
        transport: Id,
    },
    Unloaded {
        unit: UnitId,
    },
}

impl LogisticsEvent {
    /// The unit that the event changes, if there is exactly one.
    pub(crate) fn subject(&self) -> Option<UnitId> {
        match *self {
            Self::Stopped { unit, .. }
            | Self::Restocked { unit, .. }
            | Self::Cut { unit, .. }
            | Self::Restored { unit }
            | Self::Dispatched { unit, .. }
            | Self::Delivered { unit, .. }
            | Self::Withheld { unit, .. }
            | Self::Isolated { unit }
            | Self::Relieved { unit }
            | Self::Withered { unit, .. }
            | Self::WentHungry { unit }
            | Self::AteAgain { unit }
            | Self::Starved { unit, .. }
            | Self::Attached { unit, .. }
            | Self::Prioritised { unit, .. }
            | Self::Requested { unit, .. }
            | Self::Routed { unit, .. }
            | Self::Waited { unit, .. }
            | Self::Loaded { unit, .. }
            | Self::Unloaded { unit } => Some(unit),
            Self::Occupied { .. }
            | Self::Surveyed { .. }
            | Self::PlacesCut { .. }
            | Self::Recalled { .. }
            | Self::Allotted { .. }
            | Self::Returned { .. }
            | Self::Fed { .. }
            | Self::AirliftOrdered { .. }
            | Self::Airlifted { .. }
            | Self::AirliftGrounded { .. }
            | Self::AirliftSeen { .. } => None,
        }
    }

    /// Whether an order that caused this event may still be undone.
    pub(in crate::game) fn allows_undo(&self) -> bool {
        match self {
            // The player sees only the hexes that the view already predicts.
            Self::Occupied { .. } => true,
            Self::Recalled { .. }
            | Self::Attached { .. }
            | Self::Prioritised { .. }
            | Self::Requested { .. }
            | Self::Routed { .. }
            | Self::Waited { .. }
            | Self::Loaded { .. }
            | Self::AirliftOrdered { .. }
            | Self::Unloaded { .. } => true,
            // These happen only between half-turns, and many of them depend on hidden enemies.
            Self::Surveyed { .. }
            | Self::Stopped { .. }
            | Self::Restocked { .. }
            | Self::Cut { .. }
            | Self::Restored { .. }
            | Self::PlacesCut { .. }
            | Self::Dispatched { .. }
            | Self::Allotted { .. }
            | Self::Delivered { .. }
            | Self::Withheld { .. }
            | Self::Returned { .. }
            | Self::Isolated { .. }
            | Self::Relieved { .. }
            | Self::Withered { .. }
            | Self::Fed { .. }
            | Self::WentHungry { .. }
            | Self::AteAgain { .. }
            | Self::Starved { .. }
            | Self::Airlifted { .. }
            | Self::AirliftGrounded { .. }
            | Self::AirliftSeen { .. } => false,
        }
    }

    /// The event as `side` sees it, if it does. `truth` is the state just before the event.
    pub(in crate::game) fn as_seen_by(&self, side: Side, truth: &State) -> Option<Self> {
        let is_seen = match *self {
            // A side cannot tell the hexes that it has taken from those that it only believes it has.
            Self::Occupied { side: owner, ref hexes, ref supposed, .. } => {
                if owner != side || (hexes.is_empty() && supposed.is_empty()) {
                    return None;
                }
                let mut hexes = [&hexes[..], supposed].concat();
                hexes.sort_unstable();
                return Some(Self::Occupied { side, hexes, unawares: Vec::new(), supposed: Vec::new() });
            }
            Self::Surveyed { side: owner, .. }
            | Self::PlacesCut { side: owner, .. }
            | Self::Recalled { side: owner, .. }
            | Self::Allotted { side: owner, .. }
            | Self::Returned { side: owner, .. }
            | Self::Fed { side: owner, .. }
            | Self::AirliftOrdered { side: owner, .. }
            | Self::Airlifted { side: owner, .. }
            | Self::AirliftGrounded { side: owner, .. }
            | Self::AirliftSeen { side: owner, .. } => owner == side,
            Self::Stopped { unit, .. }
            | Self::Restocked { unit, .. }
            | Self::Cut { unit, .. }
            | Self::Restored { unit }
            | Self::Dispatched { unit, .. }
            | Self::Delivered { unit, .. }
            | Self::Withheld { unit, .. }
            | Self::Isolated { unit }
            | Self::Relieved { unit }
            | Self::Withered { unit, .. }
            | Self::WentHungry { unit }
            | Self::AteAgain { unit }
            | Self::Starved { unit, .. }
            | Self::Attached { unit, .. }
            | Self::Prioritised { unit, .. }
            | Self::Requested { unit, .. }
            | Self::Routed { unit, .. }
            | Self::Waited { unit, .. }
            | Self::Loaded { unit, .. }
            | Self::Unloaded { unit } => truth.belongs_to(unit, side),
        };
        is_seen.then(|| self.clone())
    }
}

impl From<LogisticsEvent> for Event {
    fn from(event: LogisticsEvent) -> Self {
        Self::Logistics(event)
    }
}
