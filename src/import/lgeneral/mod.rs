//! LGeneral's data folder: scenarios, with the maps, terrain, nations and unit types that they name.

mod campaign;
mod campaign_states;
mod map;
mod scenario;
mod syntax;
mod terrain;
#[cfg(test)]
mod tests;
mod unit_types;
mod victory;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use campaign::ScenarioInfo;
use syntax::LGeneralNode;
use terrain::TerrainFile;

use super::data::ImportedData;
use super::folder::{self, ImportFolder};
use super::imported_mod::ImportedMod;
use super::notes::{FileLocation, ImportNote, ImportNotes};
use super::{ImportOptions, licence, text};
use crate::content::schema::Id;

/// The most nations, terrains, weathers or movement types in a file.
const MAX_ENTRIES: usize = 200;
/// The limit on each of those in the whole mod. It leaves room for the built-in ones.
const MAX_IN_MOD: usize = 900;
/// How many terrains the borders of a data set's maps may add: one for each look.
const EDGE_TERRAINS: usize = 17;

/// The files that a scenario takes its data from. Scenarios that name the same files share a `DataSet`.
#[derive(PartialEq)]
struct DataFiles {
    nations: PathBuf,
    terrain: PathBuf,
    units: Vec<PathBuf>,
}

/// The converted data of one `DataFiles`, with the new id for each of LGeneral's.
struct DataSet {
    files: DataFiles,
    terrain_file: TerrainFile,
    nations: HashMap<String, Id>,
    unit_types: HashMap<String, Id>,
}

struct LGeneralReader<'a> {
    folder: &'a ImportFolder,
    options: &'a ImportOptions,
    /// One for each entry of `imported.data`.
    sets: Vec<DataSet>,
    maps: BTreeSet<PathBuf>,
    /// One for each entry of `imported.battles`.
    scenario_infos: Vec<ScenarioInfo>,
    imported: ImportedMod,
}

pub fn read(
    folder: &ImportFolder,
    scenarios: &ImportFolder,
    options: &ImportOptions,
) -> Result<ImportedMod, ImportNote> {
    let is_other = |path: &PathBuf| {
        let backup = path.as_os_str().as_encoded_bytes().ends_with(b"~");
        backup || ["bak", "bmp", "md", "orig", "png", "txt"].iter().any(|end| folder::has_extension(path, end))
    };
    let files: Vec<PathBuf> = scenarios.files().into_iter().filter(|path| !is_other(path)).collect();
    if files.is_empty() {
        return Err(FileLocation::file(&scenarios.path).note("there is no scenario in this folder"));
    }
    let mut reader = LGeneralReader {
        folder,
        options,
        sets: Vec::new(),
        maps: BTreeSet::new(),
        scenario_infos: Vec::new(),
        imported: ImportedMod::new("LGeneral"),
    };
    for path in files {
        if let Err(error) = reader.read_scenario(&path, scenarios) {
            reader.imported.notes.error(error);
            let name = path.strip_prefix(&folder.path).unwrap_or(&path);
            reader.imported.notes.omit(format!("{}, because of an error", name.display()));
        }
    }
    let campaigns = folder.subfolder("campaigns").map(|folder| folder.files()).unwrap_or_default();
    for path in campaigns.into_iter().filter(|path| !is_other(path)) {
        let name = text::name(&folder::stem(&path));
        match campaign::read(&path, &reader.imported.battles, &reader.scenario_infos, &mut reader.imported.notes) {
            Ok(def) => reader.imported.add_campaign(&name, def),
            // This is not an error, since LGeneral comes with Panzer General's campaign but without its scenarios.
            Err(error) if error.message.ends_with(ImportedMod::NOT_IMPORTED) => {
                reader.imported.notes.omit(format!("the campaign `{name}`, because {}", error.message));
            }
            Err(error) => {
                reader.imported.notes.error(error);
                reader.imported.notes.omit(format!("the campaign `{name}`, because of an error"));
            }
        }
    }
    reader.note_omissions();
    let mut imported = reader.imported;
    let prefixes: Vec<&str> = imported.data.iter().map(|data| data.prefix.as_str()).collect();
    imported.about.name = format!("LGeneral: {}", prefixes.join(", "));
    licence::add_credits(&mut imported, folder);
    Ok(imported)
}

impl LGeneralReader<'_> {
    /// Finds the file `name` in the subfolder `kind`. An error is reported at `entry`.
    fn find(&self, kind: &str, name: &str, entry: &LGeneralNode) -> Result<PathBuf, ImportNote> {
        self.folder.subfolder(kind).and_then(|folder| folder.find(name)).map_err(|message| entry.at.note(message))
    }

    fn named_by(&self, kind: &str, entry: &LGeneralNode) -> Result<PathBuf, ImportNote> {
        self.find(kind, entry.value(), entry)
    }

    fn read_scenario(&mut self, path: &Path, scenarios: &ImportFolder) -> Result<(), ImportNote> {
        let root = LGeneralNode::read(path)?;
        // A scenario that names no map or unit file holds their keys itself.
        let map_path = root.get("map").map(|entry| self.named_by("maps", entry)).transpose()?;
        let map = map_path.as_deref().map(LGeneralNode::read).transpose()?;
        let map = map.as_ref().unwrap_or(&root);
        self.maps.extend(map_path);
        let mut units = vec![path.to_owned()];
        if let Some(files) = root.get("unit_db") {
            units = vec![self.named_by("units", files.require("main")?)?];
            for name in files.list("add").iter().take(MAX_ENTRIES) {
                units.push(self.find("units", name, files)?);
            }
        }
        let nations = self.named_by("nations", root.require("nation_db")?)?;
        let sources = DataFiles { nations, terrain: self.named_by("maps", map.require("terrain_db")?)?, units };

        let index = match self.sets.iter().position(|set| set.files == sources) {
            Some(index) => index,
            None => self.add_set(sources)?,
        };
        let ImportedMod { data, notes, .. } = &mut self.imported;
        let set = &self.sets[index];
        let data = &mut data[index];
        let imported_map = map::read(map, &set.terrain_file, data, notes)?;
        let (def, labels) = scenario::read(&root, &imported_map, set, data, self.options, notes)?;
        let rules = unit_types::rules(data);

        let human = root.section("players").iter().position(|player| player.text("control") != "cpu").unwrap_or(0);
        let human = def.sides.keys().nth(human).expect("each player is a side").clone();
        let file = path.strip_prefix(&scenarios.path).unwrap_or(path).to_string_lossy().replace('\\', "/");
        self.scenario_infos.push(ScenarioInfo { file, human, labels });
        self.imported.add_battle(&root.at, &path.file_name().unwrap_or_default().to_string_lossy(), def, rules);
        Ok(())
    }

    fn add_set(&mut self, sources: DataFiles) -> Result<usize, ImportNote> {
        let nation_file = LGeneralNode::read(&sources.nations)?;
        let terrain_file = LGeneralNode::read(&sources.terrain)?;
        let unit_files = sources.units.iter().map(|path| LGeneralNode::read(path)).collect::<Result<Vec<_>, _>>()?;
        let mut data = ImportedData::new(
            self.options.prefix.as_deref().unwrap_or(&folder::stem(&sources.units[0])),
            &self.imported.data,
        );
        let notes = &mut self.imported.notes;
        let mut nations = HashMap::new();
        for nation in entries(&nation_file, "nations", MAX_ENTRIES, notes)? {
            nations.insert(nation.name.clone(), data.add_nation(&nation.name, &nation.title()));
        }
        let movement = unit_types::movement(&unit_files[0], &mut data, notes)?;
        let tiles = TerrainFile::read(&terrain_file, &movement, &mut data, notes)?;
        let unit_types = unit_types::read(&unit_files, &movement, &nations, &mut data, notes)?;
        terrain::check_costs(&terrain_file, &movement, &data, notes)?;
        if self.options.no_purchases {
            for kind in data.unit_types.values_mut() {
                kind.nation = None;
                kind.from = None;
                kind.until = None;
            }
        }
        let size =
            |data: &ImportedData| (data.terrain.len() + EDGE_TERRAINS).max(data.nations.len()).max(data.movement.len());
        if self.imported.data.iter().chain([&data]).map(size).sum::<usize>() > MAX_IN_MOD {
            let message = "one mod cannot hold so many sets of data; import fewer scenarios at once";
            return Err(unit_files[0].at.note(message));
        }
        self.sets.push(DataSet { files: sources, terrain_file: tiles, nations, unit_types });
        self.imported.data.push(data);
        Ok(self.sets.len() - 1)
    }

    fn note_omissions(&mut self) {
        let files = |kind| self.folder.subfolder(kind).map(|folder| folder.files()).unwrap_or_default();
        let notes = &mut self.imported.notes;
        let unused = |path: &&PathBuf| !self.maps.contains(*path) && !folder::has_extension(path, "tdb");
        match files("maps").iter().filter(unused).count() {
            0 => {}
            count => notes.omit(format!("maps that no scenario uses ({count})")),
        }
        notes.omit("pictures, sounds and the wording of victory messages");
        notes.omit(
            "LGeneral's own formulas for supply, experience and the pace of entrenchment; the classic rules apply",
        );
    }
}

/// The children of a section that is keyed by ids. If an id is repeated, the first is kept.
fn entries<'a>(
    file: &'a LGeneralNode,
    section: &str,
    most: usize,
    notes: &mut ImportNotes,
) -> Result<Vec<&'a LGeneralNode>, ImportNote> {
    let section = file.require(section)?;
    if !(1..=most).contains(&section.children.len()) {
        return Err(section.at.note(format!("`{}` must have 1 to {most} entries", section.name)));
    }
    let mut seen = BTreeSet::new();
    let (firsts, repeats): (Vec<_>, Vec<_>) = section.children.iter().partition(|entry| seen.insert(&entry.name));
    for entry in repeats {
        notes.warn(&entry.at, format!("`{}` is in `{}` twice; the first is kept", entry.name, section.name));
    }
    Ok(firsts)
}
