//! The rules. An order goes in and events come out, and only applying an event changes the state.
//!
//! Everything here is deterministic: integers, ordered collections, no clock and no files.

mod engine;
mod model;
pub mod rules;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

pub use engine::apply::ApplyError;
pub use engine::event::{Event, Fate, PaymentReason};
pub use engine::game::{Game, OrderEntry, OrderReport, SeenEvents};
pub use engine::order::Order;
pub use engine::refusal::Refusal;
pub use engine::view::View;
pub use model::intel::{Contact, Sighting};
pub use model::quantity::{Experience, Prestige, Strength, Turn, UnitId};
pub use model::state::{Outcome, Phase, Place, State};
pub use model::turn_start::TurnStart;
pub use model::unit::{Entrenchment, Position, StandingOrder, Stocks, Unit};
pub use model::visible_state::VisibleState;
pub use rules::classic::combat::report::{Fight, Volley, VolleyRole};

pub use crate::content::Side;
