//! Units that should run from the enemy rather than fight.

use super::plan::{HORIZON, is_minefield};
use super::refit;
use super::sector::{Sector, SectorUnit};
use crate::ai::analysis::role::TacticalRole;
use crate::content::schema::Class;
use crate::game::rules::{logistics, navy};
use crate::grid::Hex;

/// The ships within this many hexes of a warship count as being in the same fight.
const NAVAL_FIGHT_RADIUS: u32 = 10;

/// The hexes of the enemies that a unit should run from. It is empty if the unit should fight on.
pub fn pursuers(sector: &Sector, friend: &SectorUnit) -> Vec<Hex> {
    let weights = &sector.weights.danger;
    let near = |hex: Hex| hex.distance(friend.hex) <= NAVAL_FIGHT_RADIUS;
    let hunters = sector
        .enemies
        .iter()
        .filter(|foe| foe.profile.would_attack(&friend.profile) && !is_minefield(foe.profile.kind));
    let crippled = || friend.profile.strength <= weights.crippled.into() && !refit::can_refit(sector, friend);
    let outmatched = || {
        let ships = hunters.clone().filter(|foe| foe.profile.afloat() && near(foe.hex));
        let theirs: f64 = ships.map(|foe| foe.certainty * foe.profile.worth * foe.profile.strength).sum();
        let ships =
            sector.friends.iter().filter(|it| it.role == TacticalRole::Warship && !is_minefield(it.profile.kind));
        let own: f64 = ships.filter(|it| near(it.hex)).map(|it| it.profile.worth * it.profile.strength).sum();
        theirs > own * weights.outmatched.share()
    };
    let runs = match friend.role {
        TacticalRole::Warship => crippled() || outmatched(),
        TacticalRole::Fighter | TacticalRole::Bomber => crippled(),
        _ => is_useless_transport(sector, friend),
    };
    if runs { hunters.map(|foe| foe.hex).collect() } else { Vec::new() }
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
