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

use campaign::Origin;
use syntax::Node;
use terrain::Tiles;

use super::data::Data;
use super::folder::{self, Folder};
use super::notes::{At, Note, Notes};
use super::package::Package;
use super::{Options, credit, text};
use crate::content::schema::Id;

/// The most nations, terrains, weathers or movement types in a file.
const MAX_ENTRIES: usize = 200;
/// The most of each in the whole mod, which leaves room for the built-in ones.
const MAX_IN_MOD: usize = 900;
/// The terrains that the rings of a set's maps may add, one for each look.
const EDGE_TERRAINS: usize = 17;

/// The files that a scenario takes its data from. Scenarios that name the same ones share a `Set`.
#[derive(PartialEq)]
struct Sources {
    nations: PathBuf,
    terrain: PathBuf,
    units: Vec<PathBuf>,
}

/// What LGeneral's ids became.
struct Set {
    sources: Sources,
    tiles: Tiles,
    nations: HashMap<String, Id>,
    unit_types: HashMap<String, Id>,
}

struct Reader<'a> {
    folder: &'a Folder,
    options: &'a Options,
    /// One for each `Data` of the package.
    sets: Vec<Set>,
    maps: BTreeSet<PathBuf>,
    /// One for each battle of the package.
    origins: Vec<Origin>,
    package: Package,
}

pub fn read(folder: &Folder, scenarios: &Folder, options: &Options) -> Result<Package, Note> {
    let is_other = |path: &PathBuf| {
        let backup = path.as_os_str().as_encoded_bytes().ends_with(b"~");
        backup || ["bak", "bmp", "md", "orig", "png", "txt"].iter().any(|end| folder::has_extension(path, end))
    };
    let files: Vec<PathBuf> = scenarios.files().into_iter().filter(|path| !is_other(path)).collect();
    if files.is_empty() {
        return Err(At::file(&scenarios.path).note("there is no scenario in this folder"));
    }
    let mut reader = Reader {
        folder,
        options,
        sets: Vec::new(),
        maps: BTreeSet::new(),
        origins: Vec::new(),
        package: Package::new("LGeneral"),
    };
    for path in files {
        if let Err(fault) = reader.scenario(&path, scenarios) {
            reader.package.notes.error(fault);
            let name = path.strip_prefix(&folder.path).unwrap_or(&path);
            reader.package.notes.lose(format!("{}, because of an error", name.display()));
        }
    }
    let campaigns = folder.inner("campaigns").map(|folder| folder.files()).unwrap_or_default();
    for path in campaigns.into_iter().filter(|path| !is_other(path)) {
        let name = text::name(&folder::stem(&path));
        match campaign::read(&path, &reader.package.battles, &reader.origins, &mut reader.package.notes) {
            Ok(def) => reader.package.add_campaign(&name, def),
            // No error, since LGeneral comes with Panzer General's campaign but without its scenarios.
            Err(fault) if fault.message.ends_with(Package::NOT_IMPORTED) => {
                reader.package.notes.lose(format!("the campaign `{name}`, because {}", fault.message));
            }
            Err(fault) => {
                reader.package.notes.error(fault);
                reader.package.notes.lose(format!("the campaign `{name}`, because of an error"));
            }
        }
    }
    reader.list_the_rest();
    let mut package = reader.package;
    let prefixes: Vec<&str> = package.data.iter().map(|data| data.prefix.as_str()).collect();
    package.about.name = format!("LGeneral: {}", prefixes.join(", "));
    credit::give(&mut package, folder);
    Ok(package)
}

impl Reader<'_> {
    /// The file `name` in the folder for its kind, which `entry` asks for.
    fn find(&self, kind: &str, name: &str, entry: &Node) -> Result<PathBuf, Note> {
        self.folder.inner(kind).and_then(|folder| folder.find(name)).map_err(|message| entry.at.note(message))
    }

    fn named_by(&self, kind: &str, entry: &Node) -> Result<PathBuf, Note> {
        self.find(kind, entry.value(), entry)
    }

    fn scenario(&mut self, path: &Path, scenarios: &Folder) -> Result<(), Note> {
        let root = Node::read(path)?;
        // A scenario that names no map or unit file holds their keys itself.
        let map_path = root.get("map").map(|entry| self.named_by("maps", entry)).transpose()?;
        let map = map_path.as_deref().map(Node::read).transpose()?;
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
        let sources = Sources { nations, terrain: self.named_by("maps", map.require("terrain_db")?)?, units };

        let index = match self.sets.iter().position(|set| set.sources == sources) {
            Some(index) => index,
            None => self.add_set(sources)?,
        };
        let Package { data, notes, .. } = &mut self.package;
        let (set, data) = (&self.sets[index], &mut data[index]);
        let chart = map::read(map, &set.tiles, data, notes)?;
        let (def, labels) = scenario::read(&root, &chart, set, data, self.options, notes)?;
        let rules = unit_types::rules(data);

        let human = root.section("players").iter().position(|player| player.text("control") != "cpu").unwrap_or(0);
        let human = def.sides.keys().nth(human).expect("each player is a side").clone();
        let file = path.strip_prefix(&scenarios.path).unwrap_or(path).to_string_lossy().replace('\\', "/");
        self.origins.push(Origin { file, human, labels });
        self.package.add_battle(&root.at, &path.file_name().unwrap_or_default().to_string_lossy(), def, rules);
        Ok(())
    }

    fn add_set(&mut self, sources: Sources) -> Result<usize, Note> {
        let (nation_file, terrain_file) = (Node::read(&sources.nations)?, Node::read(&sources.terrain)?);
        let unit_files = sources.units.iter().map(|path| Node::read(path)).collect::<Result<Vec<_>, _>>()?;
        let mut data =
            Data::new(self.options.prefix.as_deref().unwrap_or(&folder::stem(&sources.units[0])), &self.package.data);
        let notes = &mut self.package.notes;
        let mut nations = HashMap::new();
        for nation in entries(&nation_file, "nations", MAX_ENTRIES, notes)? {
            nations.insert(nation.name.clone(), data.add_nation(&nation.name, &nation.title()));
        }
        let movement = unit_types::movement(&unit_files[0], &mut data, notes)?;
        let tiles = Tiles::read(&terrain_file, &movement, &mut data, notes)?;
        let unit_types = unit_types::read(&unit_files, &movement, &nations, &mut data, notes)?;
        terrain::check_costs(&terrain_file, &movement, &data, notes)?;
        if self.options.no_purchases {
            for kind in data.unit_types.values_mut() {
                kind.nation = None;
                kind.from = None;
                kind.until = None;
            }
        }
        let size = |data: &Data| (data.terrain.len() + EDGE_TERRAINS).max(data.nations.len()).max(data.movement.len());
        if self.package.data.iter().chain([&data]).map(size).sum::<usize>() > MAX_IN_MOD {
            return Err(unit_files[0]
                .at
                .note("one mod cannot hold so many sets of data; import fewer scenarios at once"));
        }
        self.sets.push(Set { sources, tiles, nations, unit_types });
        self.package.data.push(data);
        Ok(self.sets.len() - 1)
    }

    fn list_the_rest(&mut self) {
        let files = |kind| self.folder.inner(kind).map(|folder| folder.files()).unwrap_or_default();
        let notes = &mut self.package.notes;
        let unused = |path: &&PathBuf| !self.maps.contains(*path) && !folder::has_extension(path, "tdb");
        match files("maps").iter().filter(unused).count() {
            0 => {}
            count => notes.lose(format!("maps that no scenario uses ({count})")),
        }
        notes.lose("pictures, sounds and the wording of victory messages");
        notes.lose(
            "LGeneral's own formulas for supply, experience and the pace of entrenchment; the classic rules apply",
        );
    }
}

/// The children of a section that is keyed by ids. Of two with one id, the first counts.
fn entries<'a>(file: &'a Node, section: &str, most: usize, notes: &mut Notes) -> Result<Vec<&'a Node>, Note> {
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
