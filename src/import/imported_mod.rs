//! A converted mod, and writing it out.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Value, json};

use super::data::{BUILTIN, ImportedData};
use super::licence::LICENCE_FILE;
use super::notes::{FileLocation, ImportNote, ImportNotes};
use super::text;
use crate::content::schema::{CampaignDef, Id, ModDef, Rules, ScenarioDef};
use crate::content::{Diagnostics, Library, Severity, write};
use crate::store::{self, IfExists};

/// The first line of `mod.toml`, which marks a folder as an earlier import.
const IMPORT_MARKER: &str = "# Made by `salient import`.";

pub struct ImportedMod {
    game: &'static str,
    pub about: ModDef,
    pub licence_text: Option<String>,
    pub data: Vec<ImportedData>,
    pub battles: Vec<ImportedBattle>,
    campaigns: Vec<(Id, CampaignDef)>,
    pub notes: ImportNotes,
}

pub struct ImportedBattle {
    pub id: Id,
    /// The name of its source file, which campaigns refer to it by.
    source: String,
    pub def: ScenarioDef,
    rules: Rules,
}

/// What an import did.
#[derive(Debug, Serialize)]
pub struct ImportReport {
    pub game: &'static str,
    pub out: String,
    pub authors: String,
    pub licence: String,
    pub scenarios: Vec<Id>,
    pub campaigns: Vec<Id>,
    pub unit_types: usize,
    pub terrain: usize,
    pub nations: usize,
    pub not_carried_over: Vec<String>,
    pub warnings: Vec<ImportNote>,
    pub errors: Vec<ImportNote>,
}

/// The part of `ours` that differs from `usual`, if any.
fn difference(ours: Value, usual: &Value) -> Option<Value> {
    if ours == *usual {
        return None;
    }
    let Value::Object(table) = ours else { return Some(ours) };
    let changed = table.into_iter().filter_map(|(key, value)| difference(value, &usual[&key]).map(|rest| (key, rest)));
    Some(changed.collect())
}

impl ImportedMod {
    /// The end of the error message for a campaign that names a missing scenario.
    pub const NOT_IMPORTED: &str = "was not imported";

    pub fn new(game: &'static str) -> Self {
        let about = ModDef {
            format: Some(ModDef::FORMAT),
            description: format!("Imported from {game}."),
            ..Default::default()
        };
        Self {
            game,
            about,
            licence_text: None,
            data: Vec::new(),
            battles: Vec::new(),
            campaigns: Vec::new(),
            notes: ImportNotes::default(),
        }
    }

    /// Adds a scenario, with an id made from its file's name. The rules' limits are raised to allow its units.
    pub fn add_battle(&mut self, at: &FileLocation, name: &str, def: ScenarioDef, mut rules: Rules) {
        // A mod's scenario with a built-in id would be merged into the built-in one.
        let builtin = Library::builtin();
        let taken =
            |id: &Id| builtin.scenario_ids().chain(self.battles.iter().map(|other| &other.id)).any(|other| other == id);
        let id = text::unused_id(name, 2, taken);
        if id != text::id(name) {
            self.notes.warn(at, format!("there is a scenario `{}` already, so this one is `{id}`", text::id(name)));
        }
        for unit in &def.units {
            rules.reinforcement.max_strength = rules.reinforcement.max_strength.max(unit.strength.unwrap_or(0));
            rules.experience.cap = rules.experience.cap.max(unit.experience);
        }
        self.battles.push(ImportedBattle { id, source: name.into(), def, rules });
    }

    /// The scenario that came from the file that a campaign names at `at`.
    pub fn battle_from(&self, name: &str, at: &FileLocation) -> Result<(&Id, &ScenarioDef), ImportNote> {
        match self.battles.iter().find(|battle| battle.source.eq_ignore_ascii_case(name)) {
            Some(battle) => Ok((&battle.id, &battle.def)),
            None => Err(at.note(format!("the scenario `{}` {}", text::name(name), Self::NOT_IMPORTED))),
        }
    }

    pub fn add_campaign(&mut self, name: &str, def: CampaignDef) {
        let builtin = Library::builtin();
        let others = || self.battles.iter().map(|battle| &battle.id).chain(self.campaigns.iter().map(|(id, _)| id));
        let id = text::unused_id(name, 2, |id| builtin.scenario_ids().chain(others()).any(|other| other == id));
        self.campaigns.push((id, def));
    }

    /// Each file's path in the mod, and its text. `mod.toml` is first.
    pub fn files(&self) -> Vec<(PathBuf, String)> {
        let about = write::document(&json!({ "mod": self.about }));
        let mut files = vec![("mod.toml".into(), format!("{IMPORT_MARKER}\n\n{about}"))];
        files.extend(self.licence_text.clone().map(|terms| (LICENCE_FILE.into(), terms)));
        for data in &self.data {
            for (key, table) in [
                ("movement", json!(data.movement)),
                ("terrain", json!(data.terrain)),
                ("nations", json!(data.nations)),
                ("unit_types", json!(data.unit_types)),
            ] {
                if table != json!({}) {
                    let path = Path::new("data").join(format!("{}_{key}.toml", data.prefix));
                    files.push((path, write::document(&json!({ key: table }))));
                }
            }
        }
        for (id, def) in &self.campaigns {
            files.push((Path::new("campaigns").join(format!("{id}.toml")), write::document(def)));
        }
        for ImportedBattle { id, def, rules, .. } in &self.battles {
            let mut document = json!(def);
            document["rules"] = difference(json!(rules), &json!(BUILTIN.rules)).unwrap_or_default();
            files.push((Path::new("scenarios").join(format!("{id}.toml")), write::document(&document)));
        }
        files
    }

    pub fn save(mut self, out: &Path, force: bool) -> Result<ImportReport, ImportNote> {
        let mut files = self.files();
        let if_exists = if force { IfExists::Replace } else { IfExists::Refuse };
        files.retain(|(path, text)| !store::has_contents(&out.join(path), text.as_bytes()));
        check_output_folder(out, &files, if_exists)?;
        for (path, text) in &files {
            let written = store::write_locked(&out.join(path), text.as_bytes(), if_exists);
            written.map_err(|error| FileLocation::file(out).note(error.to_string()))?;
        }
        for fault in self.load_errors(out) {
            self.notes.error(fault);
        }
        let count = |size: fn(&ImportedData) -> usize| self.data.iter().map(size).sum();
        Ok(ImportReport {
            game: self.game,
            out: out.display().to_string(),
            authors: self.about.authors,
            licence: self.about.licence,
            scenarios: self.battles.into_iter().map(|battle| battle.id).collect(),
            campaigns: self.campaigns.into_iter().map(|(id, _)| id).collect(),
            unit_types: count(|data| data.unit_types.len()),
            terrain: count(|data| data.terrain.len()),
            nations: count(|data| data.nations.len()),
            not_carried_over: self.notes.not_carried_over.into_iter().collect(),
            warnings: self.notes.warnings,
            errors: self.notes.errors,
        })
    }

    /// Loads the written mod as the game would, and returns the errors.
    pub fn load_errors(&self, out: &Path) -> Vec<ImportNote> {
        let failures: Vec<Diagnostics> = match Library::open(&[out.to_owned()]) {
            Ok(library) if self.battles.is_empty() => library.catalog().err().into_iter().collect(),
            Ok(library) => {
                let battles = self.battles.iter().filter_map(|battle| library.scenario(battle.id.as_str()).err());
                battles.chain(self.campaigns.iter().filter_map(|(id, _)| library.campaign(id).err())).collect()
            }
            Err(diagnostics) => vec![diagnostics],
        };
        let errors =
            failures.iter().flat_map(Diagnostics::iter).filter(|diagnostic| diagnostic.severity == Severity::Error);
        errors
            .map(|error| ImportNote { file: error.file.clone(), line: error.line(), message: error.message.clone() })
            .collect()
    }
}

fn is_earlier_import(folder: &Path) -> bool {
    let manifest = folder.join("mod.toml");
    manifest.is_file() && std::fs::read(manifest).is_ok_and(|bytes| text::decode(&bytes).starts_with(IMPORT_MARKER))
}

/// Returns an error, before anything is written, if writing to the folder could destroy somebody's work.
fn check_output_folder(out: &Path, files: &[(PathBuf, String)], if_exists: IfExists) -> Result<(), ImportNote> {
    let at = FileLocation::file(out);
    if out.as_os_str().is_empty() {
        return Err(at.note("name a folder to write the mod in"));
    }
    if !out.exists() {
        return Ok(());
    }
    let mut entries = out.read_dir().map_err(|error| at.note(format!("cannot use it as a folder: {error}")))?;
    if entries.next().is_some() && !is_earlier_import(out) {
        return Err(at.note("this folder holds other files; choose a new or empty one"));
    }
    for (path, _) in files {
        let path = out.join(path);
        let Err(error) = store::check_writable(&path, if_exists) else { continue };
        let message = if error.kind() == ErrorKind::AlreadyExists {
            "importing again would change this file; choose another folder, or add --force to replace it".into()
        } else {
            format!("cannot write it: {error}")
        };
        return Err(FileLocation::file(&path).note(message));
    }
    Ok(())
}
