//! Completes and fails bonus objectives. Each is judged on its own side's view.

use super::{ObjectiveStatus, ScenarioEvent, conditions};
use crate::content::schema::{BonusObjectiveDef, Id, TestDef};
use crate::game::{Event, PaymentReason, Sim, State};

/// Gives an objective that has not been given, or settles one that is open. Otherwise it does nothing.
pub(super) fn set_status(sim: &mut Sim, id: &Id, status: ObjectiveStatus) {
    let scenario = sim.state.scenario.clone();
    let Some(def) = scenario.objectives.get(id) else { return };
    let Some(side) = scenario.side_named(&def.side) else { return };
    let expected = if status == ObjectiveStatus::Open { None } else { Some(ObjectiveStatus::Open) };
    if sim.state.objective_status(id) != expected {
        return;
    }
    sim.emit(ScenarioEvent::ObjectiveSet { side, objective: id.clone(), status }.into());
    if status == ObjectiveStatus::Completed && def.prestige > 0 {
        sim.emit(Event::Paid { side, prestige: def.prestige.into(), reason: PaymentReason::Objective });
    }
}

/// Settles the open objectives that are decided now.
pub(super) fn settle(sim: &mut Sim) {
    settle_each(sim, |view, def| {
        if has_failed(view, def) {
            Some(ObjectiveStatus::Failed)
        } else if !def.at_end && passes(view, &def.when) {
            Some(ObjectiveStatus::Completed)
        } else {
            None
        }
    });
}

/// Settles every open objective, as the battle ends.
pub(in crate::game) fn settle_at_end(sim: &mut Sim) {
    settle_each(sim, |view, def| {
        let is_completed = passes(view, &def.when) && !has_failed(view, def);
        Some(if is_completed { ObjectiveStatus::Completed } else { ObjectiveStatus::Failed })
    });
}

fn settle_each(sim: &mut Sim, decide: impl Fn(&State, &BonusObjectiveDef) -> Option<ObjectiveStatus>) {
    let scenario = sim.state.scenario.clone();
    for (id, def) in &scenario.objectives {
        if sim.state.objective_status(id) == Some(ObjectiveStatus::Open)
            && let Some(side) = scenario.side_named(&def.side)
            && let Some(status) = decide(sim.view(side), def)
        {
            set_status(sim, id, status);
        }
    }
}

fn has_failed(view: &State, def: &BonusObjectiveDef) -> bool {
    def.by_turn.is_some_and(|deadline| view.turn.0 > deadline) || passes(view, &def.fails)
}

fn passes(view: &State, test: &Option<TestDef>) -> bool {
    test.as_ref().is_some_and(|test| conditions::holds(view, test))
}
