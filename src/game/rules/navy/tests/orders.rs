use super::*;
use crate::content::SourceFile;
use crate::game::Order;

#[test]
fn each_order_is_written_as_it_is_read() {
    for text in [
        "transfer 3,5-9,f2 11-12 2,2 7,6 13,2 evade apart",
        "transfer f1 4 2,2 13,2",
        "supply 4,6 2,2 13,2 halt",
        "mission 2 troops 1-3 ships 9 route 2,2 13,2 press rejoin",
        "mission 1 troops none",
        "cancel 3",
        "repair 7 off",
    ] {
        assert_eq!(text.parse::<Order>().unwrap().to_string(), text);
    }
}

#[test]
fn a_faulty_order_says_what_is_wrong() {
    for (text, words) in [
        ("transfer 1", "the ships are missing"),
        ("transfer 1 2", "the hex is missing"),
        ("transfer 9-1 2 2,2 3,3", "not a possible range"),
        ("transfer 1-4000000000 2 2,2 3,3", "not a possible range"),
        ("transfer x 2 2,2 3,3", "not a unit, range or formation"),
        ("supply f1 2,2 3,3", "a formation has no ships"),
        ("supply 1 2,2 3,3 flee", "\"flee\" does not belong here"),
        ("mission 1", "the change is missing"),
        ("mission 1 faster", "is not troops, ships, route"),
    ] {
        let error = text.parse::<Order>().unwrap_err();
        assert!(error.contains(words), "{text}: {error}");
    }
}

#[test]
fn a_mission_that_cannot_be_run_is_refused_with_its_reason() {
    let mut game = sea("foot 2,2; steamer 2,2; escort 2,2; foot 14,0; depot 0,0; steamer 2,2; foot 1,1", "");
    game.play("transfer 7 6 2,2 13,2");
    for (order, words) in [
        ("transfer 1 3 2,2 13,2", "no transport"),
        ("transfer 1 1,2 2,2 13,2", "Foot is not a ship"),
        ("transfer 3 2 2,2 13,2", "Escort cannot be shipped"),
        ("transfer 5 2 2,2 13,2", "Supply depot cannot be shipped"),
        ("transfer 4 2 2,2 13,2", "Foot cannot get to 2,2"),
        ("transfer 8 2 2,2 13,2", "you have no unit 8"),
        ("transfer f1 2 2,2 13,2", "you have no formation f1"),
        ("transfer 7 2 2,2 13,2", "Foot is on mission 1"),
        ("transfer 1 6 2,2 13,2", "Steamer is on mission 1"),
        ("transfer 1 2 2,1 13,2", "2,1 is not a port or town of yours"),
        ("transfer 1 2 2,2 15,2", "15,2 is not on the coast"),
        ("transfer 1 2 2,2 9,2", "9,2 is at sea"),
        ("transfer 1 2 2,2 99,2", "off the map"),
        ("transfer 1 2 2,2", "from 2 to 12 waypoints"),
        ("goto 7 0,1", "Foot is on mission 1"),
        ("repair 1 high", "Foot is not a ship"),
        ("embark 1", "by a transfer mission"),
    ] {
        game.forbids(order, words);
    }
    game.wait(1);
    game.forbids("disband 6", "has troops aboard");
}

#[test]
fn faulty_keys_are_named_with_their_line() {
    for (keys, words) in [
        ("units = [{ type = 'tribal', nation = 'france', damage = ['knit'] }]", "knot"),
        ("units = [{ type = 'french_infantry', damage = ['knot'] }]", "is not a ship"),
        (
            "units = [{ type = 'bismarck', damage = ['flooding', 'flooding', 'flooding', 'flooding', 'flooding'] }]",
            "has sunk",
        ),
        ("sides.axis.overseas = ['1,0']", "1,0 is at sea"),
        ("sides.axis.overseas = ['9,0']", "off the map"),
        ("rules.damage.effects.leak = { weight = 1 }", "name"),
        ("rules.repair.hull.points = 0", "out of range"),
    ] {
        let text = format!(
            "name = 'Test'\ndate = 1940-06-01\nturns = 9\nsystems = ['navy']\nmap.grid = '.~.'\n{keys}\n\
             sides.axis.name = 'Axis'\nsides.axis.nations = ['germany']\n\
             sides.allies = {{ name = 'Allies', nations = ['france'] }}"
        );
        let loaded = Library::builtin().scenario_from("test".parse().unwrap(), &SourceFile::new("test.toml", text));
        let problems = loaded.map(drop).expect_err(words).to_string();
        assert!(problems.contains(words) && problems.contains("test.toml:6"), "{problems}");
    }
}

#[test]
fn the_manuals_scenario_runs_its_mission() {
    let manual = include_str!("../../../../../docs/rules/navy.md");
    let block = |fence| manual.split(fence).nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let scenario = Library::builtin()
        .scenario_from("manual".parse().unwrap(), &SourceFile::new("manual.toml", block("```toml").to_owned()));
    let mut game = Game::started(&scenario.unwrap_or_else(|problems| panic!("{problems}")), 1);
    game.play(&block("```text").trim().replace('\n', ";"));
    game.wait(9);
    assert!(game.voyage().stage == MissionStage::Completed && game.state().missions(AXIS)[1].trips > 1);
}
