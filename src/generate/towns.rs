//! Adds the front line, towns, roads, airfields and objectives to a landscape.

use std::cmp::Reverse;

use super::geometry::{FrontLine, MapGeometry};
use super::land::{Landscape, Region, TerrainShares};
use super::noise::{smooth_noise, white_noise};
use super::roads::RoadBuilder;
use super::terrain::TerrainKind;
use super::{GeneratorOptions, strait};
use crate::content::Side;
use crate::content::schema::System;
use crate::dice::Dice;
use crate::grid::{Grid, Hex, Paths};

/// A player could not keep track of more objectives than this.
const MAX_OBJECTIVES_PER_SIDE: usize = 40;

pub struct GeneratedMap {
    pub land: Landscape,
    pub front: FrontLine,
    pub roads: RoadBuilder,
    /// The hexes from which the towns can be reached on foot.
    pub mainland: Grid<bool>,
    /// The best sites first.
    pub towns: Vec<Hex>,
    pub airfields: Vec<Hex>,
    pub objectives: Vec<Hex>,
    /// Whether a sea runs along the front.
    pub has_strait: bool,
    /// How far behind the front line the armies start.
    pub start_depth: u32,
    /// How far from the map's centre armies of this size can be expected to fight.
    reach: u32,
    /// For each hex, how far it is beyond `reach`, plus any detour round water needed to get there.
    pub remoteness: Grid<u32>,
}

impl GeneratedMap {
    /// Generates a map, or returns `None` if a side would have no town. At a `roughness` of 0 all the ground is firm
    /// and the front is straight, so that cannot happen. `reach` is how far from the map's centre the armies and their
    /// objectives should stay.
    pub fn new(
        options: &GeneratorOptions,
        region: Region,
        roughness: i32,
        reach: u32,
        dice: &mut Dice,
    ) -> Option<Self> {
        let geometry = options.geometry();
        let units = options.units;
        let sea = options.systems.has(System::Navy);
        let mut land = Landscape::new(geometry, region, TerrainShares::roll(region, roughness, dice), dice);
        let (length, breadth) = geometry.extent();
        let bends = smooth_noise(geometry, dice, (breadth / 2).max(12), 2);
        let front = FrontLine::new(geometry, |hex| bends[hex] * length.min(breadth) as i32 * roughness / 150_000);
        let islands = if sea { strait::cut(&mut land, &front) } else { Vec::new() };
        let roads = RoadBuilder::new(&land, dice);
        let mut mainland = Grid::filled(geometry.size, false);
        for side in if sea { Side::BOTH.map(Some).to_vec() } else { vec![None] } {
            let shore =
                |hex| side.is_none() || (front.side(hex) == side && front.depth(hex) > strait::half_width(length));
            for hex in roads.mainland(&land, shore) {
                mainland[hex] = true;
            }
        }
        if geometry.size.hexes().any(|hex| mainland[hex] != mainland[geometry.mirrored(hex)]) {
            return None;
        }

        let line = if sea { strait::half_width(length) + 1 } else { (length / 9).clamp(FrontLine::GAP, 5) };
        let remoteness = remoteness(geometry, &mainland, reach)?;

        let mut map = Self {
            land,
            front,
            roads,
            mainland,
            towns: Vec::new(),
            airfields: Vec::new(),
            objectives: Vec::new(),
            has_strait: sea,
            start_depth: line,
            reach,
            remoteness,
        };
        map.place_towns(dice)?;
        if sea {
            strait::place_ports(&mut map)?;
        }
        map.build_roads(dice);
        map.towns.extend(islands);
        map.choose_objectives(units as usize);
        map.place_airfields(units as usize, dice);
        Some(map)
    }

    pub fn geometry(&self) -> MapGeometry {
        self.land.geometry
    }

    /// The sides for which sites are chosen. On a mirrored map, the second side's sites mirror the first's.
    pub fn independent_sides(&self) -> &'static [Side] {
        if self.geometry().mirror { &[Side::First] } else { &Side::BOTH }
    }

    /// A hex's owner at the start. The ground between the armies has none.
    pub fn owner(&self, hex: Hex) -> Option<Side> {
        if self.front.depth(hex) < self.start_depth {
            return None;
        }
        self.front.side(hex)
    }

    /// The usual distance between towns.
    fn town_spacing(&self) -> u32 {
        match self.geometry().size.area() {
            0..150 => 3,
            150..700 => 4,
            700..2_500 => 5,
            2_500..20_000 => 6,
            _ => 8,
        }
    }

    fn place_towns(&mut self, dice: &mut Dice) -> Option<()> {
        let geometry = self.geometry();
        let land = &self.land;
        let spacing = self.town_spacing();
        let luck = white_noise(geometry, dice, 40);
        let appeal = Grid::from_fn(geometry.size, |hex| {
            let rivers = land.count_neighbours(hex, |cover| cover == TerrainKind::River).min(3);
            let coast = land.count_neighbours(hex, TerrainKind::is_sea).min(1);
            let farmland =
                3 * land.count_neighbours(hex, TerrainKind::is_open) + if land.terrain[hex].is_open() { 15 } else { 0 };
            let edge_penalty = 35 * 2u32.saturating_sub(geometry.edge_distance(hex)) as i32;
            12 * rivers + 22 * coast + farmland + luck[hex] - edge_penalty
        });
        let apart = |hex: Hex| hex == geometry.mirrored(hex) || hex.distance(geometry.mirrored(hex)) >= spacing.min(4);
        let mut sites: Vec<Hex> = geometry
            .size
            .hexes()
            .filter(|&hex| self.mainland[hex] && land.terrain[hex].is_firm() && apart(hex))
            .collect();
        sites.sort_by_key(|&hex| Reverse(appeal[hex]));

        // Each side needs a town well to the rear, and there should be a neutral town between them.
        let rear = (geometry.extent().0 / 3).min(self.reach);
        let best = |owner: Option<Side>, depth: u32| {
            let penalty = |hex: Hex| {
                let off_target = self.front.depth(hex).abs_diff(depth) + self.remoteness[hex];
                let (_, across) = geometry.offset(hex);
                let (_, breadth) = geometry.extent();
                let off_centre = 30 * across.abs() / breadth.min(2 * self.reach) as i32;
                12 * off_target as i32 + off_centre - appeal[hex]
            };
            sites.iter().copied().filter(|&hex| self.owner(hex) == owner).min_by_key(|&hex| penalty(hex))
        };
        let bases: Vec<Hex> =
            self.independent_sides().iter().map(|&side| best(Some(side), rear)).collect::<Option<_>>()?;
        let prize = best(None, 1).filter(|prize| {
            bases.iter().flat_map(|&base| geometry.with_mirror(base)).all(|base| base.distance(*prize) > 1)
        });
        let required = bases.len() + usize::from(prize.is_some());

        let mut taken = Grid::filled(geometry.size, false);
        let others = sites.into_iter().filter(|&hex| appeal[hex] >= 35 && geometry.edge_distance(hex) > 0);
        for (index, site) in bases.iter().copied().chain(prize).chain(others).enumerate() {
            if taken[site] && index >= required {
                continue;
            }
            // Towns on poorer sites are further apart.
            let clearance = spacing - 1 + u32::from(appeal[site] < 70) + u32::from(appeal[site] < 55);
            for town in geometry.with_mirror(site) {
                for near in geometry.size.within(town, clearance) {
                    taken[near] = true;
                }
                let is_coastal = self.land.count_neighbours(town, TerrainKind::is_sea) > 0;
                self.land.terrain[town] = if is_coastal { TerrainKind::Port } else { TerrainKind::Town };
                self.towns.push(town);
            }
        }
        Some(())
    }

    fn build_roads(&mut self, dice: &mut Dice) {
        self.roads.connect_towns(&self.land, &self.towns);
        for &town in &self.towns {
            let outlying = self.geometry().edge_distance(town) < self.town_spacing()
                && self.land.terrain[town] == TerrainKind::Town;
            if outlying && town <= self.geometry().mirrored(town) && dice.percent(50u8) {
                self.roads.connect_to_edge(&self.land, town);
            }
        }
    }

    /// Chooses the same number of objectives for each side, and some neutral ones, so that waiting does not win.
    fn choose_objectives(&mut self, units: usize) {
        let towns_of = |owner| self.towns.iter().copied().filter(|&town| self.owner(town) == owner).collect::<Vec<_>>();
        let fewest = Side::BOTH.map(|side| towns_of(Some(side)).len()).into_iter().min().unwrap_or(0);
        let each = (units.isqrt() * 2 / 3).min((fewest * 2).div_ceil(3)).clamp(1, MAX_OBJECTIVES_PER_SIDE);
        let rear = (self.geometry().extent().0 * 2 / 5).min(self.reach).max(self.start_depth);
        let spread = self.geometry().extent().1.min(2 * self.reach) / (1 + each as u32 / 2);
        let mut objectives: Vec<Hex> = Vec::new();
        for owner in self.independent_sides().iter().copied().map(Some).chain([None]) {
            let mut towns = towns_of(owner);
            let neutral = if self.geometry().mirror { each.div_ceil(3) } else { each.div_ceil(2) };
            let count = if owner.is_some() { each } else { neutral };
            for index in 0..count {
                // Both sides aim for the same depths, so that neither has the easier task.
                let depths =
                    [rear, self.start_depth + 1, (self.start_depth + rear) / 2, (3 * self.start_depth + rear) / 4];
                let depth = if owner.is_some() { depths[index % depths.len()] } else { 1 };
                let best = towns.iter().copied().min_by_key(|&town| {
                    let room = objectives.iter().map(|other| other.distance(town)).fold(spread, u32::min);
                    let outlying = self.geometry().offset(town).1.unsigned_abs() / if index == 0 { 3 } else { 8 }
                        + 3 * 4u32.saturating_sub(self.geometry().edge_distance(town));
                    3 * self.front.depth(town).abs_diff(depth)
                        + 4 * self.remoteness[town]
                        + outlying
                        + 2 * (spread - room)
                });
                objectives.extend(best.into_iter().flat_map(|town| self.geometry().with_mirror(town)));
                towns.retain(|town| !objectives.contains(town));
            }
        }
        self.objectives = objectives;
    }

    /// Places airfields on open ground beside a road, behind each army.
    fn place_airfields(&mut self, units: usize, dice: &mut Dice) {
        let geometry = self.geometry();
        let luck = white_noise(geometry, dice, 6);
        let from_town = geometry.distances(&self.towns, 6);
        let wanted = (1 + units / 24).max(self.towns.len() / 14);
        let depth = (self.start_depth + 5).min(geometry.extent().0 * 2 / 5);
        let mut taken = Grid::filled(geometry.size, false);
        for &side in self.independent_sides() {
            let level = |&hex: &Hex| self.mainland[hex] && self.land.terrain[hex].is_open() && !self.roads.paved[hex];
            let mut sites: Vec<Hex> =
                geometry.size.hexes().filter(level).filter(|&hex| self.owner(hex) == Some(side)).collect();
            sites.sort_by_cached_key(|&hex| {
                let astray = self.front.depth(hex).abs_diff(depth) + self.remoteness[hex];
                let awkward = u32::from(!self.roads.is_beside_road(hex)) + u32::from(geometry.edge_distance(hex) == 0);
                2 * astray + 8 * (from_town[hex].abs_diff(2) + awkward) + luck[hex] as u32
            });
            let mut laid = 0;
            let spacing = self.town_spacing();
            for site in sites {
                if laid < wanted && !taken[site] {
                    laid += 1;
                    for near in geometry.size.within(site, spacing + 1) {
                        taken[near] = true;
                    }
                    for hex in geometry.with_mirror(site) {
                        self.land.terrain[hex] = TerrainKind::Airfield;
                    }
                    self.airfields.extend(geometry.with_mirror(site));
                }
            }
            taken = Grid::filled(geometry.size, false);
        }
    }
}

fn remoteness(geometry: MapGeometry, mainland: &Grid<bool>, reach: u32) -> Option<Grid<u32>> {
    let from_centre = |hex: Hex| {
        let (along, across) = geometry.offset(hex);
        along.unsigned_abs().max(across.unsigned_abs()) / 4
    };
    let centre = geometry.size.hexes().filter(|&hex| mainland[hex]).min_by_key(|&hex| from_centre(hex))?;
    let centres = [centre, geometry.mirrored(centre)];
    let walks = Paths::search(geometry.size, &centres, u32::MAX - 1, |step| mainland[step.to].then_some(1));
    Some(Grid::from_fn(geometry.size, |hex| {
        let straight = hex.distance(centres[0]).min(hex.distance(centres[1]));
        let detour = walks.cost(hex).map_or(0, |walk| walk - straight);
        straight.saturating_sub(reach) + detour.saturating_sub(2)
    }))
}
