//! Where each unit is going.

use super::{air, supply, transport};
use crate::ai::analysis::distances::{GoalRoute, RouteMode};
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::situation::Situation;
use crate::ai::analysis::weights;
use crate::content::schema::{Domain, Feature, Stance};
use crate::game::Unit;
use crate::game::rules::victory;
use crate::grid::Hex;

/// A hex to make for, and the movement points that are added to the way there to rank it.
pub type RankedGoal = (Hex, u32);

/// The way that a unit should be making, if it has anywhere to go.
pub fn unit_route(situation: &Situation, unit: &Unit, here: Hex) -> Option<GoalRoute> {
    let travel = RouteMode::of(unit.stats());
    match TacticalRole::of(unit) {
        TacticalRole::Passenger => transport::passenger_route(situation, unit, here),
        TacticalRole::Fighter | TacticalRole::Bomber => air::aircraft_route(situation, unit, here),
        TacticalRole::Fort => None,
        TacticalRole::Warship => {
            let spent = unit.stocks.ammo == 0 || (unit.burns_fuel() && unit.stocks.fuel < unit.capacity().fuel / 4);
            let home =
                spent.then(|| best_route(situation, travel, here, owned_places(situation, Feature::Port))).flatten();
            let ships = situation.enemies.iter().filter(|&&(enemy, hex)| {
                enemy.domain() == Domain::Sea
                    && hex.distance(here) <= weights::CHASE_DISTANCE
                    && situation.would_attack(unit, enemy)
            });
            home.or_else(|| best_route(situation, travel, here, exits(situation, unit)))
                .or_else(|| best_route(situation, travel, here, ships.map(|&(_, hex)| (hex, 0)).collect()))
                .or_else(|| best_route(situation, travel, here, unit_goals(situation, unit, here)))
        }
        TacticalRole::Rear => best_route(situation, travel, here, exits(situation, unit)),
        _ => march_route(situation, unit, here).or_else(|| transport::route_to_embark(situation, unit, here)),
    }
}

/// The way over land to the best goal that a ground unit could reach from `from`.
pub fn march_route(situation: &Situation, unit: &Unit, from: Hex) -> Option<GoalRoute> {
    overland_route(situation, unit, from, unit_goals(situation, unit, from))
}

/// A unit follows its feet if they are any use, since it can always get down and walk.
pub fn overland_route(situation: &Situation, unit: &Unit, from: Hex, goals: Vec<RankedGoal>) -> Option<GoalRoute> {
    let riding = unit.transport.as_ref().filter(|_| unit.kind.movement <= 1);
    riding
        .and_then(|transport| best_route(situation, RouteMode::Overland(transport), from, goals.clone()))
        .or_else(|| best_route(situation, RouteMode::Overland(&unit.kind), from, goals))
}

/// The way to the best of some goals that can be reached.
pub fn best_route(
    situation: &Situation,
    travel: RouteMode,
    from: Hex,
    mut goals: Vec<RankedGoal>,
) -> Option<GoalRoute> {
    goals.sort_unstable_by_key(|&(hex, rank)| (hex.distance(from) + rank, hex));
    let mut best: Option<(u32, GoalRoute)> = None;
    let mut compared = 0;
    for (hex, rank) in goals {
        let to_beat = best.as_ref().map_or(u32::MAX, |(cost, _)| *cost);
        if compared == weights::GOALS_COMPARED || hex.distance(from) + rank >= to_beat {
            break;
        }
        let Some(route) = situation.distances.route(situation.view, travel, from, hex) else { continue };
        compared += 1;
        if route.length + rank < to_beat {
            best = Some((route.length + rank, route));
        }
    }
    best.map(|(_, route)| route)
}

/// The side's own places of one kind.
pub fn owned_places(situation: &Situation, facility: Feature) -> Vec<RankedGoal> {
    let places = situation.view.places.iter().filter(|(_, place)| place.side() == Some(situation.side));
    places.filter(|&(&hex, _)| situation.view.terrain(hex).has(facility)).map(|(&hex, _)| (hex, 0)).collect()
}

pub fn exits(situation: &Situation, unit: &Unit) -> Vec<RankedGoal> {
    victory::exits(situation.view, unit.id).map(|hex| (hex, 0)).collect()
}

/// What the victory terms and the stance give a unit at `from` to do.
pub fn unit_goals(situation: &Situation, unit: &Unit, from: Hex) -> Vec<RankedGoal> {
    let mut goals = exits(situation, unit);
    if !goals.is_empty() {
        return goals;
    }
    let view = situation.view;
    let attacks = situation.stance == Stance::Attack;
    if !situation.victory_units().is_empty() {
        let wanted = view.sightings().map(|sighting| (sighting.lost, &sighting.contact)).filter(|(lost, contact)| {
            situation.victory_units().contains(&contact.unit) && (lost.is_none() || !view.sees(contact.hex))
        });
        goals.extend(wanted.map(|(_, contact)| (contact.hex, weights::TO_TAKE)));
    }
    let (mut held, mut lost): (Vec<Hex>, Vec<Hex>) =
        situation.objectives().partition(|&hex| view.owner(hex) == Some(situation.side));
    lost.sort_unstable_by_key(|&hex| (hex.distance(from), hex));
    let to_win = lost.iter().filter(|&&hex| attacks || held.is_empty() || !was_the_enemys(situation, hex));
    let rank = if attacks { weights::TO_TAKE } else { weights::TO_RETAKE };
    goals.extend(to_win.enumerate().map(|(nearer, &hex)| {
        (hex, rank + if nearer < weights::GOALS_COMPARED { crowding(situation, unit, from, hex) } else { 0 })
    }));
    if attacks && goals.is_empty() && (held.is_empty() || !situation.victory_units().is_empty()) {
        return search_goals(situation, unit);
    }

    held.sort_unstable_by_key(|&hex| (hex.distance(from), hex));
    let pressing_on = attacks && !goals.is_empty();
    goals.extend(supply::supply_goals(situation, unit, from));
    for hex in held.into_iter().take(2 * weights::GOALS_COMPARED) {
        let wanted = TacticalRole::of(unit).is_line() && situation.friends_on(hex, unit).next().is_none();
        if pressing_on && !wanted {
            continue;
        }
        let rank = match (situation.is_threatened(hex), wanted) {
            (true, true) => weights::TO_MAN,
            _ if pressing_on => continue,
            (true, false) => weights::TO_RELIEVE,
            (false, true) => weights::TO_MAN_IN_QUIET,
            (false, false) => weights::TO_WAIT,
        };
        goals.push((hex, rank));
    }
    goals
}

/// What sends a latecomer elsewhere, when a goal already has all the troops that can get at it.
fn crowding(situation: &Situation, unit: &Unit, from: Hex, goal: Hex) -> u32 {
    if unit.domain() != Domain::Land {
        return 0;
    }
    let ahead = goal
        .within(weights::CROWD_REACH)
        .filter(|&hex| hex.distance(goal) < from.distance(goal) && situation.has_line_on(hex, unit));
    (ahead.count() as u32).saturating_sub(weights::CROWD) * weights::TO_QUEUE
}

/// Whether the enemy began the battle with this place. A defender does not set out to take those.
pub fn was_the_enemys(situation: &Situation, hex: Hex) -> bool {
    !situation.view.places[&hex].taken_by[situation.side.enemy()] && began_as_the_enemys(situation, hex)
}

pub fn began_as_the_enemys(situation: &Situation, hex: Hex) -> bool {
    situation.view.owned_at_start(situation.side.enemy(), hex)
}

/// With no place to take: the enemies in sight, else their places, else each part of the map in turn.
fn search_goals(situation: &Situation, unit: &Unit) -> Vec<RankedGoal> {
    let view = situation.view;
    let prey = situation.enemies.iter().filter(|(enemy, _)| enemy.layer() == unit.kind.class.layer());
    let places = view.places.iter().filter(|(_, place)| place.side() == Some(situation.side.enemy()));
    let mut goals: Vec<RankedGoal> = prey.map(|&(_, hex)| (hex, 0)).collect();
    goals.extend(places.filter(|&(&hex, _)| !view.sees(hex)).map(|(&hex, _)| (hex, weights::TO_TAKE)));

    const PARTS: u32 = 3;
    let leg = unit.id.0 + u32::from(view.turn.0 / weights::SEARCH_LEG);
    let middle = |part: u32, extent: u16| ((2 * (part % PARTS) + 1) * u32::from(extent) / (2 * PARTS)) as i16;
    let sweep = Hex::new(middle(leg, view.size().width), middle(leg / PARTS, view.size().height));
    goals.push((sweep, weights::TO_WAIT));
    goals
}
