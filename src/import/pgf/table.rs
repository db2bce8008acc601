//! PGF's text files: rows of tab-separated fields, in sections that are identified by their position.

use std::ops::RangeInclusive;
use std::path::Path;

use crate::grid::Hex;
use crate::import::notes::{FileLocation, FormatInteger, ImportNote, ImportNotes};
use crate::import::{folder, map, text};

pub struct PgfRow {
    pub at: FileLocation,
    pub fields: Vec<String>,
}

/// The rows between empty lines.
#[derive(Default)]
struct PgfSection {
    rows: Vec<PgfRow>,
    /// Whether it has any line, even a comment.
    written: bool,
}

fn split(path: &Path) -> Result<Vec<PgfSection>, ImportNote> {
    let file = FileLocation::file(path);
    let mut sections = Vec::new();
    let mut section = PgfSection::default();
    for (index, line) in folder::read_text(path)?.lines().enumerate() {
        let mut fields = fields(line);
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        if fields.is_empty() {
            sections.push(std::mem::take(&mut section));
            continue;
        }
        section.written = true;
        let placeholder = fields.len() == 1 && fields[0].eq_ignore_ascii_case("none");
        if !fields[0].starts_with('#') && !placeholder {
            section.rows.push(PgfRow { at: file.line(index + 1), fields });
        }
    }
    sections.push(section);
    Ok(sections)
}

/// The rows of a file that is one table.
pub fn rows(path: &Path) -> Result<Vec<PgfRow>, ImportNote> {
    Ok(split(path)?.into_iter().flat_map(|section| section.rows).collect())
}

/// The rows of a file that must have `N` sections.
pub fn sections<const N: usize>(path: &Path) -> Result<[Vec<PgfRow>; N], ImportNote> {
    let mut sections = split(path)?;
    let written = |sections: &[PgfSection]| sections.iter().filter(|section| section.written).count();
    // Extra empty lines are ignored, unless they are needed to stand for sections that have no lines.
    if written(&sections) >= N {
        sections.retain(|section| section.written);
    }
    while sections.len() > N && sections.pop_if(|last| last.rows.is_empty()).is_some() {}
    let found = written(&sections);
    let last = sections
        .iter()
        .rev()
        .find_map(|section| section.rows.last())
        .map_or(FileLocation::file(path), |row| row.at.clone());
    let complete = sections.last().is_some_and(|last| last.written);
    let sections: Vec<_> = sections.into_iter().map(|section| section.rows).collect();
    match sections.try_into() {
        Ok(sections) if complete => Ok(sections),
        _ => Err(last.note(format!("the file has {found} sections, not {N}; one empty line ends each"))),
    }
}

fn fields(mut line: &str) -> Vec<String> {
    let mut fields = Vec::new();
    while !line.is_empty() {
        let (field, rest) = quoted(line).unwrap_or_else(|| {
            let (field, rest) = line.split_once('\t').unwrap_or((line, ""));
            (field.to_owned(), rest)
        });
        fields.push(field.trim().to_owned());
        line = rest;
    }
    fields
}

/// Parses a field that a spreadsheet has quoted, and returns it with the rest of the line. Any other quote is part of a
/// name.
fn quoted(line: &str) -> Option<(String, &str)> {
    let mut field = String::new();
    let mut rest = line.strip_prefix('"')?;
    loop {
        let (part, after) = rest.split_once('"')?;
        field += part;
        let Some(more) = after.strip_prefix('"') else {
            let after = after.trim_start_matches(' ');
            return Some((field, after.strip_prefix('\t').or(after.is_empty().then_some(""))?));
        };
        field.push('"');
        rest = more;
    }
}

impl PgfRow {
    pub fn text(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", String::as_str)
    }

    /// The number in a column, unless that is empty.
    pub fn optional_number(&self, column: usize, what: &str) -> Result<Option<i64>, ImportNote> {
        let written = self.text(column);
        if written.is_empty() {
            return Ok(None);
        }
        match written.parse() {
            Ok(number) => Ok(Some(number)),
            Err(_) => Err(self.at.note(format!("{what} must be a whole number, not `{}`", text::name(written)))),
        }
    }

    pub fn number(&self, column: usize, what: &str) -> Result<i64, ImportNote> {
        self.optional_number(column, what)?
            .ok_or_else(|| self.at.note(format!("{what} is missing from column {}", column + 1)))
    }

    /// The number in a column, clamped to `range`. An empty field counts as 0.
    pub fn clamped_number<T: FormatInteger>(
        &self,
        column: usize,
        what: &str,
        range: RangeInclusive<T>,
        notes: &mut ImportNotes,
    ) -> Result<T, ImportNote> {
        Ok(notes.clamp(&self.at, what, self.optional_number(column, what)?.unwrap_or(0), range))
    }

    /// The entry of `table` whose index is in a column.
    pub fn pick<T: Copy>(&self, column: usize, what: &str, table: &[T]) -> Result<T, ImportNote> {
        let number = self.number(column, what)?;
        let entry = usize::try_from(number).ok().and_then(|index| table.get(index).copied());
        entry.ok_or_else(|| self.at.note(format!("{what} must be 0 to {}, not {number}", table.len() - 1)))
    }

    /// Hexes written `(11:7)(22:28)`.
    pub fn hexes(&self, column: usize) -> Result<Vec<Hex>, ImportNote> {
        let hex = |written: &str| {
            let (col, row) = written.trim().strip_prefix('(')?.strip_suffix(')')?.split_once([':', ','])?;
            Some(map::hex(col.trim().parse().ok()?, row.trim().parse().ok()?))
        };
        self.text(column).split_inclusive(')').map(hex).collect::<Option<_>>().ok_or_else(|| self.not_a_hex(column))
    }

    pub fn hex(&self, column: usize) -> Result<Hex, ImportNote> {
        if let [hex] = self.hexes(column)?[..] { Ok(hex) } else { Err(self.not_a_hex(column)) }
    }

    fn not_a_hex(&self, column: usize) -> ImportNote {
        self.at.note(format!("`{}` is not a hex: write (column:row), such as (11:7)", text::name(self.text(column))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_wholly_quoted_field_loses_its_quotes() {
        let line = "\"a\t\"\"b\"\"\"\t5.5\" Gun\t\t\"Big\" Bertha\tNo #2";
        assert_eq!(fields(line), ["a\t\"b\"", "5.5\" Gun", "", "\"Big\" Bertha", "No #2"]);
    }
}
