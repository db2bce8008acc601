//! Orders of battle, commanders, and land battles fought by the hour.
//!
//! `tree` and `books` hold what events change. `muster` says who can fight, `chain` what their commanders cost them, and
//! `field` is the one account of an hour, which `conduct` fights for real and `estimate` tries many times over.

mod apply;
mod assault;
mod assault_end;
mod assault_record;
mod chain_of_command;
mod check;
mod column;
mod condition;
mod estimate;
mod event;
mod formations;
mod hour;
mod order;
mod participants;
mod reorganise;
mod spotted_chain;
mod state;
mod sub_combat;
#[cfg(test)]
pub mod tests;

pub(crate) use assault::{ambush, ammo_spent_before_last_turn, draw_target, possible_targets, reveal_engaged_units};
pub use assault_record::{AssaultResult, HexBattle, Hour, Participant, SubCombat};
pub use chain_of_command::{ChainOfCommand, CommandLayer};
pub use check::CommandRefusal;
pub(crate) use check::{CheckedCommandOrder, check, check_not_engaged, execute};
pub use column::MarchColumn;
pub(crate) use column::advance_all as advance;
pub use condition::{ConditionUpdate, Fraction, UnitCondition};
pub use estimate::{AssaultEstimate, AssaultTrials};
pub use event::CommandEvent;
pub use formations::{CommandPost, Formation};
pub use order::{CommandOrder, UnitOrFormation};
pub use participants::{Lineup, check_attacker, check_reserve, is_combatant, is_gun, men, only_by_assault};
pub use reorganise::Reorganisation;
pub use spotted_chain::ChainLink;
pub(crate) use spotted_chain::{changed_chain, check_chain};
pub use state::CommandState;

use crate::content::schema::System;
use crate::game::{Game, Side, State};

pub fn is_on(state: &State) -> bool {
    state.scenario.has(System::Command)
}

/// Whether formations stand many to a hex, and so march and fight as single counters.
pub fn is_strategic(state: &State) -> bool {
    is_on(state) && state.scenario.stacking_limit() > 1
}

/// Before orders: the unengaged recover, changes of organisation take effect, and the engaged are tied down.
pub(crate) fn begin_half_turn(game: &mut Game, side: Side) {
    if is_on(&game.state) {
        assault::update_battles(game);
        condition::rest(game, side);
        reorganise::take_effect(game, side);
        assault::spend_engaged_units(game, side);
        column::halt_near_enemies(game, side);
    }
}

pub(crate) fn after_order(game: &mut Game) {
    if is_on(&game.state) && !game.state.is_over() {
        reorganise::assign_bought_units(game);
        assault::update_battles(game);
    }
}

/// After orders: this side's assaults fight their hours.
pub(crate) fn end_half_turn(game: &mut Game, side: Side) {
    if is_on(&game.state) {
        assault::fight_all(game, side);
    }
}
