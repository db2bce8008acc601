//! Transfer and supply missions, and the damage and repair of ships.
//!
//! `books` holds what events change. A mission is judged in `plan`, follows a `lane`, gathers in `muster`, is loaded by
//! `stowage` or `freight`, and is run by `voyage`; `timetable` foretells it. `damage` follows from any loss of strength,
//! and `repair` undoes it.

mod apply;
mod books;
mod damage;
mod event;
mod flood_risk;
mod freight;
mod landing;
mod lane;
mod mission;
mod muster;
mod order;
mod plan;
mod repair;
mod stowage;
#[cfg(test)]
pub(super) mod tests;
mod timetable;
mod voyage;
mod wreck;

pub use books::{Books, Condition, Hit};
pub use damage::{damage_effects, flooding, handicap, speed};
pub use event::NavyEvent;
pub use flood_risk::{FloodRisk, chance_of_sinking};
pub use lane::{is_quay, is_water};
pub use mission::{CallOff, Conduct, Delay, Mission, MissionId, Part, Purpose, Sailing, Stage};
pub use muster::stragglers;
pub use order::{Amendment, NavyOrder, Troops};
pub use plan::{NavyRefusal, draft};
pub(super) use plan::{plan, veto};
pub use repair::{Dock, Job, Refit, docks, jobs, refits, schedule};
pub use stowage::{Load, Tonnes, displacement, is_transport, lift, weight};
pub use timetable::{Timetable, date_of};

use super::{Game, Side, State, Unit};
use crate::content::schema::{Domain, System};

pub fn is_on(state: &State) -> bool {
    state.scenario.has(System::Navy)
}

/// Whether it is a ship that this system damages, mends and refills. Troops in landing craft are not.
pub fn is_ship(state: &State, unit: &Unit) -> bool {
    unit.kind.class.domain() == Domain::Sea && is_on(state)
}

/// Works out the consequences of whatever has happened to ships and ports, by any rule.
pub(super) fn reckon(game: &mut Game) {
    if is_on(&game.state) {
        damage::reckon(game);
        wreck::reckon(game);
        voyage::reckon(game);
    }
}

/// After orders: each mission takes its step.
pub(super) fn advance(game: &mut Game, side: Side) {
    reckon(game);
    let missions: Vec<MissionId> = game.state.missions(side).iter().map(|mission| mission.id).collect();
    missions.into_iter().for_each(|mission| voyage::advance(game, side, mission));
}

/// After deliveries: passing damage ends, and idle ships are mended and refilled.
pub(super) fn end_half_turn(game: &mut Game, side: Side) {
    if is_on(&game.state) {
        reckon(game);
        damage::trim(game, side);
        repair::work(game, side);
        freight::refill_idle(game, side);
    }
}
