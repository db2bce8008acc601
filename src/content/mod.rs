//! Game data: reading TOML files and mods, checking them, and resolving them for play.
//!
//! `syntax` makes a file into a tree that remembers where each value was written. `shape` checks the
//! tree against the schema, `library` and `draft` lay trees over one another by key, and `catalog` and
//! `scenario` check what the values mean. No stage stops at its first problem, and what one stage has
//! reported the later ones keep quiet about.

mod armies;
mod audit;
mod campaign;
mod catalog;
mod check;
mod command;
mod data_warnings;
mod draft;
pub mod edit;
mod folder;
mod handicap;
mod id_clashes;
mod installed;
mod json_schema;
mod lesson;
mod library;
mod lineage;
mod list_changes;
mod logistics;
mod map;
mod messages;
mod navy;
mod problem;
mod problems;
mod saved;
mod saved_with_mods;
mod saves_and_backups;
mod scenario;
mod scenario_layers;
pub mod schema;
mod shape;
mod side;
mod source;
mod strikes;
mod syntax;
#[cfg(test)]
mod tests;
mod tree;
mod wording;
pub mod write;

pub use armies::Placement;
pub use campaign::{Campaign, War};
pub use catalog::{Catalog, MovementId, NationId, Terrain, TerrainId, UnitType};
pub use check::{Remark, Subject, check};
pub use command::{CommanderId, DEEPEST, FormationId, Staff};
pub use folder::{MANIFEST, MOST_MOD_FILES, SCENARIOS, builtin_files, mod_around};
pub use handicap::HANDICAPS;
pub use installed::{InstalledMod, find_mod, installed_mods};
pub use json_schema::{FileKind, editor_schema};
pub use library::{Library, Summary};
pub use map::{MAX_SIDE, Map};
pub use problem::{Problem, Severity, closest, suggestion};
pub use problems::Problems;
pub use scenario::Scenario;
pub use side::Side;
pub use source::{MOST_FILE_BYTES, Source, printable};
pub use strikes::Armoury;
pub use syntax::syntax_fault;
pub use wording::{counted, in_prose, listed, ordinal};
