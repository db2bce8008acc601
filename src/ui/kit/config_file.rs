//! A settings or theme file as entries that know where they were written.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::content::{Diagnostic, Diagnostics, SourceFile, first_syntax_error};

#[derive(Clone)]
pub struct ConfigEntry {
    source: Arc<SourceFile>,
    name: String,
    name_at: Range<usize>,
    value: ConfigValue,
    value_at: Range<usize>,
}

#[derive(Clone)]
enum ConfigValue {
    /// A string, a whole number, or `on` or `off` for a boolean.
    Word(String),
    List(Vec<ConfigEntry>),
    Table(Vec<ConfigEntry>),
    Other,
}

/// The entries of a file besides its `format`, unless it is not TOML or is in another format than `newest` and those
/// before. One that names no format is in the first.
pub fn read(
    source: &Arc<SourceFile>,
    kind: &str,
    newest: i64,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<ConfigEntry>> {
    let report = |diagnostic: Diagnostic| {
        let remedy =
            format!("{}; nothing in this file is used until then", diagnostic.remedy.as_deref().unwrap_or("mend it"));
        diagnostics.push(diagnostic.remedy(remedy));
    };
    parse(source).and_then(|entries| without_format(entries, kind, newest)).map_err(report).ok()
}

fn parse(source: &Arc<SourceFile>) -> Result<Vec<ConfigEntry>, Diagnostic> {
    let table = DeTable::parse(&source.text).map_err(|error| {
        let as_parsed = || Diagnostic::error(&source.span(error.span().unwrap_or_default()), error.message());
        first_syntax_error(source).unwrap_or_else(as_parsed)
    })?;
    Ok(entries(source, table.get_ref()))
}

fn without_format(mut entries: Vec<ConfigEntry>, kind: &str, newest: i64) -> Result<Vec<ConfigEntry>, Diagnostic> {
    let Some(index) = entries.iter().position(|entry| entry.name == "format") else { return Ok(entries) };
    let entry = entries.remove(index);
    match entry.word().and_then(|word| word.parse().ok()) {
        Some(format) if format > newest => {
            Err(Diagnostic::newer_format(&entry.source.span(entry.value_at), kind, format, newest))
        }
        Some(1..) => Ok(entries),
        _ => Err(entry.must_be(&format!("a whole number such as {newest}"))),
    }
}

fn entries(source: &Arc<SourceFile>, table: &DeTable) -> Vec<ConfigEntry> {
    table.iter().map(|(name, value)| entry(source, name.get_ref(), name.span(), value)).collect()
}

fn entry(source: &Arc<SourceFile>, name: &str, name_at: Range<usize>, spanned: &Spanned<DeValue>) -> ConfigEntry {
    let value = match spanned.get_ref() {
        DeValue::String(text) => ConfigValue::Word(text.to_string()),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map_or(ConfigValue::Other, |number| ConfigValue::Word(number.to_string())),
        DeValue::Boolean(is_on) => ConfigValue::Word(if *is_on { "on" } else { "off" }.into()),
        DeValue::Array(items) => {
            ConfigValue::List(items.iter().map(|item| entry(source, name, name_at.clone(), item)).collect())
        }
        DeValue::Table(table) => ConfigValue::Table(entries(source, table)),
        DeValue::Float(_) | DeValue::Datetime(_) => ConfigValue::Other,
    };
    ConfigEntry { source: source.clone(), name: name.into(), name_at, value, value_at: spanned.span() }
}

impl ConfigEntry {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn word(&self) -> Option<&str> {
        if let ConfigValue::Word(word) = &self.value { Some(word) } else { None }
    }

    /// The items of a list. Anything else is a list of one.
    pub fn items(&self) -> &[Self] {
        if let ConfigValue::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    pub fn entries(&self) -> Result<&[Self], Diagnostic> {
        let misfit = || self.must_be(&format!("a table, headed [{}]", self.name));
        if let ConfigValue::Table(entries) = &self.value { Ok(entries) } else { Err(misfit()) }
    }

    /// Which of the `choices` its value is.
    pub fn choice_index(&self, choices: &[&str]) -> Result<usize, Diagnostic> {
        let word = self.word().ok_or_else(|| self.must_be(&format!("one of {}", choices.join(", "))))?;
        let stranger = || self.error(format!("`{}` cannot be `{word}`", self.name)).suggest(word, choices.to_vec());
        let exactly = choices.iter().position(|&choice| choice == word);
        exactly.or(choices.iter().position(|choice| choice.eq_ignore_ascii_case(word.trim()))).ok_or_else(stranger)
    }

    /// An error at its value.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(&self.source.span(self.value_at.clone()), message)
    }

    pub fn must_be(&self, wanted: &str) -> Diagnostic {
        self.error(format!("`{}` must be {wanted}", self.name))
    }

    pub fn unknown_key<'a>(&self, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
        Diagnostic::error(&self.source.span(self.name_at.clone()), format!("there is no `{}` here", self.name))
            .suggest(&self.name, known)
    }
}
