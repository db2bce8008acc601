//! What the rules run on: one state, the dice, and the events of the order being carried out.

use std::collections::BTreeSet;

use super::check::{self, CheckedOrder};
use super::execute;
use super::view::View;
use crate::dice::Dice;
use crate::game::rules::logistics::hex_control;
use crate::game::{ApplyError, Event, Order, Refusal, Side, State, Unit, UnitId};
use crate::grid::Hex;

/// The events that each side saw, in the form in which it saw them.
pub type SeenEvents = [Vec<Event>; 2];

/// A position that can be played on.
///
/// A `Game` holds the real one. A computer player makes its own with `Sim::from_view`, and clones it to try orders.
#[derive(Clone)]
pub struct Sim {
    pub(in crate::game) state: State,
    pub(in crate::game) dice: Dice,
    /// The events of the current order so far.
    pub(in crate::game) events: Vec<Event>,
    /// The units whose enemy may have gained, lost or changed sight of them.
    pub(in crate::game) sightings_to_update: BTreeSet<UnitId>,
    /// The hexes that land units have entered and that their side has yet to take control of.
    pub(in crate::game) entered_hexes: Vec<(Side, Vec<Hex>)>,
    /// The side that may have units which `state` lacks, because the state was built from its enemy's view.
    pub(super) partly_known_side: Option<Side>,
    /// Only the `Sim` of a `Game` has them. They are here because a rule may read a view between two of its events.
    pub(super) observers: Option<Box<Observers>>,
}

/// Both sides' views, which follow each event as it is applied.
#[derive(Clone)]
pub(super) struct Observers {
    pub views: [View; 2],
    /// What each side has seen of the current order.
    pub seen: SeenEvents,
}

impl Sim {
    pub(super) fn new(state: State, dice: Dice) -> Self {
        Self {
            state,
            dice,
            events: Vec::new(),
            sightings_to_update: BTreeSet::new(),
            entered_hexes: Vec::new(),
            partly_known_side: None,
            observers: None,
        }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Carries out an order for the side to move and returns its events, or refuses it and changes nothing.
    pub fn give(&mut self, order: &Order) -> Result<Vec<Event>, Refusal> {
        let checked = self.check(order)?;
        Ok(execute::carry_out(self, order, checked))
    }

    pub(super) fn check(&self, order: &Order) -> Result<CheckedOrder, Refusal> {
        // Setting out a campaign's next battle would put all of the enemy's units into the state.
        if self.partly_known_side.is_some() && self.state.awaits_campaign_battle() {
            return Err(Refusal::GameOver);
        }
        check::check_order(self.view(self.state.active), order)
    }

    /// The position as a side knows it. A `Sim` outside a `Game` keeps no views, so both sides know its whole state.
    pub(in crate::game) fn view(&self, side: Side) -> &State {
        match &self.observers {
            Some(observers) => &observers.views[side],
            None => &self.state,
        }
    }

    /// Whether the side may have units that are missing from the state. No rule may conclude anything from their absence.
    pub(in crate::game) fn is_partly_known(&self, side: Side) -> bool {
        self.partly_known_side == Some(side)
    }

    /// A unit that the calling rule knows to be in play.
    pub(in crate::game) fn unit(&self, id: UnitId) -> &Unit {
        self.state.unit(id).expect("a rule names only units that are in play")
    }

    /// Applies an event and adds it to the current order's. This is the only way for a rule to change the state.
    pub(in crate::game) fn emit(&mut self, event: Event) {
        self.apply(&event).expect("a rule emits only events that apply");
        self.sightings_to_update.extend(event.subject());
        if let Event::Command(event) = &event {
            self.sightings_to_update.extend(event.units_changed(&self.state));
        }
        self.entered_hexes.extend(hex_control::hexes_entered(&self.state, &event));
        self.events.push(event);
    }

    pub(in crate::game) fn emit_all(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            self.emit(event);
        }
    }

    /// Applies an event to the state, and to the view of each side that sees it.
    pub(super) fn apply(&mut self, event: &Event) -> Result<(), ApplyError> {
        if let Event::Edited { dice: Some(faces) } = event {
            self.dice.force(faces);
        }
        let Some(observers) = &mut self.observers else { return self.state.apply(event) };
        let seen = Side::BOTH.map(|side| event.as_seen_by(side, &self.state));
        self.state.apply(event)?;
        for (side, event) in Side::BOTH.into_iter().zip(seen) {
            if let Some(event) = event {
                observers.views[side].apply(&event)?;
                observers.seen[side].push(event);
            }
        }
        Ok(())
    }
}
