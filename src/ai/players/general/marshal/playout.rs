//! Plays a plan out in a trial battle through the enemy's reply, and judges what comes of it.

use crate::ai::analysis::win_chance;
use crate::ai::bot::Bot;
use crate::ai::driver::OrderGuard;
use crate::ai::players::general::General;
use crate::ai::players::general::plan_variation::PlanVariation;
use crate::dice::Dice;
use crate::game::{Order, Side, TrialBattle, View};

/// A battle that is won or lost counts as this near to certain, so that its log-odds are finite.
const MIN_CHANCE: f64 = 0.01;

/// The generals that play both sides. They are kept for their maps of distances.
pub struct Playouts {
    generals: [General; 2],
}

impl Playouts {
    pub fn new(seed: u64) -> Self {
        Self { generals: [(); 2].map(|()| General::at_full_skill(seed)) }
    }

    /// The log-odds of winning, for the side to move, once it has followed `variation` and the enemy has replied.
    /// Playing on further would add more noise than foresight.
    pub fn log_odds_after(&mut self, start: &TrialBattle, variation: &PlanVariation, luck: u64) -> f64 {
        let mut battle = start.clone();
        let side = battle.state().active;
        self.generals[side].follow(variation.clone());
        self.generals[side.enemy()].follow(PlanVariation::USUAL);
        self.play_half_turn(&mut battle, luck);
        self.play_half_turn(&mut battle, luck + 1);

        let chance = win_chance::of(battle.state()).clamp(MIN_CHANCE, 1.0 - MIN_CHANCE);
        let log_odds = libm::log(chance / (1.0 - chance));
        if side == Side::First { log_odds } else { -log_odds }
    }

    fn play_half_turn(&mut self, battle: &mut TrialBattle, luck: u64) {
        let side = battle.state().active;
        let mut guard = OrderGuard::default();
        while battle.state().outcome.is_none() && battle.state().active == side {
            let view = battle.view(side);
            let answer = guard.ask(view, || Some(self.generals[side].order(view)));
            let order = answer.ok().flatten().unwrap_or(Order::End);
            let dice = dice_for(view, &order, luck);
            if battle.give(&order, dice.clone()).is_err() {
                battle.give(&Order::End, dice).expect("a half-turn can always be ended");
            }
        }
    }
}

/// Each unit has steady dice of its own, so that two plans have the same luck wherever they do the same thing.
fn dice_for(view: &View, order: &Order, luck: u64) -> Dice {
    let id = order.unit().map_or(0, |unit| u64::from(unit.0));
    // Later ids start after the scenario's units, and the number of those that are hidden must not change a roll.
    let stream = match id.checked_sub(view.scenario.placements.len() as u64 + 1) {
        Some(later) => 2 * later + 1,
        None => 2 * id,
    };
    Dice::stream(luck, stream).steadied()
}
