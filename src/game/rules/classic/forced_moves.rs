//! Moves that a unit did not choose, such as retreats. They never capture a place or leave the map by an exit.

use super::{movement, spotting};
use crate::content::schema::{Cost, Layer};
use crate::game::rules::victory;
use crate::game::{Event, Sim, State, Unit, UnitId};
use crate::grid::{Hex, Paths};

/// Whether the hex is one of the unit's exits, or a place that its side does not own. A forced move avoids both.
pub(in crate::game) fn is_place_or_exit(state: &State, unit: &Unit, hex: Hex) -> bool {
    let is_foreign_place = state.places.contains_key(&hex) && state.owner(hex) != Some(unit.side);
    if is_foreign_place && unit.kind.class.layer() == Layer::Surface {
        return true;
    }
    victory::exits(state, unit.id).any(|exit| exit == hex)
}

/// Where a unit goes when it cannot be on `from`: the nearest hex with room that it could move to from there.
/// The way may lead through friends, but not through enemies.
pub(in crate::game) fn nearest_room(state: &State, unit: &Unit, from: Hex) -> Option<Hex> {
    let reach = state.rules().movement.displacement_reach.into();
    let paths = Paths::search(state.size(), &[from], reach, |step| {
        let cost = movement::step_cost(state, unit.stats(), unit.side, step.from, step.direction);
        if cost == Cost::Barred || state.enemy_at(step.to, unit.layer(), unit.side).is_some() {
            return None;
        }
        Some(1)
    });
    let is_free = |&hex: &Hex| {
        hex != from
            && state.has_room(hex, unit.layer(), unit)
            && movement::can_stand(state, unit.stats(), hex)
            && !is_place_or_exit(state, unit, hex)
    };
    paths.reached().iter().copied().find(is_free)
}

/// Drives a unit back to a hex.
pub(in crate::game) fn retreat(sim: &mut Sim, unit: UnitId, hex: Hex) {
    sim.emit(Event::Retreated { unit, hex });
    finish_forced_move(sim, unit);
}

/// Ends a forced move. Unlike `movement::arrive`, the unit only looks around.
pub(in crate::game) fn finish_forced_move(sim: &mut Sim, unit: UnitId) {
    spotting::look_around(sim, unit);
    spotting::update_sightings(sim);
}
