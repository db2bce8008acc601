//! The land settled and divided: towns, roads, airfields, and what is worth fighting for.

use std::cmp::Reverse;

use super::cover::Cover;
use super::frame::{Frame, Front};
use super::land::{Land, Region, Shares};
use super::noise::{rolling, speckled};
use super::roads::Roads;
use super::{Recipe, strait};
use crate::content::Side;
use crate::content::schema::System;
use crate::dice::Dice;
use crate::grid::{Grid, Hex, Paths};

/// More than this could not be kept in mind, or listed.
const MOST_OBJECTIVES_A_SIDE: usize = 40;

pub struct Country {
    pub land: Land,
    pub front: Front,
    pub roads: Roads,
    /// The hexes from which the towns can be reached on foot.
    pub mainland: Grid<bool>,
    /// The best sites first.
    pub towns: Vec<Hex>,
    pub airfields: Vec<Hex>,
    pub objectives: Vec<Hex>,
    /// The sea runs along the front.
    pub has_strait: bool,
    /// How far behind the front the armies draw up.
    pub line: u32,
    /// How far from the map's centre armies of this size can be expected to fight.
    reach: u32,
    /// How far each hex is from that ground, or round the sea from the rest of it.
    pub remoteness: Grid<u32>,
}

impl Country {
    /// A country for the recipe, or `None` if this one leaves a side without a town. At a
    /// `wildness` of 0 it is all firm ground with a straight front, and cannot fail. `reach` is
    /// how far from the map's centre the armies and their objectives are meant to stay.
    pub fn new(recipe: &Recipe, region: Region, wildness: i32, reach: u32, dice: &mut Dice) -> Option<Self> {
        let (frame, units, sea) = (recipe.frame(), recipe.units, recipe.systems.has(System::Navy));
        let mut land = Land::new(frame, region, Shares::roll(region, wildness, dice), dice);
        let (length, breadth) = frame.extent();
        let bends = rolling(frame, dice, (breadth / 2).max(12), 2);
        let front = Front::new(frame, |hex| bends[hex] * length.min(breadth) as i32 * wildness / 150_000);
        let islands = if sea { strait::cut(&mut land, &front) } else { Vec::new() };
        let roads = Roads::none(&land, dice);
        let mut mainland = Grid::filled(frame.size, false);
        for side in if sea { Side::BOTH.map(Some).to_vec() } else { vec![None] } {
            let shore = |hex| side.is_none() || (front.side(hex) == side && front.depth(hex) > strait::reach(length));
            roads.mainland(&land, shore).into_iter().for_each(|hex| mainland[hex] = true);
        }
        if frame.size.hexes().any(|hex| mainland[hex] != mainland[frame.twin(hex)]) {
            return None;
        }

        let line = if sea { strait::reach(length) + 1 } else { (length / 9).clamp(Front::GAP, 5) };
        let remoteness = remoteness(frame, &mainland, reach)?;
        let (towns, airfields, objectives) = Default::default();
        let mut country = Self {
            land,
            front,
            roads,
            mainland,
            towns,
            airfields,
            objectives,
            has_strait: sea,
            line,
            reach,
            remoteness,
        };
        country.found_towns(dice)?;
        if sea {
            strait::found_harbours(&mut country)?;
        }
        country.build_roads(dice);
        country.towns.extend(islands);
        country.choose_objectives(units as usize);
        country.lay_airfields(units as usize, dice);
        Some(country)
    }

    pub fn frame(&self) -> Frame {
        self.land.frame
    }

    /// The sides that need a choice made for them: on a mirrored map the second copies the first.
    pub fn choosers(&self) -> &'static [Side] {
        &Side::BOTH[..if self.frame().mirror { 1 } else { 2 }]
    }

    /// A hex's owner at the start. The ground between the armies has none.
    pub fn owner(&self, hex: Hex) -> Option<Side> {
        self.front.side(hex).filter(|_| self.front.depth(hex) >= self.line)
    }

    /// The usual distance between towns.
    fn spacing(&self) -> u32 {
        match self.frame().size.area() {
            0..150 => 3,
            150..700 => 4,
            700..2_500 => 5,
            2_500..20_000 => 6,
            _ => 8,
        }
    }

    fn found_towns(&mut self, dice: &mut Dice) -> Option<()> {
        let (frame, land, spacing) = (self.frame(), &self.land, self.spacing());
        let luck = speckled(frame, dice, 40);
        let appeal = Grid::from_fn(frame.size, |hex| {
            let water = 12 * land.beside(hex, |cover| cover == Cover::River).min(3)
                + 22 * land.beside(hex, Cover::is_sea).min(1);
            let farmland = 3 * land.beside(hex, Cover::is_open) + if land.cover[hex].is_open() { 15 } else { 0 };
            water + farmland + luck[hex] - 35 * 2u32.saturating_sub(frame.margin(hex)) as i32
        });
        let apart = |hex: Hex| hex == frame.twin(hex) || hex.distance(frame.twin(hex)) >= spacing.min(4);
        let mut sites: Vec<Hex> =
            frame.size.hexes().filter(|&hex| self.mainland[hex] && land.cover[hex].is_firm() && apart(hex)).collect();
        sites.sort_by_key(|&hex| Reverse(appeal[hex]));

        // Each side needs a base well to the rear, and there should be a prize between them.
        let rear = (frame.extent().0 / 3).min(self.reach);
        let best = |owner: Option<Side>, depth: u32| {
            let fit = |hex: Hex| {
                let astray = self.front.depth(hex).abs_diff(depth) + self.remoteness[hex];
                12 * astray as i32 + 30 * frame.offset(hex).1.abs() / frame.extent().1.min(2 * self.reach) as i32
                    - appeal[hex]
            };
            sites.iter().copied().filter(|&hex| self.owner(hex) == owner).min_by_key(|&hex| fit(hex))
        };
        let bases: Vec<Hex> = self.choosers().iter().map(|&side| best(Some(side), rear)).collect::<Option<_>>()?;
        let prize = best(None, 1)
            .filter(|prize| bases.iter().flat_map(|&base| frame.twins(base)).all(|base| base.distance(*prize) > 1));
        let required = bases.len() + usize::from(prize.is_some());

        let mut taken = Grid::filled(frame.size, false);
        let others = sites.into_iter().filter(|&hex| appeal[hex] >= 35 && frame.margin(hex) > 0);
        for (index, site) in bases.iter().copied().chain(prize).chain(others).enumerate() {
            if taken[site] && index >= required {
                continue;
            }
            // Poor country is thinly settled.
            let elbow_room = spacing - 1 + u32::from(appeal[site] < 70) + u32::from(appeal[site] < 55);
            for town in frame.twins(site) {
                frame.size.within(town, elbow_room).for_each(|near| taken[near] = true);
                self.land.cover[town] =
                    if self.land.beside(town, Cover::is_sea) > 0 { Cover::Port } else { Cover::Town };
                self.towns.push(town);
            }
        }
        Some(())
    }

    fn build_roads(&mut self, dice: &mut Dice) {
        self.roads.join(&self.land, &self.towns);
        for &town in &self.towns {
            let outlying = self.frame().margin(town) < self.spacing() && self.land.cover[town] == Cover::Town;
            if outlying && town <= self.frame().twin(town) && dice.percent(50u8) {
                self.roads.lead_out(&self.land, town);
            }
        }
    }

    /// The same number for each side, and some that neither holds, so that waiting does not win.
    fn choose_objectives(&mut self, units: usize) {
        let towns_of = |owner| self.towns.iter().copied().filter(|&town| self.owner(town) == owner).collect::<Vec<_>>();
        let fewest = Side::BOTH.map(|side| towns_of(Some(side)).len()).into_iter().min().unwrap_or(0);
        let each = (units.isqrt() * 2 / 3).min((fewest * 2).div_ceil(3)).clamp(1, MOST_OBJECTIVES_A_SIDE);
        let rear = (self.frame().extent().0 * 2 / 5).min(self.reach).max(self.line);
        let spread = self.frame().extent().1.min(2 * self.reach) / (1 + each as u32 / 2);
        let mut objectives: Vec<Hex> = Vec::new();
        for owner in self.choosers().iter().copied().map(Some).chain([None]) {
            let mut towns = towns_of(owner);
            let neutral = if self.frame().mirror { each.div_ceil(3) } else { each.div_ceil(2) };
            for index in 0..if owner.is_some() { each } else { neutral } {
                // Both sides aim for the same depths, so that neither has the easier task.
                let depths = [rear, self.line + 1, (self.line + rear) / 2, (3 * self.line + rear) / 4];
                let depth = if owner.is_some() { depths[index % depths.len()] } else { 1 };
                let best = towns.iter().copied().min_by_key(|&town| {
                    let room = objectives.iter().map(|other| other.distance(town)).fold(spread, u32::min);
                    let outlying = self.frame().offset(town).1.unsigned_abs() / if index == 0 { 3 } else { 8 }
                        + 3 * 4u32.saturating_sub(self.frame().margin(town));
                    3 * self.front.depth(town).abs_diff(depth)
                        + 4 * self.remoteness[town]
                        + outlying
                        + 2 * (spread - room)
                });
                objectives.extend(best.into_iter().flat_map(|town| self.frame().twins(town)));
                towns.retain(|town| !objectives.contains(town));
            }
        }
        self.objectives = objectives;
    }

    /// On level ground by a road, behind the army.
    fn lay_airfields(&mut self, units: usize, dice: &mut Dice) {
        let frame = self.frame();
        let (luck, from_town) = (speckled(frame, dice, 6), frame.distances(&self.towns, 6));
        let wanted = (1 + units / 24).max(self.towns.len() / 14);
        let depth = (self.line + 5).min(frame.extent().0 * 2 / 5);
        let mut taken = Grid::filled(frame.size, false);
        for &side in self.choosers() {
            let level = |&hex: &Hex| self.mainland[hex] && self.land.cover[hex].is_open() && !self.roads.paved[hex];
            let mut sites: Vec<Hex> =
                frame.size.hexes().filter(level).filter(|&hex| self.owner(hex) == Some(side)).collect();
            sites.sort_by_cached_key(|&hex| {
                let astray = self.front.depth(hex).abs_diff(depth) + self.remoteness[hex];
                let awkward = u32::from(!self.roads.passes(hex)) + u32::from(frame.margin(hex) == 0);
                2 * astray + 8 * (from_town[hex].abs_diff(2) + awkward) + luck[hex] as u32
            });
            let (mut laid, spacing) = (0, self.spacing());
            for site in sites {
                if laid < wanted && !taken[site] {
                    laid += 1;
                    frame.size.within(site, spacing + 1).for_each(|near| taken[near] = true);
                    frame.twins(site).for_each(|hex| self.land.cover[hex] = Cover::Airfield);
                    self.airfields.extend(frame.twins(site));
                }
            }
            taken = Grid::filled(frame.size, false);
        }
    }
}

fn remoteness(frame: Frame, mainland: &Grid<bool>, reach: u32) -> Option<Grid<u32>> {
    let from_centre = |hex: Hex| {
        let (along, across) = frame.offset(hex);
        along.unsigned_abs().max(across.unsigned_abs()) / 4
    };
    let heart = frame.size.hexes().filter(|&hex| mainland[hex]).min_by_key(|&hex| from_centre(hex))?;
    let hearts = [heart, frame.twin(heart)];
    let walks = Paths::search(frame.size, &hearts, u32::MAX - 1, |step| mainland[step.to].then_some(1));
    Some(Grid::from_fn(frame.size, |hex| {
        let straight = hex.distance(hearts[0]).min(hex.distance(hearts[1]));
        let detour = walks.cost(hex).map_or(0, |walk| walk - straight);
        straight.saturating_sub(reach) + detour.saturating_sub(2)
    }))
}
