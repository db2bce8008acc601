//! Random formations and fleets, shipped to the end whatever happens on the way.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::*;
use crate::content::schema::Domain;
use crate::dice::Dice;
use crate::game::rules::navy;
use crate::game::testing::InvariantChecker;
use crate::game::{Order, OrderEntry, State};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Upset {
    Nothing,
    Cancelled,
    PortFalls,
    Raided,
}

/// A tree of up to 7 formations and 14 units, up to 4 transports and perhaps an escort, and the order to ship them.
fn army(dice: &mut Dice) -> (Arc<Scenario>, String) {
    let formations = 1 + dice.below(7);
    let mut more = format!("stacking = {}\nformations.g0.name = 'G'\n", dice.pick(&[1, 1, 3, 20]).unwrap());
    for id in 1..formations {
        more += &format!("formations.g{id} = {{ name = 'G', parent = 'g{}' }}\n", dice.below(id));
    }
    let mut free: Vec<Hex> = (0..9).flat_map(|col| (0..6).map(move |row| Hex::new(col, row))).collect();
    let mut site = |ashore: bool, dice: &mut Dice| {
        let hexes: Vec<Hex> = free.iter().copied().filter(|hex| (hex.col < 3) == ashore).collect();
        let hex = *dice.pick(&hexes).unwrap();
        free.retain(|&other| other != hex);
        hex
    };
    let troops = 1 + dice.below(14);
    let transports = 1 + dice.below(4);
    let escorts = dice.below(2);
    let mut units: Vec<String> = Vec::new();
    for _ in 0..troops {
        let kind = *dice.pick(&["foot", "foot", "horse", "guns"]).unwrap();
        let hex = site(true, dice);
        units.push(format!("{kind} {hex} formation = 'g{}', strength = {}", dice.below(formations), 3 + dice.below(8)));
    }
    for ship in 0..transports + escorts {
        let kind = if ship < transports { *dice.pick(&["steamer", "steamer", "liner"]).unwrap() } else { "escort" };
        units.push(format!("{kind} {}", site(false, dice)));
    }
    units.push(format!("foe 0,6; raider 12,6 strength = {}", 2 + dice.below(6)));
    let order = format!("transfer f1 {}-{} 2,2 13,2", troops + 1, troops + transports + escorts);
    (scenario(&units.join(";"), &more), order)
}

#[derive(Serialize, Deserialize)]
struct EntryAsToml {
    order: String,
    events: Vec<Event>,
}

/// The game as it is after its log has been written as TOML, read back and applied.
fn reloaded(game: &Game, seed: u64, log: &[OrderEntry]) -> Game {
    let mut fresh = Game::new(game.battles()[0].clone(), Vec::new(), seed);
    for entry in log {
        let text =
            toml::to_string(&EntryAsToml { order: entry.order.to_string(), events: entry.events.clone() }).unwrap();
        let EntryAsToml { order, events } = toml::from_str(&text).unwrap();
        fresh.replay(&OrderEntry { order: order.parse().unwrap(), events, ..entry.clone() }).unwrap();
    }
    assert!(fresh.state() == game.state() && Side::BOTH.iter().all(|&side| fresh.view(side) == game.view(side)));
    fresh
}

/// What the enemy does in its half-turn, if it can.
fn mischief(game: &Game, upset: Upset, dice: &mut Dice) -> Option<Order> {
    let view = game.view(AXIS.enemy());
    let count = game.state().scenario.placements.len();
    let laden: Vec<Hex> =
        view.units_on_map(AXIS).filter(|(it, _)| navy::is_transport(it)).map(|(_, hex)| hex).collect();
    let text = match upset {
        Upset::PortFalls => format!("move {} 2,2", count - 2),
        Upset::Raided if dice.chance(1, 2) => format!("attack {} {}", count - 1, dice.pick(&laden)?),
        _ => return None,
    };
    text.parse().ok()
}

/// Runs one mission to its end, and says what became of it.
fn run(seed: u64, upset: Upset) -> NavalMission {
    let dice = &mut Dice::stream(seed, 1);
    let (scenario, order) = army(dice);
    let mut log = Vec::new();
    let mut game = Game::new(scenario.clone(), Vec::new(), seed);
    let opening = State::new(scenario);
    let mut inspector = InvariantChecker::default();
    let mut give = |game: &mut Game, order: Option<Order>, reload: bool| {
        let before = game.state().clone();
        log.extend(order.and_then(|order| game.give(&order).ok()).map(|report| report.entry));
        inspector.check(game, &[]);
        // Troops that were at sea, and still are or went down, have lost the share that their ship has.
        for (unit, ship) in before.missions(AXIS).iter().flat_map(|mission| mission.sailing.afloat(&before)) {
            let toe = |state: &State, id| state.unit(id).map_or(0, |unit| u32::from(unit.strength.0));
            let was = toe(&before, ship);
            let is = toe(game.state(), ship);
            assert_eq!(toe(game.state(), unit.id), u32::from(unit.strength.0) * is.min(was) / was, "seed {seed}");
        }
        if reload {
            *game = reloaded(game, seed, &log);
        }
    };
    give(&mut game, Some(Order::Start), false);
    give(&mut game, order.parse().ok(), false);
    let foretold = game.timetable();
    let from = 1 + dice.below(6);
    let saved_on = 1 + dice.below(6);
    let mut landings = Vec::new();
    for turn in 1..=80 {
        let cancel = (upset == Upset::Cancelled && turn == from).then(|| "cancel 1".parse().unwrap());
        give(&mut game, cancel, false);
        let landed = game.voyage().landed.len();
        give(&mut game, Some(Order::End), turn == saved_on);
        if game.voyage().landed.len() > landed {
            landings.push(Turn(turn as u16));
        }
        let blow = mischief(&game, upset, dice).filter(|_| turn >= from);
        give(&mut game, blow, false);
        give(&mut game, Some(Order::End), false);
        // Those who have landed march inland, as troops do, and leave the beach to the next trip.
        for id in
            game.voyage().landed.iter().filter(|&&id| game.state().unit(id).is_some()).copied().collect::<Vec<_>>()
        {
            let inland = format!("goto {id} {},{}", if game.lies(id.0).col > 8 { 15 } else { 0 }, id.0 % 6);
            give(&mut game, inland.parse().ok().filter(|_| turn % 3 == 0), false);
        }
        if !game.voyage().is_running() || game.state().is_over() {
            break;
        }
    }

    let state = game.state();
    let mission = game.voyage();
    assert!(!mission.is_running() || state.is_over(), "seed {seed}, {upset:?}: {mission:?}");
    assert!(state.formations(AXIS).eq(opening.formations(AXIS)), "seed {seed}");
    let troops: Vec<_> = opening.units_on_map(AXIS).filter(|(unit, _)| unit.domain() == Domain::Land).collect();
    for (was, _) in &troops {
        let fate = state.unit(was.id).map(|unit| (unit.formation, unit.hex().is_some(), unit.strength == was.strength));
        match fate {
            Some((formation, ashore, whole)) => assert!(
                formation == was.formation && ashore && (whole || upset == Upset::Raided || upset == Upset::PortFalls)
            ),
            None => assert!(matches!(upset, Upset::Raided | Upset::PortFalls), "seed {seed}"),
        }
    }
    if upset == Upset::Nothing {
        assert_eq!((mission.stage, mission.landed.len()), (MissionStage::Completed, troops.len()), "seed {seed}");
        assert_eq!(mission.trips as usize, foretold.trips.len(), "seed {seed}");
        let dates: Vec<Turn> = foretold.trips.iter().map(|trip| trip.turn).collect();
        // Where all can stand on one hex, nobody is in another's way.
        let slack = if state.scenario.stacking_limit() == 20 { 0 } else { 2 };
        assert!(
            landings[0].0.abs_diff(dates[0].0) <= slack && (slack > 0 || landings == dates),
            "seed {seed}: {landings:?}, not {dates:?}"
        );
        assert!(mission.landed.iter().all(|id| game.lies(id.0).col >= 13), "seed {seed}");
    }
    if upset == Upset::Raided {
        let gone = troops.iter().filter(|(unit, _)| state.unit(unit.id).is_none()).map(|(unit, _)| unit.id);
        assert_eq!(gone.collect::<BTreeSet<_>>(), mission.lost.iter().copied().collect(), "seed {seed}");
    }
    mission.clone()
}

#[test]
fn every_army_crosses_whole_in_the_trips_foretold() {
    let trips = (0..25).map(|seed| run(seed, Upset::Nothing).trips).max();
    assert!(trips >= Some(3));
}

#[test]
fn nobody_is_lost_when_the_mission_is_cancelled_or_the_port_falls() {
    for (upset, reason) in
        [(Upset::Cancelled, navy::CancelReason::Ordered), (Upset::PortFalls, navy::CancelReason::PortFell)]
    {
        let midway = (100..125).map(|seed| run(seed, upset)).filter(|it| it.called_off == Some(reason) && it.trips > 0);
        assert!(midway.count() >= 5, "{upset:?}");
    }
}

#[test]
fn with_ships_sunk_the_losses_add_up() {
    assert!((200..225).filter(|&seed| !run(seed, Upset::Raided).lost.is_empty()).count() >= 3);
}

#[test]
#[ignore = "a longer sweep"]
fn many_more_armies() {
    for seed in crate::testing::seeds(1000..1400) {
        run(seed, [Upset::Nothing, Upset::Cancelled, Upset::PortFalls, Upset::Raided][seed as usize % 4]);
    }
}

#[test]
fn an_edited_event_is_an_error_and_never_a_panic() {
    let scenario = scenario("foot 2,2; steamer 2,2; foot 2,2", "");
    for event in [
        "kind = 'mission_staged'\nside = 0\nmission = 9\nstage = 'outbound'",
        "kind = 'mission_staged'\nside = 0\nmission = 1\nstage = 'completed'",
        "kind = 'fleet_sailed'\nside = 0\nmission = 1\nstation = 11",
        "kind = 'mission_set'\nside = 0\nmission = 2\nsailing = { purpose = 'supply', fleet = [], waypoints = [], lane = [] }",
        "kind = 'boarded'\nship = 2\nparts = [{ units = [3] }]",
        "kind = 'boarded'\nship = 1\nparts = []",
        "kind = 'disembarked'\nunit = 3\nhex = '1,1'",
        "kind = 'disembarked'\nunit = 1\nhex = '99,1'",
        "kind = 'freighted'\nship = 2\nstore = 3\ngoods = { supply = 1 }",
        "kind = 'freight_lost'\nship = 2\ngoods = { fuel = 1 }",
        "kind = 'ship_damaged'\nship = 2\ntoe = 1\neffects = ['woodworm']",
        "kind = 'ship_repaired'\nship = 3\ntoe = 1",
        "kind = 'ship_rearmed'\nship = 2\nstore = 3\nrounds = 1",
    ] {
        let mut game = Game::started(&scenario, 1);
        game.play("transfer 1 2 2,2 13,2; end");
        let entry =
            OrderEntry { order: Order::End, events: vec![toml::from_str(event).unwrap()], dice: None, digest: None };
        assert!(game.replay(&entry).is_err(), "{event}");
    }
}
