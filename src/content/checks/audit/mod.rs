//! Warnings about a scenario that loads but cannot be played as intended. Some need slow searches of the map, so only
//! `salient check` and the editor run those.

mod events;
mod reachability;
mod victory;

use crate::content::load::tree::TomlNode;
use crate::content::schema::PlaceDef;
use crate::content::{Diagnostic, Diagnostics, Scenario, Side};

/// Only this many victory conditions are audited, because every pair of them is compared.
const MAX_CONDITIONS: usize = 100;

struct Audit<'a> {
    scenario: &'a Scenario,
    tree: &'a TomlNode,
    diagnostics: &'a mut Diagnostics,
    /// No unit was dropped because of an error, so warnings about what the units cannot do are reliable.
    units_are_valid: bool,
    /// The same for the places.
    places_are_valid: bool,
}

pub fn run(scenario: &Scenario, at: &TomlNode, diagnostics: &mut Diagnostics) {
    let mut audit = Audit::new(scenario, at, diagnostics);
    audit.check_victory();
    audit.check_events();
    for side in Side::BOTH {
        audit.check_reachability(side);
    }
}

/// Checks only the events and the individual victory conditions, which is quick enough to do on every load.
pub fn run_without_searches(scenario: &Scenario, at: &TomlNode, diagnostics: &mut Diagnostics) {
    let mut audit = Audit::new(scenario, at, diagnostics);
    audit.check_each_condition();
    audit.check_events();
}

impl<'a> Audit<'a> {
    fn new(scenario: &'a Scenario, at: &'a TomlNode, diagnostics: &'a mut Diagnostics) -> Self {
        let all_have_valid =
            |list, key| !diagnostics.was_skipped(list) && at.at(list).items().iter().all(|item| !item.has_invalid(key));
        let no_unit_was_dropped = scenario.placements.len() == scenario.units.len();
        let armies_are_whole = all_have_valid("units", "hex") && all_have_valid("units", "tag") && no_unit_was_dropped;
        let places_are_whole = all_have_valid("places", "objective") && all_have_valid("places", "nation");
        Self { scenario, tree: at, diagnostics, units_are_valid: armies_are_whole, places_are_valid: places_are_whole }
    }

    fn warn(&mut self, at: &TomlNode, message: String, remedy: impl Into<String>) {
        self.diagnostics.push(Diagnostic::warning(&at.span, message).remedy(remedy));
    }

    fn side_id(&self, side: Side) -> &'a str {
        self.scenario.sides.get_index(side as usize).map_or("", |(id, _)| id.as_str())
    }

    /// The side that holds a place at the start.
    fn owner(&self, place: &PlaceDef) -> Option<Side> {
        let nation = self.scenario.catalog.nation_named(place.nation.as_ref()?.as_str())?;
        self.scenario.side_of(nation)
    }

    fn conditions(&self) -> impl Iterator<Item = victory::AuditedCondition<'a>> + use<'a> {
        let scenario = self.scenario;
        let at = self.tree.at("victory");
        scenario.victory.iter().take(MAX_CONDITIONS).enumerate().map(move |(index, def)| victory::AuditedCondition {
            def,
            side: def.side.as_ref().and_then(|id| scenario.side_named(id)),
            at: at.item(index),
        })
    }
}
