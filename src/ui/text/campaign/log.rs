//! What the log says of campaigns .

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::title_of;
use crate::game::View;
use crate::game::rules::campaign::CampaignEvent;
use crate::ui::kit::theme;
use crate::ui::text::log::{LogKind, LogMessage, news};

/// The line for an event, given the view before it.
pub fn describe(view: &View, event: &CampaignEvent) -> Option<LogMessage> {
    let name = |unit| view.unit(unit).map(|unit| unit.title());
    let accented = |text| (LogKind::Detail, theme::ACCENT, text);
    Some(match *event {
        CampaignEvent::JoinedReserve { unit } => news(format!("{} joins the reserve, ready to deploy.", name(unit)?)),
        CampaignEvent::Named { unit, name: ref new } => news(format!("{} is now {new}.", name(unit)?)),
        CampaignEvent::Reached { ref step } => accented(format!("Campaign: {}.", title_of(view.campaign()?, step))),
        CampaignEvent::Chose { choice, .. } => {
            let chosen = view.campaign()?.step()?.choices.get(usize::from(choice).wrapping_sub(1))?;
            accented(format!("Chosen: {}", chosen.text))
        }
        // These have no line.
        CampaignEvent::Enlisted { .. }
        | CampaignEvent::CoreDisbanded {}
        | CampaignEvent::Mustered { .. }
        | CampaignEvent::Debriefed { .. }
        | CampaignEvent::CampaignEnded { .. } => return None,
    })
}
