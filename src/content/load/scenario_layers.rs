//! Merges a scenario's files: the original, and the changes that mods make to it.

use std::collections::BTreeMap;

use super::list_changes::{self, LISTS};
use super::tree::TomlNode;
use crate::content::checks::validate;
use crate::content::diagnostics::source::SourceSpan;
use crate::content::schema::json_schema::{SCENARIO, SCENARIO_FILE, required};
use crate::content::{Diagnostic, Diagnostics, Scenario, Side};

/// Whether a file is a scenario by itself, and not only changes to one.
pub(crate) fn is_full_scenario(layer: &TomlNode) -> bool {
    required(&SCENARIO).all(|wanted| layer.entries().any(|(key, _)| key.eq_ignore_ascii_case(wanted)))
}

/// What later files did to the scenario's units and places.
#[derive(Default)]
pub(crate) struct LayerChanges {
    /// For each list with entries added, changed or removed, where the last file does so.
    pub changed: BTreeMap<&'static str, SourceSpan>,
    /// The units as the first file lists them.
    first_units: Vec<TomlNode>,
    /// Where a later file last replaces or changes the units.
    units_altered_at: Option<SourceSpan>,
    /// A warning for each list that a later file replaces with a much shorter one.
    shortened: Vec<Diagnostic>,
}

/// Validates a scenario's files and merges them in order. A file that is a full scenario replaces all before it.
pub(crate) fn merge_layers(mut layers: Vec<TomlNode>, diagnostics: &mut Diagnostics) -> (TomlNode, LayerChanges) {
    let lowest = layers.iter().rposition(is_full_scenario).unwrap_or(0);
    let mut history = LayerChanges::default();
    let mut stacked: Option<TomlNode> = None;
    for mut layer in layers.drain(lowest..) {
        validate::check_values(&mut layer, &SCENARIO_FILE, diagnostics);
        layer.split_off(&["format"]);
        let changes = LISTS.map(|list| layer.split_off(&list.keys()));
        let is_overlay = stacked.is_some();
        let mut tree = match stacked {
            None => {
                history.first_units = layer.at("units").items().to_vec();
                layer
            }
            Some(mut under) => {
                history.note_replacements(&under, &layer);
                under.merge(layer);
                under
            }
        };
        for (list, changes) in LISTS.iter().zip(&changes) {
            let Some(span) = list.apply(changes, &mut tree, diagnostics) else { continue };
            if is_overlay && list.key == list_changes::UNITS.key {
                history.units_altered_at = Some(span.clone());
            }
            history.changed.insert(list.key, span);
        }
        stacked = Some(tree);
    }
    (stacked.expect("a scenario has a file"), history)
}

impl LayerChanges {
    fn note_replacements(&mut self, under: &TomlNode, over: &TomlNode) {
        for list in LISTS {
            let Some(new) = over.get(list.key).filter(|new| !new.is_invalid()) else { continue };
            self.changed.remove(list.key);
            if list.key == list_changes::UNITS.key {
                self.units_altered_at = Some(new.key.clone());
            }
            let before = under.at(list.key).items().len();
            let after = new.items().len();
            if after * 2 < before {
                let message = format!("this list of {after} replaces all {before} of the scenario's {}", list.key);
                self.shortened.push(Diagnostic::warning(&new.key, message).remedy(how_to_change(&list)));
            }
        }
    }

    /// Reports a side that later files left with no units, and lists that they shortened. `scenario` has no errors.
    pub fn report_removed_entries(&self, scenario: &Scenario, diagnostics: &mut Diagnostics) {
        for side in Side::BOTH {
            let had_units = self.first_units.iter().any(|unit| side_of(unit, scenario) == Some(side));
            let has_units = scenario.placements.iter().any(|unit| unit.side == side);
            if !had_units || has_units {
                continue;
            }
            let Some(span) = &self.units_altered_at else { continue };
            let message = format!("this leaves `{}` with no army", scenario.sides.keys()[side as usize]);
            let remedy = if self.changed.contains_key(list_changes::UNITS.key) {
                "keep one of its units, or add one".into()
            } else {
                how_to_change(&list_changes::UNITS)
            };
            diagnostics.push(Diagnostic::error(span, message).remedy(remedy));
        }
        if !diagnostics.has_errors() {
            for warning in &self.shortened {
                diagnostics.push(warning.clone());
            }
        }
    }
}

fn how_to_change(list: &list_changes::ChangeableList) -> String {
    let list_changes::ChangeableList { key, add, change, remove, .. } = list;
    format!("`{key}` replaces the whole list: to keep the rest, use `{add}`, `{change}` or `{remove}`")
}

/// The side of a unit as a file lists it.
fn side_of(unit: &TomlNode, scenario: &Scenario) -> Option<Side> {
    let nation = match unit.get("nation") {
        Some(nation) => scenario.catalog.nation_named(nation.text()?),
        None => scenario.catalog.unit_type(unit.get("type")?.text()?)?.sold_to,
    };
    scenario.side_of(nation?)
}
