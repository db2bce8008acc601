//! Supply lines, convoys and isolation, after Combined Arms.
//!
//! `books` holds what events change. `country` says where a path may run, and `network` traces every link of a side
//! through it. `planning`, `delivery` and `isolation` are the steps of a half-turn, and `report` explains them.
//! Amounts are in hundredths of a point throughout, so that fractions are never lost.

mod apply;
mod books;
mod breaks;
pub(super) mod control;
mod country;
mod delivery;
mod goods;
mod isolation;
mod network;
pub(super) mod orders;
mod planning;
mod profile;
mod quay;
mod report;
mod supply_lines;
#[cfg(test)]
pub(super) mod tests;

pub use books::{Account, Allotment, Convoy, Hindrance, Logistics, Request, Waiting};
pub use breaks::{Break, Cause, Link};
pub use country::Obstacle;
pub use goods::{Band, Good, Goods, Quality};
pub use isolation::{Peril, is_weakened, isolated_since, peril, weakened_from};
pub use network::{Line, Network, Source, Tactical, Tracing};
pub use profile::{Store, asks, bands, carrier, is_on, is_served, quality, store};
pub use quay::depots;
pub use report::{Chain, Feed, Preview, in_supply, isolated_at_start, preview};
pub use supply_lines::SupplyLines;

use super::{Game, Side};

/// Before orders: stores refill, links are traced and stock is reserved.
pub(super) fn begin_half_turn(game: &mut Game, side: Side) {
    if is_on(&game.state) {
        control::begin_half_turn(game, side);
        orders::run_waiting(game, side);
        supply_lines::report_cut_places(game, side);
        planning::restock(game, side);
        let events = planning::plan(game.view(side), side);
        game.emit_all(events);
    }
}

/// What follows from any order: ground changes hands, and waiting orders take points that have come free.
pub(super) fn after_order(game: &mut Game) {
    if is_on(&game.state) && !game.state.is_over() {
        control::follow_marches(game);
        orders::run_waiting(game, game.state.active);
    }
}

/// After orders: deliveries, and the trials of those who are cut off.
pub(super) fn end_half_turn(game: &mut Game, side: Side) {
    if is_on(&game.state) {
        control::end_half_turn(game);
        delivery::deliver(game, side);
        orders::lapse(game, side);
        isolation::check(game, side);
    }
}

/// For the benchmark: all the work of planning the supply of the side to move, as the events that it would cause.
pub fn forecast(game: &Game) -> Vec<super::Event> {
    let (side, view) = (game.state.active, game.view(game.state.active));
    let mut events = planning::gains(&Network::bare(view, side), &game.state);
    events.extend(planning::plan(view, side));
    events
}
