use super::*;

fn dug(game: &Game, unit: u32) -> (u8, u16) {
    let entrenchment = game.unit_by_number(unit).entrenchment;
    (entrenchment.level, entrenchment.points)
}

/// The earning turns on which unit 1 gains a level.
fn gains(mut game: Game) -> Vec<u32> {
    let gained = |_: &u32| {
        let before = dug(&game, 1).0;
        game.play("end; end");
        dug(&game, 1).0 > before
    };
    (1..60).filter(gained).collect()
}

#[test]
fn terrain_gives_its_base_level_at_once_and_no_points() {
    let bases = [("F", 4), ("CP", 3), ("fbM", 2), ("hDH", 1), (".dsrA", 0)];
    let terrains: Vec<_> =
        bases.iter().flat_map(|&(terrains, base)| terrains.chars().map(move |t| (t, base))).collect();
    let units: String = (0..terrains.len()).map(|col| format!("infantry {col},0;")).collect();
    let game = field(&terrains.iter().map(|(terrain, _)| terrain).collect::<String>()).axis(&units).start();
    for ((terrain, base), unit) in terrains.into_iter().zip(1..) {
        assert_eq!(dug(&game, unit), (base, 0), "{terrain}");
    }
}

#[test]
fn each_class_digs_at_its_rate() {
    let units: String = CLASSES.iter().zip(0..).map(|((class, ..), col)| format!("{class} {col},0;")).collect();
    let mut game = field("...........~~~~..~").axis(&units).start();
    game.play("end; end");
    let points: Vec<u16> = (1..=18).map(|unit| dug(&game, unit).1).collect();
    assert_eq!(points, [3, 1, 2, 2, 2, 1, 2, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0]);
}

#[test]
fn levels_cost_4_13_22_31_and_40_points_and_stop_at_five_above_the_base() {
    // Running totals of 4, 17, 39, 70 and 110, at 3 a turn in the open and 12 in a city.
    assert_eq!(gains(field(".").axis("infantry 0,0").weather("rain", "muddy").start()), [2, 6, 13, 24, 37]);
    assert_eq!(gains(field("C").axis("infantry 0,0").start()), [1, 2, 4, 6, 10]);
}

#[test]
fn a_tank_never_has_more_than_two_levels() {
    assert_eq!(gains(field(".").axis("tank 0,0").start()), [4, 17]);
    let mut game = field("F..").axis("tank 0,0; tank 1,0 entrenchment=5; fighter 2,0 entrenchment=5").start();
    game.play("end; end; end; end");
    assert_eq!([1, 2, 3].map(|unit| dug(&game, unit).0), [2, 2, 0]);
}

#[test]
fn moving_clears_everything_and_earns_nothing_that_turn() {
    let mut game = field("..f").axis("infantry 0,0 entrenchment=3").start();
    game.play("end; end; move 1 1,0");
    assert_eq!(dug(&game, 1), (0, 0));
    game.play("end; end");
    assert_eq!(dug(&game, 1), (0, 0));
    game.play("move 1 2,0; end; end");
    assert_eq!(dug(&game, 1), (2, 0));
    game.play("end; end");
    assert_eq!(dug(&game, 1), (3, 9 - 4));
}

#[test]
fn acting_in_place_keeps_the_trenches() {
    let town = field("C..").places("0,0 nation='germany'").with("sides.axis.prestige = 500").with(BLANKS);
    let units = "infantry 0,0 entrenchment=8 strength=5 transport='land_transport'; artillery 1,0 entrenchment=5";
    let mut game = town.types("guards = { based_on = 'infantry' }").axis(units).allies("tank 2,0").start();
    game.play("mount 1; dismount 1; upgrade 1 guards; attack 2 2,0; end; end; replace 1; resupply 2");
    assert_eq!((dug(&game, 1).0, dug(&game, 2).0), (8, 5));
}

#[test]
fn each_attack_takes_a_level_and_the_points_even_below_the_base() {
    let guns = "artillery 0,0; artillery 1,0; artillery 2,0; artillery 4,0; artillery 5,0";
    let mut game = field("...C..").with(BLANKS).axis(guns).allies("infantry 3,0").start();
    game.play("end; end; end; end");
    assert_eq!(dug(&game, 6), (4, 12 - 4));
    for (gun, level) in (1..=5).zip([3, 2, 1, 0, 0]) {
        game.play(&format!("attack {gun} 3,0"));
        assert_eq!(dug(&game, 6), (level, 0));
    }
    game.play("end");
    assert_eq!(dug(&game, 6), (3, 0));
}
