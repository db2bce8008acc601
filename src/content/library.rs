//! The built-in data with any mods laid over it, and the scenarios that they offer.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use indexmap::{IndexMap, IndexSet};

use super::draft::Draft;
use super::folder::{Mod, empty_file, id_of_file, mod_around};
use super::scenario_layers::{is_whole, stack};
use super::schema::Id;
use super::source::Reading;
use super::tree::{Node, Value};
use super::{
    Catalog, Problem, Problems, Scenario, Source, campaign, closest, id_clashes, installed_mods, saves_and_backups,
    syntax,
};

#[derive(Clone)]
pub struct Library {
    /// The built-in data comes first.
    mods: Vec<Arc<Mod>>,
    /// The game data of all of them, merged.
    data: Node,
    /// The player's folder of mods, which is searched for a scenario that none of `mods` has.
    installed: Option<PathBuf>,
    /// Each scenario's files, to be laid over one another in order.
    scenarios: IndexMap<Id, Vec<Reading>>,
    /// Those of the scenarios that are listed in the tutorial instead.
    lessons: IndexSet<Id>,
    /// A later campaign takes the place of an earlier one with its id.
    pub(super) campaigns: IndexMap<Id, Reading>,
    problems: Problems,
}

/// What a list of scenarios shows of one.
#[derive(Clone, Debug)]
pub struct Summary {
    pub id: Id,
    /// The id serves if the name cannot be read.
    pub name: String,
    /// Faults of syntax, keys and values. Loading it may find more.
    pub problems: Problems,
}

impl Library {
    pub fn builtin() -> Self {
        static BUILTIN: LazyLock<Library> = LazyLock::new(|| {
            let library = Library::of(vec![Arc::new(Mod::builtin())]);
            assert!(!library.problems.has_errors(), "the built-in data is faulty:\n{}", library.problems);
            library
        });
        BUILTIN.clone()
    }

    /// The catalog with no mods. It is built once, on first use.
    pub fn builtin_catalog() -> &'static Catalog {
        static CATALOG: LazyLock<Catalog> =
            LazyLock::new(|| Library::builtin().catalog().expect("the built-in data is sound"));
        &CATALOG
    }

    fn of(mods: Vec<Arc<Mod>>) -> Self {
        let (mut scenarios, mut problems) = (IndexMap::<Id, Vec<Reading>>::new(), Problems::default());
        for layer in &mods {
            problems.absorb(&layer.problems);
            for (id, file) in &layer.scenarios {
                scenarios.entry(id.clone()).or_default().push(file.clone());
            }
        }
        let mut data = mods[0].data.clone();
        let mut campaigns = mods[0].campaigns.clone();
        for layer in &mods[1..] {
            id_clashes::lay_over(&mut data, layer.data.clone(), &[], &mut problems);
            for (id, file) in &layer.campaigns {
                let earlier = campaigns.insert(id.clone(), file.clone());
                if let Some(earlier) = earlier.filter(|_| !mods[0].campaigns.contains_key(id)) {
                    warn_of_namesake(&earlier.source, &file.source, &mut problems);
                }
            }
        }
        let lessons = mods.iter().flat_map(|layer| layer.lessons.clone()).collect();
        Self { mods, data, installed: None, scenarios, lessons, campaigns, problems }
    }

    /// Lets an error about an unknown scenario name the mod in this folder that has it.
    pub fn with_installed(self, folder: Option<&Path>) -> Self {
        Self { installed: folder.map(Path::to_owned), ..self }
    }

    /// The built-in data with each of the mod folders laid over it in turn.
    pub fn open(mods: &[PathBuf]) -> Result<Self, Problems> {
        Self::with_faults(mods).sound()
    }

    /// Like `open`, but it keeps whatever could be read, so that the rest can be checked.
    pub(super) fn with_faults(mods: &[PathBuf]) -> Self {
        mods.iter().fold(Self::builtin(), |library, folder| library.with(folder, usize::MAX).0)
    }

    fn sound(self) -> Result<Self, Problems> {
        if self.problems.has_errors() { Err(self.problems) } else { Ok(self) }
    }

    /// The library with the mod at `path` as its layer number `position`, unless it has that mod already.
    pub(super) fn with(&self, path: &Path, position: usize) -> (Self, Arc<Mod>) {
        let place = path.canonicalize().ok();
        match self.mods.iter().find(|layer| place.is_some() && layer.place == place) {
            Some(layer) => (self.clone(), layer.clone()),
            None => self.with_mod(Mod::read(path), position),
        }
    }

    pub(super) fn with_mod(&self, layer: Mod, position: usize) -> (Self, Arc<Mod>) {
        let (mut mods, layer) = (self.mods.clone(), Arc::new(layer));
        mods.insert(position.min(mods.len()), layer.clone());
        (Self::of(mods).with_installed(self.installed.as_deref()), layer)
    }

    /// The library that a scenario's file is played with: this one, over the mod that the file lies in.
    pub(super) fn around(&self, file: &Path) -> Self {
        mod_around(file).map_or_else(|| self.clone(), |folder| self.with(&folder, 1).0)
    }

    /// What was noticed while reading the mods, such as files that were skipped.
    pub fn problems(&self) -> &Problems {
        &self.problems
    }

    /// Those of `problems`, and the warnings about the game data as a whole.
    pub fn warnings(&self) -> Problems {
        if self.added().is_empty() {
            return self.problems.clone();
        }
        // Errors are left to whatever uses the data, since a scenario or a save may supply what is missing.
        let (_, found) = self.build_catalog();
        if found.has_errors() { self.problems.clone() } else { found }
    }

    /// Those of `warnings`, and those of every scenario that a mod has a file for.
    #[cfg(feature = "serve")]
    pub fn warnings_with_scenarios(&self) -> Problems {
        let mut warnings = self.warnings();
        for id in self.added().iter().flat_map(|layer| layer.scenarios.keys()) {
            if let Ok(scenario) = self.draft(id).finish() {
                warnings.absorb(&scenario.warnings);
            }
        }
        warnings
    }

    /// The files of a scenario, lowest first.
    pub(super) fn files_of(&self, id: &Id) -> &[Reading] {
        self.scenarios.get(id).map_or(&[], Vec::as_slice)
    }

    /// The mods, without the built-in data.
    pub(super) fn added(&self) -> &[Arc<Mod>] {
        &self.mods[1..]
    }

    /// The mods' data files.
    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.added().iter().flat_map(|layer| &layer.files)
    }

    /// The built-in data cut down to some of its tables.
    #[cfg(test)]
    pub(super) fn with_only(&self, keys: &[&str]) -> Self {
        let data = self.data().split_off(keys);
        Self::of(vec![Arc::new(Mod { data, ..Mod::new(None) })])
    }

    /// The library with one more mod, of these paths and texts.
    #[cfg(test)]
    pub fn with_files(&self, files: &[(&str, &str)]) -> Self {
        let mut layer = Mod::new(None);
        files.iter().for_each(|&(path, text)| layer.add(Path::new(path), Source::new(path, text).into()));
        self.with_mod(layer, usize::MAX).0
    }

    pub(super) fn data(&self) -> Node {
        self.data.clone()
    }

    pub fn catalog(&self) -> Result<Catalog, Problems> {
        let (catalog, problems) = self.build_catalog();
        problems.or_value(catalog)
    }

    pub(super) fn build_catalog(&self) -> (Option<Catalog>, Problems) {
        let mut problems = self.problems.clone();
        (Catalog::build(&mut self.data(), &mut problems), problems)
    }

    pub fn scenario_ids(&self) -> impl Iterator<Item = &Id> {
        self.scenarios.keys().filter(|&id| !self.lessons.contains(id))
    }

    /// In the order that they are taken.
    pub fn lesson_ids(&self) -> impl Iterator<Item = &Id> {
        self.lessons.iter()
    }

    /// The lesson with this number or id, or else the one in this file.
    pub fn lesson(&self, name: &str) -> Result<Arc<Scenario>, Problems> {
        let numbered =
            name.trim().parse::<usize>().ok().and_then(|number| self.lessons.get_index(number.checked_sub(1)?));
        let name = numbered.map_or(name, Id::as_str);
        if self.id_of(name).is_none() && !Path::new(name).exists() {
            let remedy = format!("give a number from 1 to {}, as `salient list lessons` shows", self.lessons.len());
            let remedy = self.installed_mod_with(name).unwrap_or(remedy);
            return Err(Problem::in_file(name, "there is no such lesson or file").remedy(remedy).into());
        }
        let scenario = self.scenario(name)?;
        if scenario.lesson.is_none() {
            let problem = Problem::in_file(name, "this scenario is not a lesson");
            return Err(problem.remedy("give it [[lesson.steps]], or start it with `salient play`").into());
        }
        Ok(scenario)
    }

    /// Every scenario's name, without the cost of loading it.
    pub fn summaries(&self) -> impl Iterator<Item = Summary> {
        self.summarise(self.scenario_ids())
    }

    pub fn lesson_summaries(&self) -> impl Iterator<Item = Summary> {
        self.summarise(self.lesson_ids())
    }

    fn summarise<'a>(&'a self, ids: impl Iterator<Item = &'a Id>) -> impl Iterator<Item = Summary> {
        ids.map(|id| {
            let (files, mut problems) = (&self.scenarios[id], Problems::default());
            let (tree, _) = stack(files.iter().map(|file| syntax::parse(file, &mut problems)).collect(), &mut problems);
            let name = match &tree.at("name").value {
                Value::Text(name) if !name.is_empty() => name.clone(),
                _ => id.to_string(),
            };
            Summary { id: id.clone(), name, problems }
        })
    }

    /// The scenario with this id, or else the one in this file, which is read afresh.
    pub fn scenario(&self, id_or_path: &str) -> Result<Arc<Scenario>, Problems> {
        let path = Path::new(id_or_path);
        if let Some(id) = self.id_of(id_or_path) {
            self.draft(id).finish()
        } else if self.campaigns.contains_key(id_or_path) || campaign::is_campaign_file(path) {
            Err(Problem::in_file(id_or_path, "this is a campaign, not a scenario")
                .remedy("name one of its battles")
                .into())
        } else if path.is_dir() {
            let problem = Problem::in_file(id_or_path, "this is a folder, not a scenario");
            Err(problem.remedy("name a file in it, or give it as --mod and name one of its scenarios").into())
        } else if path.exists() {
            saves_and_backups::refuse_save(path)?;
            self.around(path).draft_file(path, Reading::of_file(path)).finish()
        } else {
            Err(self.no_such(id_or_path).into())
        }
    }

    pub(super) fn id_of(&self, name: &str) -> Option<&Id> {
        Some(self.scenarios.get_key_value(&name.parse::<Id>().ok()?)?.0)
    }

    pub(super) fn no_such(&self, name: &str) -> Problem {
        let problem = Problem::in_file(name, "there is no such scenario or file");
        if let Some(remedy) = self.installed_mod_with(name) {
            return problem.remedy(remedy);
        }
        let file = format!("{name}.toml");
        match name.parse::<Id>() {
            _ if Path::new(&file).is_file() => problem.remedy(format!("did you mean `{file}`?")),
            Ok(_) => problem.suggest(name, self.scenario_ids().chain(self.campaigns.keys()).map(Id::as_str)),
            Err(_) => problem.remedy("check the path; `salient list scenarios` shows those that need none"),
        }
    }

    /// The advice for a scenario, lesson or campaign that only a mod not in use has.
    fn installed_mod_with(&self, name: &str) -> Option<String> {
        let id: Id = name.parse().ok()?;
        let owner = installed_mods(self.installed.as_deref()?).into_iter().find(|installed| {
            let read = Mod::read(&installed.folder);
            read.scenarios.contains_key(&id) || read.campaigns.contains_key(&id)
        })?;
        let owner = if owner.id.contains(' ') { format!("\"{}\"", owner.id) } else { owner.id };
        Some(format!("the installed mod {owner} has it: add `--mod {owner}`"))
    }

    pub fn scenario_from(&self, id: Id, source: &Arc<Source>) -> Result<Arc<Scenario>, Problems> {
        self.draft_from(id, &[source.clone().into()], |_| {}).finish()
    }

    pub(super) fn draft(&self, id: &Id) -> Draft {
        self.draft_with(id, |_| {})
    }

    /// Like `draft`, but `revise` may change the scenario's tree before it is resolved.
    pub(super) fn draft_with(&self, id: &Id, revise: impl FnOnce(&mut Node)) -> Draft {
        self.draft_from(id.clone(), &self.scenarios[id], revise)
    }

    /// A file of one of the mods takes its place among that scenario's files. Any other stands alone.
    pub(super) fn draft_file(&self, path: &Path, reading: Reading) -> Draft {
        let real = path.canonicalize().ok();
        let is_it = |file: &Reading| real.is_some() && Path::new(&file.source.name).canonicalize().ok() == real;
        let known = self.scenarios.iter().find_map(|(id, files)| Some((id, files, files.iter().position(is_it)?)));
        let (id, files) = match known {
            Some((id, files, index)) => {
                let mut files = files.clone();
                files[index] = reading;
                (id.clone(), files)
            }
            None => (id_of_file(path), vec![reading]),
        };
        self.draft_from(id, &files, |_| {})
    }

    fn draft_from(&self, id: Id, files: &[Reading], revise: impl FnOnce(&mut Node)) -> Draft {
        let mut problems = self.problems.clone();
        let layers: Vec<Node> = files.iter().map(|file| syntax::parse(file, &mut problems)).collect();
        self.check_layers(&id, &layers, &mut problems);
        let own_mods = self.added().iter().filter(|layer| layer.scenarios.contains_key(&id));
        let own_files: Vec<&PathBuf> = own_mods.flat_map(|layer| &layer.files).collect();
        Draft::assemble(id, layers, self.data(), &own_files, problems, revise)
    }

    /// Reports empty files, two mods' scenarios that share an id, and changes to a scenario whose id is mistyped.
    fn check_layers(&self, id: &Id, layers: &[Node], problems: &mut Problems) {
        for file in layers.iter().skip(1).map(|layer| &layer.span) {
            if file.source.text.trim().is_empty() && !problems.is_torn(file) {
                problems.push(empty_file(&file.source.name));
            }
        }
        let whole: Vec<&Node> = layers.iter().filter(|layer| is_whole(layer)).collect();
        if !self.mods[0].scenarios.contains_key(id) {
            whole.windows(2).for_each(|pair| warn_of_namesake(&pair[0].span.source, &pair[1].span.source, problems));
        }
        let [only] = layers else { return };
        let has = |key: &str| only.entries().any(|(written, _)| written.eq_ignore_ascii_case(key));
        if has("map") || has("date") || problems.is_torn(&only.span) {
            return;
        }
        let others = self.scenarios.keys().filter(|&other| other != id).map(Id::as_str);
        if let Some(near) = closest(id.as_str(), others) {
            let problem = Problem::in_file(&only.span.source.name, format!("there is no scenario `{id}` to change"));
            problems.push(problem.remedy(format!("did you mean `{near}`? Name the file {near}.toml")));
        }
    }
}

fn warn_of_namesake(earlier: &Source, later: &Source, problems: &mut Problems) {
    if earlier.text != later.text {
        let message = format!("this takes the place of {}, which has the same id", earlier.name);
        problems.push(Problem::in_file(&later.name, message).as_warning().remedy("rename one of the files"));
    }
}
