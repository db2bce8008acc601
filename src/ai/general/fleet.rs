//! Where ships, and stores with no headquarters to serve, are to go.

use super::field::{Field, Friend};
use super::landing;
use super::plan::is_moored;
use crate::ai::atlas::{Travel, Way};
use crate::ai::greedy::role::Role;
use crate::ai::greedy::{fight, goals};
use crate::content::schema::{Class, Domain, Feature, Stance};
use crate::game::{logistics, navy};
use crate::grid::Hex;

/// Added to the way to a transport, which can be hunted at leisure once its escorts are sunk.
const TO_TRANSPORT: u32 = 4;

/// A warship goes after the ships that it knows of, and otherwise as `greedy`'s would.
pub fn hunt(field: &Field, friend: &Friend) -> Option<Way> {
    let (situation, unit) = (field.situation, friend.unit);
    let prey = field.foes.iter().filter(|foe| {
        foe.arms.afloat() && friend.arms.preys_on(&foe.arms) && (foe.unit.is_some() || !field.view.sees(foe.hex))
    });
    let prey = prey.filter(|foe| !is_moored(foe.arms.kind));
    let prey = prey.map(|foe| (foe.hex, if foe.arms.kind.class.is_warship() { 0 } else { TO_TRANSPORT }));
    let fuelled = !unit.burns_fuel() || unit.stocks.fuel >= unit.capacity().fuel / 4;
    let chase = || goals::nearest(situation, Travel::of(unit.stats()), friend.hex, prey.collect());
    // With no landing to cover, a ship does nothing off a town that is seen to be empty.
    let shores = || {
        let theirs = situation.objectives().filter(|&hex| field.view.owner(hex) == Some(situation.side.enemy()));
        let troops = situation.enemies.iter().filter(|(enemy, _)| enemy.domain() == Domain::Land);
        let troops = troops.filter(|(enemy, _)| fight::preys_on(situation, unit, enemy)).map(|&(_, hex)| hex);
        let marks = theirs.filter(|&hex| !field.view.sees(hex)).chain(troops).map(|hex| (hex, 0));
        goals::nearest(situation, Travel::of(unit.stats()), friend.hex, marks.collect())
    };
    // Troops that are about to land need its guns most.
    let cover = || {
        let afloat = situation.army.iter().filter(|it| landing::is_afloat(field.view, it));
        let goals = afloat.filter_map(|it| Some((field.plan.tasks.get(&it.id)?.goal, 0)));
        goals::nearest(situation, Travel::of(unit.stats()), friend.hex, goals.collect())
    };
    let raids = situation.stance == Stance::Attack && !navy::is_on(field.view) && friend.arms.armed;
    fuelled
        .then(|| chase().or_else(|| raids.then(|| cover().or_else(shores))?))
        .flatten()
        .or_else(|| goals::way(situation, unit, friend.hex))
}

/// An idle transport waits at a port at home.
pub fn berth(field: &Field, friend: &Friend) -> Option<Way> {
    let (situation, view) = (field.situation, field.view);
    let ports =
        goals::owned(situation, Feature::Port).into_iter().filter(|&(hex, _)| view.began_as(situation.side, hex));
    goals::nearest(situation, Travel::of(friend.unit.stats()), friend.hex, ports.collect())
}

pub fn is_idle_transport(field: &Field, friend: &Friend) -> bool {
    navy::is_on(field.view) && navy::is_transport(friend.unit) && field.view.mission_of(friend.unit).is_none()
}

/// Whether it is a store that was landed with a party, which draws on it directly.
pub fn is_cache(field: &Field, friend: &Friend) -> bool {
    let (situation, unit) = (field.situation, friend.unit);
    let staffs = || situation.army.iter().filter(|it| it.kind.is(Class::Headquarters)).filter_map(|it| it.hex());
    unit.kind.store.is_some()
        && logistics::is_on(field.view)
        && field.plan.waits
        && goals::overland(situation, unit, friend.hex, staffs().map(|hex| (hex, 0)).collect()).is_none()
}

/// What it is worth to have a cache on a hex: each unit that could fetch from it there.
pub fn service(field: &Field, friend: &Friend, hex: Hex) -> f64 {
    let reach = u32::from(field.rules.logistics.fallback_reach);
    let clients = field.friends.iter().filter(|it| it.arms.on_land() && it.role != Role::Rear);
    let served = clients.filter(|it| it.hex.distance(hex) <= reach).map(|it| it.arms.worth).sum::<f64>();
    let in_the_way = f64::from(field.situation.is_objective(hex)) * friend.arms.worth;
    served * field.weights.ground.supply.share() - in_the_way
}
