//! Hex geometry: coordinates, dense maps and path search.

mod hex;
mod map;
mod search;

pub use hex::{Direction, Hex};
pub use map::{Grid, Size};
pub use search::{Paths, SearchStep};
