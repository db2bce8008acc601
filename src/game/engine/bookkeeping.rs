//! The records that follow from an event, but that the event does not state.
//!
//! An event states its outcome, and `apply.rs` only stores that. This file is the one exception. Saves do not record
//! the things below, and digests cover some of them, so they have to be worked out again whenever an event is applied:
//!
//! | System | What it derives |
//! |---|---|
//! | all | who last hit each unit, which names its killer |
//! | logistics | the ground that a sighted enemy holds; what becomes of a removed unit's stock and convoy |
//! | command | who is still in a battle or a column; which units were bought in this half-turn; where a commander lost
//! his post | | navy | which ships have been in a fight; the entries of a bought or removed ship | | strikes | each
//! unit's weapons and rounds, and each nation's casualties, as strength and ammunition change | | scenario_events |
//! which units have been attacked, and where; the end of a removed unit's orders | | campaign | each core unit's
//! service record |
//!
//! Only the strikes part uses the rules' numbers, so changing that arithmetic changes how old saves load. A new rule
//! should state its outcome in an event, and add nothing here.

use crate::game::rules::strikes::bookkeeping::UnitSnapshot;
use crate::game::rules::{campaign, command, logistics, navy, scenario_events, strikes};
use crate::game::{ApplyError, Event, State, Unit, UnitId};

/// Runs just before an event is applied. The event has not been checked yet, so it may name things that do not exist.
pub(super) fn before_event(state: &mut State, event: &Event) {
    super::killers::before_event(state, event);
    logistics::bookkeeping::before_event(state, event);
    command::bookkeeping::before_event(state, event);
    navy::bookkeeping::before_event(state, event);
    strikes::bookkeeping::before_event(state, event);
    scenario_events::bookkeeping::before_event(state, event);
    campaign::bookkeeping::before_event(state, event);
}

impl State {
    /// Changes a unit, and brings its weapons and its nation's casualties into line with the change.
    ///
    /// This cannot wait for the end of the event, because the casualties of each volley are rounded separately.
    pub(in crate::game) fn update_unit(
        &mut self,
        id: UnitId,
        change: impl FnOnce(&mut Unit),
    ) -> Result<(), ApplyError> {
        let before = UnitSnapshot::of(self.existing_unit(id)?);
        self.unit_index.update(id, change);
        strikes::bookkeeping::after_unit_change(self, id, &before);
        Ok(())
    }
}
