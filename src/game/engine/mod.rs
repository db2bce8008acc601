//! The path from an order to events, and from events to the state and to each side's view.
//!
//! `check` turns an `order` into a checked order or a `refusal`. `execute` calls its rule, which emits each `event`
//! into a `sim`. `apply` stores the event in the state, and `visibility` decides what each `view` gets. `turn` runs
//! whatever happens without an order, and `game` turns it all into the entries of a save.

mod apply;
mod bookkeeping;
pub mod check;
mod edit;
pub mod event;
mod event_json;
mod execute;
pub mod game;
mod killers;
pub mod order;
pub mod refusal;
pub mod sim;
mod sim_from_view;
#[cfg(feature = "serve")]
pub mod spectator_view;
pub mod trial_battle;
mod turn;
pub mod view;
mod visibility;
