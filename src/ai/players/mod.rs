//! The computer players. None of them imports another: what they share is in `analysis` and `tactics`.

mod campaign;
pub mod general;
mod greedy;
mod random;
pub mod reweighted;

use crate::ai::bot::Bot;
use crate::ai::half_turn_memory::WithMemory;
use crate::player::Player;
use campaign::{CampaignBot, CoreRefit, NewBot};
use general::General;
use general::marshal::Marshal;
use greedy::Greedy;
use random::RandomBot;

/// The bot that plays as `player`, in a single battle or a whole campaign. `None` for a human.
pub fn new_bot(player: Player, seed: u64) -> Option<Box<dyn Bot>> {
    let new_battle_bot: NewBot = match player {
        Player::Human => return None,
        Player::Marshal => |seed| Box::new(WithMemory::new(Marshal::new(seed))),
        Player::General => |seed| Box::new(WithMemory::new(General::at_full_skill(seed))),
        Player::Colonel => |seed| Box::new(WithMemory::new(General::new(|levels| &levels.colonel, seed))),
        Player::Captain => |seed| Box::new(WithMemory::new(General::new(|levels| &levels.captain, seed))),
        Player::Greedy => |seed| Box::new(Greedy::new(seed)),
        Player::Random => |seed| Box::new(RandomBot { seed }),
    };
    let refit = if player == Player::Random { CoreRefit::RenameAtRandom } else { CoreRefit::Spend };
    Some(Box::new(CampaignBot::new(new_battle_bot, refit, seed)))
}
