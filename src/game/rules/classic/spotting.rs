//! Who sees what. An enemy is spotted while it is on a seen hex, unless it is an undetected submarine.

use std::collections::BTreeMap;

use crate::content::schema::{Class, Feature, Layer, Sky};
use crate::game::rules::navy;
use crate::game::{Contact, Event, Game, Phase, Side, State, Unit, UnitId};
use crate::grid::Hex;

/// How far a unit sees in this weather.
pub fn range(state: &State, unit: &Unit) -> u8 {
    let rules = &state.rules().spotting;
    let listed = unit.stats().spotting.saturating_sub(navy::handicap(state, unit).spotting).max(1);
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
pub(super) fn look(game: &mut Game, side: Side, radius: u8, mut from: Vec<Hex>) {
    let state = &game.state;
    let to_review = &mut game.sightings_to_update;
    // Nobody spots during deployment, or placing a unit would be free scouting.
    if state.phase != Phase::Battle {
        return;
    }
    from.retain(|&eye| {
        let unseen = state.size().within(eye, radius.into()).filter(|&hex| !state.intel[side].seen[hex]);
        unseen.map(|hex| to_review.extend(state.units_at(hex).map(|unit| unit.id))).count() > 0
    });
    if !from.is_empty() {
        game.emit(Event::Looked { side, radius, from });
    }
}

/// A unit, and any place of its side that it stands on, look around.
pub(crate) fn look_around(game: &mut Game, id: UnitId) {
    let state = &game.state;
    let Some((unit, hex)) = state.unit(id).and_then(|unit| Some((unit, unit.hex()?))) else { return };
    let from_place = place_range(state, hex).filter(|_| state.owner(hex) == Some(unit.side));
    let side = unit.side;
    let radius = range(state, unit).max(from_place.unwrap_or(0));
    look(game, side, radius, vec![hex]);
}

/// Both sides look afresh as a half-turn opens, and the side to move listens for submarines.
pub(crate) fn spot_for_half_turn(game: &mut Game, active: Side) {
    for side in Side::BOTH {
        let mut by_radius: BTreeMap<u8, Vec<Hex>> = BTreeMap::new();
        for (hex, radius) in observers(&game.state, side) {
            by_radius.entry(radius).or_default().push(hex);
        }
        by_radius.into_iter().rev().for_each(|(radius, from)| look(game, side, radius, from));
    }
    game.sightings_to_update.extend(game.state.units().map(|unit| unit.id));

    let submarines = game.state.units_on_map(active.enemy()).filter(|(unit, _)| unit.class() == Class::Submarine);
    let submarines: Vec<_> = submarines.map(|(unit, hex)| (unit.id, hex)).collect();
    let listeners = observers(&game.state, active);
    let chance = game.state.rules().submarines.detection;
    for (unit, hex) in submarines {
        let mut in_range = listeners.iter().filter(|(eye, radius)| eye.distance(hex) <= u32::from(*radius));
        if in_range.any(|_| game.dice.percent(chance)) {
            reveal(game, unit);
        } else if game.state.intel[active].spotted(unit).is_some() {
            game.emit(Event::Vanished { side: active, unit });
        }
    }
}

/// Shows a unit to its enemy wherever it is, as when it opens fire at close quarters.
pub(crate) fn reveal(game: &mut Game, id: UnitId) {
    let unit = game.unit(id);
    let (side, Some(hex)) = (unit.side.enemy(), unit.hex()) else { return };
    look(game, side, 0, vec![hex]);
    report_sighting(game, id, hex, Vec::new());
}

/// Tells the unit's enemy of it as it would look on `hex`, unless that is no news.
fn report_sighting(game: &mut Game, id: UnitId, hex: Hex, trail: Vec<Hex>) {
    let unit = game.unit(id);
    let side = unit.side.enemy();
    let contact = Contact::of(unit, hex, &game.state);
    // Losses that the side watched may have been made good since it was last told.
    let is_stale = game.view(side).unit(id).is_some_and(|known| known.strength != contact.toe);
    if is_stale || game.state.intel[side].spotted(id) != Some(&contact) {
        game.emit(Event::Sighted { side, contact, trail });
    }
}

fn is_visible_on(state: &State, unit: &Unit, hex: Hex) -> bool {
    let intel = &state.intel[unit.side.enemy()];
    intel.seen[hex] && (unit.class() != Class::Submarine || intel.spotted(unit.id).is_some())
}

/// Lets the enemy watch as much of a move as crossed the hexes that it sees.
pub(crate) fn watch_move(game: &mut Game, id: UnitId, walked: &[Hex]) {
    let trail: Vec<Hex> =
        walked.iter().copied().filter(|&hex| is_visible_on(&game.state, game.unit(id), hex)).collect();
    if let Some(&last) = trail.last() {
        report_sighting(game, id, last, trail);
    }
}

/// Brings each side's sightings up to date with what has changed.
pub(crate) fn update_sightings(game: &mut Game) {
    for id in std::mem::take(&mut game.sightings_to_update) {
        let Some(unit) = game.state.unit(id) else { continue };
        let side = unit.side.enemy();
        match unit.hex().filter(|&hex| is_visible_on(&game.state, unit, hex)) {
            Some(hex) => report_sighting(game, id, hex, Vec::new()),
            None if game.state.intel[side].spotted(id).is_some() => game.emit(Event::Vanished { side, unit: id }),
            None => {}
        }
    }
}

/// Whether an unseen enemy stands where the side to move wants to put a unit. If so, it finds out.
pub(crate) fn discover_blocker(game: &mut Game, hex: Hex, layer: Layer) -> bool {
    let side = game.state.active;
    let Some(enemy) = game.state.enemy_at(hex, layer, side).map(|enemy| enemy.id) else { return false };
    if game.state.phase == Phase::Battle {
        reveal(game, enemy);
    }
    game.emit(Event::Foiled { side, hex });
    true
}
