//! Every screen on every kind of terminal, and what the poorer ones show in place of colour.

use ratatui::style::Modifier;

use super::*;
use crate::content::Library;
use crate::ui::kit::settings::Settings;
use crate::ui::{Appearance, Charset, ColourDepth, in_every_mode};

/// Presses each group of keys, and draws whatever has not been seen yet in every mode.
fn tour(player: &mut TestPlayer, steps: impl IntoIterator<Item = Vec<Key>>) {
    let mut seen = Vec::new();
    for keys in steps {
        for key in keys {
            player.send(&Input::Key(key));
        }
        // The line under the map changes with nearly every key, and makes no new screen.
        let text = player.settle().text();
        let gist: Vec<_> =
            text.lines().enumerate().filter(|&(row, _)| row != 22).map(|(_, line)| line.to_owned()).collect();
        if !seen.contains(&gist) {
            seen.push(gist);
            in_every_mode(seen.len(), |screen| player.app.draw(screen));
        }
    }
}

fn steps(script: &str) -> impl Iterator<Item = Vec<Key>> {
    script.split(", ").map(|step| step.split(' ').map(|name| name.parse().unwrap()).collect())
}

fn open_game_menu(player: &mut TestPlayer) -> &mut TestPlayer {
    assert!((0..10).any(|_| player.press("<Esc>").settle().text().contains("Back to the battle")));
    player
}

/// Each action in the table of keys, and back to the map, so that a new screen is drawn without being listed here.
fn tour_every_action(scenario: &str) {
    let mut player = TestPlayer::solo(Library::builtin().scenario(scenario).unwrap());
    let leads_away = |name: &str| ["leave", "end_turn", "back"].contains(&name) || name.starts_with("leap");
    let is_step = |name: &str| ["north", "south", "east", "west"].iter().any(|way| name.starts_with(way));
    let mut screens = Vec::new();
    for (_, keys) in Settings::default().keys_by_name().filter(|(name, _)| !leads_away(name) && !is_step(name)) {
        let before = player.press("n").frame();
        player.send(&Input::Key(keys[0].parse().unwrap()));
        let after = player.settle().frame();
        let changed = before.content.iter().zip(&after.content).filter(|(was, now)| was != now).count();
        if changed > 200 {
            screens.push(keys[0].clone());
            in_every_mode(screens.len(), |screen| player.app.draw(screen));
        }
        open_game_menu(&mut player).press("<Esc>");
    }
    assert!(
        ["a", "i", "l", "o", "?", "z", "/", ";"].iter().all(|key| screens.contains(&key.to_string())),
        "{screens:?}"
    );
}

#[test]
fn every_action_of_a_battle_with_every_system_draws_in_every_mode() {
    tour_every_action("tessel");
}

#[test]
#[ignore = "slow"]
fn every_action_of_every_battle_draws_in_every_mode() {
    for summary in Library::builtin().summaries() {
        tour_every_action(summary.id.as_str());
    }
}

#[test]
fn a_battle_draws_in_every_mode_from_the_hand_over_to_the_replay() {
    let army = ARMY.replace("Hammer", "第一装甲師団").replace("Bolt", "Châlons");
    let mut player = TestPlayer::begin(field(&[&army, PICKET, LURKER], "turns = 1"), HOT_SEAT);
    let script = "Tab, Enter, Enter n t, x, Esc p, Enter, Esc n D, Esc S, Esc : o Enter, Esc t Enter c";
    tour(&mut player, steps(script));
    tour(open_game_menu(&mut player), steps("Home, Esc e"));
    player.sees("End the turn?").press("<Enter><Enter>").settle();
    tour(
        open_game_menu(&mut player).press("<Esc>").order("end"),
        steps("Home, Left, Right Down Enter, . i, Esc x, Esc /, Esc g, Esc t, Esc ?"),
    );
    assert!(matches!(player.app.stage, AppStage::Replay(..)));
}

#[test]
fn the_menus_draw_in_every_mode() {
    let mut player = TestPlayer::solo(field(&[ARMY, LURKER], ""));
    tour(player.restart(), steps("Home"));
    for item in ["Skirmish", "Load", "Mods", "Help", "New battle"] {
        tour(player.choose(item), steps("End"));
        player.press("<Esc>");
    }
    tour(player.press("<Enter><Enter>"), steps("Down"));
}

#[test]
fn the_manual_and_the_encyclopedia_draw_in_every_mode() {
    let mut player = TestPlayer::at_menu();
    tour(player.choose("Manual"), steps("Home, Right Down, Enter Tab, / r u g, Enter"));
    tour(player.press("q").choose("Equipment"), steps("Home, Space Down / t, Enter Enter"));
}

#[test]
#[ignore = "slow"]
fn every_screenful_of_the_manual_draws_in_every_mode() {
    let mut player = TestPlayer::at_menu();
    let contents = player.choose("Manual").text();
    loop {
        player.press("<Enter>");
        loop {
            crate::ui::in_every_mode_at((80, 24), |screen| player.app.draw(screen));
            if player.text() == player.press(" ").text() {
                break;
            }
        }
        if player.press("<Esc><Down>").text() == contents {
            break;
        }
    }
}

#[test]
fn every_size_below_the_least_gets_a_notice() {
    let mut player = TestPlayer::at_menu();
    for mode in Appearance::every_mode() {
        for size in
            (0..80).step_by(13).flat_map(|width| [(width, 0), (width, 2), (width, 30)]).chain([(79, 24), (80, 23)])
        {
            let text = text_of(&mode.render_checked(size, |screen| player.app.draw(screen)));
            assert!(
                !text.contains("battle") && text.contains("80x24") == (size.0 > 0 && size.1 > 0),
                "{size:?}:\n{text}"
            );
        }
    }
}

fn bare(player: &mut TestPlayer, icons: bool) -> ScreenBuffer {
    let mode = Appearance { icons, ..Appearance::standard(ColourDepth::None, Charset::Ascii) };
    mode.render_checked((80, 24), |screen| player.app.draw(screen))
}

/// The map's part of the screen, in ASCII and with no colour.
fn chart(player: &mut TestPlayer) -> String {
    text_of(&bare(player, false)).lines().skip(1).take(21).map(|line| format!("{}\n", &line[..54])).collect()
}

#[test]
fn plain_text_tells_side_cursor_range_target_and_fog() {
    let mut player = TestPlayer::solo(field(&[ARMY, PICKET, LURKER], ""));
    let idle = chart(player.point(4, 0));
    assert!(
        idle.contains("INF%10")
            && idle.contains("PZ3o 8")
            && idle.contains("xxxxxx")
            && idle.contains("\\_____/")
            && idle.contains("\\...../"),
        "{idle}"
    );
    assert!(idle.matches('[').count() == 2 && !idle.contains([':', '>']), "{idle}");

    let selected = chart(player.press("n"));
    assert!(
        selected.contains("[PZ3< 8]") && selected.contains(">INF%10") && selected.contains("\\:::::/"),
        "{selected}"
    );
    assert!(chart(player.press("<Up><Up>")).contains("oo"));
    assert!(chart(player.press("<Esc>v")).contains('!'));
}

#[test]
fn without_colour_only_ones_own_counters_and_the_chosen_item_are_reversed() {
    let mut player = TestPlayer::solo(field(&[ARMY, PICKET, LURKER], ""));
    let is_reversed = |buffer: &ScreenBuffer, word: &str| {
        let at = text_of(buffer).replace('\n', "").find(word).unwrap();
        buffer.content[at + 1].modifier.contains(Modifier::REVERSED)
    };
    let map = bare(player.point(4, 0), false);
    assert!(is_reversed(&map, "PZ3") && !is_reversed(&map, "INF%"));
    let list = bare(player.press("l"), false);
    assert!(is_reversed(&list, "Hammer") && !is_reversed(&list, "Bolt"));
}

#[test]
fn icons_take_the_place_of_letters_and_names_are_spelt_in_ascii() {
    let mut player = TestPlayer::solo(field(&[&ARMY.replace("Hammer", "Châlons Müller"), PICKET, LURKER], ""));
    let text = text_of(&bare(player.press("n"), true));
    assert!(
        text.contains("()") && text.contains(" X %") && !text.contains("PZ3") && text.contains("Chalons Muller"),
        "{text}"
    );
}
