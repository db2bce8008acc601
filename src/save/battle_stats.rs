//! Each battle's figures by turn. They hide nothing, so they must be shown only when the battle is over.

use crate::content::schema::Id;
use crate::game::{Event, OrderEntry, Outcome, Phase, Position, Side, State, Strength, Turn};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BattleStats {
    pub battle: Id,
    /// The entry that began the battle.
    pub first_entry: usize,
    /// One at the start of each turn, and one at the end of the battle.
    pub samples: Vec<TurnStats>,
    /// The battle's own result. The state cannot give it later, since a campaign's ending replaces it there.
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnStats {
    /// The sample was taken just after this entry.
    pub entry: usize,
    /// `None` at the end.
    pub turn: Option<Turn>,
    pub sides: [SideStats; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SideStats {
    /// The strength points of the units that have arrived and are still in play.
    pub strength: u64,
    pub objectives: u64,
    pub prestige: u64,
    pub units_lost: u64,
    pub price_lost: u64,
}

impl SideStats {
    fn of(state: &State, side: Side) -> Self {
        let present = state
            .units()
            .filter(|it| it.side == side && !matches!(it.position, Position::Arriving { .. } | Position::Delayed(_)));
        let lost = || state.losses.iter().filter(|loss| loss.side == side && loss.fate.is_loss());
        Self {
            strength: present.map(|unit| u64::from(unit.strength.0)).sum::<u64>().div_ceil(Strength::POINT.into()),
            objectives: state.objectives_held(side) as u64,
            prestige: state.sides[side].prestige.0.into(),
            units_lost: lost().count() as u64,
            price_lost: lost().map(|loss| u64::from(loss.kind.cost)).sum(),
        }
    }
}

impl BattleStats {
    /// The entry that ended the battle, if one has.
    pub fn last_entry(&self) -> Option<usize> {
        self.samples.last().filter(|sample| sample.turn.is_none()).map(|sample| sample.entry)
    }
}

/// Takes a sample if a turn or a battle has just begun or ended. `state` is the position after the entry.
pub(super) fn update(all_stats: &mut Vec<BattleStats>, number: usize, entry: &OrderEntry, state: &State) {
    if all_stats.is_empty() || entry.events.iter().any(|event| matches!(event, Event::BattleBegan { .. })) {
        all_stats.push(BattleStats {
            battle: state.scenario.id.clone(),
            first_entry: number,
            samples: Vec::new(),
            outcome: None,
        });
    }
    let Some(stats) = all_stats.last_mut().filter(|stats| stats.last_entry().is_none()) else { return };
    let turn = state.outcome.is_none().then_some(state.turn);
    let is_new = stats.samples.last().is_none_or(|last| last.turn != turn);
    if is_new && (state.phase == Phase::Battle || turn.is_none()) {
        stats.outcome = state.outcome;
        stats.samples.push(TurnStats { entry: number, turn, sides: Side::BOTH.map(|side| SideStats::of(state, side)) });
    }
}

/// Drops everything after the entry `last`.
pub(super) fn truncate(all_stats: &mut Vec<BattleStats>, last: usize) {
    all_stats.retain(|stats| stats.first_entry <= last);
    if let Some(stats) = all_stats.last_mut() {
        stats.samples.retain(|sample| sample.entry <= last);
    }
}
