//! Who fights whom, when and where.

use std::collections::{BTreeMap, BTreeSet};

use super::land::Region;
use super::terrain::{TerrainKind, TerrainSet};
use crate::content::schema::{Class, Date, Id, Month};
use crate::content::{Catalog, UnitType};
use crate::dice::Dice;

/// Two nations that fought, the first and last year and month in which they did, and where.
type HistoricalMatchup = ([&'static str; 2], (i16, u8), (i16, u8), Region);

const HISTORICAL_MATCHUPS: [HistoricalMatchup; 13] = [
    (["germany", "poland"], (1939, 9), (1939, 9), Region::East),
    (["germany", "france"], (1940, 5), (1940, 6), Region::West),
    (["germany", "britain"], (1940, 5), (1940, 9), Region::West),
    (["italy", "france"], (1940, 6), (1940, 6), Region::South),
    (["italy", "britain"], (1940, 10), (1942, 11), Region::Desert),
    (["germany", "britain"], (1941, 3), (1943, 4), Region::Desert),
    (["germany", "ussr"], (1941, 6), (1942, 10), Region::East),
    (["germany", "ussr"], (1943, 5), (1944, 10), Region::East),
    (["usa", "italy"], (1943, 7), (1943, 8), Region::South),
    (["britain", "germany"], (1943, 7), (1944, 10), Region::South),
    (["usa", "germany"], (1944, 6), (1945, 4), Region::West),
    (["britain", "germany"], (1944, 6), (1945, 4), Region::West),
    (["ussr", "germany"], (1944, 6), (1945, 4), Region::East),
];

/// The year for a nation whose unit types have no dates.
const ANY_YEAR: i16 = 1942;

/// What one nation can buy on one date.
#[derive(Clone)]
pub struct NationEquipment<'a> {
    pub nation: &'a Id,
    pub types: Vec<&'a UnitType>,
}

#[derive(Clone)]
pub struct Matchup<'a> {
    pub equipment: [NationEquipment<'a>; 2],
    pub date: Date,
    pub region: Region,
}

pub fn is_on_sale(catalog: &Catalog, kind: &UnitType, month: Month) -> bool {
    catalog.rules.class(kind.class).for_sale && month.is_within(kind.from, kind.until)
}

/// The possible matchups: one for each historical pair whose nations both have infantry on sale, and one for each
/// nation that is in no such pair, such as a mod's.
pub fn candidates<'a>(catalog: &'a Catalog, terrain_set: &TerrainSet, dice: &mut Dice) -> Vec<Matchup<'a>> {
    let mut nations: BTreeMap<&Id, Vec<&UnitType>> = BTreeMap::new();
    for kind in catalog.unit_types().filter(|kind| kind.movement > 0 && kind.cost > 0) {
        let grounds =
            [TerrainKind::Plain, TerrainKind::Sand, TerrainKind::Town, TerrainKind::Port, TerrainKind::Airfield];
        let can_move = grounds.iter().all(|&terrain| terrain_set.can_enter(terrain, kind));
        if can_move && let Some(nation) = &kind.nation {
            nations.entry(nation).or_default().push(kind);
        }
    }
    let equipment = |nation: &str, date: Date| {
        let (&nation, types) = nations.iter().find(|(id, _)| id.as_str() == nation)?;
        let types: Vec<&UnitType> =
            types.iter().copied().filter(|kind| is_on_sale(catalog, kind, date.month())).collect();
        types.iter().any(|kind| kind.is(Class::Infantry)).then_some(NationEquipment { nation, types })
    };

    let mut found = Vec::new();
    for ([first, second], from, until, region) in HISTORICAL_MATCHUPS {
        let Some(date) = day_between(from, until, dice) else { continue };
        if let (Some(first), Some(second)) = (equipment(first, date), equipment(second, date)) {
            found.push(Matchup { equipment: [first, second], date, region });
        }
    }
    let is_unpaired = |nation: &Id| !HISTORICAL_MATCHUPS.iter().any(|(pair, ..)| pair.contains(&nation.as_str()));
    for (nation, types) in nations.iter().filter(|(nation, _)| is_unpaired(nation)) {
        let infantry = types.iter().filter(|kind| kind.is(Class::Infantry));
        let starts: BTreeSet<(i16, u8)> = infantry
            .map(|kind| match kind.from {
                Some(from) => (from.year, from.month.max(5)),
                None => (kind.until.unwrap_or(ANY_YEAR), 5),
            })
            .collect();
        let Some(&(year, month)) = dice.pick(&Vec::from_iter(starts)) else { continue };
        let Some(date) = day_between((year, month), (year, month.max(9)), dice) else { continue };
        let Some(own) = equipment(nation.as_str(), date) else { continue };
        let mut enemies: Vec<NationEquipment> = nations
            .keys()
            .filter(|&other| other != nation)
            .filter_map(|other| equipment(other.as_str(), date))
            .collect();
        // A mod's nations are probably meant to fight each other.
        if enemies.iter().any(|enemy| is_unpaired(enemy.nation)) {
            enemies.retain(|enemy| is_unpaired(enemy.nation));
        }
        let enemy = dice.pick(&enemies).unwrap_or(&own).clone();
        let region = [Region::West, Region::East, Region::South][dice.below(3) as usize];
        found.push(Matchup { equipment: [own, enemy], date, region });
    }
    found
}

fn day_between(from: (i16, u8), until: (i16, u8), dice: &mut Dice) -> Option<Date> {
    let count = |(year, month): (i16, u8)| year as u32 * 12 + u32::from(month) - 1;
    let month = count(from) + dice.below(count(until) - count(from) + 1);
    format!("{:04}-{:02}-{:02}", month / 12, month % 12 + 1, 1 + dice.below(28)).parse().ok()
}
