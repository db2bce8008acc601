//! Checks that a lesson's steps refer to things that exist, and that each step can be completed.

use std::collections::BTreeSet;

use super::scenario::ScenarioChecker;
use crate::content::load::tree::TomlNode;
use crate::content::schema::{Id, LessonStepDef, LessonTest};
use crate::content::{Diagnostic, Diagnostics, Library, Placement, Scenario, Side};
use crate::grid::Hex;

impl Library {
    /// The checks of a lesson that need the whole library. Only `salient check` runs them.
    pub(super) fn audit_lesson(&self, scenario: &Scenario, tree: &TomlNode, diagnostics: &mut Diagnostics) {
        let is_listed = self.lesson_ids().any(|id| *id == scenario.id);
        if is_listed && tree.get("lesson").is_none() && !diagnostics.was_skipped("lesson") {
            let diagnostic = Diagnostic::error(&tree.at("name").span, "this is among the lessons, but has no steps");
            diagnostics.push(diagnostic.remedy("give it [[lesson.steps]], or move it to the folder of scenarios"));
        }
        let wars = || self.scenario_ids().chain(self.campaigns.keys());
        for (index, id) in scenario.lesson.iter().flat_map(|lesson| &lesson.then).enumerate() {
            if !wars().any(|known| known == id) {
                let at = &tree.at("lesson").at("then").item(index).span;
                diagnostics.report_unknown(at, "scenario or campaign", id.as_str(), wars().map(Id::as_str));
            }
        }
    }
}

impl ScenarioChecker<'_, '_> {
    pub fn check_lesson(&mut self, placements: &[Placement], places: &BTreeSet<Hex>) {
        let Some(lesson) = &self.def.lesson else { return };
        let tree = self.tree;
        for (index, step) in lesson.steps.iter().enumerate() {
            let at = tree.at("lesson").at("steps").item(index);
            self.check_lesson_tag(step.target.as_ref(), at.at("target"));
            self.check_lesson_tag(step.unit.as_ref(), at.at("unit"));
            let tagged = placements.iter().find(|unit| step.unit.is_some() && unit.def.tag == step.unit);
            if tagged.is_some_and(|unit| unit.side != Side::First) {
                let remedy = "the player has the first of `sides`: name an enemy as the `target`";
                self.error(at.at("unit"), "this unit is not the player's".into(), remedy);
            }
            if let Some(hex) = step.hex {
                self.check_on_map(hex, at.at("hex"));
            }
            if step.text.is_empty() && at.get("text").is_some_and(|text| !text.is_invalid()) {
                self.error(at.at("text"), "the prompt is empty".into(), "say what the player is to do");
            }
            if let Some(until) = &step.until {
                self.check_lesson_test(step, at, until, at.at("until"), places);
                if until.order.is_some() && until.tests_screen() {
                    let message = "one step cannot wait for both an order and the screen".into();
                    self.error(at.at("until"), message, "make two steps of it, or speak of the screen in `cues`");
                }
            }
            let cues =
                step.cues.iter().enumerate().map(|(index, cue)| (&cue.when, at.at("cues").item(index).at("when")));
            for (test, test_at) in cues.chain(step.unless.iter().map(|test| (test, at.at("unless")))) {
                self.check_lesson_test(step, at, test, test_at, places);
                if test.order.is_some() {
                    self.error(test_at.at("order"), "only `until` can wait for an order".into(), "remove it");
                }
            }
        }
    }

    fn check_lesson_tag(&mut self, tag: Option<&Id>, at: &TomlNode) {
        let Some(tag) = tag else { return };
        let def = self.def;
        let tags = || def.units.iter().filter_map(|unit| unit.tag.as_ref()).map(Id::as_str);
        match tags().filter(|&other| other == tag.as_str()).count() {
            0 => self.lookup.diagnostics.report_unknown(&at.span, "unit with the tag", tag.as_str(), tags()),
            1 => {}
            count => self.error(at, format!("{count} units have the tag `{tag}`"), "a step needs a tag that one has"),
        }
    }

    fn check_lesson_test(
        &mut self,
        step: &LessonStepDef,
        step_at: &TomlNode,
        test: &LessonTest,
        at: &TomlNode,
        places: &BTreeSet<Hex>,
    ) {
        if !at.is_invalid() && at.span.text().trim_matches(['{', '}', ' ']).is_empty() {
            self.error(at, "this tests nothing".into(), "give it a key, or remove it");
        }
        let has = |key| step_at.get(key).is_some();
        for (key, value) in at.entries() {
            if ["within", "isolated", "damaged", "selected"].contains(&key.as_str()) && !has("unit") {
                self.error(value, format!("`{key}` is about the step's unit, and it has none"), "add `unit`");
            }
            if ["within", "defended", "contested", "pointing"].contains(&key.as_str()) && !has("hex") && !has("target")
            {
                let message = format!("`{key}` is about the step's spot, and it has none");
                self.error(value, message, "add `hex` or `target`");
            }
        }
        if let Some(hex) = test.holds
            && !places.contains(&hex)
            && !self.lookup.diagnostics.was_skipped("places")
        {
            self.error(at.at("holds"), format!("there is no place on {hex} to hold"), "add one to `places`");
        }
        if let Some(turn) = test.turn
            && turn > self.def.turns
            && step.until.as_ref() == Some(test)
        {
            let message = format!("turn {turn} never comes: the last is {}", self.def.turns);
            self.error(at.at("turn"), message, "lower `turn`, or raise `turns`");
        }
    }
}
