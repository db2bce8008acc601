//! An approximate model of a fight, fast enough to run for every enemy on every hex. A test keeps it close to the
//! exact odds.

use crate::content::UnitType;
use crate::content::schema::{Class, Domain, Feature, Ground, Layer, Rules, Target, Trait};
use crate::game::{State, Strength, Unit};
use crate::grid::Hex;

/// The figures of a unit that matter in a fight.
#[derive(Clone, Copy)]
pub struct CombatProfile<'a> {
    pub kind: &'a UnitType,
    /// In strength points.
    pub strength: f64,
    pub stars: u8,
    pub entrenchment: u8,
    pub armed: bool,
    /// What the unit is worth at full strength, in prestige.
    pub worth: f64,
    pub captures: bool,
    /// It must fire before it moves.
    pub fires_first: bool,
    suppressive: bool,
    ignores_entrenchment: bool,
    hunts_submarines: bool,
    entrenchment_rate: u8,
    /// Whether it would start a fight with each kind of target.
    opens_fire_on: [bool; 4],
}

/// The terrain of the defender's hex.
#[derive(Clone, Copy, Default)]
pub struct FightTerrain {
    close: bool,
    pub river: bool,
    initiative_cap: Option<u8>,
}

/// The share of the firing strength points that kill, and the share that kill or suppress.
#[derive(Clone, Copy, Default)]
pub struct FireEffect {
    pub kills: f64,
    pub silences: f64,
}

/// The strength points that an attacker can expect to kill and to lose.
#[derive(Clone, Copy, Default)]
pub struct AttackResult {
    pub dealt: f64,
    pub taken: f64,
}

/// The strength points of an attacker that support fire kills, and that it kills or suppresses.
pub type SupportFire = FireEffect;

pub fn strength_points(toe: Strength) -> f64 {
    f64::from(toe.0) / f64::from(Strength::POINT)
}

/// A unit's worth at full strength.
pub fn full_worth(rules: &Rules, kind: &UnitType, stars: u8) -> f64 {
    let weights = &rules.general.worth;
    let arm = if kind.class.is_artillery() { weights.gun.share() } else { 1.0 };
    let price = (f64::from(kind.cost) + f64::from(weights.presence)).max(1.0);
    price * arm * (1.0 + weights.star.share() * f64::from(stars))
}

impl FightTerrain {
    pub fn of(state: &State, hex: Hex) -> Self {
        let terrain = state.terrain(hex);
        Self {
            close: terrain.has(Feature::Close),
            river: terrain.has(Feature::River) && state.weather.ground != Ground::Frozen,
            initiative_cap: terrain.initiative_cap,
        }
    }
}

impl<'a> CombatProfile<'a> {
    pub fn new(rules: &Rules, kind: &'a UnitType, toe: Strength, stars: u8) -> Self {
        let class = rules.class(kind.class);
        let opens = |target| kind.attack.against(target) > 0 && !kind.only_returns_fire(rules, target);
        Self {
            kind,
            strength: strength_points(toe),
            stars,
            entrenchment: 0,
            armed: true,
            worth: full_worth(rules, kind, stars),
            captures: class.captures,
            fires_first: class.fires_before_moving || kind.has(Trait::FiresBeforeMoving),
            suppressive: class.suppressive || kind.has(Trait::SuppressiveFire),
            ignores_entrenchment: kind.has(Trait::IgnoresEntrenchment),
            hunts_submarines: class.hunts_submarines || kind.has(Trait::HuntsSubmarines),
            entrenchment_rate: class.entrenchment_rate,
            opens_fire_on: [Target::Soft, Target::Hard, Target::Air, Target::Naval].map(opens),
        }
    }

    /// The profile of a unit as it is now, fighting as the type `form`.
    pub fn of(rules: &Rules, unit: &Unit, form: &'a UnitType) -> Self {
        let stars = unit.stars(rules);
        Self {
            entrenchment: unit.entrenchment.level,
            armed: unit.stocks.ammo > 0,
            worth: full_worth(rules, &unit.kind, stars),
            ..Self::new(rules, form, unit.strength, stars)
        }
    }

    pub fn flies(&self) -> bool {
        self.kind.class.layer() == Layer::Air
    }

    pub fn on_land(&self) -> bool {
        self.kind.class.domain() == Domain::Land
    }

    pub fn afloat(&self) -> bool {
        self.kind.class.domain() == Domain::Sea
    }

    fn is_submarine(&self) -> bool {
        self.kind.is(Class::Submarine)
    }

    /// Whether the rules for submarines let it fire at the target.
    fn can_hit(&self, target: &Self) -> bool {
        (self.hunts_submarines || !target.is_submarine()) && (target.afloat() || !self.is_submarine())
    }

    pub fn is_gun(&self) -> bool {
        self.kind.class.is_artillery()
    }

    pub fn would_attack(&self, target: &Self) -> bool {
        self.armed && self.opens_fire_on[target.kind.target as usize] && self.can_hit(target)
    }

    /// The distance at which it can attack the target.
    pub fn range(&self, target: &Self) -> u32 {
        match (self.flies(), target.flies()) {
            (true, true) => 1,
            (true, false) => 0,
            (false, true) => self.kind.range.into(),
            (false, false) => self.kind.range.max(1).into(),
        }
    }

    /// The effect of its fire on a target. `close` is whether they fight at close quarters in close terrain, and
    /// `bonus` is added to its attack.
    pub fn fire_effect(&self, rules: &Rules, target: &Self, close: bool, bonus: i32) -> FireEffect {
        let attack = self.kind.attack.against(target.kind.target);
        if attack == 0 || !self.armed || !self.can_hit(target) {
            return FireEffect::default();
        }
        let fire = &rules.fire;
        let lead = i32::from(attack) + bonus - self.defence_of(rules, target, close);
        let lead = lead.max(fire.floor.into());
        let full_effect = i32::from(fire.full_effect);
        let modifier = lead.min(full_effect) + (lead - full_effect).max(0) * i32::from(fire.excess_effect) / 100;

        let table = if self.suppressive { fire.suppressive } else { fire.normal };
        let die = i32::from(fire.die);
        let chance = |needed: i32| f64::from((die + 1 + modifier - needed).clamp(0, die)) / f64::from(die);
        let kills = chance(table.kill.into());
        FireEffect { kills, silences: kills.max(chance(table.suppress.into())) }
    }

    /// The target's defence against this unit, with the modifiers for both of them.
    fn defence_of(&self, rules: &Rules, target: &Self, close: bool) -> i32 {
        let modifiers = &rules.modifiers;
        let is_infantry = self.kind.is(Class::Infantry);
        let listed = if self.flies() {
            target.kind.defence.air
        } else if (close && is_infantry) || self.is_submarine() {
            target.kind.defence.close
        } else {
            target.kind.defence.ground
        };

        let mut defence = i32::from(listed);
        defence += i32::from(modifiers.star) * (i32::from(target.stars) - i32::from(self.stars));
        if !self.ignores_entrenchment {
            let divisor = if is_infantry { modifiers.infantry_entrenchment_divisor.into() } else { 1 };
            defence += i32::from(modifiers.entrenchment) * i32::from(target.entrenchment) / divisor;
        }
        if self.on_land() && target.afloat() {
            defence += i32::from(modifiers.ship_against_ground);
        }
        if self.kind.is(Class::AntiTank) && target.kind.is(Class::Infantry) {
            defence += i32::from(modifiers.infantry_against_anti_tank);
        }
        defence
    }

    /// The expected result of its attack on a target `distance` hexes away, after the target's support fire.
    pub fn attack_result(
        &self,
        rules: &Rules,
        target: &Self,
        site: FightTerrain,
        distance: u32,
        support_fire: SupportFire,
    ) -> AttackResult {
        let modifiers = &rules.modifiers;
        let active = (self.strength - support_fire.silences).max(0.0);
        let on_land = self.on_land() && target.on_land();
        let river = if on_land && site.river { i32::from(modifiers.river) } else { 0 };
        if distance > 1 || self.is_submarine() || target.is_submarine() {
            return self.ranged_result(rules, target, distance, active, river);
        }

        let close = on_land && site.close;
        let exchange = |rugged: bool| {
            let rugged_bonus = if rugged { i32::from(modifiers.rugged_defence) } else { 0 };
            let gun_penalty = if target.is_gun() { i32::from(modifiers.artillery_return_fire) } else { 0 };
            let attacks_close = close && !(rugged && target.kind.is(Class::Infantry));
            let attack = self.fire_effect(rules, target, attacks_close, river - rugged_bonus);
            let reply = target.fire_effect(rules, self, close, rugged_bonus - river - gun_penalty);
            let (first, second) = self.initiative(rules, target, site, rugged);
            let replying = (target.strength - first * active * attack.silences).max(0.0) * active.min(1.0);
            let firing = (active - second * target.strength * reply.silences).max(0.0);
            AttackResult { dealt: firing * attack.kills, taken: replying * reply.kills }
        };
        let ordinary = exchange(false);
        let rugged_chance = if on_land { self.rugged_chance(rules, target) } else { 0.0 };
        let rugged = if rugged_chance > 0.0 { exchange(true) } else { ordinary };
        let mean = |ordinary: f64, rugged: f64| ordinary + rugged_chance * (rugged - ordinary);
        let taken = (support_fire.kills + mean(ordinary.taken, rugged.taken)).min(self.strength);
        AttackResult { dealt: mean(ordinary.dealt, rugged.dealt), taken }
    }

    /// An attack in which the attacker's `active` strength points always fire first: at range, or with a submarine.
    fn ranged_result(&self, rules: &Rules, target: &Self, distance: u32, active: f64, river: i32) -> AttackResult {
        let mut contact_chance = 1.0;
        if target.is_submarine() {
            let evasion = f64::from(rules.submarines.evasion) / f64::from(rules.submarines.evasion_die);
            contact_chance = (1.0 - evasion).max(0.0);
        }
        let attack = self.fire_effect(rules, target, false, river);
        let can_reply = distance <= target.range(self) && !self.is_gun() && !target.is_gun();
        let replying = if can_reply { (target.strength - active * attack.silences).max(0.0) } else { 0.0 };
        let reply = if replying > 0.0 { target.fire_effect(rules, self, false, -river).kills } else { 0.0 };
        AttackResult { dealt: contact_chance * active * attack.kills, taken: contact_chance * replying * reply }
    }

    fn rugged_chance(&self, rules: &Rules, target: &Self) -> f64 {
        if target.entrenchment == 0 || self.ignores_entrenchment || self.is_gun() {
            return 0.0;
        }
        let formula = &rules.rugged_defence;
        let skill = |profile: &Self| {
            (f64::from(profile.stars) + f64::from(formula.star_offset))
                * (f64::from(profile.entrenchment_rate) + f64::from(formula.rate_offset))
        };
        let rate = f64::from(formula.numerator) / f64::from(formula.denominator) / 100.0;
        (rate * f64::from(target.entrenchment) * skill(target) / skill(self)).min(1.0)
    }

    /// The chances that it fires first, and that it fires second.
    fn initiative(&self, rules: &Rules, target: &Self, site: FightTerrain, rugged: bool) -> (f64, f64) {
        let rules = &rules.initiative;
        let (own, theirs) = match (self.kind.class, target.kind.class) {
            (Class::AntiTank, Class::Tank | Class::Recon) => (0, rules.favoured),
            (Class::CapitalShip, Class::CapitalShip) => (rules.favoured, 0),
            _ if rugged => (0, target.kind.initiative),
            _ => (self.kind.initiative, target.kind.initiative),
        };
        let is_on_surface = !self.flies() && !target.flies();
        let cap = if is_on_surface { site.initiative_cap.unwrap_or(u8::MAX) } else { u8::MAX };
        let rating = |profile: &Self, listed: u8| {
            let star_bonus = rules.star_bonus.get(usize::from(profile.stars)).or(rules.star_bonus.last());
            i32::from(listed.min(cap)) + star_bonus.map_or(0, |&bonus| i32::from(bonus))
        };
        let is_even = self.flies() && target.kind.is(Class::AirDefence);
        let lead = if is_even { 0 } else { rating(self, own) - rating(target, theirs) };

        let die = i32::from(rules.die);
        // The number of pairs of rolls in which the first is higher by at least `by`.
        let ahead = |by: i32| (die - by).max(0) * (die - by + 1).max(0) / 2;
        let wins = |lead: i32| if lead > 0 { die * die - ahead(lead) } else { ahead(1 - lead) };
        let chance = |lead: i32| f64::from(wins(lead)) / f64::from(die * die);
        (chance(lead), chance(-lead))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rules::classic::combat::{Engagement, Odds};
    use crate::game::{Game, testing};

    #[test]
    fn the_quick_model_is_near_the_exact_odds() {
        for attacker in ["german_infantry", "german_pioneers", "panzer_3e", "panzerjager_1"] {
            for (defender, ground, dug) in
                [("french_infantry", 'C', 4), ("char_b1", '.', 0), ("char_b1", 'f', 2), ("french_75", 'r', 0)]
            {
                let units = format!(
                    "units = [{{ type = '{attacker}', hex = '0,0', experience = 100 }},
                              {{ type = '{defender}', hex = '1,0', entrenchment = {dug}, strength = 9 }}]"
                );
                let game = Game::started(&testing::scenario(&format!(".{ground}."), &units), 1);
                let state = game.state();
                let [own, theirs] = [1, 2].map(|id| game.unit_by_number(id));
                let exact = Engagement::of(state, own, theirs).unwrap().odds();
                let [own, theirs] = [own, theirs].map(|unit| CombatProfile::of(state.rules(), unit, &unit.kind));
                let result = own.attack_result(
                    state.rules(),
                    &theirs,
                    FightTerrain::of(state, Hex::new(1, 0)),
                    1,
                    SupportFire::default(),
                );
                let errors = [
                    result.dealt - Odds::mean(&exact.defender_losses),
                    result.taken - Odds::mean(&exact.attacker_losses),
                ];
                assert!(errors.iter().all(|error| error.abs() < 0.4), "{attacker} on {defender}: {errors:?}");
            }
        }
    }
}
