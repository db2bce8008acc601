//! A mission's step at the end of each of its side's half-turns.

use super::assembly::{self, AssemblyArea};
use super::{
    CancelReason, MissionDelay, MissionId, MissionKind, MissionOrders, MissionStage, NavalMission, NavyEvent,
    ThreatResponse, freight, is_assembly_point, is_transport, landing, sea_lane,
};
use crate::content::schema::{Domain, Feature, Target};
use crate::game::engine::check::check_order;
use crate::game::rules::classic::{movement, spotting, standing_orders};
use crate::game::{Event, Order, Side, Sim, State, Unit, UnitId};
use crate::grid::Hex;
use crate::sort::StableSort;

/// One mission while it takes its step.
struct MissionStep<'a> {
    sim: &'a mut Sim,
    side: Side,
    id: MissionId,
}

pub(super) fn advance(sim: &mut Sim, side: Side, id: MissionId) {
    let mut voyage = MissionStep { sim, side, id };
    if let Some(NavalMission { sailing, .. }) = voyage.mission() {
        voyage.move_towards(sailing.assembly(), &sailing.troops);
    }
    match voyage.mission().map(|mission| mission.stage) {
        Some(MissionStage::Assembling) => voyage.keep_station().and_then(|()| voyage.load()),
        Some(MissionStage::Outbound) => voyage.sail().and_then(|()| voyage.unload()),
        Some(_) => voyage.sail().and_then(|()| voyage.come_home()),
        None => None,
    };
}

/// Each method that returns an `Option` gives `None` once the mission can do no more in this half-turn.
impl MissionStep<'_> {
    /// A fresh copy of the mission, if it is still running. Any move may end in a fight that changes it.
    fn mission(&self) -> Option<NavalMission> {
        self.sim.state.mission(self.side, self.id).filter(|mission| mission.is_running()).cloned()
    }

    fn stage(&mut self, stage: MissionStage) {
        self.sim.emit(NavyEvent::MissionStaged { side: self.side, mission: self.id, stage }.into());
    }

    fn report(&mut self, mission: &NavalMission, station: usize, delay: Option<MissionDelay>) {
        if (station, delay) != (mission.station, mission.delay) {
            self.sim.emit(NavyEvent::FleetSailed { side: self.side, mission: self.id, station, delay }.into());
        }
    }

    /// Moves each of these units that still can towards a hex: transports before escorts, and the nearest first.
    fn move_towards(&mut self, goal: Hex, units: &[UnitId]) {
        let placed = units.iter().filter_map(|&id| self.sim.state.unit_on_map(id));
        let mut queue: Vec<_> = placed.map(|(unit, hex)| (!is_transport(unit), hex.distance(goal), unit.id)).collect();
        queue.sort_unstable();
        for (.., id) in queue {
            let view = self.sim.view(self.side);
            let free = |unit: &&Unit| !unit.moved && unit.hex() != Some(goal) && view.mission_of(unit).is_some();
            let route = view.unit(id).filter(free).and_then(|unit| standing_orders::next_leg(view, unit, goal));
            let allowed =
                |to: Option<&Hex>| to.is_some_and(|&to| check_order(view, &Order::Move { unit: id, to }).is_ok());
            if let Some(route) = route.filter(|route| allowed(route.path.last())) {
                movement::travel(self.sim, route);
                super::resolve_consequences(self.sim);
                spotting::update_sightings(self.sim);
            }
        }
    }

    fn keep_station(&mut self) -> Option<()> {
        let NavalMission { sailing, station, .. } = self.mission()?;
        self.move_towards(sailing.lane[station], &sailing.fleet);
        Some(())
    }

    fn sail(&mut self) -> Option<()> {
        let mission = self.mission()?;
        let (station, delay) = next_station(self.sim.view(self.side), self.side, &mission);
        // A delay at the destination stays until the fleet has tried to unload again.
        let in_port =
            matches!(mission.delay, Some(MissionDelay::NoRoom | MissionDelay::NoDepot)) && station == mission.station;
        let reported = if in_port { delay.or(mission.delay) } else { delay };
        self.report(&mission, station, reported);
        if delay == Some(MissionDelay::Halted) { None } else { self.keep_station() }
    }

    fn load(&mut self) -> Option<()> {
        let mission = self.mission()?;
        let NavalMission { sailing, .. } = &mission;
        if sailing.purpose == MissionKind::Transfer && sailing.troops.is_empty() {
            self.stage(MissionStage::Completed);
            return None;
        }
        if !assembly::stragglers(self.sim.view(self.side), &mission).is_empty() {
            return None;
        }
        for &ship in sailing.fleet.iter() {
            freight::refill(self.sim, ship);
        }
        match sailing.purpose {
            MissionKind::Transfer if landing::embark(self.sim, self.side, &mission) => {
                self.stage(MissionStage::Outbound)
            }
            MissionKind::Transfer => self.stage(MissionStage::Completed),
            MissionKind::Supply => match freight::load(self.sim, self.side, sailing) {
                Ok(()) => self.stage(MissionStage::Outbound),
                Err(delay) => self.report(&mission, 0, Some(delay)),
            },
        }
        Some(())
    }

    fn unload(&mut self) -> Option<()> {
        let mission = self.mission().filter(|mission| mission.stage == MissionStage::Outbound)?;
        let sailing = &mission.sailing;
        let view = self.sim.view(self.side);
        if mission.station != sailing.end() {
            return None;
        }
        let fleet_area = AssemblyArea::of_fleet(view, sailing, mission.station);
        let transports = sailing.transports(view);
        let arrived: Vec<Unit> =
            transports.iter().copied().filter(|ship| fleet_area.holds(view, ship)).cloned().collect();
        let all_in = arrived.len() == transports.len();
        let mut delay = None;
        for ship in &arrived {
            if sailing.purpose == MissionKind::Transfer {
                landing::disembark(self.sim, &mission, ship);
                delay = delay.or((!self.sim.state.cargo(ship).is_empty()).then_some(MissionDelay::NoRoom));
            } else if !freight::discharge(self.sim, sailing, ship) && mission.called_off.is_none() {
                delay = Some(MissionDelay::NoDepot);
            }
        }
        let mission = self.mission()?;
        let emptied = mission.sailing.afloat(&self.sim.state).is_empty();
        if delay.is_some() || !emptied || (sailing.purpose == MissionKind::Supply && !all_in) {
            self.report(&mission, mission.station, delay.or(Some(MissionDelay::Straggler)));
        } else if mission.called_off.is_some() {
            self.sim.emit_all(freight::lose_freight(&self.sim.state, mission.sailing.fleet));
            self.stage(MissionStage::Cancelled);
        } else {
            self.stage(MissionStage::Returning);
        }
        Some(())
    }

    fn come_home(&mut self) -> Option<()> {
        let mission =
            self.mission().filter(|mission| mission.stage == MissionStage::Returning && mission.station == 0)?;
        let sailing = &mission.sailing;
        let view = self.sim.view(self.side);
        let fleet_area = AssemblyArea::of_fleet(view, sailing, 0);
        if !sailing.transports(view).iter().all(|ship| fleet_area.holds(view, ship)) {
            return None;
        }
        if sailing.purpose == MissionKind::Supply || !sailing.troops.is_empty() {
            self.stage(MissionStage::Assembling);
        }
        self.load()
    }
}

/// The position in its lane that a fleet sails to in this half-turn, and the reason if that is short of a full move.
fn next_station(state: &State, side: Side, mission: &NavalMission) -> (usize, Option<MissionDelay>) {
    let NavalMission { sailing: sailing @ MissionOrders { lane, .. }, station, .. } = mission;
    let transports = sailing.transports(state);
    let pace = sea_lane::pace(state, &sailing.ships(state));
    let Some(guide) = transports.first() else { return (*station, None) };
    let within_a_move = |way: Vec<usize>| {
        let hexes: Vec<Hex> = way.iter().map(|&index| lane[index]).collect();
        way[..=sea_lane::hexes_per_turn(state, &guide.kind, side, pace, &hexes)].to_vec()
    };
    let out = within_a_move((*station..lane.len()).collect());
    let back = within_a_move((0..=*station).rev().collect());
    let (mut ahead, mut astern) = if mission.stage == MissionStage::Outbound { (out, back) } else { (back, out) };

    let spread = AssemblyArea::of_fleet(state, sailing, *station).radius;
    let could_sail = ahead.len() > 1;
    for ship in &transports {
        let budget = if ship.moved { 0 } else { movement::allowance(state, ship) } + spread;
        let ways = sea_lane::distances(state, ship, ship.hex().as_slice(), budget);
        for way in [&mut ahead, &mut astern] {
            way.retain(|&index| index == *station || ways.cost(lane[index]).is_some());
        }
    }
    let farthest = ahead.last().copied().unwrap_or(*station);

    let alarm = u32::from(state.rules().navy.alarm);
    let is_threat = |enemy: &Unit| enemy.domain() == Domain::Sea && enemy.stats().attack.against(Target::Naval) > 0;
    let threats: Vec<Hex> =
        state.units_on_map(side.enemy()).filter(|(enemy, _)| is_threat(enemy)).map(|(_, hex)| hex).collect();
    let clearance = |hex: Hex| threats.iter().map(|threat| threat.distance(hex)).min().unwrap_or(u32::MAX);
    let alarmed = transports.iter().filter_map(|ship| ship.hex()).any(|hex| clearance(hex) <= alarm);
    match sailing.conduct {
        ThreatResponse::Halt if alarmed => (*station, Some(MissionDelay::Halted)),
        ThreatResponse::Evade if clearance(lane[farthest]) <= alarm => {
            // `max_by_key` returns the last of equal choices, which is the one farthest ahead.
            let choices = astern.iter().rev().chain(&ahead).copied();
            let safest = choices.max_by_key(|&index| clearance(lane[index]).min(alarm + 1)).unwrap_or(*station);
            (safest, (safest != farthest).then_some(MissionDelay::Evading))
        }
        _ => (farthest, (could_sail && farthest == *station).then_some(MissionDelay::Straggler)),
    }
}

/// The lane from where the fleet is to the port that it assembled at, or if that has fallen to the nearest other.
fn return_route(state: &State, side: Side, mission: &NavalMission) -> Option<(Hex, Vec<Hex>)> {
    let NavalMission { sailing, station, called_off, .. } = mission;
    let here = sailing.lane[*station];
    let guide = *sailing.transports(state).first()?;
    let home = Some(sailing.assembly()).filter(|&hex| called_off.is_none() && is_assembly_point(state, side, hex));
    let mut ports: Vec<Hex> =
        state.places.keys().copied().filter(|&hex| state.owns(side, hex, Feature::Port)).collect();
    ports.stable_sort_by_key(|port| port.distance(here));
    home.into_iter().chain(ports).find_map(|port| Some((port, sea_lane::find_lane(state, guide, &[here, port]).ok()?)))
}

/// The events that call a mission off. Troops ashore are released, and what is aboard is still brought to land.
pub(super) fn call_off(state: &State, side: Side, mission: &NavalMission, reason: CancelReason) -> Vec<Event> {
    let id = mission.id;
    let mut sailing = mission.sailing.clone();
    let mut station = mission.station;
    sailing.troops = sailing.afloat(state).iter().map(|(unit, _)| unit.id).collect();
    let open = sailing.purpose == MissionKind::Transfer || state.owns(side, sailing.destination(), Feature::Port);
    let goes_on = reason == CancelReason::PortFell && mission.stage == MissionStage::Outbound && open;
    let refuge = if goes_on { None } else { return_route(state, side, mission) };
    let laden = !sailing.troops.is_empty() || (!sailing.freight(state).is_empty() && (goes_on || refuge.is_some()));
    if laden && let Some((port, lane)) = refuge {
        sailing.waypoints = vec![lane[0], port];
        sailing.lane = lane;
        station = 0;
    }
    let mut events = if laden { Vec::new() } else { freight::lose_freight(state, sailing.fleet.clone()) };
    let sailing = Box::new(sailing);
    events.push(NavyEvent::MissionSet { side, mission: id, sailing, station, called_off: Some(reason) }.into());
    let stage = if laden { MissionStage::Outbound } else { MissionStage::Cancelled };
    if stage != mission.stage {
        events.push(NavyEvent::MissionStaged { side, mission: id, stage }.into());
    }
    events
}

/// Calls off each mission that has lost its port or its last transport.
pub(super) fn cancel_impossible_missions(sim: &mut Sim) {
    for side in Side::BOTH {
        let view = sim.view(side);
        let cancellation = |mission: &NavalMission| {
            let sailing = &mission.sailing;
            let closed =
                sailing.purpose == MissionKind::Supply && !view.owns(side, sailing.destination(), Feature::Port);
            let fallen = mission.called_off.is_none() && (closed || !is_assembly_point(view, side, sailing.assembly()));
            let unfit = sailing.transports(view).is_empty();
            let reason = if unfit { CancelReason::NoTransports } else { fallen.then_some(CancelReason::PortFell)? };
            Some(call_off(view, side, mission, reason))
        };
        let running = view.missions(side).iter().filter(|mission| mission.is_running());
        sim.emit_all(running.filter_map(cancellation).flatten().collect::<Vec<_>>());
    }
}
