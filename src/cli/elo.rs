//! The difference in strength between two players, and a sequential test of it.
//!
//! Both work on pairs of games with sides swapped, since the two games of a pair are not independent.

use serde::Serialize;

/// The chance of each kind of wrong verdict.
const ERROR_RATE: f64 = 0.05;
const Z_95: f64 = 1.959_964;
/// A score is kept this far from 0 and 1, where the difference in Elo would be infinite.
const MIN_SCORE: f64 = 0.001;
/// The variance of a few pairs can be 0 by chance, so this many imaginary pairs of even players are added to it.
const PRIOR_PAIRS: f64 = 4.0;
const EVEN_VARIANCE: f64 = 0.125;

/// The first player's lead, with its 95% interval.
#[derive(Serialize)]
pub struct EloDifference {
    pub lead: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Serialize)]
pub struct SequentialTest {
    /// The two leads in Elo that it decides between.
    pub bounds: [f64; 2],
    /// The log-likelihood ratio of the higher lead to the lower.
    pub llr: f64,
    /// How far from 0 the ratio must get.
    pub threshold: f64,
    pub verdict: SequentialVerdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum SequentialVerdict {
    Accepted,
    Rejected,
    Undecided,
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(MIN_SCORE, 1.0 - MIN_SCORE);
    400.0 * (score / (1.0 - score)).log10()
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The mean of the pairs' scores, and the variance of that mean.
fn mean_and_variance(pairs: &[f64]) -> (f64, f64) {
    let count = pairs.len().max(1) as f64;
    let mean = pairs.iter().sum::<f64>() / count;
    let squares: f64 = pairs.iter().map(|score| (score - mean).powi(2)).sum();
    (mean, (squares + PRIOR_PAIRS * EVEN_VARIANCE) / (count + PRIOR_PAIRS) / count)
}

impl EloDifference {
    /// `pairs` has the first player's score in each pair, from 0 to 1.
    pub fn of(pairs: &[f64]) -> Self {
        let (mean, variance) = mean_and_variance(pairs);
        let margin = Z_95 * variance.sqrt();
        Self { lead: elo_of(mean), low: elo_of(mean - margin), high: elo_of(mean + margin) }
    }
}

impl SequentialTest {
    /// Wald's test, with the mean score taken to be normally distributed.
    pub fn of(pairs: &[f64], bounds: [f64; 2]) -> Self {
        let (mean, variance) = mean_and_variance(pairs);
        let [low, high] = bounds.map(score_of);
        let llr = (high - low) * (2.0 * mean - low - high) / (2.0 * variance);
        let threshold = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        let verdict = if llr >= threshold {
            SequentialVerdict::Accepted
        } else if llr <= -threshold {
            SequentialVerdict::Rejected
        } else {
            SequentialVerdict::Undecided
        };
        Self { bounds, llr, threshold, verdict }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn three_wins_in_four_are_191_elo() {
        let elo = EloDifference::of(&[1.0, 0.5].repeat(100));
        assert_eq!(elo.lead.round(), 191.0);
        // The standard error of the score is 0.25 over the square root of 200, so the interval is 71.5% to 78.5%.
        assert_eq!([elo.low.round(), elo.high.round()], [160.0, 225.0]);
    }

    /// How many of 200 tests between 0 and 100 Elo accept a player who wins this many games in 100.
    fn accepted(percent: u32) -> usize {
        let is_accepted = |&seed: &u64| {
            let dice = &mut Dice::new(seed);
            let mut pairs = Vec::new();
            loop {
                pairs.push((f64::from(dice.percent(percent)) + f64::from(dice.percent(percent))) / 2.0);
                let verdict = SequentialTest::of(&pairs, [0.0, 100.0]).verdict;
                if verdict != SequentialVerdict::Undecided {
                    return verdict == SequentialVerdict::Accepted;
                }
            }
        };
        (0..200).filter(is_accepted).count()
    }

    #[test]
    fn the_test_errs_about_once_in_twenty_at_either_bound() {
        // 100 Elo is a score of 64%. Ten errors are expected, with a standard deviation of 3.
        let (of_equals, of_stronger) = (accepted(50), accepted(64));
        assert!(of_equals <= 19 && of_stronger >= 181, "{of_equals}, {of_stronger}");
    }
}
