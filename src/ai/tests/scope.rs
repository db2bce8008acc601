//! The general gives orders only to the units that it has been handed.

use std::collections::BTreeSet;

use super::*;
use crate::ai::{General, Scope};
use crate::game::{StandingOrder, UnitId, testing};

/// Four battalions, 1 to 4, around an objective that a fifth holds.
fn siege(hexes: [&str; 4], more: &str) -> Game {
    let besiegers = hexes.map(|hex| format!("{{ type = 'german_infantry', hex = '{hex}' }},")).concat();
    let toml = format!(
        "systems = ['command']
         turns = 6
         victory = [{{ side = 'axis', all_objectives = true }}, {{ side = 'allies' }}]
         places = [{{ hex = '3,2', nation = 'france', objective = true }}]
         units = [{besiegers} {{ type = 'french_infantry', hex = '3,2', entrenchment = 3 }}]
         {more}"
    );
    Game::started(&testing::scenario("........\n........\n...C....\n........\n........", &toml), 1)
}

const AROUND: [&str; 4] = ["2,2", "2,3", "3,1", "3,3"];

/// Gives the general's orders until it has no more, or would end the turn.
fn hand_over(game: &mut Game, scope: &Scope) {
    let mut general = General::advisor();
    for _ in 0..100 {
        match general.advise(game.view(game.state().active), scope) {
            Some(advice) if advice.order != Order::End => game.give(&advice.order).unwrap(),
            _ => return,
        };
    }
    panic!("the general does not finish");
}

#[test]
fn a_unit_that_is_handed_over_takes_no_other_with_it() {
    let mut asleep = siege(AROUND, "");
    asleep.play("sleep 2; sleep 3; sleep 4");
    let stacked = siege(["0,2"; 4], "stacking = 4");
    for mut game in [siege(AROUND, ""), asleep, stacked] {
        let others = [2, 3, 4].map(|id| game.unit_by_number(id).clone());
        hand_over(&mut game, &Scope::Units(BTreeSet::from([UnitId(1)])));
        assert_eq!([2, 3, 4].map(|id| game.unit_by_number(id).clone()), others);
        assert!(game.unit_by_number(1).has_acted() || game.unit_by_number(1).skipped);
    }
}

#[test]
fn units_that_are_handed_over_together_still_assault_together() {
    let mut game = siege(AROUND, "");
    hand_over(&mut game, &Scope::Units((1..=4).map(UnitId).collect()));
    assert!(game.state().battles().any(|battle| battle.attackers().count() > 1));
}

#[test]
fn sleepers_stay_out_of_the_assaults_of_a_turn_that_is_handed_over() {
    let mut game = siege(AROUND, "");
    game.play("sleep 2; sleep 3; sleep 4");
    hand_over(&mut game, &Scope::Army);
    for id in [2, 3, 4] {
        assert_eq!(game.unit_by_number(id).standing_order, Some(StandingOrder::Sleep));
    }
}

#[test]
fn sleepers_are_not_shipped_in_a_turn_that_is_handed_over() {
    let toml = "systems = ['navy']
        stacking = 4
        victory = [{ side = 'axis', all_objectives = true }]
        places = [{ hex = '1,0', nation = 'germany' }, { hex = '6,0', nation = 'france', objective = true }]
        units = [
          { type = 'german_infantry', hex = '1,0' },
          { type = 'german_infantry', hex = '1,0' },
          { type = 'troopship', nation = 'germany', hex = '1,0' },
          { type = 'french_infantry', hex = '9,0' },
        ]";
    let mut game = Game::started(&testing::scenario(".P~~~~P...", toml), 1);
    game.play("sleep 2");
    hand_over(&mut game, &Scope::Army);
    assert!(game.state().mission_of(game.unit_by_number(1)).is_some());
    assert!(game.state().mission_of(game.unit_by_number(2)).is_none());
}
