//! What a battle is worth to the side, judged by simulating it a few times.

use super::weights;
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::weights as shared_weights;

use crate::game::rules::command::{self, Lineup};
use crate::game::{Strength, Unit};

#[derive(Clone, Copy)]
pub struct BattleValue {
    /// The chance that this side wins.
    pub chance: f64,
    /// The expected gain, compared with leaving the hex to the enemy without a fight.
    pub worth: f64,
}

impl BattleValue {
    pub fn of(overview: &BattleOverview, lineup: &Lineup) -> Self {
        let estimate = lineup.estimate(overview.view, weights::TRIALS);
        let [attacker_losses, defender_losses] = [0, 1].map(|side| {
            units_worth(overview, &lineup.units[side]) * estimate.losses()[side] / (estimate.men[side] as f64).max(1.0)
        });
        let prize = hex_prize(overview, lineup);
        let attacker_chance = estimate.win_chance();
        let stance_weights = overview.stance_weights;
        let beating = f64::from(command::is_strategic(overview.view))
            * weights::BEATING
            * units_worth(overview, &lineup.units[1]);
        if lineup.attacker == overview.side {
            return Self {
                chance: attacker_chance,
                worth: attacker_chance * (prize + beating) + defender_losses - attacker_losses * stance_weights.losses,
            };
        }
        let delayed = weights::DELAY * (attacker_chance - estimate.share(estimate.carried_at_once));
        let held = (1.0 - attacker_chance + delayed) * prize + (1.0 - 2.0 * attacker_chance) * beating;
        Self { chance: 1.0 - attacker_chance, worth: held + attacker_losses - defender_losses * stance_weights.losses }
    }
}

fn units_worth<'a>(overview: &BattleOverview, units: impl IntoIterator<Item = &'a Unit>) -> f64 {
    units.into_iter().map(|unit| overview.worth(unit) * f64::from(unit.strength.0) / f64::from(Strength::FULL.0)).sum()
}

/// What winning the hex is worth: its objective, its entrenchment, and the defenders that could not retreat.
pub fn hex_prize(overview: &BattleOverview, lineup: &Lineup) -> f64 {
    let view = overview.view;
    let hex = lineup.hex;
    let holders = || lineup.units[1].iter().filter(|unit| unit.hex() == Some(hex));
    let is_trapped = |unit: &&Unit| lineup.is_trapped(view, unit);
    let engaged = holders().count().max(1) as f64;
    weights::GROUND
        + f64::from(overview.is_objective(hex))
            * (shared_weights::OBJECTIVE + shared_weights::EVICTION)
            * engaged.sqrt()
        + weights::TRENCH * holders().map(|unit| f64::from(unit.entrenchment.level)).sum::<f64>()
        + (1.0 + shared_weights::DESTRUCTION) * units_worth(overview, holders().filter(is_trapped))
}
