//! Loads versions of the scenario file being edited, saved or not, together with its game data.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::ScenarioEdit;
use super::encoding::FileEncoding;
use crate::content::checks::audit;
use crate::content::diagnostics::source::FileText;
use crate::content::load::draft::ScenarioDraft;
use crate::content::load::mod_folder::{BUILT_IN, id_of_file};
use crate::content::load::scenario_layers::LayerChanges;
use crate::content::load::tree::TomlNode;
use crate::content::{Diagnostic, Diagnostics, Library, Scenario, Severity};

/// Where a scenario's text is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScenarioOrigin {
    File(PathBuf),
    BuiltIn { name: PathBuf, text: String },
}

impl ScenarioOrigin {
    /// Finds the scenario with this id or path, even if it has errors. `installed` is the player's folder of mods.
    pub fn find(id_or_path: &str, mods: &[PathBuf], installed: Option<&Path>) -> Result<Self, Diagnostics> {
        let library = Library::open_despite_errors(mods, installed);
        let Some(id) = library.id_of(id_or_path) else {
            return match Path::new(id_or_path) {
                path if path.is_file() => Ok(Self::File(path.into())),
                path if path.exists() => {
                    let diagnostic = Diagnostic::in_file(id_or_path, "this is not a scenario's file");
                    Err(diagnostic.remedy("name a .toml file, or an id from `salient list scenarios`").into())
                }
                _ => Err(library.unknown_scenario(id_or_path).into()),
            };
        };
        // If the scenario has several files, edit the one with the map, or else any other that is not built in.
        let ScenarioDraft { tree, diagnostics, .. } = library.draft(id);
        let mut names = vec![tree.at("map").at("grid").span.source.name.as_str()];
        collect_file_names(&tree, &mut names);
        names.extend(
            diagnostics.iter().map(|diagnostic| &*diagnostic.file).filter(|file| id_of_file(Path::new(file)) == *id),
        );
        Ok(match names.into_iter().find(|name| !name.starts_with(BUILT_IN)) {
            Some(name) => Self::File(name.into()),
            None => Self::BuiltIn { name: tree.span.source.name.clone().into(), text: tree.span.source.text.clone() },
        })
    }

    /// Its name in messages.
    pub fn name(&self) -> &Path {
        let (Self::File(name) | Self::BuiltIn { name, .. }) = self;
        name
    }
}

fn collect_file_names<'a>(node: &'a TomlNode, names: &mut Vec<&'a str>) {
    names.push(&node.span.source.name);
    for (_, inner) in node.entries() {
        collect_file_names(inner, names);
    }
}

/// Loads versions of one scenario file. The mods are read once, when the loader is made.
pub struct ScenarioLoader {
    library: Library,
    path: PathBuf,
}

/// One version of the file, and the result of loading it.
pub struct ScenarioVersion {
    pub bytes: Arc<[u8]>,
    /// `None` if there are errors.
    pub scenario: Option<Arc<Scenario>>,
    pub diagnostics: Diagnostics,
    tree: TomlNode,
    history: LayerChanges,
}

impl ScenarioLoader {
    pub fn new(origin: &ScenarioOrigin, mods: &[PathBuf], installed: Option<&Path>) -> Self {
        let library = Library::open_despite_errors(mods, installed);
        let library = if let ScenarioOrigin::File(path) = origin { library.for_file(path) } else { library };
        Self { library, path: origin.name().into() }
    }

    pub fn read(&self, bytes: Arc<[u8]>) -> ScenarioVersion {
        let file_text = FileText::decode(&self.path.display().to_string(), &bytes);
        let ScenarioDraft { scenario, tree, history, diagnostics } = self.library.draft_file(&self.path, file_text);
        ScenarioVersion {
            bytes,
            scenario: if diagnostics.has_errors() { None } else { scenario.map(Arc::new) },
            diagnostics,
            tree,
            history,
        }
    }

    /// Fails if the value that these keys lead to is not this file's alone.
    fn check_is_own(&self, version: &ScenarioVersion, keys: &[&str]) -> Result<(), String> {
        // If another file adds or removes entries, their indices do not match those of the list in this file.
        if let Some(change) = version.history.changed.get(keys[0]) {
            let key = change.text();
            let file = &change.source.name;
            return Err(format!("`{}` is changed by `{key}` in {file}: edit that by hand", keys[0]));
        }
        let mut files = Vec::new();
        if let Some(written) = version.tree.descend(keys) {
            collect_file_names(written, &mut files);
        }
        match files.into_iter().find(|file| Path::new(file) != self.path) {
            Some(other) => Err(format!("`{}` comes from another file, {other}", keys.join("."))),
            None => Ok(()),
        }
    }

    /// Returns the version after an edit, or the reason why the edit cannot be made.
    pub fn apply_edit(&self, version: &ScenarioVersion, edit: &ScenarioEdit) -> Result<ScenarioVersion, String> {
        let (Some(scenario), Some((text, encoding))) = (&version.scenario, FileEncoding::decode(&version.bytes)) else {
            return Err("mend the errors in the file first".into());
        };
        for path in edit.key_paths() {
            self.check_is_own(version, &path)?;
        }
        let text = edit.apply(&text, scenario).ok_or("the file's layout here is one to edit by hand")?;
        let revised = self.read(encoding.encode(&text).into());
        let Some(error) = revised.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error) else {
            return Ok(revised);
        };
        Err(match &error.remedy {
            Some(remedy) => format!("{}; {remedy}", error.message),
            None => error.message.clone(),
        })
    }
}

impl ScenarioVersion {
    /// Its diagnostics, including the warnings that need searches of the map.
    pub fn audit(&self) -> Diagnostics {
        let mut diagnostics = self.diagnostics.clone();
        if let Some(scenario) = &self.scenario {
            audit::run(scenario, &self.tree, &mut diagnostics);
        }
        diagnostics
    }
}
