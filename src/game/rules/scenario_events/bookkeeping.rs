//! What other events imply for a scenario's tests and orders. See `engine/bookkeeping.rs`.

use super::state::AttackedUnit;
use crate::content::schema::Layer;
use crate::game::rules::command::CommandEvent;
use crate::game::rules::strikes::{StrikeRole, StrikesEvent};
use crate::game::{Event, State, UnitId};

pub(in crate::game) fn before_event(state: &mut State, event: &Event) {
    if let Event::Removed { unit, .. } = event {
        state.scenario_events.orders.remove(unit);
    }
    // A campaign's branches may ask about attacks too.
    if !state.scenario_events.records_attacks && state.campaign().is_none() {
        return;
    }
    for id in attacked_units(state, event) {
        if let Some((unit, hex)) = state.unit_on_map(id) {
            let attacked = AttackedUnit { side: unit.side, kind: unit.kind.clone() };
            state.scenario_events.attacked.insert((hex, id), attacked);
        }
    }
}

fn attacked_units(state: &State, event: &Event) -> Vec<UnitId> {
    match event {
        Event::Fought(fight) => vec![fight.defender],
        Event::Command(CommandEvent::HourFought { hex, .. }) => {
            state.stack(*hex, Layer::Surface).map(|unit| unit.id).collect()
        }
        Event::Strikes(StrikesEvent::Struck(strike)) => {
            let targets = strike.forces.iter().filter(|force| force.part == StrikeRole::Target);
            targets.filter_map(|force| force.unit).collect()
        }
        _ => Vec::new(),
    }
}
