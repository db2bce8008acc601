//! Orders of battle, commanders, and land battles that are fought hour by hour.
//!
//! `participants` says who can fight, and `chain_of_command` what their commanders cost them. `hour` simulates one hour
//! of a battle. `assault` runs it with the game's dice, and `estimate` runs it many times with separate dice.

mod apply;
mod arms;
mod assault;
mod assault_end;
mod assault_record;
pub(in crate::game) mod bookkeeping;
mod chain_of_command;
mod check;
mod column;
mod commander_travel;
mod condition;
mod defence_orders;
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

pub(in crate::game) use assault::fight_assaults;
pub(in crate::game) use assault::{
    ambush, ammo_spent_before_last_turn, draw_target, possible_targets, reveal_engaged_units,
};
pub use assault_record::{AssaultResult, HexBattle, Hour, Participant, SubCombat};
pub use chain_of_command::{ChainOfCommand, CommandLayer};
pub use check::CommandRefusal;
pub(in crate::game) use check::{CheckedCommandOrder, check, check_not_engaged, execute};
pub use column::MarchColumn;
pub(in crate::game) use column::advance_columns;
pub use commander_travel::CommanderJourney;
pub use condition::{ConditionUpdate, Fraction, UnitCondition};
pub use estimate::{AssaultEstimate, AssaultTrials};
pub use event::CommandEvent;
pub use formations::{CommandPost, Formation};
pub use order::{CommandOrder, UnitOrFormation};
pub use participants::{Lineup, check_attacker, check_reserve, is_combatant, is_gun, men, only_by_assault};
pub use reorganise::Reorganisation;
pub use spotted_chain::ChainLink;
pub(in crate::game) use spotted_chain::{changed_chain, check_chain};
pub use state::CommandState;

use crate::content::schema::System;
use crate::game::{Side, Sim, State};

pub fn is_on(state: &State) -> bool {
    state.scenario.has(System::Command)
}

/// The load that a commander carries without further penalty, at the scenario's scale.
pub fn capacity(state: &State) -> u32 {
    u32::from(state.rules().command.capacity) * state.scenario.men_scale()
}

/// Whether formations stand many to a hex, and so march and fight as single counters.
pub fn is_strategic(state: &State) -> bool {
    is_on(state) && state.scenario.stacking_limit() > 1
}

/// At the start of a half-turn: units outside battles recover, reorganisations take effect, and units in battles lose
/// their move.
pub(in crate::game) fn rest_and_reorganise(sim: &mut Sim, side: Side) {
    assault::update_battles(sim);
    condition::rest(sim, side);
    commander_travel::take_up_posts(sim, side);
    reorganise::take_effect(sim, side);
    assault::spend_engaged_units(sim, side);
    column::halt_near_enemies(sim, side);
}

/// After any order: a bought unit joins a formation, and each battle gains and loses the units that have come or gone.
pub(in crate::game) fn update_formations_and_battles(sim: &mut Sim) {
    if !sim.state.is_over() {
        reorganise::assign_bought_units(sim);
        assault::update_battles(sim);
    }
}
