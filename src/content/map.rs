//! A scenario's map: its terrain, roads, railways and labels.

use std::collections::{BTreeMap, BTreeSet};

use super::catalog::IdLookup;
use super::diagnostics::source::SourceSpan;
use super::load::tree::TomlNode;
use super::schema::{Feature, MapDef, Waypoints};
use super::{Catalog, Diagnostic, Diagnostics, TerrainId};
use crate::grid::{Direction, Grid, Hex, Size};

/// The most columns or rows.
pub const MAX_SIDE: usize = 512;
/// Enough to join every hex of the largest map to all its neighbours.
const MAX_ROAD_STEPS: usize = 3 * MAX_SIDE * MAX_SIDE;

#[derive(Clone, Debug)]
pub struct Map {
    pub terrain: Grid<TerrainId>,
    /// A bit for each direction in which a road leaves the hex.
    pub roads: Grid<u8>,
    pub railways: Grid<u8>,
    pub labels: BTreeMap<Hex, String>,
}

impl Map {
    /// Whether a road or railway was built across a river on the hex.
    pub fn has_bridge(&self, hex: Hex, catalog: &Catalog) -> bool {
        self.size().contains(hex)
            && catalog.terrain(self.terrain[hex]).has(Feature::River)
            && (self.roads[hex] != 0 || self.railways[hex] != 0)
    }

    pub fn size(&self) -> Size {
        self.terrain.size()
    }

    pub fn road_leads(&self, hex: Hex, direction: Direction) -> bool {
        self.roads[hex] & (1 << direction as u8) != 0
    }

    pub fn has_road(&self, hex: Hex) -> bool {
        self.roads[hex] != 0
    }

    pub fn railway_leads(&self, hex: Hex, direction: Direction) -> bool {
        self.railways[hex] & (1 << direction as u8) != 0
    }

    pub fn has_railway(&self, hex: Hex) -> bool {
        self.railways[hex] != 0
    }

    pub(super) fn build(def: &MapDef, at: &TomlNode, catalog: &Catalog, lookup: &mut IdLookup) -> Option<Self> {
        let mut legend: BTreeMap<char, TerrainId> =
            catalog.terrains().filter_map(|(id, terrain)| Some((terrain.symbol?, id))).collect();
        let mut own = BTreeSet::new();
        // After an error in the legend or a terrain, an unknown symbol may only follow from it, and is not reported.
        let mut legend_is_whole = !at.has_invalid("legend")
            && !at.at("legend").entries().any(|(_, symbol)| symbol.is_invalid())
            && !lookup.tree.at("terrain").entries().any(|(_, kind)| kind.is_invalid() || kind.has_invalid("symbol"))
            && !lookup.diagnostics.was_skipped("symbol");
        for (id, &symbol) in &def.legend {
            let at = at.at("legend").at(id.as_str());
            match catalog.find_terrain(lookup, id, &at.key_node()) {
                Some(terrain) => {
                    legend.insert(symbol, terrain);
                }
                None => legend_is_whole = false,
            }
            if !own.insert(symbol) {
                let diagnostic = Diagnostic::error(&at.span, format!("the legend gives `{symbol}` to two terrains"));
                lookup.diagnostics.push(diagnostic.remedy("give each its own symbol"));
            }
        }
        if at.is_invalid() || at.has_invalid("grid") {
            return None;
        }
        let terrain = read_grid(&def.grid, &at.at("grid").span, &legend, legend_is_whole, catalog, lookup.diagnostics)?;
        let size = terrain.size();

        let roads = build_network(&def.roads, "road", size, at.at("roads"), lookup.diagnostics);
        let railways = build_network(&def.railways, "railway", size, at.at("railways"), lookup.diagnostics);
        let mut labels = BTreeMap::new();
        for (index, label) in def.labels.iter().enumerate() {
            if check_on_map(size, label.hex, at.at("labels").item(index).at("hex"), lookup.diagnostics) {
                labels.insert(label.hex, label.name.clone());
            }
        }
        Some(Self { terrain, roads, railways, labels })
    }
}

/// Builds the grid of roads or railways: for each hex, a bit for each direction in which one leaves it.
fn build_network(
    routes: &[Waypoints],
    noun: &str,
    size: Size,
    at: &TomlNode,
    diagnostics: &mut Diagnostics,
) -> Grid<u8> {
    let mut roads = Grid::filled(size, 0);
    let mut steps = 0;
    for (index, road) in routes.iter().enumerate() {
        let at = at.item(index);
        if road.0.iter().all(|&hex| check_on_map(size, hex, at, diagnostics)) {
            steps += road.0.windows(2).map(|leg| leg[0].distance(leg[1]) as usize).sum::<usize>();
            if steps > MAX_ROAD_STEPS {
                let diagnostic =
                    Diagnostic::error(&at.span, format!("the {noun}s are over {MAX_ROAD_STEPS} hexes long"));
                diagnostics.push(diagnostic.remedy(format!("list each stretch of {noun} once")));
                break;
            }
            for (from, to) in road.links().filter(|&(from, to)| size.contains(from) && size.contains(to)) {
                let direction = from.direction_to(to).expect("a line joins neighbours");
                roads[from] |= 1 << direction as u8;
                roads[to] |= 1 << direction.opposite() as u8;
            }
        }
    }
    roads
}

/// Returns whether the hex is on the map, and reports it if not.
pub(super) fn check_on_map(size: Size, hex: Hex, at: &TomlNode, diagnostics: &mut Diagnostics) -> bool {
    if !size.contains(hex) {
        let remedy = format!("columns run from 0 to {} and rows from 0 to {}", size.width - 1, size.height - 1);
        diagnostics.push(Diagnostic::error(&at.span, format!("{hex} is off the map")).remedy(remedy));
    }
    size.contains(hex)
}

fn read_grid(
    text: &str,
    span: &SourceSpan,
    legend: &BTreeMap<char, TerrainId>,
    legend_is_whole: bool,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Option<Grid<TerrainId>> {
    let symbols = |line: &str| line.chars().filter(|c| !c.is_whitespace()).take(MAX_SIDE + 1).collect::<Vec<_>>();
    let rows: Vec<Vec<char>> = text.lines().map(symbols).filter(|row| !row.is_empty()).take(MAX_SIDE + 1).collect();
    // The most common row length is taken as the width, so that a mistake in the first row is reported at that row.
    let mut lengths = BTreeMap::new();
    for row in &rows {
        *lengths.entry(row.len()).or_insert(0) += 1;
    }
    let width = rows.iter().map(Vec::len).rev().max_by_key(|width| lengths[width]).unwrap_or(0);
    if width == 0 || width > MAX_SIDE || rows.len() > MAX_SIDE {
        let message = if width == 0 {
            "the map is empty".into()
        } else {
            format!("the map is larger than {MAX_SIDE}x{MAX_SIDE}")
        };
        let diagnostic = Diagnostic::error(span, message);
        diagnostics.push(diagnostic.remedy(format!("draw between 1 and {MAX_SIDE} rows and columns")));
        return None;
    }

    let mut unknown = Vec::new();
    let starts = row_starts(span);
    let symbol_span =
        |row: usize, col| starts.get(row).and_then(|&start| symbol_at(span, start, col)).unwrap_or(span.clone());
    for (row, line) in rows.iter().enumerate() {
        if line.len() != width {
            let length = if line.len() > MAX_SIDE { format!("over {MAX_SIDE}") } else { line.len().to_string() };
            let message = format!("row {row} has {length} hexes, but the others have {width}");
            diagnostics.push(
                Diagnostic::error(&symbol_span(row, width.min(line.len() - 1)), message)
                    .remedy("make all rows the same length"),
            );
        }
        for (col, &symbol) in line.iter().enumerate().take(width) {
            if legend_is_whole && !legend.contains_key(&symbol) && !unknown.contains(&symbol) && unknown.len() < 20 {
                unknown.push(symbol);
                let known: Vec<String> =
                    legend.iter().map(|(symbol, &id)| format!("{symbol} {}", catalog.terrain(id).id)).collect();
                let diagnostic = Diagnostic::error(
                    &symbol_span(row, col),
                    format!("`{}` at {col},{row} is no terrain's symbol", symbol.escape_debug()),
                );
                diagnostics.push(diagnostic.remedy(format!("use one of: {}", known.join(", "))));
            }
        }
    }
    // Hexes with errors get the first terrain, so that the rest of the scenario can still be checked.
    let (filler, _) = catalog.terrains().next()?;
    let size = Size { width: width as u16, height: rows.len() as u16 };
    let terrain_at = |hex: Hex| {
        let symbol = rows[hex.row as usize].get(hex.col as usize)?;
        legend.get(symbol).copied()
    };
    Some(Grid::from_fn(size, |hex| terrain_at(hex).unwrap_or(filler)))
}

/// The offset in its file of each row, if the grid is a multi-line string.
fn row_starts(grid: &SourceSpan) -> Vec<usize> {
    const QUOTES: usize = 3;
    let written = grid.text();
    let body = written.strip_prefix("\"\"\"").or(written.strip_prefix("'''")).unwrap_or_default();
    let mut starts = Vec::new();
    let mut offset = grid.bytes.start + QUOTES;
    for line in body.split_inclusive('\n') {
        if !line.trim().is_empty() && starts.len() < MAX_SIDE {
            starts.push(offset);
        }
        offset += line.len();
    }
    starts
}

fn symbol_at(grid: &SourceSpan, row_start: usize, col: usize) -> Option<SourceSpan> {
    let (offset, symbol) = grid.source.text[row_start..].char_indices().filter(|(_, c)| !c.is_whitespace()).nth(col)?;
    Some(grid.source.span(row_start + offset..row_start + offset + symbol.len_utf8()))
}
