//! Moving the units that have no attack to move for: scouts first, then the line, then those who shelter behind it.

use super::field::{Field, Friend};
use super::footing::Footing;
use super::reason::{Advice, Reason};
use super::tasks::Mission;
use super::threat::STEADY;
use super::{fleet, landing, refit, retreat, strike};
use crate::ai::greedy::role::{Role, pace};
use crate::ai::greedy::supply::{self, Outlook, lift};
use crate::ai::greedy::{ferry, fight, goals, strikes, tactics};
use crate::game::{Order, command, logistics};

/// Whether the general moves this unit by its own reckoning. Staffs, stacks, units bound for an exit, and passengers
/// with no beach of their own choosing follow the same drill as under `greedy`.
pub fn is_own_business(field: &Field, friend: &Friend) -> bool {
    let drilled = match friend.role {
        Role::Passenger | Role::Fort => true,
        Role::Rear if supply::is_hub(field.view, friend.unit) => !field.plan.waits,
        Role::Rear => !fleet::is_idle_transport(field, friend) && !retreat::is_baggage(field, friend),
        _ => false,
    };
    !drilled
        && goals::exits(field.situation, friend.unit).is_empty()
        && !(friend.arms.on_land() && command::is_strategic(field.view))
}

fn waiting<'a>(field: &'a Field) -> impl Iterator<Item = &'a Friend<'a>> {
    field.friends.iter().filter(|it| it.member && !it.unit.moved && !it.unit.skipped)
}

/// A fighter waits to see where the bombers go, if the enemy is known to have fighters.
fn escorts(field: &Field, friend: &Friend) -> bool {
    friend.role == Role::Fighter
        && field.foes.iter().any(|foe| foe.arms.kind.is(crate::content::schema::Class::Fighter))
        && waiting(field).any(|it| it.role == Role::Bomber && it.arms.armed)
}

/// A scout's move, before anything is committed.
pub fn scout<'a>(field: &'a Field<'a>) -> Option<Advice> {
    let idle = |friend: &Friend| {
        let prey = |foe: &super::field::Foe| {
            let reach = u32::from(pace(friend.unit)) + 1;
            foe.unit.is_some() && foe.hex.distance(friend.hex) <= reach && foe.arms.flies() == friend.arms.flies()
        };
        is_own_business(field, friend) && !escorts(field, friend) && (friend.unit.fired || !field.foes.iter().any(prey))
    };
    let scouts = waiting(field).filter(|it| matches!(it.role, Role::Scout | Role::Fighter) && idle(it));
    scouts.min_by_key(|it| it.role).map(|friend| decide(field, friend))
}

/// The next unit's order, unless all have had theirs.
pub fn next<'a>(field: &'a Field<'a>) -> Option<Advice> {
    let turn = |friend: &&Friend| {
        let unit = friend.unit;
        let posted = field.plan.tasks.get(&unit.id).is_some_and(|task| task.mission == Mission::Garrison);
        let rank = match friend.role {
            Role::Warship | Role::Fort => 0,
            Role::Fighter if escorts(field, friend) => 8,
            Role::Scout | Role::Fighter => 1,
            _ if friend.arms.on_land()
                && field.situation.is_objective(friend.hex)
                && field.relief(friend.hex).is_some() =>
            {
                1
            }
            Role::Bridger => 2,
            role if role.is_line() && posted => 2,
            role if role.is_line() && friend.arms.strength > STEADY => 3,
            role if role.is_line() => 4,
            Role::Passenger => 5,
            Role::Gun => 6,
            Role::Rear => 9 + u8::from(unit.kind.store.is_some()),
            Role::Bomber => 7,
            _ => 8,
        };
        (rank, field.plan.gap(friend.hex), unit.id)
    };
    let friend = waiting(field).min_by_key(turn)?;
    let joins = friend.role.is_line() && !friend.engaged && is_own_business(field, friend);
    Some(joins.then(|| super::assault::instead(field, friend)).flatten().unwrap_or_else(|| decide(field, friend)))
}

fn decide<'a>(field: &'a Field<'a>, friend: &'a Friend<'a>) -> Advice {
    let (situation, unit, here) = (field.situation, friend.unit, friend.hex);
    let (skip, drill) = (Order::Skip { unit: unit.id }, |order| Advice { order, reason: Reason::Drill });
    if friend.engaged {
        return drill(skip);
    } else if !is_own_business(field, friend) {
        let usual = || drill(tactics::decide(situation, unit, here).unwrap_or(skip));
        return landing::next(field, friend).unwrap_or_else(usual);
    }
    if let Some(strike) = strike::now(field, friend, 0.0) {
        return strike;
    } else if strikes::holds_station(situation, unit, here) {
        return drill(skip);
    } else if let Some(order) = ferry::embark(situation, unit, here) {
        return drill(order);
    }

    let mut footing = Footing::new(field, friend);
    let mut outlook = None;
    let cache = fleet::is_cache(field, friend);
    if cache {
        footing.way = None;
    } else if logistics::is_served(field.view, unit) {
        let (supply, way) = Outlook::along(situation, unit, here, footing.way.take());
        (outlook, footing.way) = (Some(supply), way);
    }
    let supplies = |hex| match &outlook {
        Some(outlook) => outlook.worth(&footing.reach, hex),
        None if cache => fleet::service(field, friend, hex),
        None => 0.0,
    };
    let raid = |hex| fight::raid(situation, unit, hex).unwrap_or(0.0);
    let (worth, to) = footing.best(|hex| supplies(hex) + raid(hex));
    if let Some((_, to)) = strike::approach(&footing).filter(|&(raid, _)| raid > worth) {
        return Advice { order: Order::Move { unit: unit.id, to }, reason: Reason::Approach };
    }
    let terms = |hex| {
        let terms = footing.terms(hex);
        super::footing::Terms { supply: terms.supply + supplies(hex), ..terms }
    };
    let stay = terms(here);
    if let Some((_, order)) = refit::rest(&footing).filter(|(gain, _)| stay.total() + gain > worth) {
        return Advice { order: order.unwrap_or(skip), reason: Reason::Rest };
    }
    let goal = footing.way.as_ref().map(|way| way.goal);
    if to == here {
        return Advice { order: skip, reason: Reason::Stay { terms: stay, goal } };
    }
    if let Some(order) = lift::board(situation, unit, here, footing.way.as_ref()) {
        return drill(order);
    }
    Advice { order: Order::Move { unit: unit.id, to }, reason: Reason::Move { from: stay, to: terms(to), goal } }
}

/// A level bomber that is over an enemy's place, and has no better use for its bombs.
pub fn bomb(field: &Field) -> Option<Advice> {
    let bombers = field.friends.iter().filter(|it| it.member && it.role == Role::Bomber && it.is_settled());
    let mut orders = bombers.map(|it| Order::Bomb { unit: it.unit.id });
    orders.find(|order| field.view.check(order).is_ok()).map(|order| Advice { order, reason: Reason::Raid })
}
