//! Files that end up in a mod's folder without being part of the mod: saved games and backups.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::tree::TomlNode;
use crate::content::{Diagnostic, Diagnostics};

/// Words that people and file managers add to the name of a copy, or of its folder.
const BACKUP_WORDS: [&str; 9] = ["old", "bak", "backup", "backups", "copy", "of", "orig", "original", "previous"];
/// How much of a file is read to recognise a save, whose top-level keys take far less.
const OPENING_BYTES: u64 = 4096;

/// Whether a file opens with the keys of a saved game, which no data file has.
pub fn is_save(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    let Ok(file) = File::open(path) else { return false };
    let mut opening = Vec::new();
    if file.take(OPENING_BYTES).read_to_end(&mut opening).is_err() {
        return false;
    }
    let opening = String::from_utf8_lossy(&opening);
    let before_headings = opening.split("\n[").next().unwrap_or_default();
    let Ok(keys) = toml::de::DeTable::parse(before_headings.trim_end()) else { return false };
    let has_key = |key: &str| keys.get_ref().keys().any(|found| found.get_ref() == key);
    has_key("format") && has_key("seed") && has_key("players")
}

/// Returns an error if a path given as a mod or a scenario is a save.
pub fn refuse_save(path: &Path) -> Result<(), Diagnostic> {
    if !is_save(path) {
        return Ok(());
    }
    let diagnostic = Diagnostic::in_file(&path.display().to_string(), "this is a saved game, not a scenario or a mod");
    Err(diagnostic.remedy("continue it with `salient load`, or check it with `salient verify`"))
}

/// The words of a path within a mod. A number in brackets, as in `units (1).toml`, counts as "copy".
fn words(path: &Path) -> Vec<String> {
    let path = path.with_extension("").to_string_lossy().to_lowercase();
    let words = path.split(|c: char| !c.is_alphanumeric() && c != '(' && c != ')').filter(|word| !word.is_empty());
    words.map(|word| if word.starts_with('(') { "copy".into() } else { word.into() }).collect()
}

/// Removes from `files` those whose names mark them as a backup of another. Returns each with its original.
pub fn take_backups(files: &mut Vec<PathBuf>) -> Vec<(PathBuf, PathBuf)> {
    let by_words: std::collections::BTreeMap<_, _> = files.iter().map(|file| (words(file), file.clone())).collect();
    let mut backups = Vec::new();
    files.retain(|file| {
        let all = words(file);
        let plain: Vec<String> = all.iter().filter(|word| !BACKUP_WORDS.contains(&word.as_str())).cloned().collect();
        if plain.len() < all.len()
            && let Some(original) = by_words.get(&plain)
        {
            backups.push((file.clone(), original.clone()));
            return false;
        }
        true
    });
    backups
}

/// Drops from a `backup` each entry that the rest of its mod has too. What only the backup has is kept, since
/// `units_old.toml` may simply hold old units.
pub fn drop_repeats(backup: &mut TomlNode, rest: &TomlNode, original: &Path, diagnostics: &mut Diagnostics) {
    let mut repeats = false;
    for (key, table) in backup.table_mut().into_iter().flatten() {
        let (Some(entries), Some(others)) = (table.table_mut(), rest.get(key)) else { continue };
        let before = entries.len();
        entries.retain(|id, _| others.get(id).is_none());
        repeats |= entries.len() < before;
    }
    if repeats {
        let message = format!("this looks like a backup of {}, so what it repeats is not used", original.display());
        let diagnostic = Diagnostic::in_file(&backup.span.source.name, message).as_warning();
        diagnostics.push(diagnostic.remedy("move it out of the mod, or end its name with .bak"));
    }
}
