//! What other events imply for the navy. See `engine/bookkeeping.rs`.

use super::{ShipCondition, is_on};
use crate::content::schema::Domain;
use crate::game::{Event, State, UnitId};

pub(in crate::game) fn before_event(state: &mut State, event: &Event) {
    if !is_on(state) {
        return;
    }
    match *event {
        Event::HalfTurnBegan { side, .. } => {
            for condition in state.navy.ships.values_mut().filter(|condition| condition.side != side) {
                condition.engaged = false;
            }
        }
        Event::Fought(ref fight) => {
            if let Some(condition) = state.navy.ships.get_mut(&fight.defender) {
                condition.engaged = true;
            }
        }
        Event::Bought { side, unit, ref model, .. } => {
            let kind = state.scenario.catalog.unit_type(model.as_str());
            if kind.is_some_and(|kind| kind.class.domain() == Domain::Sea) {
                state.navy.ships.insert(unit, ShipCondition::undamaged(side));
            }
        }
        Event::Removed { unit, .. } => remove_unit(state, unit),
        _ => {}
    }
}

/// Takes a unit off every mission. A ship's freight is lost with it.
fn remove_unit(state: &mut State, unit: UnitId) {
    if let Some(condition) = state.navy.ships.remove(&unit) {
        state.record_lost_freight(condition.side, condition.freight);
    }
    for mission in state.navy.missions.iter_mut().flatten() {
        if mission.is_running() && mission.sailing.troops.contains(&unit) {
            mission.lost.push(unit);
        }
        mission.sailing.troops.retain(|&other| other != unit);
        mission.sailing.fleet.retain(|&other| other != unit);
        for part in &mut mission.parts {
            part.units.retain(|&other| other != unit);
        }
        mission.parts.retain(|part| !part.units.is_empty());
    }
}
