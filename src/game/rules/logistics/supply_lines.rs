//! Where prestige can be spent. What it buys comes from the rear, so it cannot be spent in a pocket, whatever the stores
//! there hold.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use super::path_cost::{EnemyHandling, PathCosts};
use super::{LogisticsEvent, SupplyNetwork, unit_stats};
use crate::game::{Event, Side, Sim, State};
use crate::grid::Hex;

/// The hexes that have a supply line, as far as a state shows.
pub struct SuppliedHexes<'a> {
    state: &'a State,
    side: Side,
    origins: OnceCell<SupplyOrigins<'a>>,
    /// Each hex around a place asks about the same place.
    answers: RefCell<BTreeMap<Hex, bool>>,
}

impl<'a> SuppliedHexes<'a> {
    pub fn of(state: &'a State, side: Side) -> Self {
        Self { state, side, origins: OnceCell::new(), answers: RefCell::default() }
    }

    /// Whether the hex has a supply line. Without logistics every hex has.
    pub fn contains(&self, hex: Hex) -> bool {
        if !unit_stats::is_on(self.state) {
            return true;
        }
        if self.state.cut_places(self.side).contains(&hex) {
            return false;
        }
        let SupplyOrigins { costs, hexes } = self.origins.get_or_init(|| SupplyOrigins::of(self.state, self.side));
        *self.answers.borrow_mut().entry(hex).or_insert_with(|| costs.has_open_path(hexes, hex))
    }
}

/// The side's sources and its supply heads at home, and where paths from them may run.
struct SupplyOrigins<'a> {
    hexes: Vec<Hex>,
    costs: PathCosts<'a>,
}

impl<'a> SupplyOrigins<'a> {
    fn of(state: &'a State, side: Side) -> Self {
        let network = SupplyNetwork::strategic_only(state, side);
        let heads = network.stores().filter(|(store, _)| network.fills_itself(store));
        let hexes = heads.filter_map(|(head, _)| head.hex()).chain(network.sources()).collect();
        Self { hexes, costs: network.costs }
    }
}

/// Tells the side which of its places really have no supply line. Orders are checked on its view, so without this it
/// could buy in a pocket by way of a road that it wrongly believes to be open.
pub(super) fn report_cut_places(sim: &mut Sim, side: Side) {
    let state = &sim.state;
    let origins = SupplyOrigins::of(state, side);
    let paths = origins.costs.paths_by_hexes(&origins.hexes, u32::MAX - 1, EnemyHandling::Heeded);
    let own = state.places.keys().copied().filter(|&hex| state.owner(hex) == Some(side));
    let hexes: Vec<Hex> = own.filter(|&hex| paths.cost(hex).is_none()).collect();
    if hexes != state.cut_places(side) {
        sim.emit(Event::Logistics(LogisticsEvent::PlacesCut { side, hexes }));
    }
}

impl State {
    /// The side's places that had no supply line as its half-turn opened.
    pub fn cut_places(&self, side: Side) -> &[Hex] {
        &self.side_logistics(side).cut_places
    }
}
