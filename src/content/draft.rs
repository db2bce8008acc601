//! A scenario's files, laid over one another and over the game data.

use std::path::PathBuf;
use std::sync::Arc;

use super::folder::newer_alone;
use super::scenario_layers::{History, stack};
use super::schema::{CatalogDef, Id};
use super::tree::Node;
use super::{Problems, Scenario, audit, id_clashes};

/// A scenario as far as it could be built, with where each of its values is written.
pub(super) struct Draft {
    pub scenario: Option<Scenario>,
    pub tree: Node,
    pub history: History,
    pub problems: Problems,
}

impl Draft {
    /// `own_files` are the data files of the mods that the scenario's files lie in. `revise` may change the
    /// scenario's tree before it is resolved.
    pub fn assemble(
        id: Id,
        layers: Vec<Node>,
        mut data: Node,
        own_files: &[&PathBuf],
        mut problems: Problems,
        revise: impl FnOnce(&mut Node),
    ) -> Self {
        if let Some((newer, layer)) = layers.iter().find_map(|layer| Some((newer_alone(layer, "scenario")?, layer))) {
            problems.push(newer);
            return Self { scenario: None, tree: layer.clone(), history: History::default(), problems };
        }
        let torn = layers.iter().any(|layer| problems.is_torn(&layer.span));
        let (mut tree, history) = stack(layers, &mut problems);
        revise(&mut tree);
        id_clashes::lay_over(&mut data, tree.split_off(&CatalogDef::KEYS), own_files, &mut problems);
        let scenario = if torn { None } else { Scenario::build(id, &mut tree, data, &mut problems) };
        if let Some(scenario) = scenario.as_ref().filter(|_| !problems.has_errors()) {
            history.report_losses(scenario, &mut problems);
        }
        Self { scenario, tree, history, problems }
    }

    /// The scenario, which keeps the warnings about it for whoever starts a game of it.
    pub fn finish(mut self) -> Result<Arc<Scenario>, Problems> {
        if let Some(scenario) = self.scenario.as_mut().filter(|_| !self.problems.has_errors()) {
            audit::run_without_searches(scenario, &self.tree, &mut self.problems);
            scenario.warnings = self.problems.clone();
        }
        self.finish_without_warnings()
    }

    pub fn finish_without_warnings(self) -> Result<Arc<Scenario>, Problems> {
        self.problems.or_value(self.scenario.map(Arc::new))
    }
}
