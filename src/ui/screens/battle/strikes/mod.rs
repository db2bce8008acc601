//! The screens of strikes: planning one, its report, and garrisons.

pub mod garrisons;
pub mod open;
pub mod planner;
