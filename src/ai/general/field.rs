//! One sector of the battle, as it stands for one order.

use std::cell::OnceCell;
use std::sync::Arc;

use super::arms::Arms;
use super::memo::{Memo, mix};
use super::plan::{Plan, certainty, force, is_moored};
use super::tasks::{Mission, turns_left};
use crate::ai::atlas;
use crate::ai::greedy::role::{Role, pace};
use crate::ai::greedy::situation::Situation;
use crate::ai::greedy::{supply, weights};
use crate::content::schema::{GeneralRules, Rules, Skill};
use crate::game::classic::movement::{self, Reach};
use crate::game::{Toe, Unit, UnitId, View, logistics, navy};
use crate::grid::{Hex, Paths};

/// Enemies so far beyond a unit's move may still bear on where it stops.
const SURROUNDINGS: i16 = 10;
/// An enemy that is no longer where it was last seen is this likely to be near there.
const STRAYED: f64 = 0.5;
/// Up to this urgency, losses count in full.
const CALM: f64 = 1.5;
/// How many times its worth a core unit counts for, since it has other battles to fight.
const CORE: f64 = 1.6;

pub struct Friend<'a> {
    pub unit: &'a Unit,
    pub hex: Hex,
    pub role: Role,
    pub arms: Arms<'a>,
    /// Whether it is one of the sector, and the general's to order.
    pub member: bool,
    /// In a battle of the command system, where it takes no other orders.
    pub engaged: bool,
    reach: OnceCell<Arc<Reach>>,
}

/// An enemy in sight or remembered, as it will be when its half-turn opens.
pub struct Foe<'a> {
    pub id: UnitId,
    pub hex: Hex,
    pub arms: Arms<'a>,
    /// `None` if it is out of sight.
    pub unit: Option<&'a Unit>,
    pub certainty: f64,
    stands: OnceCell<Arc<Paths>>,
    /// The two targets that tempt it most, each with its gain.
    pub choices: OnceCell<[(f64, Option<UnitId>); 2]>,
}

pub struct Field<'a> {
    pub situation: &'a Situation<'a>,
    pub view: &'a View,
    pub rules: &'a Rules,
    pub weights: &'a GeneralRules,
    pub plan: &'a Plan,
    pub skill: &'a Skill,
    pub friends: Vec<Friend<'a>>,
    pub foes: Vec<Foe<'a>>,
    /// The enemy has no half-turn left in which to answer.
    pub last_word: bool,
    memo: &'a Memo,
    seed: u64,
}

/// Two corners of a part of the map.
#[derive(Clone, Copy)]
struct Area(Hex, Hex);

impl Area {
    fn around(unit: &Unit) -> Option<Self> {
        let (Hex { col, row }, margin) = (unit.hex()?, i16::from(pace(unit)) + SURROUNDINGS);
        Some(Self(Hex::new(col - margin, row - margin), Hex::new(col + margin, row + margin)))
    }

    fn with(self, other: Self) -> Self {
        let corner = |a: Hex, b: Hex, pick: fn(i16, i16) -> i16| Hex::new(pick(a.col, b.col), pick(a.row, b.row));
        Self(corner(self.0, other.0, i16::min), corner(self.1, other.1, i16::max))
    }

    fn holds(self, hex: Hex) -> bool {
        (self.0.col..=self.1.col).contains(&hex.col) && (self.0.row..=self.1.row).contains(&hex.row)
    }
}

impl Friend<'_> {
    /// Whether it will stay where it is for the enemy's half-turn.
    pub fn is_settled(&self) -> bool {
        self.unit.moved || self.unit.skipped || self.engaged || pace(self.unit) == 0
    }

    /// Whether aircraft should scout for it and keep over it.
    pub fn leads(&self) -> bool {
        self.holds_line() || self.role == Role::Warship && pace(self.unit) > 0
    }

    pub fn holds_line(&self) -> bool {
        self.role.is_line() || self.role == Role::Fort
    }
}

impl<'a> Field<'a> {
    pub fn new(
        situation: &'a Situation<'a>,
        (plan, memo): (&'a Plan, &'a Memo),
        (skill, seed): (&'a Skill, u64),
        members: &[&Unit],
    ) -> Self {
        let (view, rules) = (situation.view, situation.view.rules());
        let placed = members.iter().filter_map(|&unit| Some((Area::around(unit)?, Role::of(unit).flies())));
        // An aircraft may be far from the rest, and what lies between is of no concern.
        let troops = placed.clone().filter(|(_, flies)| !flies).map(|(area, _)| area).reduce(Area::with);
        let areas: Vec<Area> = troops.into_iter().chain(placed.filter(|(_, flies)| *flies).map(|it| it.0)).collect();
        let whole = areas.iter().copied().reduce(Area::with);
        let near = |hex: &Hex| whole.is_some_and(|it| it.holds(*hex)) && areas.iter().any(|it| it.holds(*hex));
        let valued = |id: UnitId, hub: bool, mut arms: Arms<'a>| {
            let named = if situation.named().contains(&id) { weights::NAMED } else { 1.0 };
            let fleet =
                if arms.kind.class.is_warship() && navy::is_on(view) { rules.general.sea.warship.share() } else { 1.0 };
            arms.worth *= named * fleet * if hub { weights::HUB } else { 1.0 };
            arms
        };
        let armed = |unit: &'a Unit, form| {
            let mut arms = valued(unit.id, supply::is_hub(view, unit), Arms::of(rules, unit, form));
            if unit.core && view.campaign().is_some() && unit.side == situation.side {
                arms.worth *= CORE;
            }
            if navy::is_on(view) && navy::is_transport(unit) {
                // What an enemy has aboard cannot be seen.
                let sea = &rules.general.sea;
                let aboard = view.cargo(unit).into_iter().map(|troops| force(view, troops)).sum::<f64>();
                arms.worth *= if unit.side == situation.side { sea.transport } else { sea.prize }.share();
                arms.worth += aboard;
            }
            arms
        };

        let friends = situation.army.iter().filter_map(|&unit| {
            let (hex, member) = (unit.hex().filter(near)?, members.iter().any(|it| it.id == unit.id));
            let engaged = view.battle_of(unit.id).is_some();
            Some(Friend {
                unit,
                hex,
                role: Role::of(unit),
                arms: armed(unit, unit.stats()),
                member,
                engaged,
                reach: OnceCell::new(),
            })
        });
        let foe = |id, hex, arms, unit, certainty| Foe {
            id,
            hex,
            arms,
            unit,
            certainty,
            stands: OnceCell::new(),
            choices: OnceCell::new(),
        };
        let seen = situation.enemies.iter().filter(|(_, hex)| near(hex)).map(|&(unit, hex)| {
            foe(unit.id, hex, armed(unit, unit.embarked.as_ref().unwrap_or(&unit.kind)), Some(unit), 1.0)
        });
        let remembered = view.sightings().filter(|it| it.lost.is_some() && near(&it.contact.hex)).filter_map(|it| {
            let (contact, sure) = (&it.contact, Some(certainty(view, skill, it)).filter(|&sure| sure > 0.0)?);
            let kind = view.scenario.catalog.unit_type(contact.embarked.as_ref().unwrap_or(&contact.kind).as_str())?;
            let mut arms = valued(contact.unit, false, Arms::new(rules, kind, contact.toe, contact.stars));
            arms.dug = contact.entrenchment;
            Some(foe(
                contact.unit,
                contact.hex,
                arms,
                None,
                sure * if view.sees(contact.hex) && !arms.flies() && !is_moored(kind) { STRAYED } else { 1.0 },
            ))
        });
        Self {
            situation,
            view,
            rules,
            weights: &rules.general,
            plan,
            skill,
            friends: friends.collect(),
            foes: seen.chain(remembered).collect(),
            last_word: turns_left(view) == 1 && situation.side != view.scenario.first_side(),
            memo,
            seed,
        }
    }

    /// What it costs a unit to lose so many strength points, and to be destroyed with such a chance.
    pub fn harm(&self, arms: &Arms, points: f64, destroyed: f64) -> f64 {
        let weights = &self.weights.worth;
        let slow = arms.afloat() || arms.on_land() && logistics::is_on(self.view);
        let wounds = if slow { weights.lasting_wounds } else { weights.wounds };
        arms.worth * (wounds.share() * points / f64::from(Toe::FULL.points()) + weights.death.share() * destroyed)
    }

    /// The unit that is to man an objective, if it is beside it and has yet to move.
    pub fn relief(&self, hex: Hex) -> Option<&Friend<'a>> {
        let posted = |unit: &Unit| {
            self.plan.tasks.get(&unit.id).is_some_and(|it| it.mission == Mission::Garrison && it.goal == hex)
        };
        self.friends.iter().find(|it| it.hex.distance(hex) == 1 && it.member && !it.is_settled() && posted(it.unit))
    }

    /// What its own losses count for, which is the less the more the clock presses.
    pub fn nerve(&self) -> f64 {
        1.0 / (1.0 + self.weights.attack.nerve.share() * (self.plan.urgency - CALM).max(0.0))
    }

    /// By how much it misjudges something about a unit and a hex. It makes the same mistake all turn.
    pub fn error(&self, unit: UnitId, hex: Hex) -> f64 {
        if self.skill.error == 0 {
            return 0.0;
        }
        let roll = mix(mix(self.seed, self.view.turn.0.into()), stamp(unit, hex));
        f64::from(self.skill.error) * (f64::from(roll as u16) / f64::from(u16::MAX) - 0.5) * 2.0
    }

    /// Where one of the sector's units can move.
    pub fn reach(&self, friend: &Friend) -> Arc<Reach> {
        friend.reach.get_or_init(|| self.trace(friend)).clone()
    }

    fn trace(&self, friend: &Friend) -> Arc<Reach> {
        let (unit, radius) = (friend.unit, u32::from(pace(friend.unit)) + 1);
        let bears = |other: &Unit, hex: Hex| hex.distance(friend.hex) <= radius && other.layer() == unit.layer();
        let friends = self.friends.iter().map(|it| (it.unit, it.hex));
        let near = friends.chain(self.foes.iter().filter_map(|it| Some((it.unit?, it.hex))));
        // Fuel and damage aside, these are all that a reach depends on within one half-turn.
        let print =
            near.filter(|&(other, hex)| bears(other, hex)).fold(u64::from(unit.moved), |print, (other, hex)| {
                mix(mix(print, stamp(other.id, hex)), other.is_carried().into())
            });
        self.memo.reaches.get(
            unit.id,
            mix(mix(print, unit.stocks.fuel.into()), movement::allowance(self.view, unit).into()),
            || Reach::of(self.view, unit),
        )
    }

    /// Where an enemy on the surface could get to, past those of its side's units that have finished moving.
    pub fn stands<'f>(&self, foe: &'f Foe) -> &'f Paths {
        foe.stands.get_or_init(|| {
            let (kind, budget) = (foe.arms.kind, u32::from(foe.arms.kind.movement));
            let pickets = self.friends.iter().filter(|it| it.hex.distance(foe.hex) <= budget + 1);
            let pickets = pickets.filter(|it| !it.arms.flies() && it.is_settled());
            let pickets: Vec<Hex> = pickets.map(|it| it.hex).collect();
            let print = pickets.iter().fold(stamp(foe.id, foe.hex), |print, &hex| mix(print, stamp(foe.id, hex)));
            // An enemy that is seen again may have changed its type.
            let print = kind.id.as_str().bytes().fold(print, |print, byte| mix(print, byte.into()));
            self.memo.stands.get(foe.id, print, || {
                Paths::search(self.view.size(), &[foe.hex], budget, |step| {
                    let halted = step.spent > 0 && pickets.iter().any(|picket| picket.distance(step.from) == 1);
                    (!halted && !pickets.contains(&step.to)).then(|| atlas::entering(self.view, kind, step))?
                })
            })
        })
    }

    /// How far off an enemy could attack a unit like this one.
    pub fn radius(foe: &Foe, target: &Arms) -> u32 {
        foe.arms.range(target) + if foe.arms.fires_first { 0 } else { foe.arms.kind.movement.into() }
    }
}

fn stamp(unit: UnitId, hex: Hex) -> u64 {
    u64::from(unit.0) << 32 | u64::from(hex.col as u16) << 16 | u64::from(hex.row as u16)
}
