//! A commander takes time to reach a distant post.

use super::*;
use crate::content::CommanderId;
use crate::game::rules::command::CommandPost;

const HELD: CommandPost = CommandPost::Held(CommanderId(1));

/// He leads `f1` on 0,0. `f2` is 8 hexes away, and `f3` 17.
fn armies() -> Game {
    let formations = "commanders.weber = { name = 'Weber' }\nformations.a = { name = 'A', commander = 'weber' }\n\
                      formations.b.name = 'B'\nformations.c.name = 'C'";
    row("foot 0,0 formation='a'; foot 8,0 formation='b'; foot 17,0 formation='c'; foe 23,0", formations)
}

fn posts(game: &Game) -> [CommandPost; 3] {
    [1, 2, 3].map(|id| game.state().formation(FormationId(id)).unwrap().post)
}

#[test]
fn a_post_within_a_turns_ride_is_taken_next_turn() {
    let mut game = armies();
    game.play("appoint f2 c1; end; end");
    assert_eq!(posts(&game), [CommandPost::Vacant, HELD, CommandPost::Unknown]);
}

#[test]
fn each_further_eight_hexes_take_a_turn_in_which_he_commands_nothing() {
    let mut game = armies();
    game.play("appoint f3 c1");
    for _ in 0..2 {
        game.play(TURN);
        assert_eq!(posts(&game), [CommandPost::Vacant, CommandPost::Unknown, CommandPost::Unknown]);
        assert_eq!(game.refusal("appoint f3 c1"), refused(CommandRefusal::NoChange));
    }
    game.play(TURN);
    assert_eq!(posts(&game)[2], HELD);
}

#[test]
fn leaving_one_post_first_or_forming_a_new_one_does_not_shorten_the_journey() {
    for orders in ["appoint f1 none; appoint f3 c1", "form 3 c1"] {
        let mut game = armies();
        game.play(&format!("{orders}; end; end"));
        assert_eq!(game.state().journey_of(CommanderId(1)).unwrap().arrives.0, 4, "{orders}");
    }
}

#[test]
fn dissolving_his_new_formation_ends_the_journey() {
    let mut game = armies();
    game.play("appoint f3 c1; end; end; dissolve f3; end; end; end; end");
    assert!(game.state().journey_of(CommanderId(1)).is_none() && game.state().post_of(CommanderId(1)).is_none());
}

#[test]
fn a_commander_waits_where_he_lost_his_post() {
    let mut game = armies();
    game.play("appoint f3 c1; end; end; end; end; end; end; appoint f3 none; end; end; appoint f1 c1; end; end");
    assert_eq!(game.state().journey_of(CommanderId(1)).unwrap().arrives.0, 8);
}

#[test]
fn a_later_appointment_to_the_post_calls_the_journey_off() {
    let mut game = armies();
    game.play(
        "appoint f1 none; appoint f3 none; end; end; appoint f3 c1; end; end; appoint f3 none; end; end; end; end",
    );
    assert_eq!(posts(&game)[2], CommandPost::Vacant);
}
