//! `verify --mod` replays a save against the mod's current files.

use super::*;

const VERIFY: &str = "verify game.toml --mod base";

/// Saves an attack by unit 1, and checks that the save verifies against the unchanged mod.
fn record(workdir: &Workdir, game: &str) {
    workdir.write("attack.txt", "attack 1 2,1\nend\nend");
    workdir.run(&format!("run {game} --mod base --seed 1 --script attack.txt --save game.toml"), 0);
    workdir.run(VERIFY, 0);
}

#[test]
fn a_change_to_the_mods_own_scenario_is_found() {
    let workdir = Workdir::new();
    record(&workdir, "field");
    workdir.rewrite_field("hex = \"2,1\"", "hex = \"3,1\"");
    workdir.assert_stderr(VERIFY, 1, &["failed: 1 of 1"]);
    workdir.rewrite_field("turns = 3", "turns = ");
    workdir.assert_stderr(VERIFY, 1, &["field.toml:4: error"]);
}

#[test]
fn a_change_to_a_base_type_reaches_the_types_based_on_it() {
    let workdir = Workdir::new();
    let ace = "[unit_types.ace]\nbased_on = 'panzer_4g'\nname = 'Ace'\n";
    workdir.write("base/units.toml", ace);
    workdir.rewrite_field("panzer_4g", "ace");
    record(&workdir, "field");
    for changed in [format!("{ace}[unit_types.panzer_4g]\nattack.soft = 0"), ace.replace("panzer_4g", "opel_blitz")] {
        workdir.write("base/units.toml", &changed);
        workdir.assert_stderr(VERIFY, 1, &["failed: 1 of 1"]);
    }
}

#[test]
fn a_scenarios_own_rules_outrank_the_mods_as_they_do_in_play() {
    let workdir = Workdir::new();
    workdir.write("base/rules.toml", "rules.fire.die = 100");
    workdir.rewrite_field("turns = 3", "turns = 3\nrules.fire.die = 20");
    record(&workdir, "field");
}

#[test]
fn an_added_unit_is_not_added_again_and_a_handicap_stays() {
    let workdir = Workdir::new();
    workdir.write("top/scenarios/field.toml", "add_units = [{ type = 'tiger_1', hex = '1,0' }]");
    workdir.run("sim field --mod base --mod top --players greedy,greedy --handicap 50,0 --seed 1 --save game.toml", 0);
    workdir.run("verify game.toml --mod base --mod top", 0);
    workdir.assert_stderr(VERIFY, 1, &["failed: 1 of 1"]);
}

#[test]
fn a_change_to_the_mods_campaign_is_found() {
    let workdir = Workdir::new();
    let campaign = "name = 'War'\n\
        steps.first = { scenario = 'field', side = 'allies', detached = true, minor.next = 'won', defeat.next = 'lost' }\n\
        steps.won.ending = 'minor'\nsteps.lost.ending = 'defeat'";
    workdir.write("base/campaigns/war.toml", campaign);
    workdir.run("sim war --mod base --players greedy,greedy --seed 1 --save game.toml", 0);
    workdir.run(VERIFY, 0);
    let swapped = campaign.replace("'won', defeat.next = 'lost'", "'lost', defeat.next = 'won'");
    workdir.write("base/campaigns/war.toml", &swapped);
    workdir.assert_stderr(VERIFY, 1, &["failed: 1 of 1"]);
}

#[test]
fn diff_names_a_difference_between_two_campaigns() {
    let workdir = Workdir::new();
    workdir.write("nothing.txt", "");
    for (save, award) in [("a.toml", 10), ("b.toml", 20)] {
        let campaign = format!(
            "name = 'War'\n[steps.first]\nscenario = 'field'\ndetached = true\n\
             minor = {{ next = 'end', prestige = {award} }}\ndefeat.next = 'end'\n[steps.end]\nending = 'minor'"
        );
        workdir.write("base/campaigns/war.toml", &campaign);
        workdir.run(&format!("run war --mod base --seed 1 --script nothing.txt --save {save}"), 0);
    }
    assert!(workdir.run("diff a.toml b.toml", 1).0.contains("campaign.steps.first.minor.prestige"));
}
