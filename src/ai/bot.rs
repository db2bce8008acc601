//! What every computer player is.

use crate::dice::Dice;
use crate::game::{Order, View};

/// A computer player. Its order depends only on the view and its seed, so a new one can take over at any point.
pub trait Bot: Send {
    fn order(&mut self, view: &View) -> Order;
}

/// Fresh dice for one order, so that a player's rolls do not depend on what it has rolled before.
pub fn dice_for(view: &View, seed: u64) -> Dice {
    Dice::stream(seed, 1 + view.side() as u64 + 2 * u64::from(view.orders_given()))
}
