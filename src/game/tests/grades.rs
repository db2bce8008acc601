//! Attack and defence grades, and the dice.

use super::*;
use crate::game::rules::classic::combat::Fire;

/// Ratings that tell every attack and defence value apart.
fn graded(grid: &str, attacker: &str, defender: &str) -> TestScenario {
    let ratings = CLASSES.map(|(class, ..)| {
        format!("{class} = {{ attack = {{ soft = 10, hard = 11, air = 12, naval = 13 }}, defence = {{ ground = 7, air = 8, close = 2 }} }};")
    });
    let plain = field(grid).types(&ratings.concat()).with(NEVER_RUGGED);
    plain.with("rules.submarines = { detection = 100, evasion = 0 }").axis(attacker).allies(defender)
}

/// The attack and defence grades of unit 1's fire at unit 2, then of any reply. The fight is
/// fought as well, with a two-sided die, to see that it rolls with the modifiers that were forecast.
#[track_caller]
fn grades(field: TestScenario) -> Vec<(i32, i32)> {
    let mut game = field.with(BLANKS).with("rules.fire.die = 2").start();
    // Any seed will do that shows both faces in each volley.
    game.sim.dice = Dice::new(2);
    let engagement = forecast(&game, 1, 2);
    let fight = fight(&mut game, &format!("attack 1 {}", engagement.hex));
    let exchange = engagement.exchange(fight.rugged);
    let check = |fire: &Fire| {
        let rolls = &fight.volleys.iter().find(|volley| volley.role == fire.role).unwrap().rolls;
        let mut faces: Vec<i32> = rolls.iter().map(|&roll| i32::from(roll) - fire.modifier).collect();
        faces.sort_unstable();
        faces.dedup();
        assert_eq!(faces, [1, 2]);
        for (reason, _) in fire.attack.terms().iter().chain(fire.defence.terms()) {
            assert!((1..=22).contains(&reason.to_string().len()), "`{reason}` does not fit its column");
        }
        (fire.attack.total(), fire.defence.total())
    };
    exchange.attack.iter().chain(&exchange.reply).map(check).collect()
}

#[test]
fn the_target_picks_the_attack_and_the_firer_picks_the_defence() {
    assert_eq!(grades(graded("..", "tank 0,0", "infantry 1,0")), [(10, 7), (11, 7)]);
    assert_eq!(grades(graded(".", "fighter 0,0", "tank 0,0")), [(11, 8), (12, 7)]);
    assert_eq!(grades(graded("..", "fighter 0,0", "fighter 1,0")), [(12, 8), (12, 8)]);
    assert_eq!(grades(graded("~~", "submarine 0,0", "destroyer 1,0")), [(13, 2), (13, 7)]);
}

#[test]
fn each_star_adds_one_to_both_grades() {
    assert_eq!(grades(graded("..", "tank 0,0 experience=299", "tank 1,0 experience=599")), [(13, 12), (16, 9)]);
}

#[test]
fn entrenchment_is_halved_against_infantry_and_ignored_by_pioneers() {
    for (attacker, defence) in [("tank 0,0", 12), ("fighter 1,0", 13), ("infantry 0,0", 9), ("pioneers 0,0", 7)] {
        let pioneers = "pioneers = { based_on = 'infantry', traits = ['ignores_entrenchment'] }";
        let dug_in = graded("..", attacker, "recon 1,0 entrenchment=5").types(pioneers);
        assert_eq!(grades(dug_in)[0], (11, defence), "{attacker}");
    }
}

#[test]
fn a_river_costs_four_each_way_bridged_or_not_unless_frozen() {
    let crossing = graded("r.", "tank 0,0", "tank 1,0").with("map.roads = ['0,0 1,0']");
    assert_eq!(grades(crossing.clone()), [(11, 11), (15, 7)]);
    assert_eq!(grades(crossing.weather("clear", "frozen")), [(11, 7), (11, 7)]);
    assert_eq!(grades(graded(".r", "tank 0,0", "tank 1,0")), [(15, 7), (11, 11)]);
    assert_eq!(grades(graded("r", "fighter 0,0", "tank 0,0")), [(11, 8), (12, 7)]);
    assert_eq!(grades(graded("ss", "tank 0,0", "tank 1,0")), [(11, 7), (11, 7)]);
}

#[test]
fn a_rugged_defence_adds_four_to_both_of_the_defenders_grades() {
    let rugged = graded("..", "tank 0,0", "tank 1,0 entrenchment=1").with(ALWAYS_RUGGED);
    assert_eq!(grades(rugged), [(11, 7 + 1 + 4), (11 + 4, 7)]);
}

#[test]
fn the_modifiers_for_pairs_of_classes() {
    assert_eq!(grades(graded(".~", "tank 0,0", "destroyer 1,0")), [(13, 7 + 8), (11, 7)]);
    assert_eq!(grades(graded("..", "tank 0,0", "artillery 1,0")), [(10, 7), (11, 7 + 3)]);
    assert_eq!(grades(graded("..", "artillery 0,0", "tank 1,0")), [(11, 7), (10, 7)]);
    assert_eq!(grades(graded("..", "anti_tank 0,0", "infantry 1,0")), [(10, 7 + 2), (10, 7)]);
    assert_eq!(grades(graded("..", "infantry 0,0", "anti_tank 1,0")), [(10, 7), (10, 7 + 2)]);
}

#[test]
fn rain_and_snow_hinder_only_ranged_fire() {
    for (sky, bonus) in [("overcast", 0), ("rain", 3), ("snow", 3)] {
        assert_eq!(grades(graded("...", "artillery 0,0", "tank 2,0").weather(sky, "muddy")), [(11, 7 + bonus)]);
        assert_eq!(grades(graded("..", "artillery 0,0", "tank 1,0").weather(sky, "muddy"))[0], (11, 7));
    }
}

#[test]
fn an_empty_tank_gives_the_target_four() {
    assert_eq!(grades(graded("..", "tank 0,0 fuel=0", "tank 1,0")), [(11, 7 + 4), (11, 7)]);
    let walking = "infantry 0,0 fuel=0 transport='land_transport'";
    assert_eq!(grades(graded("..", walking, "tank 1,0"))[0], (11, 7));
}

#[test]
fn infantry_fires_at_close_defence_when_the_contested_hex_is_close() {
    for (terrains, defence) in [("CPfM", 2), (".bhFH", 7)] {
        for grid in terrains.chars().map(|terrain| format!(".{terrain}")) {
            assert_eq!(grades(graded(&grid, "infantry 0,0", "tank 1,0")), [(11, defence), (10, 7)], "{grid}");
        }
    }
    assert_eq!(grades(graded(".C", "tank 0,0", "infantry 1,0")), [(10, 7), (11, 2)]);
    assert_eq!(grades(graded(".C", "infantry 0,0", "infantry 1,0")), [(10, 2), (10, 2)]);
    assert_eq!(
        grades(graded("C.", "infantry 0,0", "tank 1,0")),
        [(11, 7), (10, 7 + 3)],
        "its own city only shelters it"
    );
}

#[test]
fn rugged_infantry_keeps_its_ground_defence_against_infantry() {
    let assault = |defender| graded(".C", "infantry 0,0", defender).with(ALWAYS_RUGGED);
    assert_eq!(grades(assault("infantry 1,0 entrenchment=2")), [(10, 7 + 1 + 4), (10 + 4, 2)]);
    assert_eq!(grades(assault("tank 1,0 entrenchment=2")), [(11, 2 + 1 + 4), (10 + 4, 7)]);
}

#[test]
fn the_difference_counts_in_full_to_four_then_two_fifths_and_no_lower_than_minus_seven() {
    // The difference, the modifier, and the percentages that kill and suppress.
    for (class, difference, modifier, kill, suppress) in [
        ("tank", 0, 0, 40, 10),
        ("tank", 4, 4, 60, 10),
        ("tank", 6, 4, 60, 10),
        ("tank", 7, 5, 65, 10),
        ("tank", 9, 6, 70, 10),
        ("tank", 29, 14, 100, 0),
        ("tank", -7, -7, 5, 10),
        ("tank", -15, -7, 5, 10),
        ("artillery", 0, 0, 10, 40),
        ("artillery", -7, -7, 0, 15),
    ] {
        let types = format!("{class}.attack.hard = {}; recon = {{ defence.ground = 20, ammo = 0 }}", 20 + difference);
        let game = field("..").types(&types).axis(&format!("{class} 0,0")).allies("recon 1,0").start();
        let fire = forecast(&game, 1, 2).ordinary.attack.unwrap();
        assert_eq!(fire.modifier, modifier, "{difference}");
        assert_close(fire.chances().0, f64::from(kill) / 100.0);
        assert_close(fire.chances().1, f64::from(suppress) / 100.0);

        let kills_from = if class == "tank" { 13 } else { 19 };
        for mut game in reseeded(&game, 30) {
            let volley = fight(&mut game, "attack 1 1,0").volleys.remove(0);
            let count =
                |rolls: std::ops::Range<i16>| volley.rolls.iter().filter(|roll| rolls.contains(roll)).count() as u8;
            assert_eq!(count(1 + modifier as i16..21 + modifier as i16), 10);
            assert_eq!((volley.killed, volley.suppressed), (count(kills_from..99), count(11..kills_from)));
        }
    }
}

#[test]
fn guns_forts_level_bombers_and_surface_warships_use_the_suppressive_table() {
    let suppressive = ["artillery", "fortification", "level_bomber", "destroyer", "capital_ship"];
    for (class, _, moves_as, ..) in CLASSES {
        let attacker = if moves_as == "air" { "fighter" } else { "destroyer" };
        let defender = format!("{class} 1,0");
        let game = graded("~P", &format!("{attacker} 0,0"), &defender).start();
        let table = forecast(&game, 1, 2).ordinary.reply.unwrap().table;
        assert_eq!((table.suppress, table.kill), (11, if suppressive.contains(&class) { 19 } else { 13 }), "{class}");
    }
}
