//! Stage two: the rounds, shot by shot.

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
    /// Its own body, or the hull that carries it.
    pool: usize,
    magazine: usize,
    /// The bodies that it can hurt, each with its chance.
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
    /// The body of each party's hull, and last that of the place.
    hulls: Vec<Option<usize>>,
    length: u32,
}

impl HitPool {
    fn weight(&self) -> u32 {
        self.bulk.filter(|_| self.left > 0).unwrap_or(self.left)
    }
}

impl<'a> StrikeSim<'a> {
    pub fn new(rules: &StrikeRules, parties: &[&StrikeParty<'a>], (hex, place): (Hex, Option<Hull>)) -> Self {
        let mut bodies = Vec::new();
        let mut batteries = Vec::new();
        let mut magazines = Vec::new();
        let mut hulls = Vec::new();
        let mut body = |class, start, hull: bool, aimed_at| {
            bodies.push(HitPool { class, start, left: start, bulk: hull.then_some(rules.bulk.into()), aimed_at });
            bodies.len() - 1
        };
        // The bodies of the defence that the attack may hit.
        let mut exposed = Vec::new();
        for party in parties {
            let aimed_at = party.part == StrikeRole::Target || (party.part == StrikeRole::Garrison && place.is_some());
            let hull = party.hull.map(|hull| body(hull.class, hull.left, true, aimed_at));
            exposed.extend(hull.filter(|_| aimed_at));
            hulls.push(hull);
            for kind in &party.kinds {
                let own = hull.unwrap_or_else(|| body(kind.weapon.class.into(), kind.count, false, aimed_at));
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
            // The last, which is empty, is that of any weapon with no ammunition at all.
            magazines.extend(party.rounds.values().copied().chain([0]));
        }
        let place = place.map(|place| body(place.class, place.left, true, true));
        exposed.extend(place);
        hulls.push(place);

        let attacking = parties[0].kinds.len();
        let mut action = Self { pools: bodies, batteries, attacking, magazines, hulls, length: rules.rounds.into() };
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
            let gun = (battery.weapon, hex);
            let marks =
                attack.iter().zip(&attacker.kinds).map(|(it, kind)| (it.pool, attacker.exposure(kind, gun, target)));
            battery.targets = marks.collect();
            battery.interception = attacker.interception(gun, target);
        }
        for battery in &mut self.batteries {
            battery.targets.retain(|&(_, chance)| chance > 0);
            // All the weapons on a hull are one mark.
            battery.targets.dedup();
        }
    }

    /// Weapons on a hull go down with it, in proportion.
    pub fn survivors(&self, battery: &Battery) -> u32 {
        let body = &self.pools[battery.pool];
        share(battery.count, body.left, body.start)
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
                while let Some(mark) = self.fire(index, dice) {
                    round.replies += 1;
                    round.kills += u32::from(self.roll_hit(index, mark, dice));
                }
            }
            for index in 0..self.attacking {
                self.ready(index);
                while let Some(mark) = self.fire(index, dice) {
                    round.shots += 1;
                    if self.batteries[index].weapon.interceptable && self.intercept(dice) {
                        round.stopped += 1;
                    } else {
                        round.hits += u32::from(self.roll_hit(index, mark, dice));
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
            let has_mark = battery.targets.iter().any(|&(body, _)| self.pools[body].left > 0);
            battery.engaged && self.survivors(battery) > 0 && self.is_loaded(battery) && has_mark
        };
        if round.attackers == 0 {
            Some(StrikeEnding::Annihilated)
        } else if self.pools.iter().all(|body| !body.aimed_at || body.left == 0) {
            Some(StrikeEnding::Razed)
        } else if number == self.length {
            Some(StrikeEnding::Completed)
        } else {
            (!self.batteries[..self.attacking].iter().any(can_go_on)).then_some(StrikeEnding::Exhausted)
        }
    }

    /// Adds a kind's survivors to its counter, and takes out this round's shots. Those unused before are gone.
    fn ready(&mut self, index: usize) {
        let survivors = self.survivors(&self.batteries[index]);
        let battery = &mut self.batteries[index];
        let counter = battery.counter + if battery.engaged { survivors } else { 0 };
        (battery.due, battery.counter) = (counter / self.length, counter % self.length);
    }

    fn is_loaded(&self, battery: &Battery) -> bool {
        self.magazines[battery.magazine] >= battery.weapon.rounds_per_shot()
    }

    fn spend(&mut self, index: usize) {
        let battery = &mut self.batteries[index];
        self.magazines[battery.magazine] -= battery.weapon.rounds_per_shot();
        (battery.due, battery.shots) = (battery.due - 1, battery.shots + 1);
    }

    /// Fires a shot if it has one and something to hurt, and gives the mark that the shot picks.
    fn fire(&mut self, index: usize, dice: &mut Dice) -> Option<(usize, u8)> {
        let battery = &self.batteries[index];
        let weight = |&(body, _): &(usize, u8)| self.pools[body].weight();
        let total: u32 = battery.targets.iter().map(weight).sum();
        if battery.due == 0 || total == 0 || !self.is_loaded(battery) {
            return None;
        }
        let mut roll = if battery.targets.len() > 1 { dice.below(total) } else { 0 };
        let mark = *battery.targets.iter().find(|mark| roll.checked_sub(weight(mark)).map(|it| roll = it).is_none())?;
        self.spend(index);
        Some(mark)
    }

    /// Rolls a shot. A hit destroys one weapon, or does its damage.
    fn roll_hit(&mut self, index: usize, (body, chance): (usize, u8), dice: &mut Dice) -> bool {
        let hit = dice.percent(chance);
        if hit {
            let battery = &mut self.batteries[index];
            let body = &mut self.pools[body];
            body.left = body.left.saturating_sub(body.bulk.map_or(1, |_| battery.weapon.damage.into()));
            battery.hits += 1;
        }
        hit
    }

    /// The best interceptor with a shot left in this round has one try at a missile.
    fn intercept(&mut self, dice: &mut Dice) -> bool {
        let defence = self.batteries.iter().enumerate().skip(self.attacking);
        let ready = defence
            .filter(|(_, it)| it.interception > 0 && it.due > 0 && self.is_loaded(it) && self.pools[it.pool].left > 0);
        let Some((index, chance)) = ready.map(|(index, it)| (index, it.interception)).max_by_key(|&(_, chance)| chance)
        else {
            return false;
        };
        self.spend(index);
        let stopped = dice.percent(chance);
        self.batteries[index].hits += u32::from(stopped);
        stopped
    }
}
