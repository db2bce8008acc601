//! The player's folder, and the mods in use.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use super::chosen_mods;
use crate::content::schema::Id;
use crate::content::{Diagnostics, InstalledMod, Library, installed_mods};
use crate::dice::Dice;
use crate::save;
use crate::store::Home;
use crate::ui::screens::menu::{MenuContents, SavedGame};

pub struct Profile {
    pub home: Home,
    /// The folders of the mods in use, in order.
    mods: Vec<PathBuf>,
    /// Those of them that were switched on in the menu, and not just named on the command line.
    chosen: Vec<PathBuf>,
    /// Why each mod that was chosen earlier is not in use.
    left_off: Vec<String>,
    pub library: Library,
}

/// The library with these mods. Fails unless all their data loads.
fn checked_library(home: &Home, mods: &[PathBuf]) -> Result<Library, Diagnostics> {
    let library = Library::open_for_player(mods, Some(&home.mods()))?;
    library.catalog()?;
    Ok(library)
}

fn is_same_folder(one: &Path, other: &Path) -> bool {
    one == other || one.canonicalize().is_ok_and(|real| Some(real) == other.canonicalize().ok())
}

impl Profile {
    /// Uses the mods that are switched on in the menu, and then `mods`, which override them.
    pub fn open(home: Home, mods: Vec<PathBuf>) -> Result<Self, Diagnostics> {
        let library = Library::open_for_player(&mods, Some(&home.mods()))?;
        let mut profile = Self { home, mods, chosen: Vec::new(), left_off: Vec::new(), library };
        match chosen_mods::read(&profile.home) {
            Ok(names) => profile.restore_mods(&names),
            Err(problem) => profile.left_off.push(problem.to_string()),
        }
        Ok(profile)
    }

    /// For a player whose folder is on a server, and who has the server's mods.
    #[cfg(feature = "serve")]
    pub fn on_a_server(home: Home, library: Library) -> Self {
        Self { home, mods: Vec::new(), chosen: Vec::new(), left_off: Vec::new(), library }
    }

    /// A mod that has gone or does not load is left off, so that it cannot keep the player out of the game.
    fn restore_mods(&mut self, names: &[String]) {
        let mut folders = Vec::new();
        for name in names {
            let folder = self.home.mods().join(name);
            if folder.is_dir() {
                folders.push(folder);
            } else {
                self.left_off.push(format!("The mod `{name}` is off, because it is not in your folder of mods."));
            }
        }
        // They are tried together first, since one may need another that comes after it.
        if folders.is_empty() || self.add_chosen(&folders).is_ok() {
            return;
        }
        for folder in folders {
            if let Err(problems) = self.add_chosen(std::slice::from_ref(&folder)) {
                let name = folder.file_name().unwrap_or_default().display();
                self.left_off.push(format!("The mod `{name}` is off, because it does not load:\n{problems}"));
            }
        }
    }

    /// Puts mods after those chosen so far and before those from the command line. If that fails, nothing changes.
    fn add_chosen(&mut self, folders: &[PathBuf]) -> Result<(), Diagnostics> {
        let mut mods = self.mods.clone();
        for folder in folders {
            if !mods.iter().any(|on| is_same_folder(on, folder)) {
                let is_chosen = |on: &&PathBuf| self.chosen.contains(on) || folders.contains(on);
                let place = mods.iter().take_while(is_chosen).count();
                mods.insert(place, folder.clone());
            }
        }
        self.library = checked_library(&self.home, &mods)?;
        self.mods = mods;
        self.chosen.extend_from_slice(folders);
        Ok(())
    }

    /// Why any mods that the player chose are not in use.
    pub(super) fn mods_left_off(&self) -> Option<String> {
        if self.left_off.is_empty() { None } else { Some(self.left_off.join("\n\n")) }
    }

    /// Like `mods_left_off`, but also switches those mods off, so that the player is told only once.
    pub(super) fn forget_mods_left_off(&mut self) -> Option<String> {
        let error = self.mods_left_off()?;
        self.left_off.clear();
        // If this fails, the player is only told again at the next start.
        let _ = self.remember_mods();
        Some(error)
    }

    pub(super) fn remember_mods(&self) -> Result<(), String> {
        let name = |folder: &PathBuf| folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        chosen_mods::write(&self.home, self.chosen.iter().map(name).collect())
    }

    /// `name` if it is a file, or else the player's own save of that name.
    pub fn find_save(&self, name: PathBuf) -> PathBuf {
        let own = self.home.save_named(&name.to_string_lossy()).ok();
        own.filter(|own| !name.exists() && own.exists()).unwrap_or(name)
    }

    /// The first lesson that is not finished, or else the first.
    pub fn next_lesson(&self) -> Option<&Id> {
        let lessons = || self.library.lesson_ids();
        let unfinished = lessons().find(|id| !self.home.has_finished(id.as_str()));
        unfinished.or(lessons().next())
    }

    /// Turns a mod on or off. If the result does not load, nothing changes.
    pub(super) fn toggle_mod(&mut self, folder: PathBuf) -> Result<(), Diagnostics> {
        if !self.uses_mod(&folder) {
            return self.add_chosen(&[folder]);
        }
        let mut mods = self.mods.clone();
        mods.retain(|on| !is_same_folder(on, &folder));
        self.library = checked_library(&self.home, &mods)?;
        self.mods = mods;
        self.chosen.retain(|on| *on != folder);
        Ok(())
    }

    /// Switches a mod on for every later game. If it does not load with the others, nothing changes.
    pub fn switch_on(&mut self, folder: PathBuf) -> Result<(), String> {
        if self.uses_mod(&folder) {
            return Ok(());
        }
        // A chosen mod that is off for now would otherwise be forgotten without a word.
        if let Some(reasons) = self.mods_left_off() {
            return Err(format!("{reasons}\nMend that first, or switch it off in the menu."));
        }
        self.add_chosen(&[folder]).map_err(|problems| problems.to_string())?;
        self.remember_mods()
    }

    fn uses_mod(&self, folder: &Path) -> bool {
        self.mods.iter().any(|on| is_same_folder(on, folder))
    }

    pub(super) fn menu_contents(&self) -> MenuContents {
        let saves = self.home.list_saves().into_iter().map(|(path, written)| SavedGame {
            summary: LazyCell::new(Box::new({
                let path = path.clone();
                move || save::summarise(&path).map_err(|problems| problems.to_string())
            })),
            age: written.elapsed().unwrap_or_default(),
            path,
        });
        let with_state = |installed: InstalledMod| {
            let on = self.uses_mod(&installed.folder);
            (installed, on)
        };
        MenuContents {
            library: self.library.clone(),
            finished_lessons: self
                .library
                .lesson_ids()
                .filter(|id| self.home.has_finished(id.as_str()))
                .cloned()
                .collect(),
            saves: saves.collect(),
            mods: installed_mods(&self.home.mods()).into_iter().map(with_state).collect(),
            mods_folder: self.home.mods(),
            seed: Dice::fresh_seed(),
        }
    }
}
