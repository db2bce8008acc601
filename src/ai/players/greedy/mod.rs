//! The baseline opponent. It takes its units one at a time and gives each its best order, looking no further ahead.
//!
//! It remembers nothing: whose turn it is follows from which units have moved, fired or been skipped.

use crate::ai::analysis::distances::DistanceCache;
use crate::ai::analysis::situation::Situation;
use crate::ai::tactics::{attack, command, deployment, navy, strikes, supply, unit_order};
use crate::ai::{Bot, dice_for};
use crate::game::{Order, Phase, View};

/// A part of the half-turn. It has an order to give, or is finished.
type TurnStep = fn(&Situation) -> Option<Order>;

/// In order. A system with orders of its own adds a duty.
const TURN_STEPS: [TurnStep; 9] = [
    navy::admin_order,
    attack::opening_gunfire,
    command::open_battles::next_order,
    unit_order::next_unit_order,
    deployment::deploy_reserve,
    strikes::garrison_order,
    deployment::buy,
    supply::admin_orders::next_order,
    command::reorganise::reorganise,
];

pub(crate) struct Greedy {
    seed: u64,
    distances: DistanceCache,
}

impl Greedy {
    pub fn new(seed: u64) -> Self {
        Self { seed, distances: DistanceCache::default() }
    }
}

impl Bot for Greedy {
    fn order(&mut self, view: &View) -> Order {
        self.distances.prepare(&view.scenario);
        let lazy_network = supply::LazyNetwork::of(view);
        let situation = Situation::new(view, &self.distances, &lazy_network);
        let order = match view.phase {
            Phase::Setup => Some(Order::Start),
            Phase::Deployment => deployment::deploy_before_battle(&situation, &mut dice_for(view, self.seed)),
            Phase::Battle => TURN_STEPS.iter().find_map(|step| step(&situation)),
        };
        order.unwrap_or(Order::End)
    }
}
