//! Checks that the value in an `expect` line is one that its key could have. Without this check, `!=` with a mistyped
//! value would always pass.

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::content::schema::{self, Ability, Carrier, Class, Date, Grade, Ground, Id, Priority, Sky};
use crate::content::{Library, suggestion};
use crate::game::rules::{command, logistics, navy};
use crate::game::{Fate, Phase, State};
use crate::grid::Hex;
use crate::player::Player;

/// Keys whose text can be anything.
const FREE_TEXT: [&str; 3] = ["name", "title", "digest"];

/// `key` is a path in `show --json`, and `found` the value there. `wanted` is in lower case.
pub fn check(key: &str, found: &Value, comparison: &str, wanted: &str, state: &State) -> Result<(), String> {
    let is_ordering = !["=", "!="].contains(&comparison);
    if wanted == "null" && !is_ordering {
        return Ok(());
    }
    let path: Vec<&str> = key.split('.').filter(|part| part.parse::<usize>().is_err()).collect();
    let name = path.last().copied().unwrap_or_default();
    let is_number = wanted.parse::<f64>().is_ok_and(f64::is_finite);
    if is_ordering && !found.is_number() && !(found.is_string() && name == "date") {
        return Err(format!("`{key}` is {found}, which cannot be compared with `{comparison}`"));
    }
    let must_be =
        |fits: bool, kind: &str| if fits { Ok(()) } else { Err(format!("`{key}` is {kind}, not `{wanted}`")) };
    let is_json = serde_json::from_str::<Value>(wanted).is_ok();
    match found {
        Value::Number(_) | Value::Null if ["side", "active", "owner", "winner"].contains(&name) => {
            must_be(["0", "1"].contains(&wanted), "a side's number, 0 or 1")
        }
        Value::Number(_) => must_be(is_number, "a number"),
        Value::Bool(_) => must_be(["true", "false"].contains(&wanted), "true or false"),
        Value::Array(_) | Value::Object(_) => must_be(is_json, "a list or a table, written as JSON"),
        Value::String(_) | Value::Null => match check_word(&path, wanted, state) {
            Some(verdict) => verdict.map_err(|advice| format!("`{key}` is never `{wanted}`: {advice}")),
            None if comparison == "=" || is_json || FREE_TEXT.contains(&name) => Ok(()),
            None => Err(format!("`{key}` is {found}, and its other values are not known here: test it with `=`")),
        },
    }
}

/// Whether `word` is among the values of the key at `path`, with advice if not. `None` if they are not known.
fn check_word(path: &[&str], word: &str, state: &State) -> Option<Result<(), String>> {
    let catalog = &state.scenario.catalog;
    Some(match path {
        [.., "sky"] => variant::<Sky>(word),
        [.., "ground"] => variant::<Ground>(word),
        [.., "phase"] => variant::<Phase>(word),
        [.., "grade"] => variant::<Grade>(word),
        [.., "player"] => variant::<Player>(word),
        [.., "class"] => variant::<Class>(word),
        [.., "fate"] => variant::<Fate>(word),
        [.., "ability"] => variant::<Ability>(word),
        [.., "priority"] => variant::<Priority>(word),
        [.., "supply", "convoy"] => variant::<Carrier>(word),
        [.., "supply", "request"] => variant::<logistics::ReplacementRequest>(word),
        [.., "supply", "line"] => one_of(word, ["headquarters", "fallback", "none"]),
        [.., "supply", "band"] => one_of(word, ["close", "normal", "extended"]),
        [.., "break", "link"] => variant::<logistics::LinkKind>(word),
        ["campaign", "stage"] => one_of(word, ["setup", "battle", "debriefing", "choice", "ending"]),
        ["campaign", .., "verdict"] => variant::<schema::Verdict>(word),
        ["campaign", .., "step"] => one_of(word, state.campaign()?.campaign.steps.keys().map(Id::as_str)),
        ["command", .., "verdict"] => variant::<command::AssaultResult>(word),
        ["navy", .., "stage"] => variant::<navy::MissionStage>(word),
        ["navy", .., "effect"] => one_of(word, catalog.rules.damage.effects.keys().map(Id::as_str)),
        ["scenario"] => match state.campaign() {
            Some(progress) => one_of(word, progress.campaign.battles().map(|battle| battle.id.as_str())),
            None => one_of(word, Library::builtin().scenario_ids().chain([&state.scenario.id]).map(Id::as_str)),
        },
        [.., "type" | "transport" | "embarked"] => {
            // A save holds only the types that its battle can use.
            let builtin = Library::builtin_catalog();
            one_of(word, catalog.unit_types().chain(builtin.unit_types()).map(|kind| kind.id.as_str()))
        }
        [.., "nation"] | ["nations", "id"] => one_of(word, catalog.nation_ids().map(Id::as_str)),
        [.., "hex" | "battle"] => match word.parse::<Hex>() {
            Ok(hex) if state.size().contains(hex) => Ok(()),
            Ok(_) => Err("that is off the map".into()),
            Err(cause) => Err(cause),
        },
        [.., "date"] => match word.parse::<Date>() {
            Ok(date) if date.to_string() != word => Err(format!("write it as {date}")),
            parsed => parsed.map(drop),
        },
        _ => return None,
    })
}

fn variant<T: DeserializeOwned>(word: &str) -> Result<(), String> {
    serde_json::from_value::<T>(word.into()).map(drop).map_err(|error| {
        let message = error.to_string();
        message.split_once(", expected ").map_or(message.clone(), |(_, choices)| format!("it is {choices}"))
    })
}

fn one_of<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Result<(), String> {
    let known: Vec<&str> = known.into_iter().collect();
    if known.contains(&word) {
        return Ok(());
    }
    Err(suggestion(word, known))
}
