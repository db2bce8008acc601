//! Records how far each unit has come along the `via` of its orders, since a computer player remembers nothing.

use super::ScenarioEvent;
use crate::game::{Event, Sim};

/// A unit has passed a waypoint once it stops this near to it, so that one which is full does not hold it up.
const NEAR_ENOUGH: u32 = 1;

pub(super) fn record_passed(sim: &mut Sim) {
    let state = &sim.state;
    let mut events: Vec<Event> = Vec::new();
    for (&unit, orders) in &state.scenario_events.orders {
        if orders.next_waypoint().is_none() {
            continue;
        }
        let Some((_, hex)) = state.unit_on_map(unit) else { continue };
        let mut ahead = orders.def.via.iter().skip(orders.passed.into());
        // A unit that has got to a later waypoint need not go back for an earlier one.
        if let Some(index) = ahead.rposition(|waypoint| state.scenario.area(waypoint).is_within(hex, NEAR_ENOUGH)) {
            events.push(ScenarioEvent::WaypointPassed { unit, passed: orders.passed + index as u8 + 1 }.into());
        }
    }
    sim.emit_all(events);
}
