//! Long-range strikes, fought shot by shot, after Simcountry.
//!
//! `targeting` says who may strike what. A strike then has four stages: `inventory` lists who takes part, `rounds`
//! fires every shot, `aftermath` counts the cost, and the one event that comes of it is the `report`. `estimate` runs
//! the same stages on a view. `books` holds each unit's and garrison's `arsenal`, and each nation's `record`.

mod apply;
mod arsenal;
mod casualties;
mod check;
mod damage;
mod estimate;
mod event;
pub mod garrison;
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
pub(crate) use check::{CheckedStrike, check, execute};
pub use damage::{airfield_resupply, burn_percent, is_closed, store_refill_rate};
pub use estimate::StrikeEstimate;
pub use event::StrikesEvent;
pub use order::{StrikeAim, StrikesOrder};
pub use participants::{StrikeParty, StrikeSetup, pledge};
pub use report::{Strike, StrikeEnding, StrikeForce, StrikeRole, StrikeRound};
pub(crate) use spotted_arsenal::{low_rounds_of_unit, uneven_weapons};
pub use state::StrikesState;
pub(crate) use state::UnitSnapshot;
pub use strike::civilian_penalty;
pub use targeting::{StrikeTarget, check_ready, reach, readiness, targets};

use crate::content::schema::System;
use crate::game::{Game, Side, State};

pub fn is_on(state: &State) -> bool {
    state.scenario.has(System::Strikes)
}

/// For the benchmark: judges a strike and fights it through its four stages, without applying it.
pub fn rehearse(game: &mut Game, order: &crate::game::Order) -> Option<Strike> {
    let crate::game::engine::check::CheckedOrder::Strikes(plan) =
        game.view(game.state.active).checked_order(order).ok()?
    else {
        return None;
    };
    let striker = game.state.unit(plan.unit)?;
    Some(StrikeSetup::of(&game.state, (striker, striker.hex()?), &plan.target, &plan.weapons).resolve(&mut game.dice))
}

/// Each side learns the garrisons of the places that it sees.
pub(crate) fn after_order(game: &mut Game) {
    if is_on(&game.state) && !game.state.is_over() {
        garrison::report_seen_garrisons(game);
    }
}

pub(crate) fn end_half_turn(game: &mut Game, side: Side) {
    if is_on(&game.state) {
        damage::repair(game, side);
    }
}
