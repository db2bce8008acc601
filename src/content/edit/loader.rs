//! Reading one version of a scenario's file, saved or not, among the data that it is played with.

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
    /// That of the scenario with this id or path, whether or not it is sound. `installed` is the player's
    /// folder of mods.
    pub fn find(id_or_path: &str, mods: &[PathBuf], installed: Option<&Path>) -> Result<Self, Diagnostics> {
        let library = Library::open_despite_errors(mods).with_installed(installed);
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
        // Of the files that are laid over one another, the map's is the one to edit, unless it is built in.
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

    /// What messages call it.
    pub fn name(&self) -> &Path {
        let (Self::File(name) | Self::BuiltIn { name, .. }) = self;
        name
    }
}

fn collect_file_names<'a>(node: &'a TomlNode, names: &mut Vec<&'a str>) {
    names.push(&node.span.source.name);
    node.entries().for_each(|(_, inner)| collect_file_names(inner, names));
}

/// Reads versions of one file, with its mods as they were when this was made.
pub struct ScenarioLoader {
    library: Library,
    path: PathBuf,
}

/// One version of the file, and what it means.
pub struct ScenarioVersion {
    pub bytes: Arc<[u8]>,
    /// `None` if there are errors.
    pub scenario: Option<Arc<Scenario>>,
    pub diagnostics: Diagnostics,
    tree: TomlNode,
    history: LayerChanges,
}

impl ScenarioLoader {
    pub fn new(origin: &ScenarioOrigin, mods: &[PathBuf]) -> Self {
        let library = Library::open_despite_errors(mods);
        let library = if let ScenarioOrigin::File(path) = origin { library.for_file(path) } else { library };
        Self { library, path: origin.name().into() }
    }

    pub fn read(&self, bytes: Arc<[u8]>) -> ScenarioVersion {
        let file_text = FileText::decode(&self.path.display().to_string(), &bytes);
        let ScenarioDraft { scenario, tree, history, diagnostics } = self.library.draft_file(&self.path, file_text);
        ScenarioVersion {
            bytes,
            scenario: scenario.filter(|_| !diagnostics.has_errors()).map(Arc::new),
            diagnostics,
            tree,
            history,
        }
    }

    /// The version after an edit, or why the edit cannot be made.
    pub fn apply_edit(&self, version: &ScenarioVersion, edit: &ScenarioEdit) -> Result<ScenarioVersion, String> {
        let (scenario, (text, form)) = version
            .scenario
            .as_ref()
            .zip(FileEncoding::decode(&version.bytes))
            .ok_or("mend the errors in the file first")?;
        let subject = edit.key_path();
        // Its entries would not be where the list in this file has them.
        if let Some(change) = version.history.changed.get(subject[0]) {
            let key = change.text();
            let file = &change.source.name;
            return Err(format!("`{}` is changed by `{key}` in {file}: edit that by hand", subject[0]));
        }
        let written = subject.iter().try_fold(&version.tree, |node, key| node.get(key));
        if let Some(other) = written.map(|node| &node.span.source.name).filter(|name| Path::new(name) != self.path) {
            return Err(format!("`{}` comes from another file, {other}", subject.join(".")));
        }
        let text = edit.apply(&text, scenario).ok_or("the file's layout here is one to edit by hand")?;
        let revised = self.read(form.encode(&text).into());
        let error = revised.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error);
        match error.map(|error| (&error.message, &error.remedy)) {
            Some((message, Some(remedy))) => Err(format!("{message}; {remedy}")),
            Some((message, None)) => Err(message.clone()),
            None => Ok(revised),
        }
    }
}

impl ScenarioVersion {
    /// Its problems, with the warnings that take searches of the map to find.
    pub fn audit(&self) -> Diagnostics {
        let mut diagnostics = self.diagnostics.clone();
        if let Some(scenario) = &self.scenario {
            audit::run(scenario, &self.tree, &mut diagnostics);
        }
        diagnostics
    }
}
