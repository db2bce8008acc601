//! What must hold after any order, in games of random ones.

use std::collections::BTreeSet;

use super::*;
use crate::game::rules::classic::combat;
use crate::game::testing::InvariantChecker;
use crate::game::{Order, OrderEntry, View};

fn melee(stacking: u8) -> Arc<Scenario> {
    let army = |kinds: [&str; 2], col: fn(u8) -> u8, side: &str| {
        let [foot, gun] = kinds;
        let posts = [
            (foot, 3, 0, 1),
            (foot, 3, 1, 1),
            (foot, 3, 2, 2),
            (foot, 2, 2, 2),
            (foot, 3, 4, 0),
            (gun, 1, 1, 0),
            (gun, 2, 3, 1),
        ];
        let entry = |(kind, at, row, part)| {
            let strength = if row == 4 { 1 } else { 10 };
            format!("{}*{kind} {},{row} formation='{side}{part}' strength={strength};", stacking.min(2), col(at))
        };
        posts.map(entry).concat()
    };
    let tree = |side: &str| {
        format!(
            "commanders.{side} = {{ name = 'C', ability = 'gifted' }}\nformations.{side}0 = {{ name = 'Top', commander = '{side}' }}\n\
             formations.{side}1 = {{ name = 'One', parent = '{side}0' }}\nformations.{side}2 = {{ name = 'Two', parent = '{side}0' }}\n"
        )
    };
    let units =
        army(["scout", "gun"], |col| col, "a") + &army(["foe", "cannon"], |col| 8 - col, "b") + "hq 0,1; tank 0,3";
    let more = format!(
        "systems = ['command'{}]\nstacking = {stacking}\nturns = 9\nsides.axis.prestige = 400\nrules.command.fire.hit_rate = 9\n\
         rules.command.commander_pace = 1\nrules.command.breakthrough.push = 30\nrules.command.battle.hours_per_turn = 2\n\
         places = [{{ hex = '0,2', nation = 'germany' }}, {{ hex = '4,2', nation = 'france' }}]\n{}{}",
        if stacking == 4 { ", 'logistics'" } else { "" },
        tree("a"),
        tree("b"),
    );
    scenario("....f..../....r..../C...C..../....M..../.........", &units, &more)
}

/// An order that has a fair chance of being legal.
fn any_order(view: &View, dice: &mut Dice) -> Order {
    let own: Vec<_> = view.units_on_map(view.side()).collect();
    let Some(&(unit, at)) = dice.pick(&own) else { return Order::End };
    let formations: Vec<String> = view.formations(view.side()).map(|formation| formation.id.to_string()).collect();
    let formation = dice.pick(&formations).cloned().unwrap_or("f1".into());
    let who = [unit.id.to_string(), formation.clone(), format!("{} {}", unit.id, dice.pick(&own).unwrap().0.id)];
    let who = dice.pick(&who).unwrap();
    let anywhere = *dice.pick(&view.size().hexes().collect::<Vec<_>>()).unwrap();
    let enemies: Vec<Hex> =
        view.units_on_map(view.side().enemy()).map(|(_, hex)| hex).filter(|hex| hex.distance(at) < 2).collect();
    let fought = dice.pick(&view.battles().collect::<Vec<_>>()).map_or(anywhere, |battle| battle.hex);
    let text = match dice.below(40) {
        0..10 => format!("assault {who} {}", dice.pick(&enemies).unwrap_or(&anywhere)),
        10..14 => format!("commit {who} {fought}"),
        14 => format!("withdraw {who} {fought}"),
        15 if dice.below(3) == 0 => format!("withdraw {fought}"),
        15..22 => format!("march {who} {anywhere}"),
        22..26 => format!("move {} {anywhere}", unit.id),
        26..30 => {
            format!("attack {} {}", unit.id, combat::targets(view, unit).next().and_then(|it| it.hex()).unwrap_or(at))
        }
        30 if dice.below(2) == 0 => {
            format!("defend {who} {}", dice.pick(&["hold", "delay", "reserve", "normal"]).unwrap())
        }
        30 => format!("aid {who} {}", dice.pick(&["on", "off"]).unwrap()),
        31 => format!("form {who}"),
        32 => format!("assign {who} {}", dice.pick(&formations).unwrap_or(&formation)),
        33 => format!("appoint {formation} c{}", 1 + dice.below(2)),
        34 => [format!("dissolve {formation}"), format!("rename {formation} x"), "countermand".into()]
            [dice.below(3) as usize]
            .clone(),
        35 => "buy foot 0,2".into(),
        _ => "end".into(),
    };
    text.parse().unwrap()
}

fn play_randomly(seeds: std::ops::Range<u64>, mut check: impl FnMut(&Game, &Order, &mut Dice)) {
    let scenarios = [1, 3, 4].map(melee);
    for seed in seeds {
        let mut game = Game::started(&scenarios[seed as usize % 3], seed);
        let mut dice = Dice::stream(seed, 1);
        while !game.state().is_over() {
            let order = any_order(game.view(game.state().active), &mut dice);
            check(&game, &order, &mut dice);
            game.give(&order).ok();
        }
    }
}

fn check_games(seeds: std::ops::Range<u64>) {
    let mut kinds = BTreeSet::new();
    let mut inspector = InvariantChecker::default();
    play_randomly(seeds, |before, order, _| {
        let mut game = before.clone();
        let Ok(report) = game.give(order) else { return };
        inspector.check(&game, &report.entry.events);

        let written = serde_json::to_string(&report.entry.events).unwrap();
        let entry = OrderEntry { events: serde_json::from_str(&written).unwrap(), ..report.entry };
        let mut replayed = before.clone();
        assert_eq!(replayed.replay(&entry), Ok(report.seen));
        assert!(replayed.state() == game.state() && replayed.sim.dice.position() == game.sim.dice.position());
        kinds.extend(entry.events.iter().map(Event::kind));
    });
    let all = <CommandEvent as strum::VariantNames>::VARIANTS;
    assert_eq!(all.iter().find(|kind| !kinds.contains(*kind)), None, "the games are too tame");
}

#[test]
fn every_order_leaves_a_sound_state_and_faithful_views_and_replays_alike() {
    check_games(0..9);
}

#[test]
#[ignore = "slow: hundreds of games"]
fn the_same_holds_over_many_games() {
    check_games(crate::testing::seeds(9..300));
}

#[test]
fn what_the_enemy_does_out_of_sight_changes_no_verdict_or_estimate() {
    let mut estimates = 0;
    play_randomly(0..3, |game, order, dice| {
        let side = game.state().active;
        let mut twin = game.clone();
        let enemies = game.state().units_on_map(side.enemy()).map(|(unit, _)| unit.id);
        for unit in enemies.filter(|&unit| game.view(side).unit(unit).is_none()) {
            wear(&mut twin, unit.0, [0, dice.below(100) as i32, 50]);
            twin.sim.emit(CommandEvent::Assigned { unit, formation: None }.into());
            twin.sim.emit(CommandEvent::AidSet { side: side.enemy(), units: vec![unit], aid: false }.into());
        }
        assert!(twin.view(side) == game.view(side));
        if let Order::Command(crate::game::rules::command::CommandOrder::Assault { members, hex }) = order {
            let estimate =
                |game: &Game| Lineup::ordered(game.view(side), members, *hex).map(|it| it.estimate(game.view(side), 3));
            assert_eq!(estimate(game), estimate(&twin));
            estimates += usize::from(estimate(game).is_ok());
        }
        assert_eq!(game.clone().give(order).err(), twin.give(order).err(), "{order}");
    });
    assert!(estimates > 5, "{estimates} estimates are too few");
}

#[test]
fn no_edited_event_causes_a_panic() {
    let mut edits = 0;
    let mut rejected = 0;
    play_randomly(0..3, |game, order, dice| {
        let Ok(OrderEntry { order, events, .. }) = game.clone().give(order).map(|report| report.entry) else { return };
        let own: Vec<usize> = (0..events.len()).filter(|&index| matches!(events[index], Event::Command(_))).collect();
        for _ in 0..4 {
            let Some(&index) = dice.pick(&own) else { return };
            let text = serde_json::to_string(&events[index]).unwrap();
            let digits: Vec<usize> = text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
            let at = *dice.pick(&digits).unwrap();
            let edited =
                [&text[..at], dice.pick(&["0", "1", "7", "99", "2000000000"]).unwrap(), &text[at + 1..]].concat();
            let Ok(event) = serde_json::from_str(&edited) else { continue };
            let mut game = game.clone();
            let mut events = events.clone();
            events[index] = event;
            edits += 1;
            match game.replay(&OrderEntry { order: order.clone(), events, dice: None, digest: None }) {
                Ok(_) => (0..3).for_each(|_| drop(game.give(&Order::End))),
                Err(_) => rejected += 1,
            }
        }
    });
    assert!(edits > 100 && rejected > 20, "{rejected} of {edits}");
}
