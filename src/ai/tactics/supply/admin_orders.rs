//! Orders about replacements, priority and attachment. They take effect when supply is next planned, so they are
//! given at the end of a half-turn.

use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::weights;
use crate::content::schema::Priority;
use crate::game::rules::logistics::{self, Goods, LogisticsOrder, ReplacementRequest};
use crate::game::{Order, Strength, Unit};
use crate::grid::Hex;

pub fn next_order(overview: &BattleOverview) -> Option<Order> {
    if !logistics::is_on(overview.view) {
        return None;
    }
    for (unit, hex) in overview.troops() {
        if let Some(order) = request_replacements(overview, unit, hex) {
            return Some(order);
        }
        if let Some(order) = set_priority(overview, unit) {
            return Some(order);
        }
        if let Some(order) = detach(overview, unit) {
            return Some(order);
        }
    }
    None
}

/// Asks for replacements for a unit that has had losses, or has an enemy near.
fn request_replacements(overview: &BattleOverview, unit: &Unit, hex: Hex) -> Option<Order> {
    let view = overview.view;
    let elite = unit.stars(view.rules()) > 0 && overview.prestige() >= weights::RICH;
    let request = Some(if elite { ReplacementRequest::Elite } else { ReplacementRequest::Regular });
    let needed = || {
        unit.strength < Strength::FULL
            || overview.enemy_troops().any(|(_, enemy)| enemy.distance(hex) <= weights::BESIEGED_DISTANCE)
    };
    (view.account(unit).request != request && needed())
        .then_some(Order::Logistics(LogisticsOrder::Request { unit: unit.id, request }))
}

/// Gives high priority to a unit that is running out, and afterwards restores the priority that the scenario gave it.
fn set_priority(overview: &BattleOverview, unit: &Unit) -> Option<Order> {
    let view = overview.view;
    let held = unit.stocks;
    let full = unit.capacity();
    let low = |held: u16, full: u16| u32::from(held) * 100 < u32::from(full) * weights::RUNNING_OUT;
    let usual = view.placement(unit.id).map_or(Priority::Normal, |placement| placement.def.priority);
    let priority = if low(held.ammo, full.ammo) || low(held.fuel, full.fuel) { Priority::High } else { usual };
    (view.account(unit).priority != priority)
        .then_some(Order::Logistics(LogisticsOrder::Prioritise { unit: unit.id, priority }))
}

/// Detaches a unit from a headquarters that cannot supply it, so that the nearest one takes over.
fn detach(overview: &BattleOverview, unit: &Unit) -> Option<Order> {
    overview.view.account(unit).headquarters?;
    (!overview.network().is_attached(unit))
        .then_some(Order::Logistics(LogisticsOrder::Attach { unit: unit.id, headquarters: None }))
}

/// The gain from doing nothing in this half-turn, which lets the replacements that are due join the unit.
pub fn rest_gain(overview: &BattleOverview, unit: &Unit) -> Option<f64> {
    let view = overview.view;
    let due = view.allotment(unit)?.due.replacements;
    if due == 0 || unit.has_acted() || view.account(unit).disturbed || overview.prestige() < unit.kind.cost / 10 {
        return None;
    }
    let points = due as f64 / Goods::POINT as f64;
    let gain = weights::REPLACEMENT * overview.worth(unit) * points / f64::from(Strength::FULL.points());
    Some(match unit.strength_points() {
        ..=weights::BADLY_DAMAGED => weights::REFIT * gain,
        strength if strength <= weights::WORN => gain,
        _ => weights::MIN_GAIN,
    })
}
