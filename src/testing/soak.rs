//! Whole games of random and computer orders, with every system's invariants checked after each order.

use super::random_events::generated_with_events;
use super::{SweepCounts, built_in, generated, sweep, sweep_at_length};
use crate::ai::new_bot;
use crate::content::War;
use crate::dice::Dice;
use crate::game::testing::{InvariantChecker, assert_same};
use crate::game::{Order, Side};
use crate::player::Player::{self, Captain, Colonel, General, Greedy, Random};
use crate::save::{self, Record, SaveHeader};

/// Making a map costs as much as playing on it.
const GAMES_A_MAP: u64 = 4;
/// The built-in battles are much longer, so only one game in so many is of those.
const BUILT_IN_ONE_IN: u64 = 101;
/// One generated map in so many has random events. It is odd, so that these maps have every combination of systems.
const WITH_EVENTS_ONE_IN: u64 = 5;
const PLAYERS: [(Player, usize); 5] = [(Random, 14), (Greedy, 7), (Captain, 1), (Colonel, 1), (General, 1)];

fn pick_player(dice: &mut Dice) -> Player {
    *dice.pick(&PLAYERS.map(|(player, share)| vec![player; share]).concat()).unwrap()
}

/// Plays a game to its end, or for so many half-turns, and then saves and loads it.
fn play(war: War, seed: u64, mut half_turns: u32, tally: &mut SweepCounts) {
    let dice = &mut Dice::stream(seed, u64::MAX);
    let players = [(); 2].map(|()| pick_player(dice));
    // In some games a computer player must also go on from orders that it did not give.
    let meddling = *dice.pick(&[0u8, 0, 10]).unwrap();
    let mut commanders = players.map(|it| new_bot(it, seed).unwrap());
    let mut meddler = new_bot(Random, !seed).unwrap();
    let war = if dice.chance(1, 4) { war.with_steady_dice() } else { war };
    let mut record = Record::begin(war, SaveHeader { seed, players });
    let mut inspector = InvariantChecker::default();
    let mut in_a_row = 0;
    while !record.game().state().is_over() && half_turns > 0 {
        let view = record.game().view(record.game().state().active);
        let (giver, commander) = if dice.percent(meddling) {
            (Random, &mut meddler)
        } else {
            (players[view.side()], &mut commanders[view.side()])
        };
        tally.doing = format!("{} between {players:?}, order {} by {giver}", view.scenario.id, record.orders() + 1);
        let order = commander.order(view);
        tally.doing += &format!(": `{order}`");
        in_a_row = if order == Order::End { 0 } else { in_a_row + 1 };
        assert!(in_a_row < 500 + 30 * view.units().count(), "the half-turn does not end");
        half_turns -= u32::from(order == Order::End);

        let before = dice.chance(1, 200).then(|| record.game().clone());
        record.give(&order).unwrap_or_else(|refusal| panic!("it was refused: {refusal}"));
        if let Some(before) = before
            && record.undo().is_some()
        {
            assert_same(record.game(), &before);
            record.give(&order).unwrap();
            tally.count("orders undone and given again");
        }
        let events = &record.entries()[record.orders()].events;
        inspector.check(record.game(), events);
        tally.add("events", events.len());
        tally.add("scenario events fired", events.iter().filter(|event| event.kind() == "event_fired").count());
        tally.count("orders");
    }

    tally.doing = format!("{} between {players:?}, loading", record.game().war().id());
    let loaded = save::from_bytes(record.to_text()).unwrap_or_else(|problems| panic!("{problems}"));
    assert!(loaded.notice.is_none() && loaded.record.entries() == record.entries(), "{:?}", loaded.notice);
    assert_same(loaded.record.game(), record.game());
    if dice.chance(1, 4) {
        save::verify(&loaded.record).unwrap();
        tally.count("saves verified");
    }
    tally.count("games");
    for side in Side::BOTH {
        tally.count(&format!("sides played by {}", players[side]));
    }
}

#[test]
fn games_under_any_systems_keep_the_invariants_and_load_as_they_were() {
    let tally = sweep([0, 3, 6, 9, 12, 15], |seed, tally| play(generated(seed).into(), seed, 8, tally));
    assert!(tally.of("orders") > 300, "{tally}");
}

#[test]
fn games_with_random_events_keep_the_invariants_and_load_as_they_were() {
    let tally = sweep([0, 3, 6, 9, 12, 15], |seed, tally| play(generated_with_events(seed).into(), seed, 8, tally));
    assert!(tally.of("scenario events fired") > 20, "{tally}");
}

#[test]
#[ignore = "ten thousand games"]
fn soak_at_length() {
    let mut last_map: Option<(u64, War)> = None;
    sweep_at_length(10_000, |seed, tally| {
        if seed % BUILT_IN_ONE_IN == 0 {
            let war = built_in(seed / BUILT_IN_ONE_IN);
            tally.count(&format!("games of {}", war.id()));
            return play(war, seed, u32::MAX, tally);
        }
        let number = seed / GAMES_A_MAP;
        last_map.take_if(|(last, _)| *last != number);
        let make = if number.is_multiple_of(WITH_EVENTS_ONE_IN) { generated_with_events } else { generated };
        let (_, war) = last_map.get_or_insert_with(|| (number, make(number).into()));
        tally.count(&format!("games on generated maps with {:?}", war.battles[0].systems));
        play(war.clone(), seed, u32::MAX, tally);
    });
}
