//! Where each unit is going.

use super::fight::preys_on;
use super::role::Role;
use super::situation::Situation;
use super::{air, ferry, supply, weights};
use crate::ai::atlas::{Travel, Way};
use crate::content::schema::{Domain, Feature, Stance};
use crate::game::{Unit, victory};
use crate::grid::Hex;

/// A hex to make for, and the movement points that are added to the way there to rank it.
pub type Goal = (Hex, u32);

/// The way that a unit should be making, if it has anywhere to go.
pub fn way(situation: &Situation, unit: &Unit, here: Hex) -> Option<Way> {
    let travel = Travel::of(unit.stats());
    match Role::of(unit) {
        Role::Passenger => ferry::passage(situation, unit, here),
        Role::Fighter | Role::Bomber => air::way(situation, unit, here),
        Role::Fort => None,
        Role::Warship => {
            let spent = unit.stocks.ammo == 0 || (unit.burns_fuel() && unit.stocks.fuel < unit.capacity().fuel / 4);
            let home = spent.then(|| nearest(situation, travel, here, owned(situation, Feature::Port))).flatten();
            let ships = situation.enemies.iter().filter(|&&(enemy, hex)| {
                enemy.domain() == Domain::Sea
                    && hex.distance(here) <= weights::CHASE
                    && preys_on(situation, unit, enemy)
            });
            home.or_else(|| nearest(situation, travel, here, exits(situation, unit)))
                .or_else(|| nearest(situation, travel, here, ships.map(|&(_, hex)| (hex, 0)).collect()))
                .or_else(|| nearest(situation, travel, here, of(situation, unit, here)))
        }
        Role::Rear => nearest(situation, travel, here, exits(situation, unit)),
        _ => march(situation, unit, here).or_else(|| ferry::way_to_embark(situation, unit, here)),
    }
}

/// The way over land to the best goal that a ground unit could reach from `from`.
pub fn march(situation: &Situation, unit: &Unit, from: Hex) -> Option<Way> {
    overland(situation, unit, from, of(situation, unit, from))
}

/// A unit follows its feet if they are any use, since it can always get down and walk.
pub fn overland(situation: &Situation, unit: &Unit, from: Hex, goals: Vec<Goal>) -> Option<Way> {
    let riding = unit.transport.as_ref().filter(|_| unit.kind.movement <= 1);
    riding
        .and_then(|transport| nearest(situation, Travel::Overland(transport), from, goals.clone()))
        .or_else(|| nearest(situation, Travel::Overland(&unit.kind), from, goals))
}

/// The way to the best of some goals that can be reached.
pub fn nearest(situation: &Situation, travel: Travel, from: Hex, mut goals: Vec<Goal>) -> Option<Way> {
    goals.sort_unstable_by_key(|&(hex, rank)| (hex.distance(from) + rank, hex));
    let (mut best, mut compared): (Option<(u32, Way)>, _) = (None, 0);
    for (hex, rank) in goals {
        let to_beat = best.as_ref().map_or(u32::MAX, |(cost, _)| *cost);
        if compared == weights::GOALS_COMPARED || hex.distance(from) + rank >= to_beat {
            break;
        }
        let Some(way) = situation.atlas.way(situation.view, travel, from, hex) else { continue };
        compared += 1;
        if way.length + rank < to_beat {
            best = Some((way.length + rank, way));
        }
    }
    best.map(|(_, way)| way)
}

/// The side's own places of one kind.
pub fn owned(situation: &Situation, facility: Feature) -> Vec<Goal> {
    let places = situation.view.places.iter().filter(|(_, place)| place.side() == Some(situation.side));
    places.filter(|&(&hex, _)| situation.view.terrain(hex).has(facility)).map(|(&hex, _)| (hex, 0)).collect()
}

pub fn exits(situation: &Situation, unit: &Unit) -> Vec<Goal> {
    victory::exits(situation.view, unit.id).map(|hex| (hex, 0)).collect()
}

/// What the victory terms and the stance give a unit at `from` to do.
pub fn of(situation: &Situation, unit: &Unit, from: Hex) -> Vec<Goal> {
    let mut goals = exits(situation, unit);
    if !goals.is_empty() {
        return goals;
    }
    let (view, attacks) = (situation.view, situation.stance == Stance::Attack);
    if !situation.named().is_empty() {
        let wanted = view.sightings().map(|sighting| (sighting.lost, &sighting.contact)).filter(|(lost, contact)| {
            situation.named().contains(&contact.unit) && (lost.is_none() || !view.sees(contact.hex))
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
    if attacks && goals.is_empty() && (held.is_empty() || !situation.named().is_empty()) {
        return search(situation, unit);
    }

    held.sort_unstable_by_key(|&hex| (hex.distance(from), hex));
    let pressing_on = attacks && !goals.is_empty();
    goals.extend(supply::errands(situation, unit, from));
    for hex in held.into_iter().take(2 * weights::GOALS_COMPARED) {
        let wanted = Role::of(unit).is_line() && situation.friends_on(hex, unit).next().is_none();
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
    situation.view.began_as(situation.side.enemy(), hex)
}

/// With no place to take: the enemies in sight, else their places, else each part of the map in turn.
fn search(situation: &Situation, unit: &Unit) -> Vec<Goal> {
    let view = situation.view;
    let prey = situation.enemies.iter().filter(|(enemy, _)| enemy.layer() == unit.kind.class.layer());
    let places = view.places.iter().filter(|(_, place)| place.side() == Some(situation.side.enemy()));
    let mut goals: Vec<Goal> = prey.map(|&(_, hex)| (hex, 0)).collect();
    goals.extend(places.filter(|&(&hex, _)| !view.sees(hex)).map(|(&hex, _)| (hex, weights::TO_TAKE)));

    const PARTS: u32 = 3;
    let leg = unit.id.0 + u32::from(view.turn.0 / weights::SEARCH_LEG);
    let middle = |part: u32, extent: u16| ((2 * (part % PARTS) + 1) * u32::from(extent) / (2 * PARTS)) as i16;
    let sweep = Hex::new(middle(leg, view.size().width), middle(leg / PARTS, view.size().height));
    goals.push((sweep, weights::TO_WAIT));
    goals
}
