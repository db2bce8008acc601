//! The plans that the marshal tries against its usual one.

use std::collections::BTreeMap;

use crate::ai::players::general::plan::TurnPlan;
use crate::ai::players::general::plan_variation::PlanVariation;
use crate::ai::players::general::tasks::{TaskKind, UnitTask};
use crate::game::{UnitId, View};
use crate::grid::Hex;
use crate::sort::StableSort;

/// Units within this distance of an objective join a concentration on it.
const GATHERING_DISTANCE: u32 = 10;
/// An objective of its own is worth concentrating on if the enemy is this near.
const THREAT_DISTANCE: u32 = 4;

pub fn variations(view: &View, plan: &TurnPlan) -> Vec<PlanVariation> {
    let search = &view.rules().marshal.search;
    let postures = [search.press, search.hold, search.fall_back];
    let mut variations = Vec::from(postures.map(|posture| PlanVariation { posture, ..PlanVariation::USUAL }));
    let concentrations = concentrations(view, plan).into_iter().take(search.concentrations.into());
    variations.extend(concentrations.map(|tasks| PlanVariation { tasks, ..PlanVariation::USUAL }));
    variations
}

/// For each contested objective, new tasks for the units that could turn to it. Those that have most such units close
/// by come first.
fn concentrations(view: &View, plan: &TurnPlan) -> Vec<BTreeMap<UnitId, UnitTask>> {
    let free = plan.tasks.iter().filter(|(_, task)| task.kind != TaskKind::Garrison);
    let free: Vec<(UnitId, Hex, Hex)> =
        free.filter_map(|(&id, task)| Some((id, view.unit(id)?.hex()?, task.goal))).collect();

    let mut options = Vec::new();
    for (goal, place) in view.objectives() {
        let is_own = place.side() == Some(view.side());
        if is_own && plan.distance_to_front(goal) > THREAT_DISTANCE {
            continue;
        }
        let kind = if is_own { TaskKind::Defend } else { TaskKind::Take };
        let mut tasks = BTreeMap::new();
        let mut closeness = 0;
        for &(id, hex, old_goal) in &free {
            if old_goal != goal && hex.distance(goal) <= GATHERING_DISTANCE {
                tasks.insert(id, UnitTask { kind, goal, main_body_distance: 0 });
                closeness += GATHERING_DISTANCE - hex.distance(goal);
            }
        }
        if !tasks.is_empty() {
            options.push((closeness, tasks));
        }
    }
    options.stable_sort_by(|a, b| b.0.cmp(&a.0));
    options.into_iter().map(|(_, tasks)| tasks).collect()
}
