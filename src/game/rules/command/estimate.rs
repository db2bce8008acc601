//! Estimates how an assault will end, by simulating it many times with separate dice.

use std::sync::Arc;

use super::hour::{ATTACKER, AssaultSim, DEFENDER};
use super::{AssaultResult, Fraction, Lineup};
use crate::content::Scenario;
use crate::content::schema::Rules;
use crate::dice::{self, Dice};
use crate::game::State;

/// The stream of the trials' dice, which is not the game's.
const STREAM: u64 = 0x7472_6961_6c73;

/// Trials that can be run a few at a time.
#[derive(Clone)]
pub struct AssaultTrials {
    scenario: Arc<Scenario>,
    field: AssaultSim,
    rugged_chance: u8,
    dice: Dice,
    estimate: AssaultEstimate,
}

/// The sum of the trials so far. Pairs are the attacker's and the defender's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AssaultEstimate {
    pub trials: u32,
    /// The trials in which the attacker took the hex, and those in which it did so in the coming turn.
    pub carried: u32,
    pub carried_at_once: u32,
    /// Trials in which the hours ran out.
    pub stalled: u32,
    /// The men that each side has now.
    pub men: [u64; 2],
    hours: u64,
    lost: [u64; 2],
}

impl Lineup {
    /// The same lineup always gets the same dice, so asking again gives the same estimate.
    pub fn trials(&self, state: &State) -> AssaultTrials {
        let assault_sim = AssaultSim::new(state, self);
        AssaultTrials {
            scenario: state.scenario.clone(),
            estimate: AssaultEstimate { men: strengths(&assault_sim), ..Default::default() },
            field: assault_sim,
            rugged_chance: self.rugged_chance,
            dice: Dice::stream(0, STREAM),
        }
    }

    /// Runs this many trials, in which neither side sends reserves or withdraws.
    pub fn estimate(&self, state: &State, trials: u32) -> AssaultEstimate {
        self.trials(state).run(trials)
    }
}

fn strengths(assault_sim: &AssaultSim) -> [u64; 2] {
    assault_sim.troops.each_ref().map(|troops| troops.iter().map(|troop| troop.men as u64).sum())
}

fn fight_to_the_end(assault_sim: &mut AssaultSim, rules: &Rules, dice: &mut Dice) -> AssaultResult {
    loop {
        let chances_of_cost = [ATTACKER, DEFENDER].map(|side| assault_sim.chance_of_cost(side, &rules.command));
        assault_sim.begin_turn(&rules.command, dice);
        for _ in 0..rules.command.battle.hours_per_turn {
            assault_sim.fight_hour(rules, dice, drop);
            if let Some(verdict) = assault_sim.verdict(&rules.command) {
                return verdict;
            }
        }
        assault_sim.next_turn(rules, chances_of_cost, dice);
    }
}

impl AssaultTrials {
    pub fn estimate(&self) -> AssaultEstimate {
        self.estimate
    }

    /// Runs this many more trials, and returns the estimate so far.
    pub fn run(&mut self, trials: u32) -> AssaultEstimate {
        let rules = self.scenario.rules();
        let sum = &mut self.estimate;
        let hours_per_turn = usize::from(rules.command.battle.hours_per_turn);
        for _ in 0..trials {
            let mut assault_sim = self.field.clone();
            if self.dice.percent(self.rugged_chance) {
                assault_sim.situation = Fraction(-Fraction::of_percent(rules.command.breakthrough.rugged).0);
            }
            let verdict = fight_to_the_end(&mut assault_sim, rules, &mut self.dice);
            let hours = assault_sim.hours - self.field.hours;
            sum.trials += 1;
            sum.carried += u32::from(verdict.attacker_won());
            sum.carried_at_once += u32::from(verdict.attacker_won() && hours <= hours_per_turn);
            sum.stalled += u32::from(verdict == AssaultResult::Stalled);
            sum.hours += hours as u64;
            let left = strengths(&assault_sim);
            sum.lost = [0, 1].map(|side| sum.lost[side] + sum.men[side] - left[side]);
        }
        *sum
    }
}

impl AssaultEstimate {
    /// `count` as a fraction of the trials.
    pub fn share(&self, count: u32) -> f64 {
        self.mean(count.into())
    }

    fn mean(&self, sum: u64) -> f64 {
        sum as f64 / f64::from(self.trials.max(1))
    }

    /// The chance that the attacker takes the hex.
    pub fn win_chance(&self) -> f64 {
        self.share(self.carried)
    }

    /// Half the width of the 95% interval for the win chance.
    pub fn margin(&self) -> f64 {
        dice::wilson_interval(self.carried as usize, self.trials as usize).1
    }

    /// The mean of the hours still to be fought.
    pub fn hours(&self) -> f64 {
        self.mean(self.hours)
    }

    /// The mean of the men still to be lost.
    pub fn losses(&self) -> [f64; 2] {
        self.lost.map(|lost| self.mean(lost))
    }
}
