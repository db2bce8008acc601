//! Units that can do no more good than to stay alive.

use super::field::{Field, Friend};
use super::plan::{HORIZON, is_moored};
use super::refit;
use crate::ai::greedy::role::Role;
use crate::content::schema::Class;
use crate::game::{logistics, navy};
use crate::grid::Hex;

/// The ships within so many hexes of a warship count as being in its fight.
const ACTION: u32 = 10;

/// The enemies that a unit is to get away from. There are none if it is to fight on.
pub fn pursuers(field: &Field, friend: &Friend) -> Vec<Hex> {
    let (weights, near) = (&field.weights.danger, |hex: Hex| hex.distance(friend.hex) <= ACTION);
    let hunters = field.foes.iter().filter(|foe| foe.arms.preys_on(&friend.arms) && !is_moored(foe.arms.kind));
    let crippled = || friend.arms.strength <= weights.crippled.into() && !refit::can_mend(field, friend);
    let outmatched = || {
        let ships = hunters.clone().filter(|foe| foe.arms.afloat() && near(foe.hex));
        let theirs: f64 = ships.map(|foe| foe.certainty * foe.arms.worth * foe.arms.strength).sum();
        let ships = field.friends.iter().filter(|it| it.role == Role::Warship && !is_moored(it.arms.kind));
        let own: f64 = ships.filter(|it| near(it.hex)).map(|it| it.arms.worth * it.arms.strength).sum();
        theirs > own * weights.outmatched.share()
    };
    let runs = match friend.role {
        Role::Warship => crippled() || outmatched(),
        Role::Fighter | Role::Bomber => crippled(),
        _ => is_baggage(field, friend),
    };
    if runs { hunters.map(|foe| foe.hex).collect() } else { Vec::new() }
}

/// Whether it is a truck or a merchantman in a battle whose rules give it nothing to carry.
pub fn is_baggage(field: &Field, friend: &Friend) -> bool {
    match friend.unit.kind.class {
        Class::LandTransport => !logistics::is_on(field.view),
        Class::SeaTransport => !navy::is_on(field.view),
        _ => false,
    }
}

/// How far a hex is from the nearest pursuer, as far as that matters.
pub fn lead(pursuers: &[Hex], hex: Hex) -> f64 {
    pursuers.iter().map(|it| it.distance(hex)).fold(HORIZON, u32::min).into()
}
