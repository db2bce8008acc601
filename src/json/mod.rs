//! A position as JSON, for `salient show --json` and the library.

pub mod command;
pub mod navy;
pub mod strikes;
pub mod supply;
