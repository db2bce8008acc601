//! One sector of the battle, as it stands for one order.

use std::cell::OnceCell;
use std::sync::Arc;

use super::cache::{SearchCache, mix};
use super::plan::{TurnPlan, certainty, current_worth, is_minefield};
use super::quick_combat::CombatProfile;
use super::tasks::{TaskKind, turns_left};
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::situation::Situation;
use crate::ai::analysis::supply::is_hub;
use crate::ai::analysis::{distances, weights};
use crate::content::schema::{GeneralRules, Rules, Skill};
use crate::game::rules::classic::movement::{self, Reach};
use crate::game::rules::{logistics, navy};
use crate::game::{Strength, Unit, UnitId, View};
use crate::grid::{Hex, Paths};

/// Enemies so far beyond a unit's move may still bear on where it stops.
const SECTOR_MARGIN: i16 = 10;
/// An enemy that is no longer where it was last seen is this likely to be near there.
const MOVED_AWAY_CERTAINTY: f64 = 0.5;
/// Up to this urgency, losses count in full.
const CALM_URGENCY: f64 = 1.5;
/// How many times its worth a core unit counts for, since it has other battles to fight.
const CORE_WORTH_FACTOR: f64 = 1.6;

pub struct SectorUnit<'a> {
    pub unit: &'a Unit,
    pub hex: Hex,
    pub role: TacticalRole,
    pub profile: CombatProfile<'a>,
    /// Whether it is one of the sector, and the general's to order.
    pub is_member: bool,
    /// In a battle of the command system, where it takes no other orders.
    pub engaged: bool,
    reach: OnceCell<Arc<Reach>>,
}

/// An enemy in sight or remembered, as it will be when its half-turn opens.
pub struct SectorEnemy<'a> {
    pub id: UnitId,
    pub hex: Hex,
    pub profile: CombatProfile<'a>,
    /// `None` if it is out of sight.
    pub unit: Option<&'a Unit>,
    pub certainty: f64,
    reachable: OnceCell<Arc<Paths>>,
    /// The two targets that tempt it most, each with its gain.
    pub best_targets: OnceCell<[(f64, Option<UnitId>); 2]>,
}

pub struct Sector<'a> {
    pub situation: &'a Situation<'a>,
    pub view: &'a View,
    pub rules: &'a Rules,
    pub weights: &'a GeneralRules,
    pub plan: &'a TurnPlan,
    pub skill: &'a Skill,
    pub friends: Vec<SectorUnit<'a>>,
    pub enemies: Vec<SectorEnemy<'a>>,
    /// The enemy has no half-turn left in which to answer.
    pub is_last_half_turn: bool,
    cache: &'a SearchCache,
    seed: u64,
}

/// Two corners of a part of the map.
#[derive(Clone, Copy)]
struct BoundingBox(Hex, Hex);

impl BoundingBox {
    fn around(unit: &Unit) -> Option<Self> {
        let Hex { col, row } = unit.hex()?;
        let margin = i16::from(speed(unit)) + SECTOR_MARGIN;
        Some(Self(Hex::new(col - margin, row - margin), Hex::new(col + margin, row + margin)))
    }

    fn union(self, other: Self) -> Self {
        let corner = |a: Hex, b: Hex, pick: fn(i16, i16) -> i16| Hex::new(pick(a.col, b.col), pick(a.row, b.row));
        Self(corner(self.0, other.0, i16::min), corner(self.1, other.1, i16::max))
    }

    fn contains(self, hex: Hex) -> bool {
        (self.0.col..=self.1.col).contains(&hex.col) && (self.0.row..=self.1.row).contains(&hex.row)
    }
}

impl SectorUnit<'_> {
    /// Whether it will stay where it is for the enemy's half-turn.
    pub fn is_settled(&self) -> bool {
        self.unit.moved || self.unit.skipped || self.engaged || speed(self.unit) == 0
    }

    /// Whether aircraft should scout for it and keep over it.
    pub fn is_front_line(&self) -> bool {
        self.holds_line() || self.role == TacticalRole::Warship && speed(self.unit) > 0
    }

    pub fn holds_line(&self) -> bool {
        self.role.is_line() || self.role == TacticalRole::Fort
    }
}

impl<'a> Sector<'a> {
    pub fn new(
        situation: &'a Situation<'a>,
        (plan, cache): (&'a TurnPlan, &'a SearchCache),
        (skill, seed): (&'a Skill, u64),
        members: &[&Unit],
    ) -> Self {
        let view = situation.view;
        let rules = situation.view.rules();
        let placed =
            members.iter().filter_map(|&unit| Some((BoundingBox::around(unit)?, TacticalRole::of(unit).flies())));
        // An aircraft may be far from the rest, and what lies between is of no concern.
        let troops = placed.clone().filter(|(_, flies)| !flies).map(|(area, _)| area).reduce(BoundingBox::union);
        let areas: Vec<BoundingBox> =
            troops.into_iter().chain(placed.filter(|(_, flies)| *flies).map(|it| it.0)).collect();
        let whole = areas.iter().copied().reduce(BoundingBox::union);
        let near = |hex: &Hex| whole.is_some_and(|it| it.contains(*hex)) && areas.iter().any(|it| it.contains(*hex));
        let valued = |id: UnitId, hub: bool, mut profile: CombatProfile<'a>| {
            let named = if situation.victory_units().contains(&id) { weights::VICTORY_UNIT } else { 1.0 };
            let fleet = if profile.kind.class.is_warship() && navy::is_on(view) {
                rules.general.sea.warship.share()
            } else {
                1.0
            };
            profile.worth *= named * fleet * if hub { weights::HUB } else { 1.0 };
            profile
        };
        let armed = |unit: &'a Unit, form| {
            let mut profile = valued(unit.id, is_hub(view, unit), CombatProfile::of(rules, unit, form));
            if unit.core && view.campaign().is_some() && unit.side == situation.side {
                profile.worth *= CORE_WORTH_FACTOR;
            }
            if navy::is_on(view) && navy::is_transport(unit) {
                // What an enemy has aboard cannot be seen.
                let sea = &rules.general.sea;
                let aboard = view.cargo(unit).into_iter().map(|troops| current_worth(view, troops)).sum::<f64>();
                profile.worth *= if unit.side == situation.side { sea.transport } else { sea.prize }.share();
                profile.worth += aboard;
            }
            profile
        };

        let friends = situation.army.iter().filter_map(|&unit| {
            let hex = unit.hex().filter(near)?;
            let member = members.iter().any(|it| it.id == unit.id);
            let engaged = view.battle_of(unit.id).is_some();
            Some(SectorUnit {
                unit,
                hex,
                role: TacticalRole::of(unit),
                profile: armed(unit, unit.stats()),
                is_member: member,
                engaged,
                reach: OnceCell::new(),
            })
        });
        let foe = |id, hex, profile, unit, certainty| SectorEnemy {
            id,
            hex,
            profile,
            unit,
            certainty,
            reachable: OnceCell::new(),
            best_targets: OnceCell::new(),
        };
        let seen = situation.enemies.iter().filter(|(_, hex)| near(hex)).map(|&(unit, hex)| {
            foe(unit.id, hex, armed(unit, unit.embarked.as_ref().unwrap_or(&unit.kind)), Some(unit), 1.0)
        });
        let remembered = view.sightings().filter(|it| it.lost.is_some() && near(&it.contact.hex)).filter_map(|it| {
            let contact = &it.contact;
            let sure = Some(certainty(view, skill, it)).filter(|&sure| sure > 0.0)?;
            let kind = view.scenario.catalog.unit_type(contact.embarked.as_ref().unwrap_or(&contact.kind).as_str())?;
            let mut profile = valued(contact.unit, false, CombatProfile::new(rules, kind, contact.toe, contact.stars));
            profile.entrenchment = contact.entrenchment;
            Some(foe(
                contact.unit,
                contact.hex,
                profile,
                None,
                sure * if view.sees(contact.hex) && !profile.flies() && !is_minefield(kind) {
                    MOVED_AWAY_CERTAINTY
                } else {
                    1.0
                },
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
            enemies: seen.chain(remembered).collect(),
            is_last_half_turn: turns_left(view) == 1 && situation.side != view.scenario.first_side(),
            cache,
            seed,
        }
    }

    /// What it costs a unit to lose so many strength points, and to be destroyed with such a chance.
    pub fn harm(&self, profile: &CombatProfile, points: f64, destroyed: f64) -> f64 {
        let weights = &self.weights.worth;
        let slow = profile.afloat() || profile.on_land() && logistics::is_on(self.view);
        let wounds = if slow { weights.lasting_wounds } else { weights.wounds };
        profile.worth
            * (wounds.share() * points / f64::from(Strength::FULL.points()) + weights.death.share() * destroyed)
    }

    /// The unit that is to man an objective, if it is beside it and has yet to move.
    pub fn incoming_garrison(&self, hex: Hex) -> Option<&SectorUnit<'a>> {
        let posted = |unit: &Unit| {
            self.plan.tasks.get(&unit.id).is_some_and(|it| it.kind == TaskKind::Garrison && it.goal == hex)
        };
        self.friends.iter().find(|it| it.hex.distance(hex) == 1 && it.is_member && !it.is_settled() && posted(it.unit))
    }

    /// What its own losses count for, which is the less the more the clock presses.
    pub fn loss_weight(&self) -> f64 {
        1.0 / (1.0 + self.weights.attack.nerve.share() * (self.plan.urgency - CALM_URGENCY).max(0.0))
    }

    /// By how much it misjudges something about a unit and a hex. It makes the same mistake all turn.
    pub fn misjudgement(&self, unit: UnitId, hex: Hex) -> f64 {
        if self.skill.error == 0 {
            return 0.0;
        }
        let roll = mix(mix(self.seed, self.view.turn.0.into()), unit_hex_key(unit, hex));
        f64::from(self.skill.error) * (f64::from(roll as u16) / f64::from(u16::MAX) - 0.5) * 2.0
    }

    /// Where one of the sector's units can move.
    pub fn reach(&self, friend: &SectorUnit) -> Arc<Reach> {
        friend.reach.get_or_init(|| self.find_reach(friend)).clone()
    }

    fn find_reach(&self, friend: &SectorUnit) -> Arc<Reach> {
        let unit = friend.unit;
        let radius = u32::from(speed(friend.unit)) + 1;
        let bears = |other: &Unit, hex: Hex| hex.distance(friend.hex) <= radius && other.layer() == unit.layer();
        let friends = self.friends.iter().map(|it| (it.unit, it.hex));
        let near = friends.chain(self.enemies.iter().filter_map(|it| Some((it.unit?, it.hex))));
        // Fuel and damage aside, these are all that a reach depends on within one half-turn.
        let key = near.filter(|&(other, hex)| bears(other, hex)).fold(u64::from(unit.moved), |key, (other, hex)| {
            mix(mix(key, unit_hex_key(other.id, hex)), other.is_carried().into())
        });
        self.cache.reaches.get_or_search(
            unit.id,
            mix(mix(key, unit.stocks.fuel.into()), movement::allowance(self.view, unit).into()),
            || Reach::of(self.view, unit),
        )
    }

    /// Where an enemy on the surface could get to, past those of its side's units that have finished moving.
    pub fn enemy_reach<'f>(&self, foe: &'f SectorEnemy) -> &'f Paths {
        foe.reachable.get_or_init(|| {
            let kind = foe.profile.kind;
            let budget = u32::from(foe.profile.kind.movement);
            let pickets = self.friends.iter().filter(|it| it.hex.distance(foe.hex) <= budget + 1);
            let pickets = pickets.filter(|it| !it.profile.flies() && it.is_settled());
            let pickets: Vec<Hex> = pickets.map(|it| it.hex).collect();
            let key =
                pickets.iter().fold(unit_hex_key(foe.id, foe.hex), |key, &hex| mix(key, unit_hex_key(foe.id, hex)));
            // An enemy that is seen again may have changed its type.
            let key = kind.id.as_str().bytes().fold(key, |key, byte| mix(key, byte.into()));
            self.cache.enemy_reaches.get_or_search(foe.id, key, || {
                Paths::search(self.view.size(), &[foe.hex], budget, |step| {
                    let halted = step.spent > 0 && pickets.iter().any(|picket| picket.distance(step.from) == 1);
                    (!halted && !pickets.contains(&step.to))
                        .then(|| distances::forward_step_cost(self.view, kind, step))?
                })
            })
        })
    }

    /// How far off an enemy could attack a unit like this one.
    pub fn threat_radius(foe: &SectorEnemy, target: &CombatProfile) -> u32 {
        foe.profile.range(target) + if foe.profile.fires_first { 0 } else { foe.profile.kind.movement.into() }
    }
}

fn unit_hex_key(unit: UnitId, hex: Hex) -> u64 {
    u64::from(unit.0) << 32 | u64::from(hex.col as u16) << 16 | u64::from(hex.row as u16)
}
