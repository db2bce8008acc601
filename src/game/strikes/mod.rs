//! Long-range strikes, fought shot by shot, after Simcountry.
//!
//! `targeting` says who may strike what. A strike then has four stages: `inventory` lists who takes part, `rounds`
//! fires every shot, `aftermath` counts the cost, and the one event that comes of it is the `report`. `estimate` runs
//! the same stages on a view. `books` holds each unit's and garrison's `arsenal`, and each nation's `record`.

mod aftermath;
mod apply;
mod arsenal;
mod books;
mod damage;
mod estimate;
mod event;
pub mod garrison;
mod inventory;
mod order;
mod plan;
mod record;
mod report;
mod rounds;
mod spotted_arsenal;
mod targeting;
#[cfg(test)]
pub(super) mod tests;

pub use aftermath::fine;
pub use arsenal::{Arsenal, Counts};
pub use books::Books;
pub(super) use books::Footing;
pub use damage::{blaze, is_closed, refill, service};
pub use estimate::Estimate;
pub use event::StrikesEvent;
pub use inventory::{Inventory, Party, pledge};
pub use order::{Aim, StrikesOrder};
pub use plan::StrikesRefusal;
pub(super) use plan::{StrikesPlan, execute, plan};
pub use record::{Casualties, Record, Tally, Toll};
pub use report::{Ending, Force, Part, Round, Strike};
pub(super) use spotted_arsenal::{low_rounds_of_unit, uneven_weapons};
pub use targeting::{Target, check_ready, reach, readiness, targets};

use super::{Game, Side, State};
use crate::content::schema::System;

pub fn is_on(state: &State) -> bool {
    state.scenario.has(System::Strikes)
}

/// For the benchmark: judges a strike and fights it through its four stages, without applying it.
pub fn rehearse(game: &mut Game, order: &super::Order) -> Option<Strike> {
    let super::plan::Plan::Strikes(plan) = game.view(game.state.active).plan(order).ok()? else { return None };
    let striker = game.state.unit(plan.unit)?;
    Some(Inventory::of(&game.state, (striker, striker.hex()?), &plan.target, &plan.weapons).resolve(&mut game.dice))
}

/// Each side learns the garrisons of the places that it sees.
pub(super) fn after_order(game: &mut Game) {
    if is_on(&game.state) && !game.state.is_over() {
        garrison::observe(game);
    }
}

pub(super) fn end_half_turn(game: &mut Game, side: Side) {
    if is_on(&game.state) {
        damage::mend(game, side);
    }
}
