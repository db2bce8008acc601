//! Expeditions by sea: which landmass needs how many troops, which troops can be spared, and whether the sea is safe.

use std::collections::BTreeMap;

use super::advice::{Advice, AdviceReason};
use super::plan::{TurnPlan, current_worth};
use super::quick_combat::{full_worth, strength_points};
use super::tasks::{FIT_STRENGTH, turns_left};
use crate::ai::analysis::best;
use crate::ai::analysis::landmasses::{LandmassId, Landmasses};
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::tactics::goals;
use crate::ai::tactics::navy::convoys::{self, Crossing};
use crate::content::schema::{Class, Domain, Feature, StoreRole};
use crate::game::rules::classic::movement;
use crate::game::rules::logistics;
use crate::game::rules::navy::{self, NavalMission, NavyOrder, ThreatResponse, Timetable, Tonnes, TroopSelection};
use crate::game::{Order, Side, Sighting, Strength, Unit};
use crate::grid::Hex;
use crate::sort::StableSort;

/// It tries a party of the units that are within each of these numbers of turns of the port.
const MARCH_TURNS: [u32; 3] = [1, 2, 4];
/// It tries this many ports, the nearest to the goal first.
const PORTS_TRIED: usize = 3;
/// Enemy ships this near to a sea lane threaten it.
const LANE_THREAT_DISTANCE: u32 = 9;
/// Up to this turn, landing first matters so much that no crossing is too risky.
const LAST_RACE_TURN: u16 = 2;
/// The turns that a party needs after landing to capture a place that the enemy holds.
const TURNS_TO_CAPTURE: u32 = 3;
/// The hexes that it expects the enemy's transports to sail in a turn.
const ENEMY_TRANSPORT_SPEED: u32 = 5;
/// Larger than any landing's score, so that a place with no owner always comes first.
const UNCLAIMED_BONUS: f64 = 10.0;

/// The objectives and forces on one landmass.
#[derive(Default)]
struct LandmassForces<'a> {
    held: Vec<Hex>,
    wanted: Vec<Hex>,
    /// The side's land units that are there or on their way there. Those that are about to leave are not counted.
    troops: Vec<&'a Unit>,
    /// The worth of the enemies that were last seen there.
    enemy_force: f64,
}

/// What a landmass needs.
struct TroopRequest {
    goal: Hex,
    force: f64,
    /// How many front-line units, as `TacticalRole::is_line` counts them.
    units: usize,
    store: bool,
    /// The share of `force` below which the expedition is not worth sending.
    min_force_share: f64,
    /// The turn by which the party must be ashore.
    deadline: u32,
    /// Nobody owns the goal, and no troops have been sent for it.
    unclaimed: bool,
}

struct ExpeditionPlanner<'a> {
    overview: &'a BattleOverview<'a>,
    plan: &'a TurnPlan,
    landmasses: Landmasses<'a>,
    forces: BTreeMap<LandmassId, LandmassForces<'a>>,
}

/// The most urgent expedition that the free transports can make.
pub fn next_order<'a>(overview: &'a BattleOverview<'a>, plan: &'a TurnPlan) -> Option<Advice> {
    let transports = convoys::free_ships(overview, navy::is_transport);
    if transports.is_empty() {
        return None;
    }
    let planner = ExpeditionPlanner::of(overview, plan)?;
    let options = planner.forces.iter().filter_map(|(&landmass, forces)| {
        let request = planner.request(forces)?;
        let (score, order) = planner.best_transfer(landmass, &request, &transports)?;
        let bonus = if request.unclaimed { UNCLAIMED_BONUS + head_start(overview, request.goal) } else { 0.0 };
        Some((score + bonus, Advice { order, reason: AdviceReason::Expedition { goal: request.goal } }))
    });
    best(options).map(|(_, advice)| advice)
}

/// The worth of racing for an island that is far from the enemy's largest port, where its transports are likely to be.
fn head_start(overview: &BattleOverview, goal: Hex) -> f64 {
    let view = overview.view;
    let ports = view.places.iter().filter(|&(&hex, _)| view.owns(overview.side.enemy(), hex, Feature::Port));
    let Some((largest, _)) = ports.max_by_key(|(_, place)| place.level) else { return 0.0 };
    f64::from(largest.distance(goal)) * view.rules().general.sea.head_start.share()
}

fn class_and_force(overview: &BattleOverview, sighting: &Sighting) -> Option<(Class, f64)> {
    let view = overview.view;
    let contact = &sighting.contact;
    let kind = view.scenario.catalog.unit_type(contact.kind.as_str())?;
    Some((
        kind.class,
        full_worth(view.rules(), kind, contact.stars) * strength_points(contact.toe) / strength_points(Strength::FULL),
    ))
}

/// Whether the side's warships are a match for the enemy's that could reach a sea lane, or the risk must be taken
/// anyway.
pub fn is_lane_safe(overview: &BattleOverview, plan: &TurnPlan, lane: &[Hex]) -> bool {
    let view = overview.view;
    let weights = &overview.view.rules().general.sea;
    let distance_to_lane = |hex: Hex| lane.iter().map(|on| on.distance(hex)).min().unwrap_or(0);
    let threats = plan.turn_start.sightings.iter().filter_map(|sighting| {
        let (_, force) = class_and_force(overview, sighting).filter(|(class, _)| class.is_warship())?;
        let age = sighting.lost.map_or(0, |lost| view.turn.0.saturating_sub(lost.0));
        let near = f64::from(distance_to_lane(sighting.contact.hex) <= LANE_THREAT_DISTANCE);
        Some(force * if age <= 1 { near } else { weights.unlocated.share() })
    });
    let cover = view
        .units_on_map(overview.side)
        .filter(|&(ship, hex)| ship.class().is_warship() && distance_to_lane(hex) <= LANE_THREAT_DISTANCE);
    let cover: f64 = cover.map(|(ship, _)| current_worth(view, ship)).sum();
    let now_or_never = is_behind(overview) && turns_left(view) <= weights.last_chance.into();
    view.turn.0 <= LAST_RACE_TURN || now_or_never || threats.sum::<f64>() <= cover * weights.daring.share()
}

/// A new destination for a fleet, when the enemy has taken the planned beach. It is on an island that is still free.
pub fn alternative_beach(overview: &BattleOverview, mission: &NavalMission) -> Option<Hex> {
    let view = overview.view;
    let enemy = overview.side.enemy();
    let landmasses = Landmasses::of(overview)?;
    let ship = *mission.sailing.transports(view).first()?;
    let islands = overview.objectives().filter(|&hex| Side::BOTH.iter().all(|&side| !view.owned_at_start(side, hex)));
    let open_islands: Vec<Hex> = islands.filter(|&hex| view.owner(hex) != Some(enemy)).collect();
    landmasses.best_beach_for(ship, ship.hex()?, &open_islands).filter(|&beach| view.owner(beach) != Some(enemy))
}

fn is_behind(overview: &BattleOverview) -> bool {
    overview.view.objectives_held(overview.side) < overview.view.objectives_held(overview.side.enemy())
}

fn is_line(unit: &&&Unit) -> bool {
    TacticalRole::of(unit).is_line()
}

impl<'a> ExpeditionPlanner<'a> {
    fn of(overview: &'a BattleOverview<'a>, plan: &'a TurnPlan) -> Option<Self> {
        let view = overview.view;
        let landmasses = Landmasses::of(overview)?;
        let mut by_landmass = BTreeMap::<_, LandmassForces>::new();
        for hex in overview.objectives() {
            let Some(forces) = landmasses.landmass(hex).map(|land| by_landmass.entry(land).or_default()) else {
                continue;
            };
            if view.owner(hex) == Some(overview.side) {
                forces.held.push(hex);
            } else {
                forces.wanted.push(hex);
            }
        }
        for &unit in overview.army.iter().filter(|unit| unit.kind.class.domain() == Domain::Land) {
            let hex = view.mission_of(unit).map(|mission| mission.sailing.destination()).or(unit.hex());
            if let Some(land) = hex.and_then(|hex| landmasses.landmass(hex)) {
                by_landmass.entry(land).or_default().troops.push(unit);
            }
        }
        for sighting in &plan.turn_start.sightings {
            let fights = |class: Class| class.domain() == Domain::Land && !class.is_staff();
            let Some((_, force)) = class_and_force(overview, sighting).filter(|&(class, _)| fights(class)) else {
                continue;
            };
            if let Some(forces) = landmasses.landmass(sighting.contact.hex).and_then(|land| by_landmass.get_mut(&land))
            {
                forces.enemy_force += force;
            }
        }
        Some(Self { overview, plan, landmasses, forces: by_landmass })
    }

    fn force(&self, troops: &[&Unit]) -> f64 {
        troops.iter().filter(is_line).map(|unit| current_worth(self.overview.view, unit)).sum()
    }

    /// The mean worth of the side's own units of the line. The enemy's are assumed to be the same.
    fn typical_force(&self) -> f64 {
        let line = self.overview.army.iter().filter(is_line).count();
        self.force(&self.overview.army) / line.max(1) as f64
    }

    /// The distance from a hex to the nearest of a side's ports.
    fn distance_from_ports(&self, side: Side, to: Hex) -> u32 {
        let view = self.overview.view;
        let ports = view.places.keys().filter(|&&hex| view.owns(side, hex, Feature::Port));
        ports.map(|port| port.distance(to)).min().unwrap_or(u32::MAX)
    }

    /// What a landmass needs, if it needs anything and the time has come to send it.
    fn request(&self, forces: &LandmassForces) -> Option<TroopRequest> {
        let overview = self.overview;
        let view = overview.view;
        let side = overview.side;
        let sea = &view.rules().general.sea;
        let plan_weights = &view.rules().general.plan;
        let nearest_wanted = forces.wanted.iter().min_by_key(|&&hex| self.distance_from_ports(side, hex));
        let goal = *nearest_wanted.or(forces.held.first())?;

        let attacks = forces.held.is_empty();
        let is_behind = is_behind(overview);
        let is_invasion = attacks && goals::began_as_the_enemys(overview, goal);
        if is_invasion && !is_behind && self.plan.odds < plan_weights.invasion.share() {
            return None;
        }

        let enemy_places = forces.wanted.iter().filter(|&&hex| view.owner(hex).is_some()).count();
        let mut enemy_force = forces.enemy_force;
        if !view.sees(goal) {
            enemy_force = enemy_force.max(enemy_places as f64 * sea.unseen.share() * self.typical_force());
        }
        let ratio = if attacks { sea.superiority } else { plan_weights.defence };
        let force = enemy_force * ratio.share() - self.force(&forces.troops);

        let objectives = forces.held.len() + forces.wanted.len();
        let is_home = forces.held.iter().any(|&hex| view.owned_at_start(side, hex));
        let units_wanted = if is_home { objectives } else { objectives + usize::from(sea.party) - 1 };
        let fit = forces.troops.iter().filter(is_line).filter(|unit| unit.strength_points() > FIT_STRENGTH).count();
        let units = units_wanted.saturating_sub(fit);
        let store = logistics::is_on(view) && forces.troops.iter().all(|unit| unit.kind.store.is_none());
        if force <= 0.0 && units == 0 && !store {
            return None;
        }

        // It races for one free island whatever the odds, and for another only if it is sure to get there first
        // or is in a rush.
        let is_free = |hex: &Hex| view.owner(*hex).is_none();
        let unclaimed = is_free(&goal) && forces.troops.is_empty();
        let is_racing = self.forces.values().any(|it| it.wanted.iter().any(is_free) && !it.troops.is_empty());
        let deadline = if unclaimed && is_racing && !sea.rush && view.turn.0 <= LAST_RACE_TURN {
            let enemy_distance = self.distance_from_ports(side.enemy(), goal).saturating_sub(1);
            enemy_distance.div_ceil(ENEMY_TRANSPORT_SPEED) + u32::from(side == view.scenario.first_side())
        } else {
            u32::from(view.last_turn).saturating_sub(if enemy_places > 0 { TURNS_TO_CAPTURE } else { 0 })
        };
        let min_force_share = match (attacks, is_behind) {
            (false, _) => 0.0,
            (true, true) => sea.desperation.share(),
            (true, false) => 1.0,
        };
        Some(TroopRequest { goal, force, units, store, min_force_share, deadline, unclaimed })
    }

    /// The units that can leave a landmass. None can while it is contested. Otherwise all can, except its garrisons and
    /// its last store.
    fn spare_troops(&self, forces: &LandmassForces<'a>) -> Vec<(&'a Unit, Hex)> {
        let overview = self.overview;
        let view = self.overview.view;
        let home = forces.held.iter().any(|&hex| view.owned_at_start(overview.side, hex));
        if forces.enemy_force > 0.0 || !forces.wanted.is_empty() || !(home || forces.held.is_empty()) {
            return Vec::new();
        }
        let free = forces.troops.iter().filter(|unit| view.mission_of(unit).is_none() && speed(unit) > 0);
        let mut spare: Vec<(&Unit, Hex)> = free.filter_map(|&unit| Some((unit, unit.hex()?))).collect();
        spare.retain(|(unit, _)| {
            TacticalRole::of(unit).is_line() || unit.kind.store.is_some() || unit.kind.is(Class::Artillery)
        });
        for &objective in &forces.held {
            let line = spare.iter().enumerate().filter(|(_, (unit, _))| TacticalRole::of(unit).is_line());
            if let Some((garrison, _)) = line.min_by_key(|(_, (unit, hex))| (hex.distance(objective), unit.kind.cost)) {
                spare.remove(garrison);
            }
        }
        if forces.troops.iter().filter(|unit| unit.kind.store.is_some()).count() <= 1 {
            spare.retain(|(unit, _)| unit.kind.store.is_none());
        }
        spare.retain(|(unit, _)| overview.is_free_to_plan(unit));
        spare
    }

    /// The best transfer for a request, with its score. A transfer scores more the sooner and the more complete it is.
    fn best_transfer(
        &self,
        destination: LandmassId,
        request: &TroopRequest,
        transports: &[&'a Unit],
    ) -> Option<(f64, Order)> {
        let overview = self.overview;
        let mut ports = Vec::new();
        for (port, _) in goals::owned_places(overview, Feature::Port) {
            if let Some(landmass) = self.landmasses.landmass(port)
                && landmass != destination
                && let Some(forces) = self.forces.get(&landmass)
            {
                ports.push((port, self.spare_troops(forces)));
            }
        }
        ports.retain(|(_, spare)| !spare.is_empty());
        ports.stable_sort_by_key(|(port, _)| port.distance(request.goal));
        ports.truncate(PORTS_TRIED);

        let mut options = Vec::new();
        for (port, spare) in ports {
            let ships = convoys::ships_by_distance(overview, transports.to_vec(), port);
            let Some(ship) = ships.first() else { continue };
            let Some(beach) = self.landmasses.best_beach_for(ship, port, &[request.goal]) else { continue };
            let crossing = Crossing { port, beach };
            let mut parties: Vec<_> =
                MARCH_TURNS.iter().filter_map(|&turns| self.choose_party(request, &spare, crossing, turns)).collect();
            // A longer march often finds the same party, and drafting a transfer is slow.
            parties.dedup_by(|a, b| a.0.iter().map(|unit| unit.id).eq(b.0.iter().map(|unit| unit.id)));
            for (party, completeness) in parties {
                options.extend(self.transfer(request, &party, completeness, &ships, crossing));
            }
        }
        best(options).filter(|(_, order)| overview.view.check(order).is_ok())
    }

    /// The order that ships a party in as few of `ships` as it needs, with its score. `None` if it would be late or
    /// unsafe.
    fn transfer(
        &self,
        request: &TroopRequest,
        party: &[&Unit],
        completeness: f64,
        ships: &[&Unit],
        crossing: Crossing,
    ) -> Option<(f64, Order)> {
        let view = self.overview.view;
        let weight: Tonnes = party.iter().map(|unit| navy::weight(view, unit)).sum();
        let capacity = |count: usize| ships[..count].iter().map(|ship| navy::lift(view, ship)).sum::<Tonnes>();
        let ships_needed = (1..=ships.len()).find(|&count| capacity(count) >= weight).unwrap_or(ships.len());
        let order = NavyOrder::Transfer {
            troops: party.iter().map(|unit| TroopSelection::Unit(unit.id)).collect(),
            fleet: ships[..ships_needed].iter().map(|ship| ship.id).collect(),
            waypoints: vec![crossing.port, crossing.beach],
            conduct: ThreatResponse::Press,
            apart: false,
        };

        let mission = navy::draft(view, &order).ok()?;
        let arrival = u32::from(Timetable::of(view, self.overview.side, &mission).arrival()?.turn.0);
        if arrival > request.deadline || !is_lane_safe(self.overview, self.plan, &mission.sailing.lane) {
            return None;
        }
        let haste = view.rules().general.sea.haste.share() * if request.min_force_share > 0.0 { 1.0 } else { 0.5 };
        Some((completeness - haste * f64::from(arrival - u32::from(view.turn.0)), Order::Navy(order)))
    }

    /// The units within `march_turns` of the port that meet the request, and how completely they meet it, from 0 to 2.
    fn choose_party(
        &self,
        request: &TroopRequest,
        spare: &[(&'a Unit, Hex)],
        crossing: Crossing,
        march_turns: u32,
    ) -> Option<(Vec<&'a Unit>, f64)> {
        let view = self.overview.view;
        let Crossing { port, beach } = crossing;
        let mut candidates = spare.to_vec();
        candidates.retain(|&(unit, hex)| {
            hex.distance(port) <= 2 + march_turns * u32::from(speed(unit))
                && movement::can_stand(view, &unit.kind, beach)
                && goals::can_get_to(self.overview, unit, port)
        });

        let mut store = None;
        if request.store {
            // Ammunition is of more use than fuel, so a dump is the last choice.
            let stores = candidates.iter().filter_map(|&(unit, hex)| Some((unit, hex, unit.kind.store?.role)));
            let chosen = stores.min_by_key(|&(_, hex, role)| (role == StoreRole::Dump, hex.distance(port)));
            store = chosen.map(|(unit, ..)| unit);
        }

        // Infantry holds a town best, so the nearest infantry unit goes first.
        let infantry = candidates.iter().filter(|(unit, _)| unit.kind.is(Class::Infantry));
        let garrison = infantry.min_by_key(|(_, hex)| hex.distance(port)).map(|(unit, _)| unit.id);
        candidates.retain(|(unit, _)| unit.kind.store.is_none());
        candidates.stable_sort_by_key(|&(unit, hex)| {
            let turns_to_port = hex.distance(port) / u32::from(speed(unit));
            (Some(unit.id) != garrison, !TacticalRole::of(unit).is_line(), turns_to_port)
        });
        let mut party: Vec<&Unit> = Vec::new();
        for (unit, _) in candidates {
            if party.len() < request.units || self.force(&party) < request.force {
                party.push(unit);
            }
        }

        let line_units = party.iter().filter(is_line).count();
        let force_share = if request.force > 0.0 { (self.force(&party) / request.force).min(1.0) } else { 1.0 };
        let units_sent = line_units + usize::from(store.is_some());
        let units_wanted = request.units + usize::from(request.store);
        let unit_share = (units_sent as f64 / units_wanted.max(1) as f64).min(1.0);
        party.extend(store);
        let attacks = request.min_force_share > 0.0;
        if party.is_empty() || force_share < request.min_force_share || (attacks && line_units == 0) {
            return None;
        }
        Some((party, force_share + unit_share))
    }
}
