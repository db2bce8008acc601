//! `salient log`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::Serialize;

use super::{CliError, GlobalOptions, output, report_notice, script_export};
use crate::content::schema::Id;
use crate::content::suggestion;
use crate::content::write::inline;
use crate::game::{Event, Side, Turn, UnitId, View};
use crate::save::{self, Record};
use crate::ui::BattleLog;

/// Print what happened in a saved game, hiding nothing, or print it as a script
#[derive(clap::Args)]
pub struct LogArgs {
    /// A saved game
    save: PathBuf,
    /// Only what concerns the units with these numbers, such as 12 or 3,7
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = unit_number)]
    unit: Vec<UnitId>,
    /// Only this turn, or these, such as 4 or 2-5
    #[arg(long, value_name = "N", value_parser = turns)]
    turn: Option<RangeInclusive<u16>>,
    /// Only these kinds of event, such as fought or event_fired,captured
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = kind)]
    kind: Vec<&'static str>,
    /// Print the orders as a script, which `salient run` plays again
    #[arg(long, conflicts_with_all = ["unit", "turn", "kind", "json"])]
    script: bool,
}

/// An order, with those of its events that pass the filters.
#[derive(Serialize)]
struct LoggedOrder {
    number: usize,
    battle: Id,
    /// The turn on which it was given. The events of an `end` may belong to the next.
    turn: Turn,
    side: Side,
    order: String,
    events: Vec<Event>,
    /// The events in words.
    text: Vec<String>,
    #[serde(skip)]
    side_name: String,
}

fn unit_number(text: &str) -> Result<UnitId, &'static str> {
    text.trim().trim_start_matches('#').parse().map(UnitId).map_err(|_| "give a unit's number")
}

fn turns(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("give a turn, or the first and the last, as in 2-5"),
    }
}

fn kind(text: &str) -> Result<&'static str, String> {
    let kinds = Event::kinds();
    let found = kinds.iter().copied().find(|kind| kind.eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| format!("there is no such kind of event: {}", suggestion(text, kinds)))
}

pub fn run(args: LogArgs, options: &GlobalOptions) -> Result<(), CliError> {
    options.refuse_mods_for_save()?;
    let record = report_notice(save::load(&args.save)?);
    if args.script {
        return output::print(script_export::script(&record, &args.save)?);
    }
    let orders = args.select(&record);
    options.report(&orders, |orders| {
        if orders.is_empty() {
            return "Nothing in this game matches.".into();
        }
        orders.iter().map(LoggedOrder::to_text).collect()
    })
}

impl LogArgs {
    fn select(&self, record: &Record) -> Vec<LoggedOrder> {
        let mut game = record.opening();
        let mut view = View::omniscient(game.state().clone());
        let mut orders = Vec::new();
        for (number, entry) in record.entries().iter().enumerate() {
            let state = game.state();
            let mut logged = LoggedOrder {
                number,
                battle: state.scenario.id.clone(),
                turn: state.turn,
                side: state.active,
                order: entry.order.to_string(),
                events: Vec::new(),
                text: Vec::new(),
                side_name: state.scenario.side(state.active).name.clone(),
            };
            record.reapply(number, &mut game);
            for event in &entry.events {
                let mut log = BattleLog::default();
                // A campaign's view sets up its next battle by itself. Any other starts from the new one's opening.
                if matches!(event, Event::BattleBegan { .. }) && view.campaign().is_none() {
                    view = View::omniscient(crate::game::State::new(game.state().scenario.clone()));
                }
                log.record_and_apply(&mut view, number, event);
                if self.selects(event, view.turn) {
                    logged.add(event, &log, !self.kind.is_empty());
                }
            }
            if !logged.events.is_empty() {
                orders.push(logged);
            }
        }
        orders
    }

    fn selects(&self, event: &Event, turn: Turn) -> bool {
        let is_of_kind = self.kind.is_empty() || self.kind.contains(&event.kind());
        let is_in_time = self.turn.as_ref().is_none_or(|turns| turns.contains(&turn.0));
        is_of_kind && is_in_time && (self.unit.is_empty() || names_any(event, &self.unit))
    }
}

/// Events name units under many keys and at any depth. Their debug text is the one form that marks each as a unit.
fn names_any(event: &Event, units: &[UnitId]) -> bool {
    let text = format!("{event:?}");
    units.iter().any(|unit| text.contains(&format!("{unit:?}")))
}

impl LoggedOrder {
    /// An event that has no words is written as a save holds it, but only if its kind was asked for.
    fn add(&mut self, event: &Event, log: &BattleLog, was_asked_for: bool) {
        self.text.extend(log.lines().iter().map(|line| line.text.clone()));
        if log.lines().is_empty() && was_asked_for {
            self.text.push(inline(event));
        }
        self.events.push(event.clone());
    }

    fn to_text(&self) -> String {
        let Self { number, turn, side_name, order, .. } = self;
        let lines: String = self.text.iter().map(|line| format!("       {}\n", line.replace('\n', " "))).collect();
        format!("{number:>5}  turn {turn}, {side_name}: {order}\n{lines}")
    }
}
