//! Two letters for each hex in view: one for its column, and one for its row.

use super::viewport::MapViewport;
use crate::grid::Hex;

const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!#$%&()*+,-./:;<=>?@[]^_{|}~";

#[derive(Clone, Copy, Debug)]
pub struct JumpLabels {
    /// The hex that is labelled `aa`.
    first: Hex,
    /// The column whose letter has been typed.
    column: Option<i16>,
}

/// What typing a letter leads to.
pub enum JumpStep {
    Column(JumpLabels),
    Hex(Hex),
}

fn letter(index: i16) -> Option<char> {
    LETTERS.get(usize::try_from(index).ok()?).map(|&letter| letter.into())
}

impl JumpLabels {
    /// If there are more columns or rows in view than letters, those around the cursor get them.
    pub fn new(viewport: &MapViewport, cursor: Hex) -> Self {
        let top_left = viewport.hex_at(0, 0);
        let bottom_right = viewport.hex_at(viewport.area.width.into(), viewport.area.height.into());
        let count = LETTERS.len() as i16;
        let first = |start: i16, end: i16, cursor: i16| (cursor - count / 2).min(end + 1 - count).max(start).max(0);
        let col = first(top_left.col, bottom_right.col, cursor.col);
        // An odd column is lower, so it may show one more row at the top.
        let row = first(top_left.row - 1, bottom_right.row, cursor.row);
        Self { first: Hex::new(col, row), column: None }
    }

    /// What is still to be typed to reach a hex.
    pub fn label(&self, hex: Hex) -> Option<String> {
        let row = letter(hex.row - self.first.row)?;
        match self.column {
            None => Some(format!("{}{row}", letter(hex.col - self.first.col)?)),
            Some(column) => (column == hex.col).then(|| format!(" {row}")),
        }
    }

    pub fn after(self, typed: char) -> Option<JumpStep> {
        let index = LETTERS.iter().position(|&letter| char::from(letter) == typed)? as i16;
        Some(match self.column {
            None => JumpStep::Column(Self { column: Some(self.first.col + index), ..self }),
            Some(column) => JumpStep::Hex(Hex::new(column, self.first.row + index)),
        })
    }
}
