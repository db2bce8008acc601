//! The chance that a ship which survives a fight's fire sinks from the flooding that goes with its losses.

use std::collections::BTreeMap;

use super::damage;
use crate::game::{State, Unit};

/// A mod may put limits on so many effects that there are too many combinations to follow. Beyond this many cases,
/// further draws do not count towards an effect's limit. The built-in effects stay well under it.
const MAX_CASES: usize = 50_000;

/// The default is no risk at all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FloodRisk {
    /// The effects that the ship can still draw.
    effects: Vec<FloodEffect>,
    /// In percent.
    flooded: u32,
    /// Its strength points.
    strength: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct FloodEffect {
    weight: u32,
    flooding: u32,
    /// How many more times it can be drawn, if that is limited.
    left: Option<usize>,
}

/// One way that the draws so far can have gone without sinking the ship.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct FloodCase {
    flooded: u32,
    /// How often each limited effect has been drawn.
    drawn: Vec<u8>,
}

impl FloodRisk {
    pub fn of(state: &State, unit: &Unit) -> Self {
        if !super::is_ship(state, unit) {
            return Self::default();
        }
        let mut effects = Vec::new();
        for (id, effect) in &state.rules().damage.effects {
            let suffered = damage::damage_effects(state, unit).filter(|&other| other == id).count();
            if damage::can_suffer(unit, effect) {
                let left = effect.most.map(|most| usize::from(most).saturating_sub(suffered));
                effects.push(FloodEffect { weight: effect.weight.into(), flooding: effect.flooding.into(), left });
            }
        }
        Self { effects, flooded: damage::flooding(state, unit), strength: unit.strength_points() }
    }

    /// The chance of sinking by flooding after losing 0, 1, 2... strength points, short of all of them.
    pub fn by_points_lost(&self) -> Vec<f64> {
        self.up_to_points_lost(self.strength)
    }

    /// The same list up to `most` points, which is quicker.
    pub fn up_to_points_lost(&self, most: u8) -> Vec<f64> {
        let worst_draw = self.effects.iter().map(|effect| effect.flooding).max().unwrap_or(0);
        let start = FloodCase { flooded: self.flooded, drawn: vec![0; self.effects.len()] };
        let mut afloat = BTreeMap::from([(start, 1.0)]);
        let mut sunk = 0.0;
        let mut chances = vec![sunk];
        for draws_left in (1..=u32::from(most.min(self.strength.saturating_sub(1)))).rev() {
            let mut next = BTreeMap::new();
            for (case, chance) in afloat {
                // A case that can no longer reach 100% needs no following.
                if case.flooded + draws_left * worst_draw >= 100 {
                    sunk += self.draw(&case, chance, &mut next);
                }
            }
            afloat = next;
            chances.push(sunk);
        }
        chances
    }

    /// Follows one more draw from a case, and gives the part of its chance that sinks the ship.
    fn draw(&self, case: &FloodCase, chance: f64, afloat: &mut BTreeMap<FloodCase, f64>) -> f64 {
        let is_open = |&(index, effect): &(usize, &FloodEffect)| {
            effect.weight > 0 && effect.left.is_none_or(|left| usize::from(case.drawn[index]) < left)
        };
        let open: Vec<(usize, &FloodEffect)> = self.effects.iter().enumerate().filter(is_open).collect();
        let total: u32 = open.iter().map(|(_, effect)| effect.weight).sum();
        let mut sunk = 0.0;
        for (index, effect) in open {
            let chance = chance * f64::from(effect.weight) / f64::from(total);
            let mut after = case.clone();
            after.flooded += effect.flooding;
            if after.flooded >= 100 {
                sunk += chance;
                continue;
            }
            if effect.left.is_some() && afloat.len() < MAX_CASES {
                after.drawn[index] += 1;
            }
            *afloat.entry(after).or_default() += chance;
        }
        sunk
    }
}

/// Reads a list that `FloodRisk::by_points_lost` gave.
pub fn chance_of_sinking(by_points_lost: &[f64], points: u8) -> f64 {
    by_points_lost.get(usize::from(points)).copied().unwrap_or(0.0)
}
