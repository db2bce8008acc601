//! Loading lessons, and the diagnostics for those with errors.

use super::*;

const LESSON: &str = r#"name = "Drill"
date = 1940-05-13
turns = 5
victory = [{ side = "axis", all_objectives = true }, { side = "allies" }]
places = [{ hex = "3,0", nation = "france", objective = true }]
units = [
  { type = "german_infantry", hex = "0,0", tag = "ours" },
  { type = "french_infantry", hex = "3,1", tag = "theirs" },
]
map.grid = "...C\n...."
sides.axis = { name = "Germany", nations = ["germany"] }
sides.allies = { name = "France", nations = ["france"] }

[lesson]
then = ["sedan"]

[[lesson.steps]]
text = "Advance."
unit = "ours"
hex = "2,0"
until = { within = 0 }

[[lesson.steps.cues]]
when = { selected = true }
text = "Go on."
"#;

#[track_caller]
fn assert_lesson(old: &str, new: &str, expected: &[(&str, &str)]) {
    assert!(LESSON.contains(old));
    let text = LESSON.replacen(old, new, 1);
    assert_diagnostics(&TestFolder::holding(&[("lessons/drill.toml", &text)]).check(""), &text, expected);
}

#[test]
fn each_fault_of_a_lesson_is_reported_at_its_line() {
    assert_lesson("", "", &[]);
    assert_lesson("unit = \"ours\"", "unit = \"oars\"", &[("oars", "did you mean `ours`")]);
    assert_lesson("unit = \"ours\"", "unit = \"theirs\"", &[("unit = ", "not the player's")]);
    assert_lesson("tag = \"theirs\"", "tag = \"ours\"", &[("unit = ", "2 units have the tag")]);
    assert_lesson("\"2,0\"", "\"9,0\"", &[("9,0", "map")]);
    assert_lesson("\"Advance.\"", "\"\"", &[("text", "empty")]);
    assert_lesson("hex = \"2,0\"\n", "", &[("within", "add `hex` or `target`")]);
    assert_lesson("unit = \"ours\"\n", "", &[("within", "add `unit`"), ("selected", "add `unit`")]);
    assert_lesson("{ within = 0 }", "{}", &[("until", "tests nothing")]);
    assert_lesson("within = 0", "order = \"mvoe\"", &[("until", "did you mean `move`")]);
    assert_lesson("within = 0", "order = \"move\", screen = \"odds\"", &[("until", "two steps")]);
    assert_lesson("within = 0", "holds = \"1,0\"", &[("until", "no place")]);
    assert_lesson("within = 0", "turn = 6", &[("until", "never comes")]);
    assert_lesson("selected = true", "order = \"move\"", &[("when", "only `until`")]);
    assert_lesson("\"sedan\"", "\"sedam\"", &[("then", "did you mean `sedan`")]);
    assert_lesson(&LESSON[LESSON.find("[lesson]").unwrap()..], "", &[("Drill", "has no steps")]);
}

#[test]
fn a_mods_lessons_follow_the_built_in_ones_and_are_not_among_the_battles() {
    let library = TestFolder::holding(&[("m/lessons/drill.toml", LESSON)]).open(&["m"]);
    assert_eq!(library.lesson("6").unwrap().name, "Drill");
    assert!(library.scenario_ids().eq(Library::builtin().scenario_ids()));
    for (name, words) in [("7", "from 1 to 6"), ("0", "from 1 to 6"), ("sedan", "not a lesson")] {
        assert!(library.lesson(name).unwrap_err().to_string().contains(words), "{name}");
    }
}
