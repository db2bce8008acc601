//! Campaigns, after Panzer General: a core army that goes from battle to battle. Also a scenario's scheduled messages.
//!
//! The core takes the field as part of the scenario, so every system sets it out as it would any other units.
//! Between battles the campaign is public; within one, each side knows only what it has seen.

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
pub(crate) use check::{CheckedTransition, check};
pub use core_army::{BattleRecord, CoreFormation, CoreNumber, CoreUnit, UnitResult, Veteran};
pub use event::CampaignEvent;
pub use order::CampaignOrder;
pub use posting::Posting;
pub use state::{CampaignProgress, CampaignStage, CampaignState, VisitedStep};
pub(crate) use transitions::{advance, open};

use crate::game::{Game, Side};

pub(crate) fn begin_half_turn(game: &mut Game, side: Side) {
    messages::send(game, Some(side));
}

pub(crate) fn after_order(game: &mut Game) {
    messages::send(game, None);
    if game.state.resigned.is_none() {
        transitions::debrief(game);
    }
}
