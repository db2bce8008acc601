//! Random noise over the map, in integers so that it is the same on every machine.

use super::geometry::MapGeometry;
use crate::dice::Dice;
use crate::grid::{Grid, Hex};

/// A value for each hex. A hex and its mirror image have the same value.
pub type NoiseGrid = Grid<i32>;

/// One, in fixed point.
const UNIT: i32 = 1024;
/// The distances between rows and between columns, in the proportion of a regular hex.
const ROW: i32 = 16;
const COLUMN: i32 = 14;

/// A number in `low..=high`.
pub fn between(dice: &mut Dice, low: i32, high: i32) -> i32 {
    low + dice.below((high - low + 1) as u32) as i32
}

/// Gradient noise, mostly within 500 of zero. Its largest features are `span` hexes across, and
/// each further octave adds some of half the size.
pub fn smooth_noise(geometry: MapGeometry, dice: &mut Dice, span: u32, octaves: u32) -> NoiseGrid {
    let mut sum = Grid::filled(geometry.size, 0);
    for octave in 0..octaves {
        let cell = ((span as i32 * ROW) >> octave).max(ROW * 3 / 2);
        let left = between(dice, 0, cell - 1);
        let top = between(dice, 0, cell - 1);
        let across = i32::from(geometry.size.width) * COLUMN / cell + 3;
        let down = (i32::from(geometry.size.height) + 1) * ROW / cell + 3;
        let slopes: Vec<(i32, i32)> = (0..across * down).map(|_| random_gradient(dice)).collect();
        for hex in geometry.size.hexes() {
            let x = left + i32::from(hex.col) * COLUMN;
            let y = top + i32::from(hex.row) * ROW + i32::from(hex.col & 1) * ROW / 2;
            let u = x % cell * UNIT / cell;
            let v = y % cell * UNIT / cell;
            let corner = |i: i32, j: i32| {
                let (east, south) = slopes[((y / cell + j) * across + x / cell + i) as usize];
                (east * (u - i * UNIT) + south * (v - j * UNIT)) / UNIT
            };
            let upper = ease(corner(0, 0), corner(1, 0), u);
            let lower = ease(corner(0, 1), corner(1, 1), u);
            sum[hex] += ease(upper, lower, v) >> octave;
        }
    }
    // Two independent values add up to about 10/7 of the spread of one.
    Grid::from_fn(geometry.size, |hex| {
        if geometry.mirror { (sum[hex] + sum[geometry.mirrored(hex)]) * 7 / 10 } else { sum[hex] }
    })
}

/// A direction, as a vector of length one.
fn random_gradient(dice: &mut Dice) -> (i32, i32) {
    let east = between(dice, -UNIT, UNIT);
    let south = between(dice, -UNIT, UNIT);
    let length = (east * east + south * south).isqrt().max(1);
    (east * UNIT / length, south * UNIT / length)
}

/// Interpolates smoothly from `from` to `to` as `part` goes from 0 to `UNIT`.
fn ease(from: i32, to: i32, part: i32) -> i32 {
    let smoothed = part * part / UNIT * (3 * UNIT - 2 * part) / UNIT;
    from + (to - from) * smoothed / UNIT
}

/// An independent number below `sides` for each hex. A hex and its mirror image get the same one.
pub fn white_noise(geometry: MapGeometry, dice: &mut Dice, sides: u32) -> NoiseGrid {
    let rolls = Grid::from_fn(geometry.size, |_| dice.below(sides) as i32);
    Grid::from_fn(geometry.size, |hex| rolls[hex.min(geometry.mirrored(hex))])
}

/// The `percent` of `hexes` that score highest. Hexes with equal scores are all kept or all dropped, which keeps a
/// mirrored map symmetrical.
pub fn top_percent(hexes: impl Iterator<Item = Hex>, percent: i32, score: impl Fn(Hex) -> i32) -> Vec<Hex> {
    let mut scored: Vec<(i32, Hex)> = hexes.map(|hex| (score(hex), hex)).collect();
    let dropped = scored.len() - scored.len() * percent as usize / 100;
    let Some(last_dropped) = dropped.checked_sub(1) else { return vec![] };
    let (_, &mut (threshold, _), _) = scored.clone().select_nth_unstable(last_dropped);
    scored.retain(|&(score, _)| score > threshold);
    scored.into_iter().map(|(_, hex)| hex).collect()
}
