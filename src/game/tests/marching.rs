//! Go-to, sleep and skip.

use super::*;
use crate::game::StandingOrder;

#[test]
fn a_march_moves_at_once_and_then_as_each_half_turn_ends() {
    let mut game = field("..........").axis("infantry 0,0").start();
    for (orders, reached) in
        [("goto 1 8,0", "3,0"), ("end; end", "3,0"), ("end; end", "6,0"), ("skip 1; end; end", "6,0")]
    {
        game.play(orders);
        assert_eq!(
            (place_of(&game, 1), game.unit_by_number(1).standing_order),
            (reached.into(), Some(StandingOrder::GoTo(hex("8,0"))))
        );
    }
    game.play("end");
    assert_eq!((place_of(&game, 1), game.unit_by_number(1).standing_order), ("8,0".into(), None));
}

#[test]
fn a_march_goes_the_long_way_round_water() {
    let mut game = field(".~./.~./.~./...").axis("infantry 0,0").start();
    game.play("goto 1 2,0");
    assert_eq!(place_of(&game, 1), "0,3");
    game.play("end; end; end; end; end");
    assert_eq!(place_of(&game, 1), "2,0");
}

#[test]
fn a_march_needs_a_way_there() {
    let mut game = field("..~.").axis("infantry 0,0").start();
    assert_eq!(game.refusal("goto 1 3,0"), Refusal::NoRoute(hex("3,0")));
    assert_eq!(game.refusal("goto 1 0,0"), Refusal::AlreadyThere(hex("0,0")));
    assert!(matches!(game.refusal("goto 1 2,0"), Refusal::Impassable { .. }));
}

#[test]
fn a_march_ends_with_a_new_order_or_an_enemy_in_sight() {
    let mut game = field("..............").axis("infantry 0,0").allies("tank 13,0").start();
    game.play("goto 1 12,0; end; end");
    for (orders, standing) in [("wake 1", None), ("move 1 2,0", None), ("sleep 1", Some(StandingOrder::Sleep))] {
        let mut game = game.clone();
        game.play(orders);
        assert_eq!(game.unit_by_number(1).standing_order, standing, "{orders}");
    }
    game.play("end; end; end; end");
    assert_eq!((place_of(&game, 1), game.unit_by_number(1).standing_order), ("9,0".into(), None));
}

#[test]
fn a_sleeper_wakes_when_an_enemy_comes_beside_it_or_fires_on_it() {
    let camp = field("......").with(BLANKS).axis("infantry 0,0").allies("tank 4,0; artillery 3,0");
    let mut game = camp.start();
    assert_eq!(game.refusal("wake 1"), Refusal::NoChange);
    game.play("sleep 1");
    assert_eq!(game.refusal("sleep 1"), Refusal::NoChange);
    for (orders, sleeps) in [("move 2 2,0", true), ("move 2 1,0", false), ("attack 3 0,0", false)] {
        let mut game = game.clone();
        game.play(&format!("end; {orders}; end"));
        assert_eq!(game.unit_by_number(1).standing_order.is_some(), sleeps, "{orders}");
    }
}

#[test]
fn a_skip_lasts_one_half_turn_and_is_no_action() {
    let mut game = field("..").axis("infantry 0,0").start();
    game.play("skip 1");
    assert_eq!(game.refusal("skip 1"), Refusal::NoChange);
    game.play("move 1 1,0; end; end");
    assert!(!game.unit_by_number(1).skipped);
}
