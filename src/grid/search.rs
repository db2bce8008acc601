//! The cheapest paths across a map.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Direction, Grid, Hex, Size};

/// A step between two adjacent hexes, whose cost the search asks for.
#[derive(Clone, Copy, Debug)]
pub struct SearchStep {
    pub from: Hex,
    pub to: Hex,
    pub direction: Direction,
    /// What it cost to reach `from`.
    pub spent: u32,
}

const UNREACHED: u32 = u32::MAX;

/// A cost and a hex of the map, packed into one number since comparing them is much of a search's work. The lowest cost
/// comes out of a heap first, and then the lowest hex.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct QueuedHex(Reverse<u64>);

impl QueuedHex {
    fn new(cost: u32, hex: Hex) -> Self {
        Self(Reverse(u64::from(cost) << 32 | u64::from(hex.col as u16) << 16 | u64::from(hex.row as u16)))
    }

    fn unpack(self) -> (u32, Hex) {
        let Reverse(packed) = self.0;
        ((packed >> 32) as u32, Hex::new((packed >> 16) as i16, packed as i16))
    }
}

/// The cheapest paths from a set of starting hexes.
#[derive(Clone, Debug)]
pub struct Paths {
    /// The top left hex of the area that was searched. Only that area is stored, so a short search on a huge map is
    /// cheap.
    corner: Hex,
    cells: Grid<(u32, Option<Direction>)>,
    reached: Vec<Hex>,
}

impl Paths {
    /// Dijkstra's search, up to a cost of `budget`. `price` gives a step's cost, which is at least 1, or `None` if the
    /// step is impossible. Ties go to the lower hex, so equal searches give equal paths.
    pub fn search(size: Size, starts: &[Hex], budget: u32, price: impl FnMut(SearchStep) -> Option<u32>) -> Self {
        Self::search_until(size, starts, budget, &[], price)
    }

    /// Like `search`, but it stops at the cheapest of `goals`. Only the costs up to that goal's are final.
    pub fn search_until(
        size: Size,
        starts: &[Hex],
        budget: u32,
        goals: &[Hex],
        mut price: impl FnMut(SearchStep) -> Option<u32>,
    ) -> Self {
        let starts = || starts.iter().copied().filter(|&start| size.contains(start));
        let margin = budget.min(size.width.max(size.height).into()) as i16;
        let span = |axis: fn(Hex) -> i16, extent: u16| {
            let low = starts().map(axis).min().map_or(0, |low| (low - margin).max(0));
            let high = starts().map(axis).max().map_or(0, |high| (high + margin + 1).min(extent as i16));
            (low, (high - low) as u16)
        };
        let (left, width) = span(|hex| hex.col, size.width);
        let (top, height) = span(|hex| hex.row, size.height);
        let mut paths = Self {
            corner: Hex::new(left, top),
            cells: Grid::filled(Size { width, height }, (UNREACHED, None)),
            reached: Vec::new(),
        };

        let mut frontier = BinaryHeap::new();
        for start in starts() {
            let cell = paths.cell(start);
            if std::mem::replace(&mut paths.cells[cell].0, 0) != 0 {
                frontier.push(QueuedHex::new(0, start));
            }
        }
        while let Some((spent, from)) = frontier.pop().map(QueuedHex::unpack) {
            if paths.cost(from) != Some(spent) {
                continue;
            }
            paths.reached.push(from);
            if goals.contains(&from) {
                break;
            }
            for direction in Direction::ALL {
                let to = from.neighbour(direction);
                let cell = paths.cell(to);
                let Some(best) = paths.cells.get_mut(cell).filter(|best| best.0 > spent + 1) else { continue };
                let Some(cost) = price(SearchStep { from, to, direction, spent }) else { continue };
                let total = spent.saturating_add(cost.max(1));
                if total <= budget && total < best.0 {
                    *best = (total, Some(direction));
                    frontier.push(QueuedHex::new(total, to));
                }
            }
        }
        paths
    }

    fn cell(&self, hex: Hex) -> Hex {
        Hex::new(hex.col - self.corner.col, hex.row - self.corner.row)
    }

    #[inline]
    pub fn cost(&self, hex: Hex) -> Option<u32> {
        self.cells.get(self.cell(hex)).map(|cell| cell.0).filter(|&cost| cost != UNREACHED)
    }

    /// Every hex reached, cheapest first, the starts included.
    pub fn reached(&self) -> &[Hex] {
        &self.reached
    }

    /// The hexes entered on the way to `goal`, without the start.
    pub fn path_to(&self, goal: Hex) -> Option<Vec<Hex>> {
        self.cost(goal)?;
        let mut path = Vec::new();
        let mut here = goal;
        while let Some(direction) = self.cells[self.cell(here)].1 {
            path.push(here);
            here = here.neighbour(direction.opposite());
        }
        path.reverse();
        Some(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Size = Size { width: 20, height: 20 };

    #[test]
    fn at_one_point_a_step_cost_is_distance() {
        let start = Hex::new(9, 9);
        let paths = Paths::search(SIZE, &[start], 4, |_| Some(1));
        for hex in SIZE.hexes() {
            assert_eq!(paths.cost(hex), Some(start.distance(hex)).filter(|&distance| distance <= 4));
        }
        assert_eq!(paths.reached().len(), 61);
    }

    #[test]
    fn a_search_for_a_goal_goes_no_farther_and_finds_the_same_path() {
        let (start, goal) = (Hex::new(9, 9), Hex::new(11, 9));
        let whole = Paths::search(SIZE, &[start], 99, |_| Some(1));
        let short = Paths::search_until(SIZE, &[start], 99, &[Hex::new(0, 0), goal], |_| Some(1));
        assert_eq!(short.path_to(goal), whole.path_to(goal));
        assert!(short.reached().iter().all(|hex| hex.distance(start) <= 2));
    }

    #[test]
    fn a_dear_hex_is_walked_round() {
        let marsh = Hex::new(5, 6);
        let paths = Paths::search(SIZE, &[Hex::new(5, 5)], 9, |step| Some(if step.to == marsh { 5 } else { 1 }));
        let path = paths.path_to(Hex::new(5, 7)).unwrap();
        assert_eq!(path.len(), 3);
        assert!(!path.contains(&marsh));
    }
}
