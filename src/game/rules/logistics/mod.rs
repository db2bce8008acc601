//! Supply lines, convoys and isolation, after Combined Arms.
//!
//! `path_cost` says where a supply path may run, and `network` traces all of a side's links. `planning`, `delivery`,
//! `upkeep` and `isolation` are the steps of a half-turn, and `report` and `ration_outlook` explain them.
//! Amounts are in hundredths of a point throughout, so that fractions are never lost.

mod airlift;
mod apply;
pub(in crate::game) mod bookkeeping;
mod check;
mod delivery;
mod event;
mod goods;
pub(in crate::game) mod hex_control;
mod hunger;
mod isolation;
mod line_breaks;
mod loading;
mod network;
mod order;
mod path_cost;
pub mod planning;
mod ports;
mod ration_outlook;
mod report;
mod state;
mod supply_lines;
#[cfg(test)]
pub mod tests;
mod unit_stats;
mod upkeep;

pub use airlift::{AirliftFlight, AirliftProblem, AirliftResult};
pub(in crate::game) use check::check;
pub use event::LogisticsEvent;
pub use goods::{Good, Goods, LinkQuality, SupplyBand};
pub use hunger::{hungry_since, is_hungry, wasting_from};
pub use isolation::{IsolationRisk, is_weakened, isolated_since, isolation_risk, weakened_from};
pub use line_breaks::{BreakCause, LineBreak, LinkKind};
pub use network::{NetworkCache, SupplyLine, SupplyNetwork, SupplySource, TacticalLink};
pub use order::LogisticsOrder;
pub use path_cost::Obstacle;
pub use ports::depots;
pub use ration_outlook::{RationOutlook, StoreOutlook};
pub use report::{StoreReport, SupplyPreview, SupplyReport, in_supply, isolated_at_start, preview};
pub use state::{Allotment, Convoy, DeliveryProblem, LogisticsState, PendingLoad, ReplacementRequest, SupplyAccount};
pub use supply_lines::SuppliedHexes;
pub use unit_stats::{StoreStats, bands, carrier, demand, is_on, is_served, quality, store};
pub use upkeep::{RationIssue, RationUpdate, Rations, cost_of_rations, eats, rations_carried, upkeep_at_rest};

use crate::game::{Event, Side, Sim};

/// At the start of a half-turn: stores refill, links are traced, and stock is reserved for each unit.
pub(in crate::game) fn plan_supply(sim: &mut Sim, side: Side) {
    hex_control::begin_half_turn(sim, side);
    loading::run_pending_loads(sim, side);
    supply_lines::report_cut_places(sim, side);
    planning::restock(sim, side);
    let events = planning::plan(sim.view(side), side);
    sim.emit_all(events);
}

/// After any order: ground changes hands, and units that wait to load take any pool points that have come free.
pub(in crate::game) fn update_control_and_loads(sim: &mut Sim, side: Side) {
    if !sim.state.is_over() {
        hex_control::take_entered_hexes(sim);
        loading::run_pending_loads(sim, side);
    }
}

/// At the end of a half-turn: supplies are delivered, units eat, and those that are hungry or cut off suffer for it.
pub(in crate::game) fn deliver_and_isolate(sim: &mut Sim, side: Side) {
    hex_control::end_half_turn(sim);
    delivery::deliver(sim, side);
    loading::cancel_pending_loads(sim, side);
    // The side's headquarters and stores may simply not have been spotted.
    if !sim.is_partly_known(side) {
        feed_and_isolate(sim, side);
    }
    hunger::waste_away(sim, side);
    isolation::roll_attrition_and_surrender(sim, side);
}

/// Both steps go by the lines as they really are, and share one tracing of them.
fn feed_and_isolate(sim: &mut Sim, side: Side) {
    let truth = SupplyNetwork::of(&sim.state, side);
    let isolations = isolation::update_isolated(&truth, sim.view(side));
    let mut feeding = upkeep::Feeding::from_stores(&truth);
    let mut events = airlift::AirliftRun::fly(&truth, &mut feeding).into_events(&mut sim.dice);
    events.extend(feeding.events().into_iter().map(Event::from));
    events.extend(isolations);
    sim.emit_all(events);
}
