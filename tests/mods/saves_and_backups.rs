//! Files that do not belong in a mod, and names that are slightly wrong.

use super::*;

#[test]
fn a_backup_does_not_override_the_file_that_it_copies() {
    for backup in ["units_old.toml", "units (1).toml", "units.bak.toml", "Copy of units.toml", "old/units.toml"] {
        let workdir = Workdir::new();
        workdir.write("base/units.toml", "[unit_types.panzer_4g]\nammo = 3");
        workdir.write(&format!("base/{backup}"), "[unit_types.panzer_4g]\nammo = 5\nfuel = 1");
        let unit = &workdir.json("show base/scenarios/field.toml")["units"][0];
        assert_eq!(unit["ammo"], 3, "{backup}");
        assert_ne!(unit["fuel"], 1, "{backup}");
        workdir.assert_stderr("show base/scenarios/field.toml", 0, &["looks like a backup of units.toml"]);
    }
}

#[test]
fn a_file_of_old_units_is_still_read_and_a_mods_warnings_show_by_path() {
    let workdir = Workdir::new();
    workdir.write("base/units.toml", "[unit_types.panzer_4g]\nammo = 3");
    workdir.write("base/units_old.toml", "[unit_types.relic]\nbased_on = 'panzer_4g'\nname = 'Relic'");
    assert_eq!(workdir.unit_type("relic", "--mod base")["ammo"], 3);
    workdir.assert_no_stderr("show base/scenarios/field.toml");

    workdir.write("base/weapons.toml", "[unit_types.panzer_4g]\nammo = 4");
    for line in ["show base/scenarios/field.toml", "show field --mod base"] {
        workdir.assert_stderr(line, 0, &["this replaces the value that base/units.toml gives"]);
    }
}

#[test]
fn a_save_in_a_mods_folder_is_passed_over() {
    let workdir = Workdir::new();
    workdir.write("end.txt", "end");
    for save in ["base/game.toml", "base/scenarios/game.toml"] {
        workdir.run(&format!("run field --mod base --seed 1 --script end.txt --save {save}"), 0);
    }
    workdir.assert_no_stderr("check base");
    workdir.assert_no_stderr("show base/scenarios/field.toml");
    for line in ["check base/game.toml", "list units --mod base/game.toml", "play base/game.toml"] {
        workdir.assert_stderr(line, 1, &["this is a saved game"]);
    }
}

#[test]
fn a_mistyped_override_gets_a_suggestion() {
    for (file, text, meant) in [
        ("units.toml", "[unit_types.british_shermann]\ncost = 1", "`british_sherman`"),
        ("terrain.toml", "[terrain.forrest]\nentrenchment = 1", "`forest`"),
        ("scenarios/sedan.toml", "[sides.german]\nprestige = 1", "`germans`"),
        ("scenarios/sedna.toml", "turns = 20", "`sedan`"),
    ] {
        let workdir = Workdir::new();
        workdir.write(&format!("top/{file}"), text);
        workdir.assert_stderr("check top", 1, &[&format!("did you mean {meant}?")]);
    }
}

#[test]
fn a_scenario_of_an_installed_mod_gets_the_option_that_finds_it() {
    let workdir = Workdir::new();
    workdir.write("home/mods/meadows/scenarios/meadow.toml", FIELD);
    for command in ["show", "play", "check", "preview", "tutorial"] {
        workdir.assert_stderr(&format!("{command} meadow"), 1, &["add `--mod meadows`"]);
    }
    workdir.assert_no_stderr("show meadow --mod meadows");
}
