//! The keys with which a file adds, changes and removes single units and places of an earlier file's scenario.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use super::tree::{TomlNode, TomlValue};
use crate::content::diagnostics::source::SourceSpan;
use crate::content::schema::json_schema::{SCENARIO, entries};
use crate::content::schema::standard_form;
use crate::content::{Diagnostic, Diagnostics, comma_list};

/// Each change searches the whole list, so their number is limited.
const MAX_CHANGES: usize = 1000;

/// A list of a scenario, and the keys that change it.
pub struct ChangeableList {
    pub key: &'static str,
    pub add: &'static str,
    pub change: &'static str,
    pub remove: &'static str,
    noun: &'static str,
    /// The names of the definitions, in the schema, of an entry and of a change to one.
    entry_schema: &'static str,
    change_schema: &'static str,
    /// The keys that identify an entry, as messages list them.
    named_by: &'static str,
}

pub const UNITS: ChangeableList = ChangeableList {
    key: "units",
    add: "add_units",
    change: "change_units",
    remove: "remove_units",
    noun: "unit",
    entry_schema: "UnitDef",
    change_schema: "UnitChange",
    named_by: "name, tag, hex or number",
};

const PLACES: ChangeableList = ChangeableList {
    key: "places",
    add: "add_places",
    change: "change_places",
    remove: "remove_places",
    noun: "place",
    entry_schema: "PlaceDef",
    change_schema: "PlaceChange",
    named_by: "name or hex",
};

pub const LISTS: [ChangeableList; 2] = [UNITS, PLACES];

/// Whether a file has any of these keys. Letter case is ignored, because this may run before validation.
pub fn has_changes(file: &TomlNode) -> bool {
    let keys: Vec<&str> = LISTS.iter().flat_map(ChangeableList::keys).collect();
    file.entries().any(|(key, _)| keys.contains(&key.to_lowercase().as_str()))
}

/// Adds these keys to a scenario's schema. The schema of a change gets only `which` and `unset`.
pub fn add_to_schema(schema: &mut Json) {
    for ChangeableList { key, add, change, remove, noun, entry_schema, change_schema, named_by } in LISTS {
        schema["properties"][add] = json!({
            "description": format!("More {key}, after those that the scenario has."),
            "type": "array",
            "items": { "$ref": format!("#/$defs/{entry_schema}") },
        });
        schema["properties"][change] = json!({
            "description": format!("Changes to single {key}."),
            "type": "array",
            "items": { "$ref": format!("#/$defs/{change_schema}") },
            "maxItems": MAX_CHANGES,
        });
        schema["properties"][remove] = json!({
            "description": format!("The {key} to take out, each by its {named_by}."),
            "type": "array",
            "items": { "type": "string" },
            "maxItems": MAX_CHANGES,
        });
        schema["$defs"][change_schema] = json!({
            "description": format!("Besides these, it takes any key of a {noun}, and sets that key."),
            "type": "object",
            "additionalProperties": false,
            "required": ["which"],
            "properties": {
                "which": { "description": format!("The {noun}'s {named_by}."), "type": "string" },
                "unset": { "description": "Keys to leave out.", "type": "array", "items": { "type": "string" } },
            },
        });
    }
}

/// Lets a change set every key that an entry has.
pub fn add_entry_keys_to_schema(schema: &mut Json) {
    for list in LISTS {
        for (key, value) in entries(&list.entry_keys()) {
            schema["$defs"][list.change_schema]["properties"][key] = value.clone();
        }
    }
}

impl ChangeableList {
    pub fn keys(&self) -> [&'static str; 3] {
        [self.add, self.change, self.remove]
    }

    fn entry_keys(&self) -> Json {
        SCENARIO["$defs"][self.entry_schema]["properties"].clone()
    }

    /// Applies `changes` to this list of `scenario`. Returns the span of the first change, if there is one.
    pub fn apply(
        &self,
        changes: &TomlNode,
        scenario: &mut TomlNode,
        diagnostics: &mut Diagnostics,
    ) -> Option<SourceSpan> {
        let (_, first) = changes.entries().next()?;
        let table = scenario.table_mut()?;
        let list = table.entry(self.key.into()).or_insert(first.with_value(TomlValue::List(Vec::new())));
        let TomlValue::List(items) = &mut list.value else { return None };

        // Look up every entry before changing any, so that one change cannot affect which entry another finds.
        let mut removed = BTreeSet::new();
        for which in changes.at(self.remove).items() {
            removed.extend(self.find(which, items, diagnostics));
        }
        let mut changed = Vec::new();
        for change in changes.at(self.change).items().iter().filter(|change| !change.is_invalid()) {
            let Some(which) = change.get("which") else {
                let diagnostic = Diagnostic::error(&change.key, "this change lacks `which`");
                diagnostics.push(diagnostic.remedy(format!("add `which`, with the {}'s {}", self.noun, self.named_by)));
                continue;
            };
            match self.find(which, items, diagnostics) {
                Some(index) if removed.contains(&index) => {
                    let diagnostic = Diagnostic::error(&which.span, format!("this {} is also removed", self.noun));
                    diagnostics.push(diagnostic.remedy("either change it or remove it"));
                }
                Some(index) => changed.push((index, change)),
                None => {}
            }
        }

        for (index, change) in changed {
            self.change_entry(&mut items[index], change.clone(), diagnostics);
        }
        for index in removed.into_iter().rev() {
            items.remove(index);
        }
        items.extend_from_slice(changes.at(self.add).items());

        if let Some(most) = SCENARIO["properties"][self.key]["maxItems"].as_u64()
            && items.len() as u64 > most
        {
            let diagnostic =
                Diagnostic::error(&changes.at(self.add).key, format!("this makes {} {}", items.len(), self.key));
            diagnostics.push(diagnostic.remedy(format!("a scenario may have {most}: add fewer")));
        }
        Some(first.key.clone())
    }

    fn change_entry(&self, entry: &mut TomlNode, mut change: TomlNode, diagnostics: &mut Diagnostics) {
        let directions = change.split_off(&["which", "unset"]);
        let known = self.entry_keys();
        for item in directions.at("unset").items() {
            let Some(key) = item.text().map(|key| key.trim().to_lowercase()) else { continue };
            if known.get(&key).is_none() {
                let diagnostic = Diagnostic::error(&item.span, format!("a {} has no key `{key}`", self.noun));
                diagnostics.push(diagnostic.suggest(&key, entries(&known).map(|(key, _)| key.as_str())));
            } else if let Some(table) = entry.table_mut() {
                table.shift_remove(&key);
            }
        }
        // Errors about the whole entry then point at the modder's file, and not at the original.
        entry.span = change.span.clone();
        entry.key = change.key.clone();
        entry.merge(change);
    }

    /// The index of the entry that `which` names. Reports an error unless exactly one matches.
    fn find(&self, which: &TomlNode, items: &[TomlNode], diagnostics: &mut Diagnostics) -> Option<usize> {
        let written = which.text()?.trim();
        let wanted = standard_form("hex", written).unwrap_or(written.to_lowercase());
        let is_wanted = |item: &TomlNode| labels(item).any(|label| label.to_lowercase() == wanted);
        let mut found: Vec<usize> = (0..items.len()).filter(|&index| is_wanted(&items[index])).collect();
        let is_numbered = self.key == UNITS.key;
        if found.is_empty()
            && is_numbered
            && let Ok(number) = wanted.parse::<usize>()
            && (1..=items.len()).contains(&number)
        {
            found.push(number - 1);
        }
        if let [index] = found[..] {
            return Some(index);
        }
        let diagnostic = if found.is_empty() {
            let message = format!("no {} has the {} `{written}`", self.noun, self.named_by);
            Diagnostic::error(&which.span, message).suggest(written, items.iter().flat_map(labels))
        } else {
            let diagnostic = Diagnostic::error(&which.span, format!("`{written}` names {} {}", found.len(), self.key));
            let numbers = comma_list(found.iter().map(|index| index + 1));
            diagnostic.remedy(if is_numbered { format!("give one's number: {numbers}") } else { "give its hex".into() })
        };
        diagnostics.push(diagnostic);
        None
    }
}

/// The texts by which a unit or place can be named.
fn labels(entry: &TomlNode) -> impl Iterator<Item = &str> {
    ["name", "tag", "hex"].into_iter().filter_map(|key| entry.get(key)?.text())
}
