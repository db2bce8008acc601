//! One unit's next order: the best of firing and then moving, moving and then firing, and resting.

use std::collections::BTreeMap;

use super::air::AirBases;
use super::hex_value::HexAppraiser;
use super::supply::{SupplyScorer, admin_orders, pool_transport};
use super::{attack, command, directives, transport, upkeep};
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::{best, weights};
use crate::game::rules::classic::combat;
use crate::game::rules::classic::movement::Reach;
use crate::game::{Order, Unit};
use crate::grid::Hex;

/// The unit's next order, or `None` if it has nothing more to do. In a group's order, it may be to another member.
pub fn order_for(overview: &BattleOverview, unit: &Unit, here: Hex) -> Option<Order> {
    if let Some(order) = super::navy::mission_unit_order(overview, unit, here) {
        return Some(order);
    }
    if let Some(order) = command::group_order(overview, unit, here) {
        return Some(order);
    }
    let attack = attack::best_attack(overview, unit);
    if unit.moved || super::strikes::should_stay(overview, unit, here) {
        return attack.map(|(_, order)| order);
    }
    if overview.view.account(unit).loaded.is_some() {
        return pool_transport::ride_or_unload(overview, unit, here);
    }
    if let Some(order) = transport::disembark(overview, unit, here) {
        return Some(order);
    }
    if let Some(order) = transport::embark(overview, unit, here) {
        return Some(order);
    }
    best_option(overview, unit, here, attack)
}

/// Compares staying, resting, moving, and making `attack` from where the unit stands.
fn best_option(overview: &BattleOverview, unit: &Unit, here: Hex, attack: Option<(f64, Order)>) -> Option<Order> {
    let view = overview.view;
    let (supply_scorer, route) = SupplyScorer::of(overview, unit, here);
    let load = pool_transport::load(overview, unit, here, route.as_ref());
    let reach = directives::permitted_reach(overview, unit);
    let appraiser = HexAppraiser::new(overview, unit, here, route);
    let bases = TacticalRole::of(unit).flies().then(|| AirBases::of(overview, unit, here));
    let hex_worth = |hex| {
        let fuel = bases.as_ref().map_or(0.0, |bases| bases.worth(overview, unit, &reach, hex));
        appraiser.worth(hex, reach.rides_to(hex)) + fuel + supply_scorer.worth(&reach, hex)
    };
    let staying = hex_worth(here);
    let mut moves: Vec<(f64, Hex)> = reach.destinations().iter().map(|&hex| (hex_worth(hex), hex)).collect();

    // An option with no order leaves the unit idle.
    let mut options = vec![(staying, None)];
    if let Some((gain, order)) = attack {
        let best_hex_afterwards = moves.iter().map(|&(worth, _)| worth).fold(staying, f64::max);
        options.push((gain + best_hex_afterwards, Some(order)));
    }
    for (gain, order) in upkeep::rest_options(overview, unit, here) {
        options.push((gain + staying, Some(order)));
    }
    if let Some(gain) = admin_orders::rest_gain(overview, unit) {
        options.push((gain + staying, None));
    }

    let attack_gains = attack_gains(overview, unit, here, &reach);
    for (worth, hex) in &mut moves {
        *worth += attack_gains.get(hex).unwrap_or(&0.0);
    }
    moves.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    for (worth, to) in moves.into_iter().take(weights::PATHS_CHECKED) {
        let risk = appraiser.danger.ambush_cost(&reach.route(view, to)?.path);
        options.push((worth - risk, Some(Order::Move { unit: unit.id, to })));
        if risk == 0.0 {
            break;
        }
    }

    let (_, order) = best(options)?;
    if matches!(order, Some(Order::Move { .. })) && load.is_some() {
        return load;
    }
    order
}

/// The gain from the best attack that could follow a move to each hex.
fn attack_gains(overview: &BattleOverview, unit: &Unit, here: Hex, reach: &Reach) -> BTreeMap<Hex, f64> {
    let view = overview.view;
    let mut attack_gains = BTreeMap::new();
    if unit.fired || unit.is_carried() || view.rules().class(unit.class()).fires_before_moving {
        return attack_gains;
    }
    attack_gains
        .extend(reach.destinations().iter().filter_map(|&hex| Some((hex, attack::bombing_gain(overview, unit, hex)?))));
    let horizon = u32::from(unit.stats().movement) + u32::from(unit.stats().range).max(1);
    for &(enemy, at) in &overview.enemies {
        if at.distance(here) > horizon || !overview.would_attack(unit, enemy) {
            continue;
        }
        // At a range of more than one hex, the forecast is the same from every direction.
        let mut by_range = BTreeMap::new();
        for hex in at.within(combat::reach(unit, enemy.layer())).filter(|&hex| reach.contains(hex)) {
            let forecast = || attack::attack_gain(overview, &reach.unit_after_move(view, hex)?, enemy);
            let range = hex.distance(at);
            let gain = if range > 1 { *by_range.entry(range).or_insert_with(forecast) } else { forecast() };
            if let Some(gain) = gain {
                attack_gains.entry(hex).and_modify(|best| *best = gain.max(*best)).or_insert(gain);
            }
        }
    }
    attack_gains
}
