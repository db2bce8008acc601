//! Warnings about events that can never fire, bonus objectives that cannot be completed, and events that wait for each
//! other.
//!
//! It finds the earliest turn on which each event could fire, from the turns, delays and numbers of units alone. So it
//! reports only what is certain, and does not know whether units could get anywhere in time.

use std::collections::BTreeMap;

use super::Audit;
use crate::content::load::tree::TomlNode;
use crate::content::schema::{EventDef, Id, TestDef, UnitsTest};
use crate::content::{Scenario, Side};

/// Why a test cannot hold.
enum TestObstacle<'a> {
    /// It needs this event, which has not been found able to fire.
    Awaits(&'a Id),
    Certain {
        cause: String,
        remedy: String,
    },
}

fn certain<T>(cause: String, remedy: impl Into<String>) -> Result<T, TestObstacle<'static>> {
    Err(TestObstacle::Certain { cause, remedy: remedy.into() })
}

struct EarliestTurns<'a> {
    scenario: &'a Scenario,
    /// The latest that any event can make the last turn.
    last_turn: u16,
    /// The earliest turn of each event that has been found able to fire.
    earliest: BTreeMap<&'a Id, u16>,
}

impl<'a> EarliestTurns<'a> {
    fn of(scenario: &'a Scenario) -> Self {
        let mut earliest_turns = Self { scenario, last_turn: scenario.longest_battle(), earliest: BTreeMap::new() };
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for (id, event) in &scenario.all_events {
                if let Ok(turn) = earliest_turns.earliest_turn(&event.def.when, &event.judges)
                    && earliest_turns.earliest.get(id).is_none_or(|&known| turn < known)
                {
                    earliest_turns.earliest.insert(id, turn);
                    has_changed = true;
                }
            }
        }
        earliest_turns
    }

    /// The first turn on which the test could hold on the views of `judges`.
    fn earliest_turn(&self, test: &'a TestDef, judges: &[Side]) -> Result<u16, TestObstacle<'a>> {
        let turns = test.turn.unwrap_or_default();
        let mut turn = turns.first();
        for (key, units) in test.unit_tests() {
            self.check_numbers(key, units)?;
        }
        if let Some(units) = &test.sighted {
            self.check_spotter(units, judges)?;
        }
        if let Some(id) = &test.after {
            self.check_known(id, judges)?;
            turn = turn.max(self.turn_of(id)?.saturating_add(test.delay.into()));
        }
        if let Some(id) = &test.missed {
            self.check_known(id, judges)?;
            if self.scenario.all_events[id].def.when.chance.is_none_or(|chance| chance == 100) {
                return certain(format!("`{id}` has no chance to miss"), "give its `when` a `chance` below 100");
            }
            turn = turn.max(self.turn_of(id)?);
        }
        if let Some(choice) = &test.chose {
            turn = turn.max(self.turn_of_choice(choice, judges)?);
        }
        for id in test.completed.iter().chain(&test.failed) {
            self.check_only_side(&self.scenario.objectives[id].side, judges, &format!("the bonus objective `{id}`"))?;
        }
        for inner in &test.all {
            turn = turn.max(self.earliest_turn(inner, judges)?);
        }
        if let Some(first) = test.any.first() {
            let soonest = test.any.iter().filter_map(|inner| self.earliest_turn(inner, judges).ok()).min();
            turn = turn.max(soonest.map_or_else(|| self.earliest_turn(first, judges), Ok)?);
        }

        if test.not.as_deref() == Some(&TestDef::default()) {
            return certain("an empty test always holds, so `not` never does".into(), "fill `not` in, or remove it");
        }
        if turn > self.last_turn {
            return certain(
                format!("it needs turn {turn}, and the last is {}", self.last_turn),
                "bring it forward, or raise `turns`",
            );
        }
        if turn > turns.last() {
            return certain(
                format!("it needs turn {turn}, and is tested only until turn {}", turns.last()),
                "write `turn = { from = N }` for a turn and all after it",
            );
        }
        Ok(turn)
    }

    fn turn_of(&self, event: &'a Id) -> Result<u16, TestObstacle<'a>> {
        self.earliest.get(event).copied().ok_or(TestObstacle::Awaits(event))
    }

    fn turn_of_choice(&self, choice: &Id, judges: &[Side]) -> Result<u16, TestObstacle<'a>> {
        for (id, event) in &self.scenario.events {
            if let Some(question) = &event.ask
                && question.choices.iter().any(|it| it.id == *choice)
            {
                self.check_only_side(&question.to, judges, &format!("the choice `{choice}`"))?;
                return self.turn_of(id);
            }
        }
        Ok(1)
    }

    fn check_known(&self, event: &Id, judges: &[Side]) -> Result<(), TestObstacle<'static>> {
        self.check_told(&self.scenario.all_events[event].known_to, judges, &format!("`{event}`"))
    }

    fn check_only_side(&self, side: &Id, judges: &[Side], what: &str) -> Result<(), TestObstacle<'static>> {
        self.check_told(self.scenario.side_named(side).as_slice(), judges, what)
    }

    fn check_told(&self, told: &[Side], judges: &[Side], what: &str) -> Result<(), TestObstacle<'static>> {
        let Some(&side) = judges.iter().find(|side| !told.contains(side)) else { return Ok(()) };
        let side = &self.scenario.sides.keys()[side as usize];
        let remedy = "if that side may learn of it in this way, give the event judge = \"truth\"";
        certain(format!("it is judged on what `{side}` knows, and that side never learns of {what}"), remedy)
    }

    /// A side does not know which of its own units the enemy has in sight.
    fn check_spotter(&self, test: &UnitsTest, judges: &[Side]) -> Result<(), TestObstacle<'static>> {
        let scenario = self.scenario;
        let tagged = test.tag.iter().flat_map(|tag| scenario.group(tag)).map(|&index| scenario.placements[index].side);
        let mut spotters: Vec<Side> = tagged.map(Side::enemy).collect();
        if let Some(owner) = test.side.as_ref().and_then(|id| scenario.side_named(id)) {
            spotters = vec![owner.enemy()];
        }
        if test.fewest() == 0 { Ok(()) } else { self.check_told(&spotters, judges, "which of its units are sighted") }
    }

    /// Units can be bought, so only the number of tagged ones is known.
    fn check_numbers(&self, key: &str, test: &UnitsTest) -> Result<(), TestObstacle<'static>> {
        if test.fewest() > test.most() {
            return certain(
                format!("`{key}` asks for at least {} and at most {}", test.fewest(), test.most()),
                "swap the two",
            );
        }
        let Some(tag) = &test.tag else { return Ok(()) };
        let side = test.side.as_ref().and_then(|id| self.scenario.side_named(id));
        let members = self.scenario.group(tag).iter().map(|&index| &self.scenario.placements[index]);
        let matching = members.filter(|unit| {
            side.is_none_or(|side| side == unit.side)
                && (test.class.is_empty() || test.class.contains(&unit.kind.class))
        });
        let count = matching.count();
        if count < test.fewest() {
            let cause = format!("`{key}` asks for {} such units of `{tag}`, and there are {count}", test.fewest());
            return certain(cause, "lower `at_least`, or tag more units");
        }
        Ok(())
    }

    fn obstacle_of(&self, id: &Id) -> Option<TestObstacle<'a>> {
        let event = &self.scenario.all_events[id];
        self.earliest_turn(&event.def.when, &event.judges).err()
    }

    /// The events that lead from `first` back to itself, each waiting for the next.
    fn cycle_from(&self, first: &'a Id) -> Option<Vec<&'a str>> {
        let mut cycle = vec![first.as_str()];
        let mut current = first;
        while cycle.len() <= self.scenario.all_events.len() {
            let TestObstacle::Awaits(next) = self.obstacle_of(current)? else { return None };
            cycle.push(next.as_str());
            if next == first {
                return Some(cycle);
            }
            current = next;
        }
        None
    }
}

impl Audit<'_> {
    pub(super) fn check_events(&mut self) {
        // Finding the earliest turns looks up ids, which must all exist.
        if self.diagnostics.has_errors() {
            return;
        }
        let scenario = self.scenario;
        let earliest_turns = EarliestTurns::of(scenario);
        let mut in_cycles = Vec::new();
        for (id, event) in &scenario.events {
            let at = self.tree.at("events").at(id.as_str());
            if in_cycles.contains(&id.as_str()) {
                continue;
            }
            if let Some(cycle) = earliest_turns.cycle_from(id) {
                let message =
                    format!("these events wait for each other in a loop, so none fires: {}", cycle.join(" -> "));
                self.warn(at.at("when"), message, "give one of them a test that does not need the others");
                in_cycles.extend(cycle);
            } else if let Some(obstacle) = earliest_turns.obstacle_of(id) {
                self.report_obstacle(&format!("`{id}` can never fire"), obstacle, at.at("when"));
            } else if is_idle(scenario, id, event) {
                let message = format!("`{id}` does nothing, and nothing waits for it");
                self.warn(&at.key_node(), message, "give it an action, such as `say`");
            }
        }
        self.check_bonus_objectives(&earliest_turns);
        for (index, condition) in scenario.victory.iter().enumerate() {
            if let Some(Err(obstacle)) = condition.when.as_ref().map(|test| earliest_turns.earliest_turn(test, &[])) {
                self.report_obstacle(
                    "this condition cannot be met",
                    obstacle,
                    self.tree.at("victory").item(index).at("when"),
                );
            }
        }
    }

    fn check_bonus_objectives(&mut self, earliest_turns: &EarliestTurns) {
        let scenario = earliest_turns.scenario;
        for (id, objective) in &scenario.objectives {
            let at = self.tree.at("objectives").at(id.as_str());
            let mut changes = scenario.events.values().flat_map(|event| &event.objective);
            if changes.any(|change| change.complete.as_ref() == Some(id)) {
                continue;
            }
            let Some(test) = &objective.when else {
                let remedy = "give it `when`, or an event with objective = { complete = ... }";
                self.warn(&at.key_node(), format!("nothing completes the bonus objective `{id}`"), remedy);
                continue;
            };
            let deadline = objective.by_turn.unwrap_or(u16::MAX);
            let obstacle = match earliest_turns.earliest_turn(test, scenario.side_named(&objective.side).as_slice()) {
                Ok(turn) if turn <= deadline => continue,
                Ok(turn) => {
                    TestObstacle::Certain { cause: format!("it needs turn {turn}"), remedy: "raise `by_turn`".into() }
                }
                Err(obstacle) => obstacle,
            };
            self.report_obstacle(&format!("the bonus objective `{id}` cannot be completed"), obstacle, at.at("when"));
        }
    }

    fn report_obstacle(&mut self, what: &str, obstacle: TestObstacle, at: &TomlNode) {
        match obstacle {
            TestObstacle::Awaits(event) => {
                self.warn(
                    at,
                    format!("{what}: it needs `{event}`, which never fires"),
                    format!("mend `{event}` first"),
                );
            }
            TestObstacle::Certain { cause, remedy } => self.warn(at, format!("{what}: {cause}"), remedy),
        }
    }
}

/// An event with a name is taken to be meant for a campaign's branch, which the scenario cannot see.
fn is_idle(scenario: &Scenario, id: &Id, event: &EventDef) -> bool {
    let without_actions = EventDef { when: event.when.clone(), judge: event.judge.clone(), ..EventDef::default() };
    *event == without_actions
        && scenario.units.iter().all(|unit| unit.awaits.as_ref() != Some(id))
        && scenario.tests().all(|test| test.after.as_ref() != Some(id) && test.missed.as_ref() != Some(id))
}
