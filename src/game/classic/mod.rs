//! The rules of Panzer General Forever, a file a rule.

pub mod bombing;
mod capture;
pub mod combat;
pub mod entrenchment;
pub(super) mod forced_moves;
pub mod marching;
pub mod movement;
pub mod not_for_sale;
pub mod ports;
pub mod purchase;
pub(super) mod replacements;
pub mod spotting;
pub mod supply;
pub(super) mod transport;
pub mod weather;

pub use combat::Lead;
pub use weather::Weather;
