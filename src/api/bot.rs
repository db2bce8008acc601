use std::fmt;

use super::{Error, Order, View};
use crate::ai::{self, Player};

/// A player that is a program. A closure from a [`View`] to an [`Order`] is one too.
pub trait Bot {
    /// The next order. It is asked again and again, until it gives [`Order::end`].
    fn order(&mut self, view: &View) -> Order;
}

impl<F: FnMut(&View) -> Order> Bot for F {
    fn order(&mut self, view: &View) -> Order {
        self(view)
    }
}

/// One of the built-in players. Use a new one for each side of each game.
///
/// It can be asked at any point of a half-turn, so a bot may leave to it whatever it does not want to decide.
pub struct Computer {
    player: Player,
    bot: Box<dyn ai::Bot>,
}

impl Computer {
    /// `name` is `general`, `colonel`, `captain`, `greedy` or `random`. The same seed gives the same play.
    pub fn new(name: &str, seed: u64) -> Result<Self, Error> {
        let known = name.parse().ok().and_then(|player: Player| Some(Self { player, bot: player.bot(seed)? }));
        known.ok_or_else(|| Error::new(format!("there is no computer player `{name}`: try `general` or `greedy`")))
    }
}

impl Bot for Computer {
    fn order(&mut self, view: &View) -> Order {
        // As on the screen, one that asks the impossible forfeits its turn rather than stalling the game.
        let order = view.is_my_move().then(|| Order(self.bot.order(view.inner)));
        order.filter(|order| view.check(order).is_ok()).unwrap_or_else(Order::end)
    }
}

impl fmt::Debug for Computer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Computer").field(&self.player).finish()
    }
}
