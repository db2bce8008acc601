//! What a test asks for, and how far it has been met.

use super::{group, location};
use crate::content::schema::{Domain, Id, TestDef, TurnRange, UnitsTest};
use crate::game::State;
use crate::game::rules::scenario_events::conditions;
use crate::ui::text::words;

/// The test as one clause, as in "Arnhem is held by Allies and it is turn 5 or later".
pub fn describe(state: &State, test: &TestDef) -> String {
    let clauses = clauses(state, test);
    if clauses.is_empty() { "the battle has begun".into() } else { words::list(clauses) }
}

/// A clause for each of the test's keys.
pub fn clauses(state: &State, test: &TestDef) -> Vec<String> {
    let mut clauses = clauses_of_time(state, test);
    if let Some(side) = &test.side {
        let places = test.hold.iter().map(|place| location(state, place)).collect();
        let verb = if test.hold.len() == 1 { "is" } else { "are" };
        clauses.push(format!("{} {verb} held by {}", words::list(places), side_name(state, side)));
    }
    if let Some(captured) = &test.captured {
        let by = captured.by.as_ref().map_or(String::new(), |side| format!(" by {}", side_name(state, side)));
        clauses.push(format!("{} has been captured{by}", words::place(state, captured.place)));
    }
    clauses.extend(test.bridge_down.map(|hex| format!("the bridge at {} is down", words::place(state, hex))));
    clauses.extend(test.unit_tests().map(|(key, units)| describe_units(state, key, units)));
    clauses.extend(clauses_of_earlier_events(state, test));

    clauses.extend(test.all.iter().map(|inner| describe(state, inner)));
    if !test.any.is_empty() {
        let options: Vec<String> = test.any.iter().map(|inner| describe(state, inner)).collect();
        clauses.push(format!("either {}", options.join(", or ")));
    }
    clauses.extend(test.not.as_ref().map(|inner| format!("it is not so that {}", describe(state, inner))));
    clauses
}

fn side_name<'a>(state: &'a State, id: &'a Id) -> &'a str {
    state.scenario.side_named(id).map_or(id.as_str(), |side| words::side(state, side))
}

fn either(options: &[impl ToString]) -> String {
    options.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or ")
}

fn clauses_of_time(state: &State, test: &TestDef) -> Vec<String> {
    let mut clauses = Vec::new();
    match test.turn.unwrap_or_default() {
        TurnRange { from: Some(from), until: Some(until) } if from == until => {
            clauses.push(format!("it is turn {from}"))
        }
        TurnRange { from: Some(from), until: Some(until) } => clauses.push(format!("it is turn {from} to {until}")),
        TurnRange { from: Some(from), until: None } => clauses.push(format!("it is turn {from} or later")),
        TurnRange { from: None, until: Some(until) } => clauses.push(format!("it is turn {until} or earlier")),
        TurnRange { from: None, until: None } => {}
    }
    clauses.extend(test.moving.as_ref().map(|side| format!("the move is with {}", side_name(state, side))));
    if !test.sky.is_empty() {
        clauses.push(format!("the weather is {}", either(&test.sky)));
    }
    if !test.difficulty.is_empty() {
        clauses.push(format!("the difficulty is {}", either(&test.difficulty)));
    }
    clauses
}

pub fn event_name(state: &State, id: &Id) -> String {
    let name = state.scenario.events.get(id).map(|event| event.name.clone()).filter(|name| !name.is_empty());
    format!("\"{}\"", name.unwrap_or_else(|| id.in_words()))
}

fn clauses_of_earlier_events(state: &State, test: &TestDef) -> Vec<String> {
    let scenario = &state.scenario;
    let mut clauses = Vec::new();
    if let Some(event) = &test.after {
        let event = event_name(state, event);
        clauses.push(match test.delay {
            0 => format!("{event} has happened"),
            delay => format!("{event} happened at least {} ago", words::count(delay.into(), "turn")),
        });
    }
    clauses.extend(test.missed.as_ref().map(|event| format!("{} has missed its chance", event_name(state, event))));
    if let Some(id) = &test.chose {
        let questions = scenario.events.values().filter_map(|event| event.ask.as_ref());
        let choice = questions.flat_map(|question| &question.choices).find(|choice| choice.id == *id);
        clauses.extend(choice.map(|choice| format!("\"{}\" was chosen", choice.text.trim_end_matches('.'))));
    }
    for (id, status) in [(&test.completed, "is completed"), (&test.failed, "has failed")] {
        let objective = id.as_ref().and_then(|id| scenario.objectives.get(id));
        clauses.extend(objective.map(|it| format!("\"{}\" {status}", it.text.trim_end_matches('.'))));
    }
    clauses
}

/// As in "at least 2 tank units of Germany are in West bank".
fn describe_units(state: &State, key: &str, test: &UnitsTest) -> String {
    let (amount, is_one) = match (test.percent, test.fewest(), test.at_most) {
        (Some(percent), ..) => (format!("at least {percent}% of the"), false),
        (None, _, Some(0)) => ("no".into(), true),
        (None, 0, Some(most)) => (format!("at most {most}"), most == 1),
        (None, fewest, Some(most)) => (format!("{fewest} to {most}"), false),
        (None, fewest, None) => (format!("at least {fewest}"), fewest == 1),
    };

    let mut kinds: Vec<&str> = test.class.iter().map(|&class| words::class(state.rules(), class).name).collect();
    kinds.extend(test.kind.iter().map(|id| words::unit_type(state, id)));
    let domain = match test.domain {
        Some(Domain::Land) => "land",
        Some(Domain::Sea) => "naval",
        Some(Domain::Air) => "air",
        None => "",
    };
    let owner = match (&test.tag, &test.side) {
        (Some(tag), _) => group(state, tag),
        (None, side) => side.as_ref().map_or("either side", |side| side_name(state, side)).into(),
    };
    let (noun, be, have) = if is_one { ("unit", "is", "has") } else { ("units", "are", "have") };
    let place = test.within.as_ref().map(|place| format!("in {}", location(state, place)));
    let predicate = match key {
        "lost" => format!("{be} lost"),
        "attacked" => format!("{have} been attacked {}", place.unwrap_or_default()),
        "sighted" => format!("{be} in the enemy's sight {}", place.unwrap_or_default()),
        _ => format!("{be} {}", place.unwrap_or("on the map".into())),
    };
    let text = format!("{amount} {domain} {} {noun} of {owner} {predicate}", either(&kinds));
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// How the test stands in a view: a phrase for each part that can be counted, or else whether it holds.
pub fn progress(view: &State, test: &TestDef) -> Vec<String> {
    let mut phrases = counts(view, test);
    if phrases.is_empty() {
        phrases.push(if conditions::holds(view, test) { "it holds" } else { "not yet" }.into());
    }
    phrases
}

fn counts(view: &State, test: &TestDef) -> Vec<String> {
    let mut phrases = Vec::new();
    if let Some(side) = test.side.as_ref().and_then(|id| view.scenario.side_named(id)) {
        let places: Vec<_> = conditions::places_to_hold(view, test).collect();
        let held = places.iter().filter(|&&hex| view.owner(hex) == Some(side)).count();
        phrases.push(format!("{held} of {} held", places.len()));
    }
    for (key, units) in test.unit_tests() {
        let count = conditions::counted_units(view, key, units).len();
        let amount = match (units.percent, units.at_most) {
            (Some(percent), _) => format!("{}% of {percent}%", conditions::percent_lost(view, units)),
            (None, Some(most)) => format!("{count} (at most {most})"),
            (None, None) => format!("{count} of {}", units.fewest()),
        };
        let what = if key == "units" { "there" } else { key };
        let proviso = if counts_only_known_units(view, units) { "" } else { " as far as seen" };
        phrases.push(format!("{amount} {what}{proviso}"));
    }
    for inner in test.all.iter().chain(&test.any) {
        phrases.extend(counts(view, inner));
    }
    phrases
}

fn counts_only_known_units(view: &State, test: &UnitsTest) -> bool {
    let scenario = &view.scenario;
    if let Some(side) = test.side.as_ref().and_then(|id| scenario.side_named(id)) {
        return view.knows(side);
    }
    test.tag.iter().flat_map(|tag| scenario.group(tag)).all(|&index| view.knows(scenario.placements[index].side))
}
