//! Experience, bounties and captures.

use super::*;

fn experience(game: &Game, unit: u32) -> u16 {
    game.unit_by_number(unit).experience.0
}

#[test]
fn a_kill_teaches_by_the_danger_and_the_difficulty_and_a_loss_teaches_two() {
    let types = "tank = { attack.hard = 8, defence.ground = 5 }; recon = { attack.hard = 4, defence.ground = 9 }";
    let even = field("..").with(LETHAL).with("rules.initiative.die = 1").types(types);
    let mut game = even.axis("tank 0,0 strength=15").allies("recon 1,0 strength=7").start();
    game.play("attack 1 1,0");
    assert_eq!(experience(&game, 1), 7 * ((4 + 6 - 5) * 7 / 10 + (9 + 6 - 8)) + 2 * 7);

    let even = field("..").with(LETHAL).with("rules.initiative.die = 1").types(types);
    let mut game = even.axis("tank 0,0 strength=4").allies("recon 1,0").start();
    game.play("attack 1 1,0");
    assert_eq!(experience(&game, 2), 4 * ((8 + 6 - 9) * 4 / 10 + (5 + 6 - 4)) + 2 * 4);
}

#[test]
fn fire_that_cannot_be_answered_teaches_less_but_never_nothing() {
    for (attack, start, expected) in [(8, 0, 3 * (6 + 6 - 8)), (30, 0, 3), (1, 590, 599)] {
        let guns = field("...").with(LETHAL).types(&format!("artillery.attack.hard = {attack}"));
        let mut game = guns.axis(&format!("artillery 0,0 strength=3 experience={start}")).allies("tank 2,0").start();
        game.play("attack 1 2,0");
        assert_eq!((experience(&game, 1), experience(&game, 2)), (expected, 2 * 3));
    }
}

#[test]
fn a_supporting_gun_learns_from_its_kills() {
    let mut game = field("...").with(LETHAL).axis("tank 0,0 strength=2").allies("infantry 1,0; artillery 2,0").start();
    game.play("attack 1 1,0");
    assert_eq!((experience(&game, 2), experience(&game, 3)), (0, 2 * 6));
}

#[test]
fn destroying_a_unit_pays_by_its_cost_and_stars_and_damage_pays_nothing() {
    for (victim, bounty) in [("", 10), ("experience=250", 30), ("strength=11", 0)] {
        let guns = field("...").with(LETHAL).types("tank.cost = 240").with("sides.allies.prestige = 50");
        let mut game = guns.axis("artillery 0,0").allies(&format!("tank 2,0 {victim}")).start();
        game.play("attack 1 2,0");
        assert_eq!((prestige(&game, AXIS), prestige(&game, ALLIES)), (bounty, 50), "{victim}");
    }
}

#[test]
fn a_place_pays_40_an_objective_80_or_else_its_own_award() {
    let places = "1,0 nation='france'; 2,0 nation='france' objective=true; 3,0 prestige=7";
    let mut game = field(".CCA.").places(places).with("sides.allies.prestige = 50").axis("tank 0,0").start();
    let mut passing = game.clone();
    passing.play("move 1 4,0");
    assert_eq!((passing.state().owner(hex("1,0")), prestige(&passing, AXIS)), (Some(ALLIES), 0));
    for (to, prestige_held) in [("1,0", 40), ("2,0", 120), ("3,0", 127)] {
        game.play(&format!("move 1 {to}; end; end"));
        assert_eq!(
            (game.state().owner(hex(to)), prestige(&game, AXIS), prestige(&game, ALLIES)),
            (Some(AXIS), prestige_held, 50)
        );
    }
}

#[test]
fn each_side_is_paid_for_a_place_only_once() {
    let mut game = field("..C..").places("2,0").axis("tank 1,0").allies("tank 4,0").start();
    for _ in 0..2 {
        game.play("move 1 2,0; end; end; move 1 0,0; end; move 2 2,0; end; end; move 2 4,0; end");
        assert_eq!(game.state().owner(hex("2,0")), Some(ALLIES));
        assert_eq!((prestige(&game, AXIS), prestige(&game, ALLIES)), (40, 40));
    }
}

#[test]
fn only_infantry_tanks_recon_anti_tank_and_trucks_capture() {
    let movers: Vec<_> = CLASSES.iter().filter(|class| class.3 > 0).map(|class| class.0).collect();
    let list = |entry: &dyn Fn(&str, usize) -> String| {
        movers.iter().zip(0..).map(|(class, row)| entry(class, row)).collect::<String>()
    };
    let ports = field(&"PP/".repeat(movers.len())).places(&list(&|_, row| format!("1,{row} nation='france';")));
    let mut game = ports.axis(&list(&|class, row| format!("{class} 0,{row};"))).start();
    let captures = |&(_, row): &(&str, i16)| {
        game.play(&format!("move {} 1,{row}", row + 1));
        game.state().owner(Hex::new(1, row)) == Some(AXIS)
    };
    let captors: Vec<_> = movers.iter().copied().zip(0..).filter(captures).map(|(class, _)| class).collect();
    assert_eq!(captors, ["infantry", "tank", "recon", "anti_tank", "land_transport"]);
}
