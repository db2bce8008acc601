//! `salient verify`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use super::differences::{ValueDifference, differences};
use super::table::counted;
use super::{CliError, GlobalOptions, output};
use crate::content::write::inline;
use crate::content::{Diagnostic, Diagnostics, Library};
use crate::game::{Event, OrderEntry, Turn};
use crate::save::{self, Divergence, DivergenceKind, LoadedSave};

/// The most differing fields that the text names.
const MAX_FIELDS: usize = 8;

/// Give the orders in saved games again, and check that the same things happen
#[derive(clap::Args)]
pub struct VerifyArgs {
    /// A saved game, or a folder of them
    #[arg(value_name = "SAVE", required = true)]
    saves: Vec<PathBuf>,
}

#[derive(Default, Serialize)]
struct VerifyReport {
    file: String,
    ok: bool,
    orders: usize,
    edited: bool,
    notice: Option<String>,
    /// Why the save could not be loaded.
    errors: Vec<Diagnostic>,
    difference: Option<Mismatch>,
}

#[derive(Serialize)]
struct Mismatch {
    number: usize,
    turn: Turn,
    line: usize,
    order: String,
    cause: String,
    recorded: Vec<Event>,
    computed: Vec<Event>,
    /// The fields that differ in the first event that does, with `a` as recorded and `b` as computed.
    fields: Vec<ValueDifference>,
}

pub fn run(args: VerifyArgs, options: &GlobalOptions) -> Result<(), CliError> {
    let mods = if options.mods.is_empty() { None } else { Some(options.library()?) };
    let saves = args.saves.iter().map(|path| saves_at(path)).collect::<Result<Vec<_>, _>>()?.concat();
    let reports: Vec<VerifyReport> = saves.par_iter().map(|path| VerifyReport::of(path, mods.as_ref())).collect();
    for VerifyReport { file, notice, errors, difference, .. } in &reports {
        if let Some(mismatch) = difference {
            output::note(mismatch.text(file));
        }
        for error in errors {
            output::note(error);
        }
        if let Some(notice) = notice
            && difference.is_none()
        {
            output::note(notice);
        }
    }
    let passed = || reports.iter().filter(|report| report.ok);
    let failed = reports.len() - passed().count();
    if options.json || failed < reports.len() {
        let line = |report: &VerifyReport| {
            let edited = if report.edited { ", edited by a script" } else { "" };
            format!("{}: ok, {}{edited}\n", report.file, counted(report.orders, "order"))
        };
        options.report(&reports, |_| passed().map(line).collect())?;
    }
    if failed > 0 {
        let total = counted(reports.len(), "save");
        return Err(format!("failed: {failed} of {total}").into());
    }
    Ok(())
}

/// The file at `path`, or the saves in and below the folder at `path`, in order of name.
fn saves_at(path: &Path) -> Result<Vec<PathBuf>, String> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let files =
        walkdir::WalkDir::new(path).sort_by_file_name().into_iter().map(|file| file.map(|file| file.into_path()));
    let files: Vec<PathBuf> = files.collect::<Result<_, _>>().map_err(|error| error.to_string())?;
    let saves: Vec<PathBuf> = files.into_iter().filter(|file| save::is_save(file)).collect();
    if saves.is_empty() { Err(format!("{} holds no saved game", path.display())) } else { Ok(saves) }
}

impl VerifyReport {
    fn of(path: &Path, mods: Option<&Library>) -> Self {
        let file = path.display().to_string();
        let errors = |problems: Diagnostics| problems.iter().cloned().collect();
        let loaded = save::load(path).and_then(|loaded| {
            Ok((mods.map_or_else(|| Ok(loaded.record.opening()), |mods| save::opening_with_mods(path, mods))?, loaded))
        });
        let (opening, LoadedSave { record, notice, lines, .. }) = match loaded {
            Ok(loaded) => loaded,
            Err(problems) => return Self { file, errors: errors(problems), ..Self::default() },
        };
        let difference = save::verify_from(opening, &record).err().map(|Divergence { number, kind }| {
            let recorded = &record.entries()[number];
            let (cause, computed) = match kind {
                DivergenceKind::Refused(refusal) => (format!("it is now refused: {refusal}"), Vec::new()),
                DivergenceKind::Outcome(computed) => (cause(recorded, &computed), computed.events),
            };
            let line = lines[number];
            let order = recorded.order.to_string();
            let turn = record.game_at(number.saturating_sub(1)).state().turn;
            let fields = differing_fields(&recorded.events, &computed);
            Mismatch { number, turn, line, order, cause, recorded: recorded.events.clone(), computed, fields }
        });
        let orders = record.orders();
        let edited = record.is_edited();
        Self { file, ok: difference.is_none(), orders, edited, notice, errors: Vec::new(), difference }
    }
}

fn cause(recorded: &OrderEntry, computed: &OrderEntry) -> String {
    if recorded.events != computed.events {
        "its events differ".into()
    } else if recorded.dice != computed.dice {
        let [then, now] =
            [recorded, computed].map(|entry| entry.dice.map_or("unrolled".into(), |at| format!("at {at}")));
        format!("the dice were left {then}, and are now left {now}")
    } else {
        let [then, now] =
            [recorded, computed].map(|entry| entry.digest.map_or("none".into(), |sum| format!("{sum:016x}")));
        format!("the position's digest was {then}, and is now {now}")
    }
}

impl Mismatch {
    fn text(&self, file: &str) -> String {
        let Self { number, turn, line, order, cause, recorded, computed, .. } = self;
        let lists = event_lists([("recorded", recorded), ("computed", computed)]);
        format!("{file}:{line}: error: order {number}, `{order}`, on turn {turn}: {cause}{lists}")
    }
}

/// Two titled lists of events, one event a line, with the first difference marked and its fields named.
/// It is empty if they are equal.
pub fn event_lists(lists: [(&str, &[Event]); 2]) -> String {
    let [(_, first), (_, second)] = lists;
    let mut text = String::new();
    if first == second {
        return text;
    }
    let shared = first.iter().zip(second).take_while(|(a, b)| a == b).count();
    for (title, events) in lists {
        text += &format!("\n  {title}:{}", if events.is_empty() { " nothing" } else { "" });
        for (index, event) in events.iter().enumerate() {
            text += &format!("\n  {} {}", if index == shared { '>' } else { ' ' }, inline(event));
        }
    }
    let fields = differing_fields(first, second);
    for ValueDifference { key, a, b } in fields.iter().take(MAX_FIELDS) {
        let [a, b] = [a, b].map(|value| if value.is_null() { "nothing".into() } else { inline(value) });
        text += &format!("\n  {key}: {} {a}, {} {b}", lists[0].0, lists[1].0);
    }
    if fields.len() > MAX_FIELDS {
        text += &format!("\n  and {} more", counted(fields.len() - MAX_FIELDS, "field"));
    }
    text
}

/// The fields that differ in the first pair of events that do. Events of two kinds differ only in `kind`.
fn differing_fields(first: &[Event], second: &[Event]) -> Vec<ValueDifference> {
    let Some((a, b)) = first.iter().zip(second).find(|(a, b)| a != b) else { return Vec::new() };
    let mut fields = differences([a, b].map(|event| serde_json::to_value(event).expect("an event is plain data")));
    if a.kind() != b.kind() {
        fields.retain(|field| field.key == "kind");
    }
    fields
}
