//! Predicts what a mission will carry and when it will arrive, if neither the enemy nor the weather interferes.

use serde::Serialize;

use super::assembly::AssemblyArea;
use super::stowage::Manifest;
use super::{MissionKind, MissionStage, NavalMission, ShipLoad, freight, sea_lane};
use crate::content::schema::Date;
use crate::game::model::calendar;
use crate::game::rules::classic::{movement, standing_orders};
use crate::game::rules::logistics::Goods;
use crate::game::{Side, State, Turn, Unit, UnitId};
use crate::grid::Hex;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Trip {
    /// The turn at whose end it arrives.
    pub turn: Turn,
    pub date: Date,
    /// Empty for a supply mission.
    pub loads: Vec<ShipLoad>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Timetable {
    /// The fleet's movement points.
    pub pace: u32,
    /// The turns that the passage takes, one way.
    pub crossing: u32,
    /// The trips that are still to arrive, any under way included. Of a supply mission, only the next.
    pub trips: Vec<Trip>,
    /// What each transport of a supply mission carries, or would take on now.
    pub freight: Vec<(UnitId, Goods)>,
    /// The ships whose fuel does not last there and back.
    pub short_of_fuel: Vec<UnitId>,
}

pub fn date_of(state: &State, turn: Turn) -> Date {
    calendar::date_of(&state.scenario, turn)
}

/// The turns that the slowest of these units needs to come within `radius` of a point.
fn turns_to_assemble(state: &State, party: &[&Unit], point: Hex, radius: u32) -> u32 {
    let turns = |unit: &Unit| {
        let here = unit.hex().filter(|&hex| hex != point)?;
        let path = [vec![here], standing_orders::itinerary(state, unit, point)?].concat();
        let path = &path[..path.len().saturating_sub(radius as usize)];
        let riding = unit.as_mounted();
        let at = |unit: &Unit| {
            sea_lane::turns(state, unit.stats(), unit.side, movement::allowance(state, unit).max(1), path)
        };
        let turns = at(unit).min(at(&riding));
        Some(turns + u32::from(turns > 0 && unit.moved && unit.side == state.active))
    };
    party.iter().filter_map(|unit| turns(unit)).max().unwrap_or(0)
}

impl Timetable {
    pub fn of(state: &State, side: Side, mission: &NavalMission) -> Self {
        let NavalMission { sailing, stage, station, .. } = mission;
        let ships = sailing.ships(state);
        let transports = sailing.transports(state);
        let troops = sailing.waiting(state);
        if !mission.is_running() {
            return Self::default();
        }
        let Some(guide) = transports.first() else { return Self::default() };
        let pace = sea_lane::pace(state, &ships);
        let sail = |path: &[Hex]| sea_lane::turns(state, &guide.kind, side, pace, path).max(1);
        let crossing = sail(&sailing.lane);
        let at_sea = *stage == MissionStage::Outbound;
        let troops_assembled =
            turns_to_assemble(state, &troops, sailing.assembly(), AssemblyArea::of_troops(state, sailing).radius);

        let mut manifest = Manifest::new(state, transports.clone(), troops, &mission.parts);
        let mut later = std::iter::repeat_with(|| manifest.trip()).take_while(|loads| !loads.is_empty());
        // Steps are counted from 1, which is the next.
        let (mut step, first) = match stage {
            MissionStage::Outbound => (sail(&sailing.lane[*station..]), Some(aboard(state, mission, &transports))),
            MissionStage::Returning => {
                (sail(&sailing.lane[..=*station]).max(troops_assembled) + crossing, later.next())
            }
            _ => {
                let fleet_assembled =
                    turns_to_assemble(state, &ships, sailing.lane[0], AssemblyArea::of_fleet(state, sailing, 0).radius);
                (fleet_assembled.max(troops_assembled).max(1) + crossing, later.next())
            }
        };
        let mut trips = Vec::new();
        for loads in first.or((sailing.purpose == MissionKind::Supply).then(Vec::new)).into_iter().chain(later) {
            let turn = Turn(
                (u32::from(calendar::next_end_of_half_turn(state, side).0) + step - 1).min(u16::MAX.into()) as u16,
            );
            trips.push(Trip { turn, date: date_of(state, turn), loads });
            step = (step + crossing).max(troops_assembled) + crossing;
        }

        let mut freight = Vec::new();
        if sailing.purpose == MissionKind::Supply {
            for (ship, more) in freight::consignments(state, side, sailing) {
                freight.push((
                    ship,
                    state.ship_condition(ship).freight.plus(if at_sea { Goods::default() } else { more }),
                ));
            }
        }
        let short_of_fuel =
            ships.iter().filter(|ship| ship.burns_fuel() && usize::from(ship.capacity().fuel) < 2 * sailing.end());
        Self { pace, crossing, trips, freight, short_of_fuel: short_of_fuel.map(|ship| ship.id).collect() }
    }

    /// When the last trip arrives.
    pub fn arrival(&self) -> Option<&Trip> {
        self.trips.last()
    }
}

/// The troops that are at sea, by ship.
fn aboard(state: &State, mission: &NavalMission, transports: &[&Unit]) -> Vec<ShipLoad> {
    let load = |ship: &&Unit| {
        let cargo = state.cargo(ship);
        let mut parts = mission.parts.clone();
        for part in parts.iter_mut() {
            part.units.retain(|&id| cargo.iter().any(|unit| unit.id == id));
        }
        parts.retain(|part| !part.units.is_empty());
        ShipLoad { ship: ship.id, weight: cargo.iter().map(|unit| super::weight(state, unit)).sum(), parts }
    };
    transports.iter().map(load).filter(|load| !load.parts.is_empty()).collect()
}
