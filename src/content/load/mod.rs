//! Reading files and mods into trees, and merging the trees.

pub mod campaign;
pub mod draft;
mod from_save;
mod from_save_with_mods;
pub mod id_clashes;
pub mod inheritance;
pub mod installed_mods;
pub mod list_changes;
pub mod mod_folder;
pub mod requirements;
pub mod saves_and_backups;
pub mod scenario_layers;
pub mod syntax;
pub mod tree;
