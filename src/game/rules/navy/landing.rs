//! Loading troops on to a mission's ships, and landing them.

use super::stowage::Manifest;
use super::{NavalMission, NavyEvent, ShippedGroup, is_water};
use crate::content::schema::{Domain, Layer};
use crate::game::rules::classic::{forced_moves, movement, ships_in_port, spotting};
use crate::game::rules::command::CommandEvent;
use crate::game::rules::logistics::{self, LogisticsEvent};
use crate::game::{Event, Side, Sim, State, Unit, UnitId};
use crate::grid::{Hex, Paths};
use crate::sort::StableSort;

/// Loads one trip. False if nobody went aboard.
pub(super) fn embark(sim: &mut Sim, side: Side, mission: &NavalMission) -> bool {
    let NavalMission { sailing, parts, .. } = mission;
    let view = sim.view(side);
    let mut manifest = Manifest::new(view, sailing.transports(view), sailing.waiting(view), parts);
    let loads = manifest.trip();
    let most = sailing.transports(view).iter().map(|ship| super::lift(view, ship)).max().unwrap_or_default();
    let too_heavy = manifest.waiting().iter().filter(|unit| super::weight(view, unit) > most);
    let mut events: Vec<Event> = too_heavy.map(|unit| NavyEvent::LeftBehind { unit: unit.id }.into()).collect();
    let boarding: Vec<UnitId> = loads.iter().flat_map(|load| load.units()).collect();
    for unit in boarding.iter().filter_map(|&id| view.unit(id)) {
        let id = unit.id;
        let account = view.account(unit);
        events.extend(view.waiting(unit).map(|_| Event::Logistics(LogisticsEvent::Waited { unit: id, order: None })));
        events.extend(account.loaded.map(|_| Event::Logistics(LogisticsEvent::Unloaded { unit: id })));
        events.extend(account.isolated.map(|_| Event::Logistics(LogisticsEvent::Relieved { unit: id })));
    }
    events.extend(loads.into_iter().map(|load| NavyEvent::Boarded { ship: load.ship, parts: load.parts }.into()));
    sim.emit_all(events);
    sim.sightings_to_update.extend(&boarding);
    !boarding.is_empty()
}

/// Where a unit can land, the nearest first: the destination, the shore beside it, and inland from friends on that
/// shore.
fn landing_hexes(state: &State, ship: &Unit, unit: &Unit, destination: Hex) -> Vec<Hex> {
    let size = state.size();
    let reach = u32::from(state.rules().navy.beachhead);
    let water = |hex| is_water(state, &ship.kind, hex);
    let shore: Vec<Hex> =
        size.within(destination, 1).filter(|&hex| !water(hex) && size.around(hex).any(water)).collect();
    let held =
        |hex| state.stack(hex, Layer::Surface).any(|other| other.side == unit.side && other.domain() == Domain::Land);
    let beachhead = Paths::search(size, &shore, 2 * reach, |step| {
        (size.contains(step.to) && held(step.from) && !water(step.to) && step.to.distance(destination) <= reach)
            .then_some(1)
    });
    let has_room = |hex| {
        let ships_leave = hex == destination && ships_in_port::has_only_enemy_ships(state, unit.side, hex);
        ships_leave || state.has_room(hex, Layer::Surface, unit)
    };
    let open = |&hex: &Hex| movement::can_stand(state, &unit.kind, hex) && has_room(hex);
    let mut hexes: Vec<Hex> = beachhead.reached().iter().copied().filter(open).collect();
    let is_last_resort = |hex| hex != destination && forced_moves::is_place_or_exit(state, unit, hex);
    hexes.stable_sort_by_key(|&hex| (is_last_resort(hex), hex.distance(destination)));
    hexes
}

/// Sends one of the side's own ships out of a port that `unit` is to capture, if the ships there leave it no room.
fn make_way_for_capture(sim: &mut Sim, unit: &Unit, port: Hex) {
    let state = &sim.state;
    let would_capture = state.rules().class(unit.kind.class).captures
        && state.places.contains_key(&port)
        && state.owner(port) != Some(unit.side)
        && movement::can_stand(state, &unit.kind, port);
    if !would_capture || state.has_room(port, Layer::Surface, unit) {
        return;
    }
    let can_leave = |ship: &&Unit| ship.side == unit.side && ship.domain() == Domain::Sea && ship.stats().movement > 0;
    let Some(ship) = state.stack(port, Layer::Surface).find(can_leave) else { return };
    if let Some(water) = forced_moves::nearest_room(state, ship, port) {
        forced_moves::retreat(sim, ship.id, water);
    }
}

/// Lands as many of a ship's troops as there is room for. Units that can capture a place go first.
pub(super) fn disembark(sim: &mut Sim, mission: &NavalMission, ship: &Unit) {
    let mut troops: Vec<Unit> = sim.state.cargo(ship).into_iter().cloned().collect();
    troops.stable_sort_by_key(|unit| !sim.state.rules().class(unit.kind.class).captures);
    let destination = mission.sailing.destination();
    if let Some(first) = troops.first() {
        make_way_for_capture(sim, first, destination);
    }
    for unit in troops {
        let hexes = landing_hexes(sim.view(unit.side), ship, &unit, destination);
        if hexes.contains(&destination) {
            ships_in_port::drive_out_ships(sim, unit.side, destination);
        }
        let Some(hex) = hexes.into_iter().find(|&hex| !spotting::discover_blocker(sim, hex, Layer::Surface)) else {
            continue;
        };
        sim.emit_all([NavyEvent::Disembarked { unit: unit.id, hex }.into(), Event::spent(unit.id)]);
        if logistics::is_on(&sim.state) {
            sim.entered_hexes.push((unit.side, vec![hex]));
        }
        if mission.sailing.apart {
            sim.emit_all(detach(&sim.state, &mission.parts, &unit));
        }
        if hex == destination {
            movement::arrive(sim, unit.id);
        } else {
            forced_moves::finish_forced_move(sim, unit.id);
        }
    }
}

/// Makes a formation of a temporary group, if `unit` is the last of it to land.
fn detach(state: &State, parts: &[ShippedGroup], unit: &Unit) -> Vec<Event> {
    let ashore =
        |part: &&ShippedGroup| part.units.iter().all(|&id| state.unit(id).is_none_or(|unit| unit.hex().is_some()));
    let index = parts.iter().rposition(|part| part.units.contains(&unit.id));
    let part = index.map(|index| &parts[index]).filter(|part| !part.own).filter(ashore);
    let Some((part, parent)) = part.and_then(|part| Some((part, state.formation(part.formation?)?))) else {
        return Vec::new();
    };
    let nth = parts[..index.unwrap_or(0)].iter().filter(|other| other.formation == part.formation).count() + 1;
    let stem: String = parent.name.chars().take(100).collect();
    let formation = state.next_formation(unit.side);
    let nation = state.scenario.catalog.nation(parent.nation).0.clone();
    let formed = CommandEvent::Formed { formation, name: format!("{stem}, part {nth}"), nation, parent: None };
    let members = part.units.iter().filter(|&&id| state.unit(id).is_some());
    let assigned = members.map(|&unit| CommandEvent::Assigned { unit, formation: Some(formation) });
    std::iter::once(formed).chain(assigned).map(Event::from).collect()
}
