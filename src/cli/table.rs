//! Text in columns.

pub use crate::content::{comma_list, counted};

use unicode_width::UnicodeWidthStr;

/// Lines up rows under their headings. A heading that starts with `>` is aligned to the right.
pub fn table<const N: usize>(headings: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let top = headings.map(|heading| heading.trim_start_matches('>').to_owned());
    let rows: Vec<[String; N]> = std::iter::once(top).chain(rows).collect();
    let widths: [usize; N] = std::array::from_fn(|at| rows.iter().map(|row| row[at].width()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).zip(headings).map(|((cell, width), heading)| {
            let padding = " ".repeat(width - cell.width());
            if heading.starts_with('>') { padding + cell } else { format!("{cell}{padding}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
