//! The mods in a player's own folder, and finding one by its name.

use std::path::{Path, PathBuf};

use super::mod_folder::{Mod, find_manifest};
use crate::content::schema::ModDef;
use crate::content::{Diagnostic, Diagnostics};
use crate::sort::StableSort;

/// A mod in the player's own folder of mods.
#[derive(Clone, Debug)]
pub struct InstalledMod {
    /// Its folder's name, which `--mod` takes.
    pub id: String,
    pub folder: PathBuf,
    /// From its `mod.toml`. A missing name is replaced by the id.
    pub about: ModDef,
    /// Diagnostics about its `mod.toml`. No other file has been read.
    pub diagnostics: Diagnostics,
}

/// The mod in `folder`, as its `mod.toml` describes it.
pub fn describe_mod(folder: PathBuf) -> InstalledMod {
    let id = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let Mod { data, mut diagnostics, .. } = find_manifest(&folder).map_or(Mod::new(None), |path| Mod::read(&path));
    let mut about: ModDef = data.get("mod").and_then(|about| about.read(&mut diagnostics)).unwrap_or_default();
    if about.name.is_empty() {
        about.name = crate::content::printable(&id).replace('\n', " ");
    }
    InstalledMod { id, folder, about, diagnostics }
}

/// The mods in `folder`, sorted by id.
pub fn installed_mods(folder: &Path) -> Vec<InstalledMod> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut mods: Vec<_> = visible.map(|entry| entry.path()).filter(|path| path.is_dir()).map(describe_mod).collect();
    mods.stable_sort_by(|a, b| a.id.cmp(&b.id));
    mods
}

/// Finds the mod at the path `name`, or else the one of that name in the folder `installed`.
pub fn find_mod(name: &Path, installed: Option<&Path>) -> Result<PathBuf, Diagnostic> {
    if name.exists() {
        return Ok(name.to_owned());
    }
    let wanted = name.display().to_string();
    let mods = installed.map(installed_mods).unwrap_or_default();
    let alike = |other: &&InstalledMod| other.id.to_lowercase() == wanted.to_lowercase();
    if let Some(found) = mods.iter().find(|other| other.id == wanted).or(mods.iter().find(alike)) {
        return Ok(found.folder.clone());
    }
    let diagnostic = Diagnostic::in_file(&wanted, "there is no such folder or installed mod");
    Err(match installed {
        _ if !mods.is_empty() => diagnostic.suggest(&wanted, mods.iter().map(|other| other.id.as_str())),
        Some(folder) => {
            diagnostic.remedy(format!("give the path of a mod's folder, or put that in {}", folder.display()))
        }
        None => diagnostic.remedy("give the path of a mod's folder"),
    })
}
