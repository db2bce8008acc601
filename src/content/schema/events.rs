//! The keys of a scenario's events, its bonus objectives and its orders for the computer.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ground, Id, Location, Sky, TestDef, is_default};
use crate::grid::Hex;

/// Something that happens when a test holds. Its actions run in the order of the keys here.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct EventDef {
    /// What players see it called, where a victory condition or a bonus objective refers to it.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// When it fires. If left out, it fires as the battle starts.
    #[serde(skip_serializing_if = "is_default")]
    pub when: TestDef,
    /// The side on whose knowledge `when` is judged, or `"truth"`. If left out, `when` must hold as far as each side
    /// knows that the event tells something.
    #[serde(skip_serializing_if = "is_default")]
    pub judge: Option<Id>,
    /// Messages for the players.
    #[schemars(extend("x-one-or-many" = true))]
    #[serde(skip_serializing_if = "is_default")]
    pub say: Vec<SayDef>,
    /// Prestige that each side gains or loses, as `{ allies = 100, axis = -50 }`.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(extend("additionalProperties" = { "type": "integer", "minimum": -100_000, "maximum": 100_000 }))]
    pub prestige: IndexMap<Id, i32>,
    /// Bonus objectives that are given or settled.
    #[schemars(extend("x-one-or-many" = true))]
    #[serde(skip_serializing_if = "is_default")]
    pub objective: Vec<ObjectiveChange>,
    /// Changes to the ground, the weather, units or the length of the battle.
    #[schemars(extend("x-one-or-many" = true))]
    #[serde(skip_serializing_if = "is_default")]
    pub change: Vec<ChangeDef>,
    /// The tags or formations whose units leave the battle. They do not count as lost.
    #[schemars(extend("x-one-or-many" = true))]
    #[serde(skip_serializing_if = "is_default")]
    pub withdraw: Vec<Id>,
    /// New orders for the computer.
    #[schemars(extend("x-one-or-many" = true))]
    #[serde(skip_serializing_if = "is_default")]
    pub order: Vec<OrdersDef>,
    /// Units that enter. Until then they wait off the map.
    #[schemars(extend("x-one-or-many" = true))]
    #[serde(skip_serializing_if = "is_default")]
    pub arrive: Vec<ArrivalDef>,
    /// What a side is shown, until the end of this half-turn.
    #[schemars(extend("x-one-or-many" = true))]
    #[serde(skip_serializing_if = "is_default")]
    pub reveal: Vec<RevealDef>,
    /// A choice for one side.
    #[serde(skip_serializing_if = "is_default")]
    pub ask: Option<QuestionDef>,
}

/// A text alone is told to both sides.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("x-short-for" = ["text"]))]
pub struct SayDef {
    /// The side that is told; both if left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to: Option<Id>,
    /// What it is told.
    #[schemars(extend("format" = "text"))]
    pub text: String,
}

/// A tag alone stands for `tag`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("x-short-for" = ["tag"]))]
pub struct ArrivalDef {
    /// The units' tag, or their formation's id.
    pub tag: Id,
    /// The hex or area where they enter, if not each on its own hex.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Location>,
    /// The turns that they take to come. At 0 they come at once if their side has the move, and otherwise as it gets
    /// it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub delay: u8,
}

/// Each key names one of the scenario's `objectives`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ObjectiveChange {
    /// Gives it to its side, which does not have it until then.
    #[serde(skip_serializing_if = "is_default")]
    pub add: Option<Id>,
    /// Completes it, if it is open.
    #[serde(skip_serializing_if = "is_default")]
    pub complete: Option<Id>,
    /// Fails it, if it is open.
    #[serde(skip_serializing_if = "is_default")]
    pub fail: Option<Id>,
}

impl ObjectiveChange {
    /// The key and value of each objective that it names.
    pub fn named(&self) -> impl Iterator<Item = (&'static str, &Id)> {
        let keys = [("add", &self.add), ("complete", &self.complete), ("fail", &self.fail)];
        keys.into_iter().filter_map(|(key, id)| Some((key, id.as_ref()?)))
    }
}

/// One change. Give one of `terrain`, `bridge`, `owner`, `sky`, `unit` and `last_turn`, and the keys that go with it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ChangeDef {
    /// The terrain that the hexes of `in` become. Those with a place or a bridge keep theirs.
    #[serde(skip_serializing_if = "is_default")]
    pub terrain: Option<Id>,
    /// The nation that gets the places of `in`.
    #[serde(skip_serializing_if = "is_default")]
    pub owner: Option<Id>,
    /// The hex or area for `terrain` or `owner`.
    #[serde(rename = "in")]
    #[serde(skip_serializing_if = "is_default")]
    pub within: Option<Location>,
    /// The hex of a bridge that falls.
    #[serde(skip_serializing_if = "is_default")]
    pub bridge: Option<Hex>,
    /// The bridge is put up again instead.
    #[serde(skip_serializing_if = "is_default")]
    pub rebuilt: bool,
    /// The side that does this to the bridge, and so knows of it. Any other learns of it by looking.
    #[serde(skip_serializing_if = "is_default")]
    pub by: Option<Id>,
    /// The sky from now on.
    #[serde(skip_serializing_if = "is_default")]
    pub sky: Option<Sky>,
    /// The ground under that sky. If left out, it follows from the sky as usual.
    #[serde(skip_serializing_if = "is_default")]
    pub ground: Option<Ground>,
    /// How many turns that sky lasts, this one included; 1 if left out.
    #[schemars(range(min = 1))]
    #[serde(skip_serializing_if = "is_default")]
    pub turns: Option<u8>,
    /// The tag or formation whose units on the map change.
    #[serde(skip_serializing_if = "is_default")]
    pub unit: Option<Id>,
    /// Their new strength.
    #[schemars(range(min = 1, max = 20))]
    #[serde(skip_serializing_if = "is_default")]
    pub strength: Option<u8>,
    /// The strength points that each loses. It keeps at least one.
    #[schemars(range(max = 20))]
    #[serde(skip_serializing_if = "is_default")]
    pub lose: u8,
    /// Their new experience.
    #[serde(skip_serializing_if = "is_default")]
    pub experience: Option<u16>,
    /// Their new entrenchment.
    #[schemars(range(max = 40))]
    #[serde(skip_serializing_if = "is_default")]
    pub entrenchment: Option<u8>,
    /// Their new fuel, up to what they hold.
    #[serde(skip_serializing_if = "is_default")]
    pub fuel: Option<u16>,
    /// Their new ammunition, up to what they hold.
    #[serde(skip_serializing_if = "is_default")]
    pub ammo: Option<u16>,
    /// The battle's new last turn.
    #[schemars(range(min = 1, max = 999))]
    #[serde(skip_serializing_if = "is_default")]
    pub last_turn: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RevealDef {
    /// The side that is shown.
    pub to: Id,
    /// The hex or area that it sees.
    #[serde(default, skip_serializing_if = "is_default")]
    pub area: Option<Location>,
    /// The tag or formation of enemy units that it spots, wherever they are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tag: Option<Id>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct QuestionDef {
    /// The side that chooses. If it ends its half-turn first, it takes the first choice that is free.
    pub to: Id,
    /// What it is asked.
    #[schemars(extend("format" = "text"))]
    pub text: String,
    /// What it can choose. At least one must be free. Events follow from a choice by the test `chose`.
    #[schemars(length(min = 2, max = 9))]
    pub choices: Vec<AnswerDef>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AnswerDef {
    /// The name by which the test `chose` knows it.
    pub id: Id,
    /// The choice, as the player reads it.
    pub text: String,
    /// What it costs in prestige.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: u16,
    /// How likely the computer is to take it, against the others; 1 if left out. At 0 it does not.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weight: Option<u8>,
}

/// A goal for the units that the computer plays. Give one of `wait`, `hold`, `attack`, `retreat` and `escort`, with or
/// without `land`. With none, the units are free.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct OrdersDef {
    /// Only in an event: the tag or formation that gets the orders.
    #[serde(skip_serializing_if = "is_default")]
    pub units: Option<Id>,
    /// They stay where they are, and fire at what comes within range.
    #[serde(skip_serializing_if = "is_default")]
    pub wait: bool,
    /// They go to this area or hex, and do not leave it.
    #[serde(skip_serializing_if = "is_default")]
    pub hold: Option<Location>,
    /// They take this area or hex, and then stay by it.
    #[serde(skip_serializing_if = "is_default")]
    pub attack: Option<Location>,
    /// They go to this area or hex without turning aside to fight, and then hold it.
    #[serde(skip_serializing_if = "is_default")]
    pub retreat: Option<Location>,
    /// They keep beside the units of this tag or formation, and are free once those are gone.
    #[serde(skip_serializing_if = "is_default")]
    pub escort: Option<Id>,
    /// Areas or hexes that they pass on the way to `hold`, `attack` or `retreat`, in this order.
    #[schemars(length(max = 20))]
    #[schemars(extend("x-one-or-many" = true))]
    #[serde(skip_serializing_if = "is_default")]
    pub via: Vec<Location>,
    /// The drop zone or beach where they get off their aircraft or ships.
    #[serde(skip_serializing_if = "is_default")]
    pub land: Option<Location>,
}

impl OrdersDef {
    /// The key and value of each hex or area that it names.
    pub fn locations(&self) -> impl Iterator<Item = (&'static str, &Location)> {
        let keys = [("hold", &self.hold), ("attack", &self.attack), ("retreat", &self.retreat), ("land", &self.land)];
        let single = keys.into_iter().filter_map(|(key, location)| Some((key, location.as_ref()?)));
        single.chain(self.via.iter().map(|location| ("via", location)))
    }

    pub fn is_free(&self) -> bool {
        !self.wait && self.escort.is_none() && self.locations().next().is_none()
    }
}

/// A task that earns prestige, and that victory conditions and campaigns can test. It is judged on what its side knows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BonusObjectiveDef {
    /// The side that has it. The enemy never learns of it.
    pub side: Id,
    /// What is to be done, in a line.
    pub text: String,
    /// It is completed as soon as this holds. If left out, only an event completes it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Option<TestDef>,
    /// `when` is tested only as the battle ends, as for units that must survive.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at_end: bool,
    /// It fails as soon as this holds. It also fails if it is open when the battle ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fails: Option<TestDef>,
    /// It fails once this turn is over.
    #[schemars(range(min = 1, max = 999))]
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_turn: Option<u16>,
    /// What completing it earns.
    #[serde(default, skip_serializing_if = "is_default")]
    pub prestige: u16,
}
