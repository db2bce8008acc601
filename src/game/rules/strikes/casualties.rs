//! Each nation's casualties, and the weapons and rounds that it has been issued, has spent and has lost.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Arsenal;
use super::arsenal::Counts;
use crate::content::schema::{Id, StrikeRules, is_default};
use crate::content::{Scenario, UnitType, WeaponCatalog};
use crate::game::Strength;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct NationRecord {
    pub casualties: Casualties,
    pub units_lost: u32,
    pub weapons: BTreeMap<Id, EquipmentTally>,
    pub ammunition: BTreeMap<Id, EquipmentTally>,
}

/// The counts for one kind of weapon or round. What was issued is either still held or in one of the other counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct EquipmentTally {
    /// The opening stocks included.
    pub issued: u64,
    /// Rounds fired in strikes.
    pub spent: u64,
    pub lost: u64,
    /// With a unit that was disbanded, re-equipped or left the map.
    pub withdrawn: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DeadAndWounded {
    pub dead: u32,
    pub wounded: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Casualties {
    #[serde(skip_serializing_if = "is_default")]
    pub soldiers: DeadAndWounded,
    #[serde(skip_serializing_if = "is_default")]
    pub officers: DeadAndWounded,
    #[serde(skip_serializing_if = "is_default")]
    pub civilians: DeadAndWounded,
    #[serde(skip_serializing_if = "is_default")]
    pub prisoners: u32,
}

impl DeadAndWounded {
    pub(super) fn of(rules: &StrikeRules, people: u32) -> Self {
        let for_each_dead = 1 + u32::from(rules.wounded_per_dead);
        let dead = people.saturating_add(for_each_dead / 2) / for_each_dead;
        Self { dead, wounded: people - dead }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { dead: self.dead.saturating_add(other.dead), wounded: self.wounded.saturating_add(other.wounded) }
    }

    pub fn total(self) -> u32 {
        self.dead.saturating_add(self.wounded)
    }
}

impl Casualties {
    /// The crews of these weapons.
    pub(super) fn of_crews(scenario: &Scenario, lost: &Counts) -> Self {
        let WeaponCatalog { weapons, .. } = &scenario.catalog.weapon_catalog;
        let crews = lost.iter().filter_map(|(id, &count)| Some((weapons.get(id)?.crew, count)));
        let (soldiers, officers) = crews.fold((0u32, 0u32), |(soldiers, officers), (crew, count)| {
            let more = |sum: u32, each: u16| sum.saturating_add(count.saturating_mul(each.into()));
            (more(soldiers, crew.soldiers), more(officers, crew.officers))
        });
        Self::of_ranks(&scenario.rules().strikes, soldiers, officers)
    }

    /// The men who go with this much of a unit's strength.
    pub(super) fn of_men(scenario: &Scenario, kind: &UnitType, lost: Strength) -> Self {
        let rules = &scenario.rules().strikes;
        let men = lost.share_of(scenario.men_of(kind));
        let officers = men * u32::from(rules.officers) / 100;
        Self::of_ranks(rules, men - officers, officers)
    }

    fn of_ranks(rules: &StrikeRules, soldiers: u32, officers: u32) -> Self {
        Self {
            soldiers: DeadAndWounded::of(rules, soldiers),
            officers: DeadAndWounded::of(rules, officers),
            ..Self::default()
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            soldiers: self.soldiers.plus(other.soldiers),
            officers: self.officers.plus(other.officers),
            civilians: self.civilians.plus(other.civilians),
            prisoners: self.prisoners.saturating_add(other.prisoners),
        }
    }

    /// Soldiers and officers together.
    pub fn military(self) -> DeadAndWounded {
        self.soldiers.plus(self.officers)
    }
}

/// Selects one of a tally's counts.
pub(super) type TallyColumn = fn(&mut EquipmentTally) -> &mut u64;

/// What `after` has less of than `before`.
pub(super) fn shortfall(before: &Counts, after: &Counts) -> Counts {
    let less = |(id, count): (&Id, &u32)| (id.clone(), count.saturating_sub(after.get(id).copied().unwrap_or(0)));
    before.iter().map(less).filter(|&(_, count)| count > 0).collect()
}

impl NationRecord {
    /// Records the change from one arsenal to another. Gains count as issued, and the rest is added to `column`.
    pub(super) fn record_change(&mut self, before: &Arsenal, after: &Arsenal, column: TallyColumn) {
        for (tallies, before, after) in [
            (&mut self.weapons, &before.weapons, &after.weapons),
            (&mut self.ammunition, &before.rounds, &after.rounds),
        ] {
            for (id, gone) in shortfall(before, after) {
                *column(tallies.entry(id).or_default()) += u64::from(gone);
            }
            for (id, gained) in shortfall(after, before) {
                tallies.entry(id).or_default().issued += u64::from(gained);
            }
        }
    }

    pub(super) fn issue(&mut self, arsenal: &Arsenal) {
        self.record_change(&Arsenal::default(), arsenal, |tally| &mut tally.lost);
    }

    pub(super) fn add_casualties(&mut self, casualties: Casualties) {
        self.casualties = self.casualties.plus(casualties);
    }
}
