//! Game data: reading TOML files and mods, checking them, and resolving them for play.
//!
//! `syntax` makes a file into a tree that remembers where each value was written. `shape` checks the
//! tree against the schema, `library` and `draft` lay trees over one another by key, and `catalog` and
//! `scenario` check what the values mean. No stage stops at its first problem, and what one stage has
//! reported the later ones keep quiet about.

mod campaign;
mod catalog;
mod checks;
mod diagnostics;
pub mod edit;
mod handicap;
mod library;
mod load;
mod map;
mod scenario;
pub mod schema;
mod side;
#[cfg(test)]
mod tests;
mod wording;
pub mod write;

pub use campaign::{Campaign, War};
pub use catalog::{Catalog, MovementId, NationId, Terrain, TerrainId, UnitType};
pub use checks::command::{CommandOwners, CommanderId, FormationId, MAX_COMMAND_DEPTH};
pub use checks::run::{ExtraWarning, ScenarioPart, check};
pub use checks::strikes::WeaponCatalog;
pub use checks::units::Placement;
pub use diagnostics::collection::Diagnostics;
pub use diagnostics::diagnostic::{Diagnostic, Severity, closest, suggestion};
pub use diagnostics::source::{MAX_FILE_BYTES, SourceFile, printable};
pub use handicap::HANDICAPS;
pub use library::{Library, ScenarioSummary};
pub use load::installed_mods::{InstalledMod, find_mod, installed_mods};
pub use load::mod_folder::{MANIFEST, MAX_MOD_FILES, SCENARIOS, builtin_files, enclosing_mod};
pub use load::syntax::first_syntax_error;
pub use map::{MAX_SIDE, Map};
pub use scenario::Scenario;
pub use schema::json_schema::{FileKind, editor_schema};
pub use side::Side;
pub use wording::{and_list, comma_list, counted, ordinal};
