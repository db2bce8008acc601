//! Moving the units that have no attack to make: scouts first, then the line, then the units that stay behind it.

use super::advice::{Advice, AdviceReason};
use super::hex_score::HexScorer;
use super::sector::{Sector, SectorUnit};
use super::tasks::TaskKind;
use super::threat::STEADY_STRENGTH;
use super::{hunt, landing, refit, retreat, ships, strike};
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::supply::is_hub;
use crate::ai::tactics::supply::{SupplyScorer, pool_transport};
use crate::ai::tactics::{attack, goals, strikes, transport, unit_order};
use crate::content::schema::Class;
use crate::game::Order;
use crate::game::rules::{command, logistics};

/// Whether the general chooses this unit's move by its own `HexScorer`. Most rear units, forts, passengers, stacks and
/// units bound for an exit are left to the shared tactics.
pub fn moves_by_score(sector: &Sector, friend: &SectorUnit) -> bool {
    let uses_fallback = match friend.role {
        TacticalRole::Passenger | TacticalRole::Fort => true,
        TacticalRole::Rear if is_hub(sector.view, friend.unit) => speed(friend.unit) == 0,
        TacticalRole::Rear if hunt::carrier_standoff(sector, friend).is_some() => false,
        TacticalRole::Rear => {
            !ships::is_idle_transport(sector, friend) && !retreat::is_useless_transport(sector, friend)
        }
        _ => false,
    };
    !uses_fallback
        && goals::exits(sector.overview, friend.unit).is_empty()
        && !(friend.profile.on_land() && command::is_strategic(sector.view))
}

fn waiting_units<'a>(sector: &'a Sector) -> impl Iterator<Item = &'a SectorUnit<'a>> {
    sector.friends.iter().filter(|it| it.is_member && !it.unit.moved && !it.unit.skipped)
}

/// Whether a fighter moves after the other units. It does once enough fighters have scouted, since it can only attack
/// what is spotted before it moves. It also waits to escort the bombers, if the enemy is known to have fighters.
fn moves_last(sector: &Sector, friend: &SectorUnit) -> bool {
    if friend.role != TacticalRole::Fighter {
        return false;
    }
    let fighters = sector.friends.iter().filter(|it| it.is_member && it.role == TacticalRole::Fighter);
    if fighters.filter(|it| it.is_settled()).count() >= sector.weights.plan.air_scouts.into() {
        return true;
    }
    sector.enemies.iter().any(|foe| foe.profile.kind.is(Class::Fighter))
        && waiting_units(sector).any(|it| it.role == TacticalRole::Bomber && it.profile.armed)
}

/// The move of a scout or a fighter that has nothing to attack. It comes before any attack, to show what is there.
pub fn scouting_move<'a>(sector: &'a Sector<'a>) -> Option<Advice> {
    let has_target = |friend: &SectorUnit| {
        let reach = u32::from(speed(friend.unit)) + 1;
        let mut in_reach =
            sector.enemies.iter().filter(|foe| foe.unit.is_some() && foe.hex.distance(friend.hex) <= reach);
        !friend.unit.fired && in_reach.any(|foe| foe.profile.flies() == friend.profile.flies())
    };
    let scouts = waiting_units(sector).filter(|it| matches!(it.role, TacticalRole::Scout | TacticalRole::Fighter));
    let free = scouts.filter(|it| moves_by_score(sector, it) && !moves_last(sector, it) && !has_target(it));
    let scout = free.min_by_key(|it| it.role)?;
    Some(order_for(sector, scout))
}

/// The order for the next unit of the sector, or `None` if all have moved.
pub fn next_order<'a>(sector: &'a Sector<'a>) -> Option<Advice> {
    let sequence = |it: &&SectorUnit| (move_rank(sector, it), sector.plan.distance_to_front(it.hex), it.unit.id);
    let friend = waiting_units(sector).min_by_key(sequence)?;
    let may_assault = friend.role.is_line() && !friend.engaged && moves_by_score(sector, friend);
    if may_assault && let Some(advice) = super::assault::join_assault(sector, friend) {
        return Some(advice);
    }
    Some(order_for(sector, friend))
}

/// Units with a lower rank move first.
fn move_rank(sector: &Sector, friend: &SectorUnit) -> u8 {
    let is_garrison = || sector.plan.tasks.get(&friend.unit.id).is_some_and(|task| task.kind == TaskKind::Garrison);
    let must_make_room = || {
        friend.profile.on_land()
            && sector.overview.is_objective(friend.hex)
            && sector.incoming_garrison(friend.hex).is_some()
    };
    match friend.role {
        TacticalRole::Warship | TacticalRole::Fort => 0,
        // Aircraft must know where their carrier will be.
        TacticalRole::Rear if hunt::carrier_standoff(sector, friend).is_some() => 0,
        // The others clear the road first.
        _ if !goals::exits(sector.overview, friend.unit).is_empty() => 9,
        TacticalRole::Fighter if moves_last(sector, friend) => 8,
        TacticalRole::Scout | TacticalRole::Fighter => 1,
        _ if must_make_room() => 1,
        TacticalRole::Bridger => 2,
        TacticalRole::Foot | TacticalRole::Armour if is_garrison() => 2,
        TacticalRole::Foot | TacticalRole::Armour if friend.profile.strength > STEADY_STRENGTH => 3,
        TacticalRole::Foot | TacticalRole::Armour => 4,
        TacticalRole::Passenger => 5,
        TacticalRole::Gun => 6,
        TacticalRole::Bomber => 7,
        TacticalRole::Flak => 8,
        TacticalRole::Rear if friend.unit.kind.store.is_none() => 9,
        TacticalRole::Rear => 10,
    }
}

fn order_for<'a>(sector: &'a Sector<'a>, friend: &'a SectorUnit<'a>) -> Advice {
    let overview = sector.overview;
    let unit = friend.unit;
    let skip = Order::Skip { unit: unit.id };
    let is_left_standing = !sector.weights.uses.headquarters && is_hub(sector.view, unit);
    if friend.engaged || is_left_standing {
        return Advice::fallback(skip);
    }
    if !moves_by_score(sector, friend) {
        if let Some(advice) = landing::next_order(sector, friend) {
            return advice;
        }
        return Advice::fallback(unit_order::order_for(overview, unit, friend.hex).unwrap_or(skip));
    }
    if let Some(strike) = strike::strike_from_here(sector, friend, 0.0) {
        return strike;
    }
    if strikes::should_stay(overview, unit, friend.hex) {
        return Advice::fallback(skip);
    }
    if let Some(order) = transport::embark(overview, unit, friend.hex) {
        return Advice::fallback(order);
    }
    move_or_rest(sector, friend)
}

/// Compares the unit's best move with moving for a strike, and with resting.
fn move_or_rest<'a>(sector: &'a Sector<'a>, friend: &'a SectorUnit<'a>) -> Advice {
    let overview = sector.overview;
    let unit = friend.unit;
    let here = friend.hex;
    let skip = Order::Skip { unit: unit.id };

    let mut scorer = HexScorer::new(sector, friend);
    let mut supply_scorer = None;
    let is_landed_store = ships::is_landed_store(sector, friend);
    if is_landed_store {
        scorer.route = None;
    } else if logistics::is_served(sector.view, unit) {
        let (supply, route) = SupplyScorer::with_route(overview, unit, here, scorer.route.take());
        supply_scorer = Some(supply);
        scorer.route = route;
    }
    let supply_worth = |hex| match &supply_scorer {
        Some(supply) => supply.worth(&scorer.reach, hex),
        None if is_landed_store => ships::landed_store_worth(sector, friend, hex),
        None => 0.0,
    };
    let bombing_worth = |hex| attack::bombing_gain(overview, unit, hex).unwrap_or(0.0);
    let (worth, to) = scorer.best_hex(|hex| supply_worth(hex) + bombing_worth(hex));

    if let Some((strike_worth, to)) = strike::best_approach(&scorer)
        && strike_worth > worth
    {
        return Advice { order: Order::Move { unit: unit.id, to }, reason: AdviceReason::Approach };
    }
    let full_score = |hex| {
        let mut score = scorer.score(hex);
        score.supply += supply_worth(hex);
        score
    };
    let staying = full_score(here);
    if let Some((gain, order)) = refit::best_rest(&scorer)
        && staying.total() + gain > worth
    {
        return Advice { order: order.unwrap_or(skip), reason: AdviceReason::Rest };
    }
    let goal = scorer.route.as_ref().map(|route| route.goal);
    if to == here {
        return Advice { order: skip, reason: AdviceReason::Stay { score: staying, goal } };
    }
    if let Some(order) = pool_transport::load(overview, unit, here, scorer.route.as_ref()) {
        return Advice::fallback(order);
    }
    let reason = AdviceReason::Move { from: staying, to: full_score(to), goal };
    Advice { order: Order::Move { unit: unit.id, to }, reason }
}

/// Bombs the place under a level bomber that has finished moving and found no better target.
pub fn bombing_order(sector: &Sector) -> Option<Advice> {
    let bombers = sector.friends.iter().filter(|it| it.is_member && it.role == TacticalRole::Bomber && it.is_settled());
    let mut orders = bombers.map(|it| Order::Bomb { unit: it.unit.id });
    orders.find(|order| sector.view.check(order).is_ok()).map(|order| Advice { order, reason: AdviceReason::Bombing })
}
