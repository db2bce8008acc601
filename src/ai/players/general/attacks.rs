//! Combined attacks. For each target the general plans a sequence of attacks, with unanswered fire first. It gives
//! only the first order of the best sequence, and plans again when it has seen the result.

use super::advice::{Advice, AdviceReason};
use super::hex_score::HexScorer;
use super::quick_combat::{CombatProfile, FightTerrain, strength_points};
use super::sector::{Sector, SectorEnemy, SectorUnit};
use super::{refit, strike};
use crate::ai::analysis::fight_estimate::FightEstimate;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::scope::Scope;
use crate::ai::analysis::{best, weights};
use crate::ai::tactics::attack::attack_order;
use crate::content::schema::{Class, Layer};
use crate::game::rules::classic::combat::{self, AttackForecast};
use crate::game::rules::command;
use crate::game::{Order, Strength, Unit};
use crate::grid::Hex;
use crate::sort::StableSort;

/// The strength points that an attacker loses to the support fire of a gun that it has not seen.
const UNSEEN_GUN_LOSSES: f64 = 3.0;

/// The share of the attack's effect that is left after such fire.
const UNSEEN_GUN_EFFECT_LEFT: f64 = 0.3;

/// A sequence ends once the chance that the target is still there falls to this.
const MIN_PRESENCE_CHANCE: f64 = 0.15;

/// One unit's attack on one target.
struct AttackOption<'a> {
    friend: &'a SectorUnit<'a>,
    /// An index into the sector's enemies.
    target: usize,
    /// The unit as it would be when it attacks.
    attacker: Unit,
    /// The hexes that it could attack from, the best first, each with the gain or cost of standing there.
    positions: Vec<(f64, Hex)>,
    /// The chance of support fire that the forecast does not show.
    unseen_gun_chance: f64,
    odds: FightEstimate,
    /// The gain from this attack if no other unit joins in.
    gain_alone: f64,
    /// The best `gain_alone` that the same unit has against any other target.
    gain_elsewhere: f64,
}

/// A target as the attacks planned so far are expected to leave it.
#[derive(Clone)]
struct TargetState {
    unit: Unit,
    strength: f64,
    /// The chance that it is still there.
    presence_chance: f64,
}

/// What a unit would be worth if it did not attack.
struct Baseline<'a> {
    scorer: HexScorer<'a>,
    /// On the best hex that it can move to.
    moving: f64,
    /// Resting where it is.
    resting: f64,
}

fn may_attack(friend: &SectorUnit) -> bool {
    let unit = friend.unit;
    let barred = unit.fired || unit.is_carried() || (unit.moved && friend.profile.fires_first);
    friend.profile.armed && !friend.engaged && !barred
}

/// The first order of the best sequence of attacks. Guns of other sectors may join in if they are in `scope`.
pub fn next_order<'a>(sector: &'a Sector<'a>, scope: &Scope) -> Option<Advice> {
    // Where units stack, those of the line fight only by assault.
    let line_assaults = command::is_strategic(sector.view);
    let mut options: Vec<AttackOption> = Vec::new();
    for friend in &sector.friends {
        let is_available = friend.is_member || (friend.role == TacticalRole::Gun && scope.covers(friend.unit));
        if !is_available || !may_attack(friend) || (line_assaults && friend.role.is_line()) {
            continue;
        }
        let mut own = attack_options(sector, friend);
        let gains: Vec<f64> = own.iter().map(|option| option.gain_alone).collect();
        for (index, option) in own.iter_mut().enumerate() {
            let others = gains.iter().enumerate().filter(|&(other, _)| other != index);
            option.gain_elsewhere = others.fold(0.0, |best, (_, &gain)| gain.max(best));
        }
        options.extend(own);
    }
    options.stable_sort_by_key(|option| option.target);
    let by_target = options.chunk_by(|a, b| a.target == b.target);
    let sequences = by_target.filter_map(|options| best_sequence(sector, options));
    let (gain, advice) = best(sequences).filter(|&(gain, _)| gain > weights::MIN_GAIN)?;

    // The first attacker may do better still with a strike, or in an assault.
    let attacker = sector.friends.iter().find(|it| Some(it.unit.id) == advice.order.unit())?;
    if let Some(strike) = strike::strike_from_here(sector, attacker, gain) {
        return Some(strike);
    }
    Some(super::assault::join_assault(sector, attacker).unwrap_or(advice))
}

/// The attacks that one unit could make, from where it is or after a move.
fn attack_options<'a>(sector: &'a Sector<'a>, friend: &'a SectorUnit<'a>) -> Vec<AttackOption<'a>> {
    let view = sector.view;
    let unit = friend.unit;
    let may_move = !friend.is_settled() && !friend.profile.fires_first && super::moves::moves_by_score(sector, friend);
    let movement: u32 = if may_move { unit.stats().movement.into() } else { 0 };
    let needs_rest = !unit.has_acted() && (unit.strength < Strength::FULL || unit.stocks.ammo <= 1);

    let mut options = Vec::new();
    let mut baseline = None;
    for (target, foe) in sector.enemies.iter().enumerate() {
        let Some(enemy) = foe.unit else { continue };
        let distance = foe.hex.distance(friend.hex);
        if distance > movement + friend.profile.range(&foe.profile) {
            continue;
        }
        let is_defender = view.opponent_at(foe.hex, enemy.layer(), unit).is_some_and(|top| top.id == enemy.id);
        if !is_defender || view.battle_of(enemy.id).is_some() || !sector.overview.would_attack(unit, enemy) {
            continue;
        }

        let range = combat::reach(unit, enemy.layer());
        let must_move = distance > range;
        let mut positions = vec![(0.0, friend.hex)];
        let mut attacker = unit.clone();
        if must_move {
            positions = firing_positions(sector, friend, foe.hex, range);
            let Some(&(_, hex)) = positions.first() else { continue };
            let Some(moved) = sector.reach(friend).unit_after_move(view, hex) else { continue };
            attacker = moved;
        }

        let Ok(forecast) = AttackForecast::of(view, &attacker, enemy) else { continue };
        let odds = FightEstimate::of_forecast(&forecast);
        let mut option = AttackOption {
            friend,
            target,
            attacker,
            positions,
            unseen_gun_chance: unseen_gun_chance(sector, friend, foe, range),
            odds,
            gain_alone: 0.0,
            gain_elsewhere: 0.0,
        };
        let gain = option.gain(sector, foe, &TargetState::of(enemy), &odds);
        // An attack this bad cannot become worth making, however much other units weaken the target first.
        if gain < -sector.harm(&foe.profile, 0.0, 1.0) {
            continue;
        }
        if must_move || needs_rest {
            option.score_positions(baseline.get_or_insert_with(|| find_baseline(sector, friend)), foe, must_move);
        }
        if !must_move && holds_objective(sector, friend) {
            let scorer = &baseline.get_or_insert_with(|| find_baseline(sector, friend)).scorer;
            option.positions[0].0 -= option.cost_of_weakening_garrison(sector, scorer, foe);
        }
        option.gain_alone = gain + option.positions[0].0;
        options.push(option);
    }
    options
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
    positions
}

fn find_baseline<'a>(sector: &'a Sector<'a>, friend: &'a SectorUnit<'a>) -> Baseline<'a> {
    let scorer = HexScorer::new(sector, friend);
    let staying = scorer.score(friend.hex).total();
    let resting = refit::best_rest(&scorer).map_or(staying, |(gain, _)| staying + gain);
    let moving = if friend.is_settled() { staying } else { scorer.best_hex(|_| 0.0).0 };
    Baseline { scorer, moving, resting }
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

impl TargetState {
    fn of(unit: &Unit) -> Self {
        Self { unit: unit.clone(), strength: strength_points(unit.strength), presence_chance: 1.0 }
    }

    fn apply_attack(&mut self, odds: &FightEstimate) {
        let survives = (1.0 - odds.defender_destroyed).max(0.01);
        self.strength = ((self.strength - odds.defender_losses) / survives).clamp(1.0, self.strength.max(1.0));
        self.presence_chance *= (survives - odds.surrender - odds.retreat / 2.0).max(0.0);
        self.unit.strength = Strength::of_points(self.strength.round() as u8);
        self.unit.entrenchment.level = self.unit.entrenchment.level.saturating_sub(1);
    }
}

impl AttackOption<'_> {
    /// The gain from the fight itself, in prestige.
    fn gain(&self, sector: &Sector, foe: &SectorEnemy, target_state: &TargetState, odds: &FightEstimate) -> f64 {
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
        let loss = sector.harm(&self.friend.profile, lost, odds.attacker_destroyed)
            * weights.losses.share()
            * sector.loss_weight();
        gain * (1.0 - self.unseen_gun_chance * (1.0 - UNSEEN_GUN_EFFECT_LEFT)) - loss
            + sector.misjudgement(self.friend.unit.id, foe.hex)
    }

    /// What the holder of an objective risks by attacking: that its losses let the enemy destroy it and walk in.
    fn cost_of_weakening_garrison(&self, sector: &Sector, scorer: &HexScorer, foe: &SectorEnemy) -> f64 {
        let before = self.friend.profile;
        let mut after = before;
        let lost = self.odds.attacker_losses + self.unseen_gun_chance * UNSEEN_GUN_LOSSES;
        after.strength = (before.strength - lost).max(1.0);
        let chance_of_falling =
            |profile, target| scorer.threats.chance_of_destruction(self.friend.hex, profile, target);
        let added_risk = chance_of_falling(&after, Some(foe.id)) - chance_of_falling(&before, None);
        let stake = scorer.worth_of_holding() + sector.harm(&before, 0.0, 1.0);
        (added_risk.max(0.0) + self.odds.attacker_destroyed) * stake * sector.weights.attack.sally.share()
    }

    /// Scores each position against what the unit could do instead, and puts the best first.
    fn score_positions(&mut self, baseline: &Baseline, foe: &SectorEnemy, must_move: bool) {
        let scorer = &baseline.scorer;
        let mut after_fight = self.friend.profile;
        after_fight.strength = (after_fight.strength - self.odds.attacker_losses).max(1.0);
        after_fight.entrenchment = 0;
        for (worth, hex) in &mut self.positions {
            // A unit that fires from where it is keeps its move, and gives up only the chance to rest.
            *worth = (baseline.moving - baseline.resting).min(0.0);
            if must_move {
                let danger = scorer.danger(*hex, &after_fight, Some(foe.id)) + scorer.ambush_cost(*hex);
                *worth += scorer.score_without_danger(*hex).total() - danger - baseline.moving;
            }
        }
        self.positions.stable_sort_by(|a, b| b.0.total_cmp(&a.0));
    }
}

/// One attack in a sequence.
struct PlannedAttack<'a> {
    option: &'a AttackOption<'a>,
    position: Hex,
    odds: FightEstimate,
    gain: f64,
}

/// The best sequence of attacks on one target: its gain, and its first order.
fn best_sequence<'a>(sector: &Sector, options: &'a [AttackOption<'a>]) -> Option<(f64, Advice)> {
    let foe = &sector.enemies[options.first()?.target];
    let enemy = foe.unit?;
    let mut target = TargetState::of(enemy);
    let mut sequence: Vec<PlannedAttack> = Vec::new();
    let mut total = 0.0;
    // The gain, the length and the chance of removing the target, for the length that gains most.
    let mut best_prefix: Option<(f64, usize, f64)> = None;
    while sequence.len() < sector.skill.combination.into() && target.presence_chance > MIN_PRESENCE_CHANCE {
        let Some(attack) = next_attack(sector, foe, &target, options, &sequence) else { break };
        total += target.presence_chance * attack.gain;
        target.apply_attack(&attack.odds);
        sequence.push(attack);
        if best_prefix.is_none_or(|(gain, ..)| total > gain) {
            best_prefix = Some((total, sequence.len(), 1.0 - target.presence_chance));
        }
    }

    let (gain, attacks, finished) = best_prefix?;
    let PlannedAttack { option, position, odds, .. } = sequence.first()?;
    let unit = option.friend.unit;
    let order = if *position == option.friend.hex {
        // Another system may forbid an attack that the classic rules allow.
        sector.overview.if_legal(attack_order(unit, enemy)?)?
    } else {
        Order::Move { unit: unit.id, to: *position }
    };
    let reason = AdviceReason::Attack {
        target: enemy.id,
        dealt: odds.defender_losses,
        taken: odds.attacker_losses,
        attacks,
        finished,
    };
    Some((gain, Advice { order, reason }))
}

/// The best attack to add to `sequence`, by a unit that is not in it yet.
fn next_attack<'a>(
    sector: &Sector,
    foe: &SectorEnemy,
    target: &TargetState,
    options: &'a [AttackOption<'a>],
    sequence: &[PlannedAttack],
) -> Option<PlannedAttack<'a>> {
    let alternative_share = sector.weights.attack.alternative.share();
    let unused = options.iter().filter(|option| sequence.iter().all(|it| it.option.attacker.id != option.attacker.id));
    let candidates = unused.filter_map(|option| {
        let is_taken =
            |hex| sequence.iter().any(|it| it.position == hex && it.option.attacker.layer() == option.attacker.layer());
        let &(position_worth, position) =
            option.positions.iter().find(|&&(_, hex)| hex == option.friend.hex || !is_taken(hex))?;
        let mut odds = option.odds;
        if !sequence.is_empty() {
            odds = FightEstimate::of_forecast(&AttackForecast::of(sector.view, &option.attacker, &target.unit).ok()?);
        }
        let gain = option.gain(sector, foe, target, &odds) + position_worth - alternative_share * option.gain_elsewhere;

        // Fire that is not answered goes first, since it can only make the later attacks cheaper.
        let is_unanswered = odds.attacker_losses < 0.5 && gain > 0.0 && option.positions[0].1 == option.friend.hex;
        let priority = gain + if is_unanswered { foe.profile.worth } else { 0.0 };
        Some((priority, PlannedAttack { option, position, odds, gain }))
    });
    best(candidates).map(|(_, attack)| attack)
}
