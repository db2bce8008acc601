//! Scripts that edit and expect, `diff`, `verify` on folders and mods, and the balance report.

use super::*;

/// A roll of 20 always kills and a 1 never does, so ten twenties destroy the defender whoever fires first.
const REPORT: &str = "scenario duel.toml
seed 5
set 1 hex 2,1
set 2 strength 3
expect unit 2 strength 3
expect refused move 1 9,9: off the map
dice 1...
attack 1 3,1
expect unit 2 strength = 3
expect unit 1 ammo < 99
expect no event removed
set 1 ready
dice 20...
attack 1 3,1
expect unit 2 gone
expect event fought
place french_infantry 5,0 poland
expect unit 5 hex 5,0
expect sides.0.name Axis
end
end
end
end
end
end
expect result allies minor
";

#[test]
fn a_bug_report_is_one_file_and_its_save_is_marked_and_verifies() {
    let workdir = Workdir::new();
    workdir.write("report.txt", REPORT);
    workdir.assert_stderr("run --script report.txt --save game.toml", 0, &["10 expectations met"]);
    assert_has(&workdir.json("show game.toml"), json!({ "edited": true, "seed": "5", "over": true }));
    assert!(workdir.text("verify game.toml").contains("edited"));
    assert_eq!(Workdir::with_game().json("show game.toml")["edited"], false);
}

#[test]
fn forced_dice_last_one_order_and_survive_a_save() {
    let workdir = Workdir::new();
    workdir.write("first.txt", "set 1 hex 2,1\ndice 1...\n");
    workdir.write("second.txt", "attack 1 3,1\nset 1 ready\nattack 1 3,1\n");
    workdir.text("run duel.toml --script first.txt --seed 5 --save game.toml");
    let events = workdir.json("run game.toml --script second.txt");
    let all_alike = |fight: &Value| {
        items(&fight["volleys"]).all(|volley| items(&volley["rolls"]).all(|roll| *roll == volley["rolls"][0]))
    };
    let fights: Vec<bool> = items(&events).filter(|event| event["kind"] == "fought").map(all_alike).collect();
    assert_eq!(fights, [true, false]);
}

#[test]
fn a_failed_line_is_named_with_what_is_so_instead() {
    let workdir = Workdir::new();
    for (line, words) in [
        ("expect unit 1 strength 7", "`strength` is 10"),
        ("expect unit 1 hex 0,0", "`hex` is \"1,1\""),
        ("expect unit 1 strenght 10", "did you mean `strength`"),
        ("expect unit 9 strength 10", "there is no unit 9"),
        ("expect unit 1 gone", "not among the losses"),
        ("expect turn > 1", "`turn` is 1"),
        ("expect refused move 1 2,1", "would be accepted"),
        ("expect refused move 1 9,9: fuel", "off the map"),
        ("expect result axis", "the result is none"),
        ("expect no event fougt", "did you mean `fought`"),
        ("expect", "not whole"),
        ("set 1 hex 3,1", "no room"),
        ("set 1 fuel 9999", "at most"),
        ("set 1 strength 0", "from 1 to"),
        ("place zeppelin 0,0", "no unit type `zeppelin`"),
        ("dice", "faces are missing"),
        ("seed 4", "top of the script"),
    ] {
        workdir.write("bad.txt", &format!("# A test\nskip 1\n{line}\nend\n"));
        workdir.assert_stderr("run duel.toml --script bad.txt", 1, &["bad.txt:3", words]);
    }
}

#[test]
fn diff_names_the_parting_order_and_what_differs() {
    let workdir = Workdir::new();
    for (name, hex) in [("a", "2,1"), ("b", "2,2")] {
        workdir.write("orders.txt", &format!("end\nend\nmove 1 {hex}\nend\n"));
        workdir.text(&format!("run duel.toml --script orders.txt --seed 5 --save {name}.toml"));
    }
    assert!(workdir.text("diff a.toml a.toml").contains("the same 4 orders"));
    let output = workdir.command("diff a.toml b.toml --json").assert().code(1).get_output().stdout.clone();
    let parting = &serde_json::from_slice::<Value>(&output).unwrap()["parting"];
    assert_has(parting, json!({ "number": 3, "turn": 2, "orders": ["move 1 2,1", "move 1 2,2"] }));
    assert!(items(&parting["position"]).any(|row| *row == json!({ "key": "units.1.hex", "a": "2,1", "b": "2,2" })));
}

#[test]
fn verify_takes_folders_and_shows_where_a_mod_first_tells() {
    let workdir = Workdir::with_game();
    workdir.write("games/deep/one.toml", &workdir.read("game.toml"));
    workdir.write("games/notes.toml", "a = 1");
    assert_eq!(items(&workdir.json("verify games")).count(), 1);

    workdir.write("idle/data.toml", "[unit_types.tiger_1]\ncost = 1\n[unit_types.somua_s35]\nbased_on = 'char_b1'");
    workdir.text("verify games --mod idle");
    workdir.write("strong/data.toml", "[unit_types.panzer_4d]\nattack = { soft = 30 }");
    workdir.assert_stderr(
        "verify games --mod strong",
        1,
        &["order 2, `attack 1 3,1`, on turn 1", "recorded:", "computed:"],
    );
    workdir.assert_stderr("verify strong", 1, &["holds no saved game"]);
}

#[test]
fn the_balance_is_the_same_on_any_number_of_cores_and_names_stay_text() {
    let workdir = Workdir::new();
    workdir.write("duel.toml", &DUEL.replace("\"Axis\"", "'=1+1, \"or so\"'"));
    let sim = "sim duel.toml --players greedy,random --games 8 --seed 1";
    let [one, four] = ["1", "4"].map(|cores| {
        let mut command = workdir.command(&format!("{sim} --csv"));
        command.env("RAYON_NUM_THREADS", cores).assert().success().get_output().stdout.clone()
    });
    assert_eq!(one, four);
    assert!(String::from_utf8(one).unwrap().contains("\n\"'=1+1, \"\"or so\"\"\",8,"));

    let report = workdir.json(sim);
    let tank = items(&report["losses"]).find(|row| row["type"] == "panzer_4d").unwrap();
    assert_has(tank, json!({ "side": 0, "fielded": 8 }));
    let lost: u64 = items(&report["losses"]).map(|row| row["lost"].as_u64().unwrap()).sum();
    assert_eq!(lost, report["events"]["removed"].as_u64().unwrap_or(0));
    assert_eq!(report["win_rates"][0]["rate"], report["wins"][0].as_f64().unwrap() / 8.0);
    assert_has(&report["length"], json!({ "longest": 3 }));
}

#[test]
fn the_manuals_script_passes() {
    let manual = include_str!("../../docs/reference/replays-and-scripts.md");
    let workdir = Workdir::new();
    workdir.write("test.txt", manual.split("```text").nth(1).and_then(|rest| rest.split("```").next()).unwrap());
    workdir.assert_stderr("run --script test.txt", 0, &["3 expectations met"]);
}

#[test]
fn a_script_sets_the_game_up_and_lets_the_computer_move() {
    let workdir = Workdir::new();
    workdir.write("tests/slow/units.toml", "unit_types.panzer_4d.movement = 1");
    workdir.write(
        "tests/setup.txt",
        "scenario ../duel.toml
         mod slow
         expect refused move 1 3,0
         weather snow frozen
         expect sky snow
         turn 2
         prestige 1 77
         expect sides.1.prestige 77
         remove 2
         expect unit 2 gone
         owner 6,0 finland
         computer greedy
         expect active 1
         expect turn 2",
    );
    workdir.assert_stderr("run --script tests/setup.txt --save game.toml", 0, &["6 expectations met"]);
    assert!(workdir.text("verify game.toml").contains("edited"));
}

#[test]
fn the_log_is_filtered_by_unit_turn_and_kind() {
    let workdir = Workdir::with_game();
    let orders = |filter: &str| -> Vec<Value> {
        items(&workdir.json(&format!("log game.toml {filter}"))).map(|entry| entry["order"].clone()).collect()
    };
    assert_eq!(orders("--turn 1"), ["start", "move 1 2,1", "attack 1 3,1", "end"]);
    assert_eq!(orders("--kind fought"), ["attack 1 3,1"]);
    assert_eq!(orders("--kind moved,fought --unit 2"), ["attack 1 3,1"]);
    assert!(orders("--turn 2-3").is_empty());
    workdir.assert_stderr("log game.toml --kind fougth", 2, &["did you mean `fought`?"]);
}

#[test]
fn the_log_of_a_campaign_goes_on_into_its_next_battle() {
    let workdir = Workdir::with_game();
    workdir.write("campaign.toml", include_str!("../fixtures/format-1/saves/campaign.toml"));
    let openings = workdir.json("log campaign.toml --kind battle_began");
    assert_eq!(items(&openings).count(), 2);
}

#[test]
fn a_save_exports_as_a_script_that_plays_the_same_game() {
    let workdir = Workdir::with_game();
    workdir.text("sim sedan --players random,random --turns 1 --seed 3 --save sedan.toml");
    for save in ["game", "sedan"] {
        workdir.write("again.txt", &workdir.text(&format!("log {save}.toml --script")));
        workdir.text(&format!("run --script again.txt --save {save}_again.toml"));
        assert_eq!(workdir.json(&format!("log {save}_again.toml")), workdir.json(&format!("log {save}.toml")));
    }
}

#[test]
fn run_goes_on_from_any_order_and_leaves_the_save_as_it_is() {
    let workdir = Workdir::with_game();
    let before = workdir.read("game.toml");
    workdir.write("other.txt", "expect unit 1 hex 2,1\nend\n");
    workdir.text("run game.toml --at 1 --script other.txt --save fork.toml");
    let log = workdir.json("log fork.toml");
    assert_eq!(items(&log).map(|entry| &entry["order"]).collect::<Vec<_>>(), ["start", "move 1 2,1", "end"]);
    assert_eq!(workdir.read("game.toml"), before);
    workdir.assert_stderr("run game.toml --at 9 --script other.txt", 1, &["9"]);
}

#[test]
fn a_loss_names_its_turn_and_its_killer() {
    let workdir = Workdir::new();
    workdir.write("kill.txt", "end\nend\nset 1 hex 2,1\nset 2 strength 1\ndice 20...\nattack 1 3,1\n");
    workdir.text("run duel.toml --script kill.txt --save game.toml");
    assert_has(&workdir.json("show game.toml")["losses"][0], json!({ "turn": 2, "killer": 1 }));
}

#[test]
fn sim_counts_events_and_their_games_verify() {
    let workdir = Workdir::new();
    let events =
        "events.dawn = { when.every = 1, say = 'Dawn.' }\nevents.never = { when.after = 'dawn', when.sky = 'snow' }";
    workdir.write("events.toml", &format!("{DUEL}{events}"));
    let report = workdir.json("sim events.toml --players random,random --games 3 --turns 1 --seed 1");
    assert_has(&report["scenario_events"][0], json!({ "id": "dawn", "fired_in": 3, "earliest": 1 }));
    assert_has(&report["scenario_events"][1], json!({ "id": "never", "fired_in": 0 }));
    workdir.text("sim events.toml --players greedy,random --seed 1 --save game.toml");
    workdir.text("verify game.toml");
}
