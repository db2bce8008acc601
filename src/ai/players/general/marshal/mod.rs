//! The level above the general. It is a general with weights of its own, that tries other plans out as its half-turn
//! starts, and follows one if it does clearly better than the usual one.
//!
//! One trial says little, since a single kill more or less outweighs the difference between most plans. So a plan must
//! stay ahead by a margin through every guess at what the fog hides, and one that falls behind is dropped at once.

mod candidates;
mod hidden_army;
mod playout;

use std::sync::Arc;

use super::General;
use super::hex_score::FRONT_DISTANCE;
use super::plan_variation::PlanVariation;
use crate::ai::analysis::win_chance;
use crate::ai::bot::Bot;
use crate::ai::half_turn_memory::RememberingBot;
use crate::content::Scenario;
use crate::dice::Dice;
use crate::game::{Order, TrialBattle, View};
use crate::sort::StableSort;
use playout::Playouts;

/// The search's dice come from this stream on, far above those of single orders.
const FIRST_STREAM: u64 = 1 << 40;

pub struct Marshal {
    general: General,
    playouts: Playouts,
    seed: u64,
    /// The battle's scenario, and a copy in which the general's weights are the marshal's.
    scenarios: Option<[Arc<Scenario>; 2]>,
}

/// A plan that is still in the running.
struct Challenger {
    variation: PlanVariation,
    /// By how much it has beaten the usual plan, summed over the guesses so far.
    lead: f64,
}

impl Marshal {
    pub fn new(seed: u64) -> Self {
        Self { general: General::at_full_skill(seed), playouts: Playouts::new(seed), seed, scenarios: None }
    }

    fn with_own_weights(&mut self, scenario: &Arc<Scenario>) -> Arc<Scenario> {
        self.scenarios.take_if(|[original, _]| !Arc::ptr_eq(original, scenario));
        let [_, own] = self.scenarios.get_or_insert_with(|| {
            let mut own = Scenario::clone(scenario);
            own.catalog.rules.general = scenario.rules().marshal.laid_over(&scenario.rules().general);
            [scenario.clone(), Arc::new(own)]
        });
        own.clone()
    }

    /// A better plan than the usual one, if it finds any.
    fn search(&mut self, view: &View) -> Option<PlanVariation> {
        let limits = &view.rules().marshal.search;
        if limits.guesses == 0 {
            return None;
        }
        let plan = self.general.usual_plan(view);
        if view.units_on_map(view.side()).all(|(_, hex)| plan.distance_to_front(hex) > FRONT_DISTANCE) {
            return None;
        }

        let dice = &mut Dice::stream(self.seed, FIRST_STREAM + 2 * u64::from(view.turn.0) + view.side() as u64);
        let variations = candidates::variations(view, &plan).into_iter();
        let mut challengers: Vec<Challenger> =
            variations.map(|variation| Challenger { variation, lead: 0.0 }).collect();
        for guesses in 1..=limits.guesses {
            let battle = TrialBattle::new(view, &hidden_army::guess(view, dice));
            if guesses == 1 && win_chance::of_favourite(battle.state()) > limits.decided.share() {
                return None;
            }

            let luck = dice.below(u32::MAX).into();
            let usual = self.playouts.log_odds_after(&battle, &PlanVariation::USUAL, luck);
            for challenger in &mut challengers {
                challenger.lead += self.playouts.log_odds_after(&battle, &challenger.variation, luck) - usual;
            }
            challengers.stable_sort_by(|a, b| b.lead.total_cmp(&a.lead));
            challengers.truncate(challengers.len().div_ceil(2));
            challengers.retain(|it| it.lead > limits.margin.share() * f64::from(guesses));
            if challengers.is_empty() {
                return None;
            }
        }
        Some(challengers.swap_remove(0).variation)
    }
}

impl Bot for Marshal {
    fn order(&mut self, view: &View) -> Order {
        self.general.order(view)
    }
}

impl RememberingBot for Marshal {
    fn start_half_turn(&mut self, view: &mut View) {
        view.set_scenario(self.with_own_weights(&view.scenario));
        let variation = self.search(view).unwrap_or(PlanVariation::USUAL);
        self.general.follow(variation);
    }
}
