//! Combined attacks. For each target the general plans a sequence of attacks, with unanswered fire first. It gives
//! only the first order of the best sequence, and plans again when it has seen the result.

use std::sync::Arc;

use super::advice::{Advice, AdviceReason};
use super::attack_plan::{AttackPlan, AttackPlanner, TargetState};
use super::sector::{Sector, SectorEnemy, SectorUnit};
use super::strike;
use crate::ai::analysis::fight_estimate::FightEstimate;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::scope::Scope;
use crate::ai::analysis::{best, weights};
use crate::ai::tactics::attack::attack_order;
use crate::game::Order;
use crate::game::rules::classic::combat::AttackForecast;
use crate::game::rules::command;
use crate::grid::Hex;
use crate::sort::StableSort;

/// A sequence ends once the chance that the target is still there falls to this.
const MIN_PRESENCE_CHANCE: f64 = 0.15;

/// One unit's attack on one target.
struct AttackOption<'a> {
    friend: &'a SectorUnit<'a>,
    /// An index into the sector's enemies.
    target: usize,
    plan: Arc<AttackPlan>,
    /// The best `gain_alone` that the same unit has against any other target.
    gain_elsewhere: f64,
}

fn may_attack(friend: &SectorUnit) -> bool {
    let unit = friend.unit;
    let barred = unit.fired || unit.is_carried() || (unit.moved && friend.profile.fires_first);
    friend.profile.armed && !friend.engaged && !barred
}

/// The first order of the best sequence of attacks. Guns of other sectors may join in if they are in `scope`.
pub fn next_order<'a>(sector: &'a Sector<'a>, scope: &Scope) -> Option<Advice> {
    let (gain, advice) = loop {
        let options = attack_options(sector, scope);
        let by_target = options.chunk_by(|a, b| a.target == b.target);
        let sequences = by_target.filter_map(|options| best_sequence(sector, options));
        let (gain, (option, advice)) = best(sequences).filter(|&(gain, _)| gain > weights::MIN_GAIN)?;

        // A plan may be some orders old, and a friend may since have taken the hex or a pontoon away.
        if let Order::Move { unit, to } = advice.order
            && !option.can_walk_to(sector, to)
        {
            sector.cache.attacks.forget(&(unit, sector.enemies[option.target].id));
            continue;
        }
        break (gain, advice);
    };

    // The first attacker may do better still with a strike, or in an assault.
    let attacker = sector.friends.iter().find(|it| Some(it.unit.id) == advice.order.unit())?;
    if let Some(strike) = strike::strike_from_here(sector, attacker, gain) {
        return Some(strike);
    }
    Some(super::assault::join_assault(sector, attacker).unwrap_or(advice))
}

impl AttackOption<'_> {
    fn can_walk_to(&self, sector: &Sector, hex: Hex) -> bool {
        let reach = sector.reach(self.friend);
        reach.contains(hex) && !reach.rides_to(hex)
    }
}

/// The attacks that the sector's units could make, in order of target.
fn attack_options<'a>(sector: &'a Sector<'a>, scope: &Scope) -> Vec<AttackOption<'a>> {
    // Where units stack, those of the line fight only by assault.
    let line_assaults = command::is_strategic(sector.view);
    let mut options = Vec::new();
    for friend in &sector.friends {
        let is_available = friend.is_member || (friend.role == TacticalRole::Gun && scope.covers(friend.unit));
        if !is_available || !may_attack(friend) || (line_assaults && friend.role.is_line()) {
            continue;
        }
        let planner = AttackPlanner::new(sector, friend);
        let targets = likely_targets(sector, &planner).into_iter();
        let plans: Vec<_> = targets.filter_map(|(target, foe)| Some((target, planner.plan(foe)?))).collect();
        for (target, plan) in &plans {
            let others = plans.iter().filter(|(other, _)| other != target);
            let gain_elsewhere = others.fold(0.0, |best, (_, other)| other.gain_alone.max(best));
            options.push(AttackOption { friend, target: *target, plan: plan.clone(), gain_elsewhere });
        }
    }
    options.stable_sort_by_key(|option| option.target);
    options
}

/// The enemies that a unit plans attacks on, each with its index among the sector's enemies.
fn likely_targets<'a>(sector: &'a Sector<'a>, planner: &AttackPlanner) -> Vec<(usize, &'a SectorEnemy<'a>)> {
    let mut targets: Vec<_> = sector.enemies.iter().enumerate().filter(|(_, foe)| planner.could_attack(foe)).collect();
    let limit = sector.plan.limits.for_unit(&planner.friend.profile).targets;
    if targets.len() > limit {
        targets.stable_sort_by_key(|(_, foe)| foe.profile.strength as u32 + foe.hex.distance(planner.friend.hex));
        targets.truncate(limit);
    }
    targets
}

/// One attack in a sequence.
struct PlannedAttack<'a> {
    option: &'a AttackOption<'a>,
    position: Hex,
    odds: FightEstimate,
    gain: f64,
}

/// The best sequence of attacks on one target: its gain, and its first attack with the order for it.
fn best_sequence<'a>(
    sector: &Sector,
    options: &'a [AttackOption<'a>],
) -> Option<(f64, (&'a AttackOption<'a>, Advice))> {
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
    Some((gain, (option, Advice { order, reason })))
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
    let unused =
        options.iter().filter(|option| sequence.iter().all(|it| it.option.plan.attacker.id != option.plan.attacker.id));
    let candidates = unused.filter_map(|option| {
        let is_taken = |hex| {
            sequence
                .iter()
                .any(|it| it.position == hex && it.option.plan.attacker.layer() == option.plan.attacker.layer())
        };
        let &(position_worth, position) =
            option.plan.positions.iter().find(|&&(_, hex)| hex == option.friend.hex || !is_taken(hex))?;
        let mut odds = option.plan.odds;
        if !sequence.is_empty() {
            odds =
                FightEstimate::of_forecast(&AttackForecast::of(sector.view, &option.plan.attacker, &target.unit).ok()?);
        }
        let gain = option.plan.gain(sector, option.friend, foe, target, &odds) + position_worth
            - alternative_share * option.gain_elsewhere;

        // Fire that is not answered goes first, since it can only make the later attacks cheaper.
        let is_unanswered = odds.attacker_losses < 0.5 && gain > 0.0 && option.plan.positions[0].1 == option.friend.hex;
        let priority = gain + if is_unanswered { foe.profile.worth } else { 0.0 };
        Some((priority, PlannedAttack { option, position, odds, gain }))
    });
    best(candidates).map(|(_, attack)| attack)
}
