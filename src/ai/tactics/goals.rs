//! Where each unit is going.

use super::directives::{self, Directive};
use super::{air, supply, transport};
use crate::ai::analysis::distances::{GoalRoute, RouteMode};
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::weights;
use crate::content::UnitType;
use crate::content::schema::{Domain, Feature, Stance};
use crate::game::Unit;
use crate::game::rules::victory;
use crate::grid::Hex;

/// A hex to go to, and a penalty in movement points. Goals are compared by route length plus penalty.
pub type RankedGoal = (Hex, u32);

/// The route that a unit should follow, if it has anywhere to go.
pub fn unit_route(overview: &BattleOverview, unit: &Unit, here: Hex) -> Option<GoalRoute> {
    match TacticalRole::of(unit) {
        TacticalRole::Passenger => transport::passenger_route(overview, unit, here),
        TacticalRole::Fighter | TacticalRole::Bomber => air::aircraft_route(overview, unit, here),
        TacticalRole::Fort => None,
        TacticalRole::Warship => warship_route(overview, unit, here),
        TacticalRole::Rear if directives::has_orders(overview, unit) => {
            Directive::of(overview, unit)?.route(overview, unit, here)
        }
        TacticalRole::Rear => best_route(overview, RouteMode::of(unit.stats()), here, exits(overview, unit)),
        _ => march_route(overview, unit, here).or_else(|| transport::route_to_embark(overview, unit, here)),
    }
}

/// The route to the first of these that applies: a port that it needs, an assigned goal, an enemy ship, an objective.
fn warship_route(overview: &BattleOverview, ship: &Unit, here: Hex) -> Option<GoalRoute> {
    let sail_to = |goals| best_route(overview, RouteMode::of(ship.stats()), here, goals);
    let needs_fuel = ship.burns_fuel() && ship.stocks.fuel < ship.capacity().fuel / 4;
    if (ship.stocks.ammo == 0 || needs_fuel)
        && let Some(route) = sail_to(owned_places(overview, Feature::Port))
    {
        return Some(route);
    }
    if let Some(route) = sail_to(assigned_goals(overview, ship)) {
        return Some(route);
    }

    let mut targets = Vec::new();
    for &(enemy, hex) in &overview.enemies {
        let is_near = hex.distance(here) <= weights::CHASE_DISTANCE;
        if enemy.domain() == Domain::Sea && is_near && overview.would_attack(ship, enemy) {
            targets.push((hex, 0));
        }
    }
    sail_to(targets).or_else(|| sail_to(unit_goals(overview, ship, here)))
}

/// The route over land to the best of a ground unit's goals.
pub fn march_route(overview: &BattleOverview, unit: &Unit, from: Hex) -> Option<GoalRoute> {
    overland_route(overview, unit, from, unit_goals(overview, unit, from))
}

/// The route over land to the best of `goals`. It is planned on foot, since a unit can always dismount, unless the
/// unit can barely walk.
pub fn overland_route(overview: &BattleOverview, unit: &Unit, from: Hex, goals: Vec<RankedGoal>) -> Option<GoalRoute> {
    if unit.kind.movement <= 1
        && let Some(transport) = &unit.transport
        && let Some(route) = best_route(overview, RouteMode::Overland(transport), from, goals.clone())
    {
        return Some(route);
    }
    best_route(overview, RouteMode::Overland(&unit.kind), from, goals)
}

/// The route to the reachable goal with the lowest route length plus penalty.
pub fn best_route(
    overview: &BattleOverview,
    mode: RouteMode,
    from: Hex,
    mut goals: Vec<RankedGoal>,
) -> Option<GoalRoute> {
    goals.sort_unstable_by_key(|&(hex, penalty)| (hex.distance(from) + penalty, hex));
    let mut best = None;
    let mut best_cost = u32::MAX;
    let mut compared = 0;
    for (hex, penalty) in goals {
        if compared == weights::GOALS_COMPARED || hex.distance(from) + penalty >= best_cost {
            break;
        }
        let Some(route) = overview.distances.route(overview.view, mode, from, hex) else { continue };
        compared += 1;
        if route.length + penalty < best_cost {
            best_cost = route.length + penalty;
            best = Some(route);
        }
    }
    best
}

/// Whether the ground lets a unit get to a hex, in any number of turns.
pub fn can_get_to(overview: &BattleOverview, unit: &Unit, goal: Hex) -> bool {
    let Some(here) = unit.hex() else { return false };
    let can_as = |kind: &UnitType| overview.distances.is_joined(overview.view, kind, here, goal);
    let truck = unit.transport.as_ref().filter(|_| unit.embarked.is_none() && unit.stocks.fuel > 0);
    here == goal || can_as(unit.stats()) || truck.is_some_and(|truck| can_as(truck))
}

/// The side's own places that have this feature.
pub fn owned_places(overview: &BattleOverview, facility: Feature) -> Vec<RankedGoal> {
    let places = overview.view.places.iter().filter(|(_, place)| place.side() == Some(overview.side));
    places.filter(|&(&hex, _)| overview.view.terrain(hex).has(facility)).map(|(&hex, _)| (hex, 0)).collect()
}

/// The hexes by which a victory condition wants the unit to leave the map.
pub fn exits(overview: &BattleOverview, unit: &Unit) -> Vec<RankedGoal> {
    victory::exits(overview.view, unit.id).map(|hex| (hex, 0)).collect()
}

/// The goals that the scenario sets for this unit: those of its orders, or else its exits.
pub fn assigned_goals(overview: &BattleOverview, unit: &Unit) -> Vec<RankedGoal> {
    match Directive::of(overview, unit) {
        Some(directive) => directive.goals(overview, unit),
        None => exits(overview, unit),
    }
}

/// The goals that the victory conditions and the side's stance give a unit at `from`.
pub fn unit_goals(overview: &BattleOverview, unit: &Unit, from: Hex) -> Vec<RankedGoal> {
    let assigned = assigned_goals(overview, unit);
    if !assigned.is_empty() {
        return assigned;
    }

    let view = overview.view;
    let attacks = overview.stance == Stance::Attack;
    let (mut held, mut not_held): (Vec<Hex>, Vec<Hex>) =
        overview.objectives().partition(|&hex| view.owner(hex) == Some(overview.side));
    held.sort_unstable_by_key(|&hex| (hex.distance(from), hex));
    not_held.sort_unstable_by_key(|&hex| (hex.distance(from), hex));
    if !attacks && !held.is_empty() {
        not_held.retain(|&hex| !was_the_enemys(overview, hex));
    }

    let mut goals = victory_targets(overview);
    for (index, hex) in not_held.into_iter().enumerate() {
        let mut penalty = if attacks { weights::TO_TAKE } else { weights::TO_RETAKE };
        if index < weights::GOALS_COMPARED {
            penalty += crowding(overview, unit, from, hex);
        }
        goals.push((hex, penalty));
    }
    if attacks && goals.is_empty() && (held.is_empty() || !overview.victory_units().is_empty()) {
        return search_goals(overview, unit);
    }

    let is_advancing = attacks && !goals.is_empty();
    goals.extend(supply::supply_goals(overview, unit, from));
    for hex in held.into_iter().take(2 * weights::GOALS_COMPARED) {
        let needs_garrison = TacticalRole::of(unit).is_line() && overview.friends_on(hex, unit).next().is_none();
        if is_advancing && !needs_garrison {
            continue;
        }
        let penalty = match (overview.is_threatened(hex), needs_garrison) {
            (true, true) => weights::TO_MAN,
            _ if is_advancing => continue,
            (true, false) => weights::TO_RELIEVE,
            (false, true) => weights::TO_MAN_IN_QUIET,
            (false, false) => weights::TO_WAIT,
        };
        goals.push((hex, penalty));
    }
    goals
}

/// The last known hexes of the enemies that a victory condition refers to.
fn victory_targets(overview: &BattleOverview) -> Vec<RankedGoal> {
    let view = overview.view;
    let mut goals = Vec::new();
    if overview.victory_units().is_empty() {
        return goals;
    }
    for sighting in view.sightings() {
        let contact = &sighting.contact;
        let may_be_there = sighting.lost.is_none() || !view.sees(contact.hex);
        if may_be_there && overview.victory_units().contains(&contact.unit) {
            goals.push((contact.hex, weights::TO_TAKE));
        }
    }
    goals
}

/// The penalty on a goal that already has as many troops around it as can attack it.
fn crowding(overview: &BattleOverview, unit: &Unit, from: Hex, goal: Hex) -> u32 {
    if unit.domain() != Domain::Land {
        return 0;
    }
    let ahead = goal
        .within(weights::CROWD_REACH)
        .filter(|&hex| hex.distance(goal) < from.distance(goal) && overview.has_line_on(hex, unit));
    (ahead.count() as u32).saturating_sub(weights::CROWD) * weights::TO_QUEUE
}

/// Whether the enemy began the battle with this place and has not had to retake it. A defender does not attack such
/// places.
pub fn was_the_enemys(overview: &BattleOverview, hex: Hex) -> bool {
    !overview.view.places[&hex].taken_by[overview.side.enemy()] && began_as_the_enemys(overview, hex)
}

pub fn began_as_the_enemys(overview: &BattleOverview, hex: Hex) -> bool {
    overview.view.owned_at_start(overview.side.enemy(), hex)
}

/// The goals of a unit with no objective to take: the enemies in sight, the enemy's unseen places, and each ninth of
/// the map in turn.
fn search_goals(overview: &BattleOverview, unit: &Unit) -> Vec<RankedGoal> {
    let view = overview.view;
    let prey = overview.enemies.iter().filter(|(enemy, _)| enemy.layer() == unit.kind.class.layer());
    let places = view.places.iter().filter(|(_, place)| place.side() == Some(overview.side.enemy()));
    let mut goals: Vec<RankedGoal> = prey.map(|&(_, hex)| (hex, 0)).collect();
    goals.extend(places.filter(|&(&hex, _)| !view.sees(hex)).map(|(&hex, _)| (hex, weights::TO_TAKE)));

    const PARTS: u32 = 3;
    let leg = unit.id.0 + u32::from(view.turn.0 / weights::SEARCH_LEG);
    let middle = |part: u32, extent: u16| ((2 * (part % PARTS) + 1) * u32::from(extent) / (2 * PARTS)) as i16;
    let sweep = Hex::new(middle(leg, view.size().width), middle(leg / PARTS, view.size().height));
    goals.push((sweep, weights::TO_WAIT));
    goals
}
