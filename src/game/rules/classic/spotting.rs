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

/// Where a side looks from, and how far.
fn observers(state: &State, side: Side) -> Vec<(Hex, u8)> {
    let places = state.places.iter().filter(|(_, place)| place.side() == Some(side));
    let places = places.filter_map(|(&hex, _)| Some((hex, place_range(state, hex)?)));
    state.units_on_map(side).map(|(unit, hex)| (hex, range(state, unit))).chain(places).collect()
}

/// Looks out from those of the hexes that show something new.
pub(super) fn look(sim: &mut Sim, side: Side, radius: u8, mut from: Vec<Hex>) {
    let state = &sim.state;
    let to_review = &mut sim.sightings_to_update;
    // Nobody spots during deployment, or placing a unit would be free scouting.
    if state.phase != Phase::Battle {
        return;
    }
    from.retain(|&eye| {
        let unseen = state.size().within(eye, radius.into()).filter(|&hex| !state.intel[side].seen[hex]);
        unseen.map(|hex| to_review.extend(state.units_at(hex).map(|unit| unit.id))).count() > 0
    });
    if !from.is_empty() {
        sim.emit(Event::Looked { side, radius, from });
    }
}

/// A unit, and any place of its side that it stands on, look around.
pub(in crate::game) fn look_around(sim: &mut Sim, id: UnitId) {
    let state = &sim.state;
    let Some((unit, hex)) = state.unit(id).and_then(|unit| Some((unit, unit.hex()?))) else { return };
    let from_place = place_range(state, hex).filter(|_| state.owner(hex) == Some(unit.side));
    let side = unit.side;
    let radius = range(state, unit).max(from_place.unwrap_or(0));
    look(sim, side, radius, vec![hex]);
}

/// Both sides look afresh as a half-turn opens, and the side to move listens for submarines.
pub(in crate::game) fn spot_for_half_turn(sim: &mut Sim, active: Side) {
    for side in Side::BOTH {
        let mut by_radius: BTreeMap<u8, Vec<Hex>> = BTreeMap::new();
        for (hex, radius) in observers(&sim.state, side) {
            by_radius.entry(radius).or_default().push(hex);
        }
        by_radius.into_iter().rev().for_each(|(radius, from)| look(sim, side, radius, from));
    }
    sim.sightings_to_update.extend(sim.state.units().map(|unit| unit.id));

    let submarines = sim.state.units_on_map(active.enemy()).filter(|(unit, _)| unit.class() == Class::Submarine);
    let submarines: Vec<_> = submarines.map(|(unit, hex)| (unit.id, hex)).collect();
    let listeners = observers(&sim.state, active);
    let chance = sim.state.rules().submarines.detection;
    for (unit, hex) in submarines {
        let mut in_range = listeners.iter().filter(|(eye, radius)| eye.distance(hex) <= u32::from(*radius));
        if in_range.any(|_| sim.dice.percent(chance)) {
            reveal(sim, unit);
        } else if sim.state.intel[active].spotted(unit).is_some() {
            sim.emit(Event::Vanished { side: active, unit });
        }
    }
}

/// Shows a unit to its enemy wherever it is, as when it opens fire at close quarters.
pub(in crate::game) fn reveal(sim: &mut Sim, id: UnitId) {
    let unit = sim.unit(id);
    let (side, Some(hex)) = (unit.side.enemy(), unit.hex()) else { return };
    look(sim, side, 0, vec![hex]);
    report_sighting(sim, id, hex, Vec::new());
}

/// Tells the unit's enemy of it as it would look on `hex`, unless that is no news.
fn report_sighting(sim: &mut Sim, id: UnitId, hex: Hex, trail: Vec<Hex>) {
    let unit = sim.unit(id);
    let side = unit.side.enemy();
    let contact = Contact::of(unit, hex, &sim.state);
    // Losses that the side watched may have been made good since it was last told.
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

/// Whether an unseen enemy stands where the side to move wants to put a unit. If so, it finds out.
pub(in crate::game) fn discover_blocker(sim: &mut Sim, hex: Hex, layer: Layer) -> bool {
    let side = sim.state.active;
    let Some(enemy) = sim.state.enemy_at(hex, layer, side).map(|enemy| enemy.id) else { return false };
    if sim.state.phase == Phase::Battle {
        reveal(sim, enemy);
    }
    sim.emit(Event::Foiled { side, hex });
    true
}
