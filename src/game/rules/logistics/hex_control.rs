//! Who holds the ground. Each rule runs twice: on the truth, and on the side's view to find what the side believes.

use std::collections::BTreeSet;

use super::state::HexControl;
use super::{LogisticsEvent, unit_stats};
use crate::content::schema::{Carrier, Cost, Domain, Edge, Layer};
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

/// Who holds each hex at the start: the side whose front line, places or units are nearest. With a `viewer`, it is
/// what that side believes, and so it does not depend on where the enemy's units are.
pub(super) fn opening(state: &State, viewer: Option<Side>) -> HexControl {
    let size = state.size();
    let ground = Grid::from_fn(size, |hex| is_ground(state, hex));
    let known_units = |side: Side| -> Vec<Hex> {
        if viewer == Some(side.enemy()) {
            return Vec::new();
        }
        land_units(state, side).map(|(_, hex)| hex).collect()
    };
    let [first, second] = Side::BOTH.map(|side| {
        let mut starts: BTreeSet<Hex> = owned_places(state, side).chain(known_units(side)).collect();
        for line in &state.scenario.side(side).front {
            starts.insert(line.0[0]);
            starts.extend(line.links().flat_map(|(from, to)| [from, to]));
        }
        Paths::search(size, &Vec::from_iter(starts), u32::MAX - 1, |step| ground[step.to].then_some(1))
    });
    let mut control = Grid::from_fn(size, |hex| {
        let from_first = first.cost(hex).unwrap_or(u32::MAX);
        let from_second = second.cost(hex).unwrap_or(u32::MAX);
        if !ground[hex] || from_first == from_second {
            return None;
        }
        Some(if from_first < from_second { Side::First } else { Side::Second })
    });
    for side in Side::BOTH {
        for hex in known_units(side).into_iter().filter(|&hex| ground[hex]) {
            control[hex] = Some(side);
        }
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
    if state.phase != Phase::Battle || !unit_stats::is_on(state) {
        return None;
    }
    let (unit, hexes) = match event {
        Event::Moved { unit, path, .. } => (unit, path.clone()),
        Event::Retreated { unit, hex }
        | Event::Placed { unit, hex }
        | Event::Landed { unit, hex, .. }
        | Event::Bought { unit, hex, .. } => (unit, vec![*hex]),
        _ => return None,
    };
    state.unit(*unit).filter(|unit| unit.domain() == Domain::Land).map(|unit| (unit.side, hexes))
}

/// The hexes that `side` takes by entering these: they themselves, and the empty ones beside them that are next to no
/// enemy.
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
        // A side does not count as abandoned any ground where it has recently seen or met the enemy.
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

/// Units that have not moved take the hexes around them that the enemy has left. They see all of those, so truth and
/// belief agree.
fn take_hexes_around_units(sim: &mut Sim) {
    take_entered_hexes(sim);
    for side in Side::BOTH {
        let positions: Vec<Hex> = land_units(&sim.state, side).map(|(_, hex)| hex).collect();
        let hexes = Vec::from_iter(taken(&sim.state, side, &positions));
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
    let changed: Vec<Hex> = seen.filter(|&hex| state.holder(hex) != view.holder(hex)).collect();
    let of = |holder| changed.iter().copied().filter(|&hex| state.holder(hex) == holder).collect();
    if !changed.is_empty() {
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
