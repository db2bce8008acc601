//! `salient equipment`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::files::{ForceFlag, WrittenFiles};
use super::table::counted;
use super::{BadUsage, CliError, GlobalOptions, output};
use crate::content::{SourceFile, equipment};
use crate::{save, store};

/// Write the unit types as a spreadsheet, or read them from one
#[derive(clap::Args)]
pub struct EquipmentArgs {
    #[command(subcommand)]
    command: EquipmentCommand,
}

#[derive(clap::Subcommand)]
enum EquipmentCommand {
    /// Write the unit types as CSV, with those of any --mod
    Export {
        /// The file to write; standard output if left out
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
        /// Put semicolons between the cells, as Excel expects where the decimal mark is a comma
        #[arg(long)]
        semicolons: bool,
        #[command(flatten)]
        force: ForceFlag,
    },
    /// Add and change unit types in a mod's data file, so that they match a CSV file
    Import {
        /// The CSV file
        #[arg(value_name = "CSV")]
        sheet: PathBuf,
        /// The data file to change or make, such as my_mod/units.toml; its other contents stay
        #[arg(long, value_name = "FILE")]
        into: PathBuf,
    },
}

pub fn run(args: EquipmentArgs, options: &GlobalOptions) -> Result<(), CliError> {
    match args.command {
        EquipmentCommand::Export { out, semicolons, force } => {
            let csv = equipment::export(&options.library()?.catalog()?, if semicolons { b';' } else { b',' })?;
            match out {
                // Without the byte order mark, Excel reads the file in a legacy encoding.
                Some(out) => WrittenFiles { files: force.write_all(&[(out, format!("\u{feff}{csv}"))])?, next: None }
                    .report(options),
                None if options.json => Err(BadUsage("without --out this prints CSV: leave --json out".into()).into()),
                None => output::print(csv),
            }
        }
        EquipmentCommand::Import { sheet, into } => import(&sheet, &into, options),
    }
}

fn import(sheet: &Path, target: &Path, options: &GlobalOptions) -> Result<(), CliError> {
    let file = target.display().to_string();
    if !target.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml")) || save::is_save(target) {
        return Err(format!("{file} is not a data file: name one such as my_mod/units.toml").into());
    }
    let source = SourceFile::read(sheet)
        .map_err(|problem| problem.remedy("name a file that was saved as CSV UTF-8").to_string())?;
    let imported = equipment::import(&options.open_library()?, &source, target)?;
    let (added, changed) = (&imported.added, &imported.changed);
    let is_unchanged = added.is_empty() && changed.is_empty();
    if !is_unchanged {
        store::rewrite(target, &imported.bytes)?;
        output::warn(&imported.warnings);
    }
    options.report(&json!({ "file": file, "added": added, "changed": changed }), |_| {
        if is_unchanged {
            return "the types have these values already, so nothing was written".into();
        }
        format!("wrote {file}: {} added, {} changed", counted(added.len(), "type"), changed.len())
    })
}
