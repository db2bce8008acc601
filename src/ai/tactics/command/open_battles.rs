//! Open battles: each is fed with reserves, left, or allowed to go on.

use super::assault_force::AssaultForce;
use super::battle_value::BattleValue;
use super::weights;
use crate::ai::analysis::situation::Situation;
use crate::ai::analysis::weights as shared_weights;
use crate::game::Order;
use crate::game::rules::command::{CommandOrder, HexBattle, Lineup, Participant};

/// An order for the first battle that has had none in this half-turn. To let one go on, a unit in it is skipped.
pub fn next_order(situation: &Situation) -> Option<Order> {
    let view = situation.view;
    let side = situation.side;
    let is_seen_to = |one: &Participant| one.newly_joined || view.unit(one.unit).is_none_or(|unit| unit.skipped);
    view.battles().filter(|battle| !battle.engaged(side).any(is_seen_to)).find_map(|battle| {
        let carry_on = Order::Skip { unit: battle.engaged(side).next()?.unit };
        reinforce_or_withdraw(situation, battle).or_else(|| situation.if_legal(carry_on))
    })
}

fn reinforce_or_withdraw(situation: &Situation, battle: &HexBattle) -> Option<Order> {
    let alone = BattleValue::of(situation, &Lineup::of_battle(situation.view, battle));
    let reinforced = AssaultForce::gather(situation, battle.hex, None).and_then(|mut force| {
        let helps = force.trim(0, weights::WITHDRAW_CHANCE)?.worth > alone.worth.max(0.0) + shared_weights::MIN_GAIN;
        force.next_order().filter(|_| helps)
    });
    let is_lost = alone.chance < weights::WITHDRAW_CHANCE && alone.worth < 0.0;
    let leave = CommandOrder::Withdraw { members: Vec::new(), hex: battle.hex };
    reinforced.or_else(|| situation.if_legal(leave).filter(|_| is_lost))
}
