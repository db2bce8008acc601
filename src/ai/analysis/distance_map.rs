//! The cost from the hexes around a goal to that goal, searched only as far as it has been asked about.
//!
//! On a large map most travellers are near their goals, so a whole search for each goal would be mostly waste.

use std::collections::VecDeque;

use crate::grid::{Direction, Grid, Hex, SearchStep, Size};

const UNREACHED: u32 = u32::MAX;
/// The costs are first kept for the hexes within this many rows and columns of the goal.
const FIRST_RADIUS: u32 = 32;

#[derive(Clone)]
pub struct DistanceMap {
    size: Size,
    goal: Hex,
    /// `costs` covers this many rows and columns on each side of the goal.
    radius: u32,
    /// The top left hex of `costs`.
    corner: Hex,
    costs: Grid<u32>,
    /// Every hex that costs less than this has its final cost.
    next_cost: u32,
    /// The hexes to search on from: those that cost `next_cost`, then those that cost one more, and so on.
    waiting: VecDeque<Vec<Hex>>,
}

impl DistanceMap {
    pub fn new(size: Size, goal: Hex) -> Self {
        let (corner, costs) = empty_costs(size, goal, FIRST_RADIUS);
        let mut map = Self { size, goal, radius: FIRST_RADIUS, corner, costs, next_cost: 0, waiting: VecDeque::new() };
        if size.contains(goal) {
            let cell = map.cell(goal);
            map.costs[cell] = 0;
            map.waiting.push_back(vec![goal]);
        }
        map
    }

    /// The cost of a hex, if the search has come that far.
    pub fn cost(&self, hex: Hex) -> Option<u32> {
        self.costs.get(self.cell(hex)).copied().filter(|&cost| cost < self.next_cost)
    }

    /// Whether it has the cost of `hex`, and of all that cost up to `margin` more, or has nothing left to search.
    pub fn covers(&self, hex: Hex, margin: u32) -> bool {
        self.waiting.is_empty() || self.cost(hex).is_some_and(|cost| cost + margin < self.next_cost)
    }

    /// Searches on until it `covers` the hex. `price` is as for `Paths::search`, and must be the same each time.
    pub fn extend(&mut self, hex: Hex, margin: u32, price: impl Fn(SearchStep) -> Option<u32>) {
        while !self.covers(hex, margin) {
            // A step costs at least 1, so no hex is farther away than its cost.
            if self.next_cost >= self.radius {
                self.widen();
            }
            for from in std::mem::take(&mut self.waiting[0]) {
                self.step_from(from, &price);
            }
            self.waiting.pop_front();
            self.next_cost += 1;
        }
    }

    /// How many hexes it keeps in memory.
    pub fn hexes_held(&self) -> usize {
        self.costs.size().area()
    }

    fn step_from(&mut self, from: Hex, price: &impl Fn(SearchStep) -> Option<u32>) {
        let spent = self.next_cost;
        // A cheaper way to the hex may have been found since it was put in the queue.
        if self.costs[self.cell(from)] != spent {
            return;
        }
        for direction in Direction::ALL {
            let to = from.neighbour(direction);
            let cell = self.cell(to);
            let Some(best) = self.costs.get_mut(cell).filter(|best| **best > spent + 1) else { continue };
            let Some(points) = price(SearchStep { from, to, direction, spent }) else { continue };
            let points = points.max(1);
            if spent + points < *best {
                *best = spent + points;
                let index = points as usize;
                if self.waiting.len() <= index {
                    self.waiting.resize(index + 1, Vec::new());
                }
                self.waiting[index].push(to);
            }
        }
    }

    fn widen(&mut self) {
        self.radius *= 2;
        if self.costs.size() == self.size {
            return;
        }
        let (corner, mut costs) = empty_costs(self.size, self.goal, self.radius);
        let (right, down) = (self.corner.col - corner.col, self.corner.row - corner.row);
        for (cell, &cost) in self.costs.iter() {
            costs[Hex::new(cell.col + right, cell.row + down)] = cost;
        }
        self.corner = corner;
        self.costs = costs;
    }

    fn cell(&self, hex: Hex) -> Hex {
        Hex::new(hex.col - self.corner.col, hex.row - self.corner.row)
    }
}

/// The top left hex of the part of the map within `radius` rows and columns of the goal, and a grid for that part.
fn empty_costs(size: Size, goal: Hex, radius: u32) -> (Hex, Grid<u32>) {
    let span = |middle: i16, extent: u16| {
        let clamp = |position: i64| position.clamp(0, extent.into());
        let low = clamp(i64::from(middle) - i64::from(radius));
        let high = clamp(i64::from(middle) + i64::from(radius) + 1);
        (low as i16, (high - low) as u16)
    };
    let (left, width) = span(goal.col, size.width);
    let (top, height) = span(goal.row, size.height);
    (Hex::new(left, top), Grid::filled(Size { width, height }, UNREACHED))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Paths;

    const SIZE: Size = Size { width: 90, height: 12 };

    /// Uneven ground, with some hexes closed and a wall down the whole of column 85.
    fn price(step: SearchStep) -> Option<u32> {
        let points = (step.to.col * 7 + step.to.row * 3) as u32 % 5;
        (points > 0 && step.to.col != 85).then_some(points)
    }

    #[test]
    fn a_search_in_stages_gives_the_costs_of_a_whole_one() {
        let goal = Hex::new(41, 5);
        let whole = Paths::search(SIZE, &[goal], u32::MAX - 1, price);
        let mut map = DistanceMap::new(SIZE, goal);
        for hex in SIZE.within(goal, 2).chain(SIZE.hexes()) {
            map.extend(hex, 3, price);
            assert_eq!(map.cost(hex), whole.cost(hex), "{hex}");
        }
    }

    #[test]
    fn it_searches_no_farther_than_the_margin_beyond_the_traveller() {
        let mut map = DistanceMap::new(SIZE, Hex::new(10, 5));
        map.extend(Hex::new(14, 5), 3, |_| Some(1));
        assert_eq!(map.cost(Hex::new(17, 5)), Some(7));
        assert_eq!(map.cost(Hex::new(18, 5)), None);
    }
}
