//! A Panzer General Forever game: its equipment table, scenarios and binary maps.
//!
//! The built-in terrain, movement types and rules are this game's, so they serve as they are.

mod briefing;
mod campaign;
mod equipment;
mod map;
mod scenario;
mod table;
#[cfg(test)]
mod tests;

use std::path::Path;

use equipment::Equipment;

use super::data::Data;
use super::folder::{self, Folder};
use super::notes::{At, Note};
use super::other_games::OtherGame;
use super::package::Package;
use super::{credit, text};

const EQUIPMENT: &str = "equipment.pgeqp";
/// PGF looks there for whatever a game lacks, but an import stays within the folder that it is given.
const FROM_DEFAULT: &str = "if the game uses the stock one, copy it in from PGF's Default/Scenario folder";

/// The folder with the game's data, if `folder` is that or the game's own.
pub fn locate(folder: &Folder) -> Option<Folder> {
    let is_data = |path: &std::path::PathBuf| ["pgeqp", "pgscn"].iter().any(|end| folder::has_extension(path, end));
    ["Scenario", "."]
        .into_iter()
        .filter_map(|name| folder.inner(name).ok())
        .find(|inner| inner.entries().iter().any(is_data))
}

fn start(equipment: &Path, name: &str, prefix: Option<&str>) -> Result<(Package, Equipment), Note> {
    let mut package = Package::new("Panzer General Forever");
    package.about.name = format!("PGF: {}", text::name(name));
    let mut data = Data::new(prefix.unwrap_or("pgf"), &[]);
    let equipment = Equipment::read(equipment, &mut data, &mut package.notes)?;
    package.data.push(data);
    package.notes.lose("pictures, animations and sounds");
    Ok((package, equipment))
}

pub fn read_equipment_alone(path: &Path, prefix: Option<&str>) -> Result<Package, Note> {
    let at = At::file(path);
    let other = ["pgscn", "pgcam", "set", "udb"].iter().any(|end| folder::has_extension(path, end));
    if other || folder::read(path)?.starts_with(b"@") {
        return Err(at.note("only a PGF equipment file can be imported by itself; give the game's folder"));
    }
    let (mut package, _) = start(path, &folder::stem(path), prefix)?;
    credit::unknown(&mut package, &at);
    Ok(package)
}

pub fn read(game: &Folder, folder: &Folder, prefix: Option<&str>) -> Result<Package, Note> {
    let equipment =
        folder.find(EQUIPMENT).map_err(|message| At::file(&folder.path).note(format!("{message}; {FROM_DEFAULT}")))?;
    let (mut package, mut equipment) = start(&equipment, &folder::stem(game.root()), prefix)?;
    let files = folder.entries();
    if files.iter().any(|path| OtherGame::of_file(path) == Some(OtherGame::LGeneralDeluxe)) {
        package.notes.lose("the files in LGeneral Deluxe's own formats, such as its scenarios");
    }
    let with_extension = |end| files.iter().filter(move |path| folder::has_extension(path, end));
    let names = match with_extension("pgscn").next() {
        Some(_) => map::names(folder, &mut package.notes),
        None => Vec::new(),
    };
    for path in with_extension("pgscn") {
        let Package { data, notes, .. } = &mut package;
        match scenario::read(path, folder, &names, &mut equipment, &mut data[0], notes) {
            Ok((def, rules)) => package.add_battle(&At::file(path), &folder::stem(path), def, rules),
            Err(fault) => {
                notes.error(fault);
                notes.lose(format!("{}.pgscn, because of an error", folder::stem(path)));
            }
        }
    }
    for path in with_extension("pgcam") {
        if let Err(fault) = campaign::read(path, folder, &mut package) {
            package.notes.error(fault);
            package.notes.lose(format!("the campaign `{}`, because of an error", text::name(&folder::stem(path))));
        }
    }
    credit::give(&mut package, game);
    Ok(package)
}
