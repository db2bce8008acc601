//! Orders, and their text.

use std::fmt;
use std::str::FromStr;

use super::{Error, Hex, UnitId};
use crate::game;

/// Something that the side to move does.
///
/// Every order of every system parses from, and prints as, the text that scripts and saves use.
///
/// ```
/// use salient::{Hex, Order, UnitId};
///
/// assert_eq!("move 12 7,3".parse::<Order>()?, Order::move_to(UnitId(12), Hex::new(7, 3)));
/// assert_eq!(Order::end().to_string(), "end");
/// assert!("charge!".parse::<Order>().is_err());
/// # Ok::<(), salient::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Order(pub(super) game::Order);

impl Order {
    /// Ends the half-turn.
    pub fn end() -> Self {
        Self(game::Order::End)
    }

    /// Moves a unit by the cheapest path.
    pub fn move_to(unit: UnitId, hex: Hex) -> Self {
        Self(game::Order::Move { unit: game::UnitId(unit.0), to: hex.0 })
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self).map_err(Error::new)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
