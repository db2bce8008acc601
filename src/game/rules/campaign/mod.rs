//! Campaigns, after Panzer General: a core army that goes from battle to battle. A scenario's messages are here too.
//!
//! The core is written into each battle's scenario, so every system sets it up like any other units. Between battles the
//! campaign is public. Within a battle, each side knows only what it has seen.

mod apply;
pub(in crate::game) mod bookkeeping;
mod check;
mod core_army;
mod event;
mod messages;
mod order;
mod posting;
mod service_record;
mod setup;
mod state;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod transitions;

pub use check::{CampaignRefusal, can_join_core, has_core, is_refitting};
pub(in crate::game) use check::{CheckedTransition, check};
pub use core_army::{BattleRecord, CoreFormation, CoreNumber, CoreUnit, UnitResult, Veteran};
pub use event::CampaignEvent;
pub use order::CampaignOrder;
pub use posting::Posting;
pub use state::{CampaignProgress, CampaignStage, CampaignState, VisitedStep};
pub(in crate::game) use transitions::{advance, open};

use crate::game::{Side, Sim};

pub(in crate::game) fn send_opening_messages(sim: &mut Sim, side: Side) {
    messages::send(sim, Some(side));
}

/// After any order: messages that a capture has triggered are sent, and a battle that has ended is recorded.
pub(in crate::game) fn send_messages_and_debrief(sim: &mut Sim) {
    messages::send(sim, None);
    if sim.state.resigned.is_none() {
        transitions::debrief(sim);
    }
}
