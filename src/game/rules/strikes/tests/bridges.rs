//! Strikes on a bridge, which has a structure of 100. Each sure shot does 10 damage.

use super::*;
use crate::game::rules::classic::bridges::BridgeRefusal;
use crate::game::rules::strikes::{StrikeAim, StrikeEstimate, StrikeSetup, StrikeTarget};

fn crossing(shots: u32) -> Game {
    let toml = format!(
        "bridges = true\nmap.roads = ['0,0 7,0']\nunit_types.battery = {{ based_on = 'rockets', weapons.sure = {shots} }}\n\
         units = [{{ type = 'battery', hex = '0,0' }}, {{ type = 'foot', hex = '7,0' }}]"
    );
    let tables = merge_tables(DATA.parse().unwrap(), toml.parse().unwrap());
    Game::started(&scenario("....r...", &tables.to_string()), 1)
}

#[test]
fn a_bridge_falls_with_the_share_of_its_structure_that_is_hit() {
    let bridge = "4,0".parse().unwrap();
    let mut game = crossing(10);
    game.play("strike 1 bridge 4,0; end; end");
    assert_eq!(Side::BOTH.map(|side| game.view(side).board.repairs_needed(bridge)), [2; 2]);
    assert_eq!(game.refusal("strike 1 bridge 4,0"), BridgeRefusal::AlreadyDown(bridge).into());

    let game = crossing(3);
    let falls = |seed| {
        let mut trial = game.with_dice(seed);
        trial.play("strike 1 bridge 4,0");
        trial.state().board.repairs_needed(bridge) > 0
    };
    assert!((42..=78).contains(&(0..200).filter(|&seed| falls(seed)).count()));

    let view = game.view(Side::First);
    let target = StrikeTarget::find(view, StrikeAim::Bridge(bridge)).unwrap();
    let setup = StrikeSetup::planned(view, game.unit_by_number(1), &target, &[]).unwrap();
    assert!((StrikeEstimate::of(&setup, 400).destruction() - 0.3).abs() < 0.07);
}
