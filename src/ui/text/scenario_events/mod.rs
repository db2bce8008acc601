//! A scenario's events, tests and orders, in words.

pub mod cause;
pub mod conditions;
pub mod log;

use super::words;
use crate::content::schema::{Id, Location, OrdersDef, TestDef};
use crate::game::rules::scenario_events::ObjectiveStatus;
use crate::game::{State, View};

/// The name of an area, or of the place on a hex.
pub fn location(state: &State, location: &Location) -> String {
    match location {
        Location::Hex(hex) => words::place(state, *hex),
        Location::Area(id) => state.scenario.area_name(id),
    }
}

/// The name of a formation, or of the only unit with a tag, or else the tag itself.
pub fn group(state: &State, id: &Id) -> String {
    let scenario = &state.scenario;
    if let Some(formation) = scenario.formations.get(id) {
        return formation.name.clone();
    }
    if let [index] = *scenario.group(id) {
        let unit = &scenario.placements[index];
        return unit.def.name.as_ref().unwrap_or(&unit.kind.name).clone();
    }
    format!("\"{}\"", id.in_words())
}

/// As in "land at Zone Y, then attack Arnhem by way of Oosterbeek".
pub fn orders(state: &State, orders: &OrdersDef) -> String {
    let at = |place| location(state, place);
    let mut steps = Vec::new();
    if orders.wait {
        steps.push("wait".to_owned());
    }
    steps.extend(orders.land.as_ref().map(|zone| format!("land at {}", at(zone))));
    for (verb, goal) in [("hold", &orders.hold), ("attack", &orders.attack), ("fall back to", &orders.retreat)] {
        steps.extend(goal.as_ref().map(|goal| format!("{verb} {}", at(goal))));
    }
    steps.extend(orders.escort.as_ref().map(|id| format!("escort {}", group(state, id))));
    if steps.is_empty() {
        return "act freely".into();
    }
    let mut text = steps.join(", then ");
    if !orders.via.is_empty() {
        text += &format!(" by way of {}", words::list(orders.via.iter().map(at).collect()));
    }
    text
}

/// The areas that the victory conditions and the side's open bonus objectives name. Other areas stay the author's
/// secret.
pub fn areas_in_own_tasks(view: &View) -> Vec<&Location> {
    let victory = view.scenario.victory.iter().filter_map(|condition| condition.when.as_ref());
    let open = view.bonus_objectives(view.side()).filter(|&(.., status)| status == ObjectiveStatus::Open);
    let tests = victory.chain(open.flat_map(|(_, def, _)| def.when.iter().chain(&def.fails)));
    let mut areas = Vec::new();
    for test in tests.flat_map(TestDef::with_nested) {
        for location in test.unit_tests().filter_map(|(_, units)| units.within.as_ref()).chain(&test.hold) {
            if matches!(location, Location::Area(_)) && !areas.contains(&location) {
                areas.push(location);
            }
        }
    }
    areas
}
