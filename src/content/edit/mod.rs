//! Changing a scenario by patching its text, so that the comments and layout of its file are kept.

mod areas;
pub(super) mod encoding;
mod entry_keys;
mod loader;
mod map;
mod resize;
mod routes;
mod toml_patch;

pub use entry_keys::EntryKey;
pub use loader::{ScenarioLoader, ScenarioOrigin, ScenarioVersion};
pub use resize::Resizing;
pub use routes::RouteKind;

use super::schema::{Id, is_default};
use super::{Scenario, TerrainId, write};
use crate::grid::Hex;
use toml_patch::{PathSegment, TomlPatch};

#[derive(Clone, Debug, PartialEq)]
pub enum ScenarioEdit {
    Paint(Vec<Hex>, TerrainId),
    /// A straight road or railway between two hexes.
    AddRoute(RouteKind, Hex, Hex),
    /// Removes the road or railway between each pair of neighbouring hexes.
    RemoveRoute(RouteKind, Vec<(Hex, Hex)>),
    /// Gives a hex a label. An empty text removes it.
    Label(Hex, String),
    Resize(Resizing),
    /// Puts hexes into an area, which is made if it is new.
    AddToArea(Id, Vec<Hex>),
    RemoveFromArea(Id, Vec<Hex>),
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
    /// Any key, with its value as TOML, or `None` to leave it out.
    Other(&'static str, Option<String>),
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
            Self::Other(key, value) => (key, value.clone()),
        }
    }
}

impl EntryList {
    pub fn key(self) -> &'static str {
        match self {
            Self::Places => "places",
            Self::Units => "units",
        }
    }
}

impl ScenarioEdit {
    /// The keys that lead to each value that it changes.
    fn key_paths(&self) -> Vec<Vec<&str>> {
        match self {
            Self::Paint(..) => vec![vec!["map", "grid"]],
            Self::AddRoute(kind, ..) | Self::RemoveRoute(kind, _) => vec![vec!["map", kind.key()]],
            Self::Label(..) => vec![vec!["map", "labels"]],
            Self::Resize(resizing) => resizing.key_paths(),
            Self::AddToArea(id, _) | Self::RemoveFromArea(id, _) => vec![vec!["areas", id.as_str()]],
            Self::Add(list, _) | Self::Set(EntryRef(list, _), _) | Self::Remove(EntryRef(list, _)) => {
                vec![vec![list.key()]]
            }
        }
    }

    /// Applies the edit to `text`, which `scenario` was read from. Returns `None` if the text's layout is not
    /// supported.
    fn apply(&self, text: &str, scenario: &Scenario) -> Option<String> {
        let mut patch = TomlPatch::new(text);
        match self {
            Self::Paint(hexes, terrain) => map::paint(&mut patch, scenario, hexes, *terrain)?,
            Self::AddRoute(kind, from, to) => routes::add(&mut patch, scenario, *kind, *from, *to)?,
            Self::RemoveRoute(kind, links) => routes::remove(&mut patch, scenario, *kind, links)?,
            Self::Label(hex, text) => map::label(&mut patch, scenario, *hex, text)?,
            Self::Resize(resizing) => resizing.apply(&mut patch, scenario)?,
            Self::AddToArea(id, hexes) => areas::paint(&mut patch, scenario, id, hexes, true)?,
            Self::RemoveFromArea(id, hexes) => areas::paint(&mut patch, scenario, id, hexes, false)?,
            Self::Add(list, settings) => {
                let pairs =
                    settings.iter().map(EntryValue::key_and_value).filter_map(|(key, value)| Some((key, value?)));
                patch.push_table(&[], list.key(), &pairs.collect::<Vec<_>>())?;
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
