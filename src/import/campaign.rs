//! What the two games' campaigns have in common: labelled steps, of which only those that play can reach are kept.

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
    /// Each label that has been linked to, and where it first was.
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

    /// The id of the step with a label of the other game's.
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

    /// The ending that says no more than how things turned out.
    pub fn ending(&mut self, verdict: Verdict) -> Id {
        let bare = StepDef { ending: Some(verdict), ..Default::default() };
        let known = self.steps.iter().find(|(_, step)| **step == bare).map(|(id, _)| id.clone());
        known.unwrap_or_else(|| self.add(&format!("end_{verdict}"), bare))
    }

    /// Reads the step `first` and all that it leads to.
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
                let mut end =
                    |verdict| BranchDef { next: steps_builder.ending(verdict), prestige: 0, debriefing: String::new() };
                step.minor = step.minor.or_else(|| step.major.clone()).or_else(|| Some(end(Verdict::Minor)));
                step.defeat = step.defeat.or_else(|| Some(end(Verdict::Defeat)));
            }
            steps_builder.steps.insert(steps_builder.ids[&label.to_lowercase()].clone(), step);
        }
        let Self { taken, mut steps, .. } = steps_builder;
        if steps.values().all(|step| step.scenario.is_none()) {
            return Err(at.note("the campaign leads to no battle from here"));
        }
        steps.sort_by_cached_key(|id, _| taken.get_index_of(id));
        Ok(steps)
    }
}

/// Whether a core army would have anywhere to stand on this side.
pub fn has_room_for_core(battle: &ScenarioDef, side: &Id) -> bool {
    let side = &battle.sides[side];
    let is_post = |unit: &crate::content::schema::UnitDef| {
        unit.core && !unit.keeps_post && unit.nation.as_ref().is_some_and(|nation| side.nations.contains(nation))
    };
    !side.deployment.is_empty() || battle.units.iter().any(is_post)
}
