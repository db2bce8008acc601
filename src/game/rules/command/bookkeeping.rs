//! What other events imply for command. See `engine/bookkeeping.rs`.

use super::{CommandEvent, commander_travel};
use crate::game::{Event, Side, State, UnitId};

pub(in crate::game) fn before_event(state: &mut State, event: &Event) {
    if !state.command.on {
        return;
    }
    match *event {
        Event::HalfTurnBegan { side, .. } => start_half_turn(state, side),
        Event::Bought { unit, .. } => {
            state.command.recruits.insert(unit);
        }
        Event::Command(CommandEvent::Appointed { formation, .. } | CommandEvent::Dissolved { formation }) => {
            commander_travel::remember_post(state, formation)
        }
        Event::Instructed { unit, .. } => state.command.leave_column(unit),
        Event::Removed { unit, .. } => {
            let command = &mut state.command;
            command.leave_battle(unit);
            command.leave_column(unit);
            command.conditions.remove(&unit);
            command.staying_out.remove(&unit);
            command.defence_orders.remove(&unit);
        }
        _ => {}
    }
}

fn start_half_turn(state: &mut State, side: Side) {
    // The enemy's units are about to recover, and a view learns how far only by spotting them.
    if state.viewer == Some(side.enemy()) {
        let is_followed = |id: UnitId| state.belongs_to(id, side.enemy()) || state.battle_of(id).is_some();
        let mut conditions = state.command.conditions.clone();
        conditions.retain(|&id, _| is_followed(id));
        state.command.conditions = conditions;
    }
    let command = &mut state.command;
    command.recruits.clear();
    command.shaken.retain(|_, until| state.turn <= *until);
    for participant in command.battles.values_mut().flat_map(|battle| &mut battle.participants) {
        participant.newly_joined = false;
    }
}
