//! Warnings about a scenario that loads but cannot be played as meant. Some take searches of the map,
//! so only `check` and the editor ask for those.

mod reachability;
mod victory;

use crate::content::load::tree::TomlNode;
use crate::content::schema::PlaceDef;
use crate::content::{Diagnostic, Diagnostics, Scenario, Side};

/// Conditions are compared in pairs, so there must be an end to them.
const MAX_CONDITIONS: usize = 100;

struct Audit<'a> {
    scenario: &'a Scenario,
    tree: &'a TomlNode,
    diagnostics: &'a mut Diagnostics,
    /// No unit was lost to an error, so what the armies cannot do is certain.
    units_are_valid: bool,
    /// The same for the places.
    places_are_valid: bool,
}

pub fn run(scenario: &Scenario, at: &TomlNode, diagnostics: &mut Diagnostics) {
    let mut audit = Audit::new(scenario, at, diagnostics);
    audit.check_victory();
    Side::BOTH.into_iter().for_each(|side| audit.check_reachability(side));
}

/// Gives the warnings about single victory conditions, which are quick enough to find on every load.
pub fn run_without_searches(scenario: &Scenario, at: &TomlNode, diagnostics: &mut Diagnostics) {
    Audit::new(scenario, at, diagnostics).check_each_condition();
}

impl<'a> Audit<'a> {
    fn new(scenario: &'a Scenario, at: &'a TomlNode, diagnostics: &'a mut Diagnostics) -> Self {
        let whole = |list, key| {
            !diagnostics.was_skipped(list)
                && (0..).map_while(|index| at.get(list)?.get_item(index)).all(|item| !item.has_invalid(key))
        };
        let armies_are_whole =
            whole("units", "hex") && whole("units", "tag") && scenario.placements.len() == scenario.units.len();
        let places_are_whole = whole("places", "objective") && whole("places", "nation");
        Self { scenario, tree: at, diagnostics, units_are_valid: armies_are_whole, places_are_valid: places_are_whole }
    }

    fn warn(&mut self, at: &TomlNode, message: String, remedy: impl Into<String>) {
        self.diagnostics.push(Diagnostic::warning(&at.span, message).remedy(remedy));
    }

    fn side_id(&self, side: Side) -> &'a str {
        self.scenario.sides.get_index(side as usize).map_or("", |(id, _)| id.as_str())
    }

    /// Who holds a place at the start.
    fn owner(&self, place: &PlaceDef) -> Option<Side> {
        self.scenario.side_of(self.scenario.catalog.nation_named(place.nation.as_ref()?.as_str())?)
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
