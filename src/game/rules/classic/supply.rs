//! Fuel and ammunition.

use super::movement;
use crate::content::schema::{Class, Domain, Feature, Layer};
use crate::game::engine::refusal::require;
use crate::game::rules::interactions;
use crate::game::{Event, Fate, Refusal, Side, Sim, State, Stocks, Unit};
use crate::grid::Hex;

/// The kind of place that serves a domain's units.
pub fn facility(domain: Domain) -> Feature {
    match domain {
        Domain::Land => Feature::City,
        Domain::Sea => Feature::Port,
        Domain::Air => Feature::Airfield,
    }
}

/// Whether an aircraft or ship on `hex` could resupply there. Ground units can anywhere.
pub fn is_at_base(state: &State, unit: &Unit, hex: Hex) -> bool {
    let rules = state.rules();
    let carrier = |ship: &Unit| ship.side == unit.side && ship.class() == Class::Carrier;
    unit.domain() == Domain::Land
        || state
            .size()
            .within(hex, rules.supply.base_reach.into())
            .any(|near| state.owns(unit.side, near, facility(unit.domain())))
        || (rules.class(unit.class()).carrier_based && state.stack(hex, Layer::Surface).any(carrier))
}

/// The part of `amount` that gets past the enemies around a unit.
pub(super) fn reduce_for_enemies(state: &State, unit: &Unit, hex: Hex, amount: u16) -> u16 {
    let blocking = state.rules().supply.blocking_enemies;
    let open = blocking.saturating_sub(state.enemies_around(hex, unit.layer(), unit.side));
    (u32::from(amount) * u32::from(open) / u32::from(blocking)) as u16
}

/// The part of `amount` that gets across the desert, if the unit is in it and off the roads.
pub(super) fn reduce_for_desert(state: &State, unit: &Unit, hex: Hex, amount: u16) -> u16 {
    let is_in_desert =
        unit.domain() == Domain::Land && state.terrain(hex).has(Feature::Desert) && !state.board.has_road(hex);
    if is_in_desert { amount / u16::from(state.rules().supply.desert_divisor) } else { amount }
}

/// A unit's stocks after resupplying where it stands.
pub fn resupplied(state: &State, unit: &Unit, hex: Hex) -> Result<Stocks, Refusal> {
    require(unit.embarked.is_none(), Refusal::Carried)?;
    require(!interactions::is_supplied_by_convoy(state, unit), Refusal::ByConvoy)?;
    interactions::check_needs_no_dockyard(state, unit)?;
    let held = unit.stocks;
    let full = unit.capacity();
    require(held != full, if full.fuel > 0 { Refusal::FullySupplied } else { Refusal::FullyArmed })?;
    require(is_at_base(state, unit, hex), Refusal::NotNear(facility(unit.domain())))?;
    let enemies = state.enemies_around(hex, unit.layer(), unit.side);
    require(enemies < state.rules().supply.blocking_enemies, Refusal::Surrounded)?;
    let served = |full| interactions::resupply_after_damage(state, unit, hex, full);
    let gain = |full| reduce_for_desert(state, unit, hex, reduce_for_enemies(state, unit, hex, served(full))).max(1);
    let top_up = |held: u16, full: u16| held.saturating_add(gain(full)).min(full);
    Ok(Stocks { fuel: top_up(held.fuel, full.fuel), ammo: top_up(held.ammo, full.ammo) })
}

pub(in crate::game) fn check_order(state: &State, unit: &Unit, hex: Hex) -> Result<Vec<Event>, Refusal> {
    require(!unit.has_acted(), Refusal::AlreadyActed)?;
    Ok(vec![Event::resupplied(unit.id, resupplied(state, unit, hex)?), Event::spent(unit.id)])
}

/// Aircraft burn fuel, refuel or crash, and idle surface units resupply.
pub(in crate::game) fn refuel_and_resupply(sim: &mut Sim, side: Side) {
    let view = sim.view(side);
    let mut events = Vec::new();
    for (unit, hex) in view.units_on_map(side) {
        let flies = unit.kind.class.domain() == Domain::Air;
        let mut after = unit.clone();
        if flies && !unit.moved {
            after.stocks.fuel -= movement::fuel_burnt(view, unit, 0);
        }
        if (flies || !unit.has_acted())
            && let Ok(stocks) = resupplied(view, &after, hex)
        {
            after.stocks = stocks;
        }
        if after.stocks.fuel < unit.stocks.fuel {
            events.push(Event::expended(unit.id, after.stocks));
        } else if after.stocks != unit.stocks {
            events.push(Event::resupplied(unit.id, after.stocks));
        }
        if flies && unit.burns_fuel() && after.stocks.fuel == 0 {
            events.push(Event::Removed { unit: unit.id, fate: Fate::Crashed });
        }
    }
    sim.emit_all(events);
}
