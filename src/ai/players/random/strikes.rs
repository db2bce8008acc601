//! Random orders of the strikes system.

use super::{OrderGenerator, pick_any};
use crate::dice::Dice;
use crate::game::rules::strikes::{self, StrikesOrder, garrison};
use crate::game::{Order, Unit, View};
use crate::grid::Hex;

pub(super) const ORDERS: [(u32, OrderGenerator); 3] = [
    (300, strike),
    (8, |view, _, dice| {
        let hex = place(view, dice)?;
        let weapon = pick_any(garrison::on_sale(view, hex), dice)?.0.clone();
        Some(Order::Strikes(StrikesOrder::Garrison { hex, weapon, count: 1 + dice.below(8) as u16 }))
    }),
    (30, |view, _, dice| Some(Order::Strikes(StrikesOrder::Restock { hex: place(view, dice)? }))),
];

fn strike(view: &View, unit: &Unit, dice: &mut Dice) -> Option<Order> {
    let aim = pick_any(strikes::targets(view, unit), dice)?.aim();
    let mut weapons: Vec<_> = unit.kind.weapons.keys().cloned().collect();
    weapons.retain(|_| dice.chance(1, 3));
    Some(Order::Strikes(StrikesOrder::Strike { unit: unit.id, aim, weapons }))
}

fn place(view: &View, dice: &mut Dice) -> Option<Hex> {
    pick_any(view.places.keys().copied().filter(|&hex| view.owner(hex) == Some(view.side())), dice)
}
