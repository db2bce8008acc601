//! The rules of Panzer General Forever, a file a rule.

pub mod bombing;
mod capture;
pub mod combat;
pub mod entrenchment;
pub mod forced_moves;
pub mod movement;
pub mod not_for_sale;
pub mod purchase;
pub mod replacements;
pub mod ships_in_port;
pub mod spotting;
pub mod standing_orders;
pub mod supply;
pub mod transport;
pub mod weather;

pub use combat::FirstToFire;
pub use weather::Weather;
