//! The keys of a test, which events, bonus objectives, victory conditions and campaigns share, and of the areas that
//! tests name.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Class, Domain, Id, Location, Sky, is_default};
use crate::grid::Hex;

/// A set of hexes. It is all that `around`, `from` and `hexes` give together, less those in `except`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AreaDef {
    /// What players see it called. If left out, its id is used, with spaces for underscores.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// The centre of a circle.
    #[serde(skip_serializing_if = "is_default")]
    pub around: Option<Hex>,
    /// The circle's radius.
    #[schemars(range(max = 99))]
    #[serde(skip_serializing_if = "is_default")]
    pub radius: u8,
    /// One corner of a rectangle.
    #[serde(skip_serializing_if = "is_default")]
    pub from: Option<Hex>,
    /// The rectangle's opposite corner.
    #[serde(skip_serializing_if = "is_default")]
    pub to: Option<Hex>,
    /// Single hexes.
    #[serde(skip_serializing_if = "is_default")]
    pub hexes: Vec<Hex>,
    /// Hexes that are left out.
    #[serde(skip_serializing_if = "is_default")]
    pub except: Vec<Hex>,
}

/// Something that is true or false of a battle. Every key that is given must hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TestDef {
    /// It is this turn, or one of these.
    #[serde(skip_serializing_if = "is_default")]
    pub turn: Option<TurnRange>,
    /// It is this side's half of the turn.
    #[serde(skip_serializing_if = "is_default")]
    pub moving: Option<Id>,
    /// The sky is one of these.
    #[schemars(extend("x-one-or-many" = true))]
    #[serde(skip_serializing_if = "is_default")]
    pub sky: Vec<Sky>,
    /// The game was set up with one of these difficulties.
    #[schemars(extend("x-one-or-many" = true))]
    #[serde(skip_serializing_if = "is_default")]
    pub difficulty: Vec<Difficulty>,
    /// The side that `hold` is about.
    #[serde(skip_serializing_if = "is_default")]
    pub side: Option<Id>,
    /// `side` owns these places, and every place in these areas.
    #[schemars(extend("x-one-or-many" = true))]
    #[serde(skip_serializing_if = "is_default")]
    pub hold: Vec<Location>,
    /// A place has been captured, whoever owns it now.
    #[serde(skip_serializing_if = "is_default")]
    pub captured: Option<CapturedTest>,
    /// The bridge on this hex is down.
    #[serde(skip_serializing_if = "is_default")]
    pub bridge_down: Option<Hex>,
    /// So many such units are on the map.
    #[serde(skip_serializing_if = "is_default")]
    pub units: Option<UnitsTest>,
    /// So many such units are in sight of their enemy.
    #[serde(skip_serializing_if = "is_default")]
    pub sighted: Option<UnitsTest>,
    /// So many such units have been attacked, assaulted or struck in this battle. `in` is where that happened.
    #[serde(skip_serializing_if = "is_default")]
    pub attacked: Option<UnitsTest>,
    /// So many such units have been destroyed, have surrendered or have been disbanded.
    #[serde(skip_serializing_if = "is_default")]
    pub lost: Option<UnitsTest>,
    /// This event or message has fired.
    #[serde(skip_serializing_if = "is_default")]
    pub after: Option<Id>,
    /// The turns that must have passed since `after` first fired.
    #[serde(skip_serializing_if = "is_default")]
    pub delay: u8,
    /// This event's `chance` was rolled, and did not come up.
    #[serde(skip_serializing_if = "is_default")]
    pub missed: Option<Id>,
    /// The choice with this id has been made.
    #[serde(skip_serializing_if = "is_default")]
    pub chose: Option<Id>,
    /// This bonus objective has been completed.
    #[serde(skip_serializing_if = "is_default")]
    pub completed: Option<Id>,
    /// This bonus objective has failed.
    #[serde(skip_serializing_if = "is_default")]
    pub failed: Option<Id>,
    /// At least one of these holds.
    #[schemars(length(max = 50))]
    #[serde(skip_serializing_if = "is_default")]
    pub any: Vec<TestDef>,
    /// All of these hold. It lets one key be used twice.
    #[schemars(length(max = 50))]
    #[serde(skip_serializing_if = "is_default")]
    pub all: Vec<TestDef>,
    /// This does not hold.
    #[serde(skip_serializing_if = "is_default")]
    pub not: Option<Box<TestDef>>,
    /// Only in an event's own `when`: the percentage chance that it fires. It is rolled once, when the rest holds.
    #[schemars(range(min = 1, max = 100))]
    #[serde(skip_serializing_if = "is_default")]
    pub chance: Option<u8>,
    /// Only in an event's own `when`: the event can fire again, this many turns after it last fired or missed.
    #[schemars(range(min = 1))]
    #[serde(skip_serializing_if = "is_default")]
    pub every: Option<u8>,
}

impl TestDef {
    /// This test and all those within it.
    pub fn with_nested(&self) -> Vec<&Self> {
        let mut tests = vec![self];
        for inner in self.any.iter().chain(&self.all).chain(self.not.as_deref()) {
            tests.extend(inner.with_nested());
        }
        tests
    }

    /// The key and value of each of its tests that counts units.
    pub fn unit_tests(&self) -> impl Iterator<Item = (&'static str, &UnitsTest)> {
        let tests =
            [("units", &self.units), ("sighted", &self.sighted), ("attacked", &self.attacked), ("lost", &self.lost)];
        tests.into_iter().filter_map(|(key, test)| Some((key, test.as_ref()?)))
    }
}

/// A span of turns. A number alone stands for that one turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("x-short-for" = ["from", "until"]))]
pub struct TurnRange {
    /// The first turn.
    #[schemars(range(min = 1, max = 999))]
    #[serde(skip_serializing_if = "is_default")]
    pub from: Option<u16>,
    /// The last turn.
    #[schemars(range(min = 1, max = 999))]
    #[serde(skip_serializing_if = "is_default")]
    pub until: Option<u16>,
}

impl TurnRange {
    pub fn first(self) -> u16 {
        self.from.unwrap_or(1)
    }

    pub fn last(self) -> u16 {
        self.until.unwrap_or(u16::MAX)
    }
}

/// A hex alone stands for `place`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("x-short-for" = ["place"]))]
pub struct CapturedTest {
    /// The place's hex.
    pub place: Hex,
    /// The side whose capture counts; either if left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Option<Id>,
}

/// Which units count, and how many of them there must be.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct UnitsTest {
    /// The side that they belong to.
    #[serde(skip_serializing_if = "is_default")]
    pub side: Option<Id>,
    /// Their `tag`, or the id of a formation that they began in.
    #[serde(skip_serializing_if = "is_default")]
    pub tag: Option<Id>,
    /// They are of one of these classes.
    #[schemars(extend("x-one-or-many" = true))]
    #[serde(skip_serializing_if = "is_default")]
    pub class: Vec<Class>,
    /// They are of one of these types.
    #[serde(rename = "type")]
    #[schemars(extend("x-one-or-many" = true))]
    #[serde(skip_serializing_if = "is_default")]
    pub kind: Vec<Id>,
    /// They are on land, at sea or in the air. A passenger counts as its transport does.
    #[serde(skip_serializing_if = "is_default")]
    pub domain: Option<Domain>,
    /// They are in this area, or on this hex. `lost` does not take it.
    #[serde(rename = "in")]
    #[serde(skip_serializing_if = "is_default")]
    pub within: Option<Location>,
    /// The fewest. It is 1 if neither this, `at_most` nor `percent` is given.
    #[serde(skip_serializing_if = "is_default")]
    pub at_least: Option<u16>,
    /// The most.
    #[serde(skip_serializing_if = "is_default")]
    pub at_most: Option<u16>,
    /// Only for `lost`: the share of such units in the scenario's list that is lost. Bought units do not count.
    #[schemars(range(min = 1, max = 100))]
    #[serde(skip_serializing_if = "is_default")]
    pub percent: Option<u8>,
}

impl UnitsTest {
    pub fn fewest(&self) -> usize {
        let has_other_bound = self.at_most.is_some() || self.percent.is_some();
        self.at_least.map_or(usize::from(!has_other_bound), usize::from)
    }

    pub fn most(&self) -> usize {
        self.at_most.map_or(usize::MAX, usize::from)
    }
}

/// It is chosen as a game is set up, and changes only what a scenario's tests make of it.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}
