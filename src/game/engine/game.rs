//! A game in progress: the true position, each side's view of it, and the entries that a save records.

use std::sync::Arc;

use super::check::CheckedOrder;
use super::execute;
use super::sim::{Observers, SeenEvents, Sim};
use crate::content::{Scenario, War};
use crate::dice::Dice;
use crate::game::rules::campaign::CampaignState;
use crate::game::rules::resignation;
use crate::game::{ApplyError, Event, Order, Refusal, Side, State, View};

/// A war of one or more battles, and the position in the one being fought.
#[derive(Clone)]
pub struct Game {
    battles: Vec<Arc<Scenario>>,
    /// It always has observers.
    pub(in crate::game) sim: Sim,
}

/// An accepted order and everything that it caused. A save is a list of these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OrderEntry {
    pub order: Order,
    pub events: Vec<Event>,
    /// The position of the dice afterwards, if any were rolled.
    pub dice: Option<u64>,
    /// A digest of the state afterwards, at the end of a half-turn.
    pub digest: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OrderReport {
    pub entry: OrderEntry,
    pub seen: SeenEvents,
    pub can_undo: bool,
}

impl OrderEntry {
    /// An order may be undone only if its player learnt nothing from it. `seen` is what that player saw of it.
    pub fn can_undo(&self, seen: &[Event]) -> bool {
        let is_final = matches!(self.order, Order::Start | Order::End | Order::Edit(_) | Order::Resign(_));
        // A scenario's events come after the order's own. If a hidden one forbade the undo, that would give it away.
        let own_events = self.events.iter().take_while(|event| !matches!(event, Event::Scenario(_)));
        self.dice.is_none() && !is_final && own_events.chain(seen).all(Event::allows_undo)
    }
}

fn opening_views(state: &State) -> [View; 2] {
    Side::BOTH.map(|side| View::at_start_of_battle(state, side))
}

impl Game {
    /// A game that waits for the order `start`, or for its recorded entries.
    pub fn new(first: Arc<Scenario>, later: Vec<Arc<Scenario>>, seed: u64) -> Self {
        let battles = std::iter::once(first).chain(later).collect();
        Self::of(&War { battles, campaign: None }, seed)
    }

    pub(crate) fn of(war: &War, seed: u64) -> Self {
        let mut state = State::new(war.battles[0].clone());
        if let Some(campaign) = &war.campaign {
            state.campaign = CampaignState::of(campaign.clone());
        }
        let observers = Observers { views: opening_views(&state), seen: SeenEvents::default() };
        let mut sim = Sim::new(state, Dice::new(seed));
        sim.observers = Some(Box::new(observers));
        Self { battles: war.battles.clone(), sim }
    }

    pub fn battles(&self) -> &[Arc<Scenario>] {
        &self.battles
    }

    /// The battles and the campaign that the game was made from.
    pub(crate) fn war(&self) -> War {
        let campaign = self.state().campaign().map(|progress| progress.campaign.clone());
        War { battles: self.battles.clone(), campaign }
    }

    /// The true position. Players and the computer get `view` instead.
    pub fn state(&self) -> &State {
        self.sim.state()
    }

    pub fn view(&self, side: Side) -> &View {
        &self.sim.observers.as_ref().expect("a game keeps both views").views[side]
    }

    fn observers_mut(&mut self) -> &mut Observers {
        self.sim.observers.as_mut().expect("a game keeps both views")
    }

    /// How many words the dice have drawn.
    pub(crate) fn dice_drawn(&self) -> u64 {
        self.sim.dice.position()
    }

    /// Replaces the dice, to see how else a copy of the game could go on.
    pub(crate) fn set_dice(&mut self, dice: Dice) {
        self.sim.dice = dice;
    }

    /// Carries out an order for the side to move, or refuses it and changes nothing.
    pub fn give(&mut self, order: &Order) -> Result<OrderReport, Refusal> {
        let checked = self.sim.check(order)?;
        Ok(self.carry_out(order, checked))
    }

    /// Like `give`, but it also accepts edits and resignations. It is for scripts and servers, and for verifying.
    pub(crate) fn give_or_edit(&mut self, order: &Order) -> Result<OrderReport, Refusal> {
        let checked = match order {
            Order::Edit(edit) => edit.check(&self.sim)?,
            Order::Resign(side) => CheckedOrder::Certain(resignation::events(self.state(), *side)?),
            _ => return self.give(order),
        };
        Ok(self.carry_out(order, checked))
    }

    fn carry_out(&mut self, order: &Order, checked: CheckedOrder) -> OrderReport {
        let side = self.state().active;
        let dice_before = self.dice_drawn();
        if *order == Order::Start && self.state().campaign().is_none() {
            self.set_up_battle(self.state().scenario.clone());
        }
        let events = execute::carry_out(&mut self.sim, order, checked);

        let mut entry = OrderEntry { order: order.clone(), events, dice: None, digest: None };
        if self.dice_drawn() != dice_before {
            entry.dice = Some(self.dice_drawn());
        }
        if *order == Order::End {
            entry.digest = Some(self.state().digest());
        }
        let seen = self.finish_entry(&entry, side);
        let can_undo = entry.can_undo(&seen[side]);
        OrderReport { entry, seen, can_undo }
    }

    /// Applies a recorded entry, without rules or dice. After an error the game is of no further use.
    pub fn replay(&mut self, entry: &OrderEntry) -> Result<SeenEvents, ApplyError> {
        let side = self.state().active;
        for event in &entry.events {
            // A campaign's state holds all its battles, and sets up the next one when it applies the event.
            if let Event::BattleBegan { battle } = event
                && self.state().campaign().is_none()
            {
                let scenario = self.battles.iter().find(|scenario| scenario.id == *battle);
                let scenario = scenario.ok_or_else(|| ApplyError::UnknownId("battle", battle.clone()))?;
                self.set_up_battle(scenario.clone());
            }
            self.sim.apply(event)?;
        }
        if let Some(position) = entry.dice {
            self.sim.dice.seek(position);
        }
        Ok(self.finish_entry(entry, side))
    }

    fn set_up_battle(&mut self, scenario: Arc<Scenario>) {
        let state = State::new(scenario);
        self.observers_mut().views = opening_views(&state);
        self.sim.state = state;
    }

    /// Does what follows every order of `side`, given or replayed, and returns what each side saw of it.
    fn finish_entry(&mut self, entry: &OrderEntry, side: Side) -> SeenEvents {
        // Forced dice last for one order.
        if !matches!(entry.order, Order::Edit(_)) {
            self.sim.dice.force(&Default::default());
        }
        let observers = self.observers_mut();
        let began_battle = entry.events.iter().any(|event| matches!(event, Event::BattleBegan { .. }));
        if entry.order != Order::Start && !began_battle {
            observers.views[side].count_order();
            observers.views[side].note_order(&observers.seen[side]);
        }
        for view in &mut observers.views {
            view.snapshot_turn_start();
        }
        std::mem::take(&mut observers.seen)
    }
}
