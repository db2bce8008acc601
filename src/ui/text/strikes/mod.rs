//! Strikes as text: a strike's report, weapons, and the nations' losses.

mod chart;
pub mod log;
pub mod losses;
pub mod report;
mod summary;
pub mod weapons;

pub use summary::StrikeSummary;

use super::words::{self, thousands};
use crate::content::schema::Id;
use crate::game::State;
use crate::game::rules::strikes::{Arsenal, DeadAndWounded};

/// A figure in a table. Zero is shown as a dot.
fn cell(number: impl Into<u64>, width: usize) -> String {
    let number = number.into();
    format!("{:>width$}", if number == 0 { "·".into() } else { thousands(number) })
}

/// As in "12 dead and 36 wounded".
pub fn casualties(DeadAndWounded { dead, wounded }: DeadAndWounded) -> String {
    let parts = [(dead, "dead"), (wounded, "wounded")].into_iter().filter(|&(count, _)| count > 0);
    words::list(parts.map(|(count, what)| format!("{} {what}", thousands(count))).collect())
}

/// As in "12 heavy flak guns".
pub fn describe_weapon_count(state: &State, id: &Id, count: u32) -> String {
    format!("{} {}", thousands(count), state.scenario.catalog.weapon_catalog.weapon_name(id))
}

/// As in "12 heavy flak guns and 30 light flak guns"; empty if there are none.
fn armament(state: &State, arsenal: &Arsenal) -> String {
    let present = arsenal.weapons.iter().filter(|(_, count)| **count > 0);
    words::list(present.map(|(id, &count)| describe_weapon_count(state, id, count)).collect())
}
