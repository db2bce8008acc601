//! Checks the orders of the navy, on the player's view.

use std::collections::BTreeSet;

use super::{
    Amendment, CancelReason, MissionId, MissionKind, MissionOrders, MissionStage, NavalMission, NavyEvent, NavyOrder,
    Tonnes, TroopSelection, freight, is_assembly_point, is_on, is_ship, is_transport, lift, sea_lane, voyage, weight,
};
use crate::content::FormationId;
use crate::content::schema::{Domain, Feature};
use crate::game::engine::check::CheckedOrder;
use crate::game::engine::refusal::{on_map, require};
use crate::game::rules::classic::{movement, standing_orders};
use crate::game::rules::logistics;
use crate::game::{Event, Order, Refusal, State, Unit, UnitId};
use crate::grid::Hex;

pub(super) const MAX_WAYPOINTS: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NavyRefusal {
    #[error("this battle is played without the navy system")]
    NoNavy,
    #[error("you have no mission {0} under way")]
    NoSuchMission(MissionId),
    #[error("you have no formation f{}", .0.0)]
    NoSuchFormation(FormationId),
    #[error("{0} is not a ship")]
    NotAShip(String),
    #[error("{0} cannot be shipped")]
    NotTroops(String),
    #[error("{name} is on mission {mission}")]
    Assigned { name: String, mission: MissionId },
    #[error("{name} cannot get to {hex}")]
    Stranded { name: String, hex: Hex },
    #[error("{name} weighs {weight}, and the largest transport lifts {lift}")]
    TooHeavy { name: String, weight: Tonnes, lift: Tonnes },
    #[error("{0} has troops aboard")]
    Laden(String),
    #[error("there are no troops to ship")]
    NoTroops,
    #[error("a supply mission carries no troops")]
    OnlyStock,
    #[error("the fleet has no transport")]
    NoTransports,
    #[error("a route has from 2 to {MAX_WAYPOINTS} waypoints, and ends elsewhere than it starts")]
    Waypoints,
    #[error("{0} is not a port or town of yours")]
    NoQuay(Hex),
    #[error("{0} is not a port of yours")]
    NoPort(Hex),
    #[error("no depot has an open path to {0}")]
    NoDepot(Hex),
    #[error("{0} is not on the coast")]
    Inland(Hex),
    #[error("{0} is at sea, and a route ends on the shore")]
    AtSea(Hex),
    #[error("there is no way by sea to {0}")]
    NoSeaway(Hex),
    #[error("{name} cannot land on {hex}")]
    NoBeach { name: String, hex: Hex },
    #[error("troops go to sea by a transfer mission")]
    ByMission,
    #[error("a ship is mended and refilled by lying idle in or beside a friendly port")]
    ByDockyard,
}

fn require_navy(condition: bool, refusal: impl FnOnce() -> NavyRefusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(refusal().into()) }
}

/// Refuses a classic order that the navy replaces, or that conflicts with a mission.
pub fn check_not_forbidden(view: &State, order: &Order) -> Result<(), Refusal> {
    if !is_on(view) {
        return Ok(());
    }
    let Some(unit) = order.unit().and_then(|id| view.own_unit(id).ok()) else { return Ok(()) };
    let name = || unit.title().to_owned();
    match (order, view.mission_of(unit)) {
        (Order::Replace { .. }, _) => require_navy(!is_ship(view, unit), || NavyRefusal::ByDockyard),
        (Order::Disband { .. } | Order::Upgrade { .. }, _) if !view.cargo(unit).is_empty() => {
            Err(NavyRefusal::Laden(name()).into())
        }
        (Order::GoTo { .. } | Order::Embark { .. }, Some(mission)) => {
            Err(NavyRefusal::Assigned { name: name(), mission: mission.id }.into())
        }
        (Order::Embark { .. }, None) => {
            require_navy(unit.hex().is_some_and(|hex| view.owns(unit.side, hex, Feature::Airfield)), || {
                NavyRefusal::ByMission
            })
        }
        _ => Ok(()),
    }
}

pub(in crate::game) fn check(view: &State, order: &NavyOrder) -> Result<CheckedOrder, Refusal> {
    require_navy(is_on(view), || NavyRefusal::NoNavy)?;
    let side = view.own_side();
    let events = match *order {
        NavyOrder::Repair { ship, priority } => {
            let unit = view.own_unit(ship)?;
            require_navy(is_ship(view, unit), || NavyRefusal::NotAShip(unit.title().into()))?;
            require(view.ship_condition(ship).priority != priority, Refusal::NoChange)?;
            vec![NavyEvent::ShipPrioritised { ship, priority }.into()]
        }
        NavyOrder::Cancel(id) => voyage::call_off(view, side, running(view, id)?, CancelReason::Ordered),
        _ => {
            let NavalMission { id, sailing, station, .. } = draft(view, order)?;
            let old = view.mission(side, id);
            require(old.is_none_or(|old| old.sailing != sailing), Refusal::NoChange)?;
            let released =
                old.into_iter().flat_map(|old| &old.sailing.fleet).filter(|ship| !sailing.fleet.contains(ship));
            let mut events = freight::lose_freight(view, released.copied());
            let members = sailing.troops.iter().chain(&sailing.fleet).filter_map(|&id| view.unit(id));
            let busy = members.filter(|unit| unit.standing_order.is_some());
            events.extend(busy.map(|unit| Event::Instructed { unit: unit.id, standing: None }));
            let sailing = Box::new(sailing);
            events.push(NavyEvent::MissionSet { side, mission: id, sailing, station, called_off: None }.into());
            events
        }
    };
    Ok(CheckedOrder::Certain(events))
}

fn running(view: &State, id: MissionId) -> Result<&NavalMission, Refusal> {
    Ok(view
        .mission(view.own_side(), id)
        .filter(|mission| mission.is_running())
        .ok_or(NavyRefusal::NoSuchMission(id))?)
}

/// The mission that would result from an order to start or change one.
pub fn draft(view: &State, order: &NavyOrder) -> Result<NavalMission, Refusal> {
    let blank = |purpose, fleet: &Vec<UnitId>, waypoints: &Vec<Hex>, conduct, apart| {
        let fleet = fleet.clone();
        let waypoints = waypoints.clone();
        let sailing = MissionOrders { purpose, troops: Vec::new(), fleet, waypoints, lane: Vec::new(), conduct, apart };
        NavalMission::new(MissionId(view.missions(view.own_side()).len() as u32 + 1), sailing, view.turn)
    };
    match order {
        NavyOrder::Transfer { troops, fleet, waypoints, conduct, apart } => {
            let mission = blank(MissionKind::Transfer, fleet, waypoints, *conduct, *apart);
            assign_troops(view, route(view, mission)?, troops)
        }
        NavyOrder::Supply { fleet, waypoints, conduct } => {
            route(view, blank(MissionKind::Supply, fleet, waypoints, *conduct, false))
        }
        NavyOrder::Amend(id, change) => amend(view, running(view, *id)?, change),
        NavyOrder::Cancel(_) | NavyOrder::Repair { .. } => Err(Refusal::NoChange),
    }
}

fn amend(view: &State, old: &NavalMission, change: &Amendment) -> Result<NavalMission, Refusal> {
    let Amendment { troops, fleet, waypoints, conduct, apart } = change;
    let mut mission = NavalMission { called_off: None, ..old.clone() };
    let sailing = &mut mission.sailing;
    require_navy(troops.is_none() || sailing.purpose == MissionKind::Transfer, || NavyRefusal::OnlyStock)?;
    sailing.fleet = fleet.clone().unwrap_or_else(|| old.sailing.fleet.clone());
    sailing.waypoints = waypoints.clone().unwrap_or_else(|| old.sailing.waypoints.clone());
    sailing.conduct = conduct.unwrap_or(sailing.conduct);
    sailing.apart = apart.unwrap_or(sailing.apart);
    for (_, ship) in old.sailing.afloat(view) {
        require_navy(sailing.fleet.contains(&ship), || {
            NavyRefusal::Laden(view.unit(ship).map_or("", Unit::title).into())
        })?;
    }
    let mut mission = route(view, mission)?;
    if mission.sailing.lane != old.sailing.lane {
        let here = old.sailing.lane[old.station];
        let lane = &mission.sailing.lane;
        let nearest = (0..lane.len()).min_by_key(|&index| lane[index].distance(here));
        mission.station = if old.stage == MissionStage::Assembling { 0 } else { nearest.unwrap_or(0) };
    }
    let waiting: Vec<TroopSelection> =
        old.sailing.waiting(view).iter().map(|unit| TroopSelection::Unit(unit.id)).collect();
    // The troops are checked again only if the change affects them, so that a change of conduct is never refused
    // because of them.
    let touched = troops.is_some() || fleet.is_some() || waypoints.is_some();
    match mission.sailing.purpose {
        MissionKind::Transfer if touched => assign_troops(view, mission, troops.as_ref().unwrap_or(&waiting)),
        _ => Ok(mission),
    }
}

/// Checks that a unit is free for this mission and can get to where it gathers.
fn check_free(view: &State, unit: &Unit, mission: MissionId, point: Hex) -> Result<(), Refusal> {
    let name = || unit.title().to_owned();
    let hex = unit.hex().ok_or(Refusal::OffMap(unit.id))?;
    if let Some(other) = view.mission_of(unit).filter(|other| other.id != mission) {
        return Err(NavyRefusal::Assigned { name: name(), mission: other.id }.into());
    }
    require_navy(hex == point || standing_orders::itinerary(view, unit, point).is_some(), || NavyRefusal::Stranded {
        name: name(),
        hex: point,
    })
}

/// Checks the fleet and the waypoints, and charts the lane.
fn route(view: &State, mut mission: NavalMission) -> Result<NavalMission, Refusal> {
    let side = view.own_side();
    let sailing = &mut mission.sailing;
    sailing.fleet.sort_unstable();
    sailing.fleet.dedup();
    let ships: Vec<&Unit> = sailing.fleet.iter().map(|&id| view.own_unit(id)).collect::<Result<_, _>>()?;
    for ship in ships.iter() {
        require_navy(is_ship(view, ship), || NavyRefusal::NotAShip(ship.title().into()))?;
    }
    let guide = ships.iter().find(|ship| is_transport(ship)).ok_or(NavyRefusal::NoTransports)?;

    let counted = (2..=MAX_WAYPOINTS).contains(&sailing.waypoints.len());
    require_navy(counted && sailing.assembly() != sailing.destination(), || NavyRefusal::Waypoints)?;
    for &hex in sailing.waypoints.iter() {
        on_map(view, hex)?;
    }
    require_navy(is_assembly_point(view, side, sailing.assembly()), || NavyRefusal::NoQuay(sailing.assembly()))?;
    if sailing.purpose == MissionKind::Supply {
        require(logistics::is_on(view), Refusal::NoLogistics)?;
        for port in [sailing.assembly(), sailing.destination()] {
            require_navy(view.owns(side, port, Feature::Port), || NavyRefusal::NoPort(port))?;
        }
        require_navy(!freight::depots(view, side, sailing)[0].is_empty(), || NavyRefusal::NoDepot(sailing.assembly()))?;
    }
    sailing.lane = sea_lane::find_lane(view, guide, &sailing.waypoints)?;
    for ship in ships.iter() {
        check_free(view, ship, mission.id, sailing.lane[0])?;
    }
    Ok(mission)
}

fn check_passenger(view: &State, unit: &Unit, mission: &NavalMission) -> Result<(), Refusal> {
    let mobile = unit.kind.movement > 0 || unit.transport.is_some();
    require_navy(unit.domain() == Domain::Land && mobile, || NavyRefusal::NotTroops(unit.title().into()))?;
    check_free(view, unit, mission.id, mission.sailing.assembly())
}

/// Puts these troops on the mission, beside any that are already aboard.
fn assign_troops(view: &State, mut mission: NavalMission, troops: &[TroopSelection]) -> Result<NavalMission, Refusal> {
    let mut listed: BTreeSet<UnitId> = mission.sailing.afloat(view).iter().map(|(unit, _)| unit.id).collect();
    for &entry in troops {
        match entry {
            TroopSelection::Unit(id) if listed.contains(&id) => {}
            TroopSelection::Unit(id) => {
                check_passenger(view, view.own_unit(id)?, &mission)?;
                listed.insert(id);
            }
            TroopSelection::Formation(id) => {
                let ours = view.formation(id).is_some_and(|formation| formation.side == view.own_side());
                require_navy(ours, || NavyRefusal::NoSuchFormation(id))?;
                let fit = view.units_under(id).filter(|unit| check_passenger(view, unit, &mission).is_ok());
                listed.extend(fit.map(|unit| unit.id));
            }
        }
    }
    require_navy(!listed.is_empty() || mission.trips > 0, || NavyRefusal::NoTroops)?;
    let sailing = &mut mission.sailing;
    sailing.troops = listed.into_iter().collect();
    let most = sailing.ships(view).iter().map(|ship| lift(view, ship)).max().unwrap_or_default();
    let hex = sailing.destination();
    for unit in sailing.troops.iter().filter_map(|&id| view.unit(id)) {
        let name = || unit.title().to_owned();
        let weight = weight(view, unit);
        require_navy(weight <= most, || NavyRefusal::TooHeavy { name: name(), weight, lift: most })?;
        require_navy(movement::can_stand(view, &unit.kind, hex), || NavyRefusal::NoBeach { name: name(), hex })?;
    }
    Ok(mission)
}
