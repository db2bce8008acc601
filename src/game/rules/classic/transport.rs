//! Organic, sea and air transport, and paradrops.

use super::{entrenchment, forced_moves, movement, ships_in_port, spotting};
use crate::content::schema::{Domain, Feature, Layer, Trait};
use crate::game::engine::check::CheckedOrder;
use crate::game::engine::refusal::require;
use crate::game::{Entrenchment, Event, Refusal, Side, Sim, State, Unit, UnitId};
use crate::grid::Hex;

pub(in crate::game) fn mount(unit: &Unit, mounted: bool) -> Result<Event, Refusal> {
    require(unit.transport.is_some(), Refusal::NoTransport)?;
    require(unit.embarked.is_none(), Refusal::Carried)?;
    require(!unit.moved, Refusal::AlreadyMoved)?;
    require(unit.mounted != mounted, Refusal::NoChange)?;
    Ok(Event::Mounted { unit: unit.id, mounted })
}

/// Units get off their own transport at the start of their half-turn.
pub(in crate::game) fn dismount_all(sim: &mut Sim, side: Side) {
    let mounted = sim.state.units_on_map(side).filter(|(unit, _)| unit.mounted);
    let events: Vec<Event> = mounted.map(|(unit, _)| Event::Mounted { unit: unit.id, mounted: false }).collect();
    sim.emit_all(events);
}

pub(in crate::game) fn embark(state: &State, unit: &Unit, hex: Hex) -> Result<CheckedOrder, Refusal> {
    require(unit.embarked.is_none(), Refusal::Carried)?;
    require(!unit.has_acted(), Refusal::AlreadyActed)?;
    let def = state.scenario.side(unit.side);
    let pools = &state.sides[unit.side];
    let owns = |facility| state.owns(unit.side, hex, facility);
    let by_air = owns(Feature::Airfield);
    require(by_air || owns(Feature::Port) || owns(Feature::City), Refusal::NowhereToEmbark)?;
    let (element, pool, free, permit) = if by_air {
        ("air", &def.air_transports, pools.air_transports, Trait::AirTransport)
    } else {
        ("sea", &def.sea_transports, pools.sea_transports, Trait::SeaTransport)
    };
    require(unit.domain() == Domain::Land && unit.kind.has(permit), Refusal::NotTransportable(element))?;
    require(free > 0, Refusal::PoolEmpty(element))?;
    let transport = pool.as_ref().and_then(|pool| state.scenario.catalog.unit_type(pool.kind.as_str()));
    let transport = transport.ok_or(Refusal::PoolEmpty(element))?;
    if by_air {
        require(unit.transport.is_none(), Refusal::TooHeavyToFly)?;
        require(state.has_room(hex, Layer::Air, unit), Refusal::Occupied(hex))?;
    } else {
        let coastal = state.size().around(hex).any(|next| movement::can_stand(state, transport, next));
        require(owns(Feature::Port) || coastal, Refusal::NowhereToEmbark)?;
    }

    let mut events = vec![Event::Embarked { unit: unit.id, transport: transport.id.clone() }];
    events.extend(entrenchment::change_event(unit, Entrenchment::default()));
    Ok(CheckedOrder::Entry { unit: unit.id, hex, layer: transport.class.layer(), events })
}

/// Whether the passenger of an unmoved transport could get off on `to`.
fn check_disembark(state: &State, unit: &Unit, hex: Hex, to: Hex) -> Result<(), Refusal> {
    require(unit.embarked.is_some() && unit.domain() != Domain::Land, Refusal::NotEmbarked)?;
    require(!unit.moved, Refusal::AlreadyMoved)?;
    require(hex.distance(to) <= 1, Refusal::NotAdjacent(to))?;
    check_landing_hex(state, unit, to)
}

fn check_landing_hex(state: &State, unit: &Unit, hex: Hex) -> Result<(), Refusal> {
    movement::check_ground(state, &unit.kind, hex)?;
    let is_open =
        state.has_room(hex, Layer::Surface, unit) || ships_in_port::has_only_enemy_ships(state, unit.side, hex);
    require(is_open, Refusal::Occupied(hex))
}

pub(in crate::game) fn land(state: &State, unit: &Unit, hex: Hex, to: Hex) -> Result<CheckedOrder, Refusal> {
    check_disembark(state, unit, hex, to)?;
    let mut events = vec![Event::Landed { unit: unit.id, hex: to, jumped: false }];
    if unit.layer() == Layer::Air {
        require(to == hex && state.terrain(hex).has(Feature::Airfield), Refusal::NoAirfield)?;
    } else {
        events.push(Event::spent(unit.id));
    }
    Ok(CheckedOrder::Landing { unit: unit.id, hex: to, events })
}

/// Lands a passenger with the checked order's `events`, unless hidden enemy troops are on the hex.
pub(in crate::game) fn disembark(sim: &mut Sim, id: UnitId, hex: Hex, events: Vec<Event>) {
    let side = sim.unit(id).side;
    ships_in_port::drive_out_ships(sim, side, hex);
    if !spotting::discover_blocker(sim, hex, Layer::Surface) {
        sim.emit_all(events);
        movement::arrive(sim, id);
    }
}

pub(in crate::game) fn check_jump(state: &State, unit: &Unit, hex: Hex, to: Hex) -> Result<(), Refusal> {
    require(
        unit.embarked.is_some() && unit.layer() == Layer::Air && unit.kind.has(Trait::Paradrop),
        Refusal::NoParachutes,
    )?;
    require(!state.weather.sky.is_precipitation(), Refusal::Grounded)?;
    check_disembark(state, unit, hex, to)
}

pub(in crate::game) fn jump(sim: &mut Sim, id: UnitId, aim: Hex) {
    let side = sim.unit(id).side;
    if !ships_in_port::has_only_enemy_ships(&sim.state, side, aim)
        && spotting::discover_blocker(sim, aim, Layer::Surface)
    {
        return;
    }
    let state = &sim.state;
    let unit = sim.unit(id);
    let mut drift_hexes: Vec<Hex> = state.size().around(aim).collect();
    drift_hexes.retain(|&hex| {
        check_landing_hex(state, unit, hex).is_ok() && !forced_moves::is_place_or_exit(state, unit, hex)
    });
    let drifts = sim.dice.percent(state.rules().movement.paradrop_drift);
    let hex = if drifts { sim.dice.pick(&drift_hexes).copied().unwrap_or(aim) } else { aim };
    ships_in_port::drive_out_ships(sim, side, hex);
    sim.emit_all([Event::Landed { unit: id, hex, jumped: true }, Event::spent(id)]);
    movement::arrive(sim, id);
}
