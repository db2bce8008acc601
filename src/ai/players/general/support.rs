//! What a hex lets a unit do later: attack next turn, give support fire, screen a gun, or scout.

use super::aircraft;
use super::hex_score::FRONT_DISTANCE;
use super::quick_combat::SupportFire;
use super::sector::{Sector, SectorEnemy, SectorUnit};
use super::threat::{Threats, expected_harm};
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::content::schema::Class;
use crate::game::rules::classic::combat::FightTerrain;
use crate::game::rules::classic::spotting;
use crate::game::rules::command;
use crate::grid::Hex;
use crate::sort::StableSort;

/// A unit considers supporting at most this many friends, the nearest first.
const MAX_SUPPORTED: usize = 8;
/// A unit scouts for at most this many friends, those nearest to the front first.
const MAX_SCOUTED_FOR: usize = 16;
/// Warships this near to each other can attack the same enemy.
const FLEET_DISTANCE: u32 = 3;

/// A hex that it is worth standing near.
struct Attraction {
    hex: Hex,
    /// How near the unit must be.
    radius: u32,
    worth: f64,
}

/// A gun that the unit could shield, by standing between it and an enemy.
struct Screening {
    gun: Hex,
    enemy: Hex,
    worth: f64,
}

pub struct SupportScorer {
    /// The enemies that it could attack next turn. Only the best counts.
    targets: Vec<Attraction>,
    /// The friends that it could give support fire. All of them count.
    supported: Vec<Attraction>,
    /// The units of the line or warships that it could fight beside. Only the best counts.
    neighbours: Vec<Attraction>,
    screens: Vec<Screening>,
    /// The hexes of the units that it could scout for.
    troops: Vec<Hex>,
}

impl SupportScorer {
    /// `fitness` is how ready the unit is to fight on, from 0 to 1.
    pub fn of<'a>(sector: &'a Sector<'a>, friend: &'a SectorUnit<'a>, fitness: f64) -> Self {
        Self {
            targets: sector.enemies.iter().filter_map(|foe| next_turn_target(sector, friend, foe, fitness)).collect(),
            supported: supported_units(sector, friend),
            neighbours: neighbours(sector, friend),
            screens: screens(sector, friend, fitness),
            troops: troops_to_scout_for(sector, friend),
        }
    }

    /// `riding` is whether the unit would arrive mounted, and so could help no other unit.
    pub fn worth(&self, hex: Hex, riding: bool) -> f64 {
        let is_in_reach = |it: &&Attraction| it.hex.distance(hex) <= it.radius;
        let target = self.targets.iter().filter(is_in_reach).map(|it| it.worth).fold(0.0, f64::max);
        if riding {
            return target;
        }
        let neighbour = self.neighbours.iter().filter(is_in_reach).map(|it| it.worth).fold(0.0, f64::max);
        let support: f64 = self.supported.iter().filter(is_in_reach).map(|it| it.worth).sum();
        let is_between =
            |it: &&Screening| it.gun.distance(hex) == 1 && it.enemy.distance(hex) < it.enemy.distance(it.gun);
        let screen = self.screens.iter().filter(is_between).map(|it| it.worth).fold(0.0, f64::max);
        target + neighbour + support + screen
    }

    /// The worth of the unseen hexes ahead of the army that a scout or an aircraft would see from `hex`.
    pub fn scouting(&self, sector: &Sector, friend: &SectorUnit, hex: Hex) -> f64 {
        let view = sector.view;
        let plan = sector.plan;
        let Some((gap, from)) = self.troops.iter().map(|&it| (it.distance(hex), it)).min() else { return 0.0 };
        if hex == friend.hex
            || gap > FRONT_DISTANCE + 1
            || plan.distance_to_front(hex) > plan.distance_to_front(from) + 1
        {
            return 0.0;
        }
        let in_sight = view.size().within(hex, spotting::range(view, friend.unit).into());
        let shown = in_sight.filter(|&near| !view.sees(near)).count();
        let eagerness = aircraft::patrol_weights(sector, friend).map_or(1.0, |patrol| patrol.scouting.share());
        shown as f64 * plan.unseen_enemy_chance(hex) * sector.weights.ground.scouting.share() * eagerness
    }
}

/// The other friendly units within `margin` hexes of where the unit can move.
fn friends_near<'a>(
    sector: &'a Sector<'a>,
    friend: &SectorUnit,
    margin: u32,
) -> impl Iterator<Item = &'a SectorUnit<'a>> {
    let radius = u32::from(speed(friend.unit)) + margin;
    sector.friends.iter().filter(move |it| it.unit.id != friend.unit.id && it.hex.distance(friend.hex) <= radius)
}

fn troops_to_scout_for<'a>(sector: &'a Sector<'a>, friend: &SectorUnit) -> Vec<Hex> {
    if !matches!(friend.role, TacticalRole::Scout | TacticalRole::Fighter | TacticalRole::Bomber) {
        return Vec::new();
    }
    let near = friends_near(sector, friend, FRONT_DISTANCE + 1);
    let mut troops: Vec<Hex> =
        near.filter(|it| it.is_front_line() && it.role != TacticalRole::Scout).map(|it| it.hex).collect();
    troops.stable_sort_by_key(|&hex| sector.plan.distance_to_front(hex));
    troops.truncate(MAX_SCOUTED_FOR);
    troops
}

fn screens<'a>(sector: &'a Sector<'a>, friend: &SectorUnit, fitness: f64) -> Vec<Screening> {
    let mut screens = Vec::new();
    if !friend.holds_line() {
        return screens;
    }
    let worth = f64::from(sector.weights.ground.screen) * fitness;
    for gun in friends_near(sector, friend, 1).filter(|it| it.role == TacticalRole::Gun) {
        let raiders = sector.enemies.iter().filter(|foe| foe.profile.on_land() && foe.profile.captures);
        let nearest = raiders.map(|foe| (foe.hex.distance(gun.hex), foe.hex)).min();
        if let Some((distance, enemy)) = nearest
            && distance <= FRONT_DISTANCE
        {
            screens.push(Screening { gun: gun.hex, enemy, worth });
        }
    }
    screens
}

fn supported_units<'a>(sector: &'a Sector<'a>, friend: &'a SectorUnit<'a>) -> Vec<Attraction> {
    let weights = &sector.weights.ground;
    let mut units: Vec<&SectorUnit> = friends_near(sector, friend, 1).filter(|it| can_support(friend, it)).collect();
    units.stable_sort_by_key(|it| it.hex.distance(friend.hex));
    units.truncate(MAX_SUPPORTED);
    let attraction = |unit: &'a SectorUnit<'a>| {
        let mut worth = Threats::to(sector, unit).danger_removed_by(friend) * weights.support.share();
        if sector.plan.distance_to_front(unit.hex) <= FRONT_DISTANCE && friend.role != TacticalRole::Fighter {
            worth += f64::from(weights.company);
        }
        Attraction { hex: unit.hex, radius: 1, worth }
    };
    units.into_iter().map(attraction).collect()
}

fn neighbours<'a>(sector: &'a Sector<'a>, friend: &SectorUnit) -> Vec<Attraction> {
    let weights = sector.weights;
    let mut neighbours = Vec::new();
    // Under the command system, adjacent units help each other against an assault.
    if friend.holds_line() && command::is_on(sector.view) {
        for other in friends_near(sector, friend, 1) {
            if other.holds_line() && sector.plan.distance_to_front(other.hex) <= FRONT_DISTANCE {
                let is_on_objective = sector.overview.is_objective(other.hex);
                let worth = if is_on_objective { weights.ground.picket } else { weights.ground.shoulder };
                neighbours.push(Attraction { hex: other.hex, radius: 1, worth: worth.into() });
            }
        }
    }
    if friend.role == TacticalRole::Warship {
        for other in friends_near(sector, friend, FLEET_DISTANCE) {
            if other.role == TacticalRole::Warship && speed(other.unit) > 0 {
                neighbours.push(Attraction {
                    hex: other.hex,
                    radius: FLEET_DISTANCE,
                    worth: weights.sea.consort.into(),
                });
            }
        }
    }
    neighbours
}

/// Whether one unit's support fire could be of use to another.
fn can_support(supporter: &SectorUnit, supported_unit: &SectorUnit) -> bool {
    match supporter.role {
        TacticalRole::Gun => supported_unit.holds_line() || supported_unit.role == TacticalRole::Gun,
        TacticalRole::Flak => supporter.profile.kind.is(Class::AirDefence) && supported_unit.profile.on_land(),
        TacticalRole::Fighter => {
            supported_unit.role == TacticalRole::Bomber
                || (supported_unit.role == TacticalRole::Gun && supported_unit.is_settled())
        }
        _ => false,
    }
}

fn next_turn_target(sector: &Sector, friend: &SectorUnit, foe: &SectorEnemy, fitness: f64) -> Option<Attraction> {
    let own = &friend.profile;
    let enemy = &foe.profile;
    let range = own.range(enemy);
    let radius = range + if own.fires_first { 0 } else { u32::from(own.kind.movement) * 3 / 4 };
    let is_near = foe.hex.distance(friend.hex) <= radius + u32::from(speed(friend.unit));
    let is_usual_target = if own.afloat() { !enemy.flies() } else { own.on_land() && enemy.on_land() };
    if !is_near || !is_usual_target || !own.would_attack(enemy) {
        return None;
    }

    let terrain = FightTerrain::of(sector.view, foe.hex);
    let result = own.attack_result(sector.rules, enemy, terrain, range, SupportFire::default());
    let gain = expected_harm(sector, enemy, result) - sector.harm(own, result.taken, 0.0);
    let weights = &sector.weights.ground;
    let share = if own.fires_first { weights.bearing.share() } else { weights.poise.share() * fitness };
    (gain > 0.0).then_some(Attraction { hex: foe.hex, radius, worth: gain * foe.certainty * share })
}
