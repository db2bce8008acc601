//! A sub-combat: who commits how many, and three exchanges of fire between the two detachments.

use super::condition::ONE;
use super::{Fraction, UnitCondition};
use crate::content::schema::{BattleFireRules, BreakthroughRules};
use crate::dice::Dice;

/// A draw from `least..=most`.
pub(super) fn roll_between(dice: &mut Dice, least: i64, most: i64) -> i64 {
    least + i64::from(dice.below((most - least + 1) as u32))
}

/// The initiator's men to the target's, as a fraction, given the situation as the initiator sees it.
pub(super) fn reference_ratio(situation: i64, dice: &mut Dice) -> (i64, i64) {
    let x = situation.abs();
    let (over, under) = if dice.chance((ONE + x) as u32, 2 * ONE as u32) {
        (roll_between(dice, ONE + x, 2 * ONE + x), ONE)
    } else {
        (ONE, roll_between(dice, ONE, 2 * ONE - x))
    };
    if situation < 0 { (under, over) } else { (over, under) }
}

/// The men that the initiator and the target commit, out of those that they have.
pub(super) fn commitments(men: [i64; 2], ratio: (i64, i64), detachment: i64) -> [i64; 2] {
    let [own, theirs] = men;
    let (over, under) = ratio;
    let nearest = |above: i64, below: i64| (2 * above + below) / (2 * below);
    let sent = own.min(nearest(theirs.min(detachment) * over, under)).max(1);
    [sent, nearest(sent * under, over).clamp(1, theirs)]
}

/// The part of a unit that fights one sub-combat.
#[derive(Clone, Copy, Debug)]
pub(super) struct Detachment {
    pub men: i64,
    pub condition: UnitCondition,
    /// Its commander's tactics, its side's luck, its grades and the enemy's cover, multiplied together.
    pub edge: Fraction,
    /// The percentage by which its trenches make it harder to dishearten and to tire.
    pub shelter: i64,
    /// The men that it loses for each 100 hits.
    pub losses: i64,
}

/// Hits are in millionths of a man.
const HIT: i64 = 1_000_000;

impl Detachment {
    /// The hits that it scores with a roll given in hundredths.
    pub fn hits(&self, roll: i64, rules: &BattleFireRules) -> i64 {
        let able = self.men * self.condition.effectiveness(rules.impairment).as_i64() * self.edge.as_i64() / ONE;
        let lethality = able * i64::from(rules.lethality) / 100;
        lethality * roll * i64::from(rules.hit_rate) / (100 * 10_000 * ONE / HIT)
    }

    /// Takes hits, and loses `casualties` by them.
    pub fn take_hits(&mut self, hits: i64, casualties: i64, rules: &BattleFireRules) {
        let effect = |multiple: u8| hits * i64::from(multiple) / (self.men * (HIT / ONE));
        let sheltered = |wear: i64| wear * 100 / (100 + self.shelter);
        let UnitCondition { suppression, morale, fatigue } = self.condition;
        self.condition = UnitCondition {
            suppression: suppression.plus_clamped(effect(rules.suppression)),
            morale: morale.plus_clamped(-sheltered(effect(rules.morale))),
            fatigue: fatigue.plus_clamped(sheltered(effect(rules.fatigue) + i64::from(rules.exertion) * (ONE / 1000))),
        };
        self.men -= casualties.min(self.men);
    }

    fn fire_at(&self, victim: &mut Self, rules: &BattleFireRules, dice: &mut Dice) {
        if self.men > 0 && victim.men > 0 {
            let least = 100 * i64::from(rules.least_roll);
            let hits = self.hits(roll_between(dice, least, least + 100 * i64::from(rules.roll_spread)), rules);
            let killed = hits * victim.losses / 100;
            let casualties = killed / HIT + i64::from(dice.chance((killed % HIT) as u32, HIT as u32));
            victim.take_hits(hits, casualties, rules);
        }
    }
}

/// In each exchange the initiator fires, the effects apply, and the target answers.
pub(super) fn exchange(detachments: &mut [Detachment; 2], rules: &BattleFireRules, dice: &mut Dice) {
    let [initiator, target] = detachments;
    for _ in 0..rules.exchanges {
        initiator.fire_at(target, rules, dice);
        target.fire_at(initiator, rules, dice);
    }
}

pub(super) fn breaks_through(initiator: UnitCondition, target: UnitCondition, rules: &BreakthroughRules) -> bool {
    let is_pinned = |condition: UnitCondition| condition.suppression >= Fraction::of_percent(rules.suppression);
    if is_pinned(initiator) || !is_pinned(target) {
        return false;
    }
    let morale_lead = initiator.morale.0 - target.morale.0;
    let fatigue_lead = target.fatigue.0 - initiator.fatigue.0;
    if rules.strict { morale_lead > 0 && fatigue_lead > 0 } else { morale_lead + fatigue_lead > 0 }
}
