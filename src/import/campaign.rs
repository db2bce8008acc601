//! Builds a campaign from another game's labelled steps. Only the steps that play can reach are kept.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::notes::{FileLocation, ImportNote};
use super::text;
use crate::content::schema::{BranchDef, Id, ScenarioDef, StepDef, Verdict};

pub const MAX_STEPS: usize = 900;

/// The steps of a campaign, read one at a time as links lead to them.
#[derive(Default)]
pub struct CampaignBuilder {
    ids: HashMap<String, Id>,
    /// The labels that are linked to but not yet read, each with the location of its first link.
    waiting: Vec<(String, FileLocation)>,
    taken: IndexSet<Id>,
    steps: IndexMap<Id, StepDef>,
}

impl CampaignBuilder {
    fn unused_id(&mut self, wanted: &str) -> Id {
        let id = text::unused_id(wanted, 2, |id| self.taken.contains(id));
        self.taken.insert(id.clone());
        id
    }

    /// The id of the step that the other game calls `label`. A new label is queued to be read.
    pub fn link(&mut self, label: &str, at: &FileLocation) -> Id {
        if let Some(id) = self.ids.get(&label.to_lowercase()) {
            return id.clone();
        }
        let id = self.unused_id(label);
        self.ids.insert(label.to_lowercase(), id.clone());
        self.waiting.push((label.into(), at.clone()));
        id
    }

    /// Adds a step that the other game has no label for.
    pub fn add(&mut self, wanted: &str, step: StepDef) -> Id {
        let id = self.unused_id(wanted);
        self.steps.insert(id.clone(), step);
        id
    }

    /// The id of a plain ending with this verdict, which is added if there is none yet.
    pub fn ending(&mut self, verdict: Verdict) -> Id {
        let bare = StepDef { ending: Some(verdict), ..Default::default() };
        let known = self.steps.iter().find(|(_, step)| **step == bare).map(|(id, _)| id.clone());
        known.unwrap_or_else(|| self.add(&format!("end_{verdict}"), bare))
    }

    /// Reads the step `first`, and every step that it leads to, by calling `read` with each label.
    pub fn build(
        first: &str,
        at: &FileLocation,
        mut read: impl FnMut(&mut Self, &str, &FileLocation) -> Result<StepDef, ImportNote>,
    ) -> Result<IndexMap<Id, StepDef>, ImportNote> {
        let mut steps_builder = Self::default();
        steps_builder.link(first, at);
        while let Some((label, at)) = steps_builder.waiting.pop() {
            if steps_builder.taken.len() > MAX_STEPS {
                return Err(at.note(format!("a campaign may have {MAX_STEPS} steps")));
            }
            let mut step = read(&mut steps_builder, &label, &at)?;
            if step.scenario.is_some() {
                // A battle must say what follows a minor victory and a defeat.
                let mut end =
                    |verdict| BranchDef { next: steps_builder.ending(verdict), prestige: 0, debriefing: String::new() };
                if step.minor.is_none() {
                    step.minor = Some(step.major.clone().unwrap_or_else(|| end(Verdict::Minor)));
                }
                step.defeat.get_or_insert_with(|| end(Verdict::Defeat));
            }
            steps_builder.steps.insert(steps_builder.ids[&label.to_lowercase()].clone(), step);
        }
        let Self { taken, mut steps, .. } = steps_builder;
        if steps.values().all(|step| step.scenario.is_none()) {
            return Err(at.note("the campaign leads to no battle from here"));
        }
        steps.sort_by_key(|id, _| taken.get_index_of(id));
        Ok(steps)
    }
}

/// Whether this side has deployment hexes, or units that a core army would replace.
pub fn has_room_for_core(battle: &ScenarioDef, side: &Id) -> bool {
    let side = &battle.sides[side];
    let is_post = |unit: &crate::content::schema::UnitDef| {
        unit.core && !unit.keeps_post && unit.nation.as_ref().is_some_and(|nation| side.nations.contains(nation))
    };
    !side.deployment.is_empty() || battle.units.iter().any(is_post)
}
