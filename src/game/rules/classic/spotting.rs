//! Who sees what. An enemy is spotted while it is on a seen hex, unless it is an undetected submarine.

use std::collections::BTreeMap;

use crate::content::schema::{Class, Feature, Layer, Sky};
use crate::game::rules::interactions;
use crate::game::{Contact, Event, Phase, Side, Sim, State, Unit, UnitId};
use crate::grid::Hex;

/// How far a unit sees in this weather.
pub fn range(state: &State, unit: &Unit) -> u8 {
    let rules = &state.rules().spotting;
    let listed = unit.stats().spotting.saturating_sub(interactions::damage_handicap(state, unit).spotting).max(1);
    let share = |percent: u8| (u16::from(listed) * u16::from(percent) / 100).max(1) as u8;
    match (unit.layer(), state.weather.sky) {
        (_, Sky::Clear) | (Layer::Surface, Sky::Overcast) => listed,
        (Layer::Air, Sky::Overcast) => share(rules.overcast_air),
        (Layer::Air, _) => rules.precipitation_air.min(listed),
        (Layer::Surface, _) => share(rules.precipitation_surface),
    }
}

/// How far the place on this hex sees for its owner, if it does.
fn place_range(state: &State, hex: Hex) -> Option<u8> {
    let spots =
        [Feature::City, Feature::Airfield, Feature::Port].into_iter().any(|facility| state.terrain(hex).has(facility));
    spots.then_some(state.rules().spotting.places)
}

/// The hexes that a side spots from, each with its range.
fn observers(state: &State, side: Side) -> Vec<(Hex, u8)> {
    let places = state.places.iter().filter(|(_, place)| place.side() == Some(side));
    let places = places.filter_map(|(&hex, _)| Some((hex, place_range(state, hex)?)));
    state.units_on_map(side).map(|(unit, hex)| (hex, range(state, unit))).chain(places).collect()
}

/// The side sees all within `radius` of these hexes. Those that show nothing new are left out of the event.
pub(in crate::game) fn look(sim: &mut Sim, side: Side, radius: u8, mut from: Vec<Hex>) {
    let state = &sim.state;
    // Nobody spots during deployment, or placing a unit would be free scouting.
    if state.phase != Phase::Battle {
        return;
    }
    from.retain(|&observer| {
        let mut shows_something_new = false;
        for hex in state.size().within(observer, radius.into()) {
            if !state.intel[side].seen[hex] {
                shows_something_new = true;
                sim.sightings_to_update.extend(state.units_at(hex).map(|unit| unit.id));
            }
        }
        shows_something_new
    });
    if !from.is_empty() {
        sim.emit(Event::Looked { side, radius, from });
    }
}

/// A unit, and any place of its side that it stands on, look around.
pub(in crate::game) fn look_around(sim: &mut Sim, id: UnitId) {
    let state = &sim.state;
    let Some((unit, hex)) = state.unit_on_map(id) else { return };
    let side = unit.side;
    let mut radius = range(state, unit);
    if state.owner(hex) == Some(side) {
        radius = radius.max(place_range(state, hex).unwrap_or(0));
    }
    look(sim, side, radius, vec![hex]);
}

/// At the start of a half-turn both sides spot from scratch, and the side to move searches for submarines.
pub(in crate::game) fn spot_for_half_turn(sim: &mut Sim, active: Side) {
    for side in Side::BOTH {
        let mut by_radius: BTreeMap<u8, Vec<Hex>> = BTreeMap::new();
        for (hex, radius) in observers(&sim.state, side) {
            by_radius.entry(radius).or_default().push(hex);
        }
        for (radius, from) in by_radius.into_iter().rev() {
            look(sim, side, radius, from);
        }
    }
    sim.sightings_to_update.extend(sim.state.units().map(|unit| unit.id));
    detect_submarines(sim, active);
}

/// Each of the side's observers has one chance to detect each enemy submarine in its range.
fn detect_submarines(sim: &mut Sim, side: Side) {
    let submarines = sim.state.units_on_map(side.enemy()).filter(|(unit, _)| unit.class() == Class::Submarine);
    let submarines: Vec<(UnitId, Hex)> = submarines.map(|(unit, hex)| (unit.id, hex)).collect();
    let observers = observers(&sim.state, side);
    let chance = sim.state.rules().submarines.detection;
    for (unit, hex) in submarines {
        let mut in_range = observers.iter().filter(|(observer, radius)| observer.distance(hex) <= u32::from(*radius));
        if in_range.any(|_| sim.dice.percent(chance)) {
            reveal(sim, unit);
        } else if sim.state.intel[side].spotted(unit).is_some() {
            sim.emit(Event::Vanished { side, unit });
        }
    }
}

/// Shows a unit to its enemy wherever it is, as when it opens fire at close quarters.
pub(in crate::game) fn reveal(sim: &mut Sim, id: UnitId) {
    let unit = sim.unit(id);
    let side = unit.side.enemy();
    let Some(hex) = unit.hex() else { return };
    look(sim, side, 0, vec![hex]);
    report_sighting(sim, id, hex, Vec::new());
}

/// Shows the unit to its enemy as it would look on `hex`, unless the enemy already knows all that.
fn report_sighting(sim: &mut Sim, id: UnitId, hex: Hex, trail: Vec<Hex>) {
    let unit = sim.unit(id);
    let side = unit.side.enemy();
    let contact = Contact::of(unit, hex, &sim.state);
    // The view follows losses in fights that it saw, and replacements may have restored them since the last sighting.
    let is_stale = sim.view(side).unit(id).is_some_and(|known| known.strength != contact.toe);
    if is_stale || sim.state.intel[side].spotted(id) != Some(&contact) {
        sim.emit(Event::Sighted { side, contact, trail });
    }
}

fn is_visible_on(state: &State, unit: &Unit, hex: Hex) -> bool {
    let intel = &state.intel[unit.side.enemy()];
    intel.seen[hex] && (unit.class() != Class::Submarine || intel.spotted(unit.id).is_some())
}

/// Lets the enemy watch as much of a move as crossed the hexes that it sees.
pub(in crate::game) fn watch_move(sim: &mut Sim, id: UnitId, walked: &[Hex]) {
    let trail: Vec<Hex> = walked.iter().copied().filter(|&hex| is_visible_on(&sim.state, sim.unit(id), hex)).collect();
    if let Some(&last) = trail.last() {
        report_sighting(sim, id, last, trail);
    }
}

/// Brings each side's sightings up to date with what has changed.
pub(in crate::game) fn update_sightings(sim: &mut Sim) {
    for id in std::mem::take(&mut sim.sightings_to_update) {
        let Some(unit) = sim.state.unit(id) else { continue };
        let side = unit.side.enemy();
        match unit.hex().filter(|&hex| is_visible_on(&sim.state, unit, hex)) {
            Some(hex) => report_sighting(sim, id, hex, Vec::new()),
            None if sim.state.intel[side].spotted(id).is_some() => sim.emit(Event::Vanished { side, unit: id }),
            None => {}
        }
    }
}

/// Returns whether an unspotted enemy is where the side to move wants to put a unit. If so, the side finds out.
pub(in crate::game) fn discover_blocker(sim: &mut Sim, hex: Hex, layer: Layer) -> bool {
    let side = sim.state.active;
    let Some(enemy) = sim.state.enemy_at(hex, layer, side).map(|enemy| enemy.id) else { return false };
    if sim.state.phase == Phase::Battle {
        reveal(sim, enemy);
    }
    sim.emit(Event::Foiled { side, hex });
    true
}
