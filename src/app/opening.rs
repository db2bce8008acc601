//! How a session begins, and which file its game is saved in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::autosave::Autosave;
use super::session::Session;
use super::{Premises, Trouble, lesson};
use crate::content::{Scenario, War};
use crate::record::{self, Header, Loaded, Record, SaveFile};
use crate::store::{self, IfExists};

/// A new game, saved in `save` or else in a fresh autosave.
pub fn begin(
    premises: &Premises,
    war: War,
    header: Header,
    save: Option<(PathBuf, IfExists)>,
) -> Result<Session, Trouble> {
    let record = Record::begin(war, header);
    let Some((path, if_exists)) = save else { return Ok(carry_on(premises, record, None)) };
    let file = SaveFile::write(&path, &record, if_exists)?;
    Ok(Session::new(record, file, None).tutored(premises))
}

pub fn begin_lesson(premises: &Premises, lesson: Arc<Scenario>) -> Session {
    carry_on(premises, Record::begin(lesson, lesson::header()), None)
}

/// Plays on in the save itself, if it may be written.
pub fn resume(premises: &Premises, path: &Path) -> Result<Session, Trouble> {
    if store::is_read_only(path) {
        let Loaded { record, notice, .. } = record::load(path)?;
        let copied = format!("{} is read-only, so play goes on in a new save.", path.display());
        let notice = notice.map_or(copied.clone(), |notice| format!("{notice}. {copied}"));
        return Ok(carry_on(premises, record, Some(notice)));
    }
    let (file, loaded) = SaveFile::open(path)?;
    Ok(Session::new(loaded.record, file, loaded.notice).tutored(premises))
}

/// A save that the player named is a position to come back to, so play goes on in a fresh autosave.
pub fn resume_from_menu(premises: &Premises, path: &Path) -> Result<Session, Trouble> {
    let Loaded { record, notice, .. } = record::load(path)?;
    if is_autosave(path, &record) || record.game().state().is_over() {
        return resume(premises, path);
    }
    Ok(carry_on(premises, record, notice))
}

/// Plays on in a fresh autosave.
pub fn carry_on(premises: &Premises, record: Record, notice: Option<String>) -> Session {
    let autosave = Autosave::fresh(&premises.home, &record);
    Session::new(record, autosave, notice).tutored(premises)
}

/// Whether a save has a name that the game gave it.
pub fn is_autosave(path: &Path, record: &Record) -> bool {
    store::is_numbered(path, record.game().war().id().as_str())
}
