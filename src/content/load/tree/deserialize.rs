//! Deserialises structs straight from a tree, since converting it to JSON first would double the memory used.
//!
//! Each method offers a visitor only the one kind of value that it asked for. Forwarding them all to `deserialize_any`
//! would be shorter, but would compile every struct of the schema once for every kind of value.

use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Error;

use super::{TomlNode, TomlValue};

impl TomlNode {
    /// An unreadable value has already been reported, and counts as left out.
    pub(super) fn is_readable(&self) -> bool {
        !matches!(self.value, TomlValue::OtherNumber | TomlValue::Invalid)
    }

    /// The value to build from, which for a placeholder is the one that it holds.
    fn value_to_read(&self) -> &TomlValue {
        match &self.value {
            TomlValue::Placeholder(value) => value,
            value => value,
        }
    }
}

/// The schema check reports a value of the wrong kind first, and in better words.
fn wrong_kind(expected: &str) -> Error {
    de::Error::custom(format_args!("expected {expected}"))
}

struct TableReader<'de> {
    entries: indexmap::map::Iter<'de, String, TomlNode>,
    /// The value of the key that was read last.
    value: Option<&'de TomlNode>,
}

impl<'de> TableReader<'de> {
    fn advance(&mut self) -> Option<&'de str> {
        let (key, value) = self.entries.find(|(_, value)| value.is_readable())?;
        self.value = Some(value);
        Some(key)
    }
}

impl<'de> MapAccess<'de> for TableReader<'de> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Error> {
        match self.advance() {
            Some(key) => seed.deserialize(key.into_deserializer()).map(Some),
            None => Ok(None),
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        seed.deserialize(self.value.expect("serde reads a key before its value"))
    }
}

struct ListReader<'de>(std::slice::Iter<'de, TomlNode>);

impl<'de> ListReader<'de> {
    fn next_item(&mut self) -> Option<&'de TomlNode> {
        self.0.find(|item| item.is_readable())
    }
}

impl<'de> SeqAccess<'de> for ListReader<'de> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Error> {
        match self.next_item() {
            Some(item) => seed.deserialize(item).map(Some),
            None => Ok(None),
        }
    }
}

impl<'de> Deserializer<'de> for &'de TomlNode {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value_to_read() {
            TomlValue::Table(_) => self.deserialize_map(visitor),
            TomlValue::List(_) => self.deserialize_seq(visitor),
            TomlValue::Text(text) => visitor.visit_borrowed_str(text),
            TomlValue::Integer(n) => visitor.visit_i64(*n),
            TomlValue::Bool(flag) => visitor.visit_bool(*flag),
            TomlValue::OtherNumber | TomlValue::Invalid | TomlValue::Placeholder(_) => visitor.visit_unit(),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value_to_read() {
            TomlValue::Table(table) => visitor.visit_map(TableReader { entries: table.iter(), value: None }),
            _ => Err(wrong_kind("a table")),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value_to_read() {
            TomlValue::List(items) => visitor.visit_seq(ListReader(items.iter())),
            _ => Err(wrong_kind("a list")),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        match self.value_to_read() {
            TomlValue::List(items) if items.len() > length => Err(de::Error::invalid_length(items.len(), &visitor)),
            _ => self.deserialize_seq(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        match self.value_to_read() {
            TomlValue::Text(word) => visitor.visit_enum(word.as_str().into_deserializer()),
            _ => Err(wrong_kind("a word")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    // The visitors of these take only one kind of value, so they compile to little.
    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct tuple_struct
        identifier ignored_any
    }
}
