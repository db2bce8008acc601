//! Standing orders: go-to and sleep.

use super::movement::{self, MoveRoute, Reach};
use super::spotting;
use crate::game::engine::refusal::require;
use crate::game::{Event, Refusal, Side, Sim, StandingOrder, State, Unit, UnitId};
use crate::grid::{Hex, Paths};

/// The distances to `goal` by the unit's own transport if that can get there, else as it is.
fn distances_to(state: &State, unit: &Unit, hex: Hex, goal: Hex) -> Option<Paths> {
    let transport = unit.transport.as_ref().filter(|_| unit.embarked.is_none() && unit.stocks.fuel > 0);
    let ways =
        transport.into_iter().chain([unit.stats()]).map(|kind| movement::distances(state, kind, unit.side, &[goal]));
    ways.into_iter().find(|way| way.cost(hex).is_some())
}

/// The whole way to `goal`, as the unit would march it if nothing were in the road.
pub fn itinerary(state: &State, unit: &Unit, goal: Hex) -> Option<Vec<Hex>> {
    let hex = unit.hex()?;
    path_to_goal(&distances_to(state, unit, hex, goal)?, hex, goal)
}

/// The hexes entered on the way from `from` to `goal`, given a search that ran outward from the goal.
pub(in crate::game) fn path_to_goal(way: &Paths, from: Hex, goal: Hex) -> Option<Vec<Hex>> {
    let mut path = way.path_to(from)?;
    path.pop();
    path.reverse();
    path.push(goal);
    Some(path)
}

/// This half-turn's move towards `goal`, if any brings the unit nearer. It never enters a remembered enemy's hex.
pub fn next_leg(state: &State, unit: &Unit, goal: Hex) -> Option<MoveRoute> {
    let hex = unit.hex()?;
    let reach = Reach::of(state, unit);
    if reach.has_clear_route(state, goal) {
        return reach.route(state, goal);
    }
    let way = distances_to(state, unit, hex, goal)?;
    let stops = reach.destinations().iter().filter(|&&stop| reach.has_clear_route(state, stop));
    let (left, best) = stops.filter_map(|&stop| Some((way.cost(stop)?, stop))).min()?;
    reach.route(state, best).filter(|_| Some(left) < way.cost(hex))
}

pub(in crate::game) fn check(state: &State, unit: &Unit, hex: Hex, goal: Hex) -> Result<(), Refusal> {
    require(hex != goal, Refusal::AlreadyThere(goal))?;
    movement::check_mobile(state, unit)?;
    movement::check_ground(state, unit.stats(), goal)?;
    let can_go =
        if unit.moved { distances_to(state, unit, hex, goal).is_some() } else { next_leg(state, unit, goal).is_some() };
    require(can_go, Refusal::NoRoute(goal))
}

pub(in crate::game) fn start_go_to(sim: &mut Sim, unit: UnitId, goal: Hex) {
    sim.emit(Event::Instructed { unit, standing: Some(StandingOrder::GoTo(goal)) });
    if !sim.unit(unit).moved {
        advance(sim, unit, goal);
    }
}

fn advance(sim: &mut Sim, id: UnitId, goal: Hex) {
    let unit = sim.unit(id);
    let leg = next_leg(sim.view(unit.side), unit, goal);
    let stuck = leg.is_none();
    leg.into_iter().for_each(|route| movement::travel(sim, route));
    if sim.state.unit(id).is_some_and(|unit| stuck || unit.hex() == Some(goal)) {
        sim.emit(Event::Instructed { unit: id, standing: None });
    }
}

/// Moves each marching unit that has not moved or been passed over.
pub(in crate::game) fn advance_all(sim: &mut Sim, side: Side) {
    let marchers = sim.state.units_on_map(side).filter_map(|(unit, _)| match unit.standing_order {
        Some(StandingOrder::GoTo(goal)) if !unit.moved && !unit.skipped => Some((unit.id, goal)),
        _ => None,
    });
    for (id, goal) in marchers.collect::<Vec<_>>() {
        advance(sim, id, goal);
    }
}

/// Hands units back to their commander: sleepers with an enemy beside them, marchers with one in sight.
pub(in crate::game) fn wake_near_enemies(sim: &mut Sim, side: Side) {
    let view = sim.view(side);
    let roused = view.units_on_map(side).filter(|&(unit, hex)| {
        let alarm = match unit.standing_order {
            None => return false,
            Some(StandingOrder::Sleep) => 1,
            Some(StandingOrder::GoTo(_)) => spotting::range(view, unit),
        };
        hex.within(alarm.into()).any(|near| view.enemy_at(near, unit.layer(), side).is_some())
    });
    sim.emit_all(roused.map(|(unit, _)| Event::Instructed { unit: unit.id, standing: None }).collect::<Vec<_>>());
}
