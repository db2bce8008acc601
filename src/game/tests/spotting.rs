use super::*;

fn horizon(game: &Game) -> i16 {
    game.state().size().hexes().filter(|&hex| game.view(AXIS).sees(hex)).map(|hex| hex.col).max().unwrap()
}

#[test]
fn weather_shortens_sight() {
    for (sky, surface, air) in [("clear", 5, 5), ("overcast", 5, 2), ("rain", 2, 1), ("snow", 2, 1)] {
        for (class, spotting, expected) in
            [("tank", 5, surface), ("fighter", 5, air), ("tank", 1, 1), ("fighter", 1, 1)]
        {
            let covered = field(".fCM....").weather(sky, "dry").types(&format!("{class}.spotting = {spotting}"));
            assert_eq!(horizon(&covered.axis(&format!("{class} 0,0")).start()), expected, "{class} in {sky}");
        }
    }
}

#[test]
fn owned_cities_airfields_and_ports_see_one_hex() {
    for terrain in ["C", "A", "P", "H"] {
        let places = "0,0 nation='germany'; 3,0 nation='france'";
        assert_eq!(horizon(&field(&format!("{terrain}..{terrain}")).places(places).start()), 1, "{terrain}");
    }
}

#[test]
fn a_mover_spots_along_its_path_until_the_half_turn_ends() {
    for class in ["tank", "fighter"] {
        let lane = field("......./xxx.xxx").types(&format!("{class}.spotting = 1"));
        let mut game = lane.axis(&format!("{class} 0,0")).allies("infantry 3,1").start();
        assert!(!spots(&game, AXIS, 2));
        game.play("move 1 6,0");
        assert!(spots(&game, AXIS, 2));
        game.play("end");
        assert!(!spots(&game, AXIS, 2));
        let last: Vec<_> = game.view(AXIS).sightings().map(|seen| (seen.contact.hex, seen.lost)).collect();
        assert_eq!(last, [(hex("3,1"), Some(Turn(1)))]);
    }
}

#[test]
fn a_spotted_enemy_shows_its_strength_stars_and_trenches_but_not_stocks_that_are_enough_for_a_fight() {
    let enemy = "recon 2,0 strength=7 experience=250 entrenchment=3 fuel=1 ammo=1 name='Secret'";
    let game = field("...").axis("tank 0,0").allies(enemy).with("sides.allies.prestige = 500").start();
    let view = game.view(AXIS);
    let seen = game.view(AXIS).unit(UnitId(2)).unwrap();
    assert_eq!((seen.strength_points(), seen.experience.0, seen.entrenchment.level), (7, 200, 3));
    assert_eq!((seen.stocks, seen.title(), view.sides[ALLIES].prestige), (seen.capacity(), "recon", Prestige(0)));
}

#[test]
fn the_enemy_watches_only_the_part_of_a_move_that_it_can_see() {
    let lane = field("......./xxx.xxx").types("infantry.spotting = 1; fighter.spotting = 1");
    let mut game = lane.axis("fighter 0,1").allies("infantry 3,0").start();
    let report = game.give(&"move 1 6,0".parse().unwrap()).unwrap();
    let [Event::Sighted { trail, .. }, Event::Vanished { .. }] = &report.seen[ALLIES][..] else { panic!("{report:?}") };
    assert_eq!(trail, &["2,0", "3,0", "4,0"].map(hex));
}

#[test]
fn a_gun_is_revealed_only_if_it_can_be_answered() {
    let blind =
        "infantry.spotting = 1; capital_ship.spotting = 1; lookout = { based_on = 'capital_ship', spotting = 4 }";
    let mut game = field("....").types(blind).axis("artillery 0,0").allies("infantry 3,0").start();
    let report = game.give(&"attack 1 3,0".parse().unwrap()).unwrap();
    let Event::Fought(seen) = &report.seen[ALLIES][0] else { panic!("{report:?}") };
    assert_eq!((seen.attacker, seen.volleys[0].firer, spots(&game, ALLIES, 1)), (None, None, false));

    let mut game = field("~~~~").types(blind).axis("lookout 0,0").allies("capital_ship 3,0").start();
    game.play("attack 1 3,0");
    assert!(spots(&game, ALLIES, 1));
}

#[test]
fn running_into_the_unseen_is_a_surprise_on_land_at_sea_and_in_the_air() {
    for (grid, class) in [("......", "tank"), ("~~~~~~", "capital_ship"), ("......", "fighter")] {
        let blind = field(grid).with(BLANKS).with("rules.fire.die = 2").types(&format!("{class}.spotting = 1"));
        let mut game = blind.axis(&format!("{class} 0,0")).allies(&format!("{class} 5,0")).start();
        game.sim.dice = Dice::new(2);
        let fight = fight(&mut game, "move 1 5,0");
        // Initiative 0 never beats 3 on rolls of 0 to 2.
        assert_eq!((fight.surprise, fight.rugged, fight.lead), (true, true, Some(FirstToFire::Defender)), "{class}");
        assert!(fight.volleys[0].rolls.iter().all(|roll| (1..=2).contains(&(roll - 4))), "+4 attack");
        assert!(fight.volleys[1].rolls.iter().all(|roll| (1..=2).contains(&(roll + 4))), "+4 defence");
        assert_eq!((place_of(&game, 1), stocks(&game, 1)), ("4,0".into(), (36, 4)));
        assert_eq!(game.refusal("attack 1 5,0"), Refusal::AlreadyFired);
    }
}

#[test]
fn a_surprised_column_fights_mounted_without_support_and_falls_back_off_a_friend() {
    let blind = "infantry.spotting = 1; artillery.spotting = 1; land_transport.attack.naval = 0";
    let sea = field("....~./xxxx.x").with(BLANKS).with("rules.submarines.detection = 0").types(blind);
    let sea = sea.with("terrain.ocean.cost.tracked = '1'");
    let mut game = sea.axis("infantry 0,0 transport='land_transport'; infantry 3,0").allies("submarine 4,0").start();
    let events = game.play("move 1 4,0");
    assert!(events.contains(&Event::Foiled { side: AXIS, hex: hex("4,0") }), "neither can hurt the other");
    assert_eq!((place_of(&game, 1), game.unit_by_number(1).mounted, spots(&game, AXIS, 3)), ("2,0".into(), true, true));

    let land = field(".......").with(BLANKS).types(blind).types("land_transport.attack.hard = 0");
    let mut game = land.axis("infantry 0,0 transport='land_transport'").allies("tank 5,0; artillery 6,0").start();
    assert_eq!(volleys(&fight(&mut game, "move 1 6,0")), [(VolleyRole::Reply, 10)]);
}

/// No rule now lets a unit fight and be reinforced within one order, so the two are put into one by hand.
#[test]
fn losses_that_were_watched_and_made_good_within_one_order_are_reported() {
    let mut game = field("....").with(LETHAL).axis("artillery 0,0").allies("infantry 3,0").start();
    let fought = game.clone().play("attack 1 3,0").into_iter().find(|event| matches!(event, Event::Fought(_)));
    let Some(Event::Fought(mut fight)) = fought else { panic!("there was no fight") };
    fight.volleys.truncate(1);
    fight.volleys[0].killed = 3;
    fight.pinned = 0;
    let seen = |game: &Game| game.view(AXIS).unit(UnitId(2)).unwrap().strength_points();

    game.sim.emit(Event::Fought(fight));
    assert_eq!(seen(&game), 7);
    game.sim.emit(Event::Reinforced {
        unit: UnitId(2),
        toe: Strength::FULL,
        experience: game.unit_by_number(2).experience,
    });
    game.play("skip 1");
    assert_eq!(seen(&game), 10);
}
