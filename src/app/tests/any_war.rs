//! The example mod of another century: packed, installed and played.

use std::collections::BTreeSet;
use std::path::Path;

use super::*;
use crate::store::mod_archive::ModFiles;
use crate::store::{IfExists, mod_installer};

const MODERN_WORDS: &str = "tank tanks tnk panzer armour armoured fuel air aircraft airfield airfields fighter fighters \
    bomber bombers bomb flak truck trucks tracked wheeled motorised submarine submarines parachute paratroops plane planes radio \
    recon anti germany german soviet sedan kursk 1939 1940 1945";

fn player_with_waterloo() -> TestPlayer {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/waterloo");
    let mut player = TestPlayer::at_menu();
    let archive = player.folder.path().join("waterloo.zip");
    let packed = ModFiles::from_folder(&example, save::is_save).unwrap().to_archive("waterloo").unwrap();
    std::fs::write(&archive, packed).unwrap();
    let files = ModFiles::from_archive(&archive).unwrap();
    let installed = mod_installer::install(&player.home(), &files, "waterloo", IfExists::Refuse).unwrap().installed;
    profile(&player.folder).switch_on(installed.folder).unwrap();
    player.restart();
    player
}

/// Presses each key, and returns each line that was shown with a word of the twentieth century in it.
fn modern_lines(player: &mut TestPlayer, keys: &[&str]) -> BTreeSet<String> {
    let modern: BTreeSet<&str> = MODERN_WORDS.split_whitespace().collect();
    let is_modern = |line: &&str| {
        let lowered = line.to_lowercase();
        lowered.split(|letter: char| !letter.is_alphanumeric()).any(|word| modern.contains(word))
    };
    let mut lines = BTreeSet::new();
    for key in keys {
        for text in player.press(key).watch().iter().map(text_of) {
            lines.extend(text.lines().filter(is_modern).map(|line| format!("after {key}: {}", line.trim())));
        }
    }
    lines
}

#[test]
fn no_screen_of_waterloo_shows_the_twentieth_century() {
    for size in [(80, 24), (160, 60)] {
        let mut player = player_with_waterloo();
        player.size = size;
        let mut found = modern_lines(&mut player, &["<Home>", "<Enter>"]);
        player.sees("Waterloo");
        found.extend(modern_lines(&mut player, &["<Enter>", "<Enter>", "<End>", "<Enter>"]));
        player.sees("1815").sees("CU");

        // The army starts at its limit, and the purchase screen opens only if it has room.
        player.order("disband 5").press("p").sees("Purchase").sees("Line infantry").press("<Esc>");

        let pages = [
            "n a",
            "n i <End>",
            "n t x <End>",
            "v z z z",
            "o <End>",
            "l <Right>",
            "p <Down> <Right>",
            "c",
            "y",
            "K",
            "!",
            "; <Down> <Enter> <End> <Esc> <Tab> <Tab> <Tab>",
            "? <PageDown> <PageDown> <End>",
        ];
        for keys in ["", ":attack 7 6,4<Enter>", ":end<Enter>", ":end<Enter>"] {
            found.extend(modern_lines(&mut player, &[keys]));
            for page in pages {
                return_to_map(&mut player);
                found.extend(modern_lines(&mut player, &page.split(' ').collect::<Vec<_>>()));
            }
            return_to_map(&mut player);
        }
        player.sees("Turn 3/12");
        assert!(found.is_empty(), "{found:#?}");
    }
}

fn return_to_map(player: &mut TestPlayer) {
    for _ in 0..5 {
        if !player.settle().text().contains("n next unit  e end turn") {
            player.press("<Esc>");
        }
    }
}
