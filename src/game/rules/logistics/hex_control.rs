//! Who holds the ground. Each rule runs twice: on the truth, and on the taker's view for what it believes.

use std::collections::BTreeSet;

use super::state::HexControl;
use super::{LogisticsEvent, unit_stats};
use crate::content::schema::{Carrier, Cost, Domain, Edge, Layer, Waypoints};
use crate::game::{Event, Phase, Side, Sim, State, Unit};
use crate::grid::{Grid, Hex, Paths};

/// Whether a hex can be held at all, which water and cliffs cannot.
pub(super) fn is_ground(state: &State, hex: Hex) -> bool {
    let map = &state.board;
    let trucks = state.scenario.carrier(Side::First, Carrier::Trucks);
    trucks.is_some_and(|trucks| state.terrain(hex).costs(trucks.moves_as).0 != [Cost::Barred; 3])
        || map.has_road(hex)
        || map.has_railway(hex)
}

pub(super) fn land_units(state: &State, side: Side) -> impl Iterator<Item = (&Unit, Hex)> {
    state.units_on_map(side).filter(|(unit, _)| unit.domain() == Domain::Land)
}

fn owned_places(state: &State, side: Side) -> impl Iterator<Item = Hex> {
    state.places.iter().filter(move |(_, place)| place.side() == Some(side)).map(|(&hex, _)| hex)
}

/// The starting front. What `viewer` believes of it owes nothing to where the enemy's units are.
pub(super) fn opening(state: &State, viewer: Option<Side>) -> HexControl {
    let size = state.size();
    let ground = Grid::from_fn(size, |hex| is_ground(state, hex));
    let units =
        |side| land_units(state, side).map(|(_, hex)| hex).filter(move |_| viewer.is_none_or(|own| own == side));
    let [first, second] = Side::BOTH.map(|side| {
        let lines = state.scenario.side(side).front.iter().flat_map(Waypoints::links).flat_map(|(from, to)| [from, to]);
        let ends = state.scenario.side(side).front.iter().map(|line| line.0[0]);
        let seeds: BTreeSet<Hex> = lines.chain(ends).chain(owned_places(state, side)).chain(units(side)).collect();
        Paths::search(size, &Vec::from_iter(seeds), u32::MAX - 1, |step| ground[step.to].then_some(1))
    });
    let mut control = Grid::from_fn(size, |hex| {
        let [first, second] = [&first, &second].map(|paths| paths.cost(hex).unwrap_or(u32::MAX));
        (ground[hex] && first != second).then_some(Side::BOTH[usize::from(second < first)])
    });
    for side in Side::BOTH {
        units(side).filter(|&hex| ground[hex]).for_each(|hex| control[hex] = Some(side));
    }
    control
}

/// The edge hexes and beaches that a side's supplies come from.
pub(super) fn sources(state: &State, side: Side, opening: &HexControl) -> Vec<Hex> {
    let def = state.scenario.side(side);
    let size = state.size();

    let unnamed = def.edges.is_empty() && def.beaches.is_empty();
    let edges = if unnamed { <Edge as strum::VariantArray>::VARIANTS } else { &def.edges };
    let on_edge = size.hexes().filter(|&hex| edges.iter().any(|edge| edge.has(size, hex)) && is_ground(state, hex));
    on_edge.filter(|&hex| !unnamed || opening[hex] == Some(side)).chain(def.beaches.iter().copied()).collect()
}

/// The hexes that a land unit enters by an event that has just been applied, and its side.
pub(in crate::game) fn hexes_entered(state: &State, event: &Event) -> Option<(Side, Vec<Hex>)> {
    let (unit, hexes) = match event {
        _ if state.phase != Phase::Battle || !unit_stats::is_on(state) => return None,
        Event::Moved { unit, path, .. } => (unit, path.clone()),
        Event::Retreated { unit, hex }
        | Event::Placed { unit, hex }
        | Event::Landed { unit, hex, .. }
        | Event::Bought { unit, hex, .. } => (unit, vec![*hex]),
        _ => return None,
    };
    state.unit(*unit).filter(|unit| unit.domain() == Domain::Land).map(|unit| (unit.side, hexes))
}

/// What `side` gains by entering these hexes: them, and the empty ones beside them that no enemy adjoins.
pub(super) fn taken(state: &State, side: Side, entered: &[Hex]) -> BTreeSet<Hex> {
    let enemy_on =
        |hex| state.stack(hex, Layer::Surface).any(|unit| unit.side != side && unit.domain() == Domain::Land);
    let gain = |hex: &Hex| state.holder(*hex) != Some(side) && !enemy_on(*hex) && is_ground(state, *hex);
    let undisputed = |hex: &Hex| state.owner(*hex) != Some(side.enemy()) && !hex.neighbours().into_iter().any(enemy_on);
    let beside = entered.iter().flat_map(|&hex| state.size().around(hex)).filter(gain).filter(undisputed);
    beside.chain(entered.iter().copied().filter(gain)).collect()
}

/// The enemy's ground that touches the side's and is cut off from all the enemy's units and places.
fn abandoned(state: &State, side: Side) -> BTreeSet<Hex> {
    let size = state.size();
    let enemy = side.enemy();
    let theirs = |hex| state.holder(hex) == Some(enemy);
    let mut anchors: Vec<Hex> =
        land_units(state, enemy).map(|(_, hex)| hex).chain(owned_places(state, enemy)).collect();
    if state.viewer.is_some() {
        // A side does not write off ground where it has lately seen or met the enemy.
        let intel = &state.intel[side];
        anchors.extend(intel.sightings.values().map(|sighting| sighting.contact.hex).chain(state.stops(side)));
        anchors.extend(intel.seen.iter().filter(|(_, seen)| **seen).map(|(hex, _)| hex));
    }
    anchors.retain(|&hex| theirs(hex));
    let held = Paths::search(size, &anchors, u32::MAX - 1, |step| theirs(step.to).then_some(1));
    let loose = |hex| theirs(hex) && held.cost(hex).is_none();
    let rim = size.hexes().filter(|&hex| loose(hex) && size.around(hex).any(|next| state.holder(next) == Some(side)));
    let cut_off = Paths::search(size, &Vec::from_iter(rim), u32::MAX - 1, |step| loose(step.to).then_some(1));
    cut_off.reached().iter().copied().collect()
}

fn occupy(sim: &mut Sim, side: Side, rule: impl Fn(&State) -> BTreeSet<Hex>) {
    let real = rule(&sim.state);
    let believed = rule(sim.view(side));
    if !real.is_empty() || !believed.is_empty() {
        sim.emit(Event::Logistics(LogisticsEvent::Occupied {
            side,
            hexes: real.intersection(&believed).copied().collect(),
            unawares: real.difference(&believed).copied().collect(),
            supposed: believed.difference(&real).copied().collect(),
        }));
    }
}

/// Gives each side the ground that its units have crossed since this was last done.
pub(super) fn take_entered_hexes(sim: &mut Sim) {
    for (side, entered) in std::mem::take(&mut sim.entered_hexes) {
        occupy(sim, side, |state| taken(state, side, &entered));
    }
}

/// Units at rest take what their enemies have left. It is all in their sight, so nothing is supposed.
fn take_hexes_around_units(sim: &mut Sim) {
    take_entered_hexes(sim);
    for side in Side::BOTH {
        let posts: Vec<Hex> = land_units(&sim.state, side).map(|(_, hex)| hex).collect();
        let hexes = Vec::from_iter(taken(&sim.state, side, &posts));
        if !hexes.is_empty() {
            sim.emit(Event::Logistics(LogisticsEvent::Occupied {
                side,
                hexes,
                unawares: Vec::new(),
                supposed: Vec::new(),
            }));
        }
    }
}

/// The side learns who holds the hexes that it sees.
fn learn_seen_holders(sim: &mut Sim, side: Side) {
    let state = &sim.state;
    let view = sim.view(side);
    let seen = state.intel[side].seen.iter().filter(|(_, seen)| **seen).map(|(hex, _)| hex);
    let news: Vec<Hex> = seen.filter(|&hex| state.holder(hex) != view.holder(hex)).collect();
    let of = |holder| news.iter().copied().filter(|&hex| state.holder(hex) == holder).collect();
    if !news.is_empty() {
        sim.emit(Event::Logistics(LogisticsEvent::Surveyed {
            side,
            ours: of(Some(side)),
            theirs: of(Some(side.enemy())),
            open: of(None),
        }));
    }
}

pub(super) fn begin_half_turn(sim: &mut Sim, side: Side) {
    take_hexes_around_units(sim);
    learn_seen_holders(sim, side);
}

pub(super) fn end_half_turn(sim: &mut Sim) {
    take_hexes_around_units(sim);
    for side in [sim.state.active, sim.state.active.enemy()] {
        occupy(sim, side, |state| abandoned(state, side));
    }
    learn_seen_holders(sim, sim.state.active);
}
