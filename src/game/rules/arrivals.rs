//! Units that are off the map: placing those that are due, and whether the rest can still enter.

use super::classic::{forced_moves, movement, supply};
use super::interactions;
use crate::content::schema::{Domain, TestDef};
use crate::game::{Event, Position, Side, Sim, State, Turn, Unit, UnitId};

/// Places each unit that is due, on its hex or near it. One that finds no room waits a turn.
pub(in crate::game) fn place_due_units(sim: &mut Sim, side: Side) {
    fill_reserve(sim, side);
    let own = sim.state.units().filter(|unit| unit.side == side && unit.hex().is_none());
    for id in own.map(|unit| unit.id).collect::<Vec<_>>() {
        place_if_due(sim, id);
    }
}

/// Returns whether the unit was due, and found room.
pub(super) fn place_if_due(sim: &mut Sim, id: UnitId) -> bool {
    let state = &sim.state;
    let unit = sim.unit(id);
    let Position::Arriving { turn, hex: entry } = unit.position else { return false };
    if turn > state.turn {
        return false;
    }
    let fits = state.has_room(entry, unit.layer(), unit) && movement::can_stand(state, unit.stats(), entry);
    let hex = if fits { Some(entry) } else { forced_moves::nearest_room(state, unit, entry) };
    sim.emit_all(hex.map(|hex| Event::Placed { unit: id, hex }));
    hex.is_some()
}

/// Lets the units that have been placed since the half-turn began capture their hexes and look around.
pub(in crate::game) fn finish_arrivals(sim: &mut Sim) {
    let start = sim.events.iter().rposition(|event| matches!(event, Event::HalfTurnBegan { .. })).unwrap_or(0);
    let placed = sim.events[start..].iter().filter(|event| matches!(event, Event::Placed { .. }));
    let arrived: Vec<UnitId> = placed.filter_map(Event::subject).collect();
    for unit in arrived {
        movement::arrive(sim, unit);
    }
}

/// Puts the units that are due and have no hex in the reserve, from which their player deploys them.
fn fill_reserve(sim: &mut Sim, side: Side) {
    let is_due = |unit: &&Unit| matches!(unit.position, Position::Delayed(turn) if turn <= sim.state.turn);
    let own = sim.state.units().filter(|unit| unit.side == side);
    let due: Vec<UnitId> = own.filter(is_due).map(|unit| unit.id).collect();
    for unit in due {
        sim.emit(interactions::joined_reserve(unit));
    }
}

/// Whether the side has a unit on the map, or one that could still enter after the present half-turn.
pub(super) fn has_forces(state: &State, side: Side) -> bool {
    state.units().filter(|unit| unit.side == side).any(|unit| match unit.position {
        Position::OnMap(_) => true,
        // Its ship is counted instead.
        Position::Aboard(_) => false,
        Position::Reserve => reserve_can_enter(state, unit),
        Position::Delayed(turn) => moves_on_or_after(state, side, turn) && reserve_can_enter(state, unit),
        Position::Arriving { .. } => can_arrive(state, unit),
    })
}

/// Whether the unit is yet to arrive, and no longer can.
pub(super) fn can_never_arrive(state: &State, unit: &Unit) -> bool {
    match unit.position {
        Position::Delayed(turn) => !moves_on_or_after(state, unit.side, turn),
        Position::Arriving { .. } => !can_arrive(state, unit),
        _ => false,
    }
}

/// The turn of the side's next half-turn.
fn next_half_turn(state: &State, side: Side) -> Turn {
    let is_later_this_turn = side != state.active && side != state.scenario.first_side();
    if is_later_this_turn { state.turn } else { state.turn.after(1) }
}

/// Whether the side has a half-turn on or after `turn`, before the battle runs out of time.
fn moves_on_or_after(state: &State, side: Side, turn: Turn) -> bool {
    turn.max(next_half_turn(state, side)).0 <= state.last_turn
}

/// A side with nothing on the map cannot capture a place, so a reserve needs one that its side already owns.
fn reserve_can_enter(state: &State, unit: &Unit) -> bool {
    state.places.iter().any(|(&hex, place)| {
        let is_own = match unit.domain() {
            Domain::Land => place.owner == Some((unit.side, unit.nation)),
            Domain::Sea | Domain::Air => place.side() == Some(unit.side),
        };
        is_own
            && state.terrain(hex).has(supply::facility(unit.domain()))
            && moves_on_or_after(state, unit.side, place.opens)
    })
}

fn can_arrive(state: &State, unit: &Unit) -> bool {
    if matches!(unit.position, Position::Arriving { turn, .. } if moves_on_or_after(state, unit.side, turn)) {
        return true;
    }
    let Some(placement) = state.placement(unit.id) else { return false };
    if placement.def.awaits.is_none() {
        return false;
    }
    let index = unit.id.0 as usize - 1;
    state.scenario.all_events.iter().any(|(id, event)| {
        let mut arrivals = event.def.arrive.iter();
        let delay = match arrivals.find(|arrival| state.scenario.group(&arrival.tag).contains(&index)) {
            Some(arrival) => arrival.delay,
            None if placement.def.awaits.as_ref() == Some(id) => event.message_delay.unwrap_or(0),
            None => return false,
        };
        // An event that has fired has already set the unit's turn.
        !interactions::is_event_spent(state, id, &event.def.when)
            && earliest_firing(state, &event.def.when, unit.side)
                .is_some_and(|turn| moves_on_or_after(state, unit.side, turn.after(delay)))
    })
}

/// The first turn on which a test could hold without any help from the units of `idle`. Only its turns and captures
/// are looked at, and the rest is taken to be possible.
fn earliest_firing(state: &State, test: &TestDef, idle: Side) -> Option<Turn> {
    let turns = test.turn.unwrap_or_default();
    let mut earliest = Turn(turns.first()).max(state.turn);
    if let Some(side) = test.moving.as_ref().and_then(|id| state.scenario.side_named(id)) {
        earliest = earliest.max(next_half_turn(state, side));
    }
    if let Some(captured) = &test.captured {
        let place = state.places.get(&captured.place)?;
        let captor = captured.by.as_ref().and_then(|id| state.scenario.side_named(id));
        let counts = |side: Side| captor.is_none_or(|captor| captor == side);
        let is_taken = Side::BOTH.into_iter().any(|side| counts(side) && place.taken_by[side]);
        let enemy_could_take = counts(idle.enemy()) && place.side() != Some(idle.enemy());
        if !is_taken && !enemy_could_take {
            return None;
        }
    }
    (earliest.0 <= turns.last()).then_some(earliest)
}
