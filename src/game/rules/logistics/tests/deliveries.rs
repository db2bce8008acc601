use super::*;
use crate::game::rules::logistics::{DeliveryProblem, LogisticsEvent};
use crate::game::{Event, Game, Order, Refusal, Strength};

#[test]
fn twelve_in_the_normal_band_on_a_limited_link_are_seven_now_and_the_rest_carried() {
    let mut game = row("depot 0,0 rate = {}; hq 5,0; foot 10,0 ammo = 0", "");
    assert_eq!((game.account(1).stock.supply, game.account(1).reserved), (20_000 - 792, supply(792)));
    game.play("end");
    assert_eq!((game.ammo(3), game.account(3).carried), (7, supply(92)));
    game.play("end; end");
    assert_eq!((game.ammo(3), game.account(3).carried), (15, supply(84)));
    assert_eq!(game.account(1).stock.supply, 20_000 - 2 * 792);
}

#[test]
fn a_unit_asks_for_what_it_lacked_at_planning_and_gets_it_after_moving() {
    let mut game = row("dump 0,0; hq 1,0; tank 2,0 fuel = 37", "");
    game.play("move 3 7,0; end");
    assert_eq!(game.unit_by_number(3).stocks.fuel, 37 - 5 + 3);
}

#[test]
fn what_is_not_delivered_goes_back() {
    for (order, reason) in
        [("move 3 14,0", DeliveryProblem::Unreached), ("move 3 9,0; goto 3 29,0", DeliveryProblem::Busy)]
    {
        let mut game = row("depot 0,0; hq 1,0; foot 8,0 ammo = 0", "");
        game.play(order);
        assert_eq!(game.chain(3).delivery_problem, Some(reason));
        let events = game.play("end");
        assert!(events.contains(&withheld(3, reason)));
        assert!(events.contains(&Event::Logistics(LogisticsEvent::Returned { side: AXIS, goods: supply(600) })));
        assert_eq!((game.ammo(3), game.account(1).stock.supply), (0, 20_000));
        assert_eq!(game.account(3).isolated.is_some(), reason == DeliveryProblem::Unreached);
    }
}

#[test]
fn a_short_store_serves_by_priority_and_then_pro_rata() {
    let units = "depot 0,0 stock.supply = 21, rate = {}; hq 1,0; foot 2,0 ammo = 0; foot 3,0 ammo = 18; \
                 foot 4,0 ammo = 0, priority = 'high'; foot 5,0 ammo = 0, priority = 'low'";
    let mut game = row(units, "");
    game.play("end");
    assert_eq!([3, 4, 5, 6].map(|unit| game.ammo(unit)), [6, 18 + 3, 12, 0]);
}

#[test]
fn a_unit_that_lacks_only_a_convoy_goes_without_but_is_not_isolated() {
    let units = "depot 0,0; hq 3,0; foot 4,0 ammo = 0; foot 5,0 ammo = 0";
    let mut game = row(units, "sides.axis.trucks.count = 1");
    assert_eq!(game.chain(4).delivery_problem, Some(DeliveryProblem::NoConvoy));
    game.play("priority 4 high; end");
    assert_eq!((game.ammo(3), game.ammo(4), game.account(4).isolated), (12, 0, None));
    game.pass(2);
    assert_eq!((game.ammo(3), game.ammo(4)), (12, 24));
    game.pass(2);
    assert_eq!((game.ammo(3), game.state().pools(AXIS)[1].free()), (24, 1));
}

#[test]
fn replacements_are_a_standing_request_paid_for_by_the_point() {
    // An elite point costs a twelfth of the type's 120, and a regular one a quarter of that.
    for (kind, price, experience) in [("regular", 2, 150), ("elite", 10, 180)] {
        let mut game = row("depot 0,0; hq 1,0; foot 2,0 strength = 5, experience = 180", "sides.axis.prestige = 100");
        game.pass(1);
        assert_eq!(game.refusal("replace 3"), Refusal::ByRequest);
        game.play(&format!("request 3 {kind}; end; end; end"));
        let unit = game.unit_by_number(3);
        let prestige_held = game.state().sides[AXIS].prestige.0;
        assert_eq!((unit.strength, unit.experience.0, prestige_held), (Strength(6000), experience, 100 - price));
        game.play("end; end; end; request 3 none");
        game.pass(2);
        assert_eq!(game.unit_by_number(3).strength, Strength(7000));
    }
}

#[test]
fn replacements_need_a_quiet_turn_and_the_prestige() {
    let units = "depot 0,0; hq 1,0; foot 2,0 strength = 5, ammo = 0";
    for (prestige, orders, reason) in [
        (100, "move 3 3,0; end", DeliveryProblem::Active),
        (100, "load 3; unload 3; end", DeliveryProblem::Active),
        (9, "end", DeliveryProblem::Unpaid),
    ] {
        let mut game = row(units, &format!("sides.axis.prestige = {prestige}"));
        game.play("request 3 elite; end; end");
        assert!(game.play(orders).contains(&withheld(3, reason)));
        assert_eq!(
            (game.unit_by_number(3).strength, game.ammo(3), game.account(1).stock.replacements),
            (Strength(5000), 24, 2000)
        );
    }
}

#[test]
fn men_left_over_from_earlier_drafts_also_wait_for_a_quiet_turn_and_are_used_up() {
    let mut game = row("depot 0,0; hq 1,0; foot 2,0 ammo = 0", "sides.axis.prestige = 100");
    let wound = |game: &mut Game, toe| {
        let experience = game.unit_by_number(3).experience;
        game.sim.emit(Event::Reinforced { unit: game.unit_by_number(3).id, toe: Strength(toe), experience });
    };
    game.play("request 3 regular");
    // Twice a whole point is sent to make good a tenth of one, which leaves 1.8 in hand.
    for _ in 0..2 {
        wound(&mut game, 9900);
        game.play("end; end; end; end");
    }
    let spare = game.account(3).carried.replacements;
    assert!(spare >= 100, "{spare}");
    wound(&mut game, 9500);
    game.play("move 3 3,0; end");
    assert_eq!((game.unit_by_number(3).strength, game.account(3).carried.replacements), (Strength(9500), spare));
    game.play("end; end");
    assert_eq!(game.unit_by_number(3).strength, Strength::FULL);
}

#[test]
fn land_units_lose_classic_resupply_and_aircraft_keep_it() {
    let more = "places = [{ hex = '0,0', nation = 'germany' }]";
    let mut game = field("A....~~.", "foot 3,0 ammo = 0; ju_52 0,0 nation = 'germany', ammo = 0; foe 7,0", more);
    assert_eq!(game.refusal("resupply 1"), Refusal::ByConvoy);
    assert_eq!(game.refusal("priority 2 high"), Refusal::NotLandUnit);
    game.play("end");
    assert_eq!((game.ammo(1), game.ammo(2), game.account(2).isolated), (0, 2, None));
}

#[test]
fn paperwork_leaves_a_march_standing() {
    let mut game = row("depot 0,0; hq 1,0; foot 2,0", "");
    game.play("goto 3 20,0; priority 3 low; request 3 elite; attach 3 2; convoy 3 4,0");
    assert!(game.unit_by_number(3).standing_order.is_some());
}

#[test]
fn without_the_system_its_orders_are_refused() {
    let units = format!("units = [{{ type = 'foot', hex = '0,0' }}, {{ type = 'foe', hex = '5,0' }}]\n{TYPES}");
    let mut game = Game::started(&testing::scenario("......", &units), 1);
    for order in ["attach 1", "priority 1 low", "request 1 elite", "convoy 1 2,0", "load 1", "unload 1"] {
        assert_eq!(game.refusal(order), Refusal::NoLogistics);
    }
    game.pass(9);
    assert_eq!((game.state().holder(hex("0,0")), game.account(1).isolated), (None, None));
}

#[test]
fn orders_read_back_as_they_are_written() {
    let orders = "attach 1;attach 1 2;priority 1 off;request 1 none;request 1 elite;convoy 1;convoy 1 2,3 4,5;\
                  load 1;load 1 train;unload 1";
    for text in orders.split(';') {
        assert_eq!(text.parse::<Order>().unwrap().to_string(), text);
    }
    let error = "priority 1 urgent".parse::<Order>().unwrap_err();
    assert_eq!(error, "\"urgent\" is not high, normal, low or off (write `priority UNIT LEVEL`)");
}
