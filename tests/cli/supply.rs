//! Logistics from the command line.

use super::*;

/// A depot, a headquarters in its close band, a tank in the normal band of that, and infantry far beyond.
const SCENARIO: &str = r#"name = "A long road"
date = 1940-05-13
turns = 5
systems = ["logistics"]
victory = [{ side = "axis", most = "value" }]
units = [
  { type = "supply_head", nation = "germany", hex = "0,0" },
  { type = "division_hq", nation = "germany", hex = "2,0" },
  { type = "panzer_3e", hex = "7,0", ammo = 0 },
  { type = "german_infantry", hex = "20,0" },
  { type = "supply_head", nation = "france", hex = "29,0" },
]
map.grid = ".............................."
sides.axis = { name = "Germany", nations = ["germany"], edges = ["west"] }
sides.allies = { name = "France", nations = ["france"], edges = ["east"] }
"#;

fn salient(command: &str) -> Value {
    let workdir = Workdir::new();
    workdir.write("road.toml", SCENARIO);
    workdir.json(&format!("{command} road.toml"))
}

#[test]
fn check_warns_of_a_unit_that_starts_isolated() {
    let report = salient("check");
    let warnings = report["warnings"].as_array().unwrap().iter();
    let isolated: Vec<_> = warnings.filter(|warning| warning["message"].to_string().contains("isolated")).collect();
    assert_eq!(isolated.len(), 1, "{report}");
    assert_eq!(isolated[0]["line"], 10);
    assert_eq!(isolated[0]["message"], "unit 4 starts isolated: unit 4 is out of reach of headquarters 2");
}

#[test]
fn show_gives_each_unit_its_supply() {
    let shown = salient("show");
    let [tank, infantry] = [2, 3].map(|index| &shown["units"][index]["supply"]);
    assert_eq!([&tank["line"], &tank["band"], &tank["convoy"]], ["headquarters", "normal", "trucks"]);
    assert_eq!(tank["depot"], json!({ "store": 1, "percent": 75 }));
    assert_eq!([&infantry["line"], &infantry["break"]["cause"]], ["none", "out_of_range"]);
    assert_eq!(shown["units"][0]["supply"]["stock"]["supply"], 30.0);
}
