//! Bridges: a side that is holding its ground drops those that the enemy is about to cross, and one that is advancing
//! rebuilds those that are down.

use super::directives::permitted_reach;
use crate::ai::analysis::best;
use crate::ai::analysis::overview::BattleOverview;
use crate::content::schema::{Class, Domain};
use crate::game::rules::classic::bridges;
use crate::game::{Order, Unit};
use crate::grid::Hex;

/// Troops within this many hexes of a bridge may need it soon.
const NEAR: u32 = 4;
/// The worth of stopping one enemy unit at the river.
const ENEMY_STOPPED: f64 = 15.0;
/// The cost of leaving one of the side's own units on the far bank.
const FRIEND_STRANDED: f64 = 25.0;
/// A bomber gives up its usual targets only for a bridge that is worth this much, times its chance.
const BOMBER_GAIN: f64 = 20.0;

/// What it is worth to the side to drop the bridge on a hex.
pub fn worth_of_dropping(overview: &BattleOverview, bridge: Hex) -> f64 {
    let own_objectives = overview.objectives().filter(|&hex| overview.view.owner(hex) == Some(overview.side));
    let Some(objective) = own_objectives.min_by_key(|hex| hex.distance(bridge)) else { return 0.0 };
    if !overview.is_holding() {
        return 0.0;
    }
    let is_beyond =
        |&(_, hex): &(&Unit, Hex)| hex.distance(bridge) <= NEAR && hex.distance(objective) > bridge.distance(objective);
    let enemies = overview.enemy_troops().filter(is_beyond).count();
    let friends = overview.troops().filter(is_beyond).filter(|(unit, _)| unit.kind.movement > 0).count();
    (ENEMY_STOPPED * enemies as f64 - FRIEND_STRANDED * friends as f64).max(0.0)
}

/// The next order to blow, bomb or rebuild a bridge, or to move a unit to one.
pub fn next_order(overview: &BattleOverview) -> Option<Order> {
    let view = overview.view;
    if !view.scenario.bridges {
        return None;
    }
    if !overview.is_holding() {
        return view.board.bridges_down().find_map(|bridge| rebuild(overview, bridge));
    }
    bridges::standing(view).find_map(|bridge| destroy(overview, bridge))
}

fn free_units<'a>(overview: &BattleOverview<'a>) -> impl Iterator<Item = (&'a Unit, Hex)> {
    let units = overview.view.units_on_map(overview.side);
    units.filter(|(unit, _)| !unit.fired && !unit.skipped && overview.may_order(unit))
}

fn destroy(overview: &BattleOverview, bridge: Hex) -> Option<Order> {
    let worth = worth_of_dropping(overview, bridge);
    if worth == 0.0 {
        return None;
    }
    let mut options = Vec::new();
    for (unit, here) in free_units(overview) {
        if let Ok(chance @ 1..) = bridges::chance_to_destroy(overview.view, unit, bridge) {
            let blow = overview.if_legal(Order::Blow { unit: unit.id, hex: bridge });
            options.extend(blow.map(|order| (worth * f64::from(chance), order)));
        } else if let Some(chance) = chance_after_flight(overview, unit, here, bridge)
            && worth * chance >= BOMBER_GAIN
        {
            options.push((chance, Order::Move { unit: unit.id, to: bridge }));
        }
    }
    best(options).map(|(_, order)| order)
}

/// A bomber's chance, from 0 to 1, if it can fly to the bridge now with fuel to spare for the way home.
fn chance_after_flight(overview: &BattleOverview, unit: &Unit, here: Hex, bridge: Hex) -> Option<f64> {
    let is_bomber = matches!(unit.class(), Class::TacticalBomber | Class::LevelBomber);
    let range = u32::from(unit.stats().movement);
    let has_fuel = !unit.burns_fuel() || u32::from(unit.stocks.fuel) >= here.distance(bridge) + 3 * range;
    if !is_bomber || !has_fuel || here.distance(bridge) > range {
        return None;
    }
    let moved = permitted_reach(overview, unit).unit_after_move(overview.view, bridge)?;
    let percent = bridges::chance_to_bomb(overview.view, &moved, bridge).ok()?;
    Some(f64::from(percent) / 100.0)
}

fn rebuild(overview: &BattleOverview, bridge: Hex) -> Option<Order> {
    let view = overview.view;
    let engineers =
        || free_units(overview).filter(|(unit, _)| bridges::is_engineer(unit) && unit.domain() == Domain::Land);
    if let Some(order) =
        engineers().find_map(|(unit, _)| overview.if_legal(Order::Rebuild { unit: unit.id, hex: bridge }))
    {
        return Some(order);
    }
    let has_workers = overview.troops().any(|(unit, hex)| bridges::is_engineer(unit) && hex.distance(bridge) <= 1);
    if has_workers || view.enemy_troops_at(bridge, overview.side).is_some() {
        return None;
    }
    for (unit, _) in engineers().filter(|(_, hex)| hex.distance(bridge) <= 2 * NEAR) {
        let reach = permitted_reach(overview, unit);
        let is_safe =
            |&hex: &Hex| reach.has_clear_route(view, hex) && view.enemies_around(hex, unit.layer(), unit.side) == 0;
        if let Some(to) = bridge.neighbours().into_iter().find(is_safe) {
            return overview.if_legal(Order::Move { unit: unit.id, to });
        }
    }
    None
}
