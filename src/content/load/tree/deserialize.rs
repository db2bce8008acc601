//! Deserialises structs straight from a tree, since converting it to JSON first would double the memory used.

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, IntoDeserializer, Visitor};
use serde_json::Error;

use super::{TomlNode, TomlValue};

impl TomlNode {
    /// An unreadable value has already been reported, and counts as left out.
    pub(super) fn is_readable(&self) -> bool {
        !matches!(self.value, TomlValue::OtherNumber | TomlValue::Invalid)
    }
}

impl<'de> IntoDeserializer<'de, Error> for &'de TomlNode {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for &'de TomlNode {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.value {
            TomlValue::Table(table) => {
                let entries = table.iter().filter(|(_, node)| node.is_readable());
                MapDeserializer::new(entries.map(|(key, node)| (key.as_str(), node))).deserialize_any(visitor)
            }
            TomlValue::List(items) => {
                SeqDeserializer::new(items.iter().filter(|item| item.is_readable())).deserialize_any(visitor)
            }
            TomlValue::Text(text) => visitor.visit_borrowed_str(text),
            TomlValue::Integer(n) => visitor.visit_i64(*n),
            TomlValue::Bool(flag) => visitor.visit_bool(*flag),
            TomlValue::Placeholder(value) => (&**value).deserialize_any(visitor),
            TomlValue::OtherNumber | TomlValue::Invalid => visitor.visit_unit(),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match &self.value {
            TomlValue::Text(word) => visitor.visit_enum(word.as_str().into_deserializer()),
            TomlValue::Placeholder(value) => (&**value).deserialize_enum(name, variants, visitor),
            _ => self.deserialize_any(visitor),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct map struct identifier ignored_any
    }
}
