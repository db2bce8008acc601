//! What the computer players read from a view. Nothing here chooses an order.

pub mod danger;
pub mod distances;
pub mod fight_estimate;
pub mod landmasses;
pub mod role;
pub mod situation;
pub mod weights;
