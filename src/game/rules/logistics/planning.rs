//! The plan at the start of a half-turn: what the stores gain, who gets a convoy, and what each unit is due.

use std::collections::BTreeMap;

use super::hex_control::land_units;
use super::path_cost::PathCosts;
use super::{
    Allotment, BreakCause, Good, Goods, LogisticsEvent, SupplyLine, SupplyNetwork, SupplySource, TacticalLink,
    unit_stats,
};
use crate::content::schema::Priority;
use crate::game::rules::interactions;
use crate::game::{Event, Side, Sim, State, Unit, UnitId};
use crate::grid::Hex;
use crate::sort::StableSort;

pub(super) fn restock(sim: &mut Sim, side: Side) {
    let events = store_gains(sim.view(side), &sim.state, side);
    sim.emit_all(events);
}

/// The report of a convoy that follows `path` through the true position, if it is stopped.
pub(super) fn stop_event(truth: &PathCosts, unit: UnitId, path: &[Hex]) -> Option<Event> {
    truth.first_obstacle(path).map(|(hex, obstacle)| Event::Logistics(LogisticsEvent::Stopped { unit, hex, obstacle }))
}

/// What the side's stores gain. Any path that is really open will do, but the one in the side's view is tried first.
pub fn store_gains(view: &State, state: &State, side: Side) -> Vec<Event> {
    let believed = SupplyNetwork::strategic_only(view, side);
    let truth = SupplyNetwork::strategic_only(state, side);
    let mut events = Vec::new();
    let at_home = |unit: &Unit| unit.hex().is_some_and(|hex| !state.is_overseas(unit.side, hex));
    for (unit, store) in believed.stores().filter(|(unit, _)| at_home(unit)) {
        let source = believed.strategic(unit);
        let stop = source.as_ref().and_then(|source| stop_event(&truth.costs, unit.id, source.path()));
        let arrives = match source {
            Some(SupplySource::Weather) => !state.weather.sky.is_precipitation(),
            Some(_) if stop.is_none() => true,
            _ => truth.is_linked(unit),
        };
        let room = store.maximum.minus(believed.held(unit));
        let rate = interactions::store_rate_after_damage(state, unit, store.rate);
        let gain = Goods::from_fn(|good| rate[good].min(room[good]));
        events.extend(stop);
        if arrives && !gain.is_empty() {
            events.push(Event::Logistics(LogisticsEvent::Restocked { unit: unit.id, gain }));
        }
    }
    events
}

/// The events that set the side's plan for this half-turn. `state` should be the side's view.
pub fn plan(state: &State, side: Side) -> Vec<Event> {
    let network = SupplyNetwork::of(state, side);
    let mut events: Vec<Event> = land_units(state, side).filter_map(|(unit, _)| link_change(&network, unit)).collect();

    let mut claims = claims(&network);
    ration(state, &mut claims);
    claims.retain(|claim| !claim.allotment.due.is_empty());
    claims.stable_sort_by_key(|claim| claim.unit.id);

    let convoys: BTreeMap<UnitId, _> =
        claims.iter().filter_map(|claim| Some((claim.unit.id, (claim.unit, claim.convoy.as_ref()?)))).collect();
    let idle: Vec<UnitId> = state.convoys(side).map(|(id, _)| id).filter(|id| !convoys.contains_key(id)).collect();
    if !idle.is_empty() {
        events.push(Event::Logistics(LogisticsEvent::Recalled { side, units: idle }));
    }
    events.extend(convoys.into_values().filter_map(|(unit, tactical)| dispatch(&network, unit, tactical)));
    let allotments: Vec<Allotment> = claims.iter().map(|claim| claim.allotment).collect();
    if !allotments.is_empty() {
        events.push(Event::Logistics(LogisticsEvent::Allotted { side, allotments }));
    }
    events
}

/// Reports a link that has been lost or regained: a store's to the rear, any other unit's through its headquarters.
fn link_change(network: &SupplyNetwork, unit: &Unit) -> Option<Event> {
    let account = network.state().account(unit);
    let is_store = unit.kind.store.is_some();
    let lost = if is_store { !network.is_linked(unit) } else { network.is_cut_off(unit) };
    if lost == account.cut {
        return None;
    }
    if !lost {
        return Some(LogisticsEvent::Restored { unit: unit.id }.into());
    }
    let at = if is_store { network.strategic_break(unit)? } else { network.line_break(unit)? };
    Some(LogisticsEvent::Cut { unit: unit.id, at }.into())
}

/// Sets a unit's convoy on a path, unless it runs there already.
pub(super) fn dispatch(network: &SupplyNetwork, unit: &Unit, tactical: &TacticalLink) -> Option<Event> {
    let TacticalLink { headquarters, carrier, ref path, .. } = *tactical;
    let old = network.state().account(unit).convoy.as_ref();
    if old.is_some_and(|old| (old.headquarters, old.carrier, &old.path) == (headquarters, carrier, path)) {
        return None;
    }
    let cut = old
        .and_then(|old| network.costs.first_obstacle(&old.path))
        .map(|(hex, obstacle)| BreakCause::at(hex, obstacle));
    Some(Event::Logistics(LogisticsEvent::Dispatched { unit: unit.id, headquarters, carrier, path: path.clone(), cut }))
}

struct Claim<'a> {
    unit: &'a Unit,
    priority: Priority,
    convoy: Option<TacticalLink>,
    allotment: Allotment,
}

/// What each unit would get from full stores. Convoys go by priority, and then to those who have one.
fn claims<'a>(network: &SupplyNetwork<'a>) -> Vec<Claim<'a>> {
    let state = network.state();
    let side = network.costs.side;
    let points = u32::from(state.rules().logistics.convoy_points);
    let mut free = state.pools(side).map(|pool| pool.size.saturating_sub(pool.loaded));
    let mut queue: Vec<&Unit> = land_units(state, side).map(|(unit, _)| unit).collect();
    queue.stable_sort_by_key(|unit| (state.account(unit).priority, state.account(unit).convoy.is_none(), unit.id));

    let claim = |unit: &'a Unit| {
        let asked = unit_stats::demand(state, unit);
        if asked.is_empty() {
            return None;
        }
        let mut line = network.line(unit).filter(|line| !available(network, line, asked).is_empty())?;
        if let Some(pool) = line.tactical().filter(|way| way.needs_convoy()).map(|way| way.carrier as usize) {
            match free[pool].checked_sub(points) {
                Some(left) => free[pool] = left,
                None => line = network.fallback(unit)?,
            }
        }
        let due = available(network, &line, asked);
        let via = line.tactical().map(|way| way.headquarters);
        let store = |good| line.share(state, good).map(|(store, _)| store);
        let allotment = Allotment { unit: unit.id, via, depot: store(Good::Supply), dump: store(Good::Fuel), due };
        let convoy = line.tactical().filter(|way| way.needs_convoy()).cloned();
        Some(Claim { unit, priority: state.account(unit).priority, convoy, allotment })
    };
    queue.into_iter().filter_map(claim).collect()
}

/// What a line would deliver, counting only the goods that its stores have some of, so that no convoy runs empty.
fn available(network: &SupplyNetwork, line: &SupplyLine, asked: Goods) -> Goods {
    let state = network.state();
    let yields = line.yields(network.state(), asked);
    let stocked = |good| Some(state.account(state.unit(line.share(state, good)?.0)?).stock[good] > 0);
    Goods::from_fn(|good| if stocked(good) == Some(true) { yields[good] } else { 0 })
}

/// Shares out the stock of a store that has too little: by priority, and in proportion within each priority.
fn ration(state: &State, claims: &mut [Claim]) {
    for good in Good::ALL {
        let mut queues: BTreeMap<UnitId, BTreeMap<Priority, Vec<&mut u64>>> = BTreeMap::new();
        for Claim { priority, allotment, .. } in claims.iter_mut() {
            if let Some(store) = allotment.store(good) {
                queues.entry(store).or_default().entry(*priority).or_default().push(&mut allotment.due[good]);
            }
        }
        for (store, ranks) in queues {
            let mut left = state.unit(store).map_or(0, |store| state.account(store).stock[good]);
            for mut rank in ranks.into_values() {
                // Each share is of what remains, so that rounding leaves nothing behind in the store.
                let mut wanted: u64 = rank.iter().map(|due| **due).sum();
                for due in &mut rank {
                    let share = if wanted > left { **due * left / wanted } else { **due };
                    wanted -= **due;
                    left -= share;
                    **due = share;
                }
            }
        }
    }
    for Claim { allotment, .. } in claims {
        if allotment.due.supply + allotment.due.replacements == 0 {
            allotment.depot = None;
        }
        if allotment.due.fuel == 0 {
            allotment.dump = None;
        }
    }
}
