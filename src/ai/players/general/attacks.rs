//! Attacks, planned a target at a time: guns and aircraft, then the assaults, as many as it pays to use. Only the
//! first order of the best plan is given, and the rest is planned again once the dice have spoken.

use super::advice::{Advice, AdviceReason};
use super::hex_score::HexScorer;
use super::quick_combat::{CombatProfile, FightTerrain, strength_points};
use super::sector::{Sector, SectorEnemy, SectorUnit};
use super::{refit, strike};
use crate::ai::analysis::fight_estimate::FightEstimate;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::{best, weights};
use crate::ai::tactics::attack::attack_order;
use crate::content::schema::{Class, Layer};
use crate::game::rules::classic::combat::{self, AttackForecast};
use crate::game::{Order, Strength, Unit};
use crate::grid::Hex;

/// What an unseen gun beside the target would make of an assault: the points lost, and the share of its effect left.
const UNSEEN_GUN_EFFECT: (f64, f64) = (3.0, 0.3);

/// One unit's attack on one target.
struct AttackOption<'a> {
    friend: &'a SectorUnit<'a>,
    target: usize,
    /// The unit as it would be when it attacks.
    attacker: Unit,
    /// The hexes that it could attack from, the best first, each with what being there costs or gains it.
    positions: Vec<(f64, Hex)>,
    /// The chance of support fire that the forecast does not show.
    unseen_gun_chance: f64,
    odds: FightEstimate,
    /// Its gain if nobody else joined in, and the best such gain that the unit has against any other target.
    gain_alone: f64,
    gain_elsewhere: f64,
}

/// A target as the attacks so far are expected to leave it.
#[derive(Clone)]
struct TargetState {
    unit: Unit,
    strength: f64,
    /// The chance that it is still there.
    presence_chance: f64,
}

fn may_attack(friend: &SectorUnit) -> bool {
    let unit = friend.unit;
    let barred = unit.fired || unit.is_carried() || (unit.moved && friend.profile.fires_first);
    friend.profile.armed && !friend.engaged && !barred
}

/// The first order of the best attack. `lent` says which guns of other sectors may join in.
pub fn next_order<'a>(sector: &'a Sector<'a>, lent: impl Fn(&Unit) -> bool) -> Option<Advice> {
    // Stacks fight by assault.
    let stacked = |it: &SectorUnit| it.role.is_line() && crate::game::rules::command::is_strategic(sector.view);
    let joins = |it: &&SectorUnit| {
        may_attack(it) && !stacked(it) && (it.is_member || it.role == TacticalRole::Gun && lent(it.unit))
    };
    let mut options: Vec<AttackOption> = Vec::new();
    for friend in sector.friends.iter().filter(joins) {
        let mut own = attack_options(sector, friend);
        let gains: Vec<f64> = own.iter().map(|option| option.gain_alone).collect();
        for (index, option) in own.iter_mut().enumerate() {
            let others = gains.iter().enumerate().filter(|&(other, _)| other != index);
            option.gain_elsewhere = others.fold(0.0, |best, (_, &gain)| gain.max(best));
        }
        options.extend(own);
    }
    options.sort_by_key(|option| option.target);
    let plans = options.chunk_by(|a, b| a.target == b.target).filter_map(|options| best_sequence(sector, options));
    let (gain, advice) = best(plans).filter(|&(gain, _)| gain > weights::MIN_GAIN)?;
    let attacker = sector.friends.iter().find(|it| Some(it.unit.id) == advice.order.unit())?;
    strike::strike_from_here(sector, attacker, gain)
        .or_else(|| super::assault::join_assault(sector, attacker))
        .or(Some(advice))
}

fn attack_options<'a>(sector: &'a Sector<'a>, friend: &'a SectorUnit<'a>) -> Vec<AttackOption<'a>> {
    let view = sector.view;
    let unit = friend.unit;
    let roams = !friend.is_settled() && !friend.profile.fires_first && super::moves::moves_by_score(sector, friend);
    let stride: u32 = if roams { unit.stats().movement.into() } else { 0 };
    let targets = sector.enemies.iter().enumerate().filter_map(|(index, foe)| {
        let enemy = foe.unit.filter(|_| foe.hex.distance(friend.hex) <= stride + friend.profile.range(&foe.profile))?;
        let defends = view.opponent_at(foe.hex, enemy.layer(), unit).is_some_and(|top| top.id == enemy.id);
        (defends && view.battle_of(enemy.id).is_none() && sector.situation.would_attack(unit, enemy))
            .then_some((index, foe, enemy))
    });
    let mut options = Vec::new();
    let mut scorer = None;
    let needy = !unit.has_acted() && (unit.strength < Strength::FULL || unit.stocks.ammo <= 1);
    for (target, foe, enemy) in targets {
        let range = combat::reach(unit, enemy.layer());
        let in_place = foe.hex.distance(friend.hex) <= range;
        let mut positions = vec![(0.0, friend.hex)];
        let mut attacker = unit.clone();
        if !in_place {
            let reach = sector.reach(friend);
            let open = |&hex: &Hex| reach.contains(hex) && !reach.rides_to(hex);
            positions = foe.hex.within(range).filter(open).map(|hex| (0.0, hex)).collect();
            // Nobody attacks from a river who need not.
            let dry = |hex| !friend.profile.on_land() || !FightTerrain::of(view, hex).river;
            if positions.iter().any(|&(_, hex)| dry(hex)) {
                positions.retain(|&(_, hex)| dry(hex));
            }
            let Some(arrived) = positions.first().and_then(|&(_, hex)| reach.unit_after_move(view, hex)) else {
                continue;
            };
            attacker = arrived;
        }
        let Ok(fight) = AttackForecast::of(view, &attacker, enemy) else { continue };
        let odds = FightEstimate::of_forecast(&fight);
        let gun_chance = unseen_gun_chance(sector, friend, foe, range);
        let mut option = AttackOption {
            friend,
            target,
            attacker,
            positions,
            unseen_gun_chance: gun_chance,
            odds,
            gain_alone: 0.0,
            gain_elsewhere: 0.0,
        };
        let gain = option.gain(sector, foe, &TargetState::of(enemy), &odds);
        // It will not be worth making however much others soften the target first.
        if gain < -sector.harm(&foe.profile, 0.0, 1.0) {
            continue;
        }
        if !in_place || needy {
            let (scorer, idle, rest) = scorer.get_or_insert_with(|| baseline(sector, friend));
            let mut worn = friend.profile;
            (worn.strength, worn.entrenchment) = ((worn.strength - odds.attacker_losses).max(1.0), 0);
            for (worth, hex) in &mut option.positions {
                // One that fires where it stands still has its move, and gives up only its rest.
                *worth = (*idle - *rest).min(0.0);
                if !in_place {
                    let danger = scorer.danger(*hex, &worn, Some(foe.id)) + scorer.ambush_cost(*hex);
                    *worth += scorer.score_without_danger(*hex).total() - danger - *idle;
                }
            }
            option.positions.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        option.gain_alone = gain + option.positions[0].0;
        options.push(option);
    }
    options
}

/// What a unit would be worth if it did not attack: on its best hex, and resting.
fn baseline<'a>(sector: &'a Sector<'a>, friend: &'a SectorUnit<'a>) -> (HexScorer<'a>, f64, f64) {
    let scorer = HexScorer::new(sector, friend);
    let stay = scorer.score(friend.hex).total();
    let rest = refit::best_rest(&scorer).map_or(stay, |(gain, _)| stay + gain);
    let idle = if friend.is_settled() { stay } else { scorer.best_hex(|_| 0.0).0 };
    (scorer, idle, rest)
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
    /// The prestige that the fight itself gains.
    fn gain(&self, sector: &Sector, foe: &SectorEnemy, target_state: &TargetState, odds: &FightEstimate) -> f64 {
        let weights = &sector.weights.attack;
        let captives = odds.surrender * (target_state.strength - odds.defender_losses).max(0.0);
        let gone = odds.defender_destroyed + odds.surrender;
        let mut gain = sector.harm(&foe.profile, odds.defender_losses + captives, gone);
        gain += f64::from(target_state.unit.entrenchment.level > 0) * f64::from(weights.sapping);
        if target_state.unit.layer() == Layer::Surface && sector.situation.is_objective(foe.hex) {
            let eviction = f64::from(weights.eviction) * sector.plan.urgency * (gone + odds.retreat);
            gain = gain * weights.holder.share() + eviction;
        }
        let lost = odds.attacker_losses + self.unseen_gun_chance * UNSEEN_GUN_EFFECT.0;
        let loss = sector.harm(&self.friend.profile, lost, odds.attacker_destroyed)
            * weights.losses.share()
            * sector.loss_weight();
        gain * (1.0 - self.unseen_gun_chance * (1.0 - UNSEEN_GUN_EFFECT.1)) - loss
            + sector.misjudgement(self.friend.unit.id, foe.hex)
    }
}

/// The best run of attacks on one target: its gain, and its first order.
fn best_sequence(sector: &Sector, options: &[AttackOption]) -> Option<(f64, Advice)> {
    let foe = &sector.enemies[options.first()?.target];
    let enemy = foe.unit?;
    let alternative = sector.weights.attack.alternative.share();
    let mut target_state = TargetState::of(enemy);
    let mut left: Vec<&AttackOption> = options.iter().collect();
    let mut run: Vec<(&AttackOption, Hex)> = Vec::new();
    let mut total = 0.0;
    let mut found = None::<(f64, usize, f64)>;
    while run.len() < sector.skill.combination.into() && target_state.presence_chance > 0.15 {
        let offers = left.iter().enumerate().filter_map(|(index, option)| {
            let taken = |hex| {
                run.iter().any(|(it, position)| *position == hex && it.attacker.layer() == option.attacker.layer())
            };
            let &(scorer, position) =
                option.positions.iter().find(|&&(_, hex)| hex == option.friend.hex || !taken(hex))?;
            let forecast = || {
                Some(FightEstimate::of_forecast(
                    &AttackForecast::of(sector.view, &option.attacker, &target_state.unit).ok()?,
                ))
            };
            let odds = if run.is_empty() { option.odds } else { forecast()? };
            let net = option.gain(sector, foe, &target_state, &odds) + scorer - alternative * option.gain_elsewhere;
            // Fire that is not answered goes first, since it can only make the assaults cheaper.
            let free = odds.attacker_losses < 0.5 && net > 0.0 && option.positions[0].1 == option.friend.hex;
            Some((net + if free { foe.profile.worth } else { 0.0 }, (index, position, odds, net)))
        });
        let Some((_, (index, position, odds, net))) = best(offers) else { break };
        total += target_state.presence_chance * net;
        run.push((left.remove(index), position));
        target_state.apply_attack(&odds);
        if found.is_none_or(|(most, ..)| total > most) {
            found = Some((total, run.len(), 1.0 - target_state.presence_chance));
        }
    }
    let (gain, attacks, finished) = found?;
    let &(option, position) = run.first()?;
    let unit = option.friend.unit;
    let order = if position == option.friend.hex {
        attack_order(unit, enemy)?
    } else {
        Order::Move { unit: unit.id, to: position }
    };
    // Another system may forbid what the classic rules allow.
    (position != option.friend.hex || sector.view.check(&order).is_ok()).then_some(())?;
    let dealt = option.odds.defender_losses;
    let taken = option.odds.attacker_losses;
    Some((gain, Advice { order, reason: AdviceReason::Attack { target: enemy.id, dealt, taken, attacks, finished } }))
}
