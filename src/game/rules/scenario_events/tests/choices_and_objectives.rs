//! Questions that an event puts, and bonus objectives.

use super::super::{AnswerRefusal, ObjectiveStatus};
use super::*;

const QUESTION: &str = "
sides.axis.prestige = 30
events.bought = { when.chose = 'buy', prestige.axis = 1000 }
[events.offer.ask]
to = 'axis'
text = 'Well?'
choices = [{ id = 'moon', text = 'A', cost = 31 }, { id = 'buy', text = 'B', cost = 30 }, { id = 'pass', text = 'C' }]
";

#[test]
fn a_choice_is_paid_for_and_made_once() {
    let mut game = begun(QUESTION);
    assert_eq!(game.refusal("answer 4"), AnswerRefusal::NoSuchChoice(3).into());
    game.refusal("answer 1");
    game.play("answer 2");
    assert_eq!(prestige(&game, AXIS), 1000);
    assert_eq!(game.refusal("answer 3"), AnswerRefusal::NoQuestion.into());
}

#[test]
fn a_question_left_open_takes_the_first_free_choice() {
    let mut game = begun(QUESTION);
    game.play("end");
    assert!(game.state().has_chosen(&id("pass")) && !game.view(ALLIES).has_chosen(&id("pass")));
    assert_eq!(prestige(&game, AXIS), 30);
}

fn with_objective(keys: &str) -> Game {
    begun(&format!("turns = 3\n[objectives.it]\nside = 'axis'\ntext = 'Do it'\nprestige = 70\n{keys}"))
}

fn status(game: &Game) -> Option<ObjectiveStatus> {
    game.state().objective_status(&id("it"))
}

#[test]
fn an_objective_pays_once_as_soon_as_it_is_met() {
    let mut game = with_objective("when.captured = '3,0'");
    assert_eq!(status(&game), Some(ObjectiveStatus::Open));
    game.play("move 1 3,0; end; end");
    assert_eq!((status(&game), prestige(&game, AXIS)), (Some(ObjectiveStatus::Completed), 70));
    assert_eq!(game.view(ALLIES).objective_status(&id("it")), None);
}

#[test]
fn an_objective_fails_by_its_deadline_its_test_or_the_end() {
    for (keys, lines) in [
        ("by_turn = 1", "end; end; move 1 3,0"),
        ("fails.lost.tag = 'van'", "remove 2; end; end; move 1 3,0"),
        ("", "end; end; end; end; end; end"),
    ] {
        let mut game = with_objective(&format!("when.captured = '3,0'\n{keys}"));
        script(&mut game, lines);
        assert_eq!((status(&game), prestige(&game, AXIS)), (Some(ObjectiveStatus::Failed), 0), "{keys}");
    }
}

#[test]
fn an_objective_for_the_end_waits_until_then() {
    let mut game = with_objective("when.captured = '3,0'\nat_end = true");
    game.play("move 1 3,0; end; end; end; end; end");
    assert_eq!(status(&game), Some(ObjectiveStatus::Open));
    game.play("end");
    assert_eq!(status(&game), Some(ObjectiveStatus::Completed));
}

#[test]
fn events_add_and_settle_an_objective() {
    let mut game = with_objective(
        "[events]
         give = { when.turn = 2, objective.add = 'it' }
         grant = { when.turn = 3, objective.complete = 'it' }",
    );
    let mut statuses = vec![status(&game)];
    for _ in 0..2 {
        game.play("end; end");
        statuses.push(status(&game));
    }
    assert_eq!(statuses, [None, Some(ObjectiveStatus::Open), Some(ObjectiveStatus::Completed)]);
}
