//! A commander takes time to reach a post that is far from his last.

use super::{CommandEvent, CommandPost};
use crate::content::{CommanderId, FormationId};
use crate::game::{Side, Sim, State, Turn, Unit};
use crate::grid::Hex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CommanderJourney {
    pub formation: FormationId,
    /// He takes the post as his side's half-turn of this turn opens.
    pub arrives: Turn,
}

/// Where a formation's commander is: with its headquarters, or else with its first unit on the map.
fn post_hex(state: &State, formation: FormationId) -> Option<Hex> {
    if let Some(hex) = state.formation_headquarters(formation).and_then(Unit::hex) {
        return Some(hex);
    }
    state.units_under(formation).find_map(Unit::hex)
}

/// A commander without a post waits where he lost it. One who has had none is with his side's first formation.
fn commander_hex(state: &State, commander: CommanderId) -> Option<Hex> {
    if let Some(post) = state.post_of(commander) {
        return post_hex(state, post.id);
    }
    if let Some(&hex) = state.command.last_posts.get(&commander) {
        return Some(hex);
    }
    let (_, side) = state.commander(commander)?;
    state.formations(side).find_map(|formation| post_hex(state, formation.id))
}

/// Notes where a formation's commander is, just before an event that may take the post from him.
pub(super) fn remember_post(state: &mut State, formation: FormationId) {
    if let Some(CommandPost::Held(commander)) = state.formation(formation).map(|formation| formation.post)
        && let Some(hex) = post_hex(state, formation)
    {
        state.command.last_posts.insert(commander, hex);
    }
}

impl State {
    pub fn journey_of(&self, commander: CommanderId) -> Option<CommanderJourney> {
        self.command.journeys.get(&commander).copied()
    }

    /// The commander who is on his way to a formation, and the turn on which he arrives.
    pub fn commander_bound_for(&self, formation: FormationId) -> Option<(CommanderId, Turn)> {
        let (&commander, journey) = self.command.journeys.iter().find(|(_, journey)| journey.formation == formation)?;
        Some((commander, journey.arrives))
    }

    /// The turns that a commander needs to reach a formation, beyond the one that every change of organisation takes.
    /// `reorganised` is the state after the changes, since the formation may be new.
    pub fn turns_of_travel(&self, commander: CommanderId, reorganised: &State, formation: FormationId) -> u8 {
        let pace = u32::from(self.rules().command.commander_pace);
        let mut turns = 0;
        if let Some(from) = commander_hex(self, commander)
            && let Some(to) = post_hex(reorganised, formation)
        {
            turns = from.distance(to).saturating_sub(1) / pace;
        }
        // A commander who is already travelling gains nothing by being sent elsewhere.
        if let Some(journey) = self.journey_of(commander) {
            turns = turns.max(journey.arrives.0.saturating_sub(self.turn.0).into());
        }
        turns.min(u8::MAX.into()) as u8
    }

    /// The appointments that end the side's journeys which are due by `turn`.
    pub(super) fn arrivals_of_commanders(&self, side: Side, turn: Turn) -> Vec<CommandEvent> {
        let mut events = Vec::new();
        for (&commander, journey) in &self.command.journeys {
            let is_own = self.formation(journey.formation).is_some_and(|formation| formation.side == side);
            if is_own && journey.arrives <= turn {
                events.push(CommandEvent::Appointed { formation: journey.formation, commander: Some(commander) });
            }
        }
        events
    }
}

/// Emits an event of a reorganisation. If it appoints a commander who has far to go, he sets out instead.
pub(super) fn emit_or_set_out(sim: &mut Sim, event: CommandEvent, before: &State, reorganised: &State) {
    let CommandEvent::Appointed { formation, commander: Some(commander) } = event else {
        return sim.emit(event.into());
    };
    let turns = before.turns_of_travel(commander, reorganised, formation);
    let is_back_at_his_post = before.formation(formation).is_some_and(|old| old.post == CommandPost::Held(commander));
    if turns == 0 || is_back_at_his_post {
        return sim.emit(event.into());
    }
    let arrives = sim.state.turn.after(turns);
    sim.emit(CommandEvent::CommanderSetOut { formation, commander, arrives }.into());
}

pub(super) fn take_up_posts(sim: &mut Sim, side: Side) {
    for event in sim.state.arrivals_of_commanders(side, sim.state.turn) {
        sim.emit(event.into());
    }
}
