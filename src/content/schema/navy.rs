//! The keys of the `navy` system.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Class, Id, is_default};

/// Transfer and supply missions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NavyRules {
    /// The percentage of its displacement that a sea transport lifts.
    #[schemars(range(min = 1, max = 1000))]
    pub lift: u16,
    /// The kilograms of lift that one man takes, including baggage.
    #[schemars(range(min = 1, max = 10_000))]
    pub man: u16,
    /// Multiplies the weight of each class; 1 for a class that is left out.
    pub bulk: BTreeMap<Class, u8>,
    /// The men that a unit is weighed as if its type gives none.
    #[schemars(range(min = 1, max = 100_000))]
    pub men: u32,
    /// The tonnes of a ship whose type gives no `displacement`, by class.
    pub displacement: BTreeMap<Class, u32>,
    /// The tonnes of lift that a point of each good takes.
    pub freight: Freight,
    /// A fleet with orders to halt or evade does so while an enemy warship is in sight within this many hexes.
    #[schemars(range(max = 99))]
    pub alarm: u8,
    /// How many hexes from its destination a unit may be put ashore, when there is no room nearer.
    #[schemars(range(min = 1, max = 20))]
    pub beachhead: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Freight {
    /// For a point of ammunition.
    #[schemars(range(min = 1, max = 10_000))]
    pub supply: u16,
    /// For a point of fuel.
    #[schemars(range(min = 1, max = 10_000))]
    pub fuel: u16,
    /// For a strength point.
    #[schemars(range(min = 1, max = 10_000))]
    pub replacements: u16,
}

/// What a ship suffers besides its loss of strength.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DamageRules {
    /// No damage takes a ship's movement below this.
    #[schemars(range(max = 99))]
    pub least_movement: u8,
    /// By id. Each strength point that a ship loses draws one.
    pub effects: IndexMap<Id, EffectDef>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EffectDef {
    /// The name that players see.
    pub name: String,
    /// How often it is drawn, relative to the other effects that the ship can suffer. At 0 it is never drawn.
    pub weight: u8,
    /// The classes that can suffer it; every ship if left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub classes: Vec<Class>,
    /// The most that a ship can have at once; no limit if left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub most: Option<u8>,
    /// What each one takes from the ship.
    #[serde(default, skip_serializing_if = "is_default")]
    pub costs: RatingPenalty,
    /// The percentage of the ship that it floods. At 100 the ship sinks.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 100))]
    pub flooding: u8,
    /// The job that repairs it. Without one the effect is temporary, and ends with the ship's half-turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repair: Option<JobDef>,
}

/// Points off a ship's ratings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Handicap")]
pub struct RatingPenalty {
    /// A ship keeps at least `rules.damage.least_movement`.
    #[serde(skip_serializing_if = "is_default")]
    pub movement: u8,
    /// Against every kind of target.
    #[serde(skip_serializing_if = "is_default")]
    pub attack: u8,
    /// Against ships, besides `attack`.
    #[serde(skip_serializing_if = "is_default")]
    pub naval_attack: u8,
    /// Against every kind of attacker.
    #[serde(skip_serializing_if = "is_default")]
    pub defence: u8,
    /// A ship that has lost any also loses its first strike.
    #[serde(skip_serializing_if = "is_default")]
    pub initiative: u8,
    /// A ship always sees the next hex.
    #[serde(skip_serializing_if = "is_default")]
    pub spotting: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct JobDef {
    /// The repair points that it takes.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub points: u32,
    /// Jobs with a higher priority are done first.
    pub priority: u8,
    /// Only a yard that is large enough for the ship can do it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub major: bool,
}

/// The repair of ships.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RepairRules {
    /// Points a day for each level of a port.
    pub port: u16,
    /// Points a day for each level of a shipyard.
    pub yard: u16,
    /// Points a day from a repair ship.
    pub repair_ship: u16,
    /// A yard does major jobs on ships of up to this many tonnes for each of its levels.
    pub yard_tonnes: u16,
    /// The percentage by which all points are scaled, so that a ship can return within a short battle.
    #[schemars(range(max = 10_000))]
    pub scale: u16,
    /// The job that gives back one strength point.
    pub hull: JobDef,
}
