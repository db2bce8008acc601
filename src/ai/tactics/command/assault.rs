//! Opening an assault. The plan is made again before each order. That is safe, because moving its units into place
//! never makes the plan worse.

use super::assault_force::AssaultForce;
use super::group::UnitGroup;
use super::{battle_value, line_strength, weights};
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::TacticalRole;
use crate::ai::analysis::{best, weights as shared_weights};
use crate::game::rules::command::Lineup;
use crate::game::{Order, Unit};
use crate::grid::Hex;
use crate::sort::StableSort;

/// The next order of the best assault that `group` could join, if it gains `margin` more than separate attacks would.
pub fn open_assault(overview: &BattleOverview, group: &UnitGroup, margin: f64) -> Option<Order> {
    let view = overview.view;
    let leader = group.leader();
    if !overview.intentions.uses.assaults
        || leader.fired
        || !TacticalRole::of(leader).is_line()
        || view.is_shaken(leader.id)
    {
        return None;
    }
    let mut reach = 1;
    if group.can_march() {
        reach += u32::from(leader.kind.movement).min(weights::MAX_JOIN_DISTANCE - 1);
    }

    // A rough count of men and arms picks the few targets that are worth simulating.
    let mut candidates = Vec::new();
    for hex in view.size().within(group.hex, reach) {
        if !can_be_assaulted(overview, hex) {
            continue;
        }
        let Some(force) = AssaultForce::gather(overview, hex, Some(group)) else { continue };
        let lineup = force.lineup();
        let defence: f64 = lineup.units[1].iter().map(|unit| entrenched_strength(overview, unit)).sum();
        let odds = arms_advantage(overview, &lineup) * force.line_strength() / defence.max(1.0);
        let min_chance = min_win_chance(overview, hex);
        if odds >= weights::MIN_ODDS * min_chance / weights::MIN_CHANCE {
            let promise = battle_value::hex_prize(overview, &lineup) * odds.min(2.0);
            candidates.push((promise, min_chance, force));
        }
    }
    candidates.stable_sort_by(|a, b| b.0.total_cmp(&a.0));
    candidates.truncate(weights::TARGETS_TRIED);

    let simulated = candidates.into_iter().filter_map(|(_, min_chance, mut force)| {
        let value = force.trim(1, min_chance)?;
        Some((value.worth, force))
    });
    let (worth, force) = best(simulated)?;
    if worth > margin { force.next_order() } else { None }
}

/// Whether a hex holds enemy troops that are in no battle yet.
fn can_be_assaulted(overview: &BattleOverview, hex: Hex) -> bool {
    let view = overview.view;
    view.enemy_troops_at(hex, overview.side).is_some_and(|enemy| !overview.spares(enemy))
        && view.battle_at(hex).is_none()
        && !view.battles().any(|battle| battle.attackers().any(|attacker| attacker.hex == hex))
}

/// How many defenders one attacker is worth, going by the first attacker in the line and the first unit on the hex.
fn arms_advantage(overview: &BattleOverview, lineup: &Lineup) -> f64 {
    let [attackers, defenders] = &lineup.units;
    let Some(attacker) = attackers.iter().find(|unit| TacticalRole::of(unit).is_line()) else { return 1.0 };
    let Some(defender) = defenders.first() else { return 1.0 };
    let [own, theirs] = lineup.arms(overview.view, attacker, defender);
    (own as f64 / theirs.max(1) as f64).clamp(1.0, weights::MOST_ARMS_ADVANTAGE)
}

fn entrenched_strength(overview: &BattleOverview, unit: &Unit) -> f64 {
    line_strength(overview, [unit]) * (1.0 + weights::ENTRENCHMENT_BONUS * f64::from(unit.entrenchment.level))
}

/// The lowest chance of winning that it accepts. In the last turns, a poor chance of an objective is better than none.
fn min_win_chance(overview: &BattleOverview, hex: Hex) -> f64 {
    let view = overview.view;
    let is_late = view.turn.after(shared_weights::LAST_TURNS).0 >= view.last_turn;
    if is_late && overview.is_objective(hex) { weights::MIN_CHANCE_WHEN_LATE } else { weights::MIN_CHANCE }
}
