//! Explanations and previews, for the screens, the computer and `check`. On a view they show only what it knows.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::hex_control::{self, land_units};
use super::path_cost::EnemyHandling;
use super::{
    DeliveryProblem, Good, Goods, IsolationRisk, LineBreak, SupplyBand, SupplyLine, SupplyNetwork, SupplySource,
    delivery, isolation_risk, unit_stats,
};
use crate::content::Scenario;
use crate::game::rules::classic::movement::Reach;
use crate::game::{Side, State, Unit, UnitId};
use crate::grid::Hex;

/// Why a unit gets what it gets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SupplyReport {
    /// Its line as things stand now.
    pub line: Option<SupplyLine>,
    /// Why nothing comes through a headquarters. It may have a fallback all the same.
    pub broken: Option<LineBreak>,
    /// Where supply and replacements come from, or why from nowhere.
    pub depot: Result<StoreReport, Option<LineBreak>>,
    /// The same for fuel.
    pub dump: Result<StoreReport, Option<LineBreak>>,
    /// What it would ask for now, and what its line would let through of that.
    pub asks: Goods,
    pub yields: Goods,
    /// What the plan has reserved for it in this half-turn, by its line and its needs before orders.
    pub due: Goods,
    pub carried: Goods,
    /// What stands between it and its due, or between it and any due at all.
    pub hindrance: Option<DeliveryProblem>,
    /// It would be isolated if the half-turn ended now.
    pub cut_off: bool,
    pub peril: Option<IsolationRisk>,
}

/// A store, as one unit draws on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoreReport {
    pub store: UnitId,
    pub source: Result<SupplySource, Option<LineBreak>>,
    /// What it holds, with what is reserved.
    pub held: Goods,
    /// The percentage of what the unit asks for that gets through.
    pub percent: u8,
}

impl SupplyNetwork<'_> {
    /// `None` for a unit that is not one of this side's land units on the map.
    pub fn report(&self, unit: &Unit) -> Option<SupplyReport> {
        let state = self.state();
        unit.hex().filter(|_| unit.side == self.costs.side && unit_stats::is_served(state, unit))?;
        let account = state.account(unit);
        let asks = unit_stats::demand(state, unit);
        let allotment = state.allotment(unit);
        let mut line = self.line(unit);
        let broken = self.line_break(unit);

        let pool = line.as_ref().and_then(SupplyLine::tactical).filter(|way| way.needs_convoy()).map(|way| way.carrier);
        let is_spent =
            |pool| state.pools(unit.side)[pool as usize].free() < state.rules().logistics.convoy_points.into();
        let lacks_convoy = !asks.is_empty() && account.convoy.is_none() && pool.is_some_and(is_spent);
        if lacks_convoy {
            line = self.fallback(unit).or(line);
        }
        let stranded = lacks_convoy && line.as_ref().and_then(SupplyLine::tactical).is_some();
        let unreached = allotment.and_then(|due| due.via).is_some_and(|via| self.tactical(via, unit).is_none());

        let feed = |good| {
            let line = line.as_ref().ok_or(broken)?;
            let Some((store, percent)) = line.share(state, good).and_then(|(id, share)| Some((state.unit(id)?, share)))
            else {
                let headquarters = line.tactical().and_then(|way| state.unit(way.headquarters));
                return Err(headquarters.map_or(broken, |headquarters| self.operational_break(headquarters, good)));
            };
            let source = self.strategic(store).ok_or_else(|| self.strategic_break(store));
            Ok(StoreReport { store: store.id, source, held: self.held(store), percent })
        };
        Some(SupplyReport {
            depot: feed(Good::Supply),
            dump: feed(Good::Fuel),
            yields: line.as_ref().filter(|_| !stranded).map(|line| line.yields(state, asks)).unwrap_or_default(),
            due: allotment.map(|allotment| allotment.due).unwrap_or_default(),
            carried: account.carried,
            hindrance: (unreached.then_some(DeliveryProblem::Unreached))
                .or(stranded.then_some(DeliveryProblem::NoConvoy))
                .or(delivery::delivery_problem(state, unit)),
            cut_off: self.is_cut_off(unit),
            peril: isolation_risk(state, unit),
            line,
            broken,
            asks,
        })
    }
}

/// The network as it would be with one unit, such as a headquarters or store, on another hex.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SupplyPreview {
    /// Its bands from there, if it has any.
    pub bands: BTreeMap<Hex, SupplyBand>,
    /// The units that would lose their line through a headquarters.
    pub dropped: Vec<UnitId>,
    /// Those that would gain one.
    pub joined: Vec<UnitId>,
    /// Those that would be isolated and now are not.
    pub cut_off: Vec<UnitId>,
}

/// The unit takes the ground on its way if it can get to `hex` this turn, and otherwise only that around `hex`.
pub fn preview(state: &State, unit: &Unit, hex: Hex) -> SupplyPreview {
    if !unit_stats::is_served(state, unit) || !state.size().contains(hex) {
        return SupplyPreview::default();
    }
    let side = unit.side;
    let mut moved = state.clone();
    let entered = Reach::of(state, unit).route(state, hex).map_or(vec![hex], |route| route.path);
    moved.unit_index.update(unit.id, |unit| unit.relocate(hex));
    let gains: Vec<Hex> = hex_control::taken(&moved, side, &entered).into_iter().collect();
    moved.set_hexes_held(side, &gains);

    let now = SupplyNetwork::of(state, side);
    let then = SupplyNetwork::of(&moved, side);
    let mut preview = SupplyPreview { bands: then.bands(unit.id), ..Default::default() };
    for (before, after) in land_units(state, side).filter_map(|(unit, _)| Some((unit, moved.unit(unit.id)?))) {
        match (now.is_attached(before), then.is_attached(after)) {
            (true, false) => preview.dropped.push(before.id),
            (false, true) => preview.joined.push(before.id),
            _ => {}
        }
        preview.cut_off.extend((then.is_cut_off(after) && !now.is_cut_off(before)).then_some(before.id));
    }
    preview
}

/// A test of whether a hex has an open path to one of the side's sources or supply heads, or overseas to stock.
pub fn in_supply(state: &State, side: Side) -> impl Fn(Hex) -> bool + use<> {
    let paths = unit_stats::is_on(state).then(|| {
        let network = SupplyNetwork::strategic_only(state, side);
        let stocked_overseas =
            |unit: &Unit| unit.hex().is_some_and(|hex| state.is_overseas(side, hex)) && !network.held(unit).is_empty();
        let heads = network.stores().filter(|(unit, _)| network.fills_itself(unit) || stocked_overseas(unit));
        let starts: Vec<Hex> = heads.filter_map(|(unit, _)| unit.hex()).chain(network.sources()).collect();
        network.costs.paths_by_hexes(&starts, u32::MAX - 1, EnemyHandling::Heeded)
    });
    move |hex| paths.as_ref().is_none_or(|paths| paths.cost(hex).is_some())
}

/// The units that a scenario sets out cut off, on dry ground, each with its break. Unit N is `units[N - 1]`.
pub fn isolated_at_start(scenario: &Arc<Scenario>) -> Vec<(UnitId, LineBreak)> {
    let state = State::new(scenario.clone());
    let mut isolated = Vec::new();
    for side in Side::BOTH.into_iter().filter(|_| unit_stats::is_on(&state)) {
        let network = SupplyNetwork::of(&state, side);
        let cut_off = land_units(&state, side).filter(|(unit, _)| network.is_cut_off(unit));
        isolated.extend(cut_off.filter_map(|(unit, _)| Some((unit.id, network.line_break(unit)?))));
    }
    isolated.sort_by_key(|&(unit, _)| unit);
    isolated
}
