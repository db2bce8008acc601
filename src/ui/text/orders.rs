//! Orders in words.

use super::words;
use crate::game::{Order, View};

/// As in "Hammer: attack Sedan". `view` is the position before the order.
pub fn describe(view: &View, order: &Order) -> String {
    describe_all(view, std::slice::from_ref(order))
}

/// Several orders to one unit.
pub fn describe_all(view: &View, orders: &[Order]) -> String {
    let deeds: Vec<String> = orders.iter().map(|order| deed(view, order)).collect();
    let text = deeds.join(", ");
    match orders.first().and_then(Order::unit).and_then(|id| view.unit(id)) {
        Some(unit) => format!("{}: {text}", unit.title()),
        None => words::capitalised(&text),
    }
}

/// An order without its unit.
pub fn deed(view: &View, order: &Order) -> String {
    let place = |hex| words::place(view, hex);
    match *order {
        Order::Move { to, .. } => format!("move to {}", place(to)),
        Order::Attack { hex, .. } => format!("attack {}", place(hex)),
        Order::Skip { .. } => "stay".into(),
        Order::Replace { elite: true, .. } => "take elite replacements".into(),
        Order::Replace { elite: false, .. } => "take replacements".into(),
        Order::Deploy { hex, .. } => format!("deploy at {}", place(hex)),
        Order::Buy { ref model, hex, .. } => format!("buy {} at {}", words::unit_type(view, model), place(hex)),
        Order::End => "end the turn".into(),
        _ => format!("`{order}`"),
    }
}
