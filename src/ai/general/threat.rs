//! What the enemy could do to a unit in his next half-turn: who can get at it, through what support fire, and how
//! likely they are to finish it between them.

use super::arms::{Arms, Barrage, Blow, Site};
use super::field::{Field, Foe, Friend};
use crate::ai::greedy::role::{Role, pace};
use crate::content::schema::{Class, Layer};
use crate::game::{Toe, UnitId};
use crate::grid::Hex;

/// Unseen country counts out to this distance, and so many hexes of it towards the enemy count in full.
const FOG_RADIUS: u32 = 4;
const FOG_FULL: f64 = 20.0;
/// An enemy attacks unless it would lose more than this many times what it gains.
const RASHNESS: f64 = 1.6;
/// What each neighbour is taken to offer an unseen enemy instead, in prestige.
const COMPANY: f64 = 6.0;
/// A unit of the line with more strength than this is likely to stay in the fight.
pub const STEADY: f64 = 5.0;
/// An enemy at this level of entrenchment is slow to leave it.
const ROOTED: u8 = 3;
/// The chance of an enemy on an unseen hex: any in hostile country, and one with his flag on it.
const LURKING: f64 = 0.03;
const GARRISONED: f64 = 0.6;
/// A unit reckons with the nearest so many enemies on the surface, and in the air.
const MOST_FOES: usize = 24;
const MOST_WINGS: usize = 6;

pub struct Threats<'a> {
    field: &'a Field<'a>,
    friend: &'a Friend<'a>,
    foes: Vec<&'a Foe<'a>>,
    /// Friends that could give it support fire, and friends on the surface.
    supporters: Vec<&'a Friend<'a>>,
    neighbours: Vec<Hex>,
    phantoms: Vec<Arms<'a>>,
}

/// Expected kills and their variance, and in prestige what the attackers lose and what they give up elsewhere.
#[derive(Clone, Copy, Default)]
struct Toll {
    attacks: f64,
    kills: f64,
    variance: f64,
    riposte: f64,
}

impl Toll {
    fn add(&mut self, other: Self, share: f64) {
        self.attacks += share * other.attacks;
        self.kills += share * other.kills;
        self.variance += share * other.variance;
        self.riposte += share * other.riposte;
    }
}

impl<'a> Threats<'a> {
    pub fn to(field: &'a Field<'a>, friend: &'a Friend<'a>) -> Self {
        let (pace, flies) = (u32::from(pace(friend.unit)), friend.arms.flies());
        let within = |hex: Hex, more: u32| hex.distance(friend.hex) <= pace + more;
        let others = field.friends.iter().filter(|it| it.unit.id != friend.unit.id);
        let supports = |it: &&Friend| match it.role {
            Role::Gun => !flies && within(it.hex, 4),
            Role::Flak => !flies && it.arms.kind.is(Class::AirDefence) && within(it.hex, 2),
            Role::Fighter => friend.role != Role::Fighter,
            _ => false,
        };
        let phantom = |kind: &'a std::sync::Arc<_>| Arms::new(field.rules, kind, Toe::FULL, 0);
        let bears = |foe: &&Foe| foe.arms.preys_on(&friend.arms) || friend.unit.transport.is_some();
        let foes = field.foes.iter().filter(|foe| within(foe.hex, Field::radius(foe, &friend.arms))).filter(bears);
        let (mut wings, mut foes): (Vec<&Foe>, Vec<&Foe>) = foes.partition(|foe| foe.arms.flies());
        for (list, most) in [(&mut wings, MOST_WINGS), (&mut foes, MOST_FOES)] {
            list.sort_by_key(|foe| foe.hex.distance(friend.hex));
            list.truncate(most);
        }
        foes.append(&mut wings);
        Self {
            field,
            friend,
            foes,
            supporters: others.clone().filter(supports).filter(|it| it.arms.armed).collect(),
            neighbours: others.filter(|it| !it.arms.flies() && within(it.hex, 1)).map(|it| it.hex).collect(),
            phantoms: (field.plan.phantoms.iter().filter(|_| !flies).map(phantom))
                .filter(|phantom: &Arms| phantom.afloat() == friend.arms.afloat())
                .collect(),
        }
    }

    /// The prestige that the unit stands to lose on a hex, as `arms`. `target` is an enemy that it attacks first.
    pub fn at(&self, hex: Hex, arms: &Arms, target: Option<UnitId>) -> f64 {
        self.under(&self.cover(hex, None), hex, arms, target)
    }

    /// How much safer the unit is where it stands with `supporter` beside it than without.
    pub fn relief(&self, supporter: &'a Friend<'a>) -> f64 {
        let (hex, arms) = (self.friend.hex, &self.friend.arms);
        let mut cover = self.cover(hex, Some(supporter.unit.id));
        let alone = self.under(&cover, hex, arms, None);
        cover.push((&supporter.arms, 1.0));
        if alone > 0.0 { (alone - self.under(&cover, hex, arms, None)).max(0.0) } else { 0.0 }
    }

    fn under(&self, cover: &[(&Arms, f64)], hex: Hex, arms: &Arms, target: Option<UnitId>) -> f64 {
        let (field, weights) = (self.field, &self.field.weights.danger);
        if field.last_word {
            return 0.0;
        }
        let site = Site::of(field.view, hex);
        let open = hex.neighbours().map(|next| (!self.neighbours.contains(&next)).then_some(next));
        let (mut toll, mut melee, mut sides) = (Toll::default(), Toll::default(), 0u8);
        for foe in self.foes.iter().filter(|foe| foe.arms.preys_on(arms)) {
            let (distance, range) = (foe.hex.distance(hex), foe.arms.range(arms));
            if distance > Field::radius(foe, arms) {
                continue;
            }
            let closes = range == 1 && !foe.arms.flies() && !arms.flies();
            let mut chance = foe.certainty;
            if foe.arms.flies() {
                chance *= weights.roving.share() * if arms.flies() { 2.0 } else { 1.0 };
            } else if distance > range {
                let (stands, mut ways) = (field.stands(foe), 0);
                for (side, next) in open.iter().enumerate().filter(|_| closes) {
                    ways |= u8::from(next.is_some_and(|next| stands.cost(next).is_some())) << side;
                }
                if ways == 0 && (closes || !hex.within(range).any(|stand| stands.cost(stand).is_some())) {
                    continue;
                }
                sides |= ways;
                chance *= if foe.arms.dug >= ROOTED { weights.rooted } else { weights.advancing }.share();
            }
            let mut attacker = foe.arms;
            attacker.dug = if distance > range { 0 } else { attacker.dug };
            chance *= if target == Some(foe.id) { field.weights.attack.softened.share() } else { 1.0 };
            let rival = choices(field, foe).into_iter().find(|&(_, unit)| unit != Some(self.friend.unit.id));
            let rival = rival.map_or(0.0, |(gain, _)| gain) * weights.decoy.share();
            let attack = self.attack(&attacker, arms, (site, distance.min(range)), cover, (chance, rival));
            if closes && distance > range { &mut melee } else { &mut toll }.add(attack, 1.0);
        }
        // Only so many can get at it.
        toll.add(melee, (f64::from(sides.count_ones()) / melee.attacks.max(1.0)).min(1.0));

        let unseen = if arms.afloat() { field.weights.sea.lurking } else { weights.unseen };
        let lurking = if self.phantoms.is_empty() { 0.0 } else { self.fog(hex) * unseen.share() };
        for phantom in self.phantoms.iter().filter(|it| lurking > 0.0 && it.preys_on(arms)) {
            let chance = (lurking / self.phantoms.len() as f64).min(1.0);
            let rival = open.iter().filter(|next| next.is_none()).count() as f64 * COMPANY;
            toll.add(self.attack(phantom, arms, (site, 1), cover, (chance, rival)), 1.0);
        }
        if toll.kills <= 0.0 {
            return 0.0;
        }
        let margin = (toll.kills - arms.strength + 0.5) / toll.variance.max(0.1).sqrt();
        let destroyed = bell(margin).min(toll.attacks);
        let harm = field.harm(arms, toll.kills.min(arms.strength), destroyed) - toll.riposte;
        let soft = arms.kind.class != self.friend.unit.kind.class || !self.friend.holds_line();
        let caution = if arms.flies() {
            weights.airmanship
        } else if self.friend.role == Role::Warship {
            field.weights.sea.caution
        } else if soft {
            weights.timidity
        } else {
            weights.caution
        };
        harm.max(0.0) * field.nerve() * caution.share() * field.skill.foresight.share()
    }

    /// Those who would fire in support of a hex, each with the chance that it will be there.
    fn cover(&self, hex: Hex, but: Option<UnitId>) -> Vec<(&'a Arms<'a>, f64)> {
        let follows = self.field.weights.danger.guns_follow.share().min(1.0);
        let cover = self.supporters.iter().filter(|it| Some(it.unit.id) != but).filter_map(|friend| {
            let gap = friend.hex.distance(hex);
            let chance = match friend.is_settled() {
                _ if friend.unit.mounted => return None,
                true if gap <= 1 => 1.0,
                false if friend.arms.flies() => follows * follows,
                false if gap == 1 => follows.sqrt(),
                false if gap <= u32::from(friend.unit.kind.movement).min(3) + 1 => follows,
                _ => return None,
            };
            Some((&friend.arms, chance))
        });
        cover.collect()
    }

    /// One enemy's attack, if it would pay him. He is free to make it with some chance, and has a rival target
    /// worth so much.
    fn attack(
        &self,
        attacker: &Arms,
        arms: &Arms,
        (site, distance): (Site, u32),
        cover: &[(&Arms, f64)],
        (chance, rival): (f64, f64),
    ) -> Toll {
        let (field, mut barrage) = (self.field, Barrage::default());
        for (supporter, there) in cover.iter().filter(|(it, _)| distance <= 1 && it.is_gun() != attacker.flies()) {
            let aim = supporter.aim(field.rules, attacker, false, 0);
            barrage.kills += there * supporter.strength * aim.kills;
            barrage.silences += there * supporter.strength * aim.silences;
        }
        let blow = attacker.blow(field.rules, arms, site, distance, barrage);
        let (lure, price) = lure(field, attacker, arms, blow);
        if lure <= 0.0 {
            return Toll::default();
        }
        let (weights, share) = (&field.weights.danger, chance * lure * lure / (lure * lure + rival * rival));
        let variance = share * blow.dealt * (0.6 + (1.0 - share).max(0.0) * blow.dealt);
        let offset = price * weights.riposte.share() + rival.min(lure) * weights.spared.share();
        Toll { attacks: share, kills: share * blow.dealt, variance, riposte: share * offset }
    }

    /// From 0 to 1, how much unseen country lies between a hex and the enemy.
    pub fn fog(&self, hex: Hex) -> f64 {
        let (view, plan) = (self.field.view, self.field.plan);
        let (hostility, gap) = (plan.hostility(hex), plan.gap(hex));
        if hostility == 0.0 {
            return 0.0;
        }
        let unseen = view.size().within(hex, FOG_RADIUS).filter(|&near| !view.sees(near) && plan.gap(near) <= gap + 1);
        hostility * (unseen.count() as f64 / FOG_FULL).min(1.0)
    }

    /// The cost of the chance that a path runs into someone.
    pub fn ambush(&self, path: &[Hex]) -> f64 {
        let (field, view, flies) = (self.field, self.field.view, self.friend.arms.flies());
        let lurks = |&hex: &Hex| {
            let remembered = field.foes.iter().filter(|foe| foe.unit.is_none() && foe.arms.flies() == flies);
            let remembered = remembered.map(|foe| match foe.hex.distance(hex) {
                0 => foe.certainty,
                1 | 2 => foe.certainty * LURKING,
                _ => 0.0,
            });
            let flagged = view.owner(hex) == Some(field.situation.side.enemy());
            let anyone = if flagged { GARRISONED } else { LURKING * field.plan.hostility(hex) };
            remembered.sum::<f64>() + if self.friend.unit.layer() == Layer::Air { 0.0 } else { anyone }
        };
        let chance = path.iter().filter(|&&hex| !view.sees(hex)).map(lurks).sum::<f64>().min(1.0);
        chance * field.weights.danger.ambush.share() * self.friend.arms.worth
    }
}

/// How much an attack tempts the enemy, and what it would cost him.
fn lure(field: &Field, attacker: &Arms, target: &Arms, blow: Blow) -> (f64, f64) {
    let price = field.harm(attacker, blow.taken, 0.0);
    (spoils(field, target, blow) - price / RASHNESS, price)
}

/// The harm that one blow does, with the chance that it is the last.
pub fn spoils(field: &Field, target: &Arms, blow: Blow) -> f64 {
    let finishes = bell((blow.dealt - target.strength + 0.5) / (0.6 * blow.dealt + 0.1).sqrt());
    field.harm(target, blow.dealt.min(target.strength), finishes)
}

/// The two units that tempt an enemy most as things stand. He has one attack, so a third is safe unless it is
/// a better target than they are.
fn choices(field: &Field, foe: &Foe) -> [(f64, Option<UnitId>); 2] {
    *foe.choices.get_or_init(|| {
        let mut top = [(0.0, None); 2];
        let horizon = u32::from(foe.arms.kind.movement) + u32::from(foe.arms.kind.range.max(1));
        let near = field.friends.iter().filter(|it| it.hex.distance(foe.hex) <= horizon);
        let mut near: Vec<&Friend> = near.filter(|it| foe.arms.preys_on(&it.arms)).collect();
        near.sort_by_key(|it| it.hex.distance(foe.hex));
        for friend in near.into_iter().take(MOST_FOES) {
            let (distance, range) = (friend.hex.distance(foe.hex), foe.arms.range(&friend.arms));
            if distance > Field::radius(foe, &friend.arms) {
                continue;
            }
            // One that is weak and has yet to move will not be there.
            let stays = friend.is_settled() || (friend.holds_line() && friend.arms.strength > STEADY);
            let gets_there = || {
                friend
                    .hex
                    .within(range)
                    .any(|it| field.stands(foe).cost(it).is_some() && it.distance(friend.hex) == range)
            };
            if !stays || !(distance <= range || foe.arms.flies() || gets_there()) {
                continue;
            }
            let site = Site::of(field.view, friend.hex);
            let blow = foe.arms.blow(field.rules, &friend.arms, site, distance.min(range), Barrage::default());
            let choice = (lure(field, &foe.arms, &friend.arms, blow).0, Some(friend.unit.id));
            if choice.0 > top[1].0 {
                top = if choice.0 > top[0].0 { [choice, top[0]] } else { [top[0], choice] };
            }
        }
        top
    })
}

/// The chance that a normal variable is under so many standard deviations, near enough and in plain arithmetic,
/// which is the same on every machine.
pub fn bell(deviations: f64) -> f64 {
    let x = (deviations / 2.8).clamp(-1.0, 1.0);
    0.5 + x * (35.0 + x * x * (-35.0 + x * x * (21.0 - 5.0 * x * x))) / 32.0
}
