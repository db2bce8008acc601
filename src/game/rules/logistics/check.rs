//! Checks the orders of logistics, on the player's view.

use super::unit_stats::{self, is_headquarters};
use super::{LogisticsEvent, LogisticsOrder, ReplacementRequest, SupplyNetwork, airlift, loading};
use crate::content::schema::{Domain, Priority};
use crate::game::engine::refusal::{on_map, require};
use crate::game::{Event, Refusal, State, Unit, UnitId};
use crate::grid::Hex;

/// The most waypoints that a convoy takes.
pub const MAX_WAYPOINTS: usize = 8;

pub(in crate::game) fn check(view: &State, order: &LogisticsOrder) -> Result<Vec<Event>, Refusal> {
    match *order {
        LogisticsOrder::Attach { unit, headquarters } => Ok(vec![attach(view, view.own_unit(unit)?, headquarters)?]),
        LogisticsOrder::Prioritise { unit, priority } => prioritise(view, view.own_unit(unit)?, priority),
        LogisticsOrder::Request { unit, request: wanted } => Ok(vec![request(view, view.own_unit(unit)?, wanted)?]),
        LogisticsOrder::Convoy { unit, ref waypoints } => {
            let (unit, _) = view.own_unit_on_map(unit)?;
            Ok(vec![route(view, unit, waypoints)?])
        }
        LogisticsOrder::Load { unit, carrier } => {
            let (unit, hex) = view.own_unit_on_map(unit)?;
            check_served(view, unit)?;
            loading::load(view, unit, hex, carrier)
        }
        LogisticsOrder::Airlift { hex, aircraft } => {
            Ok(vec![airlift::check_order(view, on_map(view, hex)?, aircraft)?])
        }
        LogisticsOrder::Unload { unit } => {
            let (unit, hex) = view.own_unit_on_map(unit)?;
            check_served(view, unit)?;
            Ok(vec![loading::unload(view, unit, hex)?])
        }
    }
}

fn check_served(state: &State, unit: &Unit) -> Result<(), Refusal> {
    require(unit_stats::is_on(state), Refusal::NoLogistics)?;
    require(unit.kind.class.domain() == Domain::Land, Refusal::NotLandUnit)
}

fn attach(state: &State, unit: &Unit, headquarters: Option<UnitId>) -> Result<Event, Refusal> {
    check_served(state, unit)?;
    if let Some(id) = headquarters {
        let chosen = state.unit(id).filter(|chosen| chosen.side == unit.side).ok_or(Refusal::NoSuchUnit(id))?;
        require(is_headquarters(chosen), Refusal::NotHeadquarters(id))?;
    }
    require(state.account(unit).headquarters != headquarters, Refusal::NoChange)?;
    Ok(Event::Logistics(LogisticsEvent::Attached { unit: unit.id, headquarters }))
}

fn prioritise(state: &State, unit: &Unit, priority: Priority) -> Result<Vec<Event>, Refusal> {
    check_served(state, unit)?;
    let account = state.account(unit);
    require(account.priority != priority, Refusal::NoChange)?;
    let recall = (priority == Priority::Off && account.convoy.is_some())
        .then(|| Event::Logistics(LogisticsEvent::Recalled { side: unit.side, units: vec![unit.id] }));
    Ok([Event::Logistics(LogisticsEvent::Prioritised { unit: unit.id, priority })].into_iter().chain(recall).collect())
}

fn request(state: &State, unit: &Unit, request: Option<ReplacementRequest>) -> Result<Event, Refusal> {
    check_served(state, unit)?;
    require(state.account(unit).request != request, Refusal::NoChange)?;
    Ok(Event::Logistics(LogisticsEvent::Requested { unit: unit.id, request }))
}

fn route(state: &State, unit: &Unit, waypoints: &[Hex]) -> Result<Event, Refusal> {
    check_served(state, unit)?;
    require(waypoints.len() <= MAX_WAYPOINTS, Refusal::TooManyWaypoints(MAX_WAYPOINTS))?;
    for &hex in waypoints.iter() {
        on_map(state, hex)?;
    }
    require(state.account(unit).waypoints != waypoints, Refusal::NoChange)?;
    if !waypoints.is_empty() {
        require(SupplyNetwork::of(state, unit.side).routed(unit, waypoints).is_some(), Refusal::NoConvoyRoute)?;
    }
    Ok(Event::Logistics(LogisticsEvent::Routed { unit: unit.id, waypoints: waypoints.to_vec() }))
}
