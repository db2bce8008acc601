//! Prestige cannot refill a pocket.

use super::*;

/// A town at each end of a row, and an airfield beside the eastern one. Supplies come from the west.
const GRID: &str = "C.........CA..";
const TOWNS: &str = "
sides.axis.prestige = 2000
places = [
  { hex = '0,0', name = 'Home', nation = 'germany' },
  { hex = '10,0', name = 'Kessel', nation = 'germany' },
  { hex = '11,0', name = 'Strip', nation = 'germany' },
]
";

#[track_caller]
fn assert_no_line(game: &mut Game, order: &str) {
    let refusal = game.refusal(order).to_string();
    assert!(refusal.contains("has no supply line"), "`{order}`: {refusal}");
}

#[test]
fn a_town_with_no_supply_line_raises_and_upgrades_nothing() {
    // The enemy on 8,0 is in sight. The one on 5,0 is not, so the side believes that its road is open.
    for enemy in ["foe 8,0; foot 9,0", "foe 5,0"] {
        let mut game = field(GRID, &format!("foot 10,0 ammo = 0; {enemy}"), TOWNS);
        assert_no_line(&mut game, "buy tank 11,0");
        assert_no_line(&mut game, "buy bf_109e 11,0");
        assert_no_line(&mut game, "upgrade 1 zealots");
        game.play("buy tank 0,0");
    }
}

#[test]
fn a_stocked_store_in_the_pocket_is_no_supply_line() {
    let mut game = field(GRID, "foot 10,0 experience = 200; depot 12,0; foe 5,0", TOWNS);
    game.pass(2);
    assert_eq!(game.account(1).isolated, None);
    assert_no_line(&mut game, "buy tank 9,0");
    assert_no_line(&mut game, "upgrade 1 zealots");
    assert_no_line(&mut game, "replace 1 elite");
}

#[test]
fn a_reserve_cannot_enter_in_a_pocket() {
    let units = "units = [{ type = 'tank' }, { type = 'foot', hex = '12,0' }, { type = 'foe', hex = '5,0' }]";
    let toml = format!("systems = ['logistics']\n{units}\nsides.axis.edges = ['west']\n{TOWNS}\n{TYPES}");
    let mut game = Game::started(&testing::scenario(GRID, &toml), 1);
    assert_no_line(&mut game, "deploy 1 10,0");
    game.play("deploy 1 0,0");
}

#[test]
fn a_unit_that_starts_in_a_pocket_is_not_upgraded_while_deploying() {
    let more = format!("{TOWNS}\nsides.axis.deployment = ['1,0']\nsides.allies.front = ['5,0 6,0']");
    let mut game = field(GRID, "foot 10,0 ammo = 0; foot 1,0; foe 5,0", &more);
    assert_no_line(&mut game, "upgrade 1 zealots");
    game.play("upgrade 2 zealots");
}

#[test]
fn an_isolated_unit_is_not_upgraded_even_in_a_town_that_is_linked() {
    let mut game = field(GRID, "foot 0,0 ammo = 0; foe 5,0", TOWNS);
    game.pass(1);
    assert_eq!(game.refusal("upgrade 1 zealots").to_string(), "it is isolated");
}

#[test]
fn a_town_raises_units_again_from_the_turn_after_its_road_is_opened() {
    let mut game = field(&format!("{GRID}~~."), "tank 3,0; foe 5,0; foe 16,0", TOWNS);
    assert_no_line(&mut game, "buy tank 10,0");
    game.play("end; disband 2; end; move 1 7,0; end; end; buy tank 10,0");
}
