//! The baseline computer player. It takes its units one at a time and gives each its best order, with no plan.
//!
//! It remembers nothing between orders: the next unit follows from which units have moved, fired or been skipped.

mod purchases;

use crate::ai::analysis::distances::DistanceCache;
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::supply::{LazyNetwork, is_hub};
use crate::ai::bot::{Bot, dice_for};
use crate::ai::tactics::bridges;
use crate::ai::tactics::{answers, attack, command, deployment, navy, strikes, supply, unit_order};
use crate::game::{Order, Phase, Unit, View};

/// A part of the half-turn. It returns its next order, or `None` when it is finished.
type TurnStep = fn(&BattleOverview) -> Option<Order>;

/// Each order comes from the first step that is not finished. An order that a unit gives up its move for belongs in
/// `tactics::unit_order`, and any other needs a step here.
const TURN_STEPS: [TurnStep; 12] = [
    navy::admin_order,
    opening_gunfire,
    bridges::next_order,
    command::assaults_under_way::next_order,
    next_unit_order,
    deployment::deploy_reserve,
    strikes::garrison_order,
    purchases::next_order,
    supply::admin_orders::next_order,
    command::reorganise::reorganise,
    supply::airlift::next_order,
    command::defence_orders::next_order,
];

pub struct Greedy {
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
        self.distances.prepare(view);
        let network = LazyNetwork::of(view);
        let overview = BattleOverview::new(view, &self.distances, &network);
        let order = match view.phase {
            Phase::Setup => Some(Order::Start),
            Phase::Deployment => deployment::deploy_before_battle(&overview, &mut dice_for(view, self.seed)),
            Phase::Battle => {
                let answer = answers::next_order(view, &mut dice_for(view, self.seed));
                answer.or_else(|| TURN_STEPS.iter().find_map(|step| step(&overview)))
            }
        };
        order.unwrap_or(Order::End)
    }
}

/// Guns fire before any unit moves. One that has no target yet gets another chance when it is its turn to move.
fn opening_gunfire(overview: &BattleOverview) -> Option<Order> {
    if overview.army.iter().any(|unit| unit.skipped || unit.moved) {
        return None;
    }
    let is_gun = |unit: &Unit| matches!(TacticalRole::of(unit), TacticalRole::Gun | TacticalRole::Flak);
    let mut guns = overview.army.iter().filter(|unit| !unit.fired && is_gun(unit));
    guns.find_map(|gun| attack::best_attack(overview, gun)).map(|(_, order)| order)
}

/// An order for the first unit that has not finished. A unit with nothing more to do is skipped.
fn next_unit_order(overview: &BattleOverview) -> Option<Order> {
    let unfinished = overview.army.iter().filter(|unit| !(unit.skipped || unit.moved && unit.fired));
    let unfinished = unfinished.filter_map(|unit| Some((unit, unit.hex()?)));
    // A unit that has moved finishes first. Stores move after their headquarters, so that they can follow them.
    let has_moved = unfinished.clone().find(|(unit, _)| unit.moved);
    let is_store = |unit: &Unit| unit.kind.store.is_some() && is_hub(overview.view, unit);
    let (unit, here) =
        has_moved.or_else(|| unfinished.min_by_key(|(unit, _)| (TacticalRole::of(unit), is_store(unit))))?;
    Some(unit_order::order_for(overview, unit, here).unwrap_or(Order::Skip { unit: unit.id }))
}
