//! The game's state and events as text. Nothing here handles input.

pub mod banner;
pub mod bridges;
pub mod campaign;
pub mod command;
pub mod log;
pub mod logistics;
pub mod navy;
pub mod newspaper;
pub mod orders;
pub mod pages;
pub mod panel;
pub mod ratings;
pub mod review;
pub mod scenario_events;
pub mod strikes;
pub mod unit_ratings;
pub mod words;
