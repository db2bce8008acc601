//! The game itself: the truth, each side's view of it, and the dice.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::classic::{bombing, combat, marching, movement, spotting, transport};
use super::plan::Plan;
use super::{
    Corrupt, Event, Fate, Order, Refusal, Side, State, Unit, UnitId, View, campaign, command, logistics, navy, strikes,
    turn,
};
use crate::content::{Scenario, War};
use crate::dice::Dice;
use crate::grid::Hex;

/// A war of one or more battles, and the position in the one being fought.
#[derive(Clone)]
pub struct Game {
    battles: Vec<Arc<Scenario>>,
    pub(super) state: State,
    views: [View; 2],
    pub(super) dice: Dice,
    /// What the order in hand has caused so far.
    pub(super) events: Vec<Event>,
    seen: Seen,
    /// Units whose enemy may have gained, lost or changed sight of them.
    pub(super) to_review: BTreeSet<UnitId>,
    /// The hexes that each move has crossed, whose control has yet to follow.
    pub(super) trodden: Vec<(Side, Vec<Hex>)>,
}

/// Events as each side saw them.
pub type Seen = [Vec<Event>; 2];

/// An accepted order with all that came of it: what a save records.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub order: Order,
    pub events: Vec<Event>,
    /// Where the dice stand afterwards, if any were rolled.
    pub dice: Option<u64>,
    /// A digest of the position afterwards, at the end of a half-turn.
    pub digest: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub entry: Entry,
    pub seen: Seen,
}

impl Entry {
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
        let campaign = war.campaign.clone().map(campaign::Books::of).unwrap_or_default();
        let state = State { campaign, ..State::new(war.battles[0].clone()) };
        Self {
            battles: war.battles.clone(),
            views: Side::BOTH.map(|side| View::opening(&state, side)),
            state,
            dice: Dice::new(seed),
            events: Vec::new(),
            seen: Seen::default(),
            to_review: BTreeSet::new(),
            trodden: Vec::new(),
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
    pub fn give(&mut self, order: &Order) -> Result<Report, Refusal> {
        let plan = self.views[self.state.active].plan(order)?;
        Ok(self.carry_out(order, plan))
    }

    /// Like `give`, but it also accepts edits and resignations. It is for scripts and servers, and for verifying.
    pub(crate) fn direct(&mut self, order: &Order) -> Result<Report, Refusal> {
        let plan = match order {
            Order::Edit(edit) => Plan::Edit(edit.plan(self)?),
            Order::Resign(side) => Plan::Certain(super::resignation::events(&self.state, *side)?),
            _ => return self.give(order),
        };
        Ok(self.carry_out(order, plan))
    }

    /// How many words the dice have drawn.
    pub(crate) fn dice_drawn(&self) -> u64 {
        self.dice.position()
    }

    fn carry_out(&mut self, order: &Order, plan: Plan) -> Report {
        let (side, dice_before) = (self.state.active, self.dice.position());

        // A fresh order supersedes a standing one.
        let superseded = order.unit().filter(|&unit| self.unit(unit).standing.is_some());
        if let Some(unit) = superseded.filter(|_| !order.keeps_standing()) {
            self.emit(Event::Instructed { unit, standing: None });
        }
        self.execute(plan);
        command::after_order(self);
        strikes::after_order(self);
        navy::reckon(self);
        spotting::review(self);
        logistics::after_order(self);
        campaign::after_order(self);
        let entry = Entry {
            order: order.clone(),
            events: std::mem::take(&mut self.events),
            dice: Some(self.dice.position()).filter(|&position| position != dice_before),
            digest: (*order == Order::End).then(|| self.state.digest()),
        };
        self.count(&entry, side);
        Report { entry, seen: std::mem::take(&mut self.seen) }
    }

    /// Applies a recorded entry, without rules or dice. After an error the game is of no further use.
    pub fn replay(&mut self, entry: &Entry) -> Result<Seen, Corrupt> {
        let side = self.state.active;
        entry.events.iter().try_for_each(|event| self.apply(event))?;
        if let Some(position) = entry.dice {
            self.dice.seek(position);
        }
        self.count(entry, side);
        Ok(std::mem::take(&mut self.seen))
    }

    fn count(&mut self, Entry { order, events, .. }: &Entry, side: Side) {
        // Forced dice last for one order.
        if !matches!(order, Order::Edit(_)) {
            self.dice.force(&Default::default());
        }
        if *order != Order::Start && !events.iter().any(|event| matches!(event, Event::BattleBegan { .. })) {
            self.views[side].count_order();
        }
        self.views.iter_mut().for_each(View::keep_dawn);
    }

    fn execute(&mut self, plan: Plan) {
        match plan {
            Plan::Start => turn::start(self),
            Plan::End => turn::end(self),
            Plan::Campaign(plan) => campaign::advance(self, plan),
            Plan::Edit(events) => super::edit::execute(self, events),
            Plan::Certain(events) => {
                let fighting = self.state.phase == super::Phase::Battle;
                let subjects: BTreeSet<UnitId> =
                    events.iter().filter_map(Event::subject).filter(|_| fighting).collect();
                self.emit_all(events);
                // Mounting or upgrading can change how far a unit sees.
                subjects.into_iter().for_each(|unit| spotting::look_around(self, unit));
            }
            Plan::Entry { unit, hex, layer, events } => {
                if !spotting::is_foiled(self, hex, layer) {
                    self.emit_all(events);
                    movement::arrive(self, unit);
                }
            }
            Plan::Landing { unit, hex, events } => transport::alight(self, unit, hex, events),
            Plan::Move(route) => movement::travel(self, route),
            Plan::GoTo { unit, goal } => marching::set_out(self, unit, goal),
            Plan::Attack { attacker, defender } => combat::attack(self, attacker, defender),
            Plan::Bomb { unit } => bombing::bomb(self, unit),
            Plan::Jump { unit, hex } => transport::jump(self, unit, hex),
            Plan::Command(plan) => command::execute(self, plan),
            Plan::Strikes(plan) => strikes::execute(self, plan),
        }
    }

    /// A unit that the rule in hand knows to exist.
    pub(super) fn unit(&self, id: UnitId) -> &Unit {
        self.state.unit(id).expect("a rule names only units that are in play")
    }

    pub(super) fn emit(&mut self, event: Event) {
        self.apply(&event).expect("a rule emits only events that apply");
        self.to_review.extend(event.subject());
        if let Event::Command(event) = &event {
            self.to_review.extend(event.units_changed(&self.state));
        }
        self.trodden.extend(logistics::control::trodden(&self.state, &event));
        self.events.push(event);
    }

    pub(super) fn emit_all(&mut self, events: impl IntoIterator<Item = Event>) {
        events.into_iter().for_each(|event| self.emit(event));
    }

    fn apply(&mut self, event: &Event) -> Result<(), Corrupt> {
        // A state knows only its own battle, unless it is part of a campaign.
        if let (Event::BattleBegan { battle }, None) = (event, self.state.campaign()) {
            let scenario = self.battles.iter().find(|scenario| scenario.id == *battle);
            self.state = State::new(scenario.ok_or_else(|| Corrupt::Id("battle", battle.clone()))?.clone());
            self.views = Side::BOTH.map(|side| View::opening(&self.state, side));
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
