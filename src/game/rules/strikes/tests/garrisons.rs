//! Buying, restocking and losing garrisons.

use super::*;
use crate::game::{Prestige, Turn};

fn held(game: &Game, place: &str) -> (u32, u32) {
    game.state().garrison(hex(place)).map_or((0, 0), |it| (it.count(&id("flak")), it.held(&id("shell"))))
}

#[test]
fn weapons_are_bought_with_four_shots_each_up_to_the_places_limit() {
    let mut game = range().rockets("sure = 1").game();
    game.play("garrison 0,1 flak 10");
    // 3 each, and 40 shells at 50 a hundred.
    assert_eq!((held(&game, "0,1"), game.prestige(Side::First)), ((10, 40), 950));
    assert_eq!(game.refusal("garrison 0,1 flak 31"), StrikesRefusal::NoRoom { place: "Bonn".into(), room: 30 }.into());
    game.play("garrison 0,1 flak 30");
    assert_eq!(game.record("germany").weapons["flak"].issued, 40);
}

#[test]
fn restocking_pays_for_the_rounds_fired() {
    let mut game = range().bombers(40).city("garrison.flak = 7").game();
    game.play("strike 1 9,0; end");
    assert_eq!(held(&game, "9,0"), (7, 21));
    game.play("restock 9,0");
    assert_eq!((held(&game, "9,0"), game.prestige(Side::Second)), ((7, 28), 996));
    assert_eq!(game.refusal("restock 9,0"), StrikesRefusal::Stocked.into());
}

#[test]
fn a_garrison_is_refused_what_is_not_on_sale_too_dear_or_under_the_enemys_nose() {
    let refusal = |more, order| range().rockets("sure = 1").with(more).game().refusal(order);
    let not_sold = |weapon| StrikesRefusal::NotForGarrison(id(weapon)).into();
    assert_eq!(refusal("", "garrison 9,0 flak 1"), StrikesRefusal::NotYours(hex("9,0")).into());
    assert_eq!(refusal("", "restock 5,0"), StrikesRefusal::NotYours(hex("5,0")).into());
    assert_eq!(refusal("", "garrison 0,1 shield 1"), not_sold("shield"));
    for terms in ["weapons.flak.nations = ['france']", "weapons.flak.from = '1940-07'", "weapons.flak.until = 1939"] {
        assert_eq!(refusal(terms, "garrison 0,1 flak 1"), not_sold("flak"));
    }
    let too_dear = Refusal::TooDear { price: Prestige(5), prestige_held: Prestige(4) };
    assert_eq!(refusal("sides.axis.prestige = 4", "garrison 0,1 flak 1"), too_dear);
    let mut game = range().rockets("sure = 1").unit("france foot 1,1", "").game();
    assert_eq!(game.refusal("garrison 0,1 flak 1"), Refusal::EnemyAdjacent(hex("0,1")));
}

#[test]
fn a_place_that_is_cut_off_gets_nothing() {
    let range = range().rockets("sure = 1").unit("france foot 6,0", "").unit("france foot 6,1", "");
    let mut game = range.with("systems = ['strikes', 'logistics']\nsides.axis.edges = ['east']").game();
    assert_eq!(game.refusal("garrison 0,1 flak 1"), StrikesRefusal::CutOff("Bonn".into()).into());
}

#[test]
fn a_garrison_falls_with_its_place() {
    let mut game = range().unit("germany foot 7,0", "").city("garrison.flak = 5").game();
    game.play("move 1 9,0");
    let record = game.record("france");
    assert_eq!((held(&game, "9,0"), record.casualties.prisoners), ((0, 0), 20));
    assert_eq!((record.weapons["flak"].lost, record.ammunition["shell"].lost), (5, 20));
    assert_eq!(game.refusal("garrison 9,0 flak 1"), Refusal::Locked { place: "Lille".into(), opens: Turn(3) });
}
