//! Where an aircraft goes when it has nothing to attack.

use super::sector::{Sector, SectorUnit};
use super::{hunt, refit};
use crate::ai::analysis::distances::{GoalRoute, RouteMode};
use crate::ai::analysis::role::TacticalRole;
use crate::ai::tactics::{air, goals};
use crate::content::schema::{AirPatrol, Class, Feature};
use crate::game::Strength;
use crate::grid::Hex;

/// The weights of a fighter or a bomber, in a battle where they apply.
pub fn patrol_weights(sector: &Sector, friend: &SectorUnit) -> Option<AirPatrol> {
    let air = sector.plan.air?;
    match friend.role {
        TacticalRole::Fighter => Some(air.fighter),
        TacticalRole::Bomber => Some(air.bomber),
        _ => None,
    }
}

/// Whether the aircraft's route is the one to its own front line, and not one to a base or to a particular enemy.
pub fn is_patrolling(sector: &Sector, friend: &SectorUnit) -> bool {
    errand_route(sector, friend).is_none() && hunt::route(sector, friend).is_none()
}

/// The route to a base if the aircraft needs one, and otherwise to the units nearest to the front.
pub fn idle_route(sector: &Sector, friend: &SectorUnit) -> Option<GoalRoute> {
    errand_route(sector, friend).or_else(|| route_to_front(sector, friend))
}

/// The route to a base that the aircraft needs, or to the enemy's airlift.
fn errand_route(sector: &Sector, friend: &SectorUnit) -> Option<GoalRoute> {
    let overview = sector.overview;
    if let Some(route) = air::route_to_base(overview, friend.unit, friend.hex) {
        return Some(route);
    }

    if let Some(route) = air::route_to_enemy_airlift(overview, friend.unit, friend.hex) {
        return Some(route);
    }
    // An aircraft that finds every deck full waits by a carrier.
    if !friend.profile.armed && friend.unit.capacity().ammo > 0 {
        let carriers = sector.friends.iter().filter(|it| it.unit.kind.is(Class::Carrier)).map(|it| (it.hex, 0));
        if let Some(route) = goals::best_route(overview, RouteMode::Flying, friend.hex, carriers.collect()) {
            return Some(route);
        }
    }
    None
}

fn route_to_front(sector: &Sector, friend: &SectorUnit) -> Option<GoalRoute> {
    let overview = sector.overview;
    let front_line = sector.friends.iter().filter(|it| it.is_front_line());
    let cost = |hex: Hex| 2 * sector.plan.distance_to_front(hex) + hex.distance(friend.hex) / 2;
    if let Some((_, hex)) = front_line.map(|it| (cost(it.hex), it.hex)).min() {
        return goals::best_route(overview, RouteMode::Flying, friend.hex, vec![(hex, 0)]);
    }
    air::aircraft_route(overview, friend.unit, friend.hex)
}

/// The worth of a damaged aircraft stopping on an airfield, where it can take replacements next turn.
pub fn repair_worth(sector: &Sector, friend: &SectorUnit, hex: Hex) -> f64 {
    let lost = f64::from(Strength::FULL.points()) - friend.profile.strength;
    let can_be_repaired = lost >= 3.0 && sector.view.owns(sector.overview.side, hex, Feature::Airfield);
    if can_be_repaired && refit::can_refit(sector, friend) {
        sector.harm(&friend.profile, lost, 0.0) / 2.0
    } else {
        0.0
    }
}
