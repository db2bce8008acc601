//! The state of a battle: the board, the units, the places, and what each side has seen.

pub mod board;
pub mod calendar;
pub(super) mod digest;
pub mod intel;
pub mod quantity;
mod remembered_enemies;
pub mod state;
pub mod turn_start;
pub mod unit;
pub mod unit_index;
pub mod validate;
pub mod visible_state;
