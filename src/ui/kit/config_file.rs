//! Reads the entries of a settings or theme file, and makes diagnostics that point at them.

use std::sync::Arc;

use crate::content::{Diagnostic, Diagnostics, SourceFile, TomlNode, TomlValue, parse_strictly};

/// A key and its value.
#[derive(Clone)]
pub struct ConfigEntry {
    name: String,
    node: TomlNode,
}

/// The top-level entries of a file, without its `format`. A file with no `format` is in format 1.
///
/// Reports an error and returns `None` if the file is not TOML, or its format is later than `newest`.
pub fn read(
    source: &Arc<SourceFile>,
    kind: &str,
    newest: i64,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<ConfigEntry>> {
    match parse_strictly(source).and_then(|root| without_format(entries_of(&root), kind, newest)) {
        Ok(entries) => Some(entries),
        Err(error) => {
            let remedy = error.remedy.as_deref().unwrap_or("mend it");
            let remedy = format!("{remedy}; nothing in this file is used until then");
            diagnostics.push(error.remedy(remedy));
            None
        }
    }
}

fn entries_of(table: &TomlNode) -> Vec<ConfigEntry> {
    table.entries().map(|(name, node)| ConfigEntry { name: name.clone(), node: node.clone() }).collect()
}

fn without_format(mut entries: Vec<ConfigEntry>, kind: &str, newest: i64) -> Result<Vec<ConfigEntry>, Diagnostic> {
    let Some(index) = entries.iter().position(|entry| entry.name == "format") else { return Ok(entries) };
    let entry = entries.remove(index);
    match entry.word().and_then(|word| word.parse().ok()) {
        Some(format) if format > newest => Err(Diagnostic::newer_format(&entry.node.span, kind, format, newest)),
        Some(1..) => Ok(entries),
        _ => Err(entry.must_be(&format!("a whole number such as {newest}"))),
    }
}

impl ConfigEntry {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value as text, if it is a string, a whole number or a boolean. A boolean is `on` or `off`.
    pub fn word(&self) -> Option<String> {
        match &self.node.value {
            TomlValue::Text(text) => Some(text.clone()),
            TomlValue::Integer(number) => Some(number.to_string()),
            TomlValue::Bool(true) => Some("on".into()),
            TomlValue::Bool(false) => Some("off".into()),
            _ => None,
        }
    }

    /// The items of a list, each under the list's name. Any other value counts as a list of one.
    pub fn items(&self) -> Vec<Self> {
        match &self.node.value {
            TomlValue::List(items) => {
                items.iter().map(|item| Self { name: self.name.clone(), node: item.clone() }).collect()
            }
            _ => vec![self.clone()],
        }
    }

    /// The entries of a table. Any other value is an error.
    pub fn entries(&self) -> Result<Vec<Self>, Diagnostic> {
        match self.node.value {
            TomlValue::Table(_) => Ok(entries_of(&self.node)),
            _ => Err(self.must_be(&format!("a table, headed [{}]", self.name))),
        }
    }

    /// The index of the value among `choices`. An exact match is preferred to one in another letter case.
    pub fn choice_index(&self, choices: &[&str]) -> Result<usize, Diagnostic> {
        let Some(word) = self.word() else {
            return Err(self.must_be(&format!("one of {}", choices.join(", "))));
        };
        if let Some(index) = choices.iter().position(|&choice| choice == word) {
            return Ok(index);
        }
        if let Some(index) = choices.iter().position(|choice| choice.eq_ignore_ascii_case(word.trim())) {
            return Ok(index);
        }
        Err(self.error(format!("`{}` cannot be `{word}`", self.name)).suggest(&word, choices.to_vec()))
    }

    /// An error that points at the value.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(&self.node.span, message)
    }

    /// The error for a value of the wrong type or range.
    pub fn must_be(&self, wanted: &str) -> Diagnostic {
        self.error(format!("`{}` must be {wanted}", self.name))
    }

    /// The error for a key that is none of the `known` ones.
    pub fn unknown_key<'a>(&self, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
        Diagnostic::error(&self.node.key, format!("there is no `{}` here", self.name)).suggest(&self.name, known)
    }
}
