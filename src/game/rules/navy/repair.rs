//! Repair jobs, who can do them, and when they will be done.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{NavyEvent, ShipDamage, displacement, is_on, is_ship, sea_lane, speed};
use crate::content::schema::{Class, Feature, Id, JobDef, Priority};
use crate::game::model::calendar::next_end_of_half_turn;
use crate::game::{Side, Sim, State, Strength, Turn, Unit, UnitId};
use crate::grid::Hex;
use crate::sort::StableSort;

/// No date is given for a job that would take more turns than this.
const HORIZON: u16 = 999;

/// The port, yard and repair ships on one hex, with their repair points for a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RepairDock {
    pub hex: Hex,
    /// From the port and from repair ships, for normal jobs only.
    pub points: u32,
    pub yard_points: u32,
    /// The largest ship on which the yard does major jobs.
    pub tonnes: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RepairJob {
    pub ship: UnitId,
    /// `None` is a strength point of the hull.
    pub effect: Option<Id>,
    pub def: JobDef,
    pub done: u32,
    /// The turn at whose end it will be finished. `None` if that has not been worked out, or if it never will be.
    pub ready: Option<Turn>,
}

/// What one dock could do for a ship that sailed there now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RepairOption {
    pub dock: RepairDock,
    /// The turns that it would spend on the way.
    pub passage: u16,
    pub jobs: Vec<RepairJob>,
}

impl RepairJob {
    fn left(&self) -> u32 {
        self.def.points.saturating_sub(self.done)
    }
}

impl RepairDock {
    pub fn serves(&self, hex: Hex) -> bool {
        self.hex.distance(hex) <= 1
    }
}

impl RepairOption {
    /// The turn on which the last of the jobs that can be done there is finished.
    pub fn ready(&self) -> Option<Turn> {
        self.jobs.iter().filter_map(|job| job.ready).max()
    }

    /// How many jobs cannot be done there.
    pub fn undone(&self) -> usize {
        self.jobs.iter().filter(|job| job.ready.is_none()).count()
    }
}

/// Whether the ship has neither moved nor fought since the end of its last half-turn.
pub(super) fn is_idle(state: &State, ship: &Unit) -> bool {
    let acted = ship.side == state.active && ship.has_acted();
    !acted && !state.ship_condition(ship.id).engaged
}

/// A side's ports, yards and idle repair ships, by hex.
pub fn docks(state: &State, side: Side) -> Vec<RepairDock> {
    let rules = &state.rules().repair;
    let scenario = &state.scenario;
    let (days, turns) = match scenario.days_per_turn {
        0 => (1, scenario.turns_per_day.max(1)),
        days => (days, 1),
    };
    let output = |daily: u16, level: u8, damage: u8| {
        let whole = u64::from(daily) * u64::from(level) * u64::from(days) * u64::from(rules.scale);
        (whole * u64::from(100 - damage.min(100)) / (100 * 100 * u64::from(turns))).min(100_000_000) as u32
    };
    let mut docks: BTreeMap<Hex, RepairDock> = BTreeMap::new();
    for def in scenario.places.iter().filter(|def| is_on(state) && state.owner(def.hex) == Some(side)) {
        let hex = def.hex;
        let place = &state.places[&def.hex];
        let level = if state.terrain(hex).has(Feature::Port) { place.level } else { 0 };
        if level > 0 || def.yard > 0 {
            let points = output(rules.port, level, place.damage);
            let yard_points = output(rules.yard, def.yard, place.damage);
            docks.insert(
                hex,
                RepairDock { hex, points, yard_points, tonnes: u32::from(rules.yard_tonnes) * u32::from(def.yard) },
            );
        }
    }
    for (ship, hex) in ships(state, side).filter(|(ship, _)| ship.kind.is(Class::RepairShip)) {
        if is_idle(state, ship) {
            let dock = docks.entry(hex).or_insert(RepairDock { hex, ..RepairDock::default() });
            dock.points = dock.points.saturating_add(output(rules.repair_ship, 1, 0));
        }
    }
    docks.into_values().collect()
}

/// A side's ships on the map.
pub(super) fn ships(state: &State, side: Side) -> impl Iterator<Item = (&Unit, Hex)> {
    let own = state.navy.ships.iter().filter(move |(_, condition)| condition.side == side);
    own.filter_map(|(&id, _)| state.unit(id)).filter_map(|ship| Some((ship, ship.hex()?)))
}

/// A ship's jobs, in the order in which they are done.
pub fn jobs(state: &State, ship: &Unit) -> Vec<RepairJob> {
    let rules = state.rules();
    let condition = state.ship_condition(ship.id);
    let job = |effect, def, done| RepairJob { ship: ship.id, effect, def, done, ready: None };
    let mend = |hit: &ShipDamage| {
        Some(job(Some(hit.effect.clone()), rules.damage.effects.get(&hit.effect)?.repair?, hit.done))
    };
    let missing_points =
        if is_ship(state, ship) { Strength(Strength::FULL.0.saturating_sub(ship.strength.0)).points() } else { 0 };
    let hull =
        (0..missing_points).map(|nth| job(None, rules.repair.hull, if nth == 0 { condition.plating } else { 0 }));
    let mut jobs: Vec<RepairJob> = condition.hits.iter().filter_map(mend).chain(hull).collect();
    jobs.stable_sort_by_key(|job| Reverse(job.def.priority));
    jobs
}

/// A job, with where its ship lies and the first turn on which it is idle there.
struct QueuedJob {
    job: RepairJob,
    hex: Hex,
    tonnes: u32,
    from: Turn,
}

/// The jobs of these ships, by the player's priority and then by the table's.
fn queue<'a>(state: &State, ships: impl Iterator<Item = (&'a Unit, Hex, Turn)>) -> Vec<QueuedJob> {
    let wanted = ships.filter(|(ship, ..)| state.ship_condition(ship.id).priority != Priority::Off);
    let berthed = wanted.flat_map(|(ship, hex, from)| {
        let tonnes = displacement(state, ship);
        jobs(state, ship).into_iter().map(move |job| QueuedJob { job, hex, tonnes, from })
    });
    let mut queue: Vec<QueuedJob> = berthed.collect();
    queue.stable_sort_by_key(|QueuedJob { job, .. }| {
        (state.ship_condition(job.ship).priority, Reverse(job.def.priority), job.ship)
    });
    queue
}

/// Does one turn's repairs, and returns whether any work was done. Yards come last, to keep their points for major
/// jobs.
fn work_one_turn(docks: &[RepairDock], queue: &mut [QueuedJob], turn: Turn) -> bool {
    let mut worked = false;
    for is_yard in [false, true] {
        for dock in docks {
            let mut points = if is_yard { dock.yard_points } else { dock.points };
            for queued in queue.iter_mut().filter(|queued| queued.job.ready.is_none()) {
                if points == 0 {
                    break;
                }
                let job = &mut queued.job;
                let is_there = queued.from <= turn && dock.serves(queued.hex);
                let is_equipped = !job.def.major || (is_yard && queued.tonnes <= dock.tonnes);
                if is_there && is_equipped {
                    let spent = points.min(job.left());
                    points -= spent;
                    job.done += spent;
                    job.ready = (job.left() == 0).then_some(turn);
                    worked = true;
                }
            }
        }
    }
    worked
}

/// The queue as it stands, with the date of each job if every ship stays where it is.
fn with_finish_dates(docks: &[RepairDock], mut queue: Vec<QueuedJob>, now: Turn) -> Vec<RepairJob> {
    let done: Vec<u32> = queue.iter().map(|queued| queued.job.done).collect();
    let all_in = queue.iter().map(|queued| queued.from).max().unwrap_or(now);
    let is_used = |dock: &RepairDock| queue.iter().any(|queued| dock.serves(queued.hex));
    let docks: Vec<RepairDock> = docks.iter().copied().filter(is_used).collect();
    for turn in (now.0..now.0.saturating_add(HORIZON)).map(Turn) {
        if !work_one_turn(&docks, &mut queue, turn) && turn >= all_in {
            break;
        }
    }
    queue.into_iter().zip(done).map(|(queued, done)| RepairJob { done, ..queued.job }).collect()
}

fn in_dock<'a>(state: &'a State, side: Side, docks: &[RepairDock]) -> impl Iterator<Item = (&'a Unit, Hex, Turn)> {
    let now = next_end_of_half_turn(state, side);
    let docked = ships(state, side).filter(|&(_, hex)| docks.iter().any(|dock| dock.serves(hex)));
    docked.map(move |(ship, hex)| (ship, hex, now.after((!is_idle(state, ship)).into())))
}

/// The jobs of all the side's ships that lie at a dock, in order and with their dates.
pub fn schedule(state: &State, side: Side) -> Vec<RepairJob> {
    let docks = docks(state, side);
    with_finish_dates(&docks, queue(state, in_dock(state, side, &docks)), next_end_of_half_turn(state, side))
}

/// What each dock that the ship can reach could do for it, beside the ships already there; the best first.
pub fn repair_options(state: &State, ship: &Unit) -> Vec<RepairOption> {
    let Some(here) = ship.hex() else { return Vec::new() };
    let docks = docks(state, ship.side);
    let now = next_end_of_half_turn(state, ship.side);
    let ways = sea_lane::distances(state, ship, &[here], u32::MAX - 1);
    let pace = u32::from(speed(state, ship).max(1));
    let refit = |&dock: &RepairDock| {
        let (points, berth) = dock.hex.within(1).filter_map(|hex| Some((ways.cost(hex)?, hex))).min()?;
        let passage = points.div_ceil(pace).min(HORIZON.into()) as u16;
        let spent = if passage == 0 { !is_idle(state, ship) } else { ship.side == state.active && ship.moved };
        let from = Turn(now.0.saturating_add(passage + u16::from(spent)));
        let others =
            in_dock(state, ship.side, &docks).filter(|&(other, hex, _)| other.id != ship.id && dock.serves(hex));
        let mut mine = with_finish_dates(&docks, queue(state, others.chain([(ship, berth, from)])), now);
        mine.retain(|job| job.ship == ship.id);
        Some(RepairOption { dock, passage, jobs: if mine.is_empty() { jobs(state, ship) } else { mine } })
    };
    let mut refits: Vec<RepairOption> = docks.iter().filter_map(refit).collect();
    refits.stable_sort_by_key(|refit| (refit.undone(), refit.ready(), refit.passage));
    refits
}

/// Spends the side's points for this turn.
pub(super) fn work(sim: &mut Sim, side: Side) {
    let state = &sim.state;
    let docks = docks(&sim.state, side);
    let mut queue = queue(state, in_dock(state, side, &docks));
    work_one_turn(&docks, &mut queue, state.turn);
    let report = |ship: &Unit| {
        let after: Vec<RepairJob> =
            queue.iter().filter(|queued| queued.job.ship == ship.id).map(|queued| queued.job.clone()).collect();
        let (finished, open): (Vec<&RepairJob>, Vec<&RepairJob>) = after.iter().partition(|job| job.ready.is_some());
        let plated = finished.iter().filter(|job| job.effect.is_none()).count() as u16;
        let event = NavyEvent::ShipRepaired {
            ship: ship.id,
            toe: Strength((ship.strength.0 + plated * Strength::POINT).min(Strength::FULL.0.max(ship.strength.0))),
            plating: open.iter().find(|job| job.effect.is_none()).map_or(0, |job| job.done),
            hits: open
                .iter()
                .filter_map(|job| Some(ShipDamage { effect: job.effect.clone()?, done: job.done }))
                .collect(),
            mended: finished.iter().filter_map(|job| job.effect.clone()).collect(),
        };
        (!after.is_empty() && after != jobs(state, ship)).then(|| event.into())
    };
    sim.emit_all(ships(state, side).filter_map(|(ship, _)| report(ship)).collect::<Vec<_>>());
}
