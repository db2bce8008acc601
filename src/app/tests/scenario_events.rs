//! What a player sees of a scenario's events.

use super::*;

const QUESTION: &str = "
events.thanks = { when.chose = 'pay', say = { to = 'axis', text = 'The guide shows you a path.' } }
[events.guide]
when.units = { side = 'axis', in = '2,2' }
ask.to = 'axis'
ask.text = 'A farmer offers to guide you.'
ask.choices = [
  { id = 'refuse', text = 'Send him home' },
  { id = 'pay', text = 'Pay him', cost = 40 },
  { id = 'buy', text = 'Buy the farm', cost = 900 },
]";

#[test]
fn a_question_opens_as_it_is_asked_and_its_answer_is_an_order() {
    let mut player = TestPlayer::solo(field(&[ARMY, LURKER], QUESTION));
    player.order("move 1 2,2").settle().sees("A farmer offers").sees("Pay him (40 prestige)");
    player.press("3<Enter>").sees("A farmer offers").gave(&["move 1 2,2"]);
    player.press("2<Enter>").settle().gave(&["move 1 2,2", "answer 2"]).sees("shows you a path");
}

#[test]
fn a_question_that_was_put_off_comes_back_before_the_turn_ends_and_after_loading() {
    let mut player = TestPlayer::solo(field(&[ARMY, LURKER], QUESTION));
    player.order("move 1 2,2").settle().press("<Esc>").does_not_see("Send him home");
    player.press("e").sees("Send him home").gave(&["move 1 2,2"]);
    player.reload().settle().sees("e DECIDE").press("e").sees("Send him home");
}

#[test]
fn the_objectives_page_shows_progress() {
    let more = "
        areas.ridge = { name = 'the ridge', from = '2,0', to = '3,5' }
        objectives.ridge = { side = 'axis', text = 'Man the ridge', prestige = 30, when.units = { side = 'axis', in = 'ridge', at_least = 2 } }";
    let mut player = TestPlayer::solo(field(&[ARMY, LURKER], more));
    player.size = (100, 50);
    player.order("move 1 2,2").settle().press("o").sees("Man the ridge").sees("1 of 2");
    player.press("<Esc>").order("move 2 2,4").settle().sees("Man the ridge").sees("530");
}

#[test]
fn only_what_is_for_sale_can_be_bought_whatever_its_date() {
    let mut player =
        TestPlayer::solo(field(&[ARMY, LURKER], "for_sale = ['panzer_2']\nsides.axis.for_sale = ['tiger_1']"));
    player.press("p").sees("Tiger").does_not_see("Panzer II").press("<Esc>");
    player.order("buy panzer_2 0,0").gave(&[]).press("<Esc>");
    player.order("buy tiger_1 0,0").gave(&["buy tiger_1 0,0"]);
}
