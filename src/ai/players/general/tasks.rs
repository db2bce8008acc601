//! Sharing the army out: garrisons first, then enough for each objective in turn, the soonest won first.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use super::landing;
use super::plan::{KnownEnemy, TurnPlan, current_worth};
use super::quick_combat::full_worth;
use crate::ai::analysis::best;
use crate::ai::analysis::landmasses::Landmasses;
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::situation::Situation;
use crate::ai::tactics::goals;
use crate::content::schema::{Class, Domain, Measure, Stance};
use crate::game::{Unit, UnitId, View};
use crate::grid::Hex;

/// A unit is considered for the nearest so many objectives of the enemy's, and as many of its own.
const OBJECTIVES_CONSIDERED: usize = 4;
/// The march to an objective farther off than this is guessed, not traced.
const MAX_TRACED_DISTANCE: u32 = 20;
/// However much it has seen destroyed, it allows for this share of its own force unseen.
const MIN_HIDDEN_SHARE: f64 = 0.1;
/// Turns added to the time that an objective would take, if there is nothing like the force for it.
const SHORTFALL_TURNS: f64 = 6.0;
/// The hexes a turn that a main body makes, and the turns that it takes to storm a place.
const MARCH_SPEED: u32 = 3;
const TURNS_TO_CAPTURE: f64 = 2.0;
/// A unit must be stronger than this to be relied on as a garrison.
pub const FIT_STRENGTH: u8 = 6;
/// In more peril than this it mans each objective that the enemy could reach in a dash of so many hexes.
const VITAL_HOLDING_FACTOR: f64 = 1.7;
const DASH_DISTANCE: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskKind {
    Take,
    /// To stand by an objective of its own.
    Defend,
    /// To stand on it.
    Garrison,
}

#[derive(Clone, Copy, Debug)]
pub struct UnitTask {
    pub kind: TaskKind,
    pub goal: Hex,
    /// How near to the goal the main body will have come by the end of this half-turn.
    pub main_body_distance: u32,
}

struct ObjectivePlan {
    hex: Hex,
    own: bool,
    /// The enemy's force there, and the force wanted against it.
    enemy_force: f64,
    need: f64,
    /// Those who could go, the soonest first, as turns and an index into the troops.
    candidates: Vec<(f64, usize)>,
    sent: Vec<usize>,
}

struct AssignableUnit<'a> {
    unit: &'a Unit,
    hex: Hex,
    force: f64,
    line: bool,
    /// Turns to each prize that it could go for.
    marches: Vec<(f64, usize)>,
    task: Option<(TaskKind, usize)>,
}

struct TaskPlanner<'a> {
    situation: &'a Situation<'a>,
    objectives: Vec<ObjectivePlan>,
    troops: Vec<AssignableUnit<'a>>,
    turns_left: f64,
}

/// The hexes that a unit makes in a turn on a long march.
pub fn march_speed(unit: &Unit) -> f64 {
    f64::from(unit.kind.movement).max(0.6 * f64::from(speed(unit))).max(2.0)
}

/// This turn included.
pub fn turns_left(view: &View) -> u16 {
    view.scenario.turns.saturating_sub(view.turn.0) + 1
}

/// Each unit's task, how urgent the advance is, and the odds between the armies.
pub fn assign_tasks(
    situation: &Situation,
    plan: &TurnPlan,
    known: &[KnownEnemy],
) -> (BTreeMap<UnitId, UnitTask>, f64, f64) {
    let view = situation.view;
    let troops = plan.turn_start.units.iter().filter_map(|unit| {
        let role = if landing::is_afloat(view, unit) { TacticalRole::ashore(unit) } else { TacticalRole::of(unit) };
        let hex = unit.hex()?;
        let marches = (role.is_line() || matches!(role, TacticalRole::Gun | TacticalRole::Flak)) && speed(unit) > 0;
        let force = if role == TacticalRole::Flak { 0.0 } else { current_worth(view, unit) };
        marches.then(|| AssignableUnit { unit, hex, force, line: role.is_line(), marches: Vec::new(), task: None })
    });
    let turns_left = turns_left(view).into();
    let mut planner = TaskPlanner { situation, objectives: Vec::new(), troops: troops.collect(), turns_left };
    planner.list_objectives(plan, known);
    planner.measure_marches();
    planner.assign_garrisons(plan, known);
    planner.assign_parties();
    planner.assign_the_rest(plan);
    let enemy = planner.hidden_force(plan, known) + known.iter().map(|it| it.force).sum::<f64>();
    let odds = planner.troops.iter().map(|troop| troop.force).sum::<f64>() / enemy.max(1.0);
    (planner.tasks(), planner.urgency(), odds)
}

impl TaskPlanner<'_> {
    fn list_objectives(&mut self, plan: &TurnPlan, known: &[KnownEnemy]) {
        let situation = self.situation;
        let view = self.situation.view;
        let weights = &view.rules().general.plan;
        let attacks = situation.stance == Stance::Attack;
        let wanted =
            known.iter().filter(|it| attacks && situation.victory_units().contains(&it.id)).map(|it| (it.hex, false));
        let flags = situation.objectives().map(|hex| (hex, plan.owner(hex) == Some(situation.side)));
        let places: BTreeMap<Hex, bool> = flags.chain(wanted).collect();
        let theirs = places.values().filter(|own| !**own).count();
        let hidden = self.hidden_force(plan, known) / theirs.max(1) as f64;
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
            let pull = |objective: &ObjectivePlan| {
                (1.5 * (1.0 - f64::from(objective.hex.distance(enemy.hex)) / alarm)).clamp(0.0, 1.0)
            };
            let total = self.objectives.iter().map(pull).sum::<f64>().max(1.0).sqrt();
            self.objectives
                .iter_mut()
                .for_each(|objective| objective.enemy_force += enemy.force * pull(objective) / total);
        }
        for objective in &mut self.objectives {
            if objective.own {
                objective.need = objective.enemy_force * weights.defence.share();
                continue;
            }
            let watched = self.troops.iter().any(|troop| troop.hex.distance(objective.hex) <= 2);
            objective.enemy_force += if watched { hidden / 2.0 } else { hidden };
            // A defender leaves its lines only for what was its own, or for a sure thing.
            let sortie = if attacks || !goals::began_as_the_enemys(situation, objective.hex) { 1.0 } else { 2.0 };
            objective.need = (objective.enemy_force * weights.superiority.share() * sortie).max(1.0);
        }
    }

    /// The force that it supposes the enemy to have besides what it knows of.
    fn hidden_force(&self, plan: &TurnPlan, known: &[KnownEnemy]) -> f64 {
        let view = self.situation.view;
        let side = self.situation.side;
        let ashore = |kind: &crate::content::UnitType| {
            if kind.class.domain() == Domain::Land { full_worth(view.rules(), kind, 0) } else { 0.0 }
        };
        let own = view.scenario.placements.iter().filter(|it| it.side == side).map(|it| ashore(&it.kind));
        let killed =
            view.losses[..plan.turn_start.loss_count].iter().filter(|it| it.side != side).map(|it| ashore(&it.kind));
        let supposed = own.sum::<f64>() * view.rules().general.plan.parity.share();
        let unseen = supposed - killed.sum::<f64>() - known.iter().map(|it| it.force).sum::<f64>();
        unseen.max(MIN_HIDDEN_SHARE * self.troops.iter().map(|troop| troop.force).sum::<f64>())
    }

    fn measure_marches(&mut self) {
        let landmasses = LazyCell::new(|| Landmasses::of(self.situation));
        let mut nearest: Vec<usize> = (0..self.objectives.len()).collect();
        for (index, troop) in self.troops.iter_mut().enumerate() {
            nearest.sort_unstable_by_key(|&at| (self.objectives[at].hex.distance(troop.hex), at));
            let mut left = [OBJECTIVES_CONSIDERED; 2];
            for &at in &nearest {
                let objective = &mut self.objectives[at];
                let Some(rest) = left[usize::from(objective.own)].checked_sub(1) else { continue };
                left[usize::from(objective.own)] = rest;
                let distance = troop.hex.distance(objective.hex);
                let route = || goals::overland_route(self.situation, troop.unit, troop.hex, vec![(objective.hex, 0)]);
                let joined =
                    || landmasses.as_ref().is_none_or(|it| it.landmass(troop.hex) == it.landmass(objective.hex));
                let march = || {
                    if distance > MAX_TRACED_DISTANCE {
                        joined().then_some(distance * 3 / 2)
                    } else {
                        Some(route()?.length)
                    }
                };
                let turns = if landing::is_afloat(self.situation.view, troop.unit) {
                    // Troops at sea are for taking places, and would come too late to hold one.
                    (!objective.own)
                        .then(|| landing::turns_to_goal(self.situation, troop.unit, troop.hex, objective.hex))
                        .flatten()
                } else {
                    march().map(|length| f64::from(length) / march_speed(troop.unit))
                };
                if let Some(turns) = turns {
                    troop.marches.push((turns, at));
                    objective.candidates.push((turns, index));
                }
            }
        }
        self.objectives.iter_mut().for_each(|objective| objective.candidates.sort_by(|a, b| a.0.total_cmp(&b.0)));
    }

    fn send(&mut self, troop: usize, kind: TaskKind, objective: usize) {
        self.troops[troop].task = Some((kind, objective));
        self.objectives[objective].sent.push(troop);
    }

    /// Mans each objective that the enemy could get at with the cheapest unit at hand, by preference infantry.
    fn assign_garrisons(&mut self, plan: &TurnPlan, known: &[KnownEnemy]) {
        let weights = &self.situation.view.rules().general.plan;
        let defends = self.situation.stance == Stance::Defend;
        let closing = self.turns_left <= weights.endgame.into();
        let mut posts: Vec<usize> = (0..self.objectives.len()).filter(|&at| self.objectives[at].own).collect();
        posts.sort_by_key(|&at| {
            (
                self.objectives[at].candidates.first().is_none_or(|it| it.0 > 0.0),
                plan.distance_to_front(self.objectives[at].hex),
            )
        });
        for at in posts {
            let objective = &self.objectives[at];
            let alarm = u32::from(weights.alarm) * if closing { 2 } else { 1 };
            let exposed = known.iter().any(|enemy| enemy.captures && enemy.hex.distance(objective.hex) <= alarm);
            // Troops with nothing to march on may as well dig in against a landing.
            let marooned =
                |&(_, index): &(f64, usize)| self.troops[index].marches.iter().all(|it| self.objectives[it.1].own);
            let idle = plan.chooses_landings && objective.candidates.first().is_some_and(marooned);
            let vital = plan.holding_factor > VITAL_HOLDING_FACTOR
                && plan.distance_to_front(objective.hex) <= DASH_DISTANCE
                && self.situation.view.turn.0 > 1;
            if !(defends || idle || vital || exposed || closing && plan.distance_to_front(objective.hex) <= alarm) {
                continue;
            }
            let patience = self.turns_left.min(if defends || idle { 6.0 } else { 2.5 });
            let offers = objective.candidates.iter().filter_map(|&(turns, index)| {
                let troop = &self.troops[index];
                let unsuited = if troop.unit.kind.is(Class::Infantry) { 0.0 } else { 1.5 };
                let unsuited = unsuited + f64::from(troop.unit.strength_points() < FIT_STRENGTH) * 2.0;
                let cost = turns.ceil() + unsuited + f64::from(troop.unit.kind.cost) / 400.0;
                (troop.line && troop.task.is_none() && turns <= patience).then_some((-cost, index))
            });
            if let Some((_, troop)) = best(offers) {
                self.send(troop, TaskKind::Garrison, at);
            }
        }
    }

    /// The nearest free troops that would meet a prize's need, with their mean march and the share of the need met.
    fn choose_party(&self, objective: &ObjectivePlan) -> Option<(Vec<usize>, f64, f64)> {
        let mut gathered: f64 = objective.sent.iter().map(|&index| self.troops[index].force).sum();
        let mut party = Vec::new();
        let mut marched = 0.0;
        let mut sent = 0.0;
        let mut led = objective.own;
        // A place of its own must be reached before it falls.
        let patience = if objective.own { self.turns_left.min(4.0) } else { self.turns_left };
        for &(turns, index) in objective.candidates.iter().take_while(|&&(turns, _)| turns <= patience) {
            let troop = &self.troops[index];
            if gathered >= objective.need && led {
                break;
            } else if troop.task.is_none() && troop.force > 0.0 && (troop.line || gathered < objective.need) {
                party.push(index);
                (gathered, sent, marched) = (gathered + troop.force, sent + troop.force, marched + turns * troop.force);
                led |= troop.line;
            }
        }
        (led && !party.is_empty()).then(|| (party, marched / sent, (gathered / objective.need).min(1.0)))
    }

    fn assign_parties(&mut self) {
        let attacks = self.situation.stance == Stance::Attack;
        let mut open: Vec<usize> = (0..self.objectives.len()).filter(|&at| self.objectives[at].need > 0.0).collect();
        let mut advancing = false;
        loop {
            let bids = open.iter().filter_map(|&at| {
                let objective = &self.objectives[at];
                let (party, turns, met) = self.choose_party(&self.objectives[at])?;
                let worthwhile = objective.own || met > 0.75 || (attacks && !advancing);
                worthwhile.then_some((-turns - SHORTFALL_TURNS * (1.0 - met) * f64::from(!objective.own), (at, party)))
            });
            let Some((_, (at, party))) = best(bids) else { return };
            let kind = if self.objectives[at].own { TaskKind::Defend } else { TaskKind::Take };
            party.into_iter().for_each(|troop| self.send(troop, kind, at));
            advancing |= kind == TaskKind::Take;
            open.retain(|&other| other != at);
        }
    }

    /// The rest join the nearest attack, or failing that the nearest defence.
    fn assign_the_rest(&mut self, plan: &TurnPlan) {
        let attacks = self.situation.stance == Stance::Attack;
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
        let main_body = |objective: &ObjectivePlan| {
            let mut party: Vec<&AssignableUnit> = objective.sent.iter().map(|&index| &self.troops[index]).collect();
            party.sort_by_key(|troop| troop.hex.distance(objective.hex));
            let mut wanted = objective.enemy_force.min(party.iter().map(|troop| troop.force).sum::<f64>() / 2.0);
            let last = party.into_iter().find(|troop| {
                wanted -= troop.force;
                wanted <= 0.0
            });
            last.map_or(0, |troop| troop.hex.distance(objective.hex).saturating_sub(MARCH_SPEED + 1))
        };
        let lines: Vec<u32> =
            self.objectives.iter().map(|objective| if objective.own { 0 } else { main_body(objective) }).collect();
        let tasks = self.troops.iter().filter_map(|troop| {
            let (kind, at) = troop.task?;
            Some((troop.unit.id, UnitTask { kind, goal: self.objectives[at].hex, main_body_distance: lines[at] }))
        });
        tasks.collect()
    }

    /// It grows with the share of the time left that the objectives still needed would take.
    fn urgency(&self) -> f64 {
        let view = self.situation.view;
        let side = self.situation.side;
        let mut marches: Vec<f64> = (self.objectives.iter().filter(|objective| !objective.own))
            .map(|objective| {
                let nearest = self.troops.iter().filter(|it| it.line).map(|it| it.hex.distance(objective.hex)).min();
                TURNS_TO_CAPTURE + f64::from(nearest.unwrap_or(0)) / f64::from(MARCH_SPEED)
            })
            .collect();
        marches.sort_by(f64::total_cmp);
        let terms = view
            .scenario
            .victory
            .iter()
            .filter(|terms| terms.side.as_ref().and_then(|id| view.scenario.side_named(id)) == Some(side));
        let held = self.objectives.len() - marches.len();
        let all = self.objectives.len();
        let wanted = terms.filter_map(|terms| match terms.most {
            Some(Measure::Objectives) => Some(all / 2 + 1),
            _ if terms.all_objectives || !terms.hold.is_empty() => Some(all),
            _ => (terms.objectives > 0).then_some(terms.objectives.into()),
        });
        let lacking = wanted.min().unwrap_or(all).min(all).saturating_sub(held);
        let needed = lacking.checked_sub(1).map_or(0.0, |last| marches[last] + last as f64);
        1.0 + view.rules().general.ground.haste.share() * (needed / self.turns_left).min(1.5)
    }
}
