//! The one way to get orders from a computer player, so that a faulty one can neither stall nor crash a game.
//!
//! A player forfeits the rest of its half-turn if it panics, gives an order that is refused, or gives too many orders.
//! The orders that it has already given stand. Local games, the server, `salient sim`, the advisor and the library all
//! apply this policy through [`Driver`] or [`OrderGuard`].

use std::any::Any;
use std::cell::Cell;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::ai::bot::Bot;
use crate::game::rules::campaign::CampaignOrder;
use crate::game::{Order, Refusal, View};

/// A half-turn may have this many orders. Some orders cost nothing, so without a limit a player could go on for ever.
const MAX_ORDERS: usize = 1000;
/// The limit is raised by this for each unit in the player's view.
const MAX_ORDERS_PER_UNIT: usize = 20;

thread_local! {
    /// Whether this thread is inside `catch_bot_panic`.
    static IS_RUNNING_BOT: Cell<bool> = const { Cell::new(false) };
}

/// Why a computer player forfeits the rest of its half-turn.
#[derive(Debug)]
pub enum BotFault {
    Panicked(Box<dyn Any + Send>),
    /// Asking again would not help: the view has not changed, so the player would give the same order.
    Refused(Box<Order>, Refusal),
    TooManyOrders(usize),
}

impl fmt::Display for BotFault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Panicked(payload) => {
                let formatted = payload.downcast_ref::<String>().map(String::as_str);
                let literal = payload.downcast_ref::<&str>().copied();
                write!(f, "it panicked ({})", formatted.or(literal).unwrap_or("no message"))
            }
            Self::Refused(order, refusal) => write!(f, "`{order}` was refused ({refusal})"),
            Self::TooManyOrders(count) => write!(f, "it gave {count} orders without stopping"),
        }
    }
}

/// A computer player, with the guard that it plays under.
pub struct Driver {
    bot: Box<dyn Bot>,
    guard: OrderGuard,
}

/// A legal order for the side to move.
pub struct BotOrder {
    pub order: Order,
    /// Why the player has forfeited its half-turn, if it has. `order` is then `end`, which is always legal.
    pub fault: Option<BotFault>,
}

impl Driver {
    pub fn new(bot: Box<dyn Bot>) -> Self {
        Self { bot, guard: OrderGuard::default() }
    }

    /// The next order for the side to move, whose view this must be.
    pub fn next_order(&mut self, view: &View) -> BotOrder {
        let answer = self.guard.ask_and_check(view, || Some(self.bot.order(view)));
        match answer {
            Ok(order) => BotOrder { order: order.unwrap_or(Order::End), fault: None },
            Err(fault) => BotOrder { order: Order::End, fault: Some(fault) },
        }
    }
}

/// Counts the orders of a half-turn, and catches panics.
#[derive(Default)]
pub struct OrderGuard {
    given: usize,
    limit: usize,
}

impl OrderGuard {
    /// Gets the next order from `think`, which returns `None` if it has nothing to order.
    ///
    /// The order is not checked, which saves time for a caller that is about to give it. If it is then refused, the
    /// caller must treat that as [`BotFault::Refused`].
    pub fn ask(&mut self, view: &View, think: impl FnOnce() -> Option<Order>) -> Result<Option<Order>, BotFault> {
        if self.given == 0 {
            self.limit = MAX_ORDERS + MAX_ORDERS_PER_UNIT * view.units().count();
        }
        let answer =
            if self.given < self.limit { catch_bot_panic(think) } else { Err(BotFault::TooManyOrders(self.limit)) };
        let goes_on = matches!(&answer, Ok(Some(order)) if !ends_half_turn(order));
        self.given = if goes_on { self.given + 1 } else { 0 };
        answer
    }

    /// Like `ask`, but the order that it returns is legal on `view`.
    pub fn ask_and_check(
        &mut self,
        view: &View,
        think: impl FnOnce() -> Option<Order>,
    ) -> Result<Option<Order>, BotFault> {
        let Some(order) = self.ask(view, think)? else { return Ok(None) };
        if let Err(refusal) = view.check(&order) {
            self.given = 0;
            return Err(BotFault::Refused(order.into(), refusal));
        }
        Ok(Some(order))
    }
}

/// Runs a computer player's code, and turns a panic into a fault.
pub fn catch_bot_panic<T>(think: impl FnOnce() -> T) -> Result<T, BotFault> {
    let was_running = IS_RUNNING_BOT.replace(true);
    // A player keeps only caches between orders, so it can still be used after a panic.
    let result = catch_unwind(AssertUnwindSafe(think));
    IS_RUNNING_BOT.set(was_running);
    result.map_err(BotFault::Panicked)
}

/// For a panic hook: whether the panic on this thread will be caught as a fault, so that the program goes on.
pub fn is_bot_panic() -> bool {
    IS_RUNNING_BOT.get()
}

/// Whether the player has nothing more to order after this, until it is asked in its next half-turn.
pub fn ends_half_turn(order: &Order) -> bool {
    matches!(order, Order::End | Order::Campaign(CampaignOrder::Choose(_)))
}
