//! The weapons and rounds that a unit or garrison holds.

use std::collections::BTreeMap;

use crate::content::schema::{CountsById, Id};
use crate::content::{UnitType, WeaponCatalog};
use crate::game::Strength;

pub type Counts = BTreeMap<Id, u32>;

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Arsenal {
    pub weapons: Counts,
    pub rounds: Counts,
}

pub(super) fn counts(holdings: &CountsById) -> Counts {
    holdings.iter().map(|(id, &count)| (id.clone(), count.into())).collect()
}

pub(super) fn add(counts: &mut Counts, id: &Id, more: u32) {
    let count = counts.entry(id.clone()).or_default();
    *count = count.saturating_add(more);
}

/// A share of an amount, rounded up.
pub(super) fn share(amount: u32, part: impl Into<u64>, whole: impl Into<u64>) -> u32 {
    (u64::from(amount) * part.into()).div_ceil(whole.into().max(1)).try_into().unwrap_or(u32::MAX)
}

/// Splits `amount` in proportion to `weights`. No part exceeds its weight unless the amount exceeds their sum.
fn apportion(amount: u32, weights: &[u32]) -> impl Iterator<Item = u32> {
    let whole = weights.iter().copied().map(u64::from).sum::<u64>().max(1);
    let mut weight_so_far = 0;
    let mut given = 0;
    weights.iter().map(move |&weight| {
        weight_so_far += u64::from(weight);
        let due = (u64::from(amount) * weight_so_far + whole / 2) / whole;
        let part = due - given;
        given = due;
        part as u32
    })
}

/// The rounds that give each of these weapons so many shots.
pub(super) fn load(weapon_catalog: &WeaponCatalog, weapons: &Counts, shots: u32) -> Counts {
    let mut rounds = Counts::new();
    for (weapon, count) in weapons.iter().filter_map(|(id, count)| Some((weapon_catalog.weapons.get(id)?, count))) {
        add(&mut rounds, &weapon.ammunition, count.saturating_mul(weapon.rounds_per_shot()).saturating_mul(shots));
    }
    rounds
}

impl Arsenal {
    /// The arsenal of a type at full strength and supply. Unless the type lists its magazines, each weapon has one shot
    /// for each point of ammunition.
    pub fn full(weapon_catalog: &WeaponCatalog, kind: &UnitType) -> Self {
        let mut weapons = counts(&kind.weapons);
        weapons.retain(|_, count| *count > 0);
        let mut rounds = load(weapon_catalog, &weapons, kind.ammo.into());
        rounds.extend(counts(&kind.magazines));
        Self { weapons, rounds }
    }

    /// The arsenal of a unit that has lost the same share of each kind of weapon, and has `ammo` points of ammunition.
    pub(super) fn pro_rata(weapon_catalog: &WeaponCatalog, kind: &UnitType, toe: Strength, ammo: u16) -> Self {
        let full = Self::full(weapon_catalog, kind);
        let mut arsenal = full.clone();
        arsenal.follow_strength(&full, Strength::FULL, toe);
        for rounds in arsenal.rounds.values_mut() {
            *rounds = share(*rounds, ammo.min(kind.ammo), kind.ammo);
        }
        arsenal
    }

    pub fn count(&self, weapon: &Id) -> u32 {
        self.weapons.get(weapon).copied().unwrap_or(0)
    }

    pub fn held(&self, ammunition: &Id) -> u32 {
        self.rounds.get(ammunition).copied().unwrap_or(0)
    }

    pub fn total(&self) -> u32 {
        self.weapons.values().fold(0, |sum, &count| sum.saturating_add(count))
    }

    /// Removes or adds weapons to match a change of strength: losses in proportion to what it has, gains to what it
    /// lacks.
    pub(super) fn follow_strength(&mut self, full: &Self, from: Strength, to: Strength) {
        let held = self.total();
        let due = share(full.total(), to.0, Strength::FULL.0);
        if to < from {
            let present: Vec<u32> = self.weapons.values().copied().collect();
            let losses = apportion(held.saturating_sub(due), &present);
            for (count, lost) in self.weapons.values_mut().zip(losses) {
                *count -= lost;
            }
        } else if to > from {
            let short = |(id, &count)| share(count, to.0, Strength::FULL.0).saturating_sub(self.count(id));
            let missing: Vec<u32> = full.weapons.iter().map(short).collect();
            let gains = apportion(due.saturating_sub(held), &missing);
            for (id, gain) in full.weapons.keys().zip(gains) {
                add(&mut self.weapons, id, gain);
            }
        }
    }

    /// Adds rounds to match a resupply that restored `gained` of the `missing` points of ammunition.
    pub(super) fn refill(&mut self, full: &Self, gained: u16, missing: u16) {
        for (id, &most) in &full.rounds {
            let gain = share(most.saturating_sub(self.held(id)), gained.min(missing), missing);
            add(&mut self.rounds, id, gain);
        }
    }
}
