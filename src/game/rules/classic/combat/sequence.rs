//! The steps of a fight, written once for both the dice and the odds.

use super::{Engagement, Fire, FirstToFire, Initiative};
use crate::game::{Strength, VolleyRole};

/// One unit's condition part-way through a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FighterState {
    pub strength: Strength,
    pub suppressed: u8,
}

impl FighterState {
    /// The strength that can still fire.
    pub fn active(self) -> Strength {
        self.strength.minus_points(self.suppressed)
    }

    pub fn take_hits(&mut self, kills: u8, suppressions: u8) {
        self.strength = self.strength.minus_points(kills);
        self.suppressed = self.suppressed.saturating_add(suppressions).min(self.strength.points());
    }
}

/// The state of a fight between two of its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FightState {
    pub attacker: FighterState,
    pub defender: FighterState,
    pub broken_up: bool,
    pub evaded: bool,
    pub rugged: bool,
    /// Set once the main exchange opens.
    pub lead: Option<FirstToFire>,
}

impl FightState {
    pub fn opening(engagement: &Engagement) -> Self {
        let [attacker, defender] = [engagement.attacker, engagement.defender]
            .map(|unit| FighterState { strength: unit.strength, suppressed: unit.suppressed });
        Self { attacker, defender, broken_up: false, evaded: false, rugged: false, lead: None }
    }

    /// The whole state in one number, which is much quicker to hash and compare than its fields.
    pub fn key(&self) -> u64 {
        let Self { attacker, defender, broken_up, evaded, rugged, lead } = *self;
        let fighter = |fighter: FighterState| {
            let strength: u16 = fighter.strength.0;
            u64::from(strength) << 8 | u64::from(fighter.suppressed)
        };
        let flags = u64::from(broken_up) << 2 | u64::from(evaded) << 1 | u64::from(rugged);
        let lead = lead.map_or(0, |lead| lead as u64 + 1);
        fighter(attacker) << 40 | fighter(defender) << 16 | flags << 8 | lead
    }

    pub fn target_of(&self, fire: &Fire) -> FighterState {
        if fire.role == VolleyRole::Attack { self.defender } else { self.attacker }
    }

    /// Whether the target of a volley has its own still to come, in the order that `run` gives them.
    pub fn target_fires_later(&self, fire: &Fire) -> bool {
        match fire.role {
            VolleyRole::Support | VolleyRole::Interception => true,
            VolleyRole::Attack => self.lead == Some(FirstToFire::Attacker),
            VolleyRole::Reply => self.lead == Some(FirstToFire::Defender),
        }
    }

    pub fn apply_hits(&mut self, fire: &Fire, kills: u8, suppressions: u8) {
        let target = if fire.role == VolleyRole::Attack { &mut self.defender } else { &mut self.attacker };
        target.take_hits(kills, suppressions);
    }

    fn continues(&self) -> bool {
        !self.broken_up && !self.evaded
    }
}

/// Decides the random steps of a fight, either by dice or by following every outcome with its probability. Each method
/// takes a function of the fight's state that returns what to decide, or `None` to skip the step.
pub(super) trait Resolver {
    /// Runs `happens` with probability `cases / total`, where `odds` returns `(cases, total)`.
    fn chance(&mut self, odds: impl Fn(&FightState) -> Option<(u32, u32)>, happens: impl Fn(&mut FightState));

    fn initiative<'a>(&mut self, ratings: impl Fn(&FightState) -> Option<&'a Initiative>);

    /// Each whole point of the given strength rolls once. A fraction of a point rolls with that probability.
    fn volley<'a>(&mut self, fire: impl Fn(&FightState) -> Option<(&'a Fire, Strength)>);
}

pub(super) fn run(engagement: &Engagement, resolver: &mut impl Resolver) {
    const CERTAIN: (u32, u32) = (1, 1);
    let aim = |fight_state: &FightState, fire, strength: Strength| {
        (strength.0 > 0 && fight_state.target_of(fire).strength.0 > 0).then_some((fire, strength))
    };
    let exchange = |fight_state: &FightState| engagement.exchange(fight_state.rugged);

    for fire in &engagement.support {
        resolver.volley(|fight_state| aim(fight_state, fire, fire.strength));
    }
    resolver.chance(
        |fight_state| (fight_state.attacker.active().0 == 0).then_some(CERTAIN),
        |fight_state| fight_state.broken_up = true,
    );
    resolver.chance(
        |fight_state| fight_state.continues().then_some(engagement.evasion),
        |fight_state| fight_state.evaded = true,
    );
    resolver.chance(
        |fight_state| fight_state.continues().then_some((engagement.rugged_chance.into(), 100)),
        |fight_state| fight_state.rugged = true,
    );

    resolver.chance(
        |fight_state| fight_state.continues().then_some(CERTAIN),
        |fight_state| fight_state.lead = Some(FirstToFire::Attacker),
    );
    resolver.initiative(|fight_state| fight_state.lead.and(exchange(fight_state).initiative.as_ref()));

    resolver.volley(|fight_state| {
        if fight_state.lead != Some(FirstToFire::Defender) {
            return None;
        }
        let reply = exchange(fight_state).reply.as_ref()?;
        aim(fight_state, reply, reply.strength)
    });
    resolver.volley(|fight_state| {
        aim(fight_state, fight_state.lead.and(exchange(fight_state).attack.as_ref())?, fight_state.attacker.active())
    });
    resolver.volley(|fight_state| {
        let reply = exchange(fight_state).reply.as_ref()?;
        match fight_state.lead? {
            FirstToFire::Attacker => aim(fight_state, reply, fight_state.defender.active()),
            // Firing together, it answers with all that it had before the attacker's volley.
            FirstToFire::Together => aim(fight_state, reply, reply.strength),
            FirstToFire::Defender => None,
        }
    });
}
