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
    const ROW: f32 = 1.732_051;
    let centre =
        |hex: Hex| (1.5 * (f32::from(hex.col) + 0.5), ROW * (f32::from(hex.row) + 0.5 + 0.5 * f32::from(hex.col & 1)));
    let wide = 3.0 / (4 * across) as f32;
    let tall = ROW / (2 * down) as f32;
    let hex_at = |x: f32, y: f32| {
        let away = |hex: &Hex| (x - centre(*hex).0).powi(2) + (y - centre(*hex).1).powi(2);
        let near = (-1..=2).flat_map(|col| (-1..=1).map(move |row| Hex::new(col, row)));
        near.min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or_default()
    };
    let sample = |x: i32, y: i32| {
        let x = (x as f32 + 0.5) * wide;
        let y = (y as f32 + 0.5) * tall;
        let hex = hex_at(x, y);
        let dx = x - centre(hex).0;
        let dy = y - centre(hex).1;
        let covers = |direction: &Direction| {
            let from = centre(hex);
            let to = centre(hex.neighbour(*direction));
            let ux = (to.0 - from.0) / ROW;
            let uy = (to.1 - from.1) / ROW;
            dx * ux + dy * uy > 0.0 && (dx * uy - dy * ux).abs() < half_width
        };
        let arms: u8 =
            Direction::ALL.iter().filter(|direction| covers(direction)).map(|&direction| 1 << direction as u8).sum();
        let beside = [(wide, 0.0), (-wide, 0.0), (0.0, tall), (0.0, -tall)].map(|(dx, dy)| hex_at(x + dx, y + dy));
        let rim =
            beside.into_iter().filter_map(|other| hex.direction_to(other)).fold(0, |rim, side| rim | (1 << side as u8));
        let middle = if dx.hypot(dy) < half_width { RIVER_CENTRE } else { 0 };
        QuarterCell { hex, river_arms: arms | middle, hexsides: rim }
    };
    let cell = |x: i32, y: i32| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| sample(2 * x + dx, 2 * y + dy));
    (0..down).flat_map(|y| (0..2 * across).map(move |x| cell(x, y))).collect()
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
