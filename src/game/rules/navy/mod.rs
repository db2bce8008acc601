//! Transfer and supply missions, and the damage and repair of ships.
//!
//! A mission follows a `sea_lane`, gathers as `assembly` says, is loaded by `stowage` or `freight`, and is run by
//! `voyage`. `timetable` predicts when it will arrive. `damage` follows any loss of strength, and `repair` undoes it.

mod apply;
mod assembly;
pub(in crate::game) mod bookkeeping;
mod cargo_losses;
mod check;
mod damage;
mod event;
mod flood_risk;
mod freight;
mod landing;
mod mission;
mod order;
mod repair;
mod sea_lane;
mod state;
mod stowage;
#[cfg(test)]
pub mod tests;
mod timetable;
mod voyage;

pub use assembly::stragglers;
pub use check::{NavyRefusal, draft};
pub(in crate::game) use check::{check, check_not_forbidden};
pub use damage::{damage_effects, flooding, handicap, speed};
pub use event::NavyEvent;
pub use flood_risk::{FloodRisk, chance_of_sinking};
pub use mission::{
    CancelReason, MissionDelay, MissionId, MissionKind, MissionOrders, MissionStage, NavalMission, ShippedGroup,
    ThreatResponse,
};
pub use order::{Amendment, NavyOrder, TroopSelection};
pub use repair::{RepairDock, RepairJob, RepairOption, docks, jobs, repair_options, schedule};
pub use sea_lane::{is_assembly_point, is_water};
pub use state::{NavyState, ShipCondition, ShipDamage};
pub use stowage::{ShipLoad, Tonnes, displacement, is_transport, lift, weight};
pub use timetable::{Timetable, date_of};

use crate::content::schema::{Domain, System};
use crate::game::{Side, Sim, State, Unit};

pub fn is_on(state: &State) -> bool {
    state.scenario.has(System::Navy)
}

/// Whether it is a ship that this system damages, mends and refills. Troops in landing craft are not.
pub fn is_ship(state: &State, unit: &Unit) -> bool {
    unit.kind.class.domain() == Domain::Sea && is_on(state)
}

/// Follows up whatever any rule has done to ships and ports: damage effects, lost cargo and cancelled missions.
pub(in crate::game) fn resolve_consequences(sim: &mut Sim) {
    damage::roll_new_damage(sim);
    cargo_losses::remove_troops_of_lost_ships(sim);
    voyage::cancel_impossible_missions(sim);
}

/// At the end of a half-turn: each of the side's missions takes its next step.
pub(in crate::game) fn advance_missions(sim: &mut Sim, side: Side) {
    resolve_consequences(sim);
    let missions: Vec<MissionId> = sim.state.missions(side).iter().map(|mission| mission.id).collect();
    for mission in missions {
        voyage::advance(sim, side, mission);
    }
}

/// After the deliveries: temporary damage ends, and idle ships are repaired and refilled.
pub(in crate::game) fn repair_and_refill(sim: &mut Sim, side: Side) {
    resolve_consequences(sim);
    damage::end_temporary_effects(sim, side);
    repair::work(sim, side);
    freight::refill_idle(sim, side);
}
