//! The shapes of hexagons and rivers, sampled in quarters of cells. The pattern repeats every two columns and every row
//! of hexes.

use std::sync::LazyLock;

use super::camera::MapViewport;
use crate::grid::{Direction, Hex};

/// The bit for the middle of a hex, after the six bits for the arms of a river.
pub const RIVER_CENTRE: u8 = 1 << 6;

/// One quarter of a cell.
#[derive(Clone, Copy)]
pub struct QuarterCell {
    /// The hex that it is in. In a pattern this is relative to the pattern's corner.
    pub hex: Hex,
    /// The arms of a river that would cover it.
    pub river_arms: u8,
    /// The hexsides that it lies along.
    pub hexsides: u8,
}

/// The quarters of each cell of the repeating pattern, row by row. A hex is `across` by `down` cells. `half_width` is
/// half a river's width, in hex radii.
fn pattern(across: i32, down: i32, half_width: f32) -> Vec<[QuarterCell; 4]> {
    let width = 3.0 / (4 * across) as f32;
    let height = ROW_HEIGHT / (2 * down) as f32;
    let quarter = |column: i32, row: i32| {
        let x = (column as f32 + 0.5) * width;
        let y = (row as f32 + 0.5) * height;
        let hex = nearest_hex(x, y);
        let mut hexsides = 0;
        for (dx, dy) in [(width, 0.0), (-width, 0.0), (0.0, height), (0.0, -height)] {
            if let Some(side) = hex.direction_to(nearest_hex(x + dx, y + dy)) {
                hexsides |= 1 << side as u8;
            }
        }
        QuarterCell { hex, river_arms: river_arms_over(hex, x, y, half_width), hexsides }
    };
    let mut cells = Vec::new();
    for y in 0..down {
        for x in 0..2 * across {
            let offsets = [(0, 0), (1, 0), (0, 1), (1, 1)];
            cells.push(offsets.map(|(dx, dy)| quarter(2 * x + dx, 2 * y + dy)));
        }
    }
    cells
}

/// The distance between the centres of neighbouring hexes, in hex radii.
const ROW_HEIGHT: f32 = 1.732_051;

fn centre(hex: Hex) -> (f32, f32) {
    let x = 1.5 * (f32::from(hex.col) + 0.5);
    let y = ROW_HEIGHT * (f32::from(hex.row) + 0.5 + 0.5 * f32::from(hex.col & 1));
    (x, y)
}

/// The hex that holds a point of the pattern.
fn nearest_hex(x: f32, y: f32) -> Hex {
    let squared_distance = |hex: Hex| {
        let (centre_x, centre_y) = centre(hex);
        (x - centre_x).powi(2) + (y - centre_y).powi(2)
    };
    let candidates = (-1..=2).flat_map(|col| (-1..=1).map(move |row| Hex::new(col, row)));
    candidates.min_by(|&a, &b| squared_distance(a).total_cmp(&squared_distance(b))).unwrap_or_default()
}

/// A bit for each arm of a river in `hex` that would cover a point.
fn river_arms_over(hex: Hex, x: f32, y: f32, half_width: f32) -> u8 {
    let (centre_x, centre_y) = centre(hex);
    let dx = x - centre_x;
    let dy = y - centre_y;
    let mut arms = if dx.hypot(dy) < half_width { RIVER_CENTRE } else { 0 };
    for direction in Direction::ALL {
        let (next_x, next_y) = centre(hex.neighbour(direction));
        let unit_x = (next_x - centre_x) / ROW_HEIGHT;
        let unit_y = (next_y - centre_y) / ROW_HEIGHT;
        let along_arm = dx * unit_x + dy * unit_y;
        let across_arm = dx * unit_y - dy * unit_x;
        if along_arm > 0.0 && across_arm.abs() < half_width {
            arms |= 1 << direction as u8;
        }
    }
    arms
}

/// Calls `visitor` for each cell of the area, with its index, its screen position and its quarters.
pub fn visit(viewport: &MapViewport, mut visitor: impl FnMut(usize, (u16, u16), [QuarterCell; 4])) {
    static PATTERNS: LazyLock<[Vec<[QuarterCell; 4]>; 2]> = LazyLock::new(|| [pattern(6, 2, 0.46), pattern(8, 4, 0.4)]);
    let across = 2 * viewport.pitch.0;
    let down = viewport.pitch.1;
    let area = viewport.area;
    let split = |cell: i32, period: i32| (cell.div_euclid(period) as i16, cell.rem_euclid(period) as usize);
    let columns: Vec<_> = (viewport.corner.0..).take(area.width.into()).map(|x| split(x, across)).collect();
    for (line, y) in (area.y..area.bottom()).enumerate() {
        let (row, within) = split(viewport.corner.1 + line as i32, down);
        let pattern = &PATTERNS[usize::from(viewport.is_close)][within * across as usize..];
        for (step, (x, &(pair, within))) in (area.x..).zip(&columns).enumerate() {
            let mut quarters = pattern[within];
            for quarter in &mut quarters {
                quarter.hex = Hex::new(quarter.hex.col + 2 * pair, quarter.hex.row + row);
            }
            visitor(line * columns.len() + step, (x, y), quarters);
        }
    }
}
