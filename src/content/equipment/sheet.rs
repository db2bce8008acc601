//! Reads the rows of an equipment sheet.

use std::sync::Arc;

use csv::{ReaderBuilder, StringRecord, Trim};
use indexmap::IndexMap;
use serde_json::Value as Json;

use super::columns::{self, BASED_ON, EquipmentColumn, ID};
use crate::content::diagnostics::source::SourceSpan;
use crate::content::schema::Id;
use crate::content::{Diagnostic, Diagnostics, SourceFile};

/// Excel separates cells with the list separator of the computer's region.
const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
const MAX_TITLE_ROWS: usize = 20;
const MAX_TYPES: usize = 20_000;

pub struct EquipmentSheet {
    pub columns: Vec<EquipmentColumn>,
    pub rows: IndexMap<Id, EquipmentRow>,
}

pub struct EquipmentRow {
    pub span: SourceSpan,
    /// The index of each column that the row sets, with its value. Null means none.
    pub values: Vec<(usize, Json)>,
}

/// The rows of a file that are not empty, each with the place where it starts.
fn records(source: &Arc<SourceFile>, separator: u8) -> impl Iterator<Item = (SourceSpan, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    // With valid text in memory and rows of any length, the reader has no way to fail.
    let records = reader.from_reader(source.text.as_bytes()).into_records().flatten();
    records.filter(|record| record.iter().any(|cell| !cell.is_empty())).map(|record| {
        let offset = record.position().map_or(0, |position| position.byte() as usize);
        let start = source.text.len() - source.text[offset..].trim_start_matches(['\r', '\n']).len();
        (source.span(start..start), record)
    })
}

fn is_heading_row(record: &StringRecord) -> bool {
    record.iter().any(|cell| cell.eq_ignore_ascii_case(ID))
}

impl EquipmentSheet {
    pub fn read(source: &Arc<SourceFile>) -> Result<Self, Diagnostics> {
        let has_headings =
            |&separator: &u8| records(source, separator).take(MAX_TITLE_ROWS + 1).any(|(_, row)| is_heading_row(&row));
        let Some(separator) = SEPARATORS.into_iter().find(has_headings) else {
            let diagnostic = Diagnostic::in_file(&source.name, "no row at the top has the heading `id`");
            return Err(diagnostic.remedy("start from `salient equipment export`, and save it as CSV UTF-8").into());
        };
        let mut records = records(source, separator).skip_while(|(_, record)| !is_heading_row(record));
        let (span, headings) = records.next().expect("the headings were just found");
        let mut sheet = Self { columns: EquipmentColumn::all(), rows: IndexMap::new() };
        let meanings = sheet.read_headings(&span, &headings)?;
        let mut diagnostics = Diagnostics::default();
        // Sheets that were joined repeat the headings.
        for (count, (span, record)) in records.filter(|(_, record)| *record != headings).enumerate() {
            if count >= MAX_TYPES {
                return Err(Diagnostic::error(&span, format!("a sheet may have at most {MAX_TYPES} types")).into());
            }
            for message in sheet.read_row(&span, &record, &meanings) {
                diagnostics.push(Diagnostic::error(&span, message));
            }
        }
        diagnostics.into_result(Some(sheet))
    }

    fn read_headings(&self, span: &SourceSpan, headings: &StringRecord) -> Result<Vec<ColumnMeaning>, Diagnostics> {
        let mut meanings = Vec::new();
        let mut diagnostics = Diagnostics::default();
        for heading in headings {
            let meaning = match self.columns.iter().position(|column| column.is_headed(heading)) {
                Some(index) => ColumnMeaning::Key(index),
                None if heading.eq_ignore_ascii_case(ID) => ColumnMeaning::Id,
                None if heading.is_empty() => ColumnMeaning::Unheaded,
                None if heading.starts_with('#') => ColumnMeaning::Notes,
                None => {
                    let known: Vec<String> = self.columns.iter().map(EquipmentColumn::heading).collect();
                    let message = format!("unknown column `{heading}` (start a heading with # for a column of notes)");
                    diagnostics
                        .push(Diagnostic::error(span, message).suggest(heading, known.iter().map(String::as_str)));
                    ColumnMeaning::Notes
                }
            };
            if matches!(meaning, ColumnMeaning::Id | ColumnMeaning::Key(_)) && meanings.contains(&meaning) {
                diagnostics
                    .push(Diagnostic::error(span, format!("there are two columns `{heading}`")).remedy("remove one"));
            }
            meanings.push(meaning);
        }
        diagnostics.into_result(Some(meanings))
    }

    /// Adds a row, and returns what is wrong with it.
    fn read_row(&mut self, span: &SourceSpan, record: &StringRecord, meanings: &[ColumnMeaning]) -> Vec<String> {
        let cell_of = |wanted: ColumnMeaning| {
            let index = meanings.iter().position(|&meaning| meaning == wanted);
            index.and_then(|index| record.get(index)).unwrap_or_default()
        };
        let id = match cell_of(ColumnMeaning::Id) {
            "" => return vec!["this row has no `id`".into()],
            cell if cell.starts_with('#') => return Vec::new(),
            cell => match columns::id_in(cell) {
                Ok(id) => id,
                Err(cause) => return vec![format!("column `id`: {cause}")],
            },
        };
        if let Some(earlier) = self.rows.get(&id) {
            return vec![format!("`{id}` has a row already, on line {}", earlier.span.line())];
        }
        let needed =
            meanings.iter().rposition(|&meaning| meaning != ColumnMeaning::Unheaded).map_or(0, |last| last + 1);
        if record.len() < needed {
            let cells = record.len();
            return vec![format!(
                "`{id}` has {cells} of the {needed} cells: the file is cut short, or a quote is not closed"
            )];
        }
        let base = self.columns.iter().position(|column| column.heading() == BASED_ON);
        let has_base = base.is_some_and(|index| !cell_of(ColumnMeaning::Key(index)).is_empty());
        let mut values = Vec::new();
        let mut faults = Vec::new();
        for (position, cell) in record.iter().enumerate() {
            match meanings.get(position).copied().unwrap_or(ColumnMeaning::Unheaded) {
                ColumnMeaning::Key(index) => {
                    let column = &self.columns[index];
                    if !cell.is_empty() {
                        match column.read(cell) {
                            Ok(value) => values.push((index, value)),
                            Err(cause) => faults.push(format!("`{id}`, column `{}`: {cause}", column.heading())),
                        }
                    } else if !has_base && !column.ignores_empty_cells() && Some(index) != base {
                        values.push((index, column.nothing()));
                    }
                }
                ColumnMeaning::Unheaded if !cell.is_empty() => {
                    return vec![format!(
                        "`{id}` has {cell:?} under no heading: a cell with a separator in it needs quotes"
                    )];
                }
                _ => {}
            }
        }
        // The keys of a new type are written in this order, which must not depend on that of the sheet.
        values.sort_unstable_by_key(|&(index, _)| index);
        self.rows.insert(id, EquipmentRow { span: span.clone(), values });
        faults
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ColumnMeaning {
    Id,
    /// The index of one of the sheet's `columns`.
    Key(usize),
    Notes,
    Unheaded,
}
