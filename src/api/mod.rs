//! The library's public interface. Each type wraps an internal one, so that the rest of the crate is free to change.

mod bot;
mod error;
mod game;
mod order;
mod terms;
#[cfg(test)]
mod tests;
mod view;

pub use bot::{Bot, Computer};
pub use error::{Error, Refusal};
pub use game::Game;
pub use order::Order;
pub use terms::{Hex, Outcome, Phase, Side, UnitId};
pub use view::{Attack, Odds, Place, Unit, View};
