use super::*;

fn funded(grid: &str, prestige_held: u32) -> TestScenario {
    field(grid).with(&format!("sides.axis.prestige = {prestige_held}"))
}

#[test]
fn prices_and_what_a_short_purse_buys() {
    for (cost, strength, prestige_held, order, (after, price)) in [
        (100, 6, 500, "replace 1 elite", (10, 33)),
        (100, 6, 500, "replace 1", (10, 8)),
        (100, 10, 500, "replace 1 elite", (11, 8)),
        (5, 9, 500, "replace 1", (10, 1)),
        (5, 9, 500, "replace 1 elite", (10, 1)),
        (5, 10, 500, "replace 1 elite", (11, 1)),
        (100, 6, 20, "replace 1 elite", (8, 16)),
        (100, 6, 7, "replace 1", (9, 6)),
    ] {
        let unit = format!("infantry 0,0 strength={strength} experience=100 transport='land_transport'");
        let mut game = funded(".", prestige_held).types(&format!("infantry.cost = {cost}")).axis(&unit).start();
        game.play(order);
        assert_eq!(
            (game.unit_by_number(1).strength_points(), prestige_held - prestige(&game, AXIS)),
            (after, price),
            "{cost}: {order}"
        );
    }
    let mut game = funded(".", 7).axis("infantry 0,0 strength=6").start();
    assert_eq!(game.refusal("replace 1 elite"), Refusal::TooDear { price: Prestige(8), prestige_held: Prestige(7) });
}

#[test]
fn regulars_dilute_experience_and_either_kind_resupplies_and_takes_the_half_turn() {
    let units = "tank 0,0 strength=6 experience=300 fuel=1 ammo=0; tank 1,0 strength=6 experience=300; \
                 tank 2,0 strength=1 experience=300";
    let mut game = funded("..d.", 500).axis(units).start();
    game.play("replace 1; replace 2 elite; replace 3");
    assert_eq!([1, 2, 3].map(|unit| game.unit_by_number(unit).experience.0), [180, 300, 100]);
    assert_eq!(stocks(&game, 1), (40, 5));
    assert_eq!(game.refusal("replace 3"), Refusal::AlreadyActed);
    assert_eq!(game.refusal("move 3 3,0"), Refusal::AlreadyMoved);
}

#[test]
fn enemies_and_the_desert_thin_them() {
    for (centre, strength, enemies, after) in [
        (".", 1, "tank 1,0; fighter 0,1", Ok(7)),
        (".", 1, "tank 1,0; tank 2,1", Ok(4)),
        (".", 1, "tank 1,0; tank 2,1; tank 1,2", Err(Refusal::Surrounded)),
        (".", 9, "tank 1,0", Err(Refusal::Surrounded)),
        ("d", 1, "", Ok(3)),
        ("d", 8, "", Ok(9)),
    ] {
        let ringed = funded(&format!(".../.{centre}./..."), 500).axis(&format!("tank 1,1 strength={strength}"));
        let mut game = ringed.allies(enemies).start();
        let result =
            game.give(&"replace 1".parse().unwrap()).map(drop).map(|()| game.unit_by_number(1).strength_points());
        assert_eq!(result, after, "{enemies}");
    }
    let mut game = funded("dd", 500).with("map.roads = ['0,0 1,0']").axis("tank 0,0 strength=1").start();
    game.play("replace 1");
    assert_eq!(game.unit_by_number(1).strength_points(), 10);
}

#[test]
fn ships_and_aircraft_take_them_only_at_a_base_and_ships_few_at_a_time() {
    let classes = ["submarine", "destroyer", "capital_ship", "carrier", "fighter", "fighter", "destroyer"];
    let units: String = classes.iter().zip(0..).map(|(class, col)| format!("{class} {col},0 strength=4;")).collect();
    let bases: String = (0..5).map(|col| format!("{col},0 nation='germany';")).collect();
    let mut game = funded("PPPPA~~", 500).places(&bases).axis(&units).start();
    game.play("replace 1; replace 2; replace 3; replace 4; replace 5");
    assert_eq!([1, 2, 3, 4, 5].map(|unit| game.unit_by_number(unit).strength_points()), [6, 6, 5, 5, 10]);
    assert_eq!(game.refusal("replace 6"), Refusal::NotOn(Feature::Airfield));
    assert_eq!(game.refusal("replace 7"), Refusal::NotOn(Feature::Port));
}

#[test]
fn over_strength_is_a_point_a_turn_and_a_point_a_star() {
    let units = "tank 0,0 experience=299; tank 1,0; tank 2,0 experience=500 strength=13; tank 3,0 experience=500";
    let mut game =
        funded(".....", 500).with("rules.reinforcement.max_strength = 13").axis(units).allies("tank 4,0").start();
    assert_eq!(game.refusal("replace 1"), Refusal::FullStrength);
    game.play("replace 1 elite; end; end; replace 1 elite; end; end");
    assert_eq!((game.unit_by_number(1).strength_points(), game.unit_by_number(1).experience.0), (12, 299));
    for (unit, limit) in [(1, 12), (2, 10), (3, 13)] {
        assert_eq!(game.refusal(&format!("replace {unit} elite")), Refusal::OverStrengthLimit(limit));
    }
    assert_eq!(game.refusal("replace 4 elite"), Refusal::EnemyAdjacent(hex("3,0")));
}

#[test]
fn a_part_of_a_point_is_topped_up_pro_rata() {
    let mut game = funded(".", 500).types("tank = { cost = 120, men = 800 }").axis("tank 0,0").start();
    wear_down(&mut game, 1, 7500);
    assert_eq!((game.unit_by_number(1).strength_points(), game.unit_by_number(1).men()), (8, 600));
    game.play("replace 1 elite");
    assert_eq!((game.unit_by_number(1).strength, prestige(&game, AXIS)), (Strength::FULL, 500 - 25));
}
