//! A defender's standing orders.

use super::*;
use crate::content::schema::DefenceOrder;

const ASSAULT: &str = "assault 1 2 3 2,0";

/// Three battalions against one, which has the standing order.
fn outnumbered(grid: &str, order: &str) -> Game {
    field(grid, &format!("3*foot 1,0; foe 2,0 defence='{order}'"), STACKS)
}

/// The mean hours of 100 battles, and the men that the defender loses in the first hour.
fn hours_and_first_losses(game: &Game) -> (f64, f64) {
    let mut hours = 0.0;
    let mut lost = 0.0;
    for seed in 0..100 {
        let over = fight_out(game, ASSAULT, seed);
        let battle = last_battle(&over);
        hours += battle.hours.len() as f64 / 100.0;
        for fight in &battle.hours[0].sub_combats {
            lost += f64::from(fight.lost[usize::from(fight.units[1] == UnitId(4))]) / 100.0;
        }
    }
    (hours, lost)
}

#[test]
fn holding_buys_time_with_three_times_the_losses_and_delaying_halves_them() {
    let [normal, hold, delay] =
        ["normal", "hold", "delay"].map(|order| hours_and_first_losses(&outnumbered(".....", order)));
    assert!(hold.0 > normal.0, "{hold:?} {normal:?}");
    assert!((2.5..3.3).contains(&(hold.1 / normal.1)), "{hold:?} {normal:?}");
    assert!((0.4..0.6).contains(&(delay.1 / normal.1)), "{delay:?} {normal:?}");
}

#[test]
fn delaying_troops_leave_unshaken_once_they_have_gained_a_turn() {
    let more =
        format!("{STACKS}rules.command.battle.breaking_morale = 0\nrules.command.breakthrough.most_per_hour = 20");
    let game = field(".....", "3*foot 1,0; foe 2,0 defence='delay'", &more);
    let over = fight_out(&game, ASSAULT, 1);
    let battle = last_battle(&over);
    assert_eq!((battle.verdict, battle.hours.len()), (Some(AssaultResult::Delayed), 5));
    assert!((1..=3).any(|attacker| place(&over, attacker) == "2,0"));
    assert_eq!(place(&over, 4), "3,0");
    assert!(!over.state().is_shaken(UnitId(4)));
}

#[test]
fn troops_that_hold_are_still_there_when_their_own_turn_comes() {
    for seed in 0..30 {
        let mut game = field(".....", "5*foot 1,0; 2*foe 2,0 defence='hold'", STACKS).with_dice(seed);
        game.play("assault 1 2 3 4 5 2,0; end");
        assert!(game.state().finished_battles().all(|battle| battle.winner() == Some(ALLIES)));
    }
}

#[test]
fn troops_with_nowhere_to_go_cannot_delay() {
    let game = outnumbered("...", "delay");
    let view = game.view(AXIS);
    let lineup = Lineup::ordered(view, &["1".parse().unwrap()], hex("2,0")).unwrap();
    assert_eq!(lineup.defence_order(view), DefenceOrder::Normal);
}

#[test]
fn a_reserve_joins_from_one_hex_further_off_than_others() {
    for (more, near, far) in [(STACKS, "3,0", "4,0"), ("", "4,0", "5,0")] {
        let mut game = row(&format!("foot 1,0; foe 2,0; foe {near}; foe {far}"), more);
        let mut unordered = game.clone();
        unordered.play("assault 1 2,0");
        assert_eq!(engaged(&unordered, "2,0", ALLIES), [2]);
        game.play("end; defend 3 4 reserve; end; assault 1 2,0");
        assert_eq!(engaged(&game, "2,0", ALLIES), [2, 3]);
    }
}

#[test]
fn the_enemy_sees_the_order_of_a_spotted_unit_and_no_other() {
    let mut game = row("foot 1,0; foe 2,0; foe 20,0 defence='hold'", "");
    game.play("end; defend 2 hold");
    assert_eq!(game.refusal("defend 2 hold"), Refusal::NoChange);
    assert_eq!(
        [2, 3].map(|unit| game.view(AXIS).defence_order(UnitId(unit))),
        [DefenceOrder::Hold, DefenceOrder::Normal]
    );
}

#[test]
fn the_situation_moves_at_most_30_in_an_hour() {
    let game = row(
        "20*foot 1,0; foe 2,0",
        &format!("{STACKS}rules.rugged_defence.numerator = 0\nrules.command.battle.breaking_morale = 0"),
    );
    let who: Vec<String> = (1..=20).map(|unit| unit.to_string()).collect();
    let over = fight_out(&game, &format!("assault {} 2,0", who.join(" ")), 1);
    assert_eq!(last_battle(&over).hours[0].situation, Fraction::of_percent(30));
}
