//! Works out where water drains to, and draws rivers along those paths.

use std::cmp::Reverse;

use super::geometry::MapGeometry;
use super::noise::{NoiseGrid, smooth_noise, top_percent, white_noise};
use super::terrain::TerrainKind;
use crate::dice::Dice;
use crate::grid::{Grid, Hex, Paths};
use crate::sort::StableSort;

/// Drainage levels are this much finer than heights, so that a filled hollow can still have a slope.
pub const LEVELS_PER_HEIGHT: u32 = 1024;

pub struct Drainage {
    geometry: MapGeometry,
    /// Heights with every hollow filled: each hex except an outlet has a lower neighbour.
    pub level: Grid<u32>,
    /// Every hex, lowest first.
    rising: Vec<Hex>,
}

impl Drainage {
    pub fn new(geometry: MapGeometry, height: &NoiseGrid, terrain: &Grid<TerrainKind>, dice: &mut Dice) -> Self {
        let size = geometry.size;
        let mut outlets: Vec<Hex> = size.hexes().filter(|&hex| terrain[hex].is_sea()).collect();
        if outlets.is_empty() {
            let edge = || size.hexes().filter(|&hex| geometry.edge_distance(hex) == 0);
            outlets = top_percent(edge(), 8, |hex| -height[hex]);
            if let Some(lowest) = edge().min_by_key(|&hex| height[hex]) {
                outlets.extend(geometry.with_mirror(lowest));
            }
        }
        let floor = size.hexes().map(|hex| height[hex]).min().unwrap_or(0);
        let bends = smooth_noise(geometry, dice, 4, 1);
        let noise = white_noise(geometry, dice, 16);
        // The cost of a path is the highest ground on it, so the search fills each hollow to its lowest exit. The
        // minimum rise per step is noisy, so that rivers wind across flat ground too.
        let paths = Paths::search(size, &outlets, u32::MAX - 1, |step| {
            // A slightly raised edge keeps rivers from leaving the map at their first chance.
            let rim = if geometry.edge_distance(step.to) == 0 { 25 } else { 0 };
            let above = (height[step.to] - floor + (bends[step.to] + 800).max(0) / 5) as u32 + rim;
            let least = ((bends[step.to] + 400).max(0) / 8 + noise[step.to]) as u32 + rim + 1;
            Some((above * LEVELS_PER_HEIGHT).saturating_sub(step.spent).max(least))
        });
        Self {
            geometry,
            level: Grid::from_fn(size, |hex| paths.cost(hex).unwrap_or(0)),
            rising: paths.reached().to_vec(),
        }
    }

    fn downhill(&self, hex: Hex) -> Option<Hex> {
        let lowest = self.geometry.size.around(hex).min_by_key(|&next| self.level[next])?;
        (self.level[lowest] < self.level[hex]).then_some(lowest)
    }

    /// The hexes where a river could begin, best first.
    fn sources(&self) -> Vec<Hex> {
        let size = self.geometry.size;
        // For each hex, how many hexes drain through it, and how many steps it is from its outlet.
        let mut catchment = Grid::filled(size, 1);
        let mut to_outlet = Grid::filled(size, 0);
        let steps_down: Vec<(Hex, Hex)> =
            self.rising.iter().filter_map(|&hex| Some((hex, self.downhill(hex)?))).collect();
        for &(hex, low) in &steps_down {
            to_outlet[hex] = to_outlet[low] + 1;
        }
        for &(hex, low) in steps_down.iter().rev() {
            catchment[low] += catchment[hex];
        }

        let spring = (size.area().isqrt() / 4).clamp(3, 24);
        let mut sources: Vec<Hex> =
            size.hexes().filter(|&hex| (spring..3 * spring).contains(&catchment[hex])).collect();
        // High springs far from the sea come first.
        sources.stable_sort_by_key(|&hex| Reverse(to_outlet[hex] + self.level[hex] / LEVELS_PER_HEIGHT / 25));
        sources
    }

    /// Draws the rivers on `terrain`, and returns them with the main streams first. `rain` is a percentage of the
    /// usual.
    pub fn rivers(&self, terrain: &mut Grid<TerrainKind>, rain: i32) -> Vec<Vec<Hex>> {
        let size = self.geometry.size;
        let sources = self.sources();
        let shortest = (size.area().isqrt() / 6).clamp(4, 12);
        let mut wanted = size.area() * rain as usize / 1600;
        let mut rivers = Vec::new();
        // The first pass keeps the sources far apart, to spread rivers over the whole map. The second adds tributaries,
        // but not so close that streams would run side by side.
        let mut near_river = Grid::filled(size, false);
        let passes = [true, false].into_iter().flat_map(|is_main| sources.iter().map(move |&hex| (hex, is_main)));
        for (source, is_main) in passes {
            if wanted == 0 {
                break;
            }
            if (is_main && near_river[source]) || size.within(source, 4).any(|near| terrain[near] == TerrainKind::River)
            {
                continue;
            }
            let Some(course) = self.course(source, terrain).filter(|course| course.len() >= shortest) else { continue };
            let mirrored = self.geometry.mirror_all(&course);
            for mut river in [course, mirrored] {
                river.retain(|&hex| terrain[hex] != TerrainKind::River);
                for &hex in &river {
                    terrain[hex] = TerrainKind::River;
                }
                for near in river.iter().step_by(4).flat_map(|&hex| size.within(hex, 10)) {
                    near_river[near] = true;
                }
                wanted = wanted.saturating_sub(river.len());
                if !river.is_empty() {
                    rivers.push(river);
                }
            }
        }
        rivers
    }

    /// The steepest path down to the sea, the map's edge or another river. Returns `None` if it would touch another
    /// river untidily.
    fn course(&self, source: Hex, terrain: &Grid<TerrainKind>) -> Option<Vec<Hex>> {
        let geometry = self.geometry;
        let mut course = Vec::new();
        if !terrain[source].is_dry() {
            return None;
        }
        let mut here = source;
        loop {
            course.push(here);
            let met: Vec<Hex> =
                geometry.size.around(here).filter(|&next| terrain[next] == TerrainKind::River).collect();
            let is_at_end =
                geometry.edge_distance(here) == 0 || geometry.size.around(here).any(|next| terrain[next].is_sea());
            match met[..] {
                [] if is_at_end => break,
                [] => here = self.downhill(here)?,
                [other] if self.level[other] < self.level[here] => break,
                [a, b] if self.level[a].min(self.level[b]) < self.level[here] && is_simple_stretch(a, b, terrain) => {
                    break;
                }
                _ => return None,
            }
        }
        (!geometry.mirror || self.avoids_mirror_image(&course)).then_some(course)
    }

    /// A river may meet its mirror image only where both run on together down the map's middle column.
    fn avoids_mirror_image(&self, course: &[Hex]) -> bool {
        let geometry = self.geometry;
        let shared = course.iter().rev().take_while(|&&hex| geometry.mirrored(hex) == hex).count();
        let own = &course[..course.len() - shared];
        let room = if shared > 0 { 2 } else { 4 };
        own.iter().all(|&hex| own.iter().all(|&other| geometry.mirrored(hex).distance(other) >= room))
    }
}

/// Whether two river hexes are neighbours with no confluence between them yet.
fn is_simple_stretch(a: Hex, b: Hex, terrain: &Grid<TerrainKind>) -> bool {
    a.distance(b) == 1
        && !terrain.size().around(a).any(|third| third.distance(b) == 1 && terrain[third] == TerrainKind::River)
}
