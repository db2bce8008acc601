//! The computer players' caches must notice when the ground changes.

use crate::ai::new_bot;
use crate::game::testing::scenario;
use crate::game::{Game, Side};
use crate::player::Player;

/// A strait that can be crossed only on the top and bottom rows.
const GRID: &str = "\
    ............\n.....~......\n.....~...C..\n.....~......\n.....~......\n\
    .....~......\n.....~......\n.....~......\n............";

const ARMIES: &str = "
    units = [{ type = 'panzer_3e', hex = '1,2' }, { type = 'french_infantry', hex = '11,8' }]
    places = [{ hex = '9,2', nation = 'france', objective = true }]
    victory = [{ side = 'axis', all_objectives = true }]";

#[test]
fn a_computer_player_goes_another_way_when_a_crossing_is_flooded() {
    let game = Game::started(&scenario(GRID, ARMIES), 1);
    let before = game.view(Side::First);
    let mut after = before.clone();
    let sea = before.board.terrain("5,1".parse().unwrap());
    after.board_mut().set_terrain("5,0".parse().unwrap(), sea);

    for player in [Player::Greedy, Player::General] {
        let mut bot = new_bot(player, 1).unwrap();
        let old_order = bot.order(before);
        let new_order = bot.order(&after);
        assert_ne!(new_order, old_order, "{player}");
        assert_eq!(new_order, new_bot(player, 1).unwrap().order(&after), "{player}");
    }
}
