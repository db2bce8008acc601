//! What the log says of a scenario's events. Only a log that sees everything names the events themselves.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::cause;
use crate::game::View;
use crate::game::rules::scenario_events::{ObjectiveStatus, ScenarioEvent};
use crate::ui::kit::theme;
use crate::ui::text::log::{LogKind, LogMessage, detail, news_favouring};
use crate::ui::text::{bridges, words};

/// The lines for an event, given the view before it.
pub fn describe(view: &View, event: &ScenarioEvent) -> Vec<LogMessage> {
    let mut lines = Vec::from_iter(first_line(view, event));
    if let ScenarioEvent::EventFired { event, cause } = event
        && !lines.is_empty()
    {
        lines.push(detail(cause::explain(view, event, cause).join(" ")));
    }
    lines
}

fn first_line(view: &View, event: &ScenarioEvent) -> Option<LogMessage> {
    let is_omniscient = view.knows(view.side().enemy());
    let accented = |kind, text| (kind, theme::ACCENT, text);
    Some(match *event {
        ScenarioEvent::EventFired { ref event, .. } if is_omniscient => {
            accented(LogKind::News, format!("Event `{event}` fires."))
        }
        ScenarioEvent::EventMissed { ref event, roll } if is_omniscient => {
            let chance = view.scenario.events.get(event)?.when.chance?;
            accented(LogKind::News, format!("Event `{event}` misses: its chance was {chance}%, and it rolled {roll}."))
        }
        ScenarioEvent::EventFired { .. } | ScenarioEvent::EventMissed { .. } | ScenarioEvent::WaypointPassed { .. } => {
            return None;
        }
        ScenarioEvent::Signalled { side, ref message } => {
            let to = if is_omniscient { format!(" to {}", words::side(view, side)) } else { String::new() };
            accented(LogKind::Detail, format!("Message{to}: {}", view.message_text(message, side)?))
        }
        ScenarioEvent::Summoned { unit, turn, .. } => {
            detail(format!("{} is due from turn {turn}.", view.unit(unit)?.title()))
        }
        ScenarioEvent::Asked { ref event, .. } => {
            accented(LogKind::Detail, format!("Question: {}", view.scenario.events.get(event)?.ask.as_ref()?.text))
        }
        ScenarioEvent::Answered { ref event, choice, .. } => {
            let choices = &view.scenario.events.get(event)?.ask.as_ref()?.choices;
            accented(LogKind::News, format!("Chosen: {}", choices.get(usize::from(choice).wrapping_sub(1))?.text))
        }
        ScenarioEvent::ObjectiveSet { side, ref objective, status } => {
            let text = &view.scenario.objectives.get(objective)?.text;
            match status {
                ObjectiveStatus::Open => accented(LogKind::News, format!("New objective: {text}")),
                ObjectiveStatus::Completed => news_favouring(view, side, format!("Objective completed: {text}")),
                ObjectiveStatus::Failed => news_favouring(view, side.enemy(), format!("Objective failed: {text}")),
            }
        }
        ScenarioEvent::OrdersGiven { ref orders, .. } => {
            let who = super::group(view, orders.units.as_ref()?);
            detail(format!("Orders for {who}, when the computer plays: {}.", super::orders(view, orders)))
        }
        ScenarioEvent::TerrainChanged { ref terrain, ref hexes } => {
            let catalog = &view.scenario.catalog;
            let name = catalog.terrain(catalog.terrain_named(terrain.as_str())?).name.to_lowercase();
            let middle = words::place(view, *hexes.get(hexes.len() / 2)?);
            accented(
                LogKind::News,
                format!("The ground {} {middle} becomes {name}.", if hexes.len() == 1 { "at" } else { "around" }),
            )
        }
        ScenarioEvent::BridgeSet { hex, repairs_needed } => {
            bridges::describe_change(view, view.active.enemy(), hex, repairs_needed)
        }
        ScenarioEvent::WeatherSet { weather, .. } => {
            accented(LogKind::News, format!("Weather: {}, ground {}.", weather.sky, weather.ground))
        }
        ScenarioEvent::LastTurnSet { turn } => {
            accented(LogKind::News, format!("The battle now ends after turn {turn}."))
        }
    })
}
