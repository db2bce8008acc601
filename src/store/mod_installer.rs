//! Putting mods into a player's folder and taking them out. No mod is ever deleted, and a failure changes nothing.

use std::fs;
use std::path::{Path, PathBuf};

use super::mod_archive::{ModFiles, check_mod_name};
use super::{Home, IfExists, cannot_write};
use crate::content::{self, InstalledMod, describe_mod, installed_mods};

pub struct Installation {
    pub installed: InstalledMod,
    /// Where the mod that it replaced is now.
    pub replaced: Option<PathBuf>,
}

/// The installed mod with this name, in any letter case.
pub fn find(home: &Home, name: &str) -> Option<InstalledMod> {
    let mods = installed_mods(&home.mods());
    let exact = mods.iter().find(|installed| installed.id == name);
    exact.or(mods.iter().find(|installed| installed.id.to_lowercase() == name.to_lowercase())).cloned()
}

/// Installs the files as the mod `name`, if they load without errors.
pub fn install(home: &Home, files: &ModFiles, name: &str, if_exists: IfExists) -> Result<Installation, String> {
    check_mod_name(name).map_err(|cause| format!("{cause}: give another with --as"))?;
    let old = find(home, name);
    if let Some(old) = &old
        && if_exists == IfExists::Refuse
    {
        let version = old.about.version.as_ref().map(|version| format!(" {version}")).unwrap_or_default();
        return Err(format!(
            "`{}`{version} is installed already: add --force to replace it, or --as NAME to keep both",
            old.id
        ));
    }
    let mods = home.mods();
    let failed = |error| cannot_write(&mods, error).to_string();
    fs::create_dir_all(&mods).map_err(failed)?;
    // The hidden folder is on the same disk, so that one rename installs the whole mod.
    let staging = tempfile::Builder::new().prefix(".installing").tempdir_in(&mods).map_err(failed)?;
    let unpacked = staging.path().join(name);
    files.write_to(&unpacked).map_err(failed)?;
    let diagnostics = content::check(std::slice::from_ref(&unpacked), &[], Some(&mods), |_| Vec::new());
    if diagnostics.has_errors() {
        let prefix = format!("{}{}", staging.path().display(), std::path::MAIN_SEPARATOR);
        return Err(format!("it does not load:\n{}", diagnostics.to_string().replace(&prefix, "")));
    }

    // The old spelling is kept, since the list of chosen mods has it.
    let target = old.as_ref().map_or_else(|| mods.join(name), |old| old.folder.clone());
    let replaced = old.map(|old| remove(home, &old)).transpose()?;
    if let Err(error) = fs::rename(&unpacked, &target) {
        if let Some(kept) = &replaced
            && fs::rename(kept, &target).is_err()
        {
            return Err(format!("{}; the old one is in {}", failed(error), kept.display()));
        }
        return Err(failed(error));
    }
    Ok(Installation { installed: describe_mod(target), replaced })
}

/// Moves a mod out of the folder of mods, and returns where it is now.
pub fn remove(home: &Home, installed: &InstalledMod) -> Result<PathBuf, String> {
    let removed = home.removed_mods();
    let is_free = |path: &Path| path.symlink_metadata().is_err();
    let mut names = (1..).map(|number| removed.join(format!("{}-{number}", installed.id)));
    let target = names.find(|path| is_free(path)).expect("a folder holds only so many files");
    let moved = fs::create_dir_all(&removed).and_then(|()| fs::rename(&installed.folder, &target));
    moved.map_err(|error| format!("cannot move {} to {}: {error}", installed.folder.display(), target.display()))?;
    Ok(target)
}
