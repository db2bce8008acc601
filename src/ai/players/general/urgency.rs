//! How hard the general must press, from the victory terms and the time that is left.

use super::tasks::turns_left;
use crate::ai::analysis::overview::BattleOverview;
use crate::content::schema::{Grade, Measure, VictoryDef};

/// The urgency rises no further once the objectives would take this share of the time that is left.
const MAX_TIME_SHARE: f64 = 1.5;
/// With this many turns left there is no more time for patience.
const LAST_TURNS: u16 = 2;

/// Multiplies the worth of advancing. It rises with the share of the time left that the objectives would take.
///
/// `turns_to_take` has the turns for each of the side's `objectives` that it lacks, the quickest first. `odds` is the
/// ratio of its land forces to the enemy's.
pub fn of(overview: &BattleOverview, objectives: usize, turns_to_take: &[f64], odds: f64) -> f64 {
    let view = overview.view;
    let weights = &view.rules().general;
    let time_share = |wanted: usize, last_turn: u16| {
        let held = objectives - turns_to_take.len();
        let turns_needed = match wanted.min(objectives).saturating_sub(held) {
            0 => 0.0,
            lacking => turns_to_take[lacking - 1] + (lacking - 1) as f64,
        };
        turns_needed / f64::from(last_turn.saturating_sub(view.turn.0) + 1)
    };

    let own_terms = || overview.victory_terms_of(overview.side);
    let fewest = own_terms().filter_map(|terms| objectives_wanted(terms, objectives)).min();
    let mut share = time_share(fewest.unwrap_or(objectives), view.last_turn);

    // Pressing costs units, so only a side that is ahead can afford to want more than it needs.
    let lead = (odds - 1.0) / (weights.plan.confidence.share() - 1.0).max(0.01);
    let ambition = weights.plan.ambition.share() * lead.clamp(0.0, 1.0);
    for terms in own_terms().filter(|terms| terms.grade == Grade::Major) {
        let deadline = terms.by_turn.unwrap_or(view.last_turn).min(view.last_turn);
        let Some(wanted) = objectives_wanted(terms, objectives).filter(|_| deadline >= view.turn.0) else { continue };
        // The estimate allows two turns for a capture that may take one, so the last turn is worth a try too.
        if time_share(wanted, deadline + 1) <= MAX_TIME_SHARE {
            share = share.max(time_share(wanted, deadline) * ambition);
        }
    }
    let urgency = 1.0 + weights.ground.haste.share() * share.min(MAX_TIME_SHARE);
    if can_wait(overview, odds) { urgency * weights.plan.patience.share() } else { urgency }
}

/// Whether the side is not ahead, in a battle that the enemy cannot win by merely waiting either.
fn can_wait(overview: &BattleOverview, odds: f64) -> bool {
    let view = overview.view;
    let own = view.objectives_held(overview.side);
    let theirs = view.objectives_held(overview.side.enemy());
    let is_ahead = own > theirs || (own == theirs && odds > 1.0);
    let is_compared = view.scenario.victory.iter().any(|terms| terms.most == Some(Measure::Objectives));
    is_compared && !is_ahead && turns_left(view) > LAST_TURNS
}

/// How many of all the objectives a condition asks for, if it asks for any.
fn objectives_wanted(terms: &VictoryDef, all: usize) -> Option<usize> {
    if terms.most == Some(Measure::Objectives) {
        Some(all / 2 + 1)
    } else if terms.all_objectives || !terms.hold.is_empty() {
        Some(all)
    } else {
        (terms.objectives > 0).then_some(terms.objectives.into())
    }
}
