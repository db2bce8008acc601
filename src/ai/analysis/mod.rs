//! What the computer players read from a view. Nothing here chooses an order.

pub mod danger;
mod distance_map;
pub mod distances;
pub mod fight_estimate;
pub mod intentions;
pub mod landmasses;
pub mod overview;
pub mod role;
pub mod scope;
pub mod supply;
pub mod weights;
pub mod win_chance;

/// The item with the highest score. Of equal items, it is the first.
pub fn best<T>(scored: impl IntoIterator<Item = (f64, T)>) -> Option<(f64, T)> {
    scored.into_iter().reduce(|best, next| if next.0 > best.0 { next } else { best })
}
