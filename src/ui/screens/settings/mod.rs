//! The settings screen.

mod sample_map;
pub mod screen;
