//! What happens in a game. An event carries its outcome, so applying it takes no dice and no rules.

use serde::{Deserialize, Serialize};

use crate::content::schema::{Carrier, Date, Id, Priority, is_default};
use crate::game::rules::classic::Weather;
use crate::game::rules::command::CommandEvent;
use crate::game::rules::logistics::{
    Allotment, BreakCause, DeliveryProblem, Goods, LineBreak, Obstacle, PendingLoad, ReplacementRequest,
};
use crate::game::rules::navy::NavyEvent;
use crate::game::rules::strikes::StrikesEvent;
use crate::game::{
    Contact, Experience, Fight, Outcome, Phase, Side, StandingOrder, Stocks, Strength, Turn, Unit, UnitId,
};
use crate::grid::Hex;

/// One change to the game. Figures are the values after the change unless they say otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(remote = "Self", tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// The position becomes that which the scenario sets out.
    BattleBegan {
        battle: Id,
    },
    TurnBegan {
        turn: Turn,
        date: Date,
        weather: Weather,
    },
    /// The side's units are fresh, and both sides' seen hexes are forgotten.
    HalfTurnBegan {
        side: Side,
        #[serde(default, skip_serializing_if = "is_default")]
        phase: Phase,
    },
    BattleEnded {
        outcome: Outcome,
    },
    /// The side gives up. The `BattleEnded` that follows ends the whole game, even a campaign.
    Resigned {
        side: Side,
    },
    /// A script changes the position by the events that follow, or forces the next order's dice.
    Edited {
        #[serde(default, skip_serializing_if = "is_default")]
        dice: Option<crate::dice::ForcedRolls>,
    },

    /// The side sees all hexes within `radius` of those in `from`.
    Looked {
        side: Side,
        radius: u8,
        from: Vec<Hex>,
    },
    /// The side spots an enemy, or sees it change. `trail` is the part of a move that it watched.
    Sighted {
        side: Side,
        contact: Contact,
        #[serde(default, skip_serializing_if = "is_default")]
        trail: Vec<Hex>,
    },
    Vanished {
        side: Side,
        unit: UnitId,
    },
    /// An order could not be carried out, because of an enemy that the side had not seen.
    Foiled {
        side: Side,
        hex: Hex,
    },

    /// The unit uses up its move along `path`, which leaves out the hex that it started on.
    Moved {
        unit: UnitId,
        path: Vec<Hex>,
        fuel: u16,
    },
    Retreated {
        unit: UnitId,
        hex: Hex,
    },
    /// What a side sees of an enemy's `Retreated` when it cannot see where to. It changes nothing.
    RetreatedOutOfSight {
        unit: UnitId,
    },
    /// The unit is deployed, or arrives.
    Placed {
        unit: UnitId,
        hex: Hex,
    },
    Mounted {
        unit: UnitId,
        mounted: bool,
    },
    /// The unit takes a transport from its side's pool.
    Embarked {
        unit: UnitId,
        transport: Id,
    },
    /// The unit gives its transport back to the pool.
    Landed {
        unit: UnitId,
        hex: Hex,
        #[serde(default, skip_serializing_if = "is_default")]
        jumped: bool,
    },
    /// What the unit has used up of its half-turn.
    Acted {
        unit: UnitId,
        moved: bool,
        fired: bool,
    },
    Skipped {
        unit: UnitId,
    },
    Instructed {
        unit: UnitId,
        #[serde(default, skip_serializing_if = "is_default")]
        standing: Option<StandingOrder>,
    },

    Fought(Fight),
    /// A place is bombed. If `wrecked`, it is nobody's.
    Bombed {
        hex: Hex,
        effect: u8,
        wrecked: bool,
        opens: Turn,
    },
    Captured {
        hex: Hex,
        nation: Id,
        opens: Turn,
    },
    Removed {
        unit: UnitId,
        fate: Fate,
    },

    Dug {
        unit: UnitId,
        level: u8,
        points: u16,
    },
    Learned {
        unit: UnitId,
        experience: Experience,
    },
    Expended {
        unit: UnitId,
        fuel: u16,
        ammo: u16,
    },
    Resupplied {
        unit: UnitId,
        fuel: u16,
        ammo: u16,
    },
    Reinforced {
        unit: UnitId,
        toe: Strength,
        experience: Experience,
    },
    Upgraded {
        unit: UnitId,
        #[serde(rename = "type")]
        to: Id,
        #[serde(default, skip_serializing_if = "is_default")]
        transport: Option<Id>,
    },
    /// A new unit, at full strength and supply.
    Bought {
        side: Side,
        unit: UnitId,
        #[serde(rename = "type")]
        model: Id,
        #[serde(default, skip_serializing_if = "is_default")]
        transport: Option<Id>,
        nation: Id,
        hex: Hex,
        experience: Experience,
        core: bool,
    },
    /// The side's prestige changes by this much.
    Paid {
        side: Side,
        prestige: i32,
        reason: PaymentReason,
    },

    /// The side takes `hexes`. It also takes those in `unawares` without knowing, and only believes that it takes
    /// those in `supposed`.
    Occupied {
        side: Side,
        #[serde(default, skip_serializing_if = "is_default")]
        hexes: Vec<Hex>,
        #[serde(default, skip_serializing_if = "is_default")]
        unawares: Vec<Hex>,
        #[serde(default, skip_serializing_if = "is_default")]
        supposed: Vec<Hex>,
    },
    /// The side learns who holds these hexes.
    Surveyed {
        side: Side,
        #[serde(default, skip_serializing_if = "is_default")]
        ours: Vec<Hex>,
        #[serde(default, skip_serializing_if = "is_default")]
        theirs: Vec<Hex>,
        #[serde(default, skip_serializing_if = "is_default")]
        open: Vec<Hex>,
    },
    /// Supplies on their way to the unit meet an enemy that the side did not know of.
    Stopped {
        unit: UnitId,
        hex: Hex,
        obstacle: Obstacle,
    },
    /// A store gains this much.
    Restocked {
        unit: UnitId,
        gain: Goods,
    },
    /// As its half-turn opens, a store has lost its strategic link, or another unit all its supply.
    Cut {
        unit: UnitId,
        at: LineBreak,
    },
    /// What was cut is whole again.
    Restored {
        unit: UnitId,
    },
    /// As its half-turn opens, these are all the side's places that have no supply line.
    PlacesCut {
        side: Side,
        #[serde(default, skip_serializing_if = "is_default")]
        hexes: Vec<Hex>,
    },
    /// The unit's convoy takes this path. `cut` is what closed its last one.
    Dispatched {
        unit: UnitId,
        headquarters: UnitId,
        carrier: Carrier,
        path: Vec<Hex>,
        #[serde(default, skip_serializing_if = "is_default")]
        cut: Option<BreakCause>,
    },
    /// These units' convoys go back to their pools.
    Recalled {
        side: Side,
        units: Vec<UnitId>,
    },
    /// Stores reserve what each unit is due in this half-turn.
    Allotted {
        side: Side,
        allotments: Vec<Allotment>,
    },
    /// The unit gets `goods` of its due. Replacements join it by `Reinforced`.
    Delivered {
        unit: UnitId,
        goods: Goods,
        ammo: u16,
        fuel: u16,
        #[serde(default, skip_serializing_if = "is_default")]
        carried: Goods,
    },
    /// The unit goes without some or all of its due.
    Withheld {
        unit: UnitId,
        reason: DeliveryProblem,
    },
    /// The side's deliveries are over, and what is still reserved goes back into stock.
    Returned {
        side: Side,
        #[serde(default, skip_serializing_if = "is_default")]
        goods: Goods,
    },
    Isolated {
        unit: UnitId,
    },
    Relieved {
        unit: UnitId,
    },
    /// An isolated unit suffers attrition.
    Withered {
        unit: UnitId,
        toe: Strength,
    },
    /// The unit is given a headquarters, or left to the nearest.
    Attached {
        unit: UnitId,
        #[serde(default, skip_serializing_if = "is_default")]
        headquarters: Option<UnitId>,
    },
    Prioritised {
        unit: UnitId,
        priority: Priority,
    },
    /// The unit's standing request for replacements.
    Requested {
        unit: UnitId,
        #[serde(default, skip_serializing_if = "is_default")]
        request: Option<ReplacementRequest>,
    },
    /// The waypoints of the unit's convoy.
    Routed {
        unit: UnitId,
        #[serde(default, skip_serializing_if = "is_default")]
        waypoints: Vec<Hex>,
    },
    /// The unit waits to load or unload, or no longer does.
    Waited {
        unit: UnitId,
        #[serde(default, skip_serializing_if = "is_default")]
        order: Option<PendingLoad>,
    },
    /// The unit boards trucks or a train of the pool.
    Loaded {
        unit: UnitId,
        carrier: Carrier,
        transport: Id,
    },
    Unloaded {
        unit: UnitId,
    },

    #[serde(skip)]
    Command(CommandEvent),
    #[serde(skip)]
    Navy(NavyEvent),
    #[serde(skip)]
    Strikes(StrikesEvent),
    #[serde(skip)]
    Campaign(crate::game::rules::campaign::CampaignEvent),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Destroyed,
    Surrendered,
    /// An aircraft out of fuel.
    Crashed,
    Disbanded,
    /// It left the map, as the victory terms asked.
    Exited,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PaymentReason {
    Income,
    Capture,
    Kill,
    Bombing,
    Purchase,
    Upgrade,
    Replacements,
}

impl Event {
    /// Its `kind` in saves and JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Command(event) => event.into(),
            Self::Navy(event) => event.into(),
            Self::Strikes(event) => event.into(),
            Self::Campaign(event) => event.into(),
            _ => self.into(),
        }
    }

    /// The unit that it changes, if it concerns just one.
    pub(crate) fn subject(&self) -> Option<UnitId> {
        match *self {
            Self::Moved { unit, .. }
            | Self::Retreated { unit, .. }
            | Self::Placed { unit, .. }
            | Self::Mounted { unit, .. }
            | Self::Embarked { unit, .. }
            | Self::Landed { unit, .. }
            | Self::Acted { unit, .. }
            | Self::Skipped { unit }
            | Self::Instructed { unit, .. }
            | Self::Removed { unit, .. }
            | Self::Dug { unit, .. }
            | Self::Learned { unit, .. }
            | Self::Expended { unit, .. }
            | Self::Resupplied { unit, .. }
            | Self::Reinforced { unit, .. }
            | Self::Upgraded { unit, .. }
            | Self::Stopped { unit, .. }
            | Self::Restocked { unit, .. }
            | Self::Cut { unit, .. }
            | Self::Restored { unit }
            | Self::Dispatched { unit, .. }
            | Self::Delivered { unit, .. }
            | Self::Withheld { unit, .. }
            | Self::Isolated { unit }
            | Self::Relieved { unit }
            | Self::Withered { unit, .. }
            | Self::Attached { unit, .. }
            | Self::Prioritised { unit, .. }
            | Self::Requested { unit, .. }
            | Self::Routed { unit, .. }
            | Self::Waited { unit, .. }
            | Self::Loaded { unit, .. }
            | Self::Unloaded { unit }
            | Self::Bought { unit, .. } => Some(unit),
            Self::Command(ref event) => event.subject(),
            Self::Navy(ref event) => event.subject(),
            Self::Strikes(ref event) => event.subject(),
            _ => None,
        }
    }

    /// The unit has neither move nor attack left.
    pub(crate) fn spent(unit: UnitId) -> Self {
        Self::Acted { unit, moved: true, fired: true }
    }

    pub(crate) fn fired(unit: &Unit) -> Self {
        Self::Acted { unit: unit.id, moved: unit.moved, fired: true }
    }

    pub(crate) fn expended(unit: UnitId, Stocks { fuel, ammo }: Stocks) -> Self {
        Self::Expended { unit, fuel, ammo }
    }

    pub(crate) fn resupplied(unit: UnitId, Stocks { fuel, ammo }: Stocks) -> Self {
        Self::Resupplied { unit, fuel, ammo }
    }

    pub(crate) fn charged(side: Side, price: crate::game::Prestige, reason: PaymentReason) -> Self {
        Self::Paid { side, prestige: -(price.0 as i32), reason }
    }
}
