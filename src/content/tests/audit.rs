//! Warnings about scenarios that load but cannot be played as meant.

use super::*;

const WIN: &str = "{ side = \"red\", all_objectives = true, by_turn = 8 },";
const NO_WAY: (&str, &str) = ("victory", "`red` has no way to win");
const CUT_OFF: [(&str, &str); 1] = [("Goal", "objective at 5,1 cannot be reached by any unit of `red`")];
const RIVER: &str = ". . . r . f\nC . . r . C\n. h . r . .";
const STRAIT: (&str, &str) = (RIVER, "~ A . ~ . f\nP . . ~ . C\n~ ~ ~ ~ . .");
const ASHORE: (&str, &str) = ("\"0,0\"", "\"2,0\"");

#[track_caller]
fn assert_warnings(changes: &[(&str, &str)], expected: &[(&str, &str)]) {
    let diagnostics = assert_after(changes, expected);
    assert_eq!(diagnostics.count(Severity::Error), 0, "{diagnostics}");
}

fn red_wins(tests: &str) -> String {
    format!("{{ side = \"red\", {tests} }},")
}

#[test]
fn terms_that_cannot_be_met() {
    for (tests, words) in [
        ("objectives = 2", "asks for 2 objectives, but the scenario has 1"),
        ("destroy = { tag = \"van\" }", "on the other side"),
        ("damage = { tag = \"van\", percent = 50 }", "on the other side"),
        ("preserve = { tag = \"guard\" }", "on the other side"),
        ("destroy = { tag = \"guard\", count = 2 }", "asks for 2 units tagged `guard`, but `blue` has 1"),
    ] {
        assert_warnings(&[(WIN, &red_wins(tests))], &[NO_WAY, (tests, words)]);
    }
    assert_warnings(&[(WIN, &red_wins("destroy = { tag = \"guard\", count = 1 }, preserve = { tag = \"van\" }"))], &[]);
    assert_warnings(&[(", objective = true", "")], &[NO_WAY, ("all_objectives", "no objectives")]);
    assert_warnings(&[("by_turn = 8", "by_turn = 9")], &[("by_turn", "turn 9 never comes")]);
    assert_warnings(&[("tag = \"van\"", "arrives = 9")], &[("arrives", "after the last turn")]);
    assert_warnings(&[(WIN, ""), ("{ side = \"blue\" },", "")], &[("victory", "no `victory` condition")]);
}

#[test]
fn conditions_that_forestall_others() {
    let last = red_wins("objectives = 1");
    assert_warnings(
        &[(WIN, &format!("{{ side = \"blue\", grade = \"major\" }},\n{last}")), ("{ side = \"blue\" },", "")],
        &[NO_WAY, (&last, "on line 8")],
    );
    let major = red_wins("all_objectives = true, by_turn = 4, grade = \"major\"");
    assert_warnings(&[(WIN, &format!("{WIN}\n{major}"))], &[("major", "never reached")]);
    assert_warnings(&[(WIN, &format!("{major}\n{WIN}"))], &[]);
    // A condition with `by_turn` is tried before the last turn's conditions, wherever it is listed.
    assert_warnings(&[(WIN, ""), ("{ side = \"blue\" },", &format!("{{ side = \"blue\" }},\n{major}"))], &[]);
    assert_warnings(&[("\"blue\" }", "\"blue\", objectives = 1, by_turn = 8 }")], &[("\"blue\"", "end at once")]);
}

#[test]
fn water_stops_an_army_without_the_means_to_cross_it() {
    let pool = |key: &str, kind: &str, count| format!("{key}_transports = {{ type = \"{kind}\", count = {count} }}");
    let with = |traits: &str, side: &str, expected: &[(&str, &str)]| {
        assert_warnings(
            &[STRAIT, ASHORE, ("traits = []", &format!("traits = [{traits}]")), ("prestige = 100", side)],
            expected,
        );
    };
    with("\"sea_transport\"", "", &CUT_OFF);
    with("", &pool("sea", "troopship", 1), &CUT_OFF);
    with("\"sea_transport\"", &pool("sea", "troopship", 0), &CUT_OFF);
    with("\"sea_transport\"", &pool("sea", "troopship", 1), &[]);
    // There is no airfield on the far side to land at.
    with("\"air_transport\"", &pool("air", "ju_52", 1), &CUT_OFF);
    with("\"air_transport\", \"paradrop\"", &pool("air", "ju_52", 1), &[]);
    let afloat = ("\"1,1\"", "\"3,0\", embarked = \"troopship\"");
    assert_warnings(&[STRAIT, ASHORE, afloat], &[("embarked", "could not board")]);
    assert_warnings(&[STRAIT, ASHORE, ("[map]", "[map]\nroads = [\"2,1 4,1\"]")], &[]);
    // The gun is across, but guns capture nothing.
    assert_warnings(&[STRAIT, ("\"0,0\"", "\"4,0\"")], &CUT_OFF);
}

#[test]
fn bridges_purchases_and_frost_open_a_way() {
    let deep = ("[nations]", "[terrain.river]\ncost = { leg = \"X\" }\n[nations]");
    assert_warnings(&[deep], &CUT_OFF);
    assert_warnings(&[deep, ("traits = []", "traits = [\"bridging\"]")], &[]);

    let for_sale = "[unit_types.jeep]\nbased_on = \"foot\"\nnation = \"redland\"\nmovement_type = \"wheeled\"\n";
    assert_warnings(&[deep, ("[unit_types.gun]", &format!("{for_sale}[unit_types.gun]"))], &[]);
    assert_warnings(
        &[deep, ("[unit_types.gun]", &format!("{for_sale}from = \"1944-01\"\n[unit_types.gun]"))],
        &CUT_OFF,
    );
    let no_buying = ("prestige = 100", "purchases_per_turn = 0");
    assert_warnings(&[deep, ("[unit_types.gun]", &format!("{for_sale}[unit_types.gun]")), no_buying], &CUT_OFF);

    let freezes = ("[nations]", "[terrain.river]\ncost = { leg = \"X/X/1\" }\n[nations]");
    assert_warnings(&[freezes], &CUT_OFF);
    assert_warnings(&[freezes, ("[map]", "[weather]\nzone = \"eastern_europe\"\n[map]")], &[]);
}

#[test]
fn only_what_a_side_needs_must_be_within_reach() {
    let home = ("name = \"Home\"", "name = \"Home\", objective = true");
    // Blue has only to hold on, so it need not get to Home.
    assert_warnings(&[STRAIT, ASHORE, home], &CUT_OFF);
    assert_warnings(&[STRAIT, ASHORE, home, (WIN, &red_wins("objectives = 1"))], &[]);
    assert_warnings(&[STRAIT, ASHORE, home, (WIN, &red_wins("objectives = 2"))], &CUT_OFF);
    assert_warnings(&[STRAIT, ASHORE, (WIN, &red_wins("hold = [\"5,1\"]"))], &CUT_OFF);
    let blue_keeps = ("{ side = \"blue\" },", "{ side = \"blue\", objectives = 1 }, { side = \"red\" },");
    assert_warnings(&[STRAIT, ASHORE, (WIN, ""), blue_keeps], &CUT_OFF);
    let exit = |hex| red_wins(&format!("exit = {{ tag = \"van\", hexes = [\"{hex}\"] }}"));
    assert_warnings(&[STRAIT, ASHORE, (WIN, &exit("5,0"))], &[("exit", "cannot be reached")]);
    assert_warnings(&[STRAIT, ASHORE, (WIN, &exit("2,1"))], &[]);
}

#[test]
fn an_error_neither_hides_nor_causes_a_warning() {
    assert_after(&[STRAIT, ASHORE, ("type = \"gun\"", "type = \"gum\"")], &[CUT_OFF[0], ("gum", "no unit type")]);
    assert_after(&[("type = \"foot\"", "type = \"fot\"")], &[("\"fot\"", "no unit type")]);
    assert_after(&[("objective = true", "objectiv = true")], &[("objectiv =", "unknown key")]);
}

#[test]
fn two_terrains_with_one_symbol() {
    let orchard = "[terrain.orchard]\nname = \"Orchard\"\nlook = \"forest\"\nsymbol = \"f\"\n[nations]";
    assert_warnings(&[("[nations]", orchard)], &[("symbol", "`forest` and `orchard` both have the symbol `f`")]);
    assert_warnings(
        &[("[nations]", "[terrain.forest]\nsymbol = \"s\"\n[nations]"), (". f\n", ". .\n")],
        &[("symbol", "both have")],
    );
}
