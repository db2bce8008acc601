//! Taking places.

use crate::game::{Event, PaymentReason, State, Unit};
use crate::grid::Hex;

/// What follows from `unit` stopping on `hex`.
pub(super) fn capture(state: &State, unit: &Unit, hex: Hex) -> Vec<Event> {
    let rules = state.rules();
    let prize = state.places.get(&hex).filter(|place| place.side() != Some(unit.side));
    let Some(place) = prize.filter(|_| rules.class(unit.class()).captures) else { return Vec::new() };

    let nation = state.scenario.catalog.nation(unit.nation).0.clone();
    let mut events = vec![Event::Captured { hex, nation, opens: state.turn.after(rules.reinforcement.lock_turns) }];
    if !place.taken_by[unit.side] && place.award.0 > 0 {
        events.push(Event::Paid { side: unit.side, prestige: place.award.0 as i32, reason: PaymentReason::Capture });
    }
    events
}
