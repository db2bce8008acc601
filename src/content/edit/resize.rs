//! Making a map larger or smaller, on any of its edges.

use std::ops::Range;
use std::str::FromStr;

use toml_edit::visit::{self, Visit};
use toml_edit::{Document, Formatted, Item};

use super::map::{MAP, symbol_ranges};
use super::toml_patch::{PathSegment, TomlPatch};
use crate::content::schema::Waypoints;
use crate::content::{MAX_SIDE, Scenario, write};
use crate::grid::{Hex, Size};

/// The top-level keys under which a scenario names hexes.
const KEYS_WITH_HEXES: [&str; 12] = [
    "map",
    "places",
    "units",
    "sides",
    "victory",
    "bridges_down",
    "formations",
    "areas",
    "orders",
    "objectives",
    "events",
    "messages",
];
/// The keys whose text is for players, even if it looks like a hex.
const KEYS_OF_PROSE: [&str; 6] = ["name", "text", "say", "description", "briefing", "grid"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resizing {
    pub size: Size,
    /// The columns that are added on the left. A negative number cuts some off.
    pub left: i16,
    /// The same for rows at the top.
    pub top: i16,
}

/// As in `30x20`, or `30x20 left 2 top -1`.
impl FromStr for Resizing {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const FORM: &str = "Write columns and rows, as in 30x20, or 30x20 left 2 top 1.";
        let text = text.to_lowercase().replace(['x', '×', ','], " ");
        let words: Vec<&str> = text.split_whitespace().collect();
        let [width, height, edges @ ..] = &words[..] else { return Err(FORM.into()) };
        let (Ok(width), Ok(height)) = (width.parse::<u16>(), height.parse::<u16>()) else { return Err(FORM.into()) };
        let mut resizing = Self { size: Size { width, height }, left: 0, top: 0 };
        for edge in edges.chunks(2) {
            match edge {
                ["left", count] => resizing.left = count.parse().map_err(|_| FORM)?,
                ["top", count] => resizing.top = count.parse().map_err(|_| FORM)?,
                _ => return Err(FORM.into()),
            }
        }
        let largest = width.max(height).max(resizing.left.unsigned_abs()).max(resizing.top.unsigned_abs());
        if width == 0 || height == 0 || usize::from(largest) > MAX_SIDE {
            return Err(format!("A map has from 1 to {MAX_SIDE} columns and rows."));
        }
        if resizing.left % 2 != 0 {
            return Err("Add or cut an even number on the left, since odd columns sit half a hex lower.".into());
        }
        Ok(resizing)
    }
}

impl Resizing {
    /// Whether every hex gets a new number.
    pub fn moves_hexes(self) -> bool {
        self.left != 0 || self.top != 0
    }

    pub(super) fn key_paths(self) -> Vec<Vec<&'static str>> {
        let mut paths = vec![vec!["map", "grid"]];
        if self.moves_hexes() {
            paths.extend(KEYS_WITH_HEXES.map(|key| vec![key]));
        }
        paths
    }

    pub(super) fn apply(self, patch: &mut TomlPatch, scenario: &Scenario) -> Option<()> {
        if self.moves_hexes() {
            // A lesson names hexes in its prose too.
            if scenario.lesson.is_some() {
                return None;
            }
            self.renumber_hexes(patch)?;
        } else if self.size == scenario.map.size() {
            return Some(());
        }
        self.rewrite_grid(patch)
    }

    /// New ground continues the nearest old hex, so that seas and rivers run on to the new edge.
    fn rewrite_grid(self, patch: &mut TomlPatch) -> Option<()> {
        let span = patch.span(&[MAP, PathSegment::Key("grid")])?;
        let written = &patch.text[span.clone()];
        let rows = symbol_ranges(written)?;
        let nearest = |new: u16, added: i16, count: usize| {
            (i32::from(new) - i32::from(added)).clamp(0, count as i32 - 1) as usize
        };
        let quotes = written[..1].repeat(3);
        let mut lines = vec![quotes.clone()];
        for row in 0..self.size.height {
            let old = &rows[nearest(row, self.top, rows.len())];
            let symbol = |col| &written[old[nearest(col, self.left, old.len())].clone()];
            lines.push((0..self.size.width).map(symbol).collect::<Vec<_>>().join(" "));
        }
        lines.push(quotes);
        let grid = lines.join(patch.line_end());
        patch.text.replace_range(span, &grid);
        Some(())
    }

    fn renumber_hexes(self, patch: &mut TomlPatch) -> Option<()> {
        let mut found = HexFinder::default();
        let document = Document::parse(patch.text.as_str()).ok()?;
        for (key, item) in document.iter() {
            if KEYS_WITH_HEXES.contains(&key.to_lowercase().as_str()) {
                found.visit_item(item);
            }
        }
        found.values.sort_unstable_by_key(|(span, _)| span.start);
        let mut text = String::new();
        let mut done = 0;
        for (span, hexes) in found.values {
            let moved = |hex: &Hex| {
                format!("{},{}", i32::from(hex.col) + i32::from(self.left), i32::from(hex.row) + i32::from(self.top))
            };
            text += &patch.text[done..span.start];
            text += &write::inline(&hexes.iter().map(moved).collect::<Vec<_>>().join(" "));
            done = span.end;
        }
        patch.text.replace_range(..done, &text);
        Some(())
    }
}

/// Collects each value that is a hex or a route, with its place in the text.
#[derive(Default)]
struct HexFinder {
    values: Vec<(Range<usize>, Vec<Hex>)>,
}

impl<'a> Visit<'a> for HexFinder {
    fn visit_table_like_kv(&mut self, key: &'a str, item: &'a Item) {
        if !(item.is_str() && KEYS_OF_PROSE.contains(&key.to_lowercase().as_str())) {
            visit::visit_table_like_kv(self, key, item);
        }
    }

    fn visit_string(&mut self, text: &'a Formatted<String>) {
        let hex = text.value().parse::<Hex>().map(|hex| vec![hex]);
        let hexes = hex.or_else(|_| text.value().parse::<Waypoints>().map(|route| route.0));
        self.values.extend(text.span().zip(hexes.ok()));
    }
}
