//! The library's errors.

use std::fmt;

use crate::content::printable;
use crate::game;

/// Why something could not be done. It prints as a message for people, with the file and line where there is one.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self(printable(&cause.to_string()))
    }
}

/// Why the rules do not allow an order. It prints as the reason that a player would be given.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    pub(super) fn new(refusal: game::Refusal) -> Self {
        Self(printable(&refusal.to_string()))
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self(refusal.0)
    }
}
