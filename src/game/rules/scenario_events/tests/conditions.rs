//! When an event fires.

use super::*;
use crate::game::Turn;

/// Checks that the test does not hold after the first orders, and does after the second.
#[track_caller]
fn assert_fires(when: &str, not_after: &str, after: &str) {
    let mut game = begun(&format!("events.first.when = {{ turn = 2 }}\nevents.it.when = {when}"));
    script(&mut game, not_after);
    assert_eq!(times_fired(&game, "it"), 0, "{when} held after `{not_after}`");
    script(&mut game, after);
    assert_eq!(times_fired(&game, "it"), 1, "{when} did not hold after `{after}`");
}

#[test]
fn tests_of_time() {
    assert_fires("{ turn = 2 }", "end", "end");
    assert_fires("{ turn = { from = 2 }, moving = 'allies' }", "end; end", "end");
    assert_fires("{ after = 'first', delay = 2 }", "end; end; end; end; end", "end");
    assert_fires("{ sky = 'snow' }", "weather rain", "weather snow; end");
}

#[test]
fn tests_of_the_ground() {
    assert_fires("{ side = 'axis', hold = ['0,0', '3,0'] }", "move 2 2,2", "move 1 3,0");
    assert_fires(
        "{ captured = { place = '3,0', by = 'allies' } }",
        "move 1 3,0",
        "set 1 hex 1,1; set 3 hex 4,0; end; move 3 3,0",
    );
    assert_fires("{ bridge_down = '9,1' }", "end", "dice 1...; blow 3 9,1");
}

#[test]
fn tests_that_count_units() {
    assert_fires("{ units = { tag = 'van', in = 'woods', at_least = 2 } }", "move 1 3,1", "move 2 2,2");
    assert_fires("{ units = { side = 'axis', class = 'tank', in = 'woods' } }", "move 2 2,2", "move 1 3,1");
    assert_fires("{ units = { side = 'allies', in = 'bank', at_most = 0 } }", "end", "move 3 10,1");
    assert_fires("{ sighted = { side = 'axis', type = 'panzer_3e' } }", "move 1 5,1", "end; end; move 1 6,2");
    assert_fires("{ attacked = { tag = 'picket' } }", "move 1 7,2", "attack 1 8,2");
    assert_fires("{ lost = { side = 'allies', percent = 60 } }", "remove 3; remove 1", "remove 5; end");
    assert_fires("{ lost = { tag = 'van' } }", "remove 1 withdrawn; end", "remove 2; end");
}

#[test]
fn tests_combine() {
    assert_fires("{ any = [{ turn = 9 }, { captured = '3,0' }] }", "move 2 2,2", "move 1 3,0");
    assert_fires("{ all = [{ turn = 2 }, { captured = '3,0' }] }", "move 1 3,0; end", "end");
    assert_fires("{ not = { units = { tag = 'van', in = '1,1' } } }", "move 2 2,2", "move 1 2,1");
}

#[test]
fn an_event_whose_turns_have_passed_never_fires() {
    let mut game = begun("events.it.when = { turn = { until = 1 }, captured = '3,0' }");
    game.play("end; end; move 1 3,0; end");
    assert_eq!(times_fired(&game, "it"), 0);
}

#[test]
fn only_the_chosen_difficulty_counts() {
    let events = "events.hard.when.difficulty = 'hard'\nevents.rest.when.difficulty = ['easy', 'normal']";
    let fired = |game: Game| [times_fired(&game, "hard"), times_fired(&game, "rest")];
    assert_eq!(fired(begun(events)), [0, 1]);
    assert_eq!(fired(begun(&format!("difficulty = 'hard'\n{events}"))), [1, 0]);
}

#[test]
fn an_event_fires_once_unless_it_has_every() {
    let mut game = begun("events.once.prestige.axis = 1\nevents.often = { when.every = 2, prestige.axis = 10 }");
    game.play(&["end"; 9].join(";"));
    // It is turn 5, so `often` has fired on turns 1, 3 and 5.
    assert_eq!((game.state().turn, prestige(&game, AXIS)), (Turn(5), 31));
}

#[test]
fn an_event_sets_off_an_earlier_one_within_the_same_order() {
    let mut game = begun("events.a_second.when.after = 'b_first'\nevents.b_first.when.captured = '3,0'");
    game.play("move 1 3,0");
    assert_eq!(times_fired(&game, "a_second"), 1);
}

#[test]
fn a_chance_is_rolled_once_and_comes_up_as_often_as_it_says() {
    let events = "events.it.when = { captured = '3,0', chance = 70 }\nevents.instead.when.missed = 'it'";
    let scenario = testing::scenario(GRID, &format!("{FIELD}{events}"));
    let mut fired = 0;
    for seed in 0..400 {
        let mut game = Game::started(&scenario, seed);
        game.play("move 1 3,0; move 2 2,2; end; end");
        assert_eq!(times_fired(&game, "it") + times_fired(&game, "instead"), 1);
        fired += times_fired(&game, "it");
    }
    // 280 are expected, with a standard deviation of 9.
    assert!((250..=310).contains(&fired), "{fired}");
}

#[test]
fn a_chance_neither_changes_a_fight_nor_is_changed_by_one() {
    let event = "events.it.when = { turn = 2, chance = 50 }";
    let fights = "move 1 7,2; attack 1 8,2; end; end; attack 1 8,2";
    for seed in 0..12 {
        let [mut quiet, mut fought, mut plain] = [event, event, ""].map(|more| seeded(more, seed));
        quiet.play("end; end");
        fought.play(fights);
        plain.play(fights);
        assert_eq!(times_fired(&quiet, "it"), times_fired(&fought, "it"));
        assert!(fought.state().units().eq(plain.state().units()));
    }
}

#[test]
fn a_victory_condition_takes_a_test() {
    let mut game = begun("victory = [{ side = 'axis', by_turn = 9, when.lost.tag = 'guard' }, { side = 'allies' }]");
    script(&mut game, "remove 3; end");
    assert!(!game.state().is_over());
    script(&mut game, "remove 4; end");
    assert_eq!(game.state().outcome.and_then(|outcome| outcome.winner), Some(AXIS));
}

#[test]
fn an_attack_counts_only_where_it_happened_and_each_unit_only_once() {
    let mut game = begun(
        "[events]
         there.when.attacked = { side = 'allies', in = 'bank' }
         elsewhere.when.attacked = { side = 'allies', in = 'woods' }
         two.when.attacked = { side = 'allies', at_least = 2 }",
    );
    script(&mut game, "move 1 7,2; dice 1...; attack 1 8,2; set 3 hex 7,1; set 1 ready; dice 1...; attack 1 7,1");
    assert_eq!(["there", "elsewhere", "two"].map(|event| times_fired(&game, event)), [1, 0, 0]);
}
