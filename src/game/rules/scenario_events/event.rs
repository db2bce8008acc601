//! What a scenario's events cause, beyond the events of the other rules, and who sees it.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use serde::{Deserialize, Serialize};

use super::ObjectiveStatus;
use crate::content::schema::{Id, OrdersDef, is_default};
use crate::game::rules::classic::Weather;
use crate::game::{Event, Side, State, Turn, UnitId};
use crate::grid::Hex;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum ScenarioEvent {
    /// One of the scenario's events fires. Its results follow.
    EventFired {
        event: Id,
        #[serde(default, skip_serializing_if = "is_default")]
        cause: FiringCause,
    },
    /// The event's test held, and its chance did not come up.
    EventMissed {
        event: Id,
        roll: u8,
    },
    /// The side is told what an event says. For one of the scenario's `messages`, this is also its firing.
    Signalled {
        side: Side,
        message: Id,
    },
    /// A unit that awaited an event is now due on this turn, and on this hex if not on its own.
    Summoned {
        unit: UnitId,
        turn: Turn,
        #[serde(default, skip_serializing_if = "is_default")]
        hex: Option<Hex>,
    },
    Asked {
        side: Side,
        event: Id,
    },
    /// The side takes a choice of the event's question, counted from 1.
    Answered {
        side: Side,
        event: Id,
        choice: u8,
    },
    ObjectiveSet {
        side: Side,
        objective: Id,
        status: ObjectiveStatus,
    },
    /// The computer gets new orders for these units.
    OrdersGiven {
        side: Side,
        units: Vec<UnitId>,
        orders: Box<OrdersDef>,
    },
    /// The unit has now passed this many of the `via` locations in its orders.
    WaypointPassed {
        unit: UnitId,
        passed: u8,
    },
    TerrainChanged {
        terrain: Id,
        hexes: Vec<Hex>,
    },
    /// A bridge falls or is put up by neither side. Each learns of it by looking.
    BridgeSet {
        hex: Hex,
        repairs_needed: u8,
    },
    /// The weather changes now, and its sky stays until the end of this turn.
    WeatherSet {
        weather: Weather,
        until: Turn,
        /// The ground stays as well, and does not follow from the sky.
        #[serde(default, skip_serializing_if = "is_default")]
        fixes_ground: bool,
    },
    LastTurnSet {
        turn: Turn,
    },
}

/// What made an event's test hold, for a replay to show.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FiringCause {
    /// Some of the units that its tests counted.
    #[serde(skip_serializing_if = "is_default")]
    pub units: Vec<UnitId>,
    /// The first of the tests in its `any` that held, counted from 1.
    #[serde(skip_serializing_if = "is_default")]
    pub any: Option<u8>,
    /// The roll for its chance, from 1 to 100.
    #[serde(skip_serializing_if = "is_default")]
    pub roll: Option<u8>,
    /// A script fired it, whatever its test.
    #[serde(skip_serializing_if = "is_default")]
    pub forced: bool,
}

impl ScenarioEvent {
    /// Whether an order may still be undone by a player who saw this event.
    pub(in crate::game) fn allows_undo(&self) -> bool {
        match self {
            // A player is shown neither. The chance would come out the same again.
            Self::WaypointPassed { .. } | Self::EventMissed { .. } => true,
            Self::EventFired { .. }
            | Self::Signalled { .. }
            | Self::Summoned { .. }
            | Self::Asked { .. }
            | Self::Answered { .. }
            | Self::ObjectiveSet { .. }
            | Self::OrdersGiven { .. }
            | Self::TerrainChanged { .. }
            | Self::BridgeSet { .. }
            | Self::WeatherSet { .. }
            | Self::LastTurnSet { .. } => false,
        }
    }

    /// The event as `side` sees it, if it does. `truth` is the state just before the event.
    pub(in crate::game) fn as_seen_by(&self, side: Side, truth: &State) -> Option<Self> {
        let is_told = |event: &Id| truth.scenario.all_events.get(event).is_some_and(|it| it.known_to.contains(&side));
        let is_seen = match *self {
            // The cause may name units that the side has not spotted.
            Self::EventFired { ref event, .. } => {
                return is_told(event)
                    .then(|| Self::EventFired { event: event.clone(), cause: FiringCause::default() });
            }
            // The side's view needs it for the test `missed`. No screen shows it.
            Self::EventMissed { ref event, .. } => is_told(event),
            Self::Signalled { side: owner, .. }
            | Self::Asked { side: owner, .. }
            | Self::Answered { side: owner, .. }
            | Self::ObjectiveSet { side: owner, .. }
            | Self::OrdersGiven { side: owner, .. } => owner == side,
            Self::Summoned { unit, .. } | Self::WaypointPassed { unit, .. } => truth.belongs_to(unit, side),
            Self::BridgeSet { .. } => false,
            Self::WeatherSet { weather, until, fixes_ground } => {
                return Some(Self::WeatherSet { weather: weather.as_known_to_players(), until, fixes_ground });
            }
            Self::TerrainChanged { .. } | Self::LastTurnSet { .. } => true,
        };
        is_seen.then(|| self.clone())
    }
}

impl From<ScenarioEvent> for Event {
    fn from(event: ScenarioEvent) -> Self {
        Self::Scenario(event)
    }
}
