//! What holds whatever is pressed.

use std::collections::BTreeSet;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{FIELD, TestEditor, headed_field, with};
use crate::app::Program;
use crate::content::Library;
use crate::content::edit::ScenarioEdit;
use crate::content::schema::Waypoints;
use crate::grid::Hex;

#[test]
fn random_keys_keep_the_file_sound_and_its_comments_whole() {
    // Without `S`, which would write under any name, or `q` and Ctrl-C, which would end the run.
    let keys: Vec<char> = "\n\n\n\n\n\n\n⎋⎋←←→→→↑↑↓↓↓\t  trpaamcxxfluUzge?139".chars().collect();
    let comments = |text: &str| -> Vec<String> {
        text.lines().filter_map(|line| Some(line[line.find('#')?..].to_owned())).collect()
    };
    for (seed, text) in (0..).zip([FIELD.into(), headed_field(), FIELD.replace('\n', "\r\n")]) {
        let mut editor = TestEditor::new(&text);
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let mut versions = BTreeSet::new();
        for round in 0..40 {
            for _ in 0..15 {
                editor.press(&keys[dice.random_range(0..keys.len())].to_string());
            }
            let (width, height) = [(80, 24), (81, 25), (140, 45), (9, 3)][round % 4];
            editor.app.tick();
            editor.screen_of(width, height);
            editor.press("⎋⎋⎋").lacks("by hand").press("s").lacks("unsaved");
            if versions.insert(editor.file()) {
                Library::builtin().scenario(editor.path.to_str().unwrap()).unwrap();
                assert_eq!(comments(&editor.file()), comments(&text));
            }
        }
        assert!(versions.len() > 8, "only {} versions", versions.len());
    }
}

#[test]
fn erasing_takes_up_just_the_stretch_asked_for() {
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    let rows = format!("{}\n", ". ".repeat(20)).repeat(20);
    let grid = &FIELD[FIELD.find(". . .  r").unwrap()..FIELD.find("\"\"\"\nroads").unwrap()];
    let links = |roads: &[Waypoints]| -> BTreeSet<_> {
        roads.iter().flat_map(Waypoints::links).map(|(a, b)| (a.min(b), a.max(b))).collect()
    };
    for _ in 0..12 {
        let road = Waypoints((0..4).map(|_| Hex::new(dice.random_range(0..20), dice.random_range(0..20))).collect());
        let preview = TestEditor::new(with(FIELD, &[(grid, &rows), ("0,0 0,3", &road.to_string())])).app;
        let (lifted, kept): (Vec<_>, Vec<_>) = links(&[road]).into_iter().partition(|_| dice.random_ratio(1, 8));
        let after = preview
            .loader
            .apply_edit(&preview.draft, &ScenarioEdit::RemoveRoute(crate::content::edit::RouteKind::Road, lifted))
            .unwrap()
            .scenario
            .unwrap();
        assert_eq!(Vec::from_iter(links(&(**after).map.roads)), kept);
    }
}

#[test]
fn every_screen_draws_in_every_mode() {
    let mut editor = TestEditor::new(FIELD);
    for (turn, keys) in ["", "t", "\n", "⎋r→→", "⎋←←\n", "⎋a", "⎋l", "⎋e", "⎋?", "⎋xq", "⎋S"].into_iter().enumerate()
    {
        editor.press(keys).in_every_mode(turn);
    }
    editor.press("⎋u").rewrite("name = ");
    editor.in_every_mode(0);
}
