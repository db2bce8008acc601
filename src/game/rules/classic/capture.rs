//! Capturing places.

use crate::game::{Event, PaymentReason, State, Unit};
use crate::grid::Hex;

/// The events that follow when `unit` stops on `hex`. There are none unless it captures a place there.
pub(super) fn capture(state: &State, unit: &Unit, hex: Hex) -> Vec<Event> {
    let rules = state.rules();
    let Some(place) = state.places.get(&hex) else { return Vec::new() };
    if place.side() == Some(unit.side) || !rules.class(unit.class()).captures {
        return Vec::new();
    }

    let nation = state.scenario.catalog.nation(unit.nation).0.clone();
    let mut events = vec![Event::Captured { hex, nation, opens: state.turn.after(rules.reinforcement.lock_turns) }];
    if !place.taken_by[unit.side] && place.award.0 > 0 {
        events.push(Event::Paid { side: unit.side, prestige: place.award.0 as i32, reason: PaymentReason::Capture });
    }
    events
}
