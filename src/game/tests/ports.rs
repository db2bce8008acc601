//! Ships cannot hold a port against land units.

use super::*;

/// A French port on 2,0, with the sea to its east.
fn coast(grid: &str) -> TestScenario {
    field(grid).places("2,0 nation='france' objective=true")
}

fn owner(game: &Game) -> Option<Side> {
    game.state().owner(hex("2,0"))
}

#[test]
fn a_land_unit_takes_a_port_and_the_ship_in_it_puts_to_sea() {
    for ship in ["capital_ship 2,0", "submarine 2,0", "infantry 2,0 embarked='sea_transport'"] {
        // With no chance of finding the submarine, the tank runs into it unawares.
        let port = coast("..P~~").with("rules.submarines.detection = 0");
        let mut game = port.axis("tank 1,0").allies(ship).start();
        let events = game.play("move 1 2,0");
        assert_eq!([1, 2].map(|unit| place_of(&game, unit)), ["2,0", "3,0"], "{ship}");
        assert_eq!(owner(&game), Some(AXIS), "{ship}");
        assert!(!events.iter().any(|event| matches!(event, Event::Fought(_))), "{ship}");
        invariants::check(&game);
    }
}

#[test]
fn a_ship_that_is_driven_out_passes_its_friends_but_not_its_enemies() {
    let mut game = coast("..P~~").axis("tank 1,0").allies("destroyer 2,0; destroyer 3,0").start();
    game.play("move 1 2,0");
    assert_eq!(place_of(&game, 2), "4,0");

    let mut game = coast("..P~~").axis("tank 1,0; destroyer 3,0").allies("destroyer 2,0").start();
    game.play("move 1 2,0");
    assert_eq!(fate(&game, 3), Some(Fate::Surrendered));
    // The place is an objective, and the ship costs 100.
    assert_eq!(prestige(&game, AXIS), 80 + 100 / 24);
}

#[test]
fn driving_out_a_ship_ends_the_move_and_cannot_be_undone() {
    let port = || field("..H../~~~~~").types("tank.spotting = 9").axis("tank 1,0");
    let mut game = port().allies("destroyer 2,0").start();
    assert_eq!(game.refusal("move 1 3,0"), Refusal::OutOfReach(hex("3,0")));
    let report = game.give(&"move 1 2,0".parse().unwrap()).unwrap();
    assert!(!report.can_undo);
}

#[test]
fn a_ship_does_not_drive_out_a_ship_and_a_garrison_still_holds_the_port() {
    let mut game = coast("..P~~").axis("destroyer 3,0").allies("destroyer 2,0").start();
    assert_eq!(game.refusal("move 1 2,0"), Refusal::Occupied(hex("2,0")));

    let garrisoned = coast("..P~~").with("stacking = 3").with(BLANKS).axis("tank 1,0");
    let mut game = garrisoned.allies("capital_ship 2,0; infantry 2,0 strength=5").start();
    assert_eq!(game.refusal("move 1 2,0"), Refusal::Occupied(hex("2,0")));
    // The stronger ship does not shield the garrison from other land units.
    assert_eq!(fight(&mut game, "attack 1 2,0").defender, UnitId(3));
}

#[test]
fn troops_land_or_drop_on_a_port_that_has_only_ships_in_it() {
    let port = || coast("~~P~~").with("rules.movement.paradrop_drift = 0").types("infantry.traits = ['paradrop']");
    for (carrier, order) in [("sea_transport", "land 1 2,0"), ("air_transport", "jump 1 2,0")] {
        let mut game = port().axis(&format!("infantry 1,0 embarked='{carrier}'")).allies("destroyer 2,0").start();
        game.play(order);
        assert_eq!(owner(&game), Some(AXIS), "{order}");
        assert_ne!(place_of(&game, 2), "2,0", "{order}");
        invariants::check(&game);
    }
}

#[test]
fn a_transfer_lands_on_a_port_that_has_only_ships_in_it() {
    let strait = field("P~~~P/~~~~~").places("0,0 nation='germany'; 4,0 nation='france'");
    let strait = strait.with("systems = ['navy']\nstacking = 4").with(BLANKS);
    let strait = strait.types("sea_transport.displacement = 3000; infantry.men = 500");
    let mut game = strait.axis("infantry 0,0; sea_transport 0,0").allies("submarine 4,0").start();
    game.play("transfer 1 2 0,0 4,0 press; end; end; end; end; end; end");
    assert_eq!(game.state().owner(hex("4,0")), Some(AXIS));
}

#[test]
fn a_column_marches_into_a_port_and_the_winners_of_an_assault_advance_into_it() {
    let stacks = || coast("..P~~").with("systems = ['command']\nstacking = 6").axis(&"infantry 1,0;".repeat(6));
    let mut game = stacks().allies("capital_ship 2,0; destroyer 2,0").start();
    game.play("march 1 2 3 4 5 6 2,0");
    assert_eq!([1, 6, 7, 8].map(|unit| place_of(&game, unit)), ["2,0", "2,0", "3,0", "3,0"]);

    let mut game = stacks().allies("capital_ship 2,0; infantry 2,0 strength=1").start();
    game.play("assault 1 2 3 4 5 6 2,0");
    while game.state().battles().next().is_some() {
        game.play("end");
    }
    assert_eq!(owner(&game), Some(AXIS));
    assert_eq!(place_of(&game, 7), "3,0");
}

#[test]
fn troops_aboard_a_ship_that_is_lost_in_port_are_lost_with_it() {
    let port = field("..P~~~P").places("2,0 nation='germany'; 6,0 nation='germany'");
    let port = port.with("systems = ['navy']\nstacking = 4").with(BLANKS);
    let port = port.types("sea_transport.displacement = 3000; infantry.men = 500");
    let mut game = port.axis("infantry 2,0; sea_transport 2,0").allies("tank 1,0; destroyer 3,0").start();
    game.play("transfer 1 2 2,0 6,0; end; move 3 2,0");
    assert_eq!([1, 2].map(|unit| fate(&game, unit)), [Some(Fate::Surrendered); 2]);
}
