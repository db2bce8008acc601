//! The game itself: the truth, each side's view of it, and the dice.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::check::CheckedOrder;
use super::turn;
use crate::content::{Scenario, War};
use crate::dice::Dice;
use crate::game::rules::classic::{bombing, combat, movement, spotting, standing_orders, transport};
use crate::game::rules::{campaign, command, logistics, navy, strikes};
use crate::game::{ApplyError, Event, Fate, Order, Refusal, Side, State, Unit, UnitId, View};
use crate::grid::Hex;

/// A war of one or more battles, and the position in the one being fought.
#[derive(Clone)]
pub struct Game {
    battles: Vec<Arc<Scenario>>,
    pub(crate) state: State,
    views: [View; 2],
    pub(crate) dice: Dice,
    /// What the order in hand has caused so far.
    pub(crate) events: Vec<Event>,
    seen: SeenEvents,
    /// Units whose enemy may have gained, lost or changed sight of them.
    pub(crate) sightings_to_update: BTreeSet<UnitId>,
    /// The hexes that each move has crossed, whose control has yet to follow.
    pub(crate) entered_hexes: Vec<(Side, Vec<Hex>)>,
}

/// Events as each side saw them.
pub type SeenEvents = [Vec<Event>; 2];

/// An accepted order with all that came of it: what a save records.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OrderEntry {
    pub order: Order,
    pub events: Vec<Event>,
    /// Where the dice stand afterwards, if any were rolled.
    pub dice: Option<u64>,
    /// A digest of the position afterwards, at the end of a half-turn.
    pub digest: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OrderReport {
    pub entry: OrderEntry,
    pub seen: SeenEvents,
}

impl OrderEntry {
    /// An order may be taken back only if it taught its giver nothing.
    pub fn can_undo(&self) -> bool {
        let teaches = |event: &Event| match event {
            Event::Command(event) => event.teaches(),
            Event::Strikes(event) => event.teaches(),
            Event::Campaign(event) => event.teaches(),
            // Where ships go when they are driven out of a port shows what else is in the water.
            Event::Retreated { .. } => true,
            Event::Removed { fate, .. } => matches!(fate, Fate::Surrendered | Fate::Destroyed),
            _ => matches!(event, Event::Looked { .. } | Event::Fought(_) | Event::Bombed { .. } | Event::Foiled { .. }),
        };
        self.dice.is_none()
            && !matches!(self.order, Order::Start | Order::End | Order::Edit(_) | Order::Resign(_))
            && !self.events.iter().any(teaches)
    }
}

impl Game {
    /// A game that waits for the order `start`, or for its recorded entries.
    pub fn new(first: Arc<Scenario>, later: Vec<Arc<Scenario>>, seed: u64) -> Self {
        Self::of(&War { battles: std::iter::once(first).chain(later).collect(), campaign: None }, seed)
    }

    pub(crate) fn of(war: &War, seed: u64) -> Self {
        let campaign = war.campaign.clone().map(campaign::CampaignState::of).unwrap_or_default();
        let state = State { campaign, ..State::new(war.battles[0].clone()) };
        Self {
            battles: war.battles.clone(),
            views: Side::BOTH.map(|side| View::at_start_of_battle(&state, side)),
            state,
            dice: Dice::new(seed),
            events: Vec::new(),
            seen: SeenEvents::default(),
            sightings_to_update: BTreeSet::new(),
            entered_hexes: Vec::new(),
        }
    }

    pub fn battles(&self) -> &[Arc<Scenario>] {
        &self.battles
    }

    /// All that the game was made from.
    pub(crate) fn war(&self) -> War {
        War { battles: self.battles.clone(), campaign: self.state.campaign().map(|it| it.campaign.clone()) }
    }

    /// The whole truth. Players and the computer get `view` instead.
    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn view(&self, side: Side) -> &View {
        &self.views[side]
    }

    /// Carries out an order for the side to move, or refuses it and changes nothing.
    pub fn give(&mut self, order: &Order) -> Result<OrderReport, Refusal> {
        let plan = self.views[self.state.active].checked_order(order)?;
        Ok(self.carry_out(order, plan))
    }

    /// Like `give`, but it also accepts edits and resignations. It is for scripts and servers, and for verifying.
    pub(crate) fn give_or_edit(&mut self, order: &Order) -> Result<OrderReport, Refusal> {
        let plan = match order {
            Order::Edit(edit) => CheckedOrder::Edit(edit.events(self)?),
            Order::Resign(side) => CheckedOrder::Certain(crate::game::rules::resignation::events(&self.state, *side)?),
            _ => return self.give(order),
        };
        Ok(self.carry_out(order, plan))
    }

    /// How many words the dice have drawn.
    pub(crate) fn dice_drawn(&self) -> u64 {
        self.dice.position()
    }

    fn carry_out(&mut self, order: &Order, plan: CheckedOrder) -> OrderReport {
        let side = self.state.active;
        let dice_before = self.dice.position();

        // A fresh order supersedes a standing one.
        let superseded = order.unit().filter(|&unit| self.unit(unit).standing_order.is_some());
        if let Some(unit) = superseded.filter(|_| !order.keeps_standing_order()) {
            self.emit(Event::Instructed { unit, standing: None });
        }
        self.execute(plan);
        command::after_order(self);
        strikes::after_order(self);
        navy::resolve_consequences(self);
        spotting::update_sightings(self);
        logistics::after_order(self);
        campaign::after_order(self);
        let entry = OrderEntry {
            order: order.clone(),
            events: std::mem::take(&mut self.events),
            dice: Some(self.dice.position()).filter(|&position| position != dice_before),
            digest: (*order == Order::End).then(|| self.state.digest()),
        };
        self.finish_entry(&entry, side);
        OrderReport { entry, seen: std::mem::take(&mut self.seen) }
    }

    /// Applies a recorded entry, without rules or dice. After an error the game is of no further use.
    pub fn replay(&mut self, entry: &OrderEntry) -> Result<SeenEvents, ApplyError> {
        let side = self.state.active;
        entry.events.iter().try_for_each(|event| self.apply(event))?;
        if let Some(position) = entry.dice {
            self.dice.seek(position);
        }
        self.finish_entry(entry, side);
        Ok(std::mem::take(&mut self.seen))
    }

    fn finish_entry(&mut self, OrderEntry { order, events, .. }: &OrderEntry, side: Side) {
        // Forced dice last for one order.
        if !matches!(order, Order::Edit(_)) {
            self.dice.force(&Default::default());
        }
        if *order != Order::Start && !events.iter().any(|event| matches!(event, Event::BattleBegan { .. })) {
            self.views[side].count_order();
        }
        self.views.iter_mut().for_each(View::snapshot_turn_start);
    }

    fn execute(&mut self, plan: CheckedOrder) {
        match plan {
            CheckedOrder::Start => turn::start(self),
            CheckedOrder::End => turn::end(self),
            CheckedOrder::Campaign(plan) => campaign::advance(self, plan),
            CheckedOrder::Edit(events) => super::edit::execute(self, events),
            CheckedOrder::Certain(events) => {
                let fighting = self.state.phase == crate::game::Phase::Battle;
                let subjects: BTreeSet<UnitId> =
                    events.iter().filter_map(Event::subject).filter(|_| fighting).collect();
                self.emit_all(events);
                // Mounting or upgrading can change how far a unit sees.
                subjects.into_iter().for_each(|unit| spotting::look_around(self, unit));
            }
            CheckedOrder::Entry { unit, hex, layer, events } => {
                if !spotting::discover_blocker(self, hex, layer) {
                    self.emit_all(events);
                    movement::arrive(self, unit);
                }
            }
            CheckedOrder::Landing { unit, hex, events } => transport::disembark(self, unit, hex, events),
            CheckedOrder::Move(route) => movement::travel(self, route),
            CheckedOrder::GoTo { unit, goal } => standing_orders::start_go_to(self, unit, goal),
            CheckedOrder::Attack { attacker, defender } => combat::attack(self, attacker, defender),
            CheckedOrder::Bomb { unit } => bombing::bomb(self, unit),
            CheckedOrder::Jump { unit, hex } => transport::jump(self, unit, hex),
            CheckedOrder::Command(plan) => command::execute(self, plan),
            CheckedOrder::Strikes(plan) => strikes::execute(self, plan),
        }
    }

    /// A unit that the rule in hand knows to exist.
    pub(crate) fn unit(&self, id: UnitId) -> &Unit {
        self.state.unit(id).expect("a rule names only units that are in play")
    }

    pub(crate) fn emit(&mut self, event: Event) {
        self.apply(&event).expect("a rule emits only events that apply");
        self.sightings_to_update.extend(event.subject());
        if let Event::Command(event) = &event {
            self.sightings_to_update.extend(event.units_changed(&self.state));
        }
        self.entered_hexes.extend(logistics::hex_control::hexes_entered(&self.state, &event));
        self.events.push(event);
    }

    pub(crate) fn emit_all(&mut self, events: impl IntoIterator<Item = Event>) {
        events.into_iter().for_each(|event| self.emit(event));
    }

    fn apply(&mut self, event: &Event) -> Result<(), ApplyError> {
        // A state knows only its own battle, unless it is part of a campaign.
        if let (Event::BattleBegan { battle }, None) = (event, self.state.campaign()) {
            let scenario = self.battles.iter().find(|scenario| scenario.id == *battle);
            self.state = State::new(scenario.ok_or_else(|| ApplyError::UnknownId("battle", battle.clone()))?.clone());
            self.views = Side::BOTH.map(|side| View::at_start_of_battle(&self.state, side));
        }
        if let Event::Edited { dice: Some(faces) } = event {
            self.dice.force(faces);
        }
        let seen = Side::BOTH.map(|side| event.as_seen_by(side, &self.state));
        self.state.apply(event)?;
        for (side, event) in Side::BOTH.into_iter().zip(seen) {
            if let Some(event) = event {
                self.views[side].apply(&event)?;
                self.seen[side].push(event);
            }
        }
        Ok(())
    }
}
