use super::*;
use crate::content::FormationId;
use crate::game::Fate;
use crate::game::rules::navy::{CancelReason, MissionDelay, ShippedGroup, Tonnes, lift, weight};

/// Units 1 to 9 are three regiments, f2 to f4, of the brigade f1. Ships come next.
const BRIGADE: &str = "3 foot 2,2 formation = 'first'; 3 foot 2,2 formation = 'second'; 3 foot 2,2 formation = 'third'";
const TREE: &str = "formations = { brigade.name = 'Brigade', first = { name = 'First', parent = 'brigade' }, \
                    second = { name = 'Second', parent = 'brigade' }, third = { name = 'Third', parent = 'brigade' } }\n";

fn brigade(ships: &str, more: &str) -> Game {
    sea(&format!("{BRIGADE}; {ships}"), &format!("{TREE}{more}"))
}

fn part(formation: u32, own: bool, units: impl IntoIterator<Item = u32>) -> ShippedGroup {
    ShippedGroup { formation: Some(FormationId(formation)), own, units: ids(units) }
}

fn arrivals(game: &Game) -> Vec<u16> {
    game.timetable().trips.iter().map(|trip| trip.turn.0).collect()
}

#[test]
fn a_transport_lifts_two_fifths_and_a_man_weighs_half_a_tonne() {
    let game = sea("steamer 2,2; escort 2,2; foot 2,2; horse 2,2; guns 2,2; armour 2,2; foot 2,2 strength = 4", "");
    assert_eq!([1, 2].map(|id| lift(game.state(), game.unit_by_number(id))), [1200, 0].map(Tonnes::whole));
    let weights = [3, 4, 5, 6, 7].map(|id| weight(game.state(), game.unit_by_number(id)));
    assert_eq!(weights, [250, 500, 750, 1500, 100].map(Tonnes::whole));
}

#[test]
fn nine_battalions_on_two_ships_take_two_trips_and_keep_to_the_timetable() {
    let mut game = brigade("2 steamer 2,2", "");
    game.play("transfer f1 10,11 2,2 13,2");
    assert_eq!(arrivals(&game), [3, 7]);
    assert_eq!(game.timetable().arrival().unwrap().date.to_string(), "1940-06-07");

    game.wait(1);
    assert_eq!((game.deck(10), game.deck(11), game.voyage().stage), (ids(1..=4), ids(5..=8), MissionStage::Outbound));
    game.wait(1);
    assert_eq!((game.lies(10).col, arrivals(&game)), (7, vec![3, 7]));
    game.wait(1);
    assert!((1..=8).all(|id| game.lies(id) == hex("13,2")));
    assert_eq!((game.lies(9), game.voyage().stage, arrivals(&game)), (hex("2,2"), MissionStage::Returning, vec![7]));
    game.wait(3);
    assert_eq!(game.deck(10), ids([9]));
    game.wait(1);
    assert_eq!(game.lies(9), hex("13,2"));
    game.wait(2);
    assert_eq!((game.voyage().stage, game.voyage().trips), (MissionStage::Completed, 2));
    assert_eq!([10, 11].map(|id| game.lies(id)), [hex("2,2"); 2]);
    assert_eq!(game.state().units_under(FormationId(1)).count(), 9);
}

#[test]
fn parts_travel_as_groups_until_the_rest_of_a_formation_fits() {
    let mut game = brigade("2 steamer 2,2", "");
    game.play("transfer f1 10,11 2,2 13,2");
    let planned: Vec<ShippedGroup> =
        game.timetable().trips.into_iter().flat_map(|it| it.loads).flat_map(|it| it.parts).collect();
    let expected =
        [part(2, true, 1..=3), part(3, false, [4]), part(3, true, 5..=6), part(4, false, 7..=8), part(1, true, [9])];
    assert_eq!(planned, expected);
    game.wait(9);
    assert_eq!(game.voyage().parts, expected);
}

#[test]
fn the_order_of_battle_is_walked_depth_first_whatever_the_units_numbers() {
    let units = "foot 2,2 formation = 'brigade'; 2 foot 2,2 formation = 'second'; 3 foot 2,2 formation = 'first'";
    let mut game = sea(&format!("{units}; 2 steamer 2,2"), TREE);
    game.play("transfer f1 7,8 2,2 13,2; end");
    assert_eq!((game.deck(7), game.deck(8)), (ids([2, 4, 5, 6]), ids([1, 3])));
}

#[test]
fn parts_left_apart_become_formations_of_their_own() {
    let mut game = brigade("2 steamer 2,2", "");
    game.play("transfer f1 10,11 2,2 13,2 apart");
    game.wait(9);
    let names =
        [1, 4, 5, 7, 8, 9].map(|id| &*game.state().formation(game.unit_by_number(id).formation.unwrap()).unwrap().name);
    assert_eq!(names, ["First", "Second, part 1", "Second", "Third, part 1", "Third, part 1", "Third"]);
    assert_eq!(game.state().units_under(FormationId(1)).count(), 6);
}

#[test]
fn a_unit_that_no_ship_can_lift_is_refused_by_name() {
    let mut game = sea("foot 2,2; armour 2,2 name = 'Big Cats'; steamer 2,2; liner 2,2", "");
    game.forbids("transfer 1,2 3 2,2 13,2", "Big Cats weighs 1,500 t, and the largest transport lifts 1,200 t");
    game.play("transfer 1,2 3,4 2,2 13,2; end");
    assert_eq!(game.deck(4), ids([1, 2]));
}

#[test]
fn loading_waits_for_everything_that_is_assigned() {
    // The guns have two hexes to go at one a turn, and the escort nine at eight.
    for (units, loads_on) in [("guns 0,2; escort 2,2", 2), ("guns 2,2; escort 11,2", 2), ("guns 2,2; escort 2,2", 1)] {
        let mut game = sea(&format!("foot 2,2; steamer 2,2; {units}"), "");
        game.play("transfer 1,3 2,4 2,2 13,2");
        assert_eq!(arrivals(&game), [loads_on + 2]);
        game.wait(usize::from(loads_on) - 1);
        assert_eq!(game.deck(2), []);
        game.wait(1);
        assert_eq!(game.deck(2), ids([1, 3]));
    }
}

#[test]
fn at_a_stacking_limit_of_one_all_gather_and_land_as_near_as_room_allows() {
    let mut game =
        sea("foot 0,0; foot 0,2; foot 0,4; foot 1,1; foot 1,5; steamer 3,2; steamer 4,4; escort 5,2", "stacking = 1");
    game.play("transfer 1-5 6-8 2,2 13,2");
    let due = usize::from(arrivals(&game)[0]);
    game.wait(due - 1);
    assert_eq!((game.deck(6).len(), game.deck(7).len()), (4, 1));
    game.wait(1);
    let mut beachhead = [1, 2, 3, 4, 5].map(|id| game.lies(id).distance(hex("13,2")));
    beachhead.sort_unstable();
    assert_eq!(beachhead, [0, 1, 1, 1, 1]);
    game.wait(3);
    assert_eq!(game.voyage().stage, MissionStage::Completed);
    assert!([6, 7].into_iter().all(|id| game.lies(id).distance(hex("2,2")) <= 2));
}

#[test]
fn troops_wait_aboard_for_room_and_take_the_place_that_they_land_on() {
    let places = "places = [{ hex = '2,2', nation = 'germany' }, { hex = '13,2', nation = 'france' }]";
    let mut game = sea("foot 2,2; steamer 3,2; foe 13,1; foe 13,2; foe 13,3", &format!("stacking = 1\n{places}"));
    game.play("transfer 1 2 2,2 13,2");
    game.wait(5);
    assert_eq!((game.deck(2), game.voyage().delay), (ids([1]), Some(MissionDelay::NoRoom)));
    game.play("end; move 4 15,2; end; end");
    assert_eq!((game.lies(1), game.state().owner(hex("13,2"))), (hex("13,2"), Some(AXIS)));
}

#[test]
fn the_fleet_keeps_to_its_waypoints_and_to_its_slowest_ship() {
    let mut game = sea("foot 2,2; steamer 2,2 damage = ['knot', 'knot']; escort 2,2", "");
    game.play("transfer 1 2,3 2,2 7,6 13,2");
    assert!(game.voyage().sailing.lane.contains(&hex("7,6")));
    game.wait(2);
    assert_eq!((game.lies(2), game.lies(2).distance(hex("2,2"))), (game.lies(3), 3));
}

#[test]
fn with_the_enemy_in_sight_a_fleet_presses_on_halts_or_evades() {
    for (conduct, column, delay) in
        [("press", 12, None), ("halt", 7, Some(MissionDelay::Halted)), ("evade", 2, Some(MissionDelay::Evading))]
    {
        let mut game = sea("foot 2,2; steamer 2,2; raider 12,6", "");
        game.play(&format!("transfer 1 2 2,2 13,2 {conduct}; end; end; end; move 3 8,4; end; end"));
        assert_eq!((game.lies(2).col, game.voyage().delay), (column, delay), "{conduct}");
    }
}

#[test]
fn a_halted_fleet_goes_on_when_the_enemy_has_gone() {
    let mut game = sea("foot 2,2; steamer 2,2; raider 4,3", "");
    game.play("transfer 1 2 2,2 13,2 halt");
    game.wait(3);
    assert_eq!(game.lies(2), hex("2,2"));
    game.play("end; move 3 10,6; end; end");
    assert_eq!(game.lies(2).col, 7);
}

#[test]
fn troops_lose_the_share_that_their_ship_does_and_go_down_with_it() {
    let mut game = sea("foot 2,2; foot 2,2 strength = 5; steamer 2,2; raider 9,6 strength = 4", &only("smoke"));
    game.play("transfer 1,2 3 2,2 13,2; end");
    game.raid(4, 3);
    assert_eq!([1, 2].map(|id| game.unit_by_number(id).strength), [Strength(6000), Strength(3000)]);
    game.play("end; end");
    game.raid(4, 3);
    assert_eq!([1, 2].map(|id| game.unit_by_number(id).strength), [Strength(2000), Strength(1000)]);
    game.play("end; mission 1 halt; move 3 3,2; end");
    game.raid(4, 3);
    assert!(
        game.state().losses.iter().map(|loss| (loss.unit.0, loss.fate)).eq([3, 1, 2].map(|id| (id, Fate::Destroyed)))
    );
    let NavalMission { stage, called_off, lost, .. } = game.voyage();
    assert_eq!((*stage, *called_off, lost), (MissionStage::Cancelled, Some(CancelReason::NoTransports), &ids([1, 2])));
}

#[test]
fn a_formation_whose_own_piece_is_lost_re_forms_around_its_largest_part() {
    let units = "foot 2,2 formation = 'first', strength = 9; 8 foot 2,2 formation = 'first'; steamer 2,2; raider 9,6";
    for apart in ["", "apart"] {
        let mut game = sea(units, TREE);
        // The third trip takes the last battalion, and the formation with it.
        game.play(&format!("transfer f2 10 2,2 13,2 {apart}"));
        game.wait(9);
        game.play("end");
        assert_eq!(game.deck(10), ids([9]));
        let rallied = NavyEvent::FormationRallied { formation: FormationId(2), unit: UnitId(5) };
        assert!(naval(game.raid(11, 10)).any(|event| event == rallied));
        let members: Vec<UnitId> = game.state().units_in(FormationId(2)).map(|unit| unit.id).collect();
        assert_eq!(members, ids(if apart.is_empty() { 1..=8 } else { 5..=8 }));
    }
}

#[test]
fn a_unit_is_left_behind_when_the_only_ship_that_could_lift_it_is_lost() {
    let mut game = sea("foot 2,2; armour 2,2; steamer 2,2; liner 4,2; raider 9,6", "");
    game.play("transfer 1,2 3,4 2,2 13,2; move 4 5,2; end");
    game.raid(5, 4);
    assert!(naval(game.play("end; end")).any(|event| event == NavyEvent::LeftBehind { unit: UnitId(2) }));
    assert_eq!((game.deck(3), game.state().mission_of(game.unit_by_number(2))), (ids([1]), None));
}

#[test]
fn cancelling_releases_those_ashore_and_brings_back_those_at_sea() {
    let mut game = brigade("steamer 2,2", "");
    game.play("transfer f1 10 2,2 13,2");
    game.wait(2);
    game.play("cancel 1");
    assert_eq!((&game.voyage().sailing.troops, game.voyage().stage), (&ids(1..=4), MissionStage::Outbound));
    game.wait(1);
    assert!((1..=9).all(|id| game.lies(id) == hex("2,2")));
    assert_eq!(game.voyage().stage, MissionStage::Cancelled);
    game.forbids("cancel 1", "no mission 1");
}

#[test]
fn when_the_port_falls_those_at_sea_go_on_and_no_more_are_fetched() {
    let mut game = sea("4 foot 2,2; foot 2,2; steamer 2,2; foe 0,5", "");
    game.play("transfer 1-5 6 2,2 13,2; end; end; move 5 0,0; end; move 7 2,2; end");
    assert_eq!(
        (game.voyage().called_off, game.state().mission_of(game.unit_by_number(5))),
        (Some(CancelReason::PortFell), None)
    );
    game.wait(1);
    assert!((1..=4).all(|id| game.lies(id) == hex("13,2")));
    assert_eq!(game.voyage().stage, MissionStage::Cancelled);
}

#[test]
fn a_mission_can_be_changed_under_way() {
    let mut game = sea("4 foot 2,2; foot 2,2; 2 steamer 2,2", "");
    game.play("transfer 1-4 6 2,2 13,2");
    game.wait(2);
    game.forbids("mission 1 ships 7", "Steamer has troops aboard");
    game.forbids("mission 1 press", "already has that order");
    game.play("mission 1 troops 5 route 2,2 13,0");
    game.wait(9);
    assert!((1..=5).all(|id| game.lies(id) == hex("13,0")));
    assert_eq!((game.voyage().stage, game.voyage().trips), (MissionStage::Completed, 2));
}

#[test]
fn the_enemy_sees_troops_vanish_and_learns_nothing_of_the_mission() {
    let mut game = sea("foot 2,2; steamer 2,2 damage = ['knot']; raider 9,6", "");
    game.play("transfer 1 2 2,2 13,2");
    assert!(game.view(AXIS.enemy()).unit(UnitId(1)).is_some());
    let seen = game.give(&crate::game::Order::End).unwrap().seen;
    assert_eq!(naval(seen[AXIS.enemy()].clone()).count(), 0);
    let view = game.view(AXIS.enemy());
    assert!(
        view.unit(UnitId(1)).is_none()
            && view.missions(AXIS).is_empty()
            && view.ship_condition(UnitId(2)).hits.is_empty()
    );
}

#[test]
fn a_transport_that_is_crowded_into_the_port_makes_way_for_the_troops_to_capture_it() {
    let places = "places = [{ hex = '2,2', name = 'Free' }, { hex = '13,2', name = 'Home', nation = 'germany' }]";
    let more = format!("stacking = 1\nunit_types.steamer.movement = 12\n{places}");
    let mut game = sea("foot 14,2; steamer 13,2; escort 3,1; escort 3,2", &more);
    game.play("transfer 1 2 13,2 2,2");
    let events = game.wait(2);
    let entered_the_port = |event: &Event| match event {
        Event::Moved { unit: UnitId(2), path, .. } => path.last() == Some(&hex("2,2")),
        _ => false,
    };
    assert!(events.iter().any(entered_the_port));
    assert_eq!((game.lies(1), game.state().owner(hex("2,2"))), (hex("2,2"), Some(AXIS)));
}
