//! How a session begins, and which file its game is saved in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::autosave::Autosave;
use super::session::Session;
use super::{Premises, Trouble, lesson};
use crate::content::{Scenario, War};
use crate::record::{self, Header, Loaded, Record, SaveFile};
use crate::store::{self, Home, IfExists};

/// No player has so many saves of one battle, so a higher number in a name is likely to be a year.
const HIGHEST_USUAL_NUMBER: u32 = 99;

/// A new game, saved in `save` or else in a fresh autosave.
pub fn begin(
    premises: &Premises,
    war: War,
    header: Header,
    save: Option<(PathBuf, IfExists)>,
) -> Result<Session, Trouble> {
    let notices: Vec<String> = premises.mods_left_off().into_iter().chain(war.warnings().notice()).collect();
    let notice = if notices.is_empty() { None } else { Some(notices.join("\n\n")) };
    let record = Record::begin(war, header);
    let Some((path, if_exists)) = save else { return Ok(carry_on(premises, record, notice)) };
    let file = SaveFile::write(&path, &record, if_exists)?;
    Ok(Session::new(record, Autosave::in_file(&premises.home, file), notice).tutored(premises))
}

pub fn begin_lesson(premises: &Premises, lesson: Arc<Scenario>) -> Session {
    let notice = lesson.warnings.notice();
    carry_on(premises, Record::begin(lesson, lesson::header()), notice)
}

/// Plays on in the save itself, unless it is a copy or may not be written.
pub fn resume(premises: &Premises, path: &Path) -> Result<Session, Trouble> {
    if store::is_read_only(path) {
        let Loaded { record, notice, .. } = record::load(path)?;
        let copied = format!("{} is read-only, so play goes on in a new save.", path.display());
        let notice = notice.map_or(copied.clone(), |notice| format!("{notice}. {copied}"));
        return Ok(carry_on(premises, record, Some(notice)));
    }
    let (file, loaded) = SaveFile::open(path)?;
    // A game that is over takes no more orders, so it needs no new save.
    if is_copy(&premises.home, path, &loaded) && !loaded.record.game().state().is_over() {
        let mut session = carry_on(premises, loaded.record, loaded.notice);
        session.inform("The copy stays as it is. Play goes on in a new save.".into());
        return Ok(session);
    }
    Ok(Session::new(loaded.record, Autosave::in_file(&premises.home, file), loaded.notice).tutored(premises))
}

/// Plays on in a fresh autosave.
pub fn carry_on(premises: &Premises, record: Record, notice: Option<String>) -> Session {
    let autosave = Autosave::fresh(&premises.home, &record);
    Session::new(record, autosave, notice).tutored(premises)
}

/// Whether the game made and named this save by itself, and so may remove it.
pub fn is_autosave(home: &Home, path: &Path) -> bool {
    home.holds_save(path) && record::load(path).is_ok_and(|loaded| !is_copy(home, path, &loaded))
}

/// Whether a save is a position to come back to: one that is marked as a copy, or one among the player's own saves
/// under a name that the game did not give it.
fn is_copy(home: &Home, path: &Path, loaded: &Loaded) -> bool {
    if loaded.copy == Some(true) {
        return true;
    }
    if !home.holds_save(path) {
        return false;
    }
    let war = loaded.record.game().war();
    let Some(number) = store::autosave_number(path, war.id().as_str()) else { return true };
    if loaded.copy == Some(false) && number <= HIGHEST_USUAL_NUMBER {
        return false;
    }
    // Autosaves are numbered without gaps. If this is one after all, taking it for a copy loses nothing.
    number > 1 && !home.numbered_save(war.id().as_str(), number - 1).exists()
}
