//! The errors, warnings and omissions that an import reports.

use std::collections::HashMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;
use std::rc::Rc;

use indexmap::IndexSet;
use serde::Serialize;

const MAX_WARNINGS_PER_FILE: usize = 100;

/// A file being imported, and perhaps a line in it.
#[derive(Clone, Debug)]
pub struct FileLocation {
    file: Rc<str>,
    line: Option<usize>,
}

impl FileLocation {
    pub fn file(path: &Path) -> Self {
        Self { file: path.display().to_string().into(), line: None }
    }

    pub fn line(&self, line: usize) -> Self {
        Self { file: self.file.clone(), line: Some(line) }
    }

    pub fn note(&self, message: impl Into<String>) -> ImportNote {
        ImportNote { file: self.file.to_string(), line: self.line, message: message.into() }
    }
}

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ImportNote {
    pub file: String,
    pub line: Option<usize>,
    pub message: String,
}

impl ImportNote {
    /// As `file:line: error: message`.
    pub fn labelled(&self, severity: impl fmt::Display) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        format!("{}{line}: {severity}: {}", self.file, self.message)
    }
}

#[derive(Default)]
pub struct ImportNotes {
    pub errors: Vec<ImportNote>,
    pub warnings: Vec<ImportNote>,
    pub not_carried_over: IndexSet<String>,
    warnings_by_file: HashMap<Rc<str>, usize>,
}

impl ImportNotes {
    /// Records an error once, however many scenarios share the file that has it.
    pub fn error(&mut self, error: ImportNote) {
        if !self.errors.contains(&error) {
            self.errors.push(error);
        }
    }

    pub fn warn(&mut self, at: &FileLocation, message: impl Into<String>) {
        let count = self.warnings_by_file.entry(at.file.clone()).or_default();
        *count += 1;
        if *count <= MAX_WARNINGS_PER_FILE {
            self.warnings.push(at.note(message));
        } else if *count == MAX_WARNINGS_PER_FILE + 1 {
            self.warnings.push(at.note("further warnings about this file are left out"));
        }
    }

    /// Records something in the source that the mod does not have.
    pub fn omit(&mut self, what: impl Into<String>) {
        self.not_carried_over.insert(what.into());
    }

    /// Clamps `value` to `range`, and warns if that changes it.
    pub fn clamp<T: FormatInteger>(
        &mut self,
        at: &FileLocation,
        what: &str,
        value: i64,
        range: RangeInclusive<T>,
    ) -> T {
        let least = (*range.start()).into();
        let most = (*range.end()).into();
        let kept = value.clamp(least, most);
        if kept != value {
            self.warn(at, format!("{what} is {value}, outside {least} to {most}; {kept} is used"));
        }
        T::try_from(kept).unwrap_or(*range.start())
    }
}

/// The integer types of our file format.
pub trait FormatInteger: Copy + Into<i64> + TryFrom<i64> {}

impl<T: Copy + Into<i64> + TryFrom<i64>> FormatInteger for T {}
