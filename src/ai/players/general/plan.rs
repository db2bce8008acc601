//! The plan for a half-turn. It is made from what was known at dawn, so it can be made again after any order.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::quick_combat::{full_worth, strength_points};
use super::tasks::{self, UnitTask};
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::situation::Situation;
use crate::content::UnitType;
use crate::content::schema::{Class, Domain, Skill};
use crate::game::rules::navy;
use crate::game::{Side, Sighting, Strength, TurnStart, Unit, UnitId, View};
use crate::grid::{Hex, Paths};

/// The most surface units whose attacks are planned together. It bounds the work of an order.
const MAX_SECTOR_UNITS: usize = 36;
/// The same for aircraft, unless there are too many to share out at this rate.
const MAX_SECTOR_AIRCRAFT: usize = 8;
/// Nothing is feared from farther off than this.
pub const HORIZON: u32 = 16;

/// An enemy surface unit that is known of.
pub struct KnownEnemy {
    pub id: UnitId,
    pub hex: Hex,
    /// Its worth at its strength, less the doubt that it is still there.
    pub force: f64,
    pub captures: bool,
}

pub struct TurnPlan {
    pub turn_start: Arc<TurnStart>,
    pub tasks: BTreeMap<UnitId, UnitTask>,
    /// Each finishes its half-turn before the next begins.
    pub sectors: Vec<Vec<UnitId>>,
    /// What the clock multiplies an advance by.
    pub urgency: f64,
    /// Its land forces against the enemy's, known and supposed.
    pub odds: f64,
    /// What it expects to come out of the unseen.
    pub supposed_enemies: Vec<Arc<UnitType>>,
    /// Whether troops across the sea from the fighting stay there unless they are sent for.
    pub chooses_landings: bool,
    /// What holding an objective is multiplied by, where the enemy could win outright by taking the last of them.
    pub holding_factor: f64,
    /// Whether troops go by sea, so that its warships have more to do than raid.
    pub ships_troops: bool,
    /// The prestige that it expects to need for losses still to come.
    pub replacement_reserve: u32,
    front: Paths,
}

/// A unit's worth at its present strength.
pub fn current_worth(view: &View, unit: &Unit) -> f64 {
    full_worth(view.rules(), &unit.kind, unit.stars(view.rules())) * strength_points(unit.strength)
        / strength_points(Strength::FULL)
}

/// Whether it is a minefield or the like, which is still there when it can no longer be seen.
pub fn is_minefield(kind: &UnitType) -> bool {
    (kind.is(Class::Destroyer) || kind.is(Class::Submarine)) && kind.movement == 0
}

/// How sure it is that an enemy is still about where it was seen.
pub fn certainty(view: &View, skill: &Skill, sighting: &Sighting) -> f64 {
    let Some(lost) = sighting.lost else { return 1.0 };
    let kind = view.scenario.catalog.unit_type(sighting.contact.kind.as_str());
    if skill.memory > 0 && kind.is_some_and(|kind| is_minefield(kind)) {
        return 1.0;
    }
    let age = view.turn.0.saturating_sub(lost.0).max(1);
    // Those who have dug in are likely to stay.
    let age = if sighting.contact.entrenchment > 1 { age.div_ceil(3) } else { age };
    if age > skill.memory.into() {
        0.0
    } else {
        view.rules().general.danger.remembered.share().min(1.0).powi(age.into())
    }
}

impl TurnPlan {
    pub fn new(situation: &Situation, turn_start: Arc<TurnStart>, skill: &Skill) -> Self {
        let view = situation.view;
        let enemy = Some(situation.side.enemy());
        let known: Vec<KnownEnemy> =
            turn_start.sightings.iter().filter_map(|sighting| known_enemy(view, skill, sighting)).collect();
        let flags = turn_start.place_owners.iter().filter(|&&(hex, owner)| {
            owner == enemy || (owner.is_none() && view.places[&hex].objective && view.turn.0 > 1)
        });
        let posts: Vec<Hex> = flags.map(|&(hex, _)| hex).chain(known.iter().map(|it| it.hex)).collect();
        let front = Paths::search(view.size(), &posts, HORIZON, |_| Some(1));
        let mut plan = Self {
            tasks: BTreeMap::new(),
            sectors: Vec::new(),
            urgency: 1.0,
            odds: 1.0,
            supposed_enemies: supposed_enemies(view, &turn_start),
            chooses_landings: super::navy_orders::chooses_landings(view),
            holding_factor: holding_factor(situation, &turn_start),
            ships_troops: navy::is_on(view)
                || turn_start.units.iter().any(|unit| super::landing::is_afloat(view, unit)),
            replacement_reserve: 0,
            front,
            turn_start,
        };
        (plan.tasks, plan.urgency, plan.odds) = tasks::assign_tasks(situation, &plan, &known);
        plan.replacement_reserve = super::refit::replacement_reserve(view, &plan);
        plan.sectors = plan.divide_into_sectors();
        plan
    }

    /// How many hexes it is to the nearest enemy unit or place, up to just past the horizon.
    pub fn distance_to_front(&self, hex: Hex) -> u32 {
        self.front.cost(hex).unwrap_or(HORIZON + 1)
    }

    /// From 0 to 1, how likely unseen enemies are to be about a hex.
    pub fn hostility(&self, hex: Hex) -> f64 {
        (f64::from(HORIZON.saturating_sub(self.distance_to_front(hex))) / f64::from(HORIZON * 2 / 3)).min(1.0)
    }

    pub fn owner(&self, hex: Hex) -> Option<Side> {
        let flags = &self.turn_start.place_owners;
        flags[flags.binary_search_by_key(&hex, |&(hex, _)| hex).ok()?].1
    }

    /// Halves the army along its length until the parts are small. Aircraft join a part that is near and engaged.
    fn divide_into_sectors(&self) -> Vec<Vec<UnitId>> {
        let placed = self.turn_start.units.iter().filter_map(|unit| Some((unit, unit.hex()?)));
        let (wings, troops): (Vec<_>, Vec<_>) = placed.partition(|(unit, _)| TacticalRole::of(unit).flies());
        let mut whole = vec![troops];
        let mut parts = Vec::new();
        while let Some(mut part) = whole.pop() {
            if part.len() <= MAX_SECTOR_UNITS {
                parts.push(part);
                continue;
            }
            let axes: [fn(Hex) -> i16; 2] = [|hex| hex.col, |hex| hex.row];
            let extent = |axis: fn(Hex) -> i16| {
                let along = || part.iter().map(|&(_, hex)| axis(hex));
                along().max().unwrap_or(0) - along().min().unwrap_or(0)
            };
            let axis = axes[usize::from(extent(axes[1]) > extent(axes[0]))];
            part.sort_by_key(|&(_, hex)| axis(hex));
            whole.push(part.split_off(part.len() / 2));
            whole.push(part);
        }
        let tip = |part: &[(&Unit, Hex)]| part.iter().map(|&(_, hex)| (self.distance_to_front(hex), hex)).min();
        parts.sort_by_key(|part| tip(part));
        let tips: Vec<_> = parts.iter().map(|part| tip(part)).collect();
        let mut escorts = vec![0; parts.len()];
        let room = MAX_SECTOR_AIRCRAFT.max(wings.len().div_ceil(parts.len()));
        for (wing, hex) in wings {
            let remoteness = |&at: &usize| tips[at].map(|(gap, tip)| 2 * gap + tip.distance(hex));
            let nearest = (0..parts.len()).filter(|&at| escorts[at] < room).min_by_key(remoteness).unwrap_or(0);
            escorts[nearest] += 1;
            parts[nearest].push((wing, hex));
        }
        parts.into_iter().map(|part| part.into_iter().map(|(unit, _)| unit.id).collect()).collect()
    }
}

fn holding_factor(situation: &Situation, turn_start: &TurnStart) -> f64 {
    let view = situation.view;
    let side = situation.side;
    let sudden = view.scenario.victory.iter().any(|terms| {
        let theirs = terms.side.as_ref().and_then(|id| view.scenario.side_named(id)) == Some(side.enemy());
        theirs && terms.all_objectives && terms.by_turn.is_some_and(|last| view.turn.0 <= last)
    });
    let held = turn_start
        .place_owners
        .iter()
        .filter(|&&(hex, owner)| owner == Some(side) && view.places[&hex].objective)
        .count();
    1.0 + f64::from(sudden) * view.rules().general.plan.peril.share() / (held * held).max(1) as f64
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

/// The enemy's middling armour, infantry and warships. Until it has seen any, it supposes them to be like its own.
fn supposed_enemies(view: &View, turn_start: &TurnStart) -> Vec<Arc<UnitType>> {
    let seen = turn_start.sightings.iter().filter_map(|it| view.scenario.catalog.unit_type(it.contact.kind.as_str()));
    let seen: Vec<_> = seen.collect();
    let own: Vec<_> = turn_start.units.iter().map(|unit| &unit.kind).collect();
    let middling = |kinds: &[&Arc<UnitType>], class| {
        let mut kinds: Vec<_> = kinds.iter().filter(|kind| kind.is(class)).collect();
        kinds.sort_by_key(|kind| kind.cost);
        kinds.get(kinds.len() / 2).map(|&&kind| kind.clone())
    };
    use Class::{CapitalShip, Destroyer, Infantry, Tank};
    [Tank, Infantry, Destroyer, CapitalShip]
        .into_iter()
        .filter_map(|class| middling(&seen, class).or_else(|| middling(&own, class)))
        .collect()
}
