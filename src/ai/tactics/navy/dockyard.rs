//! Sending ships to a port that can repair or resupply them, and keeping them there.

use std::cmp::Reverse;

use crate::ai::analysis::overview::BattleOverview;
use crate::ai::tactics::{attack, goals};
use crate::content::schema::{Feature, Priority};
use crate::game::rules::classic::standing_orders;
use crate::game::rules::logistics::{self, Goods};
use crate::game::rules::navy::{self, NavyOrder, RepairOption};
use crate::game::{Order, Unit, View};
use crate::grid::Hex;
use crate::sort::StableSort;

/// A ship goes for repairs at this strength or less.
const CRIPPLED_STRENGTH: u8 = 6;
/// It also goes with this percentage of flooding or more.
const CRIPPLED_FLOODING: u32 = 40;
/// A ship that is fit to fight stays in dock only for a job that will be done within this many turns.
const MAX_TURNS_IN_DOCK: u8 = 2;

fn is_crippled(view: &View, ship: &Unit) -> bool {
    ship.strength_points() <= CRIPPLED_STRENGTH || navy::flooding(view, ship) >= CRIPPLED_FLOODING
}

/// For a crippled ship, the dock that will finish the most jobs before the battle ends. For any other ship, the dock
/// that it is in, if a job there is nearly done.
fn best_refit(overview: &BattleOverview, ship: &Unit) -> Option<RepairOption> {
    let view = overview.view;
    if !overview.intentions.uses.repairs || navy::jobs(view, ship).is_empty() {
        return None;
    }
    let crippled = is_crippled(view, ship);
    // Listing the options searches the whole sea, which is waste for a ship that would not sail to any of them.
    let here = ship.hex()?;
    if !crippled && !navy::docks(view, ship.side).iter().any(|dock| dock.serves(here)) {
        return None;
    }
    let deadline = if crippled { view.last_turn } else { view.turn.after(MAX_TURNS_IN_DOCK).0.min(view.last_turn - 1) };
    let done =
        |refit: &RepairOption| refit.jobs.iter().filter(|job| job.ready.is_some_and(|turn| turn.0 <= deadline)).count();
    let useful = navy::repair_options(view, ship)
        .into_iter()
        .filter(|refit| done(refit) > 0 && (crippled || refit.passage == 0));
    useful.min_by_key(|refit| (Reverse(done(refit)), refit.ready()))
}

/// The nearest port that can resupply a ship, if it is out of ammunition or low on fuel.
fn resupply_port(overview: &BattleOverview, ship: &Unit, here: Hex) -> Option<Hex> {
    let view = overview.view;
    let capacity = ship.capacity();
    let needs_fuel = ship.burns_fuel() && ship.stocks.fuel < capacity.fuel / 4;
    let needs_ammo = ship.stocks.ammo == 0 && capacity.ammo > 0 && ship.kind.attack.naval > 0;
    if !needs_fuel && !needs_ammo {
        return None;
    }

    let has_stock = |port| {
        if needs_fuel || !logistics::is_on(view) {
            return true;
        }
        let depots = logistics::depots(view, ship.side, port, None);
        depots.iter().any(|depot| view.account(depot).stock.supply >= Goods::POINT)
    };
    let can_reach = |port: Hex| port.distance(here) <= 1 || standing_orders::itinerary(view, ship, port).is_some();
    let mut ports = goals::owned_places(overview, Feature::Port);
    ports.stable_sort_by_key(|(port, _)| port.distance(here));
    ports.into_iter().map(|(port, _)| port).find(|&port| has_stock(port) && can_reach(port))
}

/// Whether a ship should be in port, and not on a mission.
pub fn needs_port(overview: &BattleOverview, ship: &Unit) -> bool {
    let needs_repairs = is_crippled(overview.view, ship) && best_refit(overview, ship).is_some();
    needs_repairs
        || (ship.stocks.ammo == 0 && ship.hex().is_some_and(|hex| resupply_port(overview, ship, hex).is_some()))
}

/// The order for a ship that needs a port. Once there it stays, and fires only if the enemy has engaged it.
pub fn ship_order(overview: &BattleOverview, ship: &Unit, here: Hex) -> Option<Order> {
    let view = overview.view;
    if !navy::is_ship(view, ship) {
        return None;
    }
    let port = match best_refit(overview, ship) {
        Some(refit) => refit.dock.hex,
        None => resupply_port(overview, ship, here)?,
    };
    if here.distance(port) <= 1 {
        if view.ship_condition(ship.id).engaged {
            return Some(attack::attack_or_skip(overview, ship));
        }
        return Some(Order::Skip { unit: ship.id });
    }

    let berths = view.size().within(port, 1).filter(|&hex| navy::is_water(view, &ship.kind, hex));
    let berth = berths.min_by_key(|&hex| (!view.has_room(hex, ship.layer(), ship), hex.distance(here)))?;
    let route = standing_orders::next_leg(view, ship, berth)?;
    Some(Order::Move { unit: ship.id, to: *route.path.last()? })
}

/// When several ships are under repair, gives the dearest high priority and the rest normal priority.
pub fn prioritise_repairs(overview: &BattleOverview) -> Option<Order> {
    let view = overview.view;
    let schedule = navy::schedule(view, overview.side);
    let mut ships: Vec<&Unit> = schedule.iter().filter_map(|job| view.unit(job.ship)).collect();
    ships.stable_sort_by_key(|ship| (Reverse(ship.kind.cost), ship.id));
    ships.dedup_by_key(|ship| ship.id);
    for (index, ship) in ships.iter().enumerate() {
        let priority = if index == 0 && ships.len() > 1 { Priority::High } else { Priority::Normal };
        if view.ship_condition(ship.id).priority != priority {
            return Some(Order::Navy(NavyOrder::Repair { ship: ship.id, priority }));
        }
    }
    None
}
