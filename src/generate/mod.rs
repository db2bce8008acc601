//! Random scenarios: a believable map, and two equal armies to fight over it.
//!
//! Only integers and `Dice` are used, so the same options give the same bytes on every machine. Changing the order of
//! the dice rolls changes every generated scenario.
//!
//! A mirrored map is not made by copying one half. Every noise value and every choice is the same for a hex and its
//! mirror image, so there is no seam.

mod armies;
mod army_secrecy;
mod command;
mod deploy;
mod fleet;
mod geometry;
mod land;
mod matchup;
mod names;
mod noise;
mod rivers;
mod roads;
mod scenario;
mod strait;
mod strikes;
mod supply;
mod systems;
mod terrain;
#[cfg(test)]
mod tests;
mod towns;

use std::fmt;
use std::ops::{Deref, RangeInclusive};

use indexmap::IndexMap;
use serde::Serialize;

use crate::content::schema::{Feature, Id, Look, NationDef, ScenarioDef, System};
use crate::content::{Catalog, MAX_SIDE, Side, write};
use crate::dice::Dice;
use crate::grid::Size;
use armies::GeneratedUnit;
use army_secrecy::{ArmyLayout, Secrecy};
use fleet::GeneratedFleet;
use geometry::{FrontLine, MapGeometry};
use matchup::Matchup;
use names::NameGenerator;
use scenario::{GeneratedBattle, LicensedType};
use supply::SupplyUnits;
pub use systems::SystemSet;
use terrain::TerrainSet;
use towns::GeneratedMap;

/// The widths and heights that a map can have.
pub const SIDES: RangeInclusive<u16> = 4..=MAX_SIDE as u16;
/// The numbers of units that a side can have.
pub const UNITS: RangeInclusive<u32> = 1..=10_000;

/// The amount of sea, mountain, marsh and river for each attempt, in percent of the usual. Later attempts leave the
/// armies more room.
const ROUGHNESS_BY_ATTEMPT: [i32; 7] = [100, 100, 100, 70, 40, 20, 0];
/// How many hexes from the map's centre even the smallest army may have objectives.
const MIN_REACH: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GeneratorOptions {
    pub size: Size,
    /// How many units each side has.
    pub units: u32,
    pub seed: u64,
    /// Both sides get the same ground, forces and things to buy.
    pub mirror: bool,
    pub systems: SystemSet,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum GenerateError {
    #[error("a map cannot be {}x{}: each side is from {} to {} hexes", .0.width, .0.height, SIDES.start(), SIDES.end())]
    Size(Size),
    #[error("a side cannot have {} units: use from {} to {}", .0, UNITS.start(), UNITS.end())]
    Units(u32),
    #[error("{units} units a side do not fit on this map: use at most {room}, or a larger map")]
    Crowded { units: u32, room: u32 },
    #[error("the armies cannot stand on enough of the map: the mods bar them from too many kinds of terrain")]
    NoPassableGround,
    #[error("this map has no room for a town on each side: use a larger one")]
    NoTowns,
    #[error("the strait has no room for the fleets: use a broader map, or fewer units")]
    NoRoomForFleets,
    #[error("the headquarters and stores cannot reach all the units on this map: use a broader one, or fewer units")]
    Unsupplied,
    #[error("no terrain has the look `{look}` and the features {}: the mods must leave one", write::inline(features))]
    NoTerrain { look: Look, features: &'static [Feature] },
    #[error("no nation has infantry on sale that can move on open ground and in towns: the mods must leave some")]
    NoArmy,
    #[error("logistics needs at least {} units a side, since its headquarters and stores count", supply::MIN_UNITS)]
    TooFewToSupply,
    #[error("logistics needs a headquarters, a depot and a dump of no nation: the mods must leave them")]
    NoSupplyUnits,
    #[error("navy needs a map at least {} hexes long, and at least {units} units a side", strait::MIN_MAP_LENGTH)]
    TooSmallForSea { units: u32 },
    #[error("navy needs a sea transport and a warship of no nation: the mods must leave them")]
    NoShips,
}

/// A generated scenario, with the nations and unit types that it adds to the game's data.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GeneratedScenario {
    #[serde(flatten)]
    def: ScenarioDef,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    nations: IndexMap<Id, NationDef>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    unit_types: IndexMap<Id, LicensedType>,
}

impl Deref for GeneratedScenario {
    type Target = ScenarioDef;

    fn deref(&self) -> &ScenarioDef {
        &self.def
    }
}

impl GeneratedScenario {
    /// The scenario file, which `Library::scenario_from` makes playable.
    pub fn document(&self) -> String {
        write::document(self)
    }
}

impl GeneratorOptions {
    fn geometry(&self) -> MapGeometry {
        MapGeometry { size: self.size, mirror: self.mirror }
    }

    /// The most units per side that fit on the map, leaving a quarter of each side's ground free.
    pub fn max_units(&self) -> u32 {
        let front = FrontLine::new(self.geometry(), |_| 0);
        let sea = if self.systems.has(System::Navy) { strait::half_width(self.geometry().length()) } else { 0 };
        let dry = || self.size.hexes().filter(|&hex| front.depth(hex) > sea);
        let ground = |side| dry().filter(|&hex| front.side(hex) == Some(side)).count() as u32;
        ground(Side::First).min(ground(Side::Second)) * 3 / 4
    }

    fn check(&self) -> Result<(), GenerateError> {
        if !SIDES.contains(&self.size.width) || !SIDES.contains(&self.size.height) {
            return Err(GenerateError::Size(self.size));
        }
        if !UNITS.contains(&self.units) {
            return Err(GenerateError::Units(self.units));
        }
        let room = self.max_units();
        if self.units > room { Err(GenerateError::Crowded { units: self.units, room }) } else { Ok(()) }
    }
}

/// As options of the `generate` command.
impl fmt::Display for GeneratorOptions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { size: Size { width, height }, units, seed, mirror, systems } = *self;
        write!(f, "--size {width}x{height} --units {units} --seed {seed}")?;
        if mirror {
            f.write_str(" --mirror")?;
        }
        for (index, system) in systems.iter().enumerate() {
            let separator = if index == 0 { " --systems " } else { "," };
            write!(f, "{separator}{system}")?;
        }
        Ok(())
    }
}

/// Generates a scenario that records its options, so that anyone can generate it again.
pub fn scenario(catalog: &Catalog, options: &GeneratorOptions) -> Result<GeneratedScenario, GenerateError> {
    build(catalog, options, Secrecy::Open)
}

/// A scenario for players who must not be able to work out each other's army. The seed must be secret and hard to
/// guess, and the scenario does not record it. `mirror` applies only to the map and the choice of equipment.
pub fn concealed_scenario(catalog: &Catalog, options: &GeneratorOptions) -> Result<GeneratedScenario, GenerateError> {
    build(catalog, options, Secrecy::Concealed)
}

fn build(catalog: &Catalog, options: &GeneratorOptions, secrecy: Secrecy) -> Result<GeneratedScenario, GenerateError> {
    let fleet = GeneratedFleet::new(catalog, options)?;
    options.check()?;
    let terrain_set = TerrainSet::new(catalog)?;
    // Stream 0 is the game's, which may be played with the same seed.
    let mut dice = Dice::stream(options.seed, u64::from_le_bytes(*b"generate"));
    let candidates = matchup::candidates(catalog, &terrain_set, &mut dice);
    let mut matchup = dice.pick(&candidates).ok_or(GenerateError::NoArmy)?.clone();
    if options.mirror {
        let chosen = matchup.equipment[dice.below(2) as usize].clone();
        matchup.equipment = [chosen.clone(), chosen];
    }
    let supply_units = SupplyUnits::new(catalog, options)?;
    let combat_units = options.units as usize - fleet.count() - supply_units.as_ref().map_or(0, SupplyUnits::count);
    let layout = ArmyLayout::new(secrecy, options.geometry(), &mut dice);
    let mut attempt = |roughness, reach| {
        let map =
            GeneratedMap::new(options, matchup.region, roughness, reach, &mut dice).ok_or(GenerateError::NoTowns)?;
        let ship_hexes = fleet.start_hexes(&map, &layout).ok_or(GenerateError::NoRoomForFleets)?;
        let mut battle = place_armies(catalog, &terrain_set, matchup.clone(), map, combat_units, &layout, &mut dice)
            .ok_or(GenerateError::NoPassableGround)?;
        if let Some(supply_units) = &supply_units {
            let place = |side| supply_units.place(&battle, side).ok_or(GenerateError::Unsupplied);
            let first = place(Side::First)?;
            let second = if layout.is_copied {
                first.iter().map(|unit| unit.mirrored(options.geometry())).collect()
            } else {
                place(Side::Second)?
            };
            battle.supply_units = [first, second];
        }
        Ok((battle, ship_hexes))
    };
    let mut reach = MIN_REACH + options.units;
    let mut tries = 0;
    let (battle, ship_hexes) = loop {
        let error = match attempt(ROUGHNESS_BY_ATTEMPT[tries], reach) {
            Ok(made) => break made,
            Err(error) => error,
        };
        // Supply lines have a maximum length, so an army that is too spread out for them is packed more tightly.
        let (length, breadth) = options.geometry().extent();
        let spread = reach.min(length.max(breadth) / 2);
        if error == GenerateError::Unsupplied && spread >= 2 * MIN_REACH {
            reach = (spread / 2).min(supply::USUAL_REACH);
        } else if tries + 1 < ROUGHNESS_BY_ATTEMPT.len() {
            tries += 1;
        } else {
            return Err(error);
        }
    };
    let mut scenario =
        battle.to_scenario(catalog, &terrain_set, options, secrecy, NameGenerator::new(matchup.region, dice));
    fleet.add_to_scenario(&mut scenario.def, &battle.map, &ship_hexes);
    Ok(scenario)
}

/// Picks two armies separately and balances their value. Returns `None` if a few attempts all fail.
fn equal_armies<'a>(
    matchup: &Matchup<'a>,
    units: usize,
    aircraft: usize,
    dice: &mut Dice,
) -> Option<[Vec<GeneratedUnit<'a>>; 2]> {
    const TRIES: usize = 8;
    for _ in 0..TRIES {
        let mut armies = matchup.equipment.each_ref().map(|equipment| equipment.pick_army(units, aircraft, dice));
        if armies::balance(&mut armies, &matchup.equipment, dice) {
            return Some(armies);
        }
    }
    None
}

/// Picks both armies and their starting hexes. Returns `None` if the map has no room for them.
fn place_armies<'a>(
    catalog: &Catalog,
    terrain_set: &TerrainSet,
    mut matchup: Matchup<'a>,
    map: GeneratedMap,
    units: usize,
    layout: &ArmyLayout,
    dice: &mut Dice,
) -> Option<GeneratedBattle<'a>> {
    let geometry = map.geometry();
    let air_starts =
        Side::BOTH.map(|side| deploy::aircraft_start_hexes(&map, side, catalog.rules.supply.base_reach.into()));
    let aircraft = air_starts[0].len().min(air_starts[1].len());
    let balanced = if geometry.mirror { None } else { equal_armies(&matchup, units, aircraft, dice) };
    let armies = match balanced {
        Some(armies) => armies,
        // On a mirrored map, or if the two nations' armies cannot be balanced, both sides use one nation's equipment.
        None => {
            matchup.equipment[1] = matchup.equipment[0].clone();
            match layout.secrecy {
                Secrecy::Open => {
                    let army = matchup.equipment[0].pick_army(units, aircraft, dice);
                    [army.clone(), army]
                }
                Secrecy::Concealed => equal_armies(&matchup, units, aircraft, dice)?,
            }
        }
    };
    let deploy_side = |side: Side| deploy::deploy(&map, terrain_set, side, &armies[side], &air_starts[side], layout);
    let first = deploy_side(Side::First)?;
    let second = if layout.is_copied { geometry.mirror_all(&first) } else { deploy_side(Side::Second)? };
    Some(GeneratedBattle { matchup, map, armies, positions: [first, second], supply_units: Default::default() })
}
