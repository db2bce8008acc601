//! Random scenarios: believable country, and two equal armies to fight over it.
//!
//! Only integers and `Dice` are used, so a recipe gives the same bytes on every machine. A mirrored
//! map is not a copied half: every field and choice is made alike for a hex and its twin, which
//! leaves no seam.

mod army_secrecy;
mod battle;
mod command;
mod country;
mod cover;
mod deploy;
mod fleet;
mod forces;
mod frame;
mod land;
mod matchup;
mod names;
mod noise;
mod rivers;
mod roads;
mod strait;
mod strikes;
mod supply;
mod systems;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::{Deref, RangeInclusive};

use indexmap::IndexMap;
use serde::Serialize;

use self::army_secrecy::{Layout, Secrecy};
use self::battle::{Battle, Licence};
use self::country::Country;
use self::cover::Palette;
use self::fleet::Fleet;
use self::forces::Recruit;
use self::frame::{Frame, Front};
use self::matchup::Matchup;
use self::names::Names;
use self::supply::Services;
pub use self::systems::Systems;
use crate::content::schema::{Feature, Id, Look, NationDef, ScenarioDef, System};
use crate::content::{Catalog, MAX_SIDE, Side, write};
use crate::dice::Dice;
use crate::grid::Size;

/// The widths and heights that a map can have.
pub const SIDES: RangeInclusive<u16> = 4..=MAX_SIDE as u16;
/// The units that a side can have.
pub const UNITS: RangeInclusive<u32> = 1..=10_000;

/// Each try leaves the armies more room, in percent of the usual sea, mountain, marsh and river.
const WILDNESS: [i32; 7] = [100, 100, 100, 70, 40, 20, 0];
/// How many hexes from the map's centre even the smallest army may have objectives.
const LEAST_REACH: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub size: Size,
    /// How many units each side has.
    pub units: u32,
    pub seed: u64,
    /// Both sides get the same ground, forces and things to buy.
    pub mirror: bool,
    pub systems: Systems,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("a map cannot be {}x{}: each side is from {} to {} hexes", .0.width, .0.height, SIDES.start(), SIDES.end())]
    Size(Size),
    #[error("a side cannot have {} units: use from {} to {}", .0, UNITS.start(), UNITS.end())]
    Units(u32),
    #[error("{units} units a side do not fit on this map: use at most {room}, or a larger map")]
    Crowded { units: u32, room: u32 },
    #[error("the armies cannot stand on enough of the map: the mods bar them from too many kinds of terrain")]
    Barred,
    #[error("this map has no room for a town on each side: use a larger one")]
    NoTowns,
    #[error("the strait has no room for the fleets: use a broader map, or fewer units")]
    NoBerths,
    #[error("the headquarters and stores cannot reach all the units on this map: use a broader one, or fewer units")]
    Unsupplied,
    #[error("no terrain has the look `{look}` and the features {}: the mods must leave one", write::inline(features))]
    NoTerrain { look: Look, features: &'static [Feature] },
    #[error("no nation has infantry on sale that can move on open ground and in towns: the mods must leave some")]
    NoArmy,
    #[error("logistics needs at least {} units a side, since its headquarters and stores count", supply::FEWEST_UNITS)]
    TooFewToSupply,
    #[error("logistics needs a headquarters, a depot and a dump of no nation: the mods must leave them")]
    NoServices,
    #[error("navy needs a map at least {} hexes long, and at least {units} units a side", strait::SHORTEST)]
    TooSmallForSea { units: u32 },
    #[error("navy needs a sea transport and a warship of no nation: the mods must leave them")]
    NoShips,
}

/// A generated scenario, with the nations and unit types that it adds to the game's data.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Skirmish {
    #[serde(flatten)]
    def: ScenarioDef,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    nations: IndexMap<Id, NationDef>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    unit_types: IndexMap<Id, Licence>,
}

impl Deref for Skirmish {
    type Target = ScenarioDef;

    fn deref(&self) -> &ScenarioDef {
        &self.def
    }
}

impl Skirmish {
    /// The scenario file, which `Library::scenario_from` makes playable.
    pub fn document(&self) -> String {
        write::document(self)
    }
}

impl Recipe {
    fn frame(&self) -> Frame {
        Frame { size: self.size, mirror: self.mirror }
    }

    /// The most units a side that the map holds, leaving a quarter of their ground to move in.
    pub fn room(&self) -> u32 {
        let front = Front::new(self.frame(), |_| 0);
        let sea = if self.systems.has(System::Navy) { strait::reach(self.frame().extent().0) } else { 0 };
        let dry = || self.size.hexes().filter(|&hex| front.depth(hex) > sea);
        let ground = |side| dry().filter(|&hex| front.side(hex) == Some(side)).count() as u32;
        ground(Side::First).min(ground(Side::Second)) * 3 / 4
    }

    fn check(&self) -> Result<(), Refusal> {
        if !SIDES.contains(&self.size.width) || !SIDES.contains(&self.size.height) {
            return Err(Refusal::Size(self.size));
        }
        if !UNITS.contains(&self.units) {
            return Err(Refusal::Units(self.units));
        }
        let room = self.room();
        if self.units > room { Err(Refusal::Crowded { units: self.units, room }) } else { Ok(()) }
    }
}

/// As options of the `generate` command.
impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { size: Size { width, height }, units, seed, mirror, systems } = *self;
        write!(f, "--size {width}x{height} --units {units} --seed {seed}{}", if mirror { " --mirror" } else { "" })?;
        systems
            .iter()
            .enumerate()
            .try_for_each(|(n, system)| write!(f, "{}{system}", if n == 0 { " --systems " } else { "," }))
    }
}

pub fn scenario(catalog: &Catalog, recipe: &Recipe) -> Result<Skirmish, Refusal> {
    build(catalog, recipe, Secrecy::Open)
}

/// A scenario for players who must not be able to work out each other's army. The seed must be secret and hard to
/// guess, and the scenario does not record it. `mirror` applies to the ground and the choice of equipment alone.
pub fn concealed_scenario(catalog: &Catalog, recipe: &Recipe) -> Result<Skirmish, Refusal> {
    build(catalog, recipe, Secrecy::Concealed)
}

fn build(catalog: &Catalog, recipe: &Recipe, secrecy: Secrecy) -> Result<Skirmish, Refusal> {
    let fleet = Fleet::new(catalog, recipe)?;
    recipe.check()?;
    let palette = Palette::new(catalog)?;
    // Stream 0 is the game's, which may be played with the same seed.
    let mut dice = Dice::stream(recipe.seed, u64::from_le_bytes(*b"generate"));
    let candidates = matchup::candidates(catalog, &palette, &mut dice);
    let mut matchup = dice.pick(&candidates).ok_or(Refusal::NoArmy)?.clone();
    if recipe.mirror {
        let chosen = matchup.arsenals[dice.below(2) as usize].clone();
        matchup.arsenals = [chosen.clone(), chosen];
    }
    let services = Services::new(catalog, recipe)?;
    let fighters = recipe.units as usize - fleet.count() - services.as_ref().map_or(0, Services::count);
    let layout = Layout::new(secrecy, recipe.frame(), &mut dice);
    let mut attempt = |wildness, reach| {
        let country = Country::new(recipe, matchup.region, wildness, reach, &mut dice).ok_or(Refusal::NoTowns)?;
        let berths = fleet.berths(&country, &layout).ok_or(Refusal::NoBerths)?;
        let mut battle =
            muster(catalog, &palette, matchup.clone(), country, fighters, &layout, &mut dice).ok_or(Refusal::Barred)?;
        if let Some(services) = &services {
            let post = |side| services.post(&battle, side).ok_or(Refusal::Unsupplied);
            let first = post(Side::First)?;
            let twins = || first.iter().map(|post| post.moved_to(|hex| recipe.frame().twin(hex))).collect();
            let second = if layout.is_copied { twins() } else { post(Side::Second)? };
            battle.services = [first, second];
        }
        Ok((battle, berths))
    };
    let mut reach = LEAST_REACH + recipe.units;
    let mut tries = 0;
    let (battle, berths) = loop {
        let refusal = match attempt(WILDNESS[tries], reach) {
            Ok(made) => break made,
            Err(refusal) => refusal,
        };
        // Supply lines have a longest length, so an army that is spread too far for them is drawn together.
        let spread = reach.min(recipe.frame().extent().0.max(recipe.frame().extent().1) / 2);
        if refusal == Refusal::Unsupplied && spread >= 2 * LEAST_REACH {
            reach = (spread / 2).min(supply::USUAL_REACH);
        } else if tries + 1 < WILDNESS.len() {
            tries += 1;
        } else {
            return Err(refusal);
        }
    };
    let mut skirmish = battle.write_up(catalog, &palette, recipe, secrecy, Names::new(matchup.region, dice));
    fleet.launch(&mut skirmish.def, &battle.country, &berths);
    Ok(skirmish)
}

/// Two armies that are raised separately and are worth the same, if a few tries find any.
fn equal_armies<'a>(
    matchup: &Matchup<'a>,
    units: usize,
    aircraft: usize,
    dice: &mut Dice,
) -> Option<[Vec<Recruit<'a>>; 2]> {
    const TRIES: usize = 8;
    (0..TRIES).find_map(|_| {
        let mut armies = matchup.arsenals.each_ref().map(|arsenal| arsenal.raise(units, aircraft, dice));
        forces::balance(&mut armies, &matchup.arsenals, dice).then_some(armies)
    })
}

/// Raises both armies and draws them up, if the country has room for them.
fn muster<'a>(
    catalog: &Catalog,
    palette: &Palette,
    mut matchup: Matchup<'a>,
    country: Country,
    units: usize,
    layout: &Layout,
    dice: &mut Dice,
) -> Option<Battle<'a>> {
    let frame = country.frame();
    let aprons = Side::BOTH.map(|side| deploy::aprons(&country, side, catalog.rules.supply.base_reach.into()));
    let aircraft = aprons[0].len().min(aprons[1].len());
    let rivals = if frame.mirror { None } else { equal_armies(&matchup, units, aircraft, dice) };
    let armies = match rivals {
        Some(armies) => armies,
        // Where no two armies of these nations are a match, both sides draw on one nation's arsenal.
        None => {
            matchup.arsenals[1] = matchup.arsenals[0].clone();
            match layout.secrecy {
                Secrecy::Open => {
                    let army = matchup.arsenals[0].raise(units, aircraft, dice);
                    [army.clone(), army]
                }
                Secrecy::Concealed => equal_armies(&matchup, units, aircraft, dice)?,
            }
        }
    };
    let draw_up = |side: Side| deploy::deploy(&country, palette, side, &armies[side], &aprons[side], layout);
    let first = draw_up(Side::First)?;
    let second =
        if layout.is_copied { first.iter().map(|&hex| frame.twin(hex)).collect() } else { draw_up(Side::Second)? };
    Some(Battle { matchup, country, armies, positions: [first, second], services: Default::default() })
}
