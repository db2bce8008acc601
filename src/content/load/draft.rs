//! A scenario's files, laid over one another and over the game data.

use std::path::PathBuf;
use std::sync::Arc;

use super::id_clashes;
use super::mod_folder::newer_file_format;
use super::scenario_layers::{LayerChanges, merge_layers};
use super::tree::TomlNode;
use crate::content::checks::audit;
use crate::content::schema::{CatalogDef, Id};
use crate::content::{Diagnostics, Scenario};

/// A scenario as far as it could be built, with where each of its values is written.
pub(crate) struct ScenarioDraft {
    pub scenario: Option<Scenario>,
    pub tree: TomlNode,
    pub history: LayerChanges,
    pub diagnostics: Diagnostics,
}

impl ScenarioDraft {
    /// `own_files` are the data files of the mods that the scenario's files lie in. `revise` may change the
    /// scenario's tree before it is resolved.
    pub fn assemble(
        id: Id,
        layers: Vec<TomlNode>,
        mut data: TomlNode,
        own_files: &[&PathBuf],
        mut diagnostics: Diagnostics,
        revise: impl FnOnce(&mut TomlNode),
    ) -> Self {
        if let Some((newer, layer)) =
            layers.iter().find_map(|layer| Some((newer_file_format(layer, "scenario")?, layer)))
        {
            diagnostics.push(newer);
            return Self { scenario: None, tree: layer.clone(), history: LayerChanges::default(), diagnostics };
        }
        let torn = layers.iter().any(|layer| diagnostics.is_truncated(&layer.span));
        let (mut tree, history) = merge_layers(layers, &mut diagnostics);
        revise(&mut tree);
        id_clashes::merge_data(&mut data, tree.split_off(&CatalogDef::KEYS), own_files, &mut diagnostics);
        let scenario = if torn { None } else { Scenario::build(id, &mut tree, data, &mut diagnostics) };
        if let Some(scenario) = scenario.as_ref().filter(|_| !diagnostics.has_errors()) {
            history.report_losses(scenario, &mut diagnostics);
        }
        Self { scenario, tree, history, diagnostics }
    }

    /// The scenario, which keeps the warnings about it for whoever starts a game of it.
    pub fn finish(mut self) -> Result<Arc<Scenario>, Diagnostics> {
        if let Some(scenario) = self.scenario.as_mut().filter(|_| !self.diagnostics.has_errors()) {
            audit::run_without_searches(scenario, &self.tree, &mut self.diagnostics);
            scenario.warnings = self.diagnostics.clone();
        }
        self.finish_without_warnings()
    }

    pub fn finish_without_warnings(self) -> Result<Arc<Scenario>, Diagnostics> {
        self.diagnostics.into_result(self.scenario.map(Arc::new))
    }
}
