//! What one side knows: a state with the unknown left out, kept up to date by the events that the side sees.

use std::ops::Deref;
use std::sync::Arc;

use super::check::{self, CheckedOrder};
use super::visibility;
use crate::content::{Placement, Scenario};
use crate::game::{ApplyError, Event, Order, Phase, Refusal, Side, State, TurnStart};

/// One side's knowledge of the game. It is all that the screens and the computer players are given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    state: State,
    side: Side,
    orders_given: u32,
    /// Kept only during this side's half-turn.
    turn_start: Option<Arc<TurnStart>>,
    /// The side's orders since `turn_start`.
    orders_this_turn: Vec<Arc<SeenOrder>>,
    /// Its army was made up by its enemy, who must not read the scenario's list of it.
    is_imagined: bool,
}

/// What a side saw come of one of its own orders.
#[derive(Debug, PartialEq, Eq)]
pub struct SeenOrder {
    pub events: Vec<Event>,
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
        Self::new(visibility::opening_state_for(truth, side), side)
    }

    /// What `side` knows in the middle of a battle that its enemy has made up: its own army, and the losses.
    pub(super) fn of_imagined_enemy(imagined: &State, side: Side) -> Self {
        let mut state = visibility::opening_state_for(imagined, side);
        state.losses = imagined.losses.clone();
        state.command = imagined.command.clone();
        Self { is_imagined: true, ..Self::new(state, side) }
    }

    fn new(state: State, side: Side) -> Self {
        Self { state, side, orders_given: 0, turn_start: None, orders_this_turn: Vec::new(), is_imagined: false }
    }

    /// A view that hides nothing, for replays and previews. Its `side` is the one to move.
    pub(crate) fn omniscient(state: State) -> Self {
        let side = state.active;
        Self::new(state, side)
    }

    pub fn side(&self) -> Side {
        self.side
    }

    /// The units that the scenario gives this side. An imagined side is taken to have had the same as its enemy.
    pub fn opening_army(&self) -> impl Iterator<Item = &Placement> {
        let side = if self.is_imagined { self.side.enemy() } else { self.side };
        self.scenario.placements.iter().filter(move |unit| unit.side == side)
    }

    /// How many orders this side has given in the battle.
    pub fn orders_given(&self) -> u32 {
        self.orders_given
    }

    pub(crate) fn count_order(&mut self) {
        self.orders_given += 1;
    }

    /// What the side knew at the start of its half-turn.
    pub(crate) fn turn_start(&self) -> Arc<TurnStart> {
        self.turn_start.clone().unwrap_or_else(|| Arc::new(TurnStart::of(self, self.side, self.orders_given)))
    }

    /// The view as it was at the start of the side's half-turn.
    pub(crate) fn at_turn_start(&self) -> Self {
        let start = self.turn_start();
        let mut view = Self::new(start.state.clone(), self.side);
        view.state.scenario = self.scenario.clone();
        view.orders_given = start.orders_given;
        view.turn_start = Some(start);
        view
    }

    /// The orders that lead from `at_turn_start` to this view.
    pub(crate) fn orders_this_turn(&self) -> &[Arc<SeenOrder>] {
        &self.orders_this_turn
    }

    /// Notes an order of this side's, unless it ended the half-turn.
    pub(super) fn note_order(&mut self, seen: &[Event]) {
        if self.turn_start.is_some() {
            self.orders_this_turn.push(Arc::new(SeenOrder { events: seen.to_vec() }));
        }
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
            self.orders_this_turn = Vec::new();
        }
        self.state.apply(event)?;
        // A campaign sets up its next battle with both armies in it, so the enemy's must be left out again.
        if had_viewer && self.viewer.is_none() {
            *self = Self::at_start_of_battle(&self.state, self.side);
        }
        Ok(())
    }

    /// Replaces the scenario by one that differs only in the computer's weights.
    pub(crate) fn set_scenario(&mut self, scenario: Arc<Scenario>) {
        self.state.scenario = scenario;
    }

    /// Changes the ground in this view alone, to test what depends on it.
    #[cfg(test)]
    pub fn board_mut(&mut self) -> &mut crate::game::Board {
        self.turn_start = None;
        self.orders_this_turn.clear();
        Arc::make_mut(&mut self.state.board)
    }
}
