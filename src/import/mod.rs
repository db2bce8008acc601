//! Converts other games' data into an ordinary mod.
//!
//! `lgeneral` and `pgf` each read one game's files, and fill an `ImportedMod` with the structs of our own file format.
//! The other files here are shared by both.

mod campaign;
mod data;
mod folder;
mod imported_mod;
mod labels;
mod lgeneral;
mod licence;
mod map;
mod notes;
mod other_games;
mod pgf;
mod roads;
#[cfg(test)]
mod testing;
mod text;
mod units;

use std::path::Path;

use folder::ImportFolder;
pub use imported_mod::ImportReport;
use imported_mod::ImportedMod;
use notes::FileLocation;
pub use notes::ImportNote;

/// How an import is made.
#[derive(Default)]
pub struct ImportOptions {
    /// What the ids of terrain, nations and unit types start with, if not the usual word.
    pub prefix: Option<String>,
    /// Whether files of an earlier import may be replaced even though they differ.
    pub force: bool,
    /// Whether LGeneral's data is imported as that game plays it with purchases turned off.
    pub no_purchases: bool,
}

/// Writes the game data at `source` as a mod in `out`. A scenario with an error is reported, and the others are still
/// written. It is an error if there is nothing to write.
pub fn import(source: &Path, out: &Path, options: &ImportOptions) -> Result<ImportReport, Vec<ImportNote>> {
    convert(source, options)?.save(out, options.force).map_err(|error| vec![error])
}

fn convert(source: &Path, options: &ImportOptions) -> Result<ImportedMod, Vec<ImportNote>> {
    let imported = read_source(source, options).map_err(|error| vec![error])?;
    if imported.data.is_empty() { Err(imported.notes.errors) } else { Ok(imported) }
}

/// Works out which game's data `source` is, and reads it.
fn read_source(source: &Path, options: &ImportOptions) -> Result<ImportedMod, ImportNote> {
    let prefix = options.prefix.as_deref();
    if source.is_file() {
        other_games::refuse_file(source)?;
        refuse_lgeneral_options(source, options)?;
        return pgf::read_equipment_alone(source, prefix);
    }
    let folder = ImportFolder::open(source)?;
    if let Some(scenarios) = pgf::locate(&folder) {
        refuse_lgeneral_options(source, options)?;
        return pgf::read(&folder, &scenarios, prefix);
    }
    // Other games have a `scenarios` folder too, but only LGeneral has `nations`.
    if folder.subfolder("nations").is_err() {
        other_games::refuse_folder(&folder)?;
    }
    let Ok(scenarios) = folder.subfolder("scenarios") else {
        return Err(FileLocation::file(source).note(
            "this is neither game's data: give the LGeneral folder that holds `scenarios`, `maps` and `units`, \
             or the PGF folder that holds `equipment.pgeqp` or `Scenario`",
        ));
    };
    lgeneral::read(&folder, &scenarios, options)
}

fn refuse_lgeneral_options(source: &Path, options: &ImportOptions) -> Result<(), ImportNote> {
    if options.no_purchases {
        return Err(FileLocation::file(source).note("--no-purchases is only for LGeneral's data"));
    }
    Ok(())
}
