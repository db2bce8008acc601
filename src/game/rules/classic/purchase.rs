//! Buying, upgrading and deploying units.

use std::sync::Arc;

use super::{movement, not_for_sale, supply};
use crate::content::UnitType;
use crate::content::schema::System;
use crate::content::schema::{Class, Domain, Id, Trait};
use crate::game::engine::check::CheckedOrder;
use crate::game::engine::refusal::require;
use crate::game::rules::interactions::{self, SuppliedHexes};
use crate::game::{
    Event, Experience, PaymentReason, Phase, Position, Prestige, Refusal, Side, State, Stocks, Unit, UnitId,
};
use crate::grid::Hex;

/// A fraction of a cost, rounded down, but never less than 1 unless the cost is 0.
pub(super) fn fraction(cost: u32, numerator: u32, denominator: u32) -> Prestige {
    let whole = u64::from(cost) * u64::from(numerator);
    Prestige((whole / u64::from(denominator)).max(whole.min(1)) as u32)
}

pub(in crate::game) fn check_affordable(state: &State, side: Side, price: Prestige) -> Result<(), Refusal> {
    let prestige_held = state.sides[side].prestige;
    require(price <= prestige_held, Refusal::TooDear { price, prestige_held })
}

/// Whether a type is of one of the side's nations, and is on its list or else in production.
fn is_available(state: &State, side: Side, kind: &UnitType) -> bool {
    if kind.sold_to.is_none_or(|nation| state.scenario.side_of(nation) != Some(side)) {
        return false;
    }
    let is_offered = match state.scenario.sales_list(side) {
        Some(list) => list.contains(&kind.id),
        None => !kind.hidden && state.date.month().is_within(kind.from, kind.until),
    };
    is_offered && is_class_for_sale(state, kind.class)
}

/// A headquarters does nothing without logistics, so it is sold only with it.
pub fn is_class_for_sale(state: &State, class: Class) -> bool {
    let is_useless = class == Class::Headquarters && !state.scenario.has(System::Logistics);
    state.rules().class(class).for_sale && !is_useless
}

/// The types that a side can buy as units now.
pub fn on_sale(state: &State, side: Side) -> impl Iterator<Item = &Arc<UnitType>> {
    let is_transport = |class| matches!(class, Class::LandTransport | Class::SeaTransport | Class::AirTransport);
    state.scenario.catalog.unit_types().filter(move |kind| is_available(state, side, kind) && !is_transport(kind.class))
}

/// The transports that can be bought with a type now.
pub fn transports_for<'a>(state: &'a State, side: Side, kind: &'a UnitType) -> impl Iterator<Item = &'a Arc<UnitType>> {
    state.scenario.catalog.unit_types().filter(move |transport| {
        transport.is(Class::LandTransport)
            && kind.has(Trait::OrganicTransport)
            && transport.sold_to == kind.sold_to
            && is_available(state, side, transport)
    })
}

/// The types that a unit could be upgraded to.
pub fn upgrades_for<'a>(state: &'a State, unit: &'a Unit) -> impl Iterator<Item = &'a Arc<UnitType>> {
    on_sale(state, unit.side).filter(|kind| kind.class == unit.kind.class && kind.sold_to == Some(unit.nation))
}

pub fn price(kind: &UnitType, transport: Option<&UnitType>) -> Prestige {
    Prestige(kind.cost + transport.map_or(0, |transport| transport.cost))
}

/// A unit pays a share of a new type's price, and the whole of a new transport's.
pub fn upgrade_price(state: &State, unit: &Unit, to: &UnitType, transport: Option<&UnitType>) -> Prestige {
    let rules = &state.rules().prestige;
    let type_price = fraction(to.cost, rules.upgrade_points.into(), rules.point_divisor.into());
    let new_transport = transport.filter(|&transport| unit.transport.as_deref() != Some(transport));
    let type_price = if *to == *unit.kind { 0 } else { type_price.0 };
    Prestige(type_price + new_transport.map_or(0, |transport| transport.cost))
}

fn find_on_sale<'a>(state: &'a State, side: Side, id: &Id) -> Result<&'a Arc<UnitType>, Refusal> {
    on_sale(state, side).find(|kind| kind.id == *id).ok_or_else(|| not_for_sale::refusal(state, side, id))
}

fn find_transport<'a>(state: &'a State, side: Side, kind: &'a UnitType, id: &Id) -> Result<&'a Arc<UnitType>, Refusal> {
    transports_for(state, side, kind)
        .find(|transport| transport.id == *id)
        .ok_or_else(|| Refusal::WrongTransport(kind.id.clone()))
}

/// Whether the army has room for another unit, and if so whether that would be a core unit.
pub fn vacancy(state: &State, side: Side) -> Result<bool, Refusal> {
    vacancy_for(state, side, true)
}

/// Like `vacancy`, for a unit that may be barred from the core. Before a battle only core units can be bought.
fn vacancy_for(state: &State, side: Side, can_join_core: bool) -> Result<bool, Refusal> {
    let def = state.scenario.side(side);
    let is_refitting = interactions::is_refitting_core(state, side);
    if let Some(limit) = def.purchases_per_turn
        && !is_refitting
    {
        require(state.sides[side].bought_this_turn < limit, Refusal::PurchaseLimit(limit))?;
    }
    let count = |core| state.units().filter(|unit| unit.side == side && unit.core == core).count();
    if can_join_core && count(true) < def.core_limit.into() {
        return Ok(true);
    }
    require(!is_refitting, interactions::core_refusal(can_join_core, def.core_limit))?;
    require(def.auxiliary_limit.is_none_or(|limit| count(false) < limit.into()), Refusal::ArmyFull)?;
    Ok(false)
}

fn check_site(state: &State, unit: &Unit, hex: Hex) -> Result<(), Refusal> {
    movement::check_ground(state, unit.stats(), hex)?;
    require(state.has_room(hex, unit.layer(), unit), Refusal::Occupied(hex))
}

/// Whether a new unit may be put on `hex`.
fn check_placement(state: &State, lines: &SuppliedHexes, unit: &Unit, hex: Hex) -> Result<(), Refusal> {
    if state.phase == Phase::Deployment {
        require(state.scenario.side(unit.side).deployment.contains(&hex), Refusal::NotDeploymentHex(hex))?;
        return check_site(state, unit, hex);
    }
    let facility = supply::facility(unit.domain());
    let near = state.size().within(hex, state.rules().reinforcement.placement_reach.into());
    // Aircraft and ships can use an ally's base, but troops are raised by their own nation.
    let homes = near.filter(|&near| {
        state.owns(unit.side, near, facility)
            && (unit.domain() != Domain::Land || state.places[&near].owner == Some((unit.side, unit.nation)))
    });
    let best = homes.min_by_key(|&home| (!lines.contains(home), state.places[&home].opens));
    let best = best.ok_or(Refusal::NoMuster { hex, facility })?;
    let home = &state.places[&best];
    require(lines.contains(best), Refusal::NoSupplyLine(home.name.to_string()))?;
    if home.opens > state.turn {
        return Err(Refusal::Locked { place: home.name.to_string(), opens: home.opens });
    }
    check_site(state, unit, hex)?;
    let threatened = hex.neighbours().into_iter().any(|next| state.units_at(next).any(|other| other.side != unit.side));
    require(!threatened, Refusal::EnemyAdjacent(hex))
}

/// Every hex on which this unit, bought or in reserve, could now be placed.
pub fn sites(state: &State, unit: &Unit) -> Vec<Hex> {
    let mut sites: Vec<Hex> = if state.phase == Phase::Deployment {
        let zone = state.scenario.side(unit.side).deployment.iter().copied();
        zone.filter(|&hex| unit.hex() != Some(hex) && check_site(state, unit, hex).is_ok()).collect()
    } else {
        let reach = state.rules().reinforcement.placement_reach.into();
        let lines = SuppliedHexes::of(state, unit.side);
        let bases = state.places.keys().filter(|&&hex| state.owns(unit.side, hex, supply::facility(unit.domain())));
        bases
            .flat_map(|&hex| state.size().within(hex, reach))
            .filter(|&hex| check_placement(state, &lines, unit, hex).is_ok())
            .collect()
    };
    sites.sort_unstable();
    sites.dedup();
    sites
}

/// The unit that buying this type would raise, before it is placed. `None` if the side cannot have it.
pub fn new_unit(state: &State, side: Side, kind: &Arc<UnitType>) -> Option<Unit> {
    let id = next_id(state, side);
    let experience = Experience(state.scenario.side(side).new_unit_experience.min(state.rules().experience.cap));
    Some(Unit { experience, ..Unit::new(id, side, kind.sold_to?, kind.clone(), None, Position::Reserve) })
}

/// The sides alternate in taking the ids after the scenario's, so that a side's own ids say nothing of the enemy's
/// purchases.
fn nth_id(state: &State, side: Side, bought_before: u32) -> UnitId {
    UnitId(state.scenario.placements.len() as u32 + 1 + 2 * bought_before + side as u32)
}

pub(in crate::game) fn next_id(state: &State, side: Side) -> UnitId {
    nth_id(state, side, state.sides[side].bought)
}

/// How many units a side has bought by the time that it uses this id. It is 0 for one of the scenario's units.
pub(in crate::game) fn purchases_up_to(state: &State, id: UnitId) -> u32 {
    let scenario_units = state.scenario.placements.len() as u32;
    id.0.saturating_sub(scenario_units).div_ceil(2)
}

/// Whether one of the side's purchases so far had this id.
pub fn has_used_id(state: &State, side: Side, id: UnitId) -> bool {
    (0..state.sides[side].bought).any(|bought_before| nth_id(state, side, bought_before) == id)
}

pub(in crate::game) fn buy(
    view: &State,
    model: &Id,
    transport: Option<&Id>,
    hex: Hex,
) -> Result<CheckedOrder, Refusal> {
    let side = view.own_side();
    let kind = find_on_sale(view, side, model)?;
    let trucks = transport.map(|id| find_transport(view, side, kind, id)).transpose()?;
    let core =
        vacancy_for(view, side, kind.sold_to.is_some_and(|nation| interactions::can_join_core(view, side, nation)))?;
    let price = price(kind, trucks.map(Arc::as_ref));
    check_affordable(view, side, price)?;
    // Only an edited save can have used the next id already.
    let unit = new_unit(view, side, kind).filter(|unit| view.unit(unit.id).is_none()).ok_or(Refusal::ArmyFull)?;
    check_placement(view, &SuppliedHexes::of(view, side), &unit, hex)?;

    let model = model.clone();
    let transport = transport.cloned();
    let nation = view.scenario.catalog.nation(unit.nation).0.clone();
    let mut events = vec![
        Event::Bought { side, unit: unit.id, model, transport, nation, hex, experience: unit.experience, core },
        Event::charged(side, price, PaymentReason::Purchase),
    ];
    if view.phase == Phase::Battle {
        events.push(Event::spent(unit.id));
    }
    Ok(CheckedOrder::Entry { unit: unit.id, hex, layer: unit.layer(), events })
}

pub(in crate::game) fn deploy(state: &State, unit: &Unit, hex: Hex) -> Result<CheckedOrder, Refusal> {
    let mut events = vec![Event::Placed { unit: unit.id, hex }];
    if state.phase == Phase::Deployment {
        let zone = &state.scenario.side(unit.side).deployment;
        require(
            unit.position == Position::Reserve || unit.hex().is_some_and(|own| zone.contains(&own)),
            Refusal::NotInReserve,
        )?;
        require(zone.contains(&hex), Refusal::NotDeploymentHex(hex))?;
        require(unit.hex() != Some(hex), Refusal::AlreadyThere(hex))?;
        check_site(state, unit, hex)?;
    } else {
        require(unit.position == Position::Reserve, Refusal::NotInReserve)?;
        check_placement(state, &SuppliedHexes::of(state, unit.side), unit, hex)?;
        events.push(Event::spent(unit.id));
    }
    Ok(CheckedOrder::Entry { unit: unit.id, hex, layer: unit.layer(), events })
}

/// Whether a unit is anywhere that it could be upgraded now.
pub fn check_upgrade_site(state: &State, unit: &Unit) -> Result<(), Refusal> {
    if state.phase == Phase::Deployment {
        // A campaign's core counts as being refitted between battles, so it needs no supply line.
        let is_between_battles = unit.core && interactions::is_refitting_core(state, unit.side);
        return if is_between_battles { Ok(()) } else { check_supply_line(state, unit) };
    }
    let hex = unit.hex().ok_or(Refusal::OffMap(unit.id))?;
    let facility = supply::facility(unit.domain());
    require(!unit.has_acted(), Refusal::AlreadyActed)?;
    require(unit.embarked.is_none(), Refusal::Carried)?;
    require(state.owns(unit.side, hex, facility), Refusal::NotOn(facility))?;
    require(state.enemies_around(hex, unit.layer(), unit.side) == 0, Refusal::EnemyAdjacent(hex))?;
    check_supply_line(state, unit)
}

/// Whether new equipment or men could be brought to a unit from the rear.
pub(super) fn check_supply_line(state: &State, unit: &Unit) -> Result<(), Refusal> {
    let Some(hex) = unit.hex() else { return Ok(()) };
    let place = state.places.get(&hex);
    // Supply paths need not reach the sea or the air, so aircraft and ships are checked only at a place.
    if place.is_none() && unit.domain() != Domain::Land {
        return Ok(());
    }
    require(!interactions::is_isolated(state, unit), Refusal::Isolated)?;
    let name = place.map_or(hex.to_string(), |place| place.name.to_string());
    require(SuppliedHexes::of(state, unit.side).contains(hex), Refusal::NoSupplyLine(name))
}

/// Checks an upgrade. If no transport is named, the unit keeps its own if the new type can have one.
pub(in crate::game) fn upgrade(
    state: &State,
    unit: &Unit,
    to: &Id,
    transport: Option<&Id>,
) -> Result<Vec<Event>, Refusal> {
    check_upgrade_site(state, unit)?;
    let kind = if *to == unit.kind.id { &unit.kind } else { find_on_sale(state, unit.side, to)? };
    require(*kind == unit.kind || upgrades_for(state, unit).any(|offer| offer == kind), Refusal::WrongUpgrade)?;
    let can_keep_transport = *kind == unit.kind || kind.has(Trait::OrganicTransport);
    let kept = if can_keep_transport { unit.transport.as_ref() } else { None };
    let transport = match transport {
        Some(id) if kept.is_none_or(|kept| kept.id != *id) => Some(find_transport(state, unit.side, kind, id)?),
        _ => kept,
    };
    require(*kind != unit.kind || transport != unit.transport.as_ref(), Refusal::NoChange)?;
    let transport = transport.map(Arc::as_ref);
    let price = upgrade_price(state, unit, kind, transport);
    check_affordable(state, unit.side, price)?;

    let mut events = vec![
        Event::Upgraded { unit: unit.id, to: to.clone(), transport: transport.map(|transport| transport.id.clone()) },
        Event::charged(unit.side, price, PaymentReason::Upgrade),
        Event::resupplied(unit.id, Stocks::capacity(kind, transport)),
    ];
    if state.phase == Phase::Battle {
        events.push(Event::spent(unit.id));
    }
    Ok(events)
}
