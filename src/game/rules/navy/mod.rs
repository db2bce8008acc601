//! Transfer and supply missions, and the damage and repair of ships.
//!
//! `books` holds what events change. A mission is judged in `plan`, follows a `lane`, gathers in `muster`, is loaded by
//! `stowage` or `freight`, and is run by `voyage`; `timetable` foretells it. `damage` follows from any loss of strength,
//! and `repair` undoes it.

mod apply;
mod assembly;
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
pub(crate) use check::{check, check_not_forbidden};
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
use crate::game::{Game, Side, State, Unit};

pub fn is_on(state: &State) -> bool {
    state.scenario.has(System::Navy)
}

/// Whether it is a ship that this system damages, mends and refills. Troops in landing craft are not.
pub fn is_ship(state: &State, unit: &Unit) -> bool {
    unit.kind.class.domain() == Domain::Sea && is_on(state)
}

/// Works out the consequences of whatever has happened to ships and ports, by any rule.
pub(crate) fn resolve_consequences(game: &mut Game) {
    if is_on(&game.state) {
        damage::roll_new_damage(game);
        cargo_losses::remove_troops_of_lost_ships(game);
        voyage::cancel_impossible_missions(game);
    }
}

/// After orders: each mission takes its step.
pub(crate) fn advance(game: &mut Game, side: Side) {
    resolve_consequences(game);
    let missions: Vec<MissionId> = game.state.missions(side).iter().map(|mission| mission.id).collect();
    missions.into_iter().for_each(|mission| voyage::advance(game, side, mission));
}

/// After deliveries: passing damage ends, and idle ships are mended and refilled.
pub(crate) fn end_half_turn(game: &mut Game, side: Side) {
    if is_on(&game.state) {
        resolve_consequences(game);
        damage::end_temporary_effects(game, side);
        repair::work(game, side);
        freight::refill_idle(game, side);
    }
}
