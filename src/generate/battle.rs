//! Writes a battle up as a scenario: its sides, their briefings and means, and how it is won.

use indexmap::IndexMap;
use serde::Serialize;

use super::army_secrecy::Secrecy;
use super::country::Country;
use super::cover::{Cover, Palette};
use super::forces::{Recruit, value};
use super::land::Region;
use super::matchup::{Matchup, is_on_sale};
use super::names::Names;
use super::supply::{self, Post};
use super::{Recipe, Skirmish, command};
use crate::content::schema::{
    Grade, Id, MapDef, Measure, NationDef, PlaceDef, ScenarioDef, SideDef, System, UnitDef, VictoryDef, WeatherDef,
};
use crate::content::{Catalog, Side, counted, in_prose};
use crate::grid::{Hex, Paths, Step};

/// A unit type that differs from another only in who may buy it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Licence {
    based_on: Id,
    nation: Id,
}

pub struct Battle<'a> {
    pub matchup: Matchup<'a>,
    pub country: Country,
    pub armies: [Vec<Recruit<'a>>; 2],
    pub positions: [Vec<Hex>; 2],
    pub services: [Vec<Post<'a>>; 2],
}

impl Battle<'_> {
    /// Both sides draw on one nation's arsenal, and so fight under colours.
    fn is_exercise(&self) -> bool {
        self.matchup.arsenals[0].nation == self.matchup.arsenals[1].nation
    }

    pub fn write_up(
        &self,
        catalog: &Catalog,
        palette: &Palette,
        recipe: &Recipe,
        secrecy: Secrecy,
        mut names: Names,
    ) -> Skirmish {
        let (country, date, turns) = (&self.country, self.matchup.date, self.turns());
        let belligerents = Side::BOTH.map(|side| self.belligerent(catalog, side));
        let ids = belligerents.each_ref().map(|(id, _)| id);
        let places = self.places(ids, &mut names);
        let centre = Hex::new(recipe.size.width as i16 / 2, recipe.size.height as i16 / 2);
        let prize = places.iter().filter(|place| place.objective).min_by_key(|place| place.hex.distance(centre));
        let prize = &prize.expect("each side has an objective").name;

        let side = |side: Side| {
            let (id, nation) = belligerents[side].clone();
            let briefing = self.briefing(side, &places, turns);
            (id.clone(), SideDef { name: nation.name, nations: vec![id], briefing, ..self.means() })
        };
        let zone = match self.matchup.region {
            Region::West => "western_europe",
            Region::East => "eastern_europe",
            Region::South => "mediterranean",
            Region::Desert => "desert",
        };
        let mut def = ScenarioDef {
            systems: recipe.systems.iter().collect(),
            name: format!("Battle of {prize}"),
            description: format!(
                "{} and {} meet near {prize}, with {} each.{}",
                belligerents[0].1.name,
                belligerents[1].1.name,
                counted(recipe.units as usize, "unit"),
                match (recipe.mirror, secrecy) {
                    (false, _) => "",
                    (true, Secrecy::Open) => " Ground, forces and terms are the same for both.",
                    (true, Secrecy::Concealed) =>
                        " Ground, arsenal and terms are the same for both, but not the armies.",
                },
            ),
            authors: match secrecy {
                Secrecy::Open => format!("salient generate {recipe}"),
                Secrecy::Concealed => String::new(),
            },
            date,
            turns,
            days_per_turn: 0,
            turns_per_day: 0,
            first: None,
            stacking: None,
            victory: victory(ids, turns),
            units: Side::BOTH.into_iter().flat_map(|side| self.units(catalog, side, ids[side])).collect(),
            weather: WeatherDef {
                zone: catalog.rules.weather.zones.get_key_value(zone).map(|(id, _)| id.clone()),
                ..Default::default()
            },
            map: MapDef {
                roads: country.roads.routes.clone(),
                labels: names.labels(&country.land),
                ..palette.draw(&country.land.cover)
            },
            sides: Side::BOTH.map(side).into(),
            formations: IndexMap::new(),
            commanders: IndexMap::new(),
            messages: IndexMap::new(),
            lesson: None,
            places,
        };
        if def.has(System::Logistics) {
            supply::mark_out(&mut def, country);
        }
        if def.has(System::Command) {
            command::organise(&mut def, self, catalog, recipe, &mut names);
        }
        let allies =
            if def.has(System::Strikes) { super::strikes::equip(&mut def, self, catalog) } else { IndexMap::new() };
        if self.is_exercise() {
            Skirmish {
                def,
                unit_types: self.licences(catalog, ids, turns),
                nations: belligerents.into_iter().chain(allies).collect(),
            }
        } else {
            Skirmish { def, unit_types: IndexMap::new(), nations: allies }
        }
    }

    fn belligerent(&self, catalog: &Catalog, side: Side) -> (Id, NationDef) {
        let nation = catalog.nation_named(self.matchup.arsenals[side].nation.as_str());
        match nation.filter(|_| !self.is_exercise()).map(|nation| catalog.nation(nation)) {
            Some((id, nation)) => (id.clone(), nation.clone()),
            None => {
                let colour = ["Blue", "Red"][side];
                let id = unused_id(colour, |id| catalog.nation_named(id).is_some());
                (id, NationDef { name: colour.into(), adjective: None, command_depth: None })
            }
        }
    }

    /// A type is sold to one nation only, so each colour gets its own of all that is on sale.
    fn licences(&self, catalog: &Catalog, nations: [&Id; 2], turns: u16) -> IndexMap<Id, Licence> {
        let (maker, date) = (self.matchup.arsenals[0].nation, self.matchup.date);
        let mut licences = IndexMap::new();
        for nation in nations {
            for kind in catalog.unit_types().filter(|kind| kind.nation.as_ref() == Some(maker)) {
                if (0..turns).any(|day| is_on_sale(catalog, kind, date.plus_days(day.into()).month())) {
                    let taken = |id: &str| catalog.unit_type(id).is_some() || licences.contains_key(id);
                    let id = unused_id(&format!("{nation}_{}", kind.id), taken);
                    licences.insert(id, Licence { based_on: kind.id.clone(), nation: nation.clone() });
                }
            }
        }
        licences
    }

    fn units(&self, catalog: &Catalog, side: Side, nation: &Id) -> impl Iterator<Item = UnitDef> {
        let services =
            self.services[side].iter().map(move |post| UnitDef { nation: Some(nation.clone()), ..post.unit(catalog) });
        let troops = self.armies[side].iter().zip(&self.positions[side]).map(move |(unit, &hex)| UnitDef {
            nation: self.is_exercise().then(|| nation.clone()),
            transport: unit.transport.map(|transport| transport.id.clone()),
            ..UnitDef::new(unit.kind.id.clone(), hex)
        });
        troops.chain(services)
    }

    fn places(&self, nations: [&Id; 2], names: &mut Names) -> Vec<PlaceDef> {
        let country = &self.country;
        let place = |hex: Hex, name: String| PlaceDef {
            hex,
            name,
            nation: country.owner(hex).map(|side| nations[side].clone()),
            objective: country.objectives.contains(&hex),
            ..Default::default()
        };
        // Objectives are named first, while there are short names left.
        let lesser = country.towns.iter().filter(|town| !country.objectives.contains(town));
        let mut places: Vec<PlaceDef> =
            country.objectives.iter().chain(lesser).map(|&town| place(town, names.town())).collect();
        let airfield = |&hex: &Hex| {
            let town = places.iter().min_by_key(|town| town.hex.distance(hex)).map_or("", |town| &town.name);
            place(hex, format!("{town} Airfield"))
        };
        places.extend(country.airfields.iter().map(airfield).collect::<Vec<_>>());
        places
    }

    /// Time to reach the farthest objective at a fighting pace, with more for a larger battle.
    fn turns(&self) -> u16 {
        let country = &self.country;
        let march = Side::BOTH.into_iter().flat_map(|side| {
            let on_foot = |step: Step| country.mainland[step.to].then_some(1);
            let walks = Paths::search(country.frame().size, &self.positions[side], u32::MAX - 1, on_foot);
            country.objectives.iter().filter_map(move |&goal| walks.cost(goal))
        });

        // Time to assemble, to make two trips over a strait, and to march on from the beach.
        let voyage = if country.has_strait { 4 + 2 * country.line } else { 0 };
        (6 + voyage + march.max().unwrap_or(0) / 2 + self.armies[0].len().isqrt() as u32 * 2 / 3).min(999) as u16
    }

    /// What each side has to spend: enough to make good some losses, not to raise a second army.
    fn means(&self) -> SideDef {
        let units = (self.armies[0].len() + self.services[0].len()) as u16;
        let worth = (value(&self.armies[0]) + value(&self.armies[1])) / 2;
        let round = |prestige: u64| prestige.div_ceil(10) * 10;
        SideDef {
            prestige: round(worth / 10).min(1_000_000) as u32,
            income: round(worth / 3 / u64::from(self.turns())).min(60_000) as u16,
            auxiliary_limit: Some(units + units.div_ceil(5)),
            purchases_per_turn: Some(units.div_ceil(10)),
            ..Default::default()
        }
    }

    fn briefing(&self, side: Side, places: &[PlaceDef], turns: u16) -> String {
        let country = &self.country;
        let held_by = |owner| {
            let held = places.iter().filter(|place| place.objective && country.owner(place.hex) == owner);
            named(held.map(|place| place.name.clone()).collect())
        };
        let bearing = if country.frame().is_west_east() { ["east", "west"] } else { ["south", "north"] }[side];
        let mut text = format!("The enemy is to the {bearing}, in strength equal to yours.");
        if let Some(towns) = held_by(None) {
            text += &format!(" Nobody holds {towns} yet: get there first.");
        }
        if let (Some(ours), Some(theirs)) = (held_by(Some(side)), held_by(Some(side.enemy()))) {
            text += &format!(" Keep {ours}, and take {theirs}.");
        }
        let is_bridge = |hex: Hex| country.roads.paved[hex] && country.land.cover[hex] == Cover::River;
        if country.frame().size.hexes().any(|hex| is_bridge(hex) && country.front.depth(hex) <= country.line) {
            text += " There are rivers in the way, so mind the bridges.";
        }
        text + &format!(
            " Take every objective and you win outright. Otherwise the side with more of them after {turns} turns \
             wins, or if that is level, the side whose surviving units are worth more."
        )
    }
}

fn victory(sides: [&Id; 2], turns: u16) -> Vec<VictoryDef> {
    let terms = [
        VictoryDef { grade: Grade::Major, by_turn: Some(turns), all_objectives: true, ..Default::default() },
        VictoryDef { most: Some(Measure::Objectives), ..Default::default() },
        VictoryDef { most: Some(Measure::Value), ..Default::default() },
    ];
    terms.iter().flat_map(|term| sides.map(|side| VictoryDef { side: Some(side.clone()), ..term.clone() })).collect()
}

/// `wanted` as an id, numbered if a mod has taken it.
pub(super) fn unused_id(wanted: &str, taken: impl Fn(&str) -> bool) -> Id {
    let stem = &wanted[..wanted.len().min(56)];
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    let mut ids = std::iter::once(wanted.to_owned()).chain(numbered).filter_map(|id| id.parse::<Id>().ok());
    ids.find(|id| !taken(id.as_str())).expect("numbers do not run out")
}

/// Up to four towns by name, or three and a count of the rest. `None` if there are none.
fn named(mut towns: Vec<String>) -> Option<String> {
    if towns.len() > 4 {
        let rest = towns.split_off(3);
        towns.push(counted(rest.len(), "other town"));
    }
    (!towns.is_empty()).then(|| in_prose(towns))
}
