//! Movement: costs, zones of control, fuel, and running into unspotted enemies.

use std::sync::OnceLock;

use super::{bridges, capture, combat, forced_moves, ships_in_port, spotting};
use crate::content::UnitType;
use crate::content::schema::{Cost, Domain, Feature, Ground, Layer, Trait};
use crate::game::engine::refusal::require;
use crate::game::rules::{interactions, victory};
use crate::game::{Event, Fate, Phase, Refusal, Side, Sim, State, Unit, UnitId};
use crate::grid::{Direction, Hex, Paths, SearchStep};

/// What it costs a type to enter `hex` off the road.
pub fn terrain_cost(state: &State, kind: &UnitType, hex: Hex) -> Cost {
    state.terrain(hex).costs(kind.moves_as).on(state.weather.ground)
}

/// What it costs a type to enter `hex` by road.
pub fn road_cost(state: &State, kind: &UnitType, hex: Hex) -> Cost {
    // A road does not open terrain that is closed to every kind of movement.
    if state.terrain(hex).cost.is_empty() {
        return Cost::Barred;
    }
    state.scenario.catalog.road_costs(kind.moves_as).map_or(Cost::Barred, |costs| costs.on(state.weather.ground))
}

fn rail_cost(state: &State, kind: &UnitType) -> Cost {
    state.scenario.catalog.rail_costs(kind.moves_as).map_or(Cost::Barred, |costs| costs.on(state.weather.ground))
}

/// Whether a type could be put down on `hex`, by its terrain or a road or railway through it.
pub fn can_stand(state: &State, kind: &UnitType, hex: Hex) -> bool {
    terrain_cost(state, kind, hex) != Cost::Barred
        || (state.board.has_road(hex) && road_cost(state, kind, hex) != Cost::Barred)
        || (state.board.has_railway(hex) && rail_cost(state, kind) != Cost::Barred)
}

pub(in crate::game) fn check_ground(state: &State, kind: &UnitType, hex: Hex) -> Result<(), Refusal> {
    if can_stand(state, kind, hex) {
        return Ok(());
    }
    Err(Refusal::Impassable { hex, terrain: state.terrain(hex).name.to_lowercase() })
}

/// The cost of one step, by road, rail or a friend's bridge where that is cheaper.
pub fn step_cost(state: &State, kind: &UnitType, side: Side, from: Hex, direction: Direction) -> Cost {
    let to = from.neighbour(direction);
    if !state.size().contains(to) {
        return Cost::Barred;
    }
    let is_pontoon = |unit: &Unit| unit.side == side && !unit.is_carried() && unit.kind.has(Trait::Bridging);
    let by_road = state.board.road_leads(from, direction)
        || (state.terrain(to).has(Feature::River) && state.stack(to, Layer::Surface).any(is_pontoon));
    let by_rail = if state.board.railway_leads(from, direction) { rail_cost(state, kind) } else { Cost::Barred };
    let overland = terrain_cost(state, kind, to).min(by_rail);
    if by_road { overland.min(road_cost(state, kind, to)) } else { overland }
}

/// The movement points to `goal` from `start` and from every hex that is nearer, over any number of turns. Enemies are
/// ignored.
pub fn distances(state: &State, kind: &UnitType, side: Side, start: Hex, goal: Hex) -> Paths {
    let allowance = u32::from(kind.movement.max(1));
    // The search runs outward from the goal, so each step is priced in reverse.
    Paths::search_until(state.size(), &[goal], u32::MAX - 1, &[start], |step| {
        match step_cost(state, kind, side, step.to, step.direction.opposite()) {
            Cost::Points(points) => Some(u32::from(points)).filter(|&points| points <= allowance),
            Cost::All => Some(allowance),
            Cost::Barred => None,
        }
    })
}

fn fuel_per_point(state: &State, unit: &Unit) -> u16 {
    if !unit.burns_fuel() {
        return 0;
    }
    if unit.domain() == Domain::Land && state.weather.ground == Ground::Frozen {
        return state.rules().movement.frozen_fuel_factor.into();
    }
    1
}

/// The fuel that a unit burns in a turn in which it spends this many movement points.
pub fn fuel_burnt(state: &State, unit: &Unit, points: u32) -> u16 {
    let idling = u32::from(unit.stats().movement) * u32::from(state.rules().movement.aircraft_minimum_fuel) / 100;
    let points = if unit.domain() == Domain::Air { points.max(idling) } else { points };
    (points as u16).saturating_mul(fuel_per_point(state, unit)).min(unit.stocks.fuel)
}

/// Its movement points, as far as its fuel lasts.
pub fn allowance(state: &State, unit: &Unit) -> u32 {
    let by_fuel = unit.stocks.fuel.checked_div(fuel_per_point(state, unit)).unwrap_or(u16::MAX);
    u16::from(interactions::speed_after_damage(state, unit)).min(by_fuel).into()
}

/// Whether the unit could end a move on the hex, as far as other units go.
pub(super) fn can_stop(state: &State, unit: &Unit, hex: Hex) -> bool {
    state.has_room(hex, unit.layer(), unit) || ships_in_port::drives_out_ships(state, unit, hex)
}

/// The paths open to a unit either on foot or mounted.
struct MoveMode {
    unit: Unit,
    paths: Paths,
    /// The paths that pass no remembered enemy. Few routes need them.
    detours: OnceLock<Paths>,
}

/// Where a unit can get to from `start`. A path may end on a hex in `dead_ends`, but does not go on from it.
fn search(state: &State, unit: &Unit, start: Hex, dead_ends: &[Hex]) -> Paths {
    let budget = allowance(state, unit);
    let layer = unit.layer();
    let side = unit.side;
    // The search asks about all six steps from a hex in a row, so the answer for the last hex is kept.
    let mut last_hex = start;
    let mut must_stop = false;
    Paths::search(state.size(), &[start], budget, |SearchStep { from, to, direction, spent }| {
        if last_hex != from {
            // An enemy on the hex itself is a ship in port, and driving it out ends the move.
            let meets_ships = state.enemy_at(from, layer, side).is_some();
            must_stop = meets_ships || state.enemies_around(from, layer, side) > 0 || dead_ends.contains(&from);
            last_hex = from;
        }
        let is_held = state.enemy_at(to, layer, side).is_some() && !ships_in_port::drives_out_ships(state, unit, to);
        if must_stop || is_held {
            return None;
        }
        match step_cost(state, unit.stats(), side, from, direction) {
            Cost::Points(points) => Some(points.into()),
            Cost::All if spent == 0 => Some(budget),
            Cost::All | Cost::Barred => None,
        }
    })
}

impl MoveMode {
    fn new(state: &State, unit: Unit, start: Hex) -> Self {
        Self { paths: search(state, &unit, start, &[]), unit, detours: OnceLock::new() }
    }

    /// The paths to follow to `to`: the cheapest, unless that passes one of the `remembered` hexes and another does
    /// not.
    fn paths_to(&self, state: &State, to: Hex, remembered: &[Hex]) -> &Paths {
        if remembered.is_empty() {
            return &self.paths;
        }
        let cheapest = self.paths.path_to(to).unwrap_or_default();
        if !cheapest.iter().any(|hex| remembered.contains(hex)) {
            return &self.paths;
        }
        let start = self.paths.reached()[0];
        let detours = self.detours.get_or_init(|| search(state, &self.unit, start, remembered));
        if detours.cost(to).is_some() { detours } else { &self.paths }
    }

    fn route(&self, state: &State, to: Hex, remembered: &[Hex]) -> Option<MoveRoute> {
        let paths = self.paths_to(state, to, remembered);
        let path = paths.path_to(to)?;
        let burnt = |&hex: &Hex| fuel_burnt(state, &self.unit, paths.cost(hex).unwrap_or(0));
        Some(MoveRoute {
            unit: self.unit.id,
            mounted: self.unit.mounted,
            points: paths.cost(to)?,
            fuel: path.iter().map(|hex| self.unit.stocks.fuel - burnt(hex)).collect(),
            remembered_enemy: path.iter().copied().find(|hex| remembered.contains(hex)),
            path,
        })
    }
}

/// Where a unit can move this half-turn, as far as the given state shows.
pub struct Reach {
    /// On foot first, since a unit mounts only when it must.
    modes: Vec<MoveMode>,
    destinations: Vec<Hex>,
    /// The hexes within reach where an enemy may still be. They are looked up when the first route is asked for.
    remembered: OnceLock<Vec<Hex>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveRoute {
    pub unit: UnitId,
    /// The hexes entered, in order.
    pub path: Vec<Hex>,
    pub points: u32,
    pub mounted: bool,
    /// The fuel left on reaching each hex of the path.
    pub fuel: Vec<u16>,
    /// The first hex of the path on which an enemy was last seen, if no path avoids them all.
    pub remembered_enemy: Option<Hex>,
}

impl Reach {
    /// Empty for a unit that has moved or is off the map.
    pub fn of(state: &State, unit: &Unit) -> Self {
        let mut modes = Vec::new();
        if let Some(start) = unit.hex()
            && !unit.moved
        {
            modes.push(MoveMode::new(state, unit.clone(), start));
            if unit.transport.is_some() && !unit.is_carried() {
                modes.push(MoveMode::new(state, Unit { mounted: true, ..unit.clone() }, start));
            }
        }
        let reached = modes.iter().flat_map(|mode| &mode.paths.reached()[1..]).copied();
        let mut destinations: Vec<Hex> = reached.filter(|&hex| can_stop(state, unit, hex)).collect();
        destinations.sort_unstable();
        destinations.dedup();
        Self { modes, destinations, remembered: OnceLock::new() }
    }

    fn remembered(&self, state: &State) -> &[Hex] {
        self.remembered.get_or_init(|| {
            let Some(first) = self.modes.first() else { return Vec::new() };
            let hexes = state.possible_ambushers(&first.unit).map(|sighting| sighting.contact.hex);
            hexes.filter(|&hex| self.modes.iter().any(|mode| mode.paths.cost(hex).is_some())).collect()
        })
    }

    /// The hexes that it can stop on, in order, without its own.
    pub fn destinations(&self) -> &[Hex] {
        &self.destinations
    }

    /// The same reach, with only the destinations that `is_allowed` accepts.
    pub fn limited_to(mut self, is_allowed: impl Fn(Hex) -> bool) -> Self {
        self.destinations.retain(|&hex| is_allowed(hex));
        self
    }

    pub fn contains(&self, hex: Hex) -> bool {
        self.destinations.binary_search(&hex).is_ok()
    }

    /// Whether it could get to `hex` without mounting, if there were room for it there.
    pub fn could_walk_to(&self, hex: Hex) -> bool {
        self.modes.iter().any(|mode| !mode.unit.mounted && mode.paths.cost(hex).is_some())
    }

    fn mode_to(&self, hex: Hex) -> Option<&MoveMode> {
        if !self.contains(hex) {
            return None;
        }
        self.modes.iter().find(|mode| mode.paths.cost(hex).is_some())
    }

    /// Whether it would arrive on `hex` aboard its own transport.
    pub fn rides_to(&self, hex: Hex) -> bool {
        self.mode_to(hex).is_some_and(|mode| mode.unit.mounted)
    }

    pub fn route(&self, state: &State, to: Hex) -> Option<MoveRoute> {
        self.mode_to(to)?.route(state, to, self.remembered(state))
    }

    /// Whether it can get to `to` without entering a hex where an enemy is remembered.
    pub fn has_clear_route(&self, state: &State, to: Hex) -> bool {
        if self.remembered(state).is_empty() {
            return self.contains(to);
        }
        self.route(state, to).is_some_and(|route| route.remembered_enemy.is_none())
    }

    /// The unit as it would be after moving to `hex`, for forecasts.
    pub fn unit_after_move(&self, state: &State, hex: Hex) -> Option<Unit> {
        let mode = self.mode_to(hex)?;
        let paths = mode.paths_to(state, hex, self.remembered(state));
        let mut unit = Unit { moved: true, ..mode.unit.clone() };
        unit.stocks.fuel -= fuel_burnt(state, &unit, paths.cost(hex)?);
        unit.relocate(hex);
        Some(unit)
    }
}

pub(in crate::game) fn check_mobile(state: &State, unit: &Unit) -> Result<(), Refusal> {
    let riding = unit.as_mounted();
    require(unit.stats().movement > 0 || riding.stats().movement > 0, Refusal::Immobile)?;
    require(allowance(state, unit) > 0 || allowance(state, &riding) > 0, Refusal::NoFuel)
}

pub(in crate::game) fn route(state: &State, unit: &Unit, to: Hex) -> Result<MoveRoute, Refusal> {
    require(!unit.moved, Refusal::AlreadyMoved)?;
    require(unit.hex() != Some(to), Refusal::AlreadyThere(to))?;
    check_mobile(state, unit)?;
    require(can_stop(state, unit, to), Refusal::Occupied(to))?;
    if let Some(route) = Reach::of(state, unit).route(state, to) {
        return Ok(route);
    }
    check_ground(state, unit.stats(), to)?;
    Err(Refusal::OutOfReach(to))
}

/// Moves a unit along a route that was planned on its side's view. It stops early if it meets an unspotted enemy.
pub(in crate::game) fn travel(sim: &mut Sim, route: MoveRoute) {
    let id = route.unit;
    let mut path = route.path;
    if route.mounted != sim.unit(id).mounted {
        sim.emit(Event::Mounted { unit: id, mounted: route.mounted });
    }
    bridges::stop_before_unknown_gap(sim, id, &mut path);
    stop_at_ships_in_port(sim, id, &mut path);

    let state = &sim.state;
    let unit = sim.unit(id);
    let side = unit.side;
    let layer = unit.layer();
    let start = unit.hex().expect("a route starts on the map");
    let ambusher = stop_before_enemy(state, unit, &mut path);
    let farthest = path.last().copied().unwrap_or(start);
    let fuel = if path.is_empty() { unit.stocks.fuel - fuel_burnt(state, unit, 0) } else { route.fuel[path.len() - 1] };
    let radius = spotting::range(state, unit);
    let scouted = path.clone();
    // If it was stopped on a hex that friends fill, it falls back along its path.
    while path.last().is_some_and(|&hex| !state.has_room(hex, layer, unit)) {
        path.pop();
    }

    let fell_back = path.len() < scouted.len();
    let walked = [&[start], &path[..]].concat();
    sim.emit(Event::Moved { unit: id, path, fuel });
    spotting::watch_move(sim, id, &walked);
    spotting::look(sim, side, radius, scouted);
    if let Some(enemy) = ambusher {
        combat::surprise(sim, id, farthest, enemy);
    }
    if fell_back {
        forced_moves::finish_forced_move(sim, id);
    } else if walked.len() > 1 {
        arrive(sim, id);
    }
}

/// Ends the path before the first enemy on it, and returns that enemy.
fn stop_before_enemy(state: &State, unit: &Unit, path: &mut Vec<Hex>) -> Option<UnitId> {
    for step in 0..path.len() {
        if let Some(enemy) = state.opponent_at(path[step], unit.layer(), unit) {
            path.truncate(step);
            return Some(enemy.id);
        }
    }
    None
}

/// If the first enemies on a land unit's path are ships in port, drives them out and ends the path there.
fn stop_at_ships_in_port(sim: &mut Sim, id: UnitId, path: &mut Vec<Hex>) {
    let unit = sim.unit(id);
    let side = unit.side;
    let Some(step) = path.iter().position(|&hex| sim.state.enemy_at(hex, unit.layer(), side).is_some()) else {
        return;
    };
    if ships_in_port::drives_out_ships(&sim.state, unit, path[step]) {
        path.truncate(step + 1);
        ships_in_port::drive_out_ships(sim, side, path[step]);
    }
}

/// Ends a move, if the unit is still in play: it captures any place, looks around, and leaves the map if it is on an
/// exit.
pub(in crate::game) fn arrive(sim: &mut Sim, id: UnitId) {
    let state = &sim.state;
    let Some((unit, hex)) = state.unit_on_map(id) else { return };
    if state.phase != Phase::Battle {
        return;
    }
    let leaves = victory::exits(state, id).any(|exit| exit == hex);
    sim.emit_all(capture::capture(state, unit, hex));
    spotting::look_around(sim, id);
    spotting::update_sightings(sim);
    if leaves {
        sim.emit(Event::Removed { unit: id, fate: Fate::Exited });
    }
}
