//! Checks of loaded data: first against the schema, then of what the values mean.

pub mod audit;
pub mod campaign;
mod command;
pub mod data_warnings;
mod lesson;
mod logistics;
mod messages;
mod navy;
mod operations;
pub mod run;
pub mod scenario;
mod strikes;
mod units;
pub mod validate;
