//! What damage means to the rest of the game.

use super::*;
use crate::content::schema::Feature;
use crate::game::Position;
use crate::game::rules::navy::NavyEvent;

fn damage(game: &Game, place: &str) -> u8 {
    game.state().places[&hex(place)].damage
}

#[test]
fn a_place_mends_in_its_owners_half_turn() {
    let mut game = range().rockets("sure = 25").game();
    game.play("strike 1 11,0; end");
    assert_eq!(damage(&game, "11,0"), 25);
    let mended = [0; 3].map(|_| {
        game.play("end; end");
        damage(&game, "11,0")
    });
    assert_eq!(mended, [15, 5, 0]);
}

#[test]
fn a_larger_place_takes_more_and_parts_of_a_percent_add_up() {
    // 10 of 4,000 is a quarter of a percent.
    let strikes = range().rockets("sure = 1").city("level = 4").trials("strike 1 9,0", 200);
    assert_rate(strikes.iter().map(|strike| u32::from(strike.damage)).sum(), 200, 0.25);
}

#[test]
fn an_airfield_serves_less_when_damaged_and_not_at_all_when_closed() {
    let fuel_after = |weapons| {
        let mut game = range().rockets(weapons).unit("france wing 10,0 fuel = 10", "").game();
        game.play("strike 1 11,0; end; move 2 11,0");
        let landed = game.unit_by_number(2).stocks.fuel;
        game.play("end");
        game.unit_by_number(2).stocks.fuel - landed
    };
    // The field mends by ten before the wing is served.
    assert_eq!([fuel_after("sure = 40"), fuel_after("sure = 60")], [90 * 70 / 100, 0]);
}

#[test]
fn a_closed_place_raises_no_units() {
    let mut game = range().rockets("sure = 50").with("unit_types.wing.nation = 'france'").game();
    game.play("strike 1 11,0; end");
    assert_eq!(game.refusal("buy wing 11,0"), Refusal::NoMuster { hex: hex("11,0"), facility: Feature::Airfield });
    game.play("end; end; buy wing 11,0");
}

fn front(weapons: &str) -> Game {
    let depot = "france supply_depot 10,0 stock = { supply = 10 }, rate = { supply = 10 }, maximum = { supply = 10 }";
    let range = range().rockets(weapons).unit(depot, "structure = 300").unit("france division_hq 8,0", "");
    let range = range.unit("france foot 7,0 ammo = 0", "ammo = 20");
    range.with("systems = ['strikes', 'logistics']\nsides.allies.edges = ['east']").game()
}

#[test]
fn a_burnt_depot_starves_the_front_until_it_is_mended() {
    let mut spared = front("sure = 10");
    spared.play("end; end");
    assert_eq!(spared.unit_by_number(4).stocks.ammo, 10);

    // A third of its strength is all its stock, and 100% of damage.
    let mut game = front("sure = 10");
    game.play("strike 1 2");
    assert_eq!(
        (game.state().account(game.unit_by_number(2)).stock.supply, game.state().store_damage(UnitId(2))),
        (0, 100)
    );
    assert_eq!(game.state().ledger(Side::Second).lost.supply, 1000);
    let received = [0; 7].map(|_| {
        game.play("end; end");
        game.unit_by_number(4).stocks.ammo
    });
    // At 40% it opens again, and gains 60% of its rate.
    assert_eq!(received, [0, 0, 0, 0, 0, 0, 6]);
}

#[test]
fn a_depot_loses_three_times_its_share_of_stock() {
    let mut game = front("sure = 3");
    game.play("strike 1 2");
    assert_eq!(
        (game.unit_by_number(2).strength, game.state().account(game.unit_by_number(2)).stock.supply),
        (Strength(9000), 700)
    );
}

#[test]
fn troops_in_a_pool_transport_are_struck_as_a_ship() {
    let range = range().rockets("sure = 3").with("weapons.sure.hit.troops = 0");
    let mut game = range.unit("france foot 8,2 embarked = 'troopship'", "").game();
    game.play("strike 1 2");
    // 30 of the troopship's 150.
    assert_eq!(
        (game.unit_by_number(2).strength, game.record("france").casualties.military().total()),
        (Strength(8000), 160)
    );
}

const WITH_NAVY: &str = "systems = ['strikes', 'navy']";
/// So that a ship takes the same damage whatever its type, and does not answer.
const HULK: &str = "structure = 100, weapons = { naval_guns = 0, light_flak = 0 }";

#[test]
fn a_struck_ship_takes_an_effect_for_each_point() {
    let range = range().rockets("sure = 3").unit("britain tribal 8,2", HULK).with(WITH_NAVY);
    let effects = range.game().play("strike 1 2").into_iter().find_map(|event| match event {
        Event::Navy(NavyEvent::ShipDamaged { ship: UnitId(2), effects, .. }) => Some(effects.len()),
        _ => None,
    });
    assert_eq!(effects, Some(3));
}

#[test]
fn a_wrecked_port_repairs_nothing() {
    let strength_after = |orders| {
        let range = range().rockets("sure = 100").unit("britain tribal 9,2 strength = 5", HULK).with(WITH_NAVY);
        let mut game = range.with("rules.repair.scale = 1000\nrules.strikes.mending = 0").game();
        game.play(orders);
        game.unit_by_number(2).strength_points()
    };
    // A day's 1,000 points are two of strength.
    assert_eq!([strength_after("end; end"), strength_after("strike 1 9,1; end; end")], [7, 5]);
}

#[test]
fn a_hit_transport_loses_its_share_of_the_troops_aboard() {
    let range = range().rockets("sure = 3").unit("france troopship 9,2", "structure = 100, movement = 1");
    let mut game = range.unit("france foot 9,1", "").with(WITH_NAVY).game();
    game.play("end; transfer 3 2 9,1 0,1; end");
    assert_eq!(game.unit_by_number(3).position, Position::Aboard(UnitId(2)));
    game.play("strike 1 2");
    assert_eq!(
        (game.unit_by_number(3).strength, game.record("france").casualties.military().total()),
        (Strength(7000), 240)
    );
}
