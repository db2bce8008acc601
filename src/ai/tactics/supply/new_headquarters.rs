//! Replaces a headquarters that has been lost, when troops with an open road behind them have none.

use crate::ai::analysis::overview::BattleOverview;
use crate::content::schema::Class;
use crate::game::rules::classic::purchase;
use crate::game::rules::logistics;
use crate::game::{Order, Position, Unit, UnitId};
use crate::grid::Hex;

/// The purchase of a headquarters that the side needs, whether or not it can afford it yet. It buys nothing else until
/// it has.
pub fn wanted(overview: &BattleOverview) -> Option<Order> {
    let view = overview.view;
    let side = overview.side;
    if !logistics::is_on(view) {
        return None;
    }
    let at_start = view.opening_army().filter(|unit| unit.kind.is(Class::Headquarters)).count();
    if overview.army.iter().filter(|unit| unit.kind.is(Class::Headquarters)).count() >= at_start {
        return None;
    }
    purchase::vacancy(view, side).ok()?;

    let network = overview.network();
    let is_orphan = |&(unit, hex): &(&Unit, Hex)| network.is_cut_off(unit) && network.is_connected_to_source(hex);
    let orphans: Vec<Hex> = overview.troops().filter(is_orphan).map(|(_, hex)| hex).collect();
    if orphans.is_empty() {
        return None;
    }
    let mut choices = Vec::new();
    for kind in purchase::on_sale(view, side).filter(|kind| kind.is(Class::Headquarters)) {
        let recruit = Unit::new(UnitId(0), side, kind.sold_to?, kind.clone(), None, Position::Reserve);
        for hex in purchase::sites(view, &recruit) {
            let distance: u32 = orphans.iter().map(|orphan| orphan.distance(hex)).sum();
            choices.push((distance, kind.cost, hex, kind.id.clone()));
        }
    }
    let (.., hex, model) = choices.into_iter().min()?;
    Some(Order::Buy { model, hex, transport: None })
}
