use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use super::{Common, Failure, output};
use crate::content::{self, Problem, Remark, Scenario, Severity, Subject, counted};
use crate::game::logistics;
use crate::store::Home;
use crate::ui::lesson;

const ISOLATION_REMEDY: &str =
    "unless it is meant to be cut off, bring a headquarters and a store within reach, or widen their `bands`";

/// Report every problem in a mod, a scenario, a campaign or a data file
#[derive(clap::Args)]
pub struct Args {
    /// A mod's folder or name, a file, or a scenario's or campaign's id
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
}

#[derive(Serialize)]
struct Report<'a> {
    errors: Vec<&'a Problem>,
    warnings: Vec<&'a Problem>,
    /// How many more there are than a file's share of the lists.
    left_out: usize,
}

fn umpire(scenario: &Arc<Scenario>) -> Vec<Remark> {
    let isolated = logistics::isolated_at_start(scenario).into_iter().map(|(unit, cut)| Remark {
        about: Subject::Unit(unit.0 as usize - 1),
        message: format!("unit {unit} starts isolated: {cut}"),
        remedy: ISOLATION_REMEDY.into(),
    });
    isolated.chain(scenario.lesson.iter().flat_map(lesson::remarks)).collect()
}

pub fn run(args: Args, common: &Common) -> Result<(), Failure> {
    let installed = Home::locate_mods();
    let problems = content::check(&args.paths, &common.mods, installed.as_deref(), umpire);
    let tally = [Severity::Error, Severity::Warning].map(|severity| match problems.count(severity) {
        0 => format!("no {severity}s"),
        count => counted(count, &severity.to_string()),
    });
    let tally = tally.join(", ");

    let (errors, warnings) = problems.iter().partition(|problem| problem.severity == Severity::Error);
    if !common.json && !problems.is_empty() {
        output::note(format!("{problems}\n"));
    }
    if common.json || !problems.has_errors() {
        common.report(&Report { errors, warnings, left_out: problems.left_out() }, |_| format!("ok: {tally}"))?;
    }
    if problems.has_errors() { Err(format!("failed: {tally}").into()) } else { Ok(()) }
}
