//! Lets a player remember things during its half-turn, and still give orders that depend only on its view.
//!
//! A view holds the position at the start of the half-turn, and the side's orders since. The player is asked at every
//! one of those points, in order, whenever it joins in. So a new player always has the memory that an old one would.

use std::sync::Arc;

use super::bot::Bot;
use crate::game::{Event, Order, Phase, SeenOrder, Unit, View};

/// A player that keeps notes from one order of a half-turn to the next.
pub trait RememberingBot: Bot {
    /// Drops all notes. `view` is at the start of a half-turn, and the player may put other weights into it.
    fn start_half_turn(&mut self, view: &mut View);
}

/// It also keeps the player's `skip` orders to itself, since they only mark the units that it has finished with.
pub struct WithMemory<B> {
    bot: B,
    progress: Option<HalfTurnProgress>,
}

/// How far the player has followed a half-turn.
struct HalfTurnProgress {
    /// The side's view after the orders in `followed`, with the player's skips.
    view: View,
    followed: Vec<Arc<SeenOrder>>,
    /// The player's order on `view`, once it has been asked.
    answer: Option<Order>,
}

impl<B> WithMemory<B> {
    pub fn new(bot: B) -> Self {
        Self { bot, progress: None }
    }
}

/// Skipping a unit that has a standing order halts it, so that must be a real order.
fn is_only_marked_by_skip(unit: &Unit) -> bool {
    !unit.skipped && unit.standing_order.is_none()
}

impl HalfTurnProgress {
    /// It does not after an undo, or in another half-turn.
    fn leads_to(&self, view: &View) -> bool {
        let has_same_orders = match self.followed.last() {
            Some(last) => view.orders_this_turn().get(self.followed.len() - 1).is_some_and(|it| Arc::ptr_eq(it, last)),
            None => true,
        };
        has_same_orders && Arc::ptr_eq(&self.view.turn_start(), &view.turn_start())
    }

    fn ask(&mut self, bot: &mut impl Bot) -> Order {
        loop {
            if let Some(answer) = &self.answer {
                return answer.clone();
            }
            match bot.order(&self.view) {
                Order::Skip { unit } if self.view.unit(unit).is_some_and(is_only_marked_by_skip) => {
                    self.apply(&[Event::Skipped { unit }]);
                }
                order => self.answer = Some(order),
            }
        }
    }

    fn apply(&mut self, events: &[Event]) {
        for event in events {
            self.view.apply(event).expect("the side's own view has taken the same events");
        }
        self.view.count_order();
        self.answer = None;
    }
}

impl<B: RememberingBot> Bot for WithMemory<B> {
    fn order(&mut self, view: &View) -> Order {
        if view.phase != Phase::Battle || view.outcome.is_some() {
            return self.bot.order(view);
        }
        // It is taken out meanwhile, so that a panic leaves no half-made notes behind.
        let mut progress = match self.progress.take() {
            Some(progress) if progress.leads_to(view) => progress,
            _ => {
                let mut start = view.at_turn_start();
                self.bot.start_half_turn(&mut start);
                HalfTurnProgress { view: start, followed: Vec::new(), answer: None }
            }
        };
        for seen in &view.orders_this_turn()[progress.followed.len()..] {
            progress.ask(&mut self.bot);
            progress.apply(&seen.events);
            progress.followed.push(seen.clone());
        }

        let order = progress.ask(&mut self.bot);
        // A server may hold many players that wait for their next half-turn, so the view is not kept after the end.
        if order != Order::End {
            self.progress = Some(progress);
        }
        order
    }
}
