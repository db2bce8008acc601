//! The scenario editor's program. It keeps the screen, the unsaved edits and the file on disk in step.

mod disk;
mod history;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use self::disk::FileWatcher;
use self::history::EditHistory;
use super::Program;
use crate::content::edit::{ScenarioEdit, ScenarioLoader, ScenarioOrigin, ScenarioVersion};
use crate::content::{Diagnostic, Diagnostics};
use crate::store;
use crate::ui::screens::editor::{EditorRequest, EditorScreen, FileStatus};
use crate::ui::{Canvas, Input, UiContext};

/// How often the files are checked for changes. The slower checks of the scenario also wait for a pause this long.
const POLL: Duration = Duration::from_millis(200);

pub struct EditorApp {
    origin: ScenarioOrigin,
    mods: Vec<PathBuf>,
    loader: ScenarioLoader,
    watcher: FileWatcher,
    /// The version on the screen.
    draft: ScenarioVersion,
    is_fully_checked: bool,
    /// The file as it was when last loaded or saved.
    saved: Arc<[u8]>,
    /// The file as it was at the last check, or why it could not be read.
    on_disk: Result<Arc<[u8]>, Diagnostic>,
    history: EditHistory,
    screen: EditorScreen,
    is_finished: bool,
}

impl EditorApp {
    /// Fails only if there is no such scenario. One with errors opens on a list of them.
    pub fn open(id_or_path: &str, mods: Vec<PathBuf>) -> Result<Self, Diagnostics> {
        let installed = crate::store::Home::locate_mods();
        let origin = ScenarioOrigin::find(id_or_path, &mods, installed.as_deref())?;
        let watch = FileWatcher::new(&origin, &mods);
        let saved = disk::read(&origin)?;
        let reader = ScenarioLoader::new(&origin, &mods, installed.as_deref());
        let mut preview = Self {
            draft: reader.read(saved.clone()),
            on_disk: Ok(saved.clone()),
            is_fully_checked: false,
            history: EditHistory::default(),
            screen: EditorScreen::default(),
            is_finished: false,
            origin,
            mods,
            loader: reader,
            watcher: watch,
            saved,
        };
        preview.screen.show(preview.draft.scenario.clone());
        preview.run_all_checks();
        preview.update_file_status();
        Ok(preview)
    }

    /// Writes any edits that were neither saved nor discarded to a backup file, and returns a message that names it.
    pub fn close(self) -> std::io::Result<Option<String>> {
        if !self.has_edits() {
            return Ok(None);
        }
        let path = disk::write_backup(&self.folder().join(self.file_name()), &self.draft.bytes)?;
        Ok(Some(format!("Your unsaved edits are in {}", path.display())))
    }

    fn has_edits(&self) -> bool {
        self.draft.bytes != self.saved
    }

    fn file_name(&self) -> String {
        self.origin.name().file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// The folder for copies and backups.
    fn folder(&self) -> &Path {
        match &self.origin {
            ScenarioOrigin::File(path) => path.parent().unwrap_or(Path::new("")),
            ScenarioOrigin::BuiltIn { .. } => Path::new(""),
        }
    }

    fn update_file_status(&mut self) {
        self.screen.set_file_status(FileStatus {
            file: self.file_name(),
            built_in: matches!(self.origin, ScenarioOrigin::BuiltIn { .. }),
            unsaved: self.has_edits(),
            changed_on_disk: self.on_disk.as_ref().is_ok_and(|bytes| *bytes != self.saved),
            missing: self.on_disk.is_err(),
            can_undo: self.history.can_undo(),
        });
    }

    fn run_all_checks(&mut self) {
        self.is_fully_checked = true;
        self.screen.set_diagnostics(self.draft.audit());
    }

    fn show(&mut self, version: ScenarioVersion) {
        self.draft = version;
        self.is_fully_checked = false;
        self.screen.show(self.draft.scenario.clone());
    }

    fn load(&mut self, bytes: Arc<[u8]>) {
        self.screen.forget_selection();
        self.show(self.loader.read(bytes));
        self.run_all_checks();
    }

    fn reread_mods(&mut self) {
        self.watcher = FileWatcher::new(&self.origin, &self.mods);
        self.loader = ScenarioLoader::new(&self.origin, &self.mods, store::Home::locate_mods().as_deref());
        self.load(self.draft.bytes.clone());
    }

    /// Reloads the files that have changed, unless that would lose edits.
    fn poll_files(&mut self) {
        if self.watcher.has_changed() {
            self.screen.inform("Reloaded the mod.");
            self.reread_mods();
        }
        let before = std::mem::replace(&mut self.on_disk, disk::read(&self.origin));
        match self.on_disk.clone() {
            Ok(bytes) if bytes == self.saved && before.is_err() => self.screen.inform("The file is back."),
            Ok(bytes) if bytes == self.saved => {}
            Ok(bytes) if bytes == self.draft.bytes || !self.has_edits() => self.reload(bytes),
            _ if self.on_disk == before => {}
            Ok(_) => self.screen.warn("The file has changed on disk. Your edits are still here; s lets you choose."),
            Err(problem) => self.screen.warn(format!("{}: {}", self.file_name(), problem.message)),
        }
    }

    fn reload(&mut self, bytes: Arc<[u8]>) {
        if bytes != self.draft.bytes && (self.has_edits() || self.draft.scenario.is_some()) {
            self.history.record(self.draft.bytes.clone(), "Reloaded the file".into());
        }
        self.screen.inform(if self.has_edits() { "Reloaded the file; u brings your edits back." } else { "Reloaded." });
        self.saved = bytes.clone();
        self.load(bytes);
    }

    fn edit(&mut self, edit: &ScenarioEdit, description: String) -> Result<(), String> {
        let version = self.loader.apply_edit(&self.draft, edit).map_err(|reason| format!("Not done: {reason}."))?;
        if version.bytes != self.draft.bytes {
            self.screen.inform(format!("{description}."));
            self.history.record(self.draft.bytes.clone(), description);
            self.show(version);
        }
        self.screen.accepted(edit);
        Ok(())
    }

    fn save(&mut self, overwrite: bool) -> Result<(), String> {
        let seen = self.on_disk.clone();
        self.poll_files();
        let theirs = self.on_disk.clone().ok().filter(|bytes| *bytes != self.saved);
        // Permission to overwrite holds only for the version that the player was asked about.
        if theirs.is_some() && !(overwrite && seen == self.on_disk) {
            self.screen.ask_about_conflict();
            return Ok(());
        }
        if !self.has_edits() && self.on_disk.is_ok() {
            self.screen.inform("There is nothing to save.");
            return Ok(());
        }
        store::rewrite(self.origin.name(), &self.draft.bytes).map_err(|error| format!("{error}; S saves a copy."))?;
        if let Some(theirs) = theirs {
            self.history.record(theirs, "Overwrote the file's other changes".into());
        }
        self.note_saved();
        Ok(())
    }

    fn save_as(&mut self, name: &str) -> Result<(), String> {
        let suffix = if name.to_lowercase().ends_with(".toml") { "" } else { ".toml" };
        let path = self.folder().join(format!("{name}{suffix}"));
        disk::create(&path, &self.draft.bytes).map_err(|error| format!("{error}."))?;
        self.origin = ScenarioOrigin::File(path);
        self.note_saved();
        self.reread_mods();
        Ok(())
    }

    fn note_saved(&mut self) {
        self.saved = self.draft.bytes.clone();
        self.on_disk = Ok(self.saved.clone());
        self.screen.inform(format!("Saved {}.", self.origin.name().display()));
    }

    fn handle_request(&mut self, request: EditorRequest) -> Result<(), String> {
        match request {
            EditorRequest::Edit(edit, description) => self.edit(&edit, description)?,
            EditorRequest::Undo => {
                let (bytes, description) =
                    self.history.undo(self.draft.bytes.clone()).ok_or("There is nothing to undo.")?;
                self.screen.inform(format!("Undone: {description}."));
                self.load(bytes);
            }
            EditorRequest::Redo => {
                let (bytes, description) =
                    self.history.redo(self.draft.bytes.clone()).ok_or("There is nothing to redo.")?;
                self.screen.inform(format!("Redone: {description}."));
                self.load(bytes);
            }
            EditorRequest::Reload => {
                self.on_disk = disk::read(&self.origin);
                self.reload(self.on_disk.clone().map_err(|problem| problem.message)?);
            }
            EditorRequest::Save { overwrite, leave } => {
                self.save(overwrite)?;
                self.is_finished = leave && !self.has_edits();
            }
            EditorRequest::SaveAs { name, leave } => {
                self.save_as(&name)?;
                self.is_finished = leave;
            }
            EditorRequest::Leave { discard } => {
                if discard {
                    self.saved = self.draft.bytes.clone();
                }
                self.is_finished = true;
            }
        }
        Ok(())
    }
}

impl Program for EditorApp {
    fn handle(&mut self, input: &Input, context: &UiContext) {
        if self.is_finished {
            return;
        }
        let Some(request) = self.screen.handle(input, context) else { return };
        if let Err(reason) = self.handle_request(request) {
            self.screen.warn(reason);
        }
        self.update_file_status();
    }

    fn next_tick(&self) -> Option<Duration> {
        Some(POLL)
    }

    fn tick(&mut self) {
        self.poll_files();
        if !self.is_fully_checked {
            self.run_all_checks();
        }
        self.update_file_status();
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.screen.draw(canvas);
    }

    fn is_finished(&self) -> bool {
        self.is_finished
    }
}
