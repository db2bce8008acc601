//! The navy. With it off, nothing here has anything to say.
//!
//! `convoys` sets missions and looks after them, `shores` knows which land is which and where to go ashore, and
//! `dockyard` sends ships to be mended and refilled.

pub mod convoys;
pub mod dockyard;

use super::attack;
use super::goals::{self, RankedGoal};
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::situation::Situation;
use crate::ai::analysis::weights;
use crate::content::schema::{Domain, Feature};
use crate::game::rules::navy;
use crate::game::{Order, Unit};
use crate::grid::Hex;

/// The admiral's paperwork, which is done before anything has stirred.
pub fn admin_order(situation: &Situation) -> Option<Order> {
    if !navy::is_on(situation.view) || has_any_unit_acted(situation) {
        return None;
    }
    convoys::review_missions(situation)
        .or_else(|| convoys::new_mission(situation))
        .or_else(|| dockyard::prioritise_repairs(situation))
}

pub fn has_any_unit_acted(situation: &Situation) -> bool {
    situation.army.iter().any(|unit| unit.skipped || unit.has_acted())
}

/// The order for a unit that a mission or a dockyard has a claim on. `None` leaves it to its own tactics.
pub fn mission_unit_order(situation: &Situation, unit: &Unit, here: Hex) -> Option<Order> {
    let view = situation.view;
    let skip = Order::Skip { unit: unit.id };
    if !navy::is_on(view) || (unit.moved && unit.domain() == Domain::Sea) {
        return None;
    }
    if view.mission_of(unit).is_none() {
        return dockyard::ship_order(situation, unit, here);
    }
    // An escort leaves its station for a ship that it can reach, and the mission brings it back.
    let horizon = u32::from(navy::speed(view, unit)) + u32::from(unit.kind.range.max(1));
    let in_reach = |&(enemy, hex): &(&Unit, Hex)| {
        enemy.domain() == Domain::Sea && hex.distance(here) <= horizon && situation.would_attack(unit, enemy)
    };
    let sorties = TacticalRole::of(unit) == TacticalRole::Warship
        && unit.stocks.ammo > 0
        && situation.enemies.iter().any(in_reach);
    (!sorties).then(|| attack::best_attack(situation, unit).map_or(skip, |(_, order)| order))
}

/// The ports that troops with nothing to walk to make for, to wait for a transfer.
pub fn embarkation_ports(situation: &Situation) -> Vec<RankedGoal> {
    let has_transports = navy::is_on(situation.view) && situation.army.iter().any(|unit| navy::is_transport(unit));
    let ports = if has_transports { goals::owned_places(situation, Feature::Port) } else { Vec::new() };
    ports.into_iter().map(|(hex, _)| (hex, weights::TO_WAIT)).collect()
}
