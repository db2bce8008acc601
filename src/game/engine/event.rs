//! What happens in a game. An event states its outcome, so applying it needs no dice and no rules.
//!
//! The events of the classic rules are here. Each other system has an enum in its own `event.rs`. A new event needs a
//! case in `subject` and `allows_undo` below, in `visibility.rs`, in `apply.rs` and in the log, and none has a default.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use serde::{Deserialize, Serialize};

use crate::content::schema::{Date, Id, is_default};
use crate::game::rules::classic::Weather;
use crate::game::rules::command::CommandEvent;
use crate::game::rules::logistics::LogisticsEvent;
use crate::game::rules::navy::NavyEvent;
use crate::game::rules::scenario_events::ScenarioEvent;
use crate::game::rules::strikes::StrikesEvent;
use crate::game::{
    Contact, Experience, Fate, Fight, Outcome, Phase, Side, StandingOrder, Stocks, Strength, Turn, Unit, UnitId,
};
use crate::grid::Hex;

/// One change to the game. Numbers are the values after the change, unless a comment says otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(remote = "Self", tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    /// The state becomes the scenario's opening position.
    BattleBegan {
        battle: Id,
    },
    TurnBegan {
        turn: Turn,
        date: Date,
        weather: Weather,
    },
    /// The side's units may move and fire again, and both sides forget which hexes they have seen.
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
    /// The side loses sight of an enemy.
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
    /// Sets whether the unit has moved and fired in this half-turn.
    Acted {
        unit: UnitId,
        moved: bool,
        fired: bool,
    },
    Skipped {
        unit: UnitId,
    },
    /// The unit's standing order is set or cancelled.
    Instructed {
        unit: UnitId,
        #[serde(default, skip_serializing_if = "is_default")]
        standing: Option<StandingOrder>,
    },

    Fought(Fight),
    /// A place is bombed. If it is `wrecked`, it no longer has an owner.
    Bombed {
        hex: Hex,
        effect: u8,
        wrecked: bool,
        opens: Turn,
    },
    /// The side drops the bridge on a hex, or works on it. It stands when no repairs are needed.
    BridgeChanged {
        side: Side,
        hex: Hex,
        repairs_needed: u8,
    },
    /// The side tries to drop the bridge, and fails.
    BridgeSurvived {
        side: Side,
        hex: Hex,
    },
    /// The side learns what has become of the bridge. It changes only that side's view.
    BridgeSeen {
        side: Side,
        hex: Hex,
        repairs_needed: u8,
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

    /// The unit's entrenchment changes.
    Dug {
        unit: UnitId,
        level: u8,
        points: u16,
    },
    /// The unit gains experience.
    Learned {
        unit: UnitId,
        experience: Experience,
    },
    /// The unit uses or loses fuel or ammunition.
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

    #[serde(skip)]
    Logistics(LogisticsEvent),
    #[serde(skip)]
    Command(CommandEvent),
    #[serde(skip)]
    Navy(NavyEvent),
    #[serde(skip)]
    Strikes(StrikesEvent),
    #[serde(skip)]
    Scenario(ScenarioEvent),
    #[serde(skip)]
    Campaign(crate::game::rules::campaign::CampaignEvent),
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
    /// One of the scenario's events, or a choice that it offered.
    Event,
    /// A bonus objective.
    Objective,
    /// A script's edit.
    Edit,
}

impl Event {
    /// The unit that the event changes, if there is exactly one. The enemy's sighting of it is updated afterwards.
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
            | Self::Bought { unit, .. } => Some(unit),
            Self::BattleBegan { .. }
            | Self::TurnBegan { .. }
            | Self::HalfTurnBegan { .. }
            | Self::BattleEnded { .. }
            | Self::Resigned { .. }
            | Self::Edited { .. }
            | Self::Looked { .. }
            | Self::Sighted { .. }
            | Self::Vanished { .. }
            | Self::Foiled { .. }
            | Self::RetreatedOutOfSight { .. }
            | Self::Fought(_)
            | Self::Bombed { .. }
            | Self::BridgeChanged { .. }
            | Self::BridgeSurvived { .. }
            | Self::BridgeSeen { .. }
            | Self::Captured { .. }
            | Self::Paid { .. }
            | Self::Scenario(_)
            | Self::Campaign(_) => None,
            Self::Logistics(ref event) => event.subject(),
            Self::Command(ref event) => event.subject(),
            Self::Navy(ref event) => event.subject(),
            Self::Strikes(ref event) => event.subject(),
        }
    }

    /// Whether an order that caused this event may still be undone. It may not if the event told the player something
    /// new.
    pub(in crate::game) fn allows_undo(&self) -> bool {
        match self {
            Self::Looked { .. } | Self::Foiled { .. } | Self::Fought(_) | Self::Bombed { .. } => false,
            // Work on a bridge shows that no hidden enemy is on it.
            Self::BridgeChanged { .. } | Self::BridgeSurvived { .. } | Self::BridgeSeen { .. } => false,
            // Where ships go when they are driven out of a port shows what else is in the water.
            Self::Retreated { .. } | Self::RetreatedOutOfSight { .. } => false,
            Self::Removed { fate, .. } => !matches!(fate, Fate::Surrendered | Fate::Destroyed | Fate::Withdrawn),
            // The player's own side only sights something new after `Looked`.
            Self::Sighted { .. } | Self::Vanished { .. } => true,
            // Only `start`, `end`, edits and resignations cause these, and `OrderEntry::can_undo` excludes those
            // orders.
            Self::BattleBegan { .. }
            | Self::TurnBegan { .. }
            | Self::HalfTurnBegan { .. }
            | Self::BattleEnded { .. }
            | Self::Resigned { .. }
            | Self::Edited { .. } => true,
            Self::Moved { .. }
            | Self::Placed { .. }
            | Self::Mounted { .. }
            | Self::Embarked { .. }
            | Self::Landed { .. }
            | Self::Acted { .. }
            | Self::Skipped { .. }
            | Self::Instructed { .. }
            | Self::Captured { .. }
            | Self::Dug { .. }
            | Self::Learned { .. }
            | Self::Expended { .. }
            | Self::Resupplied { .. }
            | Self::Reinforced { .. }
            | Self::Upgraded { .. }
            | Self::Bought { .. }
            | Self::Paid { .. } => true,
            Self::Logistics(event) => event.allows_undo(),
            Self::Command(event) => event.allows_undo(),
            Self::Navy(event) => event.allows_undo(),
            Self::Strikes(event) => event.allows_undo(),
            Self::Scenario(event) => event.allows_undo(),
            Self::Campaign(event) => event.allows_undo(),
        }
    }

    /// The unit can no longer move or attack in this half-turn.
    pub(in crate::game) fn spent(unit: UnitId) -> Self {
        Self::Acted { unit, moved: true, fired: true }
    }

    pub(in crate::game) fn fired(unit: &Unit) -> Self {
        Self::Acted { unit: unit.id, moved: unit.moved, fired: true }
    }

    pub(in crate::game) fn expended(unit: UnitId, stocks: Stocks) -> Self {
        Self::Expended { unit, fuel: stocks.fuel, ammo: stocks.ammo }
    }

    pub(in crate::game) fn resupplied(unit: UnitId, stocks: Stocks) -> Self {
        Self::Resupplied { unit, fuel: stocks.fuel, ammo: stocks.ammo }
    }

    pub(in crate::game) fn charged(side: Side, price: crate::game::Prestige, reason: PaymentReason) -> Self {
        Self::Paid { side, prestige: -(price.0 as i32), reason }
    }
}
