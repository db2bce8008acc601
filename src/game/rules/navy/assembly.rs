//! Decides whether a mission's troops and ships have gathered: on a point, or as near to it as there is room.

use super::{MissionOrders, MissionStage, NavalMission};
use crate::content::schema::Layer;
use crate::game::rules::classic::{movement, standing_orders};
use crate::game::rules::command;
use crate::game::{Order, State, Unit};
use crate::grid::{Hex, Paths};

/// A unit farther than this from a point has not gathered there, however crowded it is.
const MAX_RADIUS: u32 = 30;

/// The area that a group of units needs around a point.
pub(super) struct AssemblyArea {
    point: Hex,
    steps: Paths,
    /// There is room for all the units within this many steps.
    pub radius: u32,
}

impl AssemblyArea {
    fn new(state: &State, point: Hex, party: &[&Unit]) -> Self {
        let budget = (2 * party.len() as u32 + 3).min(MAX_RADIUS);
        let open = |hex| party.iter().any(|unit| movement::can_stand(state, &unit.kind, hex));
        let steps = Paths::search(state.size(), &[point], budget, |step| {
            (state.size().contains(step.to) && open(step.to)).then_some(1)
        });
        let mut wanted = party.len();
        let mut radius = 0;
        for &hex in steps.reached() {
            let mut room = state.scenario.stacking_limit();
            for other in state.stack(hex, Layer::Surface).filter(|other| party.iter().all(|unit| unit.id != other.id)) {
                room = if party.iter().any(|unit| unit.side == other.side) { room.saturating_sub(1) } else { 0 };
            }
            wanted = wanted.saturating_sub(room);
            radius = steps.cost(hex).unwrap_or(0);
            if wanted == 0 {
                break;
            }
        }
        Self { point, steps, radius }
    }

    /// Troops that do not all fit on the point get one more hex, because the last to arrive find the nearest hexes
    /// taken.
    pub fn of_troops(state: &State, sailing: &MissionOrders) -> Self {
        let area = Self::new(state, sailing.assembly(), &sailing.waiting(state));
        Self { radius: area.radius + u32::from(area.radius > 0), ..area }
    }

    /// A fleet gets the larger of the radii that it needs at the two ends of its lane.
    pub fn of_fleet(state: &State, sailing: &MissionOrders, station: usize) -> Self {
        let ships = sailing.ships(state);
        let widest = [0, sailing.end()].map(|end| Self::new(state, sailing.lane[end], &ships).radius);
        Self { radius: widest[0].max(widest[1]), ..Self::new(state, sailing.lane[station], &ships) }
    }

    /// Whether the unit is within the radius, or in the crowd around it and unable to get nearer.
    pub fn holds(&self, state: &State, unit: &Unit) -> bool {
        let Some(steps) = unit.hex().and_then(|hex| self.steps.cost(hex)) else { return false };
        let fresh = || Unit { moved: false, ..unit.clone() };
        steps <= self.radius
            || (steps <= 2 * self.radius + 1 && standing_orders::next_leg(state, &fresh(), self.point).is_none())
    }
}

/// The units that an assembling mission is waiting for. After the first trip it does not wait for escorts.
pub fn stragglers<'a>(view: &'a State, mission: &NavalMission) -> Vec<&'a Unit> {
    if mission.stage != MissionStage::Assembling {
        return Vec::new();
    }
    let sailing = &mission.sailing;
    let mut troops = mission.sailing.waiting(view);
    let mut ships = if mission.trips == 0 { sailing.ships(view) } else { sailing.transports(view) };
    let troop_area = AssemblyArea::of_troops(view, sailing);
    let fleet_area = AssemblyArea::of_fleet(view, sailing, 0);
    troops.retain(|unit| {
        !troop_area.holds(view, unit) || command::check_not_engaged(view, &Order::Embark { unit: unit.id }).is_err()
    });
    ships.retain(|ship| !fleet_area.holds(view, ship));
    [troops, ships].concat()
}
