//! The screens of the command system: assaults, their reports, and the order of battle.

pub mod assault;
pub mod assault_report;
pub mod open;
pub mod order_of_battle;
pub mod reorganise;
pub mod unit_picker;
