//! One unit's half-turn: the best of firing and then moving, moving and then firing, and resting.

use std::collections::BTreeMap;

use super::air::AirBases;
use super::hex_value::HexAppraiser;
use super::supply::{SupplyScorer, admin_orders, pool_transport};
use super::{attack, command, transport, upkeep};
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::situation::Situation;
use crate::ai::analysis::{best, weights};
use crate::game::rules::classic::combat;
use crate::game::rules::classic::movement::Reach;
use crate::game::{Order, Unit};
use crate::grid::Hex;

pub fn order_for(situation: &Situation, unit: &Unit, here: Hex) -> Option<Order> {
    let view = situation.view;
    if let Some(order) =
        super::navy::mission_unit_order(situation, unit, here).or_else(|| command::group_order(situation, unit, here))
    {
        return Some(order);
    }
    let shot = attack::best_attack(situation, unit);
    if unit.moved || super::strikes::should_stay(situation, unit, here) {
        return shot.map(|(_, order)| order);
    }
    if view.account(unit).loaded.is_some() {
        return pool_transport::ride_or_unload(situation, unit, here);
    }
    if let Some(order) =
        transport::disembark(situation, unit, here).or_else(|| transport::embark(situation, unit, here))
    {
        return Some(order);
    }

    let (supply_scorer, route) = SupplyScorer::of(situation, unit, here);
    let lift = pool_transport::load(situation, unit, here, route.as_ref());
    let reach = Reach::of(view, unit);
    let appraiser = HexAppraiser::new(situation, unit, here, route);
    let bases = TacticalRole::of(unit).flies().then(|| AirBases::of(situation, unit, here));
    let worth = |hex| {
        let fuel = bases.as_ref().map_or(0.0, |bases| bases.worth(situation, unit, &reach, hex));
        appraiser.worth(hex, reach.rides_to(hex)) + fuel + supply_scorer.worth(&reach, hex)
    };
    let stay = worth(here);
    let stops: Vec<(f64, Hex)> = reach.destinations().iter().map(|&hex| (worth(hex), hex)).collect();
    let attack_gains = attack_gains(situation, unit, here, &reach);

    let mut plans = vec![(stay, None)];
    if let Some((gain, order)) = shot {
        let afterwards = stops.iter().map(|&(worth, _)| worth).fold(stay, f64::max);
        plans.push((gain + afterwards, Some(order)));
    }
    plans.extend(upkeep::rest_options(situation, unit, here).map(|(gain, order)| (gain + stay, Some(order))));
    plans.extend(admin_orders::rest_gain(situation, unit).map(|gain| (gain + stay, None)));

    let mut moves: Vec<(f64, Hex)> =
        stops.into_iter().map(|(worth, hex)| (worth + attack_gains.get(&hex).unwrap_or(&0.0), hex)).collect();
    moves.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    for (worth, to) in moves.into_iter().take(weights::PATHS_CHECKED) {
        let risk = appraiser.danger.ambush_cost(&reach.route(view, to)?.path);
        plans.push((worth - risk, Some(Order::Move { unit: unit.id, to })));
        if risk == 0.0 {
            break;
        }
    }
    match best(plans)?.1? {
        march @ Order::Move { .. } => lift.or(Some(march)),
        order => Some(order),
    }
}

/// The gain from the best attack that could follow a move to each hex.
fn attack_gains(situation: &Situation, unit: &Unit, here: Hex, reach: &Reach) -> BTreeMap<Hex, f64> {
    let view = situation.view;
    let mut attack_gains = BTreeMap::new();
    if unit.fired || unit.is_carried() || view.rules().class(unit.class()).fires_before_moving {
        return attack_gains;
    }
    attack_gains.extend(
        reach.destinations().iter().filter_map(|&hex| Some((hex, attack::bombing_gain(situation, unit, hex)?))),
    );
    let horizon = u32::from(unit.stats().movement) + u32::from(unit.stats().range).max(1);
    for &(enemy, at) in &situation.enemies {
        if at.distance(here) > horizon || !situation.would_attack(unit, enemy) {
            continue;
        }
        // Beyond the next hex only the range matters, not the bearing.
        let mut by_range = BTreeMap::new();
        for hex in at.within(combat::reach(unit, enemy.layer())).filter(|&hex| reach.contains(hex)) {
            let forecast = || attack::attack_gain(situation, &reach.unit_after_move(view, hex)?, enemy);
            let range = hex.distance(at);
            let gain = if range > 1 { *by_range.entry(range).or_insert_with(forecast) } else { forecast() };
            if let Some(gain) = gain {
                attack_gains.entry(hex).and_modify(|best| *best = gain.max(*best)).or_insert(gain);
            }
        }
    }
    attack_gains
}
