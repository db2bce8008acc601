//! Buying and upgrading.

use super::*;
use crate::game::Unit;
use crate::game::rules::classic::not_for_sale::NotForSaleReason;

/// A German city on 1,0 and airfield on 5,0, with 1,000 prestige to spend.
fn home() -> TestScenario {
    field(".C...A~..").places("1,0 nation='germany'; 5,0 nation='germany'").with("sides.axis.prestige = 1000")
}

fn bought<'a>(game: &'a Game, at: &str) -> &'a Unit {
    game.state().units_at(hex(at)).next().unwrap()
}

#[test]
fn a_new_unit_costs_its_price_with_its_transports_and_cannot_act() {
    let mut game = home().types("land_transport.cost = 24").with("sides.axis.new_unit_experience = 150").start();
    game.play("buy infantry 2,0 land_transport");
    let unit = bought(&game, "2,0");
    assert_eq!((unit.strength_points(), unit.experience.0, stocks(&game, unit.id.0)), (10, 150, (30, 5)));
    assert_eq!((unit.moved, unit.fired, prestige(&game, AXIS)), (true, true, 1000 - 124));
    assert_eq!(game.refusal("buy tank 1,0 land_transport"), Refusal::WrongTransport(id("tank")));
    assert_eq!(game.refusal("buy infantry 1,0 tank"), Refusal::WrongTransport(id("infantry")));
}

#[test]
fn the_last_point_of_prestige_can_be_spent_but_no_more() {
    let mut game = home().types("tank.cost = 1001; recon.cost = 1000").start();
    assert_eq!(game.refusal("buy tank 1,0"), Refusal::TooDear { price: Prestige(1001), prestige_held: Prestige(1000) });
    game.play("buy recon 1,0");
}

#[test]
fn forts_ships_and_bare_transports_are_not_sold() {
    let game = home().start();
    let sold = |&class: &&str| {
        let verdict = game.view(AXIS).check(&format!("buy {class} 1,0").parse().unwrap());
        !matches!(verdict, Err(Refusal::NotForSale(..)))
    };
    let classes = CLASSES.map(|(class, ..)| class);
    assert_eq!(classes.into_iter().filter(sold).collect::<Vec<_>>(), [&classes[..7], &classes[8..11]].concat());
}

#[test]
fn a_type_is_sold_to_its_own_nation_from_its_month_through_its_year() {
    let types = "tank = { from = '1941-01', until = 1941 }; recon.until = 1940; anti_tank.nation = 'france'";
    let mut game = home().types(types).with("date = '1940-12-31'").start();
    assert_eq!(
        game.refusal("buy tank 1,0"),
        Refusal::NotForSale(id("tank"), NotForSaleReason::NotYet("1941-01".parse().unwrap()))
    );
    assert_eq!(
        game.refusal("buy anti_tank 1,0"),
        Refusal::NotForSale(id("anti_tank"), NotForSaleReason::OtherNation("France".into()))
    );
    assert_eq!(game.refusal("buy walker 1,0"), Refusal::NoSuchType(id("walker")));
    game.play("buy recon 0,0; end; end; buy tank 1,0");
    assert_eq!(
        game.refusal("buy recon 2,0"),
        Refusal::NotForSale(id("recon"), NotForSaleReason::NoLonger("1940".into()))
    );
}

#[test]
fn units_are_raised_on_or_beside_their_own_kind_of_place_and_away_from_the_enemy() {
    let mut game = home().axis("tank 0,0").allies("infantry 3,0").start();
    assert_eq!(game.refusal("buy tank 5,0"), Refusal::NoMuster { hex: hex("5,0"), facility: Feature::City });
    assert_eq!(game.refusal("buy fighter 7,0"), Refusal::NoMuster { hex: hex("7,0"), facility: Feature::Airfield });
    assert_eq!(game.refusal("buy tank 0,0"), Refusal::Occupied(hex("0,0")));
    assert_eq!(game.refusal("buy tank 2,0"), Refusal::EnemyAdjacent(hex("2,0")));
    game.play("buy tank 1,0; buy fighter 6,0");

    let mut game = home().with("sides.axis.nations = ['germany', 'italy']").places("1,0 nation='italy'").start();
    assert_eq!(game.refusal("buy tank 1,0"), Refusal::NoMuster { hex: hex("1,0"), facility: Feature::City });
}

#[test]
fn a_captured_city_is_locked_for_that_turn_and_the_next() {
    let mut game = home().places("1,0 nation='france' name='Sedan'").axis("tank 0,0").start();
    for orders in ["move 1 1,0", "end; end"] {
        game.play(orders);
        assert_eq!(game.refusal("buy tank 2,0"), Refusal::Locked { place: "Sedan".into(), opens: Turn(3) });
    }
    game.play("end; end; buy tank 2,0");
}

#[test]
fn core_slots_fill_first_then_auxiliary_and_disbanding_frees_one() {
    let mut game = home().with("sides.axis = { core_limit = 1, auxiliary_limit = 2 }").axis("tank 8,0").start();
    game.play("buy tank 0,0; buy tank 1,0");
    assert_eq!((bought(&game, "0,0").core, bought(&game, "1,0").core), (true, false));
    assert_eq!(game.refusal("buy tank 2,0"), Refusal::ArmyFull);
    game.play("disband 1; buy tank 2,0");
}

#[test]
fn a_scenario_can_ration_purchases() {
    let mut game = home().with("sides.axis.purchases_per_turn = 1").start();
    game.play("buy tank 0,0");
    assert_eq!(game.refusal("buy tank 1,0"), Refusal::PurchaseLimit(1));
    game.play("end; end; buy tank 1,0");
}

#[test]
fn an_upgrade_costs_ten_twelfths_of_the_new_type_and_all_of_a_new_transport() {
    for (cost, order, price) in [
        (100, "upgrade 1 guards", 83),
        (1, "upgrade 1 guards", 1),
        (100, "upgrade 1 guards land_transport", 83),
        (100, "upgrade 1 guards carts", 83 + 12),
        (100, "upgrade 1 infantry carts", 12),
    ] {
        let types = format!(
            "infantry.cost = 60; guards = {{ based_on = 'infantry', cost = {cost} }}; \
             carts = {{ based_on = 'land_transport', cost = 12 }}"
        );
        let mut game =
            home().types(&types).axis("infantry 1,0 strength=7 experience=250 transport='land_transport'").start();
        game.play(order);
        let unit = game.unit_by_number(1);
        assert_eq!(1000 - prestige(&game, AXIS), price, "{order}");
        assert_eq!((unit.strength_points(), unit.experience.0, unit.moved, unit.fired), (7, 250, true, true));
        assert!(order.contains(unit.kind.id.as_str()) && unit.transport.is_some());
    }
}

#[test]
fn an_upgrade_stays_in_its_class_and_nation_and_needs_a_quiet_base() {
    let types = "heavy = { based_on = 'tank' }; foreign = { based_on = 'tank', nation = 'italy' }; \
                 future = { based_on = 'tank', from = '1944-01' }; jet = { based_on = 'fighter' }";
    let army = home().types(types).with("sides.axis.nations = ['germany', 'italy']");
    let mut game = army.axis("tank 1,0; tank 0,0; fighter 1,0; fighter 5,0").allies("tank 4,0").start();
    assert_eq!(
        [game.refusal("upgrade 1 recon"), game.refusal("upgrade 1 foreign")],
        [const { Refusal::WrongUpgrade }; 2]
    );
    assert!(matches!(game.refusal("upgrade 1 future"), Refusal::NotForSale(_, NotForSaleReason::NotYet(_))));
    assert_eq!(game.refusal("upgrade 1 tank"), Refusal::NoChange);
    assert_eq!(game.refusal("upgrade 2 heavy"), Refusal::NotOn(Feature::City));
    assert_eq!(game.refusal("upgrade 3 jet"), Refusal::NotOn(Feature::Airfield));
    game.play("upgrade 4 jet");
    assert_eq!(game.refusal("upgrade 4 fighter"), Refusal::AlreadyActed);
    game.play("end; move 5 2,0; end");
    assert_eq!(game.refusal("upgrade 1 heavy"), Refusal::EnemyAdjacent(hex("1,0")));
}
