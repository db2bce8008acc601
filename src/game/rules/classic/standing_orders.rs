//! Standing orders: go-to and sleep.

use super::movement::{self, MoveRoute, Reach};
use super::spotting;
use crate::game::engine::refusal::require;
use crate::game::{Event, Game, Refusal, Side, StandingOrder, State, Unit, UnitId};
use crate::grid::{Hex, Paths};

/// The distances to `goal` by the unit's own transport if that can get there, else as it is.
fn distances_to(state: &State, (unit, hex): (&Unit, Hex), goal: Hex) -> Option<Paths> {
    let transport = unit.transport.as_ref().filter(|_| unit.embarked.is_none() && unit.stocks.fuel > 0);
    let ways =
        transport.into_iter().chain([unit.stats()]).map(|kind| movement::distances(state, kind, unit.side, &[goal]));
    ways.into_iter().find(|way| way.cost(hex).is_some())
}

/// The whole way to `goal`, as the unit would march it if nothing were in the road.
pub fn itinerary(state: &State, unit: &Unit, goal: Hex) -> Option<Vec<Hex>> {
    let hex = unit.hex()?;
    path_to_goal(&distances_to(state, (unit, hex), goal)?, hex, goal)
}

/// The hexes entered on the way from `from` to `goal`, given a search that ran outward from the goal.
pub(crate) fn path_to_goal(way: &Paths, from: Hex, goal: Hex) -> Option<Vec<Hex>> {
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
    let way = distances_to(state, (unit, hex), goal)?;
    let stops = reach.destinations().iter().filter(|&&stop| reach.has_clear_route(state, stop));
    let (left, best) = stops.filter_map(|&stop| Some((way.cost(stop)?, stop))).min()?;
    reach.route(state, best).filter(|_| Some(left) < way.cost(hex))
}

pub(crate) fn check(state: &State, (unit, hex): (&Unit, Hex), goal: Hex) -> Result<(), Refusal> {
    require(hex != goal, Refusal::AlreadyThere(goal))?;
    movement::check_mobile(state, unit)?;
    movement::check_ground(state, unit.stats(), goal)?;
    let can_go = if unit.moved {
        distances_to(state, (unit, hex), goal).is_some()
    } else {
        next_leg(state, unit, goal).is_some()
    };
    require(can_go, Refusal::NoRoute(goal))
}

pub(crate) fn start_go_to(game: &mut Game, unit: UnitId, goal: Hex) {
    game.emit(Event::Instructed { unit, standing: Some(StandingOrder::GoTo(goal)) });
    if !game.unit(unit).moved {
        advance(game, unit, goal);
    }
}

fn advance(game: &mut Game, id: UnitId, goal: Hex) {
    let unit = game.unit(id);
    let leg = next_leg(game.view(unit.side), unit, goal);
    let stuck = leg.is_none();
    leg.into_iter().for_each(|route| movement::travel(game, route));
    if game.state.unit(id).is_some_and(|unit| stuck || unit.hex() == Some(goal)) {
        game.emit(Event::Instructed { unit: id, standing: None });
    }
}

/// Moves each marching unit that has not moved or been passed over.
pub(crate) fn advance_all(game: &mut Game, side: Side) {
    let marchers = game.state.units_on_map(side).filter_map(|(unit, _)| match unit.standing_order {
        Some(StandingOrder::GoTo(goal)) if !unit.moved && !unit.skipped => Some((unit.id, goal)),
        _ => None,
    });
    for (id, goal) in marchers.collect::<Vec<_>>() {
        advance(game, id, goal);
    }
}

/// Hands units back to their commander: sleepers with an enemy beside them, marchers with one in sight.
pub(crate) fn wake_near_enemies(game: &mut Game, side: Side) {
    let view = game.view(side);
    let roused = view.units_on_map(side).filter(|&(unit, hex)| {
        let alarm = match unit.standing_order {
            None => return false,
            Some(StandingOrder::Sleep) => 1,
            Some(StandingOrder::GoTo(_)) => spotting::range(view, unit),
        };
        hex.within(alarm.into()).any(|near| view.enemy_at(near, unit.layer(), side).is_some())
    });
    game.emit_all(roused.map(|(unit, _)| Event::Instructed { unit: unit.id, standing: None }).collect::<Vec<_>>());
}
