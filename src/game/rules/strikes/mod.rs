//! Long-range strikes, which are fought shot by shot, after Simcountry.
//!
//! `targeting` says who may strike what. `participants` lists who takes part, `rounds` fires every shot, and `strike`
//! works out the losses and emits one event that holds the `report`. `estimate` does the same on a view, with separate
//! dice. Each unit and garrison has an `arsenal`, and each nation a record of its `casualties`.

mod apply;
mod arsenal;
pub(in crate::game) mod bookkeeping;
mod casualties;
mod check;
mod damage;
mod estimate;
mod event;
pub mod garrison;
mod munitions;
mod order;
mod participants;
mod report;
mod rounds;
mod spotted_arsenal;
mod state;
mod strike;
mod targeting;
#[cfg(test)]
pub mod tests;

pub use arsenal::{Arsenal, Counts};
pub use casualties::{Casualties, DeadAndWounded, EquipmentTally, NationRecord};
pub use check::StrikesRefusal;
pub(in crate::game) use check::{CheckedStrike, check, execute};
pub(in crate::game) use damage::repair_places_and_stores;
pub use damage::{airfield_resupply, burn_percent, is_closed, store_refill_rate};
pub use estimate::StrikeEstimate;
pub use event::StrikesEvent;
pub(in crate::game) use munitions::rearm_from_stock;
pub use order::{StrikeAim, StrikesOrder};
pub use participants::{StrikeParty, StrikeSetup, pledge};
pub use report::{Strike, StrikeEnding, StrikeForce, StrikeRole, StrikeRound};
pub(in crate::game) use spotted_arsenal::{low_rounds_of_unit, uneven_weapons};
pub use state::StrikesState;
pub use strike::civilian_penalty;
pub use targeting::{StrikeTarget, check_ready, reach, readiness, targets};

use crate::content::schema::System;
use crate::game::{Sim, State};

pub fn is_on(state: &State) -> bool {
    state.scenario.has(System::Strikes)
}

/// After any order: each side learns the garrisons of the places that it sees.
pub(in crate::game) fn update_seen_garrisons(sim: &mut Sim) {
    if !sim.state.is_over() {
        garrison::report_seen_garrisons(sim);
    }
}
