//! The scenario preview and editor: keeps the screen, the unsaved edits and the file on disk in step.

mod disk;
mod history;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use self::disk::Watch;
use self::history::History;
use super::Program;
use crate::content::edit::{Edit, Origin, Proof, Proofreader};
use crate::content::{Problem, Problems};
use crate::store;
use crate::ui::editor::{Editor, Request, Standing};
use crate::ui::{Input, Screen};

/// How often the files are looked at. The slower checks also wait for a pause this long.
const POLL: Duration = Duration::from_millis(200);

pub struct Preview {
    origin: Origin,
    mods: Vec<PathBuf>,
    reader: Proofreader,
    watch: Watch,
    /// The version on the screen.
    proof: Proof,
    is_audited: bool,
    /// The file as it was when last loaded or saved.
    saved: Arc<[u8]>,
    /// The file as it was at the last look, or why it could not be read.
    on_disk: Result<Arc<[u8]>, Problem>,
    history: History,
    editor: Editor,
    is_finished: bool,
}

impl Preview {
    /// Fails only if there is no such scenario. One with errors opens on them.
    pub fn open(id_or_path: &str, mods: Vec<PathBuf>) -> Result<Self, Problems> {
        let installed = crate::store::Home::locate_mods();
        let origin = Origin::find(id_or_path, &mods, installed.as_deref())?;
        let (watch, saved) = (Watch::new(&origin, &mods), disk::read(&origin)?);
        let reader = Proofreader::new(&origin, &mods);
        let mut preview = Self {
            proof: reader.read(saved.clone()),
            on_disk: Ok(saved.clone()),
            is_audited: false,
            history: History::default(),
            editor: Editor::default(),
            is_finished: false,
            origin,
            mods,
            reader,
            watch,
            saved,
        };
        preview.editor.show(preview.proof.scenario.clone());
        preview.audit();
        preview.post_standing();
        Ok(preview)
    }

    /// Keeps any edits that were neither saved nor given up in a file of their own, and says where.
    pub fn close(self) -> std::io::Result<Option<String>> {
        if !self.has_edits() {
            return Ok(None);
        }
        let path = disk::rescue(&self.folder().join(self.file_name()), &self.proof.bytes)?;
        Ok(Some(format!("Your unsaved edits are in {}", path.display())))
    }

    fn has_edits(&self) -> bool {
        self.proof.bytes != self.saved
    }

    fn file_name(&self) -> String {
        self.origin.name().file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// Where copies go.
    fn folder(&self) -> &Path {
        match &self.origin {
            Origin::File(path) => path.parent().unwrap_or(Path::new("")),
            Origin::BuiltIn { .. } => Path::new(""),
        }
    }

    fn post_standing(&mut self) {
        self.editor.standing = Standing {
            file: self.file_name(),
            built_in: matches!(self.origin, Origin::BuiltIn { .. }),
            unsaved: self.has_edits(),
            changed_on_disk: self.on_disk.as_ref().is_ok_and(|bytes| *bytes != self.saved),
            missing: self.on_disk.is_err(),
            can_undo: self.history.can_undo(),
        };
    }

    fn audit(&mut self) {
        self.is_audited = true;
        self.editor.report(self.proof.audited());
    }

    fn show(&mut self, proof: Proof) {
        (self.proof, self.is_audited) = (proof, false);
        self.editor.show(self.proof.scenario.clone());
    }

    fn load(&mut self, bytes: Arc<[u8]>) {
        self.editor.lose_track();
        self.show(self.reader.read(bytes));
        self.audit();
    }

    fn reread_mods(&mut self) {
        self.watch = Watch::new(&self.origin, &self.mods);
        self.reader = Proofreader::new(&self.origin, &self.mods);
        self.load(self.proof.bytes.clone());
    }

    /// Follows the files, unless that would lose edits.
    fn look(&mut self) {
        if self.watch.has_changed() {
            self.editor.say("Reloaded the mod.");
            self.reread_mods();
        }
        let before = std::mem::replace(&mut self.on_disk, disk::read(&self.origin));
        match self.on_disk.clone() {
            Ok(bytes) if bytes == self.saved && before.is_err() => self.editor.say("The file is back."),
            Ok(bytes) if bytes == self.saved => {}
            Ok(bytes) if bytes == self.proof.bytes || !self.has_edits() => self.reload(bytes),
            _ if self.on_disk == before => {}
            Ok(_) => self.editor.warn("The file has changed on disk. Your edits are still here; s lets you choose."),
            Err(problem) => self.editor.warn(format!("{}: {}", self.file_name(), problem.message)),
        }
    }

    fn reload(&mut self, bytes: Arc<[u8]>) {
        if bytes != self.proof.bytes && (self.has_edits() || self.proof.scenario.is_some()) {
            self.history.record(self.proof.bytes.clone(), "Reloaded the file".into());
        }
        self.editor.say(if self.has_edits() { "Reloaded the file; u brings your edits back." } else { "Reloaded." });
        self.saved = bytes.clone();
        self.load(bytes);
    }

    fn edit(&mut self, edit: &Edit, deed: String) -> Result<(), String> {
        let proof = self.reader.revise(&self.proof, edit).map_err(|reason| format!("Not done: {reason}."))?;
        if proof.bytes != self.proof.bytes {
            self.editor.say(format!("{deed}."));
            self.history.record(self.proof.bytes.clone(), deed);
            self.show(proof);
        }
        self.editor.accepted(edit);
        Ok(())
    }

    fn save(&mut self, overwrite: bool) -> Result<(), String> {
        let seen = self.on_disk.clone();
        self.look();
        let theirs = self.on_disk.clone().ok().filter(|bytes| *bytes != self.saved);
        // Leave to overwrite holds only for the version that it was given for.
        if theirs.is_some() && !(overwrite && seen == self.on_disk) {
            self.editor.ask_about_conflict();
            return Ok(());
        }
        if !self.has_edits() && self.on_disk.is_ok() {
            self.editor.say("There is nothing to save.");
            return Ok(());
        }
        store::rewrite(self.origin.name(), &self.proof.bytes).map_err(|error| format!("{error}; S saves a copy."))?;
        if let Some(theirs) = theirs {
            self.history.record(theirs, "Overwrote the file's other changes".into());
        }
        self.note_saved();
        Ok(())
    }

    fn save_as(&mut self, name: &str) -> Result<(), String> {
        let suffix = if name.to_lowercase().ends_with(".toml") { "" } else { ".toml" };
        let path = self.folder().join(format!("{name}{suffix}"));
        disk::create(&path, &self.proof.bytes).map_err(|error| format!("{error}."))?;
        self.origin = Origin::File(path);
        self.note_saved();
        self.reread_mods();
        Ok(())
    }

    fn note_saved(&mut self) {
        self.saved = self.proof.bytes.clone();
        self.on_disk = Ok(self.saved.clone());
        self.editor.say(format!("Saved {}.", self.origin.name().display()));
    }

    fn serve(&mut self, request: Request) -> Result<(), String> {
        match request {
            Request::Edit(edit, deed) => self.edit(&edit, deed)?,
            Request::Undo => {
                let (bytes, deed) = self.history.undo(self.proof.bytes.clone()).ok_or("There is nothing to undo.")?;
                self.editor.say(format!("Undone: {deed}."));
                self.load(bytes);
            }
            Request::Redo => {
                let (bytes, deed) = self.history.redo(self.proof.bytes.clone()).ok_or("There is nothing to redo.")?;
                self.editor.say(format!("Redone: {deed}."));
                self.load(bytes);
            }
            Request::Reload => {
                self.on_disk = disk::read(&self.origin);
                self.reload(self.on_disk.clone().map_err(|problem| problem.message)?);
            }
            Request::Save { overwrite, leave } => {
                self.save(overwrite)?;
                self.is_finished = leave && !self.has_edits();
            }
            Request::SaveAs { name, leave } => {
                self.save_as(&name)?;
                self.is_finished = leave;
            }
            Request::Leave { discard } => {
                if discard {
                    self.saved = self.proof.bytes.clone();
                }
                self.is_finished = true;
            }
        }
        Ok(())
    }
}

impl Program for Preview {
    fn handle(&mut self, input: &Input) {
        if let Some(request) = (!self.is_finished).then(|| self.editor.handle(input)).flatten() {
            self.serve(request).unwrap_or_else(|reason| self.editor.warn(reason));
            self.post_standing();
        }
    }

    fn next_tick(&self) -> Option<Duration> {
        Some(POLL)
    }

    fn tick(&mut self) {
        self.look();
        if !self.is_audited {
            self.audit();
        }
        self.post_standing();
    }

    fn draw(&mut self, screen: &mut Screen) {
        self.editor.draw(screen);
    }

    fn is_finished(&self) -> bool {
        self.is_finished
    }
}
