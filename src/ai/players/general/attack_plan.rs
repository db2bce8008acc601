//! One unit's attack on one target: where from, at what odds, and for what gain.
//!
//! Working that out is most of the general's thinking, so a plan is kept until its unit or its target changes.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::sync::Arc;

use super::cache::mix;
use super::hex_score::HexScorer;
use super::quick_combat::{CombatProfile, strength_points};
use super::refit;
use super::sector::{Sector, SectorEnemy, SectorUnit, unit_hex_key};
use crate::ai::analysis::fight_estimate::FightEstimate;
use crate::content::schema::{Class, Layer};
use crate::game::rules::classic::combat::{self, AttackForecast, FightTerrain};
use crate::game::{Strength, Unit};
use crate::grid::Hex;
use crate::sort::StableSort;

/// The strength points that an attacker loses to the support fire of a gun that it has not seen.
const UNSEEN_GUN_LOSSES: f64 = 3.0;

/// The share of the attack's effect that is left after such fire.
const UNSEEN_GUN_EFFECT_LEFT: f64 = 0.3;

/// A unit's plans are made again when an enemy within this distance is spotted, moves or is destroyed.
const NEWS_DISTANCE: u32 = 6;

pub struct AttackPlan {
    /// The unit as it would be when it attacks.
    pub attacker: Unit,
    /// The hexes that it could attack from, the best first, each with the gain or cost of standing there.
    pub positions: Vec<(f64, Hex)>,
    /// The chance of support fire that the forecast does not show.
    unseen_gun_chance: f64,
    pub odds: FightEstimate,
    /// The gain from this attack if no other unit joins in.
    pub gain_alone: f64,
}

/// What a unit would be worth if it did not attack.
#[derive(Clone, Copy)]
pub struct Baseline {
    /// On the best hex that it can move to.
    moving: f64,
    /// Resting where it is.
    resting: f64,
}

/// Plans the attacks of one unit.
pub struct AttackPlanner<'a> {
    sector: &'a Sector<'a>,
    pub friend: &'a SectorUnit<'a>,
    /// A hash of the unit's state, and of the enemies near it.
    key: u64,
    scorer: OnceCell<HexScorer<'a>>,
}

impl<'a> AttackPlanner<'a> {
    pub fn new(sector: &'a Sector<'a>, friend: &'a SectorUnit<'a>) -> Self {
        let unit = friend.unit;
        let mut key = mix(unit_hex_key(unit.id, friend.hex), unit.strength.0.into());
        key = mix(key, friend.is_settled().into());
        key = mix(key, friend.is_member.into());
        for foe in &sector.enemies {
            if foe.unit.is_some() && foe.hex.distance(friend.hex) <= NEWS_DISTANCE {
                key = mix(key, unit_hex_key(foe.id, foe.hex));
            }
        }
        Self { sector, friend, key, scorer: OnceCell::new() }
    }

    /// Whether the enemy is in sight and near enough, and is one that the unit would attack.
    pub fn could_attack(&self, foe: &SectorEnemy) -> bool {
        let Self { sector, friend, .. } = *self;
        let view = sector.view;
        let unit = friend.unit;
        let Some(enemy) = foe.unit else { return false };
        let may_move = !friend.is_settled() && !friend.profile.fires_first;
        let movement: u32 = if may_move { unit.stats().movement.into() } else { 0 };
        if foe.hex.distance(friend.hex) > movement + friend.profile.range(&foe.profile) {
            return false;
        }
        let is_defender = view.opponent_at(foe.hex, enemy.layer(), unit).is_some_and(|top| top.id == enemy.id);
        is_defender && view.battle_of(enemy.id).is_none() && sector.overview.would_attack(unit, enemy)
    }

    /// The attack on an enemy that it `could_attack`, from where the unit is or after a move, unless it is impossible
    /// or hopeless.
    pub fn plan(&self, foe: &SectorEnemy) -> Option<Arc<AttackPlan>> {
        let Self { sector, friend, .. } = *self;
        let view = sector.view;
        let unit = friend.unit;
        let enemy = foe.unit?;
        let mut key = mix(self.key, unit_hex_key(enemy.id, foe.hex));
        for figure in [enemy.strength.0, enemy.entrenchment.level.into(), enemy.suppressed.into()] {
            key = mix(key, figure.into());
        }
        // The units around the target take up positions, give it support fire and block its retreat.
        for hex in foe.hex.within(1) {
            for neighbour in view.stack(hex, enemy.layer()) {
                key = mix(key, unit_hex_key(neighbour.id, hex));
            }
        }
        let find = || self.new_plan(foe, enemy).map(Arc::new);
        sector.cache.attacks.get_or_find((unit.id, enemy.id), key, find)
    }

    fn new_plan(&self, foe: &SectorEnemy, enemy: &Unit) -> Option<AttackPlan> {
        let Self { sector, friend, .. } = *self;
        let unit = friend.unit;
        let range = combat::reach(unit, enemy.layer());
        let must_move = foe.hex.distance(friend.hex) > range;
        let mut positions = vec![(0.0, friend.hex)];
        let mut attacker = unit.clone();
        if must_move {
            if friend.is_settled() || !super::moves::moves_by_score(sector, friend) {
                return None;
            }
            positions = firing_positions(sector, friend, foe.hex, range);
            attacker = sector.reach(friend).unit_after_move(sector.view, positions.first()?.1)?;
        }

        let odds = FightEstimate::of_forecast(&AttackForecast::of(sector.view, &attacker, enemy).ok()?);
        let unseen_gun_chance = unseen_gun_chance(sector, friend, foe, range);
        let mut plan = AttackPlan { attacker, positions, unseen_gun_chance, odds, gain_alone: 0.0 };
        let gain = plan.gain(sector, friend, foe, &TargetState::of(enemy), &odds);

        // An attack this bad cannot become worth making, however much other units weaken the target first.
        if gain < -sector.harm(&foe.profile, 0.0, 1.0) {
            return None;
        }
        let needs_rest = !unit.has_acted() && (unit.strength < Strength::FULL || unit.stocks.ammo <= 1);
        if must_move || needs_rest {
            self.score_positions(&mut plan, foe, must_move);
        }
        if !must_move && holds_objective(sector, friend) {
            plan.positions[0].0 -= self.cost_of_weakening_garrison(&plan, foe);
        }
        plan.gain_alone = gain + plan.positions[0].0;
        Some(plan)
    }

    fn scorer(&self) -> &HexScorer<'a> {
        self.scorer.get_or_init(|| HexScorer::new(self.sector, self.friend))
    }

    fn baseline(&self) -> Baseline {
        let friend = self.friend;
        self.sector.cache.baselines.get_or_find(friend.unit.id, self.key, || {
            let scorer = self.scorer();
            let staying = scorer.score(friend.hex).total();
            let resting = refit::best_rest(scorer).map_or(staying, |(gain, _)| staying + gain);
            let moving = if friend.is_settled() { staying } else { scorer.best_hex(|_| 0.0).0 };
            Baseline { moving, resting }
        })
    }

    /// What the holder of an objective risks by attacking: that its losses let the enemy destroy it and walk in.
    fn cost_of_weakening_garrison(&self, plan: &AttackPlan, foe: &SectorEnemy) -> f64 {
        let Self { sector, friend, .. } = *self;
        let scorer = self.scorer();
        let before = friend.profile;
        let mut after = before;
        let lost = plan.odds.attacker_losses + plan.unseen_gun_chance * UNSEEN_GUN_LOSSES;
        after.strength = (before.strength - lost).max(1.0);
        let chance_of_falling = |profile, target| scorer.threats.chance_of_destruction(friend.hex, profile, target);
        let added_risk = chance_of_falling(&after, Some(foe.id)) - chance_of_falling(&before, None);
        let stake = scorer.worth_of_holding() + sector.harm(&before, 0.0, 1.0);
        (added_risk.max(0.0) + plan.odds.attacker_destroyed) * stake * sector.weights.attack.sally.share()
    }

    /// Scores each position against what the unit could do instead, and puts the best first.
    fn score_positions(&self, plan: &mut AttackPlan, foe: &SectorEnemy, must_move: bool) {
        let baseline = self.baseline();
        let mut after_fight = self.friend.profile;
        after_fight.strength = (after_fight.strength - plan.odds.attacker_losses).max(1.0);
        after_fight.entrenchment = 0;
        for (worth, hex) in &mut plan.positions {
            // A unit that fires from where it is keeps its move, and gives up only the chance to rest.
            *worth = (baseline.moving - baseline.resting).min(0.0);
            if must_move {
                let scorer = self.scorer();
                let danger = scorer.danger(*hex, &after_fight, Some(foe.id)) + scorer.ambush_cost(*hex);
                *worth += scorer.score_without_danger(*hex).total() - danger - baseline.moving;
            }
        }
        plan.positions.stable_sort_by(|a, b| b.0.total_cmp(&a.0));
    }
}

fn holds_objective(sector: &Sector, friend: &SectorUnit) -> bool {
    let overview = sector.overview;
    friend.profile.on_land()
        && overview.is_objective(friend.hex)
        && sector.view.owner(friend.hex) == Some(overview.side)
}

/// The hexes within `range` of a target that a unit can reach unmounted, each with a score of 0.
fn firing_positions(sector: &Sector, friend: &SectorUnit, target: Hex, range: u32) -> Vec<(f64, Hex)> {
    let reach = sector.reach(friend);
    let reachable = target.within(range).filter(|&hex| reach.contains(hex) && !reach.rides_to(hex));
    let mut positions: Vec<(f64, Hex)> = reachable.map(|hex| (0.0, hex)).collect();
    // A land unit attacks from a river only if it has no other position.
    let is_dry = |&(_, hex): &(f64, Hex)| !friend.profile.on_land() || !FightTerrain::of(sector.view, hex).river;
    if positions.iter().any(is_dry) {
        positions.retain(is_dry);
    }
    let limit = sector.plan.limits.for_unit(&friend.profile).firing_positions;
    if positions.len() > limit {
        positions.stable_sort_by_key(|&(_, hex)| (Reverse(hex.distance(target)), hex.distance(friend.hex)));
        positions.truncate(limit);
    }
    positions
}

/// The chance that a gun that is not in sight supports the target.
fn unseen_gun_chance(sector: &Sector, friend: &SectorUnit, foe: &SectorEnemy, range: u32) -> f64 {
    if range > 1 || foe.profile.flies() {
        return 0.0;
    }
    let supports = |profile: &CombatProfile| {
        if friend.profile.flies() { profile.kind.is(Class::AirDefence) } else { profile.is_gun() }
    };
    let beside = sector.enemies.iter().filter(|it| it.hex.distance(foe.hex) == 1 && !sector.view.sees(it.hex));
    let remembered: f64 = beside.filter(|it| supports(&it.profile)).map(|it| it.certainty).sum();
    let unseen = sector.view.size().around(foe.hex).filter(|&hex| !sector.view.sees(hex)).count();
    (remembered + unseen as f64 * sector.weights.attack.unseen_gun.share()).min(1.0)
}

/// A target as the attacks planned so far are expected to leave it.
#[derive(Clone)]
pub struct TargetState {
    pub unit: Unit,
    strength: f64,
    /// The chance that it is still there.
    pub presence_chance: f64,
}

impl TargetState {
    pub fn of(unit: &Unit) -> Self {
        Self { unit: unit.clone(), strength: strength_points(unit.strength), presence_chance: 1.0 }
    }

    pub fn apply_attack(&mut self, odds: &FightEstimate) {
        let survives = (1.0 - odds.defender_destroyed).max(0.01);
        self.strength = ((self.strength - odds.defender_losses) / survives).clamp(1.0, self.strength.max(1.0));
        self.presence_chance *= (survives - odds.surrender - odds.retreat / 2.0).max(0.0);
        self.unit.strength = Strength::of_points(self.strength.round() as u8);
        self.unit.entrenchment.level = self.unit.entrenchment.level.saturating_sub(1);
    }
}

impl AttackPlan {
    /// The gain from the fight itself, in prestige.
    pub fn gain(
        &self,
        sector: &Sector,
        friend: &SectorUnit,
        foe: &SectorEnemy,
        target_state: &TargetState,
        odds: &FightEstimate,
    ) -> f64 {
        let weights = &sector.weights.attack;
        let captives = odds.surrender * (target_state.strength - odds.defender_losses).max(0.0);
        let gone = odds.defender_destroyed + odds.surrender;
        let mut gain = sector.harm(&foe.profile, odds.defender_losses + captives, gone);
        gain += f64::from(target_state.unit.entrenchment.level > 0) * f64::from(weights.sapping);
        if target_state.unit.layer() == Layer::Surface && sector.overview.is_objective(foe.hex) {
            let eviction = f64::from(weights.eviction) * sector.plan.urgency * (gone + odds.retreat);
            gain = gain * weights.holder.share() + eviction;
        }
        let lost = odds.attacker_losses + self.unseen_gun_chance * UNSEEN_GUN_LOSSES;
        let loss = sector.harm(&friend.profile, lost, odds.attacker_destroyed)
            * weights.losses.share()
            * sector.loss_weight()
            * sector.plan.variation.posture.losses.share()
            + f64::from(weights.last_round) / f64::from(friend.unit.stocks.ammo.max(1));
        gain * (1.0 - self.unseen_gun_chance * (1.0 - UNSEEN_GUN_EFFECT_LEFT)) - loss
            + sector.misjudgement(friend.unit.id, foe.hex)
    }
}
