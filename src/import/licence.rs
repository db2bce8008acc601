//! Finds the authors and licence of imported data. Neither game's files state a licence, so it is looked for in the
//! files beside them.

use std::path::PathBuf;

use super::folder::{self, ImportFolder};
use super::imported_mod::ImportedMod;
use super::notes::FileLocation;
use super::text;

pub const LICENCE_FILE: &str = "LICENCE.txt";

/// Debian keeps a package's licence apart from its data.
fn debian_copyright(folder: &ImportFolder) -> Option<PathBuf> {
    if !folder.root().ends_with("share/games/lgeneral") {
        return None;
    }
    let share = folder.root().ancestors().nth(2)?;
    let path = share.join("doc/lgeneral-data/copyright");
    path.is_file().then_some(path)
}

/// The first field of this name in a Debian copyright file, with its continuation lines.
fn field<'a>(copyright: &'a str, name: &str) -> Vec<&'a str> {
    let mut lines = copyright.lines();
    let first = lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
    first.into_iter().chain(lines.take_while(|line| line.starts_with([' ', '\t']))).collect()
}

/// Fills in the mod's authors and licence, from its scenarios and from any licence file in `folder`.
pub fn add_credits(imported: &mut ImportedMod, folder: &ImportFolder) {
    let is_licence = |path: &PathBuf| {
        let stem = folder::stem(path).to_lowercase();
        path.is_file() && ["copying", "copyright", "licence", "license"].iter().any(|word| stem.starts_with(word))
    };
    let own = folder.entries().into_iter().find(is_licence);
    // Data converted from other games is often installed beside Debian's, whose licence does not cover it.
    let partial = own.is_none() && imported.data.len() > 1;
    let terms = own.or_else(|| debian_copyright(folder)).and_then(|path| folder::read(&path).ok());
    let terms = terms.map(|bytes| text::decode(&bytes));

    let holders = field(terms.as_deref().unwrap_or_default(), "Copyright");
    let holders = holders.into_iter().flat_map(|line| line.split(','));
    let named = imported.battles.iter().map(|battle| battle.def.authors.as_str()).chain(holders).map(text::name);
    let authors: indexmap::IndexSet<String> = named.filter(|name| name.contains(char::is_alphabetic)).collect();
    imported.about.authors = text::prose(&Vec::from_iter(authors).join(", "));

    match terms {
        Some(terms) => {
            let name = field(&terms, "License").first().map(|name| text::name(name));
            imported.about.licence = name.unwrap_or(format!("See {LICENCE_FILE}"));
            if partial {
                imported.about.licence += ", for what came with Debian's lgeneral-data; not stated for the rest";
            }
            imported.licence_text = Some(terms);
        }
        None => note_unknown_licence(imported, &FileLocation::file(&folder.path)),
    }
}

pub fn note_unknown_licence(imported: &mut ImportedMod, source: &FileLocation) {
    imported.about.licence = "Not stated: the rights remain with its authors".into();
    imported.notes.warn(source, "no licence file was found; ask the data's authors before you share the mod");
}
