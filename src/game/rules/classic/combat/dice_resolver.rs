//! Resolves a fight by rolling the dice.

use super::sequence::{self, FightState, Resolver};
use super::{Engagement, Fire, Initiative};
use crate::dice::Dice;
use crate::game::{Strength, Volley, VolleyRole};

pub(super) struct DiceResolver<'a> {
    engagement: &'a Engagement,
    dice: &'a mut Dice,
    tally: FightState,
    volleys: Vec<Volley>,
}

pub(super) fn fight(engagement: &Engagement, dice: &mut Dice) -> (FightState, Vec<Volley>) {
    let mut rolled = DiceResolver { engagement, dice, tally: FightState::opening(engagement), volleys: Vec::new() };
    sequence::run(engagement, &mut rolled);
    (rolled.tally, rolled.volleys)
}

#[cfg(test)]
impl Engagement {
    /// Rolls the fight without changing any state, which is quick enough to do a million times.
    pub(in crate::game) fn roll_without_applying(
        &self,
        dice: &mut Dice,
    ) -> (crate::game::Fight, Option<super::Retreat>) {
        let (fight_state @ FightState { broken_up, evaded, rugged, lead, .. }, volleys) = fight(self, dice);
        let attacker = Some(self.attacker.id);
        let defender = self.defender.id;
        let hex = self.hex;
        let surprise = self.surprise;
        let report = crate::game::Fight {
            attacker,
            defender,
            hex,
            surprise,
            broken_up,
            evaded,
            rugged,
            lead,
            volleys,
            pinned: 0,
        };
        (report, fight_state.retreat(self))
    }
}

impl Resolver for DiceResolver<'_> {
    fn chance(&mut self, odds: impl Fn(&FightState) -> Option<(u32, u32)>, happens: impl Fn(&mut FightState)) {
        if odds(&self.tally).is_some_and(|(favourable, total)| self.dice.chance(favourable, total)) {
            happens(&mut self.tally);
        }
    }

    fn initiative<'a>(&mut self, ratings: impl Fn(&FightState) -> Option<&'a Initiative>) {
        if let Some(ratings) = ratings(&self.tally) {
            self.tally.lead =
                Some(ratings.lead(self.dice.below(ratings.die.into()), self.dice.below(ratings.die.into())));
        }
    }

    fn volley<'a>(&mut self, fire: impl Fn(&FightState) -> Option<(&'a Fire, Strength)>) {
        let Some((fire, Strength(strength))) = fire(&self.tally) else { return };
        let shots = strength / Strength::POINT
            + u16::from(self.dice.chance((strength % Strength::POINT).into(), Strength::POINT.into()));
        let rolls: Vec<i16> =
            (0..shots).map(|_| (1 + self.dice.below(fire.die.into()) as i32 + fire.modifier) as i16).collect();
        let (kills, suppressions) =
            rolls.iter().map(|&roll| fire.effect(roll.into())).fold((0, 0), |sum, hit| (sum.0 + hit.0, sum.1 + hit.1));

        let before = self.tally.target_of(fire);
        self.tally.apply_hits(fire, kills, suppressions);
        let after = self.tally.target_of(fire);
        self.volleys.push(Volley {
            role: fire.role,
            firer: Some(fire.firer),
            target: if fire.role == VolleyRole::Attack {
                self.engagement.defender.id
            } else {
                self.engagement.attacker.id
            },
            rolls,
            killed: before.strength.points() - after.strength.points(),
            suppressed: after.suppressed.saturating_sub(before.suppressed),
        });
    }
}
