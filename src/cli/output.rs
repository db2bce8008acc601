//! Results go to standard output, and everything else to standard error.

use std::fmt::Display;
use std::io::{ErrorKind, Write, stderr, stdout};

use serde::Serialize;

use super::{CliError, GlobalOptions};
use crate::content::{Diagnostics, printable};

impl GlobalOptions {
    /// Prints a result as JSON if that was asked for, and otherwise as `text` words it.
    pub(super) fn report<T: Serialize>(&self, result: &T, text: impl FnOnce(&T) -> String) -> Result<(), CliError> {
        if !self.json {
            return print(text(result));
        }
        // Going through a `Value` saves compiling every result's type for a second serialiser.
        print(format_args!("{:#}", serde_json::to_value(result)?))
    }
}

pub fn print(text: impl Display) -> Result<(), CliError> {
    match writeln!(stdout(), "{}", printable(text.to_string().trim_end())) {
        // A reader such as `head` has had all that it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("cannot write the result: {error}").into()),
        _ => Ok(()),
    }
}

pub fn warn(warnings: &Diagnostics) {
    if !warnings.is_empty() {
        note(warnings);
    }
}

pub fn note(text: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(stderr(), "{}", printable(&text.to_string()));
}
