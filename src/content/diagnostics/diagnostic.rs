//! One error or warning: what is wrong with a file, where, and how to fix it.

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;
use serde::ser::SerializeStruct;
use unicode_width::UnicodeWidthStr;

use super::source::{SourceSpan, printable};

/// The most characters of the line that are shown on each side of the error.
const EXCERPT_CONTEXT: usize = 56;
/// Messages quote the file, which may hold text of any length.
const MAX_MESSAGE_CHARS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub file: String,
    pub message: String,
    pub remedy: Option<String>,
    span: Option<SourceSpan>,
}

impl Diagnostic {
    pub fn error(span: &SourceSpan, message: impl Into<String>) -> Self {
        Self { span: Some(span.clone()), ..Self::in_file(&span.source.name, message) }
    }

    pub fn warning(span: &SourceSpan, message: impl Into<String>) -> Self {
        Self::error(span, message).as_warning()
    }

    /// An error that concerns a file as a whole.
    pub fn in_file(file: &str, message: impl Into<String>) -> Self {
        let file = file.replace('\n', " ");
        let message = shortened(&message.into());
        Self { severity: Severity::Error, file, message, remedy: None, span: None }
    }

    /// The error for a file from a later version. `span` is its `format` value, and `kind` a noun such as "mod".
    pub fn newer_format(span: &SourceSpan, kind: &str, format: i64, newest: i64) -> Self {
        let message = format!("this {kind} is in format {format}, and this version of Salient reads format {newest}");
        Self::error(span, message).remedy("open it with a newer version")
    }

    pub fn as_warning(&self) -> Self {
        Self { severity: Severity::Warning, ..self.clone() }
    }

    pub fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(shortened(&remedy.into())), ..self }
    }

    /// Sets the remedy to the nearest of the `known` words, or else to a list of some.
    pub fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self { remedy: Some(suggestion(word, known)), ..self }
    }

    pub fn line(&self) -> Option<usize> {
        self.span.as_ref().map(SourceSpan::line)
    }

    fn column(&self) -> Option<usize> {
        let (before, _) = self.span.as_ref()?.line_text();
        Some(before.chars().count() + 1)
    }

    /// Its byte offset in its file, for sorting.
    pub(crate) fn offset(&self) -> Option<usize> {
        self.span.as_ref().map(|span| span.bytes.start)
    }

    /// The line with the error, shortened and safe to print, and the `^` marks to print under it.
    fn excerpt(&self) -> Option<(String, String)> {
        let span = self.span.as_ref()?;
        let (before, after) = span.line_text();
        let before = printable(&last_chars(before, EXCERPT_CONTEXT));
        let after = printable(&first_chars(after, EXCERPT_CONTEXT));
        let marked = printable(&first_chars(span.text().lines().next().unwrap_or_default(), EXCERPT_CONTEXT));
        let marks = format!("{}{}", " ".repeat(before.width()), "^".repeat(marked.width().max(1)));
        Some((before + &after, marks))
    }
}

fn first_chars(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

fn last_chars(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth_back(most - 1) {
        Some((start, _)) if start > 0 => format!("...{}", &text[start..]).into(),
        _ => text.into(),
    }
}

/// The text on one printable line, with its middle cut out if it is too long.
fn shortened(text: &str) -> String {
    let text = match text.chars().nth(MAX_MESSAGE_CHARS) {
        Some(_) => format!("{}{}", first_chars(text, 100), last_chars(text, 200).trim_start_matches('.')),
        None => text.to_owned(),
    };
    printable(&text).replace('\n', " ")
}

/// Advice for an unknown word: the nearest of the `known` words, or else a list of some.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 24;
    let known: Vec<&str> = known.into_iter().collect();
    let advice = match closest(word, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => "none is defined yet: add it".into(),
        None if known.len() > LISTED => {
            format!("choose from {} and {} more", known[..LISTED].join(", "), known.len() - LISTED)
        }
        None => format!("choose from {}", known.join(", ")),
    };
    shortened(&advice)
}

/// The known word that `word` is most likely a typo for.
pub fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > 80 {
        return None;
    }
    let word = word.trim().to_lowercase().replace([' ', '-'], "_");
    let allowed = word.len().div_ceil(3);
    let rank = |known: &str| {
        if word.len().abs_diff(known.len()) <= allowed {
            let edits = strsim::osa_distance(&word, known);
            if edits <= allowed {
                return Some(edits);
            }
        }
        // Part of a word matches too, as `sherman` does `m4_sherman`, but ranks after any typo.
        let is_part = word.len() >= 4 && known.contains(&word);
        is_part.then(|| allowed + known.len() - word.len())
    };
    let (_, best) = known.into_iter().filter_map(|known| Some((rank(known)?, known))).min()?;
    Some(best)
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line().map(|line| line.to_string()).unwrap_or_default();
        let place = if line.is_empty() { self.file.clone() } else { format!("{}:{line}", self.file) };
        let mut text = format!("{place}: {}: {}", self.severity, self.message);
        if let Some((excerpt, marks)) = self.excerpt() {
            text += &format!("\n  {line} | {excerpt}\n  {} | {marks}", " ".repeat(line.len()));
        }
        if let Some(remedy) = &self.remedy {
            text += &format!("\n  help: {remedy}");
        }
        f.write_str(&printable(&text))
    }
}

impl Serialize for Diagnostic {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut entry = serializer.serialize_struct("Problem", 6)?;
        entry.serialize_field("file", &self.file)?;
        entry.serialize_field("line", &self.line())?;
        entry.serialize_field("column", &self.column())?;
        entry.serialize_field("message", &self.message)?;
        entry.serialize_field("excerpt", &self.excerpt().map(|(excerpt, _)| excerpt))?;
        entry.serialize_field("remedy", &self.remedy)?;
        entry.end()
    }
}
