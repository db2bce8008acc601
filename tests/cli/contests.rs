//! `ladder` and `--handicap`.

use super::*;

#[test]
fn a_ladder_plays_each_seed_from_both_sides_and_the_same_on_any_number_of_cores() {
    let workdir = Workdir::new();
    let [one, two] = ["1", "2"].map(|cores| {
        let mut command =
            workdir.command("ladder --players greedy,random --size 8x6 --units 2 --games 3 --seed 5 --json");
        let output = command.env("RAYON_NUM_THREADS", cores).assert().success();
        let mut standings: Value = serde_json::from_slice(&output.get_output().stdout).unwrap();
        standings["think_seconds"].take();
        standings
    });
    assert_eq!(one, two);
    assert_has(&one, json!({ "players": ["greedy", "random"], "games": 4, "refused_orders": 0, "forced_ends": 0 }));

    let results = one["results"].as_array().unwrap();
    let seating: Value = results.iter().map(|game| json!([game["seed"], game["sides"]])).collect();
    assert_eq!(seating, json!([["5", [0, 1]], ["5", [1, 0]], ["6", [0, 1]], ["6", [1, 0]]]));
    let won_by = |winner: Value| results.iter().filter(|game| game["winner"] == winner).count();
    assert_has(&one, json!({ "wins": [won_by(0.into()), won_by(1.into())], "draws": won_by(Value::Null) }));
}

#[test]
fn a_ladder_takes_scenarios_in_turn_and_counts_wins_by_player() {
    let workdir = Workdir::new();
    for (file, side) in [("first.toml", "axis"), ("second.toml", "allies")] {
        // One turn, after which that side wins whatever was done.
        let terms = r#"{ side = "axis", all_objectives = true }, { side = "allies" }"#;
        workdir.write(file, &DUEL.replace(terms, &format!("{{ side = '{side}' }}")).replace("turns = 3", "turns = 1"));
    }
    let ladder = "ladder first.toml second.toml --players greedy,random --games 4 --seed 1";
    let standings = workdir.json(ladder);
    let winners: Value = standings["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|result| json!([result["scenario"], result["winner"]]))
        .collect();
    assert_eq!(winners, json!([["first", 0], ["first", 1], ["second", 1], ["second", 0]]));

    // Wilson's interval for 2 of 4.
    let text = workdir.text(ladder);
    assert!(text.starts_with("4 games from seed 1") && text.matches("15.0-85.0%").count() == 2, "{text}");
    workdir.assert_stderr("ladder first.toml --size 8x6", 2, &["--size"]);
    workdir.assert_stderr("ladder --players human,greedy", 2, &["two computer players"]);
}

#[test]
fn a_handicap_scales_prestige_and_income_and_is_saved() {
    let workdir = Workdir::new();
    workdir.write("rich.toml", &DUEL.replace("nations = [", "prestige = 200, income = 40, nations = ["));
    workdir.text("sim rich.toml --players greedy,random --handicap -25,50% --turns 1 --seed 1 --save game.toml");
    // As the game opens, only the first side has had its income.
    let sides = &workdir.json("show game.toml --at 0")["sides"];
    assert_eq!([&sides[0]["prestige"], &sides[1]["prestige"]], [(200 + 40) * 3 / 4, 200 * 3 / 2]);
    workdir.text("verify game.toml");
}

#[test]
fn a_handicap_out_of_range_or_for_a_campaigns_own_army_is_refused() {
    let workdir = Workdir::new();
    for handicap in ["50", "0,301", "-101,0", "a,b"] {
        workdir.assert_stderr(&format!("play duel.toml --handicap {handicap}"), 2, &["two percentages", "-100 to 300"]);
    }
    workdir.assert_stderr("sim long_road --players greedy,random --handicap 10,0", 1, &["only the enemies"]);
}
