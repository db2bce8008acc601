//! Checks on which files may import which.
//!
//! A pattern is the path of a file or folder from `src`, without `.rs`. A `*` stands for any one name.

use crate::imports::{SOURCES, SourceFile, analyse};

pub fn matches(pattern: &str, path: &str) -> bool {
    let mut names = path.trim_end_matches(".rs").split('/');
    pattern.split('/').all(|wanted| names.next().is_some_and(|name| wanted == "*" || wanted == name))
}

/// The layer that a file is in. If several patterns match it, the one with the most names decides.
fn layer_of(layers: &[&[&str]], path: &str) -> Option<usize> {
    let mut candidates = Vec::new();
    for (layer, patterns) in layers.iter().enumerate() {
        for pattern in patterns.iter().filter(|pattern| matches(pattern, path)) {
            let names = pattern.split('/').count();
            let is_exact = !pattern.contains('*');
            candidates.push((names, is_exact, layer));
        }
    }
    candidates.into_iter().max().map(|(_, _, layer)| layer)
}

fn layer_faults(files: &[SourceFile], folder: &str, layers: &[&[&str]]) -> Vec<String> {
    let mut faults = Vec::new();
    for pattern in layers.concat() {
        if !files.iter().any(|file| matches(pattern, &file.path)) {
            faults.push(format!("no file matches {pattern}"));
        }
    }
    for file in files.iter().filter(|file| matches(folder, &file.path)) {
        let Some(layer) = layer_of(layers, &file.path) else {
            faults.push(format!("{} is in no layer", file.path));
            continue;
        };
        for import in &file.imports {
            if layer_of(layers, import).is_some_and(|other| other > layer) {
                faults.push(format!("{} imports {import}, which is in a later layer", file.path));
            }
        }
    }
    faults
}

/// Every file in `folder` is in one of the layers, and imports only from its own layer and those before it.
#[track_caller]
pub fn assert_layers(folder: &str, layers: &[&[&str]]) {
    let faults = layer_faults(&SOURCES, folder, layers);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// No file that matches `from` imports one that matches `to`.
#[track_caller]
pub fn assert_no_import(from: &str, to: &str) {
    for pattern in [from, to] {
        assert!(SOURCES.iter().any(|file| matches(pattern, &file.path)), "no file matches {pattern}");
    }
    let mut faults = Vec::new();
    for file in SOURCES.iter().filter(|file| matches(from, &file.path)) {
        for import in file.imports.iter().filter(|import| matches(to, import)) {
            faults.push(format!("{} imports {import}", file.path));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn an_upward_import_a_file_without_a_layer_and_an_unused_pattern_are_faults() {
    let texts = [("a/low.rs", "use super::high::X;"), ("a/high.rs", "use super::low::Y;"), ("a/stray.rs", "")];
    let files = analyse(&texts.map(|(path, text)| (path.to_owned(), text.to_owned())));
    let expected = [
        "no file matches a/gone",
        "a/low.rs imports a/high.rs, which is in a later layer",
        "a/stray.rs is in no layer",
    ];
    assert_eq!(layer_faults(&files, "a", &[&["a/low"], &["*/high", "a/gone"]]), expected);
}
