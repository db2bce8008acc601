//! Files too large, too deep or too damaged.

use super::*;
use crate::content::SourceFile;

const GRID: &str = ". . . r . f\nC . . r . C\n. h . r . .";

fn first_error(diagnostics: &Diagnostics) -> String {
    diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error).expect("there is an error").to_string()
}

fn with_map(width: usize, height: usize) -> String {
    changed(&[(GRID, &format!("{}\n", ".".repeat(width)).repeat(height))])
}

fn with_reserves(count: usize, kind: &str) -> String {
    changed(&[(
        "units = [\n",
        &format!("units = [\n{}", format!("{{type='{kind}',nation='redland'}},\n").repeat(count)),
    )])
}

fn plain_load(text: String) -> Result<Arc<Scenario>, Diagnostics> {
    Library::builtin().scenario_from("x".parse().unwrap(), &SourceFile::new("x", text))
}

#[test]
fn maps_go_up_to_512_by_512() {
    assert_eq!(plain_load(with_map(512, 512)).unwrap().map.size().area(), 512 * 512);
    for text in [with_map(513, 3), with_map(6, 513)] {
        assert_diagnostics(&checked(&text), &text, &[("grid", "larger than 512x512")]);
    }
    let road = format!("[map]\nroads = [\"{}\"]", "0,0 511,0 ".repeat(1000));
    assert!(first_error(&checked(with_map(512, 3).replace("[map]", &road))).contains("roads are over"));
}

#[test]
fn armies_go_up_to_20_000_units() {
    assert_eq!(plain_load(with_reserves(19_997, "foot")).unwrap().placements.len(), 20_000);
    let text = with_reserves(19_998, "foot");
    assert_diagnostics(&checked(&text), &text, &[("units = [", "20001 items")]);
}

#[test]
fn files_go_up_to_32_mb() {
    let folder = TestFolder::holding(&[]);
    std::fs::File::create(folder.path("x.toml")).unwrap().set_len((32 << 20) + 1).unwrap();
    assert_diagnostics(&folder.check("x.toml"), "", &[("", "at most 32 MB")]);
    assert!(first_error(&checked("\n".repeat(4_000_001))).contains("4 million"));
}

#[test]
fn a_flood_of_errors_is_counted_but_not_kept() {
    let diagnostics = checked(with_reserves(3000, "gum"));
    assert_eq!(
        (diagnostics.count(Severity::Error), diagnostics.iter().count(), diagnostics.omitted_count()),
        (3000, 100, 2900)
    );
    assert!(diagnostics.to_string().ends_with("2900 more are not shown"));
}

#[test]
fn nesting_cannot_overflow_the_stack() {
    let dotted = vec!["a"; 70].join(".");
    for text in [
        format!("x = {}", "[".repeat(50_000)),
        format!("x = {}{}", "[".repeat(50_000), "]".repeat(50_000)),
        format!("x = {}1{}", "{a=".repeat(50_000), "}".repeat(50_000)),
        format!("[{}]", vec!["a"; 50_000].join(".")),
        format!("x = {}1{}", format!("{{{dotted}=").repeat(70), "}".repeat(70)),
    ] {
        assert!(checked(text).has_errors());
    }
}

#[test]
fn long_lines_of_descent_resolve_and_huge_bases_are_refused() {
    let chain = |count: usize, link: &dyn Fn(usize) -> String| (1..=count).rev().map(link).collect::<String>();
    let types = chain(2000, &|n| format!("[unit_types.t{n}]\nbased_on = \"t{}\"\n", n - 1));
    let movers = chain(900, &|n| format!("[movement.m{n}]\nname = \"M\"\nlike = \"m{}\"\n", n - 1));
    let root =
        "[unit_types.t0]\nbased_on = \"foot\"\nmovement_type = \"m900\"\n[movement.m0]\nname = \"M\"\nlike = \"leg\"\n";
    let scenario = plain_load(format!("{SAMPLE}{types}{movers}{root}")).unwrap();
    let last = scenario.catalog.unit_type("t2000").unwrap();
    assert_eq!(
        (last.cost, scenario.terrain("5,0".parse().unwrap()).costs(last.moves_as).to_string()),
        (60, "2".into())
    );

    let heavy = format!("{SAMPLE}{types}[unit_types.t0]\nbased_on = \"foot\"\nname = \"{}\"", "x".repeat(1 << 20));
    assert!(first_error(&plain_load(heavy).unwrap_err()).contains("too large to be based on"));
}
