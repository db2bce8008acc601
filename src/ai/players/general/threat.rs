//! What the enemy could do to a unit in its next half-turn: which enemies can reach the unit, what support fire they
//! would meet, and how likely they are to destroy it together.

use super::air_threat;
use super::quick_combat::{AttackResult, CombatProfile, SupportFire};
use super::sector::{Sector, SectorEnemy, SectorUnit};
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::content::schema::{Class, Domain, Layer};
use crate::game::rules::classic::combat::FightTerrain;
use crate::game::{Strength, UnitId};
use crate::grid::{Hex, Paths};
use crate::sort::StableSort;

/// Unseen hexes count as a danger up to this distance.
const FOG_RADIUS: u32 = 4;
/// With this many unseen hexes towards the enemy, that danger counts in full.
const FOG_FULL: f64 = 20.0;
/// An enemy attacks unless it would lose more than this many times what it gains.
const RASHNESS: f64 = 1.6;
/// What each friendly neighbour is assumed to be worth as another target for an unseen enemy, in prestige.
const NEIGHBOUR_TARGET_WORTH: f64 = 6.0;
/// A unit of the line with more strength than this is likely to stay in the fight.
pub const STEADY_STRENGTH: f64 = 5.0;
/// An enemy at this level of entrenchment is unlikely to leave its hex.
const DUG_IN_LEVEL: u8 = 3;
/// The chance of an enemy on any unseen hex near the front.
const HIDDEN_ENEMY_CHANCE: f64 = 0.03;
/// The chance of an enemy on an unseen place that the enemy owns.
const HIDDEN_GARRISON_CHANCE: f64 = 0.6;
/// Only this many aircraft count as threats, the nearest first.
const MAX_AIR_ENEMIES: usize = 6;

pub struct Threats<'a> {
    sector: &'a Sector<'a>,
    friend: &'a SectorUnit<'a>,
    enemies: Vec<&'a SectorEnemy<'a>>,
    /// The friends that could give it support fire.
    supporters: Vec<&'a SectorUnit<'a>>,
    /// The hexes of the friends on the surface that it could end up beside.
    neighbours: Vec<Hex>,
    assumed_enemies: Vec<CombatProfile<'a>>,
    /// What the danger to this unit counts for, wherever it goes.
    weight: f64,
}

/// The expected sum of the attacks on a unit.
#[derive(Clone, Copy, Default)]
struct ExpectedAttacks {
    /// How many attacks are made.
    attacks: f64,
    /// The strength points that the unit loses.
    kills: f64,
    /// The variance of `kills`.
    variance: f64,
    /// What the attackers lose, and what they give up against other targets, in prestige.
    attacker_cost: f64,
}

/// An attack that one enemy might make on the unit.
struct PossibleAttack<'a> {
    attacker: CombatProfile<'a>,
    distance: u32,
    /// The chance that the enemy is there and is free to attack.
    chance: f64,
    /// What the enemy would gain from its best other target.
    alternative: f64,
}

impl ExpectedAttacks {
    fn chance_of_destroying(self, profile: &CombatProfile) -> f64 {
        let margin = (self.kills - profile.strength + 0.5) / self.variance.max(0.1).sqrt();
        normal_cdf(margin).min(self.attacks)
    }

    fn add(&mut self, other: Self, share: f64) {
        self.attacks += share * other.attacks;
        self.kills += share * other.kills;
        self.variance += share * other.variance;
        self.attacker_cost += share * other.attacker_cost;
    }
}

impl<'a> Threats<'a> {
    /// The threats to a unit on any hex that it can move to.
    pub fn to(sector: &'a Sector<'a>, friend: &'a SectorUnit<'a>) -> Self {
        let movement = u32::from(speed(friend.unit));
        let flies = friend.profile.flies();
        let could_come_within = |hex: Hex, distance: u32| hex.distance(friend.hex) <= movement + distance;

        let mut supporters = Vec::new();
        let mut neighbours = Vec::new();
        for other in sector.friends.iter().filter(|it| it.unit.id != friend.unit.id) {
            let could_support = match other.role {
                TacticalRole::Gun => !flies && could_come_within(other.hex, 4),
                TacticalRole::Flak => {
                    !flies && other.profile.kind.is(Class::AirDefence) && could_come_within(other.hex, 2)
                }
                TacticalRole::Fighter => friend.role != TacticalRole::Fighter,
                _ => false,
            };
            if could_support && other.profile.armed {
                supporters.push(other);
            }
            if !other.profile.flies() && could_come_within(other.hex, 1) {
                neighbours.push(other.hex);
            }
        }

        let mut enemies = Vec::new();
        let mut aircraft = Vec::new();
        for foe in &sector.enemies {
            // An enemy that would leave the unit alone may still attack it in its transport.
            let is_threat = could_come_within(foe.hex, Sector::threat_radius(foe, &friend.profile))
                && (foe.profile.would_attack(&friend.profile) || friend.unit.transport.is_some());
            if is_threat && foe.profile.flies() {
                aircraft.push(foe);
            } else if is_threat {
                enemies.push(foe);
            }
        }
        let limits = sector.plan.limits.for_unit(&friend.profile);
        for (list, limit) in [(&mut aircraft, MAX_AIR_ENEMIES), (&mut enemies, limits.surface_threats)] {
            list.stable_sort_by_key(|foe| foe.hex.distance(friend.hex));
            list.truncate(limit);
        }
        enemies.append(&mut aircraft);

        let mut assumed_enemies = Vec::new();
        for kind in &sector.plan.assumed_enemies {
            let is_afloat = kind.class.domain() == Domain::Sea;
            if !flies && is_afloat == friend.profile.afloat() {
                assumed_enemies.push(CombatProfile::new(sector.rules, kind, Strength::FULL, 0));
            }
        }

        let weight = sector.loss_weight()
            * sector.skill.foresight.share()
            * sector.plan.variation.posture.danger.share()
            * (1.0 + sector.weights.danger.wounded.share() * friend.profile.share_lost());
        Self { sector, friend, enemies, supporters, neighbours, assumed_enemies, weight }
    }

    /// The prestige that the unit can expect to lose on a hex, with this profile. `target` is an enemy that it attacks
    /// first.
    pub fn danger_at(&self, hex: Hex, profile: &CombatProfile, target: Option<UnitId>) -> f64 {
        self.danger_with_support(&self.support_at(hex, None), hex, profile, target)
    }

    /// The strength points that the unit can expect to lose on a hex, with this profile.
    pub fn losses_at(&self, hex: Hex, profile: &CombatProfile) -> f64 {
        if self.sector.is_last_half_turn {
            return 0.0;
        }
        self.expected_attacks(&self.support_at(hex, None), hex, profile, None).kills
    }

    /// The chance that the unit is destroyed on a hex, with this profile. `target` is an enemy that it attacks first.
    pub fn chance_of_destruction(&self, hex: Hex, profile: &CombatProfile, target: Option<UnitId>) -> f64 {
        if self.sector.is_last_half_turn {
            return 0.0;
        }
        self.expected_attacks(&self.support_at(hex, None), hex, profile, target).chance_of_destroying(profile)
    }

    /// The most points that a land unit in sight beside the unit would kill, less those that it would lose. Unlike
    /// `losses_at`, it does not hope that the enemy chooses another target.
    pub fn worst_exchange(&self, profile: &CombatProfile) -> f64 {
        let hex = self.friend.hex;
        let terrain = FightTerrain::of(self.sector.view, hex);
        let mut worst: f64 = 0.0;
        for foe in &self.enemies {
            if foe.is_in_contact_with(hex) && foe.profile.would_attack(profile) {
                let support_fire = self.support_fire(&foe.profile, 1, terrain, &self.support_at(hex, None));
                let result = foe.profile.attack_result(self.sector.rules, profile, terrain, 1, support_fire);
                worst = worst.max(result.dealt - result.taken);
            }
        }
        worst
    }

    /// How much less danger the unit is in, where it stands, with `supporter` beside it.
    pub fn danger_removed_by(&self, supporter: &'a SectorUnit<'a>) -> f64 {
        let hex = self.friend.hex;
        let profile = &self.friend.profile;
        let mut cover = self.support_at(hex, Some(supporter.unit.id));
        let alone = self.danger_with_support(&cover, hex, profile, None);
        cover.push((&supporter.profile, 1.0));
        if alone > 0.0 { (alone - self.danger_with_support(&cover, hex, profile, None)).max(0.0) } else { 0.0 }
    }

    /// `support` lists the friends that would give support fire, each with the chance that it is in position.
    fn danger_with_support(
        &self,
        support: &[(&CombatProfile, f64)],
        hex: Hex,
        profile: &CombatProfile,
        target: Option<UnitId>,
    ) -> f64 {
        let sector = self.sector;
        if sector.is_last_half_turn {
            return 0.0;
        }
        let expected = self.expected_attacks(support, hex, profile, target);
        if expected.kills <= 0.0 {
            return 0.0;
        }
        let destroyed = expected.chance_of_destroying(profile);
        let harm = sector.harm(profile, expected.kills.min(profile.strength), destroyed) - expected.attacker_cost;

        let weights = &sector.weights.danger;
        let is_soft = profile.kind.class != self.friend.unit.kind.class || !self.friend.holds_line();
        let caution = if profile.flies() {
            sector.plan.air.map_or(weights.airmanship, |air| air.caution)
        } else if self.friend.role == TacticalRole::Warship {
            sector.weights.sea.caution
        } else if is_soft {
            weights.timidity
        } else {
            weights.caution
        };
        harm.max(0.0) * caution.share() * self.weight
    }

    /// The sum of the attacks that known and supposed enemies would make on the unit at `hex`.
    fn expected_attacks(
        &self,
        support: &[(&CombatProfile, f64)],
        hex: Hex,
        profile: &CombatProfile,
        target: Option<UnitId>,
    ) -> ExpectedAttacks {
        let sector = self.sector;
        let weights = &sector.weights.danger;
        let terrain = FightTerrain::of(sector.view, hex);
        let open_sides = hex.neighbours().map(|next| (!self.neighbours.contains(&next)).then_some(next));
        let mut expected = ExpectedAttacks::default();
        // The attacks of enemies that must first move next to the unit, and a bit for each side that they can reach.
        let mut closing = ExpectedAttacks::default();
        let mut reached_sides = 0u8;

        let mut spotted = 1.0;
        if profile.flies() {
            spotted = air_threat::chance_of_being_spotted(sector, hex);
            for fighter in &sector.unseen_fighters {
                let chance = fighter.chance * spotted;
                let attack = PossibleAttack { attacker: fighter.profile, distance: 1, chance, alternative: 0.0 };
                expected.add(self.attack(&attack, profile, terrain, support), 1.0);
            }
        }
        for foe in self.enemies.iter().filter(|foe| foe.profile.would_attack(profile)) {
            let distance = foe.hex.distance(hex);
            if distance > Sector::threat_radius(foe, profile) {
                continue;
            }
            let range = foe.profile.range(profile);
            let must_move = distance > range;
            let must_close = must_move && range == 1 && !foe.profile.flies() && !profile.flies();

            let mut chance = foe.certainty;
            if foe.profile.flies() {
                chance *= weights.roving.share() * if profile.flies() { 2.0 * spotted } else { 1.0 };
            } else if must_move {
                let reach = sector.enemy_reach(foe);
                if must_close {
                    let sides = reachable_sides(reach, &open_sides);
                    if sides == 0 {
                        continue;
                    }
                    reached_sides |= sides;
                } else if !hex.within(range).any(|position| reach.cost(position).is_some()) {
                    continue;
                }
                let willingness =
                    if foe.profile.entrenchment >= DUG_IN_LEVEL { weights.rooted } else { weights.advancing };
                chance *= willingness.share();
            }
            if target == Some(foe.id) {
                chance *= sector.weights.attack.softened.share();
            }

            let mut attacker = foe.profile;
            if must_move {
                attacker.entrenchment = 0;
            }
            let other_target =
                best_targets(sector, foe).into_iter().find(|&(_, unit)| unit != Some(self.friend.unit.id));
            let alternative = other_target.map_or(0.0, |(gain, _)| gain) * weights.decoy.share();
            let attack = PossibleAttack { attacker, distance: distance.min(range), chance, alternative };
            let sum = if must_close { &mut closing } else { &mut expected };
            sum.add(self.attack(&attack, profile, terrain, support), 1.0);
        }
        // Only one enemy can attack from each side.
        expected.add(closing, (f64::from(reached_sides.count_ones()) / closing.attacks.max(1.0)).min(1.0));

        if self.assumed_enemies.is_empty() {
            return expected;
        }
        let unseen_weight = if profile.afloat() { sector.weights.sea.lurking } else { weights.unseen };
        let unseen = self.unseen_share(hex) * unseen_weight.share();
        if unseen > 0.0 {
            let chance = (unseen / self.assumed_enemies.len() as f64).min(1.0);
            let alternative = open_sides.iter().filter(|side| side.is_none()).count() as f64 * NEIGHBOUR_TARGET_WORTH;
            for &attacker in self.assumed_enemies.iter().filter(|enemy| enemy.would_attack(profile)) {
                let attack = PossibleAttack { attacker, distance: 1, chance, alternative };
                expected.add(self.attack(&attack, profile, terrain, support), 1.0);
            }
        }
        expected
    }

    /// The friends that would give support fire to `hex`, each with the chance that it will be in position.
    fn support_at(&self, hex: Hex, except: Option<UnitId>) -> Vec<(&'a CombatProfile<'a>, f64)> {
        let follows = self.sector.weights.danger.guns_follow.share().min(1.0);
        let mut support = Vec::new();
        for friend in &self.supporters {
            let distance = friend.hex.distance(hex);
            if Some(friend.unit.id) == except || friend.unit.mounted || (friend.is_settled() && distance > 1) {
                continue;
            }
            let chance = if friend.is_settled() {
                1.0
            } else if friend.profile.flies() {
                follows * follows
            } else if distance == 1 {
                follows.sqrt()
            } else if distance <= u32::from(friend.unit.kind.movement).min(3) + 1 {
                follows
            } else {
                continue;
            };
            support.push((&friend.profile, chance));
        }
        support
    }

    fn support_fire(
        &self,
        attacker: &CombatProfile,
        distance: u32,
        terrain: FightTerrain,
        support: &[(&CombatProfile, f64)],
    ) -> SupportFire {
        let mut fire = SupportFire::default();
        for (supporter, in_position) in support {
            // Guns support against surface units, and flak and fighters against aircraft.
            if distance <= 1 && supporter.is_gun() != attacker.flies() {
                let effect = supporter.support_effect(self.sector.rules, attacker, terrain);
                fire.kills += in_position * supporter.strength * effect.kills;
                fire.silences += in_position * supporter.strength * effect.silences;
            }
        }
        fire
    }

    /// The expected result of one possible attack. The enemy makes it only if it gains from it, and the less often the
    /// better its alternative is.
    fn attack(
        &self,
        attack: &PossibleAttack,
        profile: &CombatProfile,
        terrain: FightTerrain,
        support: &[(&CombatProfile, f64)],
    ) -> ExpectedAttacks {
        let sector = self.sector;
        let &PossibleAttack { ref attacker, distance, chance, alternative } = attack;
        let support_fire = self.support_fire(attacker, distance, terrain, support);
        let result = attacker.attack_result(sector.rules, profile, terrain, distance, support_fire);
        let (appeal, price) = attack_appeal(sector, attacker, profile, result);
        if appeal <= 0.0 {
            return ExpectedAttacks::default();
        }

        let weights = &sector.weights.danger;
        let share = chance * appeal * appeal / (appeal * appeal + alternative * alternative);
        let variance = share * result.dealt * (0.6 + (1.0 - share).max(0.0) * result.dealt);
        let cost = price * weights.riposte.share() + alternative.min(appeal) * weights.spared.share();
        ExpectedAttacks { attacks: share, kills: share * result.dealt, variance, attacker_cost: share * cost }
    }

    /// How much unseen ground lies between a hex and the enemy, from 0 to 1.
    pub fn unseen_share(&self, hex: Hex) -> f64 {
        let view = self.sector.view;
        let plan = self.sector.plan;
        let unseen_enemy_chance = plan.unseen_enemy_chance(hex);
        let gap = plan.distance_to_front(hex);
        if unseen_enemy_chance == 0.0 {
            return 0.0;
        }
        let unseen = view
            .size()
            .within(hex, FOG_RADIUS)
            .filter(|&near| !view.sees(near) && plan.distance_to_front(near) <= gap + 1);
        unseen_enemy_chance * (unseen.count() as f64 / FOG_FULL).min(1.0)
    }

    /// The expected cost of running into a hidden enemy on this path.
    pub fn ambush_cost(&self, path: &[Hex]) -> f64 {
        let sector = self.sector;
        let view = self.sector.view;
        let flies = self.friend.profile.flies();
        let enemy_chance = |&hex: &Hex| {
            let remembered = sector.enemies.iter().filter(|foe| foe.unit.is_none() && foe.profile.flies() == flies);
            let remembered = remembered.map(|foe| match foe.hex.distance(hex) {
                0 => foe.certainty,
                1 | 2 => foe.certainty * HIDDEN_ENEMY_CHANCE,
                _ => 0.0,
            });
            let is_enemy_place = view.owner(hex) == Some(sector.overview.side.enemy());
            let unknown_enemy = if is_enemy_place {
                HIDDEN_GARRISON_CHANCE
            } else {
                HIDDEN_ENEMY_CHANCE * sector.plan.unseen_enemy_chance(hex)
            };
            remembered.sum::<f64>() + if self.friend.unit.layer() == Layer::Air { 0.0 } else { unknown_enemy }
        };
        let chance = path.iter().filter(|&&hex| !view.sees(hex)).map(enemy_chance).sum::<f64>().min(1.0);
        chance * sector.weights.danger.ambush.share() * self.friend.profile.worth
    }
}

/// A bit for each of a hex's open sides that an enemy can move to.
fn reachable_sides(reach: &Paths, open_sides: &[Option<Hex>; 6]) -> u8 {
    let mut sides = 0;
    for (index, side) in open_sides.iter().enumerate() {
        if side.is_some_and(|hex| reach.cost(hex).is_some()) {
            sides |= 1 << index;
        }
    }
    sides
}

/// What the enemy thinks it would gain from an attack, and what it would really lose, in prestige.
fn attack_appeal(
    sector: &Sector,
    attacker: &CombatProfile,
    target: &CombatProfile,
    result: AttackResult,
) -> (f64, f64) {
    let price = sector.harm(attacker, result.taken, 0.0);
    (expected_harm(sector, target, result) - price / RASHNESS, price)
}

/// The harm that one attack does to its target, including the chance of destroying it.
pub fn expected_harm(sector: &Sector, target: &CombatProfile, result: AttackResult) -> f64 {
    let finishes = normal_cdf((result.dealt - target.strength + 0.5) / (0.6 * result.dealt + 0.1).sqrt());
    sector.harm(target, result.dealt.min(target.strength), finishes)
}

/// The two units that an enemy would gain most from attacking, where they stand now. It has only one attack, so a third
/// unit is fairly safe unless it is a better target than they are.
fn best_targets(sector: &Sector, foe: &SectorEnemy) -> [(f64, Option<UnitId>); 2] {
    *foe.best_targets.get_or_init(|| {
        let mut top = [(0.0, None); 2];
        let horizon = u32::from(foe.profile.kind.movement) + u32::from(foe.profile.kind.range.max(1));
        let near = sector.friends.iter().filter(|it| it.hex.distance(foe.hex) <= horizon);
        let mut near: Vec<&SectorUnit> = near.filter(|it| foe.profile.would_attack(&it.profile)).collect();
        near.stable_sort_by_key(|it| it.hex.distance(foe.hex));
        for friend in near.into_iter().take(sector.plan.limits.for_unit(&foe.profile).surface_threats) {
            let distance = friend.hex.distance(foe.hex);
            let range = foe.profile.range(&friend.profile);
            if distance > Sector::threat_radius(foe, &friend.profile) {
                continue;
            }
            // A weak unit that has not moved yet will have moved away.
            let stays = friend.is_settled() || (friend.holds_line() && friend.profile.strength > STEADY_STRENGTH);
            let can_fire_from =
                |hex: Hex| hex.distance(friend.hex) == range && sector.enemy_reach(foe).cost(hex).is_some();
            if !stays || !(distance <= range || foe.profile.flies() || friend.hex.within(range).any(can_fire_from)) {
                continue;
            }
            let site = FightTerrain::of(sector.view, friend.hex);
            let result = foe.profile.attack_result(
                sector.rules,
                &friend.profile,
                site,
                distance.min(range),
                SupportFire::default(),
            );
            let choice = (attack_appeal(sector, &foe.profile, &friend.profile, result).0, Some(friend.unit.id));
            if choice.0 > top[1].0 {
                top = if choice.0 > top[0].0 { [choice, top[0]] } else { [top[0], choice] };
            }
        }
        top
    })
}

/// An approximation of the normal distribution function. It is a polynomial, so that it gives the same result on every
/// machine.
pub fn normal_cdf(deviations: f64) -> f64 {
    let x = (deviations / 2.8).clamp(-1.0, 1.0);
    0.5 + x * (35.0 + x * x * (-35.0 + x * x * (21.0 - 5.0 * x * x))) / 32.0
}
