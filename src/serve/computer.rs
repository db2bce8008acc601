//! A computer player's half-turn. It thinks on a thread of its own, on a copy of its view, with no lock held.

use std::sync::Arc;

use super::hosted_game::{HostedGame, SideToken};
use crate::ai::Bot;
use crate::ai::driver::{BotOrder, Driver};
use crate::app::controller::GiveResult;
use crate::game::Order;
use crate::platform;

pub fn start(hosted: Arc<HostedGame>, token: SideToken, bot: Box<dyn Bot>) -> Result<(), String> {
    let span = tracing::info_span!(parent: None, "computer", game = %hosted.id);
    let thread = std::thread::Builder::new().name("computer".into());
    thread.spawn(move || span.in_scope(|| play_half_turn(&hosted, token, bot))).map(drop).map_err(|error| {
        tracing::error!("cannot start a thread: {error}");
        "The server is too busy for the computer to move. Try again later.".into()
    })
}

fn play_half_turn(hosted: &Arc<HostedGame>, token: SideToken, bot: Box<dyn Bot>) {
    // Every player's screen comes first.
    platform::lower_thread_priority();
    let mut driver = Driver::new(bot);
    while let Some(view) = hosted.view_to_move(token) {
        let BotOrder { order, fault } = driver.next_order(&view);
        if let Some(fault) = fault {
            tracing::warn!(%fault, "the computer forfeits its turn");
        }
        // The server may still refuse a legal order, for its own limit on orders or for a full disk.
        if let GiveResult::Refused(refusal) = hosted.give(token, &order) {
            tracing::warn!(%order, refusal, "the computer forfeits its turn");
            if !matches!(hosted.give(token, &Order::End), GiveResult::Accepted(_)) {
                return hosted.leave(token, 0);
            }
        }
    }
}
