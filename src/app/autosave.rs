//! Saves a game after every order, and keeps trying if the disk refuses.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::game::Order;
use crate::save::{Record, SaveFile};
use crate::store::Home;

pub struct Autosave {
    home: Home,
    /// `None` until a file has been created. Each try picks a name again, since another game may have taken the last.
    file: Option<SaveFile>,
    /// Why the last write failed, if it did.
    failure: Option<String>,
    /// The game has moved to a new file, and the player has not been told yet.
    has_moved: bool,
    /// Nothing is ever written.
    is_off: bool,
}

impl Autosave {
    /// A new file among the player's saves, as soon as one can be made.
    pub fn fresh(home: &Home, record: &Record) -> Self {
        let mut autosave = Self { home: home.clone(), file: None, failure: None, has_moved: false, is_off: false };
        autosave.try_write(record);
        autosave
    }

    pub fn in_file(home: &Home, file: SaveFile) -> Self {
        Self { home: home.clone(), file: Some(file), failure: None, has_moved: false, is_off: false }
    }

    #[cfg(feature = "serve")]
    pub fn off(home: &Home) -> Self {
        Self { home: home.clone(), file: None, failure: None, has_moved: false, is_off: true }
    }

    /// The new file, if the game has moved to one since this was last called.
    pub fn take_new_path(&mut self) -> Option<&Path> {
        if self.file.is_none() || !self.has_moved {
            return None;
        }
        self.has_moved = false;
        self.path()
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(SaveFile::path)
    }

    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Saves an order or an undo. If there is no file yet, the whole game must be written, which is slow, so that is
    /// tried only at the end of a half-turn.
    pub fn save_change(&mut self, record: &Record) {
        if self.path().is_some() || record.entries().last().is_some_and(|entry| entry.order == Order::End) {
            self.try_write(record);
        }
    }

    /// Tries again, if the last write failed.
    pub fn retry(&mut self, record: &Record) {
        if self.failure.is_some() {
            self.try_write(record);
        }
    }

    fn try_write(&mut self, record: &Record) {
        self.failure = self.write(record).err().map(|error| error.to_string());
    }

    fn write(&mut self, record: &Record) -> io::Result<()> {
        if self.is_off {
            return Ok(());
        }
        if self.file.as_ref().is_some_and(SaveFile::is_replaced) {
            self.file = None;
            self.has_moved = true;
        }
        if let Some(file) = &mut self.file {
            return file.sync(record);
        }
        let path = self.home.fresh_save(record.game().war().id().as_str());
        self.file = Some(SaveFile::create(&path, record)?);
        Ok(())
    }

    /// Saves a copy of the game under a new name among the player's saves.
    pub fn write_copy(&self, name: &str, record: &Record) -> Result<PathBuf, String> {
        if self.is_off {
            return Err("this game cannot be saved".into());
        }
        let path = self.home.save_named(name)?;
        if path.exists() {
            return Err("there is a save of that name already: choose another".into());
        }
        SaveFile::create_copy(&path, record).map_err(|error| error.to_string())?;
        // The menu's Continue opens the newest save, which should be this game and not its copy. Either would work.
        if let Some(Ok(file)) = self.path().map(File::open) {
            let _ = file.set_modified(SystemTime::now());
        }
        Ok(path)
    }
}
