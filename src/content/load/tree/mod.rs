//! A TOML document whose values remember where they were written, even after merging.

mod deserialize;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::content::diagnostics::source::SourceSpan;
use crate::content::{Diagnostic, Diagnostics, SourceFile};

#[derive(Clone, Debug)]
pub struct TomlNode {
    pub value: TomlValue,
    pub span: SourceSpan,
    /// The span of its key. For an item of a list, this is the span of the value.
    pub key: SourceSpan,
}

#[derive(Clone, Debug)]
pub enum TomlValue {
    Table(TomlTable),
    List(Vec<TomlNode>),
    Text(String),
    Integer(i64),
    Bool(bool),
    /// A number with a fraction, or one that is too large. No key accepts these.
    OtherNumber,
    /// A value whose error has been reported. It stays in the tree so that it is not also reported as missing.
    Invalid,
    /// Replaces a missing or invalid value, so that the table that holds it can still be checked.
    Placeholder(Box<TomlValue>),
}

/// Copies share their entries until one is changed, so each scenario can start from a copy of all the data.
#[derive(Clone, Debug, Default)]
pub struct TomlTable(Arc<IndexMap<String, TomlNode>>);

impl Deref for TomlTable {
    type Target = IndexMap<String, TomlNode>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for TomlTable {
    fn deref_mut(&mut self) -> &mut Self::Target {
        Arc::make_mut(&mut self.0)
    }
}

impl FromIterator<(String, TomlNode)> for TomlTable {
    fn from_iter<I: IntoIterator<Item = (String, TomlNode)>>(entries: I) -> Self {
        Self(Arc::new(entries.into_iter().collect()))
    }
}

/// Deeper than any schema goes. Anything deeper is dropped, so that recursion over a tree cannot overflow the stack.
const MAX_DEPTH: usize = 16;

impl TomlNode {
    /// An empty table that stands for a whole file.
    pub fn root(source: &Arc<SourceFile>) -> Self {
        Self { value: TomlValue::Table(TomlTable::default()), span: source.span(0..0), key: source.span(0..0) }
    }

    pub fn from_document(table: DeTable, source: &Arc<SourceFile>) -> Self {
        Self::from_toml(Spanned::new(0..0, DeValue::Table(table)), source, 0)
    }

    fn from_toml(toml: Spanned<DeValue>, source: &Arc<SourceFile>, depth: usize) -> Self {
        let span = source.span(toml.span());
        let inner = |toml| Self::from_toml(toml, source, depth + 1);
        let value = match toml.into_inner() {
            _ if depth > MAX_DEPTH => TomlValue::List(Vec::new()),
            DeValue::String(text) => TomlValue::Text(text.into_owned()),
            DeValue::Datetime(date) => TomlValue::Text(date.to_string()),
            DeValue::Integer(n) => {
                i64::from_str_radix(n.as_str(), n.radix()).map_or(TomlValue::OtherNumber, TomlValue::Integer)
            }
            DeValue::Float(_) => TomlValue::OtherNumber,
            DeValue::Boolean(flag) => TomlValue::Bool(flag),
            DeValue::Array(items) => TomlValue::List(items.into_iter().map(inner).collect()),
            DeValue::Table(table) => TomlValue::Table(
                table
                    .into_iter()
                    .map(|(key, value)| {
                        let node = Self { key: source.span(key.span()), ..inner(value) };
                        (key.into_inner().into_owned(), node)
                    })
                    .collect(),
            ),
        };
        Self { value, key: span.clone(), span }
    }

    /// A node with the same spans and another value.
    pub fn with_value(&self, value: TomlValue) -> Self {
        Self { value, span: self.span.clone(), key: self.key.clone() }
    }

    /// A node whose span is this one's key, for reporting an error in the key and not in its value.
    pub fn key_node(&self) -> Self {
        Self { value: TomlValue::Invalid, span: self.key.clone(), key: self.key.clone() }
    }

    pub fn is_invalid(&self) -> bool {
        matches!(self.value, TomlValue::Invalid | TomlValue::Placeholder(_))
    }

    /// Whether `key` is present, but has an error that has been reported.
    pub fn has_invalid(&self, key: &str) -> bool {
        self.get(key).is_some_and(Self::is_invalid)
    }

    /// The entries of a table; none for anything else.
    pub fn entries(&self) -> impl Iterator<Item = (&String, &Self)> {
        let table = if let TomlValue::Table(table) = &self.value { Some(&**table) } else { None };
        table.into_iter().flatten()
    }

    /// Records the keys and ids in a node that is being dropped, so that they are not reported as missing.
    pub fn note_skipped(&self, diagnostics: &mut Diagnostics) {
        match &self.value {
            TomlValue::Text(text) => diagnostics.note_skipped(text),
            TomlValue::List(items) => {
                for item in items {
                    item.note_skipped(diagnostics);
                }
            }
            _ => {
                for (key, node) in self.entries() {
                    diagnostics.note_skipped(key);
                    node.note_skipped(diagnostics);
                }
            }
        }
    }

    /// The offset of the last key or item in it.
    pub fn last_offset(&self) -> usize {
        let inner = match &self.value {
            TomlValue::List(items) => items.last().map(Self::last_offset),
            _ => self.entries().map(|(_, node)| node.last_offset()).max(),
        };
        inner.unwrap_or(self.key.bytes.start)
    }

    /// Roughly the memory that a copy takes, counted in nodes.
    pub fn approximate_size(&self) -> usize {
        1 + match &self.value {
            TomlValue::Text(text) => text.len() / size_of::<Self>(),
            TomlValue::List(items) => items.iter().map(Self::approximate_size).sum(),
            _ => self.entries().map(|(_, node)| node.approximate_size()).sum(),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        match &self.value {
            TomlValue::Table(table) => table.get(key),
            _ => None,
        }
    }

    /// The node that a path of keys leads to.
    pub fn descend(&self, path: &[&str]) -> Option<&Self> {
        path.iter().try_fold(self, |node, key| node.get(key))
    }

    pub fn descend_mut(&mut self, path: &[&str]) -> Option<&mut Self> {
        path.iter().try_fold(self, |node, &key| node.table_mut()?.get_mut(key))
    }

    /// The items of a list; none for anything else.
    pub fn items(&self) -> &[Self] {
        if let TomlValue::List(items) = &self.value { items } else { &[] }
    }

    pub fn text(&self) -> Option<&str> {
        if let TomlValue::Text(text) = &self.value { Some(text) } else { None }
    }

    /// Whether both hold the same values, wherever they are written.
    pub fn same_values(&self, other: &Self) -> bool {
        self.to_json() == other.to_json()
    }

    pub fn table_mut(&mut self) -> Option<&mut IndexMap<String, Self>> {
        match &mut self.value {
            TomlValue::Table(table) => Some(table),
            _ => None,
        }
    }

    /// The node under `key`. If there is none, this node, as the nearest place for a diagnostic to point at.
    pub fn at(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(self)
    }

    pub fn get_item(&self, index: usize) -> Option<&Self> {
        match &self.value {
            TomlValue::List(items) => items.get(index),
            _ => None,
        }
    }

    /// Like `at`, for a list.
    pub fn item(&self, index: usize) -> &Self {
        self.get_item(index).unwrap_or(self)
    }

    /// Moves the given keys into a table of their own.
    pub fn split_off(&mut self, keys: &[&str]) -> Self {
        let taken = match self.table_mut() {
            Some(table) => table.extract_if(.., |key, _| keys.contains(&key.as_str())).collect(),
            None => TomlTable::default(),
        };
        self.with_value(TomlValue::Table(taken))
    }

    /// Merges `over` into this node. Tables merge key by key, and any other value replaces the old one.
    pub fn merge(&mut self, over: Self) {
        match (&mut self.value, over.value) {
            (_, TomlValue::Invalid) => {}
            (TomlValue::Table(table), TomlValue::Table(entries)) => {
                for (key, node) in Arc::unwrap_or_clone(entries.0) {
                    if let Some(under) = table.get_mut(&key) {
                        under.merge(node);
                    } else {
                        table.insert(key, node);
                    }
                }
            }
            (_, value) => *self = Self { value, ..over },
        }
    }

    /// Calls `found` with the old and the new node of each value that `merge` would change.
    pub fn visit_overrides(&self, over: &Self, found: &mut impl FnMut(&Self, &Self)) {
        if let TomlValue::Table(_) = over.value {
            for (key, over) in over.entries() {
                if let Some(under) = self.get(key) {
                    under.visit_overrides(over, found);
                }
            }
        } else if !self.is_invalid() && !over.is_invalid() && !self.same_values(over) {
            found(self, over);
        }
    }

    /// Deserialises the struct whose schema `validate` has checked this tree against.
    pub fn read<T: DeserializeOwned>(&self, diagnostics: &mut Diagnostics) -> Option<T> {
        let read = self.is_readable().then(|| T::deserialize(self))?;
        read.map_err(|error| diagnostics.push(Diagnostic::error(&self.span, error.to_string()))).ok()
    }

    fn to_json(&self) -> Option<serde_json::Value> {
        serde::Deserialize::deserialize(self).ok()
    }
}
