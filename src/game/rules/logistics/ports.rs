//! Where supply meets the sea: land that is overseas, and the depots of a port.

use std::collections::BTreeSet;

use strum::VariantArray;

use super::hex_control::land_units;
use super::path_cost::{EnemyHandling, PathCosts};
use super::{Goods, unit_stats};
use crate::content::schema::{Carrier, Cost};
use crate::game::rules::interactions;
use crate::game::{ApplyError, Side, State, Unit, UnitId};
use crate::grid::{Hex, Paths};
use crate::sort::StableSort;

/// All the land that the side's carriers could reach from the hexes that the scenario marks.
pub(super) fn overseas(state: &State, side: Side) -> BTreeSet<Hex> {
    let scenario = &state.scenario;
    let size = state.size();
    let marks = interactions::overseas_markers(state, side);
    let carriers: Vec<_> = Carrier::VARIANTS.iter().filter_map(|&carrier| scenario.carrier(side, carrier)).collect();
    let is_land = |hex| {
        carriers.iter().any(|kind| state.terrain(hex).costs(kind.moves_as).0 != [Cost::Barred; 3])
            || state.board.has_road(hex)
            || state.board.has_railway(hex)
    };
    let land =
        Paths::search(size, marks, u32::MAX - 1, |step| (size.contains(step.to) && is_land(step.to)).then_some(1));
    land.reached().iter().copied().collect()
}

/// The stores that have an open path to a port, the nearest first. Those that are nearer to `rival` are left out.
pub fn depots(state: &State, side: Side, port: Hex, rival: Option<Hex>) -> Vec<&Unit> {
    let country = PathCosts::new(state, side);
    let [near, far] =
        [Some(port), rival].map(|hex| country.paths_by_hexes(hex.as_slice(), u32::MAX - 1, EnemyHandling::Heeded));
    let stores = land_units(state, side).filter(|(unit, _)| unit.kind.store.is_some());
    let mut joined: Vec<_> = stores.filter_map(|(unit, hex)| Some((near.cost(hex)?, hex, unit))).collect();
    // A store half-way between belongs to one port only.
    joined.retain(|&(steps, hex, _)| far.cost(hex).is_none_or(|other| (steps, Some(port)) < (other, rival)));
    joined.stable_sort_by_key(|&(steps, ..)| steps);
    joined.into_iter().map(|(.., unit)| unit).collect()
}

impl State {
    /// Whether only supply missions stock the side's stores on this hex.
    pub fn is_overseas(&self, side: Side, hex: Hex) -> bool {
        self.side_logistics(side).overseas.contains(&hex)
    }

    pub(super) fn take_stock(&mut self, store: UnitId, side: Side, goods: Goods) -> Result<(), ApplyError> {
        if goods.is_empty() {
            return Ok(());
        }
        let account = self.logistics.sides[side].accounts.get_mut(&store).filter(|account| account.stock.covers(goods));
        let account = account.ok_or(ApplyError::Logistics(store, "give more than it holds"))?;
        account.stock = account.stock.minus(goods);
        Ok(())
    }

    /// Moves stock on to a ship. The ledger does not count it again until it is landed or lost.
    pub(in crate::game) fn ship_stock(&mut self, store: UnitId, side: Side, goods: Goods) -> Result<(), ApplyError> {
        self.take_stock(store, side, goods)?;
        let ledger = &mut self.logistics.sides[side].ledger;
        ledger.received = ledger.received.minus(goods);
        Ok(())
    }

    /// Stock goes to a ship for its own use.
    pub(in crate::game) fn issue_stock(&mut self, store: UnitId, side: Side, goods: Goods) -> Result<(), ApplyError> {
        self.take_stock(store, side, goods)?;
        let ledger = &mut self.logistics.sides[side].ledger;
        ledger.delivered = ledger.delivered.plus(goods);
        Ok(())
    }

    /// Stock that was aboard a ship is lost.
    pub(in crate::game) fn record_lost_freight(&mut self, side: Side, goods: Goods) {
        if unit_stats::is_on(self) {
            let ledger = &mut self.logistics.sides[side].ledger;
            ledger.received = ledger.received.plus(goods);
            ledger.lost = ledger.lost.plus(goods);
        }
    }
}
