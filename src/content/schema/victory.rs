//! The keys of a victory condition.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Id, is_default};
use crate::grid::Hex;

/// A way for the game to end. Every test that is given must hold. With no tests it always holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct VictoryDef {
    /// The winner. Without one the game is drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub side: Option<Id>,
    /// How great a victory it is.
    pub grade: Grade,
    /// It ends the game as soon as it holds, up to this turn. If left out it is tried only after the last turn.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = 1, max = 999))]
    pub by_turn: Option<u16>,
    /// The side holds every objective.
    #[serde(skip_serializing_if = "is_default")]
    pub all_objectives: bool,
    /// The side holds at least this many objectives.
    #[serde(skip_serializing_if = "is_default")]
    pub objectives: u16,
    /// The side holds these places.
    #[serde(skip_serializing_if = "is_default")]
    pub hold: Vec<Hex>,
    /// With logistics, a place counts as held only if it has an open path to a source or a supply head.
    #[serde(skip_serializing_if = "is_default")]
    pub in_supply: bool,
    /// The enemy has lost the units with a tag.
    #[serde(skip_serializing_if = "is_default")]
    pub destroy: Option<TaggedDef>,
    /// The side still has the units with a tag.
    #[serde(skip_serializing_if = "is_default")]
    pub preserve: Option<TaggedDef>,
    /// The enemy's units with a tag have lost a share of their strength.
    #[serde(skip_serializing_if = "is_default")]
    pub damage: Option<DamageDef>,
    /// The side's units with a tag have left the map by certain hexes.
    #[serde(skip_serializing_if = "is_default")]
    pub exit: Option<ExitDef>,
    /// The side has more of this than the enemy.
    #[serde(skip_serializing_if = "is_default")]
    pub most: Option<Measure>,
    /// This test holds. It is judged on the true position.
    #[serde(skip_serializing_if = "is_default")]
    pub when: Option<super::TestDef>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Grade {
    Major,
    #[default]
    Minor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Objectives,
    /// The price of its surviving units, in proportion to their strength.
    Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TaggedDef {
    /// The `tag` of the units.
    pub tag: Id,
    /// How many of them; all if left out.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = 1))]
    pub count: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DamageDef {
    /// The `tag` of the units.
    pub tag: Id,
    /// The share of their starting strength.
    #[schemars(range(min = 1, max = 100))]
    pub percent: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExitDef {
    /// The `tag` of the units.
    pub tag: Id,
    /// How many of them; all if left out.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = 1))]
    pub count: Option<u16>,
    /// A tagged unit that ends a move on one of these leaves the map.
    #[schemars(length(min = 1))]
    pub hexes: Vec<Hex>,
}
