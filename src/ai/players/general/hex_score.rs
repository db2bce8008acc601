//! What it is worth to a unit to end its half-turn on a hex.

use std::sync::Arc;

use super::quick_combat::{CombatProfile, FightTerrain};
use super::sector::{Sector, SectorUnit};
use super::support::SupportScorer;
use super::tasks::{TaskKind, UnitTask, march_speed, turns_left};
use super::threat::Threats;
use super::{aircraft, retreat, ships};
use crate::ai::analysis::distances::GoalRoute;
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::weights;
use crate::ai::tactics::air::AirBases;
use crate::ai::tactics::goals;
use crate::content::schema::{Class, Feature, Stance};
use crate::game::rules::classic::movement::{self, Reach};
use crate::game::{Strength, UnitId};
use crate::grid::Hex;

/// The worth of the unit for which an advance counts as its weight says. A dearer one has more to contribute.
const TYPICAL_WORTH: f64 = 130.0;
/// Under this share of its strength a unit loses interest in advancing, and at half of it has none.
const FIT_SHARE: f64 = 0.8;
/// Trenches and support count within so many hexes of the enemy.
pub const FRONT_DISTANCE: u32 = 6;
/// The chance that an enemy takes an empty objective by riding to it, and that one comes out of unseen country to.
const RIDE_IN_CHANCE: f64 = 0.6;
const UNSEEN_RAID_CHANCE: f64 = 0.5;

/// The parts of a hex's worth, in prestige.
#[derive(Clone, Copy, Debug, Default)]
pub struct HexScore {
    /// Towards its goal, or away from its pursuers.
    pub advance: f64,
    /// Taking or holding the place there.
    pub place: f64,
    pub cover: f64,
    /// Fuel, ammunition and repairs.
    pub supply: f64,
    /// Targets for next turn, and friends to support.
    pub support: f64,
    pub scouting: f64,
    pub danger: f64,
}

impl HexScore {
    pub fn total(&self) -> f64 {
        self.advance + self.place + self.cover + self.supply + self.support + self.scouting - self.danger
    }
}

pub struct HexScorer<'a> {
    pub sector: &'a Sector<'a>,
    pub friend: &'a SectorUnit<'a>,
    pub reach: Arc<Reach>,
    pub route: Option<GoalRoute>,
    pub task: Option<UnitTask>,
    pub threats: Threats<'a>,
    bases: Option<AirBases>,
    mounted_profile: Option<CombatProfile<'a>>,
    /// What a movement point towards the goal is worth.
    advance_weight: f64,
    support: SupportScorer,
    pursuers: Vec<Hex>,
}

impl<'a> HexScorer<'a> {
    pub fn new(sector: &'a Sector<'a>, friend: &'a SectorUnit<'a>) -> Self {
        let situation = sector.situation;
        let unit = friend.unit;
        let weights = &sector.weights.ground;
        let task = sector.plan.tasks.get(&unit.id).copied();
        let bases = friend.role.flies().then(|| AirBases::of(situation, unit, friend.hex));
        let pursuers = retreat::pursuers(sector, friend);
        let route = match task {
            _ if !pursuers.is_empty() => None,
            _ if friend.role.flies() => aircraft::idle_route(sector, friend),
            _ if friend.role == TacticalRole::Warship => ships::warship_route(sector, friend),
            _ if friend.profile.afloat() => ships::route_to_home_port(sector, friend),
            Some(task) => goals::overland_route(situation, unit, friend.hex, vec![(task.goal, 0)])
                .or_else(|| goals::unit_route(situation, unit, friend.hex)),
            None if situation.stance == Stance::Attack => goals::unit_route(situation, unit, friend.hex),
            None => None,
        };
        let eager = situation.stance == Stance::Attack || !friend.profile.on_land() || !pursuers.is_empty();
        let haste = if task.is_some_and(|it| it.kind == TaskKind::Take) { sector.plan.urgency } else { 1.0 };
        let health = friend.profile.strength / f64::from(Strength::FULL.points());
        let mends = friend.profile.on_land() && super::refit::can_refit(sector, friend);
        let fitness = if mends { (2.0 * health / FIT_SHARE - 1.0).clamp(0.0, 1.0) } else { 1.0 };
        let march = if eager { weights.advance } else { weights.redeploy };
        let sea = &sector.weights.sea;
        let steaming = if sector.plan.ships_troops || !pursuers.is_empty() { sea.advance } else { sea.raid };
        let march = f64::from(if friend.profile.afloat() { steaming } else { march }) * haste * fitness;
        let riding = unit.transport.as_ref().filter(|_| unit.embarked.is_none());
        Self {
            sector,
            friend,
            reach: sector.reach(friend),
            route,
            task,
            threats: Threats::to(sector, friend),
            bases,
            mounted_profile: riding.map(|transport| {
                let mut profile = CombatProfile::of(sector.rules, unit, transport);
                profile.worth = friend.profile.worth + f64::from(transport.cost);
                profile
            }),
            advance_weight: march * (friend.profile.worth / TYPICAL_WORTH).sqrt() / march_speed(unit),
            support: SupportScorer::of(sector, friend, fitness),
            pursuers,
        }
    }

    /// The unit as it would stand on a hex.
    pub fn profile_on(&self, hex: Hex) -> CombatProfile<'a> {
        let mut profile = self.mounted_profile.filter(|_| self.reach.rides_to(hex)).unwrap_or(self.friend.profile);
        profile.entrenchment = if hex == self.friend.hex { profile.entrenchment } else { 0 };
        profile
    }

    pub fn score(&self, hex: Hex) -> HexScore {
        HexScore { danger: self.danger(hex, &self.profile_on(hex), None), ..self.score_without_danger(hex) }
    }

    pub fn danger(&self, hex: Hex, profile: &CombatProfile, target: Option<UnitId>) -> f64 {
        self.threats.danger_at(hex, profile, target)
    }

    pub fn ambush_cost(&self, hex: Hex) -> f64 {
        self.reach.route(self.sector.view, hex).map_or(0.0, |route| self.threats.ambush_cost(&route.path))
    }

    /// All but the danger, which takes longest.
    pub fn score_without_danger(&self, hex: Hex) -> HexScore {
        let sector = self.sector;
        let friend = self.friend;
        let fuel = self.bases.as_ref().map(|bases| bases.worth(sector.situation, friend.unit, &self.reach, hex));
        let stir = f64::from(hex != friend.hex) * weights::MOVE_COST;
        HexScore {
            advance: self.advance(hex) - stir + sector.misjudgement(friend.unit.id, hex),
            place: if friend.profile.on_land() { self.place(hex) } else { 0.0 },
            cover: if friend.profile.on_land() { self.cover(hex) } else { self.inshore_penalty(hex) },
            supply: fuel.map_or(0.0, |fuel| fuel + aircraft::repair_worth(sector, friend, hex)),
            support: self.support.worth(hex, self.mounted_profile.is_some() && self.reach.rides_to(hex)),
            scouting: self.support.scouting(sector, friend, hex),
            danger: 0.0,
        }
    }

    /// The hexes worth a look, its own first. An aircraft has too many to look at all.
    pub fn candidate_hexes(&self) -> impl Iterator<Item = Hex> {
        let near_goal = |hex: Hex| self.route.as_ref().is_some_and(|route| route.goal.distance(hex) <= 1);
        let stops = self.reach.destinations().iter().copied().filter(move |&hex| {
            !self.friend.role.flies()
                || (hex.col % 2 == 0 && hex.row % 2 == 0)
                || near_goal(hex)
                || self.bases.as_ref().is_some_and(|bases| bases.can_refuel_at(hex))
        });
        std::iter::once(self.friend.hex).chain(stops)
    }

    /// The best hex to end on. `more` is any further worth of a hex.
    pub fn best_hex(&self, more: impl Fn(Hex) -> f64) -> (f64, Hex) {
        let mut stops: Vec<(f64, Hex)> =
            self.candidate_hexes().map(|hex| (self.score_without_danger(hex).total() + more(hex), hex)).collect();
        stops.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut best = (f64::NEG_INFINITY, self.friend.hex);
        for (merit, hex) in stops {
            if merit <= best.0 {
                break;
            }
            let worth = merit - self.danger(hex, &self.profile_on(hex), None);
            if worth > best.0 {
                best = Some((worth - self.ambush_cost(hex), hex)).filter(|it| it.0 > best.0).unwrap_or(best);
            }
        }
        best
    }

    fn advance(&self, hex: Hex) -> f64 {
        if !self.pursuers.is_empty() {
            let gained = retreat::distance_to_pursuers(&self.pursuers, hex)
                - retreat::distance_to_pursuers(&self.pursuers, self.friend.hex);
            return self.advance_weight * gained * self.sector.weights.ground.flight.share();
        }
        let Some(route) = &self.route else { return 0.0 };
        let task = self.task.filter(|task| task.goal == route.goal);
        let near_enough = match (self.friend.role, task.map(|task| task.kind)) {
            (TacticalRole::Gun | TacticalRole::Flak, Some(TaskKind::Take)) => {
                u32::from(self.friend.unit.kind.range).max(2)
            }
            (TacticalRole::Gun | TacticalRole::Flak, Some(_)) => 1,
            (TacticalRole::Warship, _) => self.friend.unit.kind.range.into(),
            (TacticalRole::Rear, _) => 1,
            (_, Some(TaskKind::Defend)) => 2,
            _ => 0,
        };
        let gained = f64::from(route.length.max(near_enough)) - f64::from(route.remaining(hex).max(near_enough));
        let ahead = task.map_or(0, |task| task.main_body_distance.saturating_sub(hex.distance(task.goal)));
        self.advance_weight * (gained - f64::from(ahead) * self.sector.weights.ground.cohesion.share())
    }

    fn place(&self, hex: Hex) -> f64 {
        let sector = self.sector;
        let view = self.sector.view;
        let situation = self.sector.situation;
        let Some(place) = view.places.get(&hex) else { return 0.0 };
        let weights = &sector.weights.ground;
        let objective = situation.is_objective(hex);
        // At the end nothing counts but the flags.
        let stakes = sector.plan.urgency * (1.0 + 4.0 / f64::from(turns_left(view)).powi(2));
        if place.side() == Some(situation.side) {
            let needed = objective && situation.friends_on(hex, self.friend.unit).next().is_none();
            if needed && self.has_better_garrison(hex) {
                return -f64::from(weights.picket);
            }
            let fit = if self.friend.holds_line() { 1.0 } else { weights::GUN_GARRISON_SHARE };
            return if needed {
                f64::from(weights.garrison) * stakes * sector.plan.holding_factor * fit * self.capture_chance(hex)
            } else {
                0.0
            };
        }
        let prize = f64::from(objective) * f64::from(weights.objective) * stakes;
        if !self.profile_on(hex).captures || situation.stands_on_untaken(self.friend.unit, hex) {
            return -prize;
        }
        let award = if place.taken_by[situation.side] { 0.0 } else { f64::from(place.award.0) };
        let airfield = f64::from(view.terrain(hex).has(Feature::Airfield)) * f64::from(weights.airfield);
        let free = if view.sees(hex) {
            1.0
        } else if place.side().is_none() {
            0.7
        } else {
            0.1
        };
        (prize + airfield + award * weights.award.share()) * free
    }

    /// Whether a better garrison for an objective is at hand, and waits for the hex.
    fn has_better_garrison(&self, hex: Hex) -> bool {
        self.sector.incoming_garrison(hex).is_some_and(|relief| relief.unit.id != self.friend.unit.id)
    }

    /// From 0 to 1, how likely the enemy is to walk into an objective that is left empty.
    fn capture_chance(&self, hex: Hex) -> f64 {
        let sector = self.sector;
        if sector.is_last_half_turn {
            return 0.0;
        }
        let raiders = sector.enemies.iter().filter(|foe| foe.profile.captures).map(|foe| {
            let distance = foe.hex.distance(hex);
            let walks = u32::from(foe.profile.kind.movement);
            let rides = foe.unit.map_or(walks, |unit| speed(unit).into());
            let gets_there = distance <= walks && sector.enemy_reach(foe).cost(hex).is_some();
            foe.certainty * if gets_there { 1.0 } else { f64::from(distance <= rides) * RIDE_IN_CHANCE }
        });
        let landings = sector.enemies.iter().filter(|foe| {
            foe.profile.kind.is(Class::SeaTransport)
                && foe.hex.distance(hex) <= u32::from(foe.profile.kind.movement) + 2
        });
        let posted = self.task.is_some_and(|task| task.kind == TaskKind::Garrison && task.goal == hex);
        raiders
            .chain(landings.map(|foe| foe.certainty / 2.0))
            .fold(f64::from(posted) * 0.5, f64::max)
            .max(UNSEEN_RAID_CHANCE * self.threats.unseen_share(hex))
    }

    /// The entrenchment that it would have next turn.
    fn cover(&self, hex: Hex) -> f64 {
        let sector = self.sector;
        let unit = self.friend.unit;
        let weights = &self.sector.weights.ground;
        // On an island there is nowhere to hide from ships' guns but in a trench.
        let posted = self.task.is_some_and(|task| task.kind != TaskKind::Take && task.goal.distance(hex) <= 2);
        let defends = sector.situation.stance == Stance::Defend || posted && sector.plan.chooses_landings;
        let terrain = sector.view.terrain(hex);
        let level = if hex == self.friend.hex { unit.entrenchment.level } else { 0 }.max(terrain.entrenchment);
        // Armour is for counter-attacks, and does not cling to its scrapes.
        let digs = !unit.kind.is(Class::Tank)
            && self.pursuers.is_empty()
            && (defends || sector.plan.distance_to_front(hex) <= FRONT_DISTANCE);
        let cover =
            f64::from(digs) * f64::from(level) * f64::from(if defends { weights.trench } else { weights.cover });
        if FightTerrain::of(sector.view, hex).river {
            cover - weights::IN_RIVER + self.bridge_worth(hex)
        } else {
            cover
        }
    }

    /// A ship that lies in a port or off a beach is in the way.
    fn inshore_penalty(&self, hex: Hex) -> f64 {
        let view = self.sector.view;
        let kind = self.friend.profile.kind;
        let fouls = || view.size().around(hex).any(|next| !movement::can_stand(view, kind, next));
        -f64::from(self.friend.role == TacticalRole::Warship && fouls()) * weights::IN_THE_WAY
    }

    /// Holding a river hex open for the vehicles behind.
    fn bridge_worth(&self, hex: Hex) -> f64 {
        let route = self.route.as_ref().filter(|_| self.friend.role == TacticalRole::Bridger);
        route.map_or(0.0, |route| {
            crate::ai::tactics::hex_value::bridge_worth(self.sector.situation, self.friend.unit, route, hex)
        })
    }
}
