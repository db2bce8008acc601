//! A computer player's half-turn. It thinks on a thread of its own, on a copy of its view, with no lock held.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::table::{Table, Ticket};
use crate::ai::Commander;
use crate::game::Order;
use crate::platform;

pub fn start(table: Arc<Table>, ticket: Ticket, commander: Box<dyn Commander>) -> Result<(), String> {
    let span = tracing::info_span!(parent: None, "computer", game = %table.id);
    let thread = std::thread::Builder::new().name("computer".into());
    thread.spawn(move || span.in_scope(|| think(&table, ticket, commander))).map(drop).map_err(|error| {
        tracing::error!("cannot start a thread: {error}");
        "The server is too busy for the computer to move. Try again later.".into()
    })
}

fn think(table: &Arc<Table>, ticket: Ticket, mut commander: Box<dyn Commander>) {
    // Every player's screen comes first.
    platform::lower_thread_priority();
    while let Some(view) = table.view_to_move(ticket) {
        // A computer that fails, or asks the impossible, forfeits its turn rather than stalling the game.
        let order = catch_unwind(AssertUnwindSafe(|| commander.order(&view))).unwrap_or(Order::End);
        if let Some(Err(refusal)) = table.give(ticket, &order) {
            tracing::warn!(%order, refusal, "the computer forfeits its turn");
            if !matches!(table.give(ticket, &Order::End), Some(Ok(_))) {
                return table.stand(ticket, 0);
            }
        }
    }
}
