//! The review of a battle: each side's chance of winning as it went, the orders that cost most, and how the dice ran.
//!
//! It hides nothing. The work is done in small steps, so that a screen can read the keyboard in between, and it is
//! bounded by count, so that a save always gets the same review.

mod luck;
mod mistakes;
mod playout;
mod suspects;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub use luck::{DiceRecord, LuckyOrder};
pub use mistakes::CostlyOrder;

use crate::ai::win_chance;
use crate::game::{Event, Game, Phase, Side, Turn, View};
use crate::save::Record;
use mistakes::MistakeSearch;
use suspects::SuspectFinder;

/// How many entries one step reads.
const ENTRIES_A_STEP: usize = 16;
/// The share of the work that reading the entries is shown as.
const READING_SHARE: f64 = 0.2;

pub struct BattleReview {
    /// The latest position that has been read.
    pub view: View,
    /// The battle's entries in the save.
    pub entries: RangeInclusive<usize>,
    pub half_turns: Vec<HalfTurnChance>,
    pub dice: DiceRecord,
    /// For each side that is reviewed in turn, its worst order first.
    pub mistakes: Vec<CostlyOrder>,
    /// The sides whose orders are searched for mistakes.
    pub sides: Vec<Side>,
}

#[derive(Clone, Copy, Debug)]
pub struct HalfTurnChance {
    /// The entry after which the half-turn opens.
    pub entry: usize,
    pub turn: Turn,
    pub side: Side,
    /// The first side's chance of winning.
    pub chance: f64,
}

pub struct Reviewer {
    pub review: BattleReview,
    stage: ReviewStage,
}

enum ReviewStage {
    Reading { game: Box<Game>, next: usize, suspects: Box<SuspectFinder> },
    Comparing(Vec<MistakeSearch>),
}

/// The entries of each battle in a save. A campaign's orders between two battles go with neither.
pub fn battles_in(record: &Record) -> Vec<RangeInclusive<usize>> {
    let mut battles: Vec<RangeInclusive<usize>> = Vec::new();
    let mut first = None;
    for (number, entry) in record.entries().iter().enumerate() {
        for event in &entry.events {
            match event {
                Event::BattleBegan { .. } => first = Some(number),
                Event::BattleEnded { .. } => battles.extend(first.take().map(|first| first..=number)),
                _ => {}
            }
        }
    }
    battles.extend(first.map(|first| first..=record.orders()));
    battles
}

/// The sides that people played, or both if the computer played both.
pub fn sides_to_review(record: &Record) -> Vec<Side> {
    let humans: Vec<Side> = Side::BOTH.into_iter().filter(|&side| record.header().is_human(side)).collect();
    if humans.is_empty() { Side::BOTH.into() } else { humans }
}

impl Reviewer {
    /// `entries` is one of `battles_in`.
    pub fn new(record: &Record, entries: RangeInclusive<usize>, sides: Vec<Side>) -> Self {
        let game = record.game_at(*entries.start());
        let mut review = BattleReview {
            view: View::omniscient(game.state().clone()),
            entries,
            half_turns: Vec::new(),
            dice: DiceRecord::default(),
            mistakes: Vec::new(),
            sides,
        };
        let first = *review.entries.start();
        review.note_half_turn(&game, first);
        Self { review, stage: ReviewStage::Reading { game: game.into(), next: first + 1, suspects: Box::default() } }
    }

    pub fn is_finished(&self) -> bool {
        matches!(&self.stage, ReviewStage::Comparing(searches) if searches.is_empty())
    }

    /// The share of the work that is done.
    pub fn progress(&self) -> f64 {
        let entries = &self.review.entries;
        match &self.stage {
            ReviewStage::Reading { next, .. } => {
                READING_SHARE * (next - entries.start()) as f64 / entries.clone().count() as f64
            }
            ReviewStage::Comparing(searches) => {
                let left: f64 = searches.iter().map(|search| 1.0 - search.progress()).sum();
                1.0 - (1.0 - READING_SHARE) * left / self.review.sides.len().max(1) as f64
            }
        }
    }

    /// Does a little more of the work. `record` must be the one that it was made with.
    pub fn step(&mut self, record: &Record) {
        let review = &mut self.review;
        match &mut self.stage {
            ReviewStage::Reading { game, next, suspects } => {
                let last = (*next + ENTRIES_A_STEP - 1).min(*review.entries.end());
                for number in *next..=last {
                    review.read_entry(record, number, game, suspects);
                }
                *next = last + 1;
                review.view = View::omniscient(game.state().clone());
                if last == *review.entries.end() {
                    let units = game.state().scenario.placements.len();
                    let search = |&side| MistakeSearch::new(suspects.worst_first(side, &review.half_turns), units);
                    self.stage = ReviewStage::Comparing(review.sides.iter().map(search).collect());
                }
            }
            ReviewStage::Comparing(searches) => {
                if let Some(found) = searches.first_mut().and_then(|search| search.step(record)) {
                    review.mistakes.extend(found);
                    searches.remove(0);
                }
            }
        }
    }
}

impl BattleReview {
    /// Applies an entry to the game, and takes from it all that the review needs.
    fn read_entry(&mut self, record: &Record, number: usize, game: &mut Game, suspects: &mut SuspectFinder) {
        let entry = &record.entries()[number];
        if self.sides.contains(&game.state().active) {
            suspects.add_order(game, number, &entry.order);
        }
        let before = entry.dice.is_some().then(|| game.clone());
        record.reapply(number, game);
        if let Some(before) = before {
            self.dice.add(&before, number, &entry.order, game.state());
        }
        if self.note_half_turn(game, number) || game.state().outcome.is_some() {
            suspects.note_results(game.state());
        }
    }

    /// Returns whether a half-turn has just opened.
    fn note_half_turn(&mut self, game: &Game, entry: usize) -> bool {
        let state = game.state();
        let is_new = self.half_turns.last().is_none_or(|last| (last.turn, last.side) != (state.turn, state.active));
        let has_opened = is_new && state.phase == Phase::Battle && state.outcome.is_none();
        if has_opened {
            let chance = win_chance::of(state);
            self.half_turns.push(HalfTurnChance { entry, turn: state.turn, side: state.active, chance });
        }
        has_opened
    }

    /// The first side's score, if the battle is over: 1 for a win, and a half for a draw.
    pub fn result(&self) -> Option<f64> {
        self.view.outcome.map(|outcome| win_chance::score_of(outcome.winner))
    }
}
