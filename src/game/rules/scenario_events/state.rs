//! The part of the state that belongs to a scenario's events.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::schema::{BonusObjectiveDef, Id, Location, OrdersDef, QuestionDef};
use crate::content::{Scenario, UnitType};
use crate::game::{Side, State, Turn, UnitId};
use crate::grid::Hex;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScenarioEventsState {
    /// One for each of `Scenario::all_events`.
    pub(super) histories: Vec<EventHistory>,
    /// Each event that has told a side something, in the order in which they did.
    pub(super) messages: Vec<(Id, Side)>,
    /// The events whose questions are still open.
    pub(super) questions: Vec<Id>,
    pub(super) choices_made: BTreeSet<Id>,
    /// The bonus objectives that have been given.
    pub(super) objectives: BTreeMap<Id, ObjectiveStatus>,
    pub(super) orders: BTreeMap<UnitId, ComputerOrders>,
    /// Each unit that has been attacked, and where. It is kept only if a test could ask.
    pub(super) attacked: BTreeMap<(Hex, UnitId), AttackedUnit>,
    pub(super) records_attacks: bool,
}

/// What has become of one event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EventHistory {
    pub fired: u16,
    /// How often its chance has failed.
    pub missed: u16,
    pub first_fired: Option<Turn>,
    /// The last turn on which it fired or missed.
    pub last_tried: Option<Turn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ObjectiveStatus {
    Open,
    Completed,
    Failed,
}

/// The goal that the computer has for one unit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ComputerOrders {
    pub def: Arc<OrdersDef>,
    /// How many of the `via` locations the unit has passed.
    pub passed: u8,
}

impl ComputerOrders {
    pub fn next_waypoint(&self) -> Option<&Location> {
        self.def.via.get(usize::from(self.passed))
    }
}

/// A unit as it was when it was attacked. It may have been lost since.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct AttackedUnit {
    pub side: Side,
    pub kind: Arc<UnitType>,
}

impl ScenarioEventsState {
    pub(in crate::game) fn opening(scenario: &Scenario) -> Self {
        let mut orders = BTreeMap::new();
        for (group, def) in scenario.orders.iter().filter(|(_, def)| !def.is_free()) {
            let def = Arc::new(def.clone());
            for id in members(scenario, group) {
                orders.insert(id, ComputerOrders { def: def.clone(), passed: 0 });
            }
        }
        let given = scenario.objectives.keys().filter(|&id| !scenario.is_added_later(id));
        Self {
            histories: vec![EventHistory::default(); scenario.all_events.len()],
            objectives: given.map(|id| (id.clone(), ObjectiveStatus::Open)).collect(),
            orders,
            records_attacks: scenario.tests().any(|test| test.attacked.is_some()),
            ..Self::default()
        }
    }

    /// A side starts with its own bonus objectives and orders, and nothing of the enemy's.
    pub(in crate::game) fn opening_state_for(&self, side: Side, truth: &State) -> Self {
        let scenario = &truth.scenario;
        let mut objectives = self.objectives.clone();
        objectives.retain(|id, _| scenario.side_named(&scenario.objectives[id].side) == Some(side));
        let mut orders = self.orders.clone();
        orders.retain(|&unit, _| truth.belongs_to(unit, side));
        Self {
            histories: vec![EventHistory::default(); self.histories.len()],
            messages: Vec::new(),
            questions: Vec::new(),
            choices_made: BTreeSet::new(),
            objectives,
            orders,
            attacked: BTreeMap::new(),
            records_attacks: self.records_attacks,
        }
    }
}

/// The scenario's units that have this tag, or that began in this formation.
pub(super) fn members<'a>(scenario: &'a Scenario, group: &Id) -> impl Iterator<Item = UnitId> + use<'a> {
    scenario.group(group).iter().map(|&index| UnitId(index as u32 + 1))
}

impl State {
    /// What is known of an event or a message. A view knows only of those that told its side something.
    pub fn event_history(&self, event: &Id) -> EventHistory {
        let index = self.scenario.all_events.get_index_of(event);
        index.map_or_else(EventHistory::default, |index| self.scenario_events.histories[index])
    }

    /// The texts that the side has been told, oldest first.
    pub fn messages(&self, side: Side) -> impl Iterator<Item = String> {
        let told = self.scenario_events.messages.iter().filter(move |&&(_, to)| to == side);
        told.filter_map(move |(event, _)| self.message_text(event, side))
    }

    /// What an event says to a side, if anything.
    pub fn message_text(&self, event: &Id, side: Side) -> Option<String> {
        let scenario = &self.scenario;
        let says = scenario.all_events.get(event)?.def.say.iter();
        let to_side = says.filter(|say| say.to.as_ref().is_none_or(|to| scenario.side_named(to) == Some(side)));
        let texts: Vec<&str> = to_side.map(|say| say.text.as_str()).filter(|text| !text.is_empty()).collect();
        if texts.is_empty() { None } else { Some(texts.join("\n\n")) }
    }

    /// The oldest question that the side has yet to answer, with its event's id.
    pub fn open_question(&self, side: Side) -> Option<(&Id, &QuestionDef)> {
        if self.outcome.is_some() {
            return None;
        }
        self.scenario_events.questions.iter().find_map(|id| {
            let question = self.scenario.events.get(id)?.ask.as_ref()?;
            (self.scenario.side_named(&question.to) == Some(side)).then_some((id, question))
        })
    }

    pub fn has_chosen(&self, choice: &Id) -> bool {
        self.scenario_events.choices_made.contains(choice)
    }

    /// `None` for an objective that has not been given, or that is the enemy's in a view.
    pub fn objective_status(&self, objective: &Id) -> Option<ObjectiveStatus> {
        self.scenario_events.objectives.get(objective).copied()
    }

    /// The bonus objectives that the side has been given, in the scenario's order.
    pub fn bonus_objectives(&self, side: Side) -> impl Iterator<Item = (&Id, &BonusObjectiveDef, ObjectiveStatus)> {
        let own =
            self.scenario.objectives.iter().filter(move |(_, def)| self.scenario.side_named(&def.side) == Some(side));
        own.filter_map(|(id, def)| Some((id, def, self.objective_status(id)?)))
    }

    /// A view has the orders of its own side's units only.
    pub fn computer_orders(&self, unit: UnitId) -> Option<&ComputerOrders> {
        self.scenario_events.orders.get(&unit)
    }

    /// The units in play that have this tag, or that began in this formation.
    pub fn units_in_group<'a>(&'a self, group: &Id) -> impl Iterator<Item = &'a crate::game::Unit> + use<'a> {
        members(&self.scenario, group).filter_map(|id| self.unit(id))
    }
}
