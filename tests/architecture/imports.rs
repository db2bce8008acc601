//! Reads the source, and works out which files each file imports.
//!
//! A name that comes through a `pub use` counts as an import of the file that defines it. Tests are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, ItemMod, ItemUse, Macro, Token, UseTree};
use walkdir::WalkDir;

/// The segments of a path such as `game::model::State`.
type Segments = Vec<String>;

pub struct SourceFile {
    /// From `src`, with forward slashes.
    pub path: String,
    /// Without comments and tests.
    pub code: String,
    /// The paths of the files that it imports.
    pub imports: BTreeSet<String>,
}

pub static SOURCES: LazyLock<Vec<SourceFile>> = LazyLock::new(|| analyse(&read_sources()));

fn read_sources() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut texts = Vec::new();
    for entry in WalkDir::new(&root).sort_by_file_name() {
        let file = entry.unwrap().into_path();
        let path = file.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        let is_test = module_of(&path).iter().any(|name| name == "tests" || name == "testing");
        if path.ends_with(".rs") && !is_test && path != "lib.rs" && path != "main.rs" {
            texts.push((path, fs::read_to_string(file).unwrap()));
        }
    }
    texts
}

fn module_of(path: &str) -> Segments {
    path.trim_end_matches(".rs").trim_end_matches("/mod").split('/').map(str::to_owned).collect()
}

/// The paths that are written in one file.
#[derive(Default)]
struct WrittenPaths {
    file: String,
    all: Vec<Segments>,
    /// What each name that a `use` brings in stands for.
    by_name: BTreeMap<String, Segments>,
}

impl WrittenPaths {
    fn add_use(&mut self, mut path: Segments, tree: &UseTree) {
        let (last, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree);
            }
            UseTree::Group(group) => {
                for item in &group.items {
                    self.add_use(path.clone(), item);
                }
                return;
            }
            UseTree::Glob(_) => return self.all.push(path),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        if last != "self" {
            path.push(last.to_string());
        }
        let name = name.unwrap_or_else(|| path.last().unwrap().clone());
        self.by_name.insert(name, path.clone());
        self.all.push(path);
    }
}

impl Visit<'_> for WrittenPaths {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(Vec::new(), &item.tree);
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.ident != "tests" {
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.all.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &Macro) {
        // Most macros take expressions. What the others name still shows in the file's `use` lines.
        if let Ok(arguments) = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated) {
            for argument in &arguments {
                self.visit_expr(argument);
            }
        }
    }
}

/// The module that defines what `path` names in the module `from`, or `None` if it belongs to another crate.
fn resolve(modules: &BTreeMap<Segments, WrittenPaths>, from: &[String], path: &[String]) -> Option<Segments> {
    let mut module = from.to_vec();
    for (index, segment) in path.iter().enumerate() {
        let child = [&module[..], std::slice::from_ref(segment)].concat();
        let imported = modules.get(&module).and_then(|paths| paths.by_name.get(segment));
        if segment == "crate" {
            module.clear();
        } else if segment == "super" {
            module.pop();
        } else if modules.contains_key(&child) {
            module = child;
        } else if let Some(imported) = imported {
            // `use name::name` brings in something of another crate.
            if imported[0] == *segment {
                return None;
            }
            return resolve(modules, &module, &[imported, &path[index + 1..]].concat());
        } else if segment != "self" {
            return (index > 0).then_some(module);
        }
    }
    Some(module)
}

fn code_without_comments_and_tests(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines: Vec<_> = before_tests.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    lines.join("\n")
}

/// Takes each file's path and text.
pub fn analyse(texts: &[(String, String)]) -> Vec<SourceFile> {
    let mut modules = BTreeMap::new();
    for (path, text) in texts {
        let mut paths = WrittenPaths { file: path.clone(), ..WrittenPaths::default() };
        paths.visit_file(&syn::parse_file(text).unwrap_or_else(|error| panic!("{path}: {error}")));
        modules.insert(module_of(path), paths);
    }

    let mut files = Vec::new();
    for (path, text) in texts {
        let module = module_of(path);
        let targets = modules[&module].all.iter().filter_map(|written| resolve(&modules, &module, written));
        let mut imports: BTreeSet<_> = targets.filter_map(|target| Some(modules.get(&target)?.file.clone())).collect();
        imports.remove(path);
        files.push(SourceFile { path: path.clone(), code: code_without_comments_and_tests(text), imports });
    }
    files
}

#[test]
fn imports_are_found_however_they_are_written() {
    let user = "use crate::ui::Map; use crate::{app, grid::{self as hexes}}; use std::fmt;
        // crate::cli
        fn f() { super::super::store::f(); println!(\"{}\", app::save::NAME); }
        mod tests { use crate::cli; }";
    let empty = ["ui/map.rs", "app/mod.rs", "app/save.rs", "grid.rs", "store.rs", "cli.rs"].map(|path| (path, ""));
    let texts = [("term/local.rs", user), ("ui/mod.rs", "pub use map::Map;")].into_iter().chain(empty);
    let texts: Vec<_> = texts.map(|(path, text)| (path.to_owned(), text.to_owned())).collect();
    let imports: Vec<_> = analyse(&texts).remove(0).imports.into_iter().collect();
    assert_eq!(imports, ["app/mod.rs", "app/save.rs", "grid.rs", "store.rs", "ui/map.rs"]);
}
