//! Ships, docks and missions, as JSON.

use serde::Serialize;

use crate::content::schema::{Id, Priority, RatingPenalty};
use crate::game::rules::logistics::Goods;
use crate::game::rules::navy::{self, MissionId, NavalMission, RepairJob, ShipDamage, Timetable, Tonnes};
use crate::game::{Side, State, Turn, Unit, UnitId};
use crate::grid::Hex;

#[derive(Serialize)]
pub struct NavyJson<'a> {
    missions: Vec<MissionJson<'a>>,
    docks: Vec<DockJson>,
    ships: Vec<ShipJson<'a>>,
}

#[derive(Serialize)]
struct MissionJson<'a> {
    side: Side,
    #[serde(flatten)]
    mission: &'a NavalMission,
    timetable: Timetable,
}

#[derive(Serialize)]
struct DockJson {
    side: Side,
    hex: Hex,
    points: u32,
    yard_points: u32,
    tonnes: u32,
}

#[derive(Serialize)]
struct ShipJson<'a> {
    id: UnitId,
    displacement: u32,
    lift: Tonnes,
    speed: u8,
    flooding: u32,
    handicap: RatingPenalty,
    damage: &'a [ShipDamage],
    priority: Priority,
    jobs: Vec<RepairJson>,
    mission: Option<MissionId>,
    freight: Goods,
}

#[derive(Serialize)]
struct RepairJson {
    /// Null for a strength point of the hull.
    effect: Option<Id>,
    points: u32,
    done: u32,
    major: bool,
    ready: Option<Turn>,
}

impl<'a> NavyJson<'a> {
    /// `None` with the system off.
    pub fn of(state: &'a State) -> Option<Self> {
        if !navy::is_on(state) {
            return None;
        }
        let mut missions = Vec::new();
        let mut docks = Vec::new();
        for side in Side::BOTH {
            let mission_json = |mission| MissionJson { side, mission, timetable: Timetable::of(state, side, mission) };
            missions.extend(state.missions(side).iter().map(mission_json));
            let dock = |navy::RepairDock { hex, points, yard_points, tonnes }| DockJson {
                side,
                hex,
                points,
                yard_points,
                tonnes,
            };
            docks.extend(navy::docks(state, side).into_iter().map(dock));
        }
        let schedules = Side::BOTH.map(|side| navy::schedule(state, side));
        let ships = state.units().filter(|unit| navy::is_ship(state, unit));
        let ships = ships.map(|ship| ShipJson::of(state, ship, &schedules[ship.side])).collect();
        Some(Self { missions, docks, ships })
    }
}

impl<'a> ShipJson<'a> {
    fn of(state: &'a State, ship: &Unit, schedule: &[RepairJob]) -> Self {
        let condition = state.ship_condition(ship.id);
        let scheduled: Vec<RepairJob> = schedule.iter().filter(|job| job.ship == ship.id).cloned().collect();
        let repair = |RepairJob { effect, def, done, ready, .. }| RepairJson {
            effect,
            points: def.points,
            done,
            major: def.major,
            ready,
        };
        Self {
            id: ship.id,
            displacement: navy::displacement(state, ship),
            lift: navy::lift(state, ship),
            speed: navy::speed(state, ship),
            flooding: navy::flooding(state, ship),
            handicap: navy::handicap(state, ship),
            damage: &condition.hits,
            priority: condition.priority,
            jobs: if scheduled.is_empty() { navy::jobs(state, ship) } else { scheduled }
                .into_iter()
                .map(repair)
                .collect(),
            mission: state.mission_of(ship).map(|mission| mission.id),
            freight: condition.freight,
        }
    }
}
