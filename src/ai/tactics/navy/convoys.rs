//! Setting missions: troops to the objectives that they cannot walk to, and stock after them.

use std::collections::{BTreeMap, BTreeSet};

use super::dockyard;
use crate::ai::analysis::landmasses::{LandmassId, Landmasses};
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::situation::Situation;
use crate::ai::tactics::goals;
use crate::content::schema::{Class, Domain, Feature};
use crate::game::rules::classic::{movement, standing_orders};
use crate::game::rules::logistics;
use crate::game::rules::navy::{
    self, Amendment, MissionKind, MissionStage, NavalMission, NavyOrder, ThreatResponse, Tonnes, TroopSelection,
};
use crate::game::{Order, Unit, UnitId};
use crate::grid::Hex;

/// The most transports in one convoy, and the most trips that it is given troops for.
const MAX_TRANSPORTS: usize = 8;
const MAX_TRIPS: u64 = 3;
/// A mission takes troops who are at most so many turns farther from the port than the nearest.
const MAX_EXTRA_MARCH_TURNS: u32 = 3;
/// An escort must be within a move of the port, or so many hexes.
const ESCORT_DISTANCE: u32 = 15;
/// The turns that a mission waits for stragglers, or keeps out of the way.
const STRAGGLER_TURNS: u8 = 5;

fn running_missions<'a>(situation: &Situation<'a>) -> impl Iterator<Item = &'a NavalMission> + use<'a> {
    let missions = situation.view.missions(situation.side).iter();
    missions.filter(|mission| mission.is_running() && mission.called_off.is_none())
}

fn ids(units: &[&Unit]) -> Vec<UnitId> {
    units.iter().map(|unit| unit.id).collect()
}

/// Looks after the running missions.
pub fn review_missions(situation: &Situation) -> Option<Order> {
    running_missions(situation)
        .find_map(|mission| release_or_cancel(situation, mission).or_else(|| top_up(situation, mission)))
}

/// Releases ships that need a dock and those who keep a mission waiting, and keeps troops at home when it is invaded.
fn release_or_cancel(situation: &Situation, mission: &NavalMission) -> Option<Order> {
    let view = situation.view;
    let id = mission.id;
    let sailing = &mission.sailing;
    let overdue = mission.since.after(STRAGGLER_TURNS) <= view.turn;
    let late = if overdue { ids(&navy::stragglers(view, mission)) } else { Vec::new() };
    let invaded = || Landmasses::of(situation).is_some_and(|landmasses| landmasses.is_front(sailing.assembly()));
    let waiting = sailing.waiting(view);
    let ships = sailing.ships(view);
    let troops: Vec<_> =
        waiting.iter().filter(|unit| !late.contains(&unit.id)).map(|it| TroopSelection::Unit(it.id)).collect();
    if !waiting.is_empty() && mission.stage != MissionStage::Outbound && (troops.is_empty() || invaded()) {
        return situation.if_legal(Order::Navy(NavyOrder::Cancel(id)));
    }
    let stays = |ship: &&Unit| match navy::is_transport(ship) {
        true if mission.stage == MissionStage::Outbound => true,
        false if !keeps_up(situation, ship, &ships) => false,
        _ => !late.contains(&ship.id) && !dockyard::needs_port(situation, ship),
    };
    let fleet = ids(&ships.iter().copied().filter(stays).collect::<Vec<_>>());
    // A convoy with no escort keeps out of the enemy's way, until it has done so for too long.
    let conduct = if overdue { ThreatResponse::Press } else { conduct_for(&ships) };
    let change = Amendment {
        troops: (troops.len() < waiting.len()).then_some(troops),
        fleet: (fleet.len() < ships.len()).then_some(fleet),
        conduct: (conduct != sailing.conduct).then_some(conduct),
        ..Amendment::default()
    };
    let amended =
        (change != Amendment::default()).then(|| situation.if_legal(Order::Navy(NavyOrder::Amend(id, change))));
    amended?.or_else(|| situation.if_legal(Order::Navy(NavyOrder::Cancel(id))).filter(|_| !late.is_empty()))
}

/// Finds an escort for a fleet that is coming home without one, and fills its next trip with troops who have come since.
fn top_up(situation: &Situation, mission: &NavalMission) -> Option<Order> {
    let view = situation.view;
    let sailing = &Some(mission).filter(|it| it.stage == MissionStage::Returning)?.sailing;
    let ships = sailing.ships(view);
    let port = sailing.assembly();
    let beach = sailing.destination();
    let is_wanted = sailing.purpose == MissionKind::Supply || !sailing.troops.is_empty();
    let guards = if is_wanted && conduct_for(&ships) == ThreatResponse::Evade {
        choose_escorts(situation, port, &ships)
    } else {
        Vec::new()
    };
    let fleet = (!guards.is_empty()).then(|| ids(&[ships.clone(), guards].concat()));
    let mut change = Amendment { fleet, ..Amendment::default() };
    if let Some(landmasses) =
        Landmasses::of(situation).filter(|it| sailing.purpose == MissionKind::Transfer && it.is_front(beach))
    {
        let waiting = sailing.waiting(view);
        let near = stranded_troops(situation, &landmasses).remove(&landmasses.landmass(port)?);
        let spare = usable_capacity(situation, &ships).saturating_sub(tonnage(situation, &waiting));
        let more =
            choose_troops(situation, &near.unwrap_or_default(), &ships, (port, beach), (spare, landmasses.room(beach)));
        let all = waiting.iter().chain(&more).map(|unit| TroopSelection::Unit(unit.id));
        change.troops = (!more.is_empty()).then(|| all.collect());
    }
    (change != Amendment::default()).then(|| situation.if_legal(Order::Navy(NavyOrder::Amend(mission.id, change))))?
}

fn conduct_for(fleet: &[&Unit]) -> ThreatResponse {
    if fleet.iter().any(|ship| TacticalRole::of(ship) == TacticalRole::Warship) {
        ThreatResponse::Press
    } else {
        ThreatResponse::Evade
    }
}

/// Whether an escort is no slower than the slowest transport of a fleet.
fn keeps_up(situation: &Situation, escort: &Unit, fleet: &[&Unit]) -> bool {
    let speed = |ship: &Unit| navy::speed(situation.view, ship);
    fleet.iter().any(|ship| navy::is_transport(ship) && speed(ship) <= speed(escort))
}

/// The tonnes that a fleet can be counted on to take in one trip, since units are not divided.
fn usable_capacity(situation: &Situation, fleet: &[&Unit]) -> u64 {
    fleet.iter().map(|ship| navy::lift(situation.view, ship)).sum::<Tonnes>().count() * 3 / 4
}

fn tonnage(situation: &Situation, troops: &[&Unit]) -> u64 {
    troops.iter().map(|unit| navy::weight(situation.view, unit)).sum::<Tonnes>().count()
}

/// The side's ships that are free for a mission and pass a test.
pub fn free_ships<'a>(situation: &Situation<'a>, wanted: impl Fn(&Unit) -> bool) -> Vec<&'a Unit> {
    let idle = |ship: &&Unit| ship.hex().is_some() && situation.view.mission_of(ship).is_none();
    let ships = situation.army.iter().copied().filter(|ship| wanted(ship) && situation.may_order(ship)).filter(idle);
    ships.filter(|ship| !dockyard::needs_port(situation, ship)).collect()
}

/// Those of these ships that can get to a port, the nearest first.
pub fn ships_by_distance<'a>(situation: &Situation, mut ships: Vec<&'a Unit>, port: Hex) -> Vec<&'a Unit> {
    ships.retain(|ship| ship.hex() == Some(port) || standing_orders::itinerary(situation.view, ship, port).is_some());
    ships.sort_by_key(|ship| ship.hex().map(|hex| hex.distance(port)));
    ships
}

/// A warship for each transport, but no more than half of those that are near, which leaves the rest to seek battle.
fn choose_escorts<'a>(situation: &Situation<'a>, port: Hex, fleet: &[&Unit]) -> Vec<&'a Unit> {
    let near =
        |ship: &Unit| ship.hex().is_some_and(|hex| hex.distance(port) <= ESCORT_DISTANCE.max(speed(ship).into()));
    let fit = |ship: &Unit| {
        TacticalRole::of(ship) == TacticalRole::Warship
            && !ship.kind.is(Class::Submarine)
            && keeps_up(situation, ship, fleet)
    };
    let mut ships = ships_by_distance(situation, free_ships(situation, |ship| fit(ship) && near(ship)), port);
    ships.truncate(fleet.len().min(ships.len().div_ceil(2)));
    ships
}

/// A new mission for the transports that have none.
pub fn new_mission(situation: &Situation) -> Option<Order> {
    let view = situation.view;
    let transports = Some(free_ships(situation, navy::is_transport)).filter(|ships| !ships.is_empty())?;
    let overseas = logistics::is_on(view) && !view.scenario.side(situation.side).overseas.is_empty();
    let runs = running_missions(situation).filter(|mission| mission.sailing.purpose == MissionKind::Supply).count();
    // Stock comes first, unless it would take the last ship that could bring troops.
    let spare = situation.army.iter().filter(|ship| navy::is_transport(ship)).count() > runs + 1;
    let supply = || supply_mission(situation, transports.clone()).filter(|_| overseas);
    let urgent = if overseas && spare { supply() } else { None };
    urgent
        .or_else(|| transfer_mission(situation, transports.clone()))
        .or_else(|| if overseas && !spare { supply() } else { None })
}

/// A run to an overseas port whose depots no mission serves, from the nearest port at home that has stock.
fn supply_mission(situation: &Situation, transports: Vec<&Unit>) -> Option<Order> {
    let view = situation.view;
    let side = situation.side;
    let depots = |port| ids(&logistics::depots(view, side, port, None));
    let runs = running_missions(situation).filter(|mission| mission.sailing.purpose == MissionKind::Supply);
    let served: BTreeSet<UnitId> = runs.flat_map(|mission| depots(mission.sailing.destination())).collect();
    let ports = goals::owned_places(situation, Feature::Port).into_iter().map(|(hex, _)| hex);
    let (mut away, mut home): (Vec<Hex>, Vec<Hex>) = ports.partition(|&port| view.is_overseas(side, port));
    away.retain(|&port| depots(port).iter().any(|store| !served.contains(store)));
    let troops = || view.units_on_map(side).filter(|(unit, _)| TacticalRole::of(unit).is_line()).map(|(_, hex)| hex);
    let abroad =
        |port: Hex| troops().filter(|&hex| view.is_overseas(side, hex)).map(|hex| hex.distance(port)).sum::<u32>();
    let destination = away.into_iter().min_by_key(|&port| abroad(port))?;
    home.sort_by_key(|port| port.distance(destination));
    home.into_iter().find_map(|port| {
        let mut fleet = ships_by_distance(situation, transports.clone(), port);
        fleet.truncate(1);
        fleet.extend(choose_escorts(situation, port, &fleet));
        let conduct = conduct_for(&fleet);
        let waypoints = vec![port, destination];
        situation.if_legal(Order::Navy(NavyOrder::Supply { fleet: ids(&fleet), waypoints, conduct }))
    })
}

/// The troops that have no objective to walk to, by land. Each objective keeps a garrison, and each land its stores.
fn stranded_troops<'a>(
    situation: &Situation<'a>,
    landmasses: &Landmasses,
) -> BTreeMap<LandmassId, Vec<(&'a Unit, Hex)>> {
    let view = situation.view;
    let mut by_land = BTreeMap::<_, Vec<_>>::new();
    let mut garrisoned = BTreeSet::new();
    let mut stocked = BTreeSet::new();
    let mut troops: Vec<_> =
        view.units_on_map(situation.side).filter(|(unit, _)| unit.domain() == Domain::Land).collect();
    troops.sort_by_key(|(unit, _)| speed(unit));
    for (unit, hex) in
        troops.into_iter().filter(|&(unit, hex)| view.mission_of(unit).is_none() && !landmasses.is_front(hex))
    {
        let Some(land) = landmasses.landmass(hex) else { continue };
        let stays = match unit.kind.store {
            Some(store) => stocked.insert((land, store.role)) && !view.is_overseas(situation.side, hex),
            None => TacticalRole::of(unit).is_line() && situation.is_objective(hex) && garrisoned.insert(hex),
        };
        if !stays && speed(unit) > 0 && !unit.is_carried() && situation.may_order(unit) {
            by_land.entry(land).or_default().push((unit, hex));
        }
    }
    by_land
}

fn transfer_mission<'a>(situation: &Situation<'a>, transports: Vec<&'a Unit>) -> Option<Order> {
    let landmasses = Landmasses::of(situation)?;
    let mut parties: Vec<_> = stranded_troops(situation, &landmasses).into_iter().collect();
    parties.sort_by_key(|(_, troops)| std::cmp::Reverse(troops.len()));
    parties.into_iter().find_map(|(land, troops)| {
        let ports = goals::owned_places(situation, Feature::Port).into_iter().map(|(hex, _)| hex);
        let mut ports: Vec<Hex> = ports.filter(|&port| landmasses.landmass(port) == Some(land)).collect();
        ports.sort_by_key(|&port| {
            let ships = transports.iter().filter_map(|ship| ship.hex()).map(|hex| hex.distance(port)).min();
            troops.iter().map(|(_, hex)| hex.distance(port)).sum::<u32>() / troops.len() as u32 + ships.unwrap_or(0)
        });
        ports.into_iter().find_map(|port| {
            transfer_from_port(
                situation,
                &landmasses,
                &troops,
                ships_by_distance(situation, transports.clone(), port),
                port,
            )
        })
    })
}

/// The troops who can soon be at a port and whom a fleet can put on a beach, up to so many tonnes and units.
fn choose_troops<'a>(
    situation: &Situation,
    troops: &[(&'a Unit, Hex)],
    fleet: &[&Unit],
    (port, beach): (Hex, Hex),
    (tonnes, units): (u64, usize),
) -> Vec<&'a Unit> {
    let view = situation.view;
    let mut troops = troops.to_vec();
    let mut party = Vec::new();
    let largest = fleet.iter().map(|ship| navy::lift(view, ship)).max().unwrap_or_default();
    let turns = |&(unit, hex): &(&Unit, Hex)| hex.distance(port) / u32::from(speed(unit).clamp(1, 4));
    troops.retain(|(unit, _)| navy::weight(view, unit) <= largest && movement::can_stand(view, &unit.kind, beach));
    troops.sort_by_key(turns);
    let latest = troops.first().map_or(0, turns) + MAX_EXTRA_MARCH_TURNS;
    for &(unit, hex) in troops.iter().take_while(|&unit| turns(unit) <= latest) {
        let full = party.len() == units || tonnage(situation, &party) >= tonnes;
        if !full && (hex == port || standing_orders::itinerary(view, unit, port).is_some()) {
            party.push(unit);
        }
    }
    party
}

/// A transfer from one port, in as few ships as will take the troops at once.
fn transfer_from_port<'a>(
    situation: &Situation<'a>,
    landmasses: &Landmasses,
    troops: &[(&Unit, Hex)],
    mut fleet: Vec<&'a Unit>,
    port: Hex,
) -> Option<Order> {
    fleet.truncate(MAX_TRANSPORTS);
    let view = situation.view;
    let beach = landmasses.best_beach(fleet.first()?, port)?;
    let party = choose_troops(
        situation,
        troops,
        &fleet,
        (port, beach),
        (MAX_TRIPS * usable_capacity(situation, &fleet), landmasses.room(beach)),
    );
    // Headquarters and stores are no use by themselves, unless there are troops across to serve.
    let mut line = view.units_on_map(situation.side).filter(|(unit, _)| TacticalRole::of(unit).is_line());
    let across = line.any(|(_, hex)| landmasses.landmass(hex) == landmasses.landmass(beach));
    party.iter().any(|unit| across || TacticalRole::of(unit).is_line()).then_some(())?;
    fleet.sort_by_key(|ship| std::cmp::Reverse(navy::lift(view, ship)));
    let enough =
        (1..fleet.len()).find(|&count| usable_capacity(situation, &fleet[..count]) >= tonnage(situation, &party));
    fleet.truncate(enough.unwrap_or(MAX_TRANSPORTS));
    fleet.extend(choose_escorts(situation, port, &fleet));
    let troops = party.iter().map(|unit| TroopSelection::Unit(unit.id)).collect();
    let conduct = conduct_for(&fleet);
    let waypoints = vec![port, beach];
    situation.if_legal(Order::Navy(NavyOrder::Transfer {
        troops,
        fleet: ids(&fleet),
        waypoints,
        conduct,
        apart: false,
    }))
}
