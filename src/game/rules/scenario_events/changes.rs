//! The action `change`: to terrain, owners, bridges, the weather, units and the last turn.

use super::ScenarioEvent;
use super::actions::ids_in;
use crate::content::schema::{ChangeDef, Domain, FixedWeather, Id};
use crate::game::model::validate::checked_nation;
use crate::game::rules::classic::weather;
use crate::game::{Event, Experience, Sim, State, Stocks, Strength, Turn, Unit};
use crate::grid::Hex;

pub(super) fn carry_out(sim: &mut Sim, change: &ChangeDef) {
    let state = &sim.state;
    let hexes = change.within.as_ref().map_or(Vec::new(), |location| state.scenario.area(location).hexes().to_vec());
    let mut events = Vec::new();
    if let Some(terrain) = &change.terrain {
        events.push(terrain_change(state, terrain, &hexes));
    }
    if let Some(nation) = &change.owner {
        events.extend(owner_changes(state, nation, &hexes));
    }
    if let Some(hex) = change.bridge {
        events.extend(bridge_change(state, change, hex));
    }
    if let Some(sky) = change.sky {
        events.push(weather_change(state, FixedWeather { sky, ground: change.ground }, change.turns.unwrap_or(1)));
    }
    for id in change.unit.as_ref().map_or(Vec::new(), |group| ids_in(state, group)) {
        events.extend(unit_changes(state, sim.unit(id), change));
    }
    if let Some(turn) = change.last_turn {
        events.push(ScenarioEvent::LastTurnSet { turn: Turn(turn).max(state.turn) }.into());
    }
    sim.emit_all(events);
}

/// What a place can do depends on its terrain, and a bridge needs its river, so both keep theirs.
fn terrain_change(state: &State, terrain: &Id, hexes: &[Hex]) -> Event {
    let mut hexes = hexes.to_vec();
    hexes.retain(|&hex| !state.places.contains_key(&hex) && !state.scenario.has_bridge(hex));
    ScenarioEvent::TerrainChanged { terrain: terrain.clone(), hexes }.into()
}

fn owner_changes(state: &State, nation: &Id, hexes: &[Hex]) -> Vec<Event> {
    let owner = checked_nation(&state.scenario, nation).ok();
    let changing = hexes.iter().filter(|hex| state.places.get(hex).is_some_and(|place| place.owner != owner));
    changing.map(|&hex| Event::Captured { hex, nation: nation.clone(), opens: state.turn }).collect()
}

fn bridge_change(state: &State, change: &ChangeDef, hex: Hex) -> Option<Event> {
    let is_down = state.board.repairs_needed(hex) > 0;
    if is_down != change.rebuilt {
        return None;
    }
    let repairs_needed = if change.rebuilt { 0 } else { state.rules().bridges.repair_turns };
    Some(match change.by.as_ref().and_then(|id| state.scenario.side_named(id)) {
        Some(side) => Event::BridgeChanged { side, hex, repairs_needed },
        None => ScenarioEvent::BridgeSet { hex, repairs_needed }.into(),
    })
}

/// The event that sets the weather for this many turns, the present one included.
pub(in crate::game) fn weather_change(state: &State, fixed: FixedWeather, turns: u8) -> Event {
    let weather = weather::fixed_by(state, fixed);
    let until = state.turn.after(turns.saturating_sub(1));
    ScenarioEvent::WeatherSet { weather, until, fixes_ground: fixed.ground.is_some() }.into()
}

fn unit_changes(state: &State, unit: &Unit, change: &ChangeDef) -> Vec<Event> {
    let mut events = Vec::new();
    if unit.hex().is_none() {
        return events;
    }
    let rules = state.rules();
    let id = unit.id;

    let most = rules.reinforcement.max_strength.max(1);
    let mut toe = change.strength.map_or(unit.strength, |points| Strength::of_points(points.min(most)));
    if change.lose > 0 {
        toe = toe.minus_points(change.lose).max(Strength::of_points(1).min(toe));
    }
    let experience = change.experience.map_or(unit.experience, |points| Experience(points.min(rules.experience.cap)));
    if toe != unit.strength {
        events.push(Event::Reinforced { unit: id, toe, experience });
    } else if experience != unit.experience {
        events.push(Event::Learned { unit: id, experience });
    }

    if let Some(level) = change.entrenchment
        && unit.domain() == Domain::Land
    {
        let cap = rules.class(unit.kind.class).entrenchment_cap.unwrap_or(u8::MAX);
        events.push(Event::Dug { unit: id, level: level.min(cap), points: 0 });
    }

    let full = unit.capacity();
    let fuel = change.fuel.unwrap_or(unit.stocks.fuel).min(full.fuel);
    let ammo = change.ammo.unwrap_or(unit.stocks.ammo).min(full.ammo);
    if unit.stocks != (Stocks { fuel, ammo }) {
        events.push(Event::resupplied(id, Stocks { fuel, ammo }));
    }
    events
}
