//! A scenario together with all the data that it is played with.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;
use std::sync::Arc;

use serde::Serialize;
use strum::VariantArray;

use super::armies::Muster;
use super::catalog::Lookup;
use super::command::Staff;
use super::schema::{Carrier, CatalogDef, Id, Rules, ScenarioDef, SideDef, System, VictoryDef, WeatherZone};
use super::tree::Node;
use super::{Catalog, Map, NationId, Placement, Problem, Problems, Side, Terrain, UnitType, json_schema, shape};
use crate::grid::Hex;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub id: Id,
    pub catalog: Catalog,
    pub map: Map,
    pub placements: Vec<Placement>,
    pub staff: Staff,
    /// Those about its files and its mods. A scenario from a save has none.
    pub warnings: Problems,
    def: ScenarioDef,
    allegiance: BTreeMap<NationId, Side>,
}

impl Deref for Scenario {
    type Target = ScenarioDef;

    fn deref(&self) -> &ScenarioDef {
        &self.def
    }
}

/// Two scenarios are the same if they would be written the same.
impl PartialEq for Scenario {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.id == other.id && self.standalone() == other.standalone())
    }
}

impl Eq for Scenario {}

/// A scenario file that needs no other data.
#[derive(Debug, PartialEq, Serialize)]
pub struct Standalone<'a> {
    #[serde(flatten)]
    scenario: &'a ScenarioDef,
    #[serde(flatten)]
    catalog: CatalogDef,
}

impl Standalone<'_> {
    pub fn holds(&self, kind: &Id) -> bool {
        self.catalog.unit_types.contains_key(kind)
    }
}

impl Scenario {
    /// Resolves merged trees whose values `shape` has checked. If there are errors, what it gives
    /// serves only to look for more.
    pub(super) fn build(id: Id, tree: &mut Node, mut data: Node, problems: &mut Problems) -> Option<Self> {
        let catalog = Catalog::build(&mut data, problems);
        shape::check_complete(tree, &json_schema::SCENARIO, problems);
        let (def, catalog): (ScenarioDef, _) = (tree.read(problems)?, catalog?);
        if let Some(first) = &def.first {
            Lookup { tree, problems }.find(&def.sides, "sides", first, tree.at("first"));
        }
        if let Some(zone) = &def.weather.zone {
            let mut lookup = Lookup { tree: data.at("rules").at("weather"), problems };
            lookup.find(&catalog.rules.weather.zones, "zones", zone, tree.at("weather").at("zone"));
        }

        if def.days_per_turn > 0 && def.turns_per_day > 1 {
            let problem = Problem::warning(&tree.at("turns_per_day").span, "with `days_per_turn` this does nothing");
            problems.push(problem.remedy("set one of the two to 0"));
        }

        let lookup = &mut Lookup { tree: &data, problems };
        let map = Map::build(&def.map, tree.at("map"), &catalog, lookup);
        let mut muster = Muster {
            def: &def,
            at: tree,
            catalog: &catalog,
            map: map.as_ref(),
            lookup,
            sides: BTreeMap::new(),
            sides_are_whole: false,
            neutrals: BTreeSet::new(),
        };
        muster.sides();
        let placements = muster.units();
        muster.logistics(&placements);
        muster.strikes(&placements);
        let staff = muster.command(&placements);
        muster.navy(&placements);
        let places = check_places(&mut muster);
        muster.messages(&placements, &places);
        muster.lesson(&placements, &places);
        let tags = def.units.iter().filter_map(|unit| unit.tag.as_ref()).map(Id::as_str).collect();
        for (index, condition) in def.victory.iter().enumerate() {
            check_victory(condition, tree.at("victory").item(index), &places, &tags, &mut muster);
        }
        let allegiance = muster.sides_are_whole.then_some(muster.sides);
        let warnings = Problems::default();
        Some(Self { id, catalog, map: map?, placements, staff, warnings, def, allegiance: allegiance? })
    }

    /// A copy with other armies. `revise` keeps the staff in step with the formations and commanders.
    pub fn revised(&self, revise: impl FnOnce(&mut ScenarioDef, &mut Vec<Placement>, &mut Staff)) -> Self {
        let mut copy = self.clone();
        revise(&mut copy.def, &mut copy.placements, &mut copy.staff);
        copy.def.units = copy.placements.iter().map(|unit| unit.def.clone()).collect();
        copy
    }

    /// A type of a nation at war. A save of this battle holds all such, whichever units it has.
    pub fn lasting_type(&self, id: &Id) -> Option<&Arc<UnitType>> {
        self.catalog.unit_type(id.as_str()).filter(|kind| kind.sold_to.is_some_and(|it| self.side_of(it).is_some()))
    }

    pub fn rules(&self) -> &Rules {
        &self.catalog.rules
    }

    pub fn terrain(&self, hex: Hex) -> &Terrain {
        self.catalog.terrain(self.map.terrain[hex])
    }

    pub fn side(&self, side: Side) -> &SideDef {
        &self.sides[side as usize]
    }

    pub fn side_named(&self, id: &Id) -> Option<Side> {
        self.sides.get_index_of(id).map(|index| Side::BOTH[index])
    }

    pub fn side_of(&self, nation: NationId) -> Option<Side> {
        self.allegiance.get(&nation).copied()
    }

    /// The side that opens each turn.
    pub fn first_side(&self) -> Side {
        self.first.as_ref().and_then(|id| self.side_named(id)).unwrap_or(Side::First)
    }

    pub fn stacking_limit(&self) -> usize {
        self.stacking.unwrap_or(1).into()
    }

    /// The type that a side's wagons, trucks or trains move as. There is one if logistics is on.
    pub fn carrier(&self, side: Side, carrier: Carrier) -> Option<&Arc<UnitType>> {
        let rules = &self.rules().logistics;
        let own = self.side(side).pool(carrier).and_then(|pool| pool.kind.as_ref());
        self.catalog.unit_type(own.unwrap_or([&rules.wagons, &rules.trucks, &rules.trains][carrier as usize]).as_str())
    }

    pub fn weather_zone(&self) -> Option<&WeatherZone> {
        self.rules().weather.zones.get(self.weather.zone.as_ref()?)
    }

    /// The scenario with all the data that it can come to use, for writing into a save.
    pub fn standalone(&self) -> Standalone<'_> {
        let units =
            self.units.iter().flat_map(|unit| [Some(&unit.kind), unit.transport.as_ref(), unit.embarked.as_ref()]);
        let pools = self.sides.values().flat_map(|side| [&side.sea_transports, &side.air_transports]).flatten();
        let mut named: BTreeSet<&Id> = units.flatten().chain(pools.map(|pool| &pool.kind)).collect();
        for side in self.sides.values() {
            named.extend(Carrier::VARIANTS.iter().filter_map(|&carrier| side.pool(carrier)?.kind.as_ref()));
        }
        if self.has(System::Logistics) {
            let rules = &self.rules().logistics;
            named.extend([&rules.wagons, &rules.trucks, &rules.trains]);
        }
        let sold = |kind: &UnitType| self.lasting_type(&kind.id).is_some();
        let catalog = self.catalog.to_def(|kind| sold(kind) || named.contains(&kind.id));
        Standalone { scenario: &self.def, catalog: self.without_spare_weapons(catalog) }
    }
}

fn check_places(muster: &mut Muster) -> BTreeSet<Hex> {
    let mut taken = BTreeSet::new();
    for (index, place) in muster.def.places.iter().enumerate() {
        let at = muster.at.at("places").item(index);
        if muster.on_map(place.hex, at.at("hex")) & !taken.insert(place.hex) {
            let problem = Problem::error(&at.at("hex").span, format!("there are two places on {}", place.hex));
            muster.lookup.problems.push(problem.remedy("move or remove one"));
        }
        if let Some(nation) = &place.nation {
            muster.belligerent(nation, at.at("nation"));
        }
    }
    taken
}

/// Checks that a condition's sides, hexes and tags exist.
fn check_victory(
    condition: &VictoryDef,
    at: &Node,
    places: &BTreeSet<Hex>,
    tags: &BTreeSet<&str>,
    muster: &mut Muster,
) {
    for (index, &hex) in condition.exit.iter().flat_map(|exit| &exit.hexes).enumerate() {
        muster.on_map(hex, at.at("exit").at("hexes").item(index));
    }
    let (def, problems) = (muster.def, &mut *muster.lookup.problems);
    let untested = VictoryDef { side: None, grade: condition.grade, by_turn: condition.by_turn, ..Default::default() };
    match &condition.side {
        Some(side) => drop(Lookup { tree: muster.at, problems }.find(&def.sides, "sides", side, at.at("side"))),
        None if *condition != untested && at.get("side").is_none() => {
            problems.push(
                Problem::error(&at.span, "this condition has tests but no side to pass them").remedy("add `side`"),
            );
        }
        None => {}
    }
    for (index, &hex) in condition.hold.iter().enumerate() {
        if !places.contains(&hex) && !problems.may_hide("places") {
            let problem =
                Problem::error(&at.at("hold").item(index).span, format!("there is no place on {hex} to hold"));
            problems.push(problem.remedy("add one to `places`"));
        }
    }
    for (key, tag) in tagged_tests(condition).filter(|(_, tag)| !tags.contains(tag.as_str())) {
        problems.unknown(&at.at(key).at("tag").span, "unit with the tag", tag.as_str(), tags.iter().copied());
    }
}

/// The tests of a condition that name a tag, each under its key.
pub(super) fn tagged_tests(condition: &VictoryDef) -> impl Iterator<Item = (&'static str, &Id)> {
    let tests = [
        ("destroy", condition.destroy.as_ref().map(|test| &test.tag)),
        ("preserve", condition.preserve.as_ref().map(|test| &test.tag)),
        ("damage", condition.damage.as_ref().map(|test| &test.tag)),
        ("exit", condition.exit.as_ref().map(|test| &test.tag)),
    ];
    tests.into_iter().filter_map(|(key, tag)| Some((key, tag?)))
}
