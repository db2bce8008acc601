//! What damage does to places and stores, and how they are repaired.

use super::StrikesEvent;
use crate::content::schema::{Feature, Layer};
use crate::game::rules::logistics::{self, Goods};
use crate::game::{Event, Side, Sim, State, Strength, Unit};
use crate::grid::Hex;

/// The percentage of its work that a place or store does with this much damage.
fn output(state: &State, damage: u8) -> u8 {
    if damage >= state.rules().strikes.closes_at { 0 } else { 100 - damage }
}

/// Whether a place is too damaged to serve as a city, port or airfield.
pub fn is_closed(state: &State, hex: Hex) -> bool {
    super::is_on(state) && state.places.get(&hex).is_some_and(|place| output(state, place.damage) == 0)
}

/// The part of a full load that an aircraft gets in a turn from the best airfield near it. Other bases give all.
pub fn airfield_resupply(state: &State, unit: &Unit, hex: Hex, full: u16) -> u16 {
    if unit.layer() != Layer::Air || !super::is_on(state) {
        return full;
    }
    let near = state.size().within(hex, state.rules().supply.base_reach.into());
    let airfields = near.filter(|&near| state.owns(unit.side, near, Feature::Airfield));
    let best = airfields.map(|near| output(state, state.places[&near].damage)).max();
    (u32::from(full) * u32::from(best.unwrap_or(100)) / 100) as u16
}

/// The part of its `rate` that a store gains in a turn.
pub fn store_refill_rate(state: &State, store: &Unit, rate: Goods) -> Goods {
    let percent = u64::from(output(state, state.store_damage(store.id)));
    Goods::from_fn(|good| rate[good] * percent / 100)
}

/// The percent of its stock that a store loses with this much strength, and the damage that it takes.
pub fn burn_percent(state: &State, loss: Strength) -> u8 {
    loss.share_of(state.rules().strikes.burn.into()).min(100) as u8
}

pub(super) fn burn(state: &State, unit: &Unit, loss: Strength) -> Option<Event> {
    let percent = burn_percent(state, loss);
    let stock = state.account(unit).stock;
    let goods = Goods::from_fn(|good| stock[good] * u64::from(percent) / 100);
    let damage = (state.store_damage(unit.id) + percent).min(100);
    let burns = percent > 0 && unit.kind.store.is_some() && logistics::is_on(state);
    burns.then_some(Event::Strikes(StrikesEvent::StoreBurnt { unit: unit.id, damage, goods }))
}

/// At the end of a half-turn, each of the side's damaged places and stores is partly repaired.
pub(in crate::game) fn repair_places_and_stores(sim: &mut Sim, side: Side) {
    let state = &sim.state;
    let rate = state.rules().strikes.mending;
    if rate == 0 {
        return;
    }
    let mut events = Vec::new();
    for (&hex, place) in &state.places {
        if place.side() == Some(side) && place.damage > 0 {
            events.push(StrikesEvent::PlaceMended { hex, damage: place.damage.saturating_sub(rate) });
        }
    }
    for (&unit, damage) in &state.strikes.store_damage {
        if state.belongs_to(unit, side) {
            events.push(StrikesEvent::StoreMended { unit, damage: damage.saturating_sub(rate) });
        }
    }
    sim.emit_all(events.into_iter().map(Event::Strikes));
}
