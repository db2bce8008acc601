//! Giving a game up.

use crate::content::schema::Grade;
use crate::game::{Event, Outcome, Refusal, Side, State};

/// A resignation is a major victory for the other side. In a campaign no further battle follows.
pub(in crate::game) fn events(state: &State, side: Side) -> Result<Vec<Event>, Refusal> {
    if state.is_over() {
        return Err(Refusal::GameOver);
    }
    let outcome = Outcome { winner: Some(side.enemy()), grade: Grade::Major, condition: None };
    Ok(vec![Event::Resigned { side }, Event::BattleEnded { outcome }])
}
