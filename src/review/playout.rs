//! Plays a half-turn again with one decision changed, and lets the general reply.

use std::collections::BTreeSet;

use crate::ai::driver::OrderGuard;
use crate::ai::{General, Scope, win_chance};
use crate::dice::Dice;
use crate::game::{Game, Order, Side};

/// A half-turn from one of its orders on.
pub struct Decision {
    /// The game just before the first of `orders`.
    pub game: Game,
    /// As they were given, up to the end of the half-turn but without its `end`.
    pub orders: Vec<Order>,
    /// What the general would take over: the first order's unit, or the army if the half-turn was ended here.
    pub scope: Scope,
}

impl Decision {
    pub fn new(game: Game, orders: Vec<Order>) -> Self {
        let unit = orders.first().and_then(Order::unit);
        Self { game, orders, scope: unit.map_or(Scope::Army, |unit| Scope::Units(BTreeSet::from([unit]))) }
    }

    /// How much higher the side's chance is with the general's orders, in one trial.
    pub fn gain_by_advice(&self, trial: u64) -> f64 {
        let side = self.game.state().active;
        let mut played = Playout { game: self.game.clone(), trial };
        played.repeat(self.orders.iter());

        let mut advised = Playout { game: self.game.clone(), trial };
        advised.hand_over(&self.scope);
        let taken_over = self.orders.first().and_then(Order::unit);
        advised.repeat(self.orders.iter().filter(|order| order.unit() != taken_over));

        let gain = advised.chance_after_reply() - played.chance_after_reply();
        if side == Side::First { gain } else { -gain }
    }
}

struct Playout {
    game: Game,
    trial: u64,
}

impl Playout {
    /// Each unit has dice of its own, so the two ways of playing have the same luck wherever they do the same thing.
    fn give(&mut self, order: &Order) -> bool {
        let unit = order.unit().map_or(0, |unit| u64::from(unit.0));
        self.game.set_dice(Dice::stream(self.trial, unit));
        self.game.give(order).is_ok()
    }

    /// Other dice or another move may have made some of the orders impossible, and those are left out.
    fn repeat<'a>(&mut self, orders: impl Iterator<Item = &'a Order>) {
        for order in orders {
            self.give(order);
        }
    }

    /// Lets the general play these units of the side to move, but not end the half-turn.
    fn hand_over(&mut self, scope: &Scope) {
        let mut general = General::advisor();
        let mut guard = OrderGuard::default();
        while self.game.state().outcome.is_none() {
            let view = self.game.view(self.game.state().active);
            let answer = guard.ask(view, || general.advise(view, scope).map(|advice| advice.order));
            let Ok(Some(order)) = answer else { return };
            if order == Order::End || !self.give(&order) {
                return;
            }
        }
    }

    fn chance_after_reply(mut self) -> f64 {
        self.end_half_turn();
        self.hand_over(&Scope::Army);
        self.end_half_turn();
        win_chance::of(self.game.state())
    }

    fn end_half_turn(&mut self) {
        // After a campaign's battle, `end` would go on to the next one.
        if self.game.state().outcome.is_none() {
            self.give(&Order::End);
        }
    }
}
