//! Whether a unit still has something to do. The map dims the counters of those that do not.

use crate::game::rules::classic::combat;
use crate::game::rules::{command, strikes};
use crate::game::{Phase, Position, StandingOrder, Unit, View};

/// Whether a unit still needs a decision in this half-turn.
pub fn has_work(view: &View, unit: &Unit) -> bool {
    if view.phase == Phase::Deployment {
        return unit.position == Position::Reserve;
    }
    if unit.hex().is_none() || unit.skipped {
        return false;
    }
    can_move(view, unit) || can_assault(view, unit) || can_fire(view, unit)
}

fn can_move(view: &View, unit: &Unit) -> bool {
    !unit.moved && unit.standing_order.is_none() && unit.stats().movement > 0 && view.mission_of(unit).is_none()
}

fn can_fire(view: &View, unit: &Unit) -> bool {
    if unit.standing_order == Some(StandingOrder::Sleep) {
        return false;
    }
    combat::targets(view, unit).next().is_some() || strikes::targets(view, unit).next().is_some()
}

/// Whether it could join an assault on a hex next to it.
fn can_assault(view: &View, unit: &Unit) -> bool {
    if !command::is_strategic(view) || unit.fired || unit.standing_order.is_some() || command::is_gun(unit) {
        return false;
    }
    let is_open =
        |hex| view.enemy_troops_at(hex, unit.side).is_some() && command::check_attacker(view, unit, hex).is_ok();
    unit.hex().is_some_and(|hex| hex.neighbours().into_iter().any(is_open))
}
