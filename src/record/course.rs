//! How each battle went, turn by turn, with nothing hidden. It is for showing once the battle is over.

use crate::content::schema::Id;
use crate::game::{Entry, Event, Fate, Outcome, Phase, Position, Side, State, Toe, Turn};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    pub battle: Id,
    /// The entry that set the battle out.
    pub first_entry: usize,
    /// One as each turn opens, and one at the end.
    pub readings: Vec<Reading>,
    /// A campaign's ending takes the place of this in the state.
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    /// It was taken just after this entry.
    pub entry: usize,
    /// `None` at the end.
    pub turn: Option<Turn>,
    pub sides: [Standing; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// The strength points of the units that have arrived and are still in play.
    pub strength: u64,
    pub objectives: u64,
    pub prestige: u64,
    pub units_lost: u64,
    pub price_lost: u64,
}

impl Standing {
    fn of(state: &State, side: Side) -> Self {
        let present = state
            .units()
            .filter(|it| it.side == side && !matches!(it.position, Position::Arriving { .. } | Position::Delayed(_)));
        let lost = || state.losses.iter().filter(|loss| loss.side == side && loss.fate != Fate::Exited);
        Self {
            strength: present.map(|unit| u64::from(unit.toe.0)).sum::<u64>().div_ceil(Toe::POINT.into()),
            objectives: state.objectives_held(side) as u64,
            prestige: state.sides[side].prestige.0.into(),
            units_lost: lost().count() as u64,
            price_lost: lost().map(|loss| u64::from(loss.kind.cost)).sum(),
        }
    }
}

impl Course {
    /// The entry that ended the battle, if one has.
    pub fn last_entry(&self) -> Option<usize> {
        self.readings.last().filter(|reading| reading.turn.is_none()).map(|reading| reading.entry)
    }
}

/// Takes a reading if one is due. `state` is the position after the entry.
pub(super) fn follow(courses: &mut Vec<Course>, number: usize, entry: &Entry, state: &State) {
    if courses.is_empty() || entry.events.iter().any(|event| matches!(event, Event::BattleBegan { .. })) {
        courses.push(Course {
            battle: state.scenario.id.clone(),
            first_entry: number,
            readings: Vec::new(),
            outcome: None,
        });
    }
    let Some(course) = courses.last_mut().filter(|course| course.last_entry().is_none()) else { return };
    let turn = state.outcome.is_none().then_some(state.turn);
    let is_new = course.readings.last().is_none_or(|last| last.turn != turn);
    if is_new && (state.phase == Phase::Battle || turn.is_none()) {
        course.outcome = state.outcome;
        course.readings.push(Reading { entry: number, turn, sides: Side::BOTH.map(|side| Standing::of(state, side)) });
    }
}

/// Forgets all that came after an entry.
pub(super) fn cut(courses: &mut Vec<Course>, last: usize) {
    courses.retain(|course| course.first_entry <= last);
    courses.last_mut().into_iter().for_each(|course| course.readings.retain(|reading| reading.entry <= last));
}
