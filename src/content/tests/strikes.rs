//! The checks of weapons, garrisons and pledges.

use super::*;

const RAID: &str = r#"name = "Raid"
date = 1944-06-13
turns = 4
systems = ["strikes"]
victory = [{ side = "axis", all_objectives = true }, { side = "allies" }]
places = [
  { hex = "3,0", nation = "britain", objective = true, garrison = { heavy_flak = 4 } },
]
units = [{ type = "ramp", nation = "germany", hex = "0,0" }, { type = "panzer_2", hex = "1,0" }, { type = "commandos", hex = "3,0" }]
map.grid = "...C"
sides.axis = { name = "Axis", nations = ["germany"] }
sides.allies = { name = "Allies", nations = ["britain", "usa"], pledges = { usa = 70 } }

[weapons.v2]
name = "V-2 pads"
class = "battery"
range = 9
ammunition = "rockets"
hit = { place = 30 }
damage = 40

[unit_types.ramp]
based_on = "flying_bomb_battery"
weapons = { v2 = 3 }
"#;

#[test]
fn each_slip_gives_one_problem_on_its_line() {
    assert_diagnostics(&checked(RAID), RAID, &[]);
    for (old, new, on_line, words) in [
        ("v2 = 3", "v3 = 3", "v3", "there is no weapon `v3`"),
        ("\"rockets\"", "\"rocket\"", "ammunition", "`rockets`"),
        ("heavy_flak = 4", "heavy_flack = 4", "3,0", "`heavy_flak`"),
        ("heavy_flak = 4", "fighters = 4", "3,0", "`fighters` are aircraft"),
        ("v2 = 3", "fighters = 3", "fighters", "`fighters` are aircraft"),
        ("heavy_flak = 4 }", "heavy_flak = 4 }, magazines = { bombs = 3 }", "3,0", "none of these weapons fires"),
        ("nation = \"britain\", ", "", "3,0", "a garrison needs an owner"),
        ("usa = 70", "germany = 70", "pledges", "nation of this side"),
        ("usa = 70", "usa = 170", "pledges", "at most 100"),
        ("place = 30", "place = 130", "hit", "100"),
        ("{ place = 30 }", "{}", "hit", "can hit nothing"),
        ("damage = 40", "", "hit", "does no damage"),
        ("damage = 40", "damage = 40\nnations = [\"germani\"]", "germani", "`germany`"),
        ("v2 = 3 }", "v2 = 3 }\nammo = 0", "ammo = 0", "can never fire"),
    ] {
        let text = RAID.replacen(old, new, 1);
        assert_diagnostics(&checked(&text), &text, &[(on_line, words)]);
    }
    let text = RAID.replace("systems = [\"strikes\"]", "");
    assert_diagnostics(&checked(&text), &text, &[("garrison", "add \"strikes\""), ("pledges", "add \"strikes\"")]);
}

#[test]
fn the_manuals_scenario_is_faultless() {
    let text =
        include_str!("../../../docs/rules/strikes.md").split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    assert_diagnostics(&checked(text), text, &[]);
}
