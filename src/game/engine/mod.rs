//! The path from an order to events, and from events to the state and to each side's view.

pub mod apply;
pub mod check;
mod edit;
pub mod event;
mod event_json;
pub mod game;
pub mod order;
pub mod refusal;
pub mod turn;
pub mod view;
