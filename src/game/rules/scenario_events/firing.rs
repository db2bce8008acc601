//! Tests each of a scenario's events in turn, and fires those that are due.

use super::{EventHistory, FiringCause, ScenarioEvent, actions, bonus_objectives, conditions, waypoints};
use crate::content::ResolvedEvent;
use crate::content::schema::{Id, TestDef};
use crate::game::model::digest::hash_of;
use crate::game::{Phase, Side, Sim, State};

/// The most units that a firing names as its cause.
const MAX_UNITS_IN_CAUSE: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::game) enum TestTime {
    /// Before the side's arrivals are placed.
    HalfTurnStart,
    AfterOrder,
    /// Before victory is decided.
    HalfTurnEnd,
}

/// Fires events until none is due. That ends, because no event fires twice in a turn.
pub(in crate::game) fn fire_due_events(sim: &mut Sim, time: TestTime) {
    if sim.state.phase != Phase::Battle || sim.state.outcome.is_some() {
        return;
    }
    waypoints::record_passed(sim);
    // No side knows the events that have yet to fire, so a position that was built from a view has none.
    let knows_events = !Side::BOTH.into_iter().any(|side| sim.is_partly_known(side));
    loop {
        let before = sim.events.len();
        bonus_objectives::settle(sim);
        if knows_events {
            test_each_event(sim, time);
        }
        if sim.events.len() == before {
            return;
        }
    }
}

fn test_each_event(sim: &mut Sim, time: TestTime) {
    let scenario = sim.state.scenario.clone();
    for (index, (id, event)) in scenario.all_events.iter().enumerate() {
        let history = sim.state.scenario_events.histories[index];
        // A message's `delay` counts from the half-turn in which it can be read.
        let must_wait = event.is_message() && time == TestTime::HalfTurnEnd;
        if must_wait || !is_ready(&sim.state, &event.def.when, history) || !is_due(sim, event) {
            continue;
        }
        let roll = event.def.when.chance.map(|_| roll_for_chance(sim, id, history));
        if let Some(roll) = roll
            && Some(roll) > event.def.when.chance
        {
            sim.emit(ScenarioEvent::EventMissed { event: id.clone(), roll }.into());
            continue;
        }
        let cause = FiringCause { roll, ..cause(sim, event) };
        fire(sim, id, cause, time);
    }
}

/// Whether the event has not been tried yet, or may be tried again.
fn is_ready(state: &State, test: &TestDef, history: EventHistory) -> bool {
    let Some(last) = history.last_tried else { return true };
    test.every.is_some_and(|turns| last.after(turns) <= state.turn)
}

fn is_due(sim: &Sim, event: &ResolvedEvent) -> bool {
    if event.judges.is_empty() {
        return conditions::holds(&sim.state, &event.def.when);
    }
    event.judges.iter().all(|&side| conditions::holds(sim.view(side), &event.def.when))
}

/// Each try of each event has dice of its own. So an event changes no roll of any fight, and neither a fight nor an
/// undo changes whether it comes up.
fn roll_for_chance(sim: &Sim, id: &Id, history: EventHistory) -> u8 {
    let tries = u32::from(history.fired) + u32::from(history.missed);
    let key = hash_of(format_args!("{} {id} {tries}", sim.state.scenario.id));
    1 + sim.dice.independent(key).below(100) as u8
}

fn cause(sim: &Sim, event: &ResolvedEvent) -> FiringCause {
    let state = event.judges.first().map_or(&sim.state, |&side| sim.view(side));
    let when = &event.def.when;
    let alternative = when.any.iter().position(|test| conditions::holds(state, test));

    let mut units = Vec::new();
    for test in [when].into_iter().chain(&when.all).chain(alternative.map(|index| &when.any[index])) {
        for (key, counted) in test.unit_tests() {
            units.extend(conditions::counted_units(state, key, counted));
        }
    }
    units.sort_unstable();
    units.dedup();
    units.truncate(MAX_UNITS_IN_CAUSE);
    FiringCause { units, any: alternative.map(|index| index as u8 + 1), ..FiringCause::default() }
}

fn fire(sim: &mut Sim, id: &Id, cause: FiringCause, time: TestTime) {
    let scenario = sim.state.scenario.clone();
    let event = &scenario.all_events[id];
    // A message's firing is recorded by the `Signalled` that it always causes.
    if !event.is_message() {
        sim.emit(ScenarioEvent::EventFired { event: id.clone(), cause }.into());
    }
    actions::carry_out(sim, id, event, time);
}

/// Fires an event of the scenario, whatever its test.
pub(in crate::game) fn fire_by_script(sim: &mut Sim, id: &Id) {
    fire(sim, id, FiringCause { forced: true, ..FiringCause::default() }, TestTime::AfterOrder);
}
