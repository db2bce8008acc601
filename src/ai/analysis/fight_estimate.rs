//! The average result of a fight. Exact odds are too slow to compute for every hex, so each volley is fired with the
//! mean strength that the volley before it leaves.

use crate::game::Strength;
use crate::game::rules::classic::FirstToFire;
use crate::game::rules::classic::combat::{AttackForecast, Engagement, Fire, Retreat};

#[derive(Clone, Copy, Debug, Default)]
pub struct FightEstimate {
    /// The strength points that the attacker is expected to lose to fire.
    pub attacker_losses: f64,
    pub defender_losses: f64,
    /// This and the following fields are chances, from 0 to 1.
    pub attacker_destroyed: f64,
    pub defender_destroyed: f64,
    pub retreat: f64,
    pub surrender: f64,
}

/// A unit's strength points (`left`), and how many of them can still fire (`active`).
#[derive(Clone, Copy)]
struct MeanStrength {
    left: f64,
    active: f64,
}

/// The mean effect of one volley.
#[derive(Clone, Copy, Default)]
struct VolleyEffect {
    kills: f64,
    /// The points that are killed or suppressed.
    silenced: f64,
    destroy_chance: f64,
    silence_chance: f64,
}

impl MeanStrength {
    fn new(toe: Strength, suppressed: u8) -> Self {
        Self { left: toe.points().into(), active: points(toe.minus_points(suppressed)) }
    }

    fn after(self, effect: VolleyEffect) -> Self {
        Self { left: self.left - effect.kills, active: self.active - effect.silenced }
    }
}

fn points(toe: Strength) -> f64 {
    f64::from(toe.0) / f64::from(Strength::POINT)
}

/// Rolls `dice` dice that each hit with `chance`. Returns the mean number of hits, capped at `limit`, and the chance of
/// reaching `limit`. A fraction of a die hits with that fraction of the chance.
fn expected_hits(dice: f64, chance: f64, limit: f64) -> (f64, f64) {
    const MOST: usize = (Strength::LIMIT.0 / Strength::POINT) as usize;
    let needed = (limit.round() as usize).clamp(1, MOST);
    // `short[n]` is the chance of exactly `n` hits, for each `n` below the limit.
    let mut short = [0.0; MOST];
    short[0] = 1.0;
    for die in 0..dice.ceil() as usize {
        let chance = chance * (dice - die as f64).min(1.0);
        for count in (1..needed.min(die + 2)).rev() {
            short[count] += (short[count - 1] - short[count]) * chance;
        }
        short[0] *= 1.0 - chance;
    }
    let reached = 1.0 - short[..needed].iter().sum::<f64>();
    let below: f64 = short[..needed].iter().zip(0..).map(|(chance, count)| chance * f64::from(count)).sum();
    (below + reached * limit, reached)
}

fn volley(fire: Option<&Fire>, dice: f64, target: MeanStrength) -> VolleyEffect {
    let Some((kill, pin)) = fire.map(Fire::chances) else { return VolleyEffect::default() };
    let (kills, destroys) = expected_hits(dice, kill, target.left);
    let (silenced, silences) = expected_hits(dice, kill + pin, target.active);
    VolleyEffect {
        kills,
        silenced,
        destroy_chance: destroys,
        silence_chance: if target.active > 0.0 { silences } else { 1.0 },
    }
}

impl FightEstimate {
    /// The mean over all the units that an attack could fall on.
    pub fn of_forecast(forecast: &AttackForecast) -> Self {
        let mut mean = Self::default();
        for case in forecast.cases() {
            let fight = Self::of(&case.engagement);
            mean.attacker_losses += case.chance * fight.attacker_losses;
            mean.defender_losses += case.chance * fight.defender_losses;
            mean.attacker_destroyed += case.chance * fight.attacker_destroyed;
            mean.defender_destroyed += case.chance * fight.defender_destroyed;
            mean.retreat += case.chance * fight.retreat;
            mean.surrender += case.chance * fight.surrender;
        }
        mean
    }

    pub fn of(fight: &Engagement) -> Self {
        let mut attacker = MeanStrength::new(fight.attacker.strength, fight.attacker.suppressed);
        let defender = MeanStrength::new(fight.defender.strength, fight.defender.suppressed);
        let mut sum = Self::default();
        for fire in &fight.support {
            let effect = volley(Some(fire), points(fire.strength), attacker);
            sum.attacker_losses += effect.kills;
            sum.attacker_destroyed += (1.0 - sum.attacker_destroyed) * effect.destroy_chance;
            attacker = attacker.after(effect);
        }

        let met = 1.0 - f64::from(fight.evasion.0) / f64::from(fight.evasion.1);
        let rugged = f64::from(fight.rugged_chance) / 100.0;
        let alive = 1.0 - sum.attacker_destroyed;
        for (exchange, share) in [(fight.exchange(false), 1.0 - rugged), (fight.exchange(true), rugged)] {
            let unopposed = [(FirstToFire::Attacker, 1.0), (FirstToFire::Together, 0.0), (FirstToFire::Defender, 0.0)];
            let attack = |dice| volley(exchange.attack.as_ref(), dice, defender);
            let reply = |dice: f64| volley(exchange.reply.as_ref(), dice * attacker.active.min(1.0), attacker);
            for (lead, chance) in exchange.initiative.as_ref().map_or(unopposed, |initiative| initiative.chances()) {
                let chance = met * share * chance;
                if chance == 0.0 {
                    continue;
                }
                let (dealt, taken) = match lead {
                    FirstToFire::Attacker => {
                        let dealt = attack(attacker.active);
                        (dealt, reply(defender.after(dealt).active))
                    }
                    FirstToFire::Together => (attack(attacker.active), reply(defender.active)),
                    FirstToFire::Defender => {
                        let taken = reply(defender.active);
                        (attack(attacker.after(taken).active), taken)
                    }
                };
                sum.attacker_losses += chance * taken.kills;
                sum.defender_losses += chance * dealt.kills;
                sum.attacker_destroyed += chance * alive * taken.destroy_chance;
                sum.defender_destroyed += chance * dealt.destroy_chance;
                let mut beaten = chance * (dealt.silence_chance - dealt.destroy_chance).max(0.0);
                if lead == FirstToFire::Together {
                    // An attacker that is silenced at the same moment cannot force a retreat.
                    beaten *= 1.0 - taken.silence_chance;
                }
                match fight.retreat {
                    Some(Retreat::To(_)) => sum.retreat += beaten,
                    Some(Retreat::Surrender) => sum.surrender += beaten,
                    None => {}
                }
            }
        }
        sum
    }
}
