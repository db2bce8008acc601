//! A scenario's events, bonus objectives, choices and orders for the computer. Its messages are events too.
//!
//! `conditions` decides whether a test holds, `firing` tests each event in turn, and `actions` and `changes` carry one
//! out. An event's results are ordinary saved events, so a save loads without testing anything.

mod actions;
mod answers;
mod apply;
mod bonus_objectives;
pub(in crate::game) mod bookkeeping;
mod changes;
pub mod conditions;
mod event;
mod firing;
mod state;
#[cfg(test)]
mod tests;
mod waypoints;

pub use answers::AnswerRefusal;
pub(in crate::game) use answers::{check_answer, take_default_answers};
pub(in crate::game) use bonus_objectives::settle_at_end;
pub(in crate::game) use changes::weather_change;
pub use event::{FiringCause, ScenarioEvent};
pub(in crate::game) use firing::{TestTime, fire_by_script, fire_due_events};
pub use state::{ComputerOrders, EventHistory, ObjectiveStatus, ScenarioEventsState};
