//! What must hold after any order, in games of random ones.

use std::collections::BTreeSet;

use super::*;
use crate::content::schema::{Class, Layer};
use crate::game::rules::classic::{combat, movement};
use crate::game::testing::{InvariantChecker, assert_same};
use crate::game::{Phase, Unit, View};

/// A crowded coast with every class, in a month of mud and snow.
fn melee(stacking: u8) -> Arc<Scenario> {
    let grid =
        "..f..r..h.../.C...r.f..C./A..M.r.....A/..f..r.s..../....Cr...b../.P..dr....P./~~~~~~~~~~~~/~~~~~~~~~~~~";
    let places = "1,1 nation='germany'; 0,2 nation='germany'; 1,5 nation='germany'; 4,4 nation='germany' objective=true; \
                  10,1 nation='france' objective=true; 11,2 nation='france'; 10,5 nation='france'";
    let army = |col: fn(i16) -> i16| {
        let units = [
            ("infantry", 1, 5, ""),
            ("infantry", 3, 1, "transport='land_transport' name='Guards'"),
            ("paratroops", 0, 2, ""),
            ("paratroops", 3, 3, "embarked='air_transport'"),
            ("infantry", 3, 6, "embarked='sea_transport'"),
            ("tank", 3, 0, "experience=250"),
            ("tank", 0, 0, "arrives=3 tag='column'"),
            ("recon", 3, 4, "fuel=9"),
            ("anti_tank", 4, 2, "strength=4"),
            ("artillery", 3, 3, "transport='land_transport'"),
            ("anti_aircraft", 2, 4, ""),
            ("air_defence", 2, 2, ""),
            ("fortification", 4, 3, "entrenchment=3"),
            ("fighter", 2, 1, ""),
            ("tactical_bomber", 1, 3, "fuel=20"),
            ("level_bomber", 4, 1, "experience=400"),
            ("submarine", 4, 7, ""),
            ("destroyer", 2, 7, ""),
            ("capital_ship", 1, 6, ""),
            ("carrier", 0, 7, ""),
        ];
        units.map(|(kind, at, row, more)| format!("{kind} {},{row} {more};", col(at))).concat() + "infantry; tank"
    };
    let side = |name, zone| {
        format!(
            "[sides.{name}]\nprestige = 300\nincome = 60\ndeployment = [{zone}]\n\
             sea_transports = {{ type = 'sea_transport', count = 1 }}\nair_transports = {{ type = 'air_transport', count = 1 }}"
        )
    };
    let short_sight =
        CLASSES.iter().zip([1, 2, 1].iter().cycle()).map(|((class, ..), range)| format!("{class}.spotting = {range};"));
    field(grid)
        .places(places)
        .types(&short_sight.collect::<String>())
        .types("paratroops = { based_on = 'infantry', traits = ['air_transport', 'paradrop', 'bridging'] }")
        .types("poilus = { based_on = 'infantry', nation = 'france' }; land_transport.spotting = 2")
        .with(&format!("stacking = {stacking}\nturns = 8\ndate = '1941-03-01'\nmap.roads = ['1,1 10,1']"))
        .with("weather.zone = 'eastern_europe'\nvictory = [{ side = 'axis', exit = { tag = 'column', hexes = ['2,1'] } }]")
        .with(&side("axis", "'0,0', '1,0', '6,2'"))
        .with(&side("allies", "'11,0', '10,0', '6,2'"))
        .axis(&army(|col| col))
        .allies(&army(|col| 11 - col))
        .scenario()
}

/// An order that has a fair chance of being legal.
fn any_order(view: &View, dice: &mut Dice) -> Order {
    let own: Vec<&Unit> = view.units().filter(|unit| unit.side == view.side()).collect();
    let Some(&unit) = dice.pick(&own).filter(|_| view.phase == Phase::Battle || dice.below(10) > 0) else {
        return Order::End;
    };
    let zone = &view.scenario.side(view.side()).deployment;
    let near: Vec<Hex> = unit.hex().map_or(zone.clone(), |hex| view.size().within(hex, 1).collect());
    let id = unit.id;
    let near = *dice.pick(&near).unwrap();
    let anywhere = *dice.pick(&view.size().hexes().collect::<Vec<_>>()).unwrap();
    let kind = dice.pick(&["infantry", "paratroops", "poilus", "tank", "fighter", "infantry land_transport"]).unwrap();
    let text = match dice.below(100) {
        0..50 if view.check(&Order::Embark { unit: id }).is_ok() => format!("embark {id}"),
        0..25 if unit.class() == Class::LevelBomber => format!("bomb {id}"),
        25..50 if unit.class() == Class::LevelBomber => {
            format!("move {id} {}", dice.pick(&view.places.keys().collect::<Vec<_>>()).unwrap())
        }
        0..30 => format!("move {id} {}", dice.pick(movement::Reach::of(view, unit).destinations()).unwrap_or(&near)),
        30..55 => match dice.pick(&combat::targets(view, unit).collect::<Vec<_>>()) {
            Some(target) => format!(
                "attack {id} {} {}",
                target.hex().unwrap(),
                if target.layer() == Layer::Air { "air" } else { "" }
            ),
            None => format!("attack {id} {near}"),
        },
        55..70 => format!("{} {id} {near}", dice.pick(&["land", "jump", "deploy"]).unwrap()),
        70..88 => {
            let verbs = ["bomb", "resupply", "replace", "mount", "dismount", "embark", "sleep", "wake", "skip"];
            format!("{} {id}", dice.pick(&verbs).unwrap())
        }
        88..91 => format!("goto {id} {anywhere}"),
        91..94 => format!("upgrade {id} {kind}"),
        94..97 => format!("buy {} {near}", kind.split(' ').next().unwrap()),
        97 if dice.below(4) == 0 => format!("disband {id}"),
        97 | 98 => format!("replace {id} elite"),
        _ => "end".into(),
    };
    text.parse().unwrap()
}

/// Plays games of random orders, and shows `check` each order before it is given.
fn play_randomly(seeds: std::ops::Range<u64>, mut check: impl FnMut(&Game, &Order, &mut Dice)) {
    let scenarios = [melee(1), melee(2)];
    for seed in seeds {
        let mut game = Game::new(scenarios[seed as usize % 2].clone(), Vec::new(), seed);
        let mut dice = Dice::stream(seed, 1);
        let mut order = Order::Start;
        while !game.state().is_over() {
            check(&game, &order, &mut dice);
            game.give(&order).ok();
            order = any_order(game.view(game.state().active), &mut dice);
        }
    }
}

fn check_games(seeds: std::ops::Range<u64>) {
    let mut kinds = BTreeSet::new();
    let mut inspector = InvariantChecker::default();
    play_randomly(seeds, |before, order, _| {
        assert_eq!(order.to_string().parse().as_ref(), Ok(order));
        let mut game = before.clone();
        let verdict = before.view(before.state().active).check(order);
        let result = game.give(order);
        assert_eq!(result.as_ref().map(drop), verdict.as_ref().map(drop));
        let Ok(report) = result else { return assert_same(&game, before) };
        inspector.check(&game, &report.entry.events);

        let mut replayed = before.clone();
        assert_eq!(replayed.replay(&report.entry), Ok(report.seen));
        assert_same(&game, &replayed);
        kinds.extend(report.entry.events.iter().map(Event::kind));
    });
    let wanted = "battle_ended bombed bought captured embarked fought landed mounted placed reinforced removed \
                  resupplied retreated upgraded vanished";
    assert_eq!(wanted.split(' ').find(|kind| !kinds.contains(kind)), None, "the games are too tame");
}

#[test]
fn every_order_leaves_a_sound_state_and_faithful_views_and_replays_alike() {
    check_games(0..5);
}

#[test]
#[ignore = "slow: dozens of games"]
fn the_same_holds_over_many_games() {
    check_games(crate::testing::seeds(3..60));
}

/// The game with each enemy that the side to move has not spotted put somewhere else in the fog.
fn shuffled(game: &Game, dice: &mut Dice) -> Game {
    let mut twin = game.clone();
    let view = game.view(game.state().active);
    let fog: Vec<Hex> = view.size().hexes().filter(|&hex| !view.sees(hex)).collect();
    for (unit, _) in game.state().units_on_map(view.side().enemy()).filter(|(unit, _)| view.unit(unit.id).is_none()) {
        if let Some(&hex) = dice.pick(&fog).filter(|&&hex| twin.state().has_room(hex, unit.layer(), unit)) {
            let events = vec![Event::Placed { unit: unit.id, hex }];
            // As an entry of `start`, it is counted as nobody's order.
            twin.replay(&crate::game::OrderEntry { order: Order::Start, events, dice: None, digest: None }).unwrap();
        }
    }
    twin
}

#[test]
fn moving_unseen_enemies_changes_no_view_refusal_forecast_or_undoable_order() {
    let mut moved = 0;
    let mut forecasts = 0;
    play_randomly(20..21, |game, order, dice| {
        if game.state().phase != Phase::Battle {
            return;
        }
        let side = game.state().active;
        let mut twin = shuffled(game, dice);
        moved += usize::from(twin.state() != game.state());
        assert!(twin.view(side) == game.view(side));
        for (unit, _) in game.view(side).units_on_map(side).filter(|(unit, _)| order.unit() == Some(unit.id)) {
            for target in combat::targets(game.view(side), unit) {
                assert_eq!(forecast(&twin, unit.id.0, target.id.0), forecast(game, unit.id.0, target.id.0));
                forecasts += 1;
            }
        }
        match (game.clone().give(order), twin.give(order)) {
            (Ok(one), Ok(other)) if one.can_undo => assert_eq!(one.seen[side], other.seen[side], "{order}"),
            (one, other) => assert_eq!(one.err(), other.err(), "{order}"),
        }
    });
    assert!(moved > 300 && forecasts > 30, "{moved} positions and {forecasts} forecasts are too few");
}

#[test]
fn a_seed_always_plays_the_same_game() {
    let digests = |seed| {
        let mut digests = Vec::new();
        play_randomly(seed..seed + 1, |game, _, _| digests.push(game.state().digest()));
        digests
    };
    let first = digests(30);
    assert!(first == digests(30) && first != digests(32));
}
