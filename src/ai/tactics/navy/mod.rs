//! Tactics for the navy system. With that system off, nothing here gives an order.
//!
//! `convoys` starts and amends missions, and `dockyard` sends ships to port for repairs and supplies.

pub mod convoys;
pub mod dockyard;
pub mod ordered_landings;

use super::attack;
use super::goals::{self, RankedGoal};
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::weights;
use crate::content::schema::{Domain, Feature};
use crate::game::rules::navy;
use crate::game::{Order, Unit};
use crate::grid::Hex;

/// Naval orders to give before any unit moves.
pub fn admin_order(overview: &BattleOverview) -> Option<Order> {
    if !navy::is_on(overview.view) || has_any_unit_acted(overview) {
        return None;
    }
    if let Some(order) = convoys::review_missions(overview) {
        return Some(order);
    }
    if let Some(order) = ordered_landings::next_transfer(overview) {
        return Some(order);
    }
    convoys::new_mission(overview).or_else(|| dockyard::prioritise_repairs(overview))
}

pub fn has_any_unit_acted(overview: &BattleOverview) -> bool {
    overview.army.iter().any(|unit| unit.skipped || unit.has_acted())
}

/// The order for a unit that is on a mission or needs a port. `None` means that the unit acts as any other would.
pub fn mission_unit_order(overview: &BattleOverview, unit: &Unit, here: Hex) -> Option<Order> {
    let view = overview.view;
    if !navy::is_on(view) || (unit.moved && unit.domain() == Domain::Sea) {
        return None;
    }
    if view.mission_of(unit).is_none() {
        return dockyard::ship_order(overview, unit, here);
    }

    // An escort leaves the convoy to attack a ship that it can reach. The mission brings it back afterwards.
    let reach = u32::from(navy::speed(view, unit)) + u32::from(unit.kind.range.max(1));
    let is_target = |&(enemy, hex): &(&Unit, Hex)| {
        enemy.domain() == Domain::Sea && hex.distance(here) <= reach && overview.would_attack(unit, enemy)
    };
    let is_armed_escort = TacticalRole::of(unit) == TacticalRole::Warship && unit.stocks.ammo > 0;
    if is_armed_escort && overview.enemies.iter().any(is_target) {
        return None;
    }
    Some(attack::attack_or_skip(overview, unit))
}

/// The ports where troops that cannot walk to any goal wait for a transfer.
pub fn embarkation_ports(overview: &BattleOverview) -> Vec<RankedGoal> {
    let has_transports = navy::is_on(overview.view) && overview.army.iter().any(|unit| navy::is_transport(unit));
    let ports = if has_transports { goals::owned_places(overview, Feature::Port) } else { Vec::new() };
    ports.into_iter().map(|(hex, _)| (hex, weights::TO_WAIT)).collect()
}
