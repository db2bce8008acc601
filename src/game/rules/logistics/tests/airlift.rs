//! Supply by air. An enemy on 6,0 cuts the row, and units 2 and 3 are in the pocket beyond it, eating 1 supply each.

use super::upkeep::COUNTED;
use super::*;
use crate::game::Refusal;
use crate::game::rules::logistics::AirliftProblem;

const FIGHTER: &str = "bf_109e 13,0 nation = 'france'";

fn pocket(more_units: &str, more: &str) -> Game {
    let units = format!(
        "depot 0,0 stock.supply = 100, rate.supply = 0; foot 12,0; foot 14,0 priority = 'high'; foe 6,0{more_units}"
    );
    let places = "places = [{ hex = '1,0', nation = 'germany' }, { hex = '12,0', nation = 'germany' }]";
    let pool = "sides.axis.air_transports = { type = 'ju_52', count = 4 }";
    field(".A..........A...", &units, &format!("{COUNTED}{places}\n{pool}\n{more}"))
}

#[test]
fn an_airlift_to_an_airfield_feeds_the_pocket_from_a_depot_in_the_rear() {
    let mut game = pocket("", "");
    game.play("airlift 12,0 3");
    assert_eq!(game.state().sides[AXIS].air_transports, 1);
    game.pass(5);
    assert_eq!([2, 3].map(|unit| game.rations(unit)), [250; 2]);
    assert_eq!(game.stock(1), 10_000 - 5 * 200, "only what is needed is flown");
    assert_eq!(game.view(ALLIES).enemy_airlifts(ALLIES).collect::<Vec<_>>(), [hex("12,0")]);

    game.play("airlift 12,0 0");
    game.pass(3);
    assert_eq!((game.state().sides[AXIS].air_transports, game.is_hungry(2)), (4, true));
}

#[test]
fn half_of_a_drop_is_lost() {
    let mut game = pocket("", "");
    game.play("airlift 14,0; end");
    assert_eq!((game.stock(1), game.state().ledger(AXIS).lost), (9600, supply(200)));
    assert_eq!(game.rations(2), 250);
}

#[test]
fn too_small_an_airlift_feeds_by_priority() {
    let mut game = pocket("", "");
    game.play("airlift 12,0 1");
    game.pass(10);
    assert_eq!([2, 3].map(|unit| game.is_hungry(unit)), [true, false]);
}

#[test]
fn what_is_not_eaten_becomes_ammunition() {
    let mut game = pocket("; foot 13,0 ammo = 0", "");
    game.play("airlift 12,0; end");
    assert_eq!((game.ammo(5), game.stock(1)), (1, 9600));
}

#[test]
fn weather_and_fighters_cut_it_and_an_escort_restores_it() {
    let flown = |units: &str, sky: &str| {
        let mut game = pocket(units, &format!("weather.fixed = [{{ sky = '{sky}' }}]"));
        game.play("airlift 12,0 2");
        let forecast = SupplyNetwork::of(game.view(AXIS), AXIS).flight(hex("12,0"), 2).unwrap().delivered();
        game.play("end");
        assert_eq!(10_000 - game.stock(1), forecast);
        forecast
    };
    assert_eq!(["clear", "overcast", "snow"].map(|sky| flown("", sky)), [200, 140, 60]);
    assert_eq!(flown(&format!("; {FIGHTER}"), "clear"), 100);
    assert_eq!(flown(&format!("; {FIGHTER}; bf_109e 11,0 strength = 6"), "clear"), 160);
    assert_eq!(flown(&format!("; {FIGHTER}"), "snow"), 60, "fighters are grounded too");
}

#[test]
fn fighters_shoot_transports_down_for_good() {
    let mut game = pocket(&format!("; {FIGHTER}"), "rules.airlift.shot_down = 100");
    game.play("airlift 12,0 3; end; end; airlift 12,0 0");
    assert_eq!(game.state().sides[AXIS].air_transports, 3);
}

#[test]
fn an_airlift_needs_aircraft_a_base_in_range_and_friendly_ground() {
    let mut game = pocket("", "");
    assert_eq!(game.refusal("airlift 12,0 5"), Refusal::TooFewAircraft(4));
    assert_eq!(game.refusal("airlift 12,0 0"), Refusal::NoChange);
    let mut far = pocket("", "rules.airlift.range = 10");
    assert_eq!(far.refusal("airlift 12,0"), Refusal::Airlift(AirliftProblem::NoBase));
    let mut held = pocket("", "sides.allies.front = ['6,0 7,0']");
    assert_eq!(held.refusal("airlift 6,0"), Refusal::Airlift(AirliftProblem::EnemyGround));
}
