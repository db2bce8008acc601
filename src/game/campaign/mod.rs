//! Campaigns, after Panzer General: a core army that goes from battle to battle. Also a scenario's scheduled messages.
//!
//! The core takes the field as part of the scenario, so every system sets it out as it would any other units.
//! Between battles the campaign is public; within one, each side knows only what it has seen.

mod army;
mod books;
mod deeds;
mod event;
mod field;
mod messages;
mod order;
mod passage;
mod plan;
mod posting;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

pub use army::{CoreFormation, Deeds, Member, Number, Return, Veteran};
pub use books::{Books, Passage, Progress, Stage};
pub use event::CampaignEvent;
pub use order::CampaignOrder;
pub(super) use passage::{advance, open};
pub(super) use plan::{CampaignPlan, plan};
pub use plan::{CampaignRefusal, admits, is_refitting, refits};
pub use posting::Posting;

use super::{Game, Side};

pub(super) fn begin_half_turn(game: &mut Game, side: Side) {
    messages::send(game, Some(side));
}

pub(super) fn after_order(game: &mut Game) {
    messages::send(game, None);
    if game.state.resigned.is_none() {
        passage::debrief(game);
    }
}
