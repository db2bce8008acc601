//! Classic combat. An `Engagement` holds all that is known of a fight before the dice. `sequence` describes its steps
//! once, for any `Resolver`: `dice_resolver` rolls them, and `odds` follows every branch to get exact probabilities.

mod attack;
mod dice_resolver;
mod engagement;
mod fighting_unit;
mod forecast;
mod grades;
mod initiative;
mod odds;
mod rating;
pub mod report;
mod retreat_or_surrender;
mod sequence;
mod steady_dice;
mod targeting;

pub(in crate::game) use attack::{attack, surprise};
pub(in crate::game) use engagement::rugged_chance;
pub use engagement::{Engagement, Exchange};
pub use fighting_unit::{FightTerrain, FightingCondition, FightingUnit};
pub use forecast::AttackForecast;
pub use grades::{Fire, VolleySetting, attack_grade, defence_grade, fire_table, roll_modifier};
pub use initiative::{FirstToFire, Initiative, chance_of_firing_first, initiative_for_stars, initiative_ratings};
pub use odds::Odds;
pub use rating::{CombatRating, ModifierReason};
pub use retreat_or_surrender::Retreat;
pub(in crate::game) use retreat_or_surrender::eliminate;
pub use targeting::{check_attack, reach, targets};
pub(in crate::game) use targeting::{check_ready, choose_target};
