//! Which units the player has selected, and what they are aiming at.

use crate::content::schema::{Class, Domain, Id, Layer};
use crate::game::rules::command;
use crate::game::{Phase, Unit, UnitId, View};
use crate::ui::map::has_work;

#[derive(Default)]
pub struct Selection {
    pub unit: Option<UnitId>,
    /// The units that are selected together. It counts only while `unit` is among them.
    pub group: Vec<UnitId>,
    /// A target that was picked by key. It takes precedence over whatever else is under the cursor.
    pub target: Option<UnitId>,
    /// Which of the hexes to attack from is chosen, counting from the best.
    pub approach: usize,
    pub placing: Option<Placing>,
}

/// A unit for which the player is choosing a hex.
#[derive(Clone, Debug)]
pub enum Placing {
    Purchase { model: Id, transport: Option<Id> },
    Reserve(UnitId),
}

impl Selection {
    pub fn leader<'a>(&self, view: &'a View) -> Option<&'a Unit> {
        view.unit(self.unit?)
    }

    /// The selected unit and the rest of its group.
    pub fn units<'a>(&self, view: &'a View) -> Vec<&'a Unit> {
        let is_grouped = self.unit.is_some_and(|id| self.group.contains(&id));
        if !is_grouped {
            return Vec::from_iter(self.leader(view));
        }
        let units = self.group.iter().filter_map(|&id| view.unit(id));
        units.filter(|unit| unit.hex().is_some()).collect()
    }

    pub fn unit_ids(&self, view: &View) -> Vec<UnitId> {
        self.units(view).iter().map(|unit| unit.id).collect()
    }

    pub fn is_placing_purchase(&self) -> bool {
        matches!(self.placing, Some(Placing::Purchase { .. }))
    }

    pub fn clear_target(&mut self) {
        self.target = None;
        self.approach = 0;
    }

    pub fn clear(&mut self) {
        self.unit = None;
        self.placing = None;
        self.clear_target();
    }

    /// Groups the selected unit with those in its stack that have something to do, or with all of them if none has.
    pub fn extend_to_stack(&mut self, view: &View) {
        let stack = match self.leader(view) {
            Some(unit) if view.phase == Phase::Battle => stack_of(view, unit),
            _ => Vec::new(),
        };
        let busy: Vec<&Unit> = stack.iter().copied().filter(|unit| has_work(view, unit)).collect();
        // A stack that has marched and can still assault keeps its guns and headquarters with it.
        let has_marched = busy.iter().all(|unit| unit.moved);

        self.group.clear();
        for unit in stack {
            let came_along = has_marched && unit.moved && view.battle_of(unit.id).is_none();
            if busy.is_empty() || came_along || busy.contains(&unit) {
                self.group.push(unit.id);
            }
        }
        if let Some(&first) = self.group.first() {
            self.unit = Some(first);
        }
    }
}

/// Whether it is one of the viewer's units that share a counter with others on their hex. A store is left out, so that
/// it moves only when the player means it to.
pub fn is_troops(view: &View, unit: &Unit) -> bool {
    command::is_strategic(view)
        && unit.side == view.side()
        && unit.domain() == Domain::Land
        && !unit.kind.is(Class::Store)
}

/// The troops that share the unit's counter, itself included. Empty if it is not one of the viewer's troops on the map.
pub fn stack_of<'a>(view: &'a View, unit: &Unit) -> Vec<&'a Unit> {
    match unit.hex() {
        Some(hex) if is_troops(view, unit) => {
            view.stack(hex, Layer::Surface).filter(|other| is_troops(view, other)).collect()
        }
        _ => Vec::new(),
    }
}

/// The viewer's units that have something to do. A stack is listed once, by the first such unit in it. A store is left
/// out unless it is to be deployed, since it seldom moves.
pub fn units_with_work(view: &View) -> Vec<UnitId> {
    let is_first_in_stack = |unit: &Unit| {
        let mut above = stack_of(view, unit).into_iter().take_while(|other| other.id != unit.id);
        above.all(|other| !has_work(view, other))
    };
    let is_resting_store = |unit: &Unit| unit.kind.is(Class::Store) && view.phase == Phase::Battle;
    let own = view.units().filter(|unit| unit.side == view.side() && !is_resting_store(unit));
    own.filter(|unit| has_work(view, unit) && is_first_in_stack(unit)).map(|unit| unit.id).collect()
}

/// The units that ending the turn would waste: those that have done nothing, or still have a target.
pub fn idle_units(view: &View) -> Vec<UnitId> {
    let mut units = units_with_work(view);
    units.retain(|&id| view.unit(id).is_some_and(|unit| !unit.fired));
    units
}
