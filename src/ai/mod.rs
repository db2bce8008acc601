//! Computer players: a side's view in, an order out.

mod analysis;
pub mod driver;
mod players;
mod tactics;
#[cfg(test)]
mod tests;

use crate::content::schema::Layer;
use crate::dice::Dice;
use crate::game::{Order, Unit, View};
use crate::player::Player;
pub use players::general::{General, Scope};
use players::{campaign, greedy, random};

/// A computer player. Its order depends on the view and its seed alone, so a new one can take over at any point.
pub trait Bot: Send {
    fn order(&mut self, view: &View) -> Order;
}

/// The bot that plays as `player`, in a single battle or a whole campaign. `None` for a human.
pub fn new_bot(player: Player, seed: u64) -> Option<Box<dyn Bot>> {
    (player != Player::Human).then(|| Box::new(campaign::CampaignBot::new(player, seed)) as _)
}

impl Player {
    /// The commander of one battle.
    fn battle_bot(self, seed: u64) -> Option<Box<dyn Bot>> {
        match self {
            Self::Human => None,
            Self::General => Some(Box::new(General::new(|levels| &levels.general, seed))),
            Self::Colonel => Some(Box::new(General::new(|levels| &levels.colonel, seed))),
            Self::Captain => Some(Box::new(General::new(|levels| &levels.captain, seed))),
            Self::Greedy => Some(Box::new(greedy::Greedy::new(seed))),
            Self::Random => Some(Box::new(random::RandomBot { seed })),
        }
    }
}

/// Dice for this one order, so that no roll depends on what was rolled before.
fn dice_for(view: &View, seed: u64) -> Dice {
    Dice::stream(seed, 1 + view.side() as u64 + 2 * u64::from(view.orders_given()))
}

fn attack_order(unit: &Unit, target: &Unit) -> Option<Order> {
    Some(Order::Attack { unit: unit.id, hex: target.hex()?, air: target.layer() == Layer::Air })
}

/// The item with the highest score, and the first of equals.
fn best<T>(scored: impl IntoIterator<Item = (f64, T)>) -> Option<(f64, T)> {
    scored.into_iter().reduce(|best, next| if next.0 > best.0 { next } else { best })
}
