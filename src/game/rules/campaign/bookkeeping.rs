//! What other events add to the core's service records. See `engine/bookkeeping.rs`.

use super::Veteran;
use crate::content::schema::Layer;
use crate::game::rules::command::CommandEvent;
use crate::game::rules::logistics::LogisticsEvent;
use crate::game::rules::navy::NavyEvent;
use crate::game::rules::strikes::{Strike, StrikesEvent};
use crate::game::{Event, Fate, State, Strength, UnitId};
use crate::grid::Hex;

pub(in crate::game) fn before_event(state: &mut State, event: &Event) {
    if state.campaign().is_none() {
        return;
    }
    match *event {
        Event::HalfTurnBegan { .. } => state.campaign.service.last_attackers.clear(),
        Event::Fought(ref fight) => {
            for volley in &fight.volleys {
                state.record_loss(volley.firer, volley.target, Strength::of_points(volley.killed).0.into());
            }
        }
        Event::Command(CommandEvent::HourFought { ref hour, .. }) => state.record_hour(hour),
        Event::Strikes(StrikesEvent::Struck(ref strike)) => record_strike(state, strike),
        Event::Navy(NavyEvent::Drowned { unit, toe }) | Event::Logistics(LogisticsEvent::Withered { unit, toe }) => {
            state.record_loss(None, unit, state.loss_to(unit, toe));
        }
        Event::Captured { hex, .. } => record_capture(state, hex),
        Event::Removed { unit, fate } => record_removal(state, unit, fate),
        _ => {}
    }
}

fn record_strike(state: &mut State, strike: &Strike) {
    let striker = strike.forces.first().and_then(|force| force.unit);
    for force in &strike.forces {
        if let Some(unit) = force.unit {
            let firer = striker.filter(|&striker| striker != unit);
            state.record_loss(firer, unit, force.loss.0.into());
        }
    }
}

fn record_capture(state: &mut State, hex: Hex) {
    let captor = state.stack(hex, Layer::Surface).map(|unit| unit.id).find(|&id| state.is_core(id));
    let Some(captor) = captor else { return };
    let Some(place) = state.places.get(&hex) else { return };
    let name = place.name.to_string();
    let captures = &mut state.battle_record_mut(captor).captures;
    if !captures.contains(&name) {
        captures.push(name);
    }
}

/// A core unit is kept as it was when it left. Any other counts as a kill for the core unit that last fired on it.
fn record_removal(state: &mut State, id: UnitId, fate: Fate) {
    if let Some(unit) = state.unit(id)
        && state.is_core(id)
    {
        let departed = (Veteran::of(state, unit), unit.formation, fate);
        state.campaign.service.departed.insert(id, departed);
    } else if let Some(victor) = state.campaign.service.last_attackers.remove(&id)
        && matches!(fate, Fate::Destroyed | Fate::Surrendered)
    {
        let record = state.battle_record_mut(victor);
        record.kills = record.kills.saturating_add(1);
    }
}
