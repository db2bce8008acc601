//! The danger to an aircraft from fighters that are out of sight. A fighter can cross most of a battlefield in one
//! move, so it matters less where one is than whether the enemy will spot the aircraft.

use super::plan::{TurnPlan, certainty};
use super::quick_combat::CombatProfile;
use super::sector::Sector;
use crate::content::schema::{Class, Skill};
use crate::game::{Sighting, Strength, View};
use crate::grid::Hex;

/// Only this many of the fighters that it has lost track of count.
const MAX_LOST_FIGHTERS: usize = 3;
/// Up to this turn it supposes that the enemy has a fighter like its own, whether or not it has seen one.
const LAST_OPENING_TURN: u16 = 4;
/// An aircraft this near to a known enemy or to one of the enemy's places is sure to be spotted.
const WATCHED_DISTANCE: u32 = 4;
/// Over this many more hexes, that chance falls to `air.spotted`.
const FADING_DISTANCE: f64 = 4.0;

/// A fighter that could come from anywhere.
pub struct UnseenFighter<'a> {
    pub profile: CombatProfile<'a>,
    /// The chance that it attacks an aircraft that the enemy has spotted.
    pub chance: f64,
}

/// The fighters among `lost_from_sight`, and one that is supposed as the battle opens.
pub fn unseen_fighters<'a>(
    view: &'a View,
    plan: &TurnPlan,
    skill: &Skill,
    lost_from_sight: &[&Sighting],
) -> Vec<UnseenFighter<'a>> {
    let rules = view.rules();
    let Some(weights) = plan.air else { return Vec::new() };
    let mut fighters = Vec::new();
    if weights.lost_track.0 > 0 {
        for sighting in lost_from_sight {
            let kind = view.scenario.catalog.unit_type(sighting.contact.kind.as_str());
            let Some(kind) = kind.filter(|kind| kind.is(Class::Fighter)) else { continue };
            // It has had time to take replacements. The chance that it is still where it was is counted elsewhere.
            let profile = CombatProfile::new(rules, kind, Strength::FULL, sighting.contact.stars);
            let has_moved_on = 1.0 - certainty(view, skill, sighting);
            fighters.push(UnseenFighter { profile, chance: weights.lost_track.share() * has_moved_on });
        }
        fighters.truncate(MAX_LOST_FIGHTERS);
    }
    if weights.opening.0 > 0
        && view.turn.0 <= LAST_OPENING_TURN
        && let Some(own) = view.opening_army().find(|unit| unit.kind.is(Class::Fighter))
    {
        let profile = CombatProfile::new(rules, &own.kind, Strength::FULL, 0);
        fighters.push(UnseenFighter { profile, chance: weights.opening.share() });
    }
    fighters
}

/// The chance that the enemy spots an aircraft on a hex in its next half-turn.
pub fn chance_of_being_spotted(sector: &Sector, hex: Hex) -> f64 {
    let far_from_the_enemy = sector.plan.air.map_or(1.0, |air| air.spotted.share());
    if far_from_the_enemy >= 1.0 {
        return 1.0;
    }
    let to_enemies = sector.enemies.iter().map(|foe| foe.hex.distance(hex));
    let distance = to_enemies.fold(sector.plan.distance_to_front(hex), u32::min);
    let remoteness = (f64::from(distance.saturating_sub(WATCHED_DISTANCE)) / FADING_DISTANCE).min(1.0);
    1.0 - remoteness * (1.0 - far_from_the_enemy)
}
