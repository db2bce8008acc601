//! Finds the header and the entries in a save without parsing it. Parsing a long log at once takes too much memory.

use std::ops::Range;
use std::sync::Arc;

use toml_parser::lexer::TokenKind;

use crate::content::{Diagnostic, SourceFile};

pub const BANNER: &str = "# A saved game of Salient.";
pub const HEADING: &str = "[[log]]";
/// The last line of an entry. An entry without it was not completely written.
pub const MARKER: &str = "done = true";
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// A range of whole lines in the file.
#[derive(Clone, Debug)]
pub struct LineRange {
    pub bytes: Range<usize>,
    pub first_line: usize,
}

pub struct SaveLayout<'a> {
    pub name: &'a str,
    bytes: &'a [u8],
    pub header: LineRange,
    /// Each runs from the end of the one before to the end of its marker's line.
    pub entries: Vec<LineRange>,
    /// The first line of an entry that the file ends in the middle of.
    pub unfinished_entry: Option<usize>,
}

impl<'a> SaveLayout<'a> {
    /// Finds the header alone.
    pub fn of_header(name: &'a str, bytes: &'a [u8]) -> Self {
        let start = bytes.len() - without_byte_order_mark(bytes).len();
        let header = LineRange { bytes: start..start + header_length(&bytes[start..]), first_line: 1 };
        Self { name, bytes, header, entries: Vec::new(), unfinished_entry: None }
    }

    /// Finds the entries, which follow the header.
    pub fn with_entries(mut self) -> Result<Self, Diagnostic> {
        let bytes = self.bytes;
        let mut line_number = self.bytes_of(&self.header).iter().filter(|&&byte| byte == b'\n').count();
        let mut offset = self.header.bytes.end;
        let mut entry = LineRange { bytes: offset..offset, first_line: line_number + 1 };
        let mut heading: Option<LineRange> = None;
        for line in lines(&bytes[offset..]) {
            line_number += 1;
            let this_line = LineRange { bytes: offset..offset + line.len(), first_line: line_number };
            offset += line.len();
            if line_is(line, MARKER) {
                entry.bytes.end = offset;
                self.entries.push(entry);
                entry = LineRange { bytes: offset..offset, first_line: line_number + 1 };
                heading = None;
                self.unfinished_entry = None;
            } else if !line_is(line, "") {
                self.unfinished_entry.get_or_insert(line_number);
            }
            if line_is(line, HEADING)
                && let Some(unfinished) = heading.replace(this_line)
            {
                let message = format!("this entry does not end with `{MARKER}`, yet another follows it");
                return Err(Diagnostic::error(&self.source(&unfinished)?.span(0..HEADING.len()), message));
            }
        }
        Ok(self)
    }

    pub fn bytes_of(&self, part: &LineRange) -> &'a [u8] {
        &self.bytes[part.bytes.clone()]
    }

    /// The text of some lines, with Unix line ends.
    pub fn source(&self, part: &LineRange) -> Result<Arc<SourceFile>, Diagnostic> {
        let bytes = self.bytes_of(part);
        let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
        // A file may have been cut between the two bytes of a line end.
        let text = text.strip_suffix('\r').unwrap_or(&text).to_owned();
        let source = Arc::new(SourceFile { name: self.name.into(), text, first_line: part.first_line });
        if let Some(at) = source.text.find(char::REPLACEMENT_CHARACTER)
            && str::from_utf8(bytes).is_err()
        {
            return Err(Diagnostic::error(&source.span(at..at), "this line is damaged, or is not in UTF-8"));
        }
        Ok(source)
    }
}

/// Whether a file that starts with these bytes is meant as a save, however damaged.
pub fn looks_like_save(bytes: &[u8]) -> bool {
    let bytes = without_byte_order_mark(bytes);
    let significant = || lines(bytes).map(<[u8]>::trim_ascii).filter(|line| !line_is(line, ""));
    let keys = || significant().take_while(|line| !line.starts_with(b"["));
    let has = |key| keys().any(|line| line_is(line.split(|&byte| byte == b'=').next().unwrap_or(line), key));
    bytes.starts_with(BANNER.as_bytes()) || (has("format") && (has("seed") || has("players")))
}

fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n')
}

/// Whether the line is `text`, apart from spaces and a comment.
fn line_is(line: &[u8], text: &str) -> bool {
    let is_not_space = |byte: &u8| !byte.is_ascii_whitespace();
    let before_comment = line.iter().copied().take_while(|&byte| byte != b'#');
    let wanted = text.bytes().filter(is_not_space);
    before_comment.filter(is_not_space).eq(wanted)
}

/// The length of the text before the first entry's heading. It uses TOML's lexer, because a string in the header could
/// contain such a line.
fn header_length(bytes: &[u8]) -> usize {
    let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let line_ends = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Newline);
    let is_heading = |&start: &usize| lines(&bytes[start..]).next().is_some_and(|line| line_is(line, HEADING));
    line_ends.map(|token| token.span().end()).find(is_heading).unwrap_or(bytes.len())
}
