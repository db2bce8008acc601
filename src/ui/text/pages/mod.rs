//! Pages to read, each laid out from a view.

pub mod details;
pub mod objectives;
pub mod odds;
mod victory_progress;
