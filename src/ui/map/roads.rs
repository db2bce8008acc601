//! Roads, railways and convoy paths, as lines that join from hex to hex.

use super::MapScene;
use super::camera::MapViewport;
use crate::grid::{Direction, Hex};

const UP: usize = 1;
const RIGHT: usize = 2;
const DOWN: usize = 4;
const LEFT: usize = 8;

/// A cell's glyph, by the sides that the line leaves it on.
type LineGlyphs = [char; 16];

const ROAD: LineGlyphs = [' ', '│', '─', '╰', '│', '│', '╭', '├', '─', '╯', '─', '┴', '╮', '┤', '┬', '┼'];
const RAILWAY: LineGlyphs = [' ', '║', '═', '╚', '║', '║', '╔', '╠', '═', '╝', '═', '╩', '╗', '╣', '╦', '╬'];
const CONVOY: LineGlyphs = [' ', '┃', '━', '┗', '┃', '┃', '┏', '┣', '━', '┛', '━', '┻', '┓', '┫', '┳', '╋'];

/// The road or railway glyph of each cell of the area.
pub(super) fn road_glyphs(viewport: &MapViewport, scene: MapScene) -> Vec<Option<char>> {
    let map = &scene.view.board;
    let roads = trace(viewport, &ROAD, |hex, direction| map.road_leads(hex, direction));
    let railways = trace(viewport, &RAILWAY, |hex, direction| map.railway_leads(hex, direction));
    railways.into_iter().zip(roads).map(|(railway, road)| railway.or(road)).collect()
}

/// The glyphs of the convoys' paths, and of a `route`.
pub(super) fn convoy_glyphs(viewport: &MapViewport, scene: MapScene, route: &[Hex]) -> Vec<Option<char>> {
    if scene.overlay.convoys.is_empty() && route.is_empty() {
        return vec![None; viewport.area.area() as usize];
    }
    trace(viewport, &CONVOY, |hex, direction| {
        let next = hex.neighbour(direction);
        scene.overlay.convoys.contains(&(hex.min(next), hex.max(next)))
            || route.windows(2).any(|step| step == [hex, next] || step == [next, hex])
    })
}

fn trace(viewport: &MapViewport, lines: &LineGlyphs, leads: impl Fn(Hex, Direction) -> bool) -> Vec<Option<char>> {
    let mut exits = vec![0u8; viewport.area.area() as usize];
    // Joins a cell to the one a step away, and returns that one.
    let mut join = |from: (i32, i32), dx: i32, dy: i32| {
        let (x, y) = from;
        let (out, back) = match (dx, dy) {
            (1, _) => (RIGHT, LEFT),
            (_, 1) => (DOWN, UP),
            _ => (UP, DOWN),
        };
        for (index, exit) in [(viewport.index(x, y), out), (viewport.index(x + dx, y + dy), back)] {
            if let Some(index) = index {
                exits[index] |= exit as u8;
            }
        }
        (x + dx, y + dy)
    };
    let (across, down) = viewport.pitch;
    for hex in viewport.hexes() {
        let (x, y) = viewport.position(hex);
        let middle = (x + across / 2, y + (down - 1) / 2);
        if leads(hex, Direction::South) {
            let mut at = middle;
            for _ in 0..down {
                at = join(at, 0, 1);
            }
        }
        for (direction, dy) in [(Direction::NorthEast, -1), (Direction::SouthEast, 1)] {
            if !leads(hex, direction) {
                continue;
            }
            // A diagonal is drawn as a staircase with evenly spaced steps.
            let step_width = across / (down / 2);
            let mut at = middle;
            for column in 0..across {
                if column % step_width == step_width / 2 {
                    at = join(at, 0, dy);
                }
                at = join(at, 1, 0);
            }
        }
    }
    exits.into_iter().map(|exits| (exits != 0).then_some(lines[usize::from(exits)])).collect()
}
