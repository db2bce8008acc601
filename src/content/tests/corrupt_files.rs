//! A damaged scenario is refused with a remedy, or else can be played and saved.

use super::*;
use crate::content::checks::audit;
use crate::content::diagnostics::source::FileText;
use crate::dice::Dice;
use crate::player::Player;
use crate::save::{self, Record, SaveHeader};
use crate::testing::{SweepCounts, generated_text, mutate, mutate_within, play_on, sweep, sweep_at_length};

/// Returns the scenario if it still loads.
fn damage(library: &Library, text: &str, seed: u64, tally: &mut SweepCounts) -> Option<Scenario> {
    let dice = &mut Dice::new(seed);
    let mut bytes = text.as_bytes().to_vec();
    let map = text.find("[map]").unwrap();
    if dice.chance(1, 3) {
        mutate_within(&mut bytes, map..map + text[map..].find("\n\n[").unwrap_or(text.len() - map), dice);
    } else {
        mutate(&mut bytes, dice);
    }
    let new = String::from_utf8_lossy(&bytes);
    let changed = text.lines().zip(new.lines()).find(|(old, new)| old != new);
    tally.doing = changed.map_or(String::new(), |(old, new)| format!("with\n{old:.400}\nmade\n{new:.400}"));

    let mut draft = library.draft_file(Path::new("x.toml"), FileText::decode("x.toml", &bytes));
    match &draft.scenario {
        Some(scenario) => audit::run(scenario, &draft.tree, &mut draft.diagnostics),
        None => assert!(draft.diagnostics.has_errors(), "it is refused in silence"),
    }
    let report = draft.diagnostics.to_string();
    assert!(draft.diagnostics.iter().all(|diagnostic| diagnostic.remedy.is_some()), "{report}");
    assert!(!report.chars().any(|c| c.is_control() && c != '\n'), "{report}");
    tally.count(if draft.diagnostics.has_errors() { "refused" } else { "sound" });
    draft.diagnostics.into_result(draft.scenario).ok()
}

/// Few unit types keep each trial short.
fn bare_library() -> Library {
    Library::builtin().with_only(&["rules", "movement", "terrain"])
}

#[test]
fn no_damage_to_a_file_causes_a_panic_or_a_silent_refusal() {
    let library = bare_library();
    let tally = sweep(0..400, |seed, tally| drop(damage(&library, SAMPLE, seed, tally)));
    assert!(tally.of("sound") > 10 && tally.of("refused") > 200, "{tally}");
}

#[test]
#[ignore = "thousands of files"]
fn fuzz_scenarios_at_length() {
    let bare = bare_library();
    let texts = Vec::from_iter((0..32).map(generated_text));
    sweep_at_length(20_000, |seed, tally| {
        let sound = match seed % 5 {
            0 => damage(&Library::builtin(), &texts[seed as usize % texts.len()], seed, tally),
            _ => damage(&bare, SAMPLE, seed, tally),
        };
        let Some(scenario) = sound else { return };
        let mut record =
            Record::begin(Arc::new(scenario), SaveHeader { seed, players: [Player::Greedy, Player::Random] });
        assert_eq!(play_on(&mut record, [Player::Greedy, Player::Random], 50), 0, "an order was refused");
        let loaded = save::from_bytes(record.to_text()).unwrap_or_else(|diagnostics| panic!("{diagnostics}"));
        assert!(loaded.notice.is_none(), "{:?}", loaded.notice);
    });
}
