//! Command. With it off, nothing here has anything to say.
//!
//! `assault` opens battles and `battle` feeds or leaves them, both by `stake`'s trials of what a `party` could bring.
//! Among stacks a `body` of troops acts as one, and `march` takes it where `campaign` wants it. `staff` reorganises.

mod assault;
mod assault_force;
mod battle_value;
mod group;
mod march;
pub mod open_battles;
pub mod reorganise;
mod stack_goals;
mod weights;

use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::situation::Situation;
use crate::content::schema::Domain;
use crate::game::rules::command;
use crate::game::{Order, Unit};
use crate::grid::Hex;
use group::UnitGroup;

/// The next step in what this unit is to do with others, which may be an order to one of them.
/// `None` leaves it to act by itself.
pub fn group_order(situation: &Situation, unit: &Unit, here: Hex) -> Option<Order> {
    let view = situation.view;
    if !command::is_on(view) || unit.domain() != Domain::Land {
        return None;
    }
    let group = UnitGroup::of(situation, unit, here)?;
    if !command::is_strategic(view) {
        return assault::open_assault(situation, &group, crate::ai::analysis::weights::MIN_GAIN);
    }
    if group.stands_fast {
        return Some(march::rest_order(situation, unit, here));
    }
    assault::open_assault(situation, &group, crate::ai::analysis::weights::MIN_GAIN)
        .or_else(|| march::stack_order(situation, &group, unit))
}

/// The next step of an assault with this unit that beats fighting apart by `margin`, where units do not stack.
pub fn assault_above(situation: &Situation, unit: &Unit, here: Hex, margin: f64) -> Option<Order> {
    let applies = command::is_on(situation.view) && !command::is_strategic(situation.view);
    assault::open_assault(situation, &applies.then(|| UnitGroup::of(situation, unit, here))??, margin)
}

/// The men who would stand in the line of a battle.
fn line_strength<'a>(situation: &Situation, units: impl IntoIterator<Item = &'a Unit>) -> f64 {
    let line = units
        .into_iter()
        .filter(|unit| TacticalRole::of(unit).is_line() || TacticalRole::of(unit) == TacticalRole::Fort);
    line.map(|unit| f64::from(command::men(situation.view, unit))).sum()
}
