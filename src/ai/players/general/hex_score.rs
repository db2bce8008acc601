//! What it is worth to a unit to end its half-turn on a hex.

use std::sync::Arc;

use super::quick_combat::CombatProfile;
use super::sector::{Sector, SectorUnit};
use super::support::SupportScorer;
use super::surroundings::{self, SurroundingsScorer};
use super::tasks::{self, TaskKind, UnitTask, march_speed, turns_left};
use super::threat::Threats;
use super::{aircraft, hunt, refit, retreat, ships};
use crate::ai::analysis::distances::GoalRoute;
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::weights;
use crate::ai::tactics::air::AirBases;
use crate::ai::tactics::directives::{Directive, DirectiveKind};
use crate::ai::tactics::{goals, hex_value};
use crate::content::schema::{Class, Feature, Stance};
use crate::game::rules::classic::combat::FightTerrain;
use crate::game::rules::classic::movement::{self, Reach};
use crate::game::{Strength, UnitId};
use crate::grid::Hex;
use crate::sort::StableSort;

/// An advance counts at its plain weight for a unit of this worth. It counts for more with a dearer unit, which has
/// more to contribute.
pub const TYPICAL_WORTH: f64 = 130.0;
/// Entrenchment and support count within this many hexes of the enemy.
pub const FRONT_DISTANCE: u32 = 6;
/// The chance that an enemy takes an empty objective that it can reach only in its transport.
const RIDE_IN_CHANCE: f64 = 0.6;
/// The chance that an enemy comes from unseen ground to take an empty objective.
const UNSEEN_RAID_CHANCE: f64 = 0.5;

/// The parts of a hex's worth, in prestige.
#[derive(Clone, Copy, Debug, Default)]
pub struct HexScore {
    /// Getting nearer to its goal, or farther from its pursuers.
    pub advance: f64,
    /// Taking or holding the place there.
    pub place: f64,
    pub cover: f64,
    /// Fuel, ammunition and repairs.
    pub supply: f64,
    /// Having targets for next turn, and friends to support.
    pub support: f64,
    pub scouting: f64,
    pub danger: f64,
}

impl HexScore {
    pub fn total(&self) -> f64 {
        self.advance + self.place + self.cover + self.supply + self.support + self.scouting - self.danger
    }
}

/// Scores the hexes that one unit can move to.
pub struct HexScorer<'a> {
    pub sector: &'a Sector<'a>,
    pub friend: &'a SectorUnit<'a>,
    pub reach: Arc<Reach>,
    pub route: Option<GoalRoute>,
    pub task: Option<UnitTask>,
    directive: Option<Directive>,
    pub threats: Threats<'a>,
    bases: Option<AirBases>,
    mounted_profile: Option<CombatProfile<'a>>,
    /// What a movement point towards the goal is worth.
    advance_weight: f64,
    /// An aircraft on patrol need come no nearer than this to its goal.
    patrol_distance: u32,
    support: SupportScorer,
    surroundings: SurroundingsScorer<'a>,
    pursuers: Vec<Hex>,
    /// It is to break contact, and refit later.
    pub is_withdrawing: bool,
}

impl<'a> HexScorer<'a> {
    pub fn new(sector: &'a Sector<'a>, friend: &'a SectorUnit<'a>) -> Self {
        let unit = friend.unit;
        let directive = Directive::of(sector.overview, unit);
        let task = match &directive {
            Some(directive) => tasks::ordered_task(sector.overview, unit, directive),
            None => sector.plan.tasks.get(&unit.id).copied(),
        };
        let pursuers = retreat::pursuers(sector, friend);
        let is_fleeing = !pursuers.is_empty();

        let mut fitness = 1.0;
        if friend.profile.on_land() && refit::can_refit(sector, friend) {
            let health = friend.profile.strength / f64::from(Strength::FULL.points());
            fitness = (2.0 * health / sector.weights.ground.fitness.share().max(0.01) - 1.0).clamp(0.0, 1.0);
        }
        let urgency = if task.is_some_and(|it| it.kind == TaskKind::Take) { sector.plan.urgency } else { 1.0 };
        let mut turn_of_advance = base_advance_weight(sector, friend, is_fleeing) * urgency * fitness;
        turn_of_advance *= sector.plan.variation.posture.advance.share() * surroundings::advance_factor(sector, friend);
        if let Some(directive) = &directive {
            turn_of_advance = ordered_advance_weight(sector, friend, directive, fitness).max(turn_of_advance);
        }
        let mut patrol_distance = 0;
        if let Some(patrol) = aircraft::patrol_weights(sector, friend)
            && !is_fleeing
            && directive.is_none()
            && aircraft::is_patrolling(sector, friend)
        {
            turn_of_advance *= patrol.advance.share();
            patrol_distance = patrol.distance.into();
        }

        let mut mounted_profile = None;
        if let Some(transport) = &unit.transport
            && unit.embarked.is_none()
        {
            let mut profile = CombatProfile::of(sector.view, unit, transport);
            profile.worth = friend.profile.worth + f64::from(transport.cost);
            mounted_profile = Some(profile);
        }

        let mut scorer = Self {
            sector,
            friend,
            reach: sector.reach(friend),
            route: if is_fleeing { None } else { choose_route(sector, friend, task) },
            task,
            directive,
            threats: Threats::to(sector, friend),
            bases: friend.role.flies().then(|| AirBases::of(sector.overview, unit, friend.hex)),
            mounted_profile,
            advance_weight: turn_of_advance * (friend.profile.worth / TYPICAL_WORTH).sqrt() / march_speed(unit),
            patrol_distance,
            support: SupportScorer::of(sector, friend, fitness),
            surroundings: SurroundingsScorer::of(sector, friend),
            pursuers,
            is_withdrawing: false,
        };
        scorer.is_withdrawing = refit::should_withdraw(&scorer);
        scorer
    }

    /// The unit's profile if it ends its move on `hex`.
    pub fn profile_on(&self, hex: Hex) -> CombatProfile<'a> {
        let mut profile = match self.mounted_profile {
            Some(mounted) if self.reach.rides_to(hex) => mounted,
            _ => self.friend.profile,
        };
        if hex != self.friend.hex {
            profile.entrenchment = 0;
        }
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

    /// The score without its danger, which is the slowest part to compute.
    pub fn score_without_danger(&self, hex: Hex) -> HexScore {
        let sector = self.sector;
        let friend = self.friend;
        let fuel = self.bases.as_ref().map(|bases| bases.worth(sector.overview, friend.unit, &self.reach, hex));
        let withdrawal = if self.is_withdrawing { refit::withdrawal_worth(sector, friend, hex) } else { 0.0 };
        let move_cost = f64::from(hex != friend.hex) * weights::MOVE_COST;
        HexScore {
            advance: self.advance(hex) - move_cost + sector.misjudgement(friend.unit.id, hex),
            place: if friend.profile.flies() { 0.0 } else { self.place(hex) },
            cover: if friend.profile.on_land() { self.cover(hex) } else { self.inshore_penalty(hex) },
            supply: withdrawal + fuel.map_or(0.0, |fuel| fuel + aircraft::repair_worth(sector, friend, hex)),
            support: self.support.worth(hex, self.mounted_profile.is_some() && self.reach.rides_to(hex))
                + self.surroundings.worth(hex),
            scouting: self.support.scouting(sector, friend, hex),
            danger: 0.0,
        }
    }

    /// The hexes to score, starting with the unit's own.
    pub fn candidate_hexes(&self) -> impl Iterator<Item = Hex> {
        let near_goal = |hex: Hex| self.route.as_ref().is_some_and(|route| route.goal.distance(hex) <= 1);
        let samples = self.sector.plan.limits.for_unit(&self.friend.profile).samples_hexes;
        let stops = self.reach.destinations().iter().copied().filter(move |&hex| {
            !samples
                || (hex.col % 2 == 0 && hex.row % 2 == 0)
                || near_goal(hex)
                || self.bases.as_ref().is_some_and(|bases| bases.can_refuel_at(hex))
        });
        std::iter::once(self.friend.hex).chain(stops)
    }

    /// The best hex to end on, with its worth. `extra` is added to each hex's score.
    pub fn best_hex(&self, extra: impl Fn(Hex) -> f64) -> (f64, Hex) {
        let scored = self.candidate_hexes().map(|hex| (self.score_without_danger(hex).total() + extra(hex), hex));
        let mut candidates: Vec<(f64, Hex)> = scored.collect();
        candidates.stable_sort_by(|a, b| b.0.total_cmp(&a.0));

        // Danger and ambush only lower a score, so they are computed only for a hex that could still be the best.
        let mut best_worth = f64::NEG_INFINITY;
        let mut best_hex = self.friend.hex;
        for (upper_bound, hex) in candidates {
            if upper_bound <= best_worth {
                break;
            }
            let mut worth = upper_bound - self.danger(hex, &self.profile_on(hex), None);
            if worth > best_worth {
                worth -= self.ambush_cost(hex);
            }
            if worth > best_worth {
                best_worth = worth;
                best_hex = hex;
            }
        }
        (best_worth, best_hex)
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
            (TacticalRole::Rear, _) => hunt::carrier_standoff(self.sector, self.friend).unwrap_or(1),
            (_, Some(TaskKind::Defend)) => 2,
            _ => self.patrol_distance,
        };
        let gained = f64::from(route.length.max(near_enough)) - f64::from(route.remaining(hex).max(near_enough));
        let ahead = task.map_or(0, |task| task.main_body_distance.saturating_sub(hex.distance(task.goal)));
        self.advance_weight * (gained - f64::from(ahead) * self.sector.weights.ground.cohesion.share())
    }

    /// Objectives count for more as the end nears, when nothing else will.
    fn stakes(&self) -> f64 {
        self.sector.plan.urgency * (1.0 + 4.0 / f64::from(turns_left(self.sector.view)).powi(2))
    }

    /// What it is worth to keep the enemy out of an objective.
    pub fn worth_of_holding(&self) -> f64 {
        f64::from(self.sector.weights.ground.garrison) * self.stakes() * self.sector.plan.holding_factor
    }

    fn place(&self, hex: Hex) -> f64 {
        let sector = self.sector;
        let view = sector.view;
        let overview = sector.overview;
        let Some(place) = view.places.get(&hex) else { return 0.0 };
        let weights = &sector.weights.ground;
        let is_objective = overview.is_objective(hex);

        if place.side() == Some(overview.side) {
            let unit = self.friend.unit;
            let is_ordered_elsewhere = self.directive.as_ref().is_some_and(|orders| !orders.has_arrived(unit, hex));
            if !is_objective || is_ordered_elsewhere || overview.friends_on(hex, unit).next().is_some() {
                return 0.0;
            }
            if self.has_better_garrison(hex) || self.friend.profile.afloat() || self.friend.role == TacticalRole::Rear {
                return -f64::from(weights.picket);
            }
            let suitability = if self.friend.holds_line() { 1.0 } else { weights::GUN_GARRISON_SHARE };
            return self.worth_of_holding() * suitability * self.capture_chance(hex);
        }

        let prize = f64::from(is_objective) * f64::from(weights.objective) * self.stakes();
        if !self.profile_on(hex).captures || overview.stands_on_untaken(self.friend.unit, hex) {
            return -prize;
        }
        let award = if place.taken_by[overview.side] { 0.0 } else { f64::from(place.award.0) };
        let airfield = f64::from(view.terrain(hex).has(Feature::Airfield)) * f64::from(weights.airfield);
        let chance_of_being_empty = match place.side() {
            _ if view.sees(hex) => 1.0,
            None => 0.7,
            Some(_) => 0.1,
        };
        (prize + airfield + award * weights.award.share()) * chance_of_being_empty
    }

    /// Whether another unit has the task of garrisoning this objective, and is waiting beside it.
    fn has_better_garrison(&self, hex: Hex) -> bool {
        self.sector.incoming_garrison(hex).is_some_and(|relief| relief.unit.id != self.friend.unit.id)
    }

    /// The chance that the enemy takes an objective that is left empty.
    fn capture_chance(&self, hex: Hex) -> f64 {
        let sector = self.sector;
        if sector.is_last_half_turn {
            return 0.0;
        }
        let is_own_task = self.task.is_some_and(|task| task.kind == TaskKind::Garrison && task.goal == hex);
        let mut chance: f64 = if is_own_task { 0.5 } else { 0.0 };
        for foe in &sector.enemies {
            let distance = foe.hex.distance(hex);
            let movement = u32::from(foe.profile.kind.movement);
            if foe.profile.captures {
                let mounted_movement = foe.unit.map_or(movement, |unit| speed(unit).into());
                if distance <= movement && sector.enemy_reach(foe).cost(hex).is_some() {
                    chance = chance.max(foe.certainty);
                } else if distance <= mounted_movement {
                    chance = chance.max(foe.certainty * RIDE_IN_CHANCE);
                }
            }
            if foe.profile.kind.is(Class::SeaTransport) && distance <= movement + 2 {
                chance = chance.max(foe.certainty / 2.0);
            }
        }
        chance.max(UNSEEN_RAID_CHANCE * self.threats.unseen_share(hex))
    }

    /// The worth of the entrenchment that the unit would have next turn.
    fn cover(&self, hex: Hex) -> f64 {
        let sector = self.sector;
        let unit = self.friend.unit;
        let weights = &sector.weights.ground;
        // On an island, entrenchment is the only protection from ships' guns.
        let guards_objective =
            self.task.is_some_and(|task| task.kind != TaskKind::Take && task.goal.distance(hex) <= 2);
        let defends = sector.overview.stance == Stance::Defend || (guards_objective && sector.plan.chooses_landings);
        // Tanks are for counter-attacks, so entrenchment should not keep them in place.
        let wants_cover = !unit.kind.is(Class::Tank)
            && self.pursuers.is_empty()
            && (defends || sector.plan.distance_to_front(hex) <= FRONT_DISTANCE);

        let mut worth = 0.0;
        if wants_cover {
            let kept = if hex == self.friend.hex { unit.entrenchment.level } else { 0 };
            let level = kept.max(sector.view.terrain(hex).entrenchment);
            worth = f64::from(level) * f64::from(if defends { weights.trench } else { weights.cover });
        }
        if FightTerrain::of(sector.view, hex).river {
            worth = worth - weights::IN_RIVER + self.bridge_worth(hex);
        }
        worth
    }

    /// A warship in a port or beside a beach is in the way of transports.
    fn inshore_penalty(&self, hex: Hex) -> f64 {
        let view = self.sector.view;
        let kind = self.friend.profile.kind;
        let is_inshore = || view.size().around(hex).any(|next| !movement::can_stand(view, kind, next));
        -f64::from(self.friend.role == TacticalRole::Warship && is_inshore()) * weights::IN_THE_WAY
    }

    /// The worth of a bridging unit standing on a river hex.
    fn bridge_worth(&self, hex: Hex) -> f64 {
        match &self.route {
            Some(route) if self.friend.role == TacticalRole::Bridger => {
                hex_value::bridge_worth(self.sector.overview, self.friend.unit, route, hex)
            }
            _ => 0.0,
        }
    }
}

fn choose_route(sector: &Sector, friend: &SectorUnit, task: Option<UnitTask>) -> Option<GoalRoute> {
    let overview = sector.overview;
    if task.is_none() && Directive::of(overview, friend.unit).is_some() {
        return goals::unit_route(overview, friend.unit, friend.hex);
    }
    if task.is_none()
        && let Some(route) = hunt::route(sector, friend)
    {
        return Some(route);
    }
    if friend.role.flies() {
        return aircraft::idle_route(sector, friend);
    }
    if friend.role == TacticalRole::Warship {
        return ships::warship_route(sector, friend);
    }
    if friend.profile.afloat() {
        return ships::route_to_home_port(sector, friend);
    }
    if let Some(task) = task
        && let Some(route) = goals::overland_route(overview, friend.unit, friend.hex, vec![(task.goal, 0)])
    {
        return Some(route);
    }
    // A defender's unit with no task stays where it is.
    if task.is_none() && overview.stance != Stance::Attack {
        return None;
    }
    goals::unit_route(overview, friend.unit, friend.hex)
}

/// The weight, from the rules, of a whole turn's advance by this kind of unit.
fn base_advance_weight(sector: &Sector, friend: &SectorUnit, is_fleeing: bool) -> f64 {
    let weights = sector.weights;
    if friend.profile.afloat() {
        let hurries = sector.plan.ships_troops || is_fleeing || !sector.plan.prey.is_empty();
        return f64::from(if hurries { weights.sea.advance } else { weights.sea.raid });
    }
    let hurries = sector.overview.stance == Stance::Attack || !friend.profile.on_land() || is_fleeing;
    f64::from(if hurries { weights.ground.advance } else { weights.ground.redeploy })
}

/// The weight of a whole turn's advance by a unit with orders. It presses on even if its side is defending, and a
/// retreat does not wait for replacements.
fn ordered_advance_weight(sector: &Sector, friend: &SectorUnit, directive: &Directive, fitness: f64) -> f64 {
    let ground = &sector.weights.ground;
    let weight = f64::from(ground.advance) * ground.obedience.share();
    match directive.kind {
        DirectiveKind::Attack => weight * fitness,
        _ if directive.has_arrived(friend.unit, friend.hex) => 0.0,
        _ => weight,
    }
}
