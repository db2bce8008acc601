//! The part of the map that one frame shows, and where each hex lies in it.

use std::collections::BTreeMap;

use ratatui::layout::Rect;

use crate::grid::{Hex, Size};

/// The zooms at which each hex has cells of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HexScale {
    Close,
    Normal,
    Compact,
}

impl HexScale {
    /// The cells from one column of hexes to the next, and from one row to the next.
    pub fn pitch(self) -> (i32, i32) {
        match self {
            Self::Close => (8, 4),
            Self::Normal => (6, 2),
            Self::Compact => (3, 1),
        }
    }

    /// The line of a hex on which the counter of a surface unit starts. An aircraft's is on line 0.
    pub fn counter_line(self) -> i32 {
        if self == Self::Compact { 0 } else { 1 }
    }
}

/// Map cells count from the top left of hex 0,0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapViewport {
    pub area: Rect,
    pub scale: HexScale,
    pub pitch: (i32, i32),
    /// The map cell at the top left of the area.
    pub corner: (i32, i32),
    size: Size,
}

impl MapViewport {
    pub(super) fn new(area: Rect, scale: HexScale, size: Size) -> Self {
        Self { area, scale, pitch: scale.pitch(), corner: (0, 0), size }
    }

    /// How many lines a column is below the even ones. At the compact zoom there is no half line to give it.
    fn drop_of(&self, col: i32) -> i32 {
        (col & 1) * self.pitch.1 / 2
    }

    /// The map cell at the top left of a hex's box.
    pub(super) fn origin(&self, hex: Hex) -> (i32, i32) {
        let col = i32::from(hex.col);
        (col * self.pitch.0, i32::from(hex.row) * self.pitch.1 + self.drop_of(col))
    }

    /// The top left of a hex's box, in cells from the top left of the area.
    pub fn position(&self, hex: Hex) -> (i32, i32) {
        let (x, y) = self.origin(hex);
        (x - self.corner.0, y - self.corner.1)
    }

    /// The cell in which the lines that cross a hex meet.
    pub fn middle(&self, hex: Hex) -> (i32, i32) {
        let (x, y) = self.position(hex);
        (x + self.pitch.0 / 2, y + (self.pitch.1 - 1) / 2)
    }

    /// The hex, on the map or off it, whose box holds a cell of the area.
    pub fn hex_at(&self, x: i32, y: i32) -> Hex {
        let col = (x + self.corner.0).div_euclid(self.pitch.0);
        let row = (y + self.corner.1 - self.drop_of(col)).div_euclid(self.pitch.1);
        Hex::new(col as i16, row as i16)
    }

    /// The index of a cell of the area, row by row.
    pub fn index(&self, x: i32, y: i32) -> Option<usize> {
        let width = i32::from(self.area.width);
        let height = i32::from(self.area.height);
        if !(0..width).contains(&x) || !(0..height).contains(&y) {
            return None;
        }
        Some((y * width + x) as usize)
    }

    /// The top left hex and the size of a block of hexes that covers the area, with a margin.
    pub fn window(&self) -> (Hex, Size) {
        let first = |corner: i32, pitch: i32| (corner.div_euclid(pitch) - 1) as i16;
        let count = |cells: u16, pitch: i32| cells / pitch as u16 + 4;
        let size = Size { width: count(self.area.width, self.pitch.0), height: count(self.area.height, self.pitch.1) };
        (Hex::new(first(self.corner.0, self.pitch.0), first(self.corner.1, self.pitch.1)), size)
    }

    /// Whether a hex is in that block.
    pub fn is_near(&self, hex: Hex) -> bool {
        let (corner, window) = self.window();
        window.contains(Hex::new(hex.col - corner.col, hex.row - corner.row))
    }

    /// The entries for the hexes in that block.
    pub fn within<'a, T>(&self, by_hex: &'a BTreeMap<Hex, T>) -> Vec<(Hex, &'a T)> {
        let (corner, window) = self.window();
        let mut entries = Vec::new();
        for col in corner.col..corner.col + window.width as i16 {
            let column = Hex::new(col, corner.row)..Hex::new(col, corner.row + window.height as i16);
            entries.extend(by_hex.range(column).map(|(&hex, entry)| (hex, entry)));
        }
        entries
    }

    /// The hexes in that block that are on the map.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        let (corner, window) = self.window();
        let size = self.size;
        let hexes = window.hexes().map(move |hex| Hex::new(hex.col + corner.col, hex.row + corner.row));
        hexes.filter(move |&hex| size.contains(hex))
    }
}
