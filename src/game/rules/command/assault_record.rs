//! An assault on a hex, and its record hour by hour.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Fraction, UnitCondition};
use crate::content::schema::is_default;
use crate::content::{FormationId, UnitType};
use crate::game::{Side, Strength, Turn, UnitId};
use crate::grid::Hex;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HexBattle {
    /// The hex that is fought for, by which orders name the battle.
    pub hex: Hex,
    pub attacker: Side,
    pub began: Turn,
    /// The attacker ran into the defender unawares.
    pub ambush: bool,
    /// The situation before the first hour.
    pub opening: Fraction,
    /// Every unit that is or was in the battle, in the order in which they joined.
    pub participants: Vec<Participant>,
    /// The formations that were sent in as a whole, and not unit by unit.
    pub ordered: Vec<FormationId>,
    pub hours: Vec<Arc<Hour>>,
    pub verdict: Option<AssaultResult>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Participant {
    pub unit: UnitId,
    pub side: Side,
    pub title: Arc<str>,
    pub kind: Arc<UnitType>,
    /// Where it fights from.
    pub hex: Hex,
    pub is_gun: bool,
    /// Its men and condition when it joined, or after the last hour that it fought.
    pub men: u32,
    pub condition: UnitCondition,
    pub lost: u32,
    /// It has not withdrawn or been destroyed.
    pub present: bool,
    /// It joined in this half-turn.
    pub newly_joined: bool,
}

/// One hour. The situation runs from -100% to 100%, seen from the attacker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hour {
    pub situation: Fraction,
    /// The attacker's and the defender's.
    pub luck: [Fraction; 2],
    pub sub_combats: Vec<SubCombat>,
    pub units: Vec<UnitAfterHour>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SubCombat {
    /// The initiator and the target, as in the other pairs.
    pub units: [UnitId; 2],
    /// The men committed.
    pub men: [u32; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    pub lost: [u32; 2],
    /// How far a breakthrough moved the situation the initiator's way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub push: Option<Fraction>,
}

/// A unit's strength and condition after an hour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitAfterHour {
    pub unit: UnitId,
    pub toe: Strength,
    #[serde(default, skip_serializing_if = "is_default")]
    pub condition: UnitCondition,
    /// There was no room for it on its hexside.
    #[serde(default, skip_serializing_if = "is_default")]
    pub waited: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AssaultResult {
    /// The defender gave way.
    Carried,
    /// The defender withdrew, or was driven out by other means.
    Abandoned,
    /// The defender left in good order, as its orders to delay told it to.
    Delayed,
    /// The attacker gave way.
    Repulsed,
    /// The hours ran out.
    Stalled,
    /// The attacker withdrew.
    CalledOff,
}

impl AssaultResult {
    pub fn attacker_won(self) -> bool {
        matches!(self, Self::Carried | Self::Abandoned | Self::Delayed)
    }
}

impl HexBattle {
    pub fn situation(&self) -> Fraction {
        self.hours.last().map_or(self.opening, |hour| hour.situation)
    }

    /// The side's units that are in the battle now.
    pub fn engaged(&self, side: Side) -> impl Iterator<Item = &Participant> {
        self.participants.iter().filter(move |participant| participant.present && participant.side == side)
    }

    /// The attacking units other than guns. The assault ends when there are none.
    pub fn attackers(&self) -> impl Iterator<Item = &Participant> {
        self.engaged(self.attacker).filter(|participant| !participant.is_gun)
    }

    /// The defenders on the hex itself.
    pub fn holders(&self) -> impl Iterator<Item = &Participant> {
        self.engaged(self.attacker.enemy()).filter(|participant| participant.hex == self.hex)
    }

    pub fn participant(&self, unit: UnitId) -> Option<&Participant> {
        self.participants.iter().find(|participant| participant.unit == unit)
    }

    /// The men that a side has lost in it.
    pub fn losses(&self, side: Side) -> u32 {
        self.participants
            .iter()
            .filter(|participant| participant.side == side)
            .fold(0, |sum, participant| sum.saturating_add(participant.lost))
    }

    pub fn winner(&self) -> Option<Side> {
        Some(if self.verdict?.attacker_won() { self.attacker } else { self.attacker.enemy() })
    }
}
