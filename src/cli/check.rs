//! `salient check`.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use super::{CliError, GlobalOptions, output};
use crate::content::{self, Diagnostic, ExtraWarning, Scenario, ScenarioPart, Severity, counted};
use crate::game::rules::logistics;
use crate::store::Home;
use crate::ui::screens::tutorial;

const ISOLATION_REMEDY: &str =
    "unless it is meant to be cut off, bring a headquarters and a store within reach, or widen their `bands`";

/// Report every problem in a mod, a scenario, a campaign or a data file
#[derive(clap::Args)]
pub struct CheckArgs {
    /// A mod's folder or name, a file, or a scenario's or campaign's id
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
}

#[derive(Serialize)]
struct CheckReport<'a> {
    errors: Vec<&'a Diagnostic>,
    warnings: Vec<&'a Diagnostic>,
    /// How many diagnostics are missing from the lists, which are limited for each file.
    left_out: usize,
}

/// The warnings that need the rules or the screens, which `content` cannot import.
fn rule_warnings(scenario: &Arc<Scenario>) -> Vec<ExtraWarning> {
    let isolated = logistics::isolated_at_start(scenario).into_iter().map(|(unit, cut)| ExtraWarning {
        about: ScenarioPart::Unit(unit.0 as usize - 1),
        message: format!("unit {unit} starts isolated: {cut}"),
        remedy: ISOLATION_REMEDY.into(),
    });
    isolated.chain(scenario.lesson.iter().flat_map(tutorial::check_markup)).collect()
}

pub fn run(args: CheckArgs, options: &GlobalOptions) -> Result<(), CliError> {
    let installed = Home::locate_mods();
    let problems = content::check(&args.paths, &options.mods, installed.as_deref(), rule_warnings);
    let summary = [Severity::Error, Severity::Warning].map(|severity| match problems.count(severity) {
        0 => format!("no {severity}s"),
        count => counted(count, &severity.to_string()),
    });
    let summary = summary.join(", ");

    let (errors, warnings) = problems.iter().partition(|problem| problem.severity == Severity::Error);
    if !options.json && !problems.is_empty() {
        output::note(format!("{problems}\n"));
    }
    if options.json || !problems.has_errors() {
        options.report(&CheckReport { errors, warnings, left_out: problems.omitted_count() }, |_| {
            format!("ok: {summary}")
        })?;
    }
    if problems.has_errors() { Err(format!("failed: {summary}").into()) } else { Ok(()) }
}
