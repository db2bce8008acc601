//! Attacks, planned a target at a time: guns and aircraft, then the assaults, as many as it pays to use. Only the
//! first order of the best plan is given, and the rest is planned again once the dice have spoken.

use super::arms::{Arms, Site, points};
use super::field::{Field, Foe, Friend};
use super::footing::Footing;
use super::reason::{Advice, Reason};
use super::{refit, strike};
use crate::ai::estimate::Estimate;
use crate::ai::greedy::fight::preys_on;
use crate::ai::greedy::role::Role;
use crate::ai::greedy::weights;
use crate::ai::{attack_order, best};
use crate::content::schema::{Class, Layer};
use crate::game::classic::combat::{self, Forecast};
use crate::game::{Order, Toe, Unit};
use crate::grid::Hex;

/// What an unseen gun beside the target would make of an assault: the points lost, and the share of its effect left.
const AMBUSHED: (f64, f64) = (3.0, 0.3);

/// One unit's attack on one target.
struct Sortie<'a> {
    friend: &'a Friend<'a>,
    target: usize,
    /// The unit as it would be when it attacks.
    attacker: Unit,
    /// The hexes that it could attack from, the best first, each with what being there costs or gains it.
    posts: Vec<(f64, Hex)>,
    /// The chance of support fire that the forecast does not show.
    doubt: f64,
    odds: Estimate,
    /// Its gain if nobody else joined in, and the best such gain that the unit has against any other target.
    alone: f64,
    elsewhere: f64,
}

/// A target as the attacks so far are expected to leave it.
#[derive(Clone)]
struct Quarry {
    unit: Unit,
    strength: f64,
    /// The chance that it is still there.
    stands: f64,
}

fn may_attack(friend: &Friend) -> bool {
    let unit = friend.unit;
    let barred = unit.fired || unit.is_carried() || (unit.moved && friend.arms.fires_first);
    friend.arms.armed && !friend.engaged && !barred
}

/// The first order of the best attack. `lent` says which guns of other sectors may join in.
pub fn next<'a>(field: &'a Field<'a>, lent: impl Fn(&Unit) -> bool) -> Option<Advice> {
    // Stacks fight by assault.
    let stacked = |it: &Friend| it.role.is_line() && crate::game::command::is_strategic(field.view);
    let joins = |it: &&Friend| may_attack(it) && !stacked(it) && (it.member || it.role == Role::Gun && lent(it.unit));
    let mut sorties: Vec<Sortie> = Vec::new();
    for friend in field.friends.iter().filter(joins) {
        let mut own = sorties_of(field, friend);
        let gains: Vec<f64> = own.iter().map(|sortie| sortie.alone).collect();
        for (index, sortie) in own.iter_mut().enumerate() {
            let others = gains.iter().enumerate().filter(|&(other, _)| other != index);
            sortie.elsewhere = others.fold(0.0, |best, (_, &gain)| gain.max(best));
        }
        sorties.extend(own);
    }
    sorties.sort_by_key(|sortie| sortie.target);
    let plans = sorties.chunk_by(|a, b| a.target == b.target).filter_map(|sorties| combination(field, sorties));
    let (gain, advice) = best(plans).filter(|&(gain, _)| gain > weights::ROUND)?;
    let attacker = field.friends.iter().find(|it| Some(it.unit.id) == advice.order.unit())?;
    strike::now(field, attacker, gain).or_else(|| super::assault::instead(field, attacker)).or(Some(advice))
}

fn sorties_of<'a>(field: &'a Field<'a>, friend: &'a Friend<'a>) -> Vec<Sortie<'a>> {
    let (view, unit) = (field.view, friend.unit);
    let roams = !friend.is_settled() && !friend.arms.fires_first && super::manoeuvre::is_own_business(field, friend);
    let stride: u32 = if roams { unit.stats().movement.into() } else { 0 };
    let targets = field.foes.iter().enumerate().filter_map(|(index, foe)| {
        let enemy = foe.unit.filter(|_| foe.hex.distance(friend.hex) <= stride + friend.arms.range(&foe.arms))?;
        let defends = view.opponent_at(foe.hex, enemy.layer(), unit).is_some_and(|top| top.id == enemy.id);
        (defends && view.battle_of(enemy.id).is_none() && preys_on(field.situation, unit, enemy))
            .then_some((index, foe, enemy))
    });
    let (mut sorties, mut footing) = (Vec::new(), None);
    let needy = !unit.has_acted() && (unit.toe < Toe::FULL || unit.stocks.ammo <= 1);
    for (target, foe, enemy) in targets {
        let range = combat::reach(unit, enemy.layer());
        let in_place = foe.hex.distance(friend.hex) <= range;
        let mut posts = vec![(0.0, friend.hex)];
        let mut attacker = unit.clone();
        if !in_place {
            let reach = field.reach(friend);
            let open = |&hex: &Hex| reach.contains(hex) && !reach.rides_to(hex);
            posts = foe.hex.within(range).filter(open).map(|hex| (0.0, hex)).collect();
            // Nobody attacks from a river who need not.
            let dry = |hex| !friend.arms.on_land() || !Site::of(view, hex).river;
            if posts.iter().any(|&(_, hex)| dry(hex)) {
                posts.retain(|&(_, hex)| dry(hex));
            }
            let Some(arrived) = posts.first().and_then(|&(_, hex)| reach.arrived(view, hex)) else { continue };
            attacker = arrived;
        }
        let Ok(fight) = Forecast::of(view, &attacker, enemy) else { continue };
        let (odds, doubt) = (Estimate::of_forecast(&fight), doubt(field, friend, foe, range));
        let mut sortie = Sortie { friend, target, attacker, posts, doubt, odds, alone: 0.0, elsewhere: 0.0 };
        let gain = sortie.gain(field, foe, &Quarry::of(enemy), &odds);
        // It will not be worth making however much others soften the target first.
        if gain < -field.harm(&foe.arms, 0.0, 1.0) {
            continue;
        }
        if !in_place || needy {
            let (footing, idle, rest) = footing.get_or_insert_with(|| baseline(field, friend));
            let mut worn = friend.arms;
            (worn.strength, worn.dug) = ((worn.strength - odds.attacker_losses).max(1.0), 0);
            for (worth, hex) in &mut sortie.posts {
                // One that fires where it stands still has its move, and gives up only its rest.
                *worth = (*idle - *rest).min(0.0);
                if !in_place {
                    let danger = footing.danger(*hex, &worn, Some(foe.id)) + footing.ambush(*hex);
                    *worth += footing.merits(*hex).total() - danger - *idle;
                }
            }
            sortie.posts.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        sortie.alone = gain + sortie.posts[0].0;
        sorties.push(sortie);
    }
    sorties
}

/// What a unit would be worth if it did not attack: on its best hex, and resting.
fn baseline<'a>(field: &'a Field<'a>, friend: &'a Friend<'a>) -> (Footing<'a>, f64, f64) {
    let footing = Footing::new(field, friend);
    let stay = footing.terms(friend.hex).total();
    let rest = refit::rest(&footing).map_or(stay, |(gain, _)| stay + gain);
    let idle = if friend.is_settled() { stay } else { footing.best(|_| 0.0).0 };
    (footing, idle, rest)
}

/// The chance that a gun that is not in sight supports the target.
fn doubt(field: &Field, friend: &Friend, foe: &Foe, range: u32) -> f64 {
    if range > 1 || foe.arms.flies() {
        return 0.0;
    }
    let supports = |arms: &Arms| if friend.arms.flies() { arms.kind.is(Class::AirDefence) } else { arms.is_gun() };
    let beside = field.foes.iter().filter(|it| it.hex.distance(foe.hex) == 1 && !field.view.sees(it.hex));
    let remembered: f64 = beside.filter(|it| supports(&it.arms)).map(|it| it.certainty).sum();
    let unseen = field.view.size().around(foe.hex).filter(|&hex| !field.view.sees(hex)).count();
    (remembered + unseen as f64 * field.weights.attack.unseen_gun.share()).min(1.0)
}

impl Quarry {
    fn of(unit: &Unit) -> Self {
        Self { unit: unit.clone(), strength: points(unit.toe), stands: 1.0 }
    }

    fn suffer(&mut self, odds: &Estimate) {
        let survives = (1.0 - odds.defender_destroyed).max(0.01);
        self.strength = ((self.strength - odds.defender_losses) / survives).clamp(1.0, self.strength.max(1.0));
        self.stands *= (survives - odds.surrender - odds.retreat / 2.0).max(0.0);
        self.unit.toe = Toe::of_points(self.strength.round() as u8);
        self.unit.entrenchment.level = self.unit.entrenchment.level.saturating_sub(1);
    }
}

impl Sortie<'_> {
    /// The prestige that the fight itself gains.
    fn gain(&self, field: &Field, foe: &Foe, quarry: &Quarry, odds: &Estimate) -> f64 {
        let weights = &field.weights.attack;
        let captives = odds.surrender * (quarry.strength - odds.defender_losses).max(0.0);
        let gone = odds.defender_destroyed + odds.surrender;
        let mut gain = field.harm(&foe.arms, odds.defender_losses + captives, gone);
        gain += f64::from(quarry.unit.entrenchment.level > 0) * f64::from(weights.sapping);
        if quarry.unit.layer() == Layer::Surface && field.situation.is_objective(foe.hex) {
            let eviction = f64::from(weights.eviction) * field.plan.urgency * (gone + odds.retreat);
            gain = gain * weights.holder.share() + eviction;
        }
        let lost = odds.attacker_losses + self.doubt * AMBUSHED.0;
        let loss =
            field.harm(&self.friend.arms, lost, odds.attacker_destroyed) * weights.losses.share() * field.nerve();
        gain * (1.0 - self.doubt * (1.0 - AMBUSHED.1)) - loss + field.error(self.friend.unit.id, foe.hex)
    }
}

/// The best run of attacks on one target: its gain, and its first order.
fn combination(field: &Field, sorties: &[Sortie]) -> Option<(f64, Advice)> {
    let foe = &field.foes[sorties.first()?.target];
    let (enemy, alternative) = (foe.unit?, field.weights.attack.alternative.share());
    let (mut quarry, mut left): (_, Vec<&Sortie>) = (Quarry::of(enemy), sorties.iter().collect());
    let (mut run, mut total, mut found): (Vec<(&Sortie, Hex)>, _, _) = (Vec::new(), 0.0, None::<(f64, usize, f64)>);
    while run.len() < field.skill.combination.into() && quarry.stands > 0.15 {
        let offers = left.iter().enumerate().filter_map(|(index, sortie)| {
            let taken =
                |hex| run.iter().any(|(it, post)| *post == hex && it.attacker.layer() == sortie.attacker.layer());
            let &(footing, post) = sortie.posts.iter().find(|&&(_, hex)| hex == sortie.friend.hex || !taken(hex))?;
            let forecast =
                || Some(Estimate::of_forecast(&Forecast::of(field.view, &sortie.attacker, &quarry.unit).ok()?));
            let odds = if run.is_empty() { sortie.odds } else { forecast()? };
            let net = sortie.gain(field, foe, &quarry, &odds) + footing - alternative * sortie.elsewhere;
            // Fire that is not answered goes first, since it can only make the assaults cheaper.
            let free = odds.attacker_losses < 0.5 && net > 0.0 && sortie.posts[0].1 == sortie.friend.hex;
            Some((net + if free { foe.arms.worth } else { 0.0 }, (index, post, odds, net)))
        });
        let Some((_, (index, post, odds, net))) = best(offers) else { break };
        total += quarry.stands * net;
        run.push((left.remove(index), post));
        quarry.suffer(&odds);
        if found.is_none_or(|(most, ..)| total > most) {
            found = Some((total, run.len(), 1.0 - quarry.stands));
        }
    }
    let ((gain, attacks, finished), &(sortie, post)) = (found?, run.first()?);
    let unit = sortie.friend.unit;
    let order =
        if post == sortie.friend.hex { attack_order(unit, enemy)? } else { Order::Move { unit: unit.id, to: post } };
    // Another system may forbid what the classic rules allow.
    (post != sortie.friend.hex || field.view.check(&order).is_ok()).then_some(())?;
    let (dealt, taken) = (sortie.odds.defender_losses, sortie.odds.attacker_losses);
    Some((gain, Advice { order, reason: Reason::Attack { target: enemy.id, dealt, taken, attacks, finished } }))
}
