//! Fights the rounds of a strike, shot by shot.

use super::arsenal::share;
use super::participants::{Hull, StrikeParty};
use super::{StrikeEnding, StrikeRole, StrikeRound};
use crate::content::schema::{StrikeRules, TargetClass, WeaponDef};
use crate::dice::Dice;
use crate::grid::Hex;

/// Something that can be hit: the weapons of one kind, or the structure of a hull or place.
struct HitPool {
    class: TargetClass,
    start: u32,
    left: u32,
    /// How many weapons a hull or place counts as.
    bulk: Option<u32>,
    /// It is the target, or part of it.
    aimed_at: bool,
}

/// One kind of weapon of one party.
pub(super) struct Battery<'a> {
    weapon: &'a WeaponDef,
    count: u32,
    engaged: bool,
    /// Its own pool, or the hull that carries it.
    pool: usize,
    magazine: usize,
    /// The pools that it can hurt, each with its chance.
    targets: Vec<(usize, u8)>,
    interception: u8,
    counter: u32,
    /// The shots that it has yet to fire in this round.
    due: u32,
    pub shots: u32,
    pub hits: u32,
}

/// A strike being fought.
pub(super) struct StrikeSim<'a> {
    pools: Vec<HitPool>,
    /// Each party's kinds in turn, so the attacker's come first.
    pub batteries: Vec<Battery<'a>>,
    attacking: usize,
    magazines: Vec<u32>,
    /// The pool of each party's hull, and last that of the place.
    hulls: Vec<Option<usize>>,
    length: u32,
}

impl HitPool {
    fn weight(&self) -> u32 {
        if self.left == 0 { 0 } else { self.bulk.unwrap_or(self.left) }
    }
}

impl<'a> StrikeSim<'a> {
    pub fn new(rules: &StrikeRules, parties: &[&StrikeParty<'a>], hex: Hex, place: Option<Hull>) -> Self {
        let mut pools = Vec::new();
        let mut batteries = Vec::new();
        let mut magazines = Vec::new();
        let mut hulls = Vec::new();
        let mut pool = |class, start, hull: bool, aimed_at| {
            pools.push(HitPool { class, start, left: start, bulk: hull.then_some(rules.bulk.into()), aimed_at });
            pools.len() - 1
        };
        // The pools of the defence that the attack may hit.
        let mut exposed = Vec::new();
        for party in parties {
            let aimed_at = party.part == StrikeRole::Target || (party.part == StrikeRole::Garrison && place.is_some());
            let hull = party.hull.map(|hull| pool(hull.class, hull.left, true, aimed_at));
            if aimed_at {
                exposed.extend(hull);
            }
            hulls.push(hull);
            for kind in &party.kinds {
                let own = hull.unwrap_or_else(|| pool(kind.weapon.class.into(), kind.count, false, aimed_at));
                if hull.is_none() && party.part != StrikeRole::Attacker && (aimed_at || kind.engaged) {
                    exposed.push(own);
                }
                let magazine = party.rounds.keys().position(|id| *id == kind.weapon.ammunition);
                batteries.push(Battery {
                    weapon: kind.weapon,
                    count: kind.count,
                    engaged: kind.engaged,
                    pool: own,
                    magazine: magazines.len() + magazine.unwrap_or(party.rounds.len()),
                    targets: Vec::new(),
                    interception: 0,
                    counter: 0,
                    due: 0,
                    shots: 0,
                    hits: 0,
                });
            }
            // One more magazine, which is empty, serves any weapon that has no ammunition at all.
            magazines.extend(party.rounds.values().copied().chain([0]));
        }
        let place = place.map(|place| pool(place.class, place.left, true, true));
        exposed.extend(place);
        hulls.push(place);

        let attacking = parties[0].kinds.len();
        let mut action = Self { pools, batteries, attacking, magazines, hulls, length: rules.rounds.into() };
        action.assign_targets(parties, &exposed, hex);
        action
    }

    fn assign_targets(&mut self, parties: &[&StrikeParty], exposed: &[usize], target: Hex) {
        let attacker = parties[0];
        let (attack, defence) = self.batteries.split_at_mut(self.attacking);
        for battery in attack.iter_mut() {
            let weapon = battery.weapon;
            let hurt = exposed.iter().filter(|&&index| self.pools[index].bulk.is_none() || weapon.damage > 0);
            battery.targets = hurt.map(|&index| (index, weapon.hit.against(self.pools[index].class))).collect();
        }
        let stations = parties[1..].iter().flat_map(|party| party.kinds.iter().map(|_| party.hex));
        for (battery, hex) in defence.iter_mut().zip(stations) {
            let targets = attack
                .iter()
                .zip(&attacker.kinds)
                .map(|(attacking, kind)| (attacking.pool, attacker.exposure(kind, battery.weapon, hex, target)));
            battery.targets = targets.collect();
            battery.interception = attacker.interception(battery.weapon, hex, target);
        }
        for battery in &mut self.batteries {
            battery.targets.retain(|&(_, chance)| chance > 0);
            // All the weapons on a hull are one target.
            battery.targets.dedup();
        }
    }

    /// The weapons that a battery has left. Those on a hull are lost in proportion to the hull's damage.
    pub fn survivors(&self, battery: &Battery) -> u32 {
        let pool = &self.pools[battery.pool];
        share(battery.count, pool.left, pool.start)
    }

    /// The damage done to the hull of the party with this index, or past the last party, to the place.
    pub fn damage(&self, index: usize) -> u32 {
        self.hulls[index].map_or(0, |hull| self.pools[hull].start - self.pools[hull].left)
    }

    pub fn fight(&mut self, dice: &mut Dice) -> (Vec<StrikeRound>, StrikeEnding) {
        for battery in self.batteries.iter_mut().filter(|battery| battery.engaged) {
            battery.counter = dice.below(self.length);
        }
        let mut rounds = Vec::new();
        loop {
            let mut round = StrikeRound::default();
            for index in self.attacking..self.batteries.len() {
                self.ready(index);
                while let Some(target) = self.fire(index, dice) {
                    round.replies += 1;
                    round.kills += u32::from(self.roll_hit(index, target, dice));
                }
            }
            for index in 0..self.attacking {
                self.ready(index);
                while let Some(target) = self.fire(index, dice) {
                    round.shots += 1;
                    if self.batteries[index].weapon.interceptable && self.intercept(dice) {
                        round.stopped += 1;
                    } else {
                        round.hits += u32::from(self.roll_hit(index, target, dice));
                    }
                }
            }
            let (attack, defence) = self.batteries.split_at(self.attacking);
            [round.attackers, round.defenders] = [attack, defence]
                .map(|camp| camp.iter().filter(|battery| battery.engaged).map(|battery| self.survivors(battery)).sum());
            rounds.push(round);
            if let Some(ending) = self.ending(&round, rounds.len() as u32) {
                return (rounds, ending);
            }
        }
    }

    fn ending(&self, round: &StrikeRound, number: u32) -> Option<StrikeEnding> {
        let can_go_on = |battery: &Battery| {
            let has_mark = battery.targets.iter().any(|&(pool, _)| self.pools[pool].left > 0);
            battery.engaged && self.survivors(battery) > 0 && self.is_loaded(battery) && has_mark
        };
        if round.attackers == 0 {
            Some(StrikeEnding::Annihilated)
        } else if self.pools.iter().all(|pool| !pool.aimed_at || pool.left == 0) {
            Some(StrikeEnding::Razed)
        } else if number == self.length {
            Some(StrikeEnding::Completed)
        } else {
            (!self.batteries[..self.attacking].iter().any(can_go_on)).then_some(StrikeEnding::Exhausted)
        }
    }

    /// Works out a battery's shots for this round. Its survivors are spread evenly over the rounds, and unused shots
    /// are lost.
    fn ready(&mut self, index: usize) {
        let survivors = self.survivors(&self.batteries[index]);
        let battery = &mut self.batteries[index];
        let counter = battery.counter + if battery.engaged { survivors } else { 0 };
        battery.due = counter / self.length;
        battery.counter = counter % self.length;
    }

    fn is_loaded(&self, battery: &Battery) -> bool {
        self.magazines[battery.magazine] >= battery.weapon.rounds_per_shot()
    }

    fn spend(&mut self, index: usize) {
        let battery = &mut self.batteries[index];
        self.magazines[battery.magazine] -= battery.weapon.rounds_per_shot();
        battery.due -= 1;
        battery.shots += 1;
    }

    /// Fires a shot if it has one and something to hurt, and gives the target that the shot picks.
    fn fire(&mut self, index: usize, dice: &mut Dice) -> Option<(usize, u8)> {
        let battery = &self.batteries[index];
        let weight = |&(pool, _): &(usize, u8)| self.pools[pool].weight();
        let total: u32 = battery.targets.iter().map(weight).sum();
        if battery.due == 0 || total == 0 || !self.is_loaded(battery) {
            return None;
        }
        let mut roll = if battery.targets.len() > 1 { dice.below(total) } else { 0 };
        for &target in &battery.targets {
            if roll < weight(&target) {
                self.spend(index);
                return Some(target);
            }
            roll -= weight(&target);
        }
        None
    }

    /// Rolls a shot. A hit destroys one weapon, or does its damage.
    fn roll_hit(&mut self, index: usize, target: (usize, u8), dice: &mut Dice) -> bool {
        let (pool, chance) = target;
        let hit = dice.percent(chance);
        if hit {
            let battery = &mut self.batteries[index];
            let pool = &mut self.pools[pool];
            pool.left = pool.left.saturating_sub(pool.bulk.map_or(1, |_| battery.weapon.damage.into()));
            battery.hits += 1;
        }
        hit
    }

    /// The best interceptor with a shot left in this round has one try at a missile.
    fn intercept(&mut self, dice: &mut Dice) -> bool {
        let can_intercept = |battery: &Battery| {
            let is_in_action = self.is_loaded(battery) && self.pools[battery.pool].left > 0;
            battery.interception > 0 && battery.due > 0 && is_in_action
        };
        let ready = (self.attacking..self.batteries.len()).filter(|&index| can_intercept(&self.batteries[index]));
        let Some(index) = ready.max_by_key(|&index| self.batteries[index].interception) else { return false };
        let chance = self.batteries[index].interception;
        self.spend(index);
        let stopped = dice.percent(chance);
        self.batteries[index].hits += u32::from(stopped);
        stopped
    }
}
