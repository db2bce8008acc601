//! Explanations and previews, for the screens, the computer and `check`. On a view they show only what it knows.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::hex_control::{self, land_units};
use super::path_cost::EnemyHandling;
use super::{
    DeliveryProblem, Good, Goods, IsolationRisk, LineBreak, SupplyBand, SupplyLine, SupplyNetwork, SupplySource,
    delivery, hunger, isolation_risk, unit_stats,
};
use crate::content::Scenario;
use crate::game::rules::classic::movement::Reach;
use crate::game::{Side, State, Unit, UnitId};
use crate::grid::Hex;
use crate::sort::StableSort;

/// Explains what supplies a unit gets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SupplyReport {
    /// Its line as things stand now.
    pub line: Option<SupplyLine>,
    /// Why nothing comes through a headquarters. It may have a fallback all the same.
    pub broken: Option<LineBreak>,
    /// The store that its supply and replacements come from, or why there is none.
    pub depot: Result<StoreReport, Option<LineBreak>>,
    /// The same for fuel.
    pub dump: Result<StoreReport, Option<LineBreak>>,
    /// What it would ask for now, and what its line would let through of that.
    pub requested: Goods,
    pub yields: Goods,
    /// What the plan has reserved for it in this half-turn, by its line and its needs before orders.
    pub due: Goods,
    pub carried: Goods,
    /// What keeps it from getting its allotment, or from having one.
    pub delivery_problem: Option<DeliveryProblem>,
    /// It would be isolated if the half-turn ended now.
    pub cut_off: bool,
    pub risk: Option<IsolationRisk>,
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
        if unit.hex().is_none() || unit.side != self.costs.side || !unit_stats::is_served(state, unit) {
            return None;
        }
        let account = state.account(unit);
        let requested = unit_stats::demand(state, unit);
        let allotment = state.allotment(unit);
        let mut line = self.line(unit);
        let broken = self.line_break(unit);

        let pool = line.as_ref().and_then(SupplyLine::tactical).filter(|way| way.needs_convoy()).map(|way| way.carrier);
        let is_spent =
            |pool| state.pools(unit.side)[pool as usize].free() < state.rules().logistics.convoy_points.into();
        let lacks_convoy = !requested.is_empty() && account.convoy.is_none() && pool.is_some_and(is_spent);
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
        let yields = match &line {
            Some(line) if !stranded => line.yields(state, requested),
            _ => Goods::default(),
        };
        let delivery_problem = if unreached {
            Some(DeliveryProblem::Unreached)
        } else if stranded {
            Some(DeliveryProblem::NoConvoy)
        } else {
            delivery::delivery_problem(state, unit)
        };
        Some(SupplyReport {
            depot: feed(Good::Supply),
            dump: feed(Good::Fuel),
            yields,
            due: allotment.map(|allotment| allotment.due).unwrap_or_default(),
            carried: account.carried,
            delivery_problem,
            cut_off: self.is_cut_off(unit),
            risk: isolation_risk(state, unit),
            line,
            broken,
            requested,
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
        if then.is_cut_off(after) && !now.is_cut_off(before) {
            preview.cut_off.push(before.id);
        }
    }
    preview
}

/// A test of whether a hex is in supply, as victory terms mean it. A hex with a garrison is in supply unless that is
/// hungry. One without also needs an open path to one of the side's sources or supply heads, or overseas to stock.
pub fn in_supply(state: &State, side: Side) -> impl Fn(Hex) -> bool {
    let paths = unit_stats::is_on(state).then(|| {
        let network = SupplyNetwork::strategic_only(state, side);
        let stocked_overseas =
            |unit: &Unit| unit.hex().is_some_and(|hex| state.is_overseas(side, hex)) && !network.held(unit).is_empty();
        let heads = network.stores().filter(|(unit, _)| network.fills_itself(unit) || stocked_overseas(unit));
        let starts: Vec<Hex> = heads.filter_map(|(unit, _)| unit.hex()).chain(network.sources()).collect();
        network.costs.paths_by_hexes(&starts, u32::MAX - 1, EnemyHandling::Heeded)
    });
    move |hex| {
        let Some(paths) = &paths else { return true };
        if hunger::nearest_troops_are_hungry(state, side, hex) {
            return false;
        }
        hunger::is_garrisoned(state, side, hex) || paths.cost(hex).is_some()
    }
}

/// The units that start a scenario cut off, assuming dry ground, each with the break in its line.
pub fn isolated_at_start(scenario: &Arc<Scenario>) -> Vec<(UnitId, LineBreak)> {
    let state = State::new(scenario.clone());
    let mut isolated = Vec::new();
    if !unit_stats::is_on(&state) {
        return isolated;
    }
    for side in Side::BOTH {
        let network = SupplyNetwork::of(&state, side);
        let cut_off = land_units(&state, side).filter(|(unit, _)| network.is_cut_off(unit));
        isolated.extend(cut_off.filter_map(|(unit, _)| Some((unit.id, network.line_break(unit)?))));
    }
    isolated.stable_sort_by_key(|&(unit, _)| unit);
    isolated
}
