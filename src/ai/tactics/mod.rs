//! Ways of choosing orders that the computer players share.

pub mod air;
pub mod answers;
pub mod attack;
pub mod bridges;
pub mod command;
pub mod deployment;
pub mod directives;
pub mod goals;
pub mod hex_value;
pub mod navy;
pub mod strikes;
pub mod supply;
pub mod transport;
pub mod unit_order;
pub mod upkeep;
