//! Upkeep: what units eat in a turn, and how their stores replace it.
//!
//! Rations follow the same links as ammunition, but they need no plan and no convoy. They are issued once the side's
//! deliveries are over, along the lines as they really are.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::hex_control::land_units;
use super::{Goods, LogisticsEvent, SupplyNetwork, unit_stats};
use crate::content::schema::is_default;
use crate::game::rules::interactions;
use crate::game::{Side, State, Unit, UnitId};
use crate::sort::StableSort;

/// Food, in percent of what a unit eats in a turn of rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Rations(pub u16);

impl Rations {
    pub const TURN_OF_REST: Self = Self(100);

    fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    fn minus(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// How far a unit is from carrying all the rations that it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RationUpdate {
    pub unit: UnitId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lacks: Rations,
}

/// The supply that a store gives as rations in one turn, in hundredths of a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RationIssue {
    pub store: UnitId,
    /// What comes out of its stock.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stock: u64,
    /// What it passes on from the rear or buys on the spot, at no cost to its stock.
    #[serde(default, skip_serializing_if = "is_default")]
    pub free: u64,
}

/// Whether the unit needs rations. A store lives on what it holds.
pub fn eats(state: &State, unit: &Unit) -> bool {
    state.rules().upkeep.men_per_point > 0 && unit_stats::is_served(state, unit) && unit.kind.store.is_none()
}

/// The rations that the unit has with it.
pub fn rations_carried(state: &State, unit: &Unit) -> Rations {
    Rations(state.rules().upkeep.carried).minus(state.account(unit).rations_lacked)
}

/// What the unit eats when this half-turn ends.
pub fn appetite(state: &State, unit: &Unit) -> Rations {
    let is_active = unit.side == state.active && unit.has_acted();
    if is_active { Rations(state.rules().upkeep.active) } else { Rations::TURN_OF_REST }
}

/// The men in the unit, before the scenario's scale. `men_per_point` grows with the scale, so it cancels out.
fn mouths(state: &State, unit: &Unit) -> u64 {
    unit.strength.share_of(state.scenario.unscaled_men(&unit.kind)).max(1).into()
}

/// The supply that these rations for the unit cost, in hundredths of a point.
pub fn cost_of_rations(state: &State, unit: &Unit, rations: Rations) -> u64 {
    let men_per_point = u64::from(state.rules().upkeep.men_per_point.max(1));
    (u64::from(rations.0) * mouths(state, unit)).div_ceil(men_per_point)
}

/// The supply that these units eat in a turn of rest, in hundredths of a point.
pub fn upkeep_at_rest(state: &State, units: &[&Unit]) -> u64 {
    units.iter().map(|unit| cost_of_rations(state, unit, Rations::TURN_OF_REST)).sum()
}

/// One unit's share in a turn's feeding.
pub(super) struct Meal<'a> {
    pub unit: &'a Unit,
    carried: Rations,
    appetite: Rations,
    /// What would replace this turn's meal and fill its packs.
    wanted: Rations,
    pub received: Rations,
    /// The store that feeds it, and the percentage of what it wants that its line lets through.
    pub source: Option<(UnitId, u8)>,
    /// All the stores that could, best first.
    pub sources: Vec<(UnitId, u8)>,
}

impl<'a> Meal<'a> {
    fn new(network: &SupplyNetwork<'a>, unit: &'a Unit) -> Self {
        let state = network.state();
        let appetite = appetite(state, unit);
        Self {
            unit,
            carried: rations_carried(state, unit),
            appetite,
            wanted: state.account(unit).rations_lacked.plus(appetite),
            received: Rations(0),
            source: None,
            sources: network.ration_sources(unit),
        }
    }

    /// A unit is hungry if it has less than it would eat at rest.
    pub fn leaves_hungry(&self) -> bool {
        self.carried.plus(self.received) < Rations::TURN_OF_REST
    }

    /// What it carries afterwards.
    pub fn left_over(&self) -> Rations {
        self.carried.plus(self.received).minus(self.appetite)
    }

    /// The most that its line brings in this turn.
    fn line_limit(&self) -> Rations {
        let percent = self.source.map_or(0, |(_, percent)| percent);
        Rations((u32::from(self.wanted.0) * u32::from(percent) / 100) as u16)
    }

    /// Takes the best store that has enough for it, or else the one with most. `unclaimed` is what each has left after
    /// the units before this one.
    fn choose_source(&mut self, network: &SupplyNetwork, unclaimed: &mut BTreeMap<UnitId, u64>) {
        let cost = cost_of_rations(network.state(), self.unit, self.wanted);
        let mut most = None;
        for &(store, percent) in &self.sources {
            let left = *unclaimed.entry(store).or_insert_with(|| network.rations_available(store));
            if most.is_none_or(|most| left > most) {
                most = Some(left);
                self.source = Some((store, percent));
            }
            if left >= cost {
                break;
            }
        }
        if let Some((store, _)) = self.source
            && let Some(left) = unclaimed.get_mut(&store)
        {
            *left = left.saturating_sub(cost_of_rations(network.state(), self.unit, self.line_limit()));
        }
    }

    /// Takes rations until it has received `goal`, as far as `supply` pays for them. Returns the supply used.
    fn take(&mut self, state: &State, goal: Rations, supply: u64) -> u64 {
        let men_per_point = u64::from(state.rules().upkeep.men_per_point);
        let affordable = supply.saturating_mul(men_per_point) / mouths(state, self.unit);
        let taken = Rations(affordable.min(goal.minus(self.received).0.into()) as u16);
        self.received = self.received.plus(taken);
        cost_of_rations(state, self.unit, taken)
    }
}

/// Shares `supply` among the meals, none of which gets more than its `limit`. It first keeps as many units from hunger
/// as it can, and only then fills their packs. Returns the supply used.
fn share_out(state: &State, meals: &mut [&mut Meal], supply: u64, limit: fn(&Meal) -> Rations) -> u64 {
    let mut left = supply;
    for meal in meals.iter_mut() {
        let enough = Rations::TURN_OF_REST.minus(meal.carried);
        left -= meal.take(state, enough.min(limit(meal)), left);
    }
    for meal in meals.iter_mut() {
        left -= meal.take(state, limit(meal), left);
    }
    supply - left
}

/// A turn's feeding of one side. On a view it is a forecast.
pub(super) struct Feeding<'a> {
    state: &'a State,
    side: Side,
    /// In the order in which they are served.
    pub meals: Vec<Meal<'a>>,
    pub issues: Vec<RationIssue>,
}

impl<'a> Feeding<'a> {
    /// Feeds the side's units from their stores.
    pub fn from_stores(network: &SupplyNetwork<'a>) -> Self {
        let state = network.state();
        let side = network.costs.side;
        let units = land_units(state, side).filter(|(unit, _)| eats(state, unit));
        let mut meals: Vec<Meal> = units.map(|(unit, _)| Meal::new(network, unit)).collect();
        meals.stable_sort_by_key(|meal| state.account(meal.unit).priority);

        let mut by_store: BTreeMap<UnitId, Vec<&mut Meal>> = BTreeMap::new();
        let mut unclaimed = BTreeMap::new();
        for meal in &mut meals {
            meal.choose_source(network, &mut unclaimed);
            if let Some((store, _)) = meal.source {
                by_store.entry(store).or_default().push(meal);
            }
        }
        let mut issues = Vec::new();
        for (id, mut meals) in by_store {
            let Some(store) = state.unit(id) else { continue };
            let paid_share = 100 - u64::from(network.free_ration_share(store));
            let used = share_out(state, &mut meals, network.rations_available(id), |meal| meal.line_limit());
            let from_stock = used * paid_share / 100;
            if used > 0 {
                issues.push(RationIssue { store: id, stock: from_stock, free: used - from_stock });
            }
        }
        Self { state, side, meals, issues }
    }

    /// Gives supply that has been flown in to the units that can fetch it. Returns how much of it they use.
    pub fn add_airlift(&mut self, supply: u64, can_fetch: impl Fn(&Unit) -> bool) -> u64 {
        let mut meals: Vec<&mut Meal> = self.meals.iter_mut().filter(|meal| can_fetch(meal.unit)).collect();
        share_out(self.state, &mut meals, supply, |meal| meal.wanted)
    }

    /// The events that record the meals, and who has gone hungry or has eaten again.
    pub fn events(&self) -> Vec<LogisticsEvent> {
        let full = Rations(self.state.rules().upkeep.carried);
        let mut units = Vec::new();
        let mut changes = Vec::new();
        for meal in &self.meals {
            let unit = meal.unit.id;
            let account = self.state.account(meal.unit);
            let lacks = full.minus(meal.left_over());
            if lacks != account.rations_lacked {
                units.push(RationUpdate { unit, lacks });
            }
            match (account.hungry.is_some(), meal.leaves_hungry()) {
                (false, true) => changes.push(LogisticsEvent::WentHungry { unit }),
                (true, false) => changes.push(LogisticsEvent::AteAgain { unit }),
                _ => {}
            }
        }
        if !self.issues.is_empty() || !units.is_empty() {
            changes.insert(0, LogisticsEvent::Fed { side: self.side, stores: self.issues.clone(), units });
        }
        changes
    }
}

impl SupplyNetwork<'_> {
    /// The percentage of the rations that a store issues which do not come out of its stock.
    pub fn free_ration_share(&self, store: &Unit) -> u8 {
        let state = self.state();
        let is_overseas = store.hex().is_some_and(|hex| state.is_overseas(store.side, hex));
        if !is_overseas && !self.is_linked(store) {
            return 0;
        }
        // A burnt store passes on less, just as it refills more slowly.
        let share = supply(state.rules().upkeep.free_share.into());
        interactions::store_rate_after_damage(state, store, share).supply as u8
    }

    /// A store's supply, without what this turn's plan has reserved as ammunition.
    pub(super) fn spare_supply(&self, store: &Unit) -> u64 {
        self.state().account(store).stock.supply
    }

    fn has_rations(&self, store: &Unit) -> bool {
        self.spare_supply(store) > 0 || self.free_ration_share(store) == 100
    }

    /// The stores that could feed a unit, best first, each with the percentage of what it wants that would get through.
    pub fn ration_sources(&self, unit: &Unit) -> Vec<(UnitId, u8)> {
        let mut sources = self.ration_sources_by_headquarters(unit).unwrap_or_default();
        let fetching = self.state().rules().logistics.fallback_share;
        if sources.first().is_some_and(|&(_, percent)| percent > fetching) {
            return sources;
        }
        // The unit would do as well to fetch its own, so any store beside it comes first.
        let near = self.stores_in_fallback_range(unit).into_iter().filter(|(store, _)| self.has_rations(store));
        let mut near: Vec<(UnitId, u8)> = near.map(|(store, _)| (store.id, fetching)).collect();
        sources.retain(|(store, _)| near.iter().all(|(other, _)| other != store));
        near.extend(sources);
        near
    }

    fn ration_sources_by_headquarters(&self, unit: &Unit) -> Option<Vec<(UnitId, u8)>> {
        let state = self.state();
        let rules = &state.rules().logistics;
        let headquarters = self.headquarters_of(unit)?;
        let band_share = self.band(headquarters, unit.hex()?)?.percent(rules);
        let mut links = self.traced.stores_behind.get(&headquarters)?.clone();
        links.retain(|&(_, id)| state.unit(id).is_some_and(|store| self.has_rations(store)));
        links.sort_unstable();
        Some(links.into_iter().map(|(link, store)| (store, band_share.min(link.quality().percent(rules)))).collect())
    }

    /// The rations that a store could issue, in supply, with its free share.
    fn rations_available(&self, store: UnitId) -> u64 {
        let Some(store) = self.state().unit(store) else { return 0 };
        let paid_share = 100 - u64::from(self.free_ration_share(store));
        (self.spare_supply(store) * 100).checked_div(paid_share).unwrap_or(u64::MAX)
    }
}

/// An amount of supply alone.
pub(super) fn supply(amount: u64) -> Goods {
    Goods { supply: amount, ..Goods::default() }
}
