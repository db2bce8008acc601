//! Salient, a hex wargame for the terminal.

mod ai;
mod app;
#[doc(hidden)]
pub mod bench;
mod cli;
mod content;
mod dice;
mod game;
mod generate;
mod grid;
mod import;
mod record;
#[cfg(feature = "serve")]
mod serve;
mod store;
mod term;
#[cfg(test)]
mod testing;
mod ui;

pub use cli::main;
