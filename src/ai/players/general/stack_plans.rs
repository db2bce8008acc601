//! Where the general sends its stacks, when that is not where the shared tactics would: against an objective that the
//! enemy has left weak, and against the road that feeds the enemy's army.

use std::collections::BTreeMap;

use super::tasks::{TaskKind, UnitTask};
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::content::schema::{Class, Domain, Feature, Stance};
use crate::game::rules::{command, logistics};
use crate::game::{Unit, UnitId};
use crate::grid::Hex;

/// Raiders keep this far from the enemies that they know of.
const RAID_CLEARANCE: u32 = 3;
/// A raid is made only by cavalry that is within this many moves of the road.
const RAID_MOVES: u32 = 3;

pub fn goals(overview: &BattleOverview, tasks: &BTreeMap<UnitId, UnitTask>) -> BTreeMap<UnitId, Hex> {
    let view = overview.view;
    let mut goals = BTreeMap::new();
    // An attacker's stacks already make for every objective that it lacks.
    if !command::is_strategic(view) || overview.stance != Stance::Defend {
        return goals;
    }
    for (&unit, task) in tasks {
        if task.kind == TaskKind::Take {
            goals.insert(unit, task.goal);
        }
    }

    if logistics::is_on(view) && view.rules().general.uses.raids {
        let raiders =
            overview.troops().filter(|(unit, _)| unit.kind.is(Class::Cavalry) && overview.is_free_to_plan(unit));
        for (unit, hex) in raiders {
            let nearest = supply_road(overview, unit).into_iter().min_by_key(|on| on.distance(hex));
            if let Some(goal) = nearest.filter(|goal| goal.distance(hex) <= RAID_MOVES * u32::from(speed(unit))) {
                goals.entry(unit.id).or_insert(goal);
            }
        }
    }
    goals
}

/// The unguarded hexes of the way from the enemy's largest stack in sight to the nearest of its ports.
fn supply_road(overview: &BattleOverview, raider: &Unit) -> Vec<Hex> {
    let view = overview.view;
    let enemy = overview.side.enemy();
    let mut men: BTreeMap<Hex, u32> = BTreeMap::new();
    for (unit, hex) in overview.enemy_troops().filter(|(unit, _)| TacticalRole::of(unit).is_line()) {
        *men.entry(hex).or_default() += unit.men();
    }
    let Some((&army, _)) = men.iter().max_by_key(|&(_, men)| men) else { return Vec::new() };
    let ports: Vec<Hex> = view.places.keys().copied().filter(|&hex| view.owns(enemy, hex, Feature::Port)).collect();
    let mut road = overview.distances.to_goals(view, &raider.kind, &ports).path_to(army).unwrap_or_default();

    let remembered = view.remembered_enemies().map(|sighting| sighting.contact.hex);
    let in_sight = overview.enemies.iter().filter(|(unit, _)| unit.domain() == Domain::Land).map(|&(_, hex)| hex);
    let guards: Vec<Hex> = remembered.chain(in_sight).collect();
    road.retain(|hex| guards.iter().all(|guard| guard.distance(*hex) >= RAID_CLEARANCE));
    road
}
