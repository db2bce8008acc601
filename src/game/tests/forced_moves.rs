//! A move that a unit did not choose goes to connected ground, and takes no place and no exit.

use super::*;

/// A tank that always fires first and suppresses with every roll.
fn rout(grid: &str) -> TestScenario {
    field(grid).with(STUNNING).with(NEVER_RUGGED).types("tank.initiative = 9")
}

/// The French unit that is tagged `column` wins by reaching this hex.
fn french_exit(hex: &str) -> String {
    format!("victory = [{{ side = 'allies', exit = {{ tag = 'column', hexes = ['{hex}'] }} }}]")
}

#[test]
fn a_displaced_arrival_stays_on_ground_that_it_could_have_walked_to() {
    let mut game = field(".~....").axis("infantry 2,0; infantry 3,0; infantry 4,0; tank 2,0 arrives=2").start();
    game.play("end; end");
    assert_eq!(place_of(&game, 4), "5,0");
}

#[test]
fn a_displaced_arrival_does_not_pass_through_the_enemy() {
    let mut game = field("....").axis("infantry 0,0; tank 0,0 arrives=2").allies("infantry 1,0").start();
    game.play("end; end");
    assert_eq!(place_of(&game, 2), "off the map");
    game.play("disband 1; end; end");
    assert_eq!(place_of(&game, 2), "0,0");
}

#[test]
fn a_displaced_arrival_keeps_off_the_enemys_places_and_its_own_exits() {
    let town = field(".C..").places("1,0 nation='france' objective=true");
    let mut game = town.axis("infantry 0,0; tank 0,0 arrives=2").start();
    game.play("end; end");
    assert_eq!(place_of(&game, 2), "2,0");
    assert_eq!(game.state().owner(hex("1,0")), Some(ALLIES));

    let road = field("....").with(&french_exit("1,0"));
    let mut game = road.allies("infantry 0,0; tank 0,0 arrives=2 tag='column'").start();
    game.play("end; end; end");
    assert_eq!(fate(&game, 2), None);
    assert_eq!(place_of(&game, 2), "2,0");
}

#[test]
fn an_arrival_on_its_own_hex_still_takes_the_place_there() {
    let mut game = field("C.").places("0,0 nation='france'").axis("tank 0,0 arrives=2").start();
    game.play("end; end");
    assert_eq!(game.state().owner(hex("0,0")), Some(AXIS));
}

#[test]
fn a_retreat_takes_no_place() {
    let mut game = rout("..C").places("2,0 nation='germany'").axis("tank 0,0").allies("infantry 1,0").start();
    game.play("attack 1 1,0; end; end");
    assert_eq!(place_of(&game, 2), "2,0");
    assert_eq!(game.state().owner(hex("2,0")), Some(AXIS));
    assert_eq!(prestige(&game, ALLIES), 0);
}

#[test]
fn a_retreat_takes_no_exit() {
    let road = rout("...").with(&french_exit("2,0"));
    let mut game = road.axis("tank 0,0").allies("infantry 1,0 tag='column'").start();
    game.play("attack 1 1,0");
    assert_eq!(fate(&game, 2), None);
}

#[test]
fn a_retreat_goes_round_an_enemys_place_where_it_can() {
    let town = rout(".../.../~C.").places("1,2 nation='germany'");
    let mut game = town.axis("tank 1,0").allies("infantry 1,1").start();
    game.play("attack 1 1,1");
    assert_eq!(place_of(&game, 2), "2,2");
}

#[test]
fn falling_back_from_an_assault_takes_no_place() {
    let town = field("..C").with("systems = ['command']\nrules.command.fire.hit_rate = 0");
    let mut game = town.places("2,0 nation='germany'").axis("infantry 0,0").allies("infantry 1,0").start();
    game.play("assault 1 1,0; end; withdraw 1,0");
    assert_eq!(place_of(&game, 2), "2,0");
    assert_eq!(game.state().owner(hex("2,0")), Some(AXIS));
}

#[test]
fn falling_back_from_an_ambush_takes_no_place() {
    // An unseen submarine lies in the way of a tank that can swim, just beyond a friend.
    let road = field(".C.~.").places("1,0 nation='france'").with("rules.submarines.detection = 0");
    let road = road.with("terrain.ocean.cost.tracked = '1'");
    let mut game = road.axis("tank 0,0; infantry 2,0").allies("submarine 3,0").start();
    game.play("move 1 4,0");
    assert_eq!(place_of(&game, 1), "1,0");
    assert_eq!(game.state().owner(hex("1,0")), Some(ALLIES));
}

#[test]
fn paratroops_do_not_drift_on_to_an_enemys_place() {
    let zone = field("~.C").places("2,0 nation='france'").with("rules.movement.paradrop_drift = 100");
    let mut game = zone.types("infantry.traits = ['paradrop']").axis("infantry 1,0 embarked='air_transport'").start();
    game.play("jump 1 1,0");
    assert_eq!(place_of(&game, 1), "1,0");
    assert_eq!(game.state().owner(hex("2,0")), Some(ALLIES));
}

#[test]
fn troops_who_find_their_beach_full_do_not_take_the_town_behind_it() {
    let strait = field("P~~~.C./.~~~~~~").places("0,0 nation='germany'; 5,0 nation='france'");
    let strait = strait.with("systems = ['navy']").types("sea_transport.displacement = 3000; infantry.men = 500");
    let mut game = strait.axis("infantry 0,0; infantry 0,1; sea_transport 1,0").start();
    game.play("transfer 1,2 3 0,0 4,0; end; end; end; end; end; end");
    let mut ashore = [1, 2].map(|unit| place_of(&game, unit));
    ashore.sort();
    assert_eq!(ashore, ["4,0", "5,0"]);
    assert_eq!(game.state().owner(hex("5,0")), Some(ALLIES));
}

#[test]
fn a_scenario_sets_how_far_an_arrival_is_displaced() {
    let road = field("...").with("rules.movement.displacement_reach = 1");
    let mut game = road.axis("infantry 0,0; infantry 1,0; tank 0,0 arrives=2").start();
    game.play("end; end");
    assert_eq!(place_of(&game, 3), "off the map");
}
