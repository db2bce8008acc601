//! What a unit is for.

use crate::content::schema::{Class, Trait};
use crate::game::Unit;

/// In the order in which they act. Guns fire before all of these, and move behind the line.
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
    /// Headquarters, stores, carriers and the like, which keep out of the way.
    Rear,
}

impl TacticalRole {
    pub fn of(unit: &Unit) -> Self {
        if unit.embarked.is_some() { Self::Passenger } else { Self::ashore(unit) }
    }

    /// Its role once it is out of any ship or aircraft.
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

    /// Whether it takes and holds ground.
    pub fn is_line(self) -> bool {
        matches!(self, Self::Bridger | Self::Scout | Self::Foot | Self::Armour)
    }

    pub fn flies(self) -> bool {
        matches!(self, Self::Fighter | Self::Bomber)
    }
}

/// Its movement points, with its own transport if that is faster.
pub fn speed(unit: &Unit) -> u8 {
    let transport = unit.transport.as_ref().filter(|_| unit.embarked.is_none());
    unit.stats().movement.max(transport.map_or(0, |transport| transport.movement))
}
