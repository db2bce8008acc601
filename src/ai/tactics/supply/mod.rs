//! Logistics. With it off, nothing here has anything to say.
//!
//! `lifeline` keeps troops in supply and `staff` places headquarters and stores. `siege` goes for the enemy's lines,
//! `lift` carries troops through the rear, and `paperwork` asks for replacements.

pub mod admin_orders;
mod encirclement;
mod hub_placement;
pub mod pool_transport;
mod supply_range;

use super::goals::{self, RankedGoal};
use crate::ai::analysis::distances::GoalRoute;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::situation::Situation;
use crate::ai::analysis::supply::{is_hub, troops_on};
use crate::ai::analysis::weights;
use crate::content::schema::{Carrier, Cost};
use crate::game::rules::classic::movement::{self, Reach};
use crate::game::rules::logistics::{self, SupplyBand};
use crate::game::{Unit, View};
use crate::grid::{Hex, Paths};
use encirclement::Encirclement;
use hub_placement::HubPlacement;
use supply_range::SupplyRange;

/// The cost of a hub's supply paths from `start`, as they would run once the army had taken the empty ground.
fn supply_paths(situation: &Situation, hub: &Unit, start: Hex, budget: u32) -> Paths {
    let view = situation.view;
    let side = situation.side;
    let carrier = logistics::carrier(situation.view, hub);
    let carts = (carrier == Carrier::Trains).then_some(Carrier::Wagons);
    let kinds: Vec<_> = [carrier].into_iter().chain(carts).filter_map(|it| view.scenario.carrier(side, it)).collect();
    Paths::search(view.size(), &[start], budget, |step| {
        let going = kinds.iter().map(|kind| movement::step_cost(view, kind, side, step.from, step.direction)).min()?;
        let manned = |side, hex| troops_on(view, side, hex).next().is_some();
        match going {
            _ if manned(side.enemy(), step.to) => None,
            Cost::Points(points) => Some(points.into()),
            Cost::Barred if !manned(side, step.to) => None,
            Cost::All | Cost::Barred => Some(view.rules().logistics.hard_going.into()),
        }
    })
}

/// The share that gets through to a unit so many points from a headquarters.
fn band_share(view: &View, headquarters: &Unit, points: u32) -> Option<f64> {
    let band = SupplyBand::at(points, logistics::bands(view, headquarters))?;
    Some(f64::from(band.percent(&view.rules().logistics)) / 100.0)
}

/// What supply makes of the hexes that one unit could end its turn on.
pub struct SupplyScorer<'a> {
    supply_range: Option<SupplyRange<'a>>,
    encirclement: Option<Encirclement<'a>>,
    hub_placement: Option<HubPlacement<'a>>,
}

impl<'a> SupplyScorer<'a> {
    /// With the way that the unit should be making, which supply may change. A fugitive thinks only of its exit.
    pub fn of(situation: &'a Situation, unit: &'a Unit, here: Hex) -> (Self, Option<GoalRoute>) {
        Self::with_route(situation, unit, here, goals::unit_route(situation, unit, here))
    }

    /// The same, for a unit that has a way already.
    pub fn with_route(
        situation: &'a Situation,
        unit: &'a Unit,
        here: Hex,
        route: Option<GoalRoute>,
    ) -> (Self, Option<GoalRoute>) {
        let mut supply_scorer = Self { supply_range: None, encirclement: None, hub_placement: None };
        let stays = TacticalRole::of(unit) == TacticalRole::Fort || crate::ai::analysis::role::speed(unit) == 0;
        if !logistics::is_served(situation.view, unit) || stays || !goals::exits(situation, unit).is_empty() {
            return (supply_scorer, route);
        }
        if is_hub(situation.view, unit) {
            let route = supply_scorer.hub_placement.insert(HubPlacement::of(situation, unit, here)).route(here);
            return (supply_scorer, route);
        }
        supply_scorer.encirclement =
            TacticalRole::of(unit).is_line().then(|| Encirclement::around(situation, unit, here));
        let home = supply_scorer
            .supply_range
            .insert(SupplyRange::of(situation, unit, here, route.as_ref()))
            .route_to_supply(here);
        (supply_scorer, home.or(route))
    }

    pub fn worth(&self, reach: &Reach, hex: Hex) -> f64 {
        self.supply_range.as_ref().map_or(0.0, |supply_range| supply_range.worth(reach, hex))
            + self.encirclement.as_ref().map_or(0.0, |siege| siege.worth(hex))
            + self.hub_placement.as_ref().map_or(0.0, |post| post.worth(hex))
    }
}

/// Friends to relieve, and headquarters and stores to raid.
pub fn supply_goals(situation: &Situation, unit: &Unit, from: Hex) -> Vec<RankedGoal> {
    let view = situation.view;
    if !logistics::is_served(view, unit) || !TacticalRole::of(unit).is_line() {
        return Vec::new();
    }
    let pockets = situation.pockets.get_or_init(|| {
        let beset = |hex: Hex| situation.enemy_troops().any(|(_, foe)| foe.distance(hex) <= weights::BESIEGED_DISTANCE);
        let isolated =
            situation.troops().filter(|&(friend, hex)| view.account(friend).isolated.is_some() && beset(hex));
        let shut_in = |&(friend, hex): &(&Unit, Hex)| {
            situation.network().is_cut_off(friend) && !situation.network().is_connected_to_source(hex)
        };
        isolated.filter(shut_in).map(|(_, hex)| hex).collect()
    });
    let free = view.account(unit).isolated.is_none();
    let pockets = pockets.iter().copied().filter(|hex| free && hex.distance(from) <= weights::RELIEF_REACH);
    let raids = encirclement::unguarded_hubs(situation, unit, from).map(|hex| (hex, weights::TO_RAID));
    pockets.map(|hex| (hex, weights::TO_RELIEVE)).chain(raids).collect()
}
