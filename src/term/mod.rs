//! Terminals: `Console` speaks to any, in bytes, and `run` ties one to the process's own.

mod console;
mod decoder;
mod local;
mod pacer;
mod pen;
mod sequences;
#[cfg(test)]
mod tests;
mod wire;

#[cfg(feature = "serve")]
pub use console::DRAIN;
pub use console::{Console, RESTORE};
pub use local::{capabilities, require, run};
