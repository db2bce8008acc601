//! The movement cost from every hex to a goal, cached between orders.
//!
//! The costs depend on the ground alone, never on units or on who owns a place, so the cache cannot change an order.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::distance_map::DistanceMap;
use crate::content::schema::{Cost, Domain};
use crate::content::{MovementId, UnitType};
use crate::game::rules::classic::movement;
use crate::game::rules::navy;
use crate::game::{Board, State};
use crate::grid::{Grid, Hex, Paths, SearchStep, Size};

/// Types with at least this much movement share their distance maps, and pay this for a hex that takes a whole move.
const FAST_MOVEMENT: u8 = 5;
/// For a passenger, a movement point on land costs as much as this many at sea.
pub const ASHORE_COST_FACTOR: u32 = 2;
/// The cost of a land hex to a warship. It leads the ship to the coast nearest to an inland goal.
const INLAND_COST: u32 = 3;
/// How far past the traveller a distance map must reach, so that a step away from the goal has a cost too.
const MARGIN: u32 = 12;
/// The cache is emptied when its maps hold more hexes than this.
const MAX_CACHED_HEXES: usize = 4_000_000;

/// How a unit travels to its goal.
#[derive(Clone, Copy)]
pub enum RouteMode<'a> {
    Overland(&'a UnitType),
    /// A ship, and the passenger that will walk on from the beach, if it has one.
    Afloat(&'a UnitType, Option<&'a UnitType>),
    Flying,
}

/// A movement type and allowance. Unit types with the same key share their distance maps.
type MovementKey = (MovementId, u8);
/// The goal, the weather's effect on the ground, and the movement at sea and on land.
type DistanceKey = (Hex, u8, Option<MovementKey>, Option<MovementKey>);

/// For each hex that can be walked to from a place, the first such place.
type LandmassLabels = Grid<Option<Hex>>;
/// The goals, the weather's effect on the ground, and a type's movement.
type WholeMapKey = (Vec<Hex>, u8, MovementId, u8);

/// The same for one goal.
type JoinKey = (Hex, u8, MovementId, u8);

/// Distance maps by their keys.
struct DistanceMaps<K> {
    by_key: BTreeMap<K, Arc<DistanceMap>>,
    hexes_held: usize,
}

#[derive(Default)]
pub struct DistanceCache {
    /// The ground that the maps were drawn on.
    board: Option<Arc<Board>>,
    routes: RefCell<DistanceMaps<DistanceKey>>,
    joins: RefCell<DistanceMaps<JoinKey>>,
    whole_maps: RefCell<BTreeMap<WholeMapKey, Arc<Paths>>>,
    landmasses: RefCell<BTreeMap<(u8, MovementId), Arc<LandmassLabels>>>,
}

/// How far a traveller, and the hexes around it, are from a goal.
pub struct GoalRoute {
    pub goal: Hex,
    /// In movement points.
    pub length: u32,
    distances: Option<Arc<DistanceMap>>,
}

impl GoalRoute {
    /// The movement points from `hex` to the goal. It is exact only for hexes near the traveller.
    pub fn remaining(&self, hex: Hex) -> u32 {
        let Some(map) = &self.distances else { return hex.distance(self.goal) };
        // Without the cap, the result would depend on how far the cached map happens to have been searched.
        map.cost(hex).unwrap_or(u32::MAX).min(self.length + MARGIN)
    }
}

impl<'a> RouteMode<'a> {
    pub fn of(kind: &'a UnitType) -> Self {
        match kind.class.domain() {
            Domain::Land => Self::Overland(kind),
            Domain::Sea => Self::Afloat(kind, None),
            Domain::Air => Self::Flying,
        }
    }

    /// The cost of a search step. The search runs outward from the goal, so the traveller takes the step backwards.
    fn step_cost(self, state: &State, step: SearchStep) -> Option<u32> {
        match self {
            Self::Overland(kind) => backward_step_cost(state, kind, step),
            Self::Afloat(ship, _) if movement::can_stand(state, ship, step.to) => {
                backward_step_cost(state, ship, step).or(Some(1))
            }
            Self::Afloat(_, Some(passenger)) => {
                backward_step_cost(state, passenger, step).map(|points| points * ASHORE_COST_FACTOR)
            }
            Self::Afloat(ship, None) => (!movement::can_stand(state, ship, step.from)).then_some(INLAND_COST),
            Self::Flying => Some(1),
        }
    }
}

fn movement_key(kind: &UnitType) -> MovementKey {
    (kind.moves_as, kind.movement.clamp(1, FAST_MOVEMENT))
}

/// The cost of going from `step.to` to `step.from`. Bridges that units make are ignored.
fn backward_cost(state: &State, kind: &UnitType, SearchStep { from, direction, .. }: SearchStep) -> Cost {
    let by_road = state.board.road_leads(from, direction);
    let road = if by_road { movement::road_cost(state, kind, from) } else { Cost::Barred };
    movement::terrain_cost(state, kind, from).min(road)
}

/// The same in movement points, if the step is possible.
fn backward_step_cost(state: &State, kind: &UnitType, step: SearchStep) -> Option<u32> {
    let (_, allowance) = movement_key(kind);
    match backward_cost(state, kind, step) {
        Cost::Points(points) => (points <= allowance || allowance == FAST_MOVEMENT).then_some(points.into()),
        Cost::All => Some(allowance.into()),
        Cost::Barred => None,
    }
}

/// Like `backward_step_cost`, by the type's own allowance and not by the one that fast types share.
fn exact_step_cost(state: &State, kind: &UnitType, step: SearchStep) -> Option<u32> {
    let allowance = kind.movement.max(1);
    match backward_cost(state, kind, step) {
        Cost::Points(points) => (points <= allowance).then_some(points.into()),
        Cost::All => Some(allowance.into()),
        Cost::Barred => None,
    }
}

/// The cost of going from `step.from` to `step.to`. Bridges that units make are ignored.
pub fn forward_step_cost(state: &State, kind: &UnitType, step: SearchStep) -> Option<u32> {
    backward_step_cost(
        state,
        kind,
        SearchStep { from: step.to, to: step.from, direction: step.direction.opposite(), ..step },
    )
}

impl DistanceCache {
    /// Call this before each order. It empties the cache if the ground has changed, and then returns true.
    pub fn prepare(&mut self, state: &State) -> bool {
        let is_stale = !self.board.as_ref().is_some_and(|board| state.has_board(board));
        if is_stale {
            *self = Self { board: Some(state.board.clone()), ..Self::default() };
        }
        is_stale
    }

    /// The movement points from every hex to the nearest of `goals`. Unlike `movement::distances`, it ignores
    /// railways and the bridges that units make.
    pub fn to_goals(&self, state: &State, kind: &UnitType, goals: &[Hex]) -> Arc<Paths> {
        let mut maps = self.whole_maps.borrow_mut();
        if maps.len() * state.size().area() > MAX_CACHED_HEXES {
            maps.clear();
        }
        let key = (goals.to_vec(), state.weather.ground as u8, kind.moves_as, kind.movement);
        let search = || Paths::search(state.size(), goals, u32::MAX - 1, |step| exact_step_cost(state, kind, step));
        maps.entry(key).or_insert_with(|| Arc::new(search())).clone()
    }

    pub fn landmasses(&self, state: &State, walker: &UnitType) -> Arc<LandmassLabels> {
        let key = (state.weather.ground as u8, walker.moves_as);
        self.landmasses.borrow_mut().entry(key).or_insert_with(|| Arc::new(label_landmasses(state, walker))).clone()
    }

    /// Whether a type can get from one hex to another at all.
    pub fn is_joined(&self, state: &State, kind: &UnitType, from: Hex, goal: Hex) -> bool {
        if self.are_apart(state, kind, from, goal) {
            return false;
        }
        let key = (goal, state.weather.ground as u8, kind.moves_as, kind.movement);
        let price = |step| exact_step_cost(state, kind, step);
        let map = self.joins.borrow_mut().covering(key, state.size(), goal, from, price);
        map.cost(from).is_some()
    }

    /// Whether two hexes are known to be on different landmasses. It spares a search of the whole of one of them.
    fn are_apart(&self, state: &State, kind: &UnitType, from: Hex, goal: Hex) -> bool {
        if !navy::is_on(state) || kind.class.domain() != Domain::Land {
            return false;
        }
        let landmass_of = self.landmasses(state, kind);
        let landmass = |hex| landmass_of.get(hex).copied().flatten().filter(|_| movement::can_stand(state, kind, hex));
        landmass(from).zip(landmass(goal)).is_some_and(|(here, there)| here != there)
    }

    /// The route from `from` to `goal`, or `None` if the goal cannot be reached.
    pub fn route(&self, state: &State, travel: RouteMode, from: Hex, goal: Hex) -> Option<GoalRoute> {
        let (afloat, ashore) = match travel {
            RouteMode::Overland(kind) => (None, Some(movement_key(kind))),
            RouteMode::Afloat(ship, passenger) => (Some(movement_key(ship)), passenger.map(movement_key)),
            RouteMode::Flying => return Some(GoalRoute { goal, length: from.distance(goal), distances: None }),
        };
        if let RouteMode::Overland(kind) = travel
            && self.are_apart(state, kind, from, goal)
        {
            return None;
        }
        let key = (goal, state.weather.ground as u8, afloat, ashore);
        let price = |step| travel.step_cost(state, step);
        let map = self.routes.borrow_mut().covering(key, state.size(), goal, from, price);
        Some(GoalRoute { goal, length: map.cost(from)?, distances: Some(map) })
    }
}

impl<K> Default for DistanceMaps<K> {
    fn default() -> Self {
        Self { by_key: BTreeMap::new(), hexes_held: 0 }
    }
}

impl<K: Ord> DistanceMaps<K> {
    /// The map to `goal`, searched to `MARGIN` past `from`.
    fn covering(
        &mut self,
        key: K,
        size: Size,
        goal: Hex,
        from: Hex,
        price: impl Fn(SearchStep) -> Option<u32>,
    ) -> Arc<DistanceMap> {
        if self.hexes_held > MAX_CACHED_HEXES {
            *self = Self::default();
        }
        let map = self.by_key.entry(key).or_insert_with(|| {
            let map = DistanceMap::new(size, goal);
            self.hexes_held += map.hexes_held();
            Arc::new(map)
        });
        if !map.covers(from, MARGIN) {
            self.hexes_held -= map.hexes_held();
            Arc::make_mut(map).extend(from, MARGIN, price);
            self.hexes_held += map.hexes_held();
        }
        map.clone()
    }
}

fn label_landmasses(state: &State, walker: &UnitType) -> LandmassLabels {
    let size = state.size();
    let is_walkable = |hex| size.contains(hex) && movement::can_stand(state, walker, hex);
    let mut landmass_of = Grid::filled(size, None);
    for &place in state.places.keys() {
        if landmass_of[place].is_some() {
            continue;
        }
        let land = Paths::search(size, &[place], u32::MAX - 1, |step| is_walkable(step.to).then_some(1));
        for &hex in land.reached() {
            landmass_of[hex] = Some(place);
        }
    }
    landmass_of
}
