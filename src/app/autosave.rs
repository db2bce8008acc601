//! Keeps a game on the disk, and keeps trying while the disk refuses.

use std::io;
use std::path::Path;

use crate::game::Order;
use crate::record::{Record, SaveFile};
use crate::store::Home;

pub struct Autosave {
    place: Place,
    /// Why the last write failed, if it did.
    failure: Option<String>,
}

enum Place {
    File(SaveFile),
    /// The name is chosen at each try, since another game may have taken the last one meanwhile.
    Wanted(Home),
}

impl From<SaveFile> for Autosave {
    fn from(file: SaveFile) -> Self {
        Self { place: Place::File(file), failure: None }
    }
}

impl Autosave {
    /// A new file among the player's saves, as soon as one can be made.
    pub fn fresh(home: &Home, record: &Record) -> Self {
        let mut autosave = Self { place: Place::Wanted(home.clone()), failure: None };
        autosave.insist(record);
        autosave
    }

    pub fn path(&self) -> Option<&Path> {
        if let Place::File(file) = &self.place { Some(file.path()) } else { None }
    }

    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Follows an order or an undo. Writing a whole game is slow, so that is tried only as a half-turn ends.
    pub fn follow(&mut self, record: &Record) {
        if self.path().is_some() || record.entries().last().is_some_and(|entry| entry.order == Order::End) {
            self.insist(record);
        }
    }

    /// Tries again, if the last write failed.
    pub fn catch_up(&mut self, record: &Record) {
        if self.failure.is_some() {
            self.insist(record);
        }
    }

    fn insist(&mut self, record: &Record) {
        self.failure = self.write(record).err().map(|error| error.to_string());
    }

    fn write(&mut self, record: &Record) -> io::Result<()> {
        let path = match &mut self.place {
            Place::File(file) => return file.sync(record),
            Place::Wanted(home) => home.fresh_save(record.game().war().id().as_str()),
        };
        self.place = Place::File(SaveFile::create(&path, record)?);
        Ok(())
    }
}
