//! Suppression, morale and fatigue, which stay with a unit between battles.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::CommandEvent;
use crate::content::schema::{RecoveryRules, is_default};
use crate::game::rules::logistics;
use crate::game::{Side, Sim, Unit, UnitId};

/// A fraction, in ten-thousandths. It prints as a percentage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fraction(pub i32);

/// `Fraction::WHOLE` as an `i64`, for arithmetic that would overflow an `i32`.
pub(super) const ONE: i64 = 10_000;

impl Fraction {
    pub const WHOLE: Self = Self(ONE as i32);

    pub fn of_percent(percent: impl Into<i32>) -> Self {
        Self(percent.into() * 100)
    }

    /// To the nearest whole percent.
    pub fn percent(self) -> i32 {
        self.0.saturating_add(50 * self.0.signum()) / 100
    }

    pub fn fraction(self) -> f64 {
        f64::from(self.0) / ONE as f64
    }

    pub(super) fn as_i64(self) -> i64 {
        self.0.into()
    }

    /// Adds `change`, and keeps the result between 0 and 100%.
    pub(super) fn plus_clamped(self, change: i64) -> Self {
        Self((self.as_i64() + change).clamp(0, ONE) as i32)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}%", self.percent()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[Fraction; 3]", into = "[Fraction; 3]")]
pub struct UnitCondition {
    pub suppression: Fraction,
    pub morale: Fraction,
    pub fatigue: Fraction,
}

/// A fresh unit.
impl Default for UnitCondition {
    fn default() -> Self {
        Self { suppression: Fraction(0), morale: Fraction::WHOLE, fatigue: Fraction(0) }
    }
}

impl From<[Fraction; 3]> for UnitCondition {
    fn from([suppression, morale, fatigue]: [Fraction; 3]) -> Self {
        Self { suppression, morale, fatigue }
    }
}

impl From<UnitCondition> for [Fraction; 3] {
    fn from(UnitCondition { suppression, morale, fatigue }: UnitCondition) -> Self {
        [suppression, morale, fatigue]
    }
}

impl UnitCondition {
    /// How well the unit fights. `impairment` is the percentage that each of the three values takes away at its worst.
    pub fn effectiveness(self, impairment: u8) -> Fraction {
        let penalties = [self.suppression.as_i64(), ONE - self.morale.as_i64(), self.fatigue.as_i64()];
        let left = penalties.map(|penalty| ONE - penalty * i64::from(impairment) / 100);
        Fraction((left[0] * left[1] * left[2] / (ONE * ONE)) as i32)
    }

    /// The condition after an hour of recovery.
    pub(super) fn recovered(self, rules: &RecoveryRules) -> Self {
        let thousandths = |amount: u16| i64::from(amount) * (ONE / 1000);
        let eased = self.suppression.as_i64() * i64::from(rules.suppression_share) / 1000;
        Self {
            suppression: self.suppression.plus_clamped(-eased.max(thousandths(rules.suppression))),
            morale: self.morale.plus_clamped(thousandths(rules.morale)),
            fatigue: self.fatigue.plus_clamped(-thousandths(rules.fatigue)),
        }
    }

    pub(in crate::game) fn is_possible(self) -> bool {
        <[Fraction; 3]>::from(self).iter().all(|share| (Fraction(0)..=Fraction::WHOLE).contains(share))
    }
}

/// A unit's condition, as an event gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConditionUpdate {
    pub unit: UnitId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub condition: UnitCondition,
}

/// Gives a turn's rest to the side's units that are fed and not in a battle. Those in one recover hour by hour.
pub(super) fn rest(sim: &mut Sim, side: Side) {
    let state = &sim.state;
    let rules = &sim.state.rules().command;
    let can_rest = |unit: &&Unit| state.battle_of(unit.id).is_none() && !logistics::is_hungry(state, unit);
    let resting = state.units().filter(|unit| unit.side == side).filter(can_rest);
    let rested = resting.filter_map(|unit| {
        let before = state.unit_condition(unit.id);
        let condition = (0..rules.rest_hours).fold(before, |now, _| now.recovered(&rules.recovery));
        (condition != before).then_some(ConditionUpdate { unit: unit.id, condition })
    });
    let units: Vec<ConditionUpdate> = rested.collect();
    if !units.is_empty() {
        sim.emit(CommandEvent::Recovered { side, units }.into());
    }
}
