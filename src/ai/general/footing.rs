//! What it is worth to a unit to end its half-turn on a hex.

use std::sync::Arc;

use super::arms::{Arms, Site};
use super::field::{Field, Friend};
use super::station::Station;
use super::tasks::{Mission, Task, stride, turns_left};
use super::threat::Threats;
use super::{fleet, retreat, wings};
use crate::ai::atlas::Way;
use crate::ai::greedy::air::Bases;
use crate::ai::greedy::role::{Role, pace};
use crate::ai::greedy::{goals, weights};
use crate::content::schema::{Class, Feature, Stance};
use crate::game::classic::movement::{self, Reach};
use crate::game::{Toe, UnitId};
use crate::grid::Hex;

/// The worth of the unit for which an advance counts as its weight says. A dearer one has more to contribute.
const TYPICAL: f64 = 130.0;
/// Under this share of its strength a unit loses interest in advancing, and at half of it has none.
const FIT: f64 = 0.8;
/// Trenches and support count within so many hexes of the enemy.
pub const FRONT: u32 = 6;
/// The chance that an enemy takes an empty objective by riding to it, and that one comes out of unseen country to.
const RIDES_IN: f64 = 0.6;
const COMES_UNSEEN: f64 = 0.5;

/// The parts of a hex's worth, in prestige.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terms {
    /// Towards its goal, or away from its pursuers.
    pub advance: f64,
    /// Taking or holding the place there.
    pub place: f64,
    pub cover: f64,
    /// Fuel, ammunition and repairs.
    pub supply: f64,
    /// Targets for next turn, and friends to support.
    pub station: f64,
    pub scouting: f64,
    pub danger: f64,
}

impl Terms {
    pub fn total(&self) -> f64 {
        self.advance + self.place + self.cover + self.supply + self.station + self.scouting - self.danger
    }
}

pub struct Footing<'a> {
    pub field: &'a Field<'a>,
    pub friend: &'a Friend<'a>,
    pub reach: Arc<Reach>,
    pub way: Option<Way>,
    pub task: Option<Task>,
    pub threats: Threats<'a>,
    bases: Option<Bases>,
    riding: Option<Arms<'a>>,
    /// What a movement point towards the goal is worth.
    keenness: f64,
    station: Station,
    pursuers: Vec<Hex>,
}

impl<'a> Footing<'a> {
    pub fn new(field: &'a Field<'a>, friend: &'a Friend<'a>) -> Self {
        let (situation, unit, weights) = (field.situation, friend.unit, &field.weights.ground);
        let task = field.plan.tasks.get(&unit.id).copied();
        let bases = friend.role.flies().then(|| Bases::of(situation, unit, friend.hex));
        let pursuers = retreat::pursuers(field, friend);
        let way = match task {
            _ if !pursuers.is_empty() => None,
            _ if friend.role.flies() => wings::way(field, friend),
            _ if friend.role == Role::Warship => fleet::hunt(field, friend),
            _ if friend.arms.afloat() => fleet::berth(field, friend),
            Some(task) => goals::overland(situation, unit, friend.hex, vec![(task.goal, 0)])
                .or_else(|| goals::way(situation, unit, friend.hex)),
            None if situation.stance == Stance::Attack => goals::way(situation, unit, friend.hex),
            None => None,
        };
        let eager = situation.stance == Stance::Attack || !friend.arms.on_land() || !pursuers.is_empty();
        let haste = if task.is_some_and(|it| it.mission == Mission::Take) { field.plan.urgency } else { 1.0 };
        let health = friend.arms.strength / f64::from(Toe::FULL.points());
        let mends = friend.arms.on_land() && super::refit::can_mend(field, friend);
        let fitness = if mends { (2.0 * health / FIT - 1.0).clamp(0.0, 1.0) } else { 1.0 };
        let march = if eager { weights.advance } else { weights.redeploy };
        let sea = &field.weights.sea;
        let steaming = if field.plan.convoys || !pursuers.is_empty() { sea.advance } else { sea.raid };
        let march = f64::from(if friend.arms.afloat() { steaming } else { march }) * haste * fitness;
        let riding = unit.transport.as_ref().filter(|_| unit.embarked.is_none());
        Self {
            field,
            friend,
            reach: field.reach(friend),
            way,
            task,
            threats: Threats::to(field, friend),
            bases,
            riding: riding.map(|transport| {
                let mut arms = Arms::of(field.rules, unit, transport);
                arms.worth = friend.arms.worth + f64::from(transport.cost);
                arms
            }),
            keenness: march * (friend.arms.worth / TYPICAL).sqrt() / stride(unit),
            station: Station::of(field, friend, fitness),
            pursuers,
        }
    }

    /// The unit as it would stand on a hex.
    pub fn arms_on(&self, hex: Hex) -> Arms<'a> {
        let mut arms = self.riding.filter(|_| self.reach.rides_to(hex)).unwrap_or(self.friend.arms);
        arms.dug = if hex == self.friend.hex { arms.dug } else { 0 };
        arms
    }

    pub fn terms(&self, hex: Hex) -> Terms {
        Terms { danger: self.danger(hex, &self.arms_on(hex), None), ..self.merits(hex) }
    }

    pub fn danger(&self, hex: Hex, arms: &Arms, target: Option<UnitId>) -> f64 {
        self.threats.at(hex, arms, target)
    }

    pub fn ambush(&self, hex: Hex) -> f64 {
        self.reach.route(self.field.view, hex).map_or(0.0, |route| self.threats.ambush(&route.path))
    }

    /// All but the danger, which takes longest.
    pub fn merits(&self, hex: Hex) -> Terms {
        let (field, friend) = (self.field, self.friend);
        let fuel = self.bases.as_ref().map(|bases| bases.worth(field.situation, friend.unit, &self.reach, hex));
        let stir = f64::from(hex != friend.hex) * weights::INERTIA;
        Terms {
            advance: self.advance(hex) - stir + field.error(friend.unit.id, hex),
            place: if friend.arms.on_land() { self.place(hex) } else { 0.0 },
            cover: if friend.arms.on_land() { self.cover(hex) } else { self.sea_room(hex) },
            supply: fuel.map_or(0.0, |fuel| fuel + wings::workshop(field, friend, hex)),
            station: self.station.worth(hex, self.riding.is_some() && self.reach.rides_to(hex)),
            scouting: self.station.scouting(field, friend, hex),
            danger: 0.0,
        }
    }

    /// The hexes worth a look, its own first. An aircraft has too many to look at all.
    pub fn stops(&self) -> impl Iterator<Item = Hex> {
        let near_goal = |hex: Hex| self.way.as_ref().is_some_and(|way| way.goal.distance(hex) <= 1);
        let stops = self.reach.destinations().iter().copied().filter(move |&hex| {
            !self.friend.role.flies()
                || (hex.col % 2 == 0 && hex.row % 2 == 0)
                || near_goal(hex)
                || self.bases.as_ref().is_some_and(|bases| bases.serve(hex))
        });
        std::iter::once(self.friend.hex).chain(stops)
    }

    /// The best hex to end on. `more` is any further worth of a hex.
    pub fn best(&self, more: impl Fn(Hex) -> f64) -> (f64, Hex) {
        let mut stops: Vec<(f64, Hex)> = self.stops().map(|hex| (self.merits(hex).total() + more(hex), hex)).collect();
        stops.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut best = (f64::NEG_INFINITY, self.friend.hex);
        for (merit, hex) in stops {
            if merit <= best.0 {
                break;
            }
            let worth = merit - self.danger(hex, &self.arms_on(hex), None);
            if worth > best.0 {
                best = Some((worth - self.ambush(hex), hex)).filter(|it| it.0 > best.0).unwrap_or(best);
            }
        }
        best
    }

    fn advance(&self, hex: Hex) -> f64 {
        if !self.pursuers.is_empty() {
            let gained = retreat::lead(&self.pursuers, hex) - retreat::lead(&self.pursuers, self.friend.hex);
            return self.keenness * gained * self.field.weights.ground.flight.share();
        }
        let Some(way) = &self.way else { return 0.0 };
        let task = self.task.filter(|task| task.goal == way.goal);
        let near_enough = match (self.friend.role, task.map(|task| task.mission)) {
            (Role::Gun | Role::Flak, Some(Mission::Take)) => u32::from(self.friend.unit.kind.range).max(2),
            (Role::Gun | Role::Flak, Some(_)) => 1,
            (Role::Warship, _) => self.friend.unit.kind.range.into(),
            (Role::Rear, _) => 1,
            (_, Some(Mission::Defend)) => 2,
            _ => 0,
        };
        let gained = f64::from(way.length.max(near_enough)) - f64::from(way.left(hex).max(near_enough));
        let ahead = task.map_or(0, |task| task.line.saturating_sub(hex.distance(task.goal)));
        self.keenness * (gained - f64::from(ahead) * self.field.weights.ground.cohesion.share())
    }

    fn place(&self, hex: Hex) -> f64 {
        let (field, view, situation) = (self.field, self.field.view, self.field.situation);
        let Some(place) = view.places.get(&hex) else { return 0.0 };
        let (weights, objective) = (&field.weights.ground, situation.is_objective(hex));
        // At the end nothing counts but the flags.
        let stakes = field.plan.urgency * (1.0 + 4.0 / f64::from(turns_left(view)).powi(2));
        if place.side() == Some(situation.side) {
            let needed = objective && situation.friends_on(hex, self.friend.unit).next().is_none();
            if needed && self.is_relieved(hex) {
                return -f64::from(weights.picket);
            }
            let fit = if self.friend.holds_line() { 1.0 } else { weights::CARETAKER };
            return if needed {
                f64::from(weights.garrison) * stakes * field.plan.peril * fit * self.exposure(hex)
            } else {
                0.0
            };
        }
        let prize = f64::from(objective) * f64::from(weights.objective) * stakes;
        if !self.arms_on(hex).captures || situation.stands_on_untaken(self.friend.unit, hex) {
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
    fn is_relieved(&self, hex: Hex) -> bool {
        self.field.relief(hex).is_some_and(|relief| relief.unit.id != self.friend.unit.id)
    }

    /// From 0 to 1, how likely the enemy is to walk into an objective that is left empty.
    fn exposure(&self, hex: Hex) -> f64 {
        let field = self.field;
        if field.last_word {
            return 0.0;
        }
        let raiders = field.foes.iter().filter(|foe| foe.arms.captures).map(|foe| {
            let (distance, walks) = (foe.hex.distance(hex), u32::from(foe.arms.kind.movement));
            let rides = foe.unit.map_or(walks, |unit| pace(unit).into());
            let gets_there = distance <= walks && field.stands(foe).cost(hex).is_some();
            foe.certainty * if gets_there { 1.0 } else { f64::from(distance <= rides) * RIDES_IN }
        });
        let landings = field.foes.iter().filter(|foe| {
            foe.arms.kind.is(Class::SeaTransport) && foe.hex.distance(hex) <= u32::from(foe.arms.kind.movement) + 2
        });
        let posted = self.task.is_some_and(|task| task.mission == Mission::Garrison && task.goal == hex);
        raiders
            .chain(landings.map(|foe| foe.certainty / 2.0))
            .fold(f64::from(posted) * 0.5, f64::max)
            .max(COMES_UNSEEN * self.threats.fog(hex))
    }

    /// The entrenchment that it would have next turn.
    fn cover(&self, hex: Hex) -> f64 {
        let (field, unit, weights) = (self.field, self.friend.unit, &self.field.weights.ground);
        // On an island there is nowhere to hide from ships' guns but in a trench.
        let posted = self.task.is_some_and(|task| task.mission != Mission::Take && task.goal.distance(hex) <= 2);
        let defends = field.situation.stance == Stance::Defend || posted && field.plan.waits;
        let terrain = field.view.terrain(hex);
        let level = if hex == self.friend.hex { unit.entrenchment.level } else { 0 }.max(terrain.entrenchment);
        // Armour is for counter-attacks, and does not cling to its scrapes.
        let digs = !unit.kind.is(Class::Tank) && self.pursuers.is_empty() && (defends || field.plan.gap(hex) <= FRONT);
        let cover =
            f64::from(digs) * f64::from(level) * f64::from(if defends { weights.trench } else { weights.cover });
        if Site::of(field.view, hex).river { cover - weights::WADING + self.bridge(hex) } else { cover }
    }

    /// A ship that lies in a port or off a beach is in the way.
    fn sea_room(&self, hex: Hex) -> f64 {
        let (view, kind) = (self.field.view, self.friend.arms.kind);
        let fouls = || view.size().around(hex).any(|next| !movement::can_stand(view, kind, next));
        -f64::from(self.friend.role == Role::Warship && fouls()) * weights::FOULING
    }

    /// Holding a river hex open for the vehicles behind.
    fn bridge(&self, hex: Hex) -> f64 {
        let way = self.way.as_ref().filter(|_| self.friend.role == Role::Bridger);
        way.map_or(0.0, |way| crate::ai::greedy::ground::bridge(self.field.situation, self.friend.unit, way, hex))
    }
}
