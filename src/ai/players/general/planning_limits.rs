//! How much the general takes in at a time. A large army is planned more coarsely, since each of its units has more
//! friends and enemies around it, and the time for an order would otherwise grow with them.

use super::quick_combat::CombatProfile;
use crate::ai::analysis::weights;
use crate::game::View;

#[derive(Clone, Copy)]
pub struct PlanningLimits {
    /// The most surface units whose attacks are planned together.
    pub sector_units: usize,
    /// The most aircraft in a sector, unless there are too few sectors to hold them all.
    pub sector_aircraft: usize,
    /// Whether a sector still takes in the ground around its units that have finished their half-turn.
    pub covers_finished_units: bool,
    /// A headquarters or store is placed for at most this many of the units that it supplies.
    pub supply_clients: usize,
    /// The supply network is traced about this often while each unit of the army gets one order.
    pub supply_traces: u32,
    ships: UnitLimits,
}

/// How much it takes in for one unit's move and attack.
#[derive(Clone, Copy)]
pub struct UnitLimits {
    /// It plans attacks on at most this many enemies, the weakest and nearest first.
    pub targets: usize,
    /// It compares at most this many hexes to attack one target from, the farthest from the target first.
    pub firing_positions: usize,
    /// Whether it compares only the hexes of every other row and column for a move.
    pub samples_hexes: bool,
    /// Only this many enemies on the surface count as threats, the nearest first.
    pub surface_threats: usize,
}

const THOROUGH: UnitLimits =
    UnitLimits { targets: usize::MAX, firing_positions: usize::MAX, samples_hexes: false, surface_threats: 24 };

const USUAL_ARMY: PlanningLimits = PlanningLimits {
    sector_units: 36,
    sector_aircraft: 8,
    covers_finished_units: true,
    supply_clients: weights::MAX_CLIENTS,
    supply_traces: 3,
    ships: THOROUGH,
};

/// In open water most of a fleet is in reach of most of the other. Such limits on land make the general much weaker.
const LARGE_ARMY: PlanningLimits = PlanningLimits {
    sector_units: 14,
    sector_aircraft: 3,
    covers_finished_units: false,
    supply_clients: 6,
    supply_traces: 1,
    ships: UnitLimits { targets: 6, firing_positions: 8, samples_hexes: true, surface_threats: 12 },
};

impl PlanningLimits {
    pub fn of(view: &View) -> Self {
        let is_large = view.turn_start().units.len() >= view.rules().general.plan.large_army.into();
        if is_large { LARGE_ARMY } else { USUAL_ARMY }
    }

    pub fn for_unit(&self, unit: &CombatProfile) -> UnitLimits {
        if unit.kind.class.is_warship() {
            self.ships
        } else {
            // An aircraft can reach too many hexes to compare them all.
            UnitLimits { samples_hexes: unit.flies(), ..THOROUGH }
        }
    }
}
