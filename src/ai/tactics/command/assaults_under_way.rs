//! Battles that are under way: reinforcing them, withdrawing from them, or letting them go on.

use super::assault_force::AssaultForce;
use super::battle_value::BattleValue;
use super::weights;
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::weights as shared_weights;
use crate::content::schema::DefenceOrder;
use crate::game::Order;
use crate::game::rules::command::{CommandOrder, HexBattle, Lineup, Participant};

/// An order for the first battle that has had none in this half-turn. Skipping one of its units marks a battle that is
/// to go on unchanged.
pub fn next_order(overview: &BattleOverview) -> Option<Order> {
    let view = overview.view;
    let side = overview.side;
    let has_had_order = |one: &Participant| one.newly_joined || view.unit(one.unit).is_none_or(|unit| unit.skipped);
    view.battles().filter(|battle| !battle.engaged(side).any(has_had_order)).find_map(|battle| {
        let carry_on = Order::Skip { unit: battle.engaged(side).next()?.unit };
        reinforce_or_withdraw(overview, battle).or_else(|| overview.if_legal(carry_on))
    })
}

fn reinforce_or_withdraw(overview: &BattleOverview, battle: &HexBattle) -> Option<Order> {
    let lineup = Lineup::of_battle(overview.view, battle);
    let unaided = BattleValue::of(overview, &lineup);
    if let Some(mut force) = AssaultForce::gather(overview, battle.hex, None)
        && let Some(reinforced) = force.trim(0, weights::WITHDRAW_CHANCE)
        && reinforced.worth > unaided.worth.max(0.0) + shared_weights::MIN_GAIN
        && let Some(order) = force.next_order()
    {
        return Some(order);
    }
    // Troops that were told to hold or to delay are there to gain time, even in a battle that they will lose.
    let is_gaining_time = battle.attacker != overview.side
        && matches!(lineup.defence_order(overview.view), DefenceOrder::Hold | DefenceOrder::Delay);
    if unaided.chance < weights::WITHDRAW_CHANCE && unaided.worth < 0.0 && !is_gaining_time {
        return overview.if_legal(CommandOrder::Withdraw { members: Vec::new(), hex: battle.hex });
    }
    None
}
