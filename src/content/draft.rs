//! A scenario's files, laid over one another and over the game data.

use std::sync::Arc;

use super::folder::newer_alone;
use super::json_schema::{SCENARIO, SCENARIO_FILE, required};
use super::schema::{CatalogDef, Id};
use super::tree::Node;
use super::{Problems, Scenario, shape};

/// Whether a file is a scenario by itself, and not only changes to one.
pub(super) fn is_whole(layer: &Node) -> bool {
    required(&SCENARIO).all(|wanted| layer.entries().any(|(key, _)| key.eq_ignore_ascii_case(wanted)))
}

/// Checks a scenario's files and lays them over one another. One that is a whole scenario by itself
/// replaces those under it.
pub(super) fn stack(mut layers: Vec<Node>, problems: &mut Problems) -> Node {
    let whole = layers.iter().rposition(is_whole);
    let checked = layers.drain(whole.unwrap_or(0)..).map(|mut layer| {
        shape::check_values(&mut layer, &SCENARIO_FILE, problems);
        layer
    });
    let stacked = checked.reduce(|mut under, over| {
        under.merge(over);
        under
    });
    stacked.expect("a scenario has a file")
}

/// A scenario as far as it could be built, with where each of its values is written.
pub(super) struct Draft {
    pub scenario: Option<Scenario>,
    pub tree: Node,
    pub problems: Problems,
}

impl Draft {
    /// `revise` may change the scenario's tree before it is resolved.
    pub fn assemble(
        id: Id,
        layers: Vec<Node>,
        mut data: Node,
        mut problems: Problems,
        revise: impl FnOnce(&mut Node),
    ) -> Self {
        if let Some((newer, layer)) = layers.iter().find_map(|layer| Some((newer_alone(layer, "scenario")?, layer))) {
            problems.push(newer);
            return Self { scenario: None, tree: layer.clone(), problems };
        }
        let torn = layers.iter().any(|layer| problems.is_torn(&layer.span));
        let mut tree = stack(layers, &mut problems);
        revise(&mut tree);
        data.merge(tree.split_off(&CatalogDef::KEYS));
        let scenario = if torn { None } else { Scenario::build(id, &mut tree, data, &mut problems) };
        Self { scenario, tree, problems }
    }

    pub fn finish(self) -> Result<Arc<Scenario>, Problems> {
        self.problems.or_value(self.scenario.map(Arc::new))
    }
}
