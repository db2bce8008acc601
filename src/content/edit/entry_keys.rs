//! The keys of a unit or a place, taken from the schema, so that the editor offers every one of them.

use serde_json::Value as Json;

use super::{EntryList, EntryRef, EntryValue};
use crate::content::schema::json_schema::{self, SCENARIO};
use crate::content::{Scenario, comma_list, write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntryKey {
    pub name: &'static str,
    schema: &'static Json,
}

impl EntryKey {
    /// The keys of each entry of a list.
    pub fn all(list: EntryList) -> impl Iterator<Item = Self> {
        let entry = json_schema::resolve(&SCENARIO, &SCENARIO["properties"][list.key()]["items"]);
        json_schema::entries(&entry["properties"]).map(|(name, schema)| Self { name, schema })
    }

    fn value_schema(self) -> &'static Json {
        json_schema::resolve(&SCENARIO, self.schema)
    }

    pub fn is_flag(self) -> bool {
        json_schema::type_name(self.value_schema()) == "boolean"
    }

    /// What the key means, and how its value is written.
    pub fn description(self) -> String {
        let meaning = self.schema["description"].as_str().unwrap_or_default().replace('\n', " ");
        let schema = self.value_schema();
        let words = json_schema::enum_values(schema);
        let parts: Vec<String> =
            json_schema::entries(&schema["properties"]).map(|(key, _)| format!("{key} = N")).collect();
        if !words.is_empty() {
            format!("{meaning} One of {}.", comma_list(words))
        } else if !parts.is_empty() {
            format!("{meaning} Write {{ {} }}.", parts.join(", "))
        } else {
            meaning
        }
    }

    /// The entry's value for this key, if it gives one.
    fn value(self, scenario: &Scenario, EntryRef(list, index): EntryRef) -> Option<Json> {
        let entry = match list {
            EntryList::Units => serde_json::to_value(scenario.units.get(index)?),
            EntryList::Places => serde_json::to_value(scenario.places.get(index)?),
        };
        entry.ok()?.get(self.name).cloned()
    }

    /// The entry's value as it would be typed. It is empty if the key is left out.
    pub fn text(self, scenario: &Scenario, entry: EntryRef) -> String {
        match self.value(scenario, entry) {
            None => String::new(),
            Some(Json::String(text)) => text,
            Some(value) => write::inline(&value),
        }
    }

    /// The value that gives another entry the same as this one has.
    pub fn copied(self, scenario: &Scenario, entry: EntryRef) -> EntryValue {
        EntryValue::Other(self.name, self.value(scenario, entry).map(|value| write::inline(&value)))
    }

    /// The value for a text that was typed. A table or a list needs no brackets, and a word no quotes. Anything else
    /// that is not TOML is passed on as text, for the scenario's checks to explain.
    pub fn typed(self, text: &str) -> EntryValue {
        let text = text.trim();
        if text.is_empty() {
            return EntryValue::Other(self.name, None);
        }
        let toml = match json_schema::type_name(self.value_schema()) {
            "object" if !text.starts_with('{') => format!("{{ {text} }}"),
            "array" if !text.starts_with('[') => {
                write::inline(&text.replace(',', " ").split_whitespace().collect::<Vec<_>>())
            }
            _ => text.to_owned(),
        };
        let value = toml.parse::<toml::Value>().ok().filter(|value| !value.is_float() && !value.is_datetime());
        EntryValue::Other(self.name, Some(write::inline(&value.unwrap_or_else(|| text.into()))))
    }
}
