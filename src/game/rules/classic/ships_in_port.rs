//! Ships cannot hold ground. When a land unit enters the port that they are in, they put to sea or surrender.

use super::{combat, forced_moves, spotting};
use crate::content::schema::{Domain, Feature, Layer};
use crate::game::{Event, Fate, Side, Sim, State, Unit};
use crate::grid::Hex;

/// Whether the hex is a port or other place in which the enemies of `side` have ships and no land unit.
pub fn has_only_enemy_ships(state: &State, side: Side, hex: Hex) -> bool {
    state.enemy_at(hex, Layer::Surface, side).is_some()
        && state.enemy_troops_at(hex, side).is_none()
        && (state.terrain(hex).has(Feature::Port) || state.places.contains_key(&hex))
}

/// Whether the unit, as it now travels, would drive ships out of the hex by entering it.
pub fn drives_out_ships(state: &State, unit: &Unit, hex: Hex) -> bool {
    unit.domain() == Domain::Land && has_only_enemy_ships(state, unit.side, hex)
}

/// Empties a port for a land unit of `side` that is about to enter. It does nothing unless only ships are there.
pub(in crate::game) fn drive_out_ships(sim: &mut Sim, side: Side, port: Hex) {
    if !has_only_enemy_ships(&sim.state, side, port) {
        return;
    }
    let ships: Vec<Unit> = sim.state.stack(port, Layer::Surface).cloned().collect();
    for ship in ships {
        // Even a submarine is seen as it leaves.
        spotting::reveal(sim, ship.id);
        if ship.standing_order.is_some() {
            sim.emit(Event::Instructed { unit: ship.id, standing: None });
        }
        match forced_moves::nearest_room(&sim.state, &ship, port) {
            Some(water) if ship.stats().movement > 0 => forced_moves::retreat(sim, ship.id, water),
            _ => combat::eliminate(sim, &ship, Fate::Surrendered),
        }
    }
}
