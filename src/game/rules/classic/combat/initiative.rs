//! Who fires first.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{CombatRating, ModifierReason};
use crate::content::schema::Rules;
use crate::content::schema::{Class, Layer};
use crate::game::rules::interactions;
use crate::game::{State, Unit};
use crate::grid::Hex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FirstToFire {
    Attacker,
    Together,
    Defender,
}

/// Both sides' ratings before the dice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Initiative {
    pub attacker: CombatRating,
    pub defender: CombatRating,
    /// Each adds a roll from 0 to one less than this.
    pub die: u8,
}

/// What a unit's stars add to its initiative.
pub fn initiative_for_stars(rules: &Rules, stars: u8) -> u8 {
    let bonuses = &rules.initiative.star_bonus;
    bonuses.get(usize::from(stars)).or(bonuses.last()).copied().unwrap_or(0)
}

impl Initiative {
    /// `setback` is the rugged defence or surprise that has caught the attacker, if any.
    pub(super) fn new(
        state: &State,
        attacker: &Unit,
        defender: &Unit,
        contested: Hex,
        setback: Option<ModifierReason>,
    ) -> Self {
        let rules = &state.rules().initiative;
        let units = [attacker, defender];
        let mut ratings = units.map(|unit| CombatRating::new(ModifierReason::Initiative, unit.stats().initiative));
        let handicaps = units.map(|unit| interactions::damage_handicap(state, unit).initiative);
        for (rating, points) in ratings.iter_mut().zip(handicaps) {
            rating.lower(points);
        }

        let classes = units.map(Unit::class);
        let naval = handicaps[0] == 0 && (classes == [Class::CapitalShip; 2] || classes.contains(&Class::Submarine));
        let pairing = match classes {
            [Class::AntiTank, Class::Tank | Class::Recon] => {
                Some((ModifierReason::AntiTankAttacking, [0, rules.favoured]))
            }
            _ if naval && setback != Some(ModifierReason::Surprise) => {
                Some((ModifierReason::NavalFirstStrike, [rules.favoured, 0]))
            }
            _ => None,
        };
        if let Some((reason, values)) = pairing {
            for (rating, value) in ratings.iter_mut().zip(values) {
                rating.set(reason, value.into());
            }
        }
        if let Some(reason) = setback {
            ratings[0].set(reason, 0);
        }

        let involves_aircraft = units.iter().any(|unit| unit.layer() == Layer::Air);
        let cap = match state.terrain(contested).initiative_cap {
            Some(cap) if !involves_aircraft => i32::from(cap),
            _ => i32::MAX,
        };
        for (rating, unit) in ratings.iter_mut().zip(units) {
            rating.set(ModifierReason::TerrainCap, rating.total().min(cap));
            let bonus = initiative_for_stars(state.rules(), unit.stars(state.rules()));
            rating.add(ModifierReason::Stars, bonus, true);
        }

        let [mut attacking, defending] = ratings;
        if attacker.layer() == Layer::Air && defender.class() == Class::AirDefence {
            attacking.set(ModifierReason::AgainstAirDefence, defending.total());
        }
        Self { attacker: attacking, defender: defending, die: rules.die }
    }

    pub(super) fn lead(&self, attacker_roll: u32, defender_roll: u32) -> FirstToFire {
        match (self.attacker.total() + attacker_roll as i32).cmp(&(self.defender.total() + defender_roll as i32)) {
            Ordering::Greater => FirstToFire::Attacker,
            Ordering::Equal => FirstToFire::Together,
            Ordering::Less => FirstToFire::Defender,
        }
    }

    /// The chance of each lead.
    pub fn chances(&self) -> [(FirstToFire, f64); 3] {
        let die = u32::from(self.die);
        [FirstToFire::Attacker, FirstToFire::Together, FirstToFire::Defender].map(|lead| {
            let ways = (0..die * die).filter(|rolls| self.lead(rolls / die, rolls % die) == lead).count();
            (lead, ways as f64 / f64::from(die * die))
        })
    }
}
