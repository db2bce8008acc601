//! Changing a scenario by patching its text, so that the comments and layout of its file are kept.

mod encoding;
mod loader;
mod map;
mod toml_patch;

pub use loader::{ScenarioLoader, ScenarioOrigin, ScenarioVersion};

use super::schema::{Id, is_default};
use super::{Scenario, TerrainId, write};
use crate::grid::Hex;
use toml_patch::{PathSegment, TomlPatch};

#[derive(Clone, Debug, PartialEq)]
pub enum ScenarioEdit {
    Paint(Vec<Hex>, TerrainId),
    /// A straight road between two hexes.
    AddRoad(Hex, Hex),
    /// Removes the road between each pair of neighbouring hexes.
    RemoveRoad(Vec<(Hex, Hex)>),
    Add(EntryList, Vec<EntryValue>),
    Set(EntryRef, Vec<EntryValue>),
    Remove(EntryRef),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryList {
    Places,
    Units,
}

/// A place or a unit, by its position in the scenario's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntryRef(pub EntryList, pub usize);

/// A value for one key of a place or a unit.
#[derive(Clone, Debug, PartialEq)]
pub enum EntryValue {
    Type(Id),
    Hex(Option<Hex>),
    Name(String),
    Nation(Option<Id>),
    Objective(bool),
    Strength(Option<u16>),
    Experience(u16),
    Entrenchment(u16),
    Transport(Option<Id>),
    Embarked(Option<Id>),
    Arrives(Option<u16>),
}

impl EntryValue {
    /// The key, and the value as TOML. The value is `None` if it is the default, so that the key can be left out.
    fn key_and_value(&self) -> (&'static str, Option<String>) {
        fn value(value: &(impl serde::Serialize + Default + PartialEq)) -> Option<String> {
            (!is_default(value)).then(|| write::inline(value))
        }
        match self {
            Self::Type(id) => ("type", Some(write::inline(id))),
            Self::Hex(hex) => ("hex", value(hex)),
            Self::Name(name) => ("name", value(name)),
            Self::Nation(id) => ("nation", value(id)),
            Self::Objective(flag) => ("objective", value(flag)),
            Self::Strength(points) => ("strength", value(points)),
            Self::Experience(points) => ("experience", value(points)),
            Self::Entrenchment(level) => ("entrenchment", value(level)),
            Self::Transport(id) => ("transport", value(id)),
            Self::Embarked(id) => ("embarked", value(id)),
            Self::Arrives(turn) => ("arrives", value(turn)),
        }
    }
}

impl EntryList {
    fn key(self) -> &'static str {
        match self {
            Self::Places => "places",
            Self::Units => "units",
        }
    }
}

impl ScenarioEdit {
    /// The keys that lead to the value that it changes.
    fn key_path(&self) -> Vec<&'static str> {
        match self {
            Self::Paint(..) => vec!["map", "grid"],
            Self::AddRoad(..) | Self::RemoveRoad(_) => vec!["map", "roads"],
            Self::Add(list, _) | Self::Set(EntryRef(list, _), _) | Self::Remove(EntryRef(list, _)) => vec![list.key()],
        }
    }

    /// Applies the edit to `text`, which `scenario` was read from. Returns `None` if the text's layout is not
    /// supported.
    fn apply(&self, text: &str, scenario: &Scenario) -> Option<String> {
        let mut patch = TomlPatch::new(text);
        match self {
            Self::Paint(hexes, terrain) => map::paint(&mut patch, scenario, hexes, *terrain)?,
            Self::AddRoad(from, to) => map::add_road(&mut patch, scenario, *from, *to)?,
            Self::RemoveRoad(links) => map::remove_road(&mut patch, scenario, links)?,
            Self::Add(list, settings) => {
                let pairs =
                    settings.iter().map(EntryValue::key_and_value).filter_map(|(key, value)| Some((key, value?)));
                patch.push_table(list.key(), &pairs.collect::<Vec<_>>())?;
            }
            Self::Set(EntryRef(list, index), settings) => {
                let entry = [PathSegment::Key(list.key()), PathSegment::Item(*index)];
                for (key, value) in settings.iter().map(EntryValue::key_and_value) {
                    match value {
                        Some(value) => patch.set(&entry, key, &value)?,
                        None => patch.unset(&entry, key)?,
                    }
                }
            }
            Self::Remove(EntryRef(list, index)) => patch.remove(&[PathSegment::Key(list.key())], *index)?,
        }
        Some(patch.text)
    }
}
