//! Tactics for the logistics system. With that system off, nothing here gives an order or changes a hex's worth.
//!
//! `supply_range` keeps troops in supply, and `hub_placement` places headquarters and stores. `encirclement` cuts the
//! enemy's supply, `pool_transport` carries troops through the rear, and `admin_orders` asks for replacements.
//! `airlift` feeds pockets, and `new_headquarters` replaces a lost one.

pub mod admin_orders;
pub mod airlift;
mod encirclement;
mod hub_placement;
pub mod new_headquarters;
pub mod pool_transport;
mod supply_range;

use std::sync::Arc;

use encirclement::Encirclement;
use hub_placement::HubPlacement;
use supply_range::SupplyRange;

use super::goals::{self, RankedGoal};
use crate::ai::analysis::distances::GoalRoute;
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::supply::{is_hub, troops_on};
use crate::ai::analysis::weights;
use crate::content::schema::{Carrier, Cost};
use crate::game::rules::classic::movement::{self, Reach};
use crate::game::rules::logistics::{self, SupplyBand};
use crate::game::{Unit, View};
use crate::grid::{Hex, Paths};

/// The cost of a hub's supply paths from `start`, assuming that the side will hold every hex with no enemy on it.
fn supply_paths(overview: &BattleOverview, hub: &Unit, start: Hex, budget: u32) -> Arc<Paths> {
    let carrier = logistics::carrier(overview.view, hub);
    let search = || Arc::new(search_supply_paths(overview, carrier, start, budget));
    overview.supply.paths().borrow_mut().entry((carrier, start, budget)).or_insert_with(search).clone()
}

fn search_supply_paths(overview: &BattleOverview, carrier: Carrier, start: Hex, budget: u32) -> Paths {
    let view = overview.view;
    let side = overview.side;
    let mut vehicles = Vec::from_iter(view.scenario.carrier(side, carrier));
    if carrier == Carrier::Trains {
        vehicles.extend(view.scenario.carrier(side, Carrier::Wagons));
    }
    let has_troops = |side, hex| troops_on(view, side, hex).next().is_some();
    Paths::search(view.size(), &[start], budget, |step| {
        if has_troops(side.enemy(), step.to) {
            return None;
        }
        let costs = vehicles.iter().map(|kind| movement::step_cost(view, kind, side, step.from, step.direction));
        match costs.min()? {
            Cost::Points(points) => Some(points.into()),
            Cost::Barred if !has_troops(side, step.to) => None,
            Cost::All | Cost::Barred => Some(view.rules().logistics.hard_going.into()),
        }
    })
}

/// The share of its supplies that reaches a unit `points` movement points from its headquarters.
fn band_share(view: &View, headquarters: &Unit, points: u32) -> Option<f64> {
    let band = SupplyBand::at(points, logistics::bands(view, headquarters))?;
    Some(f64::from(band.percent(&view.rules().logistics)) / 100.0)
}

/// What each hex that one unit could stop on is worth for supply, its own and the enemy's.
pub struct SupplyScorer<'a> {
    supply_range: Option<SupplyRange<'a>>,
    encirclement: Option<Encirclement<'a>>,
    hub_placement: Option<HubPlacement<'a>>,
}

impl<'a> SupplyScorer<'a> {
    /// Returns the scorer, and the route that the unit should follow. A need for supply may replace its usual route.
    pub fn of(overview: &'a BattleOverview, unit: &'a Unit, here: Hex) -> (Self, Option<GoalRoute>) {
        Self::with_route(overview, unit, here, goals::unit_route(overview, unit, here))
    }

    /// Like `of`, for a unit whose usual route is known.
    pub fn with_route(
        overview: &'a BattleOverview,
        unit: &'a Unit,
        here: Hex,
        route: Option<GoalRoute>,
    ) -> (Self, Option<GoalRoute>) {
        let mut scorer = Self { supply_range: None, encirclement: None, hub_placement: None };
        let role = TacticalRole::of(unit);
        let is_immobile = role == TacticalRole::Fort || speed(unit) == 0;
        // A unit that has orders or is bound for an exit ignores supply.
        if !logistics::is_served(overview.view, unit)
            || is_immobile
            || !goals::assigned_goals(overview, unit).is_empty()
        {
            return (scorer, route);
        }

        if is_hub(overview.view, unit) {
            let placement = HubPlacement::of(overview, unit, here);
            let route = placement.route(here);
            scorer.hub_placement = Some(placement);
            return (scorer, route);
        }

        if role.is_line() {
            scorer.encirclement = Some(Encirclement::around(overview, unit, here));
        }
        let supply_range = SupplyRange::of(overview, unit, here, route.as_ref());
        let route = supply_range.route_to_supply(here).or(route);
        scorer.supply_range = Some(supply_range);
        (scorer, route)
    }

    pub fn worth(&self, reach: &Reach, hex: Hex) -> f64 {
        self.supply_range.as_ref().map_or(0.0, |supply_range| supply_range.worth(reach, hex))
            + self.encirclement.as_ref().map_or(0.0, |siege| siege.worth(hex))
            + self.hub_placement.as_ref().map_or(0.0, |post| post.worth(hex))
    }
}

/// The goals that logistics adds: encircled friends to relieve, and enemy headquarters and stores to raid.
pub fn supply_goals(overview: &BattleOverview, unit: &Unit, from: Hex) -> Vec<RankedGoal> {
    let view = overview.view;
    let mut goals = Vec::new();
    if !logistics::is_served(view, unit) || !TacticalRole::of(unit).is_line() {
        return goals;
    }
    if view.account(unit).isolated.is_none() {
        let pockets = overview.pockets.get_or_init(|| find_pockets(overview));
        let in_reach = pockets.iter().filter(|hex| hex.distance(from) <= weights::RELIEF_REACH);
        goals.extend(in_reach.map(|&hex| (hex, weights::TO_RELIEVE)));
    }
    goals.extend(encirclement::unguarded_hubs(overview, unit, from).map(|hex| (hex, weights::TO_RAID)));
    goals
}

/// The hexes of the side's units that are cut off and have an enemy near.
fn find_pockets(overview: &BattleOverview) -> Vec<Hex> {
    let mut pockets = Vec::new();
    for (unit, hex) in overview.troops() {
        if overview.view.account(unit).isolated.is_some()
            && overview.enemy_troops().any(|(_, enemy)| enemy.distance(hex) <= weights::BESIEGED_DISTANCE)
            && overview.network().is_cut_off(unit)
            && !overview.network().is_connected_to_source(hex)
        {
            pockets.push(hex);
        }
    }
    pockets
}
