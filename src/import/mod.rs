//! Other games' data, turned into an ordinary mod.
//!
//! Each game's reader fills a `Package` with the structs of our own file format. Whatever the two
//! readers have in common, from drawing roads to finding room for a unit, is in the files beside this one.

mod campaign;
mod chart;
mod credit;
mod data;
mod folder;
mod labels;
mod lgeneral;
mod muster;
mod notes;
mod other_games;
mod package;
mod pgf;
mod roads;
#[cfg(test)]
mod testing;
mod text;

use std::path::Path;

use folder::Folder;
use notes::At;
pub use notes::Note;
use package::Package;
pub use package::Report;

/// How an import is made.
#[derive(Default)]
pub struct Options {
    /// What the ids of terrain, nations and unit types start with, if not the usual word.
    pub prefix: Option<String>,
    /// Whether files of an earlier import may be replaced even though they differ.
    pub force: bool,
    /// Whether LGeneral's data is imported as that game plays it with purchases turned off.
    pub no_purchases: bool,
}

/// Writes the game data at `source` as a mod in `out`. A faulty scenario is reported and the others
/// are still written; if there is nothing to write, that is an error.
pub fn import(source: &Path, out: &Path, options: &Options) -> Result<Report, Vec<Note>> {
    convert(source, options)?.save(out, options.force).map_err(|fault| vec![fault])
}

fn convert(source: &Path, options: &Options) -> Result<Package, Vec<Note>> {
    let prefix = options.prefix.as_deref();
    let refuse_lgeneral_options = || {
        if options.no_purchases {
            Err(At::file(source).note("--no-purchases is only for LGeneral's data"))
        } else {
            Ok(())
        }
    };
    let read = || {
        if source.is_file() {
            other_games::refuse_file(source)?;
            refuse_lgeneral_options()?;
            return pgf::read_equipment_alone(source, prefix);
        }
        let folder = Folder::open(source)?;
        if let Some(scenarios) = pgf::locate(&folder) {
            refuse_lgeneral_options()?;
            return pgf::read(&folder, &scenarios, prefix);
        }
        // Other games have a `scenarios` folder too, but only LGeneral has `nations`.
        if folder.inner("nations").is_err() {
            other_games::refuse_folder(&folder)?;
        }
        if let Ok(scenarios) = folder.inner("scenarios") {
            lgeneral::read(&folder, &scenarios, options)
        } else {
            Err(At::file(source).note(
                "this is neither game's data: give the LGeneral folder that holds `scenarios`, `maps` and `units`, \
                 or the PGF folder that holds `equipment.pgeqp` or `Scenario`",
            ))
        }
    };
    let package = read().map_err(|fault| vec![fault])?;
    if package.data.is_empty() { Err(package.notes.errors) } else { Ok(package) }
}
