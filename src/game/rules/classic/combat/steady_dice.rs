//! Steady dice: a volley gives its expected hits, and one roll decides whether each fraction is rounded up.

use super::Fire;
use crate::dice::Dice;
use crate::game::Strength;

/// The expected results of a volley, in units of which `whole` make one strength point.
pub(super) struct SteadyVolley {
    kills: u32,
    /// Kills and suppressions together. Rounding this sum keeps a volley from scoring more hits than it has shots.
    hits: u32,
    whole: u32,
}

impl SteadyVolley {
    pub fn of(fire: &Fire, strength: Strength) -> Self {
        let (killing_faces, suppressing_faces) = fire.faces();
        let strength = u32::from(strength.0);
        Self {
            kills: strength * u32::from(killing_faces),
            hits: strength * u32::from(killing_faces + suppressing_faces),
            whole: u32::from(Strength::POINT) * u32::from(fire.die),
        }
    }

    /// The kills and suppressions for a roll below `whole`. A higher roll is never worse.
    fn outcome(&self, roll: u32) -> (u8, u8) {
        let kills = (self.kills + roll) / self.whole;
        let hits = (self.hits + roll) / self.whole;
        (kills as u8, (hits - kills) as u8)
    }

    pub fn roll(&self, dice: &mut Dice) -> (u8, u8) {
        self.outcome(dice.below(self.whole))
    }

    /// The chance of each count of kills and suppressions.
    pub fn chances(&self) -> Vec<(u8, u8, f64)> {
        // The outcome changes only at the two rolls that round a fraction up.
        let rounds_up_from = |expected: u32| self.whole - expected % self.whole;
        let mut limits = [0, rounds_up_from(self.kills), rounds_up_from(self.hits), self.whole];
        limits.sort_unstable();

        let mut chances = Vec::new();
        for range in limits.windows(2) {
            if range[0] < range[1] {
                let (kills, suppressions) = self.outcome(range[0]);
                chances.push((kills, suppressions, f64::from(range[1] - range[0]) / f64::from(self.whole)));
            }
        }
        chances
    }
}
