//! The rules, in a folder for each system and a file for each rule.

pub mod arrivals;
pub mod campaign;
pub mod classic;
pub mod command;
pub mod logistics;
pub mod navy;
pub mod resignation;
pub mod strikes;
pub mod victory;
