//! Checks the messages that a scenario schedules, and the units that await them.

use std::collections::BTreeSet;

use super::scenario::ScenarioChecker;
use crate::content::catalog::IdLookup;
use crate::content::schema::Id;
use crate::content::{Placement, Side};
use crate::grid::Hex;

impl ScenarioChecker<'_, '_> {
    pub fn check_messages(&mut self, placements: &[Placement], places: &BTreeSet<Hex>) {
        let def = self.def;
        let tree = self.tree;
        for (id, message) in &def.messages {
            let at = tree.at("messages").at(id.as_str());
            let mut lookup = IdLookup { tree, diagnostics: self.lookup.diagnostics };
            lookup.find(&def.sides, "sides", &message.side, at.at("side"));
            if let Some(captor) = &message.by {
                lookup.find(&def.sides, "sides", captor, at.at("by"));
            }
            if at.get("turn").is_none() && at.get("captured").is_none() {
                self.error(at, format!("nothing brings the message `{id}`"), "add `turn` or `captured`");
            } else if message.by.is_some() && at.get("captured").is_none() {
                self.error(at.at("by"), "`by` names the side that captures a place".into(), "add `captured`");
            }
            if let Some(hex) = message.captured
                && !places.contains(&hex)
                && !self.lookup.diagnostics.was_skipped("places")
            {
                self.error(at.at("captured"), format!("there is no place on {hex} to capture"), "add one to `places`");
            }
            if let Some(turn) = message.turn
                && turn > def.longest_battle()
            {
                let remedy = "lower `turn`, or raise `turns`";
                self.warn(at.at("turn"), format!("turn {turn} never comes: the last is {}", def.turns), remedy);
            }
        }
        // If a unit was dropped because of an error, the indices of `placements` do not match those of the file.
        if placements.len() != def.units.len() {
            return;
        }
        for (index, unit) in placements.iter().enumerate() {
            let Some(id) = &unit.def.awaits else { continue };
            let at = tree.at("units").item(index);
            if !def.messages.contains_key(id) && !def.events.contains_key(id) {
                let known = def.messages.keys().chain(def.events.keys()).map(Id::as_str);
                self.lookup.diagnostics.report_unknown(&at.at("awaits").span, "event or message", id.as_str(), known);
                continue;
            }
            let addressee = def.messages.get(id).and_then(|message| def.sides.get_index_of(&message.side));
            let side = addressee.and_then(|index| Side::BOTH.get(index));
            if at.get("hex").is_none() {
                self.error(at.at("awaits"), "a unit that arrives needs a hex to arrive on".into(), "add `hex`");
            } else if side.is_some_and(|&side| side != unit.side) {
                self.error(at.at("awaits"), format!("`{id}` goes to the other side"), "name a message to its own");
            }
        }
    }
}
