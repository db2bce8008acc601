//! The keys of the `command` system.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rules::table;
use super::{Class, Id, is_default};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FormationDef {
    /// The name that players see.
    pub name: String,
    /// The formation that it belongs to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parent: Option<Id>,
    /// One of `commanders`. If left out, an unknown officer leads it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub commander: Option<Id>,
    /// Its nation. If left out, that of its first unit, or else its parent's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nation: Option<Id>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CommanderDef {
    /// The name that players see.
    pub name: String,
    /// Selects the commander's row of `rules.command.abilities`.
    #[serde(default)]
    pub ability: Ability,
    /// Needed only if the commander starts without a formation.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nation: Option<Id>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "title_case")]
pub enum Ability {
    BarelyCompetent,
    #[default]
    Average,
    AboveAverage,
    Outstanding,
    Gifted,
}

table! {
    #[derive(Copy, Eq)]
    Leadership {
        /// The percentage that this layer of command adds to the cost of each sub-combat, before overload.
        pub penalty: u8,
        /// The percentage added to the fire of the units directly under the commander.
        #[schemars(range(min = -99, max = 100))]
        pub tactics: i8,
    }
}

table! {
    CommandRules {
        /// The men in a full unit whose type gives none.
        #[schemars(range(min = 1))]
        pub men: u16,
        /// The load that a commander carries without further penalty.
        pub capacity: u16,
        /// A subformation's load is divided by this before it counts for the formation above.
        #[schemars(range(min = 1))]
        pub subformation_divisor: u8,
        /// Each step of this much load above `capacity` adds `overload_penalty`. Part of a step adds its share.
        #[schemars(range(min = 1))]
        pub overload_step: u16,
        /// The penalty for each `overload_step`, in percent.
        pub overload_penalty: u8,
        /// The fatigue, in percent, that a unit gains when it changes formation.
        #[schemars(range(max = 100))]
        pub reorganising_fatigue: u8,
        /// The hours of recovery in a turn for a unit that is in no battle.
        pub rest_hours: u8,
        /// The hexes that a commander travels in a turn, on his way to a new post.
        #[schemars(range(min = 1))]
        pub commander_pace: u8,
        /// The ratings of a formation whose commander is not named, and of a unit in no formation.
        pub unknown: Leadership,
        /// The ratings of a formation that has no commander.
        pub vacant: Leadership,
        /// The ratings of a named commander of each ability.
        pub abilities: BTreeMap<Ability, Leadership>,
        /// The length, frontage and end of a battle.
        pub battle: BattleRules,
        /// How many sub-combats a side can start in an hour.
        pub chance: ChanceRules,
        /// The exchanges of fire in a sub-combat.
        pub fire: BattleFireRules,
        /// When a sub-combat moves the situation, and how far.
        pub breakthrough: BreakthroughRules,
        /// What an hour restores.
        pub recovery: RecoveryRules,
        /// What a defender's standing orders do.
        pub defence: DefenceRules,
    }
}

table! {
    BattleRules {
        /// The hours fought at the end of each of the attacker's half-turns.
        #[schemars(range(min = 1, max = 48))]
        pub hours_per_turn: u8,
        /// After this many hours the attacker stops.
        #[schemars(range(min = 1, max = 96))]
        pub most_hours: u8,
        /// The men who can attack across one hexside at a time, where the terrain has no `frontage`.
        #[schemars(range(min = 1, max = 1_000_000))]
        pub frontage: u32,
        /// The ammunition that a unit spends in a turn of battle.
        pub ammo_per_turn: u8,
        /// A side that outnumbers the enemy by more than this to one may keep its ammunition and its entrenchment, with
        /// a chance that grows with its numbers.
        #[schemars(range(min = 1))]
        pub full_cost_odds: u8,
        /// A side gives way when its mean morale is under this percentage.
        #[schemars(range(max = 100))]
        pub breaking_morale: u8,
        /// For how many of its turns the loser cannot start an assault.
        pub shaken_turns: u8,
        /// The most men of a target that the initiator counts when deciding how many to commit.
        #[schemars(range(min = 1))]
        pub detachment: u16,
        /// The most sub-combats in an hour.
        #[schemars(range(min = 1, max = 1000))]
        pub most_sub_combats: u16,
    }
}

table! {
    ChanceRules {
        /// The percentage of its chance that a side spends in an hour.
        #[schemars(range(min = 1, max = 100))]
        pub intensity: u8,
        /// The chance that 100 men of each class give. A class that is left out gives 100.
        pub classes: BTreeMap<Class, u16>,
        /// The same for infantry that bridges or ignores entrenchment.
        pub engineers: u16,
        /// A unit with more men than this pays more chance to start a sub-combat.
        pub unwieldy_from: u16,
        /// Each step of this many further men adds `unwieldy_penalty`. Part of a step adds its share.
        #[schemars(range(min = 1))]
        pub unwieldy_step: u16,
        /// The penalty for each `unwieldy_step`, in percent.
        pub unwieldy_penalty: u8,
        /// The percentage added to the cost for a unit that is wholly suppressed and fatigued.
        pub weariness: u8,
    }
}

table! {
    BattleFireRules {
        /// Exchanges of fire in a sub-combat.
        #[schemars(range(min = 1, max = 10))]
        pub exchanges: u8,
        /// The lethality of 100 men.
        pub lethality: u8,
        /// A side's luck for the hour is up to this percentage either way.
        #[schemars(range(max = 99))]
        pub luck: u8,
        /// A side's luck for a whole turn of battle is up to this percentage either way. It multiplies that of each
        /// hour.
        #[schemars(range(max = 99))]
        pub turn_luck: u8,
        /// Hits are lethality times a roll, times this, over 10,000.
        pub hit_rate: u8,
        /// The least that the roll can be.
        pub least_roll: u8,
        /// How far above `least_roll` the roll can be.
        pub roll_spread: u8,
        /// Suppression gained, as a multiple of the share of a detachment that is hit.
        pub suppression: u8,
        /// Morale lost, as a multiple of the same share.
        pub morale: u8,
        /// Fatigue gained, as a multiple of the same share.
        pub fatigue: u8,
        /// Fatigue gained in any exchange, in thousandths.
        pub exertion: u8,
        /// The percentage of effectiveness lost at full suppression. No morale and full fatigue each cost the same.
        #[schemars(range(max = 99))]
        pub impairment: u8,
        /// By how much the defence of line infantry exceeds its attack. At this difference arms are 100%.
        pub par: i8,
        /// The percentage that arms gain for each face of the classic die that kills, beyond those at par.
        #[schemars(range(max = 100))]
        pub per_grade: u8,
        /// Arms are never under this percentage.
        #[schemars(range(max = 100))]
        pub least_arms: u8,
        /// Arms are never over this percentage.
        #[schemars(range(min = 100))]
        pub most_arms: u8,
        /// The percentage of a gun's classic hits, suppression included, that count as kills when it fires in support.
        #[schemars(range(max = 100))]
        pub support: u8,
        /// The percentage of its arms that a unit keeps with no ammunition.
        #[schemars(range(max = 100))]
        pub no_ammo: u8,
        /// The grades that a unit loses in attack and defence when it fights from a river.
        pub river: u8,
        /// The percentage of the attacker's fire that each level of a defender's entrenchment stops.
        #[schemars(range(max = 100))]
        pub cover: u8,
        /// The percentage by which each level of entrenchment helps a defender resist loss of morale and fatigue.
        pub shelter: u8,
    }
}

table! {
    BreakthroughRules {
        /// The percentage of suppression that the target must reach and the initiator must not.
        #[schemars(range(max = 100))]
        pub suppression: u8,
        /// The initiator needs both the higher morale and the lower fatigue, not just the better balance of them.
        pub strict: bool,
        /// The percentage of the way to victory that breaking the whole of the other side would go.
        pub push: u8,
        /// The furthest that the situation moves in one hour, in percent.
        #[schemars(range(min = 1, max = 200))]
        pub most_per_hour: u8,
        /// Each level of entrenchment makes a defender this percentage harder to push back.
        pub entrenchment: u8,
        /// How far in the defender's favour a rugged defence or an ambush starts the situation, in percent.
        #[schemars(range(max = 99))]
        pub rugged: u8,
    }
}

table! {
    /// What an hour restores, in thousandths.
    RecoveryRules {
        /// Suppression falls by this, or by `suppression_share` of itself if that is more.
        #[schemars(range(max = 1000))]
        pub suppression: u16,
        /// The share of its suppression that a unit sheds, if that is more than `suppression`.
        #[schemars(range(max = 1000))]
        pub suppression_share: u16,
        /// Morale rises by this.
        #[schemars(range(max = 1000))]
        pub morale: u16,
        /// Fatigue falls by this.
        #[schemars(range(max = 1000))]
        pub fatigue: u16,
    }
}

table! {
    DefenceRules {
        /// Under orders to hold, the percentage of each push, and of `most_per_hour`, that the defenders give way to.
        #[schemars(range(max = 100))]
        pub hold_push: u8,
        /// Under orders to hold, the defenders' losses as a percentage of the usual.
        #[schemars(range(max = 1000))]
        pub hold_losses: u16,
        /// Under orders to delay, the defenders' losses as a percentage of the usual.
        #[schemars(range(max = 1000))]
        pub delay_losses: u16,
        /// Defenders under orders to delay leave after the battle's first turn, once the situation is this far against
        /// them.
        #[schemars(range(max = 100))]
        pub delay_situation: u8,
        /// A unit in reserve joins a friend's defence from this many hexes further off than other units do.
        #[schemars(range(max = 5))]
        pub reserve_reach: u8,
    }
}

/// What a unit does when it, or a friend near it, is assaulted.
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
pub enum DefenceOrder {
    #[default]
    Normal,
    /// It is harder to push back, and loses more men.
    Hold,
    /// It loses fewer men, and leaves a losing battle in good order.
    Delay,
    /// It joins the defence of friends from further off.
    Reserve,
}
