//! Imports of invented games.

use std::path::Path;
use std::sync::Arc;

use tempfile::TempDir;

use super::imported_mod::ImportedMod;
use super::notes::{ImportNote, ImportNotes};
use crate::content::{Library, Scenario};
use crate::dice::Dice;
use crate::testing::{SweepCounts, mutate, sweep};

pub type TestFiles = Vec<(&'static str, Vec<u8>)>;

pub fn folder_of(files: &[(impl AsRef<Path>, Vec<u8>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

fn written(imported: &ImportedMod) -> TempDir {
    folder_of(&imported.files().into_iter().map(|(path, text)| (path, text.into_bytes())).collect::<Vec<_>>())
}

fn convert(files: &TestFiles) -> Result<ImportedMod, Vec<ImportNote>> {
    super::convert(folder_of(files).path(), &super::ImportOptions::default())
}

/// The scenario `id` as the game loads it from the imported mod, and what the import said.
pub fn imported(files: &TestFiles, id: &str) -> (Arc<Scenario>, ImportNotes) {
    let imported = convert(files).unwrap();
    assert_eq!(imported.notes.errors, []);
    let out = written(&imported);
    let scenario = Library::open(&[out.path().into()]).and_then(|library| library.scenario(id));
    (scenario.unwrap_or_else(|diagnostics| panic!("{diagnostics}")), imported.notes)
}

/// The campaign `id` as the game loads it from the imported mod.
pub fn imported_campaign(files: &TestFiles, id: &str) -> Arc<crate::content::Campaign> {
    let imported = convert(files).unwrap();
    assert_eq!(imported.notes.errors, []);
    let campaign =
        Library::open(&[written(&imported).path().into()]).and_then(|library| library.campaign(&id.parse().unwrap()));
    campaign.unwrap_or_else(|diagnostics| panic!("{diagnostics}"))
}

/// Asserts that the import's one error is at this place and has these words.
#[track_caller]
pub fn assert_fails(files: &TestFiles, file: &str, line: Option<usize>, words: &str) {
    let errors = convert(files).map_or_else(|errors| errors, |imported| imported.notes.errors);
    let expected =
        |error: &ImportNote| error.file.ends_with(file) && error.line == line && error.message.contains(words);
    assert!(errors.len() == 1 && expected(&errors[0]), "{errors:?}");
}

#[track_caller]
pub fn assert_warns(notes: &ImportNotes, words: &str) {
    assert!(notes.warnings.iter().any(|note| note.message.contains(words)), "{words}: {:#?}", notes.warnings);
}

/// The number of the first line that has these words.
pub fn line_of(text: &str, words: &str) -> Option<usize> {
    Some(text.lines().position(|line| line.contains(words)).unwrap() + 1)
}

/// Damages one of the files. The import must refuse them, or make a mod that loads.
pub fn import_damaged(files: &TestFiles, seed: u64, tally: &mut SweepCounts) {
    let dice = &mut Dice::new(seed);
    let mut files = files.clone();
    // Longer files are hit more often.
    let file =
        [(); 2].map(|()| dice.below(files.len() as u32) as usize).into_iter().max_by_key(|&index| files[index].1.len());
    let (name, bytes) = &mut files[file.unwrap()];
    tally.doing = format!("with {name} damaged");
    mutate(bytes, dice);
    match convert(&files) {
        Ok(imported) if imported.notes.errors.is_empty() => {
            assert_eq!(imported.load_errors(written(&imported).path()), []);
            tally.count("imported");
        }
        _ => tally.count("refused"),
    }
}

#[track_caller]
pub fn survives_damage(files: &TestFiles, rounds: u64) {
    let tally = sweep(0..rounds, |seed, tally| import_damaged(files, seed, tally));
    assert!(tally.of("imported").min(tally.of("refused")) > rounds / 10, "{tally}");
}
