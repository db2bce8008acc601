//! The player's folder and the mods in use, from which the menu is stocked.

use std::cell::LazyCell;
use std::path::PathBuf;

use crate::content::schema::Id;
use crate::content::{InstalledMod, Library, Problems, installed_mods};
use crate::dice::Dice;
use crate::record;
use crate::store::Home;
use crate::ui::menu::{SavedGame, Shelf};

pub struct Premises {
    pub home: Home,
    mods: Vec<PathBuf>,
    pub library: Library,
}

impl Premises {
    pub fn open(home: Home, mods: Vec<PathBuf>) -> Result<Self, Problems> {
        Ok(Self { library: Library::open(&mods)?, home, mods })
    }

    /// The file itself if there is one, else the player's own save of that name.
    pub fn find_save(&self, name: PathBuf) -> PathBuf {
        let own = self.home.save_named(&name.to_string_lossy()).ok();
        own.filter(|own| !name.exists() && own.exists()).unwrap_or(name)
    }

    /// The first lesson that is not finished, or else the first.
    pub fn lesson_due(&self) -> Option<&Id> {
        let lessons = || self.library.lesson_ids();
        lessons().find(|id| !self.home.has_finished(id.as_str())).or(lessons().next())
    }

    /// Turns a mod on or off. If the result does not load, nothing changes.
    pub(super) fn toggle_mod(&mut self, folder: PathBuf) -> Result<(), Problems> {
        let mut mods: Vec<PathBuf> = self.mods.iter().filter(|&on| *on != folder).cloned().collect();
        if mods.len() == self.mods.len() {
            mods.push(folder);
        }
        let changed = Self::open(self.home.clone(), mods)?;
        changed.library.catalog()?;
        *self = changed;
        Ok(())
    }

    pub(super) fn shelf(&self) -> Shelf {
        let saves = self.home.list_saves().into_iter().map(|(path, written)| SavedGame {
            summary: LazyCell::new(Box::new({
                let path = path.clone();
                move || record::summarise(&path).map_err(|problems| problems.to_string())
            })),
            age: written.elapsed().unwrap_or_default(),
            path,
        });
        let with_state = |installed: InstalledMod| {
            let on = self.mods.contains(&installed.folder);
            (installed, on)
        };
        Shelf {
            library: self.library.clone(),
            learnt: self.library.lesson_ids().filter(|id| self.home.has_finished(id.as_str())).cloned().collect(),
            saves: saves.collect(),
            mods: installed_mods(&self.home.mods()).into_iter().map(with_state).collect(),
            mods_folder: self.home.mods(),
            seed: Dice::fresh_seed(),
        }
    }
}
