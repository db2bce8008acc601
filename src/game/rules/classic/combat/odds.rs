//! Exact odds, found by following every branch of a fight. Nothing is sampled.

use std::collections::BTreeMap;

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::sequence::{self, FightState, FighterState, Resolver};
use super::steady_dice::SteadyVolley;
use super::{Engagement, Fire, FirstToFire, Initiative, Retreat};
use crate::game::Strength;
use crate::game::rules::interactions::{self, FloodRisk};

/// Probabilities from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Odds {
    /// By strength points lost to fire.
    pub attacker_losses: Vec<f64>,
    pub defender_losses: Vec<f64>,
    /// By fire, or by the flooding that goes with a ship's losses.
    pub attacker_destroyed: f64,
    pub defender_destroyed: f64,
    pub broken_up: f64,
    pub evaded: f64,
    pub rugged_defence: f64,
    /// These three make up the chance that the main exchange is fought at all.
    pub attacker_first: f64,
    pub simultaneous: f64,
    pub defender_first: f64,
    pub retreat: f64,
    pub surrender: f64,
}

impl Odds {
    /// The average of a list of losses.
    pub fn mean(losses: &[f64]) -> f64 {
        losses.iter().zip(0..).map(|(chance, points)| chance * f64::from(points)).sum()
    }

    /// Adds the odds of a fight that takes place with this chance.
    pub(super) fn add(&mut self, other: &Self, chance: f64) {
        let lists =
            [(&mut self.attacker_losses, &other.attacker_losses), (&mut self.defender_losses, &other.defender_losses)];
        for (totals, losses) in lists {
            totals.resize(totals.len().max(losses.len()), 0.0);
            for (total, loss) in totals.iter_mut().zip(losses) {
                *total += chance * loss;
            }
        }
        self.attacker_destroyed += chance * other.attacker_destroyed;
        self.defender_destroyed += chance * other.defender_destroyed;
        self.broken_up += chance * other.broken_up;
        self.evaded += chance * other.evaded;
        self.rugged_defence += chance * other.rugged_defence;
        self.attacker_first += chance * other.attacker_first;
        self.simultaneous += chance * other.simultaneous;
        self.defender_first += chance * other.defender_first;
        self.retreat += chance * other.retreat;
        self.surrender += chance * other.surrender;
    }
}

impl Engagement {
    /// The odds of the fire alone. An `AttackForecast` also counts flooding, and the rest of a stack.
    pub fn odds(&self) -> Odds {
        self.odds_with(&Default::default())
    }

    /// `flood_risks` are the attacker's and the defender's.
    pub(super) fn odds_with(&self, flood_risks: &[FloodRisk; 2]) -> Odds {
        let [attacker_sinking, defender_sinking] = flood_risks.each_ref().map(FloodRisk::by_points_lost);
        let mut branches = OddsResolver(vec![(FightState::opening(self), 1.0)]);
        sequence::run(self, &mut branches);

        let [attacker, defender] = [self.attacker, self.defender].map(|unit| usize::from(unit.strength.points()));
        let mut odds = Odds {
            attacker_losses: vec![0.0; attacker + 1],
            defender_losses: vec![0.0; defender + 1],
            ..Odds::default()
        };
        for (fight_state, chance) in branches.0 {
            odds.attacker_losses[attacker - usize::from(fight_state.attacker.strength.points())] += chance;
            odds.defender_losses[defender - usize::from(fight_state.defender.strength.points())] += chance;
            let retreat = fight_state.retreat(self);
            odds.attacker_destroyed +=
                chance * destruction(self.attacker.strength, fight_state.attacker.strength, &attacker_sinking);
            if retreat == Some(Retreat::Surrender) {
                odds.surrender += chance;
            } else {
                let destroyed = destruction(self.defender.strength, fight_state.defender.strength, &defender_sinking);
                odds.defender_destroyed += chance * destroyed;
                if retreat.is_some() {
                    odds.retreat += chance * (1.0 - destroyed);
                }
            }
            for (total, happened) in [
                (&mut odds.broken_up, fight_state.broken_up),
                (&mut odds.evaded, fight_state.evaded),
                (&mut odds.rugged_defence, fight_state.rugged),
                (&mut odds.attacker_first, fight_state.lead == Some(FirstToFire::Attacker)),
                (&mut odds.simultaneous, fight_state.lead == Some(FirstToFire::Together)),
                (&mut odds.defender_first, fight_state.lead == Some(FirstToFire::Defender)),
            ] {
                if happened {
                    *total += chance;
                }
            }
        }
        odds
    }
}

/// The chance that a unit is lost, given its strength before and after the fire.
fn destruction(before: Strength, after: Strength, sinking: &[f64]) -> f64 {
    if after.0 == 0 { 1.0 } else { interactions::chance_of_sinking(sinking, before.points() - after.points()) }
}

/// Every state that the fight can be in, each with its probability.
struct OddsResolver(Vec<(FightState, f64)>);

impl OddsResolver {
    /// Replaces each branch with those that `fork` gives for it, merging equal ones.
    fn split(&mut self, mut fork: impl FnMut(FightState, &mut dyn FnMut(FightState, f64))) {
        // Insertion order is kept, so the sums come out the same on every run.
        let mut next =
            IndexMap::<u64, (FightState, f64), _>::with_capacity_and_hasher(self.0.len(), FixedState::default());
        for &(fight_state, chance) in &self.0 {
            fork(fight_state, &mut |outcome, share| {
                if share > 0.0 {
                    let (_, total) = next.entry(outcome.key()).or_insert((outcome, 0.0));
                    *total += chance * share;
                }
            });
        }
        self.0 = next.into_values().collect();
    }
}

impl Resolver for OddsResolver {
    fn chance(&mut self, odds: impl Fn(&FightState) -> Option<(u32, u32)>, happens: impl Fn(&mut FightState)) {
        self.split(|mut fight_state, branch| {
            let chance = odds(&fight_state).map_or(0.0, |(favourable, total)| f64::from(favourable) / f64::from(total));
            branch(fight_state, 1.0 - chance);
            happens(&mut fight_state);
            branch(fight_state, chance);
        });
    }

    fn initiative<'a>(&mut self, ratings: impl Fn(&FightState) -> Option<&'a Initiative>) {
        self.split(|fight_state, branch| match ratings(&fight_state) {
            Some(ratings) => {
                for (lead, chance) in ratings.chances() {
                    branch(FightState { lead: Some(lead), ..fight_state }, chance);
                }
            }
            None => branch(fight_state, 1.0),
        });
    }

    fn volley<'a>(&mut self, fire: impl Fn(&FightState) -> Option<(&'a Fire, Strength)>) {
        // Within one step, the fire depends only on whether the defence is rugged.
        let mut known = BTreeMap::new();
        self.split(|fight_state, branch| {
            let Some((fire, strength)) = fire(&fight_state) else { return branch(fight_state, 1.0) };
            let target = fight_state.target_of(fire);
            let finished_target =
                (!fight_state.target_fires_later(fire)).then_some((target.strength, target.suppressed));
            let outcomes = known.entry((fight_state.rugged, strength, finished_target)).or_insert_with(|| {
                let outcomes = hits(fire, strength);
                if finished_target.is_some() { pinned_or_not(target, outcomes) } else { outcomes }
            });
            for &(kills, suppressions, chance) in outcomes.iter() {
                let mut after = fight_state;
                after.apply_hits(fire, kills, suppressions);
                branch(after, chance);
            }
        });
    }
}

/// Merges the outcomes of a volley at a unit that will not fire again. Its suppression then matters only if all of it
/// is pinned, so there are far fewer branches to follow.
fn pinned_or_not(target: FighterState, outcomes: Vec<(u8, u8, f64)>) -> Vec<(u8, u8, f64)> {
    let mut merged = BTreeMap::new();
    for (kills, suppressions, chance) in outcomes {
        let mut after = target;
        after.take_hits(kills, suppressions);
        let suppressions = if after.active().0 == 0 { u8::MAX } else { 0 };
        *merged.entry((kills, suppressions)).or_insert(0.0) += chance;
    }
    merged.into_iter().map(|((kills, suppressions), chance)| (kills, suppressions, chance)).collect()
}

/// The chance of each count of kills and suppressions in a volley.
fn hits(fire: &Fire, strength: Strength) -> Vec<(u8, u8, f64)> {
    if fire.steady {
        return SteadyVolley::of(fire, strength).chances();
    }

    let shots = usize::from(strength.points());
    let (kill, suppress) = fire.chances();
    let mut table = vec![vec![0.0; shots + 1]; shots + 1];
    table[0][0] = 1.0;
    for shot in 0..shots {
        let fires = f64::from(strength.minus_points(shot as u8).0.min(Strength::POINT)) / f64::from(Strength::POINT);
        // Highest counts first, so that each cell is read before this shot adds to it.
        for kills in (0..=shot).rev() {
            for suppressions in (0..=shot - kills).rev() {
                let chance = table[kills][suppressions];
                table[kills + 1][suppressions] += chance * fires * kill;
                table[kills][suppressions + 1] += chance * fires * suppress;
                table[kills][suppressions] = chance * (1.0 - fires * (kill + suppress)).max(0.0);
            }
        }
    }
    let cells = table.into_iter().zip(0..).flat_map(|(row, kills)| {
        row.into_iter().zip(0..).map(move |(chance, suppressions)| (kills, suppressions, chance))
    });
    cells.filter(|&(_, _, chance)| chance > 0.0).collect()
}
