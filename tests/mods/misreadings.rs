//! Mods whose values are each allowed, but do not do together what their maker meant.

use std::io::Read;
use std::sync::mpsc;
use std::time::Duration;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::*;

const LANCERS: &str = "[unit_types.lancers]\nname = 'Lancers'\nclass = 'cavalry'\nnation = 'germany'\ncost = 90\n\
                       target = 'soft'\nattack.soft = 6\nspotting = 2\nmovement = 5\nmovement_type = 'leg'\n";
const VICTORY: &str = "{ side = \"axis\", all_objectives = true }";

/// The mod still loads, and both `check` and a command that plays it give the warning.
#[track_caller]
fn assert_warned(desk: &Desk, text: &str) {
    desk.says("check base", 0, &["warning:", text]);
    desk.says("show base/scenarios/field.toml", 0, &["warning:", text]);
}

#[test]
fn an_armed_type_that_gives_no_ammo_can_attack() {
    let desk = Desk::new();
    desk.write("base/units.toml", LANCERS);
    desk.rewrite_field("panzer_4g", "lancers");
    desk.write("test.txt", "expect unit 1 ammo 8\ndice 1...\nattack 1 2,1\nexpect unit 1 ammo 7");
    desk.run("run field --mod base --seed 1 --script test.txt", 0);
    desk.is_quiet("check base");

    desk.write("base/units.toml", &format!("{LANCERS}ammo = 0"));
    assert_warned(&desk, "can never fire");
}

#[test]
fn a_type_or_weapon_that_is_never_on_sale_is_warned_of() {
    for table in ["unit_types.tiger_1", "weapons.heavy_flak"] {
        let desk = Desk::new();
        desk.write("base/data.toml", &format!("[{table}]\nfrom = '1944-01'\nuntil = 1943"));
        desk.says("show field --mod base", 0, &["data.toml:2: warning", "is never on sale"]);
    }
}

#[test]
fn a_unit_aboard_what_it_could_not_board_is_warned_of() {
    let desk = Desk::new();
    desk.write(
        "base/units.toml",
        "[unit_types.lifter]\nname = 'Lifter'\nclass = 'air_transport'\ncost = 1\n\
                                   target = 'air'\nspotting = 1\nmovement = 9\nmovement_type = 'air'",
    );
    for unit in ["name = \"First\"", "transport = \"opel_blitz\""] {
        desk.rewrite_field(unit, &format!("{unit}, embarked = 'lifter'"));
        assert_warned(&desk, "aboard `lifter`, which it could not board");
    }
}

#[test]
fn rules_that_contradict_each_other_are_warned_of() {
    let desk = Desk::new();
    for (rule, text) in [
        ("fire.normal.kill = 21", "the die has 20 faces"),
        ("fire.die = 18", "`suppressive` fire kills on 19"),
        ("fire.normal.suppress = 15", "never suppresses"),
        ("submarines.evasion_die = 5", "always evades"),
        ("weather.wet_from = 9", "never change the ground"),
        ("logistics.band_share.close = 10", "`band_share` is out of order"),
    ] {
        desk.write("base/rules.toml", &format!("rules.{rule}"));
        desk.says("show field --mod base", 0, &["base/rules.toml:1: warning", text]);
    }
    desk.says("list units --mod base", 0, &["`band_share` is out of order"]);
}

#[test]
fn bands_out_of_order_are_reported_even_where_no_unit_starts_with_them() {
    let desk = Desk::new();
    let bands = "bands = { close = 9, normal = 6, extended = 3 }";
    desk.write("base/units.toml", &format!("[unit_types.staff]\nbased_on = 'corps_hq'\n{bands}"));
    assert_warned(&desk, "these bands are out of order");

    // Where one does, it is an error, and not a warning besides.
    let staffed = FIELD.replace("\"panzer_4g\"", "'staff', nation = 'germany'");
    desk.write("base/scenarios/field.toml", &format!("systems = ['logistics']\n{staffed}"));
    desk.says("check base", 1, &["these bands are out of order", "1 error, no warnings"]);
}

#[test]
fn a_mod_is_told_of_a_built_in_campaign_that_it_breaks() {
    let desk = Desk::new();
    desk.write("top/scenarios/sedan.toml", FIELD);
    desk.says("check top", 0, &["the campaign `long_road` does not load"]);
}

#[test]
fn two_mods_that_define_one_new_id_are_not_blended() {
    let desk = Desk::new();
    desk.write("a/units.toml", "[unit_types.ace]\nbased_on = 'tiger_1'\nname = 'Tiger ace'\ncost = 999");
    desk.write("b/units.toml", "[unit_types.ace]\nbased_on = 'panzer_4g'\nname = 'Panzer ace'");
    let usual = desk.unit_type("panzer_4g", "--mod a")["cost"].clone();
    assert_eq!(desk.unit_type("ace", "--mod a --mod b")["cost"], usual);
    desk.says("show field --mod base --mod a --mod b", 0, &["`ace` is defined in a/units.toml too"]);

    // A mod that gives only what differs still changes the other's type.
    desk.write("b/units.toml", "[unit_types.ace]\nname = 'Renamed'\nmovement = 1");
    assert_eq!(desk.unit_type("ace", "--mod a --mod b")["cost"], 999);
    desk.is_quiet("list units --mod a --mod b");
}

#[test]
fn a_scenario_that_shares_an_id_with_another_mod_is_warned_of() {
    let desk = Desk::new();
    desk.write("other/scenarios/field.toml", &FIELD.replace("turns = 3", "turns = 4"));
    desk.says("show field --mod base --mod other", 0, &["takes the place of base/scenarios/field.toml"]);

    desk.write("a/units.toml", &format!("{LANCERS}fuel = 9"));
    desk.write("base/scenarios/field.toml", &(FIELD.replace("panzer_4g", "lancers") + LANCERS));
    assert_eq!(desk.json("show field --mod base --mod a")["units"][0]["fuel"], 0);
}

#[test]
fn a_major_victory_that_an_earlier_minor_one_forestalls_is_warned_of() {
    let desk = Desk::new();
    let terms = |minor, major| format!("{{ side = 'axis', {minor} }}, {{ side = 'axis', grade = 'major', {major} }}");
    for (minor, major) in [
        ("hold = ['4,0']", "all_objectives = true"),
        ("objectives = 1", "hold = ['4,0', '0,0']"),
        ("most = 'objectives'", "objectives = 2"),
        ("preserve = { tag = 'van', count = 1 }", "preserve = { tag = 'van' }"),
    ] {
        desk.rewrite_field(VICTORY, &terms(minor, major));
        assert_warned(&desk, "never reached");
    }
    for (minor, major) in [("hold = ['0,0']", "all_objectives = true"), ("hold = ['4,0']", "objectives = 1")] {
        desk.rewrite_field(VICTORY, &terms(minor, major));
        desk.is_quiet("check base");
    }
}

#[test]
fn a_warning_shows_on_the_screen_as_a_game_begins() {
    let desk = Desk::new();
    desk.write("base/rules.toml", "rules.fire.normal.kill = 21");
    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_salient"));
    command.args(["play", "base/scenarios/field.toml"]);
    command.cwd(desk.0.path());
    command.env("SALIENT_HOME", "home");
    command.env("TERM", "xterm-256color");
    let mut game = terminal.slave.spawn_command(command).unwrap();
    drop(terminal.slave);

    let mut output = terminal.master.try_clone_reader().unwrap();
    let (sender, chunks) = mpsc::channel();
    std::thread::spawn(move || {
        let mut buffer = [0; 4096];
        while output.read(&mut buffer).is_ok_and(|n| n > 0 && sender.send(buffer[..n].to_vec()).is_ok()) {}
    });
    let mut parser = vt100::Parser::default();
    let is_shown = |screen: &vt100::Screen| screen.alternate_screen() && screen.contents().contains("rules.toml:1");
    while !is_shown(parser.screen())
        && let Ok(chunk) = chunks.recv_timeout(Duration::from_secs(30))
    {
        parser.process(&chunk);
    }
    game.kill().and_then(|()| game.wait()).ok();
    assert!(is_shown(parser.screen()), "{}", parser.screen().contents());
}

#[test]
fn two_lengths_of_a_turn_are_warned_of() {
    let desk = Desk::new();
    desk.rewrite_field("turns = 3", "turns = 3\ndays_per_turn = 1\nturns_per_day = 4");
    assert_warned(&desk, "with `days_per_turn` this does nothing");
}

#[test]
fn a_scenario_deep_in_a_mods_folder_is_played_with_the_mod() {
    let desk = Desk::new();
    desk.write("base/units.toml", "unit_types.panzer_4g.ammo = 3");
    desk.write("base/scenarios/east/1943/deep.toml", FIELD);
    assert_eq!(desk.json("show base/scenarios/east/1943/deep.toml")["units"][0]["ammo"], 3);
}
