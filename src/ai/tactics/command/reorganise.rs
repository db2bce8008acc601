//! Appointing the commanders who have no formation. It makes at most one change a turn.

use std::collections::BTreeMap;

use super::weights;
use crate::ai::analysis::best;
use crate::ai::analysis::overview::BattleOverview;
use crate::content::{CommanderId, FormationId};
use crate::game::rules::command::{self, ChainOfCommand, CommandOrder, CommandPost, Formation, UnitOrFormation};
use crate::game::{Order, State};
use crate::sort::StableSort;

/// The men of a formation that are on the map.
#[derive(Clone, Copy, Default)]
struct FormationMen {
    /// In the units directly under it.
    own: f64,
    /// In all the units under it, at any depth.
    all: f64,
}

pub fn reorganise(overview: &BattleOverview) -> Option<Order> {
    let view = overview.view;
    let side = overview.side;
    if !command::is_on(view) || !view.pending_reorganisations(side).is_empty() {
        return None;
    }

    let mut men_by_formation: BTreeMap<FormationId, FormationMen> = BTreeMap::new();
    for (unit, _) in view.units_on_map(side).filter(|(unit, _)| command::is_combatant(view, unit)) {
        let men = f64::from(command::men(view, unit));
        for (level, formation) in view.formation_and_parents(unit.formation).enumerate() {
            let total = men_by_formation.entry(formation.id).or_default();
            total.all += men;
            if level == 0 {
                total.own += men;
            }
        }
    }

    let posts: Vec<CommandPost> = view.formations(side).map(|formation| formation.post).collect();
    let mut spare: Vec<CommanderId> = view.commanders(side).map(|(id, _)| id).collect();
    spare.retain(|&id| !posts.contains(&CommandPost::Held(id)) && view.journey_of(id).is_none());
    spare.stable_sort_by_key(|&id| view.leadership(CommandPost::Held(id)).penalty);
    let nation_of =
        |id: CommanderId| view.scenario.command_owners.commanders[id.0 as usize - 1].map(|(nation, _)| nation);

    let changes = men_by_formation.into_iter().filter_map(|(id, men)| {
        if view.commander_bound_for(id).is_some() {
            return None;
        }
        let formation = view.formation(id)?;
        let commander = *spare.iter().find(|&&id| nation_of(id) == Some(formation.nation))?;
        let replacement = replace_commander(view, formation, commander, men);
        let split = split_formation(overview, formation, commander, men);
        best(replacement.into_iter().chain(split)).filter(|&(gain, _)| gain >= weights::MIN_REORGANISE_GAIN * men.all)
    });
    let (_, order) = best(changes)?;
    overview.if_legal(order)
}

/// Puts `commander` in charge of the formation. The gain is the percentage of penalty saved, times the men affected.
fn replace_commander(
    state: &State,
    formation: &Formation,
    commander: CommanderId,
    men: FormationMen,
) -> Option<(f64, CommandOrder)> {
    // A formation with no units of its own seldom leads a battle, unless whole armies share a hex.
    if men.own <= 0.0 && !command::is_strategic(state) {
        return None;
    }
    let old = state.leadership(formation.post);
    let new = state.leadership(CommandPost::Held(commander));
    let penalty_gain = men.all * (f64::from(old.penalty) - f64::from(new.penalty));
    let tactics_gain = men.own * weights::TACTICS * (f64::from(new.tactics) - f64::from(old.tactics));
    Some((penalty_gain + tactics_gain, CommandOrder::Appoint { formation: formation.id, commander: Some(commander) }))
}

/// Gives `commander` as many of an overloaded formation's units as one commander can lead.
fn split_formation(
    overview: &BattleOverview,
    formation: &Formation,
    commander: CommanderId,
    men: FormationMen,
) -> Option<(f64, CommandOrder)> {
    let view = overview.view;
    let capacity = f64::from(command::capacity(view));
    if !command::is_strategic(view) || men.own <= capacity {
        return None;
    }
    let mut members = Vec::new();
    let mut load = 0.0;
    for unit in view.units_in(formation.id).filter(|unit| command::is_combatant(view, unit)) {
        let unit_men = f64::from(command::men(view, unit));
        if load + unit_men <= capacity {
            members.push(UnitOrFormation::Unit(unit.id));
            load += unit_men;
        }
    }
    let order = CommandOrder::Form { members, commander: Some(commander) };

    let penalty = |state: &State| 100.0 * ChainOfCommand::of_formation(state, formation.id).mean_penalty().fraction();
    let penalty_gain = men.all * (penalty(view) - penalty(&view.reorganised_by(&order).ok()?));
    let old_tactics = f64::from(view.leadership(formation.post).tactics);
    let new_tactics = f64::from(view.leadership(CommandPost::Held(commander)).tactics);
    Some((penalty_gain + load * weights::TACTICS * (new_tactics - old_tactics), order))
}
