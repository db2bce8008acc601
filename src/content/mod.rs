//! Game data: reading TOML files and mods, checking them, and resolving them for play.
//!
//! A file goes through these stages:
//!
//! 1. `load::syntax` parses it into a tree that remembers where each value was written.
//! 2. `checks::validate` checks the tree against the structs in `schema`.
//! 3. `library` and `load::draft` merge the trees of all files, key by key.
//! 4. `catalog` and `scenario` build the types that the game uses, and `checks` checks what the values mean.
//!
//! No stage stops at its first error, and no stage reports what only follows from an earlier error. `diagnostics` holds
//! the errors and warnings, and `edit` changes scenario files for the editor.

mod areas;
mod arms_in_use;
mod campaign;
mod catalog;
mod checks;
mod diagnostics;
pub mod edit;
pub mod equipment;
mod events;
mod formations;
mod game_options;
mod library;
mod load;
mod map;
mod placement;
mod scenario;
pub mod schema;
mod side;
pub mod spreadsheet;
#[cfg(test)]
mod tests;
mod weapons;
mod wording;
pub mod write;

pub use areas::Area;
pub use arms_in_use::ArmsInUse;
pub use campaign::{Campaign, War};
pub use catalog::{Catalog, MovementId, NationId, Terrain, TerrainId, UnitType};
pub use checks::run::{ExtraWarning, ScenarioPart, check};
pub use diagnostics::collection::Diagnostics;
pub use diagnostics::diagnostic::{Diagnostic, Severity, closest, suggestion};
pub use diagnostics::source::{MAX_FILE_BYTES, SourceFile, printable};
pub use events::ResolvedEvent;
pub use formations::{CommandOwners, CommanderId, FormationId, MAX_COMMAND_DEPTH};
pub use game_options::HANDICAPS;
pub use library::{Library, ScenarioSummary};
pub use load::installed_mods::{InstalledMod, describe_mod, find_mod, installed_mods};
pub use load::mod_folder::{
    MANIFEST, MAX_FOLDER_DEPTH, MAX_MOD_BYTES, MAX_MOD_FILES, SCENARIOS, builtin_files, enclosing_mod,
};
pub use load::syntax::parse_strictly;
pub use load::tree::{TomlNode, TomlValue};
pub use map::{MAX_SIDE, Map};
pub use placement::Placement;
pub use scenario::Scenario;
pub use schema::json_schema::{FileKind, editor_schema};
pub use side::Side;
pub use weapons::WeaponCatalog;
pub use wording::{and_list, comma_list, counted, ordinal};
