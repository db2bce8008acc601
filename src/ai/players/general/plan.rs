//! The plan for a half-turn. It is made once, before the first order.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::plan_variation::PlanVariation;
use super::planning_limits::PlanningLimits;
use super::quick_combat::{full_worth, strength_points};
use super::tasks::{self, UnitTask};
use super::{hunt, invasion, stack_plans, strike};
use crate::ai::analysis::intentions::Intentions;
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::tactics::goals;
use crate::content::UnitType;
use crate::content::schema::{Class, Domain, GeneralAir, Skill};
use crate::game::rules::classic::standing_orders;
use crate::game::rules::navy;
use crate::game::{Side, Sighting, Strength, TurnStart, Unit, UnitId, View};
use crate::grid::{Hex, Paths};
use crate::sort::StableSort;

/// Enemies farther away than this are ignored.
pub const HORIZON: u32 = 16;

/// An enemy land unit that is in sight or remembered.
pub struct KnownEnemy {
    pub id: UnitId,
    pub hex: Hex,
    /// Its worth at its current strength, reduced by the chance that it has moved.
    pub force: f64,
    pub captures: bool,
}

pub struct TurnPlan {
    pub turn_start: Arc<TurnStart>,
    pub tasks: BTreeMap<UnitId, UnitTask>,
    /// The units of each sector. One sector finishes its half-turn before the next begins.
    pub sectors: Vec<Vec<UnitId>>,
    pub limits: PlanningLimits,
    /// Multiplies the worth of advancing. It rises as time runs short.
    pub urgency: f64,
    /// The ratio of the side's land forces to the enemy's, known and supposed.
    pub odds: f64,
    /// The types that it expects to meet on unseen ground.
    pub assumed_enemies: Vec<Arc<UnitType>>,
    /// Whether troops that are across the sea from the fighting wait there until an expedition needs them.
    pub chooses_landings: bool,
    /// The weights for aircraft, in a battle where they apply.
    pub air: Option<GeneralAir>,
    /// Multiplies the worth of holding an objective. It is above 1 if the enemy could win at once by taking them all.
    pub holding_factor: f64,
    /// Whether the side moves troops by sea, so that its warships have more to do than raid.
    pub ships_troops: bool,
    /// The prestige that it expects to need for future losses.
    pub replacement_reserve: u32,
    /// Whether its prestige can only go to the units that it has.
    pub buys_no_more: bool,
    pub variation: PlanVariation,
    pub intentions: Intentions,
    /// The enemies that the side's own victory terms want destroyed, and that are not known to be.
    pub prey: BTreeSet<UnitId>,
    /// The hexes that the units bound for an exit are to drive through next.
    pub exit_roads: BTreeSet<Hex>,
    /// The distance from each hex to the nearest enemy unit or place.
    front: Paths,
}

/// A unit's worth at its present strength.
pub fn current_worth(view: &View, unit: &Unit) -> f64 {
    full_worth(view.rules(), &unit.kind, unit.stars(view.rules())) * strength_points(unit.strength)
        / strength_points(Strength::FULL)
}

/// Whether a type is a minefield, which stays where it is after it goes out of sight.
pub fn is_minefield(kind: &UnitType) -> bool {
    (kind.is(Class::Destroyer) || kind.is(Class::Submarine)) && kind.movement == 0
}

/// The chance that an enemy is still near where it was last seen.
pub fn certainty(view: &View, skill: &Skill, sighting: &Sighting) -> f64 {
    let Some(lost) = sighting.lost else { return 1.0 };
    let kind = view.scenario.catalog.unit_type(sighting.contact.kind.as_str());
    if skill.memory > 0 && kind.is_some_and(|kind| is_minefield(kind)) {
        return 1.0;
    }
    let age = view.turn.0.saturating_sub(lost.0).max(1);
    // An entrenched unit is likely to stay, so its sighting ages more slowly.
    let age = if sighting.contact.entrenchment > 1 { age.div_ceil(3) } else { age };
    if age > skill.memory.into() {
        0.0
    } else {
        view.rules().general.danger.remembered.share().min(1.0).powi(age.into())
    }
}

impl TurnPlan {
    pub fn new(
        overview: &BattleOverview,
        turn_start: Arc<TurnStart>,
        skill: &Skill,
        variation: &PlanVariation,
    ) -> Self {
        let view = overview.view;
        let enemy = Some(overview.side.enemy());
        let known: Vec<KnownEnemy> =
            turn_start.sightings.iter().filter_map(|sighting| known_enemy(view, skill, sighting)).collect();
        let flags = turn_start.place_owners.iter().filter(|&&(hex, owner)| {
            owner == enemy || (owner.is_none() && view.places[&hex].objective && view.turn.0 > 1)
        });
        let hostile_hexes: Vec<Hex> = flags.map(|&(hex, _)| hex).chain(known.iter().map(|it| it.hex)).collect();
        let front = Paths::search(view.size(), &hostile_hexes, HORIZON, |_| Some(1));
        let chooses_landings = super::navy_orders::chooses_landings(view);
        let mut plan = Self {
            tasks: BTreeMap::new(),
            sectors: Vec::new(),
            limits: PlanningLimits::of(view),
            urgency: 1.0,
            odds: 1.0,
            assumed_enemies: assumed_enemies(view, &turn_start),
            chooses_landings,
            air: chooses_landings.then_some(view.rules().general.air),
            holding_factor: holding_factor(overview, &turn_start),
            ships_troops: navy::is_on(view)
                || turn_start.units.iter().any(|unit| super::landing::is_afloat(view, unit)),
            replacement_reserve: 0,
            buys_no_more: super::refit::buys_no_more(view),
            variation: variation.clone(),
            intentions: strike::intentions(overview),
            prey: hunt::prey(overview),
            exit_roads: exit_roads(overview),
            front,
            turn_start,
        };
        let assignment = tasks::assign_tasks(overview, &plan, &known);
        plan.tasks = assignment.tasks;
        plan.tasks.extend(&variation.tasks);
        plan.urgency = assignment.urgency;
        plan.odds = assignment.odds;
        plan.intentions.landing_delays = assignment.delays;
        plan.intentions.stack_goals = stack_plans::goals(overview, &plan.tasks);
        plan.intentions.loading_order = invasion::loading_order(overview);
        plan.intentions.supply_clients = plan.limits.supply_clients;
        plan.replacement_reserve = super::refit::replacement_reserve(view, &plan);
        plan.sectors = plan.divide_into_sectors();
        plan
    }

    /// The distance to the nearest enemy unit or place. Beyond `HORIZON` it is always one more than that.
    pub fn distance_to_front(&self, hex: Hex) -> u32 {
        self.front.cost(hex).unwrap_or(HORIZON + 1)
    }

    /// How likely unseen enemies are to be near a hex, from 0 to 1.
    pub fn unseen_enemy_chance(&self, hex: Hex) -> f64 {
        (f64::from(HORIZON.saturating_sub(self.distance_to_front(hex))) / f64::from(HORIZON * 2 / 3)).min(1.0)
    }

    /// Who owned a place when the half-turn started.
    pub fn owner(&self, hex: Hex) -> Option<Side> {
        let flags = &self.turn_start.place_owners;
        flags[flags.binary_search_by_key(&hex, |&(hex, _)| hex).ok()?].1
    }

    /// Halves the army along its longer axis until each part is small enough. The part nearest to the enemy is first.
    /// Each aircraft joins a part that is near to it and near to the enemy.
    fn divide_into_sectors(&self) -> Vec<Vec<UnitId>> {
        let on_map = self.turn_start.units.iter().filter_map(|unit| Some((unit, unit.hex()?)));
        let (aircraft, surface): (Vec<_>, Vec<_>) = on_map.partition(|(unit, _)| TacticalRole::of(unit).flies());

        let mut to_divide = vec![surface];
        let mut parts = Vec::new();
        while let Some(mut part) = to_divide.pop() {
            if part.len() <= self.limits.sector_units {
                parts.push(part);
                continue;
            }
            let extent = |axis: fn(Hex) -> i16| {
                let values = || part.iter().map(|&(_, hex)| axis(hex));
                values().max().unwrap_or(0) - values().min().unwrap_or(0)
            };
            let is_tall = extent(|hex| hex.row) > extent(|hex| hex.col);
            part.stable_sort_by_key(|&(_, hex)| if is_tall { hex.row } else { hex.col });
            to_divide.push(part.split_off(part.len() / 2));
            to_divide.push(part);
        }

        // A part's foremost unit: its distance to the front, and its hex.
        let foremost = |part: &[(&Unit, Hex)]| part.iter().map(|&(_, hex)| (self.distance_to_front(hex), hex)).min();
        parts.stable_sort_by_key(|part| foremost(part));
        let foremost: Vec<_> = parts.iter().map(|part| foremost(part)).collect();
        let max_aircraft = self.limits.sector_aircraft.max(aircraft.len().div_ceil(parts.len()));
        let mut aircraft_in = vec![0; parts.len()];
        for (unit, hex) in aircraft {
            let cost = |&index: &usize| foremost[index].map(|(to_front, at)| 2 * to_front + at.distance(hex));
            let with_room = (0..parts.len()).filter(|&index| aircraft_in[index] < max_aircraft);
            let index = with_room.min_by_key(cost).unwrap_or(0);
            aircraft_in[index] += 1;
            parts[index].push((unit, hex));
        }
        parts.into_iter().map(|part| part.into_iter().map(|(unit, _)| unit.id).collect()).collect()
    }
}

fn exit_roads(overview: &BattleOverview) -> BTreeSet<Hex> {
    let mut roads = BTreeSet::new();
    for (unit, hex) in overview.troops() {
        let nearest =
            goals::exits(overview, unit).into_iter().map(|(exit, _)| exit).min_by_key(|exit| exit.distance(hex));
        let path = nearest.and_then(|exit| standing_orders::itinerary(overview.view, unit, exit));
        roads.extend(path.into_iter().flatten().take(speed(unit).into()));
    }
    roads
}

fn holding_factor(overview: &BattleOverview, turn_start: &TurnStart) -> f64 {
    let view = overview.view;
    let side = overview.side;
    let can_lose_at_once = overview
        .victory_terms_of(side.enemy())
        .any(|terms| terms.all_objectives && terms.by_turn.is_some_and(|last| view.turn.0 <= last));
    let held = turn_start
        .place_owners
        .iter()
        .filter(|&&(hex, owner)| owner == Some(side) && view.places[&hex].objective)
        .count();
    1.0 + f64::from(can_lose_at_once) * view.rules().general.plan.peril.share() / (held * held).max(1) as f64
}

fn known_enemy(view: &View, skill: &Skill, sighting: &Sighting) -> Option<KnownEnemy> {
    let contact = &sighting.contact;
    let certainty = certainty(view, skill, sighting);
    let kind = view.scenario.catalog.unit_type(contact.kind.as_str())?;
    let full = full_worth(view.rules(), kind, contact.stars);
    (certainty > 0.0 && kind.class.domain() == Domain::Land).then(|| KnownEnemy {
        id: contact.unit,
        hex: contact.hex,
        force: certainty.sqrt() * full * strength_points(contact.toe) / strength_points(Strength::FULL),
        captures: view.rules().class(kind.class).captures,
    })
}

/// The enemy's tank, infantry and warship types of median price. In a class where it has seen none, it assumes that
/// they are like its own.
fn assumed_enemies(view: &View, turn_start: &TurnStart) -> Vec<Arc<UnitType>> {
    let seen = turn_start.sightings.iter().filter_map(|it| view.scenario.catalog.unit_type(it.contact.kind.as_str()));
    let seen: Vec<_> = seen.collect();
    let own: Vec<_> = turn_start.units.iter().map(|unit| &unit.kind).collect();
    let median = |kinds: &[&Arc<UnitType>], class| {
        let mut kinds: Vec<_> = kinds.iter().filter(|kind| kind.is(class)).collect();
        kinds.stable_sort_by_key(|kind| kind.cost);
        kinds.get(kinds.len() / 2).map(|&&kind| kind.clone())
    };
    use Class::{CapitalShip, Destroyer, Infantry, Tank};
    [Tank, Infantry, Destroyer, CapitalShip]
        .into_iter()
        .filter_map(|class| median(&seen, class).or_else(|| median(&own, class)))
        .collect()
}
