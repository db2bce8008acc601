//! The navy as text: a mission's plan, and a ship's cargo, damage and repairs.

pub mod log;
pub mod manifest;
pub mod ship;

use super::words;
use crate::game::rules::navy::{self, MissionOrders, ThreatResponse};
use crate::game::{Turn, View};
use crate::ui::kit::page::Row;
use crate::ui::kit::theme;

/// As in "Sasebo to Chemulpo".
pub fn route_name(view: &View, sailing: &MissionOrders) -> String {
    format!("{} to {}", words::place(view, sailing.assembly()), words::place(view, sailing.destination()))
}

/// As in "turn 7, 12 Aug". It is marked as too late if the battle will be over by then.
pub fn turn_and_date(view: &View, turn: Turn) -> Row {
    let date = navy::date_of(view, turn).in_words();
    let text = format!("turn {turn}, {}", date.rsplit_once(' ').map_or(&*date, |(day, _)| day));
    if turn.0 > view.last_turn {
        Row::new().coloured(format!("turn {turn}: too late"), theme::BAD)
    } else {
        Row::new().coloured(text, theme::GOOD)
    }
}

pub fn progress_bar(done: usize, whole: usize, width: usize) -> Row {
    let filled = (done * width).checked_div(whole).unwrap_or(0).min(width);
    Row::new().coloured("■".repeat(filled), theme::GOOD).faint("·".repeat(width - filled))
}

fn conduct(conduct: ThreatResponse) -> &'static str {
    match conduct {
        ThreatResponse::Press => "press on",
        ThreatResponse::Evade => "evade",
        ThreatResponse::Halt => "halt",
    }
}
