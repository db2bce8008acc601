//! Keeps two mods that happen to define the same new id from being merged key by key.

use std::path::{Path, PathBuf};

use super::json_schema::{CATALOG, by_id, required, resolve};
use super::tree::Node;
use super::{Problem, Problems};

/// The path to each table of game data whose entries have ids.
const TABLES: [&[&str]; 8] = [
    &["movement"],
    &["terrain"],
    &["nations"],
    &["unit_types"],
    &["weapons"],
    &["ammunition"],
    &["rules", "weather", "zones"],
    &["rules", "damage", "effects"],
];

/// Whether an entry of the table at `path` has every key that it needs, or takes them from a base.
pub fn is_complete(entry: &Node, path: &[&str]) -> bool {
    let table = path.iter().fold(&*CATALOG, |schema, key| resolve(&CATALOG, &schema["properties"][key]));
    let schema = resolve(&CATALOG, by_id(table).expect("its entries have ids"));
    entry.get("based_on").is_some() || required(schema).all(|key| entry.get(key).is_some())
}

/// Whether an entry defines something. One without a name, or with nothing else, only changes what is under it.
fn is_definition(entry: &Node, path: &[&str]) -> bool {
    entry.get("name").is_some() && entry.entries().count() > 1 && is_complete(entry, path)
}

/// Merges `over` into `under`, except that a definition replaces another mod's definition of the same id.
/// What is built in, or comes from one of `own_files`, is merged as usual.
pub fn lay_over(under: &mut Node, over: Node, own_files: &[&PathBuf], problems: &mut Problems) {
    for path in TABLES {
        for (id, later) in over.descend(path).into_iter().flat_map(Node::entries) {
            let Some(earlier) = under.descend(path).and_then(|table| table.get(id)) else { continue };
            let file = &earlier.key.source.name;
            let is_foreign = !earlier.key.is_built_in() && !own_files.iter().any(|own| *own == Path::new(file));
            if !is_foreign || !is_complete(earlier, path) || !is_definition(later, path) || earlier.means(later) {
                continue;
            }
            let problem =
                Problem::warning(&later.key, format!("`{id}` is defined in {file} too, and this replaces it"));
            problems.push(problem.remedy("give one of them another id; to change the other, give only what differs"));
            if let Some(table) = under.descend_mut(path).and_then(Node::table_mut) {
                table.insert(id.clone(), later.clone());
            }
        }
    }
    under.merge(over);
}
