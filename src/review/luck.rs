//! How the dice ran. Each order that rolled is given again with other dice, which covers every kind of fight alike.

use crate::dice::Dice;
use crate::game::{Game, Order, Side, State, Strength, Turn, View};
use crate::sort::StableSort;

/// How often each order is given again.
const TRIALS: u32 = 16;
const ORDERS_KEPT: usize = 3;

#[derive(Default)]
pub struct DiceRecord {
    /// The strength points that each side's enemy lost by the dice.
    pub dealt: [f64; 2],
    /// The same with average dice.
    pub expected: [f64; 2],
    /// The orders that came out furthest from their average, the furthest first.
    pub swings: Vec<LuckyOrder>,
}

pub struct LuckyOrder {
    pub entry: usize,
    pub turn: Turn,
    pub order: Order,
    /// The position just before it.
    pub view: View,
    pub dealt: [f64; 2],
    pub expected: [f64; 2],
}

impl LuckyOrder {
    /// The side that the dice favoured, and by how many strength points.
    pub fn favour(&self) -> (Side, f64) {
        let lead = first_sides_lead(self.dealt, self.expected);
        (if lead >= 0.0 { Side::First } else { Side::Second }, lead.abs())
    }
}

fn first_sides_lead(dealt: [f64; 2], expected: [f64; 2]) -> f64 {
    (dealt[0] - expected[0]) - (dealt[1] - expected[1])
}

/// The strength points that each side's enemy has lost between two positions.
fn points_dealt(before: &State, after: &State) -> [f64; 2] {
    let new_losses = after.losses.get(before.losses.len()..).unwrap_or_default();
    let mut dealt = [0.0; 2];
    for unit in before.units() {
        let is_lost = new_losses.iter().any(|loss| loss.unit == unit.id && loss.fate.is_loss());
        let left = if is_lost { 0 } else { after.unit(unit.id).unwrap_or(unit).strength.0 };
        dealt[unit.side.enemy()] += f64::from(unit.strength.0.saturating_sub(left)) / f64::from(Strength::POINT);
    }
    dealt
}

impl DiceRecord {
    pub(super) fn add(&mut self, before: &Game, entry: usize, order: &Order, after: &State) {
        let mut expected = [0.0; 2];
        for trial in 0..TRIALS {
            let mut game = before.clone();
            game.set_dice(Dice::stream(entry as u64, trial.into()));
            // The save may be from before a rule was corrected.
            if game.give(order).is_err() {
                return;
            }
            let dealt = points_dealt(before.state(), game.state());
            expected = Side::BOTH.map(|side| expected[side] + dealt[side] / f64::from(TRIALS));
        }

        let dealt = points_dealt(before.state(), after);
        for side in Side::BOTH {
            self.dealt[side] += dealt[side];
            self.expected[side] += expected[side];
        }
        let least = self.swings.get(ORDERS_KEPT - 1).map_or(1.0, |kept| kept.favour().1);
        if first_sides_lead(dealt, expected).abs() > least {
            let view = View::omniscient(before.state().clone());
            self.swings.push(LuckyOrder { entry, turn: view.turn, order: order.clone(), view, dealt, expected });
            self.swings.stable_sort_by(|a, b| b.favour().1.total_cmp(&a.favour().1));
            self.swings.truncate(ORDERS_KEPT);
        }
    }
}
