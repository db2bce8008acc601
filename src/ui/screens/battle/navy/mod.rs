//! The navy's screens: planning a mission, the list of missions and the dockyard.

pub mod dockyard;
pub mod mission_setup;
pub mod missions;
mod open;
mod unit_picker;
