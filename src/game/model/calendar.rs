//! The date of each turn, and when each side moves next.

use crate::content::Scenario;
use crate::content::schema::Date;
use crate::game::{Side, State, Turn};

/// The turn on which the side next ends a half-turn.
pub(in crate::game) fn next_end_of_half_turn(state: &State, side: Side) -> Turn {
    let has_moved_this_turn = side != state.active && side == state.scenario.first_side();
    if has_moved_this_turn { state.turn.after(1) } else { state.turn }
}

pub(in crate::game) fn date_of(scenario: &Scenario, turn: Turn) -> Date {
    let turns_elapsed = u32::from(turn.0.saturating_sub(1));
    let days_elapsed = if scenario.days_per_turn == 0 {
        turns_elapsed / u32::from(scenario.turns_per_day.max(1))
    } else {
        turns_elapsed * u32::from(scenario.days_per_turn)
    };
    scenario.date.plus_days(days_elapsed)
}
