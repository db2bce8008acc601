//! The side's supply network, traced only when it is needed.

use std::cell::OnceCell;

use crate::content::schema::{Class, Domain, Layer};
use crate::game::rules::logistics::{self, SupplyNetwork};
use crate::game::{Side, Unit, View};
use crate::grid::Hex;

/// Traces the network at most once for each order.
pub struct LazyNetwork<'a> {
    view: &'a View,
    network: OnceCell<SupplyNetwork<'a>>,
}

impl<'a> LazyNetwork<'a> {
    pub fn of(view: &'a View) -> Self {
        Self { view, network: OnceCell::new() }
    }
}

/// Hides the lifetime of `LazyNetwork`. Its cell is invariant in that lifetime, and would make `BattleOverview` so too.
pub trait NetworkSource {
    fn network(&self) -> &SupplyNetwork<'_>;
}

impl NetworkSource for LazyNetwork<'_> {
    fn network(&self) -> &SupplyNetwork<'_> {
        self.network.get_or_init(|| SupplyNetwork::of(self.view, self.view.side()))
    }
}

/// Whether a unit is a headquarters or a store that other units depend on for supply.
pub fn is_hub(view: &View, unit: &Unit) -> bool {
    matches!(unit.kind.class, Class::Headquarters | Class::Store) && logistics::is_on(view)
}

/// A side's land units on a hex.
pub fn troops_on(view: &View, side: Side, hex: Hex) -> impl Iterator<Item = &Unit> {
    view.stack(hex, Layer::Surface).filter(move |unit| unit.side == side && unit.domain() == Domain::Land)
}
