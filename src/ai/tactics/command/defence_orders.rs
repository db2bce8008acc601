//! Gives the troops near the enemy their standing orders for defence.

use strum::VariantArray;

use super::{line_strength, weights};
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::TacticalRole;
use crate::content::schema::{DefenceOrder, Layer};
use crate::game::rules::command::{self, CommandOrder, UnitOrFormation};
use crate::game::{Order, Unit};
use crate::grid::Hex;

/// One order for all the units that should change to the same standing order.
pub fn next_order(overview: &BattleOverview) -> Option<Order> {
    let view = overview.view;
    if !command::is_on(view) {
        return None;
    }
    let mut changes = Vec::new();
    for (unit, hex) in overview.troops().filter(|(unit, _)| TacticalRole::of(unit).is_line()) {
        if let Some(wanted) = suitable_order(overview, hex)
            && wanted != view.defence_order(unit.id)
        {
            changes.push((unit.id, wanted));
        }
    }
    DefenceOrder::VARIANTS.iter().find_map(|&defence| {
        let units = changes.iter().filter(|&&(_, wanted)| wanted == defence);
        let members: Vec<UnitOrFormation> = units.map(|&(unit, _)| UnitOrFormation::Unit(unit)).collect();
        overview.if_legal(CommandOrder::Defend { members, defence })
    })
}

/// The order for the troops on a hex. With no enemy near, whatever they have will do.
fn suitable_order(overview: &BattleOverview, hex: Hex) -> Option<DefenceOrder> {
    let view = overview.view;
    let is_near = |&(_, at): &(&Unit, Hex)| at.distance(hex) <= weights::DEFENCE_ORDER_REACH;
    let threat = line_strength(overview, overview.enemy_troops().filter(is_near).map(|(unit, _)| unit));
    if threat == 0.0 {
        return None;
    }
    if overview.is_objective(hex) {
        return Some(DefenceOrder::Hold);
    }
    let friends = line_strength(overview, overview.troops().filter(is_near).map(|(unit, _)| unit));
    if threat > weights::DELAY_ODDS * friends {
        return Some(DefenceOrder::Delay);
    }
    let is_behind_the_line = view.enemies_around(hex, Layer::Surface, overview.side) == 0;
    Some(if is_behind_the_line { DefenceOrder::Reserve } else { DefenceOrder::Normal })
}
