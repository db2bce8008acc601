//! What `check` says of areas, events, bonus objectives and orders.

use super::{SAMPLE, assert_diagnostics, checked};

/// Checks the sample with these lines added. There must be one report, on the last of them, with these words.
#[track_caller]
fn assert_reported(lines: &str, words: &str) {
    let text = format!("{SAMPLE}\n[areas]\nford = {{ around = '3,1', radius = 1 }}\n{lines}\n");
    assert_diagnostics(&checked(&text), &text, &[(lines.lines().last().unwrap(), words)]);
}

#[track_caller]
fn assert_test_reported(test: &str, words: &str) {
    assert_reported(&format!("[events.it]\nsay = 'Now.'\nwhen = {test}"), words);
}

#[test]
fn unknown_names_get_a_suggestion() {
    assert_test_reported("{ units = { tag = 'vann' } }", "did you mean `van`?");
    assert_test_reported("{ units = { side = 'rde' } }", "there is no side `rde`");
    assert_test_reported("{ units = { side = 'red', in = 'fjord' } }", "did you mean `ford`?");
    assert_test_reported("{ lost = { side = 'red', type = 'fot' } }", "did you mean `foot`?");
    assert_test_reported("{ after = 'nothing' }", "there is no event `nothing`");
    assert_test_reported("{ not = { chose = 'nothing' } }", "there is no choice `nothing`");
    assert_test_reported("{ any = [{ completed = 'nothing' }] }", "there is no bonus objective `nothing`");
    assert_reported("[events.it]\narrive = 'gaurd'", "did you mean `guard`?");
    assert_reported("[events.it]\nchange = { terrain = 'swmap', in = 'ford' }", "did you mean `swamp`?");
    assert_reported("[orders]\nvann = { wait = true }", "did you mean `van`?");
    assert_reported("[orders]\nvan = { attack = '9,9' }", "9,9");
}

#[test]
fn keys_that_mean_nothing_where_they_are_are_errors() {
    assert_test_reported("{ delay = 2 }", "`delay` means nothing without `after`");
    assert_test_reported("{ side = 'red' }", "write `moving`");
    assert_test_reported("{ any = [{ chance = 50 }] }", "`chance` means nothing here");
    assert_test_reported("{ units = { class = 'tank' } }", "does not say whose units count");
    assert_test_reported("{ side = 'red', hold = 'ford' }", "there is no place at");
    assert_reported("[events.it]\nchange = { bridge = '3,1' }", "there is no bridge on 3,1");
    assert_reported("[events.it]\nchange = { sky = 'rain', last_turn = 3 }", "one change cannot have both");
    assert_reported("[orders]\nvan = { wait = true, hold = 'ford' }", "cannot both `wait` and `hold`");
    assert_reported("[orders]\nvan = { escort = 'van' }", "would escort themselves");
}

#[test]
fn an_event_that_can_never_fire_is_reported() {
    assert_test_reported("{ turn = 9 }", "it needs turn 9, and the last is 8");
    assert_test_reported("{ lost = { tag = 'van', at_least = 2 } }", "and there are 1");
    assert_reported(
        "[events]\nfirst = { when.turn = 6, say = 'A' }\nit = { when = { after = 'first', delay = 3 }, say = 'B' }",
        "it needs turn 9",
    );
    assert_reported(
        "[events]\nfirst.say = { to = 'red', text = 'A' }\nit = { when.after = 'first', prestige.blue = 1 }",
        "that side never learns of `first`",
    );
    assert_reported(
        "[objectives.it]\nside = 'red'\ntext = 'A'\nby_turn = 2\nwhen = { turn = 3 }",
        "cannot be completed",
    );
}

#[test]
fn a_loop_is_reported_once_with_its_members() {
    let text = format!("{SAMPLE}\n[events]\nhen.when.after = 'egg'\negg.when.after = 'hen'\n");
    assert_diagnostics(&checked(&text), &text, &[("hen.when", "hen -> egg -> hen")]);
}

#[test]
fn a_longer_battle_or_another_alternative_lets_an_event_fire() {
    let text = format!(
        "{SAMPLE}
         [events]
         extend.change.last_turn = 10
         late = {{ when.turn = 10, say = 'A' }}
         hen = {{ when.any = [{{ after = 'egg' }}, {{ turn = 2 }}], say = 'B' }}
         egg = {{ when.after = 'hen', say = 'C' }}"
    );
    assert_diagnostics(&checked(&text), &text, &[]);
}

#[test]
fn too_many_events_are_refused() {
    let events: String = (0..=1000).map(|number| format!("e{number}.say = 'A'\n")).collect();
    let text = format!("{SAMPLE}\n[events]\n{events}");
    assert_diagnostics(&checked(&text), &text, &[("e1000", "over 1000 entries")]);
}
