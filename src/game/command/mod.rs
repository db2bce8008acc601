//! Orders of battle, commanders, and land battles fought by the hour.
//!
//! `tree` and `books` hold what events change. `muster` says who can fight, `chain` what their commanders cost them, and
//! `field` is the one account of an hour, which `conduct` fights for real and `estimate` tries many times over.

mod apply;
mod battle;
mod books;
mod chain;
mod column;
mod condition;
mod conduct;
mod estimate;
mod event;
mod field;
mod fire;
mod muster;
mod order;
mod outcome;
mod plan;
mod reform;
mod spotted_chain;
#[cfg(test)]
pub(super) mod tests;
mod tree;

pub use battle::{Battle, Hour, Participant, SubCombat, Verdict};
pub use books::Books;
pub use chain::{Hierarchy, Layer};
pub use column::Column;
pub(super) use column::advance_all as advance;
pub use condition::{Condition, Reading, Share};
pub(super) use conduct::{ambush, ammo_spent_before_last_turn, draw_target, keep_contact, possible_targets};
pub use estimate::{Estimate, Trials};
pub use event::CommandEvent;
pub use muster::{Lineup, check_assailant, check_reserve, is_combatant, is_gun, men, only_by_assault};
pub use order::{CommandOrder, Member};
pub use plan::CommandRefusal;
pub(super) use plan::{CommandPlan, execute, plan, veto};
pub use reform::Reform;
pub use spotted_chain::ChainLink;
pub(super) use spotted_chain::{changed_chain, check_chain};
pub use tree::{Formation, Post};

use super::{Game, Side, State};
use crate::content::schema::System;

pub fn is_on(state: &State) -> bool {
    state.scenario.has(System::Command)
}

/// Whether formations stand many to a hex, and so march and fight as single counters.
pub fn is_strategic(state: &State) -> bool {
    is_on(state) && state.scenario.stacking_limit() > 1
}

/// Before orders: the unengaged recover, changes of organisation take effect, and the engaged are tied down.
pub(super) fn begin_half_turn(game: &mut Game, side: Side) {
    if is_on(&game.state) {
        conduct::tidy(game);
        condition::rest(game, side);
        reform::take_effect(game, side);
        conduct::tie_down(game, side);
        column::rouse(game, side);
    }
}

pub(super) fn after_order(game: &mut Game) {
    if is_on(&game.state) && !game.state.is_over() {
        reform::post_recruits(game);
        conduct::tidy(game);
    }
}

/// After orders: this side's assaults fight their hours.
pub(super) fn end_half_turn(game: &mut Game, side: Side) {
    if is_on(&game.state) {
        conduct::fight_all(game, side);
    }
}
