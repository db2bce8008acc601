//! `salient import`.

use std::path::PathBuf;

use super::{CliError, GlobalOptions, output};
use crate::import::{ImportNote, ImportOptions, ImportReport, import};

/// Turn LGeneral or Panzer General Forever data into a mod
#[derive(clap::Args)]
pub struct ImportArgs {
    /// LGeneral's data folder, a PGF game's folder, or a PGF equipment file
    path: PathBuf,
    /// The folder to write the mod in: a new or empty one, or an earlier import
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Start the ids of terrain, nations and unit types with this word
    #[arg(long, value_name = "WORD", value_parser = prefix)]
    prefix: Option<String>,
    /// Replace the files of an earlier import even if they have been edited
    #[arg(long)]
    force: bool,
    /// As LGeneral with purchases off: nothing is for sale, and delayed units arrive
    #[arg(long)]
    no_purchases: bool,
}

fn prefix(word: &str) -> Result<String, &'static str> {
    let plain = (1..=12).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if plain { Ok(word.to_owned()) } else { Err("use up to 12 plain letters and digits") }
}

fn lines(notes: &[ImportNote], severity: &str) -> String {
    notes.iter().map(|note| note.labelled(severity)).collect::<Vec<_>>().join("\n")
}

pub fn run(args: ImportArgs, common: &GlobalOptions) -> Result<(), CliError> {
    let import_options = ImportOptions { prefix: args.prefix, force: args.force, no_purchases: args.no_purchases };
    let report = match import(&args.path, &args.out, &import_options) {
        Ok(report) => report,
        Err(errors) => {
            if common.json {
                common.report(&serde_json::json!({ "errors": errors }), |_| String::new())?;
            }
            return Err(lines(&errors, "error").into());
        }
    };
    if !common.json && !report.warnings.is_empty() {
        output::note(lines(&report.warnings, "warning"));
    }
    common.report(&report, summary)?;
    if report.errors.is_empty() { Ok(()) } else { Err(lines(&report.errors, "error").into()) }
}

fn summary(report: &ImportReport) -> String {
    let wrap = |head: &str, text: &str| {
        let indent = " ".repeat(head.len());
        textwrap::fill(text, textwrap::Options::new(79).initial_indent(head).subsequent_indent(&indent)) + "\n"
    };
    let mut text = format!("Imported {} data into {}\n", report.game, report.out);
    let scenarios: Vec<&str> = report.scenarios.iter().map(|id| id.as_str()).collect();
    let listed =
        if scenarios.is_empty() { "none".into() } else { format!("{}: {}", scenarios.len(), scenarios.join(", ")) };
    for (head, value) in [
        ("Scenarios", listed),
        ("Campaigns", super::table::comma_list(&report.campaigns)),
        ("Unit types", report.unit_types.to_string()),
        ("Terrain", report.terrain.to_string()),
        ("Nations", report.nations.to_string()),
        ("Authors", report.authors.clone()),
        ("Licence", report.licence.clone()),
    ] {
        if !value.is_empty() {
            text += &wrap(&format!("  {head:<12}"), &value);
        }
    }
    text += "\nNot carried over:\n";
    text.extend(report.not_carried_over.iter().map(|what| wrap("  - ", what)));
    if let Some(first) = scenarios.first() {
        text += &format!("\nTo play: salient --mod {} play {first}\n", report.out);
    }
    text
}
