//! The computer players. None of them imports another: what they share is in `analysis` and `tactics`.

mod campaign;
pub mod general;
mod greedy;
mod random;
pub mod reweighted;

use crate::ai::bot::Bot;
use crate::player::Player;
use campaign::{CampaignBot, CoreRefit, NewBot};
use general::General;
use greedy::Greedy;
use random::RandomBot;

/// The bot that plays as `player`, in a single battle or a whole campaign. `None` for a human.
pub fn new_bot(player: Player, seed: u64) -> Option<Box<dyn Bot>> {
    let new_battle_bot: NewBot = match player {
        Player::Human => return None,
        Player::General => |seed| Box::new(General::new(|levels| &levels.general, seed)),
        Player::Colonel => |seed| Box::new(General::new(|levels| &levels.colonel, seed)),
        Player::Captain => |seed| Box::new(General::new(|levels| &levels.captain, seed)),
        Player::Greedy => |seed| Box::new(Greedy::new(seed)),
        Player::Random => |seed| Box::new(RandomBot { seed }),
    };
    let refit = if player == Player::Random { CoreRefit::RenameAtRandom } else { CoreRefit::Spend };
    Some(Box::new(CampaignBot::new(new_battle_bot, refit, seed)))
}
