//! What an event does.

use super::*;
use crate::content::schema::Sky;
use crate::game::{Experience, Fate, Strength, Turn, UnitId};
use crate::grid::Hex;

/// A game in which the event `it` has these actions, and has just been fired by the capture of the outpost.
fn after_event(actions: &str) -> Game {
    let mut game = begun(&format!("[events.it]\nwhen.captured = '3,0'\njudge = 'truth'\n{actions}"));
    game.play("move 1 3,0");
    game
}

fn hex(text: &str) -> Hex {
    text.parse().unwrap()
}

#[test]
fn it_pays_and_charges_but_never_below_nothing() {
    let game = after_event("prestige = { axis = 150, allies = -50 }\n[sides.allies]\nprestige = 20");
    assert_eq!([prestige(&game, AXIS), prestige(&game, ALLIES)], [150, 0]);
}

#[test]
fn each_side_reads_only_what_is_said_to_it() {
    let game = after_event("say = ['Both.', { to = 'allies', text = 'Only us.' }]");
    let read = |side| game.view(side).messages(side).collect::<Vec<_>>();
    assert_eq!(read(AXIS), ["Both."]);
    assert_eq!(read(ALLIES), ["Both.\n\nOnly us."]);
}

#[test]
fn units_arrive_when_their_side_has_the_move() {
    let mut game = after_event("arrive = 'reserve'");
    assert_eq!(hex_of(&game, 5), None);
    game.play("end");
    assert_eq!(hex_of(&game, 5).unwrap(), "12,0");

    let mut game = begun("events.it = { when.units = { tag = 'picket', in = '8,1' }, arrive = 'reserve' }");
    game.play("end; move 3 8,1");
    assert_eq!(hex_of(&game, 5).unwrap(), "12,0");
}

#[test]
fn an_arrival_can_be_delayed_and_moved() {
    let mut game = after_event("arrive = { tag = 'reserve', at = '11,2', delay = 1 }");
    game.play("end; end");
    assert_eq!(hex_of(&game, 5), None);
    game.play("end");
    assert_eq!(hex_of(&game, 5).unwrap(), "11,2");
}

#[test]
fn a_withdrawn_unit_leaves_and_is_not_a_loss() {
    let game = after_event("withdraw = 'picket'\n[events.mourn]\nwhen.lost.side = 'allies'");
    assert!(game.state().unit(UnitId(3)).is_none());
    assert_eq!((game.state().losses[0].fate, times_fired(&game, "mourn")), (Fate::Withdrawn, 0));
}

#[test]
fn changed_ground_costs_what_it_has_become() {
    let mut game = after_event("change = { terrain = 'ocean', in = 'woods' }");
    game.refusal("move 2 2,2");
    game.play("move 2 0,2");
}

#[test]
fn a_place_can_be_given_away() {
    let game = after_event("change = { owner = 'germany', in = '13,1' }");
    assert_eq!(Side::BOTH.map(|side| game.view(side).owner(hex("13,1"))), [Some(AXIS); 2]);
}

#[test]
fn a_bridge_falls_and_rises_and_is_known_to_those_who_saw_to_it() {
    let is_down = |state: &crate::game::State| state.board.repairs_needed(hex("9,1")) > 0;
    let mut game = after_event(
        "change = { bridge = '9,1', by = 'allies' }
         [events.repair]
         when.turn = 2
         change = { bridge = '9,1', rebuilt = true }",
    );
    assert_eq!([is_down(game.state()), is_down(game.view(ALLIES)), is_down(game.view(AXIS))], [true, true, false]);
    game.play("end; end");
    assert!(!is_down(game.state()));
}

#[test]
fn set_weather_lasts_for_its_turns() {
    let clear = ["{ sky = 'clear' }"; 3].join(",");
    let mut game = after_event(&format!("change = {{ sky = 'snow', turns = 2 }}\n[weather]\nfixed = [{clear}]"));
    let mut skies = Vec::new();
    for _ in 0..3 {
        skies.push(game.view(ALLIES).weather.sky);
        game.play("end; end");
    }
    assert_eq!(skies, [Sky::Snow, Sky::Snow, Sky::Clear]);
}

#[test]
fn units_are_changed_within_their_limits() {
    let game = after_event(
        "change = [{ unit = 'van', lose = 3, experience = 250, ammo = 1 }, { unit = 'picket', lose = 15, fuel = 9 }]",
    );
    let (tank, picket) = (game.unit_by_number(1), game.unit_by_number(3));
    assert_eq!((tank.strength, tank.experience, tank.stocks.ammo), (Strength::of_points(7), Experience(250), 1));
    assert_eq!((picket.strength, picket.stocks.fuel), (Strength::of_points(1), 0));
}

#[test]
fn the_battle_ends_on_the_new_last_turn() {
    let mut game = after_event("change.last_turn = 2");
    game.play("end; end; end");
    assert!(!game.state().is_over());
    game.play("end");
    assert!(game.state().is_over() && game.state().turn == Turn(2));
}

#[test]
fn a_reveal_shows_an_area_or_a_tag_and_no_more() {
    for (reveal, shown) in [("area = 'bank'", 3), ("tag = 'guard'", 4)] {
        let game = after_event(&format!("reveal = {{ to = 'axis', {reveal} }}"));
        let enemies = game.view(AXIS).units().filter(|unit| unit.side == ALLIES);
        assert_eq!(enemies.map(|unit| unit.id).collect::<Vec<_>>(), [UnitId(shown)]);
    }
}

#[test]
fn new_orders_replace_the_old_and_empty_ones_free_the_units() {
    let game = after_event(
        "order = [{ units = 'picket', retreat = 'rear' }, { units = 'guard' }]
         [orders]
         picket.wait = true
         guard.wait = true",
    );
    let orders = game.view(ALLIES).computer_orders(UnitId(3)).unwrap();
    assert!(orders.def.retreat.is_some() && !orders.def.wait);
    assert!(game.view(ALLIES).computer_orders(UnitId(4)).is_none());
}
