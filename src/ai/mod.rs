//! The computer players: a side's view in, an order out.
//!
//! Each layer uses only those before it. `analysis` reads a view, `tactics` chooses orders for single units and
//! systems, and `players` decides which to give in what sequence. `driver` runs a player safely.

mod analysis;
mod bot;
pub mod driver;
mod half_turn_memory;
mod players;
mod tactics;
#[cfg(test)]
mod tests;

pub use analysis::scope::Scope;
pub use analysis::win_chance;
pub use bot::Bot;
pub use players::general::General;
pub use players::new_bot;
pub use players::reweighted::ReweightedBot;
