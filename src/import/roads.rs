//! From road hexes to links between them, and from links to routes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::content::schema::Waypoints;
use crate::grid::{Direction, Grid, Hex};
use crate::sort::StableSort;

/// A road between two neighbouring hexes.
pub type RoadLink = (Hex, Hex);

/// Keeps a route on one line of its file.
const MAX_WAYPOINTS: usize = 16;

/// A hex's part in a map that marks whole hexes as road.
#[derive(Clone, Copy, PartialEq)]
pub enum RoadKind {
    None,
    Road,
    /// A town, port or airfield: roads run into it.
    Stop,
}

#[derive(Default)]
struct RoadGraph(BTreeMap<Hex, BTreeSet<Hex>>);

impl RoadGraph {
    fn add(&mut self, (from, to): RoadLink) {
        self.0.entry(from).or_default().insert(to);
        self.0.entry(to).or_default().insert(from);
    }

    fn exits(&self, hex: Hex) -> impl Iterator<Item = Hex> {
        self.0.get(&hex).into_iter().flatten().copied()
    }

    fn joined_within(&self, from: Hex, to: Hex, steps: u8) -> bool {
        from == to || (steps > 0 && self.exits(from).any(|next| self.joined_within(next, to, steps - 1)))
    }

    /// Removes a link that leaves `hex`, preferring the one straight ahead, and returns its other end.
    fn take(&mut self, hex: Hex, heading: Option<Direction>) -> Option<Hex> {
        let next = self.exits(hex).min_by_key(|&next| hex.direction_to(next) != heading)?;
        self.0.get_mut(&hex)?.remove(&next);
        self.0.get_mut(&next)?.remove(&hex);
        Some(next)
    }
}

/// Joins neighbouring road hexes, leaving out each link that would close a ring of three or four.
pub fn join(road_kind: &Grid<RoadKind>) -> Vec<RoadLink> {
    let at = |hex| road_kind.get(hex).copied().unwrap_or(RoadKind::None);
    let paved = |hex| at(hex) != RoadKind::None;
    let mut candidates = Vec::new();
    for from in road_kind.size().hexes().filter(|&hex| paved(hex)) {
        for direction in [Direction::NorthEast, Direction::SouthEast, Direction::South] {
            let to = from.neighbour(direction);
            if paved(to) && [at(from), at(to)].contains(&RoadKind::Road) {
                // Links on straight runs are tried first, and links that cut across a cluster of road hexes last.
                let beside = from.neighbours().into_iter().filter(|&hex| paved(hex) && hex.distance(to) == 1).count();
                let ends = [from.neighbour(direction.opposite()), to.neighbour(direction)];
                candidates.push((beside, Reverse(ends.into_iter().filter(|&hex| paved(hex)).count()), from, to));
            }
        }
    }
    candidates.sort();
    let mut network = RoadGraph::default();
    let mut links = Vec::new();
    for (.., from, to) in candidates {
        if !network.joined_within(from, to, 3) {
            network.add((from, to));
            links.push((from, to));
        }
    }
    links
}

/// Routes that cover each link once, with a waypoint only where they bend.
pub fn routes(links: &[RoadLink]) -> Vec<Waypoints> {
    let mut network = RoadGraph::default();
    for &link in links {
        network.add(link);
    }
    let mut starts: Vec<Hex> = network.0.keys().copied().collect();
    // Starting from dead ends and forks makes for fewer routes.
    starts.stable_sort_by_key(|&hex| network.exits(hex).count() % 2 == 0);
    let mut routes = Vec::new();
    for start in starts {
        while network.exits(start).next().is_some() {
            let mut waypoints = vec![start];
            let mut here = start;
            let mut heading = None;
            while waypoints.len() < MAX_WAYPOINTS
                && let Some(next) = network.take(here, heading)
            {
                if here.direction_to(next) == heading {
                    waypoints.pop();
                }
                waypoints.push(next);
                heading = here.direction_to(next);
                here = next;
            }
            routes.push(Waypoints(waypoints));
        }
    }
    routes
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::grid::Size;

    fn ordered(links: impl IntoIterator<Item = RoadLink>) -> Vec<RoadLink> {
        let mut links: Vec<RoadLink> = links.into_iter().map(|(a, b)| (a.min(b), a.max(b))).collect();
        links.sort();
        links
    }

    #[test]
    fn a_straight_road_is_one_route_of_two_waypoints() {
        let road_kind = Grid::from_fn(Size { width: 3, height: 7 }, |hex| match (hex.col, hex.row) {
            (1, 5 | 6) => RoadKind::Stop,
            (1, _) => RoadKind::Road,
            _ => RoadKind::None,
        });
        assert_eq!(routes(&join(&road_kind)), ["1,0 1,5".parse().unwrap()]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..Default::default() })]

        #[test]
        fn touching_roads_connect_without_triangles(cells in prop::collection::vec(any::<bool>(), 144)) {
            let size = Size { width: 12, height: 12 };
            let road = |hex: Hex| cells[crate::import::map::index(size, hex)];
            let links = join(&Grid::from_fn(size, |hex| if road(hex) { RoadKind::Road } else { RoadKind::None }));
            let mut network = RoadGraph::default();
            for &link in &links {
                network.add(link);
            }
            for &(from, to) in &links {
                prop_assert!(road(from) && road(to));
                prop_assert!(network.exits(from).all(|third| network.exits(to).all(|other| other != third)));
            }
            for hex in size.hexes().filter(|&hex| road(hex)) {
                prop_assert!(size.around(hex).all(|next| !road(next) || network.joined_within(hex, next, 3)));
            }
            prop_assert_eq!(ordered(routes(&links).iter().flat_map(Waypoints::links)), ordered(links));
        }
    }
}
