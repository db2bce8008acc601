//! Estimates what a strike will do, by fighting it many times with separate dice.

use super::{Strike, StrikeForce, StrikeRole, StrikeSetup, civilian_penalty};
use crate::dice::Dice;
use crate::game::Strength;
use crate::game::rules::navy::{self, FloodRisk};

/// A large strike varies little, so it is tried fewer times, within about this many shots in all.
const MAX_SHOTS: u64 = 400_000;

/// The trials of one strike. The same setup always gives the same trials.
pub struct StrikeEstimate {
    trials: Vec<Strike>,
    /// The prestige that all the trials together would cost for civilian casualties.
    fines: u32,
    /// The target's strength, or what stands of the place, in hundredths of a percent.
    standing: u32,
    flood_risk: FloodRisk,
}

impl StrikeEstimate {
    pub fn of(setup: &StrikeSetup, trials: u32) -> Self {
        let parties = setup.parties.iter().chain(&setup.allies);
        let shots: u64 = parties.flat_map(|party| party.engaged()).map(|kind| u64::from(kind.count)).sum();
        let mut dice = Dice::stream(0, u64::MAX);
        let count = u64::from(trials).min(MAX_SHOTS / shots.max(1)).max(1);
        let trials: Vec<Strike> = (0..count).map(|_| setup.resolve(&mut dice)).collect();
        let state = setup.state;
        let target = setup.target;
        let fines = trials.iter().fold(0u32, |sum, strike| sum.saturating_add(civilian_penalty(state, strike).0));
        let standing = match (&target.unit, state.places.get(&target.hex)) {
            (Some(unit), _) => unit.strength.0.into(),
            (None, Some(place)) if target.is_place() => 100 * u32::from(100 - place.damage.min(100)),
            (None, _) => Strength::FULL.0.into(),
        };
        let flood_risk = target.unit.as_ref().map(|unit| FloodRisk::of(state, unit)).unwrap_or_default();
        Self { trials, fines, standing, flood_risk }
    }

    pub fn trials(&self) -> usize {
        self.trials.len()
    }

    pub fn mean(&self, figure: impl Fn(&Strike) -> u32) -> f64 {
        self.trials.iter().map(|strike| f64::from(figure(strike))).sum::<f64>() / self.trials.len() as f64
    }

    /// The mean of a figure over the attacker's force, or summed over those of the defence.
    pub fn mean_for_side(&self, attacking: bool, figure: impl Fn(&StrikeForce) -> u32) -> f64 {
        self.mean(|strike| strike.forces_of(attacking).map(&figure).sum())
    }

    /// The share of a whole place, or of a unit at full strength, that is lost.
    pub fn harm(&self) -> f64 {
        self.mean(harm) / f64::from(Strength::FULL.0)
    }

    /// The 10th and 90th percentiles of the harm.
    pub fn spread(&self) -> [f64; 2] {
        let mut harms: Vec<u32> = self.trials.iter().map(harm).collect();
        harms.sort_unstable();
        let tenth = harms.len() / 10;
        [tenth, harms.len() - 1 - tenth].map(|index| f64::from(harms[index]) / f64::from(Strength::FULL.0))
    }

    /// The chance that the target is destroyed or wrecked, or sinks from flooding.
    pub fn destruction(&self) -> f64 {
        let points = |strength: u32| strength.div_ceil(Strength::POINT.into()) as u8;
        let points_lost = |strike: &Strike| points(self.standing) - points(self.standing.saturating_sub(harm(strike)));
        let sinking = self.flood_risk.up_to_points_lost(self.trials.iter().map(points_lost).max().unwrap_or(0));
        let mut sum = 0.0;
        for strike in &self.trials {
            let left = self.standing.saturating_sub(harm(strike));
            sum += if left == 0 { 1.0 } else { navy::chance_of_sinking(&sinking, points_lost(strike)) };
        }
        sum / self.trials.len() as f64
    }

    /// The share of its full strength that the attacker loses.
    pub fn own_loss(&self) -> f64 {
        self.mean_for_side(true, |force| force.loss.0.into()) / f64::from(Strength::FULL.0)
    }

    /// The prestige that civilians cost.
    pub fn prestige_penalty(&self) -> f64 {
        f64::from(self.fines) / self.trials.len() as f64
    }
}

fn harm(strike: &Strike) -> u32 {
    strike.force(StrikeRole::Target).map_or(100 * u32::from(strike.damage), |target| target.loss.0.into())
}
