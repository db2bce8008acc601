//! No text of the built-in battles is cut off at 80x24. The canvas ends whatever it has to cut with an ellipsis.
//!
//! `ScreenSnapshots` makes the same check of every screen that has a snapshot.

use std::collections::BTreeSet;

use super::*;
use crate::content::Library;
use crate::game::Side;
use crate::ui::kit::settings::Settings;

struct CutTextSearch {
    player: TestPlayer,
    cut_lines: BTreeSet<String>,
}

impl CutTextSearch {
    /// Presses keys, and notes each line that is cut. Returns the screen's text.
    fn press(&mut self, keys: &str) -> String {
        let text = self.player.press(keys).settle().text();
        self.cut_lines.extend(text.lines().filter(|line| line.contains('…')).map(str::to_owned));
        text
    }

    /// Goes down a list or a page until it stops changing.
    fn go_through_screen(&mut self) {
        let mut before = self.press("");
        for key in ["<Down>", "<Down>", "<Right>"].into_iter().chain(["<PageDown>"; 12]) {
            let text = self.press(key);
            if key == "<PageDown>" && text == before {
                break;
            }
            before = text;
        }
    }

    fn return_to_map(&mut self) {
        assert!((0..12).any(|_| self.press("<Esc>").contains("Back to the battle")), "{}", self.player.text());
        self.press("<Esc>");
    }

    fn try_every_action(&mut self) {
        let skipped = ["leave", "end_turn", "hand_", "back", "leap", "north", "south", "east", "west", "zoom", "panel"];
        let skipped = [&skipped[..], &["manual", "disband", "skip", "sleep", "undo", "minimap"]].concat();
        for (action, keys) in Settings::default().keys_by_name() {
            if skipped.iter().any(|name| action.starts_with(name)) {
                continue;
            }
            self.press("n");
            self.player.send(&Input::Key(keys[0].parse().unwrap()));
            let is_on_map = self.press("").lines().next().is_some_and(|top| top.contains("★ "));
            if !is_on_map {
                self.go_through_screen();
            }
            self.return_to_map();
        }
    }

    /// Selects each unit in turn, and looks at its orders and its best target.
    fn try_units(&mut self, count: usize) {
        for _ in 0..count {
            for keys in ["n", "<Up>", "<Right>", "t"] {
                self.press(keys);
            }
            if self.press("a").contains("Enter confirm") {
                self.press("<Esc>");
            }
        }
        self.return_to_map();
    }
}

/// The lines that are cut in a battle, after the computer has given so many orders for both sides.
fn cut_lines(scenario: &str, orders: u32, units: usize) -> BTreeSet<String> {
    let mut record =
        Record::begin(Library::builtin().scenario(scenario).unwrap(), SaveHeader { seed: 1, players: SOLO });
    crate::testing::play_on(&mut record, [Player::Greedy; 2], orders);
    while record.game().state().active != Side::First && !record.game().state().is_over() {
        crate::testing::play_on(&mut record, [Player::Greedy; 2], 1);
    }
    let mut player = TestPlayer::at_menu();
    player.app.take_over(record);
    let mut search = CutTextSearch { player, cut_lines: BTreeSet::new() };
    search.go_through_screen();
    search.return_to_map();
    search.try_units(units);
    search.try_every_action();
    search.cut_lines
}

#[track_caller]
fn assert_none(lines: impl IntoIterator<Item = String>) {
    let lines: Vec<String> = lines.into_iter().collect();
    assert!(lines.is_empty(), "these are cut off:\n{}", lines.join("\n"));
}

#[test]
fn no_text_is_cut_off_in_a_battle_with_every_system() {
    assert_none(cut_lines("tessel", 0, 4));
}

#[test]
fn a_name_that_is_too_long_for_its_place_is_found() {
    let mut search = CutTextSearch {
        player: TestPlayer::solo(field(&[&ARMY.replace("Hammer", &"No. 1 ".repeat(6)), LURKER], "")),
        cut_lines: BTreeSet::new(),
    };
    search.press("l");
    assert_eq!(search.cut_lines.len(), 1);
}

#[test]
#[ignore = "slow"]
fn no_text_is_cut_off_in_any_battle() {
    let mut lines = BTreeSet::new();
    for summary in Library::builtin().summaries() {
        lines.extend(cut_lines(summary.id.as_str(), 300, 20));
    }
    assert_none(lines);
}
