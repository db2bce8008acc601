//! The forecast of an attack. Against a stack it covers several fights, since the dice choose the target.

use super::{Engagement, Odds};
use crate::game::rules::interactions::{self, FloodRisk};
use crate::game::{Refusal, State, Unit};
use crate::sort::StableSort;

#[derive(Clone, Debug, PartialEq)]
pub struct AttackForecast {
    /// The likeliest first. There is always one.
    cases: Vec<TargetForecast>,
}

/// The fight if the attack falls on one particular unit.
#[derive(Clone, Debug, PartialEq)]
pub struct TargetForecast {
    pub chance: f64,
    pub engagement: Engagement,
    /// The attacker's and the defender's.
    flood_risks: [FloodRisk; 2],
}

impl TargetForecast {
    /// The odds, given that the attack falls on this unit.
    pub fn odds(&self) -> Odds {
        self.engagement.odds_with(&self.flood_risks)
    }
}

impl AttackForecast {
    /// The attack on `aimed` and any stack that it is in, as far as `state` shows it. `attacker` may be a unit as it
    /// would be after a move.
    pub fn of(state: &State, attacker: &Unit, aimed: &Unit) -> Result<Self, Refusal> {
        super::check_attack(state, attacker, aimed)?;
        let mut targets = interactions::possible_targets(state, attacker, aimed);
        targets.stable_sort_by_key(|target| std::cmp::Reverse(target.strength));
        let total: f64 = targets.iter().map(|target| f64::from(target.strength.0)).sum();
        let mut cases = Vec::new();
        for target in targets {
            cases.push(TargetForecast {
                chance: f64::from(target.strength.0) / total.max(1.0),
                engagement: Engagement::of(state, attacker, target)?,
                flood_risks: [FloodRisk::of(state, attacker), FloodRisk::of(state, target)],
            });
        }
        Ok(Self { cases })
    }

    pub fn cases(&self) -> &[TargetForecast] {
        &self.cases
    }

    /// The fight with the strongest target.
    pub fn likeliest(&self) -> &Engagement {
        &self.cases[0].engagement
    }

    /// Whether the same units would fire with the same chances, as when a move has shown nothing new.
    pub fn has_same_fire_as(&self, other: &Self) -> bool {
        self.cases.len() == other.cases.len()
            && self.cases.iter().zip(&other.cases).all(|(ours, theirs)| {
                ours.engagement.support == theirs.engagement.support
                    && ours.engagement.ordinary == theirs.engagement.ordinary
            })
    }

    /// The odds over all the targets. The defender's losses are those of whichever unit is hit.
    pub fn odds(&self) -> Odds {
        let mut odds = Odds::default();
        for case in &self.cases {
            odds.add(&case.odds(), case.chance);
        }
        odds
    }
}
