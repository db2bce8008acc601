//! A scenario's events and messages as one list, each with the sides that it tells something.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::schema::{CapturedTest, EventDef, Id, MessageDef, SayDef, ScenarioDef, TestDef, TurnRange};
use super::{MAX_COMMAND_DEPTH, Placement, Scenario, Side};

/// The value of `judge` that has an event tested on the true position.
pub const TRUTH: &str = "truth";

#[derive(Clone, Debug)]
pub struct ResolvedEvent {
    pub def: EventDef,
    /// Set if it was written in `messages`: the turns that the units which await it take to come.
    pub message_delay: Option<u8>,
    /// The sides that learn that it has fired.
    pub known_to: Vec<Side>,
    /// The sides on whose views its test must hold. With none, it is judged on the truth.
    pub judges: Vec<Side>,
}

impl ResolvedEvent {
    pub fn is_message(&self) -> bool {
        self.message_delay.is_some()
    }
}

/// For each tag and formation, the indices in the scenario's placements of the units that begin in it.
pub type UnitGroups = BTreeMap<Id, Vec<usize>>;

pub(super) fn unit_groups(def: &ScenarioDef, placements: &[Placement]) -> UnitGroups {
    let mut groups = UnitGroups::new();
    for (index, unit) in placements.iter().enumerate() {
        let formation = unit.formation.and_then(|id| def.formations.get_index(id.0 as usize - 1)).map(|(id, _)| id);
        for id in unit.def.tag.iter().chain(formation_and_parents(def, formation)) {
            let members = groups.entry(id.clone()).or_default();
            if members.last() != Some(&index) {
                members.push(index);
            }
        }
    }
    groups
}

fn formation_and_parents<'a>(def: &'a ScenarioDef, first: Option<&'a Id>) -> impl Iterator<Item = &'a Id> {
    // The limit ends a cycle of parents, which is reported elsewhere.
    std::iter::successors(first, |&id| def.formations.get(id)?.parent.as_ref()).take(2 * MAX_COMMAND_DEPTH)
}

/// Has each unit that an `arrive` names await that event, so that it starts off the map.
pub(super) fn hold_back_arrivals(def: &mut ScenarioDef) {
    let mut bringers: BTreeMap<&Id, &Id> = BTreeMap::new();
    for (id, event) in &def.events {
        for arrival in &event.arrive {
            bringers.entry(&arrival.tag).or_insert(id);
        }
    }
    let mut awaited = Vec::new();
    for unit in &def.units {
        let mut groups = unit.tag.iter().chain(formation_and_parents(def, unit.formation.as_ref()));
        awaited.push(groups.find_map(|group| bringers.get(group)).map(|&event| event.clone()));
    }
    for (unit, event) in def.units.iter_mut().zip(awaited) {
        if unit.awaits.is_none() {
            unit.awaits = event;
        }
    }
}

/// The messages come first, and then the events.
pub(super) fn resolve(scenario: &Scenario) -> IndexMap<Id, ResolvedEvent> {
    let mut resolved = IndexMap::new();
    for (id, message) in &scenario.messages {
        let known_to = scenario.side_named(&message.side).into_iter().collect();
        let def = message_as_event(message);
        // A message tests only turns and captures, which both sides know.
        resolved.insert(
            id.clone(),
            ResolvedEvent { def, message_delay: Some(message.delay), known_to, judges: Vec::new() },
        );
    }
    for (id, def) in &scenario.events {
        let told = sides_told(scenario, id, def);
        let judges = match &def.judge {
            Some(judge) => scenario.side_named(judge).into_iter().collect(),
            None => told.clone(),
        };
        let known_to = Side::BOTH.into_iter().filter(|side| told.contains(side) || judges.contains(side)).collect();
        resolved.insert(id.clone(), ResolvedEvent { def: def.clone(), message_delay: None, known_to, judges });
    }
    resolved
}

fn message_as_event(message: &MessageDef) -> EventDef {
    let mut when = TestDef { turn: Some(TurnRange { from: message.turn, until: None }), ..TestDef::default() };
    match message.captured {
        Some(place) => when.captured = Some(CapturedTest { place, by: message.by.clone() }),
        None => when.moving = Some(message.side.clone()),
    }
    let say = vec![SayDef { to: Some(message.side.clone()), text: message.text.clone() }];
    let prestige = [(message.side.clone(), i32::from(message.prestige))].into();
    EventDef { when, say, prestige, ..EventDef::default() }
}

/// The sides that would notice the event: those that it addresses, and those whose units or means it changes.
fn sides_told(scenario: &Scenario, id: &Id, def: &EventDef) -> Vec<Side> {
    let is_public = def.say.iter().any(|say| say.to.is_none())
        || def.change.iter().any(|change| change.bridge.is_none() && change.unit.is_none());
    if is_public {
        return Side::BOTH.into();
    }

    let mut side_ids: Vec<&Id> = def.prestige.keys().collect();
    side_ids.extend(def.say.iter().filter_map(|say| say.to.as_ref()));
    side_ids.extend(def.reveal.iter().map(|reveal| &reveal.to));
    side_ids.extend(def.ask.iter().map(|question| &question.to));
    side_ids.extend(def.change.iter().filter_map(|change| change.by.as_ref()));
    let objectives = def.objective.iter().flat_map(|change| change.named());
    side_ids.extend(objectives.filter_map(|(_, id)| Some(&scenario.objectives.get(id)?.side)));

    let mut groups: Vec<&Id> = def.withdraw.iter().collect();
    groups.extend(def.arrive.iter().map(|arrival| &arrival.tag));
    groups.extend(def.order.iter().filter_map(|orders| orders.units.as_ref()));
    groups.extend(def.change.iter().filter_map(|change| change.unit.as_ref()));

    let mut sides: Vec<Side> = side_ids.into_iter().filter_map(|id| scenario.side_named(id)).collect();
    let members = groups.into_iter().flat_map(|group| scenario.group(group));
    sides.extend(members.map(|&index| scenario.placements[index].side));
    sides.extend(scenario.placements.iter().filter(|unit| unit.def.awaits.as_ref() == Some(id)).map(|unit| unit.side));
    sides.sort_unstable();
    sides.dedup();
    sides
}

impl Scenario {
    /// The indices in `placements` of the units with this tag, or that begin in or under the formation with this id.
    pub fn group(&self, id: &Id) -> &[usize] {
        self.unit_groups.get(id).map_or(&[], Vec::as_slice)
    }

    /// Every test of its events, bonus objectives and victory conditions, with those nested in them.
    pub fn tests(&self) -> impl Iterator<Item = &TestDef> {
        let events = self.events.values().map(|event| &event.when);
        let objectives = self.objectives.values().flat_map(|objective| objective.when.iter().chain(&objective.fails));
        let victory = self.victory.iter().filter_map(|condition| condition.when.as_ref());
        events.chain(objectives).chain(victory).flat_map(TestDef::with_nested)
    }

    /// Whether an event gives this bonus objective, so that its side does not have it at the start.
    pub fn is_added_later(&self, objective: &Id) -> bool {
        let mut changes = self.events.values().flat_map(|event| &event.objective);
        changes.any(|change| change.add.as_ref() == Some(objective))
    }
}
