//! The save file of a game in progress. It is locked, and follows the game by appending and truncating.

#[cfg(test)]
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::{EntryId, FORMAT, LoadedSave, Record, WarCache, read, write};
use crate::content::{Diagnostic, Diagnostics};
use crate::game::Order;
use crate::platform::{self, LockableFile};
use crate::store::{self, IfExists};

/// An open save. Nothing else can open or replace it until this is dropped.
#[derive(Debug)]
pub struct SaveFile {
    path: PathBuf,
    file: LockableFile,
    /// The entries that are known to be complete in the file.
    written: Vec<WrittenEntry>,
    /// Other bytes may follow those entries: an unfinished entry, or part of a write that failed.
    has_trailing_bytes: bool,
    /// A half-turn has ended that may not have reached the disk.
    unflushed: bool,
    /// The bytes of the file's format number, if it is an older one. It must be updated before an entry is added.
    older_format: Option<Range<usize>>,
}

#[derive(Clone, Copy, Debug)]
struct WrittenEntry {
    id: EntryId,
    /// The offset just after the entry.
    end: u64,
    /// Whether the entry ends with a newline. An editor may have removed the last one.
    ends_line: bool,
}

impl SaveFile {
    /// Writes the whole record in a new file.
    pub fn create(path: &Path, record: &Record) -> io::Result<Self> {
        Self::write(path, record, IfExists::Refuse)
    }

    pub fn write(path: &Path, record: &Record, if_exists: IfExists) -> io::Result<Self> {
        let mut text = write::header(record);
        let written = append(&mut text, 0, record, 0);
        let file = store::write_locked(path, text.as_bytes(), if_exists)?;
        Ok(Self { path: path.into(), file, written, has_trailing_bytes: false, unflushed: false, older_format: None })
    }

    /// Writes the record in a new file that is marked as a copy.
    pub fn create_copy(path: &Path, record: &Record) -> io::Result<()> {
        let mut text = write::copy_header(record);
        append(&mut text, 0, record, 0);
        store::write_locked(path, text.as_bytes(), IfExists::Refuse).map(drop)
    }

    /// Loads a save to continue it. The file is not changed until `sync`.
    pub fn open(path: &Path) -> Result<(Self, LoadedSave), Diagnostics> {
        Self::open_sharing(path, &WarCache::default())
    }

    /// Like `open`, for one of many games that may be of the same battle.
    pub fn open_sharing(path: &Path, wars: &WarCache) -> Result<(Self, LoadedSave), Diagnostics> {
        let name = path.display().to_string();
        let file =
            store::open_locked(path).map_err(|error| Diagnostic::in_file(&name, format!("cannot open it: {error}")))?;
        let bytes = read::contents(&name, Ok(&*file))?;
        let layout = read::find_layout(&name, &bytes)?;
        let loaded = read::replay(&layout, wars)?;
        let written = layout.entries.iter().zip(&loaded.record.entry_ids).map(|(part, &id)| WrittenEntry {
            id,
            end: part.bytes.end as u64,
            ends_line: bytes[part.bytes.clone()].ends_with(b"\n"),
        });
        let written = written.collect();
        let older_format = read::older_format_number(&layout);
        Ok((
            Self { path: path.into(), file, written, has_trailing_bytes: true, unflushed: false, older_format },
            loaded,
        ))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether another file has taken this one's name.
    pub fn is_replaced(&self) -> bool {
        self.path.symlink_metadata().is_ok() && !platform::is_file_at(&self.file, &self.path)
    }

    /// Updates the file to match the record. If this fails, the file can still be loaded, and the next call writes what
    /// is missing.
    pub fn sync(&mut self, record: &Record) -> io::Result<()> {
        let shared = self.written.iter().zip(&record.entry_ids).rposition(|(written, &id)| written.id == id);
        match shared {
            Some(last) if platform::is_file_at(&self.file, &self.path) => {
                self.extend(last, record).map_err(|error| store::cannot_write(&self.path, error))
            }
            // The record shares no entry with the file, or the file has been moved or removed.
            _ => {
                let is_own_file = platform::is_file_at(&self.file, &self.path);
                let if_exists = if is_own_file { IfExists::Replace } else { IfExists::Refuse };
                self.file.unlock();
                let fresh = Self::write(&self.path, record, if_exists).inspect_err(|_| drop(self.file.try_lock()))?;
                *self = fresh;
                Ok(())
            }
        }
    }

    /// Makes the file hold the record, given that they agree up to the entry `last`.
    fn extend(&mut self, last: usize, record: &Record) -> io::Result<()> {
        let WrittenEntry { end, ends_line, .. } = self.written[last];
        self.has_trailing_bytes |= self.written.len() > last + 1;
        self.written.truncate(last + 1);
        if self.has_trailing_bytes {
            self.file.set_len(end)?;
        }
        let mut text = String::from(if ends_line { "" } else { "\n" });
        let added = append(&mut text, end, record, last + 1);
        if !added.is_empty() {
            self.raise_format()?;
        }
        self.has_trailing_bytes = true;
        self.file.seek(SeekFrom::Start(end))?;
        self.file.write_all(text.as_bytes())?;
        self.has_trailing_bytes = false;
        self.written.extend(added);

        self.unflushed |= record.entries[last + 1..].iter().any(|entry| entry.order == Order::End);
        if self.unflushed {
            self.file.sync_data()?;
            self.unflushed = false;
        }
        Ok(())
    }

    /// Replaces an older format number with the current one. It keeps the same length, so that nothing else in the file
    /// moves.
    fn raise_format(&mut self) -> io::Result<()> {
        let Some(place) = self.older_format.clone() else { return Ok(()) };
        self.file.seek(SeekFrom::Start(place.start as u64))?;
        self.file.write_all(format!("{FORMAT:<width$}", width = place.len()).as_bytes())?;
        self.older_format = None;
        Ok(())
    }

    /// Makes writes fail, as a full disk does, by swapping the handle.
    #[cfg(test)]
    pub(super) fn swap_handle(&mut self, file: File) -> File {
        std::mem::replace(&mut *self.file, file)
    }
}

/// Appends the entries from `first` on to `text`, which will be written at `offset` in the file.
fn append(text: &mut String, offset: u64, record: &Record, first: usize) -> Vec<WrittenEntry> {
    let add = |number| {
        *text += &write::entry(number, &record.entries[number]);
        WrittenEntry { id: record.entry_ids[number], end: offset + text.len() as u64, ends_line: true }
    };
    (first..record.entries.len()).map(add).collect()
}
