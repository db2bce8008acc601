//! What one side knows: a state with the unknown left out, kept up to date by the events that the side sees.

use std::ops::Deref;
use std::sync::Arc;

use super::check::{self, CheckedOrder};
use super::visibility;
use crate::content::Scenario;
use crate::game::{ApplyError, Event, Order, Phase, Refusal, Side, State, TurnStart};

/// One side's knowledge of the game. It is all that the screens and the computer players are given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    state: State,
    side: Side,
    orders_given: u32,
    /// Kept only during this side's half-turn.
    turn_start: Option<Arc<TurnStart>>,
}

impl Deref for View {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl View {
    /// What `side` knows when a battle has just been set up: its own army, and the map.
    pub(in crate::game) fn at_start_of_battle(truth: &State, side: Side) -> Self {
        Self { state: visibility::opening_state_for(truth, side), side, orders_given: 0, turn_start: None }
    }

    /// A view that hides nothing, for replays and previews. Its `side` is the one to move.
    pub(crate) fn omniscient(state: State) -> Self {
        Self { side: state.active, state, orders_given: 0, turn_start: None }
    }

    pub fn side(&self) -> Side {
        self.side
    }

    /// How many orders this side has given in the battle.
    pub fn orders_given(&self) -> u32 {
        self.orders_given
    }

    pub(super) fn count_order(&mut self) {
        self.orders_given += 1;
    }

    /// What the side knew at the start of its half-turn.
    pub(crate) fn turn_start(&self) -> Arc<TurnStart> {
        self.turn_start.clone().unwrap_or_else(|| Arc::new(TurnStart::of(self, self.side)))
    }

    /// Takes the snapshot if this side's half-turn has just started, and drops it if the half-turn is over.
    pub(crate) fn snapshot_turn_start(&mut self) {
        let is_own_half_turn = self.active == self.side && self.phase == Phase::Battle;
        self.turn_start = if is_own_half_turn { Some(self.turn_start()) } else { None };
    }

    /// Whether this side could give the order now, and if not, why.
    pub fn check(&self, order: &Order) -> Result<(), Refusal> {
        check::check_order(self, order)?;
        Ok(())
    }

    /// The events of an order that leaves nothing to chance, such as replacements. For any other order it is empty.
    pub(crate) fn preview(&self, order: &Order) -> Result<Vec<Event>, Refusal> {
        match check::check_order(self, order)? {
            CheckedOrder::Certain(events)
            | CheckedOrder::Entry { events, .. }
            | CheckedOrder::Landing { events, .. } => Ok(events),
            _ => Ok(Vec::new()),
        }
    }

    /// Applies an event as this side saw it. A screen does so one event at a time, to play a turn back.
    pub(crate) fn apply(&mut self, event: &Event) -> Result<(), ApplyError> {
        let had_viewer = self.viewer.is_some();
        if matches!(event, Event::HalfTurnBegan { .. }) {
            self.turn_start = None;
        }
        self.state.apply(event)?;
        // A campaign sets up its next battle with both armies in it, so the enemy's must be left out again.
        if had_viewer && self.viewer.is_none() {
            *self = Self::at_start_of_battle(&self.state, self.side);
        }
        Ok(())
    }

    /// A copy whose scenario is replaced by one that differs only in the computer's weights.
    pub(crate) fn with_scenario(&self, scenario: Arc<Scenario>) -> Self {
        let mut copy = self.clone();
        copy.state.scenario = scenario;
        copy
    }

    /// Changes the ground in this view alone, to test what depends on it.
    #[cfg(test)]
    pub fn board_mut(&mut self) -> &mut crate::game::Board {
        Arc::make_mut(&mut self.state.board)
    }
}
