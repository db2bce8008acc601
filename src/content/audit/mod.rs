//! Warnings about a scenario that loads but cannot be played as meant. Some take searches of the map,
//! so only `check` and the editor ask for those.

mod reach;
mod victory;

use super::schema::PlaceDef;
use super::tree::Node;
use super::{Problem, Problems, Scenario, Side};

/// Conditions are compared in pairs, so there must be an end to them.
const MOST_CONDITIONS: usize = 100;

struct Audit<'a> {
    scenario: &'a Scenario,
    at: &'a Node,
    problems: &'a mut Problems,
    /// No unit was lost to an error, so what the armies cannot do is certain.
    armies_are_whole: bool,
    /// The same for the places.
    places_are_whole: bool,
}

pub fn run(scenario: &Scenario, at: &Node, problems: &mut Problems) {
    let mut audit = Audit::new(scenario, at, problems);
    audit.victory();
    Side::BOTH.into_iter().for_each(|side| audit.reach(side));
}

/// Gives the warnings about single victory conditions, which are quick enough to find on every load.
pub fn run_without_searches(scenario: &Scenario, at: &Node, problems: &mut Problems) {
    Audit::new(scenario, at, problems).live_conditions();
}

impl<'a> Audit<'a> {
    fn new(scenario: &'a Scenario, at: &'a Node, problems: &'a mut Problems) -> Self {
        let whole = |list, key| {
            !problems.may_hide(list)
                && (0..).map_while(|index| at.get(list)?.get_item(index)).all(|item| !item.has_broken(key))
        };
        let armies_are_whole =
            whole("units", "hex") && whole("units", "tag") && scenario.placements.len() == scenario.units.len();
        let places_are_whole = whole("places", "objective") && whole("places", "nation");
        Self { scenario, at, problems, armies_are_whole, places_are_whole }
    }

    fn warn(&mut self, at: &Node, message: String, remedy: impl Into<String>) {
        self.problems.push(Problem::warning(&at.span, message).remedy(remedy));
    }

    fn side_id(&self, side: Side) -> &'a str {
        self.scenario.sides.get_index(side as usize).map_or("", |(id, _)| id.as_str())
    }

    /// Who holds a place at the start.
    fn owner(&self, place: &PlaceDef) -> Option<Side> {
        self.scenario.side_of(self.scenario.catalog.nation_named(place.nation.as_ref()?.as_str())?)
    }

    fn conditions(&self) -> impl Iterator<Item = victory::Condition<'a>> + use<'a> {
        let (scenario, at) = (self.scenario, self.at.at("victory"));
        scenario.victory.iter().take(MOST_CONDITIONS).enumerate().map(move |(index, def)| victory::Condition {
            def,
            side: def.side.as_ref().and_then(|id| scenario.side_named(id)),
            at: at.item(index),
        })
    }
}
