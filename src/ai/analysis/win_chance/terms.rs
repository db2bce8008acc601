//! The chance of meeting the victory terms, given the chance of each place.

use indexmap::IndexSet;

use crate::content::schema::{Measure, VictoryDef};
use crate::game::rules::victory;
use crate::game::{Side, State};
use crate::grid::Hex;

/// With many turns left, this is the chance that a test of units turns out otherwise than it stands.
const UPSET_CHANCE: f64 = 0.5;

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

/// The condition with only its tests of units, value and events.
fn without_places(condition: &VictoryDef) -> VictoryDef {
    let most = condition.most.filter(|&measure| measure != Measure::Objectives);
    VictoryDef { all_objectives: false, objectives: 0, hold: Vec::new(), in_supply: false, most, ..condition.clone() }
}

fn has_other_tests(rest: &VictoryDef) -> bool {
    let tagged = rest.destroy.is_some() || rest.preserve.is_some() || rest.damage.is_some() || rest.exit.is_some();
    tagged || rest.most.is_some() || rest.when.is_some()
}

/// The chance that a condition's tests of units hold at the end.
fn chance_of_other_tests(state: &State, rest: &VictoryDef, side: Side, time_left: f64) -> f64 {
    if !has_other_tests(rest) {
        return 1.0;
    }
    if victory::meets_condition(state, rest, side) {
        // Units that are destroyed or have left stay so.
        let can_be_undone = rest.preserve.is_some() || rest.most.is_some() || rest.when.is_some();
        return if can_be_undone { 1.0 - UPSET_CHANCE * time_left } else { 1.0 };
    }
    let progress = rest.damage.as_ref().map_or(0.0, |test| {
        let destroyed = victory::percent_destroyed(state, side.enemy(), &test.tag) as f64;
        (destroyed / f64::from(test.percent).max(1.0)).min(1.0)
    });
    (UPSET_CHANCE + progress) * time_left
}

impl OpenTerms {
    /// It also returns the places whose chances `chance` takes.
    pub fn of(state: &State, time_left: f64) -> (Self, Vec<Hex>) {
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
            if objectives == 0 && condition.hold.is_empty() && !has_other_tests(&rest) {
                terms.default_winner = Some(side);
                break;
            }
            let hold = condition.hold.iter().map(|&hex| places.insert_full(hex).0).collect();
            let other_tests = chance_of_other_tests(state, &rest, side, time_left).min(1.0);
            terms.conditions.push(OpenCondition { side, objectives, hold, other_tests });
        }
        (terms, places.into_iter().collect())
    }

    /// The first side's chance. `places` has its chance of holding each place at the end.
    pub fn chance(&self, places: &[f64]) -> f64 {
        // A side's conditions are mostly steps of one scale, so its best one stands for all.
        let best = |side: Side| {
            let own = self.conditions.iter().filter(|condition| condition.side == side);
            own.map(|condition| self.chance_of(condition, places)).fold(0.0, f64::max)
        };
        match self.default_winner {
            Some(Side::First) => 1.0 - best(Side::Second),
            Some(Side::Second) => best(Side::First),
            None => 0.5 + (best(Side::First) - best(Side::Second)) / 2.0,
        }
    }

    fn chance_of(&self, condition: &OpenCondition, places: &[f64]) -> f64 {
        let own = |index: usize| if condition.side == Side::First { places[index] } else { 1.0 - places[index] };
        let named: f64 = condition.hold.iter().map(|&index| own(index)).product();
        // Once the named places are held, those among the objectives count for certain.
        let objective = |index| if condition.hold.contains(&index) { 1.0 } else { own(index) };
        named * chance_of_at_least(condition.objectives, (0..self.objectives).map(objective)) * condition.other_tests
    }
}

/// The chance that at least `count` of some independent things happen.
fn chance_of_at_least(count: usize, chances: impl Iterator<Item = f64>) -> f64 {
    // Each item is the chance that at least so many have happened so far.
    let mut at_least = vec![0.0; count + 1];
    at_least[0] = 1.0;
    for chance in chances {
        for number in (1..=count).rev() {
            at_least[number] += (at_least[number - 1] - at_least[number]) * chance;
        }
    }
    at_least[count]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_least_so_many_of_three_coins_come_up() {
        let chances = [0, 1, 2, 3, 4].map(|count| chance_of_at_least(count, [0.5; 3].into_iter()));
        assert_eq!(chances, [1.0, 0.875, 0.5, 0.125, 0.0]);
    }
}
