//! What the soak, the random input and the fuzzers share. docs/dev/testing.md says how to run them at length.

mod changed_ground;
mod forecasts;
mod mutation;
mod random_events;
mod samples;
mod screen_snapshots;
mod sim;
mod soak;
pub mod sweep;

pub use mutation::{mutate, mutate_within};
pub use samples::{built_in, game_in_progress, generated, generated_text, play_on};
pub use screen_snapshots::ScreenSnapshots;
pub use sweep::{SweepCounts, runs, seeds, sweep, sweep_at_length};
