//! A Panzer General Forever game: its equipment table, scenarios and binary maps.
//!
//! The built-in terrain, movement types and rules match this game's, so they are used unchanged.

mod briefing;
mod campaign;
mod equipment;
mod map;
mod scenario;
mod table;
#[cfg(test)]
mod tests;

use std::path::Path;

use equipment::PgfEquipment;

use super::data::ImportedData;
use super::folder::{self, ImportFolder};
use super::imported_mod::ImportedMod;
use super::notes::{FileLocation, ImportNote};
use super::other_games::OtherGame;
use super::{licence, text};

const EQUIPMENT: &str = "equipment.pgeqp";
/// PGF takes any file that a game lacks from its `Default` folder, but an import stays within the folder that it is
/// given.
const FROM_DEFAULT: &str = "if the game uses the stock one, copy it in from PGF's Default/Scenario folder";

/// The folder that holds PGF's data files: `folder` itself, or its `Scenario` subfolder.
pub fn locate(folder: &ImportFolder) -> Option<ImportFolder> {
    let is_data = |path: &std::path::PathBuf| ["pgeqp", "pgscn"].iter().any(|end| folder::has_extension(path, end));
    ["Scenario", "."]
        .into_iter()
        .filter_map(|name| folder.subfolder(name).ok())
        .find(|inner| inner.entries().iter().any(is_data))
}

fn start(equipment: &Path, name: &str, prefix: Option<&str>) -> Result<(ImportedMod, PgfEquipment), ImportNote> {
    let mut imported = ImportedMod::new("Panzer General Forever");
    imported.about.name = format!("PGF: {}", text::name(name));
    let mut data = ImportedData::new(prefix.unwrap_or("pgf"), &[]);
    let equipment = PgfEquipment::read(equipment, &mut data, &mut imported.notes)?;
    imported.data.push(data);
    imported.notes.omit("pictures, animations and sounds");
    Ok((imported, equipment))
}

pub fn read_equipment_alone(path: &Path, prefix: Option<&str>) -> Result<ImportedMod, ImportNote> {
    let at = FileLocation::file(path);
    let other = ["pgscn", "pgcam", "set", "udb"].iter().any(|end| folder::has_extension(path, end));
    if other || folder::read(path)?.starts_with(b"@") {
        return Err(at.note("only a PGF equipment file can be imported by itself; give the game's folder"));
    }
    let (mut imported, _) = start(path, &folder::stem(path), prefix)?;
    licence::note_unknown_licence(&mut imported, &at);
    Ok(imported)
}

pub fn read(game: &ImportFolder, folder: &ImportFolder, prefix: Option<&str>) -> Result<ImportedMod, ImportNote> {
    let equipment = folder
        .find(EQUIPMENT)
        .map_err(|message| FileLocation::file(&folder.path).note(format!("{message}; {FROM_DEFAULT}")))?;
    let (mut imported, mut equipment) = start(&equipment, &folder::stem(game.root()), prefix)?;
    let files = folder.entries();
    if files.iter().any(|path| OtherGame::of_file(path) == Some(OtherGame::LGeneralDeluxe)) {
        imported.notes.omit("the files in LGeneral Deluxe's own formats, such as its scenarios");
    }
    let with_extension = |end| files.iter().filter(move |path| folder::has_extension(path, end));
    let names = match with_extension("pgscn").next() {
        Some(_) => map::names(folder, &mut imported.notes),
        None => Vec::new(),
    };
    for path in with_extension("pgscn") {
        let ImportedMod { data, notes, .. } = &mut imported;
        match scenario::read(path, folder, &names, &mut equipment, &mut data[0], notes) {
            Ok((def, rules)) => imported.add_battle(&FileLocation::file(path), &folder::stem(path), def, rules),
            Err(error) => {
                notes.error(error);
                notes.omit(format!("{}.pgscn, because of an error", folder::stem(path)));
            }
        }
    }
    for path in with_extension("pgcam") {
        if let Err(error) = campaign::read(path, folder, &mut imported) {
            imported.notes.error(error);
            imported.notes.omit(format!("the campaign `{}`, because of an error", text::name(&folder::stem(path))));
        }
    }
    licence::add_credits(&mut imported, game);
    Ok(imported)
}
