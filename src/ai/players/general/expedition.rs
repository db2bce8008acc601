//! Landing parties: which land needs how many troops, who can be spared, and whether the sea is safe enough.

use std::collections::BTreeMap;

use super::advice::{Advice, AdviceReason};
use super::plan::{TurnPlan, current_worth};
use super::quick_combat::{full_worth, strength_points};
use super::tasks::{FIT_STRENGTH, turns_left};
use crate::ai::analysis::best;
use crate::ai::analysis::landmasses::{LandmassId, Landmasses};
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::situation::Situation;
use crate::ai::tactics::goals;
use crate::ai::tactics::navy::convoys;
use crate::content::schema::{Class, Domain, Feature, StoreRole};
use crate::game::rules::classic::{movement, standing_orders};
use crate::game::rules::logistics;
use crate::game::rules::navy::{self, NavalMission, NavyOrder, ThreatResponse, Timetable, Tonnes, TroopSelection};
use crate::game::{Order, Side, Sighting, Strength, Unit};
use crate::grid::Hex;

/// It tries parties of those who are within so many turns of the port.
const MARCH_TURNS: [u32; 3] = [1, 2, 4];
/// It tries so many ports, the nearest to the goal first.
const PORTS_TRIED: usize = 3;
/// Enemy ships so near to a lane threaten it.
const LANE_THREAT_DISTANCE: u32 = 9;
/// Until this turn the first to land wins, and no passage is too risky.
const LAST_RACE_TURN: u16 = 2;
/// The turns that a party needs ashore to take a place that is held.
const TURNS_TO_CAPTURE: u32 = 3;
/// The hexes that it expects the enemy's transports to make in a turn.
const ENEMY_TRANSPORT_SPEED: u32 = 5;
/// More than any landing's merit.
const UNCLAIMED_BONUS: f64 = 10.0;

/// One land with objectives on it.
#[derive(Default)]
struct LandmassForces<'a> {
    held: Vec<Hex>,
    wanted: Vec<Hex>,
    /// Its own land units there, other than those about to leave, and those on their way there.
    troops: Vec<&'a Unit>,
    /// The force of the enemies last seen there.
    enemy_force: f64,
}

/// What a theatre lacks.
struct TroopRequest {
    goal: Hex,
    force: f64,
    /// Units of the line.
    units: usize,
    store: bool,
    /// The share of the force without which it is not worth going.
    min_force_share: f64,
    /// The turn by which the party must be ashore.
    deadline: u32,
    /// Whether the goal is there for the taking, which comes before all else.
    unclaimed: bool,
}

struct ExpeditionPlanner<'a> {
    situation: &'a Situation<'a>,
    plan: &'a TurnPlan,
    landmasses: Landmasses<'a>,
    forces: BTreeMap<LandmassId, LandmassForces<'a>>,
}

/// The most pressing expedition that the free transports can make.
pub fn next_order<'a>(situation: &'a Situation<'a>, plan: &'a TurnPlan) -> Option<Advice> {
    let transports = Some(convoys::free_ships(situation, navy::is_transport)).filter(|ships| !ships.is_empty())?;
    let planner = ExpeditionPlanner::of(situation, plan)?;
    let offers = planner.forces.iter().filter_map(|(&land, forces)| {
        let request = planner.request(forces)?;
        let (merit, order) = planner.best_transfer(land, &request, &transports)?;
        Some((
            merit + UNCLAIMED_BONUS * f64::from(request.unclaimed),
            Advice { order, reason: AdviceReason::Expedition { goal: request.goal } },
        ))
    });
    best(offers).map(|(_, advice)| advice)
}

fn class_and_force(situation: &Situation, sighting: &Sighting) -> Option<(Class, f64)> {
    let view = situation.view;
    let contact = &sighting.contact;
    let kind = view.scenario.catalog.unit_type(contact.kind.as_str())?;
    Some((
        kind.class,
        full_worth(view.rules(), kind, contact.stars) * strength_points(contact.toe) / strength_points(Strength::FULL),
    ))
}

/// Whether its own warships are a match for those of the enemy's that could get at a lane.
pub fn is_lane_safe(situation: &Situation, plan: &TurnPlan, lane: &[Hex]) -> bool {
    let view = situation.view;
    let weights = &situation.view.rules().general.sea;
    let gap = |hex: Hex| lane.iter().map(|on| on.distance(hex)).min().unwrap_or(0);
    let menace = plan.turn_start.sightings.iter().filter_map(|sighting| {
        let (_, force) = class_and_force(situation, sighting).filter(|(class, _)| class.is_warship())?;
        let age = sighting.lost.map_or(0, |lost| view.turn.0.saturating_sub(lost.0));
        let near = f64::from(gap(sighting.contact.hex) <= LANE_THREAT_DISTANCE);
        Some(force * if age <= 1 { near } else { weights.unlocated.share() })
    });
    let cover = view
        .units_on_map(situation.side)
        .filter(|&(ship, hex)| ship.class().is_warship() && gap(hex) <= LANE_THREAT_DISTANCE);
    let cover: f64 = cover.map(|(ship, _)| current_worth(view, ship)).sum();
    let now_or_never = is_behind(situation) && turns_left(view) <= weights.last_chance.into();
    view.turn.0 <= LAST_RACE_TURN || now_or_never || menace.sum::<f64>() <= cover * weights.daring.share()
}

/// Another beach for a fleet that the enemy has forestalled, on an island that he does not hold.
pub fn alternative_beach(situation: &Situation, mission: &NavalMission) -> Option<Hex> {
    let view = situation.view;
    let enemy = situation.side.enemy();
    let landmasses = Landmasses::of(situation)?;
    let ship = *mission.sailing.transports(view).first()?;
    let islands = situation.objectives().filter(|&hex| Side::BOTH.iter().all(|&side| !view.owned_at_start(side, hex)));
    let havens: Vec<Hex> = islands.filter(|&hex| view.owner(hex) != Some(enemy)).collect();
    landmasses.best_beach_for(ship, ship.hex()?, &havens).filter(|&beach| view.owner(beach) != Some(enemy))
}

fn is_behind(situation: &Situation) -> bool {
    situation.view.objectives_held(situation.side) < situation.view.objectives_held(situation.side.enemy())
}

fn is_line(unit: &&&Unit) -> bool {
    TacticalRole::of(unit).is_line()
}

impl<'a> ExpeditionPlanner<'a> {
    fn of(situation: &'a Situation<'a>, plan: &'a TurnPlan) -> Option<Self> {
        let view = situation.view;
        let landmasses = Landmasses::of(situation)?;
        let mut by_landmass = BTreeMap::<_, LandmassForces>::new();
        for hex in situation.objectives() {
            let Some(forces) = landmasses.landmass(hex).map(|land| by_landmass.entry(land).or_default()) else {
                continue;
            };
            if view.owner(hex) == Some(situation.side) { &mut forces.held } else { &mut forces.wanted }.push(hex);
        }
        for &unit in situation.army.iter().filter(|unit| unit.kind.class.domain() == Domain::Land) {
            let hex = view.mission_of(unit).map(|mission| mission.sailing.destination()).or(unit.hex());
            if let Some(land) = hex.and_then(|hex| landmasses.landmass(hex)) {
                by_landmass.entry(land).or_default().troops.push(unit);
            }
        }
        for sighting in &plan.turn_start.sightings {
            let fights = |class: Class| class.domain() == Domain::Land && !class.is_staff();
            let Some((_, force)) = class_and_force(situation, sighting).filter(|&(class, _)| fights(class)) else {
                continue;
            };
            if let Some(forces) = landmasses.landmass(sighting.contact.hex).and_then(|land| by_landmass.get_mut(&land))
            {
                forces.enemy_force += force;
            }
        }
        Some(Self { situation, plan, landmasses, forces: by_landmass })
    }

    fn force(&self, troops: &[&Unit]) -> f64 {
        troops.iter().filter(is_line).map(|unit| current_worth(self.situation.view, unit)).sum()
    }

    /// The force of a middling unit of its own line, which it takes the enemy's to match.
    fn typical_force(&self) -> f64 {
        let line = self.situation.army.iter().filter(is_line).count();
        self.force(&self.situation.army) / line.max(1) as f64
    }

    /// How far the nearest of a side's ports is from a hex.
    fn distance_from_ports(&self, side: Side, to: Hex) -> u32 {
        let view = self.situation.view;
        let ports = view.places.keys().filter(|&&hex| view.owns(side, hex, Feature::Port));
        ports.map(|port| port.distance(to)).min().unwrap_or(u32::MAX)
    }

    fn request(&self, forces: &LandmassForces) -> Option<TroopRequest> {
        let situation = self.situation;
        let view = self.situation.view;
        let side = self.situation.side;
        let sea = &view.rules().general.sea;
        let plan = &view.rules().general.plan;
        let goal =
            *forces.wanted.iter().min_by_key(|&&hex| self.distance_from_ports(side, hex)).or(forces.held.first())?;
        let theirs = forces.wanted.iter().filter(|&&hex| view.owner(hex).is_some()).count();
        let unseen = theirs as f64 * sea.unseen.share() * self.typical_force();
        let foes = if view.sees(goal) { forces.enemy_force } else { forces.enemy_force.max(unseen) };
        // It races for one free island whatever the odds, and for another only if it is sure to get there first.
        let is_free = |hex: &Hex| view.owner(*hex).is_none();
        let unclaimed = is_free(&goal) && forces.troops.is_empty();
        let committed = self.forces.values().any(|it| it.wanted.iter().any(is_free) && !it.troops.is_empty());
        let voyage = self.distance_from_ports(side.enemy(), goal).saturating_sub(1).div_ceil(ENEMY_TRANSPORT_SPEED);
        let rival = voyage + u32::from(side == view.scenario.first_side());
        let behind = is_behind(situation);
        let attacks = forces.held.is_empty();
        let need = foes * if attacks { sea.superiority } else { plan.defence }.share();
        let posts = forces.held.len() + forces.wanted.len();
        let home = forces.held.iter().any(|&hex| view.owned_at_start(side, hex));
        let party = if home { posts } else { posts + usize::from(sea.party) - 1 };
        let fit = forces.troops.iter().filter(is_line).filter(|unit| unit.strength_points() > FIT_STRENGTH).count();
        let request = TroopRequest {
            goal,
            force: need - self.force(&forces.troops),
            units: party.saturating_sub(fit),
            store: logistics::is_on(view) && forces.troops.iter().all(|unit| unit.kind.store.is_none()),
            min_force_share: if behind { sea.desperation.share() } else { 1.0 } * f64::from(attacks),
            deadline: match u32::from(view.scenario.turns) {
                _ if unclaimed && committed && view.turn.0 <= LAST_RACE_TURN => rival,
                last => last.saturating_sub(if theirs > 0 { TURNS_TO_CAPTURE } else { 0 }),
            },
            unclaimed,
        };
        let invades = attacks && goals::began_as_the_enemys(situation, goal);
        let premature = invades && !behind && self.plan.odds < plan.invasion.share();
        (!premature && (request.force > 0.0 || request.units > 0 || request.store)).then_some(request)
    }

    /// Who can leave a land: nobody while it is fought over, and otherwise all but its garrison and a store.
    fn spare_troops(&self, forces: &LandmassForces<'a>) -> Vec<(&'a Unit, Hex)> {
        let situation = self.situation;
        let view = self.situation.view;
        let home = forces.held.iter().any(|&hex| view.owned_at_start(situation.side, hex));
        if forces.enemy_force > 0.0 || !forces.wanted.is_empty() || !(home || forces.held.is_empty()) {
            return Vec::new();
        }
        let free = forces.troops.iter().filter(|unit| view.mission_of(unit).is_none() && speed(unit) > 0);
        let mut spare: Vec<(&Unit, Hex)> = free.filter_map(|&unit| Some((unit, unit.hex()?))).collect();
        spare.retain(|(unit, _)| {
            TacticalRole::of(unit).is_line() || unit.kind.store.is_some() || unit.kind.is(Class::Artillery)
        });
        for &post in &forces.held {
            let line = spare.iter().enumerate().filter(|(_, (unit, _))| TacticalRole::of(unit).is_line());
            if let Some((keeper, _)) = line.min_by_key(|(_, (unit, hex))| (hex.distance(post), unit.kind.cost)) {
                spare.remove(keeper);
            }
        }
        if forces.troops.iter().filter(|unit| unit.kind.store.is_some()).count() <= 1 {
            spare.retain(|(unit, _)| unit.kind.store.is_none());
        }
        spare.retain(|(unit, _)| situation.may_order(unit));
        spare
    }

    /// The best transfer for a call, with its merit: the sooner and the more complete, the better.
    fn best_transfer(&self, land: LandmassId, request: &TroopRequest, transports: &[&'a Unit]) -> Option<(f64, Order)> {
        let situation = self.situation;
        let view = self.situation.view;
        let ports = goals::owned_places(situation, Feature::Port).into_iter().filter_map(|(port, _)| {
            let from = self.landmasses.landmass(port).filter(|&from| from != land)?;
            Some((port, self.spare_troops(self.forces.get(&from)?))).filter(|(_, spare)| !spare.is_empty())
        });
        let mut ports: Vec<_> = ports.collect();
        ports.sort_by_key(|(port, _)| port.distance(request.goal));
        let offers = ports.into_iter().take(PORTS_TRIED).flat_map(|(port, spare)| {
            let ships = convoys::ships_by_distance(situation, transports.to_vec(), port);
            let beach = ships.first().and_then(|ship| self.landmasses.best_beach_for(ship, port, &[request.goal]));
            MARCH_TURNS.into_iter().filter_map(move |march| {
                let (party, fleet, met) = self.choose_party(request, &spare, &ships, (port, beach?), march)?;
                let order = NavyOrder::Transfer {
                    troops: party.iter().map(|unit| TroopSelection::Unit(unit.id)).collect(),
                    fleet: fleet.iter().map(|ship| ship.id).collect(),
                    waypoints: vec![port, beach?],
                    conduct: ThreatResponse::Press,
                    apart: false,
                };
                let mission = navy::draft(view, &order).ok()?;
                let ashore = u32::from(Timetable::of(view, situation.side, &mission).arrival()?.turn.0);
                let haste =
                    view.rules().general.sea.haste.share() * if request.min_force_share > 0.0 { 1.0 } else { 0.5 };
                (ashore <= request.deadline && is_lane_safe(situation, self.plan, &mission.sailing.lane))
                    .then(|| (met - haste * f64::from(ashore - u32::from(view.turn.0)), Order::Navy(order)))
            })
        });
        best(offers).filter(|(_, order)| view.check(order).is_ok())
    }

    /// Those within `march` turns of the port who meet the call, the ships for them, and how well they meet it.
    fn choose_party(
        &self,
        request: &TroopRequest,
        spare: &[(&'a Unit, Hex)],
        ships: &[&'a Unit],
        (port, beach): (Hex, Hex),
        march: u32,
    ) -> Option<(Vec<&'a Unit>, Vec<&'a Unit>, f64)> {
        let view = self.situation.view;
        let comes = |&&(unit, hex): &&(&Unit, Hex)| {
            hex.distance(port) <= 2 + march * u32::from(speed(unit))
                && movement::can_stand(view, &unit.kind, beach)
                && (hex == port || standing_orders::itinerary(view, unit, port).is_some())
        };
        let mut candidates: Vec<(&Unit, Hex)> = spare.iter().filter(comes).copied().collect();
        // Infantry holds a town best, and ammunition is of more use than fuel.
        let foot = candidates.iter().filter(|(unit, _)| unit.kind.is(Class::Infantry));
        let keeper = foot.min_by_key(|(_, hex)| hex.distance(port)).map(|(unit, _)| unit.id);
        let stores =
            candidates.iter().filter_map(|&(unit, hex)| Some((unit, hex, unit.kind.store.filter(|_| request.store)?)));
        let store = stores.min_by_key(|(_, hex, store)| (store.role == StoreRole::Dump, hex.distance(port)));
        let store = store.map(|(unit, ..)| unit);
        candidates.retain(|(unit, _)| unit.kind.store.is_none());
        candidates.sort_by_key(|&(unit, hex)| {
            (Some(unit.id) != keeper, !TacticalRole::of(unit).is_line(), hex.distance(port) / u32::from(speed(unit)))
        });

        let mut party: Vec<&Unit> = Vec::new();
        for (unit, _) in candidates {
            if party.len() < request.units || self.force(&party) < request.force {
                party.push(unit);
            }
        }
        let line = party.iter().filter(is_line).count();
        let met = if request.force > 0.0 { (self.force(&party) / request.force).min(1.0) } else { 1.0 };
        let filled =
            (line + usize::from(store.is_some())) as f64 / (request.units + usize::from(request.store)).max(1) as f64;
        party.extend(store);
        if party.is_empty() || met < request.min_force_share || (line == 0 && request.min_force_share > 0.0) {
            return None;
        }
        let weight: Tonnes = party.iter().map(|unit| navy::weight(view, unit)).sum();
        let lifts = |count: &usize| ships[..*count].iter().map(|ship| navy::lift(view, ship)).sum::<Tonnes>() >= weight;
        let fleet = ships[..(1..=ships.len()).find(lifts).unwrap_or(ships.len())].to_vec();
        Some((party, fleet, met + filled.min(1.0)))
    }
}
