//! A damaged save is refused, or else can be verified, shown and played on.

use super::robustness::assert_showable;
use super::*;
use crate::dice::Dice;
use crate::game::rules::campaign::testing::{FIELD, WAR, war};
use crate::save::SaveFile;
use crate::testing::{
    SweepCounts, game_in_progress, generated, mutate, mutate_within, play_on, sweep, sweep_at_length,
};
use crate::ui::UiContext;

/// Making a save costs more than damaging it.
const TRIALS_A_SAVE: u64 = 20;

fn sample(number: u64) -> String {
    let war = if number % 17 == 16 { war(WAR, FIELD).unwrap() } else { generated(number).into() };
    game_in_progress(war, SOLO, 120, &mut Dice::new(number)).to_text()
}

fn trial(save: &str, seed: u64, tally: &mut SweepCounts) {
    let dice = &mut Dice::new(seed);
    let mut bytes = save.as_bytes().to_vec();
    // Damage early in the log is mostly caught by the entries after it.
    let entries: Vec<usize> = save.match_indices("\n[[log]]").map(|(at, _)| at).chain([save.len()]).collect();
    let entry = dice.pick(&entries.windows(2).collect::<Vec<_>>()).map(|ends| ends[0]..ends[1]).unwrap();
    match dice.below(8) {
        0 => mutate(&mut bytes, dice),
        1 | 2 => mutate_within(&mut bytes, entry, dice),
        _ => {
            bytes.truncate(entry.end);
            mutate_within(&mut bytes, entry, dice);
        }
    }
    let old = save.lines();
    let new = String::from_utf8_lossy(&bytes).into_owned();
    let changed = old.zip(new.lines()).find(|(old, new)| old != new);
    tally.doing = changed.map_or(String::new(), |(old, new)| format!("with\n{old:.400}\nmade\n{new:.400}"));

    let mut record = match save::from_bytes(&bytes) {
        Ok(loaded) => loaded.record,
        Err(problems) => {
            assert!(problems.has_errors() && !problems.to_string().contains(|c: char| c.is_control() && c != '\n'));
            return tally.count("refused");
        }
    };
    tally.count(if save::verify(&record).is_ok() { "opened, and verified" } else { "opened, but not verified" });
    let folder = TempDir::new().unwrap();
    let file = SaveFile::create(&folder.path().join("game.toml"), &record).unwrap();
    save::summarise(file.path()).unwrap();
    let profile = profile(&folder);
    let size = (80, 24);
    let autosave = crate::app::autosave::Autosave::in_file(&profile.home, file);
    let battle = crate::app::LocalGame::new(record.clone(), autosave, None).into();
    let mut player = TestPlayer { app: App::at(battle, profile), folder, size, context: UiContext::for_test() };
    assert_showable(&player.press("<Enter>n").frame());
    player.app = App::replay(super::profile(&player.folder), record.clone(), None);
    assert_showable(&player.press(">v/").frame());
    play_on(&mut record, [Player::Greedy, Player::Random], 50);
}

#[test]
fn no_damage_to_a_save_causes_a_panic() {
    let save = sample(15);
    sweep(0..20, |seed, tally| trial(&save, seed, tally)).assert_reached(&["refused", "opened, but not verified"]);
}

#[test]
#[ignore = "thousands of saves"]
fn fuzz_saves_at_length() {
    let mut last: Option<(u64, String)> = None;
    sweep_at_length(10_000, |seed, tally| {
        let number = seed / TRIALS_A_SAVE;
        last.take_if(|(last, _)| *last != number);
        trial(&last.get_or_insert_with(|| (number, sample(number))).1, seed, tally);
    });
}
