//! The layers of the computer players, and the modules that must not depend on them.

use crate::layers::{assert_layers, assert_no_import};

#[test]
fn the_ai_is_built_from_analysis_up_to_players() {
    let layers: &[&[&str]] = &[
        &["ai/bot"],
        &["ai/driver", "ai/half_turn_memory"],
        &["ai/analysis"],
        &["ai/tactics"],
        &["ai/players/*"],
        &["ai/players/mod"],
        &["ai/mod"],
    ];
    assert_layers("ai", layers);
}

/// The greedy player is the yardstick for the general, so a change to one must not change the other by accident.
#[test]
fn no_player_imports_another() {
    let players = ["ai/players/campaign", "ai/players/general", "ai/players/greedy", "ai/players/random"];
    for from in players {
        for to in players.into_iter().filter(|&to| to != from) {
            assert_no_import(from, to);
        }
    }
}

#[test]
fn saves_and_json_do_not_import_the_computer_players() {
    assert_no_import("save", "ai");
    assert_no_import("json", "ai");
}

#[test]
fn the_library_does_not_import_the_command_line() {
    assert_no_import("api", "cli");
}
