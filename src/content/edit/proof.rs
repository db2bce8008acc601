//! Reading one version of a scenario's file, saved or not, among the data that it is played with.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Edit;
use super::form::Form;
use crate::content::draft::Draft;
use crate::content::folder::{BUILT_IN, id_of_file};
use crate::content::scenario_layers::History;
use crate::content::source::Reading;
use crate::content::tree::Node;
use crate::content::{Library, Problem, Problems, Scenario, Severity, audit};

/// Where a scenario's text is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    File(PathBuf),
    BuiltIn { name: PathBuf, text: String },
}

impl Origin {
    /// That of the scenario with this id or path, whether or not it is sound. `installed` is the player's
    /// folder of mods.
    pub fn find(id_or_path: &str, mods: &[PathBuf], installed: Option<&Path>) -> Result<Self, Problems> {
        let library = Library::with_faults(mods).with_installed(installed);
        let Some(id) = library.id_of(id_or_path) else {
            return match Path::new(id_or_path) {
                path if path.is_file() => Ok(Self::File(path.into())),
                path if path.exists() => {
                    let problem = Problem::in_file(id_or_path, "this is not a scenario's file");
                    Err(problem.remedy("name a .toml file, or an id from `salient list scenarios`").into())
                }
                _ => Err(library.no_such(id_or_path).into()),
            };
        };
        // Of the files that are laid over one another, the map's is the one to edit, unless it is built in.
        let Draft { tree, problems, .. } = library.draft(id);
        let mut names = vec![tree.at("map").at("grid").span.source.name.as_str()];
        sources(&tree, &mut names);
        names.extend(problems.iter().map(|problem| &*problem.file).filter(|file| id_of_file(Path::new(file)) == *id));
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

fn sources<'a>(node: &'a Node, names: &mut Vec<&'a str>) {
    names.push(&node.span.source.name);
    node.entries().for_each(|(_, inner)| sources(inner, names));
}

/// Reads versions of one file, with its mods as they were when this was made.
pub struct Proofreader {
    library: Library,
    path: PathBuf,
}

/// One version of the file, and what it means.
pub struct Proof {
    pub bytes: Arc<[u8]>,
    /// `None` if there are errors.
    pub scenario: Option<Arc<Scenario>>,
    pub problems: Problems,
    tree: Node,
    history: History,
}

impl Proofreader {
    pub fn new(origin: &Origin, mods: &[PathBuf]) -> Self {
        let library = Library::with_faults(mods);
        let library = if let Origin::File(path) = origin { library.around(path) } else { library };
        Self { library, path: origin.name().into() }
    }

    pub fn read(&self, bytes: Arc<[u8]>) -> Proof {
        let reading = Reading::of_bytes(&self.path.display().to_string(), &bytes);
        let Draft { scenario, tree, history, problems } = self.library.draft_file(&self.path, reading);
        Proof { bytes, scenario: scenario.filter(|_| !problems.has_errors()).map(Arc::new), problems, tree, history }
    }

    /// The version after an edit, or why the edit cannot be made.
    pub fn revise(&self, proof: &Proof, edit: &Edit) -> Result<Proof, String> {
        let (scenario, (text, form)) =
            proof.scenario.as_ref().zip(Form::decode(&proof.bytes)).ok_or("mend the errors in the file first")?;
        let subject = edit.subject();
        // Its entries would not be where the list in this file has them.
        if let Some(change) = proof.history.changed.get(subject[0]) {
            let (key, file) = (change.text(), &change.source.name);
            return Err(format!("`{}` is changed by `{key}` in {file}: edit that by hand", subject[0]));
        }
        let written = subject.iter().try_fold(&proof.tree, |node, key| node.get(key));
        if let Some(other) = written.map(|node| &node.span.source.name).filter(|name| Path::new(name) != self.path) {
            return Err(format!("`{}` comes from another file, {other}", subject.join(".")));
        }
        let text = edit.apply(&text, scenario).ok_or("the file's layout here is one to edit by hand")?;
        let revised = self.read(form.encode(&text).into());
        let error = revised.problems.iter().find(|problem| problem.severity == Severity::Error);
        match error.map(|error| (&error.message, &error.remedy)) {
            Some((message, Some(remedy))) => Err(format!("{message}; {remedy}")),
            Some((message, None)) => Err(message.clone()),
            None => Ok(revised),
        }
    }
}

impl Proof {
    /// Its problems, with the warnings that take searches of the map to find.
    pub fn audited(&self) -> Problems {
        let mut problems = self.problems.clone();
        if let Some(scenario) = &self.scenario {
            audit::run(scenario, &self.tree, &mut problems);
        }
        problems
    }
}
