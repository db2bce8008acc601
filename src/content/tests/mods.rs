//! Mods merged with the built-in data and with each other.

use super::*;
use crate::content::{find_mod, installed_mods};

const DEAR: &str = "[unit_types.tiger_1]\ncost = 999\nattack = { hard = 50 }\n";
const ACE: &str = "[unit_types.ace]\nbased_on = \"tiger_1\"\nname = \"Ace\"\n";

fn with_ace() -> String {
    changed(&[("type = \"gun\"", "type = \"ace\"")])
}

fn reports(diagnostics: &Diagnostics) -> Vec<String> {
    let name = |file: &str| Path::new(file).file_name().unwrap().to_string_lossy().into_owned();
    diagnostics
        .iter()
        .map(|diagnostic| {
            format!("{}:{} {}", name(&diagnostic.file), diagnostic.line().unwrap_or(0), diagnostic.severity)
        })
        .collect()
}

#[test]
fn a_mod_changes_one_field_and_the_last_mod_wins() {
    let folder =
        TestFolder::holding(&[("a/x.toml", DEAR), ("a/deep/y.TOML", ACE), ("b/x.toml", "unit_types.tiger_1.cost = 5")]);
    let stock = Library::builtin().catalog().unwrap().unit_type("tiger_1").unwrap().clone();
    for (order, cost) in [(["a", "b"], 5), (["b", "a"], 999)] {
        let catalog = folder.open(&order).catalog().unwrap();
        for kind in ["tiger_1", "ace"].map(|id| catalog.unit_type(id).unwrap()) {
            assert_eq!(
                (kind.cost, kind.attack.hard, kind.attack.soft, kind.fuel),
                (cost, 50, stock.attack.soft, stock.fuel)
            );
        }
    }
}

#[test]
fn a_scenario_finds_the_mod_around_it_and_other_mods_go_on_top() {
    let folder = TestFolder::holding(&[
        ("marked/mod.toml", ""),
        ("marked/units/ace.toml", &format!("{ACE}cost = 7")),
        ("marked/beside.toml", &with_ace()),
        ("marked/scenarios/x.toml", &with_ace()),
        ("bare/units.toml", &format!("{ACE}cost = 7")),
        ("bare/scenarios/x.toml", &with_ace()),
        ("top/x.toml", "unit_types.ace.cost = 8"),
        ("project/Cargo.toml", "[package]"),
        ("project/scenarios/x.toml", SAMPLE),
    ]);
    for file in ["marked/beside.toml", "marked/scenarios/x.toml", "bare/scenarios/x.toml"] {
        assert_eq!(load(&Library::builtin(), &folder.path(file)).placements[1].kind.cost, 7);
        assert_eq!(load(&folder.open(&["top"]), &folder.path(file)).placements[1].kind.cost, 8);
    }
    for target in ["marked", "marked/scenarios", "marked/units/ace.toml", "bare", "project/scenarios/x.toml"] {
        assert_diagnostics(&folder.check(target), "", &[]);
    }
}

#[test]
fn a_file_is_read_afresh_each_time() {
    let folder = TestFolder::holding(&[("m/mod.toml", ""), ("m/scenarios/x.toml", SAMPLE)]);
    let library = folder.open(&["m"]);
    let path = folder.write("m/scenarios/x.toml", changed(&[("turns = 8", "turns = 9")]));
    assert_eq!(load(&library, &path).turns, 9);
}

#[test]
fn a_part_of_a_scenario_changes_it_and_a_whole_one_replaces_it() {
    let folder = TestFolder::holding(&[
        ("m/mod.toml", ""),
        ("m/scenarios/Sedan.toml", "turns = 77"),
        ("m/scenarios/kursk.toml", SAMPLE),
    ]);
    let library = folder.open(&["m"]);
    let stock = Library::builtin().scenario("sedan").unwrap();
    for sedan in [library.scenario("SEDAN").unwrap(), load(&Library::builtin(), &folder.path("m/scenarios/Sedan.toml"))]
    {
        assert_eq!((sedan.turns, &sedan.units), (77, &stock.units));
    }
    assert_eq!(
        library.scenario("kursk").unwrap().sides.keys().map(|id| id.as_str()).collect::<Vec<_>>(),
        ["red", "blue"]
    );
}

#[test]
fn a_faulty_file_hides_no_other_and_is_reported_once() {
    let folder = TestFolder::holding(&[
        ("m/a.toml", "[unit_types.ace]\nname = \"Ace\nbased_on = \"tiger_1\""),
        ("m/b.toml", "[rules.fire]\ndie = 1\n[unit_types.tiger_1]\nnation = \"germny\""),
        ("m/scenarios/x.toml", &with_ace()),
        ("m/scenarios/y.toml", &changed(&[("turns = 8", "turns = 0")])),
    ]);
    let diagnostics = check(&[folder.path("m"), folder.path("m/b.toml")], &[], None, |_| Vec::new());
    assert_eq!(
        reports(&diagnostics),
        ["a.toml:2 error", "b.toml:2 error", "b.toml:4 error", "y.toml:6 error"],
        "{diagnostics}"
    );
}

#[test]
fn a_faulty_scenario_is_listed_and_blocks_no_other() {
    let folder = TestFolder::holding(&[("m/scenarios/good.toml", SAMPLE), ("m/scenarios/bad.toml", "name = [")]);
    folder.write("m/scenarios/worse.toml", b"\xff\0\0\0");
    let library = folder.open(&["m"]);
    let listed: Vec<_> = library.summaries().map(|entry| (entry.name, entry.diagnostics.has_errors())).collect();
    assert_eq!(listed[listed.len() - 3..], [("bad".into(), true), ("Sample".into(), false), ("worse".into(), true)]);
    assert!(library.scenario("good").is_ok());
    assert!(library.scenario("god").unwrap_err().to_string().contains("did you mean `good`?"));
}

#[test]
fn what_is_skipped_or_overruled_is_warned_of() {
    let folder = TestFolder::holding(&[
        ("outside/x.toml", DEAR),
        ("m/.git/x.toml", DEAR),
        ("m/.old/x.toml", DEAR),
        ("m/._a.toml", "\0"),
        ("m/README.md", ""),
        ("m/a.toml", "rules.fire.die = 30"),
        ("m/b.toml", "rules.fire.die = 32"),
        ("m/c.toml.txt", DEAR),
        ("m/scenarios.toml", "nations.usa.name = \"\""),
        ("m/z.toml", ""),
        ("m/scenarios/東京.toml", SAMPLE),
        ("m/scenarios/横浜.toml", SAMPLE),
    ]);
    let mut expected = vec![
        ".old:0 warning",
        "b.toml:1 warning",
        "c.toml.txt:0 warning",
        "scenarios.toml:1 warning",
        "横浜.toml:0 warning",
        "z.toml:0 warning",
    ];
    #[cfg(unix)]
    for (target, link) in [("outside", "m/link"), ("outside/x.toml", "m/link.toml"), ("m", "m/loop")] {
        std::os::unix::fs::symlink(folder.path(target), folder.path(link)).unwrap();
    }
    if cfg!(unix) {
        expected.splice(3..3, ["link:0 warning", "link.toml:0 warning", "loop:0 warning"]);
    }
    assert_eq!(reports(&folder.check("m")), expected);
    let library = folder.open(&["m"]);
    assert_ne!(library.catalog().unwrap().unit_type("tiger_1").unwrap().cost, 999);
    assert_eq!(library.scenario_ids().count(), Library::builtin().scenario_ids().count() + 2);
}

#[test]
fn two_mods_can_close_a_cycle_between_them() {
    let folder = TestFolder::holding(&[("a/x.toml", ACE), ("b/x.toml", "unit_types.tiger_1.based_on = \"ace\"")]);
    assert!(folder.open(&["a", "b", "a"]).catalog().unwrap_err().to_string().contains("tiger_1 -> ace -> tiger_1"));
}

#[test]
fn a_mod_is_told_of_scenarios_that_it_breaks() {
    let folder =
        TestFolder::holding(&[("base/scenarios/x.toml", SAMPLE), ("m/x.toml", "terrain.rough.symbol = \"^\"")]);
    let diagnostics = check(&[folder.path("m")], &[folder.path("base")], None, |_| Vec::new());
    assert!(
        !diagnostics.has_errors() && diagnostics.to_string().contains("the scenario `x` does not load"),
        "{diagnostics}"
    );
}

#[test]
fn installed_mods_are_listed_and_found_by_name() {
    let folder = TestFolder::holding(&[
        ("Winter/mod.toml", "[mod]\nname = \"Winter War\"\ndescription = \"Cold.\""),
        ("bare/x.toml", DEAR),
        ("torn/mod.toml", "[mod"),
        ("note.txt", ""),
    ]);
    let mods = installed_mods(&folder.path(""));
    let listed: Vec<_> = mods
        .iter()
        .map(|installed| {
            (&*installed.id, &*installed.about.name, &*installed.about.description, installed.diagnostics.has_errors())
        })
        .collect();
    assert_eq!(
        listed,
        [("Winter", "Winter War", "Cold.", false), ("bare", "bare", "", false), ("torn", "torn", "", true)]
    );
    let find = |name: &str| find_mod(Path::new(name), Some(&folder.path("")));
    assert_eq!(find("winter"), Ok(folder.path("Winter")));
    assert_eq!(find("wintre").unwrap_err().remedy.unwrap(), "did you mean `Winter`?");
    assert!(installed_mods(&folder.path("none")).is_empty());
}

#[test]
fn a_scenario_or_campaign_of_a_newer_format_is_refused_for_that_alone() {
    for (kind, rest) in [("scenario", "turns = 'many'\nnovelty = 1"), ("campaign", "steps = 3")] {
        let text = format!("format = 3\n{rest}");
        assert_diagnostics(&checked(&text), &text, &[("format = 3", &format!("this {kind} is in format 3"))]);
    }
}

#[test]
fn a_newer_format_is_refused_in_any_data_file_and_in_capitals() {
    for (name, text) in [("mod.toml", "[Mod]\nFormat = 3"), ("about.toml", "[mod]\nformat = 3")] {
        let folder = TestFolder::holding(&[(&format!("a/{name}"), text)]);
        assert_diagnostics(&folder.check("a"), text, &[("ormat = 3", "this mod is in format 3")]);
    }
}

#[test]
fn the_editor_refuses_a_list_whose_entries_another_file_has_moved() {
    use crate::content::edit::{EntryList, EntryRef, ScenarioEdit, ScenarioLoader, ScenarioOrigin};
    let folder = TestFolder::holding(&[("a/scenarios/x.toml", SAMPLE), ("b/scenarios/x.toml", "remove_units = [1]")]);
    let origin = ScenarioOrigin::File(folder.path("a/scenarios/x.toml"));
    let reader = ScenarioLoader::new(&origin, &[folder.path("a"), folder.path("b")], None);
    let version = reader.read(SAMPLE.as_bytes().into());
    let refusal = reader.apply_edit(&version, &ScenarioEdit::Remove(EntryRef(EntryList::Units, 0))).err().unwrap();
    assert!(refusal.contains("`units` is changed by `remove_units`"), "{refusal}");
    assert!(reader.apply_edit(&version, &ScenarioEdit::Remove(EntryRef(EntryList::Places, 0))).is_ok());
}
