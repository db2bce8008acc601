//! Terrain as filled hexagons. Each cell is sampled at its four quarters and drawn as the block glyph that matches.

use super::camera::MapViewport;
use super::samples::{self, QuarterCell};
use super::tiles::VisibleTiles;
use super::{MapScene, roads};
use crate::ui::Canvas;
use crate::ui::kit::theme::{self, ColourRole, TerminalColour, TintBrightness};

/// Block glyphs, indexed by the quarters in the foreground colour: 1 upper left, 2 upper right, 4 lower left, 8 lower
/// right.
pub const QUADRANTS: [char; 16] = [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

const ALL_QUARTERS: usize = 0b1111;

/// An index into `QUADRANTS`, with a bit for each quarter that passes the test.
fn quarter_bits(test: impl Fn(usize) -> bool) -> usize {
    (0..4).fold(0, |bits, at| bits | (usize::from(test(at)) << at))
}

/// The glyph that best matches the colours of four quarters, and the indices of the quarters to take its foreground and
/// background from. The background is the more common colour.
pub(super) fn blend(quarters: &[TerminalColour; 4]) -> (char, usize, usize) {
    let like = |wanted: TerminalColour| quarter_bits(|at| quarters[at].colour == wanted.colour);
    let first = like(quarters[0]);
    if first == ALL_QUARTERS {
        return (' ', 0, 0);
    }
    let other = first.trailing_ones() as usize;
    if first | like(quarters[other]) == ALL_QUARTERS {
        return if first.count_ones() > 2 {
            (QUADRANTS[ALL_QUARTERS - first], other, 0)
        } else {
            (QUADRANTS[first], 0, other)
        };
    }
    let background = (0..4).max_by_key(|&at| like(quarters[at]).count_ones()).unwrap_or(0);
    let foreground = (0..4).max_by_key(|&at| quarters[at].distance(quarters[background])).unwrap_or(0);
    let is_foreground =
        |at: usize| quarters[at].distance(quarters[foreground]) < quarters[at].distance(quarters[background]);
    (QUADRANTS[quarter_bits(is_foreground)], foreground, background)
}

fn markings(viewport: &MapViewport, tiles: &VisibleTiles) -> Vec<char> {
    let mut markings = vec![' '; viewport.area.area() as usize];
    for (hex, tile) in viewport.hexes().filter_map(|hex| Some((hex, tiles.at(hex)?))) {
        let (x, y) = viewport.position(hex);
        for (line, y) in tile.texture(viewport.is_close).into_iter().zip(y + i32::from(viewport.is_close)..) {
            for (x, glyph) in (x + 1..).zip(line.chars()) {
                if let Some(index) = viewport.index(x, y) {
                    markings[index] = glyph;
                }
            }
        }
    }
    markings
}

/// What one cell of the terminal shows.
struct FilledCell {
    glyph: char,
    foreground: TerminalColour,
    background: TerminalColour,
}

/// What is drawn on top of the terrain in one cell.
#[derive(Clone, Copy)]
struct CellDetails {
    marking: char,
    road: Option<char>,
    convoy: Option<char>,
}

pub(super) fn draw(canvas: &mut Canvas, viewport: &MapViewport, scene: MapScene) {
    let tiles = VisibleTiles::new(canvas, viewport, scene);
    let off_map = canvas.tone(theme::BACKGROUND);
    let markings = markings(viewport, &tiles);
    let roads = roads::road_glyphs(viewport, scene);
    let convoys = roads::convoy_glyphs(viewport, scene, &scene.overlay.route);
    samples::visit(viewport, |index, (x, y), quarters| {
        let details = CellDetails { marking: markings[index], road: roads[index], convoy: convoys[index] };
        let cell = match simple_cell(&tiles, &quarters, details) {
            Some(cell) => cell,
            None => blended_cell(canvas, &tiles, &quarters, details, off_map),
        };
        canvas.put(x, y, cell.glyph, cell.foreground, cell.background);
    });
}

/// A fast path for most cells: those within one hex, or between two, with nothing on them but markings.
fn simple_cell(tiles: &VisibleTiles, quarters: &[QuarterCell; 4], details: CellDetails) -> Option<FilledCell> {
    if details.road.is_some() || details.convoy.is_some() {
        return None;
    }
    let bare_tile = |hex| tiles.at(hex).filter(|tile| tile.frame.is_none() && tile.river_arms == 0);
    let hex = quarters[0].hex;
    let tile = bare_tile(hex)?;
    let Some(other) = quarters.iter().rfind(|quarter| quarter.hex != hex) else {
        return Some(FilledCell { glyph: details.marking, foreground: tile.markings, background: tile.ground });
    };
    let other_tile = bare_tile(other.hex)?;
    let ours = quarter_bits(|at| quarters[at].hex == hex);
    let theirs = quarter_bits(|at| quarters[at].hex == other.hex);
    if (ours | theirs) != ALL_QUARTERS || other_tile.ground.colour == tile.ground.colour {
        return None;
    }
    Some(if ours.count_ones() > 2 {
        FilledCell { glyph: QUADRANTS[theirs], foreground: other_tile.ground, background: tile.ground }
    } else {
        FilledCell { glyph: QUADRANTS[ours], foreground: tile.ground, background: other_tile.ground }
    })
}

fn blended_cell(
    canvas: &Canvas,
    tiles: &VisibleTiles,
    quarters: &[QuarterCell; 4],
    details: CellDetails,
    off_map: TerminalColour,
) -> FilledCell {
    let mut colours = [off_map; 4];
    let mut is_framed = false;
    for (colour, quarter) in colours.iter_mut().zip(quarters) {
        let Some(tile) = tiles.at(quarter.hex) else { continue };
        if let Some((sides, frame)) = tile.frame
            && sides & quarter.hexsides != 0
        {
            *colour = canvas.tone(frame);
            is_framed = true;
        } else if tile.river_arms & quarter.river_arms != 0 {
            *colour = canvas.tone(ColourRole::river(tile.tint));
        } else {
            *colour = tile.ground;
        }
    }
    let (glyph, front, back) = blend(&colours);
    let mut cell = FilledCell { glyph, foreground: colours[front], background: colours[back] };
    let tile = tiles.at(quarters[back].hex);
    if let Some(convoy) = details.convoy {
        let is_lit = tile.is_some_and(|tile| tile.tint.brightness() == TintBrightness::Lit);
        cell.glyph = convoy;
        cell.foreground = canvas.tone(if is_lit || cell.background.is_pale() { theme::BLACK } else { theme::WHITE });
    } else if !is_framed && let Some(tile) = tile {
        let is_marked = glyph == ' ' && details.marking != ' ';
        if let Some(road) = details.road
            && !(is_marked && tile.is_built_up())
        {
            cell.glyph = road;
            cell.foreground = canvas.tone(theme::ROAD.over(tile.tint));
        } else if is_marked {
            cell.glyph = details.marking;
            cell.foreground = tile.markings;
        }
    }
    cell
}
