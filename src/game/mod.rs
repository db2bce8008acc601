//! The game: its state, its rules, and the engine that runs them. An order goes in and events come out, and only
//! applying an event changes the state.
//!
//! - `model` holds the state.
//! - `engine` checks orders, applies events, decides who sees them, and runs the phases of a turn.
//! - `rules` has a folder for each system and a file for each rule.
//!
//! Everything here is deterministic: integers, ordered collections, no clock and no files.

mod engine;
mod model;
pub mod rules;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

pub use engine::event::{Event, PaymentReason};
pub use engine::game::{Game, OrderEntry, OrderReport};
pub use engine::order::Order;
pub use engine::refusal::Refusal;
pub use engine::sim::{SeenEvents, Sim};
#[cfg(all(test, feature = "serve"))]
pub(crate) use engine::spectator_view::units_in_contact;
pub use engine::trial_battle::{EnemyGuess, TrialBattle};
pub use engine::view::{SeenOrder, View};
pub use model::board::Board;
pub use model::intel::{Contact, Sighting};
pub use model::quantity::{Experience, Prestige, Strength, Turn, UnitId};
pub use model::state::{Fate, LostUnit, Outcome, Phase, Place, State};
pub use model::turn_start::TurnStart;
pub use model::unit::{Entrenchment, HonourBonus, Position, StandingOrder, Stocks, Unit};
pub use model::validate::ApplyError;
pub use model::visible_state::VisibleState;
pub use rules::classic::combat::report::{Fight, Volley, VolleyRole};

pub use crate::content::Side;
