//! Marching as a column: units that share a hex stay together, and none moves faster than the slowest.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{CommandEvent, CommandRefusal, UnitOrFormation, assault, participants};
use crate::content::UnitType;
use crate::content::schema::{Cost, Domain, Layer};
use crate::game::engine::refusal::require;
use crate::game::rules::classic::movement::{self, MoveRoute, Reach};
use crate::game::rules::classic::spotting;
use crate::game::rules::classic::standing_orders::path_to_goal;
use crate::game::{Event, Refusal, Side, Sim, StandingOrder, State, Unit, UnitId};
use crate::grid::{Hex, Paths};
use crate::sort::StableSort;

/// Units that are to march together.
pub struct MarchColumn {
    /// The units on each hex. The one best able to meet an enemy is first.
    parts: BTreeMap<Hex, Vec<Unit>>,
    /// The movement points of the slowest.
    pub pace: u32,
}

/// Where the units of one hex can get to together in this half-turn.
pub struct ColumnLeg {
    reaches: Vec<(UnitId, Reach)>,
    pub destinations: Vec<Hex>,
}

fn speed(state: &State, unit: &Unit) -> u32 {
    let riding = unit.as_mounted();
    movement::allowance(state, unit).max(movement::allowance(state, &riding))
}

fn check_marcher(state: &State, unit: &Unit) -> Result<(), Refusal> {
    participants::check_land(unit)?;
    unit.hex().ok_or(Refusal::OffMap(unit.id))?;
    require(unit.domain() == Domain::Land, Refusal::Carried)?;
    if let Some(battle) = state.battle_of(unit.id) {
        return Err(CommandRefusal::Engaged(battle.hex).into());
    }
    movement::check_mobile(state, unit)
}

impl MarchColumn {
    /// The column of these members. The units of a formation that cannot march are left out.
    pub fn of(view: &State, members: &[UnitOrFormation]) -> Result<Self, Refusal> {
        Ok(Self::gather(view, participants::select_units(view, members, |unit| check_marcher(view, unit))?))
    }

    fn gather<'a>(state: &'a State, units: impl IntoIterator<Item = &'a Unit>) -> Self {
        let mut parts: BTreeMap<Hex, Vec<Unit>> = BTreeMap::new();
        for (unit, hex) in units.into_iter().filter_map(|unit| Some((unit, unit.hex()?))) {
            parts.entry(hex).or_default().push(unit.clone());
        }
        let rank = |unit: &Unit| {
            (
                !participants::is_combatant(state, unit),
                participants::is_gun(unit),
                Reverse(participants::men(state, unit)),
            )
        };
        for part in parts.values_mut() {
            part.stable_sort_by_key(rank);
        }
        let speeds = parts.values().flatten().map(|unit| speed(state, unit));
        Self { pace: speeds.filter(|&speed| speed > 0).min().unwrap_or(0), parts }
    }

    pub fn units(&self) -> impl Iterator<Item = UnitId> {
        self.parts.values().flatten().map(|unit| unit.id)
    }

    /// The hexes that it stands on.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        self.parts.keys().copied()
    }

    /// Where the units on `from` that have not moved can go together. A column never marches into a remembered enemy.
    pub fn leg(&self, state: &State, from: Hex) -> ColumnLeg {
        let movers = self.parts.get(&from).into_iter().flatten().filter(|unit| !unit.moved);
        let reaches: Vec<(UnitId, Reach)> = movers.map(|unit| (unit.id, Reach::of(state, unit))).collect();
        let side = self.parts.values().flatten().next().map(|unit| unit.side);
        let in_step = |route: MoveRoute| route.points <= self.pace || route.path.len() == 1;
        let suits = |&to: &Hex| {
            // Any enemies on a hex that they can reach are ships, which will leave.
            let friends = state.stack(to, Layer::Surface).filter(|unit| Some(unit.side) == side);
            friends.count() + reaches.len() <= state.scenario.stacking_limit()
                && reaches.iter().all(|(_, reach)| reach.has_clear_route(state, to))
                && reaches.iter().any(|(_, reach)| reach.route(state, to).is_some_and(in_step))
        };
        let first = reaches.first().map_or(&[][..], |(_, reach)| reach.destinations());
        ColumnLeg { destinations: first.iter().copied().filter(suits).collect(), reaches }
    }

    /// The distance of every hex from `goal`, over ground that all those on `from` can cross. Enemies are ignored.
    fn distances_to(&self, state: &State, from: Hex, goal: Hex) -> Paths {
        let part = self.parts.get(&from).map_or(&[][..], Vec::as_slice);
        let mut kinds: Vec<(&UnitType, Side)> = Vec::new();
        for unit in part {
            let needs_transport = !unit.is_carried() && u32::from(unit.kind.movement) < self.pace;
            match &unit.transport {
                Some(transport) if needs_transport => kinds.push((transport, unit.side)),
                _ => kinds.push((unit.stats(), unit.side)),
            }
        }
        kinds.stable_sort_by_key(|(kind, _)| (kind.moves_as, kind.movement));
        kinds.dedup_by_key(|(kind, _)| kind.moves_as);
        // The search runs outward from the goal, so each step is priced in reverse.
        Paths::search(state.size(), &[goal], u32::MAX - 1, |step| {
            kinds.iter().try_fold(1, |dearest, &(kind, side)| {
                match movement::step_cost(state, kind, side, step.to, step.direction.opposite()) {
                    Cost::Points(points) => (points <= kind.movement).then_some(dearest.max(points.into())),
                    Cost::All => Some(dearest.max(self.pace)),
                    Cost::Barred => None,
                }
            })
        })
    }

    /// The whole path to `goal` that the units on `from` would follow if no other unit were in the way.
    pub fn itinerary(&self, state: &State, from: Hex, goal: Hex) -> Option<Vec<Hex>> {
        path_to_goal(&self.distances_to(state, from, goal), from, goal)
    }

    /// Where those on `from` would stop in this half-turn, if they can get nearer to `goal`.
    pub fn next_stop(&self, state: &State, leg: &ColumnLeg, from: Hex, goal: Hex) -> Option<Hex> {
        if leg.destinations.is_empty() || from == goal {
            return None;
        } else if leg.destinations.contains(&goal) {
            return Some(goal);
        }
        let way = self.distances_to(state, from, goal);
        let (left, best) = leg.destinations.iter().filter_map(|&stop| Some((way.cost(stop)?, stop))).min()?;
        (Some(left) < way.cost(from)).then_some(best)
    }

    pub(super) fn check(&self, state: &State, goal: Hex) -> Result<(), Refusal> {
        require(self.hexes().any(|hex| hex != goal), Refusal::AlreadyThere(goal))?;
        for (&from, part) in &self.parts {
            let can_go = if part.iter().all(|unit| unit.moved) {
                from != goal && self.distances_to(state, from, goal).cost(from).is_some()
            } else {
                self.next_stop(state, &self.leg(state, from), from, goal).is_some()
            };
            if can_go {
                return Ok(());
            }
        }
        Err(CommandRefusal::NoWayTogether(goal).into())
    }
}

impl ColumnLeg {
    /// The route of the unit that leads the way.
    pub fn route(&self, state: &State, to: Hex) -> Option<MoveRoute> {
        if !self.destinations.contains(&to) {
            return None;
        }
        let (_, reach) = self.reaches.first()?;
        reach.route(state, to)
    }
}

/// Moves the units of one hex. If the first is stopped short, the rest close up on it and join any battle.
fn move_together(sim: &mut Sim, leg: &ColumnLeg, mut to: Hex) {
    let side = sim.state.active;
    let routes =
        |sim: &Sim, to| leg.reaches.iter().map(|(_, reach)| reach.route(sim.view(side), to)).collect::<Vec<_>>();
    let Some(Some(first)) = routes(sim, to).into_iter().next() else { return };
    let leader = first.unit;
    movement::travel(sim, first);
    to = sim.state.unit(leader).and_then(Unit::hex).unwrap_or(to);
    for route in routes(sim, to).into_iter().skip(1).flatten() {
        movement::travel(sim, route);
    }
    if let Some(hex) = sim.state.battle_of(leader).map(|battle| battle.hex) {
        let followers = leg.reaches.iter().filter_map(|&(id, _)| sim.state.unit(id));
        let fit = |unit: &&Unit| participants::check_attacker(&sim.state, unit, hex).is_ok();
        let units: Vec<UnitId> = followers.filter(fit).map(|unit| unit.id).collect();
        if !units.is_empty() {
            assault::engage(sim, hex, &units, Vec::new(), true);
        }
    }
}

/// Makes one half-turn's march, the nearest units first so that they clear the road. Returns those with further to go.
fn advance(sim: &mut Sim, units: &[UnitId], goal: Hex, goes: fn(&Unit) -> bool) -> Vec<UnitId> {
    let side = sim.state.active;
    let marching = units.iter().filter_map(|&id| sim.state.unit(id)).filter(|unit| goes(unit));
    let column = MarchColumn::gather(&sim.state, marching);
    let mut hexes: Vec<Hex> = column.hexes().collect();
    hexes.stable_sort_by_key(|hex| hex.distance(goal));
    for from in hexes {
        let leg = column.leg(sim.view(side), from);
        if let Some(to) = column.next_stop(sim.view(side), &leg, from, goal) {
            move_together(sim, &leg, to);
        }
    }
    let left = || units.iter().filter_map(|&id| sim.state.unit(id));
    let stuck = !left().any(|unit| unit.moved || !goes(unit));
    let halted = stuck || left().any(|unit| sim.state.battle_of(unit.id).is_some());
    left().filter(|unit| !halted && unit.hex() != Some(goal)).map(|unit| unit.id).collect()
}

fn set_standing_orders(sim: &mut Sim, units: impl IntoIterator<Item = UnitId>, standing: Option<StandingOrder>) {
    for unit in units {
        if sim.state.unit(unit).is_some_and(|unit| unit.standing_order != standing) {
            sim.emit(Event::Instructed { unit, standing });
        }
    }
}

pub(super) fn start_march(sim: &mut Sim, units: &[UnitId], goal: Hex) {
    set_standing_orders(sim, units.iter().copied(), None);
    let units = advance(sim, units, goal, |_| true);
    set_standing_orders(sim, units.iter().copied(), Some(StandingOrder::GoTo(goal)));
    if !units.is_empty() {
        sim.emit(CommandEvent::ColumnFormed { side: sim.state.active, units }.into());
    }
}

/// The side's columns, each with its goal.
fn columns(state: &State, side: Side) -> Vec<(Vec<UnitId>, Hex)> {
    let mut columns = Vec::new();
    for units in &state.command.columns {
        if let Some(first) = units.first().and_then(|&id| state.unit(id))
            && first.side == side
            && let Some(StandingOrder::GoTo(goal)) = first.standing_order
        {
            columns.push((units.clone(), goal));
        }
    }
    columns
}

/// At the end of a half-turn each column marches on. Units that were held up are skipped, so that they do not go on
/// alone.
pub(in crate::game) fn advance_columns(sim: &mut Sim, side: Side) {
    for (units, goal) in columns(&sim.state, side) {
        let going = advance(sim, &units, goal, |unit| !unit.skipped);
        set_standing_orders(sim, units.into_iter().filter(|unit| !going.contains(unit)), None);
        let waiting = going.into_iter().filter(|&id| !sim.unit(id).moved && !sim.unit(id).skipped);
        sim.emit_all(waiting.map(|unit| Event::Skipped { unit }).collect::<Vec<_>>());
    }
}

/// A column halts as a whole when any of it has an enemy in sight.
pub(super) fn halt_near_enemies(sim: &mut Sim, side: Side) {
    for (units, _) in columns(&sim.state, side) {
        let view = sim.view(side);
        let alarmed = |unit: &Unit| {
            let mut around = unit.hex().into_iter().flat_map(|hex| hex.within(spotting::range(view, unit).into()));
            around.any(|near| view.enemy_at(near, Layer::Surface, side).is_some())
        };
        if units.iter().filter_map(|&id| view.unit(id)).any(alarmed) {
            set_standing_orders(sim, units, None);
        }
    }
}
