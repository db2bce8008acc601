//! Every screen of a local game at 80x24, against its snapshot. These tests only guard against unintended change.

use ratatui::layout::Rect;

use super::*;
use crate::app::{Preferences, Shell};
use crate::content::Library;
use crate::testing::ScreenSnapshots;
use crate::ui::kit::settings::Settings;
use crate::ui::screens::menu::{MenuContents, MenuScreen};
use crate::ui::{Capabilities, UiContext};

/// Presses each group of keys, and records the screen that it leads to.
fn record_steps(player: &mut TestPlayer, snapshots: &mut ScreenSnapshots, steps: &[&str]) {
    for keys in steps {
        player.press(keys).settle();
        snapshots.add(&format!("after [{keys}]"), &player.frame());
    }
}

fn assert_steps_unchanged(name: &str, mut player: TestPlayer, steps: &[&str]) {
    let mut snapshots = ScreenSnapshots::default();
    record_steps(&mut player, &mut snapshots, steps);
    snapshots.assert_unchanged(name);
}

fn return_to_map(player: &mut TestPlayer) {
    for _ in 0..10 {
        if player.press("<Esc>").settle().text().contains("Back to the battle") {
            player.press("<Esc>");
            return;
        }
    }
    panic!("Esc never opened the game menu:\n{}", player.text());
}

/// It goes through the table of keys, so a new action's screen is recorded without being listed here.
#[test]
fn snapshot_of_every_action_in_a_battle_with_every_system() {
    let mut player = TestPlayer::begin(Library::builtin().scenario("tessel").unwrap(), HOT_SEAT);
    let mut snapshots = ScreenSnapshots::default();
    record_steps(&mut player, &mut snapshots, &["", "<Enter>", "<Enter>"]);
    // These leave the battle, end the turn, only move the cursor, or show the text of the docs.
    let skipped = ["leave", "end_turn", "hand_turn", "back", "leap", "north", "south", "east", "west", "manual"];
    for (action, keys) in Settings::default().keys_by_name() {
        if skipped.iter().any(|name| action.starts_with(name)) {
            continue;
        }
        player.press("n");
        player.send(&Input::Key(keys[0].parse().unwrap()));
        snapshots.add(action, &player.settle().frame());
        return_to_map(&mut player);
    }
    snapshots.assert_unchanged("actions");
}

#[test]
fn snapshot_of_a_classic_battle_from_the_hand_over_to_the_replay() {
    let player = TestPlayer::begin(field(&[ARMY, PICKET, LURKER], "turns = 1"), HOT_SEAT);
    let first_side = ["", "<Enter>", "<Enter>nt", "x", "<Esc><Enter>"];
    let fighting = ["c", "<Esc>y", "<Esc>p", "<Enter>", "<Esc>:end<Enter>", "<Enter>"];
    let ending = ["<Enter>", ":end<Enter>", "<Left>", "<Right><Down><Enter>", ".i", "<Esc>x", "<Esc>g", "<Esc>?"];
    assert_steps_unchanged("classic", player, &[&first_side[..], &fighting, &ending].concat());
}

#[test]
fn snapshot_of_the_command_screens() {
    let player = TestPlayer::hot_seat(super::command::stacks("2,2"));
    let organising = ["O", "<Down>c", "<Esc><Esc>nJ", "<Esc>"];
    let fighting = ["<Right><Enter>", "<Enter>", "e<Enter><Enter><Enter>", "<End>", "w", "<Enter>"];
    assert_steps_unchanged("command", player, &[&organising[..], &fighting].concat());
}

#[test]
fn snapshot_of_the_navy_screens() {
    let mut player = super::navy::harbour();
    player.point(2, 2);
    let transfer = ["F", "<Enter>", "<Enter>", "<Enter>", "<Enter>", "M", "<Esc>Y"];
    let ship = ["<Esc><Right><Up>i"];
    assert_steps_unchanged("navy", player, &[&transfer[..], &ship].concat());
}

#[test]
fn snapshot_of_the_strike_screens() {
    let player = TestPlayer::hot_seat(super::strikes::range());
    assert_steps_unchanged("strikes", player, &["nX", "<Enter>", "<Enter>y", "<Tab>", "K", "<Esc><Esc>Z"]);
}

#[test]
fn snapshot_of_a_campaign() {
    let player = super::campaign::campaign(SOLO);
    let first_battle =
        ["", "<Enter>", "<Enter>", "i", "<Esc>n", "<Esc>U", "<Esc><Enter>", "e:move 1 3,0<Enter>:end<Enter>"];
    let second_battle =
        ["<Enter>", "<Down><Enter>", "<Enter><Enter><Enter>&", "&e:move 1 3,0<Enter>:end<Enter><Enter>"];
    assert_steps_unchanged("campaign", player, &[&first_battle[..], &second_battle].concat());
}

#[test]
fn snapshot_of_a_lesson() {
    assert_steps_unchanged("lesson", TestPlayer::in_lesson(1, 7), &["", "n", ">"]);
}

#[test]
fn snapshot_of_the_menus() {
    let mut player = TestPlayer::at_menu();
    let mut snapshots = ScreenSnapshots::default();
    snapshots.add("Main menu", &player.frame());
    for item in ["Tutorial", "New battle", "Campaign", "Equipment", "Help", "Manual"] {
        snapshots.add(item, &player.press("<Home>").choose(item).frame());
        player.restart();
    }
    snapshots.add("Set-up", &player.choose("New battle").choose("Sedan").frame());
    snapshots.add("A unit type", &player.restart().choose("Equipment").press("<Enter>").frame());
    snapshots.assert_unchanged("menus");
}

/// These screens show the player's folder or a random map, so both are fixed here. Nothing is written to the folder.
#[test]
fn snapshot_of_the_screens_that_depend_on_the_machine() {
    let home = Home::at("no-such-folder");
    let profile = Profile::open(home.clone(), Vec::new()).unwrap();
    let mut snapshots = ScreenSnapshots::default();

    for (title, steps_down) in [("Skirmish", 3), ("Load", 4), ("Mods", 5)] {
        let mut menu = MenuScreen::new(MenuContents { seed: 1, ..profile.menu_contents() });
        for _ in 0..steps_down {
            menu.handle_key(Key::Down, &UiContext::for_test());
        }
        menu.handle_key(Key::Enter, &UiContext::for_test());
        snapshots.add(title, &Canvas::render_for_test((80, 24), |canvas| menu.draw(canvas)));
    }

    let terminal = Capabilities::detect(|name| (name == "LANG").then(|| "C.UTF-8".to_owned()));
    let mut shell = Shell::new(terminal, Preferences::load(home));
    let mut app = App::menu(profile);
    let mut frame = ScreenBuffer::empty(Rect::new(0, 0, 80, 24));
    shell.handle(&Input::Key(Key::Function(2)), &mut app);
    shell.draw(&mut frame, &mut app);
    snapshots.add("Settings", &frame);
    snapshots.assert_unchanged("machine");
}
