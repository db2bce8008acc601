//! The rules of Panzer General Forever, a file a rule.

pub mod bombing;
mod capture;
pub mod combat;
pub(super) mod displacement;
pub mod entrenchment;
pub mod marching;
pub mod movement;
pub mod ports;
pub mod purchase;
pub(super) mod replacements;
pub mod spotting;
pub mod supply;
pub(super) mod transport;
pub mod unsold;
pub mod weather;

pub use combat::Lead;
pub use weather::Weather;
