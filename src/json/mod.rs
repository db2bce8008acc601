//! A position as JSON, for `salient show --json`, `diff`, scripts and the library.
//!
//! The field names of the structs here are the JSON's keys, which users' programs rely on.

mod campaign;
mod command;
mod navy;
mod position;
mod scenario_events;
mod strikes;
mod supply;

pub use campaign::CampaignJson;
pub use position::{ObjectiveJson, PositionJson, SideJson, UnitJson, known_position, position};
