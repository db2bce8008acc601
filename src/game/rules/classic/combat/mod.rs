//! Classic combat. An `Engagement` lays a fight out, `sequence` is the one account of how it runs,
//! and that is either rolled, to fight it, or followed down every branch, for exact odds.

mod attack;
mod dice_resolver;
mod engagement;
mod forecast;
mod grades;
mod initiative;
mod odds;
pub mod report;
mod sequence;
mod targeting;

pub(in crate::game) use attack::{attack, eliminate, surprise};
pub(in crate::game) use engagement::rugged_chance;
pub use engagement::{Engagement, Exchange, Retreat};
pub use forecast::AttackForecast;
pub use grades::{CombatRating, Fire, ModifierReason};
pub use initiative::{FirstToFire, Initiative};
pub use odds::Odds;
pub use targeting::{check_attack, reach, targets};
pub(in crate::game) use targeting::{check_ready, choose_target};
