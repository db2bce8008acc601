//! The computer players. None of them imports another.

pub mod campaign;
pub mod general;
pub mod greedy;
pub mod random;
