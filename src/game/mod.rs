//! The rules. An order goes in and events come out, and only applying an event changes the state.
//!
//! Everything here is deterministic: integers, ordered collections, no clock and no files.

mod apply;
mod arrivals;
pub mod campaign;
pub mod classic;
pub mod command;
mod dawn;
mod digest;
mod edit;
mod engine;
mod event;
mod event_form;
mod fight;
mod intel;
pub mod logistics;
pub mod navy;
mod order;
mod plan;
mod quantity;
mod refusal;
mod remembered_enemies;
mod resignation;
mod roster;
mod state;
pub mod strikes;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod turn;
mod unit;
pub mod victory;
mod view;
mod visible_state;

pub use apply::Corrupt;
pub use dawn::Dawn;
pub use engine::{Entry, Game, Report, Seen};
pub use event::{Event, Fate, Payment};
pub use fight::{Fight, Role, Volley};
pub use intel::{Contact, Sighting};
pub use order::Order;
pub use quantity::{Experience, Prestige, Toe, Turn, UnitId};
pub use refusal::Refusal;
pub use state::{Outcome, Phase, Place, State};
pub use unit::{Entrenchment, Position, Standing, Stocks, Unit};
pub use view::View;
pub use visible_state::VisibleState;

pub use crate::content::Side;
