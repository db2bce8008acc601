//! The report of a strike, which its event carries.

use serde::{Deserialize, Serialize};

use super::{Casualties, DeadAndWounded};
use crate::content::schema::{Id, is_default};
use crate::game::{Side, Strength, UnitId};
use crate::grid::Hex;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strike {
    /// The side that struck.
    pub side: Side,
    pub hex: Hex,
    /// The target was the bridge on the hex.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bridge: bool,
    /// The percent of damage done, if the target was the place. A bridge either falls, with 100, or is unharmed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub civilians: DeadAndWounded,
    pub ending: StrikeEnding,
    /// The attacker first.
    pub forces: Vec<StrikeForce>,
    /// The allies that had a wing in range and did not send it. The striker is not told.
    #[serde(default, skip_serializing_if = "is_default")]
    pub absent: Vec<Id>,
    pub rounds: Vec<StrikeRound>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StrikeEnding {
    /// It ran to the last round.
    Completed,
    /// The attacker had no weapon left.
    Annihilated,
    /// The attacker had nothing left to fire, or to fire at.
    Exhausted,
    /// Nothing was left of the target.
    Razed,
}

/// Why a force is in a strike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StrikeRole {
    Attacker,
    Target,
    Garrison,
    /// A land unit or ship on or beside the target.
    Cover,
    /// The best wing of the target's own nation.
    Wing,
    /// The one wing that the rest of the federation sent.
    Ally,
}

/// A unit or garrison that took part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StrikeForce {
    pub part: StrikeRole,
    pub nation: Id,
    /// Hidden from a side that has not spotted it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unit: Option<UnitId>,
    /// A garrison's place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub place: Option<Hex>,
    /// The strength that the unit lost.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loss: Strength,
    #[serde(default, skip_serializing_if = "is_default")]
    pub casualties: Casualties,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapons: Vec<WeaponReport>,
}

/// How one kind of weapon fared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeaponReport {
    pub weapon: Id,
    /// How many there were at the start.
    pub count: u32,
    /// They could be hit, but did not fire.
    #[serde(default, skip_serializing_if = "is_default")]
    pub idle: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lost: u32,
    /// Shots and hits at missiles are included.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shots: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hits: u32,
    /// Rounds of its ammunition.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StrikeRound {
    /// The defence's shots at the attackers, and its hits.
    #[serde(skip_serializing_if = "is_default")]
    pub replies: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub kills: u32,
    /// The attack's shots, those that interceptors stopped, and its hits.
    #[serde(skip_serializing_if = "is_default")]
    pub shots: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub stopped: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub hits: u32,
    /// The weapons in action at its end.
    pub attackers: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub defenders: u32,
}

impl Strike {
    /// The force with this part. No two have the same.
    pub fn force(&self, part: StrikeRole) -> Option<&StrikeForce> {
        self.forces.iter().find(|force| force.part == part)
    }

    /// The attacker's force, or else all those of the defence.
    pub fn forces_of(&self, attacking: bool) -> impl Iterator<Item = &StrikeForce> {
        self.forces.iter().filter(move |force| (force.part == StrikeRole::Attacker) == attacking)
    }

    /// The casualties of the attack or of the defence, without civilians.
    pub fn casualties(&self, attacking: bool) -> Casualties {
        self.forces_of(attacking).fold(Casualties::default(), |sum, force| sum.plus(force.casualties))
    }

    /// Sums one figure over all the rounds.
    pub fn sum(&self, figure: impl Fn(&StrikeRound) -> u32) -> u32 {
        self.rounds.iter().fold(0, |sum, round| sum.saturating_add(figure(round)))
    }
}

impl StrikeForce {
    pub fn sum(&self, figure: impl Fn(&WeaponReport) -> u32) -> u32 {
        self.weapons.iter().fold(0, |sum, fire| sum.saturating_add(figure(fire)))
    }
}
