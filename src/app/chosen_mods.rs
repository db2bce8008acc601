//! The file that remembers which mods are switched on in the menu.

use serde::{Deserialize, Serialize};

use crate::content::{Diagnostic, SourceFile};
use crate::store::{self, Home};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct ChosenMods {
    /// The names of folders in the folder of mods, in the order that they are laid over the built-in data.
    mods: Vec<String>,
}

pub fn read(home: &Home) -> Result<Vec<String>, Diagnostic> {
    let path = home.chosen_mods();
    if !path.exists() {
        return Ok(Vec::new());
    }
    match SourceFile::read(&path)?.parse::<ChosenMods>() {
        Ok(chosen) => Ok(chosen.mods),
        Err(problem) => Err(problem.remedy("correct or delete this file; until then the menu remembers no mods")),
    }
}

/// Fails, and leaves the file alone, if the existing file cannot be read.
pub fn write(home: &Home, mods: Vec<String>) -> Result<(), String> {
    read(home).map_err(|problem| problem.to_string())?;
    let text = toml::to_string(&ChosenMods { mods }).map_err(|error| error.to_string())?;
    store::rewrite(&home.chosen_mods(), text.as_bytes()).map_err(|error| error.to_string())
}
