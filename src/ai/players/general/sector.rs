//! One sector of the battle: a part of the army, and the friends and enemies around it. It is built for each order.

use std::cell::OnceCell;
use std::sync::Arc;

use super::air_threat::{self, UnseenFighter};
use super::cache::{SearchCache, mix};
use super::plan::{TurnPlan, certainty, current_worth, is_minefield};
use super::quick_combat::CombatProfile;
use super::tasks::{TaskKind, turns_left};
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::supply::is_hub;
use crate::ai::analysis::{distances, weights};
use crate::ai::tactics::directives;
use crate::content::UnitType;
use crate::content::schema::{GeneralRules, Rules, Skill};
use crate::game::rules::classic::movement::{self, Reach};
use crate::game::rules::{logistics, navy};
use crate::game::{Sighting, Strength, Unit, UnitId, View};
use crate::grid::{Hex, Paths};

/// Enemies this far beyond a unit's move can still affect where it should stop.
const SECTOR_MARGIN: i16 = 10;
/// A unit that can only fire needs the ground this far beyond its range, for the support and the retreat of its targets.
const FIRING_MARGIN: i16 = 3;
/// The chance that an enemy is still nearby when its last known hex is seen to be empty.
const MOVED_AWAY_CERTAINTY: f64 = 0.5;
/// Up to this urgency, the side's own losses count in full.
const CALM_URGENCY: f64 = 1.5;
/// A strength point that is lost at this share of full strength has its plain worth.
const TYPICAL_HEALTH: f64 = 0.7;
/// Multiplies the worth of a campaign's core unit, since it has more battles to fight.
const CORE_WORTH_FACTOR: f64 = 1.6;

/// A friendly unit in or near the sector.
pub struct SectorUnit<'a> {
    pub unit: &'a Unit,
    pub hex: Hex,
    pub role: TacticalRole,
    pub profile: CombatProfile<'a>,
    /// Whether it belongs to the sector and may be given orders.
    pub is_member: bool,
    /// It is in a battle of the command system, and so takes no other orders.
    pub engaged: bool,
    reach: OnceCell<Arc<Reach>>,
}

/// An enemy that is in sight or remembered, as it will be when its own half-turn starts.
pub struct SectorEnemy<'a> {
    pub id: UnitId,
    pub hex: Hex,
    pub profile: CombatProfile<'a>,
    /// `None` if it is out of sight.
    pub unit: Option<&'a Unit>,
    /// The chance that it is still at `hex`.
    pub certainty: f64,
    reachable: OnceCell<Arc<Paths>>,
    /// The two units that it would gain most from attacking, each with that gain.
    pub best_targets: OnceCell<[(f64, Option<UnitId>); 2]>,
}

pub struct Sector<'a> {
    pub overview: &'a BattleOverview<'a>,
    pub view: &'a View,
    pub rules: &'a Rules,
    pub weights: &'a GeneralRules,
    pub plan: &'a TurnPlan,
    pub skill: &'a Skill,
    pub friends: Vec<SectorUnit<'a>>,
    pub enemies: Vec<SectorEnemy<'a>>,
    pub unseen_fighters: Vec<UnseenFighter<'a>>,
    /// The enemy will have no half-turn after this one.
    pub is_last_half_turn: bool,
    pub cache: &'a SearchCache,
    seed: u64,
}

/// The top left and bottom right corners of a part of the map.
#[derive(Clone, Copy)]
struct BoundingBox(Hex, Hex);

impl BoundingBox {
    fn around(unit: &Unit, plan: &TurnPlan) -> Option<Self> {
        let Hex { col, row } = unit.hex()?;
        let margin = if plan.limits.covers_finished_units || !(unit.moved || unit.skipped) {
            i16::from(speed(unit)) + SECTOR_MARGIN
        } else if unit.fired {
            return None;
        } else {
            i16::from(unit.kind.range) + FIRING_MARGIN
        };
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

    /// Whether aircraft should scout for it and stay near it.
    pub fn is_front_line(&self) -> bool {
        self.holds_line() || self.role == TacticalRole::Warship && speed(self.unit) > 0
    }

    pub fn holds_line(&self) -> bool {
        self.role.is_line() || self.role == TacticalRole::Fort
    }
}

impl<'a> Sector<'a> {
    pub fn new(
        overview: &'a BattleOverview<'a>,
        plan: &'a TurnPlan,
        cache: &'a SearchCache,
        skill: &'a Skill,
        seed: u64,
        members: &[&Unit],
    ) -> Self {
        let view = overview.view;
        let areas = areas_around(members, plan);
        let whole = areas.iter().copied().reduce(BoundingBox::union);
        let is_near = |hex: Hex| whole.is_some_and(|it| it.contains(hex)) && areas.iter().any(|it| it.contains(hex));

        let mut friends = Vec::new();
        for &unit in &overview.army {
            if let Some(hex) = unit.hex()
                && is_near(hex)
            {
                friends.push(SectorUnit {
                    unit,
                    hex,
                    role: TacticalRole::of(unit),
                    profile: valued_profile(overview, unit, unit.stats()),
                    is_member: members.iter().any(|member| member.id == unit.id),
                    engaged: view.battle_of(unit.id).is_some(),
                    reach: OnceCell::new(),
                });
            }
        }

        let mut enemies = Vec::new();
        for &(unit, hex) in &overview.enemies {
            if is_near(hex) {
                let profile = valued_profile(overview, unit, unit.embarked.as_ref().unwrap_or(&unit.kind));
                enemies.push(SectorEnemy::new(unit.id, hex, profile, Some(unit), 1.0));
            }
        }
        let lost_from_sight: Vec<&Sighting> =
            view.sightings().filter(|sighting| sighting.lost.is_some() && is_near(sighting.contact.hex)).collect();
        for sighting in &lost_from_sight {
            enemies.extend(SectorEnemy::remembered(overview, skill, sighting));
        }

        let rules = view.rules();
        let is_last_half_turn = turns_left(view) == 1 && overview.side != view.scenario.first_side();
        Self {
            overview,
            view,
            rules,
            weights: &rules.general,
            plan,
            skill,
            friends,
            enemies,
            unseen_fighters: air_threat::unseen_fighters(view, plan, skill, &lost_from_sight),
            is_last_half_turn,
            cache,
            seed,
        }
    }

    /// The cost, in prestige, of a unit losing `points` strength points and being destroyed with the chance
    /// `destroyed`.
    pub fn harm(&self, profile: &CombatProfile, points: f64, destroyed: f64) -> f64 {
        let weights = &self.weights.worth;
        let is_slow_to_replace = profile.afloat() || profile.on_land() && logistics::is_on(self.view);
        let wounds = if is_slow_to_replace { weights.lasting_wounds } else { weights.wounds };
        let full = f64::from(Strength::FULL.points());
        let mean_health = (profile.strength - points / 2.0) / full;
        let lateness = (1.0 + weights.focus.share() * (TYPICAL_HEALTH - mean_health)).max(0.0);
        profile.worth * (wounds.share() * lateness * points / full + weights.death.share() * destroyed)
    }

    /// The unit whose task is to garrison an objective, if it is beside it and has not moved yet.
    pub fn incoming_garrison(&self, hex: Hex) -> Option<&SectorUnit<'a>> {
        let posted = |unit: &Unit| {
            self.plan.tasks.get(&unit.id).is_some_and(|it| it.kind == TaskKind::Garrison && it.goal == hex)
        };
        self.friends.iter().find(|it| it.hex.distance(hex) == 1 && it.is_member && !it.is_settled() && posted(it.unit))
    }

    /// What the side's own losses count for. It falls as the urgency rises.
    pub fn loss_weight(&self) -> f64 {
        1.0 / (1.0 + self.weights.attack.nerve.share() * (self.plan.urgency - CALM_URGENCY).max(0.0))
    }

    /// The error that a weaker general adds to its score for a unit and a hex. It stays the same for the whole turn.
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
        // Orders can change within a half-turn, so the reach that they leave is not kept.
        if directives::has_orders(self.overview, unit) {
            return Arc::new(directives::permitted_reach(self.overview, unit));
        }
        let radius = u32::from(speed(unit)) + 1;
        let friends = self.friends.iter().map(|it| (it.unit, it.hex));
        let enemies = self.enemies.iter().filter_map(|it| Some((it.unit?, it.hex)));

        // Within one half-turn, a unit's reach depends only on the units around it, its fuel and its allowance.
        let mut key = u64::from(unit.moved);
        for (other, hex) in friends.chain(enemies) {
            if hex.distance(friend.hex) <= radius && other.layer() == unit.layer() {
                key = mix(key, unit_hex_key(other.id, hex));
                key = mix(key, other.is_carried().into());
            }
        }
        key = mix(key, unit.stocks.fuel.into());
        key = mix(key, movement::allowance(self.view, unit).into());
        self.cache.reaches.get_or_find(unit.id, key, || Arc::new(Reach::of(self.view, unit)))
    }

    /// Where an enemy on the surface could move. Only the friendly units that will stay where they are can block it.
    pub fn enemy_reach<'f>(&self, foe: &'f SectorEnemy) -> &'f Paths {
        foe.reachable.get_or_init(|| {
            let kind = foe.profile.kind;
            let budget = u32::from(kind.movement);
            let near = self.friends.iter().filter(|it| it.hex.distance(foe.hex) <= budget + 1);
            let blockers: Vec<Hex> =
                near.filter(|it| !it.profile.flies() && it.is_settled()).map(|it| it.hex).collect();

            let mut key = unit_hex_key(foe.id, foe.hex);
            for &hex in &blockers {
                key = mix(key, unit_hex_key(foe.id, hex));
            }
            // An enemy that is seen again may have changed its type.
            for byte in kind.id.as_str().bytes() {
                key = mix(key, byte.into());
            }

            self.cache.enemy_reaches.get_or_find(foe.id, key, || {
                Arc::new(Paths::search(self.view.size(), &[foe.hex], budget, |step| {
                    let must_stop = step.spent > 0 && blockers.iter().any(|blocker| blocker.distance(step.from) == 1);
                    if must_stop || blockers.contains(&step.to) {
                        return None;
                    }
                    distances::forward_step_cost(self.view, kind, step)
                }))
            })
        })
    }

    /// The distance from which an enemy could attack `target` in its next half-turn.
    pub fn threat_radius(foe: &SectorEnemy, target: &CombatProfile) -> u32 {
        foe.profile.range(target) + if foe.profile.fires_first { 0 } else { foe.profile.kind.movement.into() }
    }
}

/// One area around all the surface units, and one around each aircraft. An aircraft may be far from the rest, and
/// the ground in between does not matter.
fn areas_around(members: &[&Unit], plan: &TurnPlan) -> Vec<BoundingBox> {
    let around = |unit: &Unit| BoundingBox::around(unit, plan);
    let (aircraft, surface): (Vec<&Unit>, Vec<&Unit>) = members.iter().partition(|unit| TacticalRole::of(unit).flies());
    let mut areas: Vec<BoundingBox> = aircraft.into_iter().filter_map(around).collect();
    areas.extend(surface.into_iter().filter_map(around).reduce(BoundingBox::union));
    areas
}

/// What multiplies a unit's worth if a victory condition refers to it, or if it is a warship under the navy system.
fn worth_factor(overview: &BattleOverview, id: UnitId, kind: &UnitType) -> f64 {
    let view = overview.view;
    let mut factor = if overview.victory_units().contains(&id) { weights::VICTORY_UNIT } else { 1.0 };
    if kind.class.is_warship() && navy::is_on(view) {
        factor *= view.rules().general.sea.warship.share();
    }
    factor
}

/// The profile of a unit in sight, with its worth raised for its importance in this battle.
fn valued_profile<'a>(overview: &BattleOverview, unit: &Unit, form: &'a UnitType) -> CombatProfile<'a> {
    let view = overview.view;
    let is_own = unit.side == overview.side;
    let mut profile = CombatProfile::of(view, unit, form);
    // The enemy's aircraft are grounded too, if it moves under the same sky.
    if !is_own && profile.flies() && view.weather.sky.is_precipitation() && overview.side == view.scenario.first_side()
    {
        profile.armed = false;
    }
    profile.worth *= worth_factor(overview, unit.id, form) * if is_hub(view, unit) { weights::HUB } else { 1.0 };
    if is_own && unit.core && view.campaign().is_some() {
        profile.worth *= CORE_WORTH_FACTOR;
    }
    if navy::is_on(view) && navy::is_transport(unit) {
        let sea = &view.rules().general.sea;
        // An enemy's cargo cannot be seen, so its transports have a weight of their own.
        let weight = if is_own { sea.transport } else { sea.prize };
        profile.worth *= weight.share();
        profile.worth += view.cargo(unit).into_iter().map(|troops| current_worth(view, troops)).sum::<f64>();
    }
    profile
}

impl<'a> SectorEnemy<'a> {
    fn new(id: UnitId, hex: Hex, profile: CombatProfile<'a>, unit: Option<&'a Unit>, certainty: f64) -> Self {
        Self { id, hex, profile, unit, certainty, reachable: OnceCell::new(), best_targets: OnceCell::new() }
    }

    /// Whether it is a land unit in sight beside the hex.
    pub fn is_in_contact_with(&self, hex: Hex) -> bool {
        self.unit.is_some() && self.profile.on_land() && self.hex.distance(hex) <= 1
    }

    /// An enemy that is out of sight, unless the general has forgotten it.
    fn remembered(overview: &BattleOverview<'a>, skill: &Skill, sighting: &Sighting) -> Option<Self> {
        let view = overview.view;
        let contact = &sighting.contact;
        let mut certainty = certainty(view, skill, sighting);
        if certainty <= 0.0 {
            return None;
        }
        let kind = view.scenario.catalog.unit_type(contact.embarked.as_ref().unwrap_or(&contact.kind).as_str())?;
        let mut profile = CombatProfile::new(view.rules(), kind, contact.toe, contact.stars);
        profile.worth *= worth_factor(overview, contact.unit, kind);
        profile.entrenchment = contact.entrenchment;
        if view.sees(contact.hex) && !profile.flies() && !is_minefield(kind) {
            certainty *= MOVED_AWAY_CERTAINTY;
        }
        Some(Self::new(contact.unit, contact.hex, profile, None, certainty))
    }
}

pub fn unit_hex_key(unit: UnitId, hex: Hex) -> u64 {
    u64::from(unit.0) << 32 | u64::from(hex.col as u16) << 16 | u64::from(hex.row as u16)
}
