//! Opening a battle. The plan is made afresh at each step, and grows no worse as its troops come into place.

use super::body::Body;
use super::party::Force;
use super::{bayonets, stake, weights};
use crate::ai::greedy::role::Role;
use crate::ai::greedy::situation::Situation;
use crate::ai::greedy::{best, weights as usual};
use crate::game::Order;
use crate::grid::Hex;

/// The next step of the best assault that `body` could take part in, if any beats fighting apart by `margin`.
pub fn open(situation: &Situation, body: &Body, margin: f64) -> Option<Order> {
    let (view, leader) = (situation.view, body.leader());
    if leader.fired || !Role::of(leader).is_line() || view.is_shaken(leader.id) {
        return None;
    }
    let reach = 1 + if body.can_march() { u32::from(leader.kind.movement).min(weights::CALL - 1) } else { 0 };
    let is_target = |&hex: &Hex| {
        view.enemy_troops_at(hex, situation.side).is_some()
            && view.battle_at(hex).is_none()
            && !view.battles().any(|battle| battle.assailants().any(|one| one.hex == hex))
    };
    let promising = view.size().within(body.hex, reach).filter(is_target).filter_map(|hex| {
        let force = Force::gather(situation, hex, Some(body))?;
        let lineup = force.lineup();
        let works = |unit: &crate::game::Unit| 1.0 + weights::WORKS * f64::from(unit.entrenchment.level);
        let defence: f64 = lineup.units[1].iter().map(|unit| bayonets(situation, [unit]) * works(unit)).sum();
        let odds = force.bayonets() / defence.max(1.0);
        let least = least_chance(situation, hex);
        let promise = stake::prize(situation, &lineup) * odds.min(2.0);
        (odds >= weights::LEAST_ODDS * least / weights::LEAST_CHANCE).then_some((promise, least, force))
    });
    let mut promising: Vec<_> = promising.collect();
    promising.sort_by(|a, b| b.0.total_cmp(&a.0));
    let tried = promising.into_iter().take(weights::TARGETS);
    let weighed = tried.filter_map(|(_, least, mut force)| Some((force.trim(1, least)?.worth, force)));
    best(weighed).filter(|&(worth, _)| worth > margin)?.1.next_order()
}

/// With a few turns left, a poor chance of an objective is better than none.
fn least_chance(situation: &Situation, hex: Hex) -> f64 {
    let view = situation.view;
    let is_late = view.turn.after(usual::LAST_TURNS).0 >= view.scenario.turns;
    if is_late && situation.is_objective(hex) { weights::LAST_CHANCE } else { weights::LEAST_CHANCE }
}
