//! Errors and warnings about data files, and the source positions that they point to.

pub mod collection;
pub mod diagnostic;
pub mod source;
