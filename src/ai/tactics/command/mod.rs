//! Tactics for the command system. With that system off, nothing here gives an order.
//!
//! `assault` opens battles, and `assaults_under_way` reinforces or leaves them. Both use `assault_force` to choose the
//! units and `battle_value` to simulate the result. Where units stack, a `group` moves as one: `stack_goals` says where
//! to, and `march` chooses the hex. `reorganise` appoints spare commanders, and `defence_orders` gives standing orders.

mod assault;
mod assault_force;
pub mod assaults_under_way;
mod battle_value;
pub mod defence_orders;
mod group;
mod march;
pub mod reorganise;
mod stack_goals;
mod weights;

use group::UnitGroup;

use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::TacticalRole;
use crate::content::schema::Domain;
use crate::game::rules::command;
use crate::game::{Order, Unit};
use crate::grid::Hex;

/// The next order of an assault or a march that this unit makes with others. It may be an order to one of those others.
/// `None` means that the unit acts alone.
pub fn group_order(overview: &BattleOverview, unit: &Unit, here: Hex) -> Option<Order> {
    let view = overview.view;
    if !command::is_on(view) || unit.domain() != Domain::Land {
        return None;
    }
    let group = UnitGroup::of(overview, unit, here)?;
    if !command::is_strategic(view) {
        return assault::open_assault(overview, &group, crate::ai::analysis::weights::MIN_GAIN);
    }
    if group.stands_fast {
        return Some(march::rest_order(overview, unit, here));
    }
    assault::open_assault(overview, &group, crate::ai::analysis::weights::MIN_GAIN)
        .or_else(|| march::stack_order(overview, &group, unit))
}

/// The next order of an assault with this unit that gains `margin` more than separate attacks would. It is only for
/// battles in which units do not stack.
pub fn assault_above(overview: &BattleOverview, unit: &Unit, here: Hex, margin: f64) -> Option<Order> {
    if !command::is_on(overview.view) || command::is_strategic(overview.view) {
        return None;
    }
    let group = UnitGroup::of(overview, unit, here)?;
    assault::open_assault(overview, &group, margin)
}

/// The number of men in those of the units that would fight in the front line.
fn line_strength<'a>(overview: &BattleOverview, units: impl IntoIterator<Item = &'a Unit>) -> f64 {
    let line = units
        .into_iter()
        .filter(|unit| TacticalRole::of(unit).is_line() || TacticalRole::of(unit) == TacticalRole::Fort);
    line.map(|unit| f64::from(command::men(overview.view, unit))).sum()
}
