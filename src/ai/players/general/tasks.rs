//! Assigning the army to objectives. Garrisons come first. Then each objective gets the force that it needs, starting
//! with the one that can be won soonest.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use super::plan::{KnownEnemy, TurnPlan, current_worth};
use super::quick_combat::full_worth;
use super::{landing, urgency};
use crate::ai::analysis::best;
use crate::ai::analysis::landmasses::Landmasses;
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::tactics::directives::{Directive, DirectiveKind};
use crate::ai::tactics::goals;
use crate::content::schema::{Class, Domain, Stance, Trait};
use crate::game::{Unit, UnitId, View};
use crate::grid::Hex;
use crate::sort::StableSort;

/// A unit is considered for this many of the nearest objectives to take, and as many to hold.
const OBJECTIVES_CONSIDERED: usize = 4;
/// The march to an objective farther away than this is estimated from the distance, with no path search.
const MAX_TRACED_DISTANCE: u32 = 20;
/// The enemy is always assumed to have unseen forces of at least this share of the side's own.
const MIN_HIDDEN_SHARE: f64 = 0.1;
/// The turns added to the time for taking an objective if none of the force that it needs can be found.
const SHORTFALL_TURNS: f64 = 6.0;
/// The hexes that the main body of an attack covers in a turn.
const MARCH_SPEED: u32 = 3;
/// The turns that it takes to capture a place once the attackers are there.
const TURNS_TO_CAPTURE: f64 = 2.0;
/// A unit must be stronger than this to be relied on as a garrison.
pub const FIT_STRENGTH: u8 = 6;
/// Above this holding factor, it garrisons every objective within `DASH_DISTANCE` of the enemy.
const VITAL_HOLDING_FACTOR: f64 = 1.7;
const DASH_DISTANCE: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskKind {
    Take,
    /// Stay near an objective that the side owns.
    Defend,
    /// Stand on an objective that the side owns.
    Garrison,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UnitTask {
    pub kind: TaskKind,
    pub goal: Hex,
    /// The distance from the goal at which the main body of the attack will be after this half-turn.
    pub main_body_distance: u32,
}

struct ObjectivePlan {
    hex: Hex,
    own: bool,
    /// The worth of the enemies there, known and supposed.
    enemy_force: f64,
    /// The force that it wants to send.
    need: f64,
    /// The units that could go, the nearest first: the turns that each would take, and its index in `troops`.
    candidates: Vec<(f64, usize)>,
    /// The indices in `troops` of the units that have been assigned to it.
    sent: Vec<usize>,
}

struct AssignableUnit<'a> {
    unit: &'a Unit,
    hex: Hex,
    force: f64,
    line: bool,
    /// The objectives that it could go to: the turns that it would take, and the index in `objectives`.
    marches: Vec<(f64, usize)>,
    task: Option<(TaskKind, usize)>,
}

struct TaskPlanner<'a> {
    overview: &'a BattleOverview<'a>,
    objectives: Vec<ObjectivePlan>,
    troops: Vec<AssignableUnit<'a>>,
    turns_left: f64,
}

/// The hexes that a unit covers in a turn on a long march.
pub fn march_speed(unit: &Unit) -> f64 {
    f64::from(unit.kind.movement).max(0.6 * f64::from(speed(unit))).max(2.0)
}

/// The turns that are left, including this one.
pub fn turns_left(view: &View) -> u16 {
    view.last_turn.saturating_sub(view.turn.0) + 1
}

/// The task that follows from a land unit's orders from the scenario.
pub fn ordered_task(overview: &BattleOverview, unit: &Unit, directive: &Directive) -> Option<UnitTask> {
    if unit.domain() != Domain::Land {
        return None;
    }
    let here = unit.hex()?;
    let goal = directive.route(overview, unit, here)?.goal;
    let view = overview.view;
    let is_own_place = view.owner(goal) == Some(overview.side);
    let must_take = !is_own_place && (directive.kind == DirectiveKind::Attack || view.places.contains_key(&goal));
    let kind = if is_own_place && TacticalRole::of(unit).is_line() {
        TaskKind::Garrison
    } else if !directive.has_arrived(unit, here) || must_take {
        TaskKind::Take
    } else {
        TaskKind::Defend
    };
    Some(UnitTask { kind, goal, main_body_distance: 0 })
}

pub struct TaskAssignment {
    pub tasks: BTreeMap<UnitId, UnitTask>,
    /// Multiplies the worth of advancing.
    pub urgency: f64,
    /// The ratio of the side's land forces to the enemy's.
    pub odds: f64,
    /// The turns that the enemy at each objective still to be taken is likely to add to taking it.
    pub delays: BTreeMap<Hex, f64>,
}

/// Free units that could be sent to one objective.
struct TaskParty {
    /// Indices in `troops`.
    members: Vec<usize>,
    /// The mean number of turns that they would take, weighted by their force.
    turns: f64,
    /// The share of the objective's need that would then be met.
    share_met: f64,
}

/// Each unit's task, how urgent the advance is, and the odds between the armies.
pub fn assign_tasks(overview: &BattleOverview, plan: &TurnPlan, known: &[KnownEnemy]) -> TaskAssignment {
    let view = overview.view;
    let mut troops = Vec::new();
    for unit in &plan.turn_start.units {
        let Some(hex) = unit.hex() else { continue };
        let role = if landing::is_afloat(view, unit) { TacticalRole::ashore(unit) } else { TacticalRole::of(unit) };
        let takes_tasks = role.is_line() || matches!(role, TacticalRole::Gun | TacticalRole::Flak);
        if takes_tasks && speed(unit) > 0 && !plan.turn_start.ordered.contains(&unit.id) {
            let force = if role == TacticalRole::Flak { 0.0 } else { current_worth(view, unit) };
            troops.push(AssignableUnit { unit, hex, force, line: role.is_line(), marches: Vec::new(), task: None });
        }
    }

    let mut planner = TaskPlanner { overview, objectives: Vec::new(), troops, turns_left: turns_left(view).into() };
    planner.list_objectives(plan, known);
    planner.measure_marches();
    planner.assign_garrisons(plan, known);
    planner.assign_parties();
    planner.assign_the_rest(plan);

    let own_force: f64 = planner.troops.iter().map(|troop| troop.force).sum();
    let enemy_force = planner.hidden_force(plan, known) + known.iter().map(|enemy| enemy.force).sum::<f64>();
    let odds = own_force / enemy_force.max(1.0);
    let urgency = urgency::of(overview, planner.objectives.len(), &planner.turns_to_take(), odds);
    let to_take = planner.objectives.iter().filter(|objective| !objective.own);
    let delays = to_take.map(|it| (it.hex, SHORTFALL_TURNS * (it.need / own_force.max(1.0)).min(1.0))).collect();
    TaskAssignment { tasks: planner.tasks(), urgency, odds, delays }
}

impl TaskPlanner<'_> {
    /// Lists the objectives, with the enemy's force at each and the force that it needs.
    fn list_objectives(&mut self, plan: &TurnPlan, known: &[KnownEnemy]) {
        let overview = self.overview;
        let view = self.overview.view;
        let weights = &view.rules().general.plan;
        let attacks = overview.stance == Stance::Attack;
        let victory_targets =
            known.iter().filter(|it| attacks && overview.victory_units().contains(&it.id)).map(|it| (it.hex, false));
        let objectives = overview.objectives().map(|hex| (hex, plan.owner(hex) == Some(overview.side)));
        let places: BTreeMap<Hex, bool> = objectives.chain(victory_targets).collect();
        let to_take = places.values().filter(|own| !**own).count();
        let hidden = self.hidden_force(plan, known) / to_take.max(1) as f64;
        let objective = |(hex, own)| ObjectivePlan {
            hex,
            own,
            enemy_force: 0.0,
            need: 0.0,
            candidates: Vec::new(),
            sent: Vec::new(),
        };
        self.objectives = places.into_iter().map(objective).collect();

        // An enemy between two objectives is shared between them.
        let alarm = f64::from(weights.alarm) + 1.0;
        for enemy in known {
            let nearness = |objective: &ObjectivePlan| {
                (1.5 * (1.0 - f64::from(objective.hex.distance(enemy.hex)) / alarm)).clamp(0.0, 1.0)
            };
            let total = self.objectives.iter().map(nearness).sum::<f64>().max(1.0).sqrt();
            for objective in &mut self.objectives {
                objective.enemy_force += enemy.force * nearness(objective) / total;
            }
        }
        for objective in &mut self.objectives {
            if objective.own {
                objective.need = objective.enemy_force * weights.defence.share();
                continue;
            }
            let is_in_sight = self.troops.iter().any(|troop| troop.hex.distance(objective.hex) <= 2);
            objective.enemy_force += if is_in_sight { hidden / 2.0 } else { hidden };
            // A defender needs twice the force to attack a place that it never owned.
            let caution = if attacks || !goals::began_as_the_enemys(overview, objective.hex) { 1.0 } else { 2.0 };
            objective.need = (objective.enemy_force * weights.superiority.share() * caution).max(1.0);
        }
    }

    /// The force that the enemy is assumed to have besides the units that are known.
    fn hidden_force(&self, plan: &TurnPlan, known: &[KnownEnemy]) -> f64 {
        let view = self.overview.view;
        let side = self.overview.side;
        let land_worth = |kind: &crate::content::UnitType| {
            if kind.class.domain() == Domain::Land { full_worth(view.rules(), kind, 0) } else { 0.0 }
        };
        let own = view.opening_army().map(|it| land_worth(&it.kind));
        let killed = view.losses[..plan.turn_start.loss_count]
            .iter()
            .filter(|it| it.side != side)
            .map(|it| land_worth(&it.kind));
        let supposed = own.sum::<f64>() * view.rules().general.plan.parity.share();
        let unseen = supposed - killed.sum::<f64>() - known.iter().map(|it| it.force).sum::<f64>();
        unseen.max(MIN_HIDDEN_SHARE * self.troops.iter().map(|troop| troop.force).sum::<f64>())
    }

    /// Finds how many turns each unit needs to reach each of its nearest objectives.
    fn measure_marches(&mut self) {
        let overview = self.overview;
        let landmasses = LazyCell::new(|| Landmasses::of(overview));
        let turns_to = |troop: &AssignableUnit, objective: &ObjectivePlan| {
            if landing::is_afloat(overview.view, troop.unit) {
                // Troops at sea would come too late to hold a place, so they are only sent to take one.
                if objective.own {
                    return None;
                }
                return landing::turns_to_goal(overview, troop.unit, troop.hex, objective.hex);
            }
            let distance = troop.hex.distance(objective.hex);
            let length = if distance <= MAX_TRACED_DISTANCE {
                goals::overland_route(overview, troop.unit, troop.hex, vec![(objective.hex, 0)])?.length
            } else if landmasses.as_ref().is_none_or(|it| it.landmass(troop.hex) == it.landmass(objective.hex)) {
                distance * 3 / 2
            } else {
                return None;
            };
            Some(f64::from(length) / march_speed(troop.unit))
        };

        let mut nearest_first: Vec<usize> = (0..self.objectives.len()).collect();
        for (index, troop) in self.troops.iter_mut().enumerate() {
            nearest_first.sort_unstable_by_key(|&at| (self.objectives[at].hex.distance(troop.hex), at));
            let mut considered_to_take = 0;
            let mut considered_to_hold = 0;
            for &at in &nearest_first {
                let objective = &mut self.objectives[at];
                let considered = if objective.own { &mut considered_to_hold } else { &mut considered_to_take };
                *considered += 1;
                if *considered <= OBJECTIVES_CONSIDERED
                    && let Some(turns) = turns_to(troop, objective)
                {
                    troop.marches.push((turns, at));
                    objective.candidates.push((turns, index));
                }
            }
        }
        for objective in &mut self.objectives {
            objective.candidates.stable_sort_by(|a, b| a.0.total_cmp(&b.0));
        }
    }

    fn send(&mut self, troop: usize, kind: TaskKind, objective: usize) {
        self.troops[troop].task = Some((kind, objective));
        self.objectives[objective].sent.push(troop);
    }

    /// Garrisons each objective that the enemy could reach with a cheap unit that is near it, infantry if possible.
    fn assign_garrisons(&mut self, plan: &TurnPlan, known: &[KnownEnemy]) {
        // Objectives that have a unit on them come first, so that no other objective takes it away.
        let mut held: Vec<usize> = (0..self.objectives.len()).filter(|&at| self.objectives[at].own).collect();
        held.stable_sort_by_key(|&at| {
            let objective = &self.objectives[at];
            let is_empty = objective.candidates.first().is_none_or(|&(turns, _)| turns > 0.0);
            (is_empty, plan.distance_to_front(objective.hex))
        });
        for at in held {
            let objective = &self.objectives[at];
            let Some(max_turns) = self.turns_allowed_for_garrison(objective, plan, known) else { continue };
            let options = objective.candidates.iter().filter_map(|&(turns, index)| {
                let troop = &self.troops[index];
                if !troop.line || troop.task.is_some() || turns > max_turns {
                    return None;
                }
                // An attacker needs its assault engineers at the front as much as its tanks.
                let is_engineer =
                    troop.unit.kind.has(Trait::IgnoresEntrenchment) && self.overview.stance == Stance::Attack;
                let class_penalty = if troop.unit.kind.is(Class::Infantry) && !is_engineer { 0.0 } else { 1.5 };
                let damage_penalty = if troop.unit.strength_points() < FIT_STRENGTH { 2.0 } else { 0.0 };
                let cost = turns.ceil() + (class_penalty + damage_penalty) + f64::from(troop.unit.kind.cost) / 400.0;
                Some((-cost, index))
            });
            if let Some((_, troop)) = best(options) {
                self.send(troop, TaskKind::Garrison, at);
            }
        }
    }

    /// How many turns away a garrison for the objective may be, or `None` if it needs no garrison.
    fn turns_allowed_for_garrison(
        &self,
        objective: &ObjectivePlan,
        plan: &TurnPlan,
        known: &[KnownEnemy],
    ) -> Option<f64> {
        let view = self.overview.view;
        // Troops that can walk to no enemy objective might as well dig in against a landing.
        let is_stranded = |index: usize| self.troops[index].marches.iter().all(|&(_, at)| self.objectives[at].own);
        let has_idle_troops =
            plan.chooses_landings && objective.candidates.first().is_some_and(|&(_, index)| is_stranded(index));
        if self.overview.stance == Stance::Defend || has_idle_troops {
            return Some(self.turns_left.min(6.0));
        }

        let weights = &view.rules().general.plan;
        let is_endgame = self.turns_left <= weights.endgame.into();
        let alarm = u32::from(weights.alarm) * if is_endgame { 2 } else { 1 };
        let distance_to_front = plan.distance_to_front(objective.hex);
        let has_enemy_near = known.iter().any(|enemy| enemy.captures && enemy.hex.distance(objective.hex) <= alarm);
        let is_vital =
            plan.holding_factor > VITAL_HOLDING_FACTOR && distance_to_front <= DASH_DISTANCE && view.turn.0 > 1;
        let is_needed = has_enemy_near || is_vital || (is_endgame && distance_to_front <= alarm);
        is_needed.then_some(self.turns_left.min(weights.garrison_march.share()))
    }

    /// The nearest free units that would meet an objective's need. An attack must include a unit of the line.
    fn choose_party(&self, objective: &ObjectivePlan) -> Option<TaskParty> {
        // A place of its own must be reached before it falls.
        let max_turns = if objective.own { self.turns_left.min(4.0) } else { self.turns_left };
        let mut total_force: f64 = objective.sent.iter().map(|&index| self.troops[index].force).sum();
        let mut needs_line_unit = !objective.own;
        let mut members = Vec::new();
        let mut party_force = 0.0;
        let mut weighted_turns = 0.0;
        for &(turns, index) in &objective.candidates {
            let needs_force = total_force < objective.need;
            if turns > max_turns || !(needs_force || needs_line_unit) {
                break;
            }
            let troop = &self.troops[index];
            if troop.task.is_none() && troop.force > 0.0 && (troop.line || needs_force) {
                members.push(index);
                total_force += troop.force;
                party_force += troop.force;
                weighted_turns += turns * troop.force;
                needs_line_unit &= !troop.line;
            }
        }
        if needs_line_unit || members.is_empty() {
            return None;
        }
        let share_met = (total_force / objective.need).min(1.0);
        Some(TaskParty { members, turns: weighted_turns / party_force, share_met })
    }

    /// Sends a party to the objective that can be dealt with soonest, and repeats while any is worth sending.
    fn assign_parties(&mut self) {
        let mut open: Vec<usize> = (0..self.objectives.len()).filter(|&at| self.objectives[at].need > 0.0).collect();
        // An attacker makes one attack even if it lacks the force for any.
        let mut must_attack = self.overview.stance == Stance::Attack;
        let sufficiency = self.overview.view.rules().general.plan.sufficiency.share().min(0.99);
        loop {
            let options = open.iter().filter_map(|&at| {
                let objective = &self.objectives[at];
                let party = self.choose_party(objective)?;
                if !objective.own && party.share_met <= sufficiency && !must_attack {
                    return None;
                }
                let delay = if objective.own { 0.0 } else { SHORTFALL_TURNS * (1.0 - party.share_met) };
                Some((-party.turns - delay, (at, party)))
            });
            let Some((_, (at, party))) = best(options) else { return };
            let kind = if self.objectives[at].own { TaskKind::Defend } else { TaskKind::Take };
            for troop in party.members {
                self.send(troop, kind, at);
            }
            must_attack &= kind != TaskKind::Take;
            open.retain(|&other| other != at);
        }
    }

    /// Sends each unit that is left to the nearest attack or defence. It prefers an objective that already has a party,
    /// and one that suits the side's stance.
    fn assign_the_rest(&mut self, plan: &TurnPlan) {
        let attacks = self.overview.stance == Stance::Attack;
        let chosen: Vec<bool> =
            self.objectives.iter().map(|objective| !objective.sent.is_empty() && objective.need > 0.0).collect();
        for index in (0..self.troops.len()).filter(|&index| self.troops[index].task.is_none()).collect::<Vec<_>>() {
            let offers = self.troops[index].marches.iter().filter_map(|&(turns, at)| {
                let detour = match (self.objectives[at].own, chosen[at], attacks) {
                    (false, true, true) | (true, true, false) => 0.0,
                    (false, true, false) => 2.0,
                    (true, true, true) | (false, false, true) => 4.0,
                    (true, false, _) if plan.chooses_landings => 20.0,
                    (true, false, _) | (false, false, false) => return None,
                };
                Some((-turns - detour, at))
            });
            if let Some((_, at)) = best(offers) {
                self.send(index, if self.objectives[at].own { TaskKind::Defend } else { TaskKind::Take }, at);
            }
        }
    }

    fn tasks(&self) -> BTreeMap<UnitId, UnitTask> {
        let distances: Vec<u32> = self.objectives.iter().map(|objective| self.main_body_distance(objective)).collect();
        let mut tasks = BTreeMap::new();
        for troop in &self.troops {
            if let Some((kind, at)) = troop.task {
                let task = UnitTask { kind, goal: self.objectives[at].hex, main_body_distance: distances[at] };
                tasks.insert(troop.unit.id, task);
            }
        }
        tasks
    }

    /// How far from an objective the main body of its attack will be after this half-turn. The main body is the nearest
    /// units that together match the enemy there, or make up half of the attack.
    fn main_body_distance(&self, objective: &ObjectivePlan) -> u32 {
        if objective.own {
            return 0;
        }
        let mut party: Vec<&AssignableUnit> = objective.sent.iter().map(|&index| &self.troops[index]).collect();
        party.stable_sort_by_key(|troop| troop.hex.distance(objective.hex));
        let total_force: f64 = party.iter().map(|troop| troop.force).sum();
        let mut force_wanted = objective.enemy_force.min(total_force / 2.0);
        for troop in party {
            force_wanted -= troop.force;
            if force_wanted <= 0.0 {
                return troop.hex.distance(objective.hex).saturating_sub(MARCH_SPEED + 1);
            }
        }
        0
    }

    /// The turns that it would take to capture each objective that the side lacks, the quickest first.
    fn turns_to_take(&self) -> Vec<f64> {
        let mut turns = Vec::new();
        for objective in self.objectives.iter().filter(|objective| !objective.own) {
            let line = self.troops.iter().filter(|troop| troop.line);
            let distance = line.map(|troop| troop.hex.distance(objective.hex)).min().unwrap_or(0);
            turns.push(TURNS_TO_CAPTURE + f64::from(distance) / f64::from(MARCH_SPEED));
        }
        turns.stable_sort_by(f64::total_cmp);
        turns
    }
}
