use super::*;
use crate::game::rules::logistics::{self, Goods};
use crate::game::rules::navy::{CancelReason, MissionDelay};

const OVERSEAS: &str =
    "systems = ['navy', 'logistics']\nsides.axis.overseas = ['13,0']\nsides.axis.edges = ['west', 'east']\n";
/// Unit 1 is the depot at home and 2 the empty one overseas. Ships come next.
const DEPOTS: &str = "depot 1,2 stock.supply = 200, rate.supply = 0; depot 14,2 stock = {}";

fn stock(game: &Game, store: u32) -> u64 {
    game.state().account(game.unit_by_number(store)).stock.supply / Goods::POINT
}

#[test]
fn overseas_no_edge_port_or_supply_head_is_a_source() {
    let stores = "depot 1,2 stock = {}; depot 14,2 stock = {}; head 14,1 stock = {}";
    let over = sea(stores, OVERSEAS);
    let home = sea(stores, &OVERSEAS.replace("'navy', ", ""));
    assert_eq!([1, 2, 3].map(|id| stock(&over, id)), [40, 0, 0]);
    assert_eq!([1, 2, 3].map(|id| stock(&home, id)), [40, 40, 30]);
    assert!(!logistics::in_supply(over.state(), AXIS)(hex("13,2")));
}

#[test]
fn a_supply_mission_repeats_its_trip_with_as_much_as_it_can_lift() {
    let mut game = sea(&format!("{DEPOTS}; steamer 2,2"), OVERSEAS);
    game.play("supply 3 2,2 13,2");
    assert_eq!(game.timetable().freight, [(UnitId(3), Goods { supply: 12_000, ..Goods::default() })]);
    game.wait(1);
    // 1,200 t is 120 points at 10 t each.
    assert_eq!((stock(&game, 1), stock(&game, 2)), (80, 0));
    game.wait(2);
    assert_eq!((stock(&game, 1), stock(&game, 2)), (80, 120));
    assert!(logistics::in_supply(game.state(), AXIS)(hex("13,2")));
    game.wait(4);
    assert_eq!((stock(&game, 1), stock(&game, 2), game.voyage().trips), (0, 200, 2));
    game.wait(9);
    assert_eq!((game.voyage().stage, game.voyage().delay), (MissionStage::Assembling, Some(MissionDelay::NoStock)));
}

#[test]
fn stock_is_shared_by_the_room_in_each_depot_and_the_rest_stays_aboard() {
    let units =
        "depot 1,2 stock.supply = 200, rate.supply = 0; depot 14,2 stock.supply = 170; depot 15,0 stock.supply = 190";
    let mut game = sea(&format!("{units}; steamer 2,2"), OVERSEAS);
    game.play("supply 4 2,2 13,2");
    game.wait(3);
    assert_eq!(
        (stock(&game, 2), stock(&game, 3), game.state().ship_condition(UnitId(4)).freight.supply),
        (200, 200, 8000)
    );
}

#[test]
fn stock_goes_down_with_its_ship_and_is_on_the_books_as_lost() {
    let mut game =
        sea(&format!("{DEPOTS}; steamer 2,2; raider 9,6 strength = 5"), &format!("{OVERSEAS}{}", only("smoke")));
    game.play("supply 3 2,2 13,2; end");
    game.raid(4, 3);
    assert_eq!(game.state().ledger(AXIS).lost.supply, 6000);
    game.play("end; end");
    game.raid(4, 3);
    let ledger = game.state().ledger(AXIS);
    assert_eq!((ledger.received.supply, ledger.lost.supply, stock(&game, 1)), (20_000, 12_000, 80));
}

#[test]
fn when_the_far_port_falls_the_stock_is_brought_back() {
    let mut game = sea(&format!("{DEPOTS}; steamer 2,2"), OVERSEAS);
    game.play("supply 3 2,2 13,2; end; end; end; move 4 13,2; end");
    assert_eq!(game.voyage().called_off, Some(CancelReason::PortFell));
    game.wait(1);
    assert_eq!((stock(&game, 1), game.voyage().stage), (200, MissionStage::Cancelled));
}

#[test]
fn a_supply_mission_needs_logistics_two_ports_and_a_depot() {
    sea(&format!("{DEPOTS}; steamer 2,2"), "").forbids("supply 3 2,2 13,2", "without logistics");
    let mut game = sea("depot 1,2; steamer 2,2", OVERSEAS);
    game.forbids("supply 2 2,2 13,1", "13,1 is not a port of yours");
    game.forbids("supply 2 13,2 2,2", "no depot has an open path to 13,2");
    game.play("supply 2 2,2 13,2; end; end");
    assert_eq!(game.voyage().delay, Some(MissionDelay::NoDepot));
    game.forbids("mission 1 troops 1", "carries no troops");
}
