//! Digging in.

use crate::content::schema::Domain;
use crate::game::rules::interactions;
use crate::game::{Entrenchment, Event, Side, State, Unit};
use crate::grid::Hex;

/// The level that the terrain gives this unit, and the highest that it can dig.
pub fn limits(state: &State, unit: &Unit, hex: Hex) -> (u8, u8) {
    if unit.domain() != Domain::Land {
        return (0, 0);
    }
    let base = state.terrain(hex).entrenchment;
    let cap = state.rules().class(unit.kind.class).entrenchment_cap.unwrap_or(u8::MAX);
    (base.min(cap), (base + state.rules().entrenchment.levels_above_base).min(cap))
}

/// The points that a unit needs to go from `level` to the next.
pub fn next_level_cost(state: &State, hex: Hex, level: u8) -> u16 {
    let rules = &state.rules().entrenchment;
    u16::from(rules.first_level)
        + u16::from(rules.level_step) * u16::from(level.saturating_sub(state.terrain(hex).entrenchment))
}

/// The digging that the side's units do at the start of its half-turn.
pub(in crate::game) fn dig_all(state: &State, side: Side) -> Vec<Event> {
    state.units_on_map(side).filter_map(|(unit, hex)| dig(state, unit, hex)).collect()
}
fn dig(state: &State, unit: &Unit, hex: Hex) -> Option<Event> {
    let (base, most) = limits(state, unit, hex);
    let Entrenchment { mut level, mut points } = unit.entrenchment;
    if level < base {
        level = base;
    } else if unit.settled && level < most && !interactions::is_hungry(state, unit) {
        let rate = state.rules().class(unit.kind.class).entrenchment_rate;
        points = points.saturating_add(u16::from(rate) * (1 + u16::from(state.terrain(hex).entrenchment)));
        if let Some(rest) = points.checked_sub(next_level_cost(state, hex, level)) {
            level += 1;
            points = rest;
        }
    }
    change_event(unit, Entrenchment { level, points })
}

/// The entrenchment that a unit loses by being attacked.
pub(in crate::game) fn after_attack(state: &State, unit: &Unit) -> Option<Event> {
    let level = unit.entrenchment.level.saturating_sub(state.rules().entrenchment.lost_per_attack);
    change_event(unit, Entrenchment { level, points: 0 })
}

pub(in crate::game) fn change_event(unit: &Unit, to: Entrenchment) -> Option<Event> {
    (unit.entrenchment != to).then_some(Event::Dug { unit: unit.id, level: to.level, points: to.points })
}
