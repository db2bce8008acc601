//! Units that never surrender, and the built-in types that have the traits for holding out.

use super::*;
use crate::content::Library;
use crate::content::schema::Trait;

const DIEHARDS: &str = "infantry.traits = ['never_surrenders']";

#[test]
fn every_japanese_type_in_korea_never_surrenders() {
    let korea = Library::builtin().scenario("korea").unwrap();
    let japan = korea.catalog.nation_named("japan");
    let japanese: Vec<_> = korea.catalog.unit_types().filter(|kind| kind.sold_to == japan).collect();
    assert!(japanese.len() >= 8);
    for kind in japanese {
        assert!(kind.has(Trait::NeverSurrenders), "{}", kind.id);
    }
}

#[test]
fn commandos_and_rangers_are_fanatics() {
    let library = Library::builtin();
    let catalog = library.catalog().unwrap();
    for id in ["commandos", "rangers"] {
        assert!(catalog.unit_type(id).unwrap().has(Trait::Fanatic), "{id}");
    }
}

#[test]
fn beaten_with_no_retreat_it_stays_where_it_is_as_forecast() {
    let corner = field("..~").with(STUNNING).types("tank.initiative = 9").types(DIEHARDS);
    let mut game = corner.axis("tank 0,0").allies("infantry 1,0").start();
    assert_close(forecast(&game, 1, 2).odds().surrender, 0.0);
    game.play("attack 1 1,0");
    assert_eq!(fate(&game, 2), None);
}

#[test]
fn trapped_on_a_hex_that_is_carried_by_assault_it_dies_fighting() {
    let corner = field("..~").with("systems = ['command']\nstacking = 6").types(DIEHARDS);
    let mut game = corner.axis(&"infantry 0,0;".repeat(6)).allies("infantry 1,0").start();
    game.play("assault 1 2 3 4 5 6 1,0");
    while game.state().battles().next().is_some() {
        game.play("end");
    }
    assert_eq!(fate(&game, 7), Some(Fate::Destroyed));
}
