//! The command system's battles, which it opens only where trials show them to beat attacking singly by a margin.

use super::advice::{Advice, AdviceReason};
use super::sector::{Sector, SectorUnit};
use crate::ai::tactics::{command, unit_order};
use crate::content::schema::Layer;
use crate::game::{self, Order};

/// The next step of an assault that the unit would do better to join.
pub fn join_assault(sector: &Sector, friend: &SectorUnit) -> Option<Advice> {
    let margin = sector.weights.attack.assault.into();
    let order = command::assault_above(sector.situation, friend.unit, friend.hex, margin)?;
    let is_free = |id| sector.friends.iter().any(|it| it.unit.id == id && it.is_member);
    order.unit().is_none_or(is_free).then_some(Advice { order, reason: AdviceReason::Assault })
}

/// Sees through an assault that a unit has just moved up for. One that has none to make is skipped, so that it is
/// not asked again, and may still attack by itself.
pub fn finish_assault(sector: &Sector) -> Option<Advice> {
    let view = sector.view;
    let side = sector.situation.side;
    let in_place = sector.friends.iter().filter(|_| game::rules::command::is_on(view)).find(|it| {
        let poised = it.is_member && it.unit.moved && !it.unit.fired && !it.unit.skipped && !it.engaged;
        poised && it.role.is_line() && !it.unit.is_carried() && view.enemies_around(it.hex, Layer::Surface, side) > 0
    })?;
    let stacked = || unit_order::order_for(sector.situation, in_place.unit, in_place.hex);
    let order = game::rules::command::is_strategic(view).then(stacked).flatten();
    let otherwise =
        Advice { order: order.unwrap_or(Order::Skip { unit: in_place.unit.id }), reason: AdviceReason::Fallback };
    join_assault(sector, in_place).or(Some(otherwise))
}
