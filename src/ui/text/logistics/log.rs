//! What the log says of logistics.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::explain;
use crate::game::rules::logistics::{AirliftResult, Goods};
use crate::game::rules::logistics::{LogisticsEvent, Obstacle, PendingLoad};
use crate::game::{Side, View};
use crate::grid::Hex;
use crate::ui::kit::theme;
use crate::ui::text::log::{LogKind, LogMessage, detail, news};
use crate::ui::text::words;

fn describe_cut_places(view: &View, side: Side, hexes: &[Hex]) -> Option<LogMessage> {
    let newly_cut = hexes.iter().filter(|hex| !view.cut_places(side).contains(hex));
    let names: Vec<String> = newly_cut.map(|&hex| words::place(view, hex)).collect();
    if names.is_empty() {
        return None;
    }
    Some(detail(format!("No supply line reaches {}: nothing can be bought there.", words::list(names))))
}

fn describe_airlift(view: &View, hex: Hex, result: AirliftResult) -> LogMessage {
    let delivered = Goods::points(result.rations.saturating_add(result.ammo));
    let text = format!("The airlift brings {delivered} supply to {}.", words::place(view, hex));
    if result.shot_down {
        return (LogKind::Supply, theme::BAD, format!("{text} Fighters shoot down one aircraft."));
    }
    (LogKind::Supply, theme::GOOD, text)
}

/// The enemy's airlift is news when it begins, and when it loses an aircraft.
fn describe_enemy_airlift(view: &View, side: Side, hex: Hex, shot_down: bool) -> Option<LogMessage> {
    let place = words::place(view, hex);
    if shot_down {
        return Some((LogKind::News, theme::GOOD, format!("Your fighters shoot down a transport over {place}.")));
    }
    if view.enemy_airlifts(side).any(|known| known == hex) {
        return None;
    }
    let reach = view.rules().airlift.fighter_reach;
    let text = format!("The enemy flies supply to {place}. Fighters within {reach} hexes of it would cut that.");
    Some((LogKind::Supply, theme::ACCENT, text))
}

/// The line for an event, given the view before it.
pub fn describe(view: &View, event: &LogisticsEvent) -> Option<LogMessage> {
    let unit = event.subject().map_or("", |id| words::unit(view, id));
    let bad = |text| (LogKind::Supply, theme::BAD, text);
    let good = |text| (LogKind::Supply, theme::GOOD, text);
    Some(match event {
        LogisticsEvent::Cut { unit: id, at } if at.to == *id => bad(explain(view, *at)),
        LogisticsEvent::Cut { at, .. } => bad(format!("{unit} has lost its supply. {}", explain(view, *at))),
        LogisticsEvent::Restored { .. } => good(format!("The line to {unit} is open again.")),
        LogisticsEvent::Stopped { hex, obstacle, .. } => {
            let cause = if *obstacle == Obstacle::Zone { "is under the enemy's guns" } else { "is in enemy hands" };
            bad(format!("Supplies for {unit} are stopped: {hex} {cause}."))
        }
        LogisticsEvent::Isolated { .. } => bad(format!("{unit} is isolated.")),
        LogisticsEvent::Relieved { .. } => good(format!("{unit} is relieved.")),
        LogisticsEvent::Withered { toe, .. } => bad(format!("{unit} wastes away to {}% strength.", toe.0 / 100)),
        LogisticsEvent::AirliftOrdered { hex, aircraft: 0, .. } => {
            news(format!("The airlift to {} ends.", words::place(view, *hex)))
        }
        LogisticsEvent::AirliftOrdered { hex, aircraft, .. } => {
            news(format!("{aircraft} aircraft will fly supply to {} each turn.", words::place(view, *hex)))
        }
        LogisticsEvent::Airlifted { hex, result, .. } => describe_airlift(view, *hex, *result),
        LogisticsEvent::AirliftGrounded { hex, problem, .. } => {
            bad(format!("The airlift to {} cannot fly: {problem}.", words::place(view, *hex)))
        }
        LogisticsEvent::AirliftSeen { side, hex, shot_down } => describe_enemy_airlift(view, *side, *hex, *shot_down)?,
        // The supply report sums hunger up, since it comes to many units at once.
        LogisticsEvent::WentHungry { .. } => detail(format!("{unit} goes hungry.")),
        LogisticsEvent::AteAgain { .. } => detail(format!("{unit} is fed again.")),
        LogisticsEvent::Starved { toe, .. } => detail(format!("{unit} starves to {}% strength.", toe.0 / 100)),
        LogisticsEvent::Dispatched { cut: Some(cause), .. } => {
            detail(format!("The convoy for {unit} goes round {}.", cause.hex()?))
        }
        LogisticsEvent::Delivered { goods, .. } => detail(format!("{unit} receives {goods}.")),
        LogisticsEvent::Withheld { reason, .. } => detail(format!("{unit} goes short: {reason}.")),
        LogisticsEvent::Attached { headquarters, .. } => news(format!(
            "{unit} draws on {} from next turn.",
            headquarters.map_or("the nearest headquarters", |id| words::unit(view, id))
        )),
        LogisticsEvent::Prioritised { priority, .. } => news(format!("{unit}: supply priority {priority}.")),
        LogisticsEvent::Requested { request: Some(request), .. } => {
            news(format!("{unit} asks for {request} replacements each turn that it rests."))
        }
        LogisticsEvent::Requested { .. } => news(format!("{unit} no longer asks for replacements.")),
        LogisticsEvent::Routed { waypoints, .. } => match waypoints.last() {
            Some(hex) => news(format!("The convoy for {unit} goes by {hex}.")),
            None => news(format!("The convoy for {unit} finds its own way.")),
        },
        LogisticsEvent::Waited { order: Some(PendingLoad::Load(carrier)), .. } => {
            news(format!("{unit} waits for {carrier} to come free."))
        }
        LogisticsEvent::Waited { order: Some(PendingLoad::Unload), .. } => {
            news(format!("{unit} will unload next turn."))
        }
        LogisticsEvent::Waited { .. } => detail(format!("{unit} is no longer waiting.")),
        LogisticsEvent::Loaded { carrier, .. } => news(format!("{unit} loads on to {carrier}.")),
        LogisticsEvent::Unloaded { .. } => news(format!("{unit} unloads.")),
        LogisticsEvent::PlacesCut { side, hexes } => describe_cut_places(view, *side, hexes)?,
        // These have no line.
        LogisticsEvent::Occupied { .. }
        | LogisticsEvent::Surveyed { .. }
        | LogisticsEvent::Restocked { .. }
        | LogisticsEvent::Dispatched { cut: None, .. }
        | LogisticsEvent::Recalled { .. }
        | LogisticsEvent::Allotted { .. }
        | LogisticsEvent::Fed { .. }
        | LogisticsEvent::Returned { .. } => return None,
    })
}
