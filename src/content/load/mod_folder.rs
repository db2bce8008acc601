//! Reads a mod: a folder of data files, scenarios and campaigns.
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
use crate::sort::StableSort;

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

/// The prefix of a built-in file's name in messages.
pub(crate) const BUILT_IN: &str = "(built in) ";
pub const MANIFEST: &str = "mod.toml";
pub const SCENARIOS: &str = "scenarios";
const CAMPAIGNS: &str = "campaigns";
const LESSONS: &str = "lessons";
/// Hidden folders that tools make, and that nobody expects to be read.
const TOOL_FOLDERS: [&str; 7] = [".git", ".github", ".hg", ".jj", ".svn", ".idea", ".vscode"];

pub const MAX_MOD_FILES: usize = 5000;
pub const MAX_MOD_BYTES: usize = 128 << 20;
pub const MAX_FOLDER_DEPTH: usize = 8;

#[derive(Debug)]
pub(crate) struct Mod {
    /// Identifies the mod, whichever path it is named by.
    pub canonical_path: Option<PathBuf>,
    pub data: TomlNode,
    /// The files that `data` came from.
    pub files: Vec<PathBuf>,
    pub scenarios: IndexMap<Id, FileText>,
    /// The ids of the scenarios in its `lessons` folder.
    pub lessons: IndexSet<Id>,
    pub campaigns: IndexMap<Id, FileText>,
    /// Diagnostics about its folder and its data files. Scenarios are checked only when they are loaded.
    pub diagnostics: Diagnostics,
}

/// The built-in files, each with its path within a mod.
pub fn builtin_files() -> Vec<(&'static Path, &'static [u8])> {
    let mut files: Vec<_> = DATA.files().chain(DATA.dirs().flat_map(Dir::files)).collect();
    files.stable_sort_by_key(|file| file.path());
    files.into_iter().map(|file| (file.path(), file.contents())).collect()
}

/// The id of the scenario or campaign in a file: the file's stem, with `_` for anything but letters and digits.
pub(crate) fn id_of_file(path: &Path) -> Id {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let plain: String = stem.chars().take(64).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    plain.parse().or("scenario".parse()).expect("the fallback is an id")
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"))
}

/// The folder of lessons counts too, since a lesson is a scenario.
fn is_scenarios_folder(name: &OsStr) -> bool {
    name.eq_ignore_ascii_case(SCENARIOS) || is_lessons_folder(name)
}

fn is_lessons_folder(name: &OsStr) -> bool {
    name.eq_ignore_ascii_case(LESSONS)
}

fn is_campaigns_folder(name: &OsStr) -> bool {
    name.eq_ignore_ascii_case(CAMPAIGNS)
}

/// Guesses the kind of a file from its keys.
pub(crate) fn kind_of(file: &TomlNode) -> FileKind {
    if file.entries().any(|(key, _)| key.eq_ignore_ascii_case("steps")) {
        return FileKind::Campaign;
    }
    let is_scenario_key = |key: &String| {
        SCENARIO["properties"].get(key).is_some() && !["name", "description", "authors"].contains(&key.as_str())
    };
    let scenario_keys: Vec<String> =
        file.entries().map(|(key, _)| key.to_lowercase()).filter(is_scenario_key).collect();
    // Most scenario keys are more likely a typo when they stand alone, as [units.x] is for [unit_types.x].
    let has_decisive_key = scenario_keys.iter().any(|key| ["map", "sides", "turns", "date"].contains(&key.as_str()));
    if scenario_keys.len() > 1 || has_decisive_key || list_changes::has_changes(file) {
        FileKind::Scenario
    } else {
        FileKind::Data
    }
}

pub(crate) fn empty_file_warning(name: &str) -> Diagnostic {
    Diagnostic::in_file(name, "the file is empty").as_warning().remedy("save it again from your editor, or remove it")
}

fn newer_mod_format(file: &TomlNode) -> Option<Diagnostic> {
    newer_format_at(file, &["mod", "format"], "mod")
}

/// Returns an error if a scenario or campaign is in a newer format. Each has its own `format` key, because it may be
/// shared without a mod.
pub(super) fn newer_file_format(file: &TomlNode, kind: &str) -> Option<Diagnostic> {
    newer_format_at(file, &["format"], kind)
}

/// Keys are matched in any letter case, because this runs before validation puts them in lower case.
fn newer_format_at(file: &TomlNode, keys: &[&str], kind: &str) -> Option<Diagnostic> {
    let mut node = file;
    for wanted in keys {
        (_, node) = node.entries().find(|(key, _)| key.eq_ignore_ascii_case(wanted))?;
    }
    let TomlNode { value: TomlValue::Integer(format), span, .. } = node else { return None };
    let newest = ModDef::FORMAT.into();
    (*format > newest).then(|| Diagnostic::newer_format(span, kind, *format, newest))
}

impl Mod {
    pub fn new(canonical_path: Option<PathBuf>) -> Self {
        let data = TomlNode::root(&SourceFile::new(BUILT_IN, ""));
        Self {
            canonical_path,
            data,
            files: Vec::new(),
            scenarios: IndexMap::new(),
            lessons: IndexSet::new(),
            campaigns: IndexMap::new(),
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
        Self::read_with(path, None)
    }

    /// Like `read`, but as if the folder held a file that is not written yet, given by its path within the mod.
    pub fn read_with(path: &Path, unwritten: Option<(&Path, &FileText)>) -> Self {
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
        let mut entries_left = MAX_MOD_FILES;
        if collect_files(path, Path::new(""), &mut files, &mut entries_left, &mut read.diagnostics).is_none() {
            return Self { diagnostics: too_large.into(), ..read };
        }
        if let Some((inside, _)) = unwritten
            && !files.iter().any(|file| file == inside)
        {
            let position = files.partition_point(|file| file.as_path() < inside);
            files.insert(position, inside.into());
        }
        if files.is_empty() && !read.diagnostics.has_errors() {
            let diagnostic = Diagnostic::in_file(&name, "this folder holds no .toml file");
            read.diagnostics.push(diagnostic.remedy("`salient new mod FOLDER` makes a start"));
        }
        // The other files of a mod in a newer format are not read, since they would give misleading errors.
        let manifest =
            find_manifest(path).map(|file| syntax::parse(&FileText::read(&file), &mut Diagnostics::default()));
        if let Some(newer) = manifest.as_ref().and_then(newer_mod_format) {
            return Self { diagnostics: newer.into(), ..Self::new(read.canonical_path) };
        }
        let mut bytes = 0;
        // Backups are read last, so that what they repeat from the other files can be dropped.
        let backups =
            saves_and_backups::take_backups(&mut files).into_iter().map(|(file, original)| (file, Some(original)));
        for (inside, original) in files.into_iter().map(|file| (file, None)).chain(backups) {
            let file_text = match unwritten {
                Some((file, text)) if file == inside => text.clone(),
                _ => FileText::read(&path.join(&inside)),
            };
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

    /// `inside` is the file's path within the mod. `original` is the file that it seems to be a backup of, if any.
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
            let mut numbered = (self.scenarios.len() + 1..).filter_map(|n| format!("{wanted:.56}_{n}").parse().ok());
            id = numbered.find(|id: &Id| !self.scenarios.contains_key(id)).expect("numbers do not run out");
            let message = format!("{} has the id `{wanted}` too, so this one is `{id}`", holder.source.name);
            let diagnostic = Diagnostic::in_file(&file_text.source.name, message).as_warning();
            self.diagnostics
                .push(diagnostic.remedy("a scenario's id is its file name in plain letters: rename the file"));
        }
        if inside.iter().next().is_some_and(is_lessons_folder) {
            self.lessons.insert(id.clone());
        }
        self.scenarios.insert(id, file_text);
    }
}

/// Collects the TOML files under `root/inside`, sorted by name. Returns `None` after more than `allowance` entries.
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
    entries.stable_sort_by_key(|entry| entry.file_name());
    for entry in entries {
        let path = inside.join(entry.file_name());
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is = |test: fn(&std::fs::FileType) -> bool| entry.file_type().as_ref().is_ok_and(test);
        let is_folder = is(std::fs::FileType::is_dir);
        let (why, remedy) = if name.starts_with('.') {
            // Editors and macOS leave `._` and `.#` files beside the real ones.
            let is_from_tool =
                TOOL_FOLDERS.contains(&name.as_str()) || name.starts_with("._") || name.starts_with(".#");
            if is_from_tool || !(is_folder || is_toml(&path)) {
                continue;
            }
            ("it is hidden", "take the dot off its name to have it read")
        } else if is(std::fs::FileType::is_symlink) {
            ("it is a link, which could lead out of the mod", "put a copy in its place")
        } else if is_folder {
            if path.iter().count() <= MAX_FOLDER_DEPTH {
                collect_files(root, &path, files, allowance, diagnostics)?;
                continue;
            }
            ("it lies too deep", "move it nearer the top of the mod")
        } else if is_toml(&path) {
            // A mod may keep saves as its tests.
            if saves_and_backups::is_save(&entry.path()) {
                continue;
            }
            if is(std::fs::FileType::is_file) {
                files.push(path);
                continue;
            }
            ("it is not an ordinary file", "put a file in its place")
        } else if name.ends_with(".toml.txt") {
            ("its name ends in .txt", "rename it so that it ends in .toml")
        } else {
            continue;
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

/// Whether a folder is small, and all its TOML files besides scenarios and campaigns look like game data.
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

/// The folder of the mod that a file is part of, if any. A mod is recognised by its `mod.toml`, or else by its layout.
pub fn enclosing_mod(file: &Path) -> Option<PathBuf> {
    let parent = file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let real = parent.canonicalize().ok()?;
    let root = mod_with_manifest(&real).or_else(|| mod_without_manifest(&real))?;
    // Keep the path as the user wrote it, for messages.
    let as_written = file.ancestors().skip(1).find(|folder| folder.canonicalize().is_ok_and(|folder| folder == root));
    Some(as_written.unwrap_or(root).to_owned())
}

/// The nearest folder at or above `folder` that has a `mod.toml`.
fn mod_with_manifest(folder: &Path) -> Option<&Path> {
    for (levels, ancestor) in folder.ancestors().take(MAX_FOLDER_DEPTH + 1).enumerate() {
        // A `mod.toml` more than two levels up counts only for its folders of scenarios and campaigns.
        let top = folder.strip_prefix(ancestor).ok()?.iter().next();
        let counts = levels <= 2 || top.is_some_and(|top| is_scenarios_folder(top) || is_campaigns_folder(top));
        if counts && find_manifest(ancestor).is_some() {
            return Some(ancestor);
        }
    }
    None
}

/// The parent of a `scenarios` folder with only game data beside it, or of a `campaigns` folder with `scenarios` beside
/// it.
fn mod_without_manifest(folder: &Path) -> Option<&Path> {
    let scenarios = folder.ancestors().take(2).find(|folder| folder.file_name().is_some_and(is_scenarios_folder));
    if let Some(root) = scenarios.and_then(Path::parent)
        && holds_only_data(root)
    {
        return Some(root);
    }
    let root = folder.parent()?;
    let is_campaigns_of_mod = folder.file_name().is_some_and(is_campaigns_folder) && root.join(SCENARIOS).is_dir();
    is_campaigns_of_mod.then_some(root)
}

/// Whether a file is directly in a folder called `scenarios` or `lessons`.
pub(crate) fn is_in_scenarios_folder(file: &Path) -> bool {
    is_in_folder(file, is_scenarios_folder)
}

pub(super) fn is_in_campaigns_folder(file: &Path) -> bool {
    is_in_folder(file, is_campaigns_folder)
}

fn is_in_folder(file: &Path, folder: fn(&OsStr) -> bool) -> bool {
    std::path::absolute(file).is_ok_and(|file| file.parent().and_then(Path::file_name).is_some_and(folder))
}
