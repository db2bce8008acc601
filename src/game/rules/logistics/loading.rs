//! Loading units on to the pools' trucks and trains, and unloading them.

use super::{LogisticsEvent, PendingLoad};
use crate::content::schema::{Carrier, Class};
use crate::game::engine::refusal::require;
use crate::game::rules::classic::{entrenchment, movement, spotting};
use crate::game::{Entrenchment, Event, Refusal, Side, Sim, State, Unit};
use crate::grid::Hex;
use crate::sort::StableSort;

fn check_loading(state: &State, unit: &Unit, hex: Hex, carrier: Carrier) -> Result<(), Refusal> {
    require(!unit.is_carried(), Refusal::Carried)?;
    require(!unit.has_acted(), Refusal::AlreadyActed)?;
    let is_fixed = matches!(unit.kind.class, Class::Fortification | Class::Store) && unit.kind.movement == 0;
    require(!is_fixed, Refusal::Immobile)?;
    require(carrier != Carrier::Wagons, Refusal::NotTransportable("wagon"))?;
    require(carrier != Carrier::Trains || state.board.has_railway(hex), Refusal::NoRailway(hex))?;
    require(state.pools(unit.side)[carrier as usize].size > 0, Refusal::NoPool(carrier))?;
    let kind = state.scenario.carrier(unit.side, carrier).ok_or(Refusal::NoPool(carrier))?;
    movement::check_ground(state, kind, hex)
}

/// The events that load the unit, or `None` if the pool has too few points free.
fn board(state: &State, unit: &Unit, carrier: Carrier) -> Option<Vec<Event>> {
    let pool = state.pools(unit.side)[carrier as usize];
    if pool.free() < state.rules().logistics.load_points.into() {
        return None;
    }
    let transport = state.scenario.carrier(unit.side, carrier)?.id.clone();
    let mut events = vec![LogisticsEvent::Loaded { unit: unit.id, carrier, transport }.into()];
    events.extend(entrenchment::change_event(unit, Entrenchment::default()));
    Some(events)
}

fn set_pending(unit: &Unit, order: Option<PendingLoad>) -> Event {
    LogisticsEvent::Waited { unit: unit.id, order }.into()
}

/// Loads the unit, or has it wait for the pool. For a unit that waits to unload, it cancels that order instead.
pub(super) fn load(state: &State, unit: &Unit, hex: Hex, carrier: Carrier) -> Result<Vec<Event>, Refusal> {
    let pending = state.waiting(unit);
    if pending == Some(PendingLoad::Unload) {
        return Ok(vec![set_pending(unit, None)]);
    }
    require(pending != Some(PendingLoad::Load(carrier)), Refusal::NoChange)?;
    check_loading(state, unit, hex, carrier)?;
    match board(state, unit, carrier) {
        Some(events) => Ok(events),
        None => Ok(vec![set_pending(unit, Some(PendingLoad::Load(carrier)))]),
    }
}

/// Unloads the unit, next turn if it has moved. For a unit that waits to load, it cancels that order instead.
pub(super) fn unload(state: &State, unit: &Unit, hex: Hex) -> Result<Event, Refusal> {
    match state.waiting(unit) {
        Some(PendingLoad::Load(_)) => return Ok(set_pending(unit, None)),
        Some(PendingLoad::Unload) => return Err(Refusal::NoChange),
        None => {}
    }
    require(state.account(unit).loaded.is_some(), Refusal::NotLoaded)?;
    movement::check_ground(state, &unit.kind, hex)?;
    if unit.moved {
        return Ok(set_pending(unit, Some(PendingLoad::Unload)));
    }
    Ok(LogisticsEvent::Unloaded { unit: unit.id }.into())
}

/// Carries out the pending orders that have become possible, and cancels those that never will be.
pub(super) fn run_pending_loads(sim: &mut Sim, side: Side) {
    let mut queue = sim.state.side_logistics(side).waiting.clone();
    // Unloading comes first, because it frees pool points for loading.
    queue.stable_sort_by_key(|&(_, order)| order != PendingLoad::Unload);
    for (id, order) in queue {
        let state = &sim.state;
        let Some((unit, hex)) = state.unit_on_map(id) else { continue };
        let events = match order {
            PendingLoad::Unload if unit.moved => continue,
            PendingLoad::Unload if movement::can_stand(state, &unit.kind, hex) => {
                vec![LogisticsEvent::Unloaded { unit: id }.into()]
            }
            PendingLoad::Load(carrier) if check_loading(state, unit, hex, carrier).is_ok() => {
                let Some(events) = board(state, unit, carrier) else { continue };
                events
            }
            _ => vec![set_pending(unit, None)],
        };
        sim.emit_all(events);
        spotting::look_around(sim, id);
    }
    spotting::update_sightings(sim);
}

/// An order to load lasts only until the end of the half-turn.
pub(super) fn cancel_pending_loads(sim: &mut Sim, side: Side) {
    for (unit, order) in sim.state.side_logistics(side).waiting.clone() {
        if order != PendingLoad::Unload {
            sim.emit(LogisticsEvent::Waited { unit, order: None }.into());
        }
    }
}
