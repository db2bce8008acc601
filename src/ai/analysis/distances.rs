//! How far every hex is from a goal. The charts show the ground alone, never units or flags, so
//! keeping them from one order to the next changes nothing.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::content::schema::{Cost, Domain};
use crate::content::{MovementId, Scenario, UnitType};
use crate::game::State;
use crate::game::rules::classic::movement;
use crate::grid::{Hex, Paths, SearchStep};

/// Faster types than this share their charts, and pay this for a hex that takes a whole move.
const FAST_MOVEMENT: u8 = 5;
/// To a passenger a movement point ashore is as dear as so many afloat.
pub const ASHORE_COST_FACTOR: u32 = 2;
/// What each hex inland adds for a warship, which makes it close with the nearest coast.
const INLAND_COST: u32 = 3;
/// How much farther than the traveller a chart must reach, to price a step back.
const MARGIN: u32 = 12;
/// Charts are drawn to this cost first, and twice as far each time that falls short.
const FIRST_BUDGET: u32 = 32;
/// The atlas is emptied when its charts hold more hexes than this.
const MAX_CACHED_HEXES: usize = 4_000_000;

/// A way of travelling.
#[derive(Clone, Copy)]
pub enum RouteMode<'a> {
    Overland(&'a UnitType),
    /// A ship, and whoever will walk on from the beach.
    Afloat(&'a UnitType, Option<&'a UnitType>),
    Flying,
}

type MovementKey = (MovementId, u8);
/// The goal, the state of the ground, and the gaits afloat and ashore.
type DistanceKey = (Hex, u8, Option<MovementKey>, Option<MovementKey>);

struct DistanceMap {
    paths: Paths,
    budget: u32,
}

#[derive(Default)]
pub struct DistanceCache {
    scenario: Option<Arc<Scenario>>,
    maps: RefCell<BTreeMap<DistanceKey, Arc<DistanceMap>>>,
}

/// The way from one hex to a goal.
pub struct GoalRoute {
    pub goal: Hex,
    /// In movement points.
    pub length: u32,
    distances: Option<Arc<DistanceMap>>,
}

impl GoalRoute {
    /// The movement points to the goal from a hex near the traveller.
    pub fn remaining(&self, hex: Hex) -> u32 {
        let Some(map) = &self.distances else { return hex.distance(self.goal) };
        // The cap hides how far this copy of the chart happens to have been drawn.
        map.paths.cost(hex).unwrap_or(u32::MAX).min(self.length + MARGIN)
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

    /// A search runs outward from the goal, so the traveller makes this step backwards.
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

/// The cost of a step, without the bridges that units make.
fn backward_step_cost(state: &State, kind: &UnitType, SearchStep { from, direction, .. }: SearchStep) -> Option<u32> {
    let by_road = state.scenario.map.road_leads(from, direction);
    let road = if by_road { movement::road_cost(state, kind, from) } else { Cost::Barred };
    let (_, allowance) = movement_key(kind);
    match movement::terrain_cost(state, kind, from).min(road) {
        Cost::Points(points) => (points <= allowance || allowance == FAST_MOVEMENT).then_some(points.into()),
        Cost::All => Some(allowance.into()),
        Cost::Barred => None,
    }
}

/// The same for a step that is made forwards.
pub fn forward_step_cost(state: &State, kind: &UnitType, step: SearchStep) -> Option<u32> {
    backward_step_cost(
        state,
        kind,
        SearchStep { from: step.to, to: step.from, direction: step.direction.opposite(), ..step },
    )
}

impl DistanceCache {
    /// Makes ready for an order in this battle.
    pub fn prepare(&mut self, scenario: &Arc<Scenario>) {
        if !self.scenario.as_ref().is_some_and(|known| Arc::ptr_eq(known, scenario)) {
            *self = Self { scenario: Some(scenario.clone()), ..Self::default() };
        }
    }

    /// `None` if no way leads there.
    pub fn route(&self, state: &State, travel: RouteMode, from: Hex, goal: Hex) -> Option<GoalRoute> {
        let (afloat, ashore) = match travel {
            RouteMode::Overland(kind) => (None, Some(movement_key(kind))),
            RouteMode::Afloat(ship, passenger) => (Some(movement_key(ship)), passenger.map(movement_key)),
            RouteMode::Flying => return Some(GoalRoute { goal, length: from.distance(goal), distances: None }),
        };
        let key = (goal, state.weather.ground as u8, afloat, ashore);
        let mut maps = self.maps.borrow_mut();
        loop {
            let mut budget = FIRST_BUDGET.max(from.distance(goal) * 3 / 2 + MARGIN);
            if let Some(map) = maps.get(&key) {
                let length = map.paths.cost(from);
                if map.is_complete() || length.is_some_and(|length| length + MARGIN <= map.budget) {
                    return Some(GoalRoute { goal, length: length?, distances: Some(map.clone()) });
                }
                budget = budget.max(map.budget * 2);
            }
            if maps.values().map(|map| map.hexes_held(state)).sum::<usize>() > MAX_CACHED_HEXES {
                maps.clear();
            }
            let mut cut_short = false;
            let paths = Paths::search(state.size(), &[goal], budget, |step| {
                let price = travel.step_cost(state, step)?;
                cut_short |= step.spent + price >= budget;
                Some(price)
            });
            maps.insert(key, Arc::new(DistanceMap { paths, budget: if cut_short { budget } else { u32::MAX } }));
        }
    }
}

impl DistanceMap {
    fn is_complete(&self) -> bool {
        self.budget == u32::MAX
    }

    /// About how many hexes it keeps in memory.
    fn hexes_held(&self, state: &State) -> usize {
        (self.budget as usize).saturating_mul(2).saturating_pow(2).min(state.size().area())
    }
}
