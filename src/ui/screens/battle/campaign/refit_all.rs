//! Refitting the whole core with one key.

use std::cmp::Reverse;

use crate::game::rules::navy;
use crate::game::{Event, Order, Strength, Unit, View};
use crate::sort::StableSort;
use crate::ui::Key;
use crate::ui::kit::page::{Row, fit};
use crate::ui::kit::theme;
use crate::ui::screens::battle::BattleTransition;
use crate::ui::screens::battle::keys::refuse;
use crate::ui::screens::battle::state::BattleState;

/// These keys are for the screen of the core army only.
const ELITE_KEY: char = 'a';
const REGULAR_KEY: char = 'A';

pub fn needs_refit(view: &View, unit: &Unit) -> bool {
    unit.strength < Strength::FULL || !view.ship_condition(unit.id).hits.is_empty()
}

/// The most experienced come first, in case the prestige runs out.
fn orders(view: &View, elite: bool) -> Vec<Order> {
    let mut units: Vec<&Unit> = view.units().filter(|unit| unit.side == view.side() && unit.core).collect();
    units.retain(|unit| needs_refit(view, unit));
    units.stable_sort_by_key(|unit| Reverse(unit.experience));
    units.into_iter().map(|unit| Order::Replace { unit: unit.id, elite: elite && !navy::is_ship(view, unit) }).collect()
}

pub fn handle_key(state: &mut BattleState, key: Key) -> Option<BattleTransition> {
    let Key::Char(letter @ (ELITE_KEY | REGULAR_KEY)) = key else { return None };
    let orders = orders(&state.view, letter == ELITE_KEY);
    Some(if orders.is_empty() { refuse(state, "no unit needs a refit") } else { state.give_all(orders) })
}

/// What these orders would cost, in words.
fn price(view: &View, orders: &[Order]) -> String {
    let mut total = 0;
    for order in orders {
        let Ok(events) = view.preview(order) else { return "all you have".into() };
        for event in events {
            if let Event::Paid { prestige, .. } = event {
                total += prestige.unsigned_abs();
            }
        }
    }
    if total > view.sides[view.side()].prestige.0 { "all you have".into() } else { total.to_string() }
}

/// The line that offers it.
pub fn offer(view: &View) -> Row {
    let row = Row::new().coloured(format!("{ELITE_KEY}  "), theme::ACCENT).text(fit("Refit them all", 20));
    let elite = orders(view, true);
    if elite.is_empty() {
        return row.faint("none needs it");
    }
    row.coloured(format!("elite: {}; ", price(view, &elite)), theme::GOOD)
        .coloured(REGULAR_KEY, theme::ACCENT)
        .coloured(format!(" for raw men: {}", price(view, &orders(view, false))), theme::GOOD)
}
