//! The keys of a lesson.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Id, is_default};
use crate::grid::Hex;

/// Makes a scenario a lesson: the steps that the player of its first side is led through.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LessonDef {
    /// The steps, in the order that they are asked for.
    #[schemars(length(min = 1, max = 100))]
    pub steps: Vec<LessonStepDef>,
    /// What the player is told when it is finished.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(extend("format" = "text"))]
    pub closing: String,
    /// Scenarios and campaigns to offer then, besides the next lesson.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(length(max = 3))]
    pub then: Vec<Id>,
    /// The computer plays the other side from the start. Otherwise it gives no orders until the lesson is finished.
    #[serde(default, skip_serializing_if = "is_default")]
    pub opposed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LessonStepDef {
    /// The prompt. An action in braces, such as `{end_turn}`, becomes the player's key for it, and `{mark}` the
    /// pointer.
    #[schemars(extend("format" = "text"))]
    pub text: String,
    /// The tag of the player's unit that is to act. It is pointed at until it is selected. If it is lost, the step is
    /// skipped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unit: Option<Id>,
    /// The tag of a unit to point at, of either side. If it is lost, the step is skipped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Option<Id>,
    /// A hex to point at, in place of the target.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hex: Option<Hex>,
    /// The step is done when this holds. Without it the step is only to be read, and Enter goes on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub until: Option<LessonTest>,
    /// The step is skipped when this holds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unless: Option<LessonTest>,
    /// Prompts for the stages of the step. The last one whose test holds is shown in place of `text`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(length(max = 20))]
    pub cues: Vec<CueDef>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CueDef {
    /// The test under which it is shown.
    pub when: LessonTest,
    /// The prompt, written as a step's is.
    #[schemars(extend("format" = "text"))]
    pub text: String,
}

/// Every key that is given must hold. "The spot" is the step's `hex`, or else the hex of its `target`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LessonTest {
    /// In `until` only: the player gives this order, to the step's unit if it is an order for one unit.
    #[serde(skip_serializing_if = "is_default")]
    pub order: Option<Verb>,
    /// The step's unit is at most this many hexes from the spot.
    #[serde(skip_serializing_if = "is_default")]
    pub within: Option<u8>,
    /// The player holds the place on this hex.
    #[serde(skip_serializing_if = "is_default")]
    pub holds: Option<Hex>,
    /// Whether an enemy is seen on the spot.
    #[serde(skip_serializing_if = "is_default")]
    pub defended: Option<bool>,
    /// Whether a battle for the spot is going on.
    #[serde(skip_serializing_if = "is_default")]
    pub contested: Option<bool>,
    /// Whether the step's unit is isolated.
    #[serde(skip_serializing_if = "is_default")]
    pub isolated: Option<bool>,
    /// Whether the step's unit has damage for a dockyard to repair.
    #[serde(skip_serializing_if = "is_default")]
    pub damaged: Option<bool>,
    /// This turn has come.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = 1, max = 999))]
    pub turn: Option<u16>,
    /// This screen is open. In `until`, it has been opened and left again.
    #[serde(skip_serializing_if = "is_default")]
    pub screen: Option<Window>,
    /// Whether the step's unit is selected.
    #[serde(skip_serializing_if = "is_default")]
    pub selected: Option<bool>,
    /// Whether several units are selected together.
    #[serde(skip_serializing_if = "is_default")]
    pub grouped: Option<bool>,
    /// Whether the cursor is on the spot.
    #[serde(skip_serializing_if = "is_default")]
    pub pointing: Option<bool>,
    /// Whether the supply overlay is on.
    #[serde(skip_serializing_if = "is_default")]
    pub overlay: Option<bool>,
}

impl LessonTest {
    /// Whether it tests the state of the screen, which a save does not record.
    pub fn tests_screen(&self) -> bool {
        self.screen.is_some() || [self.selected, self.grouped, self.pointing, self.overlay].iter().any(Option::is_some)
    }
}

/// The first word of an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Verb {
    Move,
    Attack,
    Bomb,
    Blow,
    Rebuild,
    Answer,
    Resupply,
    Replace,
    Upgrade,
    Buy,
    Disband,
    Deploy,
    Mount,
    Dismount,
    Embark,
    Land,
    Jump,
    Goto,
    Sleep,
    Wake,
    Skip,
    Attach,
    Priority,
    Request,
    Convoy,
    Load,
    Unload,
    Airlift,
    End,
    Assault,
    Commit,
    Withdraw,
    March,
    Aid,
    Defend,
    Form,
    Assign,
    Dissolve,
    Appoint,
    Rename,
    Countermand,
    Transfer,
    Supply,
    Mission,
    Cancel,
    Repair,
    Strike,
    Garrison,
    Restock,
}

/// A screen that a lesson can test for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Window {
    Help,
    Objectives,
    Details,
    Odds,
    Log,
    Units,
    Orders,
    Purchase,
    Logistics,
    SupplyReport,
    Airlift,
    /// The standing orders for defence.
    Defence,
    OrderOfBattle,
    Assault,
    Battle,
    Missions,
    Dockyard,
    Strike,
    StrikeReport,
    Garrisons,
    Newspaper,
    Losses,
    /// The map, while the player chooses a hex for a unit that is bought or deployed.
    Placing,
    /// A change of organisation that awaits confirming.
    Proposal,
    /// The first stage of setting up a transfer.
    Troops,
    /// The second stage of a transfer, and the first of a supply mission.
    Fleet,
    /// The stage after `fleet`.
    Route,
    /// The last stage.
    Plan,
}
