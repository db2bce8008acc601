//! Players that are programs: the trait for your own, and the built-in ones.

use std::fmt;

use super::{Error, Order, View};
use crate::ai::driver::Driver;
use crate::ai::new_bot;
use crate::player::Player;

/// A player that is a program. A closure from a [`View`] to an [`Order`] is one too.
pub trait Bot {
    /// The next order. It is called repeatedly, until it returns [`Order::end`].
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
    driver: Driver,
}

impl Computer {
    /// `name` is `marshal`, `general`, `colonel`, `captain`, `greedy` or `random`. The same seed gives the same play.
    pub fn new(name: &str, seed: u64) -> Result<Self, Error> {
        let unknown = || Error::new(format!("there is no computer player `{name}`: try `general` or `greedy`"));
        let player: Player = name.parse().map_err(|_| unknown())?;
        let bot = new_bot(player, seed).ok_or_else(unknown)?;
        Ok(Self { player, driver: Driver::new(bot) })
    }
}

impl Bot for Computer {
    fn order(&mut self, view: &View) -> Order {
        if !view.is_my_move() {
            return Order::end();
        }
        Order(self.driver.next_order(view.inner).order)
    }
}

impl fmt::Debug for Computer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Computer").field(&self.player).finish()
    }
}
