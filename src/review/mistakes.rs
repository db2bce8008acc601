//! Finds the orders that cost a side most, by playing each suspect out against the general's choice.
//!
//! Each round drops the worse half. The last round has fresh dice, and only it gives the costs that are reported, so
//! that an order is not blamed for the bad luck that got it picked.

use super::playout::Decision;
use crate::ai::General;
use crate::ai::driver::catch_bot_panic;
use crate::game::{Order, Side, Turn, View};
use crate::save::Record;
use crate::sort::StableSort;

/// The trials of each candidate in each round.
const ROUNDS: [u64; 4] = [2, 2, 4, 10];
const MOST_CANDIDATES: usize = 32;
/// A larger battle takes longer to play out, so it has only this many candidates divided by its units.
const CANDIDATES_TIMES_UNITS: usize = 1500;
/// No round has fewer candidates than this, if there are so many.
const FINALISTS: usize = 5;
const REPORTED: usize = 3;
/// A smaller cost is not worth a player's attention.
const MIN_COST: f64 = 0.005;

pub struct CostlyOrder {
    pub entry: usize,
    pub turn: Turn,
    pub side: Side,
    /// All that its unit was told to do in the half-turn from here on, or else `end`.
    pub orders: Vec<Order>,
    /// What the general would have ordered, knowing only what the side knew.
    pub better: Order,
    pub reason: String,
    /// The chance of winning that it gave away, on average dice.
    pub cost: f64,
    /// The side's view just before it.
    pub view: View,
}

struct MistakeCandidate {
    decision: Decision,
    /// Its `cost` is the sum over the trials so far.
    finding: CostlyOrder,
}

pub struct MistakeSearch {
    /// The entries that have yet to be looked at, the most suspect last.
    suspects: Vec<usize>,
    wanted: usize,
    candidates: Vec<MistakeCandidate>,
    round: usize,
    /// The trials that have been played in this round, over all candidates.
    played: usize,
}

/// The suspect as a candidate, unless the general would have given the same order.
fn candidate(record: &Record, entry: usize) -> Option<MistakeCandidate> {
    let given = record.entries()[entry..].iter().map(|entry| &entry.order);
    let orders: Vec<Order> = given.take_while(|&order| *order != Order::End).cloned().collect();
    let decision = Decision::new(record.game_at(entry - 1), orders);
    let side = decision.game.state().active;
    let view = decision.game.view(side).clone();

    let first = &record.entries()[entry].order;
    let advice = catch_bot_panic(|| General::advisor().advise(&view, &decision.scope)).ok()??;
    if advice.order == *first {
        return None;
    }
    let mut orders = decision.orders.clone();
    orders.retain(|order| order.unit() == first.unit());
    if orders.is_empty() {
        orders.push(Order::End);
    }
    let reason = advice.explanation(&view);
    let finding = CostlyOrder { entry, turn: view.turn, side, orders, better: advice.order, reason, cost: 0.0, view };
    Some(MistakeCandidate { decision, finding })
}

impl MistakeSearch {
    /// `suspects` are entries, the most suspect first. `units` is the size of the battle.
    pub fn new(mut suspects: Vec<usize>, units: usize) -> Self {
        suspects.reverse();
        let wanted = (CANDIDATES_TIMES_UNITS / units.max(1)).clamp(FINALISTS, MOST_CANDIDATES);
        Self { suspects, wanted, candidates: Vec::new(), round: 0, played: 0 }
    }

    fn trials_in_round(&self) -> usize {
        self.candidates.len() * ROUNDS[self.round] as usize
    }

    pub fn progress(&self) -> f64 {
        (self.round as f64 + self.played as f64 / self.trials_in_round().max(1) as f64) / ROUNDS.len() as f64
    }

    /// Looks at one suspect, or plays one trial. It returns the findings when it has finished.
    pub fn step(&mut self, record: &Record) -> Option<Vec<CostlyOrder>> {
        if let Some(entry) = self.suspects.pop() {
            self.candidates.extend(candidate(record, entry));
            if self.candidates.len() == self.wanted {
                self.suspects.clear();
            }
            return None;
        }
        if self.played < self.trials_in_round() {
            let count = self.candidates.len();
            let trial = ROUNDS[..self.round].iter().sum::<u64>() + (self.played / count) as u64;
            let candidate = &mut self.candidates[self.played % count];
            candidate.finding.cost += candidate.decision.gain_by_advice(trial);
            self.played += 1;
            return None;
        }
        self.end_round()
    }

    fn end_round(&mut self) -> Option<Vec<CostlyOrder>> {
        self.candidates.stable_sort_by(|a, b| b.finding.cost.total_cmp(&a.finding.cost));
        if self.round + 1 == ROUNDS.len() {
            let mut findings: Vec<CostlyOrder> =
                self.candidates.drain(..).map(|it| it.finding).take(REPORTED).collect();
            for finding in &mut findings {
                finding.cost /= ROUNDS[self.round] as f64;
            }
            findings.retain(|finding| finding.cost >= MIN_COST);
            return Some(findings);
        }

        self.round += 1;
        self.played = 0;
        self.candidates.truncate((self.candidates.len() / 2).max(FINALISTS));
        if self.round + 1 == ROUNDS.len() {
            for candidate in &mut self.candidates {
                candidate.finding.cost = 0.0;
            }
        }
        None
    }
}
