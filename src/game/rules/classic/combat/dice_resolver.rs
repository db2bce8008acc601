//! Resolves a fight by rolling the dice.

use super::sequence::{self, FightState, Resolver};
use super::steady_dice::SteadyVolley;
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

/// The modified roll of each strength point that fires.
fn roll_shots(fire: &Fire, Strength(strength): Strength, dice: &mut Dice) -> Vec<i16> {
    let fraction_fires = dice.chance((strength % Strength::POINT).into(), Strength::POINT.into());
    let shots = strength / Strength::POINT + u16::from(fraction_fires);
    (0..shots).map(|_| (1 + dice.below(fire.die.into()) as i32 + fire.modifier) as i16).collect()
}

/// The kills and the suppressions among these rolls.
fn count_hits(fire: &Fire, rolls: &[i16]) -> (u8, u8) {
    let mut kills = 0;
    let mut suppressions = 0;
    for &roll in rolls {
        let (killed, suppressed) = fire.effect(roll.into());
        kills += killed;
        suppressions += suppressed;
    }
    (kills, suppressions)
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
        let Some((fire, strength)) = fire(&self.tally) else { return };
        let mut rolls = Vec::new();
        let (kills, suppressions) = if fire.steady || self.dice.is_steady() {
            SteadyVolley::of(fire, strength).roll(self.dice)
        } else {
            rolls = roll_shots(fire, strength, self.dice);
            count_hits(fire, &rolls)
        };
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
