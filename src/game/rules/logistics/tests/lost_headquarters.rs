//! What becomes of units that lose their headquarters.

use super::*;
use crate::game::Refusal;

#[test]
fn a_unit_whose_headquarters_is_lost_or_out_of_reach_draws_on_the_nearest() {
    for orders in ["disband 3; end", "move 3 2,0; end; end; move 4 13,0; end"] {
        let units = "depot 0,0 bands = { close = 30, normal = 30, extended = 30 }; hq 9,0; hq 5,0 tag = 'own'; foot 7,0 headquarters = 'own'";
        let mut game = row(units, "");
        assert_eq!(game.chain(4).line.unwrap().tactical().unwrap().headquarters, UnitId(3));
        game.play(orders);
        assert_eq!(game.chain(4).line.unwrap().tactical().unwrap().headquarters, UnitId(2), "{orders}");
        assert_eq!(game.account(4).isolated, None);
    }
}

#[test]
fn a_bought_headquarters_relieves_the_units_that_had_none() {
    let more = "places = [{ hex = '3,0', nation = 'germany' }]\nsides.axis.prestige = 180";
    let mut game = field("...C.....~.", "depot 0,0; foot 7,0; foe 10,0", more);
    game.play(TURN);
    assert!(game.account(2).isolated.is_some());
    game.play("buy german_hq 3,0; end");
    assert_eq!(game.account(2).isolated, None);
}

#[test]
fn no_headquarters_is_sold_without_logistics() {
    let toml = "units = [{ type = 'german_infantry', hex = '1,0' }]\nplaces = [{ hex = '0,0', nation = 'germany' }]\nsides.axis.prestige = 999";
    let mut game = Game::started(&testing::scenario("C..", toml), 1);
    assert!(matches!(game.refusal("buy german_hq 0,0"), Refusal::NotForSale(..)));
}
