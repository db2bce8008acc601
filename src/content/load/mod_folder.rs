//! A mod: a folder of data files and scenarios.
//!
//! Files name no other files and links are not followed, so nothing outside the folder is read.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use indexmap::{IndexMap, IndexSet};

use super::tree::{TomlNode, TomlValue};
use super::{list_changes, saves_and_backups, syntax};
use crate::content::checks::validate;
use crate::content::diagnostics::source::FileText;
use crate::content::schema::json_schema::{CATALOG, FileKind, SCENARIO};
use crate::content::schema::{CatalogDef, Id, ModDef};
use crate::content::{Diagnostic, Diagnostics, SourceFile};

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

/// What messages put before the name of a built-in file.
pub(crate) const BUILT_IN: &str = "(built in) ";
pub const MANIFEST: &str = "mod.toml";
pub const SCENARIOS: &str = "scenarios";
const CAMPAIGNS: &str = "campaigns";
const LESSONS: &str = "lessons";
/// Hidden folders that tools make, and that nobody expects to be read.
const TOOL_FOLDERS: [&str; 7] = [".git", ".github", ".hg", ".jj", ".svn", ".idea", ".vscode"];

pub const MAX_MOD_FILES: usize = 5000;
const MAX_MOD_BYTES: usize = 128 << 20;
const MAX_FOLDER_DEPTH: usize = 8;

#[derive(Debug)]
pub(crate) struct Mod {
    /// Where it really lies, so that it is known by any other path to it.
    pub canonical_path: Option<PathBuf>,
    pub data: TomlNode,
    /// The files that `data` came from.
    pub files: Vec<PathBuf>,
    pub scenarios: IndexMap<Id, FileText>,
    /// Those of its scenarios that lie in its folder of lessons.
    pub lessons: IndexSet<Id>,
    pub campaigns: IndexMap<Id, FileText>,
    /// Those of its folder and its data. A scenario's are found when it is asked for.
    pub diagnostics: Diagnostics,
}

/// The built-in files, each with its path within a mod.
pub fn builtin_files() -> Vec<(&'static Path, &'static [u8])> {
    let mut files: Vec<_> = DATA.files().chain(DATA.dirs().flat_map(Dir::files)).collect();
    files.sort_by_key(|file| file.path());
    files.into_iter().map(|file| (file.path(), file.contents())).collect()
}

/// The id of the scenario or campaign in a file: its name in plain letters.
pub(crate) fn id_of_file(path: &Path) -> Id {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let plain: String = stem.chars().take(64).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    plain.parse().or("scenario".parse()).expect("the fallback is an id")
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"))
}

/// A lesson is a scenario too.
fn is_scenarios_folder(name: &OsStr) -> bool {
    name.eq_ignore_ascii_case(SCENARIOS) || is_lessons_folder(name)
}

fn is_lessons_folder(name: &OsStr) -> bool {
    name.eq_ignore_ascii_case(LESSONS)
}

fn is_campaigns_folder(name: &OsStr) -> bool {
    name.eq_ignore_ascii_case(CAMPAIGNS)
}

/// What a file is, to judge by its keys.
pub(crate) fn kind_of(file: &TomlNode) -> FileKind {
    if file.entries().any(|(key, _)| key.eq_ignore_ascii_case("steps")) {
        return FileKind::Campaign;
    }
    let own: Vec<String> = (file.entries().map(|(key, _)| key.to_lowercase()))
        .filter(|key| {
            SCENARIO["properties"].get(key).is_some() && !["name", "description", "authors"].contains(&key.as_str())
        })
        .collect();
    // One such key alone is likelier a slip, as [units.x] is for [unit_types.x].
    let telling = own.len() > 1 || own.iter().any(|key| ["map", "sides", "turns", "date"].contains(&key.as_str()));
    if telling || list_changes::has_changes(file) { FileKind::Scenario } else { FileKind::Data }
}

pub(crate) fn empty_file_warning(name: &str) -> Diagnostic {
    Diagnostic::in_file(name, "the file is empty").as_warning().remedy("save it again from your editor, or remove it")
}

fn newer_mod_format(file: &TomlNode) -> Option<Diagnostic> {
    newer_format_at(file, &["mod", "format"], "mod")
}

/// A scenario or a campaign may travel without a mod, so one of a later format says so itself.
pub(super) fn newer_file_format(file: &TomlNode, kind: &str) -> Option<Diagnostic> {
    newer_format_at(file, &["format"], kind)
}

/// It is asked before the keys are checked and put in lower case.
fn newer_format_at(file: &TomlNode, keys: &[&str], kind: &str) -> Option<Diagnostic> {
    let number = keys.iter().try_fold(file, |table, wanted| {
        table.entries().find_map(|(key, node)| key.eq_ignore_ascii_case(wanted).then_some(node))
    })?;
    let TomlNode { value: TomlValue::Integer(format), span, .. } = number else { return None };
    let newest = ModDef::FORMAT.into();
    (*format > newest).then(|| Diagnostic::newer_format(span, kind, *format, newest))
}

impl Mod {
    pub fn new(place: Option<PathBuf>) -> Self {
        let data = TomlNode::root(&SourceFile::new(BUILT_IN, ""));
        let (scenarios, lessons, campaigns) = Default::default();
        Self {
            canonical_path: place,
            data,
            files: Vec::new(),
            scenarios,
            lessons,
            campaigns,
            diagnostics: Diagnostics::default(),
        }
    }

    pub fn builtin() -> Self {
        let mut builtin = Self::new(None);
        for (path, bytes) in builtin_files().into_iter().filter(|(path, _)| is_toml(path)) {
            builtin.add(path, FileText::decode(&format!("{BUILT_IN}{}", path.display()), bytes));
        }
        builtin
    }

    /// Reads a mod's folder, or a single file as a mod of its own.
    pub fn read(path: &Path) -> Self {
        if let Err(diagnostic) = saves_and_backups::refuse_save(path) {
            return Self { diagnostics: diagnostic.into(), ..Self::new(path.canonicalize().ok()) };
        }
        if path.is_file() {
            return Self::from_file(path, FileText::read(path));
        }
        let mut read = Self::new(path.canonicalize().ok());
        let mut files = Vec::new();
        let name = path.display().to_string();
        let too_large =
            Diagnostic::in_file(&name, format!("a mod may hold at most {MAX_MOD_FILES} files and 128 MB of TOML"))
                .remedy("give the mod a folder of its own");
        if collect_files(path, Path::new(""), &mut files, &mut { MAX_MOD_FILES }, &mut read.diagnostics).is_none() {
            return Self { diagnostics: too_large.into(), ..read };
        }
        if files.is_empty() && !read.diagnostics.has_errors() {
            let diagnostic = Diagnostic::in_file(&name, "this folder holds no .toml file");
            read.diagnostics.push(diagnostic.remedy("`salient new mod FOLDER` makes a start"));
        }
        // Nothing else in a mod of a newer format need make sense.
        let manifest =
            find_manifest(path).map(|file| syntax::parse(&FileText::read(&file), &mut Diagnostics::default()));
        if let Some(newer) = manifest.as_ref().and_then(newer_mod_format) {
            return Self { diagnostics: newer.into(), ..Self::new(read.canonical_path) };
        }
        let mut bytes = 0;
        // Backups are read last, when it is known what they repeat.
        let backups =
            saves_and_backups::take_backups(&mut files).into_iter().map(|(file, original)| (file, Some(original)));
        for (inside, original) in files.into_iter().map(|file| (file, None)).chain(backups) {
            let file_text = FileText::read(&path.join(&inside));
            bytes += file_text.source.text.len();
            if bytes > MAX_MOD_BYTES {
                return Self { diagnostics: too_large.into(), ..Self::new(read.canonical_path) };
            }
            read.add_file(&inside, file_text, original.as_deref());
        }
        read
    }

    pub fn from_file(path: &Path, file_text: FileText) -> Self {
        let mut read = Self::new(path.canonicalize().ok());
        read.add(Path::new(path.file_name().unwrap_or_default()), file_text);
        read
    }

    pub fn add(&mut self, inside: &Path, file_text: FileText) {
        self.add_file(inside, file_text, None);
    }

    /// `original` is the file that this one is named as a backup of, if any.
    fn add_file(&mut self, inside: &Path, file_text: FileText, original: Option<&Path>) {
        if inside.iter().next().is_some_and(is_campaigns_folder) {
            return self.add_campaign(inside, file_text);
        }
        if inside.iter().next().is_some_and(is_scenarios_folder) {
            return self.add_scenario(inside, file_text);
        }
        let mut diagnostics = Diagnostics::default();
        let mut file = syntax::parse(&file_text, &mut diagnostics);
        if let Some(newer) = newer_mod_format(&file) {
            return self.diagnostics.push(newer);
        }
        match kind_of(&file) {
            FileKind::Scenario => return self.add_scenario(inside, file_text),
            FileKind::Campaign => return self.add_campaign(inside, file_text),
            FileKind::Data => {}
        }
        if file_text.error.is_none() && file_text.source.text.trim().is_empty() && inside != Path::new(MANIFEST) {
            diagnostics.push(empty_file_warning(&file_text.source.name));
        }
        validate::check_values(&mut file, &CATALOG, &mut diagnostics);
        if let Some(original) = original {
            saves_and_backups::drop_repeats(&mut file, &self.data, original, &mut diagnostics);
        }
        self.data.visit_overrides(&file, &mut |under, over| {
            let message = format!("this replaces the value that {} gives", under.span.source.name);
            diagnostics.push(Diagnostic::warning(&over.key, message).remedy("set it in one file of the mod only"));
        });
        self.data.merge(file);
        self.files.push(file_text.source.name.clone().into());
        self.diagnostics.merge(&diagnostics);
    }

    fn add_campaign(&mut self, inside: &Path, file_text: FileText) {
        let id = id_of_file(inside);
        let name = file_text.source.name.clone();
        if let Some(other) = self.campaigns.insert(id.clone(), file_text) {
            let message = format!("this takes the place of {}, which has the id `{id}` too", other.source.name);
            let remedy = "a campaign's id is its file name in plain letters: rename the file";
            self.diagnostics.push(Diagnostic::in_file(&name, message).as_warning().remedy(remedy));
        }
    }

    fn add_scenario(&mut self, inside: &Path, file_text: FileText) {
        let wanted = id_of_file(inside);
        let mut id = wanted.clone();
        if let Some(holder) = self.scenarios.get(&wanted) {
            let numbered = (self.scenarios.len() + 1..).filter_map(|n| format!("{wanted:.56}_{n}").parse().ok());
            id = numbered.into_iter().find(|id: &Id| !self.scenarios.contains_key(id)).expect("numbers do not run out");
            let message = format!("{} has the id `{wanted}` too, so this one is `{id}`", holder.source.name);
            let diagnostic = Diagnostic::in_file(&file_text.source.name, message).as_warning();
            self.diagnostics
                .push(diagnostic.remedy("a scenario's id is its file name in plain letters: rename the file"));
        }
        self.lessons.extend(inside.iter().next().is_some_and(is_lessons_folder).then(|| id.clone()));
        self.scenarios.insert(id, file_text);
    }
}

/// Collects the TOML files under `inside`, in order. It fails on meeting more entries than `allowance`.
fn collect_files(
    root: &Path,
    inside: &Path,
    files: &mut Vec<PathBuf>,
    allowance: &mut usize,
    diagnostics: &mut Diagnostics,
) -> Option<()> {
    let folder = root.join(inside);
    let mut entries = match folder.read_dir().and_then(|all| all.take(*allowance + 1).collect::<Result<Vec<_>, _>>()) {
        Ok(entries) => entries,
        Err(error) => {
            let name = if inside.as_os_str().is_empty() { root } else { &folder }.display().to_string();
            diagnostics.push(
                Diagnostic::in_file(&name, format!("cannot read it: {error}")).remedy("check its name and permissions"),
            );
            return Some(());
        }
    };
    *allowance = allowance.checked_sub(entries.len())?;
    entries.sort_by_key(|entry| entry.file_name());
    for entry in entries {
        let path = inside.join(entry.file_name());
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is = |test: fn(&std::fs::FileType) -> bool| entry.file_type().as_ref().is_ok_and(test);
        let is_folder = is(std::fs::FileType::is_dir);
        let is_file = is(std::fs::FileType::is_file);
        let (why, remedy) = match name.starts_with('.') {
            // Editors and macOS leave such files beside the real ones.
            true if TOOL_FOLDERS.contains(&name.as_str()) || name.starts_with("._") || name.starts_with(".#") => {
                continue;
            }
            true if is_folder || is_toml(&path) => ("it is hidden", "take the dot off its name to have it read"),
            true => continue,
            _ if is(std::fs::FileType::is_symlink) => {
                ("it is a link, which could lead out of the mod", "put a copy in its place")
            }
            _ if is_folder && path.iter().count() > MAX_FOLDER_DEPTH => {
                ("it lies too deep", "move it nearer the top of the mod")
            }
            _ if is_folder => {
                collect_files(root, &path, files, allowance, diagnostics)?;
                continue;
            }
            // A mod may keep saves as its tests.
            _ if is_toml(&path) && saves_and_backups::is_save(&entry.path()) => continue,
            _ if is_toml(&path) && is_file => {
                files.push(path);
                continue;
            }
            _ if is_toml(&path) => ("it is not an ordinary file", "put a file in its place"),
            _ if name.ends_with(".toml.txt") => ("its name ends in .txt", "rename it so that it ends in .toml"),
            _ => continue,
        };
        let diagnostic = Diagnostic::in_file(&entry.path().display().to_string(), format!("skipped, because {why}"));
        diagnostics.push(diagnostic.as_warning().remedy(remedy));
    }
    Some(())
}

/// The TOML files directly in a folder.
fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten().take(MAX_MOD_FILES);
    let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    files.map(|entry| entry.path()).filter(|path| is_toml(path))
}

pub(super) fn find_manifest(folder: &Path) -> Option<PathBuf> {
    files_in(folder).find(|path| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST)))
}

/// Whether a folder's TOML files, and those of the folders in it, all look like a mod's.
fn holds_only_data(folder: &Path) -> bool {
    let is_data = |path: &PathBuf| {
        let text = FileText::read(path).source.text.to_lowercase();
        let mut starts = text.lines().map(|line| line.trim_start_matches(['[', ' ', '\t']));
        starts.any(|line| CatalogDef::KEYS.iter().chain(&["mod"]).any(|key| line.starts_with(key)))
    };
    let mut files = Vec::new();
    let small = collect_files(folder, Path::new(""), &mut files, &mut 200, &mut Diagnostics::default()).is_some();
    files
        .retain(|inside| !inside.iter().next().is_some_and(|top| is_scenarios_folder(top) || is_campaigns_folder(top)));
    small && !files.is_empty() && files.iter().all(|inside| is_data(&folder.join(inside)))
}

/// The folder of the mod that a file is part of. A mod is known by its `mod.toml`, or else by having
/// the file among its `scenarios` and nothing but game data beside them.
pub fn enclosing_mod(file: &Path) -> Option<PathBuf> {
    let parent = file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let real = parent.canonicalize().ok()?;
    let mut ancestors = real.ancestors().take(MAX_FOLDER_DEPTH + 1).enumerate();
    // A `mod.toml` far above claims only what lies in its folders of scenarios and campaigns.
    let marked = ancestors.find_map(|(levels, folder)| {
        let top = real.strip_prefix(folder).ok()?.iter().next();
        let is_near = levels <= 2 || top.is_some_and(|top| is_scenarios_folder(top) || is_campaigns_folder(top));
        (is_near && find_manifest(folder).is_some()).then_some(folder)
    });
    let above_scenarios =
        || real.ancestors().take(2).find(|folder| folder.file_name().is_some_and(is_scenarios_folder))?.parent();
    let has_scenarios = |folder: &&Path| folder.join(SCENARIOS).is_dir();
    let above_campaigns =
        || real.parent().filter(|_| real.file_name().is_some_and(is_campaigns_folder)).filter(has_scenarios);
    let root =
        marked.or_else(|| above_scenarios().filter(|folder| holds_only_data(folder))).or_else(above_campaigns)?;
    // Messages should call its files as the user does.
    let as_written = file.ancestors().skip(1).find(|folder| folder.canonicalize().is_ok_and(|folder| folder == root));
    Some(as_written.unwrap_or(root).to_owned())
}

/// Whether a file lies where only scenarios do.
pub(crate) fn is_in_scenarios_folder(file: &Path) -> bool {
    is_in_folder(file, is_scenarios_folder)
}

pub(super) fn is_in_campaigns_folder(file: &Path) -> bool {
    is_in_folder(file, is_campaigns_folder)
}

fn is_in_folder(file: &Path, folder: fn(&OsStr) -> bool) -> bool {
    std::path::absolute(file).is_ok_and(|file| file.parent().and_then(Path::file_name).is_some_and(folder))
}
