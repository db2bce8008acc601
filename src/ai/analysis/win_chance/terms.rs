//! The chance of meeting the victory terms, given the chance of each place.

use indexmap::IndexSet;

use crate::content::schema::{Measure, VictoryDef};
use crate::game::rules::victory;
use crate::game::{Side, State};
use crate::grid::Hex;

/// With many turns left, this is the chance that a test of units turns out otherwise than it stands.
const UPSET_CHANCE: f64 = 0.5;
/// With many turns left, a lead of 10% in value gives about a tenth of this in log-odds of keeping it.
const VALUE_SLOPE: f64 = 6.0;
/// The share of that doubt which is left in the last half-turn.
const MIN_DOUBT: f64 = 0.2;

/// The victory conditions that can still be met.
pub struct OpenTerms {
    conditions: Vec<OpenCondition>,
    /// The objectives come first among the places, and there are this many.
    objectives: usize,
    /// The side that wins if no other condition is met.
    pub default_winner: Option<Side>,
}

struct OpenCondition {
    side: Side,
    /// How many objectives it needs.
    objectives: usize,
    /// The indices of the places that it names.
    hold: Vec<usize>,
    /// The chance that it passes the tests that are not of places.
    other_tests: f64,
}

/// 1 for the first side, -1 for the second, and 0 for neither.
pub fn sign_of(side: Option<Side>) -> f64 {
    side.map_or(0.0, |side| if side == Side::First { 1.0 } else { -1.0 })
}

/// The condition with only its tests of units and events.
fn without_places(condition: &VictoryDef) -> VictoryDef {
    VictoryDef {
        all_objectives: false,
        objectives: 0,
        hold: Vec::new(),
        in_supply: false,
        most: None,
        ..condition.clone()
    }
}

fn has_other_tests(rest: &VictoryDef) -> bool {
    let tagged = rest.destroy.is_some() || rest.preserve.is_some() || rest.damage.is_some() || rest.exit.is_some();
    tagged || rest.when.is_some()
}

/// The chance that a condition's tests of units hold at the end.
fn chance_of_other_tests(state: &State, rest: &VictoryDef, side: Side, time_left: f64) -> f64 {
    if !has_other_tests(rest) {
        return 1.0;
    }
    if victory::meets_condition(state, rest, side) {
        // Units that are destroyed or have left stay so.
        let can_be_undone = rest.preserve.is_some() || rest.when.is_some();
        return if can_be_undone { 1.0 - UPSET_CHANCE * time_left } else { 1.0 };
    }
    let progress = rest.damage.as_ref().map_or(0.0, |test| {
        let destroyed = victory::percent_destroyed(state, side.enemy(), &test.tag) as f64;
        (destroyed / f64::from(test.percent).max(1.0)).min(1.0)
    });
    (UPSET_CHANCE + progress) * time_left
}

/// The chance that an army with this lead, as the log of a ratio, is worth more than the other at the end.
fn chance_of_more_value(lead: f64, time_left: f64) -> f64 {
    super::logistic(VALUE_SLOPE * lead / time_left.sqrt().max(MIN_DOUBT))
}

impl OpenTerms {
    /// It also returns the places whose chances `chance` takes. `army` is the log of the ratio of the armies' worth.
    pub fn of(state: &State, time_left: f64, army: f64) -> (Self, Vec<Hex>) {
        let mut places: IndexSet<Hex> = state.objectives().map(|(hex, _)| hex).collect();
        let mut terms = Self { conditions: Vec::new(), objectives: places.len(), default_winner: None };
        for condition in &state.scenario.victory {
            let Some(side) = condition.side.as_ref().and_then(|id| state.scenario.side_named(id)) else { continue };
            if condition.by_turn.is_some_and(|deadline| deadline < state.turn.0) {
                continue;
            }
            let mut objectives = if condition.all_objectives { terms.objectives } else { condition.objectives.into() };
            if condition.most == Some(Measure::Objectives) {
                objectives = objectives.max(terms.objectives / 2 + 1);
            }
            let rest = without_places(condition);
            if objectives == 0 && condition.hold.is_empty() && condition.most.is_none() && !has_other_tests(&rest) {
                terms.default_winner = Some(side);
                break;
            }
            let hold = condition.hold.iter().map(|&hex| places.insert_full(hex).0).collect();
            let mut other_tests = chance_of_other_tests(state, &rest, side, time_left).min(1.0);
            if condition.most == Some(Measure::Value) {
                other_tests *= chance_of_more_value(sign_of(Some(side)) * army, time_left);
            }
            terms.conditions.push(OpenCondition { side, objectives, hold, other_tests });
        }
        (terms, places.into_iter().collect())
    }

    /// The first side's chance. `places` has its chance of holding each place at the end.
    pub fn chance(&self, places: &[f64]) -> f64 {
        let named: Vec<f64> = self.conditions.iter().map(|it| self.chance_with_named_places(it, places)).collect();
        let counts = chance_of_each_count(places[..self.objectives].iter().copied());
        counts.iter().enumerate().map(|(count, chance)| chance * self.chance_with_count(count, &named)).sum()
    }

    /// The first side's chance if it ends with `count` objectives. The conditions are tried in order, as by the rules.
    fn chance_with_count(&self, count: usize, named: &[f64]) -> f64 {
        let held = [count, self.objectives - count];
        let mut won = [0.0_f64; 2];
        for (condition, &places_chance) in self.conditions.iter().zip(named) {
            let side = condition.side;
            let has_places =
                if condition.hold.is_empty() { f64::from(held[side] >= condition.objectives) } else { places_chance };
            // A side's conditions are mostly steps of one scale, so its best one stands for all.
            let still_open = 1.0 - won[side.enemy()];
            won[side] = won[side].max((has_places * condition.other_tests).min(still_open));
        }
        won[Side::First] + (1.0 - won[0] - won[1]) * super::score_of(self.default_winner)
    }

    /// The chance that a side has the places that a condition names, and enough objectives.
    fn chance_with_named_places(&self, condition: &OpenCondition, places: &[f64]) -> f64 {
        if condition.hold.is_empty() {
            return 1.0;
        }
        let own = |index: usize| if condition.side == Side::First { places[index] } else { 1.0 - places[index] };
        let named: f64 = condition.hold.iter().map(|&index| own(index)).product();
        // Once the named places are held, those among the objectives count for certain.
        let objective = |index| if condition.hold.contains(&index) { 1.0 } else { own(index) };
        let counts = chance_of_each_count((0..self.objectives).map(objective));
        named * counts.iter().skip(condition.objectives).sum::<f64>()
    }
}

/// The chance that exactly 0, 1, 2... of some independent things happen.
fn chance_of_each_count(chances: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut counts = vec![1.0];
    for chance in chances {
        counts.push(0.0);
        for number in (1..counts.len()).rev() {
            counts[number] += (counts[number - 1] - counts[number]) * chance;
        }
        counts[0] *= 1.0 - chance;
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn so_many_of_three_coins_come_up() {
        assert_eq!(chance_of_each_count([0.5; 3].into_iter()), [0.125, 0.375, 0.375, 0.125]);
    }
}
