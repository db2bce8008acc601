//! The order in which the key for the next unit goes through the army.

use super::selection::units_with_work;
use crate::content::schema::{Class, Domain};
use crate::game::rules::classic::combat;
use crate::game::rules::strikes;
use crate::game::{Phase, Unit, UnitId, View};
use crate::grid::Hex;
use crate::sort::StableSort;

/// When in the turn a unit is best used. Scouts find the enemy, and aircraft and guns soften it for the line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TurnRole {
    Scout,
    Aircraft,
    GunWithTarget,
    Line,
    /// It moves up behind the line.
    Follower,
}

fn role(view: &View, unit: &Unit) -> TurnRole {
    let class = unit.kind.class;
    let has_target = || combat::targets(view, unit).next().is_some() || strikes::targets(view, unit).next().is_some();
    match class {
        _ if view.phase == Phase::Deployment => TurnRole::Line,
        Class::Recon => TurnRole::Scout,
        _ if class.domain() == Domain::Air => TurnRole::Aircraft,
        Class::Artillery | Class::Launcher | Class::AirDefence if has_target() => TurnRole::GunWithTarget,
        Class::Artillery | Class::Launcher | Class::AirDefence | Class::Headquarters => TurnRole::Follower,
        _ => TurnRole::Line,
    }
}

/// The units that have been passed over. None is offered again until all the others have been.
#[derive(Default)]
pub struct UnitRound {
    passed: Vec<UnitId>,
}

impl UnitRound {
    /// The unit after `current`: by role, and then the nearest to `near`.
    pub fn next(&mut self, view: &View, current: &[UnitId], near: Hex) -> Option<UnitId> {
        if current.is_empty() {
            self.passed.clear();
        }
        self.passed.retain(|id| !current.contains(id));
        self.passed.extend(current);
        let waiting = units_with_work(view);
        let fresh = waiting.iter().filter(|id| !self.passed.contains(id)).filter_map(|&id| view.unit(id));
        if let Some(unit) = fresh.min_by_key(|unit| rank(view, unit, near)) {
            return Some(unit.id);
        }
        let first_again = self.passed.iter().copied().find(|id| waiting.contains(id));
        self.passed.clear();
        first_again
    }

    /// The unit that was passed over last, or else the one that would come last.
    pub fn previous(&mut self, view: &View, current: &[UnitId], near: Hex) -> Option<UnitId> {
        let waiting = units_with_work(view);
        self.passed.retain(|id| waiting.contains(id) && !current.contains(id));
        if self.passed.is_empty() {
            self.passed = waiting.iter().copied().filter(|id| !current.contains(id)).collect();
            self.passed.stable_sort_by_key(|&id| view.unit(id).map(|unit| rank(view, unit, near)));
        }
        self.passed.pop().or(waiting.first().copied())
    }
}

fn rank(view: &View, unit: &Unit, near: Hex) -> (TurnRole, Option<u32>, UnitId) {
    (role(view, unit), unit.hex().map(|hex| hex.distance(near)), unit.id)
}
