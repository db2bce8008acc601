use super::*;

#[test]
fn each_unit_and_place_in_sight_has_an_even_chance_to_find_one() {
    for (hunters, port, chance) in [
        ("destroyer 9,0", "france", 0.0),
        ("destroyer 0,0", "france", 0.5),
        ("destroyer 9,0", "germany", 0.5),
        ("destroyer 0,0; fighter 5,0", "france", 0.75),
        ("destroyer 0,0; fighter 5,0", "germany", 0.875),
    ] {
        let sea = field("~~~P~~~~~~").places(&format!("3,0 nation='{port}'"));
        let scenario = sea.allies("submarine 2,0").axis(hunters).scenario();
        assert_rate((0..1000).map(|seed| spots(&Game::started(&scenario, seed), AXIS, 1)), chance);
    }
}

#[test]
fn the_search_is_made_afresh_as_each_of_the_seekers_half_turns_opens() {
    let mut game = field("~~~").axis("destroyer 0,0").allies("submarine 2,0").with("turns = 999").start();
    let found_again = (0..400).map(|_| {
        let found = spots(&game, AXIS, 2);
        game.play("end");
        assert_eq!(spots(&game, AXIS, 2), found);
        game.play("end");
        spots(&game, AXIS, 2) == found
    });
    assert_rate(found_again, 0.5);
}

#[test]
fn sailing_near_finds_nothing_but_a_collision_does_and_is_not_evaded() {
    let deaf = field("~~~~").with("rules.submarines = { detection = 0, evasion = 10 }").with(BLANKS);
    let mut game = deaf.axis("destroyer 0,0").allies("submarine 3,0").start();
    game.play("move 1 2,0");
    assert_eq!(game.refusal("attack 1 3,0"), Refusal::NoTarget(hex("3,0")));
    let fight = fight(&mut game, "end; end; move 1 3,0");
    assert_eq!((fight.surprise, fight.evaded, fight.lead), (true, false, Some(FirstToFire::Defender)));
    assert_eq!((place_of(&game, 1), spots(&game, AXIS, 2)), ("2,0".into(), true));
}

#[test]
fn only_destroyers_and_tactical_bombers_hunt_them_and_they_attack_only_ships() {
    let sea = field("~~./~~~").with("rules.submarines.detection = 100").with(BLANKS).allies("submarine 1,0");
    let hunters = "destroyer 0,0; tactical_bomber 1,0; capital_ship 0,1; submarine 1,1; artillery 2,0; fighter 0,0";
    let mut game = sea.axis(hunters).start();
    game.play("attack 2 1,0; attack 3 1,0; move 3 2,1; move 7 1,0");
    for unit in 4..=7 {
        assert_eq!(game.refusal(&format!("attack {unit} 1,0")), Refusal::Submerged);
    }
    game.play("end");
    assert_eq!(game.refusal("attack 1 2,0"), Refusal::NoWeapon(crate::content::schema::Target::Soft));
}

#[test]
fn evasion_is_six_in_ten_and_half_the_lead_in_stars() {
    for (hunter, hunted, tenths) in [(0, 0, 6), (0, 100, 6), (0, 200, 7), (0, 500, 8), (100, 0, 5), (400, 0, 4)] {
        let sea = field("~~~").with("rules.submarines.detection = 100").with(BLANKS);
        let units = (format!("destroyer 0,0 experience={hunter}"), format!("submarine 1,0 experience={hunted}"));
        let game = sea.axis(&units.0).allies(&units.1).start();
        assert_close(forecast(&game, 1, 2).odds().evaded, f64::from(tenths) / 10.0);
        let evasions = reseeded(&game, 500).map(|mut game| {
            let fight = fight(&mut game, "attack 1 1,0");
            assert_eq!((fight.volleys.is_empty(), game.unit_by_number(1).fired), (fight.evaded, true));
            fight.evaded
        });
        assert_rate(evasions, f64::from(tenths) / 10.0);
    }
}
