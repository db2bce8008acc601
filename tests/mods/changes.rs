//! Adding, changing and removing single units and places of a scenario.

use super::*;

const SHOW: &str = "show field --mod base --mod top";

fn with_overlay(text: &str) -> Workdir {
    let workdir = Workdir::new();
    workdir.write("top/scenarios/field.toml", text);
    workdir
}

#[test]
fn a_unit_is_added_and_both_armies_stay() {
    let workdir = with_overlay("[[add_units]]\ntype = 'tiger_1'\nhex = '1,0'");
    assert_eq!(column(&workdir.json(SHOW)["units"], "hex"), json!(["1,1", "0,1", "2,1", "4,2", "1,0"]));
    workdir.assert_no_stderr("check top --mod base");
}

#[test]
fn a_unit_is_changed_or_removed_by_its_name_hex_or_number() {
    let workdir = with_overlay(
        "remove_units = ['first']\n\
         change_units = [{ which = 2, unset = ['transport'] }, { which = '4, 2', hex = '3,2', strength = 4 }]",
    );
    let units = &workdir.json(SHOW)["units"];
    assert_eq!(column(units, "hex"), json!(["0,1", "2,1", "3,2"]));
    assert_eq!(column(units, "strength"), json!([10, 10, 4]));
    assert_eq!(units[0]["transport"], Value::Null);
}

#[test]
fn places_are_added_changed_and_removed() {
    let workdir = with_overlay(
        "add_places = [{ hex = '2,2', name = 'Ford', objective = true }]\n\
         change_places = [{ which = 'Home', objective = true }]\nremove_places = ['4,0']",
    );
    let mut names: Vec<String> = serde_json::from_value(column(&workdir.json(SHOW)["objectives"], "name")).unwrap();
    names.sort();
    assert_eq!(names, ["Ford", "Home", "South"]);
}

#[test]
fn a_change_that_names_no_unit_or_several_is_an_error() {
    for (text, said) in [
        ("remove_units = ['Gaurds']", "did you mean `Guards`?"),
        ("remove_units = [5]", "no unit has the name, tag, hex or number `5`"),
        ("change_units = [{ which = 'van', strength = 1 }]", "give one's number: 1, 2"),
        ("change_units = [{ strength = 1 }]", "lacks `which`"),
        ("change_units = [{ which = 1, unset = ['tga'] }]", "did you mean `tag`?"),
        ("change_units = [{ which = 1, unset = ['type'] }]", "lacks `type`"),
        ("change_units = [{ which = 1, strength = 1 }]\nremove_units = ['First']", "also removed"),
    ] {
        with_overlay(text).assert_stderr(SHOW, 1, &["field.toml:1: error", said]);
    }
}

#[test]
fn an_overlay_that_leaves_a_side_no_army_is_an_error() {
    let workdir = with_overlay("[[units]]\ntype = 'tiger_1'\nhex = '1,0'");
    for line in [SHOW, "check top --mod base"] {
        workdir.assert_stderr(line, 1, &["leaves `allies` with no army", "`add_units`"]);
    }
    with_overlay("remove_units = [3, 4]").assert_stderr(SHOW, 1, &["leaves `allies` with no army"]);
}

#[test]
fn a_list_still_replaces_the_one_under_it_and_a_much_shorter_one_is_warned_of() {
    let workdir =
        with_overlay("units = [{ type = 'tiger_1', hex = '1,0' }, { type = 'british_infantry', hex = '4,0' }]");
    assert_eq!(column(&workdir.json(SHOW)["units"], "hex"), json!(["1,0", "4,0"]));
    workdir.assert_no_stderr(SHOW);

    let workdir = with_overlay("[[places]]\nhex = '4,0'\nobjective = true");
    workdir.assert_stderr(SHOW, 0, &["replaces all 3 of the scenario's places", "`add_places`"]);
}

#[test]
fn a_mod_of_format_2_opens_whole() {
    let workdir = Workdir::new();
    let kept = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-2/mod");
    for name in ["mod.toml", "scenarios/sedan.toml", "campaigns/crossing.toml"] {
        workdir.write(&format!("kept/{name}"), &fs::read_to_string(kept.join(name)).unwrap());
    }
    let shown = workdir.json("show crossing --mod kept");
    let unit = |name: &str| shown["units"].as_array().unwrap().iter().find(|unit| unit["name"] == name);
    assert_eq!(unit("Spare").unwrap()["hex"], "8,1");
    assert_eq!(unit("49e BCC").unwrap()["hex"], "10,14");
    assert_eq!(unit("JG 53"), None);
    assert!(column(&shown["objectives"], "name").as_array().unwrap().contains(&json!("Flize")));
}

#[test]
fn an_empty_overlay_is_warned_of() {
    with_overlay("").assert_stderr(SHOW, 0, &["the file is empty"]);
}
