//! Moving the units that have no attack to move for: scouts first, then the line, then those who shelter behind it.

use super::advice::{Advice, AdviceReason};
use super::hex_score::HexScorer;
use super::sector::{Sector, SectorUnit};
use super::tasks::TaskKind;
use super::threat::STEADY_STRENGTH;
use super::{landing, refit, retreat, ships, strike};
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::supply::is_hub;
use crate::ai::tactics::supply::{SupplyScorer, pool_transport};
use crate::ai::tactics::{attack, goals, strikes, transport, unit_order};
use crate::game::Order;
use crate::game::rules::{command, logistics};

/// Whether the general moves this unit by its own reckoning. Staffs, stacks, units bound for an exit, and passengers
/// with no beach of their own choosing follow the same drill as under `greedy`.
pub fn moves_by_score(sector: &Sector, friend: &SectorUnit) -> bool {
    let uses_fallback = match friend.role {
        TacticalRole::Passenger | TacticalRole::Fort => true,
        TacticalRole::Rear if is_hub(sector.view, friend.unit) => !sector.plan.chooses_landings,
        TacticalRole::Rear => {
            !ships::is_idle_transport(sector, friend) && !retreat::is_useless_transport(sector, friend)
        }
        _ => false,
    };
    !uses_fallback
        && goals::exits(sector.situation, friend.unit).is_empty()
        && !(friend.profile.on_land() && command::is_strategic(sector.view))
}

fn waiting_units<'a>(sector: &'a Sector) -> impl Iterator<Item = &'a SectorUnit<'a>> {
    sector.friends.iter().filter(|it| it.is_member && !it.unit.moved && !it.unit.skipped)
}

/// A fighter waits to see where the bombers go, if the enemy is known to have fighters.
fn waits_for_bombers(sector: &Sector, friend: &SectorUnit) -> bool {
    friend.role == TacticalRole::Fighter
        && sector.enemies.iter().any(|foe| foe.profile.kind.is(crate::content::schema::Class::Fighter))
        && waiting_units(sector).any(|it| it.role == TacticalRole::Bomber && it.profile.armed)
}

/// A scout's move, before anything is committed.
pub fn scouting_move<'a>(sector: &'a Sector<'a>) -> Option<Advice> {
    let idle = |friend: &SectorUnit| {
        let prey = |foe: &super::sector::SectorEnemy| {
            let reach = u32::from(speed(friend.unit)) + 1;
            foe.unit.is_some() && foe.hex.distance(friend.hex) <= reach && foe.profile.flies() == friend.profile.flies()
        };
        moves_by_score(sector, friend)
            && !waits_for_bombers(sector, friend)
            && (friend.unit.fired || !sector.enemies.iter().any(prey))
    };
    let scouts =
        waiting_units(sector).filter(|it| matches!(it.role, TacticalRole::Scout | TacticalRole::Fighter) && idle(it));
    scouts.min_by_key(|it| it.role).map(|friend| order_for(sector, friend))
}

/// The next unit's order, unless all have had theirs.
pub fn next_order<'a>(sector: &'a Sector<'a>) -> Option<Advice> {
    let turn = |friend: &&SectorUnit| {
        let unit = friend.unit;
        let posted = sector.plan.tasks.get(&unit.id).is_some_and(|task| task.kind == TaskKind::Garrison);
        let rank = match friend.role {
            TacticalRole::Warship | TacticalRole::Fort => 0,
            TacticalRole::Fighter if waits_for_bombers(sector, friend) => 8,
            TacticalRole::Scout | TacticalRole::Fighter => 1,
            _ if friend.profile.on_land()
                && sector.situation.is_objective(friend.hex)
                && sector.incoming_garrison(friend.hex).is_some() =>
            {
                1
            }
            TacticalRole::Bridger => 2,
            role if role.is_line() && posted => 2,
            role if role.is_line() && friend.profile.strength > STEADY_STRENGTH => 3,
            role if role.is_line() => 4,
            TacticalRole::Passenger => 5,
            TacticalRole::Gun => 6,
            TacticalRole::Rear => 9 + u8::from(unit.kind.store.is_some()),
            TacticalRole::Bomber => 7,
            _ => 8,
        };
        (rank, sector.plan.distance_to_front(friend.hex), unit.id)
    };
    let friend = waiting_units(sector).min_by_key(turn)?;
    let joins = friend.role.is_line() && !friend.engaged && moves_by_score(sector, friend);
    Some(
        joins
            .then(|| super::assault::join_assault(sector, friend))
            .flatten()
            .unwrap_or_else(|| order_for(sector, friend)),
    )
}

fn order_for<'a>(sector: &'a Sector<'a>, friend: &'a SectorUnit<'a>) -> Advice {
    let situation = sector.situation;
    let unit = friend.unit;
    let here = friend.hex;
    let skip = Order::Skip { unit: unit.id };
    let fallback = |order| Advice { order, reason: AdviceReason::Fallback };
    if friend.engaged {
        return fallback(skip);
    } else if !moves_by_score(sector, friend) {
        let usual = || fallback(unit_order::order_for(situation, unit, here).unwrap_or(skip));
        return landing::next_order(sector, friend).unwrap_or_else(usual);
    }
    if let Some(strike) = strike::strike_from_here(sector, friend, 0.0) {
        return strike;
    } else if strikes::should_stay(situation, unit, here) {
        return fallback(skip);
    } else if let Some(order) = transport::embark(situation, unit, here) {
        return fallback(order);
    }

    let mut scorer = HexScorer::new(sector, friend);
    let mut supply_scorer = None;
    let cache = ships::is_landed_store(sector, friend);
    if cache {
        scorer.route = None;
    } else if logistics::is_served(sector.view, unit) {
        let (supply, route) = SupplyScorer::with_route(situation, unit, here, scorer.route.take());
        (supply_scorer, scorer.route) = (Some(supply), route);
    }
    let supplies = |hex| match &supply_scorer {
        Some(supply_scorer) => supply_scorer.worth(&scorer.reach, hex),
        None if cache => ships::landed_store_worth(sector, friend, hex),
        None => 0.0,
    };
    let raid = |hex| attack::bombing_gain(situation, unit, hex).unwrap_or(0.0);
    let (worth, to) = scorer.best_hex(|hex| supplies(hex) + raid(hex));
    if let Some((_, to)) = strike::best_approach(&scorer).filter(|&(raid, _)| raid > worth) {
        return Advice { order: Order::Move { unit: unit.id, to }, reason: AdviceReason::Approach };
    }
    let terms = |hex| {
        let terms = scorer.score(hex);
        super::hex_score::HexScore { supply: terms.supply + supplies(hex), ..terms }
    };
    let stay = terms(here);
    if let Some((_, order)) = refit::best_rest(&scorer).filter(|(gain, _)| stay.total() + gain > worth) {
        return Advice { order: order.unwrap_or(skip), reason: AdviceReason::Rest };
    }
    let goal = scorer.route.as_ref().map(|route| route.goal);
    if to == here {
        return Advice { order: skip, reason: AdviceReason::Stay { terms: stay, goal } };
    }
    if let Some(order) = pool_transport::load(situation, unit, here, scorer.route.as_ref()) {
        return fallback(order);
    }
    Advice { order: Order::Move { unit: unit.id, to }, reason: AdviceReason::Move { from: stay, to: terms(to), goal } }
}

/// A level bomber that is over an enemy's place, and has no better use for its bombs.
pub fn bombing_order(sector: &Sector) -> Option<Advice> {
    let bombers = sector.friends.iter().filter(|it| it.is_member && it.role == TacticalRole::Bomber && it.is_settled());
    let mut orders = bombers.map(|it| Order::Bomb { unit: it.unit.id });
    orders.find(|order| sector.view.check(order).is_ok()).map(|order| Advice { order, reason: AdviceReason::Bombing })
}
