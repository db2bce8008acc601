//! How far every hex is from a goal. The charts show the ground alone, never units or flags, so
//! keeping them from one order to the next changes nothing.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::content::schema::{Cost, Domain};
use crate::content::{MovementId, Scenario, UnitType};
use crate::game::State;
use crate::game::classic::movement;
use crate::grid::{Hex, Paths, Step};

/// Faster types than this share their charts, and pay this for a hex that takes a whole move.
const FAST: u8 = 5;
/// To a passenger a movement point ashore is as dear as so many afloat.
pub const ASHORE: u32 = 2;
/// What each hex inland adds for a warship, which makes it close with the nearest coast.
const INLAND: u32 = 3;
/// How much farther than the traveller a chart must reach, to price a step back.
const MARGIN: u32 = 12;
/// Charts are drawn to this cost first, and twice as far each time that falls short.
const FIRST_BUDGET: u32 = 32;
/// The atlas is emptied when its charts hold more hexes than this.
const MOST_HEXES: usize = 4_000_000;

/// A way of travelling.
#[derive(Clone, Copy)]
pub enum Travel<'a> {
    Overland(&'a UnitType),
    /// A ship, and whoever will walk on from the beach.
    Afloat(&'a UnitType, Option<&'a UnitType>),
    Flying,
}

type Gait = (MovementId, u8);
/// The goal, the state of the ground, and the gaits afloat and ashore.
type Key = (Hex, u8, Option<Gait>, Option<Gait>);

struct Chart {
    paths: Paths,
    budget: u32,
}

#[derive(Default)]
pub struct Atlas {
    scenario: Option<Arc<Scenario>>,
    charts: RefCell<BTreeMap<Key, Arc<Chart>>>,
}

/// The way from one hex to a goal.
pub struct Way {
    pub goal: Hex,
    /// In movement points.
    pub length: u32,
    chart: Option<Arc<Chart>>,
}

impl Way {
    /// The movement points to the goal from a hex near the traveller.
    pub fn left(&self, hex: Hex) -> u32 {
        let Some(chart) = &self.chart else { return hex.distance(self.goal) };
        // The cap hides how far this copy of the chart happens to have been drawn.
        chart.paths.cost(hex).unwrap_or(u32::MAX).min(self.length + MARGIN)
    }
}

impl<'a> Travel<'a> {
    pub fn of(kind: &'a UnitType) -> Self {
        match kind.class.domain() {
            Domain::Land => Self::Overland(kind),
            Domain::Sea => Self::Afloat(kind, None),
            Domain::Air => Self::Flying,
        }
    }

    /// A search runs outward from the goal, so the traveller makes this step backwards.
    fn price(self, state: &State, step: Step) -> Option<u32> {
        match self {
            Self::Overland(kind) => points(state, kind, step),
            Self::Afloat(ship, _) if movement::can_stand(state, ship, step.to) => points(state, ship, step).or(Some(1)),
            Self::Afloat(_, Some(passenger)) => points(state, passenger, step).map(|points| points * ASHORE),
            Self::Afloat(ship, None) => (!movement::can_stand(state, ship, step.from)).then_some(INLAND),
            Self::Flying => Some(1),
        }
    }
}

fn gait(kind: &UnitType) -> Gait {
    (kind.moves_as, kind.movement.clamp(1, FAST))
}

/// The cost of a step, without the bridges that units make.
fn points(state: &State, kind: &UnitType, Step { from, direction, .. }: Step) -> Option<u32> {
    let by_road = state.scenario.map.road_leads(from, direction);
    let road = if by_road { movement::road_cost(state, kind, from) } else { Cost::Barred };
    let (_, allowance) = gait(kind);
    match movement::terrain_cost(state, kind, from).min(road) {
        Cost::Points(points) => (points <= allowance || allowance == FAST).then_some(points.into()),
        Cost::All => Some(allowance.into()),
        Cost::Barred => None,
    }
}

/// The same for a step that is made forwards.
pub fn entering(state: &State, kind: &UnitType, step: Step) -> Option<u32> {
    points(state, kind, Step { from: step.to, to: step.from, direction: step.direction.opposite(), ..step })
}

impl Atlas {
    /// Makes ready for an order in this battle.
    pub fn open(&mut self, scenario: &Arc<Scenario>) {
        if !self.scenario.as_ref().is_some_and(|known| Arc::ptr_eq(known, scenario)) {
            *self = Self { scenario: Some(scenario.clone()), ..Self::default() };
        }
    }

    /// `None` if no way leads there.
    pub fn way(&self, state: &State, travel: Travel, from: Hex, goal: Hex) -> Option<Way> {
        let (afloat, ashore) = match travel {
            Travel::Overland(kind) => (None, Some(gait(kind))),
            Travel::Afloat(ship, passenger) => (Some(gait(ship)), passenger.map(gait)),
            Travel::Flying => return Some(Way { goal, length: from.distance(goal), chart: None }),
        };
        let (key, mut charts) = ((goal, state.weather.ground as u8, afloat, ashore), self.charts.borrow_mut());
        loop {
            let mut budget = FIRST_BUDGET.max(from.distance(goal) * 3 / 2 + MARGIN);
            if let Some(chart) = charts.get(&key) {
                let length = chart.paths.cost(from);
                if chart.is_whole() || length.is_some_and(|length| length + MARGIN <= chart.budget) {
                    return Some(Way { goal, length: length?, chart: Some(chart.clone()) });
                }
                budget = budget.max(chart.budget * 2);
            }
            if charts.values().map(|chart| chart.hexes(state)).sum::<usize>() > MOST_HEXES {
                charts.clear();
            }
            let mut cut_short = false;
            let paths = Paths::search(state.size(), &[goal], budget, |step| {
                let price = travel.price(state, step)?;
                cut_short |= step.spent + price >= budget;
                Some(price)
            });
            charts.insert(key, Arc::new(Chart { paths, budget: if cut_short { budget } else { u32::MAX } }));
        }
    }
}

impl Chart {
    fn is_whole(&self) -> bool {
        self.budget == u32::MAX
    }

    /// About how many hexes it keeps in memory.
    fn hexes(&self, state: &State) -> usize {
        (self.budget as usize).saturating_mul(2).saturating_pow(2).min(state.size().area())
    }
}
