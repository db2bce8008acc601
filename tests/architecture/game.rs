//! The layers inside `game`.
//!
//! `Event` and `Order` wrap an enum from each system, and `State` holds a part from each. So those three name the
//! systems, and the systems name them. The tests below hold every other direction.

use crate::imports::SOURCES;
use crate::layers::{assert_layers, assert_no_import, matches};

/// The files in `folder` import nothing from `from` but what matches `allowed`.
#[track_caller]
fn assert_imports_only(folder: &str, from: &str, allowed: &[&str]) {
    let mut faults = Vec::new();
    for file in SOURCES.iter().filter(|file| matches(folder, &file.path)) {
        for import in file.imports.iter().filter(|import| matches(from, import)) {
            if !allowed.iter().any(|pattern| matches(pattern, import)) {
                faults.push(format!("{} imports {import}", file.path));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_model_knows_nothing_of_the_engine() {
    assert_no_import("game/model", "game/engine");
}

#[test]
fn the_model_takes_only_data_and_named_interactions_from_the_rules() {
    let data = [
        "game/rules/interactions",
        "game/rules/*/state",
        "game/rules/classic/weather",
        "game/rules/command/condition",
        "game/rules/command/spotted_chain",
        "game/rules/strikes/arsenal",
    ];
    assert_imports_only("game/model", "game/rules", &data);
}

/// In particular, no rule names `Game`, `View`, the turn phases or the code that applies events.
#[test]
fn the_rules_use_only_the_engines_vocabulary_and_sim() {
    let vocabulary =
        ["game/engine/order", "game/engine/refusal", "game/engine/check", "game/engine/event", "game/engine/sim"];
    assert_imports_only("game/rules", "game/engine", &vocabulary);
}

#[test]
fn a_system_reaches_a_higher_one_only_through_interactions() {
    let systems: &[&[&str]] = &[
        &["game/rules/classic", "game/rules/arrivals", "game/rules/victory", "game/rules/resignation"],
        &["game/rules/logistics"],
        &["game/rules/command"],
        &["game/rules/navy"],
        &["game/rules/strikes"],
        &["game/rules/scenario_events"],
        &["game/rules/campaign"],
    ];
    for folder in systems.concat() {
        assert_layers(folder, systems);
    }
}

#[test]
fn every_system_has_the_same_files() {
    for system in ["logistics", "command", "navy", "strikes", "campaign"] {
        for name in ["state", "order", "event", "check", "apply", "bookkeeping"] {
            let path = format!("game/rules/{system}/{name}.rs");
            assert!(SOURCES.iter().any(|file| file.path == path), "{path} is missing");
        }
    }
}

#[test]
fn applying_an_event_needs_no_dice_and_no_sim() {
    for applier in ["game/engine/apply", "game/engine/bookkeeping", "game/rules/*/apply", "game/rules/*/bookkeeping"] {
        assert_no_import(applier, "dice");
        assert_no_import(applier, "game/engine/sim");
    }
}

#[test]
fn the_rules_and_the_computer_read_the_ground_from_the_state() {
    let is_in_battle = |path: &str| {
        let reads_ground = ["game/engine", "game/rules", "ai", "ui/map", "ui/text"];
        // A campaign lays out its next battle before there is a state.
        reads_ground.iter().any(|folder| matches(folder, path)) && !matches("game/rules/campaign/setup", path)
    };
    for file in SOURCES.iter().filter(|file| is_in_battle(&file.path)) {
        let code: String = file.code.split_whitespace().collect();
        // A label is not ground, and the size of the map never changes.
        let code = code.replace("scenario.map.labels", "").replace("scenario.map.size", "");
        assert!(!code.contains("scenario.map") && !code.contains("scenario.terrain("), "in {}", file.path);
    }
}
