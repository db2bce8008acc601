//! How a local game starts, and which file it is saved in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::autosave::Autosave;
use super::local_game::LocalGame;
use super::{AppError, Profile, lesson};
use crate::content::{Scenario, War};
use crate::save::{self, LoadedSave, Record, SaveFile, SaveHeader};
use crate::store::{self, Home, IfExists};

/// No player has more saves of one battle, so a higher number in a name is probably a year.
const MAX_AUTOSAVE_NUMBER: u32 = 99;

/// A new game, saved in `save` or else in a fresh autosave.
pub fn begin(
    profile: &Profile,
    war: War,
    header: SaveHeader,
    save: Option<(PathBuf, IfExists)>,
) -> Result<LocalGame, AppError> {
    let notices: Vec<String> = profile.mods_left_off().into_iter().chain(war.warnings().notice()).collect();
    let notice = if notices.is_empty() { None } else { Some(notices.join("\n\n")) };
    let record = Record::begin(war, header);
    let Some((path, if_exists)) = save else { return Ok(continue_in_new_save(profile, record, notice)) };
    let file = SaveFile::write(&path, &record, if_exists)?;
    Ok(LocalGame::new(record, Autosave::in_file(&profile.home, file), notice).with_lesson(profile))
}

pub fn begin_lesson(profile: &Profile, lesson: Arc<Scenario>) -> LocalGame {
    let notice = lesson.warnings.notice();
    continue_in_new_save(profile, Record::begin(lesson, lesson::header()), notice)
}

/// Plays on in the save itself, unless it is a copy or may not be written.
pub fn resume(profile: &Profile, path: &Path) -> Result<LocalGame, AppError> {
    if store::is_read_only(path) {
        let LoadedSave { record, notice, .. } = save::load(path)?;
        let copied = format!("{} is read-only, so play goes on in a new save.", path.display());
        let notice = notice.map_or(copied.clone(), |notice| format!("{notice}. {copied}"));
        return Ok(continue_in_new_save(profile, record, Some(notice)));
    }
    let (file, loaded) = SaveFile::open(path)?;
    // A game that is over takes no more orders, so it needs no new save.
    if is_copy(&profile.home, path, &loaded) && !loaded.record.game().state().is_over() {
        let mut game = continue_in_new_save(profile, loaded.record, loaded.notice);
        game.inform("The copy stays as it is. Play goes on in a new save.".into());
        return Ok(game);
    }
    Ok(LocalGame::new(loaded.record, Autosave::in_file(&profile.home, file), loaded.notice).with_lesson(profile))
}

/// Plays on in a fresh autosave.
pub fn continue_in_new_save(profile: &Profile, record: Record, notice: Option<String>) -> LocalGame {
    let autosave = Autosave::fresh(&profile.home, &record);
    LocalGame::new(record, autosave, notice).with_lesson(profile)
}

/// Whether the game made and named this save by itself, and so may remove it.
pub fn is_autosave(home: &Home, path: &Path) -> bool {
    home.holds_save(path) && save::load(path).is_ok_and(|loaded| !is_copy(home, path, &loaded))
}

/// Whether a save must be left unchanged: it is marked as a copy, or it is among the player's saves under a name that
/// the game did not give it.
fn is_copy(home: &Home, path: &Path, loaded: &LoadedSave) -> bool {
    if loaded.copy == Some(true) {
        return true;
    }
    if !home.holds_save(path) {
        return false;
    }
    let war = loaded.record.game().war();
    let Some(number) = store::autosave_number(path, war.id().as_str()) else { return true };
    if loaded.copy == Some(false) && number <= MAX_AUTOSAVE_NUMBER {
        return false;
    }
    // Autosaves are numbered without gaps. If this is one after all, taking it for a copy loses nothing.
    number > 1 && !home.numbered_save(war.id().as_str(), number - 1).exists()
}
