//! What `show --json` gives of ships and missions.

use serde::Serialize;

use crate::content::schema::{Handicap, Id, Priority};
use crate::game::logistics::Goods;
use crate::game::navy::{self, Hit, Job, Mission, MissionId, Timetable, Tonnes};
use crate::game::{Side, State, Turn, Unit, UnitId};
use crate::grid::Hex;

#[derive(Serialize)]
pub struct Navy<'a> {
    missions: Vec<Voyage<'a>>,
    docks: Vec<Dock>,
    ships: Vec<Ship<'a>>,
}

#[derive(Serialize)]
struct Voyage<'a> {
    side: Side,
    #[serde(flatten)]
    mission: &'a Mission,
    timetable: Timetable,
}

#[derive(Serialize)]
struct Dock {
    side: Side,
    hex: Hex,
    points: u32,
    yard_points: u32,
    tonnes: u32,
}

#[derive(Serialize)]
struct Ship<'a> {
    id: UnitId,
    displacement: u32,
    lift: Tonnes,
    speed: u8,
    flooding: u32,
    handicap: Handicap,
    damage: &'a [Hit],
    priority: Priority,
    jobs: Vec<Repair>,
    mission: Option<MissionId>,
    freight: Goods,
}

#[derive(Serialize)]
struct Repair {
    /// Null for a strength point of the hull.
    effect: Option<Id>,
    points: u32,
    done: u32,
    major: bool,
    ready: Option<Turn>,
}

impl<'a> Navy<'a> {
    /// `None` with the system off.
    pub fn of(state: &'a State) -> Option<Self> {
        navy::is_on(state).then_some(())?;
        let (mut missions, mut docks) = (Vec::new(), Vec::new());
        for side in Side::BOTH {
            let voyage = |mission| Voyage { side, mission, timetable: Timetable::of(state, side, mission) };
            missions.extend(state.missions(side).iter().map(voyage));
            let dock =
                |navy::Dock { hex, points, yard_points, tonnes }| Dock { side, hex, points, yard_points, tonnes };
            docks.extend(navy::docks(state, side).into_iter().map(dock));
        }
        let schedules = Side::BOTH.map(|side| navy::schedule(state, side));
        let ships = state.units().filter(|unit| navy::is_ship(state, unit));
        let ships = ships.map(|ship| Ship::of(state, ship, &schedules[ship.side])).collect();
        Some(Self { missions, docks, ships })
    }
}

impl<'a> Ship<'a> {
    fn of(state: &'a State, ship: &Unit, schedule: &[Job]) -> Self {
        let condition = state.condition(ship.id);
        let dated: Vec<Job> = schedule.iter().filter(|job| job.ship == ship.id).cloned().collect();
        let repair =
            |Job { effect, def, done, ready, .. }| Repair { effect, points: def.points, done, major: def.major, ready };
        Self {
            id: ship.id,
            displacement: navy::displacement(state, ship),
            lift: navy::lift(state, ship),
            speed: navy::speed(state, ship),
            flooding: navy::flooding(state, ship),
            handicap: navy::handicap(state, ship),
            damage: &condition.hits,
            priority: condition.priority,
            jobs: if dated.is_empty() { navy::jobs(state, ship) } else { dated }.into_iter().map(repair).collect(),
            mission: state.mission_of(ship).map(|mission| mission.id),
            freight: condition.freight,
        }
    }
}
