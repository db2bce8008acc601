//! Where ships, and stores with no headquarters to serve, are to go.

use super::landing;
use super::plan::is_minefield;
use super::sector::{Sector, SectorUnit};
use crate::ai::analysis::distances::{GoalRoute, RouteMode};
use crate::ai::analysis::role::TacticalRole;
use crate::ai::tactics::goals;
use crate::content::schema::{Class, Domain, Feature, Stance};
use crate::game::rules::{logistics, navy};
use crate::grid::Hex;

/// Added to the way to a transport, which can be hunted at leisure once its escorts are sunk.
const TRANSPORT_TARGET_PENALTY: u32 = 4;

/// A warship goes after the ships that it knows of, and otherwise as `greedy`'s would.
pub fn warship_route(sector: &Sector, friend: &SectorUnit) -> Option<GoalRoute> {
    let situation = sector.situation;
    let unit = friend.unit;
    let prey = sector.enemies.iter().filter(|foe| {
        foe.profile.afloat()
            && friend.profile.would_attack(&foe.profile)
            && (foe.unit.is_some() || !sector.view.sees(foe.hex))
    });
    let prey = prey.filter(|foe| !is_minefield(foe.profile.kind));
    let prey =
        prey.map(|foe| (foe.hex, if foe.profile.kind.class.is_warship() { 0 } else { TRANSPORT_TARGET_PENALTY }));
    let fuelled = !unit.burns_fuel() || unit.stocks.fuel >= unit.capacity().fuel / 4;
    let chase = || goals::best_route(situation, RouteMode::of(unit.stats()), friend.hex, prey.collect());
    // With no landing to cover, a ship does nothing off a town that is seen to be empty.
    let landmasses = || {
        let theirs = situation.objectives().filter(|&hex| sector.view.owner(hex) == Some(situation.side.enemy()));
        let troops = situation.enemies.iter().filter(|(enemy, _)| enemy.domain() == Domain::Land);
        let troops = troops.filter(|(enemy, _)| situation.would_attack(unit, enemy)).map(|&(_, hex)| hex);
        let targets = theirs.filter(|&hex| !sector.view.sees(hex)).chain(troops).map(|hex| (hex, 0));
        goals::best_route(situation, RouteMode::of(unit.stats()), friend.hex, targets.collect())
    };
    // Troops that are about to land need its guns most.
    let cover = || {
        let afloat = situation.army.iter().filter(|it| landing::is_afloat(sector.view, it));
        let goals = afloat.filter_map(|it| Some((sector.plan.tasks.get(&it.id)?.goal, 0)));
        goals::best_route(situation, RouteMode::of(unit.stats()), friend.hex, goals.collect())
    };
    let raids = situation.stance == Stance::Attack && !navy::is_on(sector.view) && friend.profile.armed;
    fuelled
        .then(|| chase().or_else(|| raids.then(|| cover().or_else(landmasses))?))
        .flatten()
        .or_else(|| goals::unit_route(situation, unit, friend.hex))
}

/// An idle transport waits at a port at home.
pub fn route_to_home_port(sector: &Sector, friend: &SectorUnit) -> Option<GoalRoute> {
    let situation = sector.situation;
    let view = sector.view;
    let ports = goals::owned_places(situation, Feature::Port)
        .into_iter()
        .filter(|&(hex, _)| view.owned_at_start(situation.side, hex));
    goals::best_route(situation, RouteMode::of(friend.unit.stats()), friend.hex, ports.collect())
}

pub fn is_idle_transport(sector: &Sector, friend: &SectorUnit) -> bool {
    navy::is_on(sector.view) && navy::is_transport(friend.unit) && sector.view.mission_of(friend.unit).is_none()
}

/// Whether it is a store that was landed with a party, which draws on it directly.
pub fn is_landed_store(sector: &Sector, friend: &SectorUnit) -> bool {
    let situation = sector.situation;
    let unit = friend.unit;
    let staffs = || situation.army.iter().filter(|it| it.kind.is(Class::Headquarters)).filter_map(|it| it.hex());
    unit.kind.store.is_some()
        && logistics::is_on(sector.view)
        && sector.plan.chooses_landings
        && goals::overland_route(situation, unit, friend.hex, staffs().map(|hex| (hex, 0)).collect()).is_none()
}

/// What it is worth to have a cache on a hex: each unit that could fetch from it there.
pub fn landed_store_worth(sector: &Sector, friend: &SectorUnit, hex: Hex) -> f64 {
    let reach = u32::from(sector.rules.logistics.fallback_reach);
    let clients = sector.friends.iter().filter(|it| it.profile.on_land() && it.role != TacticalRole::Rear);
    let served = clients.filter(|it| it.hex.distance(hex) <= reach).map(|it| it.profile.worth).sum::<f64>();
    let in_the_way = f64::from(sector.situation.is_objective(hex)) * friend.profile.worth;
    served * sector.weights.ground.supply.share() - in_the_way
}
