//! Remembers who last hit each unit, so that a loss can name its killer. See `bookkeeping.rs`.

use crate::game::model::state::Killer;
use crate::game::rules::command::CommandEvent;
use crate::game::rules::strikes::{StrikeRole, StrikesEvent};
use crate::game::{Event, State, UnitId};

pub(super) fn before_event(state: &mut State, event: &Event) {
    match event {
        Event::HalfTurnBegan { .. } => state.last_hit_by.clear(),
        Event::Fought(fight) => {
            // A defender can surrender without having lost a man.
            record_hit(state, fight.attacker, fight.defender);
            for volley in fight.volleys.iter().filter(|volley| volley.killed > 0) {
                record_hit(state, volley.firer, volley.target);
            }
        }
        Event::Command(CommandEvent::HourFought { hour, .. }) => {
            for &[initiator, target] in hour.sub_combats.iter().map(|fight| &fight.units) {
                record_hit(state, Some(initiator), target);
                record_hit(state, Some(target), initiator);
            }
        }
        Event::Strikes(StrikesEvent::Struck(strike)) => {
            let Some((striker, defenders)) = strike.forces.split_first() else { return };
            for unit in defenders.iter().filter_map(|force| force.unit) {
                record_hit(state, striker.unit, unit);
            }
            let interceptor = defenders.iter().find(|force| matches!(force.part, StrikeRole::Wing | StrikeRole::Ally));
            if let Some(unit) = striker.unit {
                record_hit(state, interceptor.or(defenders.first()).and_then(|force| force.unit), unit);
            }
        }
        _ => {}
    }
}

/// `firer` is `None` if it was not seen, or was a place's garrison.
fn record_hit(state: &mut State, firer: Option<UnitId>, target: UnitId) {
    match firer.and_then(|id| state.unit(id)) {
        Some(firer) => {
            let killer = Killer { unit: firer.id, title: firer.title().into() };
            state.last_hit_by.insert(target, killer);
        }
        None => {
            state.last_hit_by.remove(&target);
        }
    }
}
