//! Clearing a hex beside an objective for a unit that can storm it. Tanks usually get there first, can do nothing
//! against entrenched infantry, and would leave the engineers no hex to attack from.

use super::advice::{Advice, AdviceReason};
use super::hex_score::HexScorer;
use super::moves::moves_by_score;
use super::quick_combat::{AttackResult, SupportFire};
use super::sector::{Sector, SectorEnemy, SectorUnit};
use crate::game::Order;
use crate::game::rules::classic::combat::FightTerrain;
use crate::grid::Hex;

/// Larger than any hex's score, so that the unit leaves its hex if it can.
const BLOCKING_PENALTY: f64 = 1e6;
/// An objective is worth an attack that loses this many more points than it kills.
const ACCEPTED_DEFICIT: f64 = 1.0;

/// The move of a unit that is in the way of a better attacker.
pub fn next_order<'a>(sector: &'a Sector<'a>) -> Option<Advice> {
    if sector.weights.attack.make_way == 0 {
        return None;
    }
    let holds_objective =
        |foe: &&SectorEnemy| foe.unit.is_some() && foe.profile.on_land() && sector.overview.is_objective(foe.hex);
    for holder in sector.enemies.iter().filter(holds_objective) {
        for blocker in &sector.friends {
            if is_in_the_way(sector, blocker, holder)
                && let Some(to) = hex_out_of_the_way(sector, blocker)
            {
                let order = Order::Move { unit: blocker.unit.id, to };
                return Some(Advice { order, reason: AdviceReason::MakeWay { goal: holder.hex } });
            }
        }
    }
    None
}

fn is_free_to_move(sector: &Sector, friend: &SectorUnit) -> bool {
    friend.is_member && friend.role.is_line() && !friend.is_settled() && moves_by_score(sector, friend)
}

fn attack_result(sector: &Sector, friend: &SectorUnit, holder: &SectorEnemy) -> AttackResult {
    if friend.unit.fired || !friend.profile.would_attack(&holder.profile) {
        return AttackResult::default();
    }
    let terrain = FightTerrain::of(sector.view, holder.hex);
    friend.profile.attack_result(sector.rules, &holder.profile, terrain, 1, SupportFire::default())
}

fn is_in_the_way(sector: &Sector, blocker: &SectorUnit, holder: &SectorEnemy) -> bool {
    let is_beside = blocker.hex.distance(holder.hex) == 1;
    if !is_beside || !is_free_to_move(sector, blocker) || sector.overview.is_objective(blocker.hex) {
        return false;
    }
    let own = attack_result(sector, blocker, holder);
    if own.dealt > own.taken {
        return false;
    }
    let kills_wanted = own.dealt + f64::from(sector.weights.attack.make_way);
    sector.friends.iter().any(|other| {
        let distance = other.hex.distance(holder.hex);
        let is_one_move_away = distance > 1 && distance <= u32::from(other.unit.kind.movement) + 1;
        if !is_one_move_away || !is_free_to_move(sector, other) {
            return false;
        }
        let result = attack_result(sector, other, holder);
        let is_better = result.dealt >= kills_wanted && result.taken <= result.dealt + ACCEPTED_DEFICIT;
        is_better && needs_hex(sector, other, blocker.hex, holder.hex)
    })
}

/// Whether the unit could attack `target` from `hex` if that were free, and can from no other.
fn needs_hex(sector: &Sector, attacker: &SectorUnit, hex: Hex, target: Hex) -> bool {
    let reach = sector.reach(attacker);
    let has_another = target.within(1).any(|other| reach.contains(other) && !reach.rides_to(other));
    !has_another && reach.could_walk_to(hex)
}

fn hex_out_of_the_way<'a>(sector: &'a Sector<'a>, blocker: &'a SectorUnit<'a>) -> Option<Hex> {
    let here = blocker.hex;
    let (_, to) = HexScorer::new(sector, blocker).best_hex(|hex| if hex == here { -BLOCKING_PENALTY } else { 0.0 });
    (to != here).then_some(to)
}
