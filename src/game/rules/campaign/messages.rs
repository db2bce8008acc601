//! A scenario's messages, and the reinforcements that they call on.

use super::CampaignEvent;
use crate::content::schema::{Id, MessageDef};
use crate::game::{Event, PaymentReason, Phase, Position, Side, Sim, State};

impl State {
    /// Whether this message of the scenario has been sent.
    pub(in crate::game) fn has_sent(&self, message: &Id) -> bool {
        self.campaign.sent.contains(message)
    }
}

fn is_due(state: &State, message: &MessageDef, opening: Option<Side>) -> bool {
    let is_triggered = match (message.captured, message.by.as_ref().and_then(|id| state.scenario.side_named(id))) {
        (Some(hex), by) => state.places.get(&hex).is_some_and(|place| {
            Side::BOTH.into_iter().any(|side| place.taken_by[side] && by.is_none_or(|by| by == side))
        }),
        (None, _) => opening == state.scenario.side_named(&message.side),
    };
    is_triggered && message.turn.is_none_or(|turn| turn <= state.turn.0)
}

/// Sends every message that is due. `opening` is the side whose half-turn is just starting, if there is one.
pub(super) fn send(sim: &mut Sim, opening: Option<Side>) {
    if sim.state.scenario.messages.is_empty() || sim.state.phase != Phase::Battle || sim.state.outcome.is_some() {
        return;
    }
    let scenario = sim.state.scenario.clone();
    for (id, message) in &scenario.messages {
        let state = &sim.state;
        let Some(side) = scenario.side_named(&message.side) else { continue };
        if state.campaign.sent.contains(id) || !is_due(state, message, opening) {
            continue;
        }
        let turn = state.turn.after(message.delay);
        let called = state.units().filter(|unit| {
            matches!(unit.position, Position::Arriving { turn: due, .. } if due > turn)
                && state.placement(unit.id).is_some_and(|listed| listed.def.awaits.as_ref() == Some(id))
        });
        let signal = CampaignEvent::Signalled { side, message: id.clone() };
        let events = [signal].into_iter().chain(called.map(|unit| CampaignEvent::Summoned { unit: unit.id, turn }));
        sim.emit_all(events.map(Event::Campaign).collect::<Vec<_>>());
        if message.prestige > 0 {
            sim.emit(Event::Paid { side, prestige: message.prestige.into(), reason: PaymentReason::Income });
        }
    }
}
