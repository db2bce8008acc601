//! Edits to a map's terrain grid and labels.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::toml_patch::{PathSegment, TomlPatch};

use crate::content::{Scenario, TerrainId, write};
use crate::grid::Hex;

pub const MAP: PathSegment = PathSegment::Key("map");

pub fn paint(patch: &mut TomlPatch, scenario: &Scenario, hexes: &[Hex], terrain: TerrainId) -> Option<()> {
    let changed: Vec<&Hex> = hexes.iter().filter(|&&hex| scenario.map.terrain.get(hex) != Some(&terrain)).collect();
    if changed.is_empty() {
        return Some(());
    }
    let symbol = symbol_for(patch, scenario, terrain)?;
    let grid = patch.span(&[MAP, PathSegment::Key("grid")])?;
    let written = &patch.text[grid.clone()];
    let escape = if written.starts_with('"') && matches!(symbol, '"' | '\\') { "\\" } else { "" };
    let rows = symbol_ranges(written)?;
    let mut ranges = BTreeSet::new();
    for hex in changed {
        let range = rows.get(hex.row as usize)?.get(hex.col as usize)?;
        ranges.insert((range.start, range.end));
    }
    let mut painted = String::new();
    let mut done = 0;
    for (start, end) in ranges {
        painted += &format!("{}{escape}{symbol}", &written[done..start]);
        done = end;
    }
    patch.text.replace_range(grid.start..grid.start + done, &painted);
    Some(())
}

/// The symbol that stands for a terrain on this map. If there is none, one is added to the legend.
fn symbol_for(patch: &mut TomlPatch, scenario: &Scenario, terrain: TerrainId) -> Option<char> {
    let own = &(**scenario).map.legend;
    let kind = scenario.catalog.terrain(terrain);
    let usual = scenario.catalog.terrains().filter_map(|(_, kind)| Some((kind.symbol?, &kind.id)));
    let legend: BTreeMap<char, _> = usual.chain(own.iter().map(|(id, &symbol)| (symbol, id))).collect();
    let known = own.get(&kind.id).copied().or(kind.symbol).filter(|symbol| legend[symbol] == &kind.id);
    if known.is_some() {
        return known;
    }
    let letters = kind.id.as_str().chars().flat_map(|letter| [letter, letter.to_ascii_uppercase()]);
    let mut candidates = letters.chain('0'..=char::MAX).filter(|symbol| symbol.is_alphanumeric());
    let symbol = candidates.find(|symbol| !legend.contains_key(symbol))?;
    let legend = [MAP, PathSegment::Key("legend")];
    let value = write::inline(&symbol);
    if patch.has(&legend) {
        patch.set(&legend, kind.id.as_str(), &value)?;
    } else {
        patch.set(&[MAP], "legend", &format!("{{ {} = {value} }}", kind.id))?;
    }
    Some(symbol)
}

/// The first character of part of a TOML string, and the number of bytes that it is written in.
fn first_char(text: &str, allows_escapes: bool) -> Option<(char, usize)> {
    let escaped = match text.strip_prefix('\\') {
        Some(escaped) if allows_escapes => escaped,
        _ => return text.chars().next().map(|c| (c, c.len_utf8())),
    };
    // A backslash at the end of a line joins it to the next.
    if escaped.starts_with(char::is_whitespace) {
        return Some((' ', text.len() - escaped.trim_start().len()));
    }
    let length = match escaped.chars().next() {
        Some('x') => 4,
        Some('u') => 6,
        Some('U') => 10,
        _ => 2,
    };
    let value: toml_edit::Value = format!("\"{}\"", text.get(..length)?).parse().ok()?;
    Some((value.as_str()?.chars().next()?, length))
}

/// The byte range of each hex's symbol in the source text of a TOML string, row by row.
pub fn symbol_ranges(written: &str) -> Option<Vec<Vec<Range<usize>>>> {
    let quotes = if written.starts_with("\"\"\"") || written.starts_with("'''") { 3 } else { 1 };
    let mut rows = vec![Vec::new()];
    let mut at = quotes;
    let end = written.len() - quotes;
    while at < end {
        let (meaning, length) = first_char(&written[at..end], written.starts_with('"'))?;
        match meaning {
            '\n' => rows.push(Vec::new()),
            space if space.is_whitespace() => {}
            _ => rows.last_mut()?.push(at..at + length),
        }
        at += length;
    }
    rows.retain(|row| !row.is_empty());
    Some(rows)
}

/// Adds, changes or removes the label of a hex.
pub fn label(patch: &mut TomlPatch, scenario: &Scenario, hex: Hex, text: &str) -> Option<()> {
    let list = [MAP, PathSegment::Key("labels")];
    let existing = (**scenario).map.labels.iter().position(|label| label.hex == hex);
    match existing {
        None if text.is_empty() => Some(()),
        None => patch.push_table(&[MAP], "labels", &[("hex", write::inline(&hex)), ("name", write::inline(&text))]),
        Some(index) if text.is_empty() => patch.remove(&list, index),
        Some(index) => patch.set(&[MAP, list[1], PathSegment::Item(index)], "name", &write::inline(&text)),
    }
}
