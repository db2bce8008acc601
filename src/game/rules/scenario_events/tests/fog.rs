//! No event tells a side what the fog hides.

use super::*;
use crate::game::UnitId;

const TANKS_ABOUT: &str = "when.units = { side = 'axis', class = 'tank', in = 'west' }";
const WEST: &str = "areas.west = { from = '2,0', to = '7,2' }";

#[test]
fn an_event_that_a_side_would_notice_waits_until_that_side_knows() {
    for action in [
        "say = { to = 'allies', text = 'Tanks!' }",
        "prestige.allies = 5",
        "arrive = 'reserve'",
        "withdraw = 'guard'",
        "order = { units = 'guard', hold = 'bank' }",
        "change = { unit = 'guard', entrenchment = 5 }",
        "change = { bridge = '9,1', by = 'allies' }",
        "change.sky = 'rain'",
        "reveal = { to = 'allies', area = 'woods' }",
        "ask = { to = 'allies', text = '?', choices = [{ id = 'a', text = 'A' }, { id = 'b', text = 'B' }] }",
    ] {
        let mut game = begun(&format!("{WEST}\n[events.it]\n{TANKS_ABOUT}\n{action}"));
        game.play("move 1 5,1; end; end");
        assert_eq!(times_fired(&game, "it"), 0, "{action}");
        game.play("move 1 6,2");
        assert_eq!(times_fired(&game, "it"), 1, "{action}");
    }
}

#[test]
fn an_author_can_have_it_judged_on_the_truth() {
    let mut game = begun(&format!("{WEST}\n[events.it]\n{TANKS_ABOUT}\njudge = 'truth'\nprestige.allies = 5"));
    let report = game.give(&"move 1 2,2".parse().unwrap()).unwrap();
    assert_eq!(game.view(ALLIES).sides[ALLIES].prestige.0, 5);
    assert!(!format!("{:?}", report.seen[ALLIES]).contains(&format!("{:?}", UnitId(1))));
}

#[test]
fn after_does_not_pass_a_secret_on() {
    let mut game = begun(
        "events.plan.say = { to = 'allies', text = 'Secret.' }
         events.leak = { when.after = 'plan', say = { to = 'axis', text = 'They have a plan.' } }",
    );
    game.play("end; end");
    assert_eq!([times_fired(&game, "plan"), times_fired(&game, "leak")], [1, 0]);
}

#[test]
fn a_view_holds_only_its_own_orders() {
    let game = begun("orders.van.attack = 'bank'\norders.picket.wait = true");
    let has_orders = |side| [1, 3].map(|unit| game.view(side).computer_orders(UnitId(unit)).is_some());
    assert_eq!([has_orders(AXIS), has_orders(ALLIES)], [[true, false], [false, true]]);
}

#[test]
fn only_an_event_that_the_mover_notices_forbids_an_undo() {
    for (told, can_undo) in [("axis", false), ("allies", true)] {
        let mut game = begun(&format!(
            "[events.it]
             when.units = {{ tag = 'van', in = '0,2' }}
             judge = 'truth'
             say = {{ to = '{told}', text = 'Here.' }}"
        ));
        let report = game.give(&"move 2 0,2".parse().unwrap()).unwrap();
        assert_eq!((times_fired(&game, "it"), report.can_undo), (1, can_undo));
    }
}
