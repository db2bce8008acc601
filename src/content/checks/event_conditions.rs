//! Checks that everything a test names exists in its battle.

use crate::content::load::tree::TomlNode;
use crate::content::map::check_on_map;
use crate::content::schema::{Id, Location, TestDef, UnitsTest};
use crate::content::{Diagnostic, Diagnostics, Scenario};
use crate::grid::Hex;

/// Checks tests, events and orders against a scenario that is otherwise built. `events.rs` has the rest of its checks.
pub(in crate::content) struct EventChecker<'a> {
    pub scenario: &'a Scenario,
    pub diagnostics: &'a mut Diagnostics,
}

impl EventChecker<'_> {
    pub fn error(&mut self, at: &TomlNode, message: String, remedy: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(&at.span, message).remedy(remedy));
    }

    /// Returns whether `id` is among `known`, and reports it if not.
    pub fn find<'k>(
        &mut self,
        noun: &str,
        id: &Id,
        known: impl Iterator<Item = &'k Id> + Clone,
        at: &TomlNode,
    ) -> bool {
        let is_known = known.clone().any(|other| other == id);
        if !is_known {
            self.diagnostics.report_unknown(&at.span, noun, id.as_str(), known.map(Id::as_str));
        }
        is_known
    }

    pub fn check_side(&mut self, id: Option<&Id>, at: &TomlNode) {
        if let Some(id) = id {
            self.find("side", id, self.scenario.sides.keys(), at);
        }
    }

    /// Checks a tag or a formation's id.
    pub fn check_group(&mut self, id: Option<&Id>, at: &TomlNode) {
        let scenario = self.scenario;
        if let Some(id) = id
            && scenario.group(id).is_empty()
        {
            // A unit with an error is in no group, so the definitions are searched too.
            let tags = scenario.units.iter().filter_map(|unit| unit.tag.as_ref());
            self.find("tag or formation", id, tags.chain(scenario.formations.keys()), at);
        }
    }

    /// Returns whether the location is on the map or is an area.
    pub fn check_location(&mut self, location: &Location, at: &TomlNode) -> bool {
        match location {
            Location::Hex(hex) => check_on_map(self.scenario.map.size(), *hex, at, self.diagnostics),
            Location::Area(id) => self.find("area", id, self.scenario.areas.keys(), at),
        }
    }

    /// Checks a location that must hold at least one place.
    pub fn check_places(&mut self, location: &Location, at: &TomlNode) {
        if !self.check_location(location, at) || self.diagnostics.was_skipped("places") {
            return;
        }
        let area = self.scenario.area(location);
        if !self.scenario.places.iter().any(|place| area.contains(place.hex)) {
            self.error(at, format!("there is no place at {location}"), "add one to `places`");
        }
    }

    pub fn check_bridge(&mut self, hex: Hex, at: &TomlNode) {
        if !self.scenario.has_bridge(hex) {
            self.error(at, format!("there is no bridge on {hex}"), "name a river hex that a road or railway crosses");
        } else if !self.scenario.bridges {
            self.error(at, "bridges cannot fall in this battle".into(), "add `bridges = true` at the top of the file");
        }
    }

    /// Checks a test that is not an event's own `when`.
    pub fn check_test(&mut self, test: &TestDef, at: &TomlNode) {
        for key in ["chance", "every"].into_iter().filter(|key| at.get(key).is_some()) {
            let remedy = "move it to the top of an event's `when`, and test that event with `after`";
            self.error(&at.at(key).key_node(), format!("`{key}` means nothing here"), remedy);
        }
        self.check_when(test, at);
    }

    /// Checks an event's own `when`.
    pub fn check_when(&mut self, test: &TestDef, at: &TomlNode) {
        self.check_partners(at, &[("hold", "side"), ("delay", "after")]);
        if at.get("side").is_some() && at.get("hold").is_none() {
            let remedy = "add `hold`; to test whose half-turn it is, write `moving`";
            self.error(&at.at("side").key_node(), "`side` means nothing without `hold`".into(), remedy);
        }
        self.check_side(test.side.as_ref(), at.at("side"));
        self.check_side(test.moving.as_ref(), at.at("moving"));
        for (index, location) in test.hold.iter().enumerate() {
            self.check_places(location, at.at("hold").item(index));
        }
        if let Some(captured) = &test.captured {
            self.check_places(&Location::Hex(captured.place), at.at("captured").at("place"));
            self.check_side(captured.by.as_ref(), at.at("captured").at("by"));
        }
        if let Some(hex) = test.bridge_down {
            self.check_bridge(hex, at.at("bridge_down"));
        }
        for (key, units) in test.unit_tests() {
            self.check_units(key, units, at.at(key));
        }
        self.check_references(test, at);

        for (key, tests) in [("any", &test.any), ("all", &test.all)] {
            for (index, inner) in tests.iter().enumerate() {
                self.check_test(inner, at.at(key).item(index));
            }
        }
        if let Some(inner) = &test.not {
            self.check_test(inner, at.at("not"));
        }
    }

    /// Reports each first key of a pair that is given without the second.
    pub fn check_partners(&mut self, at: &TomlNode, pairs: &[(&str, &str)]) {
        for (key, partner) in pairs {
            if at.get(key).is_some() && at.get(partner).is_none() {
                let message = format!("`{key}` means nothing without `{partner}`");
                self.error(&at.at(key).key_node(), message, format!("add `{partner}`"));
            }
        }
    }

    /// Checks the events, choices and bonus objectives that a test names.
    fn check_references(&mut self, test: &TestDef, at: &TomlNode) {
        let scenario = self.scenario;
        for (key, id) in [("after", &test.after), ("missed", &test.missed)] {
            if let Some(id) = id {
                self.find("event", id, scenario.all_events.keys(), at.at(key));
            }
        }
        if let Some(id) = &test.chose {
            let questions = scenario.events.values().filter_map(|event| event.ask.as_ref());
            let choices = questions.flat_map(|question| &question.choices).map(|choice| &choice.id);
            self.find("choice", id, choices, at.at("chose"));
        }
        for (key, id) in [("completed", &test.completed), ("failed", &test.failed)] {
            if let Some(id) = id {
                self.find("bonus objective", id, scenario.objectives.keys(), at.at(key));
            }
        }
    }

    fn check_units(&mut self, key: &str, test: &UnitsTest, at: &TomlNode) {
        self.check_side(test.side.as_ref(), at.at("side"));
        self.check_group(test.tag.as_ref(), at.at("tag"));
        if at.get("side").is_none() && at.get("tag").is_none() {
            self.error(at, format!("`{key}` does not say whose units count"), "add `side` or `tag`");
        }
        for (index, id) in test.kind.iter().enumerate() {
            let types: Vec<&Id> = self.scenario.catalog.unit_types().map(|kind| &kind.id).collect();
            self.find("unit type", id, types.into_iter(), at.at("type").item(index));
        }
        if let Some(location) = &test.within {
            self.check_location(location, at.at("in"));
        }
        let misplaced = if key == "lost" { "in" } else { "percent" };
        if let Some(value) = at.get(misplaced) {
            self.error(&value.key_node(), format!("`{key}` does not take `{misplaced}`"), "remove it");
        }
    }
}
