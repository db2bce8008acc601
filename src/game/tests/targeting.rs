//! Who may fire, and who answers.

use super::*;
use crate::content::schema::Target;

#[test]
fn an_attack_needs_a_spotted_target_in_reach_a_weapon_and_ammunition() {
    let types = "artillery.spotting = 5; recon.attack.hard = 0";
    let units = "artillery 0,0; tank 2,0; recon 3,0; tank 5,0 ammo=0; fighter 3,0";
    let mut game = field("...........").types(types).axis(units).allies("tank 4,0; tank 10,0").start();
    assert_eq!(game.refusal("attack 1 4,0"), Refusal::OutOfRange { distance: 4, reach: 3 });
    assert_eq!(game.refusal("attack 2 4,0"), Refusal::OutOfRange { distance: 2, reach: 1 });
    assert_eq!(game.refusal("attack 3 4,0"), Refusal::NoWeapon(Target::Hard));
    assert_eq!(game.refusal("attack 4 4,0"), Refusal::NoAmmo);
    assert_eq!(game.refusal("attack 5 4,0"), Refusal::NotOverhead);
    for nothing in ["3,0", "9,0", "10,0"] {
        assert_eq!(game.refusal(&format!("attack 2 {nothing}")), Refusal::NoTarget(hex(nothing)));
    }
}

#[test]
fn artillery_and_air_defence_fire_before_they_move() {
    let line = field("......").with(BLANKS).axis("artillery 1,0; air_defence 4,0").allies("tank 3,0; fighter 3,0");
    let mut game = line.start();
    game.clone().play("attack 1 3,0; move 1 0,0; attack 2 3,0; move 2 5,0");
    game.play("move 1 0,0; move 2 5,0");
    assert_eq!(
        [game.refusal("attack 1 3,0"), game.refusal("attack 2 3,0")],
        [Refusal::MovedFirst, Refusal::MovedFirst]
    );
}

#[test]
fn only_four_classes_start_a_fight_with_aircraft() {
    let hunters = ["anti_aircraft", "air_defence", "fighter", "tactical_bomber"];
    for (class, _, moves_as, ..) in CLASSES.into_iter().filter(|(class, ..)| *class != "submarine") {
        let target = if moves_as == "air" { "1,0" } else { "0,0" };
        let mut game = field("P.").axis(&format!("{class} 0,0")).allies(&format!("fighter {target}")).start();
        let expected = if hunters.contains(&class) { Ok(()) } else { Err(Refusal::ReturnFireOnly(Target::Air)) };
        assert_eq!(game.give(&format!("attack 1 {target}").parse().unwrap()).map(drop), expected, "{class}");
    }
}

#[test]
fn some_attack_values_only_answer() {
    let types = "tactical_bomber.return_fire_only = ['air']";
    let field = field("..~/...").types(types).axis("air_defence 1,0; tactical_bomber 0,0");
    let mut game = field.allies("tank 0,0; infantry 1,1; destroyer 2,0; fighter 0,1").with(BLANKS).start();
    for (hex, target) in [("0,0", Target::Hard), ("1,1", Target::Soft), ("2,0", Target::Naval)] {
        assert_eq!(game.refusal(&format!("attack 1 {hex}")), Refusal::ReturnFireOnly(target));
    }
    assert_eq!(game.refusal("attack 2 0,1"), Refusal::ReturnFireOnly(Target::Air));
    assert_eq!(fight(&mut game, "end; attack 3 1,0").volleys.len(), 2);
    assert_eq!(fight(&mut game, "attack 6 0,0 air").volleys.len(), 2);
}

#[test]
fn a_defender_answers_if_it_has_the_reach_the_weapon_and_ammunition() {
    for (grid, attacker, defender, answers) in [
        ("..", "tank 0,0", "tank 1,0", true),
        ("..", "tank 0,0", "tank 1,0 ammo=0", false),
        ("..", "tank 0,0", "unarmed 1,0", false),
        ("..", "artillery 0,0", "artillery 1,0", true),
        ("...", "artillery 0,0", "artillery 2,0", false),
        (".M~", "artillery 0,0", "capital_ship 2,0", false),
        ("~M.", "capital_ship 0,0", "artillery 2,0", false),
        ("~~~~~", "capital_ship 0,0", "capital_ship 4,0", true),
        ("~~~", "capital_ship 0,0", "destroyer 2,0", false),
        ("~~", "submarine 0,0", "capital_ship 1,0", false),
        (".", "fighter 0,0", "infantry 0,0", true),
        (".", "air_defence 0,0", "fighter 0,0", true),
        ("..", "air_defence 0,0", "fighter 1,0", false),
    ] {
        let field = field(grid).with(BLANKS).types("unarmed = { based_on = 'tank', attack.hard = 0 }");
        let mut game = field.axis(attacker).allies(defender).start();
        let ammo = stocks(&game, 2).1;
        let order = format!("attack 1 {}", place_of(&game, 2));
        assert_eq!(fight(&mut game, &order).volleys.len(), 1 + usize::from(answers), "{attacker} at {defender}");
        assert_eq!((stocks(&game, 1).1, stocks(&game, 2).1), (4, ammo - u16::from(answers)));
    }
}

#[test]
fn without_range_a_surface_unit_hits_only_the_aircraft_overhead() {
    let mut game = field("...").axis("anti_aircraft 0,0; fighter 0,0").allies("fighter 1,0; fighter 2,0").start();
    assert_eq!(game.refusal("attack 1 1,0"), Refusal::NotOverhead);
    assert_eq!(game.refusal("attack 2 2,0"), Refusal::OutOfRange { distance: 2, reach: 1 });
}

#[test]
fn an_order_means_the_surface_unit_unless_it_says_air() {
    let both = field("..").types("anti_aircraft.range = 1").axis("anti_aircraft 0,0").allies("tank 1,0; fighter 1,0");
    let game = both.start();
    assert_eq!(fight(&mut game.clone(), "attack 1 1,0").defender, UnitId(2));
    assert_eq!(fight(&mut game.clone(), "attack 1 1,0 air").defender, UnitId(3));
}

#[test]
fn in_rain_and_snow_aircraft_fly_but_do_not_fight() {
    for sky in ["rain", "snow"] {
        let wet = field("...").weather(sky, "dry").axis("fighter 0,0; air_defence 1,0");
        let mut game = wet.allies("tank 0,0; fighter 1,0").start();
        for order in ["attack 1 0,0", "attack 1 1,0", "attack 2 1,0"] {
            assert_eq!(game.refusal(order), Refusal::Grounded);
        }
        game.play("end; move 4 2,0");
    }
}
