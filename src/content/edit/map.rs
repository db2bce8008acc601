//! Edits to a map's terrain grid and roads.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::toml_patch::{PathSegment, TomlPatch};
use crate::content::schema::Waypoints;
use crate::content::{Scenario, TerrainId, write};
use crate::grid::Hex;

const MAP: PathSegment = PathSegment::Key("map");
const ROADS: [PathSegment; 2] = [MAP, PathSegment::Key("roads")];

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
fn symbol_ranges(written: &str) -> Option<Vec<Vec<Range<usize>>>> {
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

pub fn add_road(patch: &mut TomlPatch, scenario: &Scenario, from: Hex, to: Hex) -> Option<()> {
    let road = Waypoints(vec![from, to]);
    let exists = |(a, b): (Hex, Hex)| a.direction_to(b).is_some_and(|way| scenario.map.road_leads(a, way));
    if road.links().filter(|&(hex, _)| scenario.map.size().contains(hex)).all(exists) {
        return Some(());
    }
    match (**scenario).map.roads.iter().rposition(|road| road.0.last() == Some(&from)) {
        Some(index) => {
            let span = patch.span(&[ROADS[0], ROADS[1], PathSegment::Item(index)])?;
            let end = span.start + patch.text[span].trim_end_matches(['"', '\'']).trim_end().len();
            patch.text.insert_str(end, &format!(" {to}"));
            Some(())
        }
        None => patch.push(&[MAP], "roads", &write::inline(&road)),
    }
}

pub fn remove_road(patch: &mut TomlPatch, scenario: &Scenario, links: &[(Hex, Hex)]) -> Option<()> {
    let lifted: BTreeSet<(Hex, Hex)> = links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
    for (index, road) in (**scenario).map.roads.iter().enumerate().rev() {
        if road.links().any(|link| lifted.contains(&link)) {
            let pieces: Vec<String> = remaining_stretches(road, &lifted).iter().map(write::inline).collect();
            patch.replace_item(&ROADS, index, &pieces)?;
        }
    }
    Some(())
}

/// The stretches of a road that remain when some of its links are removed. They keep its waypoints.
fn remaining_stretches(road: &Waypoints, lifted: &BTreeSet<(Hex, Hex)>) -> Vec<Waypoints> {
    let mut pieces: Vec<Vec<Hex>> = Vec::new();
    for leg in road.0.windows(2) {
        for mut stretch in leg[0].line_to(leg[1]).chunk_by(|&a, &b| !lifted.contains(&(a, b))) {
            if pieces.last().and_then(|piece| piece.last()) != stretch.first() {
                pieces.push(vec![stretch[0]]);
            }
            // Part of a straight line may differ from the straight line between that part's ends, so it may need more
            // waypoints.
            while let Some(end) = (1..stretch.len()).rfind(|&end| stretch[0].line_to(stretch[end]) == stretch[..=end]) {
                if let Some(piece) = pieces.last_mut() {
                    piece.push(stretch[end]);
                }
                stretch = &stretch[end..];
            }
        }
    }
    pieces.into_iter().filter(|piece| piece.len() > 1).map(Waypoints).collect()
}
