//! Checks that everything which a scenario's events, bonus objectives and orders name exists.

use std::collections::BTreeSet;

pub(in crate::content) use super::event_conditions::EventChecker;
use crate::content::events::TRUTH;
use crate::content::load::tree::TomlNode;
use crate::content::schema::{ChangeDef, EventDef, Id, OrdersDef, QuestionDef};
use crate::content::{Diagnostic, Diagnostics, Scenario};

/// The limit on the entries of each table. Every event is tested after every order.
const MAX_ENTRIES: usize = 1000;

/// The keys that each say what a change changes.
const CHANGE_KEYS: [&str; 6] = ["terrain", "owner", "bridge", "sky", "unit", "last_turn"];
const UNIT_VALUE_KEYS: [&str; 6] = ["strength", "lose", "experience", "entrenchment", "fuel", "ammo"];
const GOAL_KEYS: [&str; 5] = ["wait", "hold", "attack", "retreat", "escort"];

/// Returns whether each table is within its limit, and reports one that is not.
pub(in crate::content) fn check_counts(tree: &TomlNode, diagnostics: &mut Diagnostics) -> bool {
    for key in ["events", "objectives", "areas", "orders"] {
        if let Some((_, entry)) = tree.get(key).and_then(|table| table.entries().nth(MAX_ENTRIES)) {
            let diagnostic = Diagnostic::error(&entry.key, format!("`{key}` has over {MAX_ENTRIES} entries"));
            diagnostics.push(diagnostic.remedy("remove some, or split the battle in two"));
            return false;
        }
    }
    true
}

pub(in crate::content) fn run(scenario: &Scenario, tree: &TomlNode, diagnostics: &mut Diagnostics) {
    let mut checker = EventChecker { scenario, diagnostics };
    for (id, orders) in &scenario.orders {
        let at = tree.at("orders").at(id.as_str());
        checker.check_group(Some(id), &at.key_node());
        if let Some(units) = at.get("units") {
            checker.error(&units.key_node(), format!("these orders are for `{id}`"), "remove `units`");
        }
        checker.check_orders(orders, at);
    }

    for (id, objective) in &scenario.objectives {
        let at = tree.at("objectives").at(id.as_str());
        checker.check_side(Some(&objective.side), at.at("side"));
        checker.check_partners(at, &[("at_end", "when")]);
        for (key, test) in [("when", &objective.when), ("fails", &objective.fails)] {
            if let Some(test) = test {
                checker.check_test(test, at.at(key));
            }
        }
    }

    let mut choices = BTreeSet::new();
    for (id, event) in &scenario.events {
        let at = tree.at("events").at(id.as_str());
        if scenario.messages.contains_key(id) {
            checker.error(&at.key_node(), format!("`{id}` is the id of a message too"), "rename one of them");
        }
        checker.check_event(event, at);
        if let Some(question) = &event.ask {
            checker.check_question(question, at.at("ask"), &mut choices);
        }
    }

    for (index, condition) in scenario.victory.iter().enumerate() {
        if let Some(test) = &condition.when {
            checker.check_test(test, tree.at("victory").item(index).at("when"));
        }
    }
}

/// Those of `keys` that the table gives.
fn given<'k>(at: &TomlNode, keys: &[&'k str]) -> Vec<&'k str> {
    keys.iter().copied().filter(|key| at.get(key).is_some()).collect()
}

impl EventChecker<'_> {
    fn check_event(&mut self, event: &EventDef, at: &TomlNode) {
        let scenario = self.scenario;
        if let Some(when) = at.get("when") {
            self.check_when(&event.when, when);
        }
        if let Some(judge) = &event.judge {
            let truth: Id = TRUTH.parse().expect("it is an id");
            self.find("side", judge, scenario.sides.keys().chain([&truth]), at.at("judge"));
        }
        for (index, say) in event.say.iter().enumerate() {
            self.check_side(say.to.as_ref(), at.at("say").item(index).at("to"));
        }
        for side in event.prestige.keys() {
            self.check_side(Some(side), &at.at("prestige").at(side.as_str()).key_node());
        }
        for (index, change) in event.objective.iter().enumerate() {
            for (key, id) in change.named() {
                self.find("bonus objective", id, scenario.objectives.keys(), at.at("objective").item(index).at(key));
            }
        }
        for (index, change) in event.change.iter().enumerate() {
            self.check_change(change, at.at("change").item(index));
        }
        for (index, group) in event.withdraw.iter().enumerate() {
            self.check_group(Some(group), at.at("withdraw").item(index));
        }
        for (index, orders) in event.order.iter().enumerate() {
            let at = at.at("order").item(index);
            if at.get("units").is_none() {
                self.error(at, "these orders are for nobody".into(), "add `units`, with a tag or a formation's id");
            }
            self.check_group(orders.units.as_ref(), at.at("units"));
            self.check_orders(orders, at);
        }
        self.check_arrivals_and_reveals(event, at);
    }

    fn check_arrivals_and_reveals(&mut self, event: &EventDef, at: &TomlNode) {
        for (index, arrival) in event.arrive.iter().enumerate() {
            let at = at.at("arrive").item(index);
            self.check_group(Some(&arrival.tag), at.at("tag"));
            if let Some(location) = &arrival.at {
                self.check_location(location, at.at("at"));
            }
        }
        for (index, reveal) in event.reveal.iter().enumerate() {
            let at = at.at("reveal").item(index);
            self.check_side(Some(&reveal.to), at.at("to"));
            self.check_group(reveal.tag.as_ref(), at.at("tag"));
            if let Some(location) = &reveal.area {
                self.check_location(location, at.at("area"));
            }
            if given(at, &["area", "tag"]).is_empty() {
                self.error(at, "this reveals nothing".into(), "add `area` or `tag`");
            }
        }
    }

    /// `taken` holds the ids of the choices of earlier questions.
    fn check_question<'q>(&mut self, question: &'q QuestionDef, at: &TomlNode, taken: &mut BTreeSet<&'q Id>) {
        self.check_side(Some(&question.to), at.at("to"));
        for (index, choice) in question.choices.iter().enumerate() {
            if !taken.insert(&choice.id) {
                let at = at.at("choices").item(index).at("id");
                self.error(at, format!("another choice has the id `{}`", choice.id), "give each its own");
            }
        }
        if !question.choices.is_empty() && question.choices.iter().all(|choice| choice.cost > 0) {
            let message = "a side with no prestige would have no choice here".into();
            self.error(at.at("choices"), message, "add one with no `cost`");
        }
    }

    fn check_change(&mut self, change: &ChangeDef, at: &TomlNode) {
        match given(at, &CHANGE_KEYS)[..] {
            [] if at.entries().any(|(_, value)| value.is_invalid()) => return,
            [] => {
                return self.error(at, "this changes nothing".into(), format!("add one of {}", CHANGE_KEYS.join(", ")));
            }
            [first, second, ..] => {
                let remedy = "write a list of changes, as in change = [{ ... }, { ... }]";
                return self.error(
                    at.at(second),
                    format!("one change cannot have both `{first}` and `{second}`"),
                    remedy,
                );
            }
            ["unit"] if given(at, &UNIT_VALUE_KEYS).is_empty() => {
                self.error(
                    at,
                    "this changes nothing of the units".into(),
                    format!("add one of {}", UNIT_VALUE_KEYS.join(", ")),
                );
            }
            ["terrain" | "owner"] => {}
            [_] => self.check_partners(at, &[("in", "terrain")]),
        }
        self.check_partners(at, &[("terrain", "in"), ("owner", "in"), ("rebuilt", "bridge"), ("by", "bridge")]);
        self.check_partners(at, &[("ground", "sky"), ("turns", "sky")]);
        self.check_partners(at, &UNIT_VALUE_KEYS.map(|key| (key, "unit")));

        let scenario = self.scenario;
        if let Some(id) = &change.terrain {
            let terrains: Vec<&Id> = scenario.catalog.terrains().map(|(_, terrain)| &terrain.id).collect();
            self.find("terrain", id, terrains.into_iter(), at.at("terrain"));
        }
        if let Some(id) = &change.owner {
            self.find("nation at war", id, scenario.sides.values().flat_map(|side| &side.nations), at.at("owner"));
        }
        match &change.within {
            Some(location) if change.owner.is_some() => self.check_places(location, at.at("in")),
            Some(location) => {
                self.check_location(location, at.at("in"));
            }
            None => {}
        }
        if let Some(hex) = change.bridge {
            self.check_bridge(hex, at.at("bridge"));
        }
        self.check_side(change.by.as_ref(), at.at("by"));
        self.check_group(change.unit.as_ref(), at.at("unit"));
    }

    fn check_orders(&mut self, orders: &OrdersDef, at: &TomlNode) {
        if let [first, second, ..] = given(at, &GOAL_KEYS)[..] {
            let remedy = "keep one, and give the other later, by an event";
            self.error(at.at(second), format!("units cannot both `{first}` and `{second}`"), remedy);
        }
        if at.get("via").is_some() && given(at, &["hold", "attack", "retreat"]).is_empty() {
            self.error(&at.at("via").key_node(), "`via` leads nowhere".into(), "add `attack`, `hold` or `retreat`");
        }
        for (key, location) in orders.locations() {
            self.check_location(location, at.at(key));
        }
        self.check_group(orders.escort.as_ref(), at.at("escort"));
        if orders.escort.is_some() && orders.escort.as_ref().map(Id::as_str) == Some(ordered_group(orders, at)) {
            self.error(at.at("escort"), "these units would escort themselves".into(), "name another tag or formation");
        }
    }
}

/// The tag or formation that orders are for. In `[orders]` it is their key.
fn ordered_group<'a>(orders: &'a OrdersDef, at: &'a TomlNode) -> &'a str {
    orders.units.as_ref().map_or(at.key.text(), Id::as_str)
}
