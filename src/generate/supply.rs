//! Lays out each side's supply network: a headquarters behind each stretch of front, and stores behind those.

use super::battle::Battle;
use super::country::Country;
use super::cover::Cover;
use super::frame::Front;
use super::{Recipe, Refusal};
use crate::content::schema::{Bands, Class, Edge, Route, ScenarioDef, StoreRole, System, UnitDef};
use crate::content::{Catalog, Side, UnitType};
use crate::grid::{Grid, Hex, Paths, Step};

/// A headquarters, a depot, a dump, and something for them to supply.
pub const FEWEST_UNITS: u32 = 4;
const UNITS_TO_A_HEADQUARTERS: usize = 12;
const HEADQUARTERS_TO_A_BASE: usize = 2;
/// How many hexes each link of the chain stands behind the next.
const ECHELON: u32 = 2;
const LONGEST_BAND: u32 = 99;
/// An army within so many hexes of the map's centre can usually be reached by bands of that length.
pub const USUAL_REACH: u32 = 64;

/// The service units of one side, which count among its units.
pub struct Services<'a> {
    headquarters: (&'a UnitType, usize),
    /// A base is a depot and a dump.
    bases: ([&'a UnitType; 2], usize),
    /// With a sea to cross each base has a double, which can go with the army.
    copies: usize,
}

/// A service unit in its place.
#[derive(Clone)]
pub struct Post<'a> {
    kind: &'a UnitType,
    hex: Hex,
    /// The dearest path to anything that it serves.
    reach: u32,
}

impl<'a> Services<'a> {
    pub fn new(catalog: &'a Catalog, recipe: &Recipe) -> Result<Option<Self>, Refusal> {
        if !recipe.systems.has(System::Logistics) {
            return Ok(None);
        }
        if recipe.units < FEWEST_UNITS {
            return Err(Refusal::TooFewToSupply);
        }
        // Any nation can field these, and they can follow an advance.
        let find = |is_wanted: &dyn Fn(&UnitType) -> bool| {
            let common = catalog.unit_types().filter(|kind| kind.nation.is_none() && is_wanted(kind));
            common.min_by_key(|kind| (kind.movement == 0, kind.id.as_str() != "corps_hq")).ok_or(Refusal::NoServices)
        };
        let store = |role| find(&|kind| kind.store.is_some_and(|store| store.role == role));
        let count = (recipe.units as usize / UNITS_TO_A_HEADQUARTERS).max(1);
        Ok(Some(Self {
            headquarters: (find(&|kind| kind.is(Class::Headquarters))?, count),
            bases: ([store(StoreRole::Depot)?, store(StoreRole::Dump)?], count.div_ceil(HEADQUARTERS_TO_A_BASE)),
            copies: 1 + usize::from(recipe.systems.has(System::Navy)),
        }))
    }

    pub fn count(&self) -> usize {
        self.headquarters.1 + 2 * self.copies * self.bases.1
    }

    /// Posts for one side's services, or `None` if there is no room or some unit cannot be reached.
    pub fn post(&self, battle: &Battle, side: Side) -> Option<Vec<Post<'a>>> {
        let country = &battle.country;
        let units = battle.armies[side].iter().zip(&battle.positions[side]);
        let troops: Vec<Hex> = units.filter(|(unit, _)| !unit.flies()).map(|(_, &hex)| hex).collect();
        let is_own = |hex: Hex| country.front.side(hex) == Some(side) && country.mainland[hex];
        let mut free = Grid::from_fn(country.frame().size, |hex| is_own(hex) && country.land.cover[hex].is_firm());
        let neutral = country.towns.iter().filter(|&&town| country.owner(town).is_none());
        troops.iter().chain(neutral).for_each(|&hex| free[hex] = false);

        let mut behind = |kind, served: &[Hex]| {
            let hex = site(country, served, &free)?;
            free[hex] = false;
            let haul = |step: Step| is_own(step.to).then(|| haulage(country, step.to));
            let paths = Paths::search(country.frame().size, &[hex], LONGEST_BAND, haul);
            let reach = served.iter().try_fold(0, |most, &hex| Some(paths.cost(hex)?.max(most)))?;
            Some(Post { kind, hex, reach })
        };
        let (kind, count) = self.headquarters;
        let mut posts: Vec<Post> =
            sectors(troops, count, |&hex| hex).iter().map(|sector| behind(kind, sector)).collect::<Option<_>>()?;
        let (kinds, count) = self.bases;
        for sector in sectors(posts.iter().map(|post| post.hex).collect(), count, |&hex| hex) {
            for kind in kinds.repeat(self.copies) {
                posts.push(behind(kind, &sector)?);
            }
        }
        Some(posts)
    }
}

/// Divides `members` into `count` compact groups, by halving each group across its longer extent.
pub fn sectors<T>(mut members: Vec<T>, count: usize, place: fn(&T) -> Hex) -> Vec<Vec<T>> {
    if count <= 1 {
        return vec![members];
    }
    let along = |axis: fn(Hex) -> i16| members.iter().map(place).map(axis);
    let spread = |axis| along(axis).max().zip(along(axis).min()).map(|(high, low)| high - low);
    let is_wide = spread(|hex| hex.col) > spread(|hex| hex.row);
    members.sort_by_key(|member| {
        let Hex { col, row } = place(member);
        if is_wide { (col, row) } else { (row, col) }
    });
    let rest = members.split_off(members.len() * (count / 2) / count);
    sectors(members, count / 2, place).into_iter().chain(sectors(rest, count - count / 2, place)).collect()
}

/// A free hex behind the middle of `served`, on a road if one is near.
fn site(country: &Country, served: &[Hex], free: &Grid<bool>) -> Option<Hex> {
    let farthest = |hex: Hex| served.iter().map(|other| other.distance(hex)).max().unwrap_or(0);
    let middle = served.iter().copied().min_by_key(|&hex| farthest(hex))?;
    let depth = country.front.depth(middle) + ECHELON;
    [4, 12, 40].into_iter().find_map(|radius| {
        country.frame().size.within(middle, radius).filter(|&hex| free[hex]).min_by_key(|&hex| {
            let exposed = depth.saturating_sub(country.front.depth(hex));
            2 * farthest(hex) + 4 * exposed + if country.roads.paved[hex] { 0 } else { haulage(country, hex) }
        })
    })
}

/// No less than a hex costs trucks on dry ground.
fn haulage(country: &Country, hex: Hex) -> u32 {
    match country.land.cover[hex] {
        Cover::Plain | Cover::Town | Cover::Port | Cover::Airfield => 1,
        Cover::Sand => 2,
        _ => 4,
    }
}

impl Post<'_> {
    pub fn moved_to(&self, place: impl Fn(Hex) -> Hex) -> Self {
        Self { hex: place(self.hex), ..self.clone() }
    }

    /// Its bands are widened until all that it serves starts in the normal one.
    pub fn unit(&self, catalog: &Catalog) -> UnitDef {
        let usual = self.kind.bands.unwrap_or(catalog.rules.logistics.bands);
        let band = |halves: u32, least: u8| ((self.reach * halves).div_ceil(2).min(LONGEST_BAND) as u8).max(least);
        let bands =
            Bands { close: band(1, usual.close), normal: band(2, usual.normal), extended: band(3, usual.extended) };
        UnitDef { bands: (bands != usual).then_some(bands), ..UnitDef::new(self.kind.id.clone(), self.hex) }
    }
}

/// Gives each side its rear edge as a source, and tells it where its front runs.
pub fn mark_out(def: &mut ScenarioDef, country: &Country) {
    let frame = country.frame();
    let line = |side| {
        let is_front = |&hex: &Hex| country.front.side(hex) == Some(side) && country.front.depth(hex) == Front::GAP;
        let mut hexes: Vec<Hex> = frame.size.hexes().filter(is_front).collect();
        hexes.sort_by_key(|&hex| frame.offset(hex).1);
        hexes.iter().step_by(3).chain(hexes.last()).copied().collect::<Vec<_>>()
    };
    let first = line(Side::First);
    let second = if frame.mirror { first.iter().map(|&hex| frame.twin(hex)).collect() } else { line(Side::Second) };
    let rears = if frame.is_west_east() { [Edge::West, Edge::East] } else { [Edge::North, Edge::South] };
    for ((side, front), edge) in def.sides.values_mut().zip([first, second]).zip(rears) {
        // With the sea at its back a side draws on whatever edge it holds.
        side.edges
            .extend(frame.size.hexes().any(|hex| edge.has(frame.size, hex) && country.mainland[hex]).then_some(edge));
        side.front.extend((front.len() > 1).then_some(Route(front)));
    }
}
