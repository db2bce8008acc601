//! Assaults of the command system. The general opens one only if simulations show that it gains more than separate
//! attacks would, by a margin.

use super::advice::{Advice, AdviceReason};
use super::sector::{Sector, SectorUnit};
use crate::ai::tactics::command::assault_above;
use crate::ai::tactics::unit_order;
use crate::content::schema::Layer;
use crate::game::Order;
use crate::game::rules::command;

/// The next order of an assault that gains more than the unit would alone.
pub fn join_assault(sector: &Sector, friend: &SectorUnit) -> Option<Advice> {
    let margin = sector.weights.attack.assault.into();
    let order = assault_above(sector.overview, friend.unit, friend.hex, margin)?;
    let is_free = |id| sector.friends.iter().any(|it| it.unit.id == id && it.is_member);
    order.unit().is_none_or(is_free).then_some(Advice { order, reason: AdviceReason::Assault })
}

/// Continues an assault that a unit has just moved up for. A unit with no assault to make is skipped, so that it is
/// not asked again. It may still attack alone.
pub fn finish_assault(sector: &Sector) -> Option<Advice> {
    let view = sector.view;
    if !command::is_on(view) {
        return None;
    }
    let friend = sector.friends.iter().find(|it| {
        let has_moved_up = it.is_member && it.unit.moved && !it.unit.fired && !it.unit.skipped && !it.engaged;
        has_moved_up
            && it.role.is_line()
            && !it.unit.is_carried()
            && view.enemies_around(it.hex, Layer::Surface, sector.overview.side) > 0
    })?;
    if let Some(advice) = join_assault(sector, friend) {
        return Some(advice);
    }
    if command::is_strategic(view)
        && let Some(order) = unit_order::order_for(sector.overview, friend.unit, friend.hex)
    {
        return Some(Advice::fallback(order));
    }
    Some(Advice::fallback(Order::Skip { unit: friend.unit.id }))
}
