//! What the player may tell the supply services, and loading on their pools.

use super::unit_stats::{self, is_headquarters};
use super::{PendingLoad, ReplacementRequest, SupplyNetwork};
use crate::content::schema::{Carrier, Class, Domain, Priority};
use crate::game::engine::refusal::{on_map, require};
use crate::game::rules::classic::{entrenchment, movement, spotting};
use crate::game::{Entrenchment, Event, Game, Refusal, Side, State, Unit, UnitId};
use crate::grid::Hex;

/// The most waypoints that a convoy takes.
pub const MAX_WAYPOINTS: usize = 8;

fn check_served(state: &State, unit: &Unit) -> Result<(), Refusal> {
    require(unit_stats::is_on(state), Refusal::NoLogistics)?;
    require(unit.kind.class.domain() == Domain::Land, Refusal::NotLandUnit)
}

pub(crate) fn attach(state: &State, unit: &Unit, headquarters: Option<UnitId>) -> Result<Event, Refusal> {
    check_served(state, unit)?;
    if let Some(id) = headquarters {
        let chosen = state.unit(id).filter(|chosen| chosen.side == unit.side).ok_or(Refusal::NoSuchUnit(id))?;
        require(is_headquarters(chosen), Refusal::NotHeadquarters(id))?;
    }
    require(state.account(unit).headquarters != headquarters, Refusal::NoChange)?;
    Ok(Event::Attached { unit: unit.id, headquarters })
}

pub(crate) fn prioritise(state: &State, unit: &Unit, priority: Priority) -> Result<Vec<Event>, Refusal> {
    check_served(state, unit)?;
    let account = state.account(unit);
    require(account.priority != priority, Refusal::NoChange)?;
    let recall = (priority == Priority::Off && account.convoy.is_some())
        .then(|| Event::Recalled { side: unit.side, units: vec![unit.id] });
    Ok([Event::Prioritised { unit: unit.id, priority }].into_iter().chain(recall).collect())
}

pub(crate) fn request(state: &State, unit: &Unit, request: Option<ReplacementRequest>) -> Result<Event, Refusal> {
    check_served(state, unit)?;
    require(state.account(unit).request != request, Refusal::NoChange)?;
    Ok(Event::Requested { unit: unit.id, request })
}

pub(crate) fn route(state: &State, unit: &Unit, waypoints: &[Hex]) -> Result<Event, Refusal> {
    check_served(state, unit)?;
    require(waypoints.len() <= MAX_WAYPOINTS, Refusal::TooManyWaypoints(MAX_WAYPOINTS))?;
    waypoints.iter().try_for_each(|&hex| on_map(state, hex).map(drop))?;
    require(state.account(unit).waypoints != waypoints, Refusal::NoChange)?;
    if !waypoints.is_empty() {
        require(SupplyNetwork::of(state, unit.side).routed(unit, waypoints).is_some(), Refusal::NoConvoyRoute)?;
    }
    Ok(Event::Routed { unit: unit.id, waypoints: waypoints.to_vec() })
}

fn check_loading(state: &State, (unit, hex): (&Unit, Hex), carrier: Carrier) -> Result<(), Refusal> {
    require(!unit.is_carried(), Refusal::Carried)?;
    require(!unit.has_acted(), Refusal::AlreadyActed)?;
    let is_fixed = matches!(unit.kind.class, Class::Fortification | Class::Store) && unit.kind.movement == 0;
    require(!is_fixed, Refusal::Immobile)?;
    require(carrier != Carrier::Wagons, Refusal::NotTransportable("wagon"))?;
    require(carrier != Carrier::Trains || state.scenario.map.has_railway(hex), Refusal::NoRailway(hex))?;
    require(state.pools(unit.side)[carrier as usize].size > 0, Refusal::NoPool(carrier))?;
    let kind = state.scenario.carrier(unit.side, carrier).ok_or(Refusal::NoPool(carrier))?;
    movement::check_ground(state, kind, hex)
}

/// Boards the unit, if the pool has a point free.
fn board(state: &State, unit: &Unit, carrier: Carrier) -> Option<Vec<Event>> {
    let free = state.pools(unit.side)[carrier as usize].free() >= state.rules().logistics.load_points.into();
    let transport = state.scenario.carrier(unit.side, carrier).filter(|_| free)?.id.clone();
    let loaded = Event::Loaded { unit: unit.id, carrier, transport };
    Some([loaded].into_iter().chain(entrenchment::change_event(unit, Entrenchment::default())).collect())
}

/// For a unit that waits to unload, `load` takes that order back.
pub(crate) fn load(state: &State, (unit, hex): (&Unit, Hex), carrier: Carrier) -> Result<Vec<Event>, Refusal> {
    check_served(state, unit)?;
    match state.waiting(unit) {
        Some(PendingLoad::Unload) => return Ok(vec![Event::Waited { unit: unit.id, order: None }]),
        waiting => require(waiting != Some(PendingLoad::Load(carrier)), Refusal::NoChange)?,
    }
    check_loading(state, (unit, hex), carrier)?;
    Ok(board(state, unit, carrier)
        .unwrap_or(vec![Event::Waited { unit: unit.id, order: Some(PendingLoad::Load(carrier)) }]))
}

/// For a unit that waits to load, `unload` takes that order back.
pub(crate) fn unload(state: &State, (unit, hex): (&Unit, Hex)) -> Result<Event, Refusal> {
    check_served(state, unit)?;
    match state.waiting(unit) {
        Some(PendingLoad::Load(_)) => return Ok(Event::Waited { unit: unit.id, order: None }),
        waiting => require(waiting.is_none(), Refusal::NoChange)?,
    }
    require(state.account(unit).loaded.is_some(), Refusal::NotLoaded)?;
    movement::check_ground(state, &unit.kind, hex)?;
    Ok(if unit.moved {
        Event::Waited { unit: unit.id, order: Some(PendingLoad::Unload) }
    } else {
        Event::Unloaded { unit: unit.id }
    })
}

/// Carries out the waiting orders that now can be, and drops those that no longer could.
pub(super) fn run_pending_loads(game: &mut Game, side: Side) {
    let mut queue = game.state.side_logistics(side).waiting.clone();
    // Those who get off free points for those who get on.
    queue.sort_by_key(|&(_, order)| order != PendingLoad::Unload);
    for (id, order) in queue {
        let state = &game.state;
        let Some((unit, hex)) = state.unit(id).and_then(|unit| Some((unit, unit.hex()?))) else { continue };
        let dropped = vec![Event::Waited { unit: id, order: None }];
        let events = match order {
            PendingLoad::Unload if unit.moved => continue,
            PendingLoad::Unload if movement::can_stand(state, &unit.kind, hex) => vec![Event::Unloaded { unit: id }],
            PendingLoad::Load(carrier) if check_loading(state, (unit, hex), carrier).is_ok() => {
                let Some(events) = board(state, unit, carrier) else { continue };
                events
            }
            _ => dropped,
        };
        game.emit_all(events);
        spotting::look_around(game, id);
    }
    spotting::update_sightings(game);
}

/// Orders to load do not outlast the half-turn.
pub(super) fn cancel_pending_loads(game: &mut Game, side: Side) {
    let loads = game.state.side_logistics(side).waiting.iter().filter(|(_, order)| *order != PendingLoad::Unload);
    game.emit_all(loads.map(|&(unit, _)| Event::Waited { unit, order: None }).collect::<Vec<_>>());
}
