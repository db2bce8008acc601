//! What a mission is told to do, and how far it has got.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::content::FormationId;
use crate::content::schema::is_default;
use crate::game::rules::logistics::Goods;
use crate::game::{Position, State, Turn, Unit, UnitId};
use crate::grid::Hex;

/// Each side counts its own missions from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MissionId(pub u32);

impl fmt::Display for MissionId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MissionKind {
    Transfer,
    Supply,
}

/// What a fleet does with an enemy warship in sight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ThreatResponse {
    #[default]
    Press,
    Evade,
    Halt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MissionStage {
    Assembling,
    Outbound,
    Returning,
    Completed,
    Cancelled,
}

/// Why a mission made no progress in its last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum MissionDelay {
    #[error("halted, with the enemy in sight")]
    Halted,
    #[error("evading the enemy")]
    Evading,
    #[error("waiting for a transport that cannot keep up")]
    Straggler,
    #[error("waiting for room ashore")]
    NoRoom,
    #[error("waiting for a depot with an open path to the port")]
    NoDepot,
    #[error("waiting for stock to load")]
    NoStock,
}

/// Why a mission makes no more trips.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum CancelReason {
    #[error("by order")]
    Ordered,
    #[error("its port has fallen")]
    PortFell,
    #[error("it has no transport left")]
    NoTransports,
}

/// A mission's orders.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MissionOrders {
    pub purpose: MissionKind,
    /// The troops that have not landed yet, whether they are waiting or aboard.
    #[serde(default, skip_serializing_if = "is_default")]
    pub troops: Vec<UnitId>,
    /// Transports and escorts.
    pub fleet: Vec<UnitId>,
    /// From the assembly point to the destination.
    pub waypoints: Vec<Hex>,
    /// Every hex of the passage, as far as the water off the destination.
    pub lane: Vec<Hex>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub conduct: ThreatResponse,
    /// Landed parts stay formations of their own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub apart: bool,
}

/// Units of one formation that cross on one ship.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShippedGroup {
    #[serde(default, skip_serializing_if = "is_default")]
    pub formation: Option<FormationId>,
    /// Whether the group stands for the formation itself, and is not a temporary group split from it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub own: bool,
    pub units: Vec<UnitId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct NavalMission {
    pub id: MissionId,
    #[serde(flatten)]
    pub sailing: MissionOrders,
    pub stage: MissionStage,
    /// The turn on which this stage began.
    pub since: Turn,
    /// The fleet's position, as an index into the lane.
    pub station: usize,
    /// How many times it has set out.
    pub trips: u32,
    pub delay: Option<MissionDelay>,
    pub called_off: Option<CancelReason>,
    /// Every group that has gone aboard, less the units that have been lost.
    pub parts: Vec<ShippedGroup>,
    pub landed: Vec<UnitId>,
    pub lost: Vec<UnitId>,
    pub delivered: Goods,
}

impl MissionOrders {
    pub fn assembly(&self) -> Hex {
        self.waypoints[0]
    }

    pub fn destination(&self) -> Hex {
        self.waypoints[self.waypoints.len() - 1]
    }

    /// The last index into the lane.
    pub fn end(&self) -> usize {
        self.lane.len() - 1
    }

    /// Its ships that are on the map.
    pub fn ships<'a>(&self, state: &'a State) -> Vec<&'a Unit> {
        self.fleet.iter().filter_map(|&id| state.unit(id)).filter(|ship| ship.hex().is_some()).collect()
    }

    pub fn transports<'a>(&self, state: &'a State) -> Vec<&'a Unit> {
        self.ships(state).into_iter().filter(|ship| super::is_transport(ship)).collect()
    }

    /// Its troops that have yet to go aboard.
    pub fn waiting<'a>(&self, state: &'a State) -> Vec<&'a Unit> {
        self.troops.iter().filter_map(|&id| state.unit(id)).filter(|unit| unit.hex().is_some()).collect()
    }

    /// Its troops at sea, each with its ship.
    pub fn afloat<'a>(&self, state: &'a State) -> Vec<(&'a Unit, UnitId)> {
        let aboard =
            |unit: &'a Unit| if let Position::Aboard(ship) = unit.position { Some((unit, ship)) } else { None };
        self.troops.iter().filter_map(|&id| aboard(state.unit(id)?)).collect()
    }

    /// The stock that its ships carry.
    pub fn freight(&self, state: &State) -> Goods {
        self.fleet.iter().fold(Goods::default(), |sum, &ship| sum.plus(state.ship_condition(ship).freight))
    }
}

impl NavalMission {
    pub fn new(id: MissionId, sailing: MissionOrders, since: Turn) -> Self {
        Self {
            id,
            sailing,
            stage: MissionStage::Assembling,
            since,
            station: 0,
            trips: 0,
            delay: None,
            called_off: None,
            parts: Vec::new(),
            landed: Vec::new(),
            lost: Vec::new(),
            delivered: Goods::default(),
        }
    }

    pub fn is_running(&self) -> bool {
        !matches!(self.stage, MissionStage::Completed | MissionStage::Cancelled)
    }

    /// Whether the mission is running and the unit or ship is assigned to it.
    pub fn holds(&self, unit: UnitId) -> bool {
        self.is_running() && (self.sailing.fleet.contains(&unit) || self.sailing.troops.contains(&unit))
    }
}
