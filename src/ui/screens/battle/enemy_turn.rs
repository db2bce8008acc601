//! The record of the enemy's last turn, as this side saw it. The digest and the second viewing are made from it.

use crate::game::{Event, Phase, View};

pub struct EnemyTurn {
    /// The view just before the turn began.
    pub start: View,
    /// Each with its entry in the save. They run to the end of the entry that opens the player's own turn.
    pub events: Vec<(usize, Event)>,
    closing_entry: Option<usize>,
}

impl EnemyTurn {
    /// Adds an event to the record if it belongs there, or starts a new record. `view` is from before the event.
    pub fn record(record: &mut Option<Self>, view: &View, entry: usize, event: &Event) {
        match *event {
            Event::BattleBegan { .. } => *record = None,
            Event::HalfTurnBegan { side, phase: Phase::Battle } if side != view.side() => {
                *record = Some(Self { start: view.clone(), events: Vec::new(), closing_entry: None });
            }
            _ => {}
        }
        let Some(turn) = record else { return };
        if matches!(*event, Event::HalfTurnBegan { side, .. } if side == view.side()) {
            turn.closing_entry.get_or_insert(entry);
        }
        if turn.closing_entry.is_none_or(|closing| entry == closing) {
            turn.events.push((entry, event.clone()));
        }
    }

    /// Drops the events of this entry and later ones, which the enemy has undone.
    pub fn forget_from(&mut self, entry: usize) {
        self.events.retain(|(other, _)| *other < entry);
    }
}
