//! A settings or theme file as entries that know where they were written.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::content::{Problem, Problems, Source, syntax_fault};

#[derive(Clone)]
pub struct Entry {
    source: Arc<Source>,
    name: String,
    name_at: Range<usize>,
    value: Value,
    value_at: Range<usize>,
}

#[derive(Clone)]
enum Value {
    /// A string, a whole number, or `on` or `off` for a boolean.
    Word(String),
    List(Vec<Entry>),
    Table(Vec<Entry>),
    Other,
}

/// The entries of a file besides its `format`, unless it is not TOML or is in another format than `newest` and those
/// before. One that names no format is in the first.
pub fn read(source: &Arc<Source>, kind: &str, newest: i64, problems: &mut Problems) -> Option<Vec<Entry>> {
    let report = |problem: Problem| {
        let remedy =
            format!("{}; nothing in this file is used until then", problem.remedy.as_deref().unwrap_or("mend it"));
        problems.push(problem.remedy(remedy));
    };
    parse(source).and_then(|entries| without_format(entries, kind, newest)).map_err(report).ok()
}

fn parse(source: &Arc<Source>) -> Result<Vec<Entry>, Problem> {
    let table = DeTable::parse(&source.text).map_err(|error| {
        let as_parsed = || Problem::error(&source.span(error.span().unwrap_or_default()), error.message());
        syntax_fault(source).unwrap_or_else(as_parsed)
    })?;
    Ok(entries(source, table.get_ref()))
}

fn without_format(mut entries: Vec<Entry>, kind: &str, newest: i64) -> Result<Vec<Entry>, Problem> {
    let Some(index) = entries.iter().position(|entry| entry.name == "format") else { return Ok(entries) };
    let entry = entries.remove(index);
    match entry.word().and_then(|word| word.parse().ok()) {
        Some(format) if format > newest => {
            Err(Problem::newer_format(&entry.source.span(entry.value_at), kind, format, newest))
        }
        Some(1..) => Ok(entries),
        _ => Err(entry.misfit(&format!("a whole number such as {newest}"))),
    }
}

fn entries(source: &Arc<Source>, table: &DeTable) -> Vec<Entry> {
    table.iter().map(|(name, value)| entry(source, name.get_ref(), name.span(), value)).collect()
}

fn entry(source: &Arc<Source>, name: &str, name_at: Range<usize>, spanned: &Spanned<DeValue>) -> Entry {
    let value = match spanned.get_ref() {
        DeValue::String(text) => Value::Word(text.to_string()),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map_or(Value::Other, |number| Value::Word(number.to_string())),
        DeValue::Boolean(is_on) => Value::Word(if *is_on { "on" } else { "off" }.into()),
        DeValue::Array(items) => {
            Value::List(items.iter().map(|item| entry(source, name, name_at.clone(), item)).collect())
        }
        DeValue::Table(table) => Value::Table(entries(source, table)),
        DeValue::Float(_) | DeValue::Datetime(_) => Value::Other,
    };
    Entry { source: source.clone(), name: name.into(), name_at, value, value_at: spanned.span() }
}

impl Entry {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn word(&self) -> Option<&str> {
        if let Value::Word(word) = &self.value { Some(word) } else { None }
    }

    /// The items of a list. Anything else is a list of one.
    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    pub fn entries(&self) -> Result<&[Self], Problem> {
        let misfit = || self.misfit(&format!("a table, headed [{}]", self.name));
        if let Value::Table(entries) = &self.value { Ok(entries) } else { Err(misfit()) }
    }

    /// Which of the `choices` its value is.
    pub fn among(&self, choices: &[&str]) -> Result<usize, Problem> {
        let word = self.word().ok_or_else(|| self.misfit(&format!("one of {}", choices.join(", "))))?;
        let stranger = || self.fault(format!("`{}` cannot be `{word}`", self.name)).suggest(word, choices.to_vec());
        let exactly = choices.iter().position(|&choice| choice == word);
        exactly.or(choices.iter().position(|choice| choice.eq_ignore_ascii_case(word.trim()))).ok_or_else(stranger)
    }

    /// An error at its value.
    pub fn fault(&self, message: impl Into<String>) -> Problem {
        Problem::error(&self.source.span(self.value_at.clone()), message)
    }

    pub fn misfit(&self, wanted: &str) -> Problem {
        self.fault(format!("`{}` must be {wanted}", self.name))
    }

    pub fn unknown<'a>(&self, known: impl IntoIterator<Item = &'a str>) -> Problem {
        Problem::error(&self.source.span(self.name_at.clone()), format!("there is no `{}` here", self.name))
            .suggest(&self.name, known)
    }
}
