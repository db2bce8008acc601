//! The rules, in a folder for each system and a file for each rule.
//!
//! Each system that a scenario can switch on has the same files: `state.rs`, `order.rs`, `event.rs`, `check.rs`,
//! `apply.rs` and `bookkeeping.rs`. A system calls a higher one only through `interactions.rs`.

pub(super) mod arrivals;
pub mod campaign;
pub mod classic;
pub mod command;
pub(super) mod interactions;
pub mod logistics;
pub mod navy;
pub(super) mod resignation;
pub mod scenario_events;
pub mod strikes;
pub mod victory;
