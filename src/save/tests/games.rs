//! Saving, loading, seeking, undoing and verifying undamaged games.

use super::*;
use crate::game::Event;

#[test]
fn a_save_loads_as_the_same_game_and_writes_the_same_text() {
    let record = scripted();
    let text = record.to_text();
    let LoadedSave { record: loaded, notice, lines, .. } = open(&text).unwrap();
    assert_eq!((loaded.header(), loaded.entries(), notice), (record.header(), record.entries(), None));
    assert_same(loaded.game(), record.game());
    assert_eq!(loaded.to_text(), text);
    assert_eq!(text.lines().nth(lines[2] - 1), Some("order = \"move 2 1,3\""));
}

#[test]
fn a_save_is_one_toml_document() {
    let save: toml::Table = scripted().to_text().parse().unwrap();
    assert_eq!((save["format"].as_integer(), save["seed"].as_str()), (Some(2), Some("7")));
    assert_eq!(save["players"].to_string(), r#"["human", "greedy"]"#);
    assert_eq!(save["battles"]["test"]["turns"].as_integer(), Some(6));
    let log = save["log"].as_array().unwrap();
    let having =
        |key| log.iter().filter(move |entry| entry.get(key).is_some()).map(|entry| entry["order"].as_str().unwrap());
    assert_eq!(log.len(), 8);
    assert!(having("dice").eq(["attack 1 3,1"]) && having("digest").eq(["end", "end"]));
}

#[test]
fn a_seed_always_gives_the_same_bytes() {
    let log = |seed| {
        let mut record = skirmish(seed, [Player::Greedy, Player::Random]);
        give(&mut record, "attack 1 3,1");
        play_on(&mut record, usize::MAX);
        let text = record.to_text();
        assert_eq!(open(&text).unwrap().record.header().seed, seed);
        text.replace(&format!("seed = \"{seed}\""), "")
    };
    assert!(log(u64::MAX) == log(u64::MAX));
    assert!(log(u64::MAX) != log(u64::MAX - 1));
}

#[test]
fn saving_and_loading_at_any_point_changes_nothing_that_follows() {
    for (seed, players) in [(1, [Player::Greedy, Player::Random]), (2, [Player::Random, Player::Greedy])] {
        let mut whole = skirmish(seed, players);
        play_on(&mut whole, usize::MAX);
        assert!(whole.entries().iter().any(|entry| entry.dice.is_some()), "nobody fought");
        verify(&whole).unwrap();

        let mut interrupted = skirmish(seed, players);
        for orders in 1..=whole.orders() {
            interrupted = open(interrupted.to_text()).unwrap().record;
            play_on(&mut interrupted, orders);
        }
        assert_eq!(interrupted.entries(), whole.entries());
        assert_same(interrupted.game(), whole.game());
    }
}

#[test]
fn seeking_gives_the_game_as_it_stood_however_long_it_is() {
    let mut record = skirmish(1, [Player::Human; 2]);
    let mut past = vec![record.game().clone()];
    for index in 0..CHECKPOINT_EVERY * MAX_CHECKPOINTS * 2 + 70 {
        give(&mut record, if index % 2 == 0 { "sleep 1" } else { "wake 1" });
        past.push(record.game().clone());
    }
    assert!(record.checkpoints.len() <= MAX_CHECKPOINTS);
    for orders in (0..130).chain((130..past.len()).step_by(61)).chain([record.orders()]) {
        assert_same(&record.game_at(orders), &past[orders]);
    }
    assert_same(&record.game_at(usize::MAX), record.game());

    // Undo past a checkpoint, and then play different orders.
    for _ in 0..100 {
        record.undo().unwrap();
    }
    assert_same(record.game(), &past[past.len() - 101]);
    for _ in 0..50 {
        give(&mut record, "sleep 2; wake 2");
    }
    give(&mut record, "sleep 3; sleep 4");
    record.undo().unwrap();
    let mut straight = record.opening();
    for entry in record.entries() {
        straight.replay(entry).unwrap();
    }
    assert_same(record.game(), &straight);
}

#[test]
fn undo_takes_back_only_what_taught_nothing_and_leaves_the_dice_alone() {
    let mut record = skirmish(3, [Player::Human; 2]);
    assert!(!record.can_undo() && record.undo().is_none());
    give(&mut record, "attack 1 3,1");
    assert!(!record.can_undo() && record.undo().is_none());

    let mut direct = record.clone();
    give(&mut record, "move 2 0,1");
    assert_eq!(record.undo(), "move 2 0,1".parse().ok());
    assert_same(record.game(), direct.game());
    for record in [&mut record, &mut direct] {
        give(record, "move 4 3,1; attack 4 3,1; end");
        assert!(record.undo().is_none());
    }
    assert_eq!(record.entries(), direct.entries());
}

#[test]
fn a_refused_order_is_not_logged() {
    let mut record = scripted();
    for order in ["move 99 1,1", "start"] {
        assert!(record.give(&order.parse().unwrap()).is_err());
    }
    assert_eq!(record.entries(), scripted().entries());
}

#[test]
fn a_changed_rule_does_not_change_what_loads_but_fails_to_verify() {
    let record = scripted();
    let text = record.to_text().replacen("die = 20", "die = 19", 1);
    let LoadedSave { record: loaded, notice, .. } = open(text).unwrap();
    assert_eq!((loaded.game().state().digest(), notice), (record.game().state().digest(), None));

    let Err(Divergence { number: 1, kind: DivergenceKind::Outcome(entry) }) = verify(&loaded) else {
        panic!("the fight is the first order")
    };
    assert!(entry.events.iter().any(|event| matches!(event, Event::Fought(_))));
}

#[test]
fn a_rule_that_a_save_is_too_old_to_hold_takes_its_default() {
    let text = scripted().to_text();
    let older = text.replacen("per_star = 100,", "", 1).replacen("\nper_star = 100\n", "\n", 1);
    assert!(older.len() < text.len());
    verify(&open(older).unwrap().record).unwrap();
}

#[test]
fn verify_finds_a_wrong_digest_a_wrong_dice_position_and_an_illegal_order() {
    let faulty = |number: usize, spoil: fn(&mut OrderEntry)| {
        let mut record = scripted();
        spoil(&mut record.entries[number]);
        let loaded = open(record.to_text()).unwrap();
        let divergence = verify(&loaded.record).unwrap_err();
        assert_eq!(divergence.number, number);
        (divergence.kind, loaded.notice)
    };
    assert!(faulty(6, |entry| entry.digest = Some(1)).1.unwrap().contains("digest"));
    assert!(faulty(1, |entry| entry.dice = Some(9999)).1.is_none());
    assert!(matches!(faulty(2, |entry| entry.order = "move 2 8,3".parse().unwrap()).0, DivergenceKind::Refused(_)));
}

#[test]
fn a_unit_that_is_watched_marching_to_its_ship_leaves_a_save_that_opens() {
    let toml = "systems = ['navy']
        turns = 6
        unit_types.french_infantry.spotting = 12
        places = [{ hex = '5,0', nation = 'germany' }, { hex = '9,0', nation = 'germany' }]
        units = [{ type = 'german_infantry', hex = '0,0' }, { type = 'troopship', nation = 'germany', hex = '6,0' },
                 { type = 'french_infantry', hex = '0,3' }]";
    let scenario = testing::scenario(".....P~~~P\n......~~~.\n......~~~.\n......~~~.", toml);
    let mut record = Record::begin(scenario, SaveHeader { seed: 1, players: [Player::Human; 2] });
    give(&mut record, "transfer 1 2 5,0 9,0; end; end; end; end; end; end");
    let has = |entry: &OrderEntry, kind| entry.events.iter().any(|event| event.kind() == kind);
    assert!(record.entries().iter().any(|entry| has(entry, "sighted") && has(entry, "boarded")));
    assert_same(open(record.to_text()).unwrap().record.game(), record.game());
}

#[test]
fn the_manual_gives_every_kind_of_event_with_its_keys() {
    const MANUAL: &str = include_str!("../../../docs/reference/save-events.md");
    let names = |text: &str, word: &str| text.contains(&format!("`{word}`")) || text.contains(&format!("`{word}?`"));
    let row = |kind: &str| MANUAL.lines().find(|row| row.split('|').nth(1).is_some_and(|kinds| names(kinds, kind)));
    assert_eq!(Event::kinds().into_iter().find(|kind| row(kind).is_none()), None);
    let save = open(include_str!("../../../tests/fixtures/format-1/saves/campaign.toml")).unwrap().record;
    for event in save.entries().iter().flat_map(|entry| &entry.events) {
        let written = serde_json::to_value(event).unwrap();
        let row = row(event.kind()).unwrap();
        assert!(written.as_object().unwrap().keys().all(|key| key == "kind" || names(row, key)), "{written}: {row}");
    }
}
