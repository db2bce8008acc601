//! Keys in, exact text out.

use super::{FIELD, TestEditor, headed_field, with};

/// Checks that keys make just these changes, whichever way the lines end, and that undo takes them all back.
#[track_caller]
fn check(text: &str, keys: &str, changes: &[(&str, &str)]) {
    for line_end in ["\n", "\r\n"] {
        let mut editor = TestEditor::new(text.replace('\n', line_end));
        let screen = editor.press(keys).screen_of(80, 24);
        assert_eq!(editor.press("⎋⎋s").file(), with(text, changes).replace('\n', line_end), "\n{screen}");
        assert_eq!(editor.press("uuuuuuuuuuuus").file(), text.replace('\n', line_end));
    }
}

#[test]
fn paints_single_symbols() {
    check(FIELD, "g1,1\ntswamp\n\n", &[(" . . . r . C", " . s . r . C")]);
    check(FIELD, "g1,0\ntforest\n →→ ↓", &[(". . .  r . f", ". f f  f . f")]);
    check(FIELD, "g3,0\ntswamp\nf", &[(".  r", ".  s"), (". r . C", ". s . C"), ("h . r", "h . s")]);
    check(FIELD, "g1,2\ntclear\nc↓\n", &[(". . . . . .", ". h . . . .")]);
}

#[test]
fn paints_a_grid_written_with_escapes() {
    let grid = &FIELD[FIELD.find("grid =").unwrap()..FIELD.find("\nroads").unwrap()];
    let text = with(FIELD, &[(grid, r#"grid = "...r.f\n\t\u002e..r.C\n.h.r..\n......""#)]);
    check(&text, "g0,1\ntswamp\n →", &[(r"\u002e.", "ss")]);
    let text = with(FIELD, &[(". h . r", ". h \\\n   . r")]);
    check(&text, "g2,2\ntswamp\n\n", &[("\\\n   . r", "\\\n   s r")]);
}

#[test]
fn a_terrain_without_a_symbol_gets_one() {
    let text = format!("{FIELD}[terrain.fen]\nname = \"Fen\"\nlook = \"swamp\"\n");
    // `f` and `F` are taken.
    let painted = (". . . . . .", ". . . . e e");
    check(&text, "g4,3\ntfen\n →", &[painted, ("# the lane\n", "# the lane\nlegend = { fen = \"e\" }\n")]);
    let headed = format!("{text}[map.legend]\nswamp = \"e\" # ours\n");
    check(&headed, "g4,3\ntfen\n →", &[(painted.0, ". . . . n n"), ("# ours\n", "# ours\nfen = \"n\"\n")]);
}

#[test]
fn follows_the_maps_own_legend() {
    let text = with(FIELD, &[("roads =", "legend = { swamp = \"f\", bocage = '\\' }\nroads =")]);
    check(&text, "g1,3\ntforest\n\n", &[(". . . . . .", ". o . . . ."), ("'\\' }", "'\\', forest = \"o\" }")]);
    check(&text, "g1,3\ntswamp\n\n", &[(". . . . . .", ". f . . . .")]);
    check(&text, "g1,3\ntbocage\n\n", &[(". . . . . .", r". \\ . . . .")]);
}

#[test]
fn lays_roads() {
    check(FIELD, "g2,0\nr↓↓\n→\n", &[("\"0,0 0,3\"]", "\"0,0 0,3\", \"2,0 2,2 3,2\"]")]);
    check(FIELD, "g0,3\nr→\n", &[("0,0 0,3", "0,0 0,3 1,3")]);
    check(FIELD, "r↓↓\n", &[]);
    let roadless = with(FIELD, &[("roads = [\"0,0 0,3\"] # the lane\n", "")]);
    check(&roadless, "r↓\n", &[("\"\"\"\n\n", "\"\"\"\nroads = [\n  \"0,0 0,1\",\n]\n\n")]);
}

#[test]
fn erases_roads() {
    check(FIELD, "↓r↓x", &[("\"0,0 0,3\"", "\"0,0 0,1\", \"0,2 0,3\"")]);
    check(FIELD, "↓rx", &[("0,0 0,3", "0,2 0,3")]);
    check(FIELD, "r↓↓↓x", &[("\"0,0 0,3\"", "")]);
}

#[test]
fn edits_places() {
    let added =
        "# the prize\n  { hex = \"1,0\", name = \"Évry \\\"x\\\"\", nation = \"germany\", objective = true },\n";
    check(FIELD, "→p\nÉvry \"x\"\n↓\ngerm\n↓\n", &[("# the prize\n", added)]);
    check(FIELD, "g5,1\np↓\nnobody\n↓\n", &[(", nation = \"france\", objective = true", "")]);
    check(FIELD, "g5,1\npx", &[("{ hex = \"5,1\", name = \"Goal\", nation = \"france\", objective = true }, ", "")]);
}

#[test]
fn edits_units_in_a_list() {
    let last = "hex = \"5,1\" },\n";
    let added = |unit: &str| format!("{last}  {{ type = {unit} }},\n");
    check(FIELD, "→agerman_infantry\n", &[(last, &added("\"german_infantry\", hex = \"1,0\""))]);
    check(
        FIELD,
        "→abritish_infantry for france\n",
        &[(last, &added("\"british_infantry\", hex = \"1,0\", nation = \"france\""))],
    );
    check(FIELD, "c↓\n", &[(last, &added("\"panzer_4d\", hex = \"0,1\", experience = 100"))]);
    check(FIELD, "m→↓\n", &[("hex = \"0,0\"", "hex = \"1,1\"")]);
    check(FIELD, "\n↓↓↓←←↓\n\n↓→", &[("experience = 100", "strength = 8, entrenchment = 1")]);
    check(FIELD, "g5,1\n\n↑↑↑↑\nopel\n", &[(last, "hex = \"5,1\", transport = \"opel_blitz\" },\n")]);
    check(FIELD, "x", &[("{ type = \"panzer_4d\",  hex = \"0,0\", experience = 100 }, ", "")]);
    check(FIELD, "g5,1\nx", &[("  { type = \"french_75\", hex = \"5,1\" },\n", "")]);
}

#[test]
fn edits_units_under_headings() {
    let text = &headed_field();
    let added = "  hex = \"5,1\"\n\n[[units]]\n  type = \"german_infantry\"\n  hex = \"1,0\"\n";
    check(text, "→agerman_infantry\n", &[("  hex = \"5,1\"\n", added)]);
    check(text, "m→\n", &[("hex  = \"0,0\"", "hex  = \"1,0\"")]);
    check(text, "\n↓↓↓←↓\n\n", &[("experience = 100 # veterans\n", "# veterans\n  strength = 9\n")]);
    check(text, "g5,1\nx", &[("[[units]]\n  type = \"french_75\"\n  hex = \"5,1\"\n\n", "")]);
    check(
        text,
        "x",
        &[("[[units]] # first\n  type = \"panzer_4d\"\n  hex  = \"0,0\"\n  experience = 100 ", "# first\n  ")],
    );
}

#[test]
fn keeps_to_other_layouts() {
    let last = "{ type = \"french_75\", hex = \"5,1\" }";
    let text = with(FIELD, &[(&format!("{last},"), &format!("{last} # no comma"))]);
    let added = format!("{last}, # no comma\n  {{ type = \"german_infantry\", hex = \"1,0\" }}");
    check(&text, "→agerman_infantry\n", &[(&format!("{last} # no comma"), &added)]);

    let text = with(FIELD, &[("units = [", "Units = ["), ("hex = \"0,0\"", "HEX = '0, 0'")]);
    check(&text, "m→\n", &[("'0, 0'", "\"1,0\"")]);

    let text = with(FIELD, &[("[map] # the ground\n", "map."), ("roads = [\"0,0 0,3\"] ", "")]);
    check(&text, "r↓\n", &[("\"\"\"\n#", "\"\"\"\nmap.roads = [\n  \"0,0 0,1\",\n]\n#")]);
}

#[test]
fn shows_and_places_units_that_are_not_on_the_map() {
    let text = with(FIELD, &[(",  hex = \"0,0\"", ""), ("hex = \"5,1\" }", "hex = \"4,2\", arrives = 3 }")]);
    TestEditor::new(&text).shows("T3 ART").shows("in reserve").press("l").shows("4,2 arrives turn 3");
    check(&text, "g2,2\nlreserve\nm\n", &[("= 100", "= 100, hex = \"2,2\"")]);
    check(&text, "larrives\n\n↑\n⌧\n", &[(", hex = \"4,2\", arrives = 3", "")]);
}

#[test]
fn refuses_what_would_break_the_scenario() {
    let mut editor = TestEditor::new(with(FIELD, &[("all_objectives = true", "hold = [\"5,1\"]")]));
    editor.press("mg5,1\n\n").shows("both sides have a unit on 5,1");
    editor.press("⎋px").shows("there is no place on 5,1 to hold");
    editor.press("⎋\n↓↓↓\n99\n").shows("Not done: 99").press("⎋").lacks("unsaved");
}

#[test]
fn lays_and_erases_railways_and_leaves_roads_alone() {
    let laid = ("# the lane\n", "# the lane\nrailways = [\n  \"0,0 0,2\",\n]\n");
    check(FIELD, "w↓↓\n", &[laid]);
    check(&with(FIELD, &[laid]), "↓w↓x", &[("0,0 0,2", "0,0 0,1")]);
}

#[test]
fn writes_changes_and_removes_labels() {
    let labelled = with(FIELD, &[("roads =", "labels = [{ hex = \"3,1\", name = \"Aa\" }]\nroads =")]);
    check(&labelled, "g3,1\nn⌧Meuse\n", &[("\"Aa\"", "\"Meuse\"")]);
    check(&labelled, "g3,1\nn⌧\n", &[("{ hex = \"3,1\", name = \"Aa\" }", "")]);
    check(&labelled, "g5,0\nnWood\n", &[("\"Aa\" }", "\"Aa\" }, { hex = \"5,0\", name = \"Wood\" }")]);
}

#[test]
fn resizing_continues_the_edges_and_renumbers_every_hex() {
    let old_grid = ". . .  r . f\n . . . r . C\n. h . r . .\n. . . . . .\n";
    let grown = ". . . . . r . f\n. . . . . r . f\n. . . . . r . C\n. . . h . r . .\n. . . . . . . .\n";
    let changes = [
        (old_grid, grown),
        ("\"5,1\", name", "\"7,2\", name"),
        ("\"0,0\", exp", "\"2,1\", exp"),
        ("\"5,1\" }", "\"7,2\" }"),
        ("0,0 0,3", "2,1 2,4"),
    ];
    check(FIELD, "W⌧8x5 left 2 top 1\n", &changes);
}

#[test]
fn a_size_that_would_cut_something_off_is_refused() {
    check(FIELD, "W⌧4x4\n", &[]);
    TestEditor::new(FIELD).press("W⌧7x4 left 1\n").shows("an even number");
}

#[test]
fn paints_areas_and_keeps_their_shapes() {
    let text = format!("{FIELD}\n[areas]\nford = {{ from = \"3,0\", to = \"3,2\" }}\n");
    check(&text, "A\n→\n", &[("to = \"3,2\" }", "to = \"3,2\", hexes = [\"4,1\"] }")]);
    check(&text, "A\nx", &[("to = \"3,2\" }", "to = \"3,2\", except = [\"3,1\"] }")]);
    check(&text, "A\nx\n", &[]);
    let mut editor = TestEditor::new(FIELD);
    editor.press("A\nstart line\n ↓⎋s").shows("start_line");
    assert!(editor.file().contains("hexes = [\"0,0\", \"0,1\"]"), "{}", editor.file());
}

#[test]
fn every_key_of_a_unit_is_on_one_of_its_two_pages() {
    use crate::content::edit::{EntryKey, EntryList};
    let mut editor = TestEditor::new(FIELD);
    let pages = editor.press("\n").screen_of(80, 24) + &editor.press("\t").screen_of(80, 24);
    for key in EntryKey::all(EntryList::Units) {
        let title = if key.name == "embarked" { "aboard" } else { key.name };
        assert!(pages.to_lowercase().contains(title), "{}:\n{pages}", key.name);
    }
    let is_on_tag = |editor: &mut TestEditor| editor.screen_of(80, 24).replace(' ', "").contains("▸tag");
    for _ in 0..20 {
        if !is_on_tag(&mut editor) {
            editor.press("↓");
        }
    }
    let tagged = with(FIELD, &[("experience = 100 }", "experience = 100, tag = \"van\" }")]);
    assert_eq!(editor.press("\nvan\n⎋s").file(), tagged);
}
