//! An imported campaign goes the way that it does in LGeneral.

use super::*;
use crate::content::schema::Verdict;
use crate::game::Side;
use crate::player::Player;
use crate::save::{Record, SaveHeader};

const MAJOR: &str = "decide 0 major";
const MINOR: &str = "decide 0 minor";
const DRAW: &str = "decide draw";
const DEFEAT: &str = "decide 1 minor";

/// The test scenario, in which the player has only these units, each given as its name and further keys.
fn battle(units: &[(&str, &str)]) -> Vec<u8> {
    let (head, _) = SCENARIO.split_once("\nunits {").unwrap();
    let mut text = format!("{head}\nunits {{ unit {{ id = 2 nation = south x = 2 y = 4 tag = guns }}\n");
    for (index, (name, keys)) in units.iter().enumerate() {
        text += &format!("unit {{ id = 1 nation = north name = {name} x = {} y = 1 {keys} }}\n", index + 1);
    }
    latin1(&(text + "}"))
}

fn files(states: &str) -> TestFiles {
    let mut files = game(SCENARIO);
    files.extend([
        ("scenarios/set/A", battle(&[("Ann", "core = 1"), ("Aide", "")])),
        ("scenarios/set/B", battle(&[("Bob", "core = 1")])),
        ("scenarios/set/C", battle(&[("Cat", "core = 1"), ("Joiner", "core = 2")])),
        ("scenarios/set/NoCore", battle(&[("Local", "")])),
        ("campaigns/war", latin1(&format!("name = War\nscenarios {{\n{states}\n}}"))),
    ]);
    files
}

/// Begins the campaign and gives these orders. After each battle it leaves the debriefing.
fn play(files: &TestFiles, orders: &[&str]) -> Record {
    let header = SaveHeader { seed: 1, players: [Player::Human; 2] };
    let mut record = Record::begin(imported_campaign(files, "war"), header);
    for order in orders {
        record.give_or_edit(&order.parse().unwrap()).unwrap();
        if order.starts_with("decide") {
            record.give_or_edit(&"end".parse().unwrap()).unwrap();
        }
    }
    let reloaded = crate::save::from_bytes(record.to_text()).unwrap().record;
    assert_eq!(reloaded.game().state().campaign().unwrap().core, record.game().state().campaign().unwrap().core);
    record
}

fn step_of(record: &Record) -> &crate::content::schema::StepDef {
    record.game().state().campaign().unwrap().step().unwrap()
}

/// The names of the player's units in the present battle.
fn army(record: &Record) -> Vec<&str> {
    let own = record.game().state().units().filter(|unit| unit.side == Side::First);
    let mut names: Vec<&str> = own.filter_map(|unit| unit.name.as_deref()).collect();
    names.sort();
    names
}

#[test]
fn an_ending_is_the_result_that_led_to_it() {
    let files = files(
        r#"first { scenario = set/A next { major = end minor = end draw = end defeat = end } }
           end { briefing = "The guns are silent." }"#,
    );
    for (order, verdict) in
        [(MAJOR, Verdict::Major), (MINOR, Verdict::Minor), (DRAW, Verdict::Draw), (DEFEAT, Verdict::Defeat)]
    {
        assert_eq!(step_of(&play(&files, &[order])).ending, Some(verdict), "{order}");
    }
}

#[test]
fn an_ending_that_is_named_for_a_result_is_that_result() {
    let files = files(
        "first { scenario = set/A next { major = withdrawal minor = draw draw = gameover defeat = gameover } }
         withdrawal { briefing = A } draw { briefing = B } gameover { briefing = C }",
    );
    for (order, verdict) in [(MAJOR, Verdict::Major), (MINOR, Verdict::Draw), (DRAW, Verdict::Defeat)] {
        assert_eq!(step_of(&play(&files, &[order])).ending, Some(verdict), "{order}");
    }
}

#[test]
fn a_last_battle_ends_the_campaign_with_its_own_result() {
    let files = files("first { scenario = set/A }");
    for (order, verdict) in [(MAJOR, Verdict::Major), (MINOR, Verdict::Minor), (DRAW, Verdict::Draw)] {
        assert_eq!(step_of(&play(&files, &[order])).ending, Some(verdict), "{order}");
    }
}

#[test]
fn a_state_with_one_way_on_is_no_choice_and_keeps_its_text() {
    let states = r#"first { scenario = set/A next { major = wait defeat = pause } }
        wait { briefing = "Rest." next { next = pause } }
        pause { briefing = "" next { next = end } }
        end { briefing = "Go home." }"#;
    let won = play(&files(states), &[MAJOR]);
    assert_eq!((step_of(&won).ending, step_of(&won).briefing.as_str()), (Some(Verdict::Major), "Rest.\n\nGo home."));
    assert_eq!(step_of(&play(&files(states), &[DEFEAT])).ending, Some(Verdict::Defeat));
    assert_fails(&files(&states.replace("next = end", "next = pause")), "war", Some(5), "circle");
}

#[test]
fn a_chain_of_references_is_followed_to_its_text() {
    let files = files(
        r#"first { scenario = set/A briefing = "@second" debriefings { major = "@second" } next { major = third } }
           second { briefing = "@third" debriefings { major = "@third" } }
           third { briefing = "Cross." debriefings { major = "Well done." } }"#,
    );
    let record = play(&files, &[]);
    assert_eq!(step_of(&record).briefing, "Cross.");
    assert_eq!(step_of(&record).major.as_ref().unwrap().debriefing, "Well done.");
}

#[test]
fn a_battle_without_a_transfer_replaces_the_core() {
    let files = files(
        "first { scenario = set/A next { major = b minor = last } }
         b { scenario = set/B next { major = last } }
         last { scenario = set/A coretransfer = allowed }",
    );
    assert_eq!(army(&play(&files, &[MAJOR])), ["Bob"]);
    assert_eq!(army(&play(&files, &[MAJOR, MAJOR])), ["Aide", "Bob"]);
    assert_eq!(army(&play(&files, &[MINOR])), ["Aide", "Ann"]);
}

#[test]
fn a_transfer_from_one_scenario_happens_only_after_it() {
    let files = files(
        "first { scenario = set/A next { major = fork minor = c } }
         c { scenario = set/C coretransfer = allowed next { major = fork } }
         fork { next { on = b home = end } }
         b { scenario = set/B coretransfer = from:set/A }
         end { briefing = Home }",
    );
    assert_eq!(army(&play(&files, &[MAJOR, "choose 1"])), ["Ann"]);
    assert_eq!(army(&play(&files, &[MINOR, MAJOR, "choose 1"])), ["Bob"]);
}

#[test]
fn a_unit_marked_core_2_fights_beside_the_core_and_joins_it() {
    let files = files(
        "first { scenario = set/A next { major = c } }
         c { scenario = set/C coretransfer = allowed next { major = b } }
         b { scenario = set/B coretransfer = allowed }",
    );
    assert_eq!(army(&play(&files, &[MAJOR])), ["Ann", "Joiner"]);
    assert_eq!(army(&play(&files, &[MAJOR, MAJOR])), ["Ann", "Joiner"]);
}

#[test]
fn the_core_also_enters_a_battle_that_has_no_core_units_of_its_own() {
    let files = files(
        "first { scenario = set/A next { major = b } }
         b { scenario = set/NoCore coretransfer = allowed }",
    );
    assert_eq!(army(&play(&files, &[MAJOR])), ["Ann", "Local"]);
}

#[test]
fn each_battle_starts_with_its_own_prestige() {
    let mut files = files(
        "first { scenario = set/A next { major = rich } }
         rich { scenario = set/Rich coretransfer = allowed }",
    );
    files.push(("scenarios/set/Rich", latin1(&SCENARIO.replace("(100 10", "(700 10").replace("str = 13", "core = 1"))));
    // Deployment comes first, so the turn's income of 10 is yet to be paid.
    assert_eq!(play(&files, &[MAJOR]).game().state().sides[Side::First].prestige.0, 690);
}

#[test]
fn a_result_leads_down_the_branch_of_the_label_that_the_scenario_gives_it() {
    let mut files = files(
        "first { scenario = set/Own next { south = a north = b } }
         a { briefing = Pushed } b { briefing = Through }",
    );
    let own = SCENARIO.replace("result = minor", "result = north").replace("result = defeat", "result = south");
    files.push(("scenarios/set/Own", latin1(&own)));
    assert_eq!(step_of(&play(&files, &[MINOR])).briefing, "Through");
    assert_eq!(step_of(&play(&files, &[DEFEAT])).briefing, "Pushed");
}

#[test]
fn scenarios_of_one_name_are_told_apart_by_their_folders() {
    let mut files = files("first { scenario = set/A }");
    files.push(("scenarios/other/A", battle(&[("Stranger", "")])));
    assert_eq!(army(&play(&files, &[])), ["Aide", "Ann"]);
}
