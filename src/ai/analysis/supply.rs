//! The side's supply network, traced only when it is needed.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::content::schema::{Carrier, Class, Domain, Layer};
use crate::game::rules::logistics::{self, NetworkCache, SupplyNetwork};
use crate::game::{Side, Unit, View};
use crate::grid::{Hex, Paths};

/// Searches of supply paths, by their carrier, start and budget.
pub type SupplyPaths = RefCell<BTreeMap<(Carrier, Hex, u32), Arc<Paths>>>;

/// All that has been traced, so that a player can use it again for its next few orders.
#[derive(Default)]
pub struct TracedSupply {
    network: Option<NetworkCache>,
    paths: SupplyPaths,
}

/// Traces the network at most once for each order.
pub struct LazyNetwork<'a> {
    view: &'a View,
    network: OnceCell<SupplyNetwork<'a>>,
    /// The searches of an earlier order's network, until `network` takes them over.
    earlier: Cell<Option<NetworkCache>>,
    paths: SupplyPaths,
}

impl<'a> LazyNetwork<'a> {
    pub fn of(view: &'a View) -> Self {
        Self::resuming(view, TracedSupply::default())
    }

    /// With what was traced a few orders ago, it answers much as it did then.
    pub fn resuming(view: &'a View, traced: TracedSupply) -> Self {
        Self { view, network: OnceCell::new(), earlier: Cell::new(traced.network), paths: traced.paths }
    }

    pub fn into_traced(self) -> TracedSupply {
        let network = self.network.into_inner().map(SupplyNetwork::into_cache);
        TracedSupply { network: network.or(self.earlier.into_inner()), paths: self.paths }
    }
}

/// Hides the lifetime of `LazyNetwork`. Its cell is invariant in that lifetime, and would make `BattleOverview` so too.
pub trait NetworkSource {
    fn network(&self) -> &SupplyNetwork<'_>;

    fn paths(&self) -> &SupplyPaths;
}

impl NetworkSource for LazyNetwork<'_> {
    fn network(&self) -> &SupplyNetwork<'_> {
        self.network.get_or_init(|| SupplyNetwork::resume(self.view, self.view.side(), self.earlier.take()))
    }

    fn paths(&self) -> &SupplyPaths {
        &self.paths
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
