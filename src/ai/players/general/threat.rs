//! What the enemy could do to a unit in his next half-turn: who can get at it, through what support fire, and how
//! likely they are to finish it between them.

use super::quick_combat::{AttackResult, CombatProfile, FightTerrain, SupportFire};
use super::sector::{Sector, SectorEnemy, SectorUnit};
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::content::schema::{Class, Layer};
use crate::game::{Strength, UnitId};
use crate::grid::Hex;

/// Unseen country counts out to this distance, and so many hexes of it towards the enemy count in full.
const FOG_RADIUS: u32 = 4;
const FOG_FULL: f64 = 20.0;
/// An enemy attacks unless it would lose more than this many times what it gains.
const RASHNESS: f64 = 1.6;
/// What each neighbour is taken to offer an unseen enemy instead, in prestige.
const NEIGHBOUR_TARGET_WORTH: f64 = 6.0;
/// A unit of the line with more strength than this is likely to stay in the fight.
pub const STEADY_STRENGTH: f64 = 5.0;
/// An enemy at this level of entrenchment is slow to leave it.
const DUG_IN_LEVEL: u8 = 3;
/// The chance of an enemy on an unseen hex: any in hostile country, and one with his flag on it.
const HIDDEN_ENEMY_CHANCE: f64 = 0.03;
const HIDDEN_GARRISON_CHANCE: f64 = 0.6;
/// A unit reckons with the nearest so many enemies on the surface, and in the air.
const MAX_SURFACE_ENEMIES: usize = 24;
const MAX_AIR_ENEMIES: usize = 6;

pub struct Threats<'a> {
    sector: &'a Sector<'a>,
    friend: &'a SectorUnit<'a>,
    enemies: Vec<&'a SectorEnemy<'a>>,
    /// Friends that could give it support fire, and friends on the surface.
    supporters: Vec<&'a SectorUnit<'a>>,
    neighbours: Vec<Hex>,
    supposed_enemies: Vec<CombatProfile<'a>>,
}

/// Expected kills and their variance, and in prestige what the attackers lose and what they give up elsewhere.
#[derive(Clone, Copy, Default)]
struct ExpectedAttacks {
    attacks: f64,
    kills: f64,
    variance: f64,
    attacker_cost: f64,
}

impl ExpectedAttacks {
    fn add(&mut self, other: Self, share: f64) {
        self.attacks += share * other.attacks;
        self.kills += share * other.kills;
        self.variance += share * other.variance;
        self.attacker_cost += share * other.attacker_cost;
    }
}

impl<'a> Threats<'a> {
    pub fn to(sector: &'a Sector<'a>, friend: &'a SectorUnit<'a>) -> Self {
        let pace = u32::from(speed(friend.unit));
        let flies = friend.profile.flies();
        let within = |hex: Hex, more: u32| hex.distance(friend.hex) <= pace + more;
        let others = sector.friends.iter().filter(|it| it.unit.id != friend.unit.id);
        let supports = |it: &&SectorUnit| match it.role {
            TacticalRole::Gun => !flies && within(it.hex, 4),
            TacticalRole::Flak => !flies && it.profile.kind.is(Class::AirDefence) && within(it.hex, 2),
            TacticalRole::Fighter => friend.role != TacticalRole::Fighter,
            _ => false,
        };
        let supposed = |kind: &'a std::sync::Arc<_>| CombatProfile::new(sector.rules, kind, Strength::FULL, 0);
        let bears = |foe: &&SectorEnemy| foe.profile.would_attack(&friend.profile) || friend.unit.transport.is_some();
        let foes = sector
            .enemies
            .iter()
            .filter(|foe| within(foe.hex, Sector::threat_radius(foe, &friend.profile)))
            .filter(bears);
        let (mut wings, mut foes): (Vec<&SectorEnemy>, Vec<&SectorEnemy>) = foes.partition(|foe| foe.profile.flies());
        for (list, most) in [(&mut wings, MAX_AIR_ENEMIES), (&mut foes, MAX_SURFACE_ENEMIES)] {
            list.sort_by_key(|foe| foe.hex.distance(friend.hex));
            list.truncate(most);
        }
        foes.append(&mut wings);
        Self {
            sector,
            friend,
            enemies: foes,
            supporters: others.clone().filter(supports).filter(|it| it.profile.armed).collect(),
            neighbours: others.filter(|it| !it.profile.flies() && within(it.hex, 1)).map(|it| it.hex).collect(),
            supposed_enemies: (sector.plan.supposed_enemies.iter().filter(|_| !flies).map(supposed))
                .filter(|supposed: &CombatProfile| supposed.afloat() == friend.profile.afloat())
                .collect(),
        }
    }

    /// The prestige that the unit stands to lose on a hex, as `arms`. `target` is an enemy that it attacks first.
    pub fn danger_at(&self, hex: Hex, profile: &CombatProfile, target: Option<UnitId>) -> f64 {
        self.danger_with_support(&self.support_at(hex, None), hex, profile, target)
    }

    /// How much safer the unit is where it stands with `supporter` beside it than without.
    pub fn danger_removed_by(&self, supporter: &'a SectorUnit<'a>) -> f64 {
        let hex = self.friend.hex;
        let profile = &self.friend.profile;
        let mut cover = self.support_at(hex, Some(supporter.unit.id));
        let alone = self.danger_with_support(&cover, hex, profile, None);
        cover.push((&supporter.profile, 1.0));
        if alone > 0.0 { (alone - self.danger_with_support(&cover, hex, profile, None)).max(0.0) } else { 0.0 }
    }

    fn danger_with_support(
        &self,
        cover: &[(&CombatProfile, f64)],
        hex: Hex,
        profile: &CombatProfile,
        target: Option<UnitId>,
    ) -> f64 {
        let sector = self.sector;
        let weights = &self.sector.weights.danger;
        if sector.is_last_half_turn {
            return 0.0;
        }
        let site = FightTerrain::of(sector.view, hex);
        let open = hex.neighbours().map(|next| (!self.neighbours.contains(&next)).then_some(next));
        let mut expected = ExpectedAttacks::default();
        let mut melee = ExpectedAttacks::default();
        let mut sides = 0u8;
        for foe in self.enemies.iter().filter(|foe| foe.profile.would_attack(profile)) {
            let distance = foe.hex.distance(hex);
            let range = foe.profile.range(profile);
            if distance > Sector::threat_radius(foe, profile) {
                continue;
            }
            let closes = range == 1 && !foe.profile.flies() && !profile.flies();
            let mut chance = foe.certainty;
            if foe.profile.flies() {
                chance *= weights.roving.share() * if profile.flies() { 2.0 } else { 1.0 };
            } else if distance > range {
                let stands = sector.enemy_reach(foe);
                let mut ways = 0;
                for (side, next) in open.iter().enumerate().filter(|_| closes) {
                    ways |= u8::from(next.is_some_and(|next| stands.cost(next).is_some())) << side;
                }
                if ways == 0 && (closes || !hex.within(range).any(|stand| stands.cost(stand).is_some())) {
                    continue;
                }
                sides |= ways;
                chance *=
                    if foe.profile.entrenchment >= DUG_IN_LEVEL { weights.rooted } else { weights.advancing }.share();
            }
            let mut attacker = foe.profile;
            attacker.entrenchment = if distance > range { 0 } else { attacker.entrenchment };
            chance *= if target == Some(foe.id) { sector.weights.attack.softened.share() } else { 1.0 };
            let rival = best_targets(sector, foe).into_iter().find(|&(_, unit)| unit != Some(self.friend.unit.id));
            let rival = rival.map_or(0.0, |(gain, _)| gain) * weights.decoy.share();
            let attack = self.attack(&attacker, profile, (site, distance.min(range)), cover, (chance, rival));
            if closes && distance > range { &mut melee } else { &mut expected }.add(attack, 1.0);
        }
        // Only so many can get at it.
        expected.add(melee, (f64::from(sides.count_ones()) / melee.attacks.max(1.0)).min(1.0));

        let unseen = if profile.afloat() { sector.weights.sea.lurking } else { weights.unseen };
        let lurking = if self.supposed_enemies.is_empty() { 0.0 } else { self.unseen_share(hex) * unseen.share() };
        for supposed in self.supposed_enemies.iter().filter(|it| lurking > 0.0 && it.would_attack(profile)) {
            let chance = (lurking / self.supposed_enemies.len() as f64).min(1.0);
            let rival = open.iter().filter(|next| next.is_none()).count() as f64 * NEIGHBOUR_TARGET_WORTH;
            expected.add(self.attack(supposed, profile, (site, 1), cover, (chance, rival)), 1.0);
        }
        if expected.kills <= 0.0 {
            return 0.0;
        }
        let margin = (expected.kills - profile.strength + 0.5) / expected.variance.max(0.1).sqrt();
        let destroyed = normal_cdf(margin).min(expected.attacks);
        let harm = sector.harm(profile, expected.kills.min(profile.strength), destroyed) - expected.attacker_cost;
        let soft = profile.kind.class != self.friend.unit.kind.class || !self.friend.holds_line();
        let caution = if profile.flies() {
            weights.airmanship
        } else if self.friend.role == TacticalRole::Warship {
            sector.weights.sea.caution
        } else if soft {
            weights.timidity
        } else {
            weights.caution
        };
        harm.max(0.0) * sector.loss_weight() * caution.share() * sector.skill.foresight.share()
    }

    /// Those who would fire in support of a hex, each with the chance that it will be there.
    fn support_at(&self, hex: Hex, but: Option<UnitId>) -> Vec<(&'a CombatProfile<'a>, f64)> {
        let follows = self.sector.weights.danger.guns_follow.share().min(1.0);
        let cover = self.supporters.iter().filter(|it| Some(it.unit.id) != but).filter_map(|friend| {
            let gap = friend.hex.distance(hex);
            let chance = match friend.is_settled() {
                _ if friend.unit.mounted => return None,
                true if gap <= 1 => 1.0,
                false if friend.profile.flies() => follows * follows,
                false if gap == 1 => follows.sqrt(),
                false if gap <= u32::from(friend.unit.kind.movement).min(3) + 1 => follows,
                _ => return None,
            };
            Some((&friend.profile, chance))
        });
        cover.collect()
    }

    /// One enemy's attack, if it would pay him. He is free to make it with some chance, and has a rival target
    /// worth so much.
    fn attack(
        &self,
        attacker: &CombatProfile,
        profile: &CombatProfile,
        (site, distance): (FightTerrain, u32),
        cover: &[(&CombatProfile, f64)],
        (chance, rival): (f64, f64),
    ) -> ExpectedAttacks {
        let sector = self.sector;
        let mut support_fire = SupportFire::default();
        for (supporter, there) in cover.iter().filter(|(it, _)| distance <= 1 && it.is_gun() != attacker.flies()) {
            let aim = supporter.fire_effect(sector.rules, attacker, false, 0);
            support_fire.kills += there * supporter.strength * aim.kills;
            support_fire.silences += there * supporter.strength * aim.silences;
        }
        let result = attacker.attack_result(sector.rules, profile, site, distance, support_fire);
        let (appeal, price) = attack_appeal(sector, attacker, profile, result);
        if appeal <= 0.0 {
            return ExpectedAttacks::default();
        }
        let weights = &sector.weights.danger;
        let share = chance * appeal * appeal / (appeal * appeal + rival * rival);
        let variance = share * result.dealt * (0.6 + (1.0 - share).max(0.0) * result.dealt);
        let offset = price * weights.riposte.share() + rival.min(appeal) * weights.spared.share();
        ExpectedAttacks { attacks: share, kills: share * result.dealt, variance, attacker_cost: share * offset }
    }

    /// From 0 to 1, how much unseen country lies between a hex and the enemy.
    pub fn unseen_share(&self, hex: Hex) -> f64 {
        let view = self.sector.view;
        let plan = self.sector.plan;
        let hostility = plan.hostility(hex);
        let gap = plan.distance_to_front(hex);
        if hostility == 0.0 {
            return 0.0;
        }
        let unseen = view
            .size()
            .within(hex, FOG_RADIUS)
            .filter(|&near| !view.sees(near) && plan.distance_to_front(near) <= gap + 1);
        hostility * (unseen.count() as f64 / FOG_FULL).min(1.0)
    }

    /// The cost of the chance that a path runs into someone.
    pub fn ambush_cost(&self, path: &[Hex]) -> f64 {
        let sector = self.sector;
        let view = self.sector.view;
        let flies = self.friend.profile.flies();
        let lurks = |&hex: &Hex| {
            let remembered = sector.enemies.iter().filter(|foe| foe.unit.is_none() && foe.profile.flies() == flies);
            let remembered = remembered.map(|foe| match foe.hex.distance(hex) {
                0 => foe.certainty,
                1 | 2 => foe.certainty * HIDDEN_ENEMY_CHANCE,
                _ => 0.0,
            });
            let flagged = view.owner(hex) == Some(sector.situation.side.enemy());
            let anyone =
                if flagged { HIDDEN_GARRISON_CHANCE } else { HIDDEN_ENEMY_CHANCE * sector.plan.hostility(hex) };
            remembered.sum::<f64>() + if self.friend.unit.layer() == Layer::Air { 0.0 } else { anyone }
        };
        let chance = path.iter().filter(|&&hex| !view.sees(hex)).map(lurks).sum::<f64>().min(1.0);
        chance * sector.weights.danger.ambush.share() * self.friend.profile.worth
    }
}

/// How much an attack tempts the enemy, and what it would cost him.
fn attack_appeal(
    sector: &Sector,
    attacker: &CombatProfile,
    target: &CombatProfile,
    result: AttackResult,
) -> (f64, f64) {
    let price = sector.harm(attacker, result.taken, 0.0);
    (expected_harm(sector, target, result) - price / RASHNESS, price)
}

/// The harm that one blow does, with the chance that it is the last.
pub fn expected_harm(sector: &Sector, target: &CombatProfile, result: AttackResult) -> f64 {
    let finishes = normal_cdf((result.dealt - target.strength + 0.5) / (0.6 * result.dealt + 0.1).sqrt());
    sector.harm(target, result.dealt.min(target.strength), finishes)
}

/// The two units that tempt an enemy most as things stand. He has one attack, so a third is safe unless it is
/// a better target than they are.
fn best_targets(sector: &Sector, foe: &SectorEnemy) -> [(f64, Option<UnitId>); 2] {
    *foe.best_targets.get_or_init(|| {
        let mut top = [(0.0, None); 2];
        let horizon = u32::from(foe.profile.kind.movement) + u32::from(foe.profile.kind.range.max(1));
        let near = sector.friends.iter().filter(|it| it.hex.distance(foe.hex) <= horizon);
        let mut near: Vec<&SectorUnit> = near.filter(|it| foe.profile.would_attack(&it.profile)).collect();
        near.sort_by_key(|it| it.hex.distance(foe.hex));
        for friend in near.into_iter().take(MAX_SURFACE_ENEMIES) {
            let distance = friend.hex.distance(foe.hex);
            let range = foe.profile.range(&friend.profile);
            if distance > Sector::threat_radius(foe, &friend.profile) {
                continue;
            }
            // One that is weak and has yet to move will not be there.
            let stays = friend.is_settled() || (friend.holds_line() && friend.profile.strength > STEADY_STRENGTH);
            let gets_there = || {
                friend
                    .hex
                    .within(range)
                    .any(|it| sector.enemy_reach(foe).cost(it).is_some() && it.distance(friend.hex) == range)
            };
            if !stays || !(distance <= range || foe.profile.flies() || gets_there()) {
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

/// The chance that a normal variable is under so many standard deviations, near enough and in plain arithmetic,
/// which is the same on every machine.
pub fn normal_cdf(deviations: f64) -> f64 {
    let x = (deviations / 2.8).clamp(-1.0, 1.0);
    0.5 + x * (35.0 + x * x * (-35.0 + x * x * (21.0 - 5.0 * x * x))) / 32.0
}
