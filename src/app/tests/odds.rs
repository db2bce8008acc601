//! The odds on the screen against stacks, and against enemies that are in a bad way.

use super::*;

/// A gun and its targets. Every grade is 6, so a point of strength kills on 13 or more of a d20: 40% of the time.
/// Nothing can hurt the armour.
const TYPES: &str = "
    rules.fire = { floor = -20, suppressive = { suppress = 11, kill = 13 } }
    weather.zone = 'desert'
    [unit_types.foot]
    based_on = 'french_infantry'
    name = 'Foot'
    attack = { soft = 6, hard = 6 }
    defence = { ground = 6, close = 6 }
    [unit_types.armour]
    based_on = 'char_b1'
    name = 'Armour'
    defence = { ground = 40 }
    [unit_types.gun]
    based_on = 'lefh_18'
    attack = { soft = 6, hard = 6 }
    range = 3
    spotting = 3";

fn facing(units: &str, more: &str) -> TestPlayer {
    let toml = format!("units = [{units}]\n{more}\n{TYPES}");
    TestPlayer::solo(testing::scenario("........\n........", &toml))
}

#[test]
fn the_odds_against_a_stack_count_every_unit_that_could_be_hit() {
    let units = "{ type = 'gun', hex = '0,0' },
        { type = 'armour', hex = '2,0' },
        { type = 'foot', hex = '2,0' }";
    let mut player = facing(units, "systems = ['command']\nstacking = 4");
    // Half the time the fire falls on the foot, and then it kills 4 on average.
    player.press("<Tab>t").sees("they lose 2.0");
    player.press("x").sees("Who is hit");
    let text = player.text();
    let row = text.lines().find(|line| line.contains("Foot") && line.contains("50%"));
    assert!(row.is_some_and(|row| row.contains("4.0")), "{text}");
}

#[test]
fn an_enemy_without_ammunition_shows_it_and_is_not_expected_to_fire() {
    let units = "{ type = 'foot', nation = 'germany', hex = '1,0' }, { type = 'foot', hex = '2,0', ammo = 0 }";
    let mut player = facing(units, "");
    player.press("<Tab>t").sees("no ammo").sees("they lose 4.0").sees("you lose  0.0");
}

#[test]
fn an_enemy_without_fuel_shows_it_and_the_odds_count_it() {
    let units = "{ type = 'foot', nation = 'germany', hex = '1,0' }, { type = 'armour', hex = '2,0', fuel = 0 }";
    let mut player = facing(units, "");
    player.press("<Tab>t").sees("no fuel");
    player.size = (100, 60);
    player.press("x").sees("firer out of fuel");
}

#[test]
fn an_isolated_enemy_shows_it_and_the_odds_count_it() {
    let units = "{ type = 'gun', hex = '1,0' },
        { type = 'supply_head', nation = 'germany', hex = '0,0' },
        { type = 'foot', hex = '3,0' }";
    let toml = format!(
        "units = [{units}]
         systems = ['logistics']
         rules.isolation = {{ grace = 0, grades = -4, attrition_chance = 0, resolve = 100 }}
         rules.modifiers.entrenchment = 0
         {TYPES}"
    );
    let scenario = testing::scenario("........", &toml);
    let mut player = TestPlayer::hot_seat(scenario);
    player.pass_turn();
    // With 4 off its defence, a point kills on 9 or more: 60% of the time.
    player.point(1, 0).press("<Enter>t").sees("isolated").sees("they lose 6.0");
}

#[test]
fn a_damaged_enemy_ship_shows_what_the_damage_costs_it() {
    let units = "{ type = 'german_destroyer', hex = '1,0' },
        { type = 'le_fantasque', hex = '2,0', strength = 6, damage = ['flooding', 'flooding', 'damage_control'] }";
    let toml = format!("systems = ['navy']\nunits = [{units}]");
    let mut player = TestPlayer::solo(testing::scenario("~~~~~~", &toml));
    player.press("<Tab>t").sees("40% flooded").sees("-1 defence");
}
