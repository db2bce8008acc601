//! What happens to a unit that has run out of rations, and what that means for victory.

use super::hex_control::land_units;
use super::{LogisticsEvent, upkeep};
use crate::game::rules::classic::combat;
use crate::game::{Fate, Side, Sim, State, Strength, Turn, Unit};
use crate::grid::Hex;

/// The turn on which the unit went hungry. A view knows it of spotted enemies too.
pub fn hungry_since(state: &State, unit: &Unit) -> Option<Turn> {
    match state.visible_state(unit.id) {
        Some(seen) => seen.hungry,
        None => state.account(unit).hungry,
    }
}

pub fn is_hungry(state: &State, unit: &Unit) -> bool {
    upkeep::eats(state, unit) && hungry_since(state, unit).is_some()
}

/// The first turn at whose end a hungry unit loses strength.
pub fn wasting_from(state: &State, unit: &Unit) -> Option<Turn> {
    if !upkeep::eats(state, unit) {
        return None;
    }
    Some(hungry_since(state, unit)?.after(state.rules().upkeep.grace))
}

pub(super) fn waste_away(sim: &mut Sim, side: Side) {
    let state = &sim.state;
    let loss = Strength::FULL.0 / 100 * u16::from(state.rules().upkeep.wasting);
    let is_wasting = |unit: &&Unit| wasting_from(state, unit).is_some_and(|from| from <= state.turn);
    let starving: Vec<Unit> = land_units(state, side).map(|(unit, _)| unit).filter(is_wasting).cloned().collect();
    if loss == 0 {
        return;
    }
    for unit in starving {
        let toe = Strength(unit.strength.0.saturating_sub(loss));
        sim.emit(LogisticsEvent::Starved { unit: unit.id, toe }.into());
        if toe == Strength(0) {
            combat::eliminate(sim, &unit, Fate::Surrendered);
        }
    }
}

/// Whether the side has troops that eat on the hex.
pub(super) fn is_garrisoned(state: &State, side: Side, hex: Hex) -> bool {
    state.units_at(hex).any(|unit| unit.side == side && upkeep::eats(state, unit))
}

/// Whether most of the side's men on a hex are hungry. If it has none there, those nearest to the hex count.
pub(super) fn nearest_troops_are_hungry(state: &State, side: Side, hex: Hex) -> bool {
    let troops = || land_units(state, side).filter(|(unit, _)| upkeep::eats(state, unit));
    let nearest = troops().map(|(_, at)| at.distance(hex)).min();
    let mut fed = 0;
    let mut hungry = 0;
    for (unit, _) in troops().filter(|(_, at)| Some(at.distance(hex)) == nearest) {
        let men = u64::from(unit.men().max(1));
        if is_hungry(state, unit) {
            hungry += men;
        } else {
            fed += men;
        }
    }
    hungry > fed
}
