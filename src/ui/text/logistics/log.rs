//! What the log says of logistics.

use super::explain;
use crate::game::rules::logistics::{Obstacle, PendingLoad};
use crate::game::{Event, Side, View};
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

/// The line for an event, given the view before it.
pub fn describe(view: &View, event: &Event) -> Option<LogMessage> {
    if let Event::PlacesCut { side, hexes } = event {
        return describe_cut_places(view, *side, hexes);
    }
    let unit = words::unit(view, event.subject()?);
    let bad = |text| (LogKind::Supply, theme::BAD, text);
    let good = |text| (LogKind::Supply, theme::GOOD, text);
    Some(match event {
        Event::Cut { unit: id, at } if at.to == *id => bad(explain(view, *at)),
        Event::Cut { at, .. } => bad(format!("{unit} has lost its supply. {}", explain(view, *at))),
        Event::Restored { .. } => good(format!("The line to {unit} is open again.")),
        Event::Stopped { hex, obstacle, .. } => {
            let cause = if *obstacle == Obstacle::Zone { "is under the enemy's guns" } else { "is in enemy hands" };
            bad(format!("Supplies for {unit} are stopped: {hex} {cause}."))
        }
        Event::Isolated { .. } => bad(format!("{unit} is isolated.")),
        Event::Relieved { .. } => good(format!("{unit} is relieved.")),
        Event::Withered { toe, .. } => bad(format!("{unit} wastes away to {}% strength.", toe.0 / 100)),
        Event::Dispatched { cut: Some(cause), .. } => {
            detail(format!("The convoy for {unit} goes round {}.", cause.hex()?))
        }
        Event::Delivered { goods, .. } => detail(format!("{unit} receives {goods}.")),
        Event::Withheld { reason, .. } => detail(format!("{unit} goes short: {reason}.")),
        Event::Attached { headquarters, .. } => news(format!(
            "{unit} draws on {} from next turn.",
            headquarters.map_or("the nearest headquarters", |id| words::unit(view, id))
        )),
        Event::Prioritised { priority, .. } => news(format!("{unit}: supply priority {priority}.")),
        Event::Requested { request: Some(request), .. } => {
            news(format!("{unit} asks for {request} replacements each turn that it rests."))
        }
        Event::Requested { .. } => news(format!("{unit} no longer asks for replacements.")),
        Event::Routed { waypoints, .. } => match waypoints.last() {
            Some(hex) => news(format!("The convoy for {unit} goes by {hex}.")),
            None => news(format!("The convoy for {unit} finds its own way.")),
        },
        Event::Waited { order: Some(PendingLoad::Load(carrier)), .. } => {
            news(format!("{unit} waits for {carrier} to come free."))
        }
        Event::Waited { order: Some(PendingLoad::Unload), .. } => news(format!("{unit} will unload next turn.")),
        Event::Waited { .. } => detail(format!("{unit} is no longer waiting.")),
        Event::Loaded { carrier, .. } => news(format!("{unit} loads on to {carrier}.")),
        Event::Unloaded { .. } => news(format!("{unit} unloads.")),
        _ => return None,
    })
}
