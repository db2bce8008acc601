//! Bridges in words: the log's lines, and the side panel's.

use super::log::{LogMessage, news, news_favouring};
use super::words;
use crate::game::{Side, View};
use crate::grid::Hex;

/// As in "the bridge by Sedan", or "the bridge at 4,7" if no place is next to it.
pub fn name(view: &View, hex: Hex) -> String {
    match hex.within(1).find_map(|near| view.places.get(&near)) {
        Some(place) => format!("the bridge by {} ({hex})", place.name),
        None => format!("the bridge at {hex}"),
    }
}

/// The line for a change that `side` has made to a bridge, given the view before it.
pub fn describe_change(view: &View, side: Side, hex: Hex, repairs_needed: u8) -> LogMessage {
    let bridge = name(view, hex);
    let text = match (view.board.repairs_needed(hex), repairs_needed) {
        (_, 0) => format!("{bridge} stands again"),
        (0, _) => format!("{bridge} is down"),
        (_, turns) => format!("{bridge} needs {} of work", words::count(turns.into(), "more turn")),
    };
    news_favouring(view, side, words::sentence(text))
}

pub fn describe_survival(view: &View, hex: Hex) -> LogMessage {
    news(words::sentence(format!("{} still stands", name(view, hex))))
}

/// What the side panel says of a hex whose bridge is down.
pub fn describe_gap(view: &View, hex: Hex) -> Option<String> {
    let turns = view.board.repairs_needed(hex);
    if turns == 0 {
        return None;
    }
    Some(format!("Bridge down: {} to rebuild", words::count(turns.into(), "turn")))
}
