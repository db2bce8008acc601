//! Sending ships to a port that can mend or refill them, and keeping them there.

use std::cmp::Reverse;

use crate::ai::analysis::situation::Situation;
use crate::ai::tactics::{attack, goals};
use crate::content::schema::{Feature, Priority};
use crate::game::rules::classic::standing_orders;
use crate::game::rules::logistics::{self, Goods};
use crate::game::rules::navy::{self, NavyOrder, RepairOption};
use crate::game::{Order, Unit, View};
use crate::grid::Hex;

/// A ship leaves the line at this strength, or with this much flooding.
const CRIPPLED_STRENGTH: u8 = 6;
const CRIPPLED_FLOODING: u32 = 40;
/// A ship that could fight stays in dock for a job that will be done within so many turns.
const MAX_TURNS_IN_DOCK: u8 = 2;

fn is_crippled(view: &View, ship: &Unit) -> bool {
    ship.strength_points() <= CRIPPLED_STRENGTH || navy::flooding(view, ship) >= CRIPPLED_FLOODING
}

/// The dock that will do most for a crippled ship before the battle ends, or the one that is about to finish a job.
fn best_refit(view: &View, ship: &Unit) -> Option<RepairOption> {
    if navy::jobs(view, ship).is_empty() {
        return None;
    }
    let crippled = is_crippled(view, ship);
    let deadline =
        if crippled { view.scenario.turns } else { view.turn.after(MAX_TURNS_IN_DOCK).0.min(view.scenario.turns - 1) };
    let done =
        |refit: &RepairOption| refit.jobs.iter().filter(|job| job.ready.is_some_and(|turn| turn.0 <= deadline)).count();
    let useful = navy::repair_options(view, ship)
        .into_iter()
        .filter(|refit| done(refit) > 0 && (crippled || refit.passage == 0));
    useful.min_by_key(|refit| (Reverse(done(refit)), refit.ready()))
}

/// The nearest port that can refill a ship whose magazines or bunkers are empty.
fn resupply_port(situation: &Situation, ship: &Unit, here: Hex) -> Option<Hex> {
    let view = situation.view;
    let full = ship.capacity();
    let dry = ship.burns_fuel() && ship.stocks.fuel < full.fuel / 4;
    let spent = ship.stocks.ammo == 0 && full.ammo > 0 && ship.kind.attack.naval > 0;
    let mut ports = if dry || spent { goals::owned_places(situation, Feature::Port) } else { Vec::new() };
    ports.sort_by_key(|(port, _)| port.distance(here));
    let stocked = |port| {
        let stores = || logistics::depots(view, ship.side, port, None);
        dry || !logistics::is_on(view) || stores().iter().any(|store| view.account(store).stock.supply >= Goods::POINT)
    };
    let reaches = |port: Hex| port.distance(here) <= 1 || standing_orders::itinerary(view, ship, port).is_some();
    ports.into_iter().map(|(port, _)| port).find(|&port| stocked(port) && reaches(port))
}

/// Whether a ship should be in port, and not on a mission.
pub fn needs_port(situation: &Situation, ship: &Unit) -> bool {
    let mends = is_crippled(situation.view, ship) && best_refit(situation.view, ship).is_some();
    mends || (ship.stocks.ammo == 0 && ship.hex().is_some_and(|hex| resupply_port(situation, ship, hex).is_some()))
}

/// The next move of a ship that has business in port. Once there it lies idle, and fires only at what has come close.
pub fn ship_order(situation: &Situation, ship: &Unit, here: Hex) -> Option<Order> {
    let view = situation.view;
    navy::is_ship(view, ship).then_some(())?;
    let port = best_refit(view, ship).map(|refit| refit.dock.hex).or_else(|| resupply_port(situation, ship, here))?;
    if here.distance(port) <= 1 {
        let shot = attack::best_attack(situation, ship).filter(|_| view.ship_condition(ship.id).engaged);
        return Some(shot.map_or(Order::Skip { unit: ship.id }, |(_, order)| order));
    }
    let berths = view.size().within(port, 1).filter(|&hex| navy::is_water(view, &ship.kind, hex));
    let berth = berths.min_by_key(|&hex| (!view.has_room(hex, ship.layer(), ship), hex.distance(here)))?;
    let route = standing_orders::next_leg(view, ship, berth)?;
    Some(Order::Move { unit: ship.id, to: *route.path.last()? })
}

/// With several ships under repair, the dearest goes first.
pub fn prioritise_repairs(situation: &Situation) -> Option<Order> {
    let view = situation.view;
    let mut ships: Vec<&Unit> =
        navy::schedule(view, situation.side).iter().filter_map(|job| view.unit(job.ship)).collect();
    ships.sort_by_key(|ship| (Reverse(ship.kind.cost), ship.id));
    ships.dedup_by_key(|ship| ship.id);
    let wanted = |index| if index == 0 && ships.len() > 1 { Priority::High } else { Priority::Normal };
    let (index, ship) =
        ships.iter().enumerate().find(|&(index, ship)| view.ship_condition(ship.id).priority != wanted(index))?;
    Some(Order::Navy(NavyOrder::Repair { ship: ship.id, priority: wanted(index) }))
}
