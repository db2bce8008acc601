//! The text of a data file, and positions in it.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::UTF_8;
use serde::de::DeserializeOwned;

use crate::content::Diagnostic;

pub const MAX_FILE_BYTES: u64 = 32 << 20;

#[derive(Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// The file's name in messages.
    pub name: String,
    pub text: String,
    /// The file's line on which `text` starts, for a source that is only part of one.
    pub first_line: usize,
}

/// A byte range of a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceSpan {
    pub source: Arc<SourceFile>,
    pub bytes: Range<usize>,
}

impl SourceFile {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into(), first_line: 1 })
    }

    /// Reads a file in UTF-8, or in UTF-16 with a byte order mark.
    pub fn read(path: &Path) -> Result<Arc<Self>, Diagnostic> {
        let FileText { source, error: fault } = FileText::read(path);
        fault.map_or(Ok(source), Err)
    }

    /// Parses the text as TOML, stopping at the first error.
    pub fn parse<T: DeserializeOwned>(self: &Arc<Self>) -> Result<T, Diagnostic> {
        toml::from_str(&self.text)
            .map_err(|error| Diagnostic::error(&self.span(error.span().unwrap_or_default()), error.message()))
    }

    pub fn span(self: &Arc<Self>, bytes: Range<usize>) -> SourceSpan {
        SourceSpan { source: self.clone(), bytes }
    }
}

/// As much of a file's text as could be read, and the error if that is not all of it.
#[derive(Clone, Debug)]
pub(crate) struct FileText {
    pub source: Arc<SourceFile>,
    pub error: Option<Diagnostic>,
}

impl FileText {
    pub fn read(path: &Path) -> Self {
        let name = path.display().to_string();
        match read_up_to_limit(path) {
            Ok(Some(bytes)) => Self::decode(&name, &bytes),
            Ok(None) => Self::failed(&name, "a data file may be at most 32 MB", "split it into several files"),
            Err(error) => Self::failed(&name, &format!("cannot read it: {error}"), "check its name and permissions"),
        }
    }

    pub fn decode(name: &str, bytes: &[u8]) -> Self {
        const SAVE_AS: &str = "save the file as plain text with the encoding UTF-8";
        if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
            return Self::failed(name, "the file is in the encoding UTF-32", SAVE_AS);
        }
        // A byte order mark overrides the encoding.
        let (text, encoding, is_malformed) = UTF_8.decode(bytes);
        if text.contains('\0') {
            return Self::failed(name, "this is not a plain text file, or is UTF-16 with no byte order mark", SAVE_AS);
        }
        if text.starts_with("{\\rtf") {
            return Self::failed(name, "this is not a plain text file", SAVE_AS);
        }
        // Old Macintosh editors end lines with a carriage return alone.
        let source =
            SourceFile::new(name, if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") });
        let mut error = None;
        if is_malformed && let Some(offset) = source.text.find(char::REPLACEMENT_CHARACTER) {
            let cause = if encoding == UTF_8 {
                "this line is not UTF-8: the file seems to be in Windows-1252 (ANSI) or another legacy encoding"
            } else {
                "this line is not valid UTF-16: the file is damaged or cut short"
            };
            error = Some(Diagnostic::error(&source.span(offset..offset), cause).remedy(SAVE_AS));
        }
        Self { source, error }
    }

    fn failed(name: &str, message: &str, remedy: &str) -> Self {
        Self { source: SourceFile::new(name, ""), error: Some(Diagnostic::in_file(name, message).remedy(remedy)) }
    }
}

impl From<Arc<SourceFile>> for FileText {
    fn from(source: Arc<SourceFile>) -> Self {
        Self { source, error: None }
    }
}

/// The bytes of a file, or `None` if it is too large.
fn read_up_to_limit(path: &Path) -> std::io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_FILE_BYTES {
        return Ok(None);
    }
    // A pipe reports no length, so the read itself is limited too.
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= MAX_FILE_BYTES).then_some(bytes))
}

impl SourceSpan {
    /// Whether it lies in one of the files that come with the game.
    pub(crate) fn is_built_in(&self) -> bool {
        self.source.name.starts_with(crate::content::load::mod_folder::BUILT_IN)
    }

    fn before(&self) -> &str {
        &self.source.text[..self.source.text.floor_char_boundary(self.bytes.start)]
    }

    pub fn line(&self) -> usize {
        self.source.first_line + self.before().matches('\n').count()
    }

    pub fn text(&self) -> &str {
        self.source.text.get(self.bytes.clone()).unwrap_or_default()
    }

    /// The line on which the span starts, split at that point.
    pub fn line_text(&self) -> (&str, &str) {
        let before = self.before();
        let rest = &self.source.text[before.len()..];
        let start_of_line = before.rsplit('\n').next().unwrap_or_default();
        let end_of_line = rest.lines().next().unwrap_or_default();
        (start_of_line, end_of_line)
    }
}

/// Replaces every character that could control a terminal. Line ends are kept.
pub fn printable(text: &str) -> String {
    let safe = |c| match c {
        '\n' => c,
        '\t' => ' ',
        c if is_control_character(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(safe).collect()
}

/// Control characters, and the marks that reverse the direction of text.
pub fn is_control_character(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
