//! How long a side's rations will last if everything stays where it is.

use std::collections::BTreeMap;

use super::airlift::AirliftRun;
use super::upkeep::{self, Feeding, Meal};
use super::{Rations, SupplyNetwork};
use crate::game::rules::interactions;
use crate::game::{Unit, UnitId};

/// Supply is in hundredths of a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StoreOutlook {
    /// What the units that it feeds eat in a turn of rest.
    pub upkeep: u64,
    /// How much of that is made good in a turn, by its refills and its free share.
    pub replaced: u64,
    pub stock: u64,
}

impl StoreOutlook {
    /// For how many turns its stock alone would feed its units. `None` if it feeds nobody.
    pub fn turns_held(&self) -> Option<u16> {
        whole_turns(self.stock, self.upkeep)
    }

    /// For how many more turns it can feed them. `None` if it does not run down.
    pub fn turns_left(&self) -> Option<u16> {
        whole_turns(self.stock, self.upkeep.saturating_sub(self.replaced))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitOutlook {
    /// The store that feeds it, and the percentage of what it wants that gets through.
    pub source: Option<(UnitId, u8)>,
    /// What it will be given when the half-turn ends, from its store or by air.
    pub received: Rations,
    /// At how many more ends of its half-turn it has enough to eat. `None` if it does not run out.
    pub turns_left: Option<u16>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RationOutlook {
    pub stores: BTreeMap<UnitId, StoreOutlook>,
    pub units: BTreeMap<UnitId, UnitOutlook>,
}

fn whole_turns(stock: u64, per_turn: u64) -> Option<u16> {
    let turns = stock.checked_div(per_turn)?;
    Some(turns.try_into().unwrap_or(u16::MAX))
}

impl SupplyNetwork<'_> {
    /// A forecast for units at rest. It leaves out later turns' ammunition, and any supply that is still at sea.
    pub fn ration_outlook(&self) -> RationOutlook {
        let state = self.state();
        let mut feeding = Feeding::from_stores(self);
        AirliftRun::fly(self, &mut feeding);

        let mut upkeep_by_store: BTreeMap<UnitId, u64> = BTreeMap::new();
        for meal in &feeding.meals {
            if let Some((store, _)) = meal.source {
                *upkeep_by_store.entry(store).or_default() +=
                    upkeep::cost_of_rations(state, meal.unit, Rations::TURN_OF_REST);
            }
        }
        let mut outlook = RationOutlook::default();
        for (store, _) in self.stores() {
            let upkeep = upkeep_by_store.get(&store.id).copied().unwrap_or(0);
            outlook.stores.insert(store.id, self.store_outlook(store, upkeep));
        }
        for meal in &feeding.meals {
            let turns_left = self.turns_fed(meal, &outlook);
            outlook
                .units
                .insert(meal.unit.id, UnitOutlook { source: meal.source, received: meal.received, turns_left });
        }
        outlook
    }

    fn store_outlook(&self, store: &Unit, upkeep: u64) -> StoreOutlook {
        let state = self.state();
        let stock = self.spare_supply(store);
        let mut replaced = upkeep * u64::from(self.free_ration_share(store)) / 100;
        let is_at_home = store.hex().is_some_and(|hex| !state.is_overseas(store.side, hex));
        if is_at_home
            && self.is_linked(store)
            && let Some(stats) = super::store(state, store)
        {
            replaced += interactions::store_rate_after_damage(state, store, stats.rate).supply;
        }
        StoreOutlook { upkeep, replaced, stock }
    }

    fn turns_fed(&self, meal: &Meal, outlook: &RationOutlook) -> Option<u16> {
        if meal.leaves_hungry() {
            return Some(0);
        }
        let in_packs = meal.left_over().0;
        let rest = Rations::TURN_OF_REST.0;
        if meal.sources.is_empty() {
            return Some(1 + in_packs.checked_div(rest.saturating_sub(meal.received.0))?);
        }
        // When one of its stores is empty it turns to the next, so they are counted together.
        let mut all = StoreOutlook::default();
        for store in meal.sources.iter().filter_map(|(id, _)| outlook.stores.get(id)) {
            all.stock += store.stock;
            all.upkeep += store.upkeep;
            all.replaced += store.replaced;
        }
        Some(all.turns_left()?.max(1).saturating_add(in_packs / rest))
    }
}
