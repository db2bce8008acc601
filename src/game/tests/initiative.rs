//! Who fires first, and rugged defence.

use super::*;

fn ratings(engagement: &Engagement, rugged: bool) -> (i32, i32) {
    let initiative = engagement.exchange(rugged).initiative.as_ref().expect("there is no initiative");
    (initiative.attacker.total(), initiative.defender.total())
}

fn duel(grid: &str, attacker: &str, defender: &str) -> TestScenario {
    field(grid).with("rules.submarines.detection = 100").axis(attacker).allies(defender)
}

#[test]
fn the_defenders_terrain_caps_both_ratings() {
    let caps = [("CPM", 1), ("s", 2), ("fbF", 3), ("hDH", 5), (".drA", 9)];
    let terrains: Vec<_> = caps.iter().flat_map(|&(terrains, cap)| terrains.chars().map(move |t| (t, cap))).collect();
    let mut line = field(&terrains.iter().map(|(terrain, _)| format!("M{terrain}")).collect::<String>());
    for pair in 0..terrains.len() {
        line = line.axis(&format!("tank {},0", 2 * pair)).allies(&format!("recon {},0", 2 * pair + 1));
    }
    let game = line.types("tank.initiative = 9; recon.initiative = 4").start();
    for ((terrain, cap), pair) in terrains.into_iter().zip(0..) {
        assert_eq!(ratings(&forecast(&game, 2 * pair + 1, 2 * pair + 2), false), (cap, cap.min(4)), "{terrain}");
    }
}

#[test]
fn stars_add_after_the_cap() {
    for (experience, bonus) in [(99, 0), (100, 1), (299, 1), (300, 2), (400, 2), (599, 3)] {
        let game = duel(".C", &format!("tank 0,0 experience={experience}"), "tank 1,0 experience=300").start();
        assert_eq!(ratings(&forecast(&game, 1, 2), false), (1 + bonus, 1 + 2), "{experience}");
    }
}

#[test]
fn special_pairings() {
    for (grid, attacker, defender, expected) in [
        ("..", "anti_tank 0,0", "tank 1,0", (0, 99)),
        ("..", "anti_tank 0,0", "recon 1,0", (0, 99)),
        (".f", "anti_tank 0,0 experience=100", "tank 1,0", (1, 3)),
        ("..", "anti_tank 0,0", "infantry 1,0", (3, 3)),
        ("..", "tank 0,0", "anti_tank 1,0", (3, 3)),
        ("~~~~", "capital_ship 0,0", "capital_ship 3,0", (99, 0)),
        ("~~", "capital_ship 0,0", "destroyer 1,0", (3, 3)),
        ("~~", "submarine 0,0", "destroyer 1,0", (99, 0)),
        ("~~", "destroyer 0,0", "submarine 1,0", (99, 0)),
        // No terrain caps a fight with an aircraft in it.
        ("C", "fighter 0,0 experience=500", "anti_aircraft 0,0", (6, 3)),
        ("C", "anti_aircraft 0,0", "fighter 0,0", (3, 3)),
        ("C", "air_defence 0,0 experience=500", "fighter 0,0", (6, 3)),
    ] {
        let game = duel(grid, attacker, defender).start();
        assert_eq!(ratings(&forecast(&game, 1, 2), false), expected, "{attacker} against {defender}");
    }
    let game = duel(".", "fighter 0,0 experience=500", "air_defence 0,0").types("fighter.initiative = 9").start();
    let (aircraft, guns) = ratings(&forecast(&game, 1, 2), false);
    assert_eq!(aircraft, guns);
}

#[test]
fn each_side_adds_a_roll_of_0_to_2() {
    for (initiative, ninths) in [(3, [3, 3, 3]), (4, [6, 2, 1]), (5, [8, 1, 0]), (6, [9, 0, 0]), (2, [1, 2, 6])] {
        let game = duel("..", "tank 0,0", "recon 1,0").types(&format!("tank.initiative = {initiative}")).start();
        let odds = forecast(&game, 1, 2).odds();
        let chances = ninths.map(|ninths| f64::from(ninths) / 9.0);
        let leads: Vec<_> = reseeded(&game, 600).map(|mut game| fight(&mut game, "attack 1 1,0").lead).collect();
        let computed = [odds.attacker_first, odds.simultaneous, odds.defender_first];
        for (index, lead) in
            [FirstToFire::Attacker, FirstToFire::Together, FirstToFire::Defender].into_iter().enumerate()
        {
            assert_close(computed[index], chances[index]);
            assert_rate(leads.iter().map(|&rolled| rolled == Some(lead)), chances[index]);
        }
    }
}

#[test]
fn the_second_to_fire_has_only_what_is_left() {
    use VolleyRole::*;
    for table in [LETHAL, STUNNING] {
        for (initiative, strengths, expected) in [
            (4, (4, 10), [(Attack, 4), (Reply, 6)]),
            (2, (10, 4), [(Reply, 4), (Attack, 6)]),
            (3, (10, 4), [(Attack, 10), (Reply, 4)]),
        ] {
            let fixed = format!("rules.initiative.die = 1\nunit_types.tank.initiative = {initiative}");
            let units = (format!("tank 0,0 strength={}", strengths.0), format!("recon 1,0 strength={}", strengths.1));
            let mut game = duel("...", &units.0, &units.1).with(table).with(&fixed).start();
            assert_eq!(volleys(&fight(&mut game, "attack 1 1,0")), expected);
        }
    }
}

#[test]
fn the_chance_of_a_rugged_defence() {
    for (attacker, defender, percent) in [
        ("tank 0,0", "infantry 1,0 entrenchment=3", 30),
        ("infantry 0,0", "infantry 1,0 entrenchment=5 experience=200", 50),
        // 5 x 2 x 3 x 2 / (5 x 4), and 5 x 1 x 2 x 3 / (7 x 2), rounded down.
        ("infantry 0,0 experience=300", "tank 1,0 entrenchment=2 experience=100", 3),
        ("tank 0,0 experience=500", "artillery 1,0 entrenchment=1", 2),
        ("tank 0,0", "infantry 1,0 entrenchment=9 experience=500", 100),
        ("tank 0,0", "infantry 1,0", 0),
        ("artillery 0,0", "infantry 1,0 entrenchment=5", 0),
        ("pioneers 0,0", "infantry 1,0 entrenchment=5", 0),
        ("fighter 1,0", "infantry 1,0 entrenchment=5", 0),
        ("destroyer 2,0", "infantry 1,0 entrenchment=5", 0),
        ("long_gun 3,0", "infantry 1,0 entrenchment=5", 0),
    ] {
        let types = "pioneers = { based_on = 'infantry', traits = ['ignores_entrenchment'] }; \
                     long_gun = { based_on = 'tank', range = 2 }";
        let game = duel("..~.", attacker, defender).types(types).start();
        assert_eq!(forecast(&game, 1, 2).rugged_chance, percent, "{attacker} against {defender}");
        let rugged = reseeded(&game, 400).map(|mut game| fight(&mut game, "attack 1 1,0").rugged);
        assert_rate(rugged, f64::from(percent) / 100.0);
    }
}

#[test]
fn a_rugged_defence_leaves_the_attacker_only_its_stars() {
    let game =
        duel("..", "tank 0,0 experience=300", "infantry 1,0 entrenchment=2").types("tank.initiative = 9").start();
    let engagement = forecast(&game, 1, 2);
    assert_eq!((ratings(&engagement, false), ratings(&engagement, true)), ((11, 3), (2, 3)));
}
