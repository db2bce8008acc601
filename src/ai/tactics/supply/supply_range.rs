//! Keeping a fighting unit within reach of its supplies.

use std::sync::Arc;

use super::{band_share, supply_paths};
use crate::ai::analysis::distances::GoalRoute;
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::speed;
use crate::ai::analysis::weights;
use crate::ai::tactics::{goals, upkeep};
use crate::game::Unit;
use crate::game::rules::classic::movement::Reach;
use crate::game::rules::logistics;
use crate::grid::{Hex, Paths};
use crate::sort::StableSort;

/// A headquarters that has a store to draw on.
struct SupplyingHeadquarters<'a> {
    headquarters: &'a Unit,
    paths: Arc<Paths>,
    /// The movement points by which it can be expected to follow the unit in this half-turn.
    follows: u32,
}

pub struct SupplyRange<'a> {
    overview: &'a BattleOverview<'a>,
    unit: &'a Unit,
    providers: Vec<SupplyingHeadquarters<'a>>,
    /// The hexes of the stores that have any stock.
    stores: Vec<Hex>,
    /// The unit's goal is so near that it goes on even without supply.
    committed: bool,
}

impl<'a> SupplyRange<'a> {
    pub fn of(overview: &'a BattleOverview, unit: &'a Unit, here: Hex, route: Option<&GoalRoute>) -> Self {
        let view = overview.view;
        let network = overview.network();
        let mut nearest: Vec<_> = sources(overview, unit).collect();
        nearest.stable_sort_by_key(|&(_, hex)| hex.distance(here));
        let providers = nearest.into_iter().take(weights::HEADQUARTERS_COMPARED).map(|(headquarters, hex)| {
            // A headquarters that is already far from its fixed stores cannot follow.
            let is_at_limit = network.links(headquarters.id).into_iter().flatten().all(|link| {
                let store = view.unit(link.store);
                store.is_none_or(|it| speed(it) == 0 && link.points > logistics::bands(view, it).normal.into())
            });
            let follows = if is_at_limit || headquarters.moved { 0 } else { u32::from(speed(headquarters)) / 2 };
            let budget = u32::from(logistics::bands(view, headquarters).extended) + follows;
            SupplyingHeadquarters { headquarters, paths: supply_paths(overview, headquarters, hex, budget), follows }
        });
        let stocked = network.stores().filter(|(store, _)| !network.held(store).is_empty());
        let unsupplied_range = u32::from(speed(unit)) * weights::UNSUPPLIED_MOVES;
        let range = if unit.burns_fuel() { unsupplied_range.min(unit.stocks.fuel.into()) } else { unsupplied_range };
        Self {
            overview,
            unit,
            providers: providers.collect(),
            stores: stocked.filter_map(|(store, _)| store.hex()).collect(),
            committed: route.is_some_and(|route| route.length <= range) && unit.stocks.ammo > 0,
        }
    }

    /// The share of the unit's needs that would reach it on a hex, or `None` if the hex is out of range.
    pub fn share(&self, hex: Hex) -> Option<f64> {
        let view = self.overview.view;
        let rules = &self.overview.view.rules().logistics;
        let sent = self.providers.iter().filter_map(|provider| {
            band_share(view, provider.headquarters, provider.paths.cost(hex)?.saturating_sub(provider.follows))
        });
        let fetches = self.stores.iter().any(|store| store.distance(hex) <= rules.fallback_reach.into());
        sent.chain(fetches.then(|| f64::from(rules.fallback_share) / 100.0)).reduce(f64::max)
    }

    pub fn worth(&self, reach: &Reach, hex: Hex) -> f64 {
        let view = self.overview.view;
        let unit = self.unit;
        let held = unit.stocks;
        let full = unit.capacity();
        let want = upkeep::shortage(held.ammo, full.ammo) + upkeep::shortage(held.fuel, full.fuel);
        if let Some(share) = self.share(hex) {
            return weights::IN_BAND * share + weights::SUPPLY * want * (1.0 + share) / 2.0;
        }
        if self.committed || (self.providers.is_empty() && self.stores.is_empty()) {
            return 0.0;
        }
        let fuel = || reach.unit_after_move(view, hex).map_or(held.fuel, |unit| unit.stocks.fuel);
        let stranded = unit.burns_fuel() && fuel() < u16::from(speed(unit)) * weights::MOVES_IN_HAND;
        -weights::OUT_OF_RANGE - f64::from(stranded) * weights::STRANDED
    }

    /// The route back into supply, for a unit that is cut off and is running out of ammunition, fuel or time.
    pub fn route_to_supply(&self, here: Hex) -> Option<GoalRoute> {
        let overview = self.overview;
        let view = self.overview.view;
        let unit = self.unit;
        let needs_fuel = unit.burns_fuel() && unit.stocks.fuel < u16::from(speed(unit)) * weights::MOVES_IN_HAND;
        let needs_ammo = unit.stocks.ammo == 0 && unit.capacity().ammo > 0;
        let grace = view.rules().isolation.grace;
        let is_past_grace = view.account(unit).isolated.is_some_and(|since| view.turn >= since.after(grace));
        let is_out_of_time = is_past_grace || logistics::is_hungry(view, unit);
        if self.committed || !(needs_fuel || needs_ammo || is_out_of_time) || !overview.network().is_cut_off(unit) {
            return None;
        }
        let homes = sources(overview, unit).map(|(_, hex)| (hex, 0));
        let stores = self.stores.iter().map(|&hex| (hex, weights::TO_FETCH));
        goals::overland_route(overview, unit, here, homes.chain(stores).collect())
    }
}

/// The headquarters that could supply a unit: the one that it is attached to, or otherwise any that has a store.
fn sources<'a>(overview: &'a BattleOverview, unit: &Unit) -> impl Iterator<Item = (&'a Unit, Hex)> {
    let network = overview.network();
    let chosen = overview.view.account(unit).headquarters;
    network
        .headquarters()
        .filter(move |(it, _)| network.is_supplied_headquarters(it.id) && chosen.is_none_or(|id| id == it.id))
}
