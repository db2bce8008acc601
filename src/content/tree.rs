//! A TOML document whose values remember where they were written, even after merging.

mod reading;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::source::Span;
use super::{Problem, Problems, Source};

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub span: Span,
    /// The key that names it; the value's own span for an item of a list.
    pub key: Span,
}

#[derive(Clone, Debug)]
pub enum Value {
    Table(Table),
    List(Vec<Node>),
    Text(String),
    Integer(i64),
    Flag(bool),
    /// A number with a fraction, or too large: no key takes one.
    OtherNumber,
    /// Already reported. It stays in place so that it is not also called missing or unknown.
    Broken,
    /// Takes the place of a missing or broken value, so that what holds it can still be checked.
    StandIn(Box<serde_json::Value>),
}

/// Copies share their entries until one is changed, so each scenario can start from a copy of all the data.
#[derive(Clone, Debug, Default)]
pub struct Table(Arc<IndexMap<String, Node>>);

impl Deref for Table {
    type Target = IndexMap<String, Node>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Table {
    fn deref_mut(&mut self) -> &mut Self::Target {
        Arc::make_mut(&mut self.0)
    }
}

impl FromIterator<(String, Node)> for Table {
    fn from_iter<I: IntoIterator<Item = (String, Node)>>(entries: I) -> Self {
        Self(Arc::new(entries.into_iter().collect()))
    }
}

/// Deeper than any schema goes. What lies below is left out, so that no walk can overflow the stack.
const DEEPEST: usize = 16;

impl Node {
    /// An empty table that stands for a whole file.
    pub fn root(source: &Arc<Source>) -> Self {
        Self { value: Value::Table(Table::default()), span: source.span(0..0), key: source.span(0..0) }
    }

    pub fn from_document(table: DeTable, source: &Arc<Source>) -> Self {
        Self::from_toml(Spanned::new(0..0, DeValue::Table(table)), source, 0)
    }

    fn from_toml(toml: Spanned<DeValue>, source: &Arc<Source>, depth: usize) -> Self {
        let span = source.span(toml.span());
        let inner = |toml| Self::from_toml(toml, source, depth + 1);
        let value = match toml.into_inner() {
            _ if depth > DEEPEST => Value::List(Vec::new()),
            DeValue::String(text) => Value::Text(text.into_owned()),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Integer(n) => {
                i64::from_str_radix(n.as_str(), n.radix()).map_or(Value::OtherNumber, Value::Integer)
            }
            DeValue::Float(_) => Value::OtherNumber,
            DeValue::Boolean(flag) => Value::Flag(flag),
            DeValue::Array(items) => Value::List(items.into_iter().map(inner).collect()),
            DeValue::Table(table) => Value::Table(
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

    /// Another value in the same place.
    pub fn with(&self, value: Value) -> Self {
        Self { value, span: self.span.clone(), key: self.key.clone() }
    }

    pub fn is_broken(&self) -> bool {
        matches!(self.value, Value::Broken | Value::StandIn(_))
    }

    /// Whether `key` is there, but has been reported.
    pub fn has_broken(&self, key: &str) -> bool {
        self.get(key).is_some_and(Self::is_broken)
    }

    /// The entries of a table; none for anything else.
    pub fn entries(&self) -> impl Iterator<Item = (&String, &Self)> {
        let table = if let Value::Table(table) = &self.value { Some(&**table) } else { None };
        table.into_iter().flatten()
    }

    /// Notes the keys and ids in a node that is being dropped.
    pub fn pass_over(&self, problems: &mut Problems) {
        match &self.value {
            Value::Text(text) => problems.pass_over(text),
            Value::List(items) => items.iter().for_each(|item| item.pass_over(problems)),
            _ => self.entries().for_each(|(key, node)| {
                problems.pass_over(key);
                node.pass_over(problems);
            }),
        }
    }

    /// Where the last thing in it is written.
    pub fn last_offset(&self) -> usize {
        let inner = match &self.value {
            Value::List(items) => items.last().map(Self::last_offset),
            _ => self.entries().map(|(_, node)| node.last_offset()).max(),
        };
        inner.unwrap_or(self.key.bytes.start)
    }

    /// Roughly what a copy takes, in nodes.
    pub fn weight(&self) -> usize {
        1 + match &self.value {
            Value::Text(text) => text.len() / size_of::<Self>(),
            Value::List(items) => items.iter().map(Self::weight).sum(),
            _ => self.entries().map(|(_, node)| node.weight()).sum(),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        match &self.value {
            Value::Table(table) => table.get(key),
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
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// Whether both hold the same values, wherever they are written.
    pub fn means(&self, other: &Self) -> bool {
        self.to_json() == other.to_json()
    }

    pub fn table_mut(&mut self) -> Option<&mut IndexMap<String, Self>> {
        match &mut self.value {
            Value::Table(table) => Some(table),
            _ => None,
        }
    }

    /// The node under `key`, or else this one, as the nearest place to point at.
    pub fn at(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(self)
    }

    pub fn get_item(&self, index: usize) -> Option<&Self> {
        match &self.value {
            Value::List(items) => items.get(index),
            _ => None,
        }
    }

    /// Like `at`, for a list.
    pub fn item(&self, index: usize) -> &Self {
        self.get_item(index).unwrap_or(self)
    }

    /// Moves the given keys into a table of their own.
    pub fn split_off(&mut self, keys: &[&str]) -> Self {
        let taken = self.table_mut().map(|table| table.extract_if(.., |key, _| keys.contains(&key.as_str())).collect());
        self.with(Value::Table(taken.unwrap_or_default()))
    }

    /// Lays `over` on top: tables merge key by key, and anything else replaces.
    pub fn merge(&mut self, over: Self) {
        match (&mut self.value, over.value) {
            (_, Value::Broken) => {}
            (Value::Table(table), Value::Table(entries)) => {
                for (key, node) in Arc::unwrap_or_clone(entries.0) {
                    match table.get_mut(&key) {
                        Some(under) => under.merge(node),
                        None => drop(table.insert(key, node)),
                    }
                }
            }
            (_, value) => *self = Self { value, ..over },
        }
    }

    /// Calls `found` with each pair of values of which `merge` would keep only the second.
    pub fn overlaps(&self, over: &Self, found: &mut impl FnMut(&Self, &Self)) {
        if let Value::Table(_) = over.value {
            let shared = over.entries().filter_map(|(key, over)| Some((self.get(key)?, over)));
            shared.for_each(|(under, over)| under.overlaps(over, found));
        } else if !self.is_broken() && !over.is_broken() && !self.means(over) {
            found(self, over);
        }
    }

    /// Builds the struct that `shape` has checked this tree against.
    pub fn read<T: DeserializeOwned>(&self, problems: &mut Problems) -> Option<T> {
        let read = self.is_readable().then(|| T::deserialize(self))?;
        read.map_err(|error| problems.push(Problem::error(&self.span, error.to_string()))).ok()
    }

    fn to_json(&self) -> Option<serde_json::Value> {
        serde::Deserialize::deserialize(self).ok()
    }
}
