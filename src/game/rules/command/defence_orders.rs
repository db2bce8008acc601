//! A defender's standing orders: to hold at all costs, to delay, or to stand in reserve.

use std::cmp::Reverse;

use super::{CommandEvent, Lineup, UnitOrFormation, participants};
use crate::content::schema::{DefenceOrder, Layer};
use crate::game::engine::refusal::require;
use crate::game::{Refusal, State, Unit, UnitId};
use crate::grid::{Hex, Paths};

pub(super) fn check(view: &State, members: &[UnitOrFormation], defence: DefenceOrder) -> Result<CommandEvent, Refusal> {
    let would_change = |unit: &Unit| {
        participants::check_land(unit)?;
        require(view.defence_order(unit.id) != defence, Refusal::NoChange)
    };
    let units = participants::select_units(view, members, would_change)?;
    let units = units.iter().map(|unit| unit.id).collect();
    Ok(CommandEvent::DefenceOrdered { side: view.own_side(), units, defence })
}

/// Whether a unit on `from` is in reserve, and near enough to come to the defence of `hex` by a way clear of enemies.
pub(super) fn reserve_reaches(state: &State, unit: &Unit, from: Hex, hex: Hex) -> bool {
    let usual_reach = if super::is_strategic(state) { 0 } else { 1 };
    let reach = usual_reach + u32::from(state.rules().command.defence.reserve_reach);
    if from.distance(hex) > reach || state.defence_order(unit.id) != DefenceOrder::Reserve {
        return false;
    }
    let paths = Paths::search(state.size(), &[from], reach, |step| {
        let is_open = participants::can_step(state, unit, step.from, step.to)
            && state.enemy_at(step.to, Layer::Surface, unit.side).is_none();
        is_open.then_some(1)
    });
    unit.stats().movement > 0 && paths.cost(hex).is_some()
}

impl Lineup {
    /// The order that the defenders fight under, which is that of the largest unit on the hex.
    pub fn defence_order(&self, state: &State) -> DefenceOrder {
        let holders = self.of(self.attacker.enemy()).iter().filter(|unit| unit.hex() == Some(self.hex));
        let largest = holders.min_by_key(|unit| (Reverse(participants::men(state, unit)), unit.id));
        let Some(largest) = largest else { return DefenceOrder::Normal };
        let order = state.defence_order(largest.id);
        // Troops with nowhere to go cannot trade ground for time.
        if order == DefenceOrder::Delay && self.is_trapped(state, largest) {
            return DefenceOrder::Normal;
        }
        order
    }
}

impl State {
    /// A unit's standing order for defence. A view knows it of spotted enemies too.
    pub fn defence_order(&self, unit: UnitId) -> DefenceOrder {
        match self.visible_state(unit) {
            Some(seen) => seen.defence,
            None => self.command.defence_orders.get(&unit).copied().unwrap_or_default(),
        }
    }
}
