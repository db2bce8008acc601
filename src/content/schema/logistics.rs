//! The keys of the `logistics` system.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rules::table;
use super::{Id, is_default};
use crate::grid::{Hex, Size};

/// Declares an enum that files write as one of a fixed set of words.
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident { $($body:tt)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
        #[derive(strum::Display, strum::EnumString, strum::VariantArray)]
        $(#[$meta])*
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum $name { $($body)* }
    };
}

choice! {
    System {
        /// Moving, fighting and buying. It is always on.
        Classic,
        /// Supply lines, convoys and isolation.
        Logistics,
        /// Commanders, and land battles fought by the hour.
        Command,
        /// Transfer and supply missions, and the damage and repair of ships.
        Navy,
        /// Long-range strikes, garrisons and federations.
        Strikes,
    }
}

choice! {
    Carrier { Wagons, Trucks, Trains }
}

choice! {
    Edge { North, East, South, West }
}

impl Edge {
    /// Whether a hex of a map of this size lies along it.
    pub fn has(self, size: Size, hex: Hex) -> bool {
        match self {
            Self::North => hex.row == 0,
            Self::East => hex.col as u16 == size.width - 1,
            Self::South => hex.row as u16 == size.height - 1,
            Self::West => hex.col == 0,
        }
    }
}

choice! {
    #[derive(Default)]
    Priority {
        High,
        #[default]
        Normal,
        Low,
        /// It asks for nothing, and so holds no convoy.
        Off,
    }
}

choice! {
    StoreRole {
        /// Holds supply and replacements.
        Depot,
        /// Holds fuel.
        Dump,
        /// Holds all three, needs no path to the rear, and never moves.
        SupplyHead,
    }
}

/// How far each band reaches, in movement points along the path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bands {
    /// The reach of the Close band.
    #[schemars(range(max = 99))]
    pub close: u8,
    /// The reach of the Normal band, which is at least that of Close.
    #[schemars(range(max = 99))]
    pub normal: u8,
    /// The reach of the Extended band, beyond which nothing is supplied.
    #[schemars(range(max = 99))]
    pub extended: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct GoodsDef {
    /// Ammunition, in fights. Rations are drawn from it too.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 100_000))]
    pub supply: u32,
    /// In movement points.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 100_000))]
    pub fuel: u32,
    /// In strength points.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 100_000))]
    pub replacements: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StoreDef {
    /// Which goods it holds.
    pub role: StoreRole,
    /// The most that it holds.
    pub maximum: GoodsDef,
    /// What it gains in a turn with a strategic link. It fills up if this is left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rate: Option<GoodsDef>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CarrierDef {
    /// Points in the pool, for convoys and loaded units to share.
    pub count: u16,
    /// The land transport that they move as, if not the one in `rules.logistics`.
    #[serde(default, rename = "type", skip_serializing_if = "is_default")]
    pub kind: Option<Id>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LogisticsRules {
    /// The bands of a headquarters or store that has none of its own.
    pub bands: Bands,
    /// The percentage delivered in the Close, Normal and Extended bands.
    pub band_share: Shares,
    /// The percentage let through when the headquarters is in a store's Close, Normal and Extended bands.
    pub link_share: Shares,
    /// What a supply path pays for a hex that takes a whole move, or that only the friend on it could enter.
    #[schemars(range(min = 1, max = 99))]
    pub hard_going: u8,
    /// How many hexes from a store a unit can be and still fetch its own supplies.
    #[schemars(range(max = 20))]
    pub fallback_reach: u8,
    /// The percentage that a unit gets when it fetches its own.
    #[schemars(range(max = 100))]
    pub fallback_share: u8,
    /// The most that a unit asks for in a turn, as a percentage of its capacity.
    #[schemars(range(max = 100))]
    pub most_asked: u8,
    /// The most strength points that a unit asks for in a turn.
    #[schemars(range(max = 10))]
    pub most_replacements: u8,
    /// Pool points that a convoy holds.
    pub convoy_points: u8,
    /// Pool points that a loaded unit holds.
    pub load_points: u8,
    /// For how many further turns plans avoid a hex on which a convoy was stopped.
    pub stop_memory: u8,
    /// A side with no pools has this many trucks for every 100 of its land units.
    pub default_trucks: u8,
    /// The land transport that wagons move as.
    pub wagons: Id,
    /// The land transport that trucks move as.
    pub trucks: Id,
    /// The land transport that trains move as.
    pub trains: Id,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Shares {
    /// The percentage in the Close band.
    #[schemars(range(max = 100))]
    pub close: u8,
    /// The percentage in the Normal band.
    #[schemars(range(max = 100))]
    pub normal: u8,
    /// The percentage in the Extended band.
    #[schemars(range(max = 100))]
    pub extended: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct IsolationRules {
    /// How many turns an isolated unit is safe for, after the turn in which it is marked as isolated.
    pub grace: u8,
    /// The troop quality of a unit that has none of its own.
    #[schemars(range(min = 1, max = 10))]
    pub quality: u8,
    /// The percentage chance of attrition for each turn since the unit was marked as isolated, before the terrain's
    /// modifier.
    #[schemars(range(max = 100))]
    pub attrition_chance: u8,
    /// The percentage of full strength that attrition takes.
    #[schemars(range(max = 100))]
    pub attrition_loss: u8,
    /// A unit surrenders outright below this percentage of full strength, less its quality.
    #[schemars(range(max = 100))]
    pub collapse: u8,
    /// Each point of quality takes this off the percentage chance of surrender.
    #[schemars(range(max = 100))]
    pub resolve: u8,
    /// The same for paratroops and fanatics.
    #[schemars(range(max = 100))]
    pub fanatic_resolve: u8,
    /// Added to the attack and defence grades of an isolated unit after its `grace` turns.
    pub grades: i8,
}

table! {
    /// Rations are counted in percent of what a unit eats in a turn of rest.
    UpkeepRules {
        /// How many men one point of supply feeds for a turn of rest. With 0, nobody eats.
        #[schemars(range(max = 1_000_000))]
        pub men_per_point: u32,
        /// The rations that a unit eats in a turn in which it moves or fights.
        #[schemars(range(min = 100, max = 1000))]
        pub active: u16,
        /// The rations that a unit carries.
        #[schemars(range(max = 10_000))]
        pub carried: u16,
        /// The percentage of its units' rations that cost a store nothing while it has a strategic link or is overseas.
        /// Lower it if the scenario's stocks and rates allow for upkeep.
        #[schemars(range(max = 100))]
        pub free_share: u8,
        /// Added to the attack and defence grades of a hungry unit.
        pub grades: i8,
        /// For how many turns a unit is hungry before it begins to waste away.
        pub grace: u8,
        /// The percentage of full strength that it then loses in each turn.
        #[schemars(range(max = 100))]
        pub wasting: u8,
        /// A side is warned of a store that will be empty within this many turns.
        pub warning: u8,
    }
}

table! {
    AirliftRules {
        /// The supply that one transport aircraft lands in a turn, in hundredths of a point.
        #[schemars(range(max = 100_000))]
        pub load: u32,
        /// How many hexes an airlift can fly from an airfield that has a supply line.
        pub range: u8,
        /// Units fetch from where it lands if an open path of at most this many hexes leads there.
        #[schemars(range(max = 20))]
        pub reach: u8,
        /// The percentage that arrives under an overcast sky.
        #[schemars(range(max = 100))]
        pub overcast: u8,
        /// The percentage that arrives in rain or snow.
        #[schemars(range(max = 100))]
        pub precipitation: u8,
        /// The percentage that is recovered when it is dropped, for want of an airfield.
        #[schemars(range(max = 100))]
        pub dropped: u8,
        /// Fighters within this many hexes of where it lands intercept it or escort it.
        #[schemars(range(max = 20))]
        pub fighter_reach: u8,
        /// The percentage that is turned back by each ten strength points of enemy fighters beyond those of the escort.
        #[schemars(range(max = 100))]
        pub intercepted: u8,
        /// The percentage chance, for the same ten points, that one transport aircraft is shot down.
        #[schemars(range(max = 100))]
        pub shot_down: u8,
    }
}
