//! `salient diff`.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::Value;

use super::differences::{ValueDifference, differences};
use super::table::{counted, table};
use super::verify::event_lists;
use super::{CliError, GlobalOptions, report_notice};
use crate::game::{Event, Turn};
use crate::json;
use crate::save::{self, Record};

/// The most differences that one section of the text lists.
const MAX_LINES: usize = 30;

/// Find the first order at which two saves part, and how their positions differ
#[derive(clap::Args)]
pub struct DiffArgs {
    /// A saved game
    a: PathBuf,
    /// Another
    b: PathBuf,
}

#[derive(Serialize)]
struct SaveComparison {
    same: bool,
    /// The differences in seeds, players, scenarios and data.
    setup: Vec<ValueDifference>,
    parting: Option<FirstDifference>,
    /// The differences between the positions after each save's last order.
    last: Vec<ValueDifference>,
}

/// The first order at which the two saves differ.
#[derive(Serialize)]
struct FirstDifference {
    number: usize,
    turn: Turn,
    /// Null for a save that has ended.
    orders: [Option<String>; 2],
    events: [Vec<Event>; 2],
    /// The differences between the positions just after that order.
    position: Vec<ValueDifference>,
}

pub fn run(args: DiffArgs, options: &GlobalOptions) -> Result<(), CliError> {
    let records = [report_notice(save::load(&args.a)?), report_notice(save::load(&args.b)?)];
    let comparison = SaveComparison::of(&records);
    options.report(&comparison, |comparison| comparison.text([&args.a, &args.b], records[0].orders()))?;
    if comparison.same { Ok(()) } else { Err("the saves differ".into()) }
}

impl SaveComparison {
    fn of(records: &[Record; 2]) -> Self {
        let setup = differences(records.each_ref().map(setup_json));
        let position_differences = |orders: usize| differences(records.each_ref().map(|it| position_json(it, orders)));
        let entries = |number: usize| records.each_ref().map(|record| record.entries().get(number));
        let longest = records[0].orders().max(records[1].orders());
        let first_different = (0..=longest).find(|&number| entries(number)[0] != entries(number)[1]);
        let parting = first_different.map(|number| FirstDifference {
            number,
            turn: records[0].game_at(number.saturating_sub(1)).state().turn,
            orders: entries(number).map(|entry| entry.map(|entry| entry.order.to_string())),
            events: entries(number).map(|entry| entry.map_or(Vec::new(), |entry| entry.events.clone())),
            position: position_differences(number),
        });
        Self { same: setup.is_empty() && parting.is_none(), setup, parting, last: position_differences(longest) }
    }

    fn text(&self, [a, b]: [&Path; 2], orders: usize) -> String {
        let mut text = format!("A: {}\nB: {}\n", a.display(), b.display());
        text += &section("They are set up differently", &self.setup);
        let Some(FirstDifference { number, turn, orders, events, position }) = &self.parting else {
            return text + &format!("\nBoth hold the same {}.", counted(orders, "order"));
        };
        let [a, b] =
            orders.each_ref().map(|order| order.as_ref().map_or("ends".into(), |order| format!("has `{order}`")));
        text += &format!("\nThey part at order {number}, on turn {turn}: A {a}, B {b}");
        text += &format!("{}\n", event_lists([("A", &events[0]), ("B", &events[1])]));
        text += &section("After that order", position);
        text + &section("After the last order of each", &self.last)
    }
}

/// All that a game is set up with: its seed, players, battles and data.
pub fn setup_json(record: &Record) -> Value {
    let battles = record.game().battles().iter().map(|battle| {
        (battle.id.to_string(), serde_json::to_value(battle.standalone()).expect("a scenario is plain data"))
    });
    let header = record.header();
    let campaign = record.game().state().campaign().map(|progress| &**progress.campaign);
    serde_json::json!({
        "seed": header.seed.to_string(),
        "players": header.players,
        "campaign": campaign,
        "battles": Value::from_iter(battles),
    })
}

/// The position after `orders` orders, or after the last, without the keys that would only repeat other differences.
fn position_json(record: &Record, orders: usize) -> Value {
    let mut position = json::position(record, orders.min(record.orders()));
    if let Some(keys) = position.as_object_mut() {
        keys.retain(|key, _| key != "seed" && key != "digest");
    }
    position
}

fn section(title: &str, differences: &[ValueDifference]) -> String {
    if differences.is_empty() {
        return String::new();
    }
    let cell = |value: &Value| {
        let text = match value {
            Value::Null => "-".into(),
            Value::String(text) => text.replace('\n', " "),
            Value::Object(unit) if unit.contains_key("type") => unit["type"].as_str().unwrap_or_default().into(),
            other => other.to_string(),
        };
        if text.chars().count() > 28 { text.chars().take(27).chain(['…']).collect() } else { text }
    };
    let rows = differences.iter().take(MAX_LINES).map(|ValueDifference { key, a, b }| [key.clone(), cell(a), cell(b)]);
    let more = differences.len().checked_sub(MAX_LINES + 1).map(|more| format!("and {} more: see --json\n", more + 1));
    format!("\n{title}:\n{}{}", table(["key", "A", "B"], rows), more.unwrap_or_default())
}
