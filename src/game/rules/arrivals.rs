//! Units that are off the map: placing those that are due, and whether the rest can still enter.

use super::classic::{forced_moves, movement, supply};
use super::interactions;
use crate::content::schema::{Domain, MessageDef};
use crate::game::{Event, Position, Side, Sim, State, Turn, Unit, UnitId};

/// Places each unit that is due, on its hex or near it. One that finds no room waits a turn.
pub(in crate::game) fn place_due_units(sim: &mut Sim, side: Side) {
    fill_reserve(sim, side);
    let mut due = Vec::new();
    for unit in sim.state.units().filter(|unit| unit.side == side) {
        if let Position::Arriving { turn, hex } = unit.position
            && turn <= sim.state.turn
        {
            due.push((unit.id, hex));
        }
    }
    for (id, entry) in due {
        let state = &sim.state;
        let unit = sim.unit(id);
        let fits = state.has_room(entry, unit.layer(), unit) && movement::can_stand(state, unit.stats(), entry);
        let hex = if fits { Some(entry) } else { forced_moves::nearest_room(state, unit, entry) };
        if let Some(hex) = hex {
            sim.emit(Event::Placed { unit: id, hex });
        }
    }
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
    turn.max(next_half_turn(state, side)).0 <= state.scenario.turns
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
    let Some(id) = state.placement(unit.id).and_then(|placement| placement.def.awaits.as_ref()) else {
        return false;
    };
    // A message that has been sent has already set the unit's turn.
    if interactions::has_sent_message(state, id) {
        return false;
    }
    let Some(message) = state.scenario.messages.get(id) else {
        return false;
    };
    earliest_message_turn(state, message, unit.side)
        .is_some_and(|sent| moves_on_or_after(state, unit.side, sent.after(message.delay)))
}

/// The first turn on which a message could be sent without any help from the units of `idle`.
fn earliest_message_turn(state: &State, message: &MessageDef, idle: Side) -> Option<Turn> {
    let not_before = Turn(message.turn.unwrap_or(0));
    let Some(hex) = message.captured else {
        let addressee = state.scenario.side_named(&message.side)?;
        return Some(not_before.max(next_half_turn(state, addressee)));
    };
    let place = state.places.get(&hex)?;
    let captor = message.by.as_ref().and_then(|id| state.scenario.side_named(id));
    let counts = |side: Side| captor.is_none_or(|captor| captor == side);
    let is_taken = Side::BOTH.into_iter().any(|side| counts(side) && place.taken_by[side]);
    let enemy_could_take = counts(idle.enemy()) && place.side() != Some(idle.enemy());
    (is_taken || enemy_could_take).then_some(not_before.max(state.turn))
}
