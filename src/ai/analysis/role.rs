//! What each kind of unit is used for.

use crate::content::schema::{Class, Trait};
use crate::game::Unit;

/// The greedy player moves its units in the order of these variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TacticalRole {
    Fighter,
    Bomber,
    Warship,
    Fort,
    Bridger,
    Scout,
    Foot,
    Armour,
    Passenger,
    Gun,
    Flak,
    /// Headquarters, stores, carriers and transports, which stay out of the fighting.
    Rear,
}

impl TacticalRole {
    pub fn of(unit: &Unit) -> Self {
        if unit.embarked.is_some() { Self::Passenger } else { Self::ashore(unit) }
    }

    /// The role that the unit has when it is not aboard a ship or an aircraft.
    pub fn ashore(unit: &Unit) -> Self {
        match unit.kind.class {
            Class::Fighter => Self::Fighter,
            Class::TacticalBomber | Class::LevelBomber => Self::Bomber,
            Class::Submarine | Class::Destroyer | Class::CapitalShip => Self::Warship,
            Class::Fortification => Self::Fort,
            Class::Infantry if unit.kind.has(Trait::Bridging) => Self::Bridger,
            Class::Infantry | Class::Cavalry => Self::Foot,
            Class::Recon => Self::Scout,
            Class::Tank | Class::AntiTank => Self::Armour,
            Class::Artillery | Class::Launcher => Self::Gun,
            Class::AntiAircraft | Class::AirDefence => Self::Flak,
            Class::Headquarters
            | Class::Store
            | Class::Carrier
            | Class::RepairShip
            | Class::LandTransport
            | Class::AirTransport
            | Class::SeaTransport => Self::Rear,
        }
    }

    /// Whether units of this role take and hold ground.
    pub fn is_line(self) -> bool {
        matches!(self, Self::Bridger | Self::Scout | Self::Foot | Self::Armour)
    }

    pub fn flies(self) -> bool {
        matches!(self, Self::Fighter | Self::Bomber)
    }
}

/// The unit's movement points, or those of its own transport if that is faster.
pub fn speed(unit: &Unit) -> u8 {
    let own = unit.stats().movement;
    match &unit.transport {
        Some(transport) if unit.embarked.is_none() => own.max(transport.movement),
        _ => own,
    }
}
