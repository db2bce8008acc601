//! One mistake gives one error, on its line, with a remedy.

use super::*;

/// Each case is the text replaced, its replacement, and words in the one error, which is on the new text's last line.
#[track_caller]
fn each_gives_one_error(cases: &[(&str, &str, &str)]) {
    for &(old, new, words) in cases {
        let diagnostics = assert_after(&[(old, new)], &[(new.lines().last().unwrap(), words)]);
        assert!(diagnostics.has_errors(), "{diagnostics}");
    }
}

#[test]
fn slips_of_syntax_are_named() {
    each_gives_one_error(&[
        ("\"Sample\"", "“Sample”", "straight quotes"),
        ("\"Sample\"", "\"Sample”", "straight quotes"),
        ("\"Home\"", "“Home, sweet home”", "straight quotes"),
        ("\"Sample\"", "Rommel's last stand", "\"Rommel's last stand\""),
        ("type = \"gun\"", "type = gun", "\"gun\""),
        ("[\"redland\"]", "[redland]", "\"redland\""),
        ("turns = 8", "turns = 8\nturns = 9", "`turns` is given twice"),
        ("[sides.blue]", "[sides.red] # again", "`red` is given twice"),
        ("1940-05-13", "13.05.1940", "1940-05-13"),
        ("1940-05-13", "5/13/1940", "1940-05-13"),
        ("1940-05-13", "1940-13-05", "1940-05-13"),
        ("1940-05-13", "1940-5-13", "1940-05-13"),
        ("traits = []", "from = 1940-05", "\"1940-05\""),
        ("\"0,0\"", "0,0", "\"7,3\""),
        ("prestige = 100", "prestige = 1,000", "1000"),
        ("prestige = 100", "prestige = 10%", "% sign"),
        ("prestige = 100", "prestige = 0100", "begin with 0"),
        ("prestige = 100", "prestige =", "value is missing"),
        ("prestige = 100", "prestige: 100", "no `=`"),
        ("turns = 8", "turns = 8\n```", "Markdown"),
        ("turns = 8", "turns: 8", "no `=`"),
        ("turns = 8", "turns = 8\nthis was a comment", "no `=`"),
        ("movement_type =", "movement type =", "space"),
        ("turns = 8", "turns = 8\n= 5", "key = value"),
        ("hex = \"0,0\"", "hex: \"0,0\"", "key = value"),
        ("prestige = 100", "prestige = 100 // plenty", "comment with #"),
        ("prestige = 100", "prestige =\u{a0}100", "U+00A0"),
        ("prestige = 100", "prestige ＝ 100", "U+FF1D"),
        ("objective = true", "objective = True", "small letters"),
        ("\"Home\"", "\"C:\\Games\"", "backslash"),
        ("\"0,0\", nation", "\"0,0\" nation", "comma is missing"),
        ("\"van\" },", "\"van\",", "this { is not closed"),
        ("\"van\" },", "\"van\" }},", "closes nothing"),
        ("\"Red\"", "\"Red", "this \" is not closed"),
        ("[sides.red]", "[sides.red", "this [ is not closed"),
        ("[sides.red]", "[sides.red army]", "heading"),
    ]);
    assert_after(&[("\"van\" },", "\"van\" }")], &[("\"gun\"", "comma is missing")]);
    assert_after(&[("text.\"\"\"", "text.")], &[("description", "\"\"\" is not closed")]);
    assert_after(&[("\"guard\" },\n]", "\"guard\" },")], &[("units = [", "[ is not closed")]);
}

#[test]
fn faulty_keys_and_values_are_named() {
    each_gives_one_error(&[
        ("turns = 8", "turn = 8", "did you mean `turns`?"),
        ("[map]", "[mpa]", "did you mean `map`?"),
        ("[sides.blue]", "[side.blue]", "did you mean `sides`?"),
        ("[unit_types.foot]", "[unit_type.foot]", "did you mean `unit_types`?"),
        ("based_on", "basedon", "did you mean `based_on`?"),
        ("tag = \"van\"", "tagg = \"van\"", "did you mean `tag`?"),
        ("traits = []", "soft = 5", "`attack.soft`"),
        ("turns = 8", "turns = 8\nTurns = 9", "given twice"),
        ("turns = 8", "turns = 0", "1 to 999"),
        ("turns = 8", "turns = \"8\"", "without quotes"),
        ("turns = 8", "turns = 8.5", "whole number"),
        ("turns = 8", "turns = 99999999999999999999", "1 to 999"),
        ("cost = 60", "cost = -1", "0 to 100000"),
        ("\"infantry\"", "\"infantery\"", "did you mean `infantry`?"),
        ("\"artillery\"", "\"Anti-Tank\"", "did you mean `anti_tank`?"),
        ("1940-05-13", "\"13.05.1940\"", "year-month-day"),
        ("1940-05-13", "\"1940-02-30\"", "not a date"),
        ("\"0,0\"", "[0, 0]", "\"7,3\""),
        ("\"5,1\", name", "\"5;1\", name", "column,row"),
        ("\"Home\"", "\"\\u001b[2J\"", "control character"),
        ("[\"redland\"]", "\"redland\"", "square brackets"),
    ]);
}

#[test]
fn faulty_references_and_maps_are_named() {
    each_gives_one_error(&[
        ("type = \"gun\"", "type = \"gum\"", "did you mean `gun`?"),
        ("[\"redland\"]", "[\"redlnad\"]", "did you mean `redland`?"),
        ("\"leg\"", "\"legs\"", "did you mean `leg`?"),
        ("based_on = \"foot\"", "based_on = \"fot\"", "did you mean `foot`?"),
        ("based_on = \"foot\"", "based_on = \"gun\"", "gun -> gun"),
        ("side = \"red\"", "side = \"rde\"", "did you mean `red`?"),
        ("\"0,0\"", "\"6,0\"", "columns run from 0 to 5 and rows from 0 to 2"),
        ("\"0,0\"", "\"1, 1\"", "overstacked"),
        ("\"0,0\", nation = \"redland\"", "\"1,1\", nation = \"blueland\"", "both sides"),
        ("\"0,0\", nation = \"redland\"", "\"0,0\", nation = \"france\"", "neither side"),
        ("tag = \"van\"", "strength = 16", "at most 15"),
        (". . . r . f", ". . . r f", "row 0 has 5 hexes, but the others have 6"),
        (". h . r . .", ". q . r . q", "`q` at 1,2"),
        ("all_objectives = true", "hold = [\"2,2\"]", "no place on 2,2"),
        ("all_objectives = true", "destroy = { tag = \"gaurd\" }", "did you mean `guard`?"),
    ]);
    let third = "[sides.green]\nname = \"G\"\nnations = [\"usa\"]\n[nations]";
    assert_after(&[("[nations]", third)], &[("[sides.green]", "two sides, not 3")]);
}

#[test]
fn a_key_of_the_file_under_a_heading_is_sent_to_the_top_and_still_checked() {
    let moved = [("turns = 8\n", ""), ("prestige = 100", "turns = 0")];
    assert_after(&moved, &[("turns = 0", "above the first [heading]"), ("turns = 0", "1 to 999")]);
    assert_after(&[("turns = 8\n", ""), ("[nations]", "[nations]\nturns = 8")], &[("turns = 8", "under a heading")]);
}

#[test]
fn cycles_are_reported_once() {
    let ring = "[movement]\na = { name = \"A\", like = \"b\" }\nb = { name = \"B\", like = \"a\" }\nc = { name = \"C\", like = \"a\" }\n[nations]";
    assert!(assert_after(&[("[nations]", ring)], &[("b = {", "a -> b -> a")]).has_errors());
    assert_after(&[("traits = []", "based_on = \"gun\"")], &[("based_on = \"foot\"", "foot -> gun -> foot")]);
    let ring = "[formations]\na = { name = \"A\", parent = \"b\" }\nb = { name = \"B\", parent = \"a\" }\n[nations]";
    assert_after(&[("[nations]", ring)], &[("b = {", "a -> b -> a")]);
}

#[test]
fn a_missing_key_hides_nothing_and_sets_off_nothing() {
    let typo = ("type = \"gun\"", "type = \"gum\"");
    for (line, key) in [("turns = 8\n", "`turns`"), ("date = 1940-05-13\n", "`date`")] {
        assert_after(&[(line, ""), typo], &[("Sample", key), ("gum", "no unit type")]);
    }
    let map = &SAMPLE[SAMPLE.find("[map]").unwrap()..SAMPLE.find("[sides.red]").unwrap()];
    assert_after(&[(map, ""), typo], &[("Sample", "lacks `map`"), ("gum", "no unit type")]);
    let sides = &SAMPLE[SAMPLE.find("[sides.red]").unwrap()..SAMPLE.find("[nations]").unwrap()];
    assert_after(&[(sides, ""), typo], &[("Sample", "lacks `sides`"), ("gum", "no unit type")]);
    assert_after(&[("name = \"Red\"\n", ""), typo], &[("gum", "no unit type"), ("[sides.red]", "lacks `name`")]);
    // The gun is based on the foot, and the keys that the foot lacks are not reported for it too.
    assert_after(&[("cost = 60\n", "")], &[("[unit_types.foot]", "lacks `cost`")]);
    assert_after(&[("class = \"infantry\"\n", "")], &[("[unit_types.foot]", "lacks `class`")]);
}

#[test]
fn faults_of_every_stage_come_in_one_run_in_line_order_and_playing_says_the_same() {
    let text = changed(&[
        ("cost = 60", "cost = 1000000"),
        ("\"Sample\"", "“Sample”"),
        ("1940-05-13", "13.05.1940"),
        ("\"0,0\"", "\"9,9\""),
        (". h . r . .", ". h . r ."),
        ("stance", "stanse"),
    ]);
    let folder = TestFolder::holding(&[("x.toml", &text)]);
    let expected = [
        ("name", "curly"),
        ("date", "date"),
        ("9,9", "off the map"),
        (". h", "row 2"),
        ("stanse", "unknown key"),
        ("cost", "out of range"),
    ];
    assert_diagnostics(&folder.check("x.toml"), &text, &expected);
    let refusal = Library::builtin().scenario(folder.path("x.toml").to_str().unwrap()).unwrap_err();
    assert_eq!(refusal.to_string(), folder.check("x.toml").to_string());
}

#[test]
fn a_line_that_stops_the_parser_hides_nothing() {
    let changes = [
        ("turns = 8", "turns 8"),
        ("prestige = 100", "prestige: 100"),
        ("\"Blue\"", "Blue"),
        ("cost = 60", "cost = -1"),
    ];
    assert_after(
        &changes,
        &[("turns", "no `=`"), ("prestige", "no `=`"), ("Blue", "quotes"), ("cost", "out of range")],
    );
}

#[test]
fn no_sign_lost_or_mistyped_sets_off_a_cascade() {
    let library = Library::builtin().with_only(&["rules", "movement", "terrain"]);
    for (at, _) in SAMPLE.match_indices(['"', '=', ',', '[', ']', '{', '}']) {
        for new in ["", ":"] {
            let source = crate::content::SourceFile::new("x", format!("{}{new}{}", &SAMPLE[..at], &SAMPLE[at + 1..]));
            // A list needs no comma after its last item.
            let diagnostics = library.scenario_from("x".parse().unwrap(), &source).err().unwrap_or_default();
            assert!(diagnostics.count(Severity::Error) == 1 || &SAMPLE[at..at + 3] == ",\n]", "{diagnostics}");
        }
    }
}

#[test]
fn a_report_is_laid_out_for_editors_and_safe_for_terminals() {
    let source = crate::content::SourceFile::new("a.toml", changed(&[("\"Home\", nation", "\"東京\",\tnaton")]));
    let report = Library::builtin().scenario_from("a".parse().unwrap(), &source).unwrap_err().to_string();
    let expected = [
        "a.toml:12: error: unknown key `naton` in an item of `places`",
        "  12 |   { hex = \"0,1\", name = \"東京\", naton = \"redland\" },",
        "     |                                 ^^^^^",
        "  help: did you mean `nation`?",
    ];
    assert_eq!(report, expected.join("\n"));

    let long = "x".repeat(100_000);
    let report =
        checked(changed(&[("turns = 8", &format!("\"\\u001b{long}\\n\" = 1 # \u{202e}\u{9b}{long}\nturns = 8"))]));
    let report = report.to_string();
    assert_eq!(report.lines().count(), 4, "{report}");
    assert!(report.len() < 1500 && !report.contains(['\u{1b}', '\u{202e}', '\u{9b}']), "{report}");
}
