//! Settings as TOML.

use std::sync::Arc;

use strum::VariantArray;
use toml_edit::{Array, DocumentMut, Item, Value};

use super::{Setting, Settings};
use crate::content::{Diagnostic, Diagnostics, SourceFile};
use crate::ui::kit::action::Action;
use crate::ui::kit::config_file::{self, ConfigEntry};
use crate::ui::kit::keymap::bindings;
use crate::ui::{Key, Keymap};

/// The format that is written, and the newest that is read.
const FORMAT: i64 = 2;

/// A settings file in format 1 may have given these actions' keys to others, and that is no mistake of its writer's.
const ACTIONS_NEW_IN_FORMAT_2: [Action; 7] = [
    Action::JumpToHex,
    Action::Find,
    Action::Panel,
    Action::AddToGroup,
    Action::NextNews,
    Action::PreviousNews,
    Action::Rewatch,
];

/// The file's entries. `None` if it does not parse or has a newer format, and so must not be changed either.
fn entries(source: &Arc<SourceFile>, problems: &mut Diagnostics) -> Option<Vec<ConfigEntry>> {
    config_file::read(source, "settings file", FORMAT, problems)
}

fn list(keys: &[Key]) -> Value {
    match keys {
        [only] => only.to_string().into(),
        _ => keys.iter().map(Key::to_string).collect::<Array>().into(),
    }
}

/// Sets a value, keeping any comment beside it.
fn put(item: &mut Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = value.into();
}

impl Settings {
    /// A setting with an error is reported and keeps its default. `themes` are the player's own.
    pub fn read(source: &Arc<SourceFile>, themes: &[String], problems: &mut Diagnostics) -> Self {
        let mut settings = Self::default();
        for entry in entries(source, problems).unwrap_or_default() {
            let read = match (Setting::VARIANTS.iter().find(|setting| setting.name() == entry.name()), entry.name()) {
                (Some(&setting), _) => {
                    let choices = setting.choices(themes);
                    entry.choice_index(&choices).map(|index| settings.set(setting, choices[index]))
                }
                (None, "keys") => entry.entries().map(|keys| settings.keys = Arc::new(read_keys(&keys, problems))),
                (None, _) => Err(entry.unknown_key(super::names::<Setting>().chain(["keys", "format"]))),
            };
            read.unwrap_or_else(|problem| problems.push(problem));
        }
        settings
    }

    /// The file's text with the changes since `before` written into it, and all else left as it is. `None` if the file
    /// cannot be changed safely.
    pub fn updated_file(&self, before: &Self, source: &Arc<SourceFile>) -> Option<String> {
        entries(source, &mut Diagnostics::default())?;
        let mut file: DocumentMut = source.text.parse().ok()?;
        put(&mut file["format"], FORMAT.into());
        for &setting in Setting::VARIANTS.iter().filter(|&&setting| self.get(setting) != before.get(setting)) {
            put(&mut file[setting.name()], self.get(setting).into());
        }
        for action in bindings().map(|binding| binding.action) {
            let chosen = self.keys.custom_keys(action);
            if chosen != before.keys.custom_keys(action) {
                let table = file.entry("keys").or_insert(toml_edit::table()).as_table_like_mut()?;
                match chosen {
                    Some(keys) => {
                        let item = table.entry(action.into()).or_insert(list(keys).into());
                        put(item, list(keys));
                    }
                    None => {
                        table.remove(action.into());
                    }
                }
            }
        }
        Some(file.to_string())
    }

    /// A file that lists every setting and key, with their choices and meanings as comments.
    pub fn in_full(&self, themes: &[String]) -> String {
        let line =
            |name: &str, value: Value, comment: &str| format!("{:<39} # {comment}\n", format!("{name} = {value}"));
        let settings = Setting::VARIANTS.iter().map(|&setting| {
            let choices = setting.choices(themes).join(", ");
            line(setting.name(), self.get(setting).into(), &choices)
        });
        let keys =
            bindings().map(|bound| line(bound.action.into(), list(&self.keys.keys(bound.action)), bound.meaning));
        format!("format = {FORMAT}\n{}\n[keys]\n{}", settings.collect::<String>(), keys.collect::<String>())
    }

    /// Each action's name and keys.
    pub fn keys_by_name(&self) -> impl Iterator<Item = (&'static str, Vec<String>)> {
        bindings().map(|binding| {
            let key_names = self.keys.keys(binding.action).iter().map(Key::to_string).collect();
            (binding.action.into(), key_names)
        })
    }
}

fn read_keys(entries: &[ConfigEntry], problems: &mut Diagnostics) -> Keymap {
    let name = |action: Action| -> &str { action.into() };
    let actions = || bindings().map(|binding| binding.action);
    let mut keymap = Keymap::default();
    let mut written = Vec::new();
    for entry in entries {
        let Some(action) = actions().find(|&action| name(action) == entry.name()) else {
            problems.push(entry.unknown_key(actions().map(name)));
            continue;
        };
        match entry.items().iter().map(|item| read_key(item, action, &keymap)).collect::<Result<Vec<_>, _>>() {
            Ok(keys) => {
                written.extend(keys.iter().copied().zip(entry.items()));
                keymap.rebind(action, Some(keys));
            }
            Err(problem) => problems.push(problem),
        }
    }
    for (key, entry) in written {
        let has_no_key = |&action: &Action| keymap.custom_keys(action).is_none() && keymap.keys(action).is_empty();
        let loser = Keymap::default().action(key).filter(|action| !ACTIONS_NEW_IN_FORMAT_2.contains(action));
        if let Some(loser) = loser.filter(has_no_key).map(name) {
            let problem = entry.error(format!("this leaves `{loser}` without a key")).as_warning();
            problems.push(problem.remedy(format!("give it another, or write `{loser} = []` if it needs none")));
        }
    }
    keymap
}

fn read_key(item: &ConfigEntry, action: Action, so_far: &Keymap) -> Result<Key, Diagnostic> {
    const EXAMPLES: &str = "write one character, or a name such as Space, Tab, Up, PgDn, Home, F5 or Ctrl-E";
    let name = item.word().ok_or_else(|| item.must_be("a key in quotes, or a list of them"))?;
    let key = name.parse().map_err(|cause: String| item.error(cause).remedy(EXAMPLES))?;
    let taken =
        so_far.custom_action(key).map(|other| format!("`{key}` is already the key of `{}`", <&str>::from(other)));
    match Keymap::why_reserved(action, key).or(taken) {
        Some(cause) => Err(item.error(cause).remedy("choose another key")),
        None => Ok(key),
    }
}
