//! Opening a battle. The plan is made afresh at each step, and grows no worse as its troops come into place.

use super::assault_force::AssaultForce;
use super::group::UnitGroup;
use super::{battle_value, line_strength, weights};
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::situation::Situation;
use crate::ai::analysis::{best, weights as shared_weights};
use crate::game::Order;
use crate::grid::Hex;

/// The next step of the best assault that `body` could take part in, if any beats fighting apart by `margin`.
pub fn open_assault(situation: &Situation, group: &UnitGroup, margin: f64) -> Option<Order> {
    let view = situation.view;
    let leader = group.leader();
    if leader.fired || !TacticalRole::of(leader).is_line() || view.is_shaken(leader.id) {
        return None;
    }
    let reach =
        1 + if group.can_march() { u32::from(leader.kind.movement).min(weights::MAX_JOIN_DISTANCE - 1) } else { 0 };
    let is_target = |&hex: &Hex| {
        view.enemy_troops_at(hex, situation.side).is_some()
            && view.battle_at(hex).is_none()
            && !view.battles().any(|battle| battle.attackers().any(|one| one.hex == hex))
    };
    let promising = view.size().within(group.hex, reach).filter(is_target).filter_map(|hex| {
        let force = AssaultForce::gather(situation, hex, Some(group))?;
        let lineup = force.lineup();
        let works = |unit: &crate::game::Unit| 1.0 + weights::ENTRENCHMENT_BONUS * f64::from(unit.entrenchment.level);
        let defence: f64 = lineup.units[1].iter().map(|unit| line_strength(situation, [unit]) * works(unit)).sum();
        let odds = force.line_strength() / defence.max(1.0);
        let least = min_win_chance(situation, hex);
        let promise = battle_value::hex_prize(situation, &lineup) * odds.min(2.0);
        (odds >= weights::MIN_ODDS * least / weights::MIN_CHANCE).then_some((promise, least, force))
    });
    let mut promising: Vec<_> = promising.collect();
    promising.sort_by(|a, b| b.0.total_cmp(&a.0));
    let tried = promising.into_iter().take(weights::TARGETS_TRIED);
    let weighed = tried.filter_map(|(_, least, mut force)| Some((force.trim(1, least)?.worth, force)));
    best(weighed).filter(|&(worth, _)| worth > margin)?.1.next_order()
}

/// With a few turns left, a poor chance of an objective is better than none.
fn min_win_chance(situation: &Situation, hex: Hex) -> f64 {
    let view = situation.view;
    let is_late = view.turn.after(shared_weights::LAST_TURNS).0 >= view.scenario.turns;
    if is_late && situation.is_objective(hex) { weights::MIN_CHANCE_WHEN_LATE } else { weights::MIN_CHANCE }
}
