//! Where ships go, and where stores go that have been landed with no headquarters.

use super::landing;
use super::plan::is_minefield;
use super::sector::{Sector, SectorUnit};
use crate::ai::analysis::distances::{GoalRoute, RouteMode};
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::tactics::goals::{self, RankedGoal};
use crate::content::schema::{Class, Feature, Stance};
use crate::game::Unit;
use crate::game::rules::{logistics, navy};
use crate::grid::Hex;

/// The penalty on an enemy transport as a goal, since it is easily sunk once its escorts are.
const TRANSPORT_TARGET_PENALTY: u32 = 4;

/// A warship with enough fuel hunts the ships that it knows of. In a classic battle, an attacker's ships then support
/// a landing or shell the shore. Otherwise it takes the route that the shared tactics give it.
pub fn warship_route(sector: &Sector, friend: &SectorUnit) -> Option<GoalRoute> {
    let overview = sector.overview;
    let unit = friend.unit;
    let sail_to = |goals| goals::best_route(overview, RouteMode::of(unit.stats()), friend.hex, goals);
    if !unit.burns_fuel() || unit.stocks.fuel >= unit.capacity().fuel / 4 {
        if let Some(route) = sail_to(enemy_ships(sector, friend)) {
            return Some(route);
        }
        let attacks_shore = overview.stance == Stance::Attack && !navy::is_on(sector.view) && friend.profile.armed;
        if attacks_shore && let Some(route) = sail_to(landing_goals(sector)) {
            return Some(route);
        }
        if attacks_shore && let Some(route) = sail_to(shore_targets(overview, unit)) {
            return Some(route);
        }
    }
    goals::unit_route(overview, unit, friend.hex)
}

fn enemy_ships(sector: &Sector, friend: &SectorUnit) -> Vec<RankedGoal> {
    let mut goals = Vec::new();
    for foe in &sector.enemies {
        let is_target =
            foe.profile.afloat() && friend.profile.would_attack(&foe.profile) && !is_minefield(foe.profile.kind);
        if is_target && (foe.unit.is_some() || !sector.view.sees(foe.hex)) {
            let penalty = if foe.profile.kind.class.is_warship() { 0 } else { TRANSPORT_TARGET_PENALTY };
            goals.push((foe.hex, penalty));
        }
    }
    goals
}

/// The objectives of the troops that are in landing craft.
fn landing_goals(sector: &Sector) -> Vec<RankedGoal> {
    let afloat = sector.overview.army.iter().filter(|unit| landing::is_afloat(sector.view, unit));
    afloat.filter_map(|unit| sector.plan.tasks.get(&unit.id)).map(|task| (task.goal, 0)).collect()
}

/// The enemy's land units in sight, and its objectives that are out of sight and so may be held.
fn shore_targets(overview: &BattleOverview, ship: &Unit) -> Vec<RankedGoal> {
    let view = overview.view;
    let objectives =
        overview.objectives().filter(|&hex| view.owner(hex) == Some(overview.side.enemy()) && !view.sees(hex));
    let troops = overview.enemy_troops().filter(|(enemy, _)| overview.would_attack(ship, enemy));
    objectives.chain(troops.map(|(_, hex)| hex)).map(|hex| (hex, 0)).collect()
}

/// The route to a port that the side began with, where an idle transport waits.
pub fn route_to_home_port(sector: &Sector, friend: &SectorUnit) -> Option<GoalRoute> {
    let overview = sector.overview;
    let view = sector.view;
    let ports = goals::owned_places(overview, Feature::Port)
        .into_iter()
        .filter(|&(hex, _)| view.owned_at_start(overview.side, hex));
    goals::best_route(overview, RouteMode::of(friend.unit.stats()), friend.hex, ports.collect())
}

pub fn is_idle_transport(sector: &Sector, friend: &SectorUnit) -> bool {
    navy::is_on(sector.view) && navy::is_transport(friend.unit) && sector.view.mission_of(friend.unit).is_none()
}

/// Whether it is a store that can reach no headquarters by land, so that troops draw on it directly.
pub fn is_landed_store(sector: &Sector, friend: &SectorUnit) -> bool {
    let overview = sector.overview;
    let unit = friend.unit;
    let headquarters = || overview.army.iter().filter(|it| it.kind.is(Class::Headquarters)).filter_map(|it| it.hex());
    unit.kind.store.is_some()
        && logistics::is_on(sector.view)
        && sector.plan.chooses_landings
        && goals::overland_route(overview, unit, friend.hex, headquarters().map(|hex| (hex, 0)).collect()).is_none()
}

/// The worth of a hex for such a store, which grows with the units that could draw on it there.
pub fn landed_store_worth(sector: &Sector, friend: &SectorUnit, hex: Hex) -> f64 {
    let reach = u32::from(sector.rules.logistics.fallback_reach);
    let clients = sector.friends.iter().filter(|it| it.profile.on_land() && it.role != TacticalRole::Rear);
    let served = clients.filter(|it| it.hex.distance(hex) <= reach).map(|it| it.profile.worth).sum::<f64>();
    let in_the_way = f64::from(sector.overview.is_objective(hex)) * friend.profile.worth;
    served * sector.weights.ground.supply.share() - in_the_way
}
