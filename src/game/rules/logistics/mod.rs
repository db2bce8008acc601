//! Supply lines, convoys and isolation, after Combined Arms.
//!
//! `books` holds what events change. `country` says where a path may run, and `network` traces every link of a side
//! through it. `planning`, `delivery` and `isolation` are the steps of a half-turn, and `report` explains them.
//! Amounts are in hundredths of a point throughout, so that fractions are never lost.

mod apply;
pub mod check;
mod delivery;
mod goods;
pub mod hex_control;
mod isolation;
mod line_breaks;
mod network;
mod path_cost;
mod planning;
mod ports;
mod report;
mod state;
mod supply_lines;
#[cfg(test)]
pub mod tests;
mod unit_stats;

pub use goods::{Good, Goods, LinkQuality, SupplyBand};
pub use isolation::{IsolationRisk, is_weakened, isolated_since, isolation_risk, weakened_from};
pub use line_breaks::{BreakCause, LineBreak, LinkKind};
pub use network::{NetworkCache, SupplyLine, SupplyNetwork, SupplySource, TacticalLink};
pub use path_cost::Obstacle;
pub use ports::depots;
pub use report::{StoreReport, SupplyPreview, SupplyReport, in_supply, isolated_at_start, preview};
pub use state::{Allotment, Convoy, DeliveryProblem, LogisticsState, PendingLoad, ReplacementRequest, SupplyAccount};
pub use supply_lines::SuppliedHexes;
pub use unit_stats::{StoreStats, bands, carrier, demand, is_on, is_served, quality, store};

use crate::game::{Game, Side};

/// Before orders: stores refill, links are traced and stock is reserved.
pub(crate) fn begin_half_turn(game: &mut Game, side: Side) {
    if is_on(&game.state) {
        hex_control::begin_half_turn(game, side);
        check::run_pending_loads(game, side);
        supply_lines::report_cut_places(game, side);
        planning::restock(game, side);
        let events = planning::plan(game.view(side), side);
        game.emit_all(events);
    }
}

/// What follows from any order: ground changes hands, and waiting orders take points that have come free.
pub(crate) fn after_order(game: &mut Game) {
    if is_on(&game.state) && !game.state.is_over() {
        hex_control::take_entered_hexes(game);
        check::run_pending_loads(game, game.state.active);
    }
}

/// After orders: deliveries, and the trials of those who are cut off.
pub(crate) fn end_half_turn(game: &mut Game, side: Side) {
    if is_on(&game.state) {
        hex_control::end_half_turn(game);
        delivery::deliver(game, side);
        check::cancel_pending_loads(game, side);
        isolation::roll_attrition_and_surrender(game, side);
    }
}

/// For the benchmark: all the work of planning the supply of the side to move, as the events that it would cause.
pub fn forecast(game: &Game) -> Vec<crate::game::Event> {
    let side = game.state.active;
    let view = game.view(game.state.active);
    let mut events = planning::store_gains(&SupplyNetwork::strategic_only(view, side), &game.state);
    events.extend(planning::plan(view, side));
    events
}
