//! Units that should run from the enemy rather than fight.

use super::plan::{HORIZON, is_minefield};
use super::refit;
use super::sector::{Sector, SectorEnemy, SectorUnit};
use crate::ai::analysis::role::TacticalRole;
use crate::content::schema::Class;
use crate::game::rules::{logistics, navy};
use crate::grid::Hex;

/// The ships within this many hexes of a warship count as being in the same fight.
const NAVAL_FIGHT_RADIUS: u32 = 10;

/// The hexes of the enemies that a unit should run from. It is empty if the unit should fight on.
pub fn pursuers(sector: &Sector, friend: &SectorUnit) -> Vec<Hex> {
    let should_run = match friend.role {
        TacticalRole::Warship => is_crippled(sector, friend) || is_outmatched(sector, friend),
        TacticalRole::Fighter | TacticalRole::Bomber => is_crippled(sector, friend),
        _ => is_useless_transport(sector, friend),
    };
    if !should_run {
        return Vec::new();
    }
    sector.enemies.iter().filter(|foe| could_pursue(foe, friend)).map(|foe| foe.hex).collect()
}

fn could_pursue(foe: &SectorEnemy, friend: &SectorUnit) -> bool {
    foe.profile.would_attack(&friend.profile) && !is_minefield(foe.profile.kind)
}

fn is_crippled(sector: &Sector, friend: &SectorUnit) -> bool {
    friend.profile.strength <= sector.weights.danger.crippled.into() && !refit::can_refit(sector, friend)
}

/// Whether the enemy's ships near a warship are much stronger than the friendly ones.
fn is_outmatched(sector: &Sector, ship: &SectorUnit) -> bool {
    let is_near = |hex: Hex| hex.distance(ship.hex) <= NAVAL_FIGHT_RADIUS;
    let mut enemy_force = 0.0;
    for foe in &sector.enemies {
        if foe.profile.afloat() && is_near(foe.hex) && could_pursue(foe, ship) {
            enemy_force += foe.certainty * foe.profile.worth * foe.profile.strength;
        }
    }
    let mut own_force = 0.0;
    for friend in &sector.friends {
        if friend.role == TacticalRole::Warship && is_near(friend.hex) && !is_minefield(friend.profile.kind) {
            own_force += friend.profile.worth * friend.profile.strength;
        }
    }
    enemy_force > own_force * sector.weights.danger.outmatched.share()
}

/// Whether it is a truck or a transport ship in a battle whose rules give it nothing to carry.
pub fn is_useless_transport(sector: &Sector, friend: &SectorUnit) -> bool {
    match friend.unit.kind.class {
        Class::LandTransport => !logistics::is_on(sector.view),
        Class::SeaTransport => !navy::is_on(sector.view),
        _ => false,
    }
}

/// The distance from a hex to the nearest pursuer, capped at `HORIZON`.
pub fn distance_to_pursuers(pursuers: &[Hex], hex: Hex) -> f64 {
    pursuers.iter().map(|it| it.distance(hex)).fold(HORIZON, u32::min).into()
}
