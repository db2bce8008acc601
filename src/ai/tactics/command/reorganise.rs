//! Finding posts for commanders who have none, one change a turn.

use std::collections::BTreeMap;

use super::weights;
use crate::ai::analysis::best;
use crate::ai::analysis::situation::Situation;
use crate::content::{CommanderId, FormationId};
use crate::game::rules::command::{self, ChainOfCommand, CommandOrder, CommandPost, Formation, UnitOrFormation};
use crate::game::{Order, State};

/// The men on the map who are directly in a formation, and all who are under it.
type FormationMen = (f64, f64);

pub fn reorganise(situation: &Situation) -> Option<Order> {
    let view = situation.view;
    let side = situation.side;
    if !command::is_on(view) || !view.pending_reorganisations(side).is_empty() {
        return None;
    }
    let mut strengths: BTreeMap<FormationId, FormationMen> = BTreeMap::new();
    for (unit, _) in view.units_on_map(side).filter(|(unit, _)| command::is_combatant(view, unit)) {
        let men = f64::from(command::men(view, unit));
        for (above, formation) in view.formation_and_parents(unit.formation).enumerate() {
            let (own, all) = strengths.entry(formation.id).or_default();
            (*own, *all) = (*own + if above == 0 { men } else { 0.0 }, *all + men);
        }
    }
    let posted: Vec<CommandPost> = view.formations(side).map(|formation| formation.post).collect();
    let mut spare: Vec<CommanderId> =
        view.commanders(side).map(|(id, _)| id).filter(|&id| !posted.contains(&CommandPost::Held(id))).collect();
    spare.sort_by_key(|&id| view.leadership(CommandPost::Held(id)).penalty);

    let changes = strengths.into_iter().filter_map(|(id, strength)| {
        let formation = view.formation(id)?;
        let nation =
            |id: &&CommanderId| view.scenario.command_owners.commanders[id.0 as usize - 1].map(|(nation, _)| nation);
        let commander = *spare.iter().find(|id| nation(id) == Some(formation.nation))?;
        let options = [
            replace_commander(view, formation, commander, strength),
            split_formation(situation, formation, commander, strength),
        ];
        best(options.into_iter().flatten()).filter(|&(gain, _)| gain >= weights::MIN_REORGANISE_GAIN * strength.1)
    });
    situation.if_legal(best(changes)?.1)
}

/// Gains are in percent of penalty, times men.
fn replace_commander(
    state: &State,
    formation: &Formation,
    commander: CommanderId,
    (own, all): FormationMen,
) -> Option<(f64, CommandOrder)> {
    let [old, new] = [formation.post, CommandPost::Held(commander)].map(|post| state.leadership(post));
    let gain = all * (f64::from(old.penalty) - f64::from(new.penalty))
        + own * weights::TACTICS * (f64::from(new.tactics) - f64::from(old.tactics));
    // A higher command is engaged too seldom to count, unless whole armies share a hex.
    (own > 0.0 || command::is_strategic(state))
        .then_some((gain, CommandOrder::Appoint { formation: formation.id, commander: Some(commander) }))
}

/// Gives a commander as many of an overloaded formation's units as he can manage.
fn split_formation(
    situation: &Situation,
    formation: &Formation,
    commander: CommanderId,
    (own, all): FormationMen,
) -> Option<(f64, CommandOrder)> {
    let view = situation.view;
    let capacity = f64::from(view.rules().command.capacity);
    if !command::is_strategic(view) || own <= capacity {
        return None;
    }
    let mut members = Vec::new();
    let mut load = 0.0;
    for unit in view.units_in(formation.id).filter(|unit| command::is_combatant(view, unit)) {
        let men = f64::from(command::men(view, unit));
        if load + men <= capacity {
            members.push(UnitOrFormation::Unit(unit.id));
            load += men;
        }
    }
    let order = CommandOrder::Form { members, commander: Some(commander) };
    let penalty = |state: &State| 100.0 * ChainOfCommand::of_formation(state, formation.id).mean_penalty().fraction();
    let [old, new] =
        [formation.post, CommandPost::Held(commander)].map(|post| f64::from(view.leadership(post).tactics));
    Some((
        all * (penalty(view) - penalty(&view.reorganised_by(&order).ok()?)) + load * weights::TACTICS * (new - old),
        order,
    ))
}
